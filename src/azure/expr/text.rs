//! Azure's two other syntaxes inside text: `$(macro)` and `$[ runtime expression ]`.

use std::borrow::Cow;

use super::parse::parse_with_values;
use super::{Expr, Function as F, ParseError, Type, Value, logic, parse};

/// Stands for an open value in the text that [`with_holes`] gives to the readers of scripts.
pub const HOLE: char = '\u{F8FA}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    Literal(&'a str),
    /// The name inside a `$( )`. Whether it names a variable is for the translator to say.
    Macro(&'a str),
}

/// Splits text at its macros. As on the agent, scanning resumes inside a `$(` that starts none.
pub fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts: Vec<Part<'_>> = Vec::new();
    let mut literal_start = 0;
    for start in memchr::memchr_iter(b'$', text.as_bytes()) {
        let Some(after) = text.get(start..).and_then(|rest| rest.strip_prefix("$(")) else { continue };
        let length = after
            .find(|c: char| !(c.is_alphanumeric() || matches!(c, '.' | '_' | '-' | ' ' | ':' | '/')))
            .unwrap_or(after.len());
        if let Some((name, rest)) = after.split_at_checked(length)
            && rest.starts_with(')')
            && !name.is_empty()
        {
            parts.extend(text.get(literal_start..start).filter(|literal| !literal.is_empty()).map(Part::Literal));
            parts.push(Part::Macro(name));
            literal_start = start + length + 3;
        }
    }
    parts.extend(text.get(literal_start..).filter(|literal| !literal.is_empty()).map(Part::Literal));
    parts
}

/// The constant texts in an expression.
pub fn literals(expr: &Expr) -> impl Iterator<Item = &str> {
    expr.walk().filter_map(|part| match part {
        Expr::Value(Value::String(text)) => Some(&**text),
        Expr::Symbol(symbol) if let Some(Value::String(text)) = &symbol.default => Some(&**text),
        _ => None,
    })
}

/// The names of the macros in an expression's constant texts.
pub fn macros(expr: &Expr) -> impl Iterator<Item = &str> {
    literals(expr).flat_map(parts).filter_map(|part| if let Part::Macro(name) = part { Some(name) } else { None })
}

/// The text with [`HOLE`] for each open part, and those parts.
pub fn with_holes(text: &Expr) -> (String, Vec<Expr>) {
    let mut written = String::with_capacity(text.text_bytes() + text.size() * HOLE.len_utf8());
    let mut holes: Vec<Expr> = Vec::with_capacity(text.operands(F::Concat).len() / 2);
    for part in text.stringified().operands(F::Concat) {
        if let Some(literal) = part.value().map(Value::to_text) {
            if !literal.is_ascii() {
                holes.extend(literal.matches(HOLE).map(Expr::text));
            }
            written.push_str(&literal);
        } else {
            holes.push(part.clone());
            written.push(HOLE);
        }
    }
    (written, holes)
}

