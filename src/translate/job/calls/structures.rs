//! What a use passes for the lists and mappings that its template's file takes as JSON.

use std::sync::Arc;

use crate::actions as gh;
use crate::azure::expr::{Expr, Symbol};
use crate::azure::template::Arguments;
use crate::azure::template::view::{Reading, Selector, Structure, View, repeated_for};
use crate::base::collections::HashMap;
use crate::translate::signature::{JobOutline, Refusal, Signature};
use crate::translate::values::variables::Variables;

/// GitHub's limit on the legs of a matrix.
const MOST_LEGS: usize = 256;

#[derive(Default)]
pub(super) struct Structures {
    /// By the parameter's name: the value, and the JSON that the call passes.
    passed: HashMap<String, (Structure, Expr)>,
    views: Vec<Arc<Symbol>>,
    /// What each view is in this use.
    values: HashMap<Arc<Symbol>, Expr>,
    /// The variables in each mapping that is a step's `env`.
    entries: HashMap<Arc<Symbol>, Vec<(String, Expr)>>,
}

fn refusal(symbol: &Symbol, why: &str) -> Refusal {
    Refusal::from(format!("`{}` is given {why}", symbol.name)).blaming([symbol.name.clone()])
}

fn readings_of<'s>(views: &'s [Arc<Symbol>], parameter: &'s Symbol) -> impl Iterator<Item = &'s View> {
    views.iter().filter(|view| view.name == parameter.name).filter_map(|view| View::of(view))
}

impl Structures {
    pub fn new(variables: &Variables, signature: &Signature, given: &Arguments) -> Result<Self, Refusal> {
        let mut structures = Self { views: signature.views.clone(), ..Self::default() };
        let symbols = signature.parameters.iter().map(|parameter| &parameter.symbol);
        for symbol in symbols.filter(|symbol| View::of(symbol).is_some()) {
            let read = |change: &dyn Fn(&Expr) -> Expr| {
                let why = "a text, or a list or mapping with parts that only some runs have";
                given.structure(&symbol.name, change).ok_or_else(|| refusal(symbol, why))
            };
            let (structure, as_written) = (read(&|text| variables.resolve(text))?, read(&Expr::clone)?.json());
            let (pasted, others): (Vec<&View>, Vec<&View>) =
                readings_of(&signature.views, symbol).partition(|view| view.reading == Reading::Json);
            let json = if as_written.value().is_some() && as_written.value() == symbol.default.as_ref() {
                as_written
            } else if pasted.is_empty() {
                structure.compact_json()
            } else {
                // Azure expands macros in the finished JSON, where a quote in their values would break it.
                variables.resolve(&as_written)
            };
            if !pasted.is_empty() && !others.is_empty() && json.holds().variable {
                return Err(refusal(symbol, "macros, and the template reads it both as JSON and by its parts"));
            }
            structures.passed.insert(symbol.name.clone(), (structure, json));
        }
        structures.read(&|view| view.repeated_list().is_none(), None)?;
        Ok(structures)
    }

    fn read(&mut self, is_wanted: &dyn Fn(&View) -> bool, item: Option<usize>) -> Result<(), Refusal> {
        for symbol in &self.views {
            let (Some(view), Some((structure, json))) = (View::of(symbol), self.passed.get(&symbol.name)) else {
                continue;
            };
            if !is_wanted(view) {
                continue;
            }
            let misfit = || refusal(symbol, "a list or mapping of another shape than the template's file reads");
            let value = if view.reading == Reading::Json { Some(json.clone()) } else { structure.read(view, item) };
            self.values.insert(symbol.clone(), value.ok_or_else(misfit)?);
            if view.reading == Reading::Entries {
                self.entries.insert(symbol.clone(), structure.entries(view, item).ok_or_else(misfit)?);
            }
        }
        Ok(())
    }

    /// The argument for a parameter that is a list or mapping.
    pub fn json(&self, parameter: &Symbol) -> Option<&Expr> {
        self.passed.get(&parameter.name).map(|(_, json)| json)
    }

    pub fn value_of(&self, view: &Arc<Symbol>) -> Option<&Expr> {
        self.values.get(view)
    }

    pub fn entries_of(&self, view: &Expr) -> Option<&[(String, Expr)]> {
        let Expr::Symbol(view) = view else { return None };
        self.entries.get(view).map(Vec::as_slice)
    }

    /// How many jobs of the use the callee's job stands for, if it is there at all.
    pub fn rounds(&self, job: &JobOutline) -> Result<usize, Refusal> {
        let Some((list, view, _)) = repeated_for(&job.guard) else { return Ok(1) };
        let count = self.passed.get(&list.name).and_then(|(structure, _)| structure.count(view));
        let count =
            count.ok_or_else(|| refusal(list, "what is no list, or one whose items only its own caller knows"))?;
        if count > MOST_LEGS { Err(refusal(list, "more items than a matrix can have")) } else { Ok(count) }
    }

    /// Reads the item for which a loop has made the job of the use.
    pub fn take_round(&mut self, job: &JobOutline, round: usize) -> Result<(), Refusal> {
        let Some((list, of_the_loop, _)) = repeated_for(&job.guard) else { return Ok(()) };
        self.views.retain(|view| view.name == list.name);
        self.read(&|view| view.repeated_list() == Some(&of_the_loop.path), Some(round))
    }
}

/// Lets a text that Actions does not have be null in the JSON, where the file reads that as empty too. It is shorter.
pub(super) fn allow_nulls(json: &mut gh::Value, parameter: &Symbol, signature: &Signature) {
    let is_by_name = |view: &View| {
        matches!(view.reading, Reading::Itself | Reading::Entries)
            && view.path.iter().all(|selector| matches!(selector, Selector::Field(_)))
    };
    if View::of(parameter).is_none() || !readings_of(&signature.views, parameter).all(is_by_name) {
        return;
    }
    for expr in json.exprs_mut() {
        if let gh::Expr::Call(_, args) = expr
            && let [gh::Expr::Call(function, inner)] = args.as_slice()
            && let ("format", [pattern, text]) = (function.as_str(), inner.as_slice())
            && *pattern == gh::Expr::text("{0}")
            && !text.contexts().iter().any(|read| read.root() == gh::Root::Github)
        {
            *args = vec![text.clone()];
        }
    }
}
