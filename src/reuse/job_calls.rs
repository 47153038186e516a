//! Puts calls of reusable workflows in the place of the jobs of the uses that fit their templates' signatures.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::calls::{self, Replacement};
use super::graph::Graph;
use super::group::Group;
use super::placing::Placer;
use crate::actions::{Job, Workflow};
use crate::base::collections::{HashMap, IndexMap};
use crate::base::source::TemplateUse;
use crate::translate::signature::{Call, Form, Use};
use crate::translate::{Translated, drop_unread_gates};

/// Gives the id of the call that each job is now behind.
pub fn place(translated: &mut Translated, placer: &mut Placer<'_, '_>) -> HashMap<String, String> {
    let mut moved: HashMap<String, String> = HashMap::default();
    let templates: HashMap<&str, &[Arc<TemplateUse>]> =
        translated.workflow.jobs.iter().map(|job| (job.id.as_str(), job.origin.templates.as_slice())).collect();
    let mut by_depth: BTreeMap<usize, IndexMap<*const TemplateUse, Vec<usize>>> = BTreeMap::new();
    for (index, used) in translated.uses.iter().enumerate().filter(|(_, used)| used.form == Form::Workflow) {
        let outer = templates.get(used.job.as_str()).into_iter().flat_map(|all| all.iter().rev());
        let depth = outer.take_while(|other| !Arc::ptr_eq(other, &used.template)).count();
        by_depth.entry(depth).or_default().entry(Arc::as_ptr(&used.template)).or_default().push(index);
    }
    // An outer use comes before those in it, whose jobs are gone if it becomes a call.
    for level in by_depth.into_values() {
        let graph = Graph::new(&translated.workflow.jobs);
        let (mut replacements, mut comments): (Vec<Replacement>, Vec<(usize, Vec<String>)>) = Default::default();
        for indexes in level.into_values() {
            let uses: Vec<&Use> = indexes.iter().filter_map(|&index| translated.uses.get(index)).collect();
            comments.extend(place_one(&translated.workflow, &graph, &uses, placer, &mut replacements));
        }
        for (index, comment) in comments {
            translated.workflow.jobs.get_mut(index).into_iter().for_each(|job| job.comments.extend(comment.clone()));
        }
        moved.extend(calls::apply(replacements, translated));
    }
    let Translated { workflow, jobs: summaries, .. } = translated;
    drop_unread_gates(&mut workflow.jobs);
    summaries.retain(|summary| workflow.jobs.iter().any(|job| job.id == summary.id));
    moved
}

/// `uses` are of the jobs of one use. Gives the first job that stays, and the comment for it.
fn place_one(
    workflow: &Workflow,
    graph: &Graph<'_>,
    uses: &[&Use],
    placer: &mut Placer<'_, '_>,
    replacements: &mut Vec<Replacement>,
) -> Option<(usize, Vec<String>)> {
    let template = &uses.first()?.template;
    let is_its = |job: &Job| job.origin.templates.iter().any(|other| Arc::ptr_eq(other, template));
    let use_of = |job: &Job| uses.iter().find(|used| used.job == job.id);
    let jobs: Vec<(usize, &Job)> = workflow.jobs.iter().enumerate().filter(|(_, job)| is_its(job)).collect();
    let catalogue = placer.catalogue;
    let mut replace = |calls: Vec<(usize, &Call)>| {
        Group::new(workflow, graph, template, &calls, catalogue)?
            .replacement(placer)
            .map(|done| replacements.push(done))
    };
    let call_of = |&(index, job): &(usize, &Job)| match use_of(job) {
        Some(used) => used.call.as_ref().map(|call| (index, call)).map_err(String::clone),
        None => Err("it uses a template that the config replaces".to_owned()),
    };
    let why = jobs.iter().map(call_of).collect::<Result<Vec<_>, String>>().and_then(&mut replace).err()?;

    let mut staying: Vec<(usize, String)> = Vec::new();
    for &(index, job) in &jobs {
        let outcome = match use_of(job).and_then(|used| used.alone.as_ref()) {
            Some(alone) => alone.as_ref().map_err(String::clone).and_then(|call| replace(vec![(index, call)])),
            None => Err(why.clone()),
        };
        staying.extend(outcome.err().map(|why| (index, why)));
    }
    let is_whole = staying.len() == jobs.len();
    let (index, own_reason) = staying.into_iter().next()?;
    Some((index, placer.notes.inlined(template, is_whole, if is_whole { &why } else { &own_reason })))
}
