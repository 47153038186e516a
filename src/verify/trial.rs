//! Runs one scenario on both sides, and sorts what differs.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::Subject;
use super::compare::{self, Aspect, Background, Certainty, Comparison, Discrepancy, Place, declared};
use super::model::probe::Probe;
use super::model::scenario::Scenario;
use super::model::settings::Settings;
use super::model::symbols::exported_name;
use super::model::trace::{Ending, PipelineStep, Run, SourceKey, WorkflowStep};
use super::pairing::{Pairs, pair_jobs};
use super::pipeline::units::Unit;
use super::pipeline::{self, predefined};
use super::workflow;
use super::workflow::files::Files;
use crate::azure::expr::Expr;
use crate::azure::pipeline::{Pipeline, Trigger, VariableKind};
use crate::azure::template::Predefined;
use crate::base::collections::{HashMap, HashSet};
use crate::base::finding::{Code, Finding, Level};
use crate::base::source::Span;

/// Expanded pipelines are large, so only the latest are kept for other scenarios: as many as have this many steps.
const EXPANDED_STEPS_KEPT: usize = 20_000;
/// The scenarios whose jobs are kept for their other mishaps.
const SCENARIOS_KEPT: usize = 3;
/// What expanding a step costs, in units of simulating one.
const COST_OF_EXPANDING: usize = 4;

/// What stays the same in all scenarios.
pub struct Bench<'a> {
    pub subject: &'a Subject<'a>,
    /// With its parameters open, so that it has every job and step that some run can have.
    pub open: &'a Pipeline,
    pub units: &'a [Unit<'a>],
    /// The parameters that no run can choose.
    pub fixed: &'a [(String, String)],
    pub generated: &'a Files,
    /// `None` if the files on disk are the generated ones.
    pub edited: Option<&'a Files>,
    pairs: Rc<Pairs>,
    pub probe: Probe,
    /// Steps simulated or expanded so far.
    pub work: usize,
    settings: Rc<Settings>,
    step_keys: Vec<HashSet<SourceKey>>,
    defined_names: HashSet<String>,
    expansions: VecDeque<Expansion>,
    /// By scenario without its mishap, the latest first.
    repeats: VecDeque<(Scenario, Rc<Repeats>)>,
}

#[derive(Default)]
struct Repeats {
    of_pipeline: pipeline::JobRepeats,
    of_generated: workflow::JobRepeats,
    of_edited: workflow::JobRepeats,
}

struct Expansion {
    parameters: Vec<(String, String)>,
    /// The predefined variables that its templates read, with their values.
    read: Vec<(String, Option<String>)>,
    pipeline: Rc<Result<Pipeline, Finding>>,
}

pub enum Standing<'a> {
    Undeclared,
    Declared(&'a Finding),
    NotVerified,
}

/// A run is `None` if the event does not start it.
pub struct Trial<'a> {
    pub pipeline_run: Option<Run<PipelineStep>>,
    pub workflow_run: Option<Run<WorkflowStep>>,
    pub discrepancies: Vec<(Discrepancy, Standing<'a>)>,
    pub compared: Vec<(usize, SourceKey)>,
}

