//! The parser. It folds nothing, so the tree is what the author wrote.

use super::{Expr, Function, Value};
use crate::base::finding::nearest;
use crate::base::{limits, work};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub message: String,
    pub over_limit: bool,
}

pub fn parse(text: &str) -> Result<Expr, ParseError> {
    parse_with_values(text, &[])
}

/// Parses text into which open values were written, such as the condition `eq('${{ parameters.x }}', 'a')`.
/// `start` is the text before the first value, and `later` has each value with the text after it.
pub fn parse_with_values(start: &str, later: &[(Expr, String)]) -> Result<Expr, ParseError> {
    work::spend_on_text(start);
    for (_, text) in later {
        work::spend_on_text(text);
    }
    let mut parser = Parser { rest: start, later, depth: 0 };
    let expr = parser.expression()?;
    match parser.peek() {
        _ if expr.is_too_large() => Err(too_large()),
        None if parser.later.is_empty() => Ok(expr),
        _ => Err(parser.unexpected("the end")),
    }
}

struct Parser<'a> {
    /// The text up to the next open value.
    rest: &'a str,
    later: &'a [(Expr, String)],
    depth: usize,
}

fn error(message: String) -> ParseError {
    ParseError { message, over_limit: false }
}

fn over_limit(message: String) -> ParseError {
    ParseError { message, over_limit: true }
}

fn too_large() -> ParseError {
    over_limit(format!("it has over {} parts or {} levels", limits::EXPRESSION_SIZE, limits::FOLDED_DEPTH))
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, token: char) -> bool {
        self.peek();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: char) -> Result<(), ParseError> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&format!("`{token}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> ParseError {
        match self.rest.split_whitespace().next() {
            Some(word) => error(format!("expected {wanted}, found `{word:.30}`")),
            None if let Some((value, _)) = self.later.first() => error(format!("expected {wanted}, found `{value}`")),
            None => error(format!("expected {wanted}, but the expression ends")),
        }
    }

    fn word(&mut self, with_dots: bool) -> &'a str {
        self.peek();
        let ends = |c: char| !(c.is_alphanumeric() || matches!(c, '_' | '-' | '+') || (with_dots && c == '.'));
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn expression(&mut self) -> Result<Expr, ParseError> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(over_limit(format!("it is nested over {} deep", limits::EXPRESSION_DEPTH)));
        }
        let mut expr = self.operand()?;
        loop {
            let key = if self.eat('.') {
                match self.word(false) {
                    "" if self.eat('*') => None,
                    "" => return Err(self.unexpected("a name after `.`")),
                    name => Some(Expr::text(name)),
                }
            } else if self.eat('[') {
                let key = if self.eat('*') { None } else { Some(self.expression()?) };
                self.expect(']')?;
                key
            } else {
                self.depth -= 1;
                return Ok(expr);
            };
            expr = match key {
                Some(key) => Expr::as_written(Function::Index, vec![expr, key]),
                None => Expr::as_written(Function::Filter, vec![expr]),
            };
        }
    }

    fn operand(&mut self) -> Result<Expr, ParseError> {
        if self.eat('\'') {
            return self.string();
        }
        if self.eat('(') {
            let inner = self.expression()?;
            return self.expect(')').map(|()| inner);
        }
        if self.peek().is_none() {
            return self.next_value().ok_or_else(|| self.unexpected("a value"));
        }
        if self.peek().is_some_and(|c| c.is_ascii_digit() || "-+.".contains(c)) {
            let word = self.word(true);
            let value = Value::parse_number(word).or_else(|| Value::parse_version(word));
            return value.map(Expr::Value).ok_or_else(|| error(format!("`{word}` is no number or version")));
        }
        let word = self.word(false);
        match word.to_lowercase().as_str() {
            "" => Err(self.unexpected("a value")),
            _ if self.eat('(') => self.call(word),
            "true" => Ok(Expr::TRUE),
            "false" => Ok(Expr::FALSE),
            "null" => Ok(Expr::NULL),
            name => Ok(Expr::Name(name.into())),
        }
    }

    /// Moves past the next open value.
    fn next_value(&mut self) -> Option<Expr> {
        let ((value, text), later) = self.later.split_first()?;
        (self.rest, self.later) = (text, later);
        Some(value.clone())
    }

    fn string(&mut self) -> Result<Expr, ParseError> {
        let (mut parts, mut text): (Vec<Expr>, String) = Default::default();
        loop {
            let Some((piece, after_quote)) = self.rest.split_once('\'') else {
                parts.push(Expr::text(std::mem::take(&mut text) + self.rest));
                parts.push(self.next_value().ok_or_else(|| error("a string has no closing quote".into()))?);
                continue;
            };
            text.push_str(piece);
            self.rest = after_quote;
            // Two quotes in a row stand for one.
            let Some(after_second) = after_quote.strip_prefix('\'') else { break };
            text.push('\'');
            self.rest = after_second;
        }
        let last = Expr::text(text);
        Ok(if parts.is_empty() { last } else { Expr::concat(parts.into_iter().chain([last])) })
    }

    fn call(&mut self, name: &str) -> Result<Expr, ParseError> {
        let (function, arity) = Function::named(name).ok_or_else(|| {
            let hint = nearest(name, Function::NAMES.iter().copied()).map(|meant| format!("; did you mean `{meant}`?"));
            error(format!("there is no function `{name}`{}", hint.unwrap_or_default()))
        })?;
        let mut args: Vec<Expr> = Vec::new();
        while !self.eat(')') {
            if !args.is_empty() && !self.eat(',') {
                return Err(self.unexpected("`,` or `)`"));
            }
            args.push(self.expression()?);
            if args.len() > limits::EXPRESSION_SIZE {
                return Err(too_large());
            }
        }
        if !arity.contains(&args.len()) {
            return Err(error(format!("`{}` does not take {} argument(s)", function.name(), args.len())));
        }
        Ok(Expr::as_written(function, args))
    }
}
