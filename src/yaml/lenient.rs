//! Azure reads quoted scalars and flow collections whose later lines are not indented past their key. The parser
//! refuses them, so such lines get more indent, which leaves their meaning alone.

use std::borrow::Cow;
use std::ops::Range;

use super::SyntaxError;

/// Each repair parses the file again, so their cost is bounded by the bytes parsed.
const REPARSED_BYTES: usize = 16 << 20;

pub struct Repaired<'a> {
    original: &'a str,
    text: Cow<'a, str>,
    /// The padding added, in the order of the repairs, each as a range of the text as it then was.
    padding: Vec<Range<usize>>,
    reparsed: usize,
}

impl<'a> Repaired<'a> {
    pub fn new(original: &'a str) -> Self {
        Self { original, text: Cow::Borrowed(original), padding: Vec::new(), reparsed: 0 }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn original(&self, range: Range<usize>) -> &'a str {
        self.original.get(range).unwrap_or_default()
    }

    pub fn original_offset(&self, offset: usize) -> usize {
        self.padding.iter().rev().fold(offset, |offset, pad| offset - offset.saturating_sub(pad.start).min(pad.len()))
    }

    /// Whether the text was changed so that another try may get further.
    pub fn repair(&mut self, error: &SyntaxError) -> bool {
        self.reparsed += self.text.len().max(16 << 10);
        let Some((before, after)) = self.text.split_at_checked(error.offset) else { return false };
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let (starts, width): (Vec<usize>, usize) = if error.message == "invalid indentation in quoted scalar" {
            let scalar = after.get(..quoted_length(after).unwrap_or(0)).unwrap_or_default();
            (scalar.match_indices('\n').map(|(at, _)| error.offset + at + 1).collect(), error.offset - line_start + 1)
        } else if error.message.starts_with("invalid indentation") && !error.message.contains("anchor") {
            let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
            (vec![line_start], before.lines().rev().take(50).map(indent).max().unwrap_or(0) + 1)
        } else {
            return false;
        };
        if starts.is_empty() || self.reparsed + starts.len() * (width + self.text.len()) / 64 > REPARSED_BYTES {
            return false;
        }
        for start in starts.into_iter().rev() {
            self.text.to_mut().insert_str(start, &" ".repeat(width));
            self.padding.push(start..start + width);
        }
        true
    }
}

/// The length of the quoted scalar that `text` starts with, quotes included.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().peekable();
    let (_, quote) = bytes.next().filter(|(_, byte)| matches!(byte, b'"' | b'\''))?;
    while let Some((at, byte)) = bytes.next() {
        if byte == b'\\' && quote == b'"' {
            bytes.next();
        } else if byte == quote && (quote == b'"' || bytes.next_if(|(_, next)| *next == quote).is_none()) {
            return Some(at + 1);
        }
    }
    None
}
