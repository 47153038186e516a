//! Sets the two runs of one scenario side by side.

pub mod declared;
pub mod edited;
mod edited_values;
mod scripts;
mod steps;
mod values;

use crate::base::collections::HashSet;
use crate::base::source::Span;
use crate::verify::model::scenario::Scenario;
use crate::verify::model::settings::Settings;
use crate::verify::model::symbols::{can_be_equal, has_stand_in};
use crate::verify::model::trace::{Ending, JobRun, LegRun, PipelineStep, Run, SourceKey, WorkflowStep};
use values::{Likeness, Matcher};

/// What differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aspect {
    /// GitHub would refuse the file, or fail on an expression.
    Validity,
    Start,
    Job,
    Waiting,
    Legs,
    Environment,
    Agent,
    Checkout,
    Step,
    Script,
    Shell,
    Folder,
    Variable,
    Input,
    Ending,
}

impl Aspect {
    pub fn name(self) -> &'static str {
        match self {
            Self::Validity => "validity",
            Self::Start => "start",
            Self::Job => "job",
            Self::Waiting => "waiting",
            Self::Legs => "legs",
            Self::Environment => "environment",
            Self::Agent => "agent",
            Self::Checkout => "checkout",
            Self::Step => "step",
            Self::Script => "script",
            Self::Shell => "shell",
            Self::Folder => "folder",
            Self::Variable => "variable",
            Self::Input => "input",
            Self::Ending => "ending",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Certain,
    /// It may only come from a guess about what a program sets. It is certain only where a hand edit causes it.
    Doubtful,
    /// The two sides could not be compared here.
    NotVerified,
}

#[derive(Clone, Debug)]
pub struct Discrepancy {
    pub aspect: Aspect,
    pub certainty: Certainty,
    pub place: Place,
    /// Tells apart several of one aspect at one place, such as the names of variables.
    pub subject: String,
    /// To follow the scenario in a sentence.
    pub clause: String,
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub unit: Option<usize>,
    pub step: Option<SourceKey>,
    pub in_pipeline: Option<Span>,
    pub in_workflow: Option<Span>,
}

/// What comparing needs to know besides the two runs.
pub struct Background<'a> {
    pub scenario: &'a Scenario,
    pub settings: &'a Settings,
    /// The keys of each unit's steps.
    pub step_keys: &'a [HashSet<SourceKey>],
    /// The steps that someone has written anew, by their keys in the pipeline and in the generated files.
    pub rewritten: &'a HashSet<SourceKey>,
    /// The exported names of the variables that the pipeline defines anywhere.
    pub defined_names: &'a HashSet<String>,
    pub outputs_from_programs: &'a HashSet<String>,
    /// Whether a finding says that the run fails somewhere until someone edits it.
    pub has_todo: bool,
    pub is_release: bool,
}

#[derive(Default)]
pub struct Comparison {
    pub discrepancies: Vec<Discrepancy>,
    /// The steps that ran on both sides, with their units.
    pub compared: Vec<(usize, SourceKey)>,
}

impl Comparison {
    pub fn add(&mut self, aspect: Aspect, certainty: Certainty, place: &Place, subject: &str, clause: String) {
        self.discrepancies.push(Discrepancy {
            aspect,
            certainty,
            place: place.clone(),
            subject: subject.to_owned(),
            clause,
        });
    }

    pub fn differs(&mut self, aspect: Aspect, place: &Place, clause: String) {
        self.add(aspect, Certainty::Certain, place, "", clause);
    }

    /// Notes it unless the two are the same. `what` names the value, as in "the folder of `Build`".
    fn values(&mut self, aspect: Aspect, likeness: Likeness, place: &Place, what: &str, (ours, theirs): (&str, &str)) {
        let certainty = match likeness {
            Likeness::Same => return,
            Likeness::Unknown => Certainty::NotVerified,
            Likeness::Different => Certainty::Certain,
        };
        let (ours, theirs) = values::excerpts(ours, theirs);
        self.add(
            aspect,
            certainty,
            place,
            what.split(" of `").next().unwrap_or(what),
            format!("{what} is {ours} in Azure and {theirs} in the workflow"),
        );
    }
}

