//! Puts calls in the place of jobs, and mends what reads those jobs or waits for them.

use super::conditions::conjuncts;
use crate::actions::{Context, Expr, Job, Permissions, Values, Workflow, grant};
use crate::base::collections::{HashMap, IndexSet};
use crate::base::conversion::JobSummary;
use crate::base::unique::Unique;
use crate::translate::Translated;

pub struct Replacement {
    /// The indexes of the jobs that go, in order.
    pub jobs: Vec<usize>,
    /// If it replaces several jobs, its id is only a wish.
    pub call: Job,
    /// The name of the call's output for each output of those jobs that others read.
    pub outputs: HashMap<Context, String>,
    /// The names under which the called jobs report, without the call's.
    pub checks: Vec<String>,
}

/// What a call of the jobs must be granted, if that is more than the workflow is. `stated` is what the callee asks for.
pub fn permissions(jobs: &[&Job], workflow: &Workflow, stated: Option<&Permissions>) -> Option<Permissions> {
    let mut all = workflow.permissions.clone();
    for (scope, access) in jobs.iter().filter_map(|job| job.permissions.as_ref()).chain(stated).flatten() {
        grant(&mut all, scope, access);
    }
    Some(all).filter(|all| *all != workflow.permissions)
}

/// Gives the id of the call that each job is now behind.
pub fn apply(replacements: Vec<Replacement>, translated: &mut Translated) -> HashMap<String, String> {
    if replacements.is_empty() {
        return HashMap::default();
    }
    let mut jobs: Vec<Option<Job>> = std::mem::take(&mut translated.workflow.jobs).into_iter().map(Some).collect();
    let mut ids = Unique::besides(jobs.iter().flatten().map(|job| job.id.as_str()));
    let mut summaries: HashMap<String, JobSummary> =
        translated.jobs.drain(..).map(|job| (job.id.clone(), job)).collect();
    let (mut moved, mut outputs): (HashMap<String, String>, HashMap<Context, Context>) = Default::default();
    for Replacement { jobs: indexes, mut call, outputs: own_outputs, checks } in replacements {
        let gone: Vec<Job> = indexes.iter().filter_map(|&index| jobs.get_mut(index)?.take()).collect();
        let Some(first) = gone.first() else { continue };
        if gone.len() > 1 {
            // A second call of one file is named after its first job.
            let id = ids.take(&call.id, '-');
            call.id = if id == call.id { id } else { first.id.clone() };
        }
        let name = call.name.as_ref().map_or(call.id.clone(), ToString::to_string);
        if let Some(summary) = summaries.remove(&first.id) {
            let checks = checks.iter().map(|check| format!("{name} / {check}")).collect();
            summaries.insert(call.id.clone(), JobSummary { name, checks, ..summary });
        }
        moved.extend(gone.iter().map(|job| (job.id.clone(), call.id.clone())));
        outputs.extend(own_outputs.into_iter().map(|(read, name)| (read, Context::job_output(&call.id, &name))));
        if let Some(place) = indexes.first().and_then(|&index| jobs.get_mut(index)) {
            *place = Some(call);
        }
    }
    let rename = |ids: &mut Vec<String>| {
        let renamed = ids.iter().map(|id| moved.get(id).unwrap_or(id).clone());
        *ids = renamed.collect::<IndexSet<String>>().into_iter().collect();
    };
    let read_now = |read: &Context| match (outputs.get(read), read) {
        (Some(output), _) => Some(output.clone().into()),
        (None, Context::Need(id, field)) => Some(Context::Need(moved.get(id)?.clone(), field.clone()).into()),
        _ => None,
    };
    translated.workflow.jobs = jobs.into_iter().flatten().collect();
    for job in translated.workflow.jobs.iter_mut().filter(|job| !job.needs.is_empty()) {
        rename(&mut job.needs);
        job.exprs_mut().into_iter().for_each(|expr| expr.replace_contexts(&read_now));
        let tests: IndexSet<Expr> = conjuncts(job.condition.as_ref()).iter().cloned().collect();
        job.condition = job.condition.as_ref().map(|_| Expr::all(tests));
    }
    // The uses that are still to be looked at may pass what these jobs give.
    for call in translated.uses.iter_mut().flat_map(|used| used.alone.iter_mut().chain([&mut used.call])).flatten() {
        let values = [&mut call.with, &mut call.shown, &mut call.secrets, &mut call.other_variables]
            .into_iter()
            .flat_map(Values::values_mut);
        values.flat_map(|value| value.exprs_mut()).for_each(|expr| expr.replace_contexts(&read_now));
    }
    let given_now = |read: &Context| match read {
        Context::CalledJob(id, field)
            if let Context::Need(call, output) = outputs.get(&Context::Need(id.clone(), field.clone()))? =>
        {
            Some(Context::CalledJob(call.clone(), output.clone()).into())
        }
        _ => None,
    };
    let declared = translated.workflow.on.call.iter_mut().flat_map(|call| call.outputs.values_mut());
    declared.flat_map(|value| value.exprs_mut()).for_each(|expr| expr.replace_contexts(&given_now));
    translated.requirements.iter_mut().for_each(|requirement| rename(&mut requirement.jobs));
    let summary =
        |job: &Job| Some(JobSummary { id: job.id.clone(), needs: job.needs.clone(), ..summaries.remove(&job.id)? });
    translated.jobs = translated.workflow.jobs.iter().filter_map(summary).collect();
    moved
}
