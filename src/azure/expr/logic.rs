//! Reasoning about guards: what can hold, what follows, and which few values an expression can take.
//!
//! Every answer errs on the safe side. When the search gives up, a guard counts as possible and stays as it is.

use std::sync::Arc;

use super::lookup::Lookup;
use super::{Expr, Function as F, Symbol, Type, Value};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::{limits, work};

/// The nodes that one search may rewrite.
const SEARCH_BUDGET: usize = 20_000;
/// Larger guards are not simplified, since that takes a search for each of their parts.
const LARGEST_SIMPLIFIED: usize = 300;

pub fn can_hold(guard: &Expr) -> bool {
    let searched = || search(&guard.truthy().folded(), &mut SEARCH_BUDGET.clone());
    guard.value().map(Value::is_truthy).or_else(|| work::optional(searched)).unwrap_or(true)
}

pub fn implies(premise: &Expr, conclusion: &Expr) -> bool {
    conclusion.is_true() || premise == conclusion || !can_hold(&premise.and(&conclusion.negated()))
}

fn search(guard: &Expr, budget: &mut usize) -> bool {
    let mut atom = guard;
    while let Some((F::And | F::Or | F::Not, [first, ..])) = atom.as_call() {
        atom = first;
    }
    if let Expr::Value(value) = guard {
        return value.is_truthy();
    }
    if *budget < guard.size() || guard.is_too_large() {
        return true;
    }
    *budget -= guard.size();
    if let Some(symbol) = atom.symbols().find(|symbol| has_few_values(symbol)) {
        return symbol.values.iter().any(|value| search(&assign(guard, symbol, value), budget));
    }
    let assume = |holds: bool| guard.rewrite(&mut |part| (part == atom).then(|| holds.into()));
    // `eq` ignores case, so its holding does not give the exact text that `replace` and `split` would see.
    let minds_case = || guard.walk().any(|expr| matches!(expr.as_call(), Some((F::Replace | F::Split, _))));
    let when_true = match atom.args_of(F::Eq) {
        Some([Expr::Symbol(symbol), Expr::Value(value)]) if !minds_case() => assign(guard, symbol, value),
        _ => assume(true),
    };
    search(&when_true, budget) || search(&assume(false), budget)
}

/// Whether trying each value is cheap. A symbol with more values is reasoned about like free text.
fn has_few_values(symbol: &Symbol) -> bool {
    (1..=limits::ALTERNATIVES).contains(&symbol.values.len())
}

pub fn assign(expr: &Expr, symbol: &Arc<Symbol>, value: &Value) -> Expr {
    expr.rewrite(&mut |part| matches!(part, Expr::Symbol(found) if found == symbol).then(|| Expr::Value(value.clone())))
}

/// An expression with the same value wherever `known` holds, without the tests that this settles.
pub fn simplify(expr: &Expr, known: &Expr) -> Expr {
    if expr.value().is_some()
        || expr.size() + known.size() > LARGEST_SIMPLIFIED
        || !expr.holds().test
        || is_independent(expr, known)
    {
        return expr.clone();
    }
    match expr.as_call() {
        _ if expr.ty() == Type::Bool && !can_hold(&known.and(expr)) => Expr::FALSE,
        _ if expr.ty() == Type::Bool && implies(known, expr) => Expr::TRUE,
        Some((function @ (F::And | F::Or), operands @ [_, _, ..])) => {
            let mut operands = operands.to_vec();
            for at in 0..operands.len() {
                let others = operands.iter().enumerate().filter(|(index, _)| *index != at).map(|(_, other)| other);
                let decisive =
                    Expr::all(others.map(|other| if function == F::And { other.clone() } else { other.negated() }));
                if let Some(operand) = operands.get_mut(at) {
                    *operand = simplify(operand, &known.and(&decisive));
                }
            }
            shortest_over_one_symbol(Expr::call(function, operands))
        }
        Some((F::Iif, _)) if Lookup::of(expr).is_some() => expr.clone(),
        Some((F::Iif, [test, then, otherwise])) => {
            let test = simplify(test, known);
            test.pick(simplify(then, &known.and(&test)), simplify(otherwise, &known.and(&test.negated())))
        }
        Some((function, args)) => {
            let call = Expr::call(function, args.iter().map(|arg| simplify(arg, known)).collect());
            if call.ty() == Type::Bool { shortest_over_one_symbol(call) } else { call }
        }
        None => expr.clone(),
    }
}

