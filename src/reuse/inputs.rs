//! The inputs of one extracted file: their names, types and defaults, and what each use passes.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::marks::Mark;
use super::naming::{self, Name, Place};
use crate::source::TemplateUse;
use crate::translate::{Unique, identifier};
use crate::workflow::{self as gh, Comparison, Expr, InputKind, Piece, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Action,
    Workflow,
}

impl Callee {
    /// Whether it can evaluate a free expression by itself, to the same value.
    pub fn reads(self, expr: &Expr) -> bool {
        let contexts: &[&str] = if self == Self::Action { &["github", "runner", "env"] } else { &["github", "vars"] };
        expr.paths().iter().all(|path| contexts.contains(&path.split('.').next().unwrap_or_default()))
    }
}

struct Input {
    name: String,
    description: String,
    mark: Mark,
    /// By use; `None` where the use never reads it.
    values: Vec<Option<Value>>,
}

/// What makes two differences one input: their type, their values and, for a flag, its parameter.
type Identity = (Mark, Vec<Option<Value>>, Option<String>);

pub struct Inputs<'a> {
    pub callee: Callee,
    count: usize,
    /// Each parameter's argument, by use.
    arguments: IndexMap<&'a str, Vec<&'a str>>,
    inputs: Vec<Input>,
    by_values: HashMap<Identity, usize>,
    by_wanted_name: HashMap<String, usize>,
    names: Unique,
}

