//! The one printer, which owns quoting: whatever a text holds, it reads back as that text.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::RangeInclusive;

/// A node to print. `T` tags nodes whose lines the caller wants to learn.
#[derive(Clone, Debug)]
pub struct Doc<T> {
    pub shape: Shape<T>,
    /// Lines for above the list item or mapping entry, each without its `#`.
    pub comments: Vec<String>,
    pub tag: Option<T>,
    /// Whether blank lines set its items apart.
    pub spaced: bool,
    /// Whether it stays with the item before it even so.
    pub follows_closely: bool,
    /// The name by which an alias repeats it.
    pub anchor: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Shape<T> {
    /// A string, quoted if a reader could take it for anything else.
    Text(String),
    /// One line of text, given as the parts between which it may break. A single space joins them.
    Folded(Vec<String>),
    /// A number, a boolean or nothing, written as it is.
    Bare(String),
    List(Vec<Doc<T>>),
    /// Texts on one line, if they fit.
    FlowList(Vec<String>),
    Map(Vec<Entry<T>>),
}

/// What stands between brackets or braces on one line has at most this many characters.
const LONGEST_FLOW: usize = 90;

pub type Entry<T> = (String, Doc<T>);

pub struct Printed<T> {
    pub text: String,
    /// The lines of each tagged node, counted from 1.
    pub tagged: Vec<(RangeInclusive<usize>, T)>,
    lines: usize,
}

impl<T> Doc<T> {
    /// A mapping of a few short scalars as `{key: value}`. Anything else stays as it is.
    pub fn on_one_line(self) -> Self {
        let Shape::Map(entries) = &self.shape else { return self };
        let entry = |(key, doc): &Entry<T>| match &doc.shape {
            Shape::Text(text) if !text.contains('\n') => {
                Some(format!("{}: {}", one_line(key, true), one_line(text, true)))
            }
            Shape::Bare(source) if !source.is_empty() => Some(format!("{}: {source}", one_line(key, true))),
            _ => None,
        };
        match entries.iter().map(entry).collect::<Option<Vec<String>>>().map(|entries| entries.join(", ")) {
            Some(line) if line.len() <= LONGEST_FLOW => Self { shape: Shape::Bare(format!("{{{line}}}")), ..self },
            _ => self,
        }
    }
}

impl<T> From<Shape<T>> for Doc<T> {
    fn from(shape: Shape<T>) -> Self {
        Self { shape, comments: Vec::new(), tag: None, spaced: false, follows_closely: false, anchor: None }
    }
}

impl<T: Clone> Doc<T> {
    pub fn text(text: impl Into<String>) -> Self {
        Shape::Text(text.into()).into()
    }

    pub fn bare(value: impl ToString) -> Self {
        Shape::Bare(value.to_string()).into()
    }

    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        Shape::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()).into()
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Shape::List(items.into_iter().collect()).into()
    }

    pub fn commented(self, comments: &[String]) -> Self {
        Self { comments: comments.to_vec(), ..self }
    }

    pub fn spaced(self) -> Self {
        Self { spaced: true, ..self }
    }

    pub fn print(&self) -> Printed<T> {
        let mut out = Printed { text: String::new(), tagged: Vec::new(), lines: 0 };
        out.comments(&self.comments, 0);
        out.collection(self, 0, false);
        out
    }
}

impl<T: Clone> Printed<T> {
    fn end_line(&mut self) {
        self.text.push('\n');
        self.lines += 1;
    }

    fn indent(&mut self, width: usize) {
        self.text.extend(std::iter::repeat_n(' ', width));
    }

    fn comments(&mut self, comments: &[String], indent: usize) {
        for line in comments.iter().flat_map(|comment| comment.split('\n')) {
            self.indent(indent);
            self.text.push('#');
            match line.trim_end() {
                line if has_what_needs_escape(line) => self.text.push_str(&line.replace(needs_escape, " ")),
                line => self.text.push_str(line),
            }
            self.end_line();
        }
    }

    /// With `after_dash`, the first entry continues the line of its list item.
    fn collection(&mut self, doc: &Doc<T>, indent: usize, after_dash: bool) {
        let children: Vec<(Option<&str>, &Doc<T>)> = match &doc.shape {
            Shape::Map(entries) => entries.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(),
            Shape::List(items) => items.iter().map(|item| (None, item)).collect(),
            _ => Vec::new(),
        };
        for (index, (key, child)) in children.into_iter().enumerate() {
            // A blank line after a `|+` scalar would become part of it.
            if index > 0 && doc.spaced && !child.follows_closely && !self.text.ends_with("\n\n") {
                self.end_line();
            }
            let first_line = self.lines + 1;
            if index > 0 || !after_dash {
                self.comments(&child.comments, indent);
                if let (None, Shape::Map(entries)) = (key, &child.shape) {
                    self.comments(entries.first().map_or(&[], |(_, first)| &first.comments), indent);
                }
                self.indent(indent);
            }
            match key {
                // Every reader of workflows takes `on` for a key, though YAML 1.1 calls it a boolean.
                Some("on") if indent == 0 => self.text.push_str("on:"),
                Some(key) => self.text.extend([&one_line(key, false), ":"]),
                None => self.text.push('-'),
            }
            self.text.extend(child.anchor.iter().flat_map(|anchor| [" &", anchor]));
            self.value(child, indent + 2, key.is_none());
            if let Some(tag) = &child.tag {
                self.tagged.push((first_line..=self.lines, tag.clone()));
            }
        }
    }

