//! Takes out of a step's `env` what the step has anyway.

use crate::actions::{self as gh, Context, Destination, StepKind};
use crate::base::collections::HashSet;

/// Drops `NAME: ${{ env.NAME }}` where the variable is surely set, under exactly that name.
pub fn drop_restated(job: &mut gh::Job, root_env: &gh::Values) {
    let mut set_by_steps: HashSet<String> = HashSet::default();
    for step in &mut job.steps {
        let is_set = |name: &String| {
            job.env.values.contains_key(name) || root_env.contains_key(name) || set_by_steps.contains(name)
        };
        step.env.retain(|name, value| !(is_set(name) && *value == Context::Env(name.clone()).into()));
        if let (StepKind::SetVariables(assignments), None) = (&step.kind, &step.condition) {
            let exported = assignments.iter().filter(|assignment| assignment.destination == Destination::Environment);
            set_by_steps.extend(exported.map(|assignment| assignment.name.clone()));
        }
    }
}
