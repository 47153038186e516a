//! The scenarios that are still to be run. Each run adds those that would take its expressions another way.

use std::collections::VecDeque;

use super::model::probe::{Clue, Test};
use super::model::scenario::{DEBUG, Event, Mishap, MishapKind, Scenario, TYPED_IN};
use super::model::symbols::{canonical, has_stand_in, symbol, symbols_in};
use super::model::trace::{PipelineStep, PipelineStepKind, Run, SourceKey};
use super::samples::{Choices, OTHER_BRANCH, TemplateTest, is_valid_reference, pairwise, texts_for};
use crate::azure::expr::Source;
use crate::base::collections::HashSet;
use crate::base::limits;

pub const REASONS: [&str; 6] = ["IndividualCI", "BatchedCI", "PullRequest", "Schedule", "Manual", "ResourceTrigger"];
/// The steps of one job that are made to fail, each in a scenario of its own.
const FAILURES_IN_A_JOB: usize = 4;

/// Where the scenarios are capped, the kinds take turns, so that none is left out altogether.
#[derive(Clone, Copy)]
enum Kind {
    Event,
    Parameter,
    Comparison,
    Failure,
    Cancel,
}

pub struct Agenda<'a> {
    choices: &'a Choices,
    /// Whether the event starts a run on both sides.
    starts_both: &'a dyn Fn(&Scenario) -> bool,
    /// One scenario for each event that does.
    events: Vec<Scenario>,
    queues: [VecDeque<Scenario>; 5],
    turn: usize,
    planned: HashSet<Scenario>,
    planned_mishaps: HashSet<(usize, SourceKey, MishapKind)>,
}

impl<'a> Agenda<'a> {
    /// `events` has a manual run as its last.
    pub fn new(
        events: Vec<Scenario>,
        choices: &'a Choices,
        tests: &[TemplateTest],
        starts_both: &'a dyn Fn(&Scenario) -> bool,
    ) -> Self {
        let mut agenda = Self {
            choices,
            starts_both,
            events: Vec::new(),
            queues: Default::default(),
            turn: 0,
            planned: HashSet::default(),
            planned_mishaps: HashSet::default(),
        };
        for scenario in events {
            if starts_both(&scenario) && agenda.events.iter().all(|known| known.event != scenario.event) {
                agenda.events.push(scenario.clone());
            }
            agenda.plan(Kind::Event, scenario);
        }
        for base in agenda.events.clone() {
            for TemplateTest { name, test, constant, .. } in
                tests.iter().filter(|test| test.source != Source::Parameter)
            {
                match canonical(name).as_str() {
                    "BUILD_SOURCEBRANCH" | "BUILD_SOURCEBRANCHNAME" => agenda.try_references(&base, *test, constant),
                    name @ ("BUILD_DEFINITIONNAME" | "BUILD_REQUESTEDFOR") => {
                        agenda.try_values(&base, name, texts_for(*test, constant))
                    }
                    "SYSTEM_PULLREQUEST_ISFORK" => agenda.follow(&base, Clue::Fork),
                    _ => {}
                }
            }
        }
        let Some(manual) = agenda.events.iter().find(|scenario| scenario.event == Event::Manual).cloned() else {
            return agenda;
        };
        let sizes: Vec<usize> = choices.values().map(|values| values.len()).collect();
        for (name, values) in choices {
            values.iter().skip(1).for_each(|value| agenda.try_parameters(Kind::Parameter, &manual, [(name, value)]));
        }
        for row in pairwise(&sizes, limits::SCENARIOS) {
            let chosen =
                choices.iter().zip(row).filter(|(_, at)| *at > 0).map(|((name, values), at)| (name, &values[at]));
            agenda.try_parameters(Kind::Parameter, &manual, chosen);
        }
        agenda
    }

    pub fn next(&mut self) -> Option<Scenario> {
        let count = self.queues.len();
        self.queues[Kind::Event as usize].pop_front().or_else(|| {
            self.turn = (1..=count).map(|step| (self.turn + step) % count).find(|at| !self.queues[*at].is_empty())?;
            self.queues[self.turn].pop_front()
        })
    }

