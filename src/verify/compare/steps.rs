//! Compares the steps of one leg: which run and in what order, their variables, and the values that tasks get.

use std::rc::Rc;

use super::values::{Likeness, Matcher, words};
use super::{Aspect, Background, Certainty, Comparison, Place};
use crate::base::collections::HashSet;
use crate::verify::model::symbols::{PIPELINE_FOLDER, UNKNOWN, canonical, has_stand_in};
use crate::verify::model::trace::{
    LegRun, PipelineStep, PipelineStepKind, Purpose, SourceKey, WorkflowStep, WorkflowWork,
};
use crate::verify::script::normal_form::{normal_value, with_variables, without_comments};
use crate::verify::workflow::files::Used;

/// The actions for what Azure does in a job without being asked.
const SET_UP_ACTIONS: [&str; 3] = ["actions/checkout@", "actions/download-artifact@", "actions/upload-artifact@"];

pub fn place_of(job: &Place, ours: Option<&PipelineStep>, theirs: Option<&WorkflowStep>) -> Place {
    Place {
        unit: job.unit,
        step: ours.map(|step| step.key).or(theirs.and_then(|step| step.key.or(step.generated_as))),
        in_pipeline: ours.map(|step| step.span.clone()).or(job.in_pipeline.clone()),
        in_workflow: theirs.map(|step| step.span.clone()).or(job.in_workflow.clone()),
    }
}

impl Comparison {
    pub(super) fn steps(
        &mut self,
        ours: &LegRun<PipelineStep>,
        theirs: &LegRun<WorkflowStep>,
        (job, place): (&str, &Place),
        matcher: &Matcher<'_>,
    ) {
        let background = matcher.background;
        let our_keys: HashSet<SourceKey> = ours.steps.iter().map(|step| step.key).collect();
        let is_of_the_job = |key: &SourceKey| {
            our_keys.contains(key) || place.unit.is_some_and(|unit| background.step_keys[unit].contains(key))
        };
        let certainty =
            |key: SourceKey| if ours.steps_in_doubt.contains(&key) { Certainty::Doubtful } else { Certainty::Certain };
        let mut their_steps: Vec<&WorkflowStep> = Vec::new();
        for step in &theirs.steps {
            if step.lacks_helper {
                let clause = format!(
                    "`{}` in `{job}` fails in the workflow, since no earlier step installs the helper",
                    step.title()
                );
                self.differs(Aspect::Shell, &Place { step: None, ..place_of(place, None, Some(step)) }, clause);
            }
            match step.key.filter(is_of_the_job) {
                None => self.own_step(step, place, background),
                Some(key) if background.rewritten.contains(&key) => {}
                Some(key) if our_keys.contains(&key) => their_steps.push(step),
                Some(_) if step.is_idle_without_its_task => {}
                // What it sets is compared at the steps that see it.
                Some(_) if step.has_purpose(Purpose::SetsVariables) && step.has_writes => {}
                Some(key) => {
                    let clause = format!("Azure skips `{}` in `{job}` and the workflow runs it", step.title());
                    self.add(Aspect::Step, certainty(key), &place_of(place, None, Some(step)), "", clause);
                }
            }
        }
        let their_keys: HashSet<SourceKey> = their_steps.iter().filter_map(|step| step.key).collect();
        let mut our_steps: Vec<&PipelineStep> = Vec::new();
        for step in &ours.steps {
            let place = || place_of(place, Some(step), None);
            if background.rewritten.contains(&step.key) {
                self.add(
                    Aspect::Step,
                    Certainty::NotVerified,
                    &place(),
                    "rewritten",
                    format!("`{}` was rewritten by hand", step.title),
                );
            } else if their_keys.contains(&step.key) {
                our_steps.push(step);
            } else if step.script.as_ref().is_none_or(|script| !script.text.is_empty()) {
                self.add(
                    Aspect::Step,
                    certainty(step.key),
                    &place(),
                    "",
                    format!("Azure runs `{}` in `{job}` and the workflow does not", step.title),
                );
            }
            if theirs.steps_in_doubt.contains(&step.key) {
                let clause = format!("whether `{}` runs depends on a value that only a real run has", step.title);
                self.add(Aspect::Step, Certainty::NotVerified, &place(), "unknown", clause);
            }
        }
        self.in_order(&our_steps, &their_steps, (job, place), matcher, &certainty);
    }

