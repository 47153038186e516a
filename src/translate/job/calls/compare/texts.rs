//! Compares the texts of one step, and checks that an argument means the same as an input as it does pasted in.

use std::sync::Arc;

use super::{Comparison, OTHERWISE};
use crate::azure::expr::text::{self, with_holes};
use crate::azure::expr::{Expr, Function as F, HOLE, Source, Symbol, Trust, Type, logic};
use crate::scripts::quoting::{Language, Quote};
use crate::translate::job::calls::data::{self, Hole};
use crate::translate::names::env_name;
use crate::translate::paths::is_relative;
use crate::translate::plan::holes::TO_SOURCES_VARIABLE;
use crate::translate::signature::{PartOutline, PartWork, Slot};
use crate::translate::tables::VARIABLES;
use crate::translate::values::{as_variable, variable, variables_in};

impl Comparison<'_, '_> {
    /// Whether an open value is one line in this use, and has backslashes only where they separate folders.
    pub(super) fn is_ordinary(&mut self, hole: &Expr) -> bool {
        let is_chosen_by_the_template =
            hole.trust() == Trust::Maintainer && !hole.holds().variable && hole.as_call().is_some();
        let value = self.with_arguments(hole);
        let (text, _) = with_holes(&self.binder.plan.variables.expand(&value));
        is_chosen_by_the_template
            || (!text.contains('\n') && (self.binder.plan.runner.windows.is_true() || !text.contains('\\')))
    }

    /// What must hold of a callee's text, whatever the use's own text is.
    pub(super) fn check_text(&mut self, part: &PartOutline, slot: &Slot, of_callee: &Expr) -> Result<(), String> {
        if is_a_path(&part.work, slot) && self.binder.plan.layout.is_exact && of_callee.value().is_none() {
            let own = self.with_arguments(of_callee);
            let own = self.binder.plan.variables.expand(&own);
            if (own.is_empty() || is_relative(&own)) != is_relative(of_callee) {
                return Err(
                    "is given a relative path, and the job's sources are not at the workspace's root".to_owned()
                );
            }
        }
        match (&part.work, slot) {
            (&PartWork::Script { language, by_user: true, .. }, Slot::Code | Slot::Arguments) => {
                // A callee that does not know its system has the script for both cmd and bash.
                let windows = self.binder.plan.runner.windows.clone();
                if language == Language::Cmd && !windows.is_true() {
                    self.check_data(Language::Bash, (part, slot), of_callee);
                }
                if language != Language::Cmd || !windows.is_false() {
                    self.check_data(language, (part, slot), of_callee);
                }
                Ok(())
            }
            (PartWork::Script { .. }, Slot::Code) => self.check_words(of_callee),
            _ => Ok(()),
        }
    }

    pub(super) fn text(&mut self, work: &PartWork, slot: &Slot, of_callee: &Expr, of_use: &Expr) -> Result<(), String> {
        let [own, given] = self.pair(of_callee, of_use);
        let is_a_path = is_a_path(work, slot);
        if let Slot::Env(name) = slot {
            self.check_not_overridden(name, &own)?;
        }
        let is_same = match (work, slot) {
            (PartWork::Script { by_user: true, .. }, Slot::Code | Slot::Arguments) => {
                let [own, given] = [own, given].map(|code| text::trimmed(&code.stringified()));
                own == given || self.relative_to_the_sources(&own, true) == self.relative_to_the_sources(&given, true)
            }
            (PartWork::Script { .. }, Slot::Code) => {
                let [own, given] = [own, given].map(|code| self.relative_to_the_sources(&code, true));
                as_words(&own.0) == as_words(&given.0) && own.1 == given.1
            }
            _ => {
                let is_windows_folder = is_a_path && self.binder.plan.runner.windows.is_true();
                let [own, given] = [own, given].map(|value| {
                    // Neither an action nor a task sees the spaces around an input.
                    let value = if matches!(slot, Slot::With(_)) { text::trimmed(&value) } else { value };
                    let (text, holes) =
                        self.relative_to_the_sources(&value, is_a_path || matches!(slot, Slot::With(_)));
                    let text = if is_windows_folder { text.replace('\\', "/") } else { text };
                    (if *slot == Slot::WorkingDirectory && text == "." { String::new() } else { text }, holes)
                });
                own == given
            }
        };
        if is_same { Ok(()) } else { Err(format!("{OTHERWISE}, in {}", slot.described())) }
    }

