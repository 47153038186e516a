//! Text with expressions in it. The text stays text: a `${{` in it is escaped.

use std::borrow::Cow;
use std::fmt;

use super::{Context, Expr};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(String),
    Expr(Expr),
}

impl Value {
    pub fn push(&mut self, piece: Piece) {
        // Most values are one piece, and a first push would make room for four.
        if self.0.is_empty() {
            self.0.reserve_exact(1);
        }
        match (piece, self.0.last_mut()) {
            (Piece::Text(text) | Piece::Expr(Expr::Text(text)), _) if text.is_empty() => {}
            (Piece::Text(text) | Piece::Expr(Expr::Text(text)), Some(Piece::Text(last))) => last.push_str(&text),
            (Piece::Expr(Expr::Text(text)), _) => self.0.push(Piece::Text(text)),
            (piece, _) => self.0.push(piece),
        }
    }

    pub fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().flat_map(|part| part.0).collect()
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn constant(&self) -> Option<&str> {
        match self.pieces() {
            [] => Some(""),
            [Piece::Text(text)] => Some(text),
            _ => None,
        }
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.0.iter().filter_map(|piece| if let Piece::Expr(expr) = piece { Some(expr) } else { None })
    }

    pub fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.0.iter_mut().filter_map(|piece| if let Piece::Expr(expr) = piece { Some(expr) } else { None })
    }

    /// The source, with each long expression on several lines. The text that it gives is the same.
    pub fn wrapped(&self) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => escaped(text).into_owned(),
            Piece::Expr(expr) => expr.in_braces(),
        };
        self.0.iter().map(piece).collect()
    }

    /// One expression for the whole text.
    pub fn to_expr(&self) -> Expr {
        if let [Piece::Expr(only)] = self.pieces() {
            return only.clone();
        }
        if let Some(text) = self.constant() {
            return Expr::text(text);
        }
        let mut numbers = 0..;
        let pattern = self.to_pattern(&mut |_| numbers.next().unwrap_or_default());
        Expr::call("format", std::iter::once(Expr::Text(pattern)).chain(self.exprs().cloned()))
    }

    /// The text as `format` takes it, with a number for each expression.
    pub fn to_pattern(&self, number: &mut dyn FnMut(&Expr) -> usize) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.replace('{', "{{").replace('}', "}}"),
            Piece::Expr(expr) => format!("{{{}}}", number(expr)),
        };
        self.0.iter().map(piece).collect()
    }
}

fn escaped(text: &str) -> Cow<'_, str> {
    if text.contains("${{") { text.replace("${{", "${{ '${{' }}").into() } else { text.into() }
}

impl FromIterator<Piece> for Value {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut value = Self::default();
        pieces.into_iter().for_each(|piece| value.push(piece));
        value
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        [Piece::Text(text)].into_iter().collect()
    }
}

impl From<Expr> for Value {
    fn from(expr: Expr) -> Self {
        [Piece::Expr(expr)].into_iter().collect()
    }
}

impl From<Context> for Value {
    fn from(context: Context) -> Self {
        Expr::from(context).into()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => out.write_str(&escaped(text)),
            Piece::Expr(expr) => write!(out, "${{{{ {expr} }}}}"),
        })
    }
}