/// Whether nothing can settle a test in `expr`: no symbol occurs anywhere else, or in text that is put together.
fn is_independent(expr: &Expr, known: &Expr) -> bool {
    let mut seen: HashSet<&str> = known.symbols().map(|symbol| symbol.name.as_str()).collect();
    let tests_built_text = |part: &Expr| {
        part.ty() == Type::Bool
            && part.as_call().is_some_and(|(_, args)| args.iter().any(|arg| arg.args_of(F::Concat).is_some()))
    };
    expr.symbols().all(|symbol| seen.insert(&symbol.name)) && !expr.walk().any(tests_built_text)
}

/// Restates a guard on one symbol with few values as the list of those that pass, or of those that do not.
fn shortest_over_one_symbol(guard: Expr) -> Expr {
    let restated = || {
        let mut symbols = guard.symbols();
        let symbol = symbols.next().filter(|first| has_few_values(first) && symbols.all(|other| other == *first))?;
        let (mut passing, mut failing): (Vec<Expr>, Vec<Expr>) = (Vec::new(), Vec::new());
        for value in &symbol.values {
            let side = if assign(&guard, symbol, value).value()?.is_truthy() { &mut passing } else { &mut failing };
            side.push(Expr::Symbol(symbol.clone()).equals(&Expr::Value(value.clone())));
        }
        Some(if passing.len() <= failing.len() { Expr::any(passing) } else { Expr::any(failing).negated() })
    };
    restated().filter(|restated| restated.size() < guard.size()).unwrap_or(guard)
}

/// Each constant that an expression can be, with the guard under which it is; `None` unless they are few.
pub fn cases(expr: &Expr) -> Option<Vec<(Expr, Expr)>> {
    let found: Vec<(Expr, Expr)> = match (expr, expr.as_call()) {
        (Expr::Value(_), _) => return Some(vec![(Expr::TRUE, expr.clone())]),
        (_, Some((F::TooLarge, _))) | (Expr::Name(_), _) => return None,
        _ if expr.ty() == Type::Bool => vec![(expr.clone(), Expr::TRUE), (expr.negated(), Expr::FALSE)],
        (Expr::Symbol(symbol), _) => {
            symbol.values.iter().cloned().map(Expr::Value).map(|value| (expr.equals(&value), value)).collect()
        }
        (_, Some((F::Iif, _))) => {
            let under = |(test, arm): (Expr, &Expr)| {
                Some(cases(arm)?.into_iter().map(move |(guard, value)| (test.and(&guard), value)))
            };
            branches(expr)?.into_iter().map(under).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()
        }
        (_, call) => {
            let (function, args) = call?;
            let combinations = product(args.iter().map(cases).collect::<Option<Vec<_>>>()?)?;
            combinations.into_iter().map(|(guard, values)| (guard, Expr::call(function, values))).collect()
        }
    };
    let mut merged: IndexMap<Expr, Expr> = IndexMap::default();
    for (guard, value) in found.into_iter().filter(|(guard, _)| can_hold(guard)) {
        if value.value().is_none() && value.args_of(F::Array).is_none() {
            return None;
        }
        merged.entry(value).and_modify(|known| *known = known.or(&guard)).or_insert(guard);
    }
    let few = (1..=limits::ALTERNATIVES).contains(&merged.len());
    few.then(|| merged.into_iter().map(|(value, guard)| (simplify(&guard, &Expr::TRUE), value)).collect())
}

