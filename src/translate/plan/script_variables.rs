//! What a job's scripts change about the meaning of its macros, and the differences that remain.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Part, Plan, PlannedStep, Texts, Work};
use crate::azure::expr::{Expr, Function as F};
use crate::azure::pipeline::Action;
use crate::base::collections::HashSet;
use crate::base::finding::{Difference, Finding};
use crate::base::work;
use crate::scripts::TextScan;
use crate::translate::facts::PipelineFacts;
use crate::translate::mapping::{Builtin, Timing};
use crate::translate::names::env_name;
use crate::translate::tables::VARIABLES;
use crate::translate::values::{as_variable, variable, variables_in};

impl Plan<'_> {
    /// Azure leaves a `$(name)` that no variable has as text. That matters where `name` is a command for the shell to
    /// run, and where the script tests for such text.
    pub(super) fn keep_unknown_macros(&self, facts: &PipelineFacts<'_>, part: &mut Part) {
        let Work::Code(code) = &mut part.work else { return };
        let is_unknown = |name: &&str| !self.variables.is_known(name) && VARIABLES.get(name).is_none();
        let as_text = |name: &str| Expr::text(format!("$({name})"));
        let is_a_command = |name: &str| {
            let may_be_a_program = name.contains(['_', '-', '.']) && !name.contains(char::is_uppercase);
            part.scan.texts.iter().any(|text| text.functions.contains(name))
                || (may_be_a_program && facts.scripts.has_file_named(facts.project.files, name))
        };
        if code.by_user && variables_in(&code.text).any(|name| is_unknown(&name) && is_a_command(name)) {
            code.text = code.text.rewrite(&mut |piece| {
                as_variable(piece).filter(is_unknown).filter(|name| is_a_command(name)).map(as_text)
            });
        }
        if part.scan.texts.iter().any(|text| text.tests_for_macros) {
            let may_be_unset = |name: &&str| {
                self.variables.get(name).is_none_or(|one| one.is_partial)
                    && VARIABLES.get(name).is_none()
                    && !self.writes(name)
            };
            let or_the_macro = |value: &Expr| {
                Expr::concat(value.operands(F::Concat).iter().map(
                    |piece| match as_variable(piece).filter(may_be_unset) {
                        Some(name) => Expr::call(F::Coalesce, vec![piece.clone(), as_text(name)]),
                        None => piece.clone(),
                    },
                ))
            };
            for value in part.env.values_mut().chain([&mut code.text]).filter(|value| value.holds().variable) {
                *value = or_the_macro(value);
            }
        }
    }

    /// Adds findings to the steps where a variable that a script sets behaves differently.
    pub(super) fn note_script_variables(&mut self) {
        let mut notes: Vec<(usize, Difference, String)> = Vec::new();
        let mut set_sometimes: HashSet<String> = HashSet::default();
        let mut set_always: HashSet<String> = HashSet::default();
        let mut first_open_writer: Option<usize> = None;
        let mut fixed: BTreeSet<String> = BTreeSet::new();
        for (index, planned) in self.steps.iter().enumerate() {
            let Some(step) = planned.step else { continue };
            let always_runs = planned.guard.is_true()
                && step.condition.walk().all(|part| part.as_call().is_some() || part.value().is_some());
            if always_runs {
                let read = planned.parts.iter().flat_map(Part::texts).flat_map(variables_in);
                for name in read.filter(|name| set_sometimes.remove(&name.to_lowercase())) {
                    let message = format!(
                        "`{name}` is not set in every run; unless ado2gha.yml lists it, it is then empty, where Azure takes a group's value or leaves its macro as text"
                    );
                    notes.push((index, Difference::UNSET_MACRO_IS_EMPTY, message));
                }
            }
            if first_open_writer.is_some() {
                let may_be_set = |name: &String| self.steps.iter().take(index).any(|earlier| may_set(earlier, name));
                fixed.extend(self.put_in_now(planned).into_iter().filter(may_be_set));
            }
            for part in &planned.parts {
                if let Some(gap) = &part.scan.gap {
                    let message = format!(
                        "what this step runs was not all searched, since {gap}; predefined variables that only the rest reads are not exported"
                    );
                    notes.push((index, Difference::SCRIPTS_NOT_SEARCHED, message));
                }
                if matches!(&part.work, Work::Code(code) if code.by_user)
                    && part.scan.texts.iter().any(|text| !text.computed_names.is_empty())
                {
                    first_open_writer.get_or_insert(index);
                }
                for write in part.scan.writes().filter(|write| !write.is_output && !write.is_a_guess) {
                    let key = write.name.to_lowercase();
                    let twin = self.twins_of(&write.name).filter(|other| self.reads.contains(*other)).min();
                    if let Some(twin) = twin.filter(|_| !write.is_secret) {
                        let message = format!(
                            "`{}` and `{twin}` share one name in the environment, so setting the first also changes the second",
                            write.name
                        );
                        notes.push((index, Difference::VARIABLES_SHARE_A_NAME, message));
                    } else if let Some(twin) = self.twins_of(&write.name).min()
                        && !always_runs
                        && !write.is_secret
                        && self.reads.contains(&key)
                    {
                        let message = format!(
                            "`{}` and `{twin}` share one name in the environment, so the first may have the value of the second if this step is skipped",
                            write.name
                        );
                        notes.push((index, Difference::VARIABLES_SHARE_A_NAME, message));
                    }
                    if always_runs && !sets_in_one_branch(part, &key) {
                        set_sometimes.remove(&key);
                        set_always.insert(key);
                    } else if !set_always.contains(&key)
                        && self.variables.get(&key).is_none()
                        && VARIABLES.get(&key).is_none()
                    {
                        // Two steps that set it under different conditions probably cover every run between them.
                        if !set_sometimes.insert(key.clone()) {
                            set_sometimes.remove(&key);
                            set_always.insert(key);
                        }
                    }
                }
            }
        }
        if let Some(index) = first_open_writer.filter(|_| !fixed.is_empty()) {
            let names = Vec::from_iter(fixed).join("`, `");
            let message = format!(
                "this step may set variables whose names it works out, but later tasks keep the values that the YAML gives to `{names}`"
            );
            notes.push((index, Difference::VARIABLE_FIXED_IN_A_TASK, message));
        }
        for (index, difference, message) in notes {
            let Some(planned) = Rc::make_mut(&mut self.steps).get_mut(index) else { continue };
            let is_new = planned.findings.iter().all(|known| known.message != message);
            planned.findings.extend(
                planned.step.filter(|_| is_new).map(|step| Finding::new(difference, &step.written.span, message)),
            );
        }
    }

    /// The other variables with the same name in the environment, as `app.name` is to `app_name`.
    pub fn twins_of<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s str> {
        let all = self.variables.definitions.keys().map(String::as_str).chain(self.written_names());
        let (exported, may_have_one) = (env_name(name), name.contains(['.', '_', ' ']));
        all.take_while(move |_| may_have_one && work::spend(1)).filter(move |other| {
            other.len() == name.len() && !other.eq_ignore_ascii_case(name) && env_name(other) == exported
        })
    }

    /// The variables in a task's inputs whose definitions decided what the task became.
    fn put_in_now(&self, planned: &PlannedStep<'_>) -> Vec<String> {
        let Some(Action::Task { inputs, .. }) = planned.step.map(|step| &step.action) else { return Vec::new() };
        if planned.parts.is_empty() || planned.parts.iter().any(|part| matches!(part.work, Work::Todo { .. })) {
            return Vec::new();
        }
        let left: HashSet<String> =
            planned.parts.iter().flat_map(Part::texts).flat_map(variables_in).map(str::to_lowercase).collect();
        let inputs: Vec<Expr> = inputs.iter().map(|(_, value)| self.variables.resolve(value)).collect();
        let gone = inputs.iter().flat_map(variables_in).filter(|name| !left.contains(&name.to_lowercase()));
        gone.filter_map(|name| self.variables.get(name)).map(|definition| definition.name.clone()).collect()
    }
}

