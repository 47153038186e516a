//! `ado2gha report`, on one repository or many.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use walkdir::WalkDir;

use super::args::Options;
use super::destination::{Destination, write_file};
use super::discover::{default_root, is_yaml, real_input, relative};
use super::existing::{self, Existing};
use super::findings::{self, Refused};
use super::snapshot::{NotInSnapshot, Opened};
use super::terminal::{self, BOLD, Page, WARN, count};
use super::workspace::{CONFIG_NAME, CONFIG_NAMES, Workspace};
use super::{Outcome, library};
use crate::base::config::Templates;
use crate::base::conversion::{Conversion, Converted};
use crate::base::finding::{Code, Finding};
use crate::base::source::{SourceFile, Span};
use crate::compile::{Candidate, verification};
use crate::review::inventory::Inventory;
use crate::review::plan::{Plan, Policy, Scope};
use crate::review::progress::Progress;
use crate::review::report::{self, Format, Input};

const EXAMPLES: &str = "\
Examples:
  ado2gha report . --output report.html          Review the conversion in a browser
  ado2gha report . | gh pr create --body-file - --title 'Move to Actions'
  ado2gha report ~/clones --output all.json      Every repository in a folder
  ado2gha report --snapshot ../snapshot          With no path: the inventory of the organisation";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Pipelines, folders to search, or folders of repositories [default: those in the config, or else .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The kind of report [default: by the extension of --output, or else markdown]
    #[arg(long)]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// The paths to search in each repository, by its root.
type Repositories = BTreeMap<PathBuf, Vec<PathBuf>>;

pub(super) fn run(args: &Args) -> Result<Outcome> {
    if let Some(output) = &args.output
        && (is_yaml(output) || output.metadata().is_ok_and(|found| !found.is_file()))
    {
        bail!("--output must name the report's own file, such as report.html, not {}", output.display());
    }
    let by_extension = || Format::of_extension(args.output.as_ref()?.extension()?.to_str()?);
    let format = args.format.or_else(by_extension).unwrap_or(Format::Markdown);
    if let Some(snapshot) = args.options.snapshot.as_ref().filter(|_| args.paths.is_empty()) {
        return inventory(snapshot, format, args.output.as_deref());
    }
    let inputs = match repositories(&args.paths, &args.options)? {
        Some(repositories) => convert_each(&repositories, &args.options, format)?,
        None => vec![convert_one(&args.paths, &args.options, format)?],
    };
    let pipelines = inputs.iter().map(|input| input.conversion.pipelines.len()).sum();
    if pipelines == 0 {
        bail!("found no pipeline to report on");
    }
    let strict = args.options.strict;
    for input in &inputs {
        let fails = |finding: &&Finding| Outcome::of([*finding], strict) != Outcome::Done;
        let failing: Vec<&Finding> = input.open_findings().filter(fails).collect();
        if input.name != "." && !failing.is_empty() {
            Page::new().styled(BOLD, format!("In {}:", input.name)).line("").eprint();
        }
        findings::print(failing);
    }

    let text = report::render(&inputs, format)?;
    deliver(&text, pipelines, args.output.as_deref())?;
    Ok(Outcome::of(inputs.iter().flat_map(Input::open_findings), strict))
}

fn deliver(text: &str, pipelines: usize, output: Option<&Path>) -> Result<()> {
    let Some(output) = output else { return terminal::print_exactly(text) };
    write_file(output, text)?;
    Page::new().line(format!("Wrote {}, on {}.", output.display(), count(pipelines, "pipeline"))).print()
}

fn inventory(folder: &Path, format: Format, output: Option<&Path>) -> Result<Outcome> {
    let opened = Opened::at(folder)?;
    let inventory = Inventory::new(&opened.snapshot, &opened.history()?);
    let text = match format {
        Format::Html => inventory.html(),
        Format::Markdown => inventory.markdown(),
        Format::Json => serde_json::to_string_pretty(&inventory)? + "\n",
        Format::Sarif => {
            bail!("an inventory has no findings for SARIF; name a path, such as `.`, to report on its conversion")
        }
    };
    deliver(&text, inventory.pipelines.len(), output)?;
    Ok(Outcome::Done)
}

fn convert_one(paths: &[PathBuf], options: &Options, format: Format) -> Result<Input> {
    let workspace = library::open(paths, options)?;
    let whole = [workspace.root.clone()];
    let paths = if paths.is_empty() && workspace.config.pipelines.0.is_empty() { &whole } else { paths };
    let input = convert_for(format, &workspace, &workspace.candidates(paths, None)?);
    workspace.check_parameters(sources(&input.conversion))?;
    Ok(input)
}

fn convert_for(format: Format, workspace: &Workspace, candidates: &[Candidate]) -> Input {
    let mut input = convert_with_progress(workspace, candidates);
    if format == Format::Html && workspace.config.templates != Templates::Library {
        input.events = verification::usual_events(&workspace.project(), &input.conversion);
    }
    input
}

