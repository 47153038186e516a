//! Arguments that can be told apart only during the run.
//!
//! A task splits its input after Azure has replaced the macros, so quotes in a variable's value group words. Bash cannot
//! do that without also running what the value holds. Such text is therefore put between two placeholders while the
//! mapping renders, and [`resolve`] then has the helper split it into an array at the top of the step.

use std::fmt::Write;

use super::paths::lines;
use super::placeholder::{Placeholder, Segment, as_arguments, is_free, is_wholly_free, segments};
use super::quote::{Dialect, raw_words};

/// A line of arguments as words of bash.
pub fn arguments(text: &str) -> String {
    let text = as_arguments(text);
    let words = raw_words(&text);
    let first = words.iter().position(|word| is_free(word));
    let last = words.iter().rposition(|word| is_free(word));
    let (Some(first), Some(last)) = (first, last) else { return Dialect::Bash.arguments(&text) };
    let joined = |words: Option<&[String]>| words.unwrap_or(&[]).join(" ");
    let parts = [
        Dialect::Bash.arguments(&joined(words.get(..first))),
        format!("{}{}{}", Placeholder::SplitStart, joined(words.get(first..=last)), Placeholder::SplitEnd),
        Dialect::Bash.arguments(&joined(words.get(last + 1..))),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// One line of an input that is a list, as words of bash. A variable that stands alone there may bring several lines.
pub fn line(option: Option<&str>, text: &str) -> String {
    entry("--lines", option, text)
}

/// The same for a list whose items end at commas too.
pub fn item(option: Option<&str>, text: &str) -> String {
    entry("--items", option, text)
}

/// The option, and then the lines joined by commas as a line of arguments. A variable that stands alone on a line may
/// bring several lines or none. If no line is left, the option goes too.
pub fn comma_list(option: &str, text: &str) -> String {
    let all: Vec<&str> = lines(text).collect();
    if !all.iter().any(|line| is_wholly_free(line)) {
        return format!("{option} {}", arguments(&all.join(",")));
    }
    let word = Dialect::Bash.word(&all.join("\n"));
    format!("{}{word} --comma-list {option}{}", Placeholder::LinesStart, Placeholder::SplitEnd)
}

fn entry(mode: &str, option: Option<&str>, text: &str) -> String {
    let word = Dialect::Bash.word(text);
    match (is_wholly_free(text), option) {
        (true, None) => format!("{}{word} {mode}{}", Placeholder::LinesStart, Placeholder::SplitEnd),
        (true, Some(option)) => format!("{}{word} {mode} {option}{}", Placeholder::LinesStart, Placeholder::SplitEnd),
        (false, None) => word,
        (false, Some(option)) => format!("{option} {word}"),
    }
}

pub fn is_needed_by(code: &str) -> bool {
    segments(code).any(|segment| segment == Segment::Placeholder(Placeholder::SplitEnd))
}

/// Bash code in which each such text is an array that its first lines fill.
pub fn resolve(code: &str) -> String {
    let mut lists: Vec<String> = Vec::new();
    let code = replace_lists(code, |start, text| {
        let list = if start == Placeholder::SplitStart { Dialect::Bash.string(text) } else { text.to_owned() };
        let index = lists.iter().position(|known| *known == list).unwrap_or_else(|| {
            lists.push(list);
            lists.len() - 1
        });
        format!("\"${{{}[@]}}\"", array_name(index))
    });
    let fill = |(index, list)| format!("eval \"$(ado2gha-tool split {} {list})\"\n", array_name(index));
    lists.iter().enumerate().map(fill).chain([code]).collect()
}

/// For a place where no line of bash can go first: the values are split at white space only.
pub fn approximate(text: &str) -> String {
    replace_lists(text, |_, text| Dialect::Bash.arguments(text))
}

fn array_name(index: usize) -> String {
    if index == 0 { "arguments".to_owned() } else { format!("arguments_{}", index + 1) }
}

fn replace_lists(code: &str, mut replacement: impl FnMut(Placeholder, &str) -> String) -> String {
    let mut replaced = String::with_capacity(code.len());
    let mut rest = segments(code);
    while let Some(segment) = rest.next() {
        if let Segment::Placeholder(start @ (Placeholder::SplitStart | Placeholder::LinesStart)) = segment {
            let inner = rest.by_ref().take_while(|inner| *inner != Segment::Placeholder(Placeholder::SplitEnd));
            replaced.push_str(&replacement(start, &inner.map(|inner| inner.to_string()).collect::<String>()));
        } else {
            _ = write!(replaced, "{segment}");
        }
    }
    replaced
}
