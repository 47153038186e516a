//! A job's legs, and the variables that they define.

use crate::actions::Context;
use crate::azure::expr::Trust;
use crate::azure::expr::{Expr, Function, Symbol, Type, Value, logic};
use crate::azure::pipeline::{Leg, Strategy};
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::unique::Unique;
use crate::translate::names::identifier;
use crate::translate::tables::VARIABLES;
use crate::translate::units::Unit;
use crate::translate::values::as_variable;
use crate::translate::values::macros;
use crate::translate::values::variables::{Definition, Level, Variables};
use crate::translate::values::{as_context, host, host_symbol};

#[derive(Debug)]
pub struct MatrixPlan {
    /// The key that holds a leg's name.
    pub name_key: String,
    /// Each leg's values that the matrix itself can hold, by key.
    pub legs: Vec<IndexMap<String, Expr>>,
    pub leg_name: Option<Expr>,
    pub position: Expr,
    pub total: Expr,
    /// The legs are computed, so any name may be one of their variables.
    pub has_unknown_keys: bool,
}

fn property(key: &str, values: impl Iterator<Item = Expr>) -> Expr {
    let constants: Option<IndexSet<Value>> = values.map(|value| value.stringified().value().cloned()).collect();
    let values = constants.into_iter().flatten().collect();
    Symbol { values, ..host_symbol(Context::Matrix(key.to_owned()), Type::String) }.into()
}

/// What a value that reads the matrix is in one leg.
pub fn in_leg(leg: &IndexMap<String, Expr>, value: &Expr) -> Expr {
    value.rewrite(&mut |part| match as_context(part)? {
        Context::Matrix(key) => Some(leg.get(key).map_or(Expr::NULL, Expr::stringified)),
        _ => None,
    })
}

/// Each leg gets a value for every name that any leg has.
fn cells(legs: &[crate::azure::pipeline::Leg]) -> usize {
    let names: IndexSet<&String> = legs.iter().flat_map(|leg| &leg.values).map(|(name, _)| name).collect();
    legs.len().saturating_mul(names.len()).saturating_mul(crate::base::work::NODE)
}

impl MatrixPlan {
    pub fn new(unit: &Unit<'_>, variables: &mut Variables) -> Self {
        let one = || Expr::text("1");
        let single = Self {
            name_key: String::new(),
            legs: Vec::new(),
            leg_name: None,
            position: one(),
            total: one(),
            has_unknown_keys: false,
        };
        let varying = |leg_name: Expr, position: Expr, total: Expr| (Some(leg_name), position, total);
        let (leg_name, position, total) = match &unit.job.strategy {
            Strategy::Matrix(legs) if !crate::base::work::spend(cells(legs)) => return single,
            Strategy::Matrix(legs) => return single.with_legs(legs, variables),
            Strategy::Computed(_) => varying(
                host(Context::Matrix("leg".to_owned())),
                host(Context::Matrix("position".to_owned())),
                host(Context::Matrix("total".to_owned())),
            ),
            Strategy::Parallel(count) => varying(
                Expr::concat([Expr::text("Job"), host(Context::Matrix("slice".to_owned()))]),
                host(Context::Matrix("slice".to_owned())),
                count.clone(),
            ),
            Strategy::Single if unit.deployment().is_some_and(|deployment| deployment.on_machines) => {
                varying(host(Context::Matrix("machine".to_owned())), one(), one())
            }
            Strategy::Single => return single,
        };
        Self {
            leg_name,
            position,
            total,
            has_unknown_keys: matches!(unit.job.strategy, Strategy::Computed(_)),
            ..single
        }
    }

