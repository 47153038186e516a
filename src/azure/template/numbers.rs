//! A template's number parameter that is given text which only the run knows.
//!
//! Azure converts the text when it is passed. Here it stays text, so that it reaches scripts as free text does, and
//! each comparison or test of the parameter converts it.

use super::expression::as_scalar;
use super::{Expander, Node, Scope};
use crate::azure::expr::{Expr, Function as F, Type, Value};
use crate::base::source::Span;

impl Scope {
    /// The text, if `read` is `parameters.NAME` for such a parameter.
    fn text_for_a_number(&self, read: &Expr) -> Option<&Expr> {
        let [Expr::Name(context), name] = read.args_of(F::Index).filter(|_| !self.numbers_as_text.is_empty())? else {
            return None;
        };
        let key = name.constant()?.to_lowercase();
        let is_one = &**context == "parameters" && self.numbers_as_text.contains(&key);
        self.parameters.get(&key).filter(|_| is_one)?.value.expr()
    }

    /// Whether the parameter that `read` names is not zero. `None` for anything else, whose own truth counts.
    pub(super) fn test_of_a_number(&self, read: &Expr) -> Option<Expr> {
        Some(Expr::Value(Value::count(0)).equals(self.text_for_a_number(read)?).negated())
    }
}

impl Expander<'_> {
    /// A function that hands an operand on would hand on the text, and what compares its result could not tell.
    pub(super) fn fix_numbers_handed_on(&mut self, function: F, written: &[Expr], span: &Span, scope: &Scope) {
        let handed_on = match function {
            F::Coalesce => written,
            F::Iif => written.get(1..).unwrap_or_default(),
            _ => &[],
        };
        for text in handed_on.iter().filter_map(|read| scope.text_for_a_number(read)) {
            self.diagnostics.freeze(text, span, &format!("a number in `{}`", function.name()));
        }
    }

    /// The comparison with its operands swapped, since the right one takes the type of the left. `None` for any call
    /// that is not a comparison with such a parameter on its left.
    pub(super) fn comparison_of_a_number(
        &mut self,
        function: F,
        (written, values): (&[Expr], &[Node]),
        span: &Span,
        scope: &Scope,
    ) -> Option<Expr> {
        let swapped = match function {
            F::Eq | F::Ne | F::In | F::NotIn => F::Eq,
            F::Lt => F::Gt,
            F::Le => F::Ge,
            F::Gt => F::Lt,
            F::Ge => F::Le,
            _ => return None,
        };
        let text = scope.text_for_a_number(written.first()?)?;
        let mut tests: Vec<Expr> = Vec::new();
        for other in values.iter().skip(1).map(as_scalar) {
            tests.push(match other.value().map(|value| value.convert(Type::Number)) {
                Some(Some(number)) => Expr::call(swapped, vec![Expr::Value(number), text.clone()]),
                Some(None) => Expr::FALSE,
                None if other.ty() == Type::Number => Expr::call(swapped, vec![other, text.clone()]),
                None => {
                    self.diagnostics.freeze(text, span, "a number that is compared with another open value");
                    return None;
                }
            });
        }
        let any = Expr::any(tests);
        Some(if matches!(function, F::Ne | F::NotIn) { any.negated() } else { any })
    }
}