    /// Steps that follow each other and have one key, as the rounds of a loop do, are compared as one group.
    fn in_order(
        &mut self,
        ours: &[&PipelineStep],
        theirs: &[&WorkflowStep],
        (job, place): (&str, &Place),
        matcher: &Matcher<'_>,
        certainty: &dyn Fn(SourceKey) -> Certainty,
    ) {
        let mut their_groups = theirs.chunk_by(|left, right| left.key == right.key).peekable();
        let is_idle = |group: &[&WorkflowStep]| group.iter().all(|step| step.is_idle_without_its_task);
        let mut checked_variables = None;
        for group in ours.chunk_by(|left, right| left.key == right.key) {
            let first = group[0];
            while their_groups.next_if(|other| other[0].key != Some(first.key) && is_idle(other)).is_some() {}
            let Some(other) = their_groups.next_if(|other| other[0].key == Some(first.key)) else {
                let next = their_groups.peek().map(|other| other[0]);
                let instead =
                    next.map_or("runs nothing more".to_owned(), |step| format!("runs `{}` there", step.title()));
                let clause = format!("Azure runs `{}` next in `{job}` and the workflow {instead}", first.title);
                return self.add(
                    Aspect::Step,
                    certainty(first.key),
                    &place_of(place, Some(first), next),
                    "order",
                    clause,
                );
            };
            let is_todo = matcher.background.has_todo
                && first.kind != PipelineStepKind::Script
                && other.iter().any(|step| step.has_purpose(Purpose::Fails));
            if is_todo || first.kind == PipelineStepKind::Unreadable {
                continue;
            }
            self.compared.extend(place.unit.map(|unit| (unit, first.key)));
            if first.has_mishap {
                continue;
            }
            let counterparts = self.scripts(group, other, place, matcher);
            for (step, counterpart) in group.iter().zip(counterparts) {
                if step.script.is_none() {
                    self.inputs(step, other, place, matcher);
                }
                // A task's steps are told apart from those of the next round only by their scripts.
                let of_task =
                    || other.iter().find(|step| step.has_purpose(Purpose::RunsPrograms)).or(other.first()).copied();
                let Some(main) = counterpart.or(of_task().filter(|_| group.len() == 1 && step.script.is_none())) else {
                    continue;
                };
                let place = place_of(place, Some(step), Some(main));
                if step.tolerates_failure != main.tolerates_failure
                    && (step.tolerates_failure || other.iter().all(|step| step.tolerates_failure))
                {
                    let (goes_on, stops) =
                        if step.tolerates_failure { ("Azure", "the workflow") } else { ("the workflow", "Azure") };
                    self.differs(
                        Aspect::Ending,
                        &place,
                        format!("{goes_on} goes on when `{}` fails and {stops} does not", step.title),
                    );
                }
                // A checkout comes before the step that works out a job's variables, and reads none of them.
                if matches!(step.kind, PipelineStepKind::OwnCheckout | PipelineStepKind::OtherCheckout) {
                    continue;
                }
                let variables = (Rc::as_ptr(&step.exported), Rc::as_ptr(&main.job_env));
                let is_job_checked = checked_variables == Some(variables);
                self.variables(step, (main, other), is_job_checked, &place, matcher);
                if step.env.is_empty() && main.env.is_empty() && reads_variables(step, main) {
                    checked_variables = Some(variables);
                }
            }
        }
        if let Some(extra) = their_groups.find(|group| !is_idle(group)).map(|group| group[0]) {
            let clause = format!("the workflow runs `{}` in `{job}` more often than Azure", extra.title());
            self.add(
                Aspect::Step,
                extra.key.map_or(Certainty::Certain, certainty),
                &place_of(place, None, Some(extra)),
                "order",
                clause,
            );
        }
    }

