//! One step that works out values which no Actions expression can give.

use super::lower::{Inexpressible, Lowered};
use super::{Snippet, as_env, as_host, as_snippet, contexts_in, exported_by_runner, lower};
use crate::actions::{self as gh, Assignment, Context, Destination, Field, Word};
use crate::azure::expr::{Expr, Function as F, Type, Value, text};
use crate::base::collections::HashMap;
use crate::translate::names::is_shell_name;

/// Starts the names through which the step gets the values of Actions expressions.
const GIVEN: &str = "GIVEN_";
/// A longer text is given through `env` too, which has no limit on plain text where `run` has one.
const LONGEST_IN_THE_SCRIPT: usize = 2_000;

pub const SECRET_OUTPUT: &str = "value";

#[derive(Clone, Debug, Default)]
pub struct Setter {
    assignments: Vec<Assignment>,
    /// Where in `assignments` each name was last set.
    positions: HashMap<String, usize>,
    given: gh::Values,
    asks_about_runs: bool,
    /// The id of a step that gives one secret as its output, and takes no other assignment.
    secret_id: Option<String>,
}

impl Setter {
    /// A step that gives the value as its output [`SECRET_OUTPUT`], and masks it in the runs where `is_secret` holds.
    pub fn of_secret(id: &str, value: &Expr, is_secret: &Expr) -> Lowered<Self> {
        let mut setter = Self { secret_id: Some(id.to_owned()), ..Self::default() };
        let word = setter.word(value)?;
        let masked_if = if is_secret.is_true() { None } else { Some(setter.given(lower::lower(is_secret)?.into())) };
        setter.assignments.push(Assignment {
            name: SECRET_OUTPUT.to_owned(),
            value: word,
            is_read_later: true,
            may_have_lines: true,
            destination: Destination::SecretOutput { masked_if },
        });
        Ok(setter)
    }

    pub fn takes_more(&self) -> bool {
        self.secret_id.is_none()
    }

    /// Whether an Actions expression in the value reads a variable that this step sets, and so would see it too soon.
    pub fn is_too_early_for(&self, value: &Expr) -> bool {
        match value.as_call() {
            Some((function, args)) if function == F::Concat || !lower::is_expressible_here(value) => {
                args.iter().any(|arg| self.is_too_early_for(arg))
            }
            None if as_env(value).is_some_and(is_shell_name) => false,
            _ => contexts_in(value).any(|read| matches!(read, Context::Env(name) if self.positions.contains_key(name))),
        }
    }

    pub fn assign(&mut self, name: &str, value: &Expr, is_known_to_allow_lines: bool) -> Lowered<()> {
        let word = self.word(value)?;
        let may_have_lines = has_line_break(&word)
            || text::literals(value).any(|text| text.len() > LONGEST_IN_THE_SCRIPT)
            || is_known_to_allow_lines
            || holds_free_text(value);
        self.positions.insert(name.to_owned(), self.assignments.len());
        self.assignments.push(Assignment {
            name: name.to_owned(),
            value: word,
            is_read_later: false,
            may_have_lines,
            destination: Destination::Environment,
        });
        Ok(())
    }

    /// `None` if nothing was assigned.
    pub fn into_step(self) -> Option<gh::Step> {
        if self.assignments.is_empty() {
            return None;
        }
        let sets =
            self.assignments.iter().filter(|_| self.takes_more()).map(|assignment| assignment.name.clone()).collect();
        let step = gh::Step {
            kind: gh::StepKind::SetVariables(self.assignments),
            effects: gh::Effects { sets, ..gh::Effects::default() },
            env: self.given,
            id: self.secret_id,
            ..gh::Step::default()
        };
        Some(if self.asks_about_runs { step.asking_about_runs() } else { step })
    }

