//! Replaces the variables and parameters in a value by the contexts of Actions that hold them.

use super::dependencies::Scope;
use super::{Binder, Environment, Reader, Site};
use crate::actions::{self as gh, Comparison, Context, Key};
use crate::azure::expr::{Expr, Function as F, Source, Symbol, Trust, Type, Value, logic};
use crate::base::finding::{Code, Difference};
use crate::translate::names::{env_name, setting_name};
use crate::translate::tables::{VARIABLES, matches, matches_in_any_case};
use crate::translate::values::lower::Inexpressible;
use crate::translate::values::macros::path_of;
use crate::translate::values::variables::Variables;
use crate::translate::values::{
    as_env, as_variable, event_is, host, host_symbol, lower, macros, not_cancelled, run_number, snippet, variable,
};

/// How deep predefined variables may refer to each other; a run number whose format names itself would not stop.
const PREDEFINED_DEPTH: usize = 8;

impl Binder<'_> {
    /// For a text of the pipeline, whose macros are not yet symbols.
    pub fn bind_text(&mut self, text: &Expr, site: impl Into<Site>) -> Expr {
        let resolved = self.plan.variables.resolve(text);
        self.bind(&resolved, site)
    }

    /// In a step, a variable that is exported is read from `env`. Elsewhere its definition is put in.
    pub fn bind(&mut self, value: &Expr, site: impl Into<Site>) -> Expr {
        let site: Site = site.into();
        if value.value().is_some() {
            return value.clone();
        }
        if !site.key.is_in_step() {
            return self.bind_inlined(value, site);
        }
        let through_env = value.rewrite(&mut |part| {
            let name = as_variable(part)?.to_lowercase();
            self.environment.exported.get(&name).filter(|_| !self.writes.values.contains_key(&name)).cloned()
        });
        self.bind_inlined(&through_env, site)
    }

    pub fn bind_variable(&mut self, name: &str) -> Expr {
        self.bind(&variable(name), Key::Step)
    }

    /// Puts in the definitions of variables, down to what the YAML does not define.
    pub fn bind_inlined(&mut self, value: &Expr, site: impl Into<Site>) -> Expr {
        let site: Site = site.into();
        if value.value().is_some() {
            return value.clone();
        }
        let expanded = self.plan.variables.expand(value);
        let mut bound = expanded.rewrite(&mut |part| self.leaf(part, site));
        if bound.walk().any(|part| part.args_of(F::Date).is_some()) {
            let is_shared = self.overview.shares_clock && site.depth == 0;
            let mut clock = |date: Expr, pattern: &str| match is_shared {
                true if self.shared.gates.gives("START_DATE") => {
                    self.in_gate(&date, &format!("START_DATE_{}", run_number::pattern_in_a_name(pattern)))
                }
                true => self.in_gate(&date, "START_DATE"),
                false => date,
            };
            bound = run_number::with_dates(&bound, &mut clock);
        }
        if bound.holds().test && bound.walk().any(orders_digits_as_text) {
            self.note(
                Difference::NUMBER_ORDERED_AS_TEXT,
                "with a variable on the left, a number is ordered as text, as in Azure: 10 comes before 9",
            );
        }
        logic::simplify(&bound, &Expr::TRUE)
    }

    /// Binds a condition that sees other variables than the job's steps do.
    pub fn bind_among(&mut self, variables: Variables, condition: &Expr, site: Site) -> Expr {
        let own = std::mem::replace(&mut self.plan.variables, variables);
        let bound = self.bind_inlined(condition, site);
        self.plan.variables = own;
        bound
    }

    /// A step's condition, joined with the guard under which the step is there.
    pub fn step_test(&mut self, guard: &Expr, condition: &Expr) -> Expr {
        let statuses = macros::references(condition).rewrite(&mut |part| match part.as_call()? {
            (F::SucceededOrFailed, _) => Some(not_cancelled()),
            (function @ (F::Succeeded | F::Failed), _) => Some(Expr::call(function, Vec::new())),
            _ => None,
        });
        // A guard was settled before the run, so it sees no variable that a step sets.
        let guard = self.bind_inlined(guard, Key::JobCondition);
        logic::simplify(&self.bind(&statuses, Key::StepCondition).and(&guard), &Expr::TRUE)
    }

    /// `None` for a part that is bound by binding what is in it.
    fn leaf(&mut self, part: &Expr, site: Site) -> Option<Expr> {
        match (part, part.as_call()) {
            (Expr::Symbol(symbol), _) if symbol.source == Source::Parameter => {
                Some(self.as_the_caller_gives_it(symbol, self.parameter(symbol), site))
            }
            (Expr::Symbol(symbol), _) if symbol.source == Source::Variable => Some(self.undefined(&symbol.name, site)),
            (_, Some((F::Always, _))) => Some(Expr::TRUE),
            (_, Some((F::Counter, args))) => Some(self.counter(args.get(1), site)),
            (_, Some((F::Date, [_, pattern]))) => Some(Expr::call(F::Date, vec![Expr::NULL, pattern.clone()])),
            // Actions has no patterns for dates, and a pattern that only the run knows may hold one.
            (_, Some((F::Format, args))) if args.iter().any(is_start_time) => Some(self.without_counterpart(part)),
            (_, Some((F::ConvertToJson, [object]))) if let Some((context, keys)) = path_with_stars(object) => {
                let scope = Scope::of(context, site.reader)?;
                let keys: Vec<String> = keys.iter().map(Expr::constant).collect::<Option<_>>()?;
                self.dependencies_as_json(scope, &keys)
            }
            _ => {
                let (context, keys) = path_with_stars(part)?;
                let value = if context == "variables" {
                    self.variable_at(&keys, site)
                } else {
                    self.property(context, &keys, site)
                };
                Some(value.unwrap_or_else(|| self.without_counterpart(part)))
            }
        }
    }

    /// A property of one of Azure's run-time contexts. A key that has few values is looked up for each of them.
    fn property(&mut self, context: &str, keys: &[Expr], site: Site) -> Option<Expr> {
        let keys: Vec<Expr> = keys.iter().map(|key| self.bind_inlined(key, site)).collect();
        let cases = logic::product(keys.iter().map(logic::cases).collect::<Option<_>>()?)?;
        let mut arms: Vec<(Expr, Expr)> = Vec::new();
        for (guard, keys) in cases {
            let keys: Vec<String> = keys.iter().map(Expr::constant).collect::<Option<_>>()?;
            let value = match context {
                "pipeline" => Expr::call(F::Date, vec![Expr::NULL, Expr::text("yyyy-MM-dd HH:mm:ss+00:00")]),
                "resources" => self.undefined(&format!("resources.{}", keys.join(".")), site),
                _ => self.dependency(Scope::of(context, site.reader)?, &keys)?,
            };
            arms.push((guard, value));
        }
        Some(logic::select(arms.into_iter()))
    }

    fn without_counterpart(&mut self, part: &Expr) -> Expr {
        self.report(Inexpressible::NoCounterpart(part.clone()).at(self.span()));
        Expr::NULL
    }

    fn counter(&mut self, seed: Option<&Expr>, site: Site) -> Expr {
        self.note(
            Difference::COUNTER_NEVER_RESTARTS,
            "`counter` follows `github.run_number`: it does not restart when its prefix changes, and starts anew on GitHub",
        );
        let offset = i64::from(self.facts.entry.settings.run_number_offset);
        let seed = seed.map_or(Expr::NULL, |seed| self.bind_inlined(seed, site));
        match seed.constant().map(|text| if text.is_empty() { Ok(0) } else { text.trim().parse::<i32>() }) {
            Some(Ok(seed)) => run_number::count_from(i64::from(seed) + offset, 1),
            Some(Err(_)) => self.without_counterpart(&Expr::call(F::Counter, vec![Expr::text("…"), seed])),
            None => {
                // The command's pieces mean nothing apart, so it is worked out here, as a whole.
                let command = run_number::count_from_seed(&self.only_variables(&seed), offset);
                self.looked_up(command, "counter", site)
            }
        }
    }

    /// A root parameter keeps its default on every trigger, where `inputs` is empty.
    fn parameter(&self, symbol: &Symbol) -> Expr {
        let name = self.facts.input_names.get(&symbol.name).unwrap_or(&symbol.name);
        let given = gh::Expr::from(Context::Input(name.clone()));
        let typed = |expr: gh::Expr| {
            let Symbol { name, source, payload, .. } = host_symbol(expr, symbol.ty);
            Expr::from(Symbol { name, source, payload, ..symbol.clone() })
        };
        let default = symbol.default.as_ref().filter(|_| self.facts.has_automatic_trigger);
        let Some(default) = default.filter(|default| default.is_truthy() || symbol.ty == Type::Number) else {
            return typed(given);
        };
        let can_be_falsy = symbol.values.is_empty() || !symbol.values.iter().all(Value::is_truthy);
        if symbol.ty == Type::Bool {
            event_is("workflow_dispatch").negated().or(&typed(given))
        } else if can_be_falsy && default.is_truthy() {
            let event = gh::Expr::from(Context::github("event_name"));
            let is_automatic = event.compare(Comparison::Ne, gh::Expr::text("workflow_dispatch"));
            typed(gh::Expr::any([gh::Expr::all([is_automatic, lower::constant(default)]), given]))
        } else {
            typed(gh::Expr::any([given, lower::constant(default)]))
        }
    }

    /// A variable for which no definition of the YAML counts.
    fn undefined(&mut self, name: &str, site: Site) -> Expr {
        let (key, lower_name) = (site.key, name.to_lowercase());
        let written = self.writes.values.get(&lower_name).filter(|_| key.is_in_step()).cloned();
        if let Some(value) = written.or_else(|| self.writes.output(name)) {
            return value;
        }
        if let Some(input) = self.read_from_the_caller(name, site) {
            return input;
        }
        if site.depth + 1 >= PREDEFINED_DEPTH {
            self.note(Code::UntranslatableValue, "the run's `name:` is made of the run number that it defines");
            return Expr::NULL;
        }
        if let Some(value) = self.predefined(name, Site { depth: site.depth + 1, ..site }) {
            return value;
        }
        if self.is_machine_variable(name) {
            let value = snippet(super::machine::machine_variable(name, &self.plan.runner.windows), Trust::Maintainer);
            self.computations.hints.insert(value.clone(), format!("MACHINE_{}", env_name(name)));
            return value;
        }
        if site.reader == Reader::Environment && self.plan.writes(name) && !self.is_kept_outside(name) {
            return Expr::text(format!("$({name})"));
        }
        let mut sources = if key.is_in_step() { self.writes.possible_sources(name) } else { Vec::new() };
        if self.writes.is_named_by_a_writer(name) && !sources.is_empty() {
            return Expr::call(F::Coalesce, sources);
        }
        if self.plan.matrix.has_unknown_keys && key != Key::JobCondition {
            sources.push(host(Context::Matrix(setting_name(name))));
        }
        if !sources.is_empty() {
            self.shared.checklist.maybe_set_by_steps.insert(lower_name.clone());
        }
        self.writes.read_outside.insert(lower_name);
        let outside = self.outside(name);
        // With further sources the choice stays long, and is better kept in one place.
        let is_in_env =
            matches!(sources.as_slice(), [only] if as_env(only).is_some()) && !macros::may_be_a_command(name);
        sources
            .push(is_in_env.then(|| self.secret_beside_the_environment(name, &outside)).flatten().unwrap_or(outside));
        Expr::call(F::Coalesce, sources)
    }

    /// Exports the plain variable of a name that a script may also set, as Azure does. The environment then holds
    /// either, and only a secret of that name is left to be read beside it.
    fn secret_beside_the_environment(&mut self, name: &str, outside: &Expr) -> Option<Expr> {
        let [secret, plain] = outside.args_of(F::Coalesce)? else { return None };
        let key = env_name(name);
        let must_stay_unset = self.plan.scans.iter().any(|scan| scan.tested_for_presence.contains(&key));
        // Where no such variable is created, the export is empty, and would blank one that the machine has.
        let may_be_the_machines = self.plan.runner.is_private()
            || self.unit.job.container.is_some()
            || self.is_machine_variable(&key)
            || name == key
            || key.ends_with("_PROXY");
        let is_likely_a_secret = super::secrets::SIGNS_OF_A_SECRET.iter().any(|sign| key.contains(sign));
        let can_be_exported = Environment::allows(&key) && !self.facts.pipeline.is_template && !must_stay_unset;
        if !self.is_secret(secret) || !can_be_exported || may_be_the_machines || is_likely_a_secret {
            return None;
        }
        let text = lower::text_fit_for(plain, Key::JobEnv)?;
        if !self.environment.env.values.contains_key(&key) && self.environment.names.insert(key.clone()) {
            self.environment.env.values.insert(key.clone(), text.clone());
        }
        (self.environment.env.values.get(&key) == Some(&text)).then(|| secret.clone())
    }

    /// Whether the name is of the machine's own environment, where only Windows ignores case.
    pub fn is_machine_variable(&self, name: &str) -> bool {
        let on_windows = !self.plan.runner.windows.is_false();
        let is_it =
            |pattern: &&str| if on_windows { matches_in_any_case(pattern, name) } else { matches(pattern, name) };
        VARIABLES.machine.iter().any(is_it)
    }
}

/// The context and the keys of `context.a['b']`, with the text `*` for each `.*`.
fn path_with_stars(value: &Expr) -> Option<(&str, Vec<Expr>)> {
    let (base, key) = match (value, value.as_call()) {
        (Expr::Name(context), _) => return Some((context, Vec::new())),
        (_, Some((F::Index, [base, key]))) => (base, key.clone()),
        (_, Some((F::Filter, [base]))) => (base, Expr::text("*")),
        _ => return None,
    };
    let (context, mut keys) = path_with_stars(base)?;
    keys.push(key);
    Some((context, keys))
}

fn is_start_time(value: &Expr) -> bool {
    path_of(value).is_some_and(|(context, _)| context == "pipeline")
}

fn orders_digits_as_text(test: &Expr) -> bool {
    let is_digits = |right: &Expr| {
        right.ty() == Type::String && right.constant().is_some_and(|text| Value::parse_number(&text).is_some())
    };
    matches!(test.as_call(), Some((F::Lt | F::Le | F::Gt | F::Ge, [_, right])) if is_digits(right))
}
