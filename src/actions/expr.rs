//! The expression tree of Actions, and its printer.

use std::fmt::{self, Write};

use super::Context;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// `true`, `false`, `null` or a number.
    Bare(String),
    Text(String),
    Context(Context),
    /// A property that [`Context`] has no form for, an index that is computed, or `.*`.
    Index(Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Call(String, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Eq,
    Ne,
    Le,
    Ge,
    Lt,
    Gt,
}

impl Comparison {
    pub const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Le, Self::Ge, Self::Lt, Self::Gt];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Le => "<=",
            Self::Ge => ">=",
            Self::Lt => "<",
            Self::Gt => ">",
        }
    }
}

/// Whether a property can be written after a dot.
pub(super) fn is_plain_property(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// Writes `.name`, or `['name']` for a name that cannot follow a dot.
pub(super) fn member(out: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
    if !is_plain_property(name) {
        return write!(out, "[{}]", Expr::text(name));
    }
    out.write_str(".")?;
    out.write_str(name)
}

impl From<Context> for Expr {
    fn from(context: Context) -> Self {
        Self::Context(context)
    }
}

impl Expr {
    pub fn bare(value: impl ToString) -> Self {
        Self::Bare(value.to_string())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// `self.name`.
    pub fn property(self, name: &str) -> Self {
        match self.as_context().and_then(|context| context.property(name)) {
            Some(narrower) => narrower.into(),
            None => Self::Index(Box::new(self), Box::new(Self::text(name))),
        }
    }

    pub fn as_context(&self) -> Option<&Context> {
        if let Self::Context(context) = self { Some(context) } else { None }
    }

    pub fn call(name: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(name.to_owned(), args.into_iter().collect())
    }

    pub fn compare(self, comparison: Comparison, right: Self) -> Self {
        Self::Compare(comparison, Box::new(self), Box::new(right))
    }

    pub fn all(operands: impl IntoIterator<Item = Self>) -> Self {
        let flat =
            operands.into_iter().flat_map(|operand| if let Self::And(inner) = operand { inner } else { vec![operand] });
        Self::junction(flat.collect(), Self::And, true)
    }

    pub fn any(operands: impl IntoIterator<Item = Self>) -> Self {
        let flat =
            operands.into_iter().flat_map(|operand| if let Self::Or(inner) = operand { inner } else { vec![operand] });
        Self::junction(flat.collect(), Self::Or, false)
    }

    fn junction(mut operands: Vec<Self>, join: fn(Vec<Self>) -> Self, neutral: bool) -> Self {
        if operands.len() > 1 { join(operands) } else { operands.pop().unwrap_or_else(|| Self::bare(neutral)) }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Compare(Comparison::Eq, left, right) => Self::Compare(Comparison::Ne, left, right),
            Self::Compare(Comparison::Ne, left, right) => Self::Compare(Comparison::Eq, left, right),
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (first, others): (Option<&Self>, &[Self]) = match self {
            Self::Bare(_) | Self::Text(_) | Self::Context(_) => (None, &[]),
            Self::Not(inner) => (Some(inner), &[]),
            Self::Index(left, right) | Self::Compare(_, left, right) => (Some(left), std::slice::from_ref(right)),
            Self::And(items) | Self::Or(items) | Self::Call(_, items) => (None, items),
        };
        first.into_iter().chain(others)
    }

    /// Calls `visit` on each part, innermost first.
    pub fn visit_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match self {
            Self::Bare(_) | Self::Text(_) | Self::Context(_) => {}
            Self::Not(inner) => inner.visit_mut(visit),
            Self::Index(left, right) | Self::Compare(_, left, right) => {
                [left, right].into_iter().for_each(|side| side.visit_mut(visit))
            }
            Self::And(items) | Self::Or(items) | Self::Call(_, items) => {
                items.iter_mut().for_each(|item| item.visit_mut(visit))
            }
        }
        visit(self);
    }

    pub fn replace_contexts(&mut self, replacement: &dyn Fn(&Context) -> Option<Self>) {
        self.visit_mut(&mut |part| {
            if let Some(new) = part.as_context().and_then(replacement) {
                *part = new;
            }
        });
    }

    /// Each context that it reads, from left to right.
    pub fn contexts(&self) -> Vec<&Context> {
        let mut contexts: Vec<&Context> = Vec::new();
        self.add_contexts(&mut contexts);
        contexts
    }

    fn add_contexts<'a>(&'a self, contexts: &mut Vec<&'a Context>) {
        match self {
            Self::Context(context) => contexts.push(context),
            other => other.children().for_each(|child| child.add_contexts(contexts)),
        }
    }

    /// Whether some part of it calls the function.
    pub fn calls(&self, function: &str) -> bool {
        matches!(self, Self::Call(name, _) if name.eq_ignore_ascii_case(function))
            || self.children().any(|child| child.calls(function))
    }

    pub fn has_status_function(&self) -> bool {
        ["success", "failure", "cancelled", "always"].iter().any(|status| self.calls(status))
    }

    /// What `to_string` gives, without growing a buffer several times on the way.
    pub fn source(&self) -> String {
        const USUAL_LENGTH: usize = 64;
        let mut source = String::with_capacity(USUAL_LENGTH);
        _ = write!(source, "{self}");
        source
    }

    /// The source as it stands in a value. A break in a title or a path reads worse than a line that is a little long.
    pub fn in_braces(&self) -> String {
        const LONGEST_ON_ONE_LINE: usize = 150;
        let line = self.source();
        ["${{ ", &if line.len() <= LONGEST_ON_ONE_LINE { line } else { self.wrapped() }, " }}"].concat()
    }

    /// The source, with a line for each operand or argument if one line would be long.
    pub fn wrapped(&self) -> String {
        const WIDTH: usize = 110;
        let line = self.to_string();
        let operand = |item: &Self| {
            let inner = item.wrapped().replace('\n', "\n  ");
            // A line break inside a string would become part of it.
            if item.has_a_line_break() {
                Operand(item, self).to_string()
            } else if Operand(item, self).is_loose() {
                format!("({inner})")
            } else {
                inner
            }
        };
        let lines =
            |items: &[Self], separator: &str| items.iter().map(operand).collect::<Vec<String>>().join(separator);
        match self {
            _ if line.len() <= WIDTH => line,
            Self::And(items) => lines(items, "\n&& "),
            Self::Or(items) => lines(items, "\n|| "),
            Self::Call(name, args) if let [only] = args.as_slice() => format!("{name}({})", only.wrapped()),
            Self::Call(name, args) => format!("{name}({})", lines(args, ",\n  ")),
            _ => line,
        }
    }

    fn has_a_line_break(&self) -> bool {
        matches!(self, Self::Text(text) if text.contains('\n')) || self.children().any(Self::has_a_line_break)
    }
}

