//! The syntax of `${{ }}`: where one ends, and the directives that may stand as a key.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment<'a> {
    Literal(&'a str),
    Expression(&'a str),
}

pub fn has_an_expression(text: &str) -> bool {
    split_at_opening(text).is_some()
}

/// The text before and after the first `${{`. In a short text, one letter is found much faster than three.
fn split_at_opening(text: &str) -> Option<(&str, &str)> {
    let mut dollars = memchr::memchr_iter(b'$', text.as_bytes());
    dollars.find_map(|at| Some((text.get(..at)?, text.get(at..)?.strip_prefix("${{")?)))
}

/// `None` if a `${{` is never closed.
pub fn segments(text: &str) -> Option<Vec<Segment<'_>>> {
    let mut segments: Vec<Segment<'_>> = Vec::new();
    let mut rest = text;
    while let Some((literal, after)) = split_at_opening(rest) {
        let mut quoted = false;
        let (end, _) = after.char_indices().find(|(at, c)| {
            quoted ^= *c == '\'';
            !quoted && *c == '}' && after.get(*at..).is_some_and(|ahead| ahead.starts_with("}}"))
        })?;
        if !literal.is_empty() {
            segments.push(Segment::Literal(literal));
        }
        segments.push(Segment::Expression(after.get(..end)?));
        rest = after.get(end + 2..)?;
    }
    if !rest.is_empty() {
        segments.push(Segment::Literal(rest));
    }
    Some(segments)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive<'a> {
    If(&'a str),
    ElseIf(&'a str),
    Else,
    Each { variable: &'a str, collection: &'a str },
    Insert,
}

impl<'a> Directive<'a> {
    pub fn of(key: &'a str) -> Option<Self> {
        let key = key.trim();
        let segments = key.starts_with("${{").then(|| segments(key))??;
        let [Segment::Expression(source)] = segments.as_slice() else { return None };
        let (word, rest) = first_word(source);
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("else", "") => Some(Self::Else),
            ("insert", "") => Some(Self::Insert),
            (_, "") => None,
            ("if", _) => Some(Self::If(rest)),
            ("elseif", _) => Some(Self::ElseIf(rest)),
            ("each", _) => {
                let (variable, rest) = first_word(rest);
                let (keyword, collection) = first_word(rest);
                keyword.eq_ignore_ascii_case("in").then_some(Self::Each { variable, collection })
            }
            _ => None,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(|c: char| c.is_whitespace() || c == '(').unwrap_or(text.len()));
    (word, rest.trim_start())
}