    /// A step of the workflow that stands for none of the pipeline's.
    pub(super) fn own_step(&mut self, step: &WorkflowStep, job: &Place, background: &Background<'_>) {
        let is_generated = step.generated_as.is_some_and(|key| !background.rewritten.contains(&key));
        let is_understood = match &step.work {
            WorkflowWork::Script(script) if script.purpose == Purpose::Fails && !background.has_todo => {
                return self.differs(
                    Aspect::Step,
                    &place_of(job, None, Some(step)),
                    "the workflow runs a step that always fails, and Azure has none there".to_owned(),
                );
            }
            WorkflowWork::Script(script) => {
                script.purpose == Purpose::SetsVariables || (is_generated && script.purpose != Purpose::RunsPrograms)
            }
            WorkflowWork::Action { uses, .. } => {
                is_generated
                    && (matches!(Used::of(uses), Used::Helper)
                        || SET_UP_ACTIONS.iter().any(|action| uses.starts_with(action)))
            }
        };
        if !is_understood {
            let place =
                Place { step: Some(SourceKey::of(&step.span)), in_pipeline: None, ..place_of(job, None, Some(step)) };
            self.add(
                Aspect::Step,
                Certainty::NotVerified,
                &place,
                "own",
                format!("`{}` stands for no step of the pipeline", step.title()),
            );
        }
    }

    /// `main` is the step of `group` that does the work. If an earlier step has shown that the job has the right
    /// variables, only those of the step's own `env` are left to check.
    fn variables(
        &mut self,
        ours: &PipelineStep,
        (main, group): (&WorkflowStep, &[&WorkflowStep]),
        is_job_checked: bool,
        place: &Place,
        matcher: &Matcher<'_>,
    ) {
        let mut check = |name: &str, own: &str, other: &str| {
            let likeness = matcher.values(own, other);
            if likeness != Likeness::Same {
                self.values(
                    Aspect::Variable,
                    likeness,
                    place,
                    &format!("the variable `{name}` of `{}`", ours.title),
                    (own, other),
                );
            }
        };
        let chosen = matcher.background.scenario.values.iter().filter(|(name, _)| !name.contains('@'));
        let may_be_secret = |value: &str| {
            has_stand_in(value) || value.contains("$(") || chosen.clone().any(|(_, outside)| value.contains(outside))
        };
        let is_outside = |name: &str| matcher.background.settings.is_outside_variable(&canonical(name));
        let unchecked: Vec<(&String, &String)> = if is_job_checked {
            main.env.keys().filter_map(|name| ours.exported.get_key_value(name)).collect()
        } else {
            ours.exported.iter().collect()
        };
        for (name, own) in unchecked {
            // A task may itself set a variable for the program that it starts, such as the tenant of its connection.
            let is_of_the_task = ours.kind == PipelineStepKind::Task
                && main.env.get(name).is_some_and(|other| matcher.values(own, other) != Likeness::Same);
            match if is_of_the_task { main.job_env.get(name).map(String::as_str) } else { main.variable(name) } {
                // What may be a secret is given only to the steps that use it.
                None | Some("") if may_be_secret(own) => {}
                Some("") if is_outside(name) => {}
                None if !reads_variables(ours, main) => {}
                other => check(name, own, other.unwrap_or_default()),
            }
        }
        // The agent exports the variables after a step's own `env`, so they win.
        for (name, own) in ours.env.iter().filter(|(name, _)| !ours.exported.contains_key(*name)) {
            let other = std::iter::once(&main).chain(group).find_map(|step| step.env.get(name));
            let other = other.map(String::as_str).or(main.variable(name)).unwrap_or_default();
            let predefined = ours.predefined.get(name).filter(|_| matcher.values(own, other) == Likeness::Different);
            check(name, predefined.unwrap_or(own), other);
        }

        if is_job_checked {
            return;
        }
        let is_only_theirs = |name: &String| {
            !ours.exported.contains_key(name) && !ours.env.contains_key(name) && !main.env.contains_key(name)
        };
        for (name, other) in main.job_env.iter().filter(|(name, _)| is_only_theirs(name)) {
            match ours.predefined.get(name) {
                Some(own) if own.contains(UNKNOWN) || own.contains("$(") => {}
                Some(own) => check(name, own, other),
                // A secret is not exported, so an outside value may be empty here.
                None if is_outside(name) && (other.is_empty() || matcher.background.defined_names.contains(name)) => {}
                None if is_outside(name) => check(name, &matcher.background.scenario.value(&canonical(name)), other),
                None if matcher.background.defined_names.contains(name)
                    && !has_stand_in(other)
                    && !other.contains("$(") =>
                {
                    check(name, "", other)
                }
                None => {}
            }
        }
    }

