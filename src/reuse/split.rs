//! Keeps a workflow under GitHub's limit on a file's size, by moving jobs into workflows that it calls.

use super::Caller;
use super::calls::{self, Replacement};
use super::graph::Graph;
use super::library::Library;
use super::part::{self, Part};
use super::placing::workflow_path;
use crate::actions::{self as gh, Job, Workflow};
use crate::base::collections::HashMap;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::limits::{CALLED_WORKFLOWS, WORKFLOW_BYTES};
use crate::base::shared_names::Names;
use crate::translate::style::note_comment;
use crate::translate::{failing_step_for, identifier};

/// What a file is brought down to, which leaves room for inputs and for edits.
const TARGET_BYTES: usize = WORKFLOW_BYTES / 5 * 4;

fn bytes(jobs: &[Job]) -> usize {
    size(&Workflow { jobs: jobs.to_vec(), ..Workflow::default() })
}

fn size(workflow: &Workflow) -> usize {
    gh::limits::weight(&gh::write(workflow).0)
}

/// `whole` is the workflow's size, which is over the limit. It calls `reached` workflows already.
pub fn fit(
    (index, caller): (usize, &mut Caller<'_>),
    whole: usize,
    reached: usize,
    library: &mut Library,
    names: &mut Names,
) {
    let workflow = &caller.translated.workflow;
    let Some(span) = workflow.jobs.iter().find_map(|job| job.origin.span.clone()) else { return };
    let span = span.include_chain().last().unwrap_or(&span).clone();
    let graph = Graph::new(&workflow.jobs);
    let stages: HashMap<&String, &String> =
        caller.translated.jobs.iter().filter_map(|job| Some((&job.id, job.stage.as_ref()?))).collect();
    let sizes: Vec<usize> =
        if workflow.jobs.len() == 1 { vec![whole] } else { workflow.jobs.chunks(1).map(bytes).collect() };
    let parting = Parting { graph: &graph, stages: &stages, sizes: &sizes };
    let mut parts = parting.parts(&(0..sizes.len()).collect::<Vec<usize>>());
    parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));

    let (mut replacements, mut files): (Vec<Replacement>, Vec<String>) = Default::default();
    let mut left = whole;
    for (jobs, bytes) in parts.into_iter().filter(|(_, size)| *size <= WORKFLOW_BYTES) {
        let Some(first) = graph.pick(&jobs).first().map(|job| &job.id).filter(|_| left > TARGET_BYTES) else { break };
        let label = identifier(stages.get(first).filter(|_| jobs.len() > 1).unwrap_or(&first));
        let name = format!("{}-{label}", caller.file_name.trim_end_matches(".yml"));
        let Some(Part { mut workflow, mut replacement }) = part::part(caller.translated, &graph, &jobs, &name) else {
            continue;
        };
        workflow.comments =
            vec![format!(" Converted from {} by ado2gha. A part of {}.", caller.source, caller.file_name)];
        if size(&workflow) <= WORKFLOW_BYTES && reached + files.len() < CALLED_WORKFLOWS {
            workflow.name = names.take(&name, &workflow.comments);
            let file_name = format!("{}.yml", workflow.name);
            library.add_part(workflow, index);
            replacement.call.call.iter_mut().for_each(|call| call.uses = workflow_path(&file_name));
            replacements.push(replacement);
            files.push(file_name);
            left = left.saturating_sub(bytes);
        }
    }
    calls::apply(replacements, caller.translated);
    let workflow = &mut caller.translated.workflow;
    if !files.is_empty() {
        let message = format!(
            "a workflow may have at most 500 KB and 50,000 keys and values, so jobs are moved to `{}`",
            files.join("`, `")
        );
        let finding = Finding::new(Difference::JOBS_MOVED_OUT, &span, message);
        workflow.comments.push(note_comment(&finding));
        caller.findings.push(finding);
    }
    if files.is_empty() || size(workflow) > WORKFLOW_BYTES {
        let message = "the workflow is over 500 KB or 50,000 keys and values even with jobs moved out, and GitHub starts no run of a larger one";
        let finding = Finding::new(Code::GithubLimit, &span, message);
        let largest = workflow
            .jobs
            .iter_mut()
            .filter(|job| job.call.is_none())
            .max_by_key(|job| bytes(std::slice::from_ref(job)));
        if let Some(job) = largest {
            let mut step = failing_step_for(finding.clone(), "");
            crate::translate::style::write_comments_of_step(&mut step);
            job.steps.insert(0, step);
        }
        caller.findings.push(finding);
    }
}

struct Parting<'a> {
    graph: &'a Graph<'a>,
    stages: &'a HashMap<&'a String, &'a String>,
    sizes: &'a [usize],
}

impl Parting<'_> {
    /// Halves a row of jobs, between stages where it can, until each part can be called. Gives them with their sizes.
    fn parts(&self, indexes: &[usize]) -> Vec<(Vec<usize>, usize)> {
        let jobs = self.graph.pick(indexes);
        let size: usize = indexes.iter().filter_map(|&index| self.sizes.get(index)).sum();
        let can_move = jobs.iter().all(|job| part::can_move(job));
        if can_move && (size <= TARGET_BYTES || jobs.len() == 1) && self.graph.start(indexes).is_some() {
            return vec![(indexes.to_vec(), size)];
        }
        let stage = |at: usize| jobs.get(at).and_then(|job| self.stages.get(&job.id));
        let (middle, reach) = (jobs.len() / 2, jobs.len() / 4 + 1);
        let borders = (1..jobs.len()).filter(|&at| at.abs_diff(middle) <= reach && stage(at) != stage(at - 1));
        match indexes.split_at_checked(borders.min_by_key(|at| at.abs_diff(middle)).unwrap_or(middle)) {
            Some((front, back)) if !front.is_empty() => [self.parts(front), self.parts(back)].concat(),
            _ => Vec::new(),
        }
    }
}
