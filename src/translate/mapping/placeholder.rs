//! Tera knows only text, so whatever else must pass through a mapping travels as a placeholder: digits between two
//! marks. This file alone knows the mark. Digits survive filters such as `lower` and `split`.

use std::fmt;

const MARK: char = '\u{F8F0}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Value(OpenValue),
    /// The way from `github.workspace` to the sources, which the job's layout decides.
    ToSources,
    /// What follows, up to [`Self::SplitEnd`], is a line of arguments that has to be split during the run.
    SplitStart,
    /// What follows, up to [`Self::SplitEnd`], are the arguments of `ado2gha-tool split`, as bash.
    LinesStart,
    SplitEnd,
    /// What follows is used if what went before is empty during the run, or a macro that no variable replaces.
    Otherwise,
    /// A Tera tag stood here.
    Gap,
}

/// A value that only a run knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenValue {
    /// The translator's number for it.
    pub index: usize,
    pub start: PathStart,
    pub content: Content,
    /// The task passes it to a program, so no shell may read it as code.
    pub is_argument: bool,
}

/// What is known of a value that begins a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStart {
    Relative,
    Absolute,
    Unknown,
    /// Unknown, and the sources' folder goes before it if it turns out to be relative.
    MadeAbsolute,
    /// A template's parameter, whose default is relative. A caller may pass any path.
    RelativeByDefault,
}

/// The most that a value's text can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    /// One word that nothing would split or rewrite, such as a number or one of the agent's folders.
    Word,
    /// Also nothing at all, spaces and slashes.
    Words,
    /// Also quotes, wildcards, commas and line breaks.
    Free,
}

const STARTS: [PathStart; 5] = [
    PathStart::Relative,
    PathStart::Absolute,
    PathStart::Unknown,
    PathStart::MadeAbsolute,
    PathStart::RelativeByDefault,
];
const CONTENTS: [Content; 3] = [Content::Word, Content::Words, Content::Free];

impl fmt::Display for Placeholder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Gap => 0,
            Self::ToSources => 1,
            Self::SplitStart => 2,
            Self::LinesStart => 3,
            Self::SplitEnd => 4,
            Self::Otherwise => 6,
            Self::Value(OpenValue { index, start, content, is_argument }) => {
                let digits = 5_000 + 100 * *start as u16 + 10 * *content as u16 + u16::from(*is_argument);
                return write!(out, "{MARK}{digits}{index}{MARK}");
            }
        };
        write!(out, "{MARK}{kind}{MARK}")
    }
}

impl Placeholder {
    /// Whether the character could be taken for the edge of a placeholder.
    pub fn is_mark(letter: char) -> bool {
        letter == MARK
    }

    /// The text before and after the first [`Self::Otherwise`].
    pub fn split_at_otherwise(text: &str) -> Option<(&str, &str)> {
        let mut start = 0;
        while let Some(distance) = text.get(start..)?.find(MARK) {
            let at = start + distance;
            let (placeholder, length) = Self::at_start_of(text.get(at..)?)?;
            if placeholder == Self::Otherwise {
                return Some((text.get(..at)?, text.get(at + length..)?));
            }
            start = at + length;
        }
        None
    }

    /// The placeholder that the text starts with, and its length in bytes.
    pub(super) fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let rest = text.strip_prefix(MARK)?;
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        after.strip_prefix(MARK)?;
        let placeholder = match digits.as_bytes() {
            b"0" => Self::Gap,
            b"1" => Self::ToSources,
            b"2" => Self::SplitStart,
            b"3" => Self::LinesStart,
            b"4" => Self::SplitEnd,
            b"6" => Self::Otherwise,
            [b'5', start, content, is_argument, ..] => Self::Value(OpenValue {
                index: digits.get(4..)?.parse().ok()?,
                start: *STARTS.get(usize::from(start.checked_sub(b'0')?))?,
                content: *CONTENTS.get(usize::from(content.checked_sub(b'0')?))?,
                is_argument: *is_argument == b'1',
            }),
            _ => return None,
        };
        Some((placeholder, digits.len() + 2 * MARK.len_utf8()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment<'a> {
    /// It holds a mark only if a mapping has cut a placeholder in two.
    Text(&'a str),
    Placeholder(Placeholder),
}

pub fn segments(mut text: &str) -> impl Iterator<Item = Segment<'_>> {
    std::iter::from_fn(move || {
        let (segment, length) = match Placeholder::at_start_of(text) {
            Some((placeholder, length)) => (Segment::Placeholder(placeholder), length),
            None => {
                let first = text.chars().next()?.len_utf8();
                let length = text.get(first..)?.find(MARK).map_or(text.len(), |at| first + at);
                (Segment::Text(text.get(..length)?), length)
            }
        };
        text = text.get(length..)?;
        Some(segment)
    })
}

impl fmt::Display for Segment<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Placeholder(placeholder) => placeholder.fmt(out),
        }
    }
}

pub fn open_values(text: &str) -> impl Iterator<Item = OpenValue> {
    segments(text).filter_map(|segment| match segment {
        Segment::Placeholder(Placeholder::Value(value)) => Some(value),
        _ => None,
    })
}

/// Whether a part of the text may hold anything at all when the step runs.
pub(super) fn is_free(text: &str) -> bool {
    open_values(text).any(|value| value.content == Content::Free)
}

/// Whether the text is nothing but one such part.
pub(super) fn is_wholly_free(text: &str) -> bool {
    is_free(text) && segments(text).count() == 1
}

pub(super) fn as_arguments(text: &str) -> String {
    let marked = |segment| match segment {
        Segment::Placeholder(Placeholder::Value(value)) => {
            Placeholder::Value(OpenValue { is_argument: true, ..value }).to_string()
        }
        other => other.to_string(),
    };
    segments(text).map(marked).collect()
}
