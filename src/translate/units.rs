//! The jobs that the workflow will have: one for each Azure job, and one for each hook of a deployment.

use super::names::{identifier, slug};
use crate::azure::expr::text::with_holes;
use crate::azure::expr::{Expr, HOLE};
use crate::azure::pipeline::{Action, Deployment, Hook, HookKind, Job, Pipeline, Pool, Stage, Step, Work, Written};
use crate::base::collections::HashMap;
use crate::base::finding::{Code, Finding};
use crate::base::limits;
use crate::base::source::stem;
use crate::base::unique::Unique;

pub struct Unit<'p> {
    pub id: String,
    /// Its place among the units.
    pub index: usize,
    pub stage: usize,
    /// Counted through all stages.
    pub job_index: usize,
    pub job: &'p Job,
    pub hook: Option<HookRun>,
    pub pool: &'p Pool,
    pub steps: &'p [Step],
}

pub struct HookRun {
    pub kind: HookKind,
    pub increment: Option<String>,
    /// What tells it from the deployment's other hooks; empty if there are none.
    pub label: String,
}

impl<'p> Unit<'p> {
    pub fn stage(&self, pipeline: &'p Pipeline) -> &'p Stage {
        &pipeline.stages[self.stage]
    }

    pub fn is_hook(&self, kind: HookKind) -> bool {
        self.hook.as_ref().is_some_and(|hook| hook.kind == kind)
    }

    /// In a rehearsal: it only says which steps it would have run, and so needs no variables.
    pub fn is_held_back(&self) -> bool {
        let actions = || self.steps.iter().map(|step| &step.action);
        actions().all(|action| matches!(action, Action::HeldBack(_) | Action::Missing(_)))
            && actions().any(|action| matches!(action, Action::HeldBack(_)))
    }

    pub fn deployment(&self) -> Option<&'p Deployment> {
        if let Work::Deployment(deployment) = &self.job.work { Some(deployment) } else { None }
    }
}

/// `Build_on` for `Build_${{ parameters.part }}_on_${{ parameters.system }}`.
fn constant_words(name: &Expr) -> String {
    let (text, _) = with_holes(name);
    text.split([HOLE, '_']).filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("_")
}

/// In the order written, a deployment's hooks in the order in which they run.
/// With `is_a_callee`, an id holds nothing that a parameter adds to the job's name, since each call has its own.
pub fn units<'p>(pipeline: &'p Pipeline, is_a_callee: bool, ids: &mut Unique) -> Vec<Unit<'p>> {
    let jobs = || {
        pipeline.stages.iter().enumerate().flat_map(|(at, stage)| stage.jobs.iter().map(move |job| (at, stage, job)))
    };
    let mut uses: HashMap<String, usize> = HashMap::default();
    jobs().for_each(|(_, _, job)| *uses.entry(job.name.to_lowercase()).or_default() += 1);
    let mut units: Vec<Unit<'p>> = Vec::new();
    for (job_index, (stage_index, stage, job)) in jobs().enumerate() {
        let shown = slug(&job.display_name.at_defaults());
        let without_parameters = Some(constant_words(&job.name_in_the_run)).filter(|words| {
            let has_them = |(_, _, other): &(usize, &Stage, &Job)| {
                constant_words(&other.name_in_the_run).eq_ignore_ascii_case(words)
            };
            is_a_callee
                && job.name_in_the_run.value().is_none()
                && !words.is_empty()
                && jobs().filter(has_them).count() == 1
        });
        let own = [job.name.as_str(), &shown].into_iter().find(|name| !name.is_empty());
        let name = match own {
            _ if let Some(words) = without_parameters => words,
            _ if is_a_callee && job.name_in_the_run.value().is_none() && jobs().count() == 1 => {
                stem(&pipeline.span.file.path).to_owned()
            }
            Some(name)
                if stage.name.is_empty()
                    || (!job.name.is_empty() && uses.get(&job.name.to_lowercase()) == Some(&1)) =>
            {
                name.to_owned()
            }
            _ if stage.jobs.len() == 1 && !stage.name.is_empty() => stage.name.clone(),
            Some(name) => format!("{}-{name}", stage.name),
            None if stage.name.is_empty() => "build".to_owned(),
            None => format!("{}-job", stage.name),
        };
        let mut add = |hook: Option<HookRun>, pool: &'p Pool, steps: &'p [Step]| {
            let label = hook.as_ref().map(|hook| &hook.label).filter(|label| !label.is_empty());
            let id = ids.take(
                &identifier(&label.map_or(name.clone(), |label| format!("{name}-{}", label.replace(' ', "-")))),
                '-',
            );
            units.push(Unit { id, index: units.len(), stage: stage_index, job_index, job, hook, pool, steps });
        };
        match &job.work {
            Work::Steps(steps) => add(None, &job.pool, steps),
            Work::Deployment(deployment) if !deployment.hooks.is_empty() => {
                hook_runs(deployment).into_iter().for_each(|(run, hook)| add(Some(run), &hook.pool, &hook.steps));
            }
            _ => add(None, &job.pool, &[]),
        }
    }
    units
}

pub fn check_counts(units: &[Unit<'_>]) -> Result<(), Finding> {
    let past = |written: &Written, limit: usize, what: &str| {
        Err(Finding::new(Code::LimitExceeded, &written.span, format!("the pipeline has over {limit} {what}")))
    };
    match (units.get(limits::JOBS), units.iter().flat_map(|unit| unit.steps).nth(limits::STEPS)) {
        (Some(unit), _) => past(&unit.job.written, limits::JOBS, "jobs"),
        (_, Some(step)) => past(&step.written, limits::STEPS, "steps"),
        _ => Ok(()),
    }
}

fn hook_runs(deployment: &Deployment) -> Vec<(HookRun, &Hook)> {
    let is_repeated =
        |kind: HookKind| matches!(kind, HookKind::Deploy | HookKind::RouteTraffic | HookKind::PostRouteTraffic);
    let mut runs: Vec<(HookRun, &Hook)> = Vec::new();
    for hooks in deployment.hooks.chunk_by(|left, right| is_repeated(left.kind) == is_repeated(right.kind)) {
        let repeats = !deployment.increments.is_empty() && hooks.iter().any(|hook| is_repeated(hook.kind));
        let increments: Vec<Option<&String>> =
            if repeats { deployment.increments.iter().map(Some).collect() } else { vec![None] };
        for (increment, hook) in
            increments.into_iter().flat_map(|increment| hooks.iter().map(move |hook| (increment, hook)))
        {
            let label = match (hook.kind, increment) {
                (kind, Some(increment)) => format!("{} {increment}", kind.key()),
                (HookKind::Deploy, None) => String::new(),
                (kind @ (HookKind::Failure | HookKind::Success), None) => format!("on {}", kind.key()),
                (kind, None) => kind.key().to_owned(),
            };
            runs.push((HookRun { kind: hook.kind, increment: increment.cloned(), label }, hook));
        }
    }
    runs
}