    /// How a task uses its inputs is up to its mapping, so it is only checked that the variables in them arrive.
    fn inputs(&mut self, ours: &PipelineStep, group: &[&WorkflowStep], job: &Place, matcher: &Matcher<'_>) {
        if ours.inputs.iter().all(|input| input.from_variables.is_empty()) {
            return;
        }
        let given: String =
            group.iter().flat_map(|step| words(&all_text(step, matcher)).collect::<Vec<String>>()).collect();
        for input in &ours.inputs {
            let arrives = |value: &&String| {
                // A path below the sources or the workspace may be written from there.
                let value = normal_value(value, matcher.layout)
                    .replace(&format!("{PIPELINE_FOLDER}/s"), "")
                    .replace(PIPELINE_FOLDER, "");
                let is_a_switch = ["true", "false"].iter().any(|word| value.eq_ignore_ascii_case(word));
                // A step that works out a value for the task, such as the id of a run, may be the one that takes it.
                let is_given_earlier = |word: &String| {
                    let mut setters = matcher
                        .their_steps
                        .iter()
                        .filter(|step| step.key.is_none() && step.has_purpose(Purpose::SetsVariables));
                    setters.any(|step| words(&all_text(step, matcher)).any(|other| other == *word))
                };
                is_a_switch || words(&value).all(|word| given.contains(&word) || is_given_earlier(&word))
            };
            if let Some(value) = input.from_variables.iter().find(|value| !arrives(value)) {
                let clause = format!(
                    "the value `{:.60}` in the input `{}` of `{}` is not found in its steps",
                    value.replace('`', "'"),
                    input.name,
                    ours.title
                );
                self.add(
                    Aspect::Input,
                    Certainty::NotVerified,
                    &place_of(job, Some(ours), group.first().copied()),
                    &input.name,
                    clause,
                );
            }
        }
    }
}

/// An action takes what it needs as inputs.
fn reads_variables(ours: &PipelineStep, main: &WorkflowStep) -> bool {
    ours.script.is_some() || main.has_purpose(Purpose::RunsPrograms)
}

/// All that a step is given, in normal form.
pub fn all_text(step: &WorkflowStep, matcher: &Matcher<'_>) -> String {
    let mut parts: Vec<String> = step.env.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    match &step.work {
        WorkflowWork::Action { uses, with } => {
            parts.push(uses.clone());
            parts.extend(with.iter().map(|(name, value)| format!("{name}: {value}")));
        }
        WorkflowWork::Script(script) => {
            let variable = |name: &str| step.variable(name).map(str::to_owned);
            let filled = with_variables(&script.text, script.shell.language, &variable);
            parts.extend([without_comments(&filled).replace(['"', '\''], ""), script.folder.clone()]);
        }
    }
    normal_value(&parts.join("\n"), matcher.layout)
}
