//! Azure's expressions: parser, typed values and folding. Knows nothing of Actions.
//!
//! An [`Expr`] is a constant or a residual: what is left to work out once the run gives values to its [`Symbol`]s.
//! Everything but the parser builds them through [`Expr::call`], which folds, so a residual is always in normal form.

mod display;
mod evaluate;
mod fold;
mod function;
pub mod logic;
pub mod lookup;
mod parse;
mod payload;
pub mod text;
mod value;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

pub use function::Function;
pub use parse::{ParseError, parse};
pub use payload::Payload;
pub use text::HOLE;
pub use value::{Type, Value};

use crate::base::{limits, work};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Value(Value),
    /// A context such as `variables`, or a loop variable, in lower case and not yet looked up.
    Name(Arc<str>),
    Symbol(Arc<Symbol>),
    Call(Arc<Call>),
}

#[derive(Debug, Eq)]
pub struct Call {
    /// Of the function and the arguments.
    hash: u64,
    /// It is as the parser read it, and the first [`Expr::rewrite`] folds it.
    is_as_written: bool,
    holds: Holds,
    size: usize,
    depth: usize,
    text_bytes: usize,
    pub function: Function,
    pub ty: Type,
    pub args: Vec<Expr>,
}

/// What is somewhere in an expression. Most passes look for one of these, and can skip an expression without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holds {
    /// An [`Expr::Name`].
    pub name: bool,
    /// A symbol of [`Source::Variable`].
    pub variable: bool,
    /// A boolean or a choice.
    pub test: bool,
    /// A call that is as the parser read it.
    pub call_to_fold: bool,
}

impl Holds {
    fn or(self, other: Self) -> Self {
        Self {
            name: self.name | other.name,
            variable: self.variable | other.variable,
            test: self.test | other.test,
            call_to_fold: self.call_to_fold | other.call_to_fold,
        }
    }
}

/// A value that only a run knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub source: Source,
    pub ty: Type,
    /// All the values it can have, if they are few; otherwise empty.
    pub values: Vec<Value>,
    /// What it is unless someone chooses otherwise.
    pub default: Option<Value>,
    pub trust: Trust,
    /// What the translator means by a [`Source::Host`] symbol. Its name is then only for showing.
    pub payload: Option<Payload>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A root parameter.
    Parameter,
    /// A variable, by its name.
    Variable,
    /// Put in by the translator, which alone understands its payload.
    Host,
}

/// Who can choose the text of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trust {
    #[default]
    Maintainer,
    /// Whoever starts a run by hand.
    Operator,
    /// Whoever can name a branch or write a commit message.
    Outsider,
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.function == other.function && self.args == other.args
    }
}

