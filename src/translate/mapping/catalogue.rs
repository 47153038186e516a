//! What `ado2gha tasks` prints, and the help for a task that has no mapping.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::load::TASKS;
use super::task::variable_name;
use super::{Mappings, Miss, Task, in_order, spellings};
use crate::base::collections::{IndexMap, IndexSet};

const NEAR_NAMES: usize = 3;

impl Mappings {
    /// One line for each task: its name, versions and what it does.
    pub fn list(&self) -> String {
        let mut rows = Vec::new();
        for tasks in self.by_name().into_values() {
            let Some(first) = tasks.first() else { continue };
            let is_own = self.user.iter().any(|task| Arc::ptr_eq(task, first));
            let origin = if is_own { format!(" ({})", first.section.file.name()) } else { String::new() };
            rows.push((format!("{}@{}", first.name, versions(&tasks).join(",")), format!("{}{origin}", about(&tasks))));
        }
        let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        rows.iter().map(|(name, about)| format!("{name:width$}  {about}").trim_end().to_string() + "\n").collect()
    }

    /// The text of a task's mapping, which can be copied and changed. `name` may end in `@version`.
    pub fn show(&self, name: &str) -> Result<String, Miss> {
        let (name, version) = match name.split_once('@') {
            None => (name, None),
            Some((name, version)) => match version.split('.').next().map(str::parse) {
                Some(Ok(major)) => (name, Some(major)),
                _ => return Err(self.miss(name)),
            },
        };
        let file = &self.find(name, version)?.section.file;
        Ok(format!("# {}\n{}\n", file.name(), file.text.trim_end()))
    }

    /// Every task that can be loaded, under its name in lower case, with the user's mappings first.
    pub(super) fn by_name(&self) -> BTreeMap<String, Vec<Arc<Task>>> {
        let mut tasks = BTreeMap::<_, Vec<_>>::new();
        let built_in = (0..TASKS.len()).filter_map(|index| self.built_in.load(index, &self.snippets).ok());
        for task in self.user.iter().cloned().chain(built_in) {
            tasks.entry(task.name.to_lowercase()).or_default().push(task);
        }
        tasks
    }

    pub(super) fn near(&self, name: &str) -> Vec<String> {
        let wanted = spellings(name).last().unwrap_or(name).to_lowercase();
        let built_in = TASKS.iter().flat_map(|embedded| embedded.names.iter().copied());
        let names: IndexSet<&str> = self.user.iter().flat_map(|task| task.names()).chain(built_in).collect();
        let close = names.into_iter().filter_map(|name| {
            let known = name.to_lowercase();
            let is_part = known.len().min(wanted.len()) >= 5 && (known.contains(&wanted) || wanted.contains(&known));
            let most_edits = wanted.len().div_ceil(4);
            let may_be_close = is_part || known.chars().count().abs_diff(wanted.chars().count()) <= most_edits;
            let distance = may_be_close.then(|| strsim::osa_distance(&wanted, &known))?;
            (is_part || distance <= most_edits).then_some((distance, name))
        });
        let mut close: Vec<_> = close.collect();
        close.sort_unstable();
        close.into_iter().take(NEAR_NAMES).map(|(_, name)| name.to_string()).collect()
    }
}

pub(super) fn versions(tasks: &[Arc<Task>]) -> Vec<String> {
    in_order(tasks.iter().flat_map(|task| &task.versions)).iter().map(u32::to_string).collect()
}

/// The `about` of the newest version that has one.
pub(super) fn about(tasks: &[Arc<Task>]) -> &str {
    let described = tasks.iter().rev().filter(|task| !task.about.is_empty());
    described.max_by_key(|task| task.versions.iter().max()).map_or("", |task| task.about.trim())
}

/// A valid mapping to start from, whose step fails until it is written.
pub fn starter(name: &str, version: u32, inputs: &[&str]) -> String {
    let inputs: IndexMap<String, &str> = inputs.iter().map(|input| (input.to_lowercase(), *input)).collect();
    let mut text = format!("task: {}\nversions: [{version}]\n", scalar(name));
    if !inputs.is_empty() {
        text.push_str("inputs:\n");
    }
    text.extend(inputs.values().map(|input| format!("  {}: {{}}\n", scalar(input))));
    text.push_str("steps:\n  - run: your-command");
    let keywords = ["true", "false", "none", "null", "not", "and", "or", "in", "is", "if", "else", "loop", "self"];
    for variable in inputs.values().map(|input| variable_name(input)) {
        if variable.starts_with(char::is_alphabetic) && !keywords.contains(&variable.to_lowercase().as_str()) {
            text.push_str(&format!(" {{= {variable} | quote =}}"));
        }
    }
    text + "\n"
}

/// The text as a YAML scalar. Where it needs quotes, JSON's will do.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|letter| letter.is_alphanumeric() || "._-/".contains(letter));
    if is_plain { text.to_string() } else { serde_json::Value::from(text).to_string() }
}