/// Every possible way to take one guarded item from each list; `None` if there are too many.
pub fn product<T: Clone>(lists: Vec<Vec<(Expr, T)>>) -> Option<Vec<(Expr, Vec<T>)>> {
    let mut combinations: Vec<(Expr, Vec<T>)> = vec![(Expr::TRUE, Vec::with_capacity(lists.len()))];
    for mut list in lists {
        if list.len() == 1
            && let Some((_, only)) = list.pop_if(|(guard, _)| guard.is_true())
        {
            let copies = std::iter::repeat_n(only, combinations.len());
            combinations.iter_mut().zip(copies).for_each(|((_, items), copy)| items.push(copy));
            continue;
        }
        let mut extended: Vec<(Expr, Vec<T>)> = Vec::new();
        for (so_far, items) in &combinations {
            let joined =
                list.iter().map(|(guard, item)| (so_far.and(guard), item)).filter(|(guard, _)| can_hold(guard));
            extended
                .extend(joined.map(|(guard, item)| (guard, [items.as_slice(), std::slice::from_ref(item)].concat())));
            if extended.len() > limits::ALTERNATIVES {
                return None;
            }
        }
        combinations = extended;
    }
    Some(combinations)
}

/// The value of the first case whose guard holds, for guards that cover every run.
pub fn select(cases: impl DoubleEndedIterator<Item = (Expr, Expr)>) -> Expr {
    let mut from_last = cases.rev();
    let last = from_last.next().map_or(Expr::NULL, |(_, value)| value);
    from_last.fold(last, |otherwise, (guard, value)| guard.pick(value, otherwise))
}

/// The arms of nested choices, each with its guard. An expression that is no choice is its own one arm.
pub fn arms(expr: &Expr) -> Vec<(Expr, Expr)> {
    let Some(branches) = branches(expr) else { return vec![(Expr::TRUE, expr.clone())] };
    let under = |(test, arm): (Expr, &Expr)| arms(arm).into_iter().map(move |(guard, value)| (test.and(&guard), value));
    branches.into_iter().flat_map(under).filter(|(guard, _)| can_hold(guard)).collect()
}

/// The results of the outermost choice, each with the runs that take it.
fn branches(expr: &Expr) -> Option<Vec<(Expr, &Expr)>> {
    if let Some(lookup) = Lookup::of(expr) {
        let rows = lookup.rows.iter().map(|(test, result)| ((*test).clone(), *result));
        return Some(rows.chain([(lookup.misses(), lookup.otherwise)]).filter(|(test, _)| !test.is_false()).collect());
    }
    let [test, then, otherwise] = expr.args_of(F::Iif)? else { return None };
    Some(vec![(test.clone(), then), (test.negated(), otherwise)])
}

/// The runs in which a text is not empty. A part that only a run knows counts as not empty.
pub fn is_present(text: &Expr) -> Expr {
    Expr::any(arms(text).into_iter().filter(|(_, arm)| !arm.is_empty()).map(|(guard, _)| guard))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::azure::expr::{Source, parse};

    fn open(text: &str) -> Expr {
        parse(text).unwrap().rewrite(&mut |expr| match expr {
            Expr::Name(name) if &**name == "size" => {
                Some(Symbol::new(Source::Host, "size", Type::String).one_of(&["s", "m", "l"]).into())
            }
            Expr::Name(name) => Some(Symbol::new(Source::Host, &**name, Type::String).into()),
            _ => None,
        })
    }

    #[test]
    fn a_text_has_one_value_at_a_time() {
        assert!(!can_hold(&open("and(eq(x, 'a'), startsWith(x, 'b'))")));
        assert!(can_hold(&open("and(eq(x, 'a'), eq(y, 'b'))")));
        assert!(!can_hold(&open("notIn(size, 's', 'm', 'L')")));
    }

    #[test]
    fn settled_tests_go() {
        assert_eq!(simplify(&open("and(ne(x, 'a'), eq(x, 'b'), y)"), &open("y")).to_string(), "eq(x, 'b')");
        assert_eq!(simplify(&open("notIn(size, 's', 'm')"), &Expr::TRUE).to_string(), "eq(size, 'l')");
    }

    #[test]
    fn few_values_are_enumerated() {
        let found = cases(&open("format('{0}.yml', upper(size))")).unwrap();
        assert_eq!(found[1], (open("eq(size, 'm')"), Expr::text("M.yml")));
        assert_eq!(cases(&open("upper(x)")), None);
    }
}
