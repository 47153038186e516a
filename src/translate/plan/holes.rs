//! Carries values that only a run knows through a mapping, which sees text, as numbered placeholders.

mod content;

use std::fmt::Write;

use crate::actions as gh;
use crate::azure::expr::text::{self, Part};
use crate::azure::expr::{Expr, Function as F, Value};
use crate::base::collections::IndexSet;
use crate::translate::mapping::{Content, OpenValue, PathStart, Placeholder, Segment, open_values, segments};
use crate::translate::tables::VARIABLES;
use crate::translate::values::{host, variable};
pub use content::content_of;
use content::path_start_of;

/// The variable that the layout resolves to the way from the workspace to the working directory.
pub const TO_SOURCES_VARIABLE: &str = "ado2gha.ToSources";

/// About how long a placeholder is.
const PLACEHOLDER_BYTES: usize = 12;

pub struct Holes {
    values: IndexSet<Expr>,
    /// The parameters are a template's, so their defaults say little about what they hold.
    has_callers: bool,
}

impl Holes {
    pub fn new(has_callers: bool) -> Self {
        Self { values: IndexSet::default(), has_callers }
    }

    /// `expand` puts the YAML's own variables into a value.
    pub fn encode(&mut self, value: &Expr, expand: &mut dyn FnMut(&Expr) -> Expr) -> String {
        let mut encoded = String::with_capacity(value.text_bytes() + value.size() * PLACEHOLDER_BYTES);
        for part in value.stringified().operands(F::Concat) {
            let Some(literal) = part.value().map(Value::to_text) else {
                let expanded = expand(part);
                let start = path_start_of(&expanded, self.has_callers);
                _ = write!(encoded, "{}", self.hole(part.clone(), start, content_of(&expanded)));
                continue;
            };
            if literal.is_ascii() && !literal.contains("${{") {
                encoded.push_str(&literal);
                continue;
            }
            for (at, letter) in literal.char_indices() {
                // What would read as a mapping's own syntax is carried as a placeholder too.
                if Placeholder::is_mark(letter) || literal.get(at..).is_some_and(|rest| rest.starts_with("${{")) {
                    let hole = self.hole(Expr::text(letter.to_string()), PathStart::Relative, Content::Word);
                    _ = write!(encoded, "{hole}");
                } else {
                    encoded.push(letter);
                }
            }
        }
        encoded
    }

    fn hole(&mut self, value: Expr, start: PathStart, content: Content) -> Placeholder {
        let index = self.values.insert_full(value).0;
        Placeholder::Value(OpenValue { index, start, content, is_argument: false })
    }

    /// The values in these texts that the task passes to a program, so that no shell may parse them.
    pub fn arguments_in(&self, texts: [&str; 2]) -> Vec<Expr> {
        let arguments = texts.into_iter().flat_map(open_values).filter(|value| value.is_argument);
        arguments.filter_map(|value| self.values.get_index(value.index).cloned()).collect()
    }

    /// `adjust` sees each Actions expression that the mapping wrote.
    pub fn decode(&self, text: &str, adjust: &mut dyn FnMut(&mut gh::Expr)) -> Result<Expr, String> {
        if text.is_ascii() && !text.contains('$') {
            return Ok(Expr::text(text));
        }
        if let Some((first, otherwise)) = Placeholder::split_at_otherwise(text) {
            let first = self.decode(first, adjust)?;
            let is_macro = |option: &&Expr| option.constant().is_some_and(|text| text.starts_with("$("));
            let mut options: Vec<Expr> = first.operands(F::Coalesce).iter().filter(|o| !is_macro(o)).cloned().collect();
            options.push(self.decode(otherwise, adjust)?);
            return Ok(Expr::call(F::Coalesce, options));
        }
        let mut parts: Vec<Expr> = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("${{") {
            let (source, after) = after.split_once("}}").ok_or("a `${{` is never closed")?;
            self.decode_plain(before, &mut parts)?;
            parts.push(match expression(source, adjust)? {
                gh::Expr::Text(constant) => Expr::text(constant),
                open => host(open),
            });
            rest = after;
        }
        self.decode_plain(rest, &mut parts)?;
        Ok(Expr::concat(parts))
    }

    fn decode_plain(&self, text: &str, parts: &mut Vec<Expr>) -> Result<(), String> {
        const CUT: &str = "a filter has cut into a value that only the run knows";
        for segment in segments(text) {
            match segment {
                Segment::Text(literal) if !literal.contains(Placeholder::is_mark) => push_literal(literal, parts),
                Segment::Placeholder(Placeholder::ToSources) => parts.push(variable(TO_SOURCES_VARIABLE)),
                Segment::Placeholder(Placeholder::Value(open)) => {
                    let value = self.values.get_index(open.index).ok_or(CUT)?;
                    if open.start == PathStart::MadeAbsolute {
                        parts.push(sources_if_relative(value));
                    }
                    parts.push(value.clone());
                }
                _ => return Err(CUT.to_owned()),
            }
        }
        Ok(())
    }
}

/// What goes before a path to make it absolute.
fn sources_if_relative(path: &Expr) -> Expr {
    let sources = Expr::concat([variable("System.DefaultWorkingDirectory"), Expr::text("/")]);
    is_absolute(path).pick(Expr::text(""), sources)
}

pub fn is_absolute(path: &Expr) -> Expr {
    let test = |function, text: &str| Expr::call(function, vec![path.clone(), Expr::text(text)]);
    test(F::StartsWith, "/").or(&test(F::Contains, ":"))
}

pub fn expression(source: &str, adjust: &mut dyn FnMut(&mut gh::Expr)) -> Result<gh::Expr, String> {
    let mut expr = gh::parse(source).ok_or_else(|| format!("`{}` is no expression of Actions", source.trim()))?;
    expr.visit_mut(adjust);
    Ok(expr)
}

/// The macros that are left are the mapping's own, and only predefined variables count.
fn push_literal(literal: &str, parts: &mut Vec<Expr>) {
    parts.extend(text::parts(literal).into_iter().map(|part| match part {
        Part::Macro(name) if VARIABLES.get(name).is_some() => variable(name),
        Part::Macro(name) => Expr::text(format!("$({name})")),
        Part::Literal(text) => Expr::text(text),
    }));
}
