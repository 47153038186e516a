//! Simulates a run of a pipeline whose templates were expanded for one scenario, by Azure's rules.

mod agent;
mod evaluate;
pub mod predefined;
mod scope;
mod steps;
pub mod triggers;
pub mod units;
mod value;
mod variables;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::azure::expr::Expr;
use crate::azure::organisation::{Organisation, PipelineSettings};
use crate::azure::pipeline::{HookKind, Pipeline, Stage, Variable, Written};
use crate::base::collections::{HashMap, HashSet};
use crate::base::limits;
use crate::verify::model::order::in_order;
use crate::verify::model::probe::Probe;
use crate::verify::model::repeats::{Repeats, is_spared};
use crate::verify::model::scenario::Scenario;
use crate::verify::model::settings::Settings;
use crate::verify::model::symbols::exported_name;
use crate::verify::model::trace::{Ending, JobRun, PipelineStep, Run, SourceKey, System, Variables};
use scope::{Ancestors, Finished, Level, Outputs, Past, RunScope, bind, definitions, members};
pub use steps::{can_run, names_set_by, title as step_title};
use units::Unit;
use variables::JobVariables;

/// All that a run depends on besides its pipeline.
pub struct World<'a> {
    pub scenario: &'a Scenario,
    pub settings: &'a Settings,
    pub organisation: &'a Organisation,
    pub settings_of_pipeline: &'a PipelineSettings,
    /// By unit, the system that the generated job's labels name. It stands for that of a pool that nothing tells of.
    pub systems_of_runners: &'a HashMap<usize, System>,
    /// The canonical names of the outputs that were read, and that only a step's program can have set.
    pub outputs_from_programs: RefCell<HashSet<String>>,
    pub macros_replaced: Cell<usize>,
    pub repeats: &'a JobRepeats,
}

/// By unit. A job leaves its outputs, and the names that it took for outputs of programs.
pub type JobRepeats = Repeats<usize, PipelineStep, (Outputs, HashSet<String>)>;

impl World<'_> {
    /// False once a run has replaced so many macros that the rest must stay unknown.
    fn spend_on_a_macro(&self) -> bool {
        self.macros_replaced.replace(self.macros_replaced.get() + 1) < limits::SIMULATED_MACROS
    }
}

/// `all_units` are those of the pipeline with its parameters open, by which the jobs of all scenarios are numbered.
pub fn simulate(
    pipeline: &Pipeline,
    all_units: &[Unit<'_>],
    world: &World<'_>,
    probe: &mut Probe,
) -> Run<PipelineStep> {
    let predefined = Rc::new(predefined::of_the_run(pipeline, world));
    let units = units::units(pipeline);
    let variables = JobVariables::new(world, predefined.clone());
    let start = Past { stages: Ancestors::default(), jobs: Ancestors::default(), is_cancelled: false };
    let scope = RunScope { world, variables: &variables, past: start, level: Level::Stage };
    let mut is_there =
        |unit: &Unit<'_>| scope.holds(&unit.stage.written.guard, probe) && scope.holds(&unit.job.written.guard, probe);
    let places = units::places(&units, all_units, &mut is_there);
    let mut simulation = Simulation { pipeline, world, predefined, probe, jobs: Vec::new(), cancelled_in: None };
    let ending = simulation.stages(&units.iter().zip(places).collect::<Vec<Placed<'_>>>());
    Run { ending: if simulation.cancelled_in.is_some() { Ending::Cancelled } else { ending }, jobs: simulation.jobs }
}

/// A unit, with its place among all that the pipeline can have.
type Placed<'a> = (&'a Unit<'a>, Option<usize>);

struct Simulation<'a> {
    pipeline: &'a Pipeline,
    world: &'a World<'a>,
    predefined: Rc<Variables>,
    probe: &'a mut Probe,
    jobs: Vec<JobRun<PipelineStep>>,
    /// The place in `jobs` of the one during which the run is cancelled. Jobs that do not wait for it have ended.
    cancelled_in: Option<usize>,
}

fn places_of(names: &[(Expr, String)], among: &[&str]) -> Vec<usize> {
    names.iter().filter_map(|(_, name)| among.iter().position(|other| other.eq_ignore_ascii_case(name))).collect()
}

/// What has ended so far, each with the places of its units in [`Simulation::jobs`].
type Ended = Vec<Option<(Finished, std::ops::Range<usize>)>>;

fn finished_at<'e>(ended: &'e Ended, places: &[usize]) -> Vec<&'e Finished> {
    places.iter().filter_map(|at| Some(&ended[*at].as_ref()?.0)).collect()
}

