//! Simulates a run of a workflow, with the workflows and composite actions that it calls, by GitHub's rules.
//!
//! No script is run, so three things are taken from the pipeline's run of the same scenario: the values that the
//! pipeline's own scripts set, the names that only their programs can set, and the outcome of a condition that rests
//! on a value which cannot be known. The last is reported as not verified.

mod calls;
mod contexts;
mod edits;
pub mod evaluate;
pub mod files;
mod runner;
mod shells;
mod steps;
pub mod triggers;
pub mod value;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::actions::{Input, InputKind, Job, Matrix, Root, Workflow};
use crate::base::collections::{HashMap, HashSet};
use crate::base::limits;
use crate::base::source::Span;
use crate::verify::model::order::in_order;
use crate::verify::model::probe::Probe;
use crate::verify::model::repeats::{Repeats, is_spared};
use crate::verify::model::scenario::{Event, Scenario, is_same_cron};
use crate::verify::model::settings::Settings;
use crate::verify::model::symbols::canonical;
use crate::verify::model::trace::{Ending, JobRun, PipelineStep, Run, SourceKey, System, Variables, WorkflowStep};
pub use contexts::event_name;
use contexts::{Contexts, Status};
use files::{File, Files};
use value::Datum;

/// A job that runs steps, by the places of the calls that lead to it and its own, all in the generated files.
pub type JobPath = Vec<SourceKey>;

pub fn path_of_leg(job: &[SourceKey], position: usize) -> JobPath {
    [job, &[SourceKey::of_leg(position)]].concat()
}

/// Whether the job of a called workflow is what a loop of its template has become.
pub fn runs_for_each_item_of_an_input(job: &Job) -> bool {
    let Some(Matrix::ComputedAxis(_, items)) = job.strategy.as_ref().map(|strategy| &strategy.matrix) else {
        return false;
    };
    items.contexts().iter().any(|read| read.root() == Root::Inputs)
}

/// All that a run depends on.
pub struct World<'a> {
    pub scenario: &'a Scenario,
    pub settings: &'a Settings,
    pub files: &'a Files,
    /// The workflow's name, where the pipeline's is known too.
    pub name: Option<String>,
    /// The pipeline's unit that each job stands for.
    pub units: &'a HashMap<JobPath, usize>,
    pub pipeline_run: &'a Run<PipelineStep>,
    /// The canonical names of the outputs that the pipeline reads, and that only a step's program can have set.
    pub outputs_from_programs: &'a HashSet<String>,
    pub probe: RefCell<Probe>,
    /// Why the runner would refuse an expression that was just evaluated.
    pub failure: RefCell<Option<String>>,
    pub repeats: &'a JobRepeats,
    pub runner_envs: RefCell<HashMap<Option<System>, Rc<Variables>>>,
}

/// A job leaves its outputs.
pub type JobRepeats = Repeats<JobPath, WorkflowStep, Datum>;

impl World<'_> {
    fn cron_as_written(&self, cron: &str) -> String {
        let lines = self.files.workflow(&self.files.entry).into_iter().flat_map(|(_, workflow)| &workflow.on.schedule);
        lines.map(|(line, _)| line.as_str()).find(|line| is_same_cron(line, cron)).unwrap_or(cron).to_owned()
    }
}

pub struct Simulated {
    pub run: Run<WorkflowStep>,
    /// Where the runner would fail on an expression or a call, and why.
    pub failures: Vec<(Span, String)>,
}

pub fn simulate<'a>(file: &'a File, workflow: &'a Workflow, world: &'a World<'a>) -> Simulated {
    let mut simulation = Simulation { world, jobs: Vec::new(), cancelled_in: None, failures: Vec::new() };
    let chosen = |input: &Input| {
        let mut parameters = world.scenario.parameters.iter();
        let value = parameters.find(|(name, _)| is_same_name(name, &input.name)).map(|(_, value)| value);
        let default = input.default.as_ref().and_then(|default| default.constant());
        (input.name.clone(), typed(input, value.map(String::as_str).or(default).unwrap_or_default().into()))
    };
    let inputs = workflow.on.inputs.iter().filter(|_| world.scenario.event == Event::Manual).map(chosen);
    let call = Invocation { file, workflow, path: Vec::new(), runs: true, after: HashSet::default() };
    let (ending, _) = simulation.workflow(&call, &Contexts::new(world, Datum::object(inputs)));
    let ending = if simulation.cancelled_in.is_some() { Ending::Cancelled } else { ending };
    Simulated { run: Run { jobs: simulation.jobs, ending }, failures: simulation.failures }
}

/// Whether an input has the name of a parameter, apart from the characters that an id cannot hold.
pub fn is_same_name(parameter: &str, input: &str) -> bool {
    canonical(parameter).trim_matches('_') == canonical(input).trim_matches('_')
}