/// Splits a text, whose open parts hold no separator, and trims each piece.
pub fn split(text: &Expr, separator: char) -> Vec<Expr> {
    let (mut pieces, mut piece): (Vec<Expr>, Vec<Expr>) = Default::default();
    let finish = |parts: &mut Vec<Expr>| {
        if let Some(Expr::Value(Value::String(first))) = parts.first_mut() {
            *first = first.trim_start().into();
        }
        if let Some(Expr::Value(Value::String(last))) = parts.last_mut() {
            *last = last.trim_end().into();
        }
        Expr::concat(std::mem::take(parts))
    };
    for part in text.stringified().operands(F::Concat) {
        let Some(literal) = part.constant() else {
            piece.push(part.clone());
            continue;
        };
        for (index, between) in literal.split(separator).enumerate() {
            if index > 0 {
                pieces.push(finish(&mut piece));
            }
            piece.push(Expr::text(between));
        }
    }
    pieces.push(finish(&mut piece));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The text without blanks at either end.
pub fn trimmed(text: &Expr) -> Expr {
    edit_ends(text, &|start| Some(start.trim_start()), &|end| Some(end.trim_end())).unwrap_or_else(|| text.clone())
}

/// What is inside `$[ ]`, if that is the whole text.
pub fn runtime_source(text: &Expr) -> Option<Expr> {
    let parts = text.operands(F::Concat);
    parts.first()?.value().and(parts.last()?.value())?;
    edit_ends(text, &|start| start.trim_start().strip_prefix("$["), &|end| end.trim_end().strip_suffix(']'))
}

type Edit<'a> = &'a dyn Fn(&str) -> Option<&str>;

fn edit_ends(text: &Expr, start: Edit<'_>, end: Edit<'_>) -> Option<Expr> {
    if let Some([test, then, otherwise]) = text.args_of(F::Iif) {
        return Some(test.pick(edit_ends(then, start, end)?, edit_ends(otherwise, start, end)?));
    }
    let mut parts = Cow::Borrowed(text.operands(F::Concat));
    for (at, edit) in [(0, start), (parts.len().saturating_sub(1), end)] {
        let Some(Expr::Value(Value::String(literal))) = parts.get(at) else { continue };
        let edited = edit(literal)?;
        if edited.len() < literal.len() {
            *parts.to_mut().get_mut(at)? = Expr::text(edited);
        }
    }
    Some(match parts {
        _ if let [only] = &*parts => only.clone(),
        Cow::Borrowed(_) => text.clone(),
        Cow::Owned(parts) => Expr::concat(parts),
    })
}

pub enum Unparsed {
    Broken(ParseError),
    /// Its syntax depends on free text that only a run knows.
    Open,
}

/// May give a constant for an open part that is syntax, and that can be too many texts to parse each. It also gets the
/// parts before and after it.
type Settle<'a> = &'a mut dyn FnMut(&[Expr], &Expr, &[Expr]) -> Option<Expr>;

/// Parses a condition or runtime expression whose text template expressions helped to write. Empty text is `blank`.
pub fn parse_text(text: &Expr, blank: &Expr, settle: Settle<'_>) -> Result<Expr, Unparsed> {
    if let Some(source) = text.constant() {
        return if source.trim().is_empty() { Ok(blank.clone()) } else { parse(&source).map_err(Unparsed::Broken) };
    }
    if text.ty() == Type::Bool {
        return Ok(text.clone());
    }
    let parts = text.operands(F::Concat);
    let (mut start, mut later): (String, Vec<(Expr, String)>) = Default::default();
    // The first open part that is syntax rather than a value, so that each text it can be has to be parsed.
    let mut bare: Option<usize> = None;
    // The last character that is no blank, and whether the string that is open follows a `[`.
    let (mut last, mut is_key): (char, bool) = (' ', false);
    let mut quoted = false;
    for (at, part) in parts.iter().enumerate() {
        match (part.constant(), as_operand(part)) {
            (Some(literal), _) => {
                for character in literal.chars().filter(|character| !character.is_whitespace()) {
                    if character == '\'' {
                        quoted = !quoted;
                        is_key = quoted && last == '[';
                    }
                    last = character;
                }
                later.last_mut().map_or(&mut start, |(_, text)| text).push_str(&literal);
            }
            (None, operand) if !is_key && (quoted || operand.is_some()) => {
                later.push((operand.filter(|_| !quoted).unwrap_or_else(|| part.clone()), String::new()));
                last = ' ';
            }
            _ => bare = bare.or(Some(at)),
        }
    }
    let Some((at, part)) = bare.and_then(|at| Some((at, parts.get(at)?))) else {
        return parse_with_values(&start, &later).map_err(Unparsed::Broken);
    };
    let cases = if part.args_of(F::Iif).is_some() { Some(logic::arms(part)) } else { logic::cases(part) };
    let ways: usize =
        parts.iter().map(|part| logic::cases(part).map_or(1, |cases| cases.len())).fold(1, usize::saturating_mul);
    let cases = cases.filter(|_| ways <= crate::base::limits::ALTERNATIVES);
    let cases = cases
        .or_else(|| Some(vec![(Expr::TRUE, settle(parts.get(..at)?, part, parts.get(at + 1..)?)?)]))
        .ok_or(Unparsed::Open)?;
    let parsed = cases.into_iter().map(|(guard, value)| {
        let filled = parts.iter().enumerate().map(|(index, part)| if index == at { &value } else { part }.clone());
        Ok((guard, parse_text(&Expr::concat(filled), blank, settle)?))
    });
    let parsed: Vec<(Expr, Expr)> = parsed.collect::<Result<_, Unparsed>>()?;
    Ok(logic::select(parsed.into_iter()))
}

/// The value that a residual's text parses back to, where it is a boolean or a number.
fn as_operand(part: &Expr) -> Option<Expr> {
    match part.args_of(F::Iif) {
        Some([test, then, otherwise]) if *then == Expr::text("True") && *otherwise == Expr::text("False") => {
            Some(test.clone())
        }
        _ => (part.ty() == Type::Number).then(|| part.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::azure::expr::{Source, Symbol};

    #[test]
    fn scanning_resumes_inside_a_command() {
        assert_eq!(parts("$(cat $(f))"), [Part::Literal("$(cat "), Part::Macro("f"), Part::Literal(")")]);
        assert_eq!(parts("$((1+2))"), [Part::Literal("$((1+2))")]);
    }

    #[test]
    fn no_character_of_the_authors_is_taken_for_an_open_value() {
        let open: Expr = Symbol::new(Source::Parameter, "x", Type::String).into();
        let source = Expr::concat([Expr::text(format!("eq('{HOLE}', 'it''s ")), open.clone(), Expr::text("')")]);
        let parsed = parse_text(&source, &Expr::TRUE, &mut |_, _, _| None).ok().unwrap();
        assert_eq!(
            parsed.args_of(F::Eq).unwrap(),
            [Expr::text(HOLE.to_string()), Expr::concat([Expr::text("it's "), open])]
        );
    }
}