/// An operand of another expression, in parentheses where it needs them.
struct Operand<'a>(&'a Expr, &'a Expr);

impl Operand<'_> {
    fn is_loose(&self) -> bool {
        let strength = |expr: &Expr| match expr {
            Expr::Or(_) => 1,
            Expr::And(_) => 2,
            Expr::Compare(..) => 3,
            Expr::Not(_) => 4,
            _ => 5,
        };
        let Self(operand, parent) = self;
        let is_loose = strength(operand) < strength(parent) || (strength(operand), strength(parent)) == (3, 3);
        is_loose && !matches!(parent, Expr::Call(..))
    }
}

impl fmt::Display for Operand<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_loose() { write!(out, "({})", self.0) } else { self.0.fmt(out) }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |out: &mut fmt::Formatter<'_>, items: &[Self], separator: &str| {
            for (index, item) in items.iter().enumerate() {
                out.write_str(if index == 0 { "" } else { separator })?;
                Operand(item, self).fmt(out)?;
            }
            Ok(())
        };
        match self {
            Self::Bare(source) => out.write_str(source),
            Self::Context(context) => context.fmt(out),
            Self::Text(text) => write!(out, "'{}'", text.replace('\'', "''")),
            Self::Index(base, key) => match &**key {
                Self::Text(name) => {
                    Operand(base, self).fmt(out)?;
                    member(out, name)
                }
                Self::Bare(star) if star == "*" => write!(out, "{}.*", Operand(base, self)),
                _ => write!(out, "{}[{key}]", Operand(base, self)),
            },
            Self::Not(inner) => write!(out, "!{}", Operand(inner, self)),
            Self::And(items) => join(out, items, " && "),
            Self::Or(items) => join(out, items, " || "),
            Self::Compare(comparison, left, right) => {
                write!(out, "{} {} {}", Operand(left, self), comparison.symbol(), Operand(right, self))
            }
            Self::Call(name, args) => {
                write!(out, "{name}(")?;
                join(out, args, ", ")?;
                out.write_str(")")
            }
        }
    }
}
