//! Says once for the workflow what its jobs share.

use crate::actions::{self as gh, LENIENT_BASH, grant};
use crate::base::collections::HashMap;

/// From this many steps on, a default is shorter than naming the shell on each.
const WORTH_A_DEFAULT: usize = 3;

/// Moves variables up to the workflow. A job keeps those for which it has another value.
pub fn hoist_env(workflow: &mut gh::Workflow, root_env: &gh::Values) {
    for job in &mut workflow.jobs {
        job.env.values.retain(|name, value| root_env.get(name) != Some(value));
        let hoisted = job
            .env
            .comments
            .extract_if(.., |name, _| root_env.contains_key(name) && !job.env.values.contains_key(name));
        workflow.env.comments.extend(hoisted);
    }
    workflow.env.values.extend(root_env.clone());
}

/// The workflow's token can read the sources and no more. A job says so only if it needs something else.
pub fn share_permissions(workflow: &mut gh::Workflow) {
    workflow.permissions = gh::Permissions::from_iter([("contents".to_owned(), "read".to_owned())]);
    for job in &mut workflow.jobs {
        job.permissions
            .take_if(|own| own.iter().all(|(scope, access)| workflow.permissions.get(scope) == Some(access)));
        let checks_out = job
            .steps
            .iter()
            .any(|step| step.uses.as_ref().is_some_and(|action| action.starts_with("actions/checkout")));
        if let Some(own) = job.permissions.as_mut().filter(|_| checks_out) {
            grant(own, "contents", "read");
        }
    }
}

/// A `run` with no shell, in a job with no default, runs alike in any bash.
pub fn share_shells(workflow: &mut gh::Workflow) {
    let is_lenient = |step: &&gh::Step| step.shell.as_deref() == Some(LENIENT_BASH);
    let lenient =
        workflow.jobs.iter().filter(|job| job.shell.is_none()).flat_map(|job| &job.steps).filter(is_lenient).count();
    workflow.shell = (lenient >= WORTH_A_DEFAULT).then(|| LENIENT_BASH.to_owned());
    for job in workflow.jobs.iter_mut().filter(|job| job.shell.is_none()) {
        let mut counts: HashMap<Option<&String>, usize> = HashMap::default();
        job.steps
            .iter()
            .filter(|step| step.run.is_some())
            .for_each(|step| *counts.entry(step.shell.as_ref()).or_default() += 1);
        let inherited = counts.get(&workflow.shell.as_ref()).copied().unwrap_or(0);
        let own = counts
            .iter()
            .max_by_key(|(shell, count)| (**count, **shell))
            .filter(|(_, count)| !counts.contains_key(&None) && **count > inherited + WORTH_A_DEFAULT);
        let own: Option<String> = own.and_then(|(shell, _)| shell.cloned());
        let default = own.as_ref().or(workflow.shell.as_ref());
        job.steps.iter_mut().for_each(|step| drop(step.shell.take_if(|shell| Some(&*shell) == default)));
        job.shell = own.map(gh::Value::from);
    }
}

/// Drops a default shell that few steps are left to use, and names it on those.
pub fn drop_rare_shells(workflow: &mut gh::Workflow) {
    let inherits = |step: &&mut gh::Step| step.run.is_some() && step.shell.is_none();
    let jobs = workflow.jobs.iter_mut().filter(|job| job.shell.is_none());
    let steps: Vec<&mut gh::Step> = jobs.flat_map(|job| &mut job.steps).filter(inherits).collect();
    if steps.len() < WORTH_A_DEFAULT {
        let shell = workflow.shell.take();
        steps.into_iter().for_each(|step| step.shell.clone_from(&shell));
    }
}
