//! A loaded mapping: one task in some of its versions, or a shared snippet.

use std::sync::Arc;

use super::call::{CallKey, Rendered};
use super::facts::Fact;
use super::format::{Input, Step, Variant, When};
use super::rehearse::Rules;
use super::section::Section;
use super::values::Values;
use crate::base::cache::Cache;
use crate::base::collections::IndexMap;
use crate::base::finding::Finding;

#[derive(Debug)]
pub struct Task {
    pub name: String,
    pub versions: Vec<u32>,
    pub inputs: IndexMap<String, Input>,
    pub(super) aliases: Vec<String>,
    pub(super) about: String,
    pub(super) rehearse: Rules,
    /// The output variables that the mapping declares, if it has the key `outputs`.
    pub(super) outputs: Option<Vec<String>>,
    pub(super) facts: IndexMap<String, Fact>,
    pub(super) variants: Vec<Variant>,
    pub(super) snippets: IndexMap<String, Arc<Task>>,
    pub(super) values: Values,
    pub(super) selectors: Vec<String>,
    pub(super) reads_step_name: bool,
    pub(super) section: Section,
    /// A template gives the same call to many jobs and pipelines, so each is rendered once.
    pub(super) rendered: Cache<CallKey, Result<Rendered, Finding>>,
}

/// What a key of `when`, or a name in a value, stands for.
pub(super) enum Subject<'a> {
    Input(&'a str, &'a Input),
    Fact,
    Version,
    Os,
}

impl Task {
    /// An input's declared name and its declaration, by any of its names in any letter case.
    pub fn input(&self, name_or_alias: &str) -> Option<(&str, &Input)> {
        let same = |name: &String| name.eq_ignore_ascii_case(name_or_alias);
        let found = (self.inputs.get_key_value(name_or_alias))
            .or_else(|| self.inputs.iter().find(|(name, _)| same(name)))
            .or_else(|| self.inputs.iter().find(|(_, input)| input.aliases.iter().any(same)));
        found.map(|(name, input)| (name.as_str(), input))
    }

    /// Whether some `when` tests the input, given by its declared name, for more than being empty.
    pub fn is_selector(&self, input: &str) -> bool {
        self.selectors.iter().any(|selector| selector == input)
    }

    /// Whether the step's name makes a difference, as it does to output variables.
    pub fn reads_step_name(&self) -> bool {
        self.reads_step_name
    }

    /// Whether the task may set this output variable. The declaration `*` stands for any name.
    pub fn may_output(&self, variable: &str) -> bool {
        let is_own = match &self.outputs {
            Some(outputs) => outputs.iter().any(|name| name == "*" || name.eq_ignore_ascii_case(variable)),
            None => self.names_undeclared_output(variable),
        };
        is_own || self.snippets.values().any(|snippet| snippet.may_output(variable))
    }

    /// A mapping without the key `outputs` shows them only by writing `{= step_name =}.NAME`.
    fn names_undeclared_output(&self, variable: &str) -> bool {
        let mut names = self.section.file.text.split("step_name =}.").skip(1);
        let is_it = |name: &str| name.get(..variable.len()).is_some_and(|name| name.eq_ignore_ascii_case(variable));
        names.any(|name| name.starts_with('{') || is_it(name))
    }

    /// Whether the mapping, or a snippet that it includes, asks about the repository or the job.
    pub fn has_facts(&self) -> bool {
        !self.facts.is_empty() || self.snippets.values().any(|snippet| snippet.has_facts())
    }

    /// What a name stands for. An input called `version` or `os` takes precedence over the task's version and the system.
    pub(super) fn subject(&self, key: &str) -> Option<Subject<'_>> {
        match (self.inputs.iter().find(|(name, _)| *name == key || is_variable_of(key, name)), key) {
            (Some((name, input)), _) => Some(Subject::Input(name, input)),
            (None, _) if self.facts.contains_key(key) => Some(Subject::Fact),
            (None, "version" | "task_version") => Some(Subject::Version),
            (None, "os") => Some(Subject::Os),
            (None, _) => None,
        }
    }

    /// Whether each use of it gets a finding, which then speaks for the whole step.
    pub fn always_has_a_finding(&self) -> bool {
        self.variants.iter().all(Variant::has_finding)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name))
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.names().any(|name| other.is_named(name))
            && self.versions.iter().any(|version| other.versions.contains(version))
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.variants.iter().flat_map(|variant| &variant.steps)
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &When> {
        let of_arguments = self.steps().flat_map(|step| &step.command).map(|argument| &argument.when);
        self.variants.iter().map(|variant| &variant.when).chain(self.steps().map(|step| &step.when)).chain(of_arguments)
    }

    /// Adds the path and text of its file and of the snippets that it includes.
    pub(super) fn collect_files<'a>(&'a self, files: &mut IndexMap<&'a str, &'a str>) {
        files.insert(&self.section.file.path, &self.section.file.text);
        self.snippets.values().for_each(|snippet| snippet.collect_files(files));
    }
}

fn variable_letters(input: &str) -> impl Iterator<Item = char> {
    input.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
}

/// An input's name as values write it.
pub fn variable_name(input: &str) -> String {
    let mut name = String::with_capacity(input.len());
    name.extend(variable_letters(input));
    name
}

fn is_variable_of(variable: &str, input: &str) -> bool {
    variable.chars().eq(variable_letters(input))
}