/// Converts, and looks at the workflows in `.github` for the todos that someone has dealt with.
fn convert_with_progress(workspace: &Workspace, candidates: &[Candidate]) -> Input {
    let mut destination = Destination::new(None, &workspace.root);
    let _lock = existing::lock(&workspace.root);
    let mut existing = match Existing::read(&mut destination) {
        Ok(existing) => existing,
        Err(error) => {
            Page::new().styled(WARN, "warning").line(format!(": every todo counts as open: {error:#}")).eprint();
            return Input::new(".", workspace.convert(candidates));
        }
    };
    let conversion = workspace.convert_keeping_names(candidates, existing.shared_names(workspace));
    existing.read_targets(&mut destination, &conversion);
    let plan = Plan::new(&conversion, &existing.record, existing.on_disk, &Scope::default(), Policy::default());
    Input { progress: Progress::new(&conversion, Some(&plan)), ..Input::new(".", conversion) }
}

/// A repository that cannot be opened shows as an error in the report, and the others go on.
fn convert_each(repositories: &Repositories, options: &Options, format: Format) -> Result<Vec<Input>> {
    let holds_all = |folder: &&Path| repositories.keys().all(|root| root.starts_with(folder));
    let common = repositories.keys().next().and_then(|first| first.ancestors().find(holds_all));
    let mut inputs = Vec::new();
    let mut parameter_checks = Vec::new();
    for (root, paths) in repositories {
        let mut convert = || -> Result<Input> {
            let workspace = library::open(paths, &Options { root: Some(root.clone()), ..options.clone() })?;
            let inner: Vec<_> = repositories.keys().filter(|other| *other != root && other.starts_with(root)).collect();
            let mut candidates = workspace.candidates(paths, None)?;
            candidates.retain(|candidate| !inner.iter().any(|other| root.join(&candidate.path).starts_with(other)));
            let input = convert_for(format, &workspace, &candidates);
            parameter_checks.push(workspace.check_parameters(sources(&input.conversion)));
            Ok(input)
        };
        let input = match convert() {
            Ok(input) => input,
            // Not every clone in a folder has a pipeline.
            Err(error) if options.snapshot.is_some() && error.is::<NotInSnapshot>() => {
                Page::new().styled(WARN, "warning").line(format!(": {} is left out: {error}", root.display())).eprint();
                continue;
            }
            Err(error) => Input::new(".", unopened(error)),
        };
        let name = common.and_then(|common| relative(root, common)).unwrap_or_else(|| root.display().to_string());
        if !input.conversion.pipelines.is_empty() || !input.conversion.passed_over.is_empty() {
            inputs.push(Input { name: if name.is_empty() { ".".into() } else { name }, ..input });
        }
    }
    // A `--param` need not be declared in every repository.
    parameter_checks.into_iter().reduce(Result::or).transpose()?;
    Ok(inputs)
}

fn sources(conversion: &Conversion) -> impl Iterator<Item = &str> {
    conversion.pipelines.iter().map(|pipeline| pipeline.source.as_str())
}

fn unopened(error: anyhow::Error) -> Conversion {
    let findings = error.downcast::<Refused>().map(|refused| refused.0).unwrap_or_else(|error| {
        let nowhere = Span::new(&SourceFile::new(None, CONFIG_NAME, ""), 0..0);
        let finding = Finding::new(Code::BadConfig, &nowhere, format!("{error:#}"));
        vec![finding.with_remedy("Mend that; until then, the report leaves out this repository's pipelines.")]
    });
    let failed = |finding: Finding| Converted {
        source: finding.span.file.path.clone(),
        workflow: None,
        inputs: vec![finding.span.file.clone()],
        findings: vec![finding],
        tasks: Vec::new(),
        requirements: Vec::new(),
        jobs: Vec::new(),
    };
    Conversion { pipelines: findings.into_iter().map(failed).collect(), ..Conversion::default() }
}

/// `None` if the paths are all of one repository, which is then opened just as `convert` opens it.
fn repositories(paths: &[PathBuf], options: &Options) -> Result<Option<Repositories>> {
    if options.root.is_some() {
        return Ok(None);
    }
    let current = [PathBuf::from(".")];
    let mut repositories = Repositories::new();
    let mut loose = Vec::new();
    for path in if paths.is_empty() { &current } else { paths } {
        let path = real_input(path)?;
        for root in roots_in(&path)? {
            repositories.entry(root.clone()).or_default().push(root);
        }
        match path.ancestors().find(|folder| folder.join(".git").exists()) {
            _ if is_root(&path) => {}
            Some(root) => repositories.entry(root.to_owned()).or_default().push(path),
            None => loose.push(path),
        }
    }
    if !loose.is_empty() {
        repositories.entry(default_root(&loose)?).or_default().extend(loose);
    }
    Ok((repositories.len() > 1).then_some(repositories))
}

/// The outermost repositories in a folder: the folder alone, if it is one.
fn roots_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let folders = WalkDir::new(folder).into_iter();
    let mut folders = folders.filter_entry(|entry| entry.file_type().is_dir() && entry.file_name() != "node_modules");
    let mut roots = Vec::new();
    while let Some(entry) = folders.next() {
        let entry = entry.map_err(|error| anyhow!("cannot search {}: {error}", folder.display()))?;
        if is_root(entry.path()) {
            roots.push(entry.into_path());
            folders.skip_current_dir();
        }
    }
    Ok(roots)
}

fn is_root(folder: &Path) -> bool {
    CONFIG_NAMES.iter().chain(&[".git"]).any(|marker| folder.join(marker).exists())
}