impl<'a> Bench<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        (open, units): (&'a Pipeline, &'a [Unit<'a>]),
        fixed: &'a [(String, String)],
        generated: &'a Files,
        edited: Option<&'a Files>,
    ) -> Self {
        let variables = open
            .variables
            .iter()
            .chain(units.iter().flat_map(|unit| unit.stage.variables.iter().chain(&unit.job.variables)));
        let names = variables.filter_map(|variable| {
            if let VariableKind::Value { name, .. } = &variable.kind { Some(exported_name(name)) } else { None }
        });
        let mut settings = Settings::new(&subject.converted.requirements);
        for pool in units.iter().map(|unit| unit.pool) {
            let demands_a_system = |demand: &Expr| demand.at_defaults().to_lowercase().starts_with("agent.os");
            if !pool.image.is_empty() || pool.demands.iter().any(demands_a_system) {
                settings.forget_pool(&pool.name.at_defaults());
            }
        }
        Self {
            subject,
            open,
            units,
            fixed,
            generated,
            edited,
            pairs: Rc::new(pair_jobs(units, generated)),
            probe: Probe::default(),
            work: 0,
            settings: Rc::new(settings),
            step_keys: units.iter().map(pipeline::step_keys).collect(),
            defined_names: names
                .chain(
                    units
                        .iter()
                        .flat_map(|unit| unit.steps)
                        .flat_map(pipeline::names_set_by)
                        .map(|name| exported_name(&name)),
                )
                .collect(),
            expansions: VecDeque::new(),
            repeats: VecDeque::new(),
        }
    }

    pub fn on_disk(&self) -> &'a Files {
        self.edited.unwrap_or(self.generated)
    }

    /// The pipeline with every parameter and template-time variable at its value in the scenario.
    fn expand(&mut self, world: &pipeline::World<'_>) -> Rc<Result<Pipeline, Finding>> {
        let values = predefined::of_the_run(self.open, world);
        let value = |name: &str| {
            let is_visible = predefined::is_seen_by_templates(name) || world.organisation.predefined(name).is_some();
            values.get(&exported_name(name)).filter(|_| is_visible).cloned()
        };
        let defaults = self
            .open
            .parameters
            .iter()
            .filter_map(|one| Some((one.symbol.name.clone(), one.symbol.default.as_ref()?.to_string())));
        let parameters: Vec<(String, String)> =
            self.fixed.iter().cloned().chain(defaults).chain(world.scenario.parameters.clone()).collect();
        let fits = |known: &&Expansion| {
            known.parameters == parameters && known.read.iter().all(|(name, earlier)| value(name) == *earlier)
        };
        if let Some(known) = self.expansions.iter().find(fits) {
            return known.pipeline.clone();
        }
        let read: RefCell<HashMap<String, Option<String>>> = RefCell::default();
        let predefined = |name: &str| {
            read.borrow_mut().insert(name.to_owned(), value(name));
            value(name).map_or(Predefined::Unset, |value| Predefined::Value(Expr::text(value)))
        };
        let pipeline = Rc::new((self.subject.read_pipeline)(&parameters, &predefined));
        let steps = 1 + self.units.iter().map(|unit| unit.steps.len() + 1).sum::<usize>();
        self.work += COST_OF_EXPANDING * steps;
        self.expansions.truncate((EXPANDED_STEPS_KEPT / steps).max(2));
        self.expansions.push_front(Expansion {
            parameters,
            read: read.take().into_iter().collect(),
            pipeline: pipeline.clone(),
        });
        pipeline
    }

    fn repeats_for(&mut self, scenario: &Scenario) -> Rc<Repeats> {
        if scenario.mishap.is_none() {
            return Rc::default();
        }
        let usual = Scenario { mishap: None, ..scenario.clone() };
        let known = self.repeats.iter().position(|(other, _)| *other == usual).and_then(|at| self.repeats.remove(at));
        let repeats = known.map(|(_, repeats)| repeats).unwrap_or_default();
        self.repeats.push_front((usual, repeats.clone()));
        self.repeats.truncate(SCENARIOS_KEPT);
        repeats
    }

    /// Like [`Self::run`], with every job simulated and compared anew.
    pub fn run_afresh(&mut self, scenario: &Scenario) -> Trial<'a> {
        self.repeats.clear();
        self.run(scenario)
    }

    pub fn run(&mut self, scenario: &Scenario) -> Trial<'a> {
        let subject = self.subject;
        self.probe.event = workflow::event_name(&scenario.event);
        let (settings, pairs, repeats) = (self.settings.clone(), self.pairs.clone(), self.repeats_for(scenario));
        let world = pipeline::World {
            scenario,
            settings: &settings,
            systems_of_runners: &pairs.systems,
            organisation: subject.organisation,
            settings_of_pipeline: subject.organisation.pipeline(&subject.converted.source),
            outputs_from_programs: RefCell::default(),
            macros_replaced: Cell::new(0),
            repeats: &repeats.of_pipeline,
        };
        self.run_in(&world, &repeats)
    }

    fn run_in(&mut self, world: &pipeline::World<'_>, repeats: &Repeats) -> Trial<'a> {
        let mut trial =
            Trial { pipeline_run: None, workflow_run: None, discrepancies: Vec::new(), compared: Vec::new() };
        if pipeline::triggers::starts(self.open, world.settings_of_pipeline.host_of_pull_requests(), world.scenario) {
            match &*self.expand(world) {
                Ok(expanded) => {
                    trial.pipeline_run = Some(pipeline::simulate(expanded, self.units, world, &mut self.probe))
                }
                Err(error) => {
                    let place = Place { in_pipeline: Some(error.span.clone()), ..Place::default() };
                    let clause = format!("the pipeline cannot be expanded: {}", error.message);
                    let discrepancy = Discrepancy {
                        aspect: Aspect::Start,
                        certainty: Certainty::NotVerified,
                        place,
                        subject: String::new(),
                        clause,
                    };
                    trial.discrepancies.push((discrepancy, Standing::NotVerified));
                    return trial;
                }
            }
        }
        let pipeline_run = trial.pipeline_run.as_ref();
        let outputs_from_programs = world.outputs_from_programs.take();
        let (generated_run, of_generated) =
            self.against((self.generated, &repeats.of_generated), pipeline_run, None, world, &outputs_from_programs);
        let (run, comparison) = match self.edited {
            Some(edited) => self.against(
                (edited, &repeats.of_edited),
                pipeline_run,
                generated_run.as_ref(),
                world,
                &outputs_from_programs,
            ),
            None => (
                generated_run,
                Comparison { discrepancies: of_generated.discrepancies.clone(), compared: of_generated.compared },
            ),
        };
        self.work += 1
            + pipeline_run.map_or(0, |run| run.step_count() + run.jobs.len())
            + run.as_ref().map_or(0, Run::step_count);
        let is_generated_too = |one: &Discrepancy| {
            self.edited.is_none() || of_generated.discrepancies.iter().any(|other| other.clause == one.clause)
        };
        trial.discrepancies = comparison
            .discrepancies
            .into_iter()
            .map(|one| (self.standing(&one, world.scenario, is_generated_too(&one)), one))
            .map(|(standing, one)| (one, standing))
            .collect();
        for (Discrepancy { place, .. }, _) in &mut trial.discrepancies {
            // A step that Azure skips is not in its trace, so its place is looked up here.
            place.in_pipeline = self.span_of_step(place).cloned().or(place.in_pipeline.take());
        }
        (trial.workflow_run, trial.compared) = (run, comparison.compared);
        trial
    }

    fn span_of_step(&self, place: &Place) -> Option<&'a Span> {
        let mut spans = self.units[place.unit?].steps.iter().map(|step| &step.written.span);
        spans.find(|span| Some(SourceKey::of(span)) == place.step)
    }

    /// A finding tells of what `convert` wrote, so it covers no hand edit, other than deleting the step of a todo.
    fn standing(&self, discrepancy: &Discrepancy, scenario: &Scenario, is_generated_too: bool) -> Standing<'a> {
        let place = &discrepancy.place;
        let unit = place.unit.map(|unit| &self.units[unit]);
        let step = self.span_of_step(place);
        let finding = declared::finding_for(
            discrepancy,
            unit.map(|unit| &unit.job.written.span),
            step,
            scenario,
            &self.subject.converted.findings,
        );
        let is_a_removed_todo = |finding: &Finding| {
            finding.level() == Level::Todo
                && discrepancy.aspect == Aspect::Step
                && step.is_some_and(|step| declared::overlap(&finding.span, step))
        };
        match (discrepancy.certainty, finding.filter(|finding| is_generated_too || is_a_removed_todo(finding))) {
            (Certainty::NotVerified, Some(finding)) if discrepancy.aspect == Aspect::Input => {
                Standing::Declared(finding)
            }
            (Certainty::NotVerified, _) => Standing::NotVerified,
            (_, Some(finding)) => Standing::Declared(finding),
            (Certainty::Doubtful, None) if is_generated_too => Standing::NotVerified,
            // What a file in another repository does is not known, so anything that follows it may differ for that reason.
            _ if is_generated_too && self.generated.calls_another_repository && discrepancy.aspect != Aspect::Start => {
                Standing::NotVerified
            }
            _ => Standing::Undeclared,
        }
    }

    /// Simulates a workflow, and compares it with the pipeline's run. `generated_run` is given for an edited one.
    fn against(
        &mut self,
        (files, repeats): (&Files, &workflow::JobRepeats),
        pipeline_run: Option<&Run<PipelineStep>>,
        generated_run: Option<&Run<WorkflowStep>>,
        of_pipeline: &pipeline::World<'_>,
        outputs_from_programs: &HashSet<String>,
    ) -> (Option<Run<WorkflowStep>>, Comparison) {
        let scenario = of_pipeline.scenario;
        let mut comparison = Comparison::default();
        let Some((file, entry)) = files.workflow(&files.entry) else { return (None, comparison) };
        let mut differs_in_starting = |clause: &str| {
            let trigger = if scenario.event == super::model::scenario::Event::PullRequest {
                &self.open.pull_request
            } else {
                &self.open.push
            };
            let in_pipeline = if let Trigger::On(filters) = trigger { &filters.span } else { &self.open.span };
            let on = file
                .source
                .tree()
                .ok()
                .and_then(|tree| tree.entries().iter().find(|(key, _)| key.text() == Some("on")));
            let in_workflow = Span::new(&file.source, on.map_or(0..0, |(key, _)| key.range.clone()));
            let place =
                Place { in_pipeline: Some(in_pipeline.clone()), in_workflow: Some(in_workflow), ..Place::default() };
            comparison.add(
                Aspect::Start,
                Certainty::Certain,
                &place,
                workflow::event_name(&scenario.event),
                clause.to_owned(),
            );
        };
        if !workflow::triggers::starts(&entry.on, scenario) {
            if pipeline_run.is_some() {
                differs_in_starting("Azure starts a run and the workflow does not");
            }
            return (None, comparison);
        }
        let no_run = Run { jobs: Vec::new(), ending: Ending::Skipped };
        let world = workflow::World {
            scenario,
            settings: of_pipeline.settings,
            files,
            name: of_pipeline.settings_of_pipeline.name.as_ref().map(|_| entry.name.clone()),
            units: &self.pairs.units_of_jobs,
            pipeline_run: pipeline_run.unwrap_or(&no_run),
            outputs_from_programs,
            probe: RefCell::new(std::mem::take(&mut self.probe)),
            failure: RefCell::default(),
            repeats,
            runner_envs: RefCell::default(),
        };
        let workflow::Simulated { run, failures } = workflow::simulate(file, entry, &world);
        self.probe = world.probe.take();
        let Some(pipeline_run) = pipeline_run else {
            // A workflow that skips all its jobs, as for a draft, does what Azure does by not starting.
            if run.jobs.iter().any(|job| job.unit.is_some() && job.ending != Ending::Skipped) {
                differs_in_starting("Azure starts no run and the workflow does");
            }
            return (Some(run), comparison);
        };
        let findings = &self.subject.converted.findings;
        let background = Background {
            scenario,
            settings: of_pipeline.settings,
            step_keys: &self.step_keys,
            rewritten: &files.rewritten,
            defined_names: &self.defined_names,
            outputs_from_programs,
            is_release: self.open.is_release,
            has_todo: findings.iter().any(|finding| finding.level() == Level::Todo || finding.code == Code::RunFails),
        };
        let mut comparison = compare::runs(pipeline_run, &run, &background);
        for (span, why) in failures {
            let place = Place { step: Some(SourceKey::of(&span)), in_workflow: Some(span), ..Place::default() };
            comparison.differs(Aspect::Validity, &place, format!("the workflow fails: {why}"));
        }
        if let Some(generated_run) = generated_run {
            compare::edited::add_edits(&mut comparison, pipeline_run, generated_run, &run, &background);
        }
        (Some(run), comparison)
    }
}
