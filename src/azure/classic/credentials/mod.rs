//! Takes what looks like a credential out of a file, before anything else reads it.
//!
//! Invariant: every span of a classic definition points into the masked text, and the tree that is read holds none of
//! the values. So no later stage has them to leak. The mask keeps each byte's place, so spans also fit the real file.

mod signs;

use std::ops::Range;

use super::json::{Json, Value};
use crate::azure::expr::text::{self, Part};
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::limits;
use crate::base::unique::Unique;

/// A credential that stood in a step or inside a longer value, where the macro of this name now stands.
#[derive(Debug)]
pub struct Lifted {
    pub name: String,
    /// The first string that held it.
    pub range: Range<usize>,
}

/// Changes the tree, and gives the masked text. `prefix` starts the names of the lifted credentials.
///
/// `None` if the file has more credentials than the limit.
pub fn withhold(json: &mut Json, text: &str, prefix: &str) -> Option<(String, Vec<Lifted>)> {
    let mut remover = Remover {
        text,
        masked: text.as_bytes().to_vec(),
        prefix,
        names: Unique::default(),
        known: IndexMap::default(),
        lifted: IndexMap::default(),
    };
    remover.variables(json);
    remover.strings(json, "", false, &Remover::suspects);
    if remover.known.len() > limits::CREDENTIALS {
        return None;
    }
    remover.strings(json, "", false, &Remover::copies);
    Some((String::from_utf8_lossy(&remover.masked).into_owned(), remover.lifted.into_values().collect()))
}

/// Whether a variable's value is a credential, or holds one.
pub fn looks_like_a_credential(name: &str, value: &str) -> bool {
    let is_one = |part: &Part<'_>| match part {
        Part::Literal(whole) if whole.len() == value.len() => {
            !whole.trim().is_empty() && !whole.starts_with("$[") && signs::is_credential_variable(name, whole)
        }
        Part::Literal(part) => signs::is_distinctive(part) && signs::is_credential_setting(name, part),
        Part::Macro(_) => false,
    };
    text::parts(value).iter().any(is_one) || !signs::pieces(value).is_empty()
}

/// For text that cannot be parsed, in which any value may be a credential. Only keys and punctuation stay.
pub fn mask_all_values(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut pieces = text.split('"').peekable();
    while let Some(piece) = pieces.next() {
        let is_key = piece.chars().all(|letter| letter.is_ascii_alphabetic())
            && pieces.peek().is_some_and(|next| next.trim_start().starts_with(':'));
        for letter in piece.chars() {
            if is_key || letter.is_whitespace() || "{}[]:,".contains(letter) {
                masked.push(letter);
            } else {
                masked.extend(std::iter::repeat_n('*', letter.len_utf8()));
            }
        }
        masked.extend(pieces.peek().map(|_| '"'));
    }
    masked
}

/// Names for the credentials in a string, each with its bytes in that string.
type Pieces = Vec<(String, Range<usize>)>;

struct Remover<'a> {
    text: &'a str,
    masked: Vec<u8>,
    prefix: &'a str,
    names: Unique,
    /// The values found so far whose copies are looked for, each with a name for such a copy.
    known: IndexMap<String, String>,
    /// By their values.
    lifted: IndexMap<String, Lifted>,
}

