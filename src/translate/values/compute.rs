//! Moves into steps what no Actions expression can give: string functions, dates, and the machine's own values.

use super::lower::{Inexpressible, Lowered};
use super::setter::{SECRET_OUTPUT, Setter};
use super::{as_env, as_host, contexts_in, env, host_from, host_symbol, lower, shell};
use crate::actions::{self as gh, Root};
use crate::azure::expr::{Expr, Function as F, Trust, Type, Value, logic};
use crate::base::collections::{HashMap, HashSet};
use crate::base::limits;
use crate::base::unique::Unique;

/// The name for a value that has none, which no script or tool of the pipeline will read by chance.
pub const UNNAMED: &str = "ADO2GHA_VALUE";

/// The values that a job has worked out, and the steps for those that it has yet to.
#[derive(Clone, Debug, Default)]
pub struct Computations {
    pending: Vec<Setter>,
    last_pending: Option<(String, Expr)>,
    computed: HashMap<Expr, String>,
    /// The step output that holds each value that was computed from a secret.
    computed_secrets: HashMap<Expr, Expr>,
    /// The names to prefer for values.
    pub hints: HashMap<Expr, String>,
    pub names: Unique,
    /// A call can pass several lines, and the form that starts a run cannot.
    pub inputs_may_have_lines: bool,
    /// The variables that hold the text of such an input.
    with_lines: HashSet<String>,
}

impl Computations {
    /// Has a step export the value under the name.
    pub fn assign(&mut self, name: &str, value: &Expr) -> Lowered<()> {
        let ready = self.prepare(&value.stringified())?;
        let is_pending = self.last_pending.as_ref().is_some_and(|(last, value)| last == name && *value == ready);
        if as_env(&ready) == Some(name) || is_pending {
            return Ok(());
        }
        let mut setter =
            self.pending.pop_if(|last| last.takes_more() && !last.is_too_early_for(&ready)).unwrap_or_default();
        let is_from_a_call = |part: &Expr| match as_host(part).filter(|_| part.ty() == Type::String) {
            Some(read) => read.contexts().into_iter().any(|read| match read {
                gh::Context::Env(name) => self.with_lines.contains(name),
                gh::Context::Matrix(_) => part.trust() > Trust::Maintainer,
                other => other.root() == Root::Inputs,
            }),
            None => false,
        };
        let may_have_lines = self.inputs_may_have_lines && ready.walk().any(is_from_a_call);
        if may_have_lines {
            self.with_lines.insert(name.to_owned());
        }
        let outcome = setter.assign(name, &ready, may_have_lines);
        self.pending.push(setter);
        self.last_pending = Some((name.to_owned(), ready));
        outcome
    }

    /// Like [`Self::assign`] for a value that has no name yet; gives the name.
    pub fn name_for(&mut self, value: &Expr, hint: &str) -> Lowered<String> {
        if let Some(name) = self.computed.get(value) {
            return Ok(name.clone());
        }
        let name = self.hints.get(value).cloned().unwrap_or_else(|| self.names.take(hint, '_'));
        self.assign(&name, value)?;
        self.remember(value, &name);
        Ok(name)
    }

    /// Has later uses of the value read the variable, instead of working it out again.
    pub fn remember(&mut self, value: &Expr, name: &str) {
        self.computed.entry(value.clone()).or_insert_with(|| name.to_owned());
    }

    /// The expression with each part that Actions cannot express replaced by the variable that will hold it.
    pub fn extract(&mut self, expr: &Expr) -> Lowered<Expr> {
        replace_inexpressible(expr, &mut |part| self.computed(part, UNNAMED))
    }

    /// The variable that will hold the whole value.
    pub fn computed(&mut self, value: &Expr, hint: &str) -> Lowered<Expr> {
        Ok(env(&self.name_for(value, hint)?, value.trust()))
    }

    /// The step output that will hold a value that is computed from a secret, which must stay out of the environment.
    pub fn computed_secret(&mut self, value: &Expr, is_secret: &Expr, ids: &mut Unique) -> Lowered<Expr> {
        if let Some(output) = self.computed_secrets.get(value) {
            return Ok(output.clone());
        }
        let (ready, id) = (self.prepare(&value.stringified())?, ids.take("masked", '-'));
        self.pending.push(Setter::of_secret(&id, &ready, is_secret)?);
        self.last_pending = None;
        let output = host_from(gh::Context::step_output(&id, SECRET_OUTPUT), value.trust());
        self.computed_secrets.insert(value.clone(), output.clone());
        Ok(output)
    }

    /// After a step has set variables, what was computed from them is out of date.
    pub fn forget_derived(&mut self) {
        self.computed_secrets.clear();
        self.computed
            .retain(|value, _| contexts_in(value).all(|read| ![Root::Env, Root::Steps].contains(&read.root())));
    }