    fn word(&mut self, value: &Expr) -> Lowered<Word> {
        if let Some(text) = value.constant() {
            return Ok(if text.len() > LONGEST_IN_THE_SCRIPT {
                Word::Variable(self.given(text.into()))
            } else {
                Word::Text(text)
            });
        }
        Ok(match (as_snippet(value), value.as_call()) {
            (Some(Snippet::MachineVariable(name)), _) => Word::Variable(name.clone()),
            (Some(Snippet::Token(name)), _) => Word::Variable(self.given(Context::Secret(name.clone()).into())),
            (Some(Snippet::Code(code)), _) => Word::Code(code.clone()),
            (Some(Snippet::AsksAboutRuns(code)), _) => {
                self.asks_about_runs = true;
                Word::Code(code.clone())
            }
            (_, Some((F::Concat, parts))) => Word::Joined(self.words(parts)?),
            (_, Some((F::Lower, [text]))) => Word::Lower(self.boxed(text)?),
            (_, Some((F::Upper, [text]))) => Word::Upper(self.boxed(text)?),
            (_, Some((F::Trim, [text]))) => Word::Trimmed(self.boxed(text)?),
            (_, Some((F::LastSegment, [text]))) => Word::LastSegment(self.boxed(text)?),
            (_, Some((F::Length, [list]))) if let Some([text, separator]) = list.args_of(F::Split) => {
                Word::ItemCount { text: self.boxed(text)?, separator: self.boxed(separator)? }
            }
            (_, Some((F::Length, [text]))) => Word::Length(self.boxed(text)?),
            (_, Some((F::Replace, [text, old, new]))) => {
                Word::Replaced { old: self.boxed(old)?, new: self.boxed(new)?, text: self.boxed(text)? }
            }
            (_, Some((F::Substring, [text, bounds @ ..]))) => {
                Word::Substring { bounds: self.words(bounds)?, text: self.boxed(text)? }
            }
            (_, Some((F::Index, [list, index]))) if let Some((text, separator)) = as_separated_text(list) => {
                let (text, separator) = (self.boxed(&text)?, self.boxed(&separator)?);
                Word::Item { text, separator, index: self.boxed(&as_number(index))? }
            }
            _ => Word::Variable(self.variable_for(value)?),
        })
    }

    fn boxed(&mut self, value: &Expr) -> Lowered<Box<Word>> {
        self.word(value).map(Box::new)
    }

    fn words(&mut self, values: &[Expr]) -> Lowered<Vec<Word>> {
        values.iter().map(|value| self.word(value)).collect()
    }

    /// An Actions expression reaches the script only through the environment, so that its text is never code.
    fn variable_for(&mut self, value: &Expr) -> Lowered<String> {
        if let Some(name) = as_env(value).filter(|name| is_shell_name(name)) {
            if let Some(earlier) = self.positions.get(name).and_then(|at| self.assignments.get_mut(*at)) {
                earlier.is_read_later = true;
            }
            return Ok(name.to_owned());
        }
        if let Some(name) = exported_by_runner(value) {
            return Ok(name);
        }
        let text = lower::text(value)?;
        text.limit_passed().map_or_else(|| Ok(self.given(text.clone())), |limit| Err(Inexpressible::Past(limit)))
    }

    fn given(&mut self, text: gh::Value) -> String {
        let known = self.given.iter().find(|(_, known)| **known == text).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| format!("{GIVEN}{}", self.given.len() + 1));
        self.given.insert(name.clone(), text);
        name
    }
}

/// A list as one text and the separator between its items.
fn as_separated_text(list: &Expr) -> Option<(Expr, Expr)> {
    if let Some([text, separator]) = list.args_of(F::Split) {
        return Some((text.clone(), separator.clone()));
    }
    let items: Vec<String> = list.args_of(F::Array)?.iter().map(Expr::constant).collect::<Option<_>>()?;
    let separator = [",", ";", "|", "\t"].into_iter().find(|mark| items.iter().all(|item| !item.contains(mark)))?;
    Some((Expr::text(items.join(separator)), Expr::text(separator)))
}

/// An index as Azure converts it, as far as that can be done before the run.
fn as_number(index: &Expr) -> Expr {
    match index.value().and_then(Value::as_index) {
        Some(known) => Expr::text(known.to_string()),
        None if index.ty() == Type::Bool => index.pick(Expr::text("1"), Expr::text("0")),
        None => index.clone(),
    }
}

fn has_line_break(word: &Word) -> bool {
    match word {
        Word::Text(text) | Word::Code(text) => text.contains('\n'),
        Word::Joined(parts) => parts.iter().any(has_line_break),
        Word::Lower(text) | Word::Upper(text) | Word::Trimmed(text) | Word::LastSegment(text) => has_line_break(text),
        Word::Substring { text, .. } | Word::Item { text, .. } => has_line_break(text),
        Word::Replaced { new, text, .. } => has_line_break(new) || has_line_break(text),
        Word::Variable(_) | Word::Length(_) | Word::ItemCount { .. } => false,
    }
}

/// Whether text from a setting or from a step's output can be in the value, and not just choose it.
fn holds_free_text(value: &Expr) -> bool {
    let is_free_text = |read: &Context| matches!(read, Context::Variable(_) | Context::Step(_, Field::Output(_)));
    value.ty() != Type::Bool
        && (as_host(value).is_some_and(|expr| expr.contexts().into_iter().any(is_free_text))
            || value.as_call().is_some_and(|(_, args)| args.iter().any(holds_free_text)))
}
