//! Lets jobs share a file although some have variables that others lack, as the root's are in different pipelines.
//!
//! An `env` entry cannot be left out for one caller, and an empty variable is not an unset one. So a first step sets them.

use std::collections::HashSet;

use super::marks;
use crate::translate::LENIENT_BASH;
use crate::workflow::{Expr, Job, Step, Value, Values};

pub const INPUT: &str = "variables";

/// The names for which that step would not do: in some job, the caller cannot give the value.
pub fn fixed_names<'a>(jobs: impl Iterator<Item = &'a Job>) -> HashSet<&'a String> {
    let is_plain = |name: &str, value: &Value| {
        let is_reserved = name == "NODE_OPTIONS" || name.starts_with("GITHUB_") || name.starts_with("RUNNER_");
        !is_reserved && !name.contains(['=', '<', '\n']) && !value.pieces().iter().any(marks::is_pinned)
    };
    jobs.flat_map(|job| &job.env.values).filter(|(name, value)| !is_plain(name, value)).map(|(name, _)| name).collect()
}

/// Leaves each job with the variables that all have, in one order. Gives the others as lines, by job.
pub fn take_unshared(jobs: &mut [Job]) -> Vec<Value> {
    let names = jobs.first().into_iter().flat_map(|job| job.env.values.keys());
    let shared: Vec<String> =
        names.filter(|name| jobs.iter().all(|job| job.env.values.contains_key(*name))).cloned().collect();
    let take = |job: &mut Job| {
        let mut own = std::mem::take(&mut job.env.values);
        job.env.values = shared.iter().filter_map(|name| own.shift_remove_entry(name)).collect();
        Value::join(own.into_iter().map(|(name, value)| entry(&name, value)))
    };
    jobs.iter_mut().map(take).collect()
}

/// A variable as `GITHUB_ENV` takes it. A value that may have several lines ends at the commit's id, which no text
/// in that commit can hold.
fn entry(name: &str, mut value: Value) -> Value {
    if let Some(line) = value.constant().filter(|text| !text.contains(['\n', '\r'])) {
        return format!("{name}={line}\n").into();
    }
    value.exprs_mut().for_each(|expr| *expr = marks::unmarked(expr));
    let end = || Value::from(Expr::path("github.sha"));
    Value::join([format!("{name}<<").into(), end(), "\n".into(), value, "\n".into(), end(), "\n".into()])
}

pub fn setting_step(lines: Value, job: &Job) -> Step {
    Step {
        env: Values::from([("VARIABLES".to_owned(), lines)]),
        working_directory: job.working_directory.as_ref().map(|_| ".".into()),
        ..Step::running("printf '%s' \"$VARIABLES\" >> \"$GITHUB_ENV\"", LENIENT_BASH)
            .named("Set the caller's variables")
    }
}
