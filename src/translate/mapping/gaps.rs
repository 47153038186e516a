//! Removes the blank lines and doubled spaces that Tera's tags leave behind, and no others.
//!
//! Before a template is compiled, [`mark`] puts a mark after each tag. In the rendered text the marks show which white
//! space is the template's own, so that the white space in a user's script stays as it is.

use std::fmt::Write;
use std::ops::Range;

use super::placeholder::{Placeholder, Segment, segments};

/// The byte ranges of a template's `{= =}`, `{% %}` and `{~ ~}` tags.
pub fn tags(template: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let rest = template.get(from..)?;
        let (start, closer) = rest.match_indices('{').find_map(|(at, _)| match rest.as_bytes().get(at + 1) {
            Some(b'=') => Some((at, "=}")),
            Some(b'%') => Some((at, "%}")),
            Some(b'~') => Some((at, "~}")),
            _ => None,
        })?;
        let length = rest.get(start + 2..)?.find(closer)? + 4;
        let tag = from + start..from + start + length;
        from = tag.end;
        Some(tag)
    })
}

/// The first word of a `{% %}` tag.
pub fn statement_name(tag: &str) -> Option<&str> {
    tag.strip_prefix("{%")?
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .find(|word| !word.is_empty())
}

pub fn mark(template: &str) -> String {
    let mut marked = String::with_capacity(template.len());
    let mut copied = 0;
    // The text of a `set` or `filter` block goes through filters, which would take a mark for a part of it.
    let mut open_captures = 0_usize;
    for range in tags(template) {
        let (Some(tag), Some(after)) = (template.get(range.clone()), template.get(range.end..)) else { continue };
        match statement_name(tag) {
            Some("filter") => open_captures += 1,
            Some("set" | "set_global") if !is_assignment(tag) => open_captures += 1,
            Some("endfilter" | "endset") => open_captures = open_captures.saturating_sub(1),
            _ => {}
        }
        // A mark would stop a `-` in this tag or the next from trimming the white space.
        let is_trimmed = ["-=}", "-%}", "-~}"].iter().any(|end| tag.ends_with(end))
            || ["{=-", "{%-", "{~-"].iter().any(|start| after.trim_start().starts_with(start));
        if after.starts_with([' ', '\n']) && !is_trimmed && open_captures == 0 {
            marked.extend(template.get(copied..range.end));
            _ = write!(marked, "{}", Placeholder::Gap);
            copied = range.end;
        }
    }
    marked.extend(template.get(copied..));
    marked
}

/// Tells `{% set a = b %}` from `{% set a | filter(b=c) %}`, which starts a block.
fn is_assignment(tag: &str) -> bool {
    tag.chars().find(|letter| matches!(letter, '=' | '|')) == Some('=')
}

/// Takes the marks out of a rendered text, along with the white space that they show to be left over.
pub fn close(text: &str) -> String {
    let mut closed = String::with_capacity(text.len());
    let mut previous = None;
    for segment in segments(text) {
        let follows_gap = previous.replace(segment) == Some(Segment::Placeholder(Placeholder::Gap));
        let part = match segment {
            Segment::Placeholder(Placeholder::Gap) => continue,
            Segment::Text(part) if follows_gap => part,
            Segment::Text(part) => {
                closed.push_str(part);
                continue;
            }
            other => {
                _ = write!(closed, "{other}");
                continue;
            }
        };
        let line_is_blank = closed.rsplit('\n').next().is_none_or(|line| line.trim().is_empty());
        let skipped = if part.starts_with('\n') {
            closed.truncate(closed.trim_end_matches(' ').len());
            line_is_blank.then_some('\n')
        } else {
            (!line_is_blank && closed.ends_with(' ')).then_some(' ')
        };
        closed.push_str(skipped.and_then(|letter| part.strip_prefix(letter)).unwrap_or(part));
    }
    closed
}