fn typed(input: &Input, value: Datum) -> Datum {
    match (&input.kind, value) {
        (_, Datum::Text(text)) if text.contains(crate::verify::model::symbols::UNKNOWN) => Datum::Text(text),
        (InputKind::Boolean, value) => Datum::Bool(value.text().eq_ignore_ascii_case("true")),
        (InputKind::Number, value) => Datum::Number(value.number()),
        (_, value) => Datum::Text(value.text()),
    }
}

/// One run of one workflow file.
struct Invocation<'a> {
    file: &'a File,
    workflow: &'a Workflow,
    /// The calls that lead here.
    path: JobPath,
    /// False if the call is skipped, and all its jobs with it.
    runs: bool,
    /// The jobs that end before any of these starts.
    after: HashSet<usize>,
}

struct Simulation<'a> {
    world: &'a World<'a>,
    jobs: Vec<JobRun<WorkflowStep>>,
    /// The place in `jobs` of the one during which the run is cancelled.
    cancelled_in: Option<usize>,
    failures: Vec<(Span, String)>,
}

struct Ended {
    ending: Ending,
    outputs: Datum,
    /// In [`Simulation::jobs`]; several for a call.
    places: std::ops::Range<usize>,
}

impl Ended {
    fn as_context(&self) -> Datum {
        Datum::object([("result".to_owned(), self.ending.word().into()), ("outputs".to_owned(), self.outputs.clone())])
    }
}

impl<'a> Simulation<'a> {
    /// How it ends, and its outputs.
    fn workflow(&mut self, call: &Invocation<'a>, contexts: &Contexts<'a>) -> (Ending, Datum) {
        let jobs = &call.workflow.jobs;
        let places: HashMap<String, usize> =
            jobs.iter().zip(0..).map(|(job, at)| (job.id.to_lowercase(), at)).collect();
        let needs_of =
            |job: &Job| job.needs.iter().filter_map(|need| places.get(&need.to_lowercase()).copied()).collect();
        let needs: Vec<Vec<usize>> = jobs.iter().map(needs_of).collect();
        let mut ended: Vec<Option<Ended>> = jobs.iter().map(|_| None).collect();
        let as_context = |ended: &[Option<Ended>], places: &mut dyn Iterator<Item = usize>| {
            Datum::object(places.filter_map(|at| Some((jobs[at].id.clone(), ended[at].as_ref()?.as_context()))))
        };
        for (at, ancestors) in in_order(&needs) {
            let (status, after) = self.past(call, &ended, &ancestors);
            let contexts =
                Contexts { needs: as_context(&ended, &mut needs[at].iter().copied()), status, ..contexts.clone() };
            let first = self.jobs.len();
            let (ending, outputs) = self.job(call, &jobs[at], contexts, after);
            ended[at] = Some(Ended { ending, outputs, places: first..self.jobs.len() });
        }
        let contexts = Contexts { needs: as_context(&ended, &mut (0..jobs.len())), ..contexts.clone() };
        let declared = call.workflow.on.call.iter().flat_map(|callable| &callable.outputs).filter(|_| call.runs);
        let outputs = Datum::object(declared.map(|(name, value)| (name.clone(), Datum::Text(contexts.text(value)))));
        (ended.iter().flatten().map(|job| job.ending).max().unwrap_or(Ending::Skipped), outputs)
    }

    fn past(
        &self,
        call: &Invocation<'_>,
        ended: &[Option<Ended>],
        ancestors: &BTreeSet<usize>,
    ) -> (Status, HashSet<usize>) {
        let earlier = || ancestors.iter().filter_map(|at| ended[*at].as_ref());
        let after: HashSet<usize> =
            earlier().flat_map(|job| job.places.clone()).chain(call.after.iter().copied()).collect();
        let status = Status {
            has_failure: earlier().any(|job| job.ending == Ending::Failed),
            has_gap: earlier().any(|job| matches!(job.ending, Ending::Skipped | Ending::Cancelled)),
            is_cancelled: self.cancelled_in.is_some_and(|job| after.contains(&job)),
        };
        (status, after)
    }

