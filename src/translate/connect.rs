//! Joins the finished jobs up by what they read of each other, and drops what nothing reads.

use crate::actions::{self as gh, Context};
use crate::base::collections::{HashSet, IndexSet};

/// Makes each job wait for those that it reads, and drops the outputs and the gates that no job reads.
/// What is in `read` stays too.
pub fn connect(jobs: &mut Vec<gh::Job>, gates: &HashSet<String>, mut read: HashSet<Context>) {
    for job in jobs.iter_mut().filter(|job| !gates.contains(&job.id)) {
        read.extend(add_needs(job));
    }
    // A gate may read the verdict on a stage, which stands before it.
    for gate in jobs.iter_mut().rev().filter(|job| gates.contains(&job.id)) {
        if is_read(&read, &gate.id) {
            read.extend(add_needs(gate));
        }
    }
    jobs.retain(|job| !gates.contains(&job.id) || is_read(&read, &job.id));
    for job in jobs {
        job.outputs.retain(|output, _| read.contains(&Context::job_output(&job.id, output)));
    }
}

/// Drops the gates, and their outputs, that were kept for calls which are not made.
pub fn drop_unread_gates(jobs: &mut Vec<gh::Job>) {
    let read: HashSet<Context> = jobs.iter().flat_map(gh::Job::reads).cloned().collect();
    let needed: HashSet<String> = jobs.iter().flat_map(|job| &job.needs).cloned().collect();
    jobs.retain(|job| job.origin.span.is_some() || needed.contains(&job.id));
    for gate in jobs.iter_mut().filter(|job| job.origin.span.is_none()) {
        gate.outputs.retain(|output, _| read.contains(&Context::job_output(&gate.id, output)));
    }
}

fn is_read(read: &HashSet<Context>, job: &str) -> bool {
    read.iter().any(|context| matches!(context, Context::Need(id, _) if id == job))
}

/// Gives what the job reads of other jobs.
fn add_needs(job: &mut gh::Job) -> Vec<Context> {
    let mut needs: IndexSet<String> = std::mem::take(&mut job.needs).into_iter().collect();
    let mut reads: Vec<Context> = Vec::new();
    for read in job.reads() {
        if let Context::Need(id, _) = read {
            needs.insert(id.clone());
            reads.push(read.clone());
        }
    }
    job.needs = needs.into_iter().collect();
    reads
}

/// A task may be planned in several forms, of which the step's own condition rules some out.
pub fn drop_forms_that_never_run(job: &mut gh::Job) {
    let never_runs = |step: &gh::Step| matches!(&step.condition, Some(gh::Expr::And(tests)) if tests.contains(&gh::Expr::bare(false)));
    let place = |step: &gh::Step| step.origin.span.as_ref().map(|span| (span.file.path.clone(), span.range.start));
    if job.steps.iter().any(never_runs) {
        let running: HashSet<(String, usize)> =
            job.steps.iter().filter(|step| !never_runs(step)).filter_map(place).collect();
        let is_spare = |step: &gh::Step| {
            step.id.is_none() && step.remarks.is_empty() && place(step).is_some_and(|place| running.contains(&place))
        };
        job.steps.retain(|step| !(never_runs(step) && is_spare(step)));
    }
}

pub fn drop_unread_ids(job: &mut gh::Job, is_named: &dyn Fn(&str) -> bool) {
    let step_id = |read: &Context| if let Context::Step(id, _) = read { Some(id.to_lowercase()) } else { None };
    let read: HashSet<String> = job.reads().into_iter().filter_map(step_id).collect();
    for step in &mut job.steps {
        step.id.take_if(|id| !read.contains(&id.to_lowercase()) && !is_named(&id.to_lowercase()));
    }
}