impl Hash for Call {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// Only the name is hashed: it nearly always tells symbols apart, and their values can be many.
impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// Takes the same time however large the arguments are, since a call brings its hash and a text gives only its start.
fn shallow_hash(function: Function, args: &[Expr]) -> u64 {
    const BYTES_HASHED: usize = 32;
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    function.hash(&mut hasher);
    for arg in args {
        match arg {
            Expr::Value(Value::String(text)) => {
                (text.len(), text.as_bytes().get(..BYTES_HASHED).unwrap_or(text.as_bytes())).hash(&mut hasher);
            }
            other => other.hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// Each level holds the arguments of a call that are still to come.
struct Walk<'a> {
    level: &'a [Expr],
    outer_levels: Vec<&'a [Expr]>,
}

impl<'a> Iterator for Walk<'a> {
    type Item = &'a Expr;

    #[inline]
    fn next(&mut self) -> Option<&'a Expr> {
        if self.level.is_empty() {
            self.level = self.outer_levels.pop()?;
        }
        let (next, later) = self.level.split_first()?;
        work::spend(1);
        self.level = later;
        if let Expr::Call(call) = next {
            if !later.is_empty() {
                self.outer_levels.push(later);
            }
            self.level = &call.args;
        }
        Some(next)
    }
}

impl Symbol {
    pub fn new(source: Source, name: impl Into<String>, ty: Type) -> Self {
        let values = if ty == Type::Bool { vec![Value::Bool(true), Value::Bool(false)] } else { Vec::new() };
        Self { name: name.into(), source, ty, values, default: None, trust: Trust::Maintainer, payload: None }
    }

    pub fn one_of(self, values: &[&str]) -> Self {
        Self { values: values.iter().map(|text| Value::text(text)).collect(), ..self }
    }
}

impl From<Symbol> for Expr {
    fn from(symbol: Symbol) -> Self {
        Self::Symbol(Arc::new(symbol))
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Self::Value(Value::Bool(value))
    }
}

impl Expr {
    pub const NULL: Self = Self::Value(Value::Null);
    pub const TRUE: Self = Self::Value(Value::Bool(true));
    pub const FALSE: Self = Self::Value(Value::Bool(false));

    pub fn text(text: impl AsRef<str>) -> Self {
        Self::Value(Value::text(text.as_ref()))
    }

    fn as_written(function: Function, args: Vec<Self>) -> Self {
        Self::node(function, args, true)
    }

    /// A call that is in normal form as it stands.
    fn unfolded(function: Function, args: Vec<Self>) -> Self {
        Self::node(function, args, false)
    }

    /// A call past the limits collapses, so that no tree grows without bound.
    fn node(function: Function, args: Vec<Self>, is_as_written: bool) -> Self {
        // A guard that grows by one operand at a time leaves a copy at each step, so wide calls pay for that memory.
        work::spend(8 * args.len().saturating_sub(64));
        let size = args.iter().map(Self::size).sum::<usize>() + 1;
        let depth = args.iter().map(Self::depth).max().unwrap_or(0) + 1;
        if size > limits::EXPRESSION_SIZE || depth > limits::FOLDED_DEPTH || args.iter().any(Self::is_too_large) {
            return Self::too_large();
        }
        let ty = function.result_type(&args);
        let test = ty == Type::Bool || function == Function::Iif;
        let own = Holds { test, call_to_fold: is_as_written, ..Holds::default() };
        Self::Call(Arc::new(Call {
            hash: shallow_hash(function, &args),
            is_as_written,
            holds: args.iter().map(Self::holds).fold(own, Holds::or),
            text_bytes: args.iter().map(Self::text_bytes).fold(0, usize::saturating_add),
            size,
            depth,
            function,
            ty,
            args,
        }))
    }

    fn too_large() -> Self {
        work::give_up_on_a_value();
        Self::Call(Arc::new(Call {
            hash: 0,
            is_as_written: false,
            holds: Holds::default(),
            text_bytes: 0,
            size: 1,
            depth: 1,
            function: Function::TooLarge,
            ty: Type::Any,
            args: Vec::new(),
        }))
    }

    pub fn is_too_large(&self) -> bool {
        self.args_of(Function::TooLarge).is_some()
    }

    pub fn all(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::call(Function::And, operands.into_iter().collect())
    }

    pub fn any(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::call(Function::Or, operands.into_iter().collect())
    }

    pub fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::call(Function::Concat, parts.into_iter().collect())
    }

    pub fn and(&self, other: &Self) -> Self {
        match (self.is_true(), other.is_true()) {
            (true, _) => other.truthy(),
            (_, true) => self.truthy(),
            _ => Self::all([self.clone(), other.clone()]),
        }
    }

    pub fn or(&self, other: &Self) -> Self {
        Self::any([self.clone(), other.clone()])
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Value(value) => (!value.is_truthy()).into(),
            open => Self::call(Function::Not, vec![open.clone()]),
        }
    }

    pub fn is(&self, text: &str) -> Self {
        self.equals(&Self::text(text))
    }

    pub fn equals(&self, other: &Self) -> Self {
        Self::call(Function::Eq, vec![self.clone(), other.clone()])
    }

    /// `iif` with this as the condition.
    pub fn pick(&self, then: Self, otherwise: Self) -> Self {
        match self {
            _ if then.is_too_large() || otherwise.is_too_large() => Self::too_large(),
            Self::Value(test) if test.is_truthy() => then,
            Self::Value(_) => otherwise,
            open => Self::call(Function::Iif, vec![open.clone(), then, otherwise]),
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Value(Value::Bool(true)))
    }

    pub fn is_false(&self) -> bool {
        matches!(self, Self::Value(Value::Bool(false)))
    }

    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The text of a constant.
    pub fn constant(&self) -> Option<String> {
        self.value().map(|value| value.to_text().into_owned())
    }

