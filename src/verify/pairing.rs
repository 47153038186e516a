//! Pairs the jobs of the generated workflow with the pipeline's.

use std::sync::Arc;

use super::model::likeness::{Fingerprint, align};
use super::model::trace::{SourceKey, System};
use super::pipeline::units::Unit;
use super::workflow::files::{File, Files};
use super::workflow::{JobPath, path_of_leg, runs_for_each_item_of_an_input};
use crate::actions::Job;
use crate::base::collections::HashMap;
use crate::base::limits;

/// A job that runs steps, with the ids and names of the calls that lead to it and its own.
#[derive(Default)]
struct Leaf {
    path: JobPath,
    names: String,
    system: Option<System>,
    /// Where the pipeline uses the template of each of those calls.
    sites: Vec<SourceKey>,
    /// Each leg of its matrix stands for a job of its own.
    is_a_loop: bool,
}

#[derive(Default)]
pub struct Pairs {
    /// The place among the units that each job stands for.
    pub units_of_jobs: HashMap<JobPath, usize>,
    /// By unit, where the job's labels tell it.
    pub systems: HashMap<usize, System>,
}

pub fn pair_jobs(units: &[Unit<'_>], files: &Files) -> Pairs {
    let mut leaves: HashMap<SourceKey, Vec<Leaf>> = HashMap::default();
    if let Some((file, _)) = files.workflow(&files.entry) {
        collect(files, file, &Leaf::default(), &mut leaves);
    }
    let mut pairs = Pairs::default();
    for (key, leaves) in leaves {
        // A template that is used twice, a loop and the hooks of a deployment give several jobs of one source.
        let mut places: Vec<usize> =
            (0..units.len()).filter(|at| SourceKey::of(&units[*at].job.written.span) == key).collect();
        let (loops, leaves): (Vec<Leaf>, Vec<Leaf>) = leaves.into_iter().partition(|leaf| leaf.is_a_loop);
        for leaf in loops {
            for (leg, place) in take_rounds(&leaf, units, &mut places).into_iter().enumerate() {
                pairs.units_of_jobs.insert(path_of_leg(&leaf.path, leg), place);
                pairs.systems.extend(leaf.system.map(|system| (place, system)));
            }
        }
        let ours: Vec<Fingerprint> = places.iter().map(|at| Fingerprint::of(&units[*at].title())).collect();
        let theirs: Vec<Fingerprint> = leaves.iter().map(|leaf| Fingerprint::of(&leaf.names)).collect();
        // The order decides. Names only tell which job is missing, where one that never runs was left out.
        let in_order = align(ours.len(), theirs.len(), &|at, other| 1_000.0 + ours[at].likeness(&theirs[other]));
        for (at, other) in in_order {
            pairs.units_of_jobs.insert(leaves[other].path.clone(), places[at]);
            pairs.systems.extend(leaves[other].system.map(|system| (places[at], system)));
        }
    }
    pairs
}

/// Takes from `places` the jobs that a loop gives in the one use of its template that the leaf's calls stand for.
fn take_rounds(leaf: &Leaf, units: &[Unit<'_>], places: &mut Vec<usize>) -> Vec<usize> {
    let uses_of = |at: usize| units[at].job.written.templates.iter().chain(&units[at].stage.written.templates);
    let is_behind_the_calls =
        |at: &usize| leaf.sites.iter().all(|site| uses_of(*at).any(|used| SourceKey::of(&used.site) == *site));
    let called_use = |at: usize| uses_of(at).find(|used| leaf.sites.last() == Some(&SourceKey::of(&used.site)));
    let Some(first) = places.iter().copied().find(is_behind_the_calls).and_then(called_use) else { return Vec::new() };
    places.extract_if(.., |at| called_use(*at).is_some_and(|used| Arc::ptr_eq(used, first))).collect()
}

/// Where an expression chooses the labels, the system that it names for a self-hosted runner.
fn system_of_own_runners(job: &Job) -> Option<System> {
    let source: String = job.runs_on.iter().map(ToString::to_string).collect();
    let (_, labels) = source.rsplit_once("self-hosted")?;
    System::of_labels(labels.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()))
}

fn collect(files: &Files, file: &File, caller: &Leaf, leaves: &mut HashMap<SourceKey, Vec<Leaf>>) {
    for job in file.jobs() {
        let pairing = file.pairing(&job.origin);
        let path: JobPath = caller.path.iter().copied().chain(pairing.generated_as).collect();
        let system = System::of_labels(job.runs_on.iter().filter_map(|label| label.constant()))
            .or_else(|| system_of_own_runners(job));
        let sites = caller.sites.iter().copied().chain(pairing.source.filter(|_| job.call.is_some())).collect();
        let is_a_loop = !caller.path.is_empty() && runs_for_each_item_of_an_input(job);
        let leaf = Leaf { path, names: format!("{} {}", caller.names, job.id), system, sites, is_a_loop };
        match (files.called_workflow(job), pairing.source) {
            (Some((called, _)), _) if leaf.path.len() < limits::WORKFLOW_DEPTH => collect(files, called, &leaf, leaves),
            (_, Some(source)) => leaves.entry(source).or_default().push(leaf),
            _ => {}
        }
    }
}
