//! `ado2gha report`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::Options;
use super::workspace::{Workspace, start_threads};
use super::{Outcome, findings};

#[derive(clap::Args)]
pub struct Args {
    /// Pipelines, or folders to search [default: those in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    // The first of several repositories must not decide on one thread for all.
    start_threads(true);
    let workspace = Workspace::open(&args.paths, &args.options)?;
    let conversion = workspace.convert(&workspace.candidates(&args.paths, None)?);
    workspace.check_parameters(conversion.pipelines.iter().map(|pipeline| pipeline.source.as_str()))?;
    findings::print(findings::all(&conversion));
    Ok(Outcome::of(findings::all(&conversion), args.options.strict))
}
