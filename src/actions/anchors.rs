//! YAML anchors, which say once what a workflow has to repeat: what several calls pass, a job's sign-ins, and
//! the step with which the jobs of a called workflow start.

use super::write::{self, Doc};
use super::{Call, Step, StepKind, Value, Workflow};
use crate::base::collections::HashMap;
use crate::base::yaml::Shape;

/// From this many lines on, an alias is easier to read than a copy.
const LONG: usize = 2;
/// The same for the characters of a value, which is then folded over several lines.
const LONG_LINE: usize = 160;

const FIRST_STEP: &str = "set-up";

/// Something that a call passes: the name of an input or `secrets`, and its value as text.
pub type Passed = (String, String);

pub fn input(name: &str, value: &Value) -> Passed {
    // The colon tells an input that is named `secrets` from the call's own `secrets` key.
    (format!("{name}:"), value.to_string())
}

pub fn secrets_of(call: &Call) -> Passed {
    let lines = call.secrets.iter().flatten().map(|(name, value)| format!("{name}: {value}\n"));
    ("secrets".to_owned(), lines.collect())
}

pub struct Anchors {
    counts: HashMap<Passed, usize>,
    names: HashMap<Passed, String>,
    numbers: HashMap<String, usize>,
    /// The step with which several jobs of a called workflow start, and whether it has been written.
    first_step: Option<(Step, bool)>,
}

impl Anchors {
    pub fn new(workflow: &Workflow) -> Self {
        let mut counts: HashMap<Passed, usize> = HashMap::default();
        for call in workflow.jobs.iter().flat_map(|job| &job.call) {
            let passed = call.with.iter().map(|(name, value)| input(name, value)).chain([secrets_of(call)]);
            passed
                .filter(|(_, text)| text.lines().count() >= LONG || text.len() >= LONG_LINE)
                .for_each(|one| *counts.entry(one).or_default() += 1);
        }
        let jobs = || workflow.jobs.iter().filter(|_| workflow.on.call.is_some() && !workflow.on.dispatch);
        let firsts = || {
            jobs().filter_map(|job| job.steps.first()).filter(|step| step.origin.span.is_none() && step.run.is_some())
        };
        let first_step = firsts().find(|step| firsts().filter(|other| is_the_same_script(step, other)).count() > 1);
        Self {
            counts,
            names: HashMap::default(),
            numbers: HashMap::default(),
            first_step: first_step.map(|step| (step.clone(), false)),
        }
    }

    /// The steps of one job. A sign-in or checkout that comes again is an alias, or else has one for its inputs.
    pub fn steps(&mut self, steps: &[Step]) -> Doc {
        let mut docs: Vec<Doc> = steps.iter().map(write::step).collect();
        if let (Some((shared, is_written)), Some(step), Some(doc)) =
            (&mut self.first_step, steps.first(), docs.first_mut())
            && is_the_same_script(shared, step)
        {
            match std::mem::replace(is_written, true) {
                true => doc.shape = Shape::Bare(format!("*{FIRST_STEP}")),
                false => doc.anchor = Some(FIRST_STEP.to_owned()),
            }
        }
        let may_repeat = |step: &Step| matches!(step.kind, StepKind::SignIn | StepKind::Checkout) && step.id.is_none();
        let mut firsts: Vec<(usize, &Step)> = Vec::new();
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| may_repeat(step)) {
            let mut alike =
                firsts.iter().filter(|(_, first)| (&first.uses, &first.with) == (&step.uses, &step.with)).peekable();
            let with_the_same_inputs = alike.peek().map(|(at, _)| *at).filter(|_| step.with.len() > 1);
            let the_same = alike.find(|(_, first)| has_the_same_settings(first, step)).map(|(at, _)| *at);
            let word = if matches!(step.kind, StepKind::SignIn) { "sign-in" } else { "checkout" };
            if let Some(Ok([first, again])) = the_same.map(|at| docs.get_disjoint_mut([at, index])) {
                self.alias(first, again, word);
                continue;
            }
            if let Some(Ok([first, again])) = with_the_same_inputs.map(|at| docs.get_disjoint_mut([at, index]))
                && let Some((first, again)) = inputs_of(first).zip(inputs_of(again))
            {
                self.alias(first, again, &format!("{word}-inputs"));
            }
            firsts.push((index, step));
        }
        Doc::list(docs).spaced()
    }

    fn alias(&mut self, first: &mut Doc, again: &mut Doc, word: &str) {
        let name = first.anchor.get_or_insert_with(|| {
            let number = self.numbers.entry(word.to_owned()).or_default();
            *number += 1;
            if *number == 1 { word.to_owned() } else { format!("{word}-{number}") }
        });
        again.shape = Shape::Bare(format!("*{name}"));
    }

    /// Returns what to write for a value. If the value is repeated, its first use is `doc` with an anchor, and each
    /// later use is an alias. `job` is the id of the call.
    pub fn share(&mut self, job: &str, passed: Passed, doc: Doc) -> Doc {
        if let Some(name) = self.names.get(&passed) {
            return Doc::bare(format!("*{name}"));
        }
        if self.counts.get(&passed).is_none_or(|count| *count == 1) {
            return doc;
        }
        let word: String = passed.0.chars().filter(char::is_ascii_alphanumeric).collect();
        let is_taken = self.names.values().any(|name| *name == word) || self.numbers.contains_key(&word);
        let name = if is_taken { format!("{word}-of-{job}") } else { word };
        self.names.insert(passed, name.clone());
        Doc { anchor: Some(name), ..doc }
    }
}

fn is_the_same_script(left: &Step, right: &Step) -> bool {
    (&left.run, &left.shell, &left.working_directory, &left.id)
        == (&right.run, &right.shell, &right.working_directory, &right.id)
        && has_the_same_settings(left, right)
}

fn has_the_same_settings(left: &Step, right: &Step) -> bool {
    (&left.name, &left.condition, &left.env) == (&right.name, &right.condition, &right.env)
        && (&left.continue_on_error, &left.timeout_minutes) == (&right.continue_on_error, &right.timeout_minutes)
}

fn inputs_of(step: &mut Doc) -> Option<&mut Doc> {
    let Shape::Map(entries) = &mut step.shape else { return None };
    entries.iter_mut().find(|(key, _)| key == "with").map(|(_, inputs)| inputs)
}
