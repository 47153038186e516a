//! Small jobs, called `prepare`, that work out what other jobs need before they start.

use std::collections::BTreeSet;

use super::values::compute::Computations;
use super::values::lower::{Inexpressible, Lowered};
use super::values::{contexts_in, host, host_from};
use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::Expr;
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::unique::Unique;

const MINUTES: usize = 5;

const FIND_UNCHANGED: &str = r#"last=$(gh run list --workflow "$GITHUB_WORKFLOW" --event schedule --status success --limit 1 --json headSha --jq '.[0].headSha') || true
if [ "$last" = "$GITHUB_SHA" ]; then echo "unchanged=true" >> "$GITHUB_OUTPUT"; fi
"#;

/// One gate for each set of jobs that a value has to wait for.
pub struct Gates {
    job_ids: Unique,
    by_needs: IndexMap<BTreeSet<String>, Gate>,
}

struct Gate {
    id: String,
    computations: Computations,
    outputs: IndexSet<String>,
    /// The condition under which a scheduled run is only wanted if something changed.
    skips_unchanged: Option<gh::Expr>,
}

impl Gates {
    /// `job_ids` has given out the ids of the pipeline's own jobs.
    pub fn new(job_ids: Unique) -> Self {
        Self { job_ids, by_needs: IndexMap::default() }
    }

    /// Has a gate work the value out, and reads it from there.
    pub fn output(&mut self, value: &Expr, hint: &str) -> Lowered<Expr> {
        if let Some(too_late) = contexts_in(value).find(|read| !Key::JobCondition.allows(read.root())) {
            return Err(Inexpressible::KnownTooLate(too_late.clone().into()));
        }
        let needed = |read: &Context| if let Context::Need(job, _) = read { Some(job.clone()) } else { None };
        let gate = self.after(contexts_in(value).filter_map(needed).collect());
        let name = gate.computations.name_for(value, hint)?;
        let output = Context::job_output(&gate.id, &output_key(&name));
        gate.outputs.insert(name);
        Ok(host_from(output, value.trust()))
    }

    pub fn gives(&self, variable: &str) -> bool {
        self.by_needs.values().any(|gate| gate.outputs.contains(variable))
    }

    /// Whether the last scheduled run built this commit. It is only asked in the runs where `when` holds.
    pub fn is_unchanged(&mut self, when: gh::Expr) -> Expr {
        let gate = self.after(BTreeSet::new());
        gate.skips_unchanged = Some(when);
        host(Context::job_output(&gate.id, "unchanged")).is("true")
    }

    fn after(&mut self, needs: BTreeSet<String>) -> &mut Gate {
        self.by_needs.entry(needs).or_insert_with(|| Gate {
            id: self.job_ids.take("prepare", '-'),
            computations: Computations::default(),
            outputs: IndexSet::default(),
            skips_unchanged: None,
        })
    }

    pub fn into_jobs(self, runs_on: &[gh::Value]) -> Vec<gh::Job> {
        self.by_needs.into_iter().map(|(needs, gate)| gate.into_job(needs, runs_on)).collect()
    }
}

/// A job that runs if the stage of these jobs has succeeded: one of them ran, and none failed or was cancelled.
pub fn verdict_job(id: &str, needs: Vec<String>, runs_on: &[gh::Value]) -> gh::Job {
    let each = gh::Expr::Index(Box::new(Context::All(gh::Root::Needs).into()), Box::new(gh::Expr::bare("*")));
    let any_is = |result: &str| gh::Expr::call("contains", [each.clone().property("result"), gh::Expr::text(result)]);
    let goes_on = gh::Expr::call("cancelled", []).negated();
    gh::Job {
        id: id.to_owned(),
        needs,
        condition: Some(gh::Expr::all([
            goes_on,
            any_is("success"),
            any_is("failure").negated(),
            any_is("cancelled").negated(),
        ])),
        runs_on: runs_on.to_vec(),
        timeout_minutes: Some(gh::Expr::bare(MINUTES)),
        permissions: Some(gh::Permissions::default()),
        steps: vec![
            gh::Step::in_any_bash("echo 'The stage has succeeded.'").named("Let later stages start").for_set_up(),
        ],
        ..gh::Job::default()
    }
}

fn output_key(variable: &str) -> String {
    variable.to_lowercase().replace('_', "-")
}

impl Gate {
    fn into_job(mut self, needs: BTreeSet<String>, runs_on: &[gh::Value]) -> gh::Job {
        let mut steps = self.computations.flush();
        let mut outputs: gh::Values =
            self.outputs.iter().map(|name| (output_key(name), Context::Env(name.clone()).into())).collect();
        if let Some(condition) = self.skips_unchanged {
            let step = gh::Step::in_any_bash(FIND_UNCHANGED).named("Skip a scheduled run if nothing changed");
            let step = step.for_set_up().asking_about_runs();
            steps.push(gh::Step { id: Some("changes".to_owned()), condition: Some(condition), ..step });
            outputs.insert("unchanged".to_owned(), Context::step_output("changes", "unchanged").into());
        }
        gh::Job {
            id: self.id,
            condition: (!needs.is_empty()).then(|| gh::Expr::call("cancelled", []).negated()),
            needs: needs.into_iter().collect(),
            runs_on: runs_on.to_vec(),
            timeout_minutes: Some(gh::Expr::bare(MINUTES)),
            permissions: Some(gh::permissions_of(&steps)),
            outputs,
            steps,
            ..gh::Job::default()
        }
    }
}