impl<'a> Inputs<'a> {
    pub fn new(callee: Callee, uses: &[Option<&'a Arc<TemplateUse>>], names: Unique) -> Self {
        let mut arguments: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for (index, template) in uses.iter().enumerate() {
            for (name, argument) in template.iter().flat_map(|template| &template.arguments) {
                if let Some(own) = arguments.entry(name).or_insert_with(|| vec![""; uses.len()]).get_mut(index) {
                    *own = argument;
                }
            }
        }
        let (by_values, by_wanted_name) = (HashMap::new(), HashMap::new());
        Self { callee, count: uses.len(), arguments, inputs: Vec::new(), by_values, by_wanted_name, names }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The parameters in which some of `uses` differ, with their arguments.
    pub fn varying(&self, uses: &[usize]) -> Vec<(&'a str, Vec<&'a str>)> {
        let of_uses =
            |all: &Vec<&'a str>| uses.iter().filter_map(|&index| all.get(index).copied()).collect::<Vec<&str>>();
        let arguments = self.arguments.iter().map(|(name, all)| (*name, of_uses(all)));
        arguments.filter(|(_, values)| values.iter().any(|value| Some(value) != values.first())).collect()
    }

    /// What stands in the callee for a marked part that is `exprs` in the uses.
    pub fn expr(&mut self, mark: Mark, exprs: Vec<Expr>, place: &Place<'_>) -> Expr {
        if let Some(first) = exprs.first().filter(|first| self.callee.reads(first) && exprs.iter().all(|e| e == *first))
        {
            return first.clone();
        }
        let is_action = self.callee == Callee::Action;
        let pass = |expr: Expr| match (mark, expr) {
            (Mark::Test | Mark::Number, Expr::Bare(word)) if is_action => word.into(),
            (Mark::Test, expr) if Mark::for_type(&expr) != Mark::Test => Expr::Not(Box::new(expr.negated())).into(),
            (Mark::Json, expr) => Expr::call("toJSON", [expr]).into(),
            (_, expr) => Value::from(expr),
        };
        let input = self.input(mark, exprs.into_iter().map(pass).collect(), place);
        match mark {
            Mark::Test if is_action => input.compare(Comparison::Eq, Expr::text("true")),
            Mark::Json | Mark::Number if is_action || mark == Mark::Json => Expr::call("fromJSON", [input]),
            _ => input,
        }
    }

    pub fn input(&mut self, mark: Mark, mut given: Vec<Value>, place: &Place<'_>) -> Expr {
        let is_flag = |value: &Value| Mark::for_type(&flag(value)) == Mark::Test;
        let mark = match mark {
            // A boolean prints as the same text.
            Mark::Piece if given.iter().all(is_flag) => Mark::Test,
            Mark::Piece | Mark::Json => Mark::String,
            other => other,
        };
        if (mark, self.callee) == (Mark::Test, Callee::Workflow) {
            given.iter_mut().for_each(|value| *value = flag(value).into());
        }
        let mut values: Vec<Option<Value>> = vec![None; self.count];
        for (&index, value) in place.uses.iter().zip(&given) {
            values.get_mut(index).into_iter().for_each(|own| *own = Some(value.clone()));
        }
        let name = naming::name(mark, &given, &self.varying(place.uses), place);
        // Flags often agree by chance, so those of different parameters are kept apart.
        let key = (mark, values, (mark == Mark::Test && name.is_of_a_parameter).then(|| name.wanted.clone()));
        let index = self.by_values.get(&key).copied().unwrap_or_else(|| self.add(mark, &key.1, name));
        self.by_values.insert(key, index);
        let context = if mark == Mark::Secret { "secrets" } else { "inputs" };
        Expr::path(format!("{context}.{}", self.inputs.get(index).map_or("", |input| &input.name)))
    }

    /// Adds an input, unless one of the same name agrees wherever both have a value.
    fn add(&mut self, mark: Mark, values: &[Option<Value>], Name { wanted, description, .. }: Name) -> usize {
        let wanted = if mark == Mark::Secret { identifier(&wanted).replace('-', "_") } else { identifier(&wanted) };
        if let Some(&index) = self.by_wanted_name.get(&wanted)
            && let Some(known) = self.inputs.get_mut(index).filter(|known| known.mark == mark)
            && known.values.iter().zip(values).all(|(old, new)| old.is_none() || new.is_none() || old == new)
        {
            known
                .values
                .iter_mut()
                .zip(values)
                .filter(|(old, _)| old.is_none())
                .for_each(|(old, new)| old.clone_from(new));
            return index;
        }
        let name = self.names.take(&wanted, if mark == Mark::Secret { '_' } else { '-' });
        self.by_wanted_name.entry(wanted).or_insert(self.inputs.len());
        self.inputs.push(Input { name, description, mark, values: values.to_vec() });
        self.inputs.len() - 1
    }

    /// The inputs, each with the value that most uses pass as its default, and the names of the secrets.
    pub fn declared(&self) -> (Vec<gh::Input>, Vec<String>) {
        let declare = |input: &Input| {
            let mut counts: IndexMap<&str, usize> = IndexMap::new();
            let constants = input.values.iter().flatten().filter_map(constant).filter(|text| !text.contains("${{"));
            constants.for_each(|text| *counts.entry(text).or_default() += 1);
            let is_usual = |(text, count): &(&str, usize)| *count > 1 || ["", "false"].contains(text);
            let usual = counts.into_iter().rev().filter(is_usual).max_by_key(|(_, count)| *count).map(|(text, _)| text);
            let (kind, nothing) = match input.mark {
                Mark::Test => (InputKind::Boolean, "false"),
                Mark::Number => (InputKind::Number, "0"),
                _ => (InputKind::String, ""),
            };
            let default = usual.or(input.values.contains(&None).then_some(nothing)).map(str::to_owned);
            let description = (self.callee == Callee::Action).then(|| input.description.clone());
            gh::Input { name: input.name.clone(), comments: Vec::new(), description, kind, default }
        };
        let (secrets, plain): (Vec<&Input>, Vec<&Input>) =
            self.inputs.iter().partition(|input| input.mark == Mark::Secret);
        (plain.into_iter().map(declare).collect(), secrets.into_iter().map(|input| input.name.clone()).collect())
    }

    /// What a use passes as inputs, and as secrets. Defaults are spelt out, so that calls of one file look alike.
    pub fn passed(&self, index: usize, declared: &[gh::Input]) -> (Values, Values) {
        let (secrets, plain): (Vec<&Input>, Vec<&Input>) =
            self.inputs.iter().partition(|input| input.mark == Mark::Secret);
        let own = |input: &Input| input.values.get(index).cloned().flatten();
        let with = plain.into_iter().zip(declared).map(|(input, declared)| {
            let default = declared.default.as_deref().unwrap_or_default();
            let is_typed = self.callee == Callee::Workflow && input.mark != Mark::String;
            let value =
                own(input).unwrap_or_else(|| if is_typed { Expr::bare(default).into() } else { default.into() });
            let value = match value.pieces() {
                [Piece::Expr(only)]
                    if self.callee == Callee::Workflow && !is_typed && Mark::for_type(only) != Mark::String =>
                {
                    Expr::call("format", [Expr::text("{0}"), only.clone()]).into()
                }
                // A linter reads these words as other types, even in quotes.
                [Piece::Text(word)]
                    if self.callee == Callee::Workflow && ["true", "false", "null"].contains(&word.as_str()) =>
                {
                    Expr::call("format", [Expr::text("{0}"), Expr::text(word)]).into()
                }
                _ => value,
            };
            (input.name.clone(), value)
        });
        (with.collect(), secrets.into_iter().filter_map(|input| Some((input.name.clone(), own(input)?))).collect())
    }
}

fn bare(value: &Value) -> Option<&str> {
    if let [Piece::Expr(Expr::Bare(word))] = value.pieces() { Some(word) } else { None }
}

pub fn constant(value: &Value) -> Option<&str> {
    value.constant().or_else(|| bare(value))
}

/// The text as one expression, with `true` and `false` as booleans.
fn flag(value: &Value) -> Expr {
    value.constant().filter(|text| ["true", "false"].contains(text)).map_or_else(|| value.to_expr(), Expr::bare)
}
