//! A mapping file as it is written. `docs/mappings.md` describes each key.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use super::Builtin;
use super::command::Argument;
use super::facts::Fact;
use super::rehearse::Rules;
use crate::base::collections::IndexMap;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    pub task: String,
    pub aliases: Vec<String>,
    pub versions: Vec<u32>,
    pub about: String,
    pub rehearse: Rules,
    pub inputs: IndexMap<String, Input>,
    pub outputs: Option<Vec<String>>,
    pub facts: IndexMap<String, Fact>,
    pub variants: Vec<Variant>,
    pub steps: Vec<Step>,
    pub note: Texts,
    pub todo: Texts,
    pub setup: Texts,
    pub programs: Texts,
    pub permissions: IndexMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    #[serde(rename = "type")]
    pub kind: InputKind,
    pub options: Vec<String>,
    /// For a `bool`, always `true` or `false`.
    pub default: String,
    pub aliases: Vec<String>,
    pub ignored: Option<String>,
    pub differs: Option<String>,
    pub unsupported: Option<String>,
    /// For `args`: the task takes a line break for a space.
    #[serde(rename = "multi-line")]
    pub multi_line: bool,
    /// For a `glob` that is searched for in the sources: where only one file can match, the mapping sees its path.
    #[serde(rename = "in-sources")]
    pub in_sources: bool,
    /// The text is code for something other than the step's own shell, such as a database or another machine.
    #[serde(rename = "runs-as-code")]
    pub runs_as_code: bool,
    /// Whether a value or a `when` reads the input. Set when the mapping is loaded.
    #[serde(skip)]
    pub used: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    #[default]
    Text,
    Known,
    Bool,
    /// Implied by `options`.
    Choice,
    Path,
    Glob,
    Args,
    Connection,
}

pub type When = IndexMap<String, Texts>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    pub when: When,
    pub steps: Vec<Step>,
    pub note: Texts,
    pub todo: Texts,
    pub setup: Texts,
    pub programs: Texts,
    pub permissions: IndexMap<String, String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Step {
    pub command: Vec<Argument>,
    pub for_each: Option<ForEach>,
    pub creates_folder: bool,
    pub run: Option<String>,
    pub script: Option<String>,
    pub uses: Option<String>,
    pub include: Option<String>,
    pub builtin: Option<Builtin>,
    pub with: IndexMap<String, String>,
    pub env: IndexMap<String, String>,
    pub shell: Option<String>,
    pub working_directory: Option<String>,
    pub arguments: Option<String>,
    pub interpreter: Option<String>,
    pub fail_on_stderr: Option<String>,
    pub when: When,
    pub name: Option<String>,
    pub id: Option<String>,
    #[serde(rename = "if")]
    pub condition: Option<String>,
    pub sets: IndexMap<String, String>,
    pub timing: Option<String>,
    pub programs: Texts,
}

/// The files that take the place of `{}` in a step's `command`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ForEach {
    pub files: String,
    pub options: String,
    pub in_own_folder: String,
    pub optional: bool,
}

impl Variant {
    /// Its own values, without those of its steps.
    pub fn values(&self) -> impl Iterator<Item = &String> {
        let lists = [&self.note, &self.todo, &self.setup, &self.programs];
        lists.into_iter().flat_map(|texts| &texts.0).chain(self.permissions.values())
    }

    pub fn has_finding(&self) -> bool {
        [&self.note, &self.todo, &self.setup].iter().any(|texts| !texts.0.is_empty())
    }
}

impl Step {
    pub fn values(&self) -> impl Iterator<Item = &String> {
        let what = [&self.run, &self.script, &self.uses, &self.shell, &self.arguments, &self.interpreter];
        let how = [&self.working_directory, &self.fail_on_stderr, &self.name, &self.id, &self.condition, &self.timing];
        let entries = self.with.iter().chain(&self.env).chain(&self.sets).flat_map(|(key, value)| [key, value]);
        let arguments = self.command.iter().flat_map(Argument::values);
        let files = self.for_each.iter().flat_map(|list| [&list.files, &list.options, &list.in_own_folder]);
        what.into_iter().chain(how).flatten().chain(entries).chain(arguments).chain(files).chain(&self.programs.0)
    }
}

/// Reads one of an enum's names.
pub fn keyword<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    T::deserialize(text.into_deserializer()).map_err(|error: de::value::Error| error.to_string())
}

/// One scalar, or a list of them.
#[derive(Clone, Debug, Default)]
pub struct Texts(pub Vec<String>);

impl Texts {
    /// Whether a `when` with this list holds for the value. `*` stands for any value but an empty one.
    pub fn accepts(&self, value: &str) -> bool {
        self.0.iter().any(|wanted| wanted.eq_ignore_ascii_case(value) || wanted == "*" && !value.is_empty())
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextsVisitor).map(Self)
    }
}

/// Refuses a number with a decimal point, because YAML would turn `1.10` into `1.1`.
struct TextsVisitor;

impl<'de> Visitor<'de> for TextsVisitor {
    type Value = Vec<String>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("text in quotes, or a list")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.to_string()])
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        Ok(vec![value.to_string()])
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        Ok(vec![value.to_string()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
    }
}
