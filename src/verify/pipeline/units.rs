//! The pieces of a pipeline that run on one agent: each job, and each hook of a deployment.

use crate::azure::pipeline::{Deployment, HookKind, Job, Pipeline, Pool, Stage, Step, Work};
use crate::base::collections::HashMap;
use crate::verify::model::trace::SourceKey;

pub struct Unit<'p> {
    pub stage: &'p Stage,
    pub job: &'p Job,
    pub hook: Option<HookKind>,
    /// Of a canary deployment.
    pub increment: Option<&'p str>,
    pub pool: &'p Pool,
    pub steps: &'p [Step],
}

impl<'p> Unit<'p> {
    pub fn deployment(&self) -> Option<&'p Deployment> {
        if let Work::Deployment(deployment) = &self.job.work { Some(deployment) } else { None }
    }

    pub fn title(&self) -> String {
        let shown = self.job.display_name.at_defaults();
        let own = [self.job.name.as_str(), &shown, "Job"].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let mut title =
            if self.stage.name.is_empty() { own.to_owned() } else { format!("{} / {own}", self.stage.name) };
        match (self.hook, self.increment) {
            (None | Some(HookKind::Deploy), None) => {}
            (hook, increment) => {
                let words: Vec<&str> = hook.map(HookKind::key).into_iter().chain(increment).collect();
                title.push_str(&format!(" ({})", words.join(" ")));
            }
        }
        title
    }

    /// What stays the same however the templates are expanded. Only the rounds of a loop share it.
    fn identity(&self) -> (Vec<SourceKey>, Option<&'static str>) {
        let span = &self.job.written.span;
        (std::iter::once(span).chain(span.include_chain()).map(SourceKey::of).collect(), self.hook.map(HookKind::key))
    }
}

/// In the order written, with a deployment's hooks in the order in which they run.
pub fn units(pipeline: &Pipeline) -> Vec<Unit<'_>> {
    let mut units: Vec<Unit<'_>> = Vec::new();
    for (stage, job) in pipeline.stages.iter().flat_map(|stage| stage.jobs.iter().map(move |job| (stage, job))) {
        let whole = |steps| Unit { stage, job, hook: None, increment: None, pool: &job.pool, steps };
        match &job.work {
            Work::Steps(steps) => units.push(whole(steps)),
            Work::Deployment(deployment) if !deployment.hooks.is_empty() => {
                let is_repeated =
                    |kind| matches!(kind, HookKind::Deploy | HookKind::RouteTraffic | HookKind::PostRouteTraffic);
                for hooks in deployment.hooks.chunk_by(|left, right| is_repeated(left.kind) == is_repeated(right.kind))
                {
                    let mut rounds: Vec<Option<&str>> =
                        deployment.increments.iter().map(|it| Some(it.as_str())).collect();
                    if rounds.is_empty() || !hooks.iter().any(|hook| is_repeated(hook.kind)) {
                        rounds = vec![None];
                    }
                    for (increment, hook) in
                        rounds.into_iter().flat_map(|round| hooks.iter().map(move |hook| (round, hook)))
                    {
                        units.push(Unit { hook: Some(hook.kind), increment, pool: &hook.pool, ..whole(&hook.steps) });
                    }
                }
            }
            _ => units.push(whole(&[])),
        }
    }
    units
}

/// For each unit of one expansion, its place among `all`, of which `is_there` tells the ones that this expansion has.
pub fn places(
    expanded: &[Unit<'_>],
    all: &[Unit<'_>],
    is_there: &mut dyn FnMut(&Unit<'_>) -> bool,
) -> Vec<Option<usize>> {
    let mut by_identity: HashMap<_, Vec<usize>> = HashMap::default();
    for (place, unit) in all.iter().enumerate().rev().filter(|(_, unit)| is_there(unit)) {
        by_identity.entry(unit.identity()).or_default().push(place);
    }
    expanded.iter().map(|unit| by_identity.get_mut(&unit.identity())?.pop()).collect()
}