fn may_set(planned: &PlannedStep<'_>, name: &str) -> bool {
    let sets_it = |text: &TextScan| text.computed_names.iter().any(|pattern| pattern.matches(name));
    planned.parts.iter().flat_map(|part| &part.scan.texts).any(|text| sets_it(text))
}

/// The steps that upload the artifacts which a step's logging commands name. The helper has staged their files.
pub(super) fn logged_uploads(parts: &[Part]) -> Vec<Part> {
    let texts = parts.iter().flat_map(|part| &part.scan.texts);
    let names: BTreeSet<&String> = texts.flat_map(|text| text.uploads.iter().flatten()).collect();
    let upload = |name: &String| {
        let path = Expr::concat([variable("Agent.TempDirectory"), Expr::text(format!("/ado2gha-uploads/{name}"))]);
        let with = [("name", Expr::text(name)), ("path", path), ("kind", Expr::text("build")), ("staged", Expr::TRUE)];
        let with: Texts = with.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        Part {
            is_main: false,
            name: Expr::text(format!("Upload {name}")),
            timing: Timing::Finally,
            ..Part::new(Work::Builtin { builtin: Builtin::Publish, with })
        }
    };
    names.into_iter().map(upload).collect()
}

/// Whether the script's only command that sets the variable stands in a block, such as that of an `if`.
fn sets_in_one_branch(part: &Part, lower_name: &str) -> bool {
    // With more commands than this the script is not read again for each, and any may be skipped.
    const MOST_COMMANDS: usize = 100;
    let Work::Code(code) = &part.work else { return false };
    if part.scan.writes().nth(MOST_COMMANDS).is_some() {
        return true;
    }
    let script = crate::azure::expr::text::with_holes(&code.text).0.to_lowercase();
    let ends = [']', ';'].map(|end| format!("variable={lower_name}{end}"));
    let lines: Vec<&str> = script.lines().filter(|line| ends.iter().any(|end| line.contains(end))).collect();
    matches!(lines.as_slice(), [only] if only.starts_with([' ', '\t']) || only.starts_with("if "))
}
