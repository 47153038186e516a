//! What a mapping may ask about the repository and the job around a step.

use serde::Deserialize;

use super::format::{Texts, When};
use super::placeholder::open_values;
use crate::base::collections::HashMap;
use crate::base::source::{Files, ReadError, folder_of, join_path};

/// The inputs that a step gives its task; `None` is a value that only the run knows.
pub type GivenInputs = Vec<(String, Option<String>)>;

pub trait Surroundings {
    fn files(&self) -> &dyn Files;
    /// The text with each input that has a fixed value written out.
    fn settled(&self, text: &str) -> String;
    /// Whether the job's steps or variables hold this text, in any letter case.
    fn mentions(&self, text: &str) -> bool;
    /// The job's steps with this task.
    fn uses_of(&self, task: &str) -> Vec<GivenInputs>;
    /// Whether the path is a folder below the sources that no earlier step can have changed.
    fn is_committed_folder(&self, path: &str) -> bool;
    /// Whether the path is the staging folder, or lies in it.
    fn is_in_staging(&self, path: &str) -> bool;
    /// Whether no earlier step can have written to the staging folder.
    fn is_staging_unused(&self) -> bool;
    /// Whether the job has the `parallel` strategy.
    fn is_parallel(&self) -> bool;
    /// Whether the job deploys to a resource of an environment.
    fn has_environment_resource(&self) -> bool;
    /// Whether a pull request may start the pipeline.
    fn builds_pull_requests(&self) -> bool;
}

/// The fact cannot be decided, and counts as false. This is the note that says so.
pub struct Unanswered(pub String);

impl Unanswered {
    fn unreadable(path: &str, why: &str) -> Self {
        Self(format!("{path} cannot be read ({why}), so the step is converted as if it were not there."))
    }

    fn open(file: &str) -> Self {
        Self(format!(
            "Only the run knows whether the step uses {file}, which would change its conversion. \
             It is converted as if it did not."
        ))
    }
}

/// A named question about the repository or the job. It holds if each of its keys does.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fact {
    file: Option<String>,
    /// A template that gives `true` or `false`.
    value: Option<String>,
    search: Search,
    holds: Texts,
    task: Option<String>,
    with: When,
    mentions: Option<String>,
    #[serde(rename = "committed-folder")]
    committed_folder: Option<String>,
    #[serde(rename = "in-staging")]
    in_staging: Option<String>,
    #[serde(rename = "staging-unused")]
    staging_unused: bool,
    parallel: bool,
    #[serde(rename = "environment-resource")]
    environment_resource: bool,
    #[serde(rename = "pull-requests")]
    pull_requests: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Search {
    #[default]
    Here,
    Up,
    Below,
}

impl Fact {
    pub fn is_well_formed(&self) -> bool {
        let has_file_options = !self.holds.0.is_empty() || !matches!(self.search, Search::Here);
        let asks_about_the_job = self.task.is_some()
            || self.mentions.is_some()
            || self.committed_folder.is_some()
            || self.in_staging.is_some()
            || self.staging_unused
            || self.parallel
            || self.environment_resource
            || self.pull_requests;
        (self.file.is_some() || self.value.is_some() || asks_about_the_job)
            && (self.file.is_some() || !has_file_options)
            && (self.task.is_some() || self.with.is_empty())
    }

    /// The values that may read the task's inputs.
    pub fn templates(&self) -> impl Iterator<Item = &String> {
        [&self.file, &self.value, &self.mentions, &self.committed_folder, &self.in_staging].into_iter().flatten()
    }

    /// `rendered` gives the text of each of the fact's templates.
    pub fn is_true(&self, rendered: &HashMap<&String, String>, around: &dyn Surroundings) -> Result<bool, Unanswered> {
        let text = |template: &Option<String>| rendered.get(template.as_ref()?).map(String::as_str);
        let has_file = match text(&self.file) {
            Some(path) => {
                let path = around.settled(path);
                self.finds_file(&path, around.files())? || self.rule_out(&path, around.files()).map(|()| false)?
            }
            None => true,
        };
        Ok(has_file
            && self.task.as_ref().is_none_or(|task| around.uses_of(task).iter().any(|given| self.may_match(given)))
            && text(&self.value).is_none_or(|value| value == "true")
            && text(&self.mentions).is_none_or(|text| around.mentions(text))
            && text(&self.in_staging).is_none_or(|path| around.is_in_staging(path))
            && text(&self.committed_folder).is_none_or(|path| around.is_committed_folder(&around.settled(path)))
            && (!self.staging_unused || around.is_staging_unused())
            && (!self.environment_resource || around.has_environment_resource())
            && (!self.pull_requests || around.builds_pull_requests())
            && (!self.parallel || around.is_parallel()))
    }