    /// Whether no two legs give this text the same value. Its variables are already replaced by their definitions.
    pub fn tells_legs_apart(&self, text: &Expr) -> bool {
        const OWN_TO_A_LEG: [&str; 5] =
            ["Agent.JobName", "System.JobDisplayName", "System.JobId", "System.JobName", "System.JobPositionInPhase"];
        let is_own = |part: &Expr| match as_variable(part).and_then(|name| VARIABLES.get(name)) {
            Some((name, _)) => OWN_TO_A_LEG.contains(&name),
            None => self.leg_name.as_ref() == Some(part) || (part.value().is_none() && *part == self.position),
        };
        if text.operands(Function::Concat).iter().any(is_own) {
            return true;
        }
        // GitHub compares the names of artifacts without regard to case.
        let in_leg = |leg: &IndexMap<String, Expr>| Expr::call(Function::Lower, vec![in_leg(leg, text)]);
        let distinct: IndexSet<Expr> = self.legs.iter().map(in_leg).collect();
        let reads_the_matrix = text.walk().any(|part| matches!(as_context(part), Some(Context::Matrix(_))));
        reads_the_matrix && !self.legs.is_empty() && distinct.len() == self.legs.len()
    }

    fn with_legs(mut self, legs: &[Leg], variables: &mut Variables) -> Self {
        let mut names: IndexMap<String, &str> = IndexMap::default();
        for (name, _) in legs.iter().flat_map(|leg| &leg.values) {
            names.entry(name.to_lowercase()).or_insert(name);
        }
        let mut keys = Unique::default();
        let keys_by_name: Vec<String> = ["include", "exclude"]
            .into_iter()
            .chain(names.values().copied())
            .map(|name| keys.take(&identifier(name), '_'))
            .skip(2)
            .collect();
        self.name_key = keys.take(if names.contains_key("name") { "leg" } else { "name" }, '_');
        let leg_name = property(&self.name_key, legs.iter().map(|leg| Expr::text(&leg.name)));
        self.legs =
            legs.iter().map(|leg| IndexMap::from_iter([(self.name_key.clone(), Expr::text(&leg.name))])).collect();
        let is_in_a_leg = |name: &str| names.contains_key(&name.to_lowercase());
        let mut definitions: Vec<Definition> = Vec::new();
        for (name, key) in names.values().zip(&keys_by_name) {
            let outer = variables.get(name).map(|definition| definition.value.clone());
            let own = |leg: &Leg| {
                leg.values.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.clone())
            };
            let is_partial = outer.is_none() && legs.iter().any(|leg| own(leg).is_none());
            let resolve = |value: Expr| macros::resolve(&value, &|name| is_in_a_leg(name) || variables.is_known(name));
            let values: Vec<Expr> =
                legs.iter().map(|leg| own(leg).map(resolve).or(outer.clone()).unwrap_or(Expr::NULL)).collect();
            // A matrix is read before the job starts, so it holds only constants and inputs.
            let fits =
                |value: &Expr| value.walk().all(|part| !matches!(part, Expr::Name(_)) && as_variable(part).is_none());
            let value = if values.iter().all(fits) && values.iter().all(|value| value.trust() == Trust::Maintainer) {
                for (leg, value) in self.legs.iter_mut().zip(&values).filter(|(_, value)| **value != Expr::NULL) {
                    leg.insert(key.clone(), value.clone());
                }
                property(key, values.into_iter())
            } else {
                logic::select(legs.iter().zip(values).map(|(leg, value)| (leg_name.is(&leg.name), value.stringified())))
            };
            let span = legs.first().map(|leg| leg.written.span.clone());
            definitions.extend(span.map(|span| Definition {
                name: (*name).to_owned(),
                value,
                level: Level::Matrix,
                is_computed: false,
                is_partial,
                comments: Vec::new(),
                span,
            }));
        }
        definitions.into_iter().for_each(|definition| variables.define(&Expr::TRUE, definition));
        let position = |(index, leg): (usize, &Leg)| (leg_name.is(&leg.name), Expr::text((index + 1).to_string()));
        self.position = logic::select(legs.iter().enumerate().map(position));
        self.total = if legs.iter().all(|leg| leg.written.guard.is_true()) {
            Expr::text(legs.len().to_string())
        } else {
            host(Context::Strategy("job-total".into()))
        };
        Self { leg_name: Some(leg_name), ..self }
    }
}