    pub fn is_empty(&self) -> bool {
        self.value().is_some_and(Value::is_empty)
    }

    pub fn ty(&self) -> Type {
        match self {
            Self::Value(value) => value.ty(),
            Self::Name(_) => Type::Any,
            Self::Symbol(symbol) => symbol.ty,
            Self::Call(call) => call.ty,
        }
    }

    #[inline]
    pub fn holds(&self) -> Holds {
        match self {
            Self::Call(call) => call.holds,
            Self::Name(_) => Holds { name: true, ..Holds::default() },
            Self::Symbol(symbol) => {
                Holds { variable: symbol.source == Source::Variable, test: symbol.ty == Type::Bool, ..Holds::default() }
            }
            Self::Value(value) => Holds { test: value.ty() == Type::Bool, ..Holds::default() },
        }
    }

    /// In normal form, which a call is not while it is as the parser read it.
    pub fn folded(&self) -> Self {
        if self.holds().call_to_fold { self.rewrite(&mut |_| None) } else { self.clone() }
    }

    pub fn size(&self) -> usize {
        if let Self::Call(call) = self { call.size } else { 1 }
    }

    /// The length of all the constant texts in it.
    pub fn text_bytes(&self) -> usize {
        match self {
            Self::Value(Value::String(text)) => text.len(),
            Self::Call(call) => call.text_bytes,
            _ => 0,
        }
    }

    fn depth(&self) -> usize {
        if let Self::Call(call) = self { call.depth } else { 0 }
    }

    pub fn as_call(&self) -> Option<(Function, &[Self])> {
        match self {
            Self::Call(call) => Some((call.function, &call.args)),
            _ => None,
        }
    }

    pub fn args_of(&self, function: Function) -> Option<&[Self]> {
        self.as_call().filter(|(called, _)| *called == function).map(|(_, args)| args)
    }

    /// The operands of an `and`, `or` or concatenation; anything else is its own one operand.
    pub fn operands(&self, function: Function) -> &[Self] {
        self.args_of(function).unwrap_or(std::slice::from_ref(self))
    }

    /// This and everything in it, outermost first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        Walk { level: std::slice::from_ref(self), outer_levels: Vec::new() }
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Arc<Symbol>> {
        self.walk().filter_map(|expr| if let Self::Symbol(symbol) = expr { Some(symbol) } else { None })
    }

    /// Replaces each outermost part for which `replace` has an answer, and folds the rest again.
    pub fn rewrite(&self, replace: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        self.rewritten(replace).unwrap_or_else(|| self.clone())
    }

    /// `None` if there is nothing to replace or to fold.
    fn rewritten(&self, replace: &mut dyn FnMut(&Self) -> Option<Self>) -> Option<Self> {
        if !work::spend(1) {
            return Some(Self::too_large());
        }
        if let Some(replacement) = replace(self) {
            return Some(replacement);
        }
        let Self::Call(call) = self else { return None };
        let mut new_args: Option<Vec<Self>> = call.is_as_written.then(|| call.args.clone());
        for (at, arg) in call.args.iter().enumerate() {
            if let Some(new_arg) = arg.rewritten(replace) {
                *new_args.get_or_insert_with(|| call.args.clone()).get_mut(at)? = new_arg;
            }
        }
        Some(Self::call(call.function, new_args?))
    }

    /// The text with every parameter at its default, and other unknowns under their names: enough to name a job by.
    pub fn at_defaults(&self) -> String {
        if let Some(text) = self.constant() {
            return text;
        }
        let mut usual = |expr: &Self| match expr {
            Self::Symbol(symbol) => {
                let value = symbol.default.as_ref().or(symbol.values.first());
                Some(Self::Value(value.cloned().unwrap_or_else(|| Value::text(&symbol.name))))
            }
            _ => None,
        };
        self.rewrite(&mut usual).constant().unwrap_or_default()
    }

    /// The least trusted source of this value's text. What only chooses between texts does not count.
    pub fn trust(&self) -> Trust {
        match self {
            _ if matches!(self.ty(), Type::Bool | Type::Number) => Trust::Maintainer,
            Self::Symbol(symbol) => symbol.trust,
            Self::Call(call) => call.args.iter().map(Self::trust).max().unwrap_or_default(),
            _ => Trust::Maintainer,
        }
    }
}