    fn job(
        &mut self,
        call: &Invocation<'a>,
        job: &'a Job,
        contexts: Contexts<'a>,
        after: HashSet<usize>,
    ) -> (Ending, Datum) {
        let world = self.world;
        let span = call.file.span(&job.origin);
        let own_place = call.file.pairing(&job.origin).generated_as.unwrap_or(SourceKey::of_added(&span));
        let path = [call.path.as_slice(), &[own_place]].concat();
        let (mut runs, mut is_in_doubt) = (false, false);
        if call.runs {
            let condition = contexts.condition(job.condition.as_ref());
            (runs, is_in_doubt) = (condition.value.is_truthy(), condition.is_in_doubt);
        }
        let called = world
            .files
            .called_workflow(job)
            .filter(|_| path.len() < limits::WORKFLOW_DEPTH && self.jobs.len() < limits::SIMULATED_JOBS);
        if let (Some((file, workflow)), Some(passed)) = (called, &job.call) {
            // A matrix of calls is simulated as one call, whose values are not known.
            is_in_doubt |= job.strategy.is_some();
            let contexts = Contexts { matrix: contexts.matrix.clone().filter(|_| job.strategy.is_none()), ..contexts };
            let given = |input: &Input| {
                let value =
                    passed.with.iter().find(|(name, _)| name.eq_ignore_ascii_case(&input.name)).filter(|_| runs);
                let value = value.map(|(_, value)| contexts.value(value));
                if let Some(why) = value.as_ref().and_then(|value| calls::wrong_type(input, value)) {
                    world.failure.borrow_mut().get_or_insert(why);
                }
                let value =
                    value.unwrap_or_else(|| Datum::Text(contexts.text(&input.default.clone().unwrap_or_default())));
                (input.name.clone(), typed(input, value))
            };
            let secrets = passed.secrets.as_ref().filter(|_| runs).map(|secrets| {
                Datum::object(secrets.iter().map(|(name, value)| (name.clone(), contexts.value(value))))
            });
            let inputs = Datum::object(workflow.on.inputs.iter().map(given));
            let inner = Contexts {
                is_entry: false,
                secrets: secrets.or(contexts.secrets.clone()),
                ..Contexts::new(world, inputs)
            };
            self.failures.extend(world.failure.take().map(|why| (span, why)));
            let first = self.jobs.len();
            let result = self.workflow(&Invocation { file, workflow, path, runs, after }, &inner);
            self.jobs[first..].iter_mut().for_each(|job| job.is_in_doubt |= is_in_doubt);
            return result;
        }
        let after = Rc::new(after);
        let skipped = || JobRun {
            unit: None,
            name: job.id.clone(),
            span: span.clone(),
            ending: Ending::Skipped,
            after: after.clone(),
            is_in_doubt,
            legs: Rc::default(),
            is_repeat: false,
        };
        let start = runner::Start {
            file: call.file,
            workflow: call.workflow,
            job,
            unit: None,
            counterpart: None,
            only_leg: None,
        };
        if call.path.is_empty() || !runs_for_each_item_of_an_input(job) {
            return self.start(start, (path, skipped()), runs, &contexts);
        }
        // In the pipeline, each leg is a job.
        let legs = if runs { start.legs(&contexts) } else { Some(Vec::new()) };
        let paired = (0..).take_while(|at| world.units.contains_key(&path_of_leg(&path, *at))).count();
        let mut ending = Ending::Skipped;
        for at in 0..paired.max(legs.as_ref().map_or(0, Vec::len)) {
            let runs = legs.as_ref().is_none_or(|legs| at < legs.len());
            let start = runner::Start { only_leg: Some(at), ..start };
            ending = ending.max(self.start(start, (path_of_leg(&path, at), skipped()), runs, &contexts).0);
        }
        (ending, Datum::object([]))
    }

    /// Notes a job that has steps, and runs those if it `runs`.
    fn start(
        &mut self,
        start: runner::Start<'a>,
        (path, mut run): (JobPath, JobRun<WorkflowStep>),
        mut runs: bool,
        contexts: &Contexts<'a>,
    ) -> (Ending, Datum) {
        let world = self.world;
        run.unit = world.units.get(&path).copied();
        let counterpart = run.unit.and_then(|unit| world.pipeline_run.job_of_unit(unit));
        if run.is_in_doubt {
            runs = counterpart.is_some_and(|job| job.ending != Ending::Skipped);
        }
        let mut outputs = Datum::object([]);
        if runs {
            let start = runner::Start { unit: run.unit, counterpart, ..start };
            let is_spared = is_spared(world.scenario, &run, &self.jobs)
                && counterpart.is_none_or(|job| is_spared(world.scenario, job, &world.pipeline_run.jobs));
            let mut simulate = |run: &mut JobRun<WorkflowStep>| start.run(contexts, run, &mut self.failures);
            outputs = if is_spared { world.repeats.run(path, &mut run, simulate) } else { simulate(&mut run) };
            if run.ending == Ending::Cancelled {
                self.cancelled_in = Some(self.jobs.len());
            }
        }
        self.failures.extend(world.failure.take().map(|why| (run.span.clone(), why)));
        let ending = run.ending;
        self.jobs.push(run);
        (ending, outputs)
    }
}