    fn value(&mut self, doc: &Doc<T>, indent: usize, in_list: bool) {
        let inline: Cow<str> = match &doc.shape {
            Shape::Text(text) if fits_block(text) => return self.block(text, indent),
            Shape::Text(text) => one_line(text, false),
            Shape::Folded(lines) if lines.iter().all(|line| can_be_folded(line)) => {
                self.text.push_str(" >-");
                self.end_line();
                for line in lines {
                    self.indent(indent);
                    self.text.push_str(line);
                    self.end_line();
                }
                return;
            }
            Shape::Folded(lines) => return self.value(&Doc::text(lines.join(" ")), indent, in_list),
            Shape::Bare(text) => text.into(),
            Shape::Map(entries) if entries.is_empty() => "{}".into(),
            Shape::List(items) if items.is_empty() => "[]".into(),
            Shape::FlowList(texts) => {
                let line = texts.iter().map(|text| one_line(text, true)).collect::<Vec<_>>().join(", ");
                if line.len() > LONGEST_FLOW {
                    return self.value(&Doc::list(texts.iter().map(Doc::text)), indent, in_list);
                }
                format!("[{line}]").into()
            }
            // An anchor on the line of the first key would name that key.
            Shape::Map(_) if in_list && doc.anchor.is_none() => {
                self.text.push(' ');
                return self.collection(doc, indent, true);
            }
            Shape::Map(_) | Shape::List(_) => {
                self.end_line();
                return self.collection(doc, indent, false);
            }
        };
        if !inline.is_empty() {
            self.text.push(' ');
            self.text.push_str(&inline);
        }
        self.end_line();
    }

    fn block(&mut self, text: &str, indent: usize) {
        self.text.push_str(" |");
        if text.trim_start_matches('\n').starts_with([' ', '\t']) {
            self.text.push('2');
        }
        if !text.ends_with('\n') {
            self.text.push('-');
        }
        self.end_line();
        for line in text.lines() {
            if !line.is_empty() {
                self.indent(indent);
                self.text.push_str(line);
            }
            self.end_line();
        }
    }
}

fn needs_escape(c: char) -> bool {
    match c {
        ' '..='~' | '\t' | '\n' => false,
        '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => true,
        _ => c.is_control(),
    }
}

fn has_what_needs_escape(text: &str) -> bool {
    // Without an early exit the processor looks at many bytes at once, and nearly every text passes.
    let is_printable = |byte: u8| matches!(byte, b' '..=b'~' | b'\n');
    !text.bytes().fold(true, |all, byte| all & is_printable(byte)) && text.chars().any(needs_escape)
}

fn can_be_folded(line: &str) -> bool {
    !line.is_empty() && line.trim() == line && !line.chars().any(|c| needs_escape(c) || c == '\n')
}

fn fits_block(text: &str) -> bool {
    let last_line = || text.strip_suffix('\n').unwrap_or(text).rsplit('\n').next().unwrap_or_default();
    text.contains('\n') && !last_line().trim().is_empty() && !has_what_needs_escape(text)
}

fn one_line(text: &str, in_flow: bool) -> Cow<'_, str> {
    if has_what_needs_escape(text) || memchr::memchr2(b'\n', b'\t', text.as_bytes()).is_some() {
        return double_quoted(text).into();
    }
    if is_plain(text, in_flow) {
        text.into()
    } else if text.contains('\'') && !text.contains(['"', '\\']) {
        format!("\"{text}\"").into()
    } else {
        format!("'{}'", text.replace('\'', "''")).into()
    }
}

fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            c if needs_escape(c) => drop(write!(quoted, "\\u{:04X}", u32::from(c))),
            c => quoted.push(c),
        }
    }
    quoted + "\""
}

fn is_plain(text: &str, in_flow: bool) -> bool {
    const WORDS: [&str; 14] = ["", "~", "null", "true", "false", "yes", "no", "on", "off", "y", "n", "<<", "=", "-"];
    let indicator = |c: char| "?:,[]{}#&*!|>'\"%@`".contains(c);
    !(WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
        || looks_numeric(text)
        || text.starts_with(indicator)
        || (text.starts_with(['-', '.']) && ["- ", "---", "..."].iter().any(|start| text.starts_with(start)))
        || text.trim() != text
        || text.ends_with(':')
        || text.as_bytes().windows(2).any(|pair| matches!(pair, b": " | b" #"))
        || (in_flow && text.contains([',', '[', ']', '{', '}', ':', '?'])))
}

/// Whether YAML 1.1 or 1.2 could read the text as a number or a date.
fn looks_numeric(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['+', '-']);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return false;
    }
    let unsigned = unsigned.to_ascii_lowercase();
    let is_date = unsigned.get(..5).is_some_and(|year| year.ends_with('-') && !year.starts_with('.'))
        && unsigned.chars().all(|c| c.is_ascii_digit() || "-:.+tz ".contains(c));
    let digits = unsigned.matches('.').count() < 2
        && unsigned != "."
        && unsigned.chars().all(|c| c.is_ascii_digit() || "._:e+-".contains(c));
    let radix = ["0x", "0o", "0b"].iter().any(|prefix| unsigned.starts_with(prefix));
    is_date || digits || radix || [".inf", ".nan"].contains(&unsigned.as_str())
}

#[cfg(test)]
mod tests;
