//! Shows that a callee, with a use's arguments put in, does what the use does where it stands.

mod builtins;
mod entries;
mod outlines;
mod texts;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::artifacts::Suffix;
use super::structures::Structures;
use crate::actions::{self as gh, Context};
use crate::azure::expr::text;
use crate::azure::expr::{Expr, Function as F, Source, Symbol, Trust, Type, logic};
use crate::azure::template::Arguments;
use crate::azure::template::view::View;
use crate::base::collections::{HashMap, HashSet, IndexMap};
use crate::scripts::quoting::Language;
use crate::translate::bind::Binder;
use crate::translate::names::env_name;
use crate::translate::plan::holes::is_absolute;
use crate::translate::signature::{Abilities, MacroDefault, Refusal, Signature, is_a_folder};
use crate::translate::values::{as_host, as_variable, variables_in};

pub(super) struct Comparison<'c, 'a> {
    pub binder: &'c mut Binder<'a>,
    /// By the parameter's name in lower case, with macros as symbols.
    pub arguments: HashMap<String, Expr>,
    pub structures: Structures,
    /// By the variable that stands for a built name, in lower case, what that macro is in this use.
    pub built: HashMap<String, Expr>,
    /// The runs in which the use is there.
    pub known: Expr,
    pub settings: HashMap<Context, Context>,
    /// The parameters, in lower case, and the exported names of the variables that the steps of this use read.
    pub used_parameters: BTreeSet<String>,
    pub used_variables: HashSet<String>,
    /// The same for the variables of the branches that this use does not take.
    pub unused_variables: HashSet<String>,
    /// The same for those that the callee's scripts may read from the environment.
    pub mentioned_variables: HashSet<String>,
    /// By the input that ends an artifact's name.
    pub suffixes: IndexMap<String, Suffix>,
    /// The arguments as Azure's template expressions see them, with their macros.
    as_written: HashMap<String, Expr>,
    /// The parameters, in lower case, that get a value of the run where the callee takes its default for an empty one.
    pub in_place_of_a_default: HashSet<String>,
    /// The tests of those whose result is the same once the macros are expanded, each with that result.
    settled_tests: HashMap<Expr, Expr>,
    /// The callee's inputs that reach scripts as an outsider's text does, and the variables in those.
    guarded_variables: HashSet<String>,
    pub passes_unknown_text: bool,
    pub unsplit: BTreeSet<String>,
    /// What the callee would have to paste for that text to mean the same, where that is likely to matter.
    pub would_paste: Abilities,
    /// The first argument that is code for a script and that the callee would take as text, with all that it must paste.
    pub passes_code: Option<Refusal>,
    /// By the parameter's name in lower case, how often the steps of this use read it, and where they paste it.
    reads: HashMap<String, (usize, Vec<Pasting>)>,
    /// The callee's variables, in lower case, whose text comes from its caller.
    from_the_caller: HashSet<String>,
    signature: &'c Signature,
    allows_spelt_out_defaults: bool,
    /// The variables that the callee's job defines.
    definitions: &'c [(String, Expr)],
}

