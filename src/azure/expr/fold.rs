//! Folding, and the normal form of residuals: `ne`, `in`, `xor` and `format` are spelt out, `not` stands only on
//! atoms, the operands of `and` and `or` are booleans, and a comparison has like types wherever the types are known.

use super::evaluate::{evaluate, format_parts};
use super::{Expr, Function as F, Type, Value};
use crate::base::collections::IndexSet;
use crate::base::{limits, work};

impl Expr {
    pub fn call(function: F, args: Vec<Self>) -> Self {
        if !work::spend(args.len() + 1) || args.iter().any(Self::is_too_large) {
            return Self::too_large();
        }
        if function == F::Concat && is_joined_already(&args) {
            return Self::unfolded(function, args);
        }
        fold(function, &args).unwrap_or_else(|| Self::unfolded(function, args))
    }

    /// The value as a boolean.
    pub fn truthy(&self) -> Self {
        match (self, self.ty(), self.as_call()) {
            (Self::Value(value), ..) => value.is_truthy().into(),
            (_, _, Some((F::TooLarge, _))) | (_, Type::Bool, _) => self.clone(),
            (_, _, Some((F::Iif, [test, then, otherwise]))) => test.pick(then.truthy(), otherwise.truthy()),
            (_, _, Some((F::Array | F::Split, _))) | (_, Type::Version, _) => Self::TRUE,
            (_, Type::Number, _) => self.equals(&Self::Value(Value::count(0))).negated(),
            (_, Type::String, _) => self.is("").negated(),
            (_, Type::Any, _) => Self::unfolded(F::And, vec![self.clone()]),
        }
    }

    /// The value as text.
    pub fn stringified(&self) -> Self {
        match (self, self.ty(), self.as_call()) {
            (Self::Value(Value::String(_)), ..) => self.clone(),
            (Self::Value(value), ..) => Self::text(value.to_text()),
            (_, Type::String, _) => self.clone(),
            (_, Type::Bool, _) => self.pick(Self::text("True"), Self::text("False")),
            (_, _, Some((F::Iif, [test, then, otherwise]))) => test.pick(then.stringified(), otherwise.stringified()),
            _ => Self::unfolded(F::Concat, vec![self.clone()]),
        }
    }

    /// A choice between constants.
    fn is_table(&self) -> bool {
        match self.args_of(F::Iif) {
            Some([_, then, otherwise]) => [then, otherwise].iter().all(|arm| arm.value().is_some() || arm.is_table()),
            _ => false,
        }
    }
}

fn fold(function: F, args: &[Expr]) -> Option<Expr> {
    let any_equal = |left: &Expr, rights: &[Expr]| Expr::any(rights.iter().map(|right| left.equals(right)));
    match (function, args) {
        (F::And | F::Or, _) => return Some(junction(function, args)),
        (F::Not, [operand]) => return Some(negate(&operand.truthy())),
        (F::Iif, [test, then, otherwise]) => return Some(choose(&test.truthy(), then, otherwise)),
        (F::Concat, _) => return Some(concatenate(args)),
        (F::Coalesce, _) => return Some(coalesce(args)),
        (F::Xor, [left, right]) => return Some(left.pick(right.negated(), right.truthy())),
        (F::Ne, [left, right]) => return Some(left.equals(right).negated()),
        (F::In, [left, rights @ ..]) => return Some(any_equal(left, rights)),
        (F::NotIn, [left, rights @ ..]) => return Some(any_equal(left, rights).negated()),
        (F::Format, [Expr::Value(pattern), rest @ ..]) => {
            return format_parts(&pattern.to_string(), rest).map(Expr::concat);
        }
        (F::Array | F::Counter | F::Date | F::TooLarge, _) => return None,
        _ if function.is_status() => return None,
        _ => {}
    }
    if let Some(values) = args.iter().map(Expr::value).collect::<Option<Vec<&Value>>>() {
        return evaluate(function, &values);
    }
    on_array(function, args).or_else(|| distribute(function, args)).or_else(|| match (function, args) {
        (F::Eq | F::Lt | F::Le | F::Gt | F::Ge, [left, right]) => compare(function, left, right),
        (F::Contains | F::StartsWith | F::EndsWith, [text, part]) => search(function, text, part),
        (F::ContainsValue, [list, item]) if let Some([text, separator]) = list.args_of(F::Split) => {
            let enclosed = |inner: &Expr| Expr::concat([separator.clone(), inner.clone(), separator.clone()]);
            let spans_items = Expr::call(F::Contains, vec![item.clone(), separator.clone()]);
            Some(Expr::call(F::Contains, vec![enclosed(text), enclosed(item)]).and(&spans_items.negated()))
        }
        (F::ConvertToJson, [test]) if test.ty() == Type::Bool => {
            Some(test.pick(Expr::text("true"), Expr::text("false")))
        }
        (F::Join, [glue, list]) if let Some([text, separator]) = list.args_of(F::Split) => {
            Some(Expr::call(F::Replace, vec![text.clone(), separator.clone(), glue.clone()]))
        }
        _ => None,
    })
}

