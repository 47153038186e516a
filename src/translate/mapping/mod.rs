//! Loads task mappings, matches a task, and renders its steps. Knows nothing of jobs or files.
#![allow(clippy::result_large_err, reason = "a `Miss` is rare, and is turned into a finding at once")]

mod call;
mod catalogue;
mod check;
mod command;
mod facts;
mod filters;
mod finish;
mod format;
mod gaps;
mod git_bash;
mod images;
mod launch;
mod load;
mod paths;
mod placeholder;
mod quote;
mod rehearse;
mod render;
mod section;
mod settings;
mod splitting;
mod task;
#[cfg(test)]
mod tests;
mod values;

use std::sync::{Arc, OnceLock};

pub use call::*;
pub use catalogue::starter;
pub use facts::{GivenInputs, Surroundings};
pub use format::{Input, InputKind};
pub use placeholder::{Content, OpenValue, PathStart, Placeholder, Segment, open_values, segments};
pub use rehearse::Rule;
pub use task::Task;

use crate::base::cache::Cache;
use crate::base::collections::IndexMap;
use crate::base::finding::{Code, Finding};
use crate::base::source::{SourceFile, folder_of, stem};
use crate::base::typed_yaml;
use load::{Embedded, Library, Snippets};

/// The built-in mappings, each parsed when first used, and the user's, which take precedence.
pub struct Mappings {
    user: Vec<Arc<Task>>,
    built_in: Library,
    snippets: Snippets,
    user_actions: ActionVersions,
    built_in_actions: OnceLock<ActionVersions>,
    /// By the name of a task that has no mapping.
    near_names: Cache<String, Vec<String>>,
}

type ActionVersions = IndexMap<String, String>;

/// `mappings/actions.yml`, which the build script has turned into JSON.
const BUILT_IN_ACTIONS: &str = include_str!(concat!(env!("OUT_DIR"), "/actions.json"));

/// Why no mapping was found.
#[derive(Debug, Default)]
pub struct Miss {
    /// Known tasks with a name like it, nearest first.
    pub near: Vec<String>,
    /// Not empty if the task is known in other versions.
    pub versions: Vec<u32>,
    /// The task has a mapping that cannot be loaded.
    pub broken: Option<Finding>,
}

/// A mapping of a task in some of its versions. A built-in one need not be loaded yet.
enum Known<'a> {
    OfTheUser(&'a Arc<Task>),
    BuiltIn(usize, &'static Embedded),
}

impl Known<'_> {
    fn versions(&self) -> &[u32] {
        match self {
            Self::OfTheUser(task) => &task.versions,
            Self::BuiltIn(_, embedded) => embedded.versions,
        }
    }
}

impl Mappings {
    /// Takes every YAML file of the user's folder, and checks them all.
    pub fn new(user_files: Vec<Arc<SourceFile>>) -> Result<Self, Vec<Finding>> {
        let (shared, others): (Vec<_>, Vec<_>) =
            user_files.into_iter().partition(|file| last_segment(folder_of(&file.path)).eq_ignore_ascii_case("shared"));
        let mut mappings = Self {
            user: Vec::new(),
            built_in: Library::new(),
            snippets: Snippets::new(shared),
            user_actions: IndexMap::default(),
            built_in_actions: OnceLock::new(),
            near_names: Cache::new(),
        };
        let mut findings = mappings.snippets.check_user_files();
        for file in &others {
            findings.extend(mappings.add(file).err().unwrap_or_default());
        }
        // Each file that includes a broken snippet reports it, so remove the repeats.
        let findings: IndexMap<_, _> =
            findings.into_iter().map(|finding| (format!("{} {}", finding.span, finding.message), finding)).collect();
        if findings.is_empty() { Ok(mappings) } else { Err(findings.into_values().collect()) }
    }

    fn add(&mut self, file: &Arc<SourceFile>) -> Result<(), Vec<Finding>> {
        if stem(&file.path).eq_ignore_ascii_case("actions") {
            self.user_actions.extend(action_versions(file).map_err(|finding| vec![finding])?);
            return Ok(());
        }
        for task in load::tasks(file, &self.snippets)? {
            if let Some(first) = self.user.iter().find(|first| first.overlaps(&task)) {
                let message = format!("`{}` is already mapped in {}.", task.name, first.section.file.name());
                return Err(vec![task.section.finding("task:", message)]);
            }
            self.user.push(task);
        }
        Ok(())
    }