pub fn runs(pipeline: &Run<PipelineStep>, workflow: &Run<WorkflowStep>, background: &Background<'_>) -> Comparison {
    let mut comparison = Comparison::default();
    // Once a job differs in whether it runs or how it ends, what follows it differs for that reason alone.
    let mut diverged: HashSet<usize> = HashSet::default();
    for (at, ours) in pipeline.jobs.iter().enumerate() {
        if !ours.after.is_disjoint(&diverged) {
            continue;
        }
        let theirs = ours.unit.and_then(|unit| workflow.job_of_unit(unit));
        // A job that waits for more in the workflow is still waiting when the cancel comes, and in Azure it is not.
        let waits_for_the_cancelled =
            |job: &JobRun<WorkflowStep>| job.after.iter().any(|at| workflow.jobs[*at].ending == Ending::Cancelled);
        if theirs.is_some_and(waits_for_the_cancelled)
            && !ours.after.iter().any(|at| pipeline.jobs[*at].ending == Ending::Cancelled)
        {
            diverged.insert(at);
            continue;
        }
        let place = Place {
            unit: ours.unit,
            step: None,
            in_pipeline: Some(ours.span.clone()),
            in_workflow: theirs.map(|job| job.span.clone()),
        };
        let name = &ours.name;
        let certainty = if ours.is_in_doubt { Certainty::Doubtful } else { Certainty::Certain };
        let has_steps = ours.legs.iter().any(|leg| !leg.steps.is_empty());
        let mut differs = |clause: String| {
            comparison.add(Aspect::Job, certainty, &place, "", clause);
            diverged.insert(at);
        };
        match theirs.map(|job| (job, job.ending != Ending::Skipped)) {
            Some((_, true)) if ours.ending == Ending::Skipped => {
                differs(format!("Azure skips `{name}` and the workflow runs it"))
            }
            Some((_, false)) if has_steps => differs(format!("Azure runs `{name}` and the workflow skips it")),
            None if has_steps => differs(format!("Azure runs `{name}` and the workflow has no such job")),
            Some((theirs, true)) if ours.is_repeat && theirs.is_repeat => {
                diverged.extend((ours.ending.word() != theirs.ending.word()).then_some(at));
            }
            Some((theirs, true)) => {
                comparison.waiting(ours, theirs, (pipeline, workflow), &place);
                if !comparison.job(ours, theirs, &place, background) {
                    diverged.insert(at);
                }
            }
            _ => {}
        }
        if theirs.is_some_and(|job| job.is_in_doubt) {
            let clause =
                format!("whether `{name}` runs, or with which legs, depends on a value that only a real run has");
            comparison.add(Aspect::Job, Certainty::NotVerified, &place, "unknown", clause);
        }
    }
    if diverged.is_empty() {
        comparison.other_jobs(pipeline, workflow, background);
        let word = |ending: Ending| ending.max(Ending::Succeeded).word();
        if word(pipeline.ending) != word(workflow.ending) {
            let clause = format!(
                "the run ends as `{}` in Azure and as `{}` in the workflow",
                word(pipeline.ending),
                word(workflow.ending)
            );
            comparison.differs(Aspect::Ending, &Place::default(), clause);
        }
    }
    comparison
}

impl Comparison {
    /// The workflow's jobs that stand for none that this run of the pipeline has.
    fn other_jobs(&mut self, pipeline: &Run<PipelineStep>, workflow: &Run<WorkflowStep>, background: &Background<'_>) {
        for job in workflow.jobs.iter().filter(|job| job.unit.is_none_or(|unit| pipeline.job_of_unit(unit).is_none())) {
            let place = Place { unit: job.unit, in_workflow: Some(job.span.clone()), ..Place::default() };
            let steps = || job.legs.iter().flat_map(|leg| &leg.steps);
            match job.unit {
                Some(unit)
                    if steps().any(|step| step.key.is_some_and(|key| background.step_keys[unit].contains(&key))) =>
                {
                    self.differs(
                        Aspect::Job,
                        &place,
                        format!("Azure's run has no job for `{}` and the workflow runs it", job.name),
                    );
                }
                Some(_) => {}
                None if job.is_repeat => {}
                None => steps().for_each(|step| self.own_step(step, &place, background)),
            }
        }
    }