fn junction(function: F, args: &[Expr]) -> Expr {
    let (neutral, dual) = (function == F::And, if function == F::And { F::Or } else { F::And });
    if let [only] = args
        && only.as_call().is_none()
    {
        return only.truthy();
    }
    let mut operands: IndexSet<Expr> = IndexSet::default();
    for arg in args.iter().map(Expr::truthy) {
        match &arg {
            Expr::Value(value) if value.is_truthy() == neutral => {}
            Expr::Value(_) => return arg,
            // An `and` of one operand is the cast of a value whose type is not known.
            _ if arg.operands(function).len() == 1 => drop(operands.insert(arg)),
            _ => operands.extend(arg.operands(function).iter().cloned()),
        }
    }
    if operands.iter().any(|operand| matches!(operand.args_of(F::Not), Some([inner]) if operands.contains(inner))) {
        return (!neutral).into();
    }
    let absorbed =
        |operand: &Expr| operand.args_of(dual).is_some_and(|inner| inner.iter().any(|it| operands.contains(it)));
    let mut kept: Vec<Expr> = operands.iter().filter(|operand| !absorbed(operand)).cloned().collect();
    match kept.len() {
        0 | 1 => kept.pop().unwrap_or(neutral.into()),
        _ => Expr::unfolded(function, kept),
    }
}

fn negate(operand: &Expr) -> Expr {
    match (operand, operand.as_call()) {
        (Expr::Value(value), _) => (!value.is_truthy()).into(),
        (_, Some((F::Not, [inner]))) => inner.clone(),
        (_, Some((F::And, operands @ [_, _, ..]))) => Expr::any(operands.iter().map(negate)),
        (_, Some((F::Or, operands))) => Expr::all(operands.iter().map(negate)),
        _ => Expr::unfolded(F::Not, vec![operand.clone()]),
    }
}

fn choose(test: &Expr, then: &Expr, otherwise: &Expr) -> Expr {
    match (test, then, otherwise) {
        _ if test.is_true() || then == otherwise => then.clone(),
        _ if test.is_false() => otherwise.clone(),
        _ if then.ty() != Type::Bool || otherwise.ty() != Type::Bool => match otherwise.args_of(F::Iif) {
            Some([second, same, last]) if same == then => choose(&test.or(second), then, last),
            _ => Expr::unfolded(F::Iif, vec![test.clone(), then.clone(), otherwise.clone()]),
        },
        _ if then.is_true() => test.or(otherwise),
        _ if otherwise.is_true() => test.negated().or(then),
        _ => test.and(then).or(&test.negated().and(otherwise)),
    }
}

/// Constants that follow each other in a concatenation. A string that stands alone is shared, and not copied.
#[derive(Default)]
enum Literal<'a> {
    #[default]
    Empty,
    One(&'a Value),
    Joined(String),
}

impl<'a> Literal<'a> {
    /// Gives the number of bytes added.
    fn push(&mut self, value: &'a Value) -> usize {
        let text = value.to_text();
        match self {
            _ if text.is_empty() => {}
            Self::Empty => *self = Self::One(value),
            Self::One(first) => *self = Self::Joined([&*first.to_text(), &*text].concat()),
            Self::Joined(joined) => joined.push_str(&text),
        }
        text.len()
    }