    /// The values that a variable holds by now.
    pub fn values(&self) -> HashSet<Expr> {
        self.computed.keys().cloned().collect()
    }

    /// Has all other values worked out again when they are next read. Gives the variables that held them.
    pub fn keep_only(&mut self, values: &HashSet<Expr>) -> Vec<String> {
        self.computed.extract_if(|value, _| !values.contains(value)).map(|(_, name)| name).collect()
    }

    /// The steps for what is pending: more than one where an expression needs an earlier result.
    pub fn flush(&mut self) -> Vec<gh::Step> {
        self.last_pending = None;
        self.pending.drain(..).filter_map(Setter::into_step).collect()
    }

    /// Leaves to bash the outer operations that it can do, and to Actions the largest parts that it can.
    fn prepare(&mut self, value: &Expr) -> Lowered<Expr> {
        match (self.computed.get(value), value.as_call()) {
            (Some(name), _) => Ok(env(name, value.trust())),
            (_, Some((function, args)))
                if function == F::Concat || (!lower::is_expressible_here(value) && value.ty() != Type::Bool) =>
            {
                Ok(Expr::call(function, args.iter().map(|arg| self.prepare(arg)).collect::<Lowered<_>>()?))
            }
            (_, Some(_)) => self.extract(value),
            _ => Ok(value.clone()),
        }
    }
}

type Compute<'a> = &'a mut dyn FnMut(&Expr) -> Lowered<Expr>;

/// Replaces each outermost part that Actions cannot express: by a choice of constants, or else by what `compute` gives.
pub fn replace_inexpressible(expr: &Expr, compute: Compute<'_>) -> Lowered<Expr> {
    if lower::is_expressible(expr) {
        return Ok(expr.clone());
    }
    let mut failure: Option<Inexpressible> = None;
    let replaced = expr.rewrite(&mut |part| {
        if lower::is_expressible_here(part) {
            return None;
        }
        Some(replacement(part, compute).unwrap_or_else(|error| {
            failure.get_or_insert(error);
            part.clone()
        }))
    });
    failure.map_or(Ok(replaced), Err)
}

fn replacement(part: &Expr, compute: Compute<'_>) -> Lowered<Expr> {
    match (enumerated(part), part.as_call()) {
        (Some(table), _) => Ok(table),
        (_, Some((function, [version, text]))) if part.ty() == Type::Bool && version.ty() == Type::Version => {
            compare_versions(function, version, text, compute)
        }
        _ if part.ty() == Type::Bool => Err(Inexpressible::NoCounterpart(part.clone())),
        _ if part.ty() == Type::Number => {
            let digits = gh::Expr::any([lower::lower(&compute(part)?)?, gh::Expr::text("0")]);
            Ok(host_symbol(gh::Expr::call("fromJSON", [digits]), Type::Number).into())
        }
        _ => compute(part),
    }
}

/// The value for each value of the one symbol in it, if those are few.
fn enumerated(value: &Expr) -> Option<Expr> {
    let symbol = value.symbols().next().filter(|symbol| !symbol.values.is_empty())?;
    let combinations = value.symbols().map(|symbol| symbol.values.len()).fold(1, usize::saturating_mul);
    if combinations > limits::ALTERNATIVES {
        return None;
    }
    let arm = |choice: &Value| {
        let result = logic::assign(value, symbol, choice);
        let result = if lower::is_expressible(&result) { result } else { enumerated(&result)? };
        Some((Expr::Symbol(symbol.clone()).equals(&Expr::Value(choice.clone())), result))
    };
    let arms: Vec<(Expr, Expr)> = symbol.values.iter().map(arm).collect::<Option<_>>()?;
    Some(logic::simplify(&logic::select(arms.into_iter()), &Expr::TRUE))
}

/// Has `sort -V` find the lower of the two, and compares by which one that is.
fn compare_versions(function: F, version: &Expr, text: &Expr, compute: Compute<'_>) -> Lowered<Expr> {
    let (version, text) = (version.stringified(), replace_inexpressible(&text.stringified(), compute)?);
    let code = |code: &str| shell(code, Trust::Maintainer);
    let lowest =
        [code("$(printf '%s\\n' \""), version.clone(), code("\" \""), text.clone(), code("\" | sort -V | head -n 1)")];
    let (same, at_most) = (text.equals(&version), compute(&Expr::concat(lowest))?.equals(&version));
    Ok(match function {
        F::Le => at_most,
        F::Lt => at_most.and(&same.negated()),
        F::Gt => at_most.negated(),
        F::Ge => at_most.negated().or(&same),
        _ => same,
    })
}
