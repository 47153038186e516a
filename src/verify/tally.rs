//! Gathers what the scenarios show into one verdict.

use super::compare::declared::overlap;
use super::compare::{Aspect, Discrepancy};
use super::model::scenario::Scenario;
use super::model::trace::{Run, SourceKey};
use super::pipeline;
use super::trial::{Bench, Standing, Trial};
use super::verdict::{Location, OneWayCondition, Remark, Verdict};
use crate::azure::pipeline::Action;
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::{Code, Level};

/// The differences whose scenarios are made smaller, which takes some runs for each.
const MOST_SHRUNK: usize = 10;

/// One difference, however many scenarios and jobs show it.
type Identity = (Aspect, Option<SourceKey>, Option<usize>, String);

fn identity(discrepancy: &Discrepancy) -> Identity {
    let place = &discrepancy.place;
    // A wrong variable is wrong in every step of its job, and in every job that shares its definition.
    let step = place.step.filter(|_| discrepancy.aspect != Aspect::Variable);
    (discrepancy.aspect, step, place.unit.filter(|_| place.step.is_none()), discrepancy.subject.clone())
}

#[derive(Default)]
pub struct Tally {
    differences: IndexMap<Identity, (Scenario, Discrepancy)>,
    declared: IndexMap<Identity, Remark>,
    not_verified: IndexMap<Identity, Remark>,
    judged_steps: HashSet<(usize, SourceKey)>,
    unjudged_steps: HashSet<(usize, SourceKey)>,
}

fn remark(scenario: Option<&Scenario>, discrepancy: &Discrepancy) -> Remark {
    let clause = &discrepancy.clause;
    let capitalised =
        || clause.chars().take(1).flat_map(char::to_uppercase).chain(clause.chars().skip(1)).collect::<String>();
    Remark {
        aspect: discrepancy.aspect.name(),
        scenario: scenario.map(Scenario::to_string),
        message: scenario.map_or_else(capitalised, |scenario| format!("{scenario}, {clause}")) + ".",
        in_pipeline: discrepancy.place.in_pipeline.as_ref().map(Location::from),
        in_workflow: discrepancy.place.in_workflow.as_ref().map(Location::from),
        finding: None,
    }
}

impl Tally {
    pub fn add(&mut self, scenario: &Scenario, trial: &Trial<'_>) {
        self.judged_steps.extend(&trial.compared);
        for (job, leg) in trial.pipeline_run.iter().flat_map(Run::new_legs).filter(|_| trial.workflow_run.is_some()) {
            self.judged_steps.extend(leg.steps_switched_off.iter().filter_map(|key| Some((job.unit?, *key))));
        }
        for (discrepancy, standing) in &trial.discrepancies {
            let step = discrepancy.place.unit.zip(discrepancy.place.step);
            match standing {
                Standing::Undeclared => {
                    self.differences
                        .entry(identity(discrepancy))
                        .or_insert_with(|| (scenario.clone(), discrepancy.clone()));
                    self.judged_steps.extend(step);
                }
                Standing::Declared(finding) => {
                    let declared = || Remark { finding: Some(finding.name()), ..remark(Some(scenario), discrepancy) };
                    self.declared.entry(identity(discrepancy)).or_insert_with(declared);
                    self.judged_steps.extend(step);
                }
                Standing::NotVerified => {
                    let is_in_all_scenarios = ["rewritten", "own", "edited"].contains(&discrepancy.subject.as_str());
                    self.not_verified
                        .entry(identity(discrepancy))
                        .or_insert_with(|| remark(Some(scenario).filter(|_| !is_in_all_scenarios), discrepancy));
                    // An unknown variable is listed once, and says nothing against the steps that happen to see it.
                    self.unjudged_steps.extend(step.filter(|_| discrepancy.aspect != Aspect::Variable));
                }
            }
        }
    }

    /// Makes each difference's scenario as small as it can be while it still shows that difference.
    pub fn shrink(&mut self, bench: &mut Bench<'_>, required: &Scenario) {
        for (wanted, (scenario, discrepancy)) in self.differences.iter_mut().take(MOST_SHRUNK) {
            let mut shows_it = |simpler: Scenario| {
                let is_complete = required.parameters.keys().all(|name| simpler.parameters.contains_key(name));
                let found = is_complete.then(|| bench.run_afresh(&simpler))?.discrepancies.into_iter();
                let mut found = found
                    .filter(|(one, standing)| matches!(standing, Standing::Undeclared) && identity(one) == *wanted);
                found.next().map(|(one, _)| (simpler, one))
            };
            while let Some(smaller) = scenario.simplifications().into_iter().find_map(&mut shows_it) {
                (*scenario, *discrepancy) = smaller;
            }
        }
    }

    pub fn fill(self, verdict: &mut Verdict) {
        verdict
            .differences
            .extend(self.differences.values().map(|(scenario, discrepancy)| remark(Some(scenario), discrepancy)));
        verdict.declared.extend(self.declared.into_values());
        verdict.not_verified.splice(0..0, self.not_verified.into_values());
    }

    /// Counts the pipeline's steps, and lists those that no scenario reached.
    pub fn count_steps(&self, bench: &Bench<'_>, verdict: &mut Verdict) {
        let findings = &bench.subject.converted.findings;
        let mut listed: HashSet<SourceKey> = HashSet::default();
        for (at, unit) in bench.units.iter().enumerate() {
            let mut seen: HashSet<SourceKey> = HashSet::default();
            let is_left_out =
                |span| findings.iter().any(|finding| finding.code == Code::LeftOut && finding.span.range == span);
            for step in unit.steps.iter().filter(|step| pipeline::can_run(step)) {
                let (span, key) = (&step.written.span, SourceKey::of(&step.written.span));
                let is_todo = || {
                    matches!(step.action, Action::Missing(_))
                        || findings.iter().any(|finding| finding.level() == Level::Todo && overlap(&finding.span, span))
                };
                let count = if !seen.insert(key) {
                    continue;
                } else if matches!(step.action, Action::HeldBack(_)) && !bench.on_disk().rewritten.contains(&key) {
                    &mut verdict.steps.held_back
                } else if is_todo() && !bench.on_disk().rewritten.contains(&key) {
                    &mut verdict.steps.todo
                } else if self.unjudged_steps.contains(&(at, key)) {
                    &mut verdict.steps.not_verified
                } else if self.judged_steps.contains(&(at, key))
                    || is_left_out(span.range.clone())
                    || is_left_out(unit.job.written.span.range.clone())
                {
                    &mut verdict.steps.judged
                } else {
                    verdict.not_verified.extend(listed.insert(key).then(|| Remark {
                        aspect: Aspect::Step.name(),
                        scenario: None,
                        message: format!("`{}` in `{}` ran in no scenario.", pipeline::step_title(step), unit.title()),
                        in_pipeline: Some(span.into()),
                        in_workflow: None,
                        finding: None,
                    }));
                    &mut verdict.steps.not_verified
                };
                *count += 1;
            }
        }
        let one_way = bench.probe.conditions.values().filter(|(_, ways)| ways[0] != ways[1]);
        verdict.one_way_conditions =
            one_way.map(|(span, ways)| OneWayCondition { location: span.into(), always: ways[1] }).collect();
        verdict.one_way_conditions.sort_by(|left, right| left.location.cmp(&right.location));
    }
}
