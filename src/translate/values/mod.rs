//! Values on their way from the pipeline to the workflow, apart from any one job.
//!
//! [`macros`] turns macros into symbols, and [`variables`] puts in what the YAML defines. Once `bind` has replaced the
//! rest by [`host`] values, [`compute`] moves into a step what Actions cannot express, and [`lower`] writes the rest.

pub mod compute;

mod host;
pub mod lower;
pub mod macros;
pub mod run_number;
mod setter;
pub mod variables;
pub mod views;

pub use host::*;

use crate::azure::expr::{Expr, Function, Source, Symbol, Type};

pub fn not_cancelled() -> Expr {
    Expr::call(Function::Canceled, Vec::new()).negated()
}

/// The text as it stands between double quotes in bash.
pub fn escape_in_double_quotes(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\\"$`".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// A variable, not yet looked up.
pub fn variable(name: &str) -> Expr {
    Symbol::new(Source::Variable, name, Type::String).into()
}

pub fn as_variable(value: &Expr) -> Option<&str> {
    match value {
        Expr::Symbol(symbol) if symbol.source == Source::Variable => Some(&symbol.name),
        _ => None,
    }
}

pub fn variables_in(value: &Expr) -> impl Iterator<Item = &str> {
    let parts = if value.holds().variable { value } else { &Expr::NULL };
    parts.walk().filter_map(as_variable)
}

/// The text with each variable as its macro and other unknowns as `*`: for searching, and for matching names.
pub fn sketch(value: &Expr) -> String {
    let mut sketch = String::with_capacity(value.text_bytes());
    add_to_sketch(&mut sketch, value);
    sketch
}

fn add_to_sketch(sketch: &mut String, value: &Expr) {
    match (value.value(), as_variable(value), value.as_call()) {
        (Some(constant), ..) => sketch.push_str(&constant.to_text()),
        (_, Some(name), _) => sketch.extend(["$(", &name.to_lowercase(), ")"]),
        (_, _, Some((Function::Concat, parts))) => parts.iter().for_each(|part| add_to_sketch(sketch, part)),
        (_, _, Some((Function::Iif, [_, arms @ ..]) | (Function::Coalesce, arms))) if value.holds().variable => {
            for (index, arm) in arms.iter().enumerate() {
                sketch.extend((index > 0).then_some(' '));
                add_to_sketch(sketch, arm);
            }
        }
        _ => sketch.push('*'),
    }
}