    pub fn left(&self) -> usize {
        self.queues.iter().map(VecDeque::len).sum()
    }

    fn plan(&mut self, kind: Kind, scenario: Scenario) {
        if self.planned.len() < 20 * limits::SCENARIOS && self.planned.insert(scenario.clone()) {
            self.queues[kind as usize].push_back(scenario);
        }
    }

    /// A branch that no trigger admits can still be built by hand.
    fn plan_started(&mut self, scenario: Scenario) {
        let by_hand = Scenario { event: Event::Manual, is_draft: false, is_from_fork: false, ..scenario.clone() };
        let is_possible = (self.starts_both)(&scenario) && !matches!(scenario.event, Event::Schedule(_));
        if is_possible || scenario.event != Event::PullRequest {
            self.plan(Kind::Comparison, if is_possible { scenario } else { by_hand });
        }
    }

    /// Plans a failure or cancel in each job that has run for the first time.
    pub fn add_mishaps(&mut self, scenario: &Scenario, run: &Run<PipelineStep>, compared: &[(usize, SourceKey)]) {
        let compared: HashSet<&(usize, SourceKey)> = compared.iter().collect();
        for job in run.jobs.iter().filter(|_| scenario.mishap.is_none()) {
            let (Some(unit), Some(leg)) = (job.unit, job.legs.first()) else { continue };
            let steps: Vec<&PipelineStep> = leg
                .steps
                .iter()
                .filter(|step| {
                    matches!(step.kind, PipelineStepKind::Script | PipelineStepKind::Task)
                        && compared.contains(&(unit, step.key))
                })
                .collect();
            let first = steps.iter().find(|step| !step.tolerates_failure);
            let tolerated = steps.iter().filter(|step| step.tolerates_failure);
            let before_a_condition =
                steps.windows(2).filter(|pair| pair[1].has_condition && !pair[0].has_condition).map(|pair| &pair[0]);
            let failures = first
                .into_iter()
                .chain(tolerated.take(1))
                .chain(before_a_condition)
                .map(|step| (step, MishapKind::Failure));
            for (step, kind) in failures.take(FAILURES_IN_A_JOB).chain(first.map(|step| (step, MishapKind::Cancel))) {
                if self.planned_mishaps.insert((unit, step.key, kind)) {
                    let mishap = Mishap {
                        kind,
                        unit,
                        step: step.key,
                        description: format!("`{}` in `{}`", step.title, job.name),
                    };
                    let queue = if kind == MishapKind::Failure { Kind::Failure } else { Kind::Cancel };
                    self.plan(queue, Scenario { mishap: Some(mishap), ..scenario.clone() });
                }
            }
        }
    }

    pub fn follow(&mut self, scenario: &Scenario, clue: Clue) {
        match clue {
            Clue::Compared { test, left, right } => {
                self.follow_comparison(scenario, test, &left, &right);
                if matches!(test, Test::Equals | Test::Order) {
                    self.follow_comparison(scenario, test, &right, &left);
                }
            }
            Clue::Parameter(input) if scenario.event == Event::Manual => {
                let own = self.choices.iter().filter(|(name, _)| super::workflow::is_same_name(name, &input));
                for (name, value) in own.flat_map(|(name, values)| values.iter().map(move |value| (name, value))) {
                    self.try_parameters(Kind::Comparison, scenario, [(name, value)]);
                }
            }
            Clue::Event => {
                for other in self.events.clone() {
                    let changed =
                        Scenario { values: scenario.values.clone(), mishap: scenario.mishap.clone(), ..other };
                    let keeps_its_branch =
                        matches!(changed.event, Event::Schedule(_)) || scenario.event == Event::PullRequest;
                    let here = Scenario { reference: scenario.reference.clone(), ..changed.clone() };
                    let can_stay = !keeps_its_branch
                        && (self.starts_both)(&here)
                        && (here.tag().is_none() || matches!(here.event, Event::Push | Event::Manual));
                    self.plan(Kind::Comparison, if can_stay { here } else { changed });
                }
            }
            Clue::Fork if scenario.event == Event::PullRequest => {
                self.plan(Kind::Comparison, Scenario { is_from_fork: true, ..scenario.clone() })
            }
            Clue::Debug => self.try_values(scenario, DEBUG, vec!["true".to_owned()]),
            Clue::Parameter(_) | Clue::Fork => {}
        }
    }