    fn finds_file(&self, path: &str, files: &dyn Files) -> Result<bool, Unanswered> {
        let Some(path) = join_path("", path).filter(|path| !path.is_empty()) else { return Ok(false) };
        let (folder, name) = (folder_of(&path), super::last_segment(&path));
        let folders: Vec<String> = match self.search {
            Search::Here => vec![folder.to_owned()],
            Search::Up => std::iter::successors(Some(folder), |at| (!at.is_empty()).then(|| folder_of(at)))
                .map(str::to_owned)
                .collect(),
            Search::Below => match search_below(files, folder, name, |found| !found.eq_ignore_ascii_case(folder)) {
                Below::Found(folder) => vec![folder],
                Below::Absent => return Ok(false),
                // The repository could not be listed, so the file may be there.
                Below::CutShort => return Ok(true),
            },
        };
        for path in folders.iter().filter_map(|folder| join_path(folder, name)) {
            match files.read(None, &path) {
                Ok(file) => return Ok(self.holds.0.is_empty() || self.is_held_by(&file.text)),
                Err(ReadError::NotFound) => {}
                Err(_) if self.holds.0.is_empty() => return Ok(true),
                Err(ReadError::Unreadable(why)) => return Err(Unanswered::unreadable(&path, &why)),
                Err(ReadError::Outside) => return Err(Unanswered::unreadable(&path, "it leads out of the repository")),
            }
        }
        Ok(false)
    }

    /// A path that only the run knows may lead to any file of its name below the folders that it starts with.
    fn rule_out(&self, path: &str, files: &dyn Files) -> Result<(), Unanswered> {
        let is_open = |text: &str| open_values(text).next().is_some();
        if !is_open(path) {
            return Ok(());
        }
        let name = super::last_segment(path);
        if is_open(name) {
            return Err(Unanswered::open(&match self.holds.0.first() {
                Some(text) => format!("a file that holds `{text}`"),
                None => "a file of the repository".to_owned(),
            }));
        }
        let known: Vec<&str> = path.split('/').take_while(|segment| !is_open(segment)).collect();
        let top = join_path("", &known.join("/")).unwrap_or_default();
        let would_count = |folder: &str| {
            let file = join_path(folder, name).and_then(|path| files.read(None, &path).ok());
            self.holds.0.is_empty() || file.is_none_or(|file| self.is_held_by(&file.text))
        };
        match search_below(files, &top, name, would_count) {
            Below::Absent => Ok(()),
            Below::Found(folder) => Err(Unanswered::open(&join_path(&folder, name).unwrap_or(folder))),
            Below::CutShort => Err(Unanswered::open(&format!("a {name} in the repository"))),
        }
    }

    fn is_held_by(&self, text: &str) -> bool {
        let is_comment = |line: &&str| ["#", ";", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
        let mut lines = text.lines().filter(|line| !is_comment(line)).map(str::to_lowercase);
        lines.any(|line| self.holds.0.iter().any(|wanted| line.contains(&wanted.to_lowercase())))
    }

    fn may_match(&self, given: &GivenInputs) -> bool {
        self.with.iter().all(|(name, wanted)| {
            let value = given.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
            value.map_or(Some(""), |(_, value)| value.as_deref()).is_none_or(|value| wanted.accepts(value))
        })
    }
}

enum Below {
    /// The nearest folder that has the file.
    Found(String),
    Absent,
    CutShort,
}

fn search_below(files: &dyn Files, top: &str, wanted: &str, counts: impl Fn(&str) -> bool) -> Below {
    let Ok(paths) = files.all_paths(None) else { return Below::CutShort };
    let top_in_lower_case = if top.is_empty() { String::new() } else { format!("{}/", top.to_lowercase()) };
    let is_below = |path: &&String| {
        let path = path.to_lowercase();
        let mut folders = path.strip_prefix(&top_in_lower_case).map(|inside| folder_of(inside).split('/'));
        folders.as_mut().is_some_and(|folders| folders.all(|name| !name.starts_with('.') && name != "node_modules"))
    };
    let named = paths.iter().filter(|path| super::last_segment(path).eq_ignore_ascii_case(wanted));
    let folders = named.filter(is_below).map(|path| folder_of(path)).filter(|folder| counts(folder));
    let nearest = folders.min_by_key(|folder| folder.split_terminator('/').count());
    nearest.map_or(Below::Absent, |folder| Below::Found(folder.to_owned()))
}