    /// The text and its open values. Where the sources are the workspace, a path in them is written from there.
    fn relative_to_the_sources(&self, value: &Expr, may_be_a_path: bool) -> (String, Vec<Expr>) {
        const SOURCES: [&str; 3] =
            ["system.defaultworkingdirectory", "build.sourcesdirectory", "build.repository.localpath"];
        let (written, holes) = with_holes(value);
        if !may_be_a_path || self.binder.plan.layout.is_exact {
            return (written, holes);
        }
        let separators = if self.binder.plan.runner.windows.is_true() { &['/', '\\'][..] } else { &['/'] };
        let mut pieces = written.split(HOLE);
        let (mut text, mut kept) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
        for (hole, after) in holes.into_iter().zip(pieces) {
            match (as_variable(&hole), after.strip_prefix(separators)) {
                (Some(TO_SOURCES_VARIABLE), _) => text.push_str(after),
                (Some(name), Some(inside)) if SOURCES.contains(&name.to_lowercase().as_str()) => text.push_str(inside),
                (Some(name), None) if SOURCES.contains(&name.to_lowercase().as_str()) => text.extend([".", after]),
                _ => {
                    text.extend([HOLE.to_string().as_str(), after]);
                    kept.push(hole);
                }
            }
        }
        (text, kept)
    }

    /// In Azure a variable of the job wins over a step's `env`, and the callee does not know the job's variables.
    pub(super) fn check_not_overridden(&mut self, name: &str, value: &Expr) -> Result<(), String> {
        let variables = &mut self.binder.plan.variables;
        let mut names = variables.definitions.values().map(|definition| definition.name.clone());
        match names.find(|other| env_name(other).eq_ignore_ascii_case(name)) {
            Some(other) if variables.expand(&variable(&other)).stringified() != value.stringified() => {
                Err(format!("sets `{name}` in its `env`, which a variable of the caller overrides"))
            }
            _ => Ok(()),
        }
    }

    /// What the callee's open value is in this use, if it reaches scripts through the environment.
    fn passed_as_data(&mut self, hole: &Expr) -> Option<Expr> {
        let is_an_input = hole.trust() > Trust::Maintainer
            || variables_in(hole).any(|name| self.from_the_caller.contains(&name.to_lowercase()));
        let value = self.with_arguments(hole);
        is_an_input.then(|| self.binder.plan.variables.expand(&value).stringified())
    }

    fn check_data(&mut self, language: Language, (part, slot): (&PartOutline, &Slot), code: &Expr) {
        let holes = data::holes(language, slot, code);
        // The callee splits a task's arguments by the task's own rules, whatever is in them.
        for hole in holes.iter().filter(|hole| !part.words.contains(&hole.value)) {
            match self.passed_as_data(&hole.value).filter(|_| !hole.takes_only_code) {
                Some(value) => self.check_hole(language, hole, &value),
                None => self.note_pasting(language, hole, &holes),
            }
        }
    }

    /// `all` are the holes of the same script.
    fn note_pasting(&mut self, language: Language, hole: &Hole, all: &[Hole]) {
        if let (Expr::Symbol(symbol), Some(opening)) = (&hole.value, hole.opening)
            && symbol.source == Source::Parameter
        {
            self.reads.entry(symbol.name.to_lowercase()).or_default().1.push((language, opening));
        }
        let value = self.with_arguments(&hole.value);
        let value = self.binder.plan.variables.expand(&value).stringified();
        let keeps_the_quotes = |(_, arm): &(Expr, Expr)| {
            let text = with_holes(arm).0.replace(HOLE, "x");
            !text.contains(['"', '\'']) || data::keeps_the_quotes(&text, language, hole)
        };
        if !logic::arms(&value).iter().all(keeps_the_quotes) {
            for other in all.iter().filter(|other| !std::ptr::eq(*other, hole)) {
                if self.passed_as_data(&other.value).is_some() {
                    self.must_paste(other, "is given an argument that leaves a quote open".to_owned());
                }
            }
        }
    }

    /// `value` is what the callee reads from the environment at the hole.
    fn check_hole(&mut self, language: Language, hole: &Hole, value: &Expr) {
        let is_guarded = hole.value.trust() == Trust::Outsider
            || variables_in(&hole.value).any(|name| self.guarded_variables.contains(&name.to_lowercase()));
        let takes_one_word = is_guarded && (language, hole.quote) == (Language::Bash, Quote::None);
        for (_, arm) in logic::arms(value) {
            // What stays of a macro that no variable answers is not passed on purpose.
            let (text, open) = with_holes(arm.operands(F::Coalesce).first().unwrap_or(&arm));
            let is_data = |sample: &String| match is_guarded {
                true if sample.is_empty() => true,
                true => {
                    data::is_data(sample, language, hole) && data::is_data_when_guarded(sample, language, hole.quote)
                }
                false => data::is_data(sample, language, hole),
            };
            if let Some(code) =
                self.samples(&text, &open).into_iter().find(|sample| !is_data(&sample.replace(HOLE, "x")))
            {
                let code = code.replace(HOLE, "…");
                self.must_paste(hole, format!("would take `{code:.60}` as plain text, where Azure pastes it as code"));
            }
            // The template around this use may take code from its own callers.
            let is_code = |symbol: &&Arc<Symbol>| {
                let is_free_text = symbol.ty == Type::String && symbol.values.is_empty();
                symbol.source == Source::Parameter && is_free_text && symbol.trust == Trust::Maintainer
            };
            if let Some(symbol) = open.iter().flat_map(Expr::symbols).find(is_code) {
                self.must_paste(hole, format!("would take `{}` as plain text, which may be code", symbol.name));
            }
            for name in open.iter().flat_map(variables_in).filter(|name| VARIABLES.get(name).is_none()) {
                // What a script has set is not worth a further file.
                if self.binder.plan.writes(name) {
                    let is_one_word = is_guarded && language == Language::Bash || language == Language::PowerShell;
                    self.unsplit.extend((is_one_word && hole.quote == Quote::None).then(|| name.to_owned()));
                    self.passes_unknown_text |= hole.quote != Quote::Single && self.is_pasted_by_the_use(name);
                    continue;
                }
                if takes_one_word {
                    self.must_paste(
                        hole,
                        format!("would take `$({name})` as one word, where Azure splits it at spaces"),
                    );
                } else if self.is_pasted_by_the_use(name) {
                    self.note_unknown_text(hole);
                }
            }
            if open.iter().any(is_an_output_of_a_job) {
                if takes_one_word {
                    self.must_paste(
                        hole,
                        "would take an output as one word, where Azure splits it at spaces".to_owned(),
                    );
                } else {
                    self.note_unknown_text(hole);
                }
            }
        }
    }