    fn waiting(
        &mut self,
        ours: &JobRun<PipelineStep>,
        theirs: &JobRun<WorkflowStep>,
        (pipeline, workflow): (&Run<PipelineStep>, &Run<WorkflowStep>),
        place: &Place,
    ) {
        let awaited: HashSet<usize> = theirs.after.iter().filter_map(|at| workflow.jobs[*at].unit).collect();
        let is_missed = |at: &&usize| {
            let earlier = &pipeline.jobs[**at];
            earlier.legs.iter().any(|leg| !leg.steps.is_empty())
                && earlier.unit.is_some_and(|unit| !awaited.contains(&unit))
        };
        if let Some(earlier) = ours.after.iter().filter(is_missed).max().map(|at| &pipeline.jobs[*at]) {
            let clause = format!("`{}` waits for `{}` in Azure and does not in the workflow", ours.name, earlier.name);
            self.differs(Aspect::Waiting, place, clause);
        }
    }

    /// Of a job that runs on both sides. False if it does not end alike.
    fn job(
        &mut self,
        ours: &JobRun<PipelineStep>,
        theirs: &JobRun<WorkflowStep>,
        place: &Place,
        background: &Background<'_>,
    ) -> bool {
        let name = &ours.name;
        if ours.legs.len() != theirs.legs.len() {
            let is_paired = |at: &usize| theirs.legs.iter().any(|leg| leg.counterpart == Some(*at));
            let clause = match (0..ours.legs.len()).find(|at| !is_paired(at)) {
                Some(at) => {
                    format!("Azure runs the leg `{}` of `{name}` and the workflow does not", ours.legs[at].name)
                }
                None => {
                    format!("`{name}` has {} legs in the workflow and {} in Azure", theirs.legs.len(), ours.legs.len())
                }
            };
            self.add(
                Aspect::Legs,
                if ours.is_in_doubt { Certainty::Doubtful } else { Certainty::Certain },
                place,
                "",
                clause,
            );
        }
        for their_leg in theirs.legs.iter() {
            let Some(our_leg) = their_leg.counterpart.map(|at| &ours.legs[at]) else { continue };
            let name = if our_leg.name.is_empty() || has_stand_in(&our_leg.name) {
                name.clone()
            } else {
                format!("{name} {}", our_leg.name)
            };
            let matcher = Matcher::new(our_leg, their_leg, background);
            self.agent(our_leg, their_leg, (&name, place), &matcher);
            let before = self.discrepancies.len();
            self.steps(our_leg, their_leg, (&name, place), &matcher);
            let has_other_steps = self.discrepancies[before..].iter().any(|one| one.aspect == Aspect::Step);
            if our_leg.ending.word() != their_leg.ending.word() && !has_other_steps {
                let clause = format!(
                    "`{name}` ends as `{}` in Azure and as `{}` in the workflow",
                    our_leg.ending.word(),
                    their_leg.ending.word()
                );
                self.differs(Aspect::Ending, place, clause);
            }
        }
        ours.ending.word() == theirs.ending.word()
    }

    fn agent(
        &mut self,
        ours: &LegRun<PipelineStep>,
        theirs: &LegRun<WorkflowStep>,
        (name, place): (&str, &Place),
        matcher: &Matcher<'_>,
    ) {
        let or_empty = |text: &Option<String>| text.clone().unwrap_or_default();
        let (own, other) = (or_empty(&ours.environment), or_empty(&theirs.environment));
        // The part after a dot names a resource, which GitHub's environments do not have.
        let is_same = |own: &str| can_be_equal(&own.to_lowercase(), &other.to_lowercase());
        let likeness = if is_same(&own) || own.split('.').next().is_some_and(is_same) {
            Likeness::Same
        } else {
            matcher.values(&own, &other)
        };
        self.values(Aspect::Environment, likeness, place, &format!("the environment of `{name}`"), (&own, &other));
        if let (Some(own), Some(other)) = (ours.system, theirs.system) {
            let likeness = if own == other { Likeness::Same } else { Likeness::Different };
            self.values(Aspect::Agent, likeness, place, &format!("the system of `{name}`"), (own.name(), other.name()));
        }
        let (own, other) = (or_empty(&ours.container), or_empty(&theirs.container));
        self.values(
            Aspect::Agent,
            matcher.values(&own, &other),
            place,
            &format!("the container of `{name}`"),
            (&own, &other),
        );
        if ours.checks_out_sources && !theirs.checks_out_sources && !ours.steps.is_empty() {
            self.differs(
                Aspect::Checkout,
                place,
                format!("Azure checks out the sources in `{name}` and the workflow does not"),
            );
        }
    }
}
