//! Names an input: after the template's parameter that explains it, or else after what it reads or where it stands.

use indexmap::IndexSet;

use super::inputs::constant;
use super::marks::Mark;
use crate::source::Span;
use crate::translate::slug;
use crate::workflow::{Expr, Piece, Value};

/// Where a difference stands.
pub struct Place<'a> {
    /// The uses that have this step or job.
    pub uses: &'a [usize],
    pub key: &'a str,
    /// The name of the step or job.
    pub label: &'a str,
    /// Its source in the template.
    pub source: &'a str,
    /// The conditions that it stands under there, and its own.
    pub guards: &'a str,
}

pub struct Name {
    pub wanted: String,
    pub description: String,
    pub is_of_a_parameter: bool,
}

/// A parameter with its argument in each use.
type Parameter<'a> = (&'a str, Vec<&'a str>);

pub fn guards(span: &Span) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    // This runs for each step, so it must not read the whole file. What it finds only helps to choose a name.
    let from = span.file.text.floor_char_boundary(span.range.start.saturating_sub(32 << 10));
    let before = span.file.text.get(from..span.range.start).unwrap_or_default();
    let mut lines = before.rsplit('\n');
    let mut depth = lines.next().map_or(0, indent);
    let mut guards: Vec<&str> =
        span.text().lines().filter(|line| line.trim_start().starts_with("condition:")).collect();
    for line in lines.filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
        if indent(line) < depth {
            depth = indent(line);
            guards.extend(Some(line).filter(|line| line.contains("${{")));
        }
    }
    guards.join("\n")
}

pub fn mentions(source: &str, parameter: &str) -> bool {
    let mut ends = source.split("parameters.").skip(1).filter_map(|rest| rest.strip_prefix(parameter));
    ends.any(|end| !end.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

pub fn name(mark: Mark, given: &[Value], varying: &[Parameter<'_>], place: &Place<'_>) -> Name {
    let texts: Vec<String> =
        given.iter().map(|value| constant(value).map_or_else(|| value.to_string(), str::to_owned)).collect();
    let from_parameter = match mark {
        Mark::Secret => None,
        Mark::Test => flag_of_parameter(&texts, varying, if place.key == "if" { place.guards } else { place.source }),
        _ => text_of_parameter(&texts, varying, place),
    };
    let is_of_a_parameter = from_parameter.is_some();
    let label = place.label;
    let (wanted, description) = match (from_parameter, read_name(given), place.key) {
        (Some((wanted, parameter)), ..) => (wanted, format!("From the template's parameter `{parameter}`")),
        (None, Some(name), _) => (name.to_owned(), format!("The caller's `{name}`")),
        (None, None, "if") if mark == Mark::Test => {
            (format!("run-{}", slug(label)), format!("Whether to run `{label}`"))
        }
        (None, None, "run" | "if") => (slug(label), format!("Text in `{label}`")),
        (None, None, key) => (key.to_owned(), format!("`{key}` of `{label}`")),
    };
    Name { wanted, description, is_of_a_parameter }
}

fn is_equal(arguments: &[&str], texts: &[String]) -> bool {
    arguments.iter().zip(texts).all(|(argument, text)| argument.eq_ignore_ascii_case(text))
}

fn text_of_parameter<'a>(texts: &[String], varying: &[Parameter<'a>], place: &Place<'_>) -> Option<(String, &'a str)> {
    let goes_with = |arguments: &[&str]| {
        let pairs = arguments.iter().zip(texts).collect::<IndexSet<_>>().len();
        (arguments.iter().collect::<IndexSet<_>>().len(), texts.iter().collect::<IndexSet<_>>().len()) == (pairs, pairs)
    };
    let equal = varying.iter().filter(|(_, arguments)| is_equal(arguments, texts));
    let has_a_name = !["run", "label", "if"].contains(&place.key) && texts.iter().all(|text| text.starts_with("${{"));
    let related =
        || varying.iter().find(|(name, arguments)| !has_a_name && mentions(place.source, name) && goes_with(arguments));
    let (name, _) = equal.min_by_key(|(name, _)| !mentions(place.source, name)).or_else(related)?;
    Some(((*name).to_owned(), name))
}

/// `debug`, `not-debug`, `arch-is-x86` or `arch-is-not-x86`.
fn flag_of_parameter<'a>(texts: &[String], varying: &[Parameter<'a>], source: &str) -> Option<(String, &'a str)> {
    let explain = |(name, arguments): &Parameter<'a>| {
        let when = |flag: bool| {
            let chosen = arguments.iter().zip(texts).filter(|(_, text)| (*text != "false") == flag);
            chosen.map(|(argument, _)| slug(argument)).collect::<IndexSet<String>>()
        };
        let (on, off) = (when(true), when(false));
        let only = |values: &IndexSet<String>| {
            values.first().filter(|value| values.len() == 1 && (1..=16).contains(&value.len())).cloned()
        };
        let wanted = match (only(&on).as_deref(), only(&off).as_deref()) {
            _ if !on.is_disjoint(&off) || off.is_empty() => return None,
            (Some("true"), _) | (_, Some("false")) => (*name).to_owned(),
            (Some("false"), _) => format!("not-{name}"),
            (Some(value), _) => format!("{name}-is-{value}"),
            (_, Some(value)) => format!("{name}-is-not-{value}"),
            _ => format!("has-{name}"),
        };
        Some((wanted, *name))
    };
    varying.iter().filter(|(name, _)| mentions(source, name)).find_map(explain)
}

/// The name of what all values read: `CLIENT_ID` for `secrets.TEST_CLIENT_ID` and `secrets.LIVE_CLIENT_ID`.
fn read_name(given: &[Value]) -> Option<&str> {
    let names: Vec<&str> = given.iter().map(only_name).collect::<Option<Vec<&str>>>()?;
    let first = names.first()?;
    let starts = std::iter::once(0).chain(first.match_indices('_').map(|(at, _)| at + 1));
    starts.filter_map(|at| first.get(at..)).find(|end| !end.is_empty() && names.iter().all(|name| name.ends_with(end)))
}

fn only_name(value: &Value) -> Option<&str> {
    let [Piece::Expr(only)] = value.pieces() else { return None };
    let paths = Expr::paths(only).into_iter().filter(|path| !path.starts_with("github.") && !path.ends_with(".result"));
    let names: IndexSet<&str> = paths.filter_map(|path| path.rsplit('.').next()).collect();
    names.first().copied().filter(|_| names.len() == 1)
}