    /// The use pastes text at the hole that the YAML does not show.
    fn note_unknown_text(&mut self, hole: &Hole) {
        self.passes_unknown_text = true;
        // Between single quotes only a quote is syntax, and there it is more likely to be a mishap.
        if hole.quote != Quote::Single {
            self.would_paste = self.would_paste.and(&self.pasting_of(&hole.value));
        }
    }

    /// The text, and the text with each value in it that the YAML shows for one of its `open` parts: a choice, the
    /// value of a leg, or that of a variable which a script may replace.
    fn samples(&self, text: &str, open: &[Expr]) -> Vec<String> {
        let mut samples = vec![text.to_owned()];
        for ((at, mark), part) in text.match_indices(HOLE).zip(open) {
            let definition = as_variable(part).and_then(|name| self.binder.plan.variables.get(name));
            let value = definition.map_or(part, |definition| &definition.value);
            let (before, after) = (text.get(..at).unwrap_or_default(), text.get(at + mark.len()..).unwrap_or_default());
            let known = logic::cases(value).unwrap_or_else(|| logic::arms(value));
            let known = known.iter().map(|(_, one)| with_holes(one).0).filter(|one| !one.is_empty());
            samples.extend(known.map(|one| format!("{before}{one}{after}")));
        }
        samples
    }

    /// A template that is itself translated for its callers takes their variables as data too.
    fn is_pasted_by_the_use(&self, variable: &str) -> bool {
        let callee = self.binder.facts.entry.role.callee;
        callee.is_none_or(|callee| callee.variant.abilities.pasted_variables.contains(&variable.to_lowercase()))
    }

    fn must_paste(&mut self, hole: &Hole, why: String) {
        let needs = self.pasting_of(&hole.value);
        let refusal = self.passes_code.get_or_insert_with(|| why.into());
        *refusal.needs = refusal.needs.and(&needs);
    }

    /// In a mapping's code every open value is data, so quotes in it would not be read.
    fn check_words(&mut self, code: &Expr) -> Result<(), String> {
        for hole in with_holes(code).1 {
            let value = self.with_arguments(&hole);
            let (text, _) = with_holes(&self.binder.plan.variables.expand(&value));
            if hole.value().is_none() && text.contains(['"', '\'', '`', '$']) {
                return Err(format!("would take the quotes in `{:.60}` as plain text", text.replace(HOLE, "…")));
            }
        }
        Ok(())
    }
}

fn is_an_output_of_a_job(value: &Expr) -> bool {
    let reads_jobs = value.walk().any(|part| matches!(part, Expr::Name(context) if context.ends_with("dependencies")));
    reads_jobs && value.ty() != Type::Bool && text::literals(value).any(|key| key.eq_ignore_ascii_case("outputs"))
}

fn is_a_path(work: &PartWork, slot: &Slot) -> bool {
    *slot == Slot::WorkingDirectory || (*slot == Slot::With("path".to_owned()) && !matches!(work, PartWork::Uses(_)))
}

/// A mapping quotes an open value and a constant differently. This is the code without that difference.
fn as_words(code: &str) -> String {
    let mut words = String::new();
    let (mut quote, mut opened_at): (Option<char>, usize) = (None, 0);
    for c in code.trim().chars() {
        match (quote, c) {
            (None, '"' | '\'') => (quote, opened_at) = (Some(c), words.len()),
            (Some(open), _) if open == c => {
                quote = None;
                if opened_at == words.len() {
                    words.push_str("\"\"");
                }
            }
            (Some(_), ' ' | '*' | '?' | '\\') => words.extend(['\\', c]),
            (None, ' ') if words.ends_with(' ') => {}
            (None, '\n') if words.ends_with(' ') => {
                words.pop();
                words.push(c);
            }
            _ => words.push(c),
        }
    }
    words
}