fn ancestors_in<'e>(ended: &'e Ended, ancestors: &BTreeSet<usize>) -> (Vec<&'e Finished>, HashSet<usize>) {
    let found = || ancestors.iter().filter_map(|at| ended[*at].as_ref());
    (found().map(|(finished, _)| finished).collect(), found().flat_map(|(_, places)| places.clone()).collect())
}

impl<'a> Simulation<'a> {
    fn stages(&mut self, units: &[Placed<'_>]) -> Ending {
        let stages: Vec<&[Placed<'_>]> =
            units.chunk_by(|left, right| std::ptr::eq(left.0.stage, right.0.stage)).collect();
        let names: Vec<&str> = stages.iter().map(|units| units[0].0.stage.name.as_str()).collect();
        let waits_for = stages.iter().enumerate().map(|(at, units)| match units[0].0.stage {
            stage if stage.follows_previous.is_true() => at.checked_sub(1).into_iter().collect(),
            stage => places_of(&stage.depends_on, &names),
        });
        let waits_for: Vec<Vec<usize>> = waits_for.collect();
        let of_the_run = self.predefined.clone();
        let mut ended: Ended = stages.iter().map(|_| None).collect();
        for (at, ancestors) in in_order(&waits_for) {
            let (stage, first) = (stages[at][0].0.stage, self.jobs.len());
            let (earlier, after) = ancestors_in(&ended, &ancestors);
            let direct = finished_at(&ended, &waits_for[at]);
            let earlier = Ancestors { all: &earlier, direct: &direct };
            let past =
                Past { stages: earlier, jobs: Ancestors::default(), is_cancelled: self.is_cancelled_after(&after) };
            self.predefined = self.with_those_of(stage, of_the_run.clone(), past);
            let layers: [&[Variable]; 2] = [&self.pipeline.variables, &stage.variables];
            let decision = self.decide(&stage.condition, &stage.written, (&layers, &[]), past, Level::Stage);
            let jobs = self.jobs_of_stage(stages[at], decision, earlier, &after);
            let ending = jobs.iter().map(|job| job.ending).max().unwrap_or(Ending::Skipped);
            let finished = Finished { name: stage.name.clone(), ending, jobs, outputs: Outputs::default() };
            ended[at] = Some((finished, first..self.jobs.len()));
        }
        ended.iter().flatten().map(|(stage, _)| stage.ending).max().unwrap_or(Ending::Skipped)
    }

    /// The predefined variables, with those that a classic definition has besides or instead.
    fn with_those_of(&mut self, stage: &Stage, usual: Rc<Variables>, past: Past<'_>) -> Rc<Variables> {
        let variables = JobVariables::new(self.world, usual.clone());
        let scope = RunScope { world: self.world, variables: &variables, past, level: Level::Stage };
        let mut all = usual;
        for (name, value) in definitions(&[&stage.predefined], self.world) {
            Rc::make_mut(&mut all).insert(exported_name(name), scope.text(value, self.probe));
        }
        all
    }

    fn is_cancelled_after(&self, after: &HashSet<usize>) -> bool {
        self.cancelled_in.is_some_and(|job| after.contains(&job))
    }

    fn jobs_of_stage(
        &mut self,
        units: &[Placed<'_>],
        of_stage: Decision,
        stages: Ancestors<'_>,
        after_stages: &HashSet<usize>,
    ) -> Vec<Finished> {
        let jobs: Vec<&[Placed<'_>]> = units.chunk_by(|left, right| std::ptr::eq(left.0.job, right.0.job)).collect();
        let names: Vec<&str> = jobs.iter().map(|units| units[0].0.job.name.as_str()).collect();
        let waits_for: Vec<Vec<usize>> =
            jobs.iter().map(|units| places_of(&units[0].0.job.depends_on, &names)).collect();
        let mut ended: Ended = jobs.iter().map(|_| None).collect();
        for (at, ancestors) in in_order(&waits_for) {
            let (Unit { stage, job, .. }, first) = (jobs[at][0].0, self.jobs.len());
            let (earlier, mut after) = ancestors_in(&ended, &ancestors);
            after.extend(after_stages);
            let direct = finished_at(&ended, &waits_for[at]);
            let past = Past {
                stages,
                jobs: Ancestors { all: &earlier, direct: &direct },
                is_cancelled: self.is_cancelled_after(&after),
            };
            let layers: [&[Variable]; 2] = [&self.pipeline.variables, &stage.variables];
            let mut decision = of_stage;
            if of_stage.runs {
                decision = self.decide(&job.condition, &job.written, (&layers, &job.variables), past, Level::Job);
                decision.is_in_doubt |= of_stage.is_in_doubt;
            }
            let finished = self.job(jobs[at], decision, past, after);
            ended[at] = Some((finished, first..self.jobs.len()));
        }
        ended.into_iter().flatten().map(|(job, _)| job).collect()
    }

    /// A condition sees the variables of `outer`, and those of `own` that are plain text.
    fn decide(
        &mut self,
        condition: &Expr,
        written: &Written,
        (outer, own): (&[&[Variable]], &[Variable]),
        past: Past<'_>,
        level: Level,
    ) -> Decision {
        let (mut visible, mut of_groups) = (Vec::new(), Vec::new());
        if condition.walk().any(|part| matches!(part, Expr::Name(context) if &**context == "variables")) {
            of_groups = members(&[outer, &[own]].concat(), self.world);
            visible = definitions(outer, self.world);
            visible.extend(definitions(&[own], self.world).into_iter().filter(|(_, value)| value.value().is_some()));
        }
        let variables = bind((&visible, &of_groups), self.world, self.predefined.clone(), (past, level), self.probe);
        let (value, is_in_doubt) =
            RunScope { world: self.world, variables: &variables, past, level }.evaluate(condition, self.probe);
        if steps::is_custom(condition) {
            self.probe.condition_went(&written.span, value.is_truthy());
        }
        Decision { runs: value.is_truthy(), is_in_doubt }
    }

    /// One job, or the hooks of one deployment.
    fn job(&mut self, units: &[Placed<'_>], decision: Decision, past: Past<'_>, mut after: HashSet<usize>) -> Finished {
        let job = units[0].0.job;
        let (mut outputs, mut ending) = (Outputs::default(), Ending::Skipped);
        for (unit, place) in units {
            let is_due = match unit.hook {
                Some(HookKind::Failure) => ending == Ending::Failed,
                _ => ending < Ending::Failed,
            };
            let mut run = JobRun {
                unit: *place,
                name: unit.title(),
                span: job.written.span.clone(),
                ending: Ending::Skipped,
                after: Rc::new(after.clone()),
                is_in_doubt: decision.is_in_doubt,
                legs: Rc::default(),
                is_repeat: false,
            };
            if decision.runs && is_due {
                let start = agent::Start { pipeline: self.pipeline, world: self.world, unit, place: *place, past };
                match place.filter(|_| is_spared(self.world.scenario, &run, &self.jobs)) {
                    Some(place) => outputs = self.run_spared(&start, place, &mut run, outputs),
                    None => start.run(&self.predefined, &mut run, &mut outputs, self.probe),
                }
                if run.ending == Ending::Cancelled {
                    self.cancelled_in = Some(self.jobs.len());
                }
            }
            ending = ending.max(run.ending);
            after.insert(self.jobs.len());
            self.jobs.push(run);
        }
        Finished { name: job.name.clone(), ending, jobs: Vec::new(), outputs }
    }

    fn run_spared(
        &mut self,
        start: &agent::Start<'_>,
        place: usize,
        run: &mut JobRun<PipelineStep>,
        mut outputs: Outputs,
    ) -> Outputs {
        let from_programs = &self.world.outputs_from_programs;
        let mut of_all_jobs = from_programs.take();
        let (outputs, of_this_job) = self.world.repeats.run(place, run, |run| {
            start.run(&self.predefined, run, &mut outputs, self.probe);
            (outputs, from_programs.take())
        });
        of_all_jobs.extend(of_this_job);
        from_programs.replace(of_all_jobs);
        outputs
    }
}

#[derive(Clone, Copy)]
struct Decision {
    runs: bool,
    is_in_doubt: bool,
}

/// The keys of a unit's steps.
pub fn step_keys(unit: &Unit<'_>) -> HashSet<SourceKey> {
    unit.steps.iter().map(|step| SourceKey::of(&step.written.span)).collect()
}