    fn take(&mut self) -> Option<Expr> {
        match std::mem::take(self) {
            Self::Empty => None,
            Self::One(value) => Some(Expr::Value(value.clone()).stringified()),
            Self::Joined(joined) => Some(Expr::text(joined)),
        }
    }
}

/// Whether [`concatenate`] would give these very parts. It mostly would, when a text has had its symbols replaced.
fn is_joined_already(parts: &[Expr]) -> bool {
    let stays = |part: &Expr| match part {
        Expr::Value(value) => matches!(value, Value::String(text) if !text.is_empty()),
        Expr::Symbol(symbol) => symbol.ty != Type::Bool,
        Expr::Call(call) => call.ty == Type::String && call.function != F::Concat,
        Expr::Name(_) => true,
    };
    parts.len() > 1
        && parts.iter().all(stays)
        && !parts.windows(2).any(|pair| matches!(pair, [Expr::Value(_), Expr::Value(_)]))
        && parts.iter().map(Expr::text_bytes).fold(0, usize::saturating_add) <= limits::FILE_BYTES
}

fn concatenate(args: &[Expr]) -> Expr {
    let mut parts: Vec<Expr> = Vec::with_capacity(args.iter().map(|arg| arg.operands(F::Concat).len()).sum());
    let (mut literal, mut bytes): (Literal<'_>, usize) = Default::default();
    for part in args.iter().flat_map(|arg| arg.operands(F::Concat)) {
        if let Some(value) = part.value() {
            bytes += literal.push(value);
            if bytes > limits::FILE_BYTES {
                return Expr::too_large();
            }
            continue;
        }
        parts.extend(literal.take());
        parts.push(if part.ty() == Type::Bool || part.args_of(F::Iif).is_some() {
            part.stringified()
        } else {
            part.clone()
        });
    }
    let last = literal.take();
    if parts.is_empty() {
        return last.unwrap_or_else(|| Expr::text(""));
    }
    parts.extend(last);
    match parts.as_slice() {
        [only] if only.ty() == Type::String => only.clone(),
        _ => Expr::unfolded(F::Concat, parts),
    }
}

fn coalesce(args: &[Expr]) -> Expr {
    let mut operands: Vec<Expr> = Vec::new();
    for arg in args.iter().flat_map(|arg| arg.operands(F::Coalesce)).filter(|arg| !arg.is_empty()) {
        if !operands.contains(arg) {
            operands.push(arg.clone());
        }
        let has_fixed_text = arg.operands(F::Concat).iter().any(|part| part.value().is_some());
        if has_fixed_text || matches!(arg.ty(), Type::Bool | Type::Number) {
            break;
        }
    }
    let is_known = |operand: &Expr| operand.ty() != Type::Any || operand.args_of(F::Iif).is_some();
    match operands.as_slice() {
        [] => Expr::NULL,
        [only] => only.clone(),
        all if all.iter().all(|operand| operand.ty() == Type::String) || !all.iter().all(is_known) => {
            Expr::unfolded(F::Coalesce, operands)
        }
        [first, rest @ ..] => first.stringified().is("").pick(coalesce(rest), first.clone()),
    }
}

fn on_array(function: F, args: &[Expr]) -> Option<Expr> {
    let items = args.get(usize::from(function == F::Join))?.args_of(F::Array)?;
    Some(match (function, args) {
        (F::Length, _) => Expr::Value(Value::count(items.len())),
        (F::Index, [_, Expr::Value(index)]) => {
            index.as_index().and_then(|at| items.get(at)).cloned().unwrap_or(Expr::NULL)
        }
        (F::ContainsValue, [_, wanted]) => Expr::any(items.iter().map(|item| wanted.equals(item))),
        (F::Join, [glue, _]) => Expr::concat(items.iter().flat_map(|item| [glue.clone(), item.clone()]).skip(1)),
        _ => return None,
    })
}

/// Moves a call into the arms of a choice, where that lets it fold or settles a type.
fn distribute(function: F, args: &[Expr]) -> Option<Expr> {
    let open = args.iter().filter(|arg| arg.value().is_none()).count();
    let is_test = function.result_type(args) == Type::Bool;
    let worthwhile = |arg: &Expr| match arg.args_of(F::Iif) {
        Some([_, arms @ ..]) => {
            let has_constant = arms.iter().any(|arm| arm.value().is_some());
            arg.ty() == Type::Any || (open == 1 && (arg.is_table() || (is_test && has_constant)))
        }
        _ => false,
    };
    let at = args.iter().position(worthwhile)?;
    let [test, then, otherwise] = args.get(at)?.args_of(F::Iif)? else { return None };
    let with = |arm: &Expr| {
        Expr::call(
            function,
            args.iter().enumerate().map(|(index, arg)| if index == at { arm } else { arg }.clone()).collect(),
        )
    };
    Some(test.pick(with(then), with(otherwise)))
}

fn without_case(text: &Expr) -> Option<&Expr> {
    text.args_of(F::Lower).or(text.args_of(F::Upper))?.first()
}

fn compare(function: F, left: &Expr, right: &Expr) -> Option<Expr> {
    let again = |left: Expr, right: Expr| Some(Expr::call(function, vec![left, right]));
    match (left.ty(), right.ty(), right.value()) {
        (Type::Any, ..) | (_, Type::Any, _) => None,
        (Type::Bool, ..) => Some(match (function, right.truthy()) {
            (F::Eq, right) => left.pick(right.clone(), right.negated()),
            (F::Lt, right) => left.negated().and(&right),
            (F::Le, right) => left.negated().or(&right),
            (F::Gt, right) => left.and(&right.negated()),
            (_, right) => left.or(&right.negated()),
        }),
        (Type::String, ty, _) if ty != Type::String || *right == Expr::NULL => again(left.clone(), right.stringified()),
        (Type::Number, ty, Some(value)) if ty != Type::Number => match value.convert(Type::Number) {
            Some(number) => again(left.clone(), Expr::Value(number)),
            None => (function == F::Eq).then_some(Expr::FALSE),
        },
        (Type::String, ..) if let Some(text) = without_case(left) => again(text.stringified(), right.clone()),
        (Type::String, ..) if let Some(text) = without_case(right) => again(left.clone(), text.stringified()),
        _ if function != F::Eq => None,
        _ if left == right => Some(Expr::TRUE),
        (_, _, Some(value)) => equals_constant(left, value),
        (left_type, right_type, None) if left_type == right_type && left.value().is_some() => {
            again(right.clone(), left.clone())
        }
        _ => None,
    }
}

fn equals_constant(left: &Expr, value: &Value) -> Option<Expr> {
    let wanted = value.to_string();
    match (left, left.as_call()) {
        (Expr::Symbol(symbol), _) if !symbol.values.is_empty() && !symbol.values.iter().any(|it| it.equals(value)) => {
            Some(Expr::FALSE)
        }
        (_, Some((F::Concat, parts @ [_, _, ..]))) if wanted.is_empty() => {
            Some(Expr::all(parts.iter().map(|part| part.stringified().is(""))))
        }
        (_, Some((F::Concat, [Expr::Value(prefix), rest @ ..]))) if wanted.is_ascii() => {
            let prefix = prefix.to_string();
            let split = wanted.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(&prefix));
            Some(split.map_or(Expr::FALSE, |(_, tail)| Expr::concat(rest.iter().cloned()).is(tail)))
        }
        (_, Some((F::LastSegment, _))) if wanted.contains('/') || wanted.is_empty() => Some(Expr::FALSE),
        (_, Some((F::LastSegment, [text]))) => {
            Some(Expr::call(F::EndsWith, vec![text.clone(), Expr::text(format!("/{wanted}"))]))
        }
        _ => None,
    }
}

