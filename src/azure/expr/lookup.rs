//! Long choices that compare one value with many constants, as an `if`/`elseif` chain over a parameter makes them.
//!
//! Their tests exclude each other. Knowing that keeps the work linear, where a general choice has to carry the
//! negation of every earlier test.

use super::{Expr, Function as F, Value};
use crate::base::collections::HashSet;

/// A shorter choice is cheap to treat like any other, and reads better as a chain of conditions.
pub const FEWEST_ROWS: usize = 17;

/// Tests of one subject, each against constants that no earlier test has.
#[derive(Default)]
pub struct DistinctTests {
    subject: Option<Expr>,
    keys: HashSet<String>,
    tests: Vec<Expr>,
}

/// The subject and the constant of each alternative of a test, if all of them are comparisons with a constant.
pub fn comparisons(test: &Expr) -> Option<Vec<(&Expr, &Value)>> {
    let operands = test.operands(F::Or).iter().map(|operand| operand.args_of(F::Eq));
    operands.map(|args| if let [subject, Expr::Value(key)] = args? { Some((subject, key)) } else { None }).collect()
}

fn key_of(value: &Value) -> String {
    value.to_string().to_uppercase()
}

impl DistinctTests {
    /// False, and nothing is added, if the test could hold together with an earlier one.
    pub fn add(&mut self, test: &Expr) -> bool {
        let Some(comparisons) = comparisons(test) else { return false };
        let Some(subject) = self.subject.as_ref().or(comparisons.first().map(|(first, _)| *first)) else {
            return false;
        };
        let is_new = |(tested, key): &(&Expr, &Value)| {
            *tested == subject && key.ty() == subject.ty() && !self.keys.contains(&key_of(key))
        };
        if !comparisons.iter().all(is_new) {
            return false;
        }
        self.subject = Some(subject.clone());
        self.keys.extend(comparisons.iter().map(|(_, key)| key_of(key)));
        self.tests.push(test.clone());
        true
    }

    pub fn any_holds(&self) -> Expr {
        match &self.subject {
            // The values that a parameter has left are a shorter way to say it.
            Some(subject @ Expr::Symbol(symbol))
                if self.keys.len() >= FEWEST_ROWS && (1..2 * self.keys.len()).contains(&symbol.values.len()) =>
            {
                let left = symbol.values.iter().filter(|value| !self.keys.contains(&key_of(value)));
                Expr::any(left.map(|value| subject.equals(&Expr::Value(value.clone())))).negated()
            }
            _ => Expr::any(self.tests.iter().cloned()),
        }
    }
}

pub struct Lookup<'a> {
    pub subject: Expr,
    /// Tests and results.
    pub rows: Vec<(&'a Expr, &'a Expr)>,
    pub otherwise: &'a Expr,
    tests: DistinctTests,
}

impl<'a> Lookup<'a> {
    /// `None` unless the expression starts with at least [`FEWEST_ROWS`] distinct tests.
    pub fn of(expr: &'a Expr) -> Option<Self> {
        if expr.size() < FEWEST_ROWS * 4 {
            return None;
        }
        let (mut rows, mut otherwise, mut tests) = (Vec::new(), expr, DistinctTests::default());
        while let Some([test, then, rest]) = otherwise.args_of(F::Iif)
            && tests.add(test)
        {
            rows.push((test, then));
            otherwise = rest;
        }
        let subject = tests.subject.clone().filter(|_| rows.len() >= FEWEST_ROWS)?;
        Some(Self { subject, rows, otherwise, tests })
    }

    /// The runs in which no row applies.
    pub fn misses(&self) -> Expr {
        self.tests.any_holds().negated()
    }
}