    /// `seen` may come from something that a scenario can change, so that it meets `constant`.
    fn follow_comparison(&mut self, scenario: &Scenario, test: Test, seen: &str, constant: &str) {
        if has_stand_in(constant) || seen.is_empty() {
            return;
        }
        if let Some(name) = symbols_in(seen).next() {
            let (before, after) = seen.split_once(&symbol(name)).unwrap_or_default();
            let inside = constant.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)).unwrap_or(constant);
            return self.try_values(scenario, &name.to_uppercase(), texts_for(test, inside));
        }
        let is_named = |reference: &str| {
            let forms = [
                reference,
                reference.rsplit('/').next().unwrap_or_default(),
                reference.splitn(3, '/').last().unwrap_or_default(),
            ];
            forms.iter().any(|form| form.eq_ignore_ascii_case(seen))
        };
        if REASONS.contains(&seen) || constant.starts_with("refs/pull") || seen.starts_with("refs/pull/") {
            self.follow(scenario, Clue::Event);
        } else if is_named(&scenario.reference) {
            self.try_references(scenario, test, constant);
        } else if scenario.event == Event::PullRequest && is_named(&format!("refs/heads/{}", scenario.source_branch)) {
            for name in references_for(test, constant).iter().filter_map(|name| name.strip_prefix("refs/heads/")) {
                self.plan_started(Scenario { source_branch: name.to_owned(), ..scenario.clone() });
            }
        }
        // A text that someone typed in may have been put into a variable.
        for (name, _) in scenario.parameters.iter().filter(|(_, value)| value.starts_with(TYPED_IN) && *value == seen) {
            for value in texts_for(test, constant) {
                self.try_parameters(Kind::Comparison, scenario, [(name, &value)]);
            }
        }
    }

    fn try_references(&mut self, scenario: &Scenario, test: Test, constant: &str) {
        let names = references_for(test, constant).into_iter().chain([OTHER_BRANCH.to_owned()]);
        for reference in names
            .filter(|name| !name.starts_with("refs/tags/") || matches!(scenario.event, Event::Push | Event::Manual))
        {
            self.plan_started(Scenario { reference, ..scenario.clone() });
        }
    }

    fn try_values(&mut self, scenario: &Scenario, name: &str, values: Vec<String>) {
        for value in values {
            let mut changed = scenario.clone();
            changed.values.insert(name.to_owned(), value);
            self.plan(Kind::Comparison, changed);
        }
    }

    fn try_parameters<'v>(
        &mut self,
        kind: Kind,
        scenario: &Scenario,
        chosen: impl IntoIterator<Item = (&'v String, &'v String)>,
    ) {
        let mut changed = scenario.clone();
        for (name, value) in chosen {
            let is_default = self.choices.get(name).and_then(|values| values.first()) == Some(value);
            let is_required = self.events.iter().any(|base| base.parameters.contains_key(name));
            if is_default && !is_required {
                changed.parameters.remove(name);
            } else {
                changed.parameters.insert(name.clone(), value.clone());
            }
        }
        self.plan(kind, changed);
    }
}

/// The branches and tags whose full, short or last name passes the test.
fn references_for(test: Test, constant: &str) -> Vec<String> {
    let constant = if constant.starts_with("refs/") && constant.matches('/').count() == 1 {
        format!("{constant}/")
    } else {
        constant.to_owned()
    };
    let texts = if constant.starts_with("refs/") && test != Test::StartsWith && !constant.ends_with('/') {
        vec![constant]
    } else {
        texts_for(test, &constant)
    };
    let full = |text: String| if text.starts_with("refs/") { text } else { format!("refs/heads/{text}") };
    texts.into_iter().map(full).filter(|name| is_valid_reference(name)).collect()
}
