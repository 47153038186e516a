//! Which jobs a rehearsal holds back as a whole: those that deploy or wait for a person, and what stands behind them.

use super::{checks, is_listed, steps};
use crate::azure::expr::Expr;
use crate::azure::pipeline::{Action, Job, Pipeline, Pool, Step, Strategy, Work};
use crate::base::collections::{HashMap, HashSet};
use crate::base::finding::{Difference, Finding};
use crate::base::unique::Unique;
use crate::translate::Project;
use crate::translate::graph::{Graph, Member};
use crate::translate::units::{Unit, units};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Deploys,
    WaitsForAPerson,
    CallsAWorkflow,
    Listed,
    SharesTheStage,
    IsGuarded,
    Follows,
}

/// The files and offsets of a job and of the `template:` entries that led to it.
type Place = Vec<(String, usize)>;

/// The verdict on each job. It is found once, with the parameters open, and then holds for any values of them.
#[derive(Default)]
pub struct HeldJobs(HashMap<Place, Vec<Verdict>>);

/// The rounds of a loop have one place, and differ in their names.
struct Verdict {
    stage: String,
    job: String,
    reason: Option<Reason>,
}

impl HeldJobs {
    pub fn of(pipeline: &Pipeline, project: &Project<'_>) -> Result<Self, Finding> {
        let mut ids = Unique::default();
        let units = units(pipeline, false, &mut ids);
        crate::translate::units::check_counts(&units)?;
        let graph = Graph::new(pipeline, units, &mut ids, &mut Vec::new())?;
        let own_reasons: Vec<Option<Reason>> =
            graph.units.iter().map(|unit| own_reason(pipeline, unit, project)).collect();
        // An environment's approvals guard its whole stage. Where nothing tells of any, the first stage is spared,
        // since it holds the build.
        let deploying = graph.units.iter().filter(|unit| unit.deployment().is_some() && unit.stage > 0);
        let deploying_stages: HashSet<usize> = deploying.map(|unit| unit.stage).collect();
        let guarded = graph.units.iter().filter(|unit| checks::guard(pipeline, unit, project));
        let guarded_stages: HashSet<usize> = guarded.map(|unit| unit.stage).collect();

        let (mut held, mut held_jobs): (HashSet<Member>, Self) = Default::default();
        for unit in graph.order.iter().filter_map(|index| graph.units.get(*index)) {
            let (job, stage) = (graph.job_of(unit.index), Member::Stage(unit.stage));
            let follows_one = || graph.ancestors(job).chain(graph.ancestors(stage)).any(|other| held.contains(&other));
            let reason = match own_reasons.get(unit.index).copied().flatten() {
                Some(reason) => Some(reason),
                None if is_listed(&project.config.let_run, &[&unit.job.name, &title(unit.job)]) => None,
                None if follows_one() => Some(Reason::Follows),
                None if guarded_stages.contains(&unit.stage) => Some(Reason::IsGuarded),
                None => deploying_stages.contains(&unit.stage).then_some(Reason::SharesTheStage),
            };
            if reason.is_some() {
                held.extend([job, stage]);
            }
            let verdict = Verdict { stage: unit.stage(pipeline).name.clone(), job: unit.job.name.clone(), reason };
            held_jobs.0.entry(place(unit.job)).or_default().push(verdict);
        }
        Ok(held_jobs)
    }

    pub(super) fn reason(&self, stage: &str, job: &Job) -> Option<Reason> {
        let verdicts = self.0.get(&place(job))?;
        let is_its_own = |verdict: &&Verdict| verdict.stage == stage && verdict.job == job.name;
        if verdicts.iter().any(|verdict| is_its_own(&verdict)) {
            verdicts.iter().filter(is_its_own).find_map(|verdict| verdict.reason)
        } else {
            verdicts.iter().find_map(|verdict| verdict.reason)
        }
    }
}

fn place(job: &Job) -> Place {
    let span = &job.written.span;
    std::iter::once(span).chain(span.include_chain()).map(|span| (span.file.name(), span.range.start)).collect()
}

fn own_reason(pipeline: &Pipeline, unit: &Unit<'_>, project: &Project<'_>) -> Option<Reason> {
    let asks_for_approval = |step: &Step| match &step.action {
        Action::Task { name, version, .. } if !step.enabled.is_false() => {
            project.mappings.find(name, *version).is_ok_and(|task| task.asks_for_approval())
        }
        _ => false,
    };
    let stage = unit.stage(pipeline);
    if unit.deployment().is_some() || pipeline.is_release {
        Some(Reason::Deploys)
    } else if stage.is_manual || unit.steps.iter().any(asks_for_approval) {
        Some(Reason::WaitsForAPerson)
    } else if matches!(unit.job.work, Work::Replaced(_)) {
        Some(Reason::CallsAWorkflow)
    } else {
        let names = [&unit.job.name, &title(unit.job), &stage.name, &stage.display_name.at_defaults()];
        is_listed(&project.config.hold_back, &names.map(String::as_str)).then_some(Reason::Listed)
    }
}

pub(super) fn title(job: &Job) -> String {
    Some(job.display_name.at_defaults()).filter(|shown| !shown.is_empty()).unwrap_or_else(|| job.name.clone())
}

/// Leaves the job its place in the graph and its condition, so that a run shows whether it would have started.
pub(super) fn hold_back(job: &mut Job, reason: Reason) -> Finding {
    let mut held: Vec<Step> = match std::mem::replace(&mut job.work, Work::Steps(Vec::new())) {
        Work::Steps(steps) => steps,
        Work::Deployment(deployment) => deployment.hooks.into_iter().flat_map(|hook| hook.steps).collect(),
        Work::Replaced(replaced) => vec![steps::standing_for(job, replaced.uses.clone())],
    };
    held.retain(|step| !steps::is_only_a_switch(step));
    // A missing template stays a `todo`, since nobody can tell what is held back with it.
    for step in held.iter_mut().filter(|step| !matches!(step.action, Action::Missing(_) | Action::HeldBack(_))) {
        *step = steps::held(step, super::title(step), false);
    }
    if held.is_empty() {
        held.push(steps::standing_for(job, title(job)));
    }
    job.work = Work::Steps(held);
    job.pool = Pool { span: job.pool.span.clone(), name: Expr::text("server"), image: Expr::NULL, demands: Vec::new() };
    (job.container, job.services, job.exported_secrets) = (None, Vec::new(), Vec::new());
    (job.strategy, job.max_parallel, job.cleans_workspace) = (Strategy::Single, Expr::NULL, false);
    (job.timeout_minutes, job.continue_on_error) = (Expr::NULL, Expr::NULL);

    let why = match reason {
        Reason::Deploys => "it deploys",
        Reason::WaitsForAPerson => "it waits for a person",
        Reason::CallsAWorkflow => "it calls a workflow that ado2gha did not write",
        Reason::Listed => "the config lists it under `hold-back`",
        Reason::SharesTheStage => "its stage deploys, and Azure starts that only after the approvals",
        Reason::IsGuarded => "its stage uses something that has approvals or other checks in Azure",
        Reason::Follows => "it waits for a job that is held back",
    };
    let name = Some(title(job)).filter(|name| !name.is_empty());
    let subject = name.map_or("the job".to_owned(), |name| format!("job `{name}`"));
    Finding::new(Difference::JOB_HELD_BACK, &job.written.span, format!("{subject} is held back, since {why}"))
}
