//! Values of the GitHub run inside an Azure expression: Actions expressions, and text that only bash can give.

use crate::actions::{self as gh, Context};
use crate::azure::expr::{Expr, Payload, Source, Symbol, Trust, Type, Value};
use crate::translate::tables::VARIABLES;

/// Text that bash gives, in a step that works a value out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Snippet {
    /// A variable of the machine's own environment, such as `HOME`.
    MachineVariable(String),
    /// Code such as `$(hostname)`, as it stands between double quotes.
    Code(String),
    /// Code that calls `gh` about other runs, and so needs a token that may read them.
    AsksAboutRuns(String),
    /// The secret of this name, for a command that needs it. What the command prints is no secret.
    Token(String),
}

/// The symbol for an Actions expression, for a caller that knows more about its values.
pub fn host_symbol(expr: impl Into<gh::Expr>, ty: Type) -> Symbol {
    let expr: gh::Expr = expr.into();
    let symbol = Symbol::new(Source::Host, expr.source(), ty);
    Symbol { payload: Some(Payload::new(expr)), ..symbol }
}

/// An Actions expression that gives text, with what `mappings/variables.yml` says of it.
pub fn host(expr: impl Into<gh::Expr>) -> Expr {
    let mut symbol = host_symbol(expr, Type::String);
    symbol.values = VARIABLES.values.get(&*symbol.name).into_iter().flatten().map(|text| Value::text(text)).collect();
    if VARIABLES.untrusted.contains(&&*symbol.name) {
        symbol.trust = Trust::Outsider;
    }
    symbol.into()
}

/// An Actions expression that gives a boolean.
pub fn host_test(expr: impl Into<gh::Expr>) -> Expr {
    host_symbol(expr, Type::Bool).into()
}

/// A context whose text someone chooses, as `trust` says.
pub fn host_from(context: Context, trust: Trust) -> Expr {
    Symbol { trust, ..host_symbol(context, Type::String) }.into()
}

/// A property of the `github` context, such as `event.workflow_run.id`.
pub fn github(path: &'static str) -> Expr {
    host(Context::github(path))
}

pub fn env(name: &str, trust: Trust) -> Expr {
    host_from(Context::Env(name.to_owned()), trust)
}

pub fn event_is(name: &str) -> Expr {
    github("event_name").is(name)
}

pub fn runner_is_windows() -> Expr {
    host(Context::runner("os")).is("Windows")
}

pub fn snippet(snippet: Snippet, trust: Trust) -> Expr {
    let shown = match &snippet {
        Snippet::MachineVariable(name) | Snippet::Token(name) => format!("${{{name}}}"),
        Snippet::Code(code) | Snippet::AsksAboutRuns(code) => code.clone(),
    };
    Symbol { trust, payload: Some(Payload::new(snippet)), ..Symbol::new(Source::Host, shown, Type::String) }.into()
}

/// Short for a [`Snippet::Code`].
pub fn shell(code: impl Into<String>, trust: Trust) -> Expr {
    snippet(Snippet::Code(code.into()), trust)
}

fn payload<T: 'static>(value: &Expr) -> Option<&T> {
    let Expr::Symbol(symbol) = value else { return None };
    symbol.payload.as_ref()?.get()
}

pub fn as_host(value: &Expr) -> Option<&gh::Expr> {
    payload(value)
}

pub fn as_snippet(value: &Expr) -> Option<&Snippet> {
    payload(value)
}

/// The context that a value reads, if it does nothing else.
pub fn as_context(value: &Expr) -> Option<&Context> {
    as_host(value)?.as_context()
}

/// The name of the environment variable that a value reads, if it does nothing else.
pub fn as_env(value: &Expr) -> Option<&str> {
    if let Context::Env(name) = as_context(value)? { Some(name) } else { None }
}

/// Every context that some part of the value reads.
pub fn contexts_in(value: &Expr) -> impl Iterator<Item = &Context> {
    value.walk().filter_map(as_host).flat_map(gh::Expr::contexts)
}

/// The names of the secrets among those.
pub fn secrets_in(value: &Expr) -> impl Iterator<Item = &str> {
    contexts_in(value).filter_map(|context| if let Context::Secret(name) = context { Some(&**name) } else { None })
}

/// The environment variable in which the runner gives this value to every step.
pub fn exported_by_runner(value: &Expr) -> Option<String> {
    as_context(value)?.exported_name()
}