/// The pieces between the blanks of a text that is put together, so that each can be searched by itself.
fn words_of(text: &Expr) -> Option<Vec<Expr>> {
    let mut words: Vec<Vec<Expr>> = vec![Vec::new()];
    for part in text.args_of(F::Concat)? {
        let pieces = part.constant().map_or(vec![part.clone()], |literal| literal.split(' ').map(Expr::text).collect());
        let mut pieces = pieces.into_iter();
        words.last_mut()?.extend(pieces.next());
        words.extend(pieces.map(|piece| vec![piece]));
    }
    (words.len() > 1).then(|| words.into_iter().map(Expr::concat).collect())
}

fn search(function: F, text: &Expr, part: &Expr) -> Option<Expr> {
    let plain = |text: &Expr| without_case(text).unwrap_or(text).stringified();
    match (text.args_of(F::LastSegment), part.constant()) {
        (_, Some(part)) if part.is_empty() => Some(Expr::TRUE),
        (None, Some(word))
            if function == F::Contains
                && !word.contains(' ')
                && let Some(words) = words_of(text) =>
        {
            Some(Expr::any(words.into_iter().map(|text| Expr::call(function, vec![text, part.clone()]))))
        }
        (Some(_), Some(part)) if part.contains('/') => Some(Expr::FALSE),
        (Some([whole]), Some(_)) if function == F::EndsWith => {
            Some(Expr::call(function, vec![whole.clone(), part.clone()]))
        }
        _ if text.ty() == Type::Any || part.ty() == Type::Any || (plain(text) == *text && plain(part) == *part) => None,
        _ => Some(Expr::call(function, vec![plain(text), plain(part)])),
    }
}

