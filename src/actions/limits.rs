//! GitHub's limits on a file, and on one expression or text. Past one of them it refuses the whole file, and no linter says so.

use std::fmt::{self, Write};

use super::{Expr, Value};
use crate::base::limits::{TEXT_CHARS, WORKFLOW_BYTES};

/// The values that one `format` takes, and so the expressions in one text.
pub const MOST_ARGUMENTS: usize = 254;
const MOST_DEPTH: usize = 50;
/// Each key and value is one event of the YAML parser, and each list or mapping is two.
const MOST_YAML_EVENTS: usize = 50_000;

/// A file's size in bytes, or more where it is nearer to the limit on YAML events than to that on bytes.
pub fn weight(text: &str) -> usize {
    const BYTES_PER_EVENT: usize = WORKFLOW_BYTES / MOST_YAML_EVENTS;
    let events = saphyr_parser::Parser::new_from_str(text).take_while(Result::is_ok).count();
    text.len().max(events * BYTES_PER_EVENT)
}

/// The file's [`weight`], if GitHub would refuse it for that.
pub fn weight_if_too_large(text: &str) -> Option<usize> {
    // A key or an item brings at most four events, as in `key: [first]`. This spares most files the parser.
    let bytes = text.as_bytes();
    let ends_a_key = |at: &usize| matches!(bytes.get(at + 1), Some(b' ' | b'\n'));
    let keys = memchr::memchr_iter(b':', bytes).filter(ends_a_key).count();
    let items = memchr::memmem::find_iter(bytes, "- ").count() + memchr::memchr_iter(b',', bytes).count();
    let most_events = (keys + items) * 4;
    let may_be_too_large = text.len() > WORKFLOW_BYTES || most_events > MOST_YAML_EVENTS;
    may_be_too_large.then(|| weight(text)).filter(|weight| *weight > WORKFLOW_BYTES)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Length,
    Arguments,
    Depth,
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length => write!(out, "{TEXT_CHARS} characters"),
            Self::Arguments => write!(out, "{MOST_ARGUMENTS} values in one text"),
            Self::Depth => write!(out, "{MOST_DEPTH} levels"),
        }
    }
}

impl Expr {
    /// A limit that it is past, if there is one.
    pub fn limit_passed(&self) -> Option<Limit> {
        let mut length = Counter(0);
        // The line breaks of a long expression count too.
        if write!(length, "{self}").is_err() || (length.0 > TEXT_CHARS / 4 && self.wrapped().len() >= TEXT_CHARS) {
            return Some(Limit::Length);
        }
        self.shape_limit_passed(1)
    }

    fn shape_limit_passed(&self, depth: usize) -> Option<Limit> {
        // Each property of a context is a level too.
        let own_levels = self.as_context().map_or(0, |context| context.properties().len());
        match self {
            _ if depth + own_levels > MOST_DEPTH => Some(Limit::Depth),
            Self::Call(_, args) if args.len() > MOST_ARGUMENTS + 1 => Some(Limit::Arguments),
            _ => self.children().find_map(|child| child.shape_limit_passed(depth + 1)),
        }
    }
}

impl Value {
    /// GitHub makes one `format` call of a text with expressions in it. Plain text has no limit.
    pub fn limit_passed(&self) -> Option<Limit> {
        if self.constant().is_some() { None } else { self.to_expr().limit_passed() }
    }
}

/// Counts what is written to it, and fails at the limit.
struct Counter(usize);

impl Write for Counter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        if self.0 < TEXT_CHARS { Ok(()) } else { Err(fmt::Error) }
    }
}
