//! What a callee cannot know of its caller's artifacts: which ones share a name, and which ones a deployment starts with.

use crate::actions::{self as gh, Context, Key, Root};
use crate::azure::expr::Expr;
use crate::base::collections::{IndexMap, IndexSet};
use crate::translate::bind::Binder;
use crate::translate::job::artifacts::PART;
use crate::translate::job::download;
use crate::translate::job::uploads::Artifacts;
use crate::translate::mapping::Builtin;
use crate::translate::names::slug;
use crate::translate::plan::{PlannedStep, Texts, Work};
use crate::translate::signature::{ARTIFACT_INPUT, JobOutline, PartWork, is_implied_download, place_of};
use crate::translate::values::host;

/// The input whose text ends the name of a build artifact, which other uploads may have too.
pub fn suffix_input(name: &Expr) -> String {
    let words = slug(&name.at_defaults());
    format!("{}-suffix", if words.starts_with(char::is_alphabetic) { &words } else { "artifact" })
}

pub fn add_suffixes(outline: &JobOutline, job: &mut gh::Job, inputs: &mut IndexSet<String>) {
    for planned in outline.steps.iter().filter(|planned| planned.span.is_some()) {
        let input = planned.parts.iter().find_map(|part| match &part.work {
            PartWork::Upload { suffix_input, .. } => suffix_input.as_ref(),
            _ => None,
        });
        let Some(input) = input else { continue };
        inputs.insert(input.clone());
        let is_its = |step: &&mut gh::Step| place_of(step.origin.span.as_ref()) == place_of(planned.span.as_ref());
        for name in job.steps.iter_mut().filter(is_its).filter_map(|step| step.with.get_mut("name")) {
            // A loop makes several steps of one text.
            if !name
                .exprs()
                .any(|part| matches!(part.as_context(), Some(Context::Input(other)) if inputs.contains(other)))
            {
                name.push(gh::Piece::Expr(Context::Input(input.clone()).into()));
            }
        }
    }
}

/// What a use's upload needs at the end of its name.
#[derive(Clone, PartialEq)]
pub struct Suffix {
    pub is_merged: bool,
    /// In a template that is itself translated for its callers, the input in which those give theirs.
    pub outer_input: Option<String>,
}

/// `call` is text that tells this call from all others in the run.
pub fn suffixes(
    binder: &mut Binder<'_>,
    wanted: &IndexMap<String, Suffix>,
    inputs: &IndexSet<String>,
    call: &Expr,
) -> gh::Values {
    let mut values = gh::Values::default();
    for (input, Suffix { is_merged, outer_input }) in wanted {
        // The uploads that stay inline count from 1.
        let start = format!(
            "{PART}0{}-",
            inputs.get_index_of(input).filter(|at| *at > 0).map_or(String::new(), |at| at.to_string())
        );
        let own = is_merged.then(|| Expr::concat([Expr::text(start), call.clone()]));
        let outer = outer_input.as_ref().map(|input| host(Context::Input(input.clone())));
        values.insert(input.clone(), binder.value(&Expr::concat(own.into_iter().chain(outer)), Key::Step));
    }
    values
}

fn implied_download<'p>(planned: &'p PlannedStep<'_>) -> Option<&'p Texts> {
    match &planned.parts.first()?.work {
        Work::Builtin { builtin: Builtin::Download, with } if planned.step.is_none() && planned.guard.is_true() => {
            Some(with)
        }
        _ => None,
    }
}

/// The downloads of this run's artifacts with which the job starts.
pub fn implied_downloads(binder: &mut Binder<'_>, artifacts: &Artifacts) -> Vec<gh::Values> {
    let Some(with) = binder.plan.steps.iter().find_map(implied_download).cloned() else { return Vec::new() };
    download::download(binder, artifacts, &with, None)
        .into_iter()
        .filter(is_implied_download)
        .map(|step| step.with)
        .collect()
}

/// Whether one download does it all: that of one artifact, or that of every artifact.
pub fn is_one_download(downloads: &[gh::Values]) -> bool {
    downloads.len() <= 1 && downloads.iter().flat_map(IndexMap::keys).all(|key| key == "name" || key == "path")
}

/// Whether a called workflow can have the downloads as they are.
pub fn can_be_copied(downloads: &[gh::Values]) -> bool {
    let mut reads = downloads.iter().flat_map(IndexMap::values).flat_map(gh::Value::exprs).flat_map(gh::Expr::contexts);
    reads.all(|read| [Root::Runner, Root::Github].contains(&read.root()))
}

/// A deployment starts with the artifacts of its caller's jobs too. `translated` ends with what `planned` became.
pub fn download_the_callers(
    binder: &mut Binder<'_>,
    artifacts: &Artifacts,
    planned: &PlannedStep<'_>,
    translated: &mut Vec<gh::Step>,
) {
    let Some(callee) = binder.facts.entry.role.callee.filter(|_| implied_download(planned).is_some()) else { return };
    let mut downloads: Vec<gh::Values> =
        callee.variant.downloads.iter().map(|with| with.iter().cloned().collect()).collect();
    if downloads.is_empty() && !implied_downloads(binder, artifacts).is_empty() {
        return;
    }
    if downloads.is_empty() {
        let name = gh::Value::from(Context::Input(ARTIFACT_INPUT.to_owned()));
        let workspace = binder.value(&crate::translate::values::variable("Pipeline.Workspace"), Key::Step);
        let path = gh::Value::join([workspace, "/".into(), name.clone()]);
        downloads.push(gh::Values::from_iter([("name".to_owned(), name), ("path".to_owned(), path)]));
    }
    translated.retain(|step| !is_implied_download(step));
    translated.extend(binder.computations.flush());
    translated
        .extend(downloads.into_iter().map(|with| gh::Step { with, ..binder.facts.uses("actions/download-artifact") }));
    binder.shared.interface.take_downloads.insert(binder.unit.id.clone());
}