#[cfg(test)]
mod tests {
    use crate::azure::expr::{Expr, Source, Symbol, Type, parse};

    fn folded(text: &str) -> String {
        let mut bind = |expr: &Expr| match expr {
            Expr::Name(name) if &**name == "flag" => Some(Symbol::new(Source::Host, "flag", Type::Bool).into()),
            Expr::Name(name) => Some(Symbol::new(Source::Host, &**name, Type::String).into()),
            _ => None,
        };
        parse(text).unwrap().rewrite(&mut bind).to_string()
    }

    #[test]
    fn the_right_operand_takes_the_type_of_the_left() {
        for (text, expected) in [
            ("eq('TRUE', true)", "true"),
            ("eq(true, 'false')", "true"),
            ("eq('1.0', 1)", "false"),
            ("eq(1000, ' 1,000.0 ')", "true"),
            ("eq(0, '')", "true"),
            ("ne(1, 'one')", "true"),
            ("gt('10', 9)", "false"),
            ("gt(1.10.0, '1.9.2')", "true"),
            ("lt(1.2.0, '1.2')", "false"),
            ("eq(x, true)", "eq(x, 'True')"),
            ("eq(true, x)", "ne(x, '')"),
            ("eq(flag, 'false')", "flag"),
            ("eq(format('{0}', flag), 'false')", "not(flag)"),
        ] {
            assert_eq!(folded(text), expected, "{text}");
        }
    }

    #[test]
    fn every_function_folds() {
        for (text, expected) in [
            ("format('{{{0}}} {1} {2}', 1.50, true, 'it''s')", "'{1.5} True it''s'"),
            ("coalesce('', null, 0, 'a')", "0"),
            ("join('-', split('a,,b', ','))", "'a--b'"),
            ("split('a/b', '/')[1]", "'b'"),
            ("length(split('a/b', '/'))", "2"),
            ("containsValue(split('a b', ' '), 'B')", "true"),
            ("upper(trim(replace(' a-A ', 'a', 'b')))", "'B-A'"),
            ("xor(1, 'a')", "false"),
            ("iif(notIn('b', 'a', 'B'), 'x', lower('Y'))", "'y'"),
            ("and(startsWith('Abc', 'aB'), endsWith('abc', 'C'), contains('abc', 'B'))", "true"),
            ("convertToJson('a\"')", "'\"a\\\"\"'"),
            ("eq(lower(x), 'a')", "eq(x, 'a')"),
        ] {
            assert_eq!(folded(text), expected, "{text}");
        }
    }

    #[test]
    fn errors_say_what_is_wrong() {
        assert_eq!(parse("eq(1, 2").unwrap_err().message, "expected `,` or `)`, but the expression ends");
        assert_eq!(
            parse("startWith(a, b)").unwrap_err().message,
            "there is no function `startWith`; did you mean `startsWith`?"
        );
        assert!(parse(&"not(".repeat(500)).unwrap_err().over_limit);
    }
}