/// A script's language, and source text that leads to the place in it where a parameter is pasted.
pub(super) type Pasting = (Language, &'static str);

impl<'c, 'a> Comparison<'c, 'a> {
    pub fn new(binder: &'c mut Binder<'a>, signature: &'c Signature, given: &Arguments) -> Result<Self, Refusal> {
        let (mut arguments, mut as_written): (HashMap<String, Expr>, HashMap<String, Expr>) = Default::default();
        let mut in_place_of_a_default: HashSet<String> = HashSet::default();
        let structures = Structures::new(&binder.plan.variables, signature, given)?;
        for symbol in signature.parameters.iter().map(|parameter| &parameter.symbol) {
            let key = symbol.name.to_lowercase();
            if let Some(json) = structures.json(symbol) {
                arguments.insert(key, json.clone());
                continue;
            }
            let is_a_list =
                || Refusal::from(format!("`{}` is given a list or mapping", symbol.name)).blaming([key.clone()]);
            let value = given.scalar(&key).ok_or_else(is_a_list)?;
            let value = if value == Expr::NULL { Expr::text("") } else { value };
            let is_default = value.value().is_some() && value.value() == symbol.default.as_ref();
            as_written.insert(key.clone(), value.clone());
            let argument = match MacroDefault::of(symbol, signature.callee.form) {
                Some(MacroDefault::WhenEmpty) if is_default => Expr::text(""),
                // The callee expands the macros of its own choices.
                None if is_default => value,
                _ => binder.plan.variables.resolve(&value),
            };
            if MacroDefault::of(symbol, signature.callee.form) == Some(MacroDefault::WhenEmpty)
                && argument.value().is_none()
            {
                in_place_of_a_default.insert(key.clone());
            }
            arguments.insert(key, argument);
        }
        let mut comparison = Self {
            binder,
            arguments,
            structures,
            unsplit: BTreeSet::new(),
            built: HashMap::default(),
            known: Expr::TRUE,
            settings: HashMap::default(),
            used_parameters: BTreeSet::new(),
            used_variables: HashSet::default(),
            unused_variables: HashSet::default(),
            mentioned_variables: HashSet::default(),
            suffixes: IndexMap::default(),
            as_written,
            in_place_of_a_default,
            settled_tests: HashMap::default(),
            guarded_variables: variables_made_of(signature, Trust::Outsider),
            passes_unknown_text: false,
            would_paste: Abilities::default(),
            reads: HashMap::default(),
            signature,
            allows_spelt_out_defaults: false,
            passes_code: None,
            definitions: &[],
            from_the_caller: variables_made_of(signature, Trust::Operator),
        };
        for (stand_in, name) in &signature.callee.built_names {
            let name = comparison.with_arguments(name).constant();
            let name = name.ok_or_else(|| format!("only the run knows the name of the macro `$({stand_in})`"))?;
            let value = comparison.binder.plan.variables.resolve(&Expr::text(format!("$({name})")));
            comparison.built.insert(stand_in.to_lowercase(), value);
        }
        signature.argument_tests.iter().for_each(|test| comparison.settle(test));
        Ok(comparison)
    }

    /// Azure tests an argument before its macros are expanded, and the callee after. For a macro that names a folder,
    /// that makes no difference if the test has the same result for the folders of every runner.
    fn settle(&mut self, test: &Expr) {
        const FOLDERS: [&str; 3] = ["/home/runner/work/_temp", "D:\\a\\_temp", "@RUNNER_TEMP@"];
        let Some((F::Contains | F::StartsWith | F::EndsWith | F::Eq, [Expr::Symbol(symbol), wanted])) = test.as_call()
        else {
            return;
        };
        let written = self
            .as_written
            .get(&symbol.name.to_lowercase())
            .filter(|_| symbol.source == Source::Parameter && wanted.value().is_some());
        let Some(written) = written
            .filter(|text| text::macros(text).next().is_some() && !self.settled_tests.contains_key(test))
            .cloned()
        else {
            return;
        };
        let tested = |value: &Expr| test.rewrite(&mut |part| matches!(part, Expr::Symbol(_)).then(|| value.clone()));
        let resolved = self.binder.plan.variables.resolve(&written);
        let expanded = self.binder.plan.variables.expand(&resolved);
        let result = |value: &Expr| match logic::cases(value) {
            Some(cases) => Expr::any(cases.iter().map(|(guard, text)| guard.and(&tested(text)))),
            None => tested(value),
        };
        let in_azure = result(&written);
        let agrees = |folder: &&str| {
            let own =
                result(&expanded.rewrite(&mut |part| {
                    as_variable(part).filter(|name| is_a_folder(name)).map(|_| Expr::text(*folder))
                }));
            own == in_azure || (logic::implies(&own, &in_azure) && logic::implies(&in_azure, &own))
        };
        if FOLDERS.iter().all(agrees) {
            self.settled_tests.insert(test.clone(), tested(&written));
        }
    }

    /// A value of the callee, as it is in this use.
    pub fn with_arguments(&self, value: &Expr) -> Expr {
        let argument = |part: &Expr| match part {
            Expr::Symbol(symbol) if View::of(symbol).is_some() => self.structures.value_of(symbol),
            Expr::Symbol(symbol) if symbol.source == Source::Parameter => {
                self.arguments.get(&symbol.name.to_lowercase())
            }
            _ => None,
        };
        value.rewrite(&mut |part| {
            if let Some(result) = part.as_call().and_then(|_| self.settled_tests.get(part)) {
                return Some(result.clone());
            }
            if self.is_known_to_be_absolute(part) {
                return Some(Expr::TRUE);
            }
            if let Some([first @ Expr::Symbol(symbol), _]) = part.args_of(F::Coalesce)
                && self.in_place_of_a_default.contains(&symbol.name.to_lowercase())
                && let Some(given) = argument(first)
            {
                return Some(given.clone());
            }
            // The callee asks whether an input is one of its choices, whose macros it must then expand.
            let is_macro = |side: &Expr| side.value().is_some() && text::macros(side).next().is_some();
            if let Some(sides) = part.args_of(F::Eq)
                && sides.iter().any(is_macro)
                && sides.iter().filter_map(argument).any(|given| given.holds().variable)
            {
                return Some(Expr::FALSE);
            }
            argument(part).or_else(|| self.built.get(&as_variable(part)?.to_lowercase())).cloned()
        })
    }

    /// Whether this is the callee's test for an absolute path, of an argument that starts with a folder of the agent.
    fn is_known_to_be_absolute(&self, test: &Expr) -> bool {
        let Some(symbol) = test.args_of(F::Or).and_then(|_| test.symbols().next()) else { return false };
        let argument = self.structures.value_of(symbol).or_else(|| self.arguments.get(&symbol.name.to_lowercase()));
        let start = argument.and_then(|argument| argument.operands(F::Concat).first());
        start.and_then(as_variable).is_some_and(is_a_folder) && *test == is_absolute(&Expr::Symbol(symbol.clone()))
    }

    /// Whether a guard of the callee can hold in this use.
    pub fn can_hold(&self, guard: &Expr) -> bool {
        logic::can_hold(&self.known.and(&self.with_arguments(guard)))
    }

    pub fn note_use_of(&mut self, value: &Expr) {
        let parameters = value.symbols().filter(|symbol| symbol.source == Source::Parameter);
        for name in parameters.map(|symbol| symbol.name.to_lowercase()) {
            self.reads.entry(name.clone()).or_default().0 += 1;
            self.used_parameters.insert(name);
        }
        self.used_variables.extend(variables_in(value).map(env_name));
    }

    /// The places where the steps of this use paste the parameter. `None` if they do anything else with it.
    pub fn only_pasted_at(&self, parameter: &str) -> Option<&[Pasting]> {
        let (count, places) = self.reads.get(parameter)?;
        (*count == places.len()).then_some(places)
    }

    /// What the callee has to paste for the value to be source text: the inputs that the value is made of.
    fn pasting_of(&self, value: &Expr) -> Abilities {
        let (mut needs, mut pending, mut seen) = (Abilities::default(), vec![value], HashSet::default());
        while let Some(value) = pending.pop() {
            let is_free_text = |symbol: &&Arc<Symbol>| {
                symbol.source == Source::Parameter && symbol.ty == Type::String && symbol.values.is_empty()
            };
            needs.pasted_parameters.extend(value.symbols().filter(is_free_text).map(|symbol| symbol.name.clone()));
            for name in variables_in(value).map(str::to_lowercase).filter(|name| seen.insert(name.clone())) {
                match self.definitions.iter().find(|(defined, _)| defined.eq_ignore_ascii_case(&name)) {
                    Some((_, definition)) => pending.push(definition),
                    None if self.signature.interface.variables.contains_key(&name) => {
                        needs.pasted_variables.insert(name);
                    }
                    None => {}
                }
            }
        }
        needs
    }

    /// The callee's value and the use's, each with the job's variables put in and in the form in which they compare.
    fn pair(&mut self, of_callee: &Expr, of_use: &Expr) -> [Expr; 2] {
        self.note_use_of(of_callee);
        let mut settings: [Vec<Context>; 2] = Default::default();
        let [for_callee, for_use] = &mut settings;
        let pair =
            [(self.with_arguments(of_callee), for_callee), (of_use.clone(), for_use)].map(|(value, settings)| {
                let value = logic::simplify(&self.binder.plan.variables.expand(&value), &self.known);
                anonymous(&value, settings)
            });
        let [of_callee, of_use] = settings;
        for (own, given) in of_callee.into_iter().zip(of_use) {
            if *self.settings.entry(own).or_insert_with(|| given.clone()) != given {
                return [Expr::TRUE, Expr::FALSE];
            }
        }
        pair
    }

    pub fn is_same_test(&mut self, of_callee: &Expr, of_use: &Expr) -> bool {
        let [left, right] = self.pair(of_callee, of_use).map(|test| test.truthy());
        let follows = |from: &Expr, to: &Expr| logic::implies(&self.known.and(from), to);
        left == right || (follows(&left, &right) && follows(&right, &left))
    }

    pub fn is_same_value(&mut self, of_callee: &Expr, of_use: &Expr) -> bool {
        let [left, right] = self.pair(of_callee, of_use);
        left.stringified() == right.stringified()
    }
}

const OTHERWISE: &str = "is converted differently for these arguments than for any";

/// The callee's variables, in lower case, that hold inputs which it trusts no more than this.
fn variables_made_of(signature: &Signature, trust: Trust) -> HashSet<String> {
    let read = signature.interface.variables.iter();
    let read = read.filter(|(_, read)| {
        let abilities = &signature.callee.variant.abilities;
        let is_pasted = abilities.pastes_variable(&read.variable, &read.input);
        (trust < Trust::Outsider && !is_pasted) || signature.callee.guarded.contains(&read.input)
    });
    let mut names: HashSet<String> = read.map(|(name, _)| name.clone()).collect();
    loop {
        let count = names.len();
        for (name, value) in signature.interface.jobs.iter().flat_map(|job| &job.variables) {
            if value.trust() >= trust || variables_in(value).any(|read| names.contains(&read.to_lowercase())) {
                names.insert(name.to_lowercase());
            }
        }
        if names.len() == count {
            return names;
        }
    }
}

/// The value without the ids of steps and the names of secrets and variables, which are added to `settings`.
fn anonymous(value: &Expr, settings: &mut Vec<Context>) -> Expr {
    value.rewrite(&mut |part| {
        let mut read = as_host(part)?.clone();
        let mut is_changed = false;
        read.visit_mut(&mut |inner| {
            let gh::Expr::Context(context) = inner else { return };
            if matches!(context, Context::Secret(_) | Context::Variable(_)) {
                settings.push(context.clone());
            }
            if let Context::Secret(name) | Context::Variable(name) | Context::Step(name, _) = context {
                name.clear();
                is_changed = true;
            }
        });
        is_changed.then(|| Symbol::new(Source::Host, read.to_string(), part.ty()).into())
    })
}