    /// The mapping for a task's name, alias or long name, in any letter case. No version means the newest.
    pub fn find(&self, name: &str, version: Option<u32>) -> Result<Arc<Task>, Miss> {
        let known = self.named(name);
        let wanted = version.or_else(|| known.iter().flat_map(Known::versions).copied().max());
        match known.iter().find(|task| wanted.is_some_and(|wanted| task.versions().contains(&wanted))) {
            Some(Known::OfTheUser(task)) => Ok(Arc::clone(task)),
            Some(Known::BuiltIn(index, _)) => self
                .built_in
                .load(*index, &self.snippets)
                .map_err(|findings| Miss { broken: findings.into_iter().next(), ..Miss::default() }),
            None => Err(self.miss(name)),
        }
    }

    fn miss(&self, name: &str) -> Miss {
        let known = self.named(name);
        // Looking for near names compares each letter with each letter of every known name, so it counts as work.
        let is_affordable = || crate::base::work::spend(1_000 + name.len() * 200);
        let near = if known.is_empty() && is_affordable() {
            self.near_names.get(name, || self.near(name))
        } else {
            Vec::new()
        };
        Miss { near, versions: in_order(known.iter().flat_map(Known::versions)), broken: None }
    }

    /// Every mapping of a task, with the user's first.
    fn named(&self, name: &str) -> Vec<Known<'_>> {
        for name in spellings(name.trim()) {
            let built_in = self.built_in.named(name);
            let own_names = || built_in.iter().filter_map(|(_, embedded)| embedded.names.first());
            let user = self.user.iter().filter(|task| task.is_named(name) || own_names().any(|own| task.is_named(own)));
            let mut known: Vec<Known<'_>> = user.map(Known::OfTheUser).collect();
            known.extend(built_in.iter().map(|&(index, embedded)| Known::BuiltIn(index, embedded)));
            if !known.is_empty() {
                return known;
            }
        }
        Vec::new()
    }

    /// The version to use of `owner/repo` or `owner/repo/path`.
    pub fn action_version(&self, action: &str) -> Option<&str> {
        let built_in = self
            .built_in_actions
            .get_or_init(|| with_lower_case_names(serde_json::from_str(BUILT_IN_ACTIONS).unwrap_or_default()));
        let action = action.to_lowercase();
        let repository = action.splitn(3, '/').take(2).collect::<Vec<_>>().join("/");
        let mut tables = [&self.user_actions, built_in].into_iter();
        tables.find_map(|table| table.get(&action).or(table.get(&repository))).map(String::as_str)
    }

    /// A label for a task's mapping, and all the text that decides what it renders.
    pub fn fingerprint_source(&self, task: &str) -> Option<(String, String)> {
        let mut files = IndexMap::default();
        for known in self.named(task) {
            match known {
                Known::OfTheUser(task) => task.collect_files(&mut files),
                Known::BuiltIn(_, embedded) => embedded.collect_files(&self.snippets, &mut files),
            }
        }
        let label = files.first()?.0.to_string();
        Some((label, files.into_values().collect()))
    }
}

/// The names to try in turn: for `publisher.extension.id.Name` that is the whole, then `id.Name`, then `Name`.
fn spellings(name: &str) -> impl Iterator<Item = &str> {
    let tails = name.match_indices('.').skip(1).filter_map(|(at, _)| name.get(at + 1..));
    std::iter::once(name).chain(tails)
}

/// Each major version once, oldest first.
fn in_order<'a>(versions: impl Iterator<Item = &'a u32>) -> Vec<u32> {
    let mut versions: Vec<u32> = versions.copied().collect();
    versions.sort_unstable();
    versions.dedup();
    versions
}

fn action_versions(file: &Arc<SourceFile>) -> Result<ActionVersions, Finding> {
    typed_yaml::load(file, Code::BadMapping).map(with_lower_case_names)
}

fn with_lower_case_names(versions: ActionVersions) -> ActionVersions {
    versions.into_iter().map(|(action, version)| (action.to_lowercase(), version)).collect()
}

fn last_segment(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