impl Remover<'_> {
    /// Withholds the variables that are credentials as a whole.
    fn variables(&mut self, json: &mut Json) {
        match &mut json.value {
            Value::List(items) => items.iter_mut().for_each(|item| self.variables(item)),
            Value::Object(entries) => {
                for (key, inner) in entries {
                    match &mut inner.value {
                        Value::Object(variables) if key.eq_ignore_ascii_case("variables") => {
                            variables.iter_mut().for_each(|(name, variable)| self.variable(name, variable));
                        }
                        _ => self.variables(inner),
                    }
                }
            }
            _ => {}
        }
    }

    fn variable(&mut self, name: &str, variable: &mut Json) {
        self.names.take(name, '_');
        let is_on =
            |key: &str| variable.get(key).and_then(Json::text).is_some_and(|on| on.eq_ignore_ascii_case("true"));
        let (is_secret, is_settable) = (is_on("isSecret"), is_on("allowOverride"));
        let values: Vec<&mut Json> = match variable.value {
            Value::Object(ref mut entries) => entries
                .iter_mut()
                .filter(|(key, _)| key.eq_ignore_ascii_case("value"))
                .map(|(_, value)| value)
                .collect(),
            _ => vec![variable],
        };
        for written in values {
            let Some(value) = written.text().map(str::to_owned) else { continue };
            // An empty one is a credential only if someone is to type it in, which a workflow's input would show.
            let has_content = !value.trim().is_empty() || is_settable;
            let is_literal =
                !value.starts_with("$[") && text::parts(&value).iter().all(|part| matches!(part, Part::Literal(_)));
            if is_secret || (has_content && is_literal && signs::is_credential_variable(name, &value)) {
                self.remember(&value, &format!("{name}_copy"));
                self.mask_string(&written.range);
                written.value = Value::Withheld;
            }
        }
    }

    /// Lifts what `find` sees in each string. `is_setting` tells a string whose key is a name that someone chose.
    fn strings(
        &mut self,
        json: &mut Json,
        key: &str,
        is_setting: bool,
        find: &dyn Fn(&Self, Option<&str>, &str) -> Pieces,
    ) {
        let own_name = json.get("name").and_then(Json::text).map(str::to_owned);
        match &mut json.value {
            Value::Scalar(value) => {
                let pieces = find(self, is_setting.then_some(key), value);
                if !pieces.is_empty() {
                    *value = self.lift(value, pieces, &json.range);
                }
            }
            // The texts of lists are filters, demands and tags, in which no macro can stand.
            Value::List(items) => {
                for item in items.iter_mut().filter(|item| item.text().is_none()) {
                    self.strings(item, "", false, find);
                }
            }
            Value::Object(entries) => {
                let holds_settings =
                    ["inputs", "environment", "variables"].iter().any(|own| own.eq_ignore_ascii_case(key));
                for (inner_key, inner) in entries {
                    match (inner_key.to_lowercase().as_str(), &own_name) {
                        ("defaultvalue", Some(name)) => self.strings(inner, name, true, find),
                        ("value", _) if is_setting => self.strings(inner, key, true, find),
                        _ => self.strings(inner, inner_key, holds_settings, find),
                    }
                }
            }
            Value::Null | Value::Withheld => {}
        }
    }

    fn suspects(&self, setting: Option<&str>, value: &str) -> Pieces {
        let Some(name) = setting else { return signs::pieces(value) };
        if signs::is_credential_setting(name, value) && !value.contains('\n') {
            return vec![(name.to_owned(), 0..value.len())];
        }
        // A password may be put together from a macro and a literal part.
        let (mut pieces, mut start) = (signs::pieces(value), 0);
        for part in text::parts(value) {
            match part {
                Part::Literal(literal) => {
                    let is_part = literal.len() < value.len() && signs::is_distinctive(literal);
                    if is_part && !literal.contains(char::is_whitespace) && signs::is_credential_setting(name, literal)
                    {
                        pieces.push((format!("{name}_part"), start..start + literal.len()));
                    }
                    start += literal.len();
                }
                Part::Macro(name) => start += name.len() + "$()".len(),
            }
        }
        pieces
    }

    fn copies(&self, _setting: Option<&str>, value: &str) -> Pieces {
        let mut pieces = Pieces::new();
        for (credential, name) in &self.known {
            for (start, _) in value.match_indices(credential.as_str()) {
                let before = value.get(..start).unwrap_or_default();
                let after = value.get(start + credential.len()..).unwrap_or_default();
                let is_a_macro = before.ends_with("$(") && after.starts_with(')');
                if !is_a_macro {
                    pieces.push((name.clone(), start..start + credential.len()));
                }
            }
        }
        pieces
    }

    /// The string with a macro in the place of each piece.
    fn lift(&mut self, value: &str, mut pieces: Pieces, place: &Range<usize>) -> String {
        pieces.sort_by_key(|(_, range)| (range.start, std::cmp::Reverse(range.end)));
        let (mut result, mut done) = (String::new(), 0);
        let mut credentials = IndexSet::default();
        for (name, range) in pieces {
            let (Some(before), Some(credential)) = (value.get(done..range.start), value.get(range.clone())) else {
                continue;
            };
            self.remember(credential, &name);
            credentials.insert(credential);
            let lifted = self.lifted.entry(credential.to_owned()).or_insert_with(|| {
                let name =
                    format!("{}{name}", self.prefix).replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
                Lifted { name: self.names.take(&name.to_uppercase(), '_'), range: place.clone() }
            });
            result.push_str(&format!("{before}$({})", lifted.name));
            done = range.end;
        }
        self.mask_pieces(&credentials, place);
        result + value.get(done..).unwrap_or_default()
    }

    fn remember(&mut self, value: &str, name: &str) {
        if signs::is_distinctive(value) {
            self.known.entry(value.to_owned()).or_insert_with(|| name.to_owned());
        }
    }

    /// Masks only the pieces where that is sure to hide them, and otherwise the whole string.
    fn mask_pieces(&mut self, credentials: &IndexSet<&str>, place: &Range<usize>) {
        let written = self.text.get(place.clone()).unwrap_or_default();
        let may_be_escaped = written.contains("\\u") || written.contains("\\/");
        if may_be_escaped || credentials.len() > limits::CREDENTIALS {
            return self.mask_string(place);
        }
        for credential in credentials {
            if credential.contains(|letter: char| letter.is_control() || "\\\"".contains(letter)) {
                return self.mask_string(place);
            }
            for (at, _) in written.match_indices(credential) {
                self.mask(place.start + at..place.start + at + credential.len());
            }
        }
    }

    fn mask_string(&mut self, place: &Range<usize>) {
        let quotes = usize::from(self.text.as_bytes().get(place.start) == Some(&b'"'));
        self.mask(place.start + quotes..place.end - quotes);
    }

    fn mask(&mut self, range: Range<usize>) {
        if let Some(bytes) = self.masked.get_mut(range) {
            bytes.fill(b'*');
        }
    }
}
