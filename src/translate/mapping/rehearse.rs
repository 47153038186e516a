//! A mapping's `rehearse` key: the uses of a task that change nothing outside the run.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::Builtin;
use super::format::{Input, InputKind, When};
use super::task::Task;
use crate::base::collections::IndexMap;

/// With no rule, a rehearsal holds every use of the task back.
#[derive(Debug, Default)]
pub struct Rules(pub Vec<Rule>);

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    when: When,
    /// The values that a rehearsal gives these inputs, so that a part of the task can run.
    pub instead: IndexMap<String, String>,
}

impl Rule {
    /// A connection that the rule does not name is tested too, and must be absent.
    pub fn tests(&self, name: &str, input: &Input) -> bool {
        let is_a_connection = input.kind == InputKind::Connection && input.used;
        self.when.contains_key(name) || (is_a_connection && !self.instead.contains_key(name))
    }

    /// Whether each word of an input's text fits a pattern, or all of it fits a pattern that has a space. No word may
    /// fit a pattern that starts with `!`.
    pub fn accepts(&self, input: &str, text: &str) -> bool {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().map(|word| word.trim_matches(['"', '\''])).collect();
        let Some(patterns) = self.when.get(input) else { return words.is_empty() };
        let patterns: Vec<String> = patterns.0.iter().map(|pattern| pattern.to_lowercase()).collect();
        let mut refusing = patterns.iter().filter_map(|pattern| pattern.strip_prefix('!'));
        if refusing.any(|pattern| words.iter().any(|word| fits(pattern, word))) {
            return false;
        }
        let allowing: Vec<&String> = patterns.iter().filter(|pattern| !pattern.starts_with('!')).collect();
        let only_refuses = allowing.is_empty() && !patterns.is_empty();
        only_refuses
            || allowing.iter().any(|pattern| pattern.contains(' ') && fits(pattern, &words.join(" ")))
            || words.iter().all(|word| allowing.iter().any(|pattern| fits(pattern, word)))
    }
}

/// In a pattern, `*` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    between.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

impl Task {
    /// The first that a use passes decides.
    pub fn rehearsal_rules(&self) -> &[Rule] {
        &self.rehearse.0
    }

    /// Whether some use of it runs code that the pipeline's author wrote.
    pub fn runs_a_script(&self) -> bool {
        self.steps().any(|step| step.script.is_some()) || self.snippets.values().any(|snippet| snippet.runs_a_script())
    }

    pub fn asks_for_approval(&self) -> bool {
        self.steps().any(|step| step.builtin == Some(Builtin::Approval))
            || self.snippets.values().any(|snippet| snippet.asks_for_approval())
    }

    /// The names in its rules that are not those of its inputs.
    pub(super) fn unknown_names_in_rules(&self) -> impl Iterator<Item = &String> {
        let names = self.rehearse.0.iter().flat_map(|rule| rule.when.keys().chain(rule.instead.keys()));
        names.filter(|name| !self.inputs.contains_key(*name))
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RulesVisitor).map(Self)
    }
}

struct RulesVisitor;

impl<'de> Visitor<'de> for RulesVisitor {
    type Value = Vec<Rule>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("`true`, `false` or a list of rules")
    }

    fn visit_bool<E: de::Error>(self, is_safe: bool) -> Result<Self::Value, E> {
        Ok(is_safe.then(Rule::default).into_iter().collect())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rules: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(rules))
    }
}
