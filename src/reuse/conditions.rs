//! Takes conditions apart, and puts them together.

use crate::actions::Expr;

pub fn conjuncts(condition: Option<&Expr>) -> &[Expr] {
    match condition {
        Some(Expr::And(items)) => items,
        Some(only) => std::slice::from_ref(only),
        None => &[],
    }
}

pub fn conjunction(tests: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    let always = Expr::bare(true);
    Some(Expr::all(tests.into_iter().filter(|test| *test != always))).filter(|all| *all != always)
}

pub fn always() -> Expr {
    Expr::call("always", [])
}

pub fn not_cancelled() -> Expr {
    Expr::call("cancelled", []).negated()
}

pub fn ignores_failures(test: &Expr) -> bool {
    *test == always() || *test == not_cancelled()
}

pub fn outlives_cancelling(condition: &Expr) -> bool {
    fn holds_when_cancelled(test: &Expr) -> bool {
        let is_a_call = *test == always() || *test == Expr::call("cancelled", []);
        is_a_call || (*test != not_cancelled() && test.children().any(holds_when_cancelled))
    }
    !conjuncts(Some(condition)).contains(&not_cancelled()) && holds_when_cancelled(condition)
}
