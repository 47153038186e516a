//! Merges hand edits with newly generated text.

use similar::{ConflictStyle, TextMerge};

pub enum Merged {
    Clean(String),
    /// With git's markers around the edit, the old generated text and the new.
    Conflicted(String),
}

pub fn merge(last_generated: &str, edited: &str, generated: &str) -> Merged {
    let mut merge = TextMerge::from_lines(last_generated, edited, generated);
    merge.conflict_style(ConflictStyle::Diff3).labels("last generated", "edited by hand", "newly generated");
    if merge.is_conflicted() { Merged::Conflicted(merge.to_string()) } else { Merged::Clean(merge.to_string()) }
}

/// The line, counted from 1, of the first conflict marker. Generated text has none: its scripts are indented.
pub fn first_marker(text: &str) -> Option<usize> {
    let is_marker = |line: &str| ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark));
    text.lines().position(is_marker).map(|index| index + 1)
}
