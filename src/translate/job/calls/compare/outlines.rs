//! Compares a callee's jobs and steps with those of a use.

use super::{Comparison, OTHERWISE, anonymous};
use crate::actions::Context;
use crate::azure::expr::text::{self, with_holes};
use crate::azure::expr::{Expr, Function as F, Source, logic};
use crate::translate::job::calls::artifacts::Suffix;
use crate::translate::names::env_name;
use crate::translate::plan::shows_emptiness;
use crate::translate::signature::{
    Abilities, JobOutline, PartOutline, PartWork, Refusal, Setting, Slot, StepOutline, place_of,
};
use crate::translate::values::{as_variable, variable, variables_in};

impl<'c> Comparison<'c, '_> {
    /// Blames the parameters in the callee's values, and in the variables that those read.
    fn refusal<'v>(&self, why: String, values: impl IntoIterator<Item = &'v Expr>) -> Refusal {
        let values: Vec<&Expr> = values.into_iter().collect();
        let is_read = |name: &str| {
            values.iter().flat_map(|value| variables_in(value)).any(|read| read.eq_ignore_ascii_case(name))
        };
        let behind = self.definitions.iter().filter(|(name, _)| is_read(name)).map(|(_, value)| value);
        Refusal::from(why).blaming_those_in(values.iter().copied().chain(behind))
    }

    /// Whether the job is there and starts in the same runs. `are_own` says which of its conditions are not the call's.
    pub fn start(&mut self, callee: &JobOutline, inline: &JobOutline, are_own: [bool; 2]) -> Result<(), Refusal> {
        let differs = |what: &str, value: &Expr| Err(depends_on_the_caller(inline, what).blaming_those_in([value]));
        if !self.is_same_test(&callee.guard, &inline.guard) {
            return differs("presence", &callee.guard);
        }
        for ((own, given), is_own) in callee.conditions.iter().zip(&inline.conditions).zip(are_own) {
            if is_own && !self.is_same_test(own, given) {
                return differs("condition", own);
            }
        }
        Ok(())
    }

    pub fn job(&mut self, callee: &'c JobOutline, inline: &JobOutline) -> Result<(), Refusal> {
        self.definitions = &callee.variables;
        self.known = self.known.and(&inline.guard);
        let has_open_pool = callee.pool.symbols().any(|symbol| symbol.source == Source::Parameter);
        let refusal =
            |what: &str, value: &Expr| depends_on_the_caller(inline, what).blaming_those_in([value, &callee.pool]);
        let differs = |what: &str, value: &Expr| Err(refusal(what, value));
        let differs_in = |setting: Setting, value: &Expr| {
            let takes_runner = match setting {
                Setting::OperatingSystem => true,
                Setting::Pool | Setting::Cleaning => has_open_pool,
                _ => false,
            };
            Err(refusal(setting.described(), value).needing(Abilities { takes_runner, ..Abilities::default() }))
        };
        if callee.settings.len() != inline.settings.len() {
            return differs(
                "matrix or container",
                &Expr::concat(callee.settings.iter().map(|(_, value)| value.clone())),
            );
        }
        for ((setting, own), (_, given)) in callee.settings.iter().zip(&inline.settings) {
            if !self.is_same_value(own, given) {
                return differs_in(*setting, own);
            }
        }
        if !callee.inherits_pool {
            let [own, given] = self.pair(&callee.pool, &inline.pool).map(|labels| with_holes(&labels));
            if !own.0.eq_ignore_ascii_case(&given.0) || own.1 != given.1 {
                return differs_in(Setting::Pool, &callee.pool);
            }
        }
        for (name, value) in &callee.variables {
            let is_unread = self.binder.plan.variables.get(name).is_none()
                && !self.binder.plan.reads.contains(&name.to_lowercase());
            let given = if is_unread { Expr::text("") } else { variable(name) };
            if !self.is_same_value(value, &given) {
                return differs(&format!("variable `{name}`"), value);
            }
        }
        self.steps(&callee.steps.iter().collect::<Vec<&StepOutline>>(), &inline.steps)
    }

    pub fn steps(&mut self, callee: &[&StepOutline], inline: &[StepOutline]) -> Result<(), Refusal> {
        let mut inline = inline.iter().filter(|step| !step.parts.is_empty() && !step.guard.is_false());
        for step in callee {
            self.note_use_of(&step.guard);
            let mut parts: Vec<&PartOutline> = Vec::new();
            for part in &step.parts {
                self.note_use_of(&part.guard);
                if self.can_hold(&step.guard.and(&part.guard)) {
                    parts.push(part);
                } else {
                    let read = part.texts.values().chain([&step.condition]).flat_map(variables_in).map(env_name);
                    self.unused_variables.extend(read.chain(part.mentions.iter().cloned()));
                }
            }
            if parts.is_empty() {
                continue;
            }
            let place =
                step.span.as_ref().map_or("a step that Azure adds".to_owned(), |span| format!("the step at {span}"));
            let given = inline.next().ok_or_else(|| self.refusal(format!("this use lacks {place}"), step.values()))?;
            let passed_code = self.passes_code.is_some();
            self.step(step, &parts, given).map_err(|why| self.refusal(format!("{place} {why}"), step.values()))?;
            if let Some(Refusal { why, needs, .. }) = self.passes_code.take_if(|_| !passed_code) {
                self.passes_code = Some(self.refusal(format!("{place} {why}"), step.values()).needing(*needs));
            }
        }
        match inline.next() {
            Some(_) => Err("a list or mapping that is passed to it, or a variable of the caller, adds steps".into()),
            None => Ok(()),
        }
    }

    fn step(&mut self, callee: &StepOutline, parts: &[&PartOutline], inline: &StepOutline) -> Result<(), String> {
        if place_of(callee.span.as_ref()) != place_of(inline.span.as_ref()) {
            return Err("is not the step that this use has there, since a list or a fixed parameter chooses its steps"
                .to_owned());
        }
        if !self.is_same_test(&callee.guard, &inline.guard) || !self.is_same_test(&callee.condition, &inline.condition)
        {
            return Err("would run under another condition".to_owned());
        }
        if !callee.settings.iter().zip(&inline.settings).all(|(own, given)| self.is_same_value(own, given)) {
            return Err("would have another timeout or `continueOnError`".to_owned());
        }
        let given: Vec<&PartOutline> =
            inline.parts.iter().filter(|part| logic::can_hold(&part.guard.and(&self.known))).collect();
        // The caller may have a script at hand that the template alone has not.
        let is_unforeseen = |name: &&String| {
            self.signature.interface.variables.contains_key(*name)
                && !parts.iter().any(|part| part.writes.contains(*name))
        };
        // Where it sets an empty value, the callee would take the earlier one.
        let had_a_value = |name: &&String| self.binder.plan.variables.is_known(name);
        let mut set =
            given.iter().flat_map(|part| part.hidden_writes.iter().chain(part.writes.iter().filter(had_a_value)));
        if let Some(name) = set.find(is_unforeseen) {
            return Err(format!("sets `{name}`, which the template alone does not show"));
        }
        let outer = self.known.clone();
        let is_settled = |test: &&Expr| {
            test.symbols().next().is_some() && test.symbols().all(|symbol| symbol.source == Source::Parameter)
        };
        self.known = outer
            .and(&inline.guard)
            .and(&Expr::all(inline.condition.operands(F::And).iter().filter(is_settled).cloned()));
        let settings = self.settings.clone();
        let mut outcome = self.parts(parts, &given);
        if outcome.is_err() && !callee.inputs.is_empty() {
            // The callee may have a form of the task for an empty input, which a use takes no variable to be.
            let is_a_variable = |test: &&Expr| matches!(test.args_of(F::Eq), Some([left, right]) if as_variable(left).is_some() && right.is_empty());
            let guards: Vec<Expr> = parts.iter().map(|part| self.with_arguments(&part.guard)).collect();
            let is_empty = Expr::any(guards.iter().flat_map(Expr::walk).filter(is_a_variable).cloned());
            self.known = self.known.and(&is_empty.negated());
            let parts: Vec<&PartOutline> = parts.iter().copied().filter(|part| self.can_hold(&part.guard)).collect();
            let given: Vec<&PartOutline> =
                given.into_iter().filter(|part| logic::can_hold(&part.guard.and(&self.known))).collect();
            self.settings = settings;
            outcome = self
                .same_task(callee, &parts, inline, &given)
                .or_else(|why| if why == OTHERWISE { outcome } else { Err(why) });
        }
        self.known = outer;
        outcome
    }

    fn parts(&mut self, callee: &[&PartOutline], inline: &[&PartOutline]) -> Result<(), String> {
        if callee.len() != inline.len() {
            return Err(OTHERWISE.to_owned());
        }
        callee.iter().zip(inline).try_for_each(|(own, given)| self.part(own, given))
    }

    /// A mapping may write its commands in another form for values that only the run knows, such as splitting the
    /// arguments then. That form serves the use if the task gets the same inputs, and those are ordinary text.
    fn same_task(
        &mut self,
        callee: &StepOutline,
        parts: &[&PartOutline],
        inline: &StepOutline,
        given: &[&PartOutline],
    ) -> Result<(), String> {
        let otherwise = || Err(OTHERWISE.to_owned());
        let mut has_open_input = false;
        let handed_over = self.entries_handed_over(&callee.inputs, &inline.inputs)?;
        for slot in callee.inputs.keys().chain(inline.inputs.keys()).filter(|slot| !handed_over.contains(slot)) {
            let [own, given] = [callee, inline].map(|step| step.inputs.get(slot).cloned().unwrap_or(Expr::NULL));
            if own.constant().is_some_and(|name| self.signature.callee.connections.contains(&name)) && !given.is_empty()
            {
                continue;
            }
            let [left, right] = self.pair(&own, &given).map(|value| text::trimmed(&value.stringified()));
            // The callee has a form of the task for an empty input only if its own parameter shows that there may be one.
            if left == right && matches!(own, Expr::Symbol(_)) && shows_emptiness(&right) && !shows_emptiness(&own) {
                return Err(format!(
                    "may get nothing in {}, and the template's default does not show that",
                    slot.described()
                ));
            }
            if left != right || !with_holes(&own).1.iter().all(|hole| self.is_ordinary(hole)) {
                return otherwise();
            }
            if let Slot::Env(name) = slot {
                self.check_not_overridden(name, &left)?;
                let passed = self.with_arguments(&text::trimmed(&own.stringified()));
                if text::trimmed(&passed) != passed {
                    return Err(format!("would keep the spaces around `{name}` in its `env`"));
                }
            }
            has_open_input |= own.value().is_none();
        }
        let is_script = |part: &&PartOutline| matches!(part.work, PartWork::Script { .. });
        let (scripts, others): (Vec<&PartOutline>, Vec<&PartOutline>) = parts.iter().copied().partition(is_script);
        let (given_scripts, given_others): (Vec<&PartOutline>, Vec<&PartOutline>) =
            given.iter().copied().partition(is_script);
        if !has_open_input || scripts.is_empty() != given_scripts.is_empty() {
            return otherwise();
        }
        self.allows_spelt_out_defaults = true;
        let outcome = self.parts(&others, &given_others);
        self.allows_spelt_out_defaults = false;
        outcome?;

        let is_open_writer = scripts.iter().any(|part| part.is_open_writer);
        let is_set = |name: &String| parts.iter().any(|part| part.writes.contains(name));
        if !is_open_writer && given_scripts.iter().any(|part| part.is_open_writer || !part.writes.iter().all(is_set)) {
            return Err("sets variables that the template alone does not show".to_owned());
        }
        let mut of_use: Vec<Context> = Vec::new();
        given_scripts.iter().flat_map(|part| part.texts.values()).for_each(|text| drop(anonymous(text, &mut of_use)));
        for part in scripts {
            self.mentioned_variables.extend(part.mentions.iter().cloned());
            for (slot, value) in &part.texts {
                self.note_use_of(value);
                self.check_text(part, slot, value)?;
                let mut read: Vec<Context> = Vec::new();
                anonymous(value, &mut read);
                if !read.iter().all(|setting| self.settings.contains_key(setting) || of_use.contains(setting)) {
                    return otherwise();
                }
            }
        }
        Ok(())
    }

    fn part(&mut self, callee: &PartOutline, inline: &PartOutline) -> Result<(), String> {
        let is_same_work = match (&callee.work, &inline.work) {
            (
                PartWork::Upload { is_merged: merges_itself, suffix_input: Some(input) },
                PartWork::Upload { is_merged, suffix_input },
            ) => {
                let outer_input = suffix_input.clone().filter(|_| self.binder.facts.entry.role.callee.is_some());
                let suffix = Suffix { is_merged: *is_merged, outer_input };
                (*is_merged || !merges_itself)
                    && *self.suffixes.entry(input.clone()).or_insert_with(|| suffix.clone()) == suffix
            }
            (own, given) => own == given,
        };
        if !is_same_work && matches!(inline.work, PartWork::Upload { .. } | PartWork::Download(_)) {
            return Err("shares its artifact's name with other uploads".to_owned());
        }
        if !is_same_work || !self.is_same_test(&callee.guard, &inline.guard) {
            return Err(OTHERWISE.to_owned());
        }
        self.check_builtin(callee, inline)?;
        if !callee.is_open_writer && (inline.is_open_writer || !inline.writes.is_subset(&callee.writes)) {
            return Err("sets variables that the template alone does not show".to_owned());
        }
        self.mentioned_variables.extend(callee.mentions.iter().cloned());
        let may_lack_inputs = !matches!(callee.work, PartWork::Uses(_));
        let handed_over = self.entries_handed_over(&callee.texts, &inline.texts)?;
        let slots = callee.texts.keys().chain(inline.texts.keys().filter(|slot| !callee.texts.contains_key(*slot)));
        for slot in slots.filter(|slot| !handed_over.contains(slot)) {
            let [own, given] = [callee, inline].map(|part| part.texts.get(slot));
            // A mapping leaves out an action's input where the value is the default, and cannot tell that of an open one.
            let is_left_out = matches!(slot, Slot::With(_)) && given.is_none_or(Expr::is_empty) && !may_lack_inputs;
            if let Some(open) = own.filter(|own| own.value().is_none() && is_left_out && self.allows_spelt_out_defaults)
            {
                self.note_use_of(open);
                continue;
            }
            if (own.is_none() || given.is_none()) && !(may_lack_inputs && matches!(slot, Slot::With(_))) {
                return Err(format!("{OTHERWISE}, in {}", slot.described()));
            }
            let [own, given] = [own, given].map(|text| text.cloned().unwrap_or(Expr::NULL));
            self.check_text(callee, slot, &own)?;
            self.text(&callee.work, slot, &own, &given)?;
        }
        Ok(())
    }
}

fn depends_on_the_caller(job: &JobOutline, what: &str) -> Refusal {
    format!("the {what} of job `{}` depends on its caller", job.id).into()
}
