//! What a report says. These types are also the JSON format, which `docs/reports.md` promises to keep.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Input;
use super::checklist::{self, Checks, Item};
use crate::base::collections::IndexMap;
use crate::base::conversion::{Converted, JobSummary, LIBRARY_PAGE, OutputPath, PassReason};
use crate::base::finding::{self, Code, Level};
use crate::base::source::Span;
use crate::review::progress::Progress;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report<'a> {
    pub version: u32,
    pub repositories: Vec<Repository<'a>>,
    /// The task that blocks the most pipelines first.
    pub unknown_tasks: Vec<UnknownTask<'a>>,
    /// The same, without the places that were replaced by hand.
    pub open_unknown_tasks: Vec<UnknownTask<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Repository<'a> {
    pub name: &'a str,
    /// Its `pipelines` are the templates of a library.
    #[serde(skip)]
    pub is_a_library: bool,
    pub pipelines: Vec<Pipeline<'a>>,
    pub checklist: Vec<Item<'a>>,
    pub checks: Vec<Checks<'a>>,
    pub passed_over: Vec<PassedOver<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pipeline<'a> {
    pub source: &'a str,
    pub workflow: Option<String>,
    pub shared_files: Vec<String>,
    pub status: Status,
    pub counts: Counts,
    /// `status` and `counts` without the todos that are done.
    pub open_status: Status,
    pub open_counts: Counts,
    pub jobs: Vec<Job<'a>>,
    pub findings: Vec<Finding<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Error,
    Todo,
    Setup,
    Ready,
}

/// Findings by level. The order of the fields makes "greater" mean "more work left".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Counts {
    pub error: usize,
    pub todo: usize,
    pub setup: usize,
    pub differs: usize,
}

#[derive(Serialize)]
pub struct Job<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub stage: Option<&'a str>,
    pub needs: &'a [String],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding<'a> {
    #[serde(serialize_with = "code_name")]
    pub code: Code,
    pub name: &'static str,
    pub level: &'static str,
    pub message: &'a str,
    pub remedy: &'a str,
    pub subject: Option<&'a str>,
    pub location: Location<'a>,
    /// The `template:` entries that led to `location`, nearest first.
    pub included_by: Vec<Location<'a>>,
    /// Whether it is a todo that someone has replaced by hand in the workflow on disk.
    pub done: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Location<'a> {
    pub path: &'a str,
    /// The repository of templates that holds the file, if it is not the pipeline's own.
    pub repo: Option<&'a str>,
    pub line: usize,
    pub end_line: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UnknownTask<'a> {
    pub task: &'a str,
    pub places: usize,
    /// In how many of `pipelines` nothing else needs an edit.
    pub only_blocker_of: usize,
    pub pipelines: Vec<PipelineName<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct PipelineName<'a> {
    pub repository: &'a str,
    pub source: &'a str,
}

#[derive(Serialize)]
pub struct PassedOver<'a> {
    pub path: &'a str,
    pub reason: &'static str,
}

/// A finding, with every pipeline that has it: one in a template comes once for each use.
pub struct Distinct<'a> {
    pub finding: &'a Finding<'a>,
    pub pipelines: Vec<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(inputs: &'a [Input]) -> Self {
        let repositories: Vec<_> = inputs.iter().map(Repository::new).collect();
        Self {
            version: VERSION,
            unknown_tasks: unknown_tasks(&repositories, |_| true),
            open_unknown_tasks: unknown_tasks(&repositories, |finding| !finding.done),
            repositories,
        }
    }

    /// Every pipeline, the one with the most work left first.
    pub fn ranked(&self) -> Vec<(&Repository<'a>, &Pipeline<'a>)> {
        let pairs = self.repositories.iter().flat_map(|repo| repo.pipelines.iter().map(move |each| (repo, each)));
        let mut ranked: Vec<_> = pairs.collect();
        ranked.sort_by_key(|(_, pipeline)| Reverse(pipeline.open_counts));
        ranked
    }
}

impl<'a> Repository<'a> {
    fn new(input: &'a Input) -> Self {
        let conversion = &input.conversion;
        let mut shared_files: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for shared in &conversion.shared {
            for user in &shared.used_by {
                shared_files.entry(user).or_default().push(output_path(&shared.file.path));
            }
        }
        let pipeline = |converted: &'a Converted| {
            Pipeline::new(
                converted,
                shared_files.remove(converted.source.as_str()).unwrap_or_default(),
                &input.progress,
            )
        };
        let passed_over = conversion.passed_over.iter().map(|file| PassedOver {
            path: &file.path,
            reason: match file.reason {
                PassReason::Template => "template",
                PassReason::NotAPipeline => "not-a-pipeline",
                PassReason::NotListed => "not-listed",
                PassReason::NotInSnapshot => "not-in-snapshot",
            },
        });
        let page = OutputPath::Support(LIBRARY_PAGE.to_owned());
        let is_a_library = conversion.shared.iter().any(|shared| shared.file.path == page);
        Self {
            name: &input.name,
            is_a_library,
            pipelines: conversion.pipelines.iter().map(pipeline).collect(),
            checklist: checklist::items(&conversion.pipelines),
            // A library's jobs report to the repositories that call them.
            checks: if is_a_library { Vec::new() } else { checklist::checks(&conversion.pipelines) },
            passed_over: passed_over.collect(),
        }
    }

    /// A path of this repository, from the folder that holds all the repositories.
    pub fn qualify(&self, path: &str) -> String {
        if self.name == "." { path.to_owned() } else { format!("{}/{path}", self.name) }
    }

    /// Leaves out the todos that are done.
    pub fn distinct_findings(&self) -> Vec<Distinct<'_>> {
        let mut distinct = IndexMap::default();
        for pipeline in &self.pipelines {
            for finding in pipeline.findings.iter().filter(|finding| !finding.done) {
                let key = (finding.code, finding.location, finding.message);
                let entry = distinct.entry(key).or_insert_with(|| Distinct { finding, pipelines: Vec::new() });
                if entry.pipelines.last() != Some(&pipeline.source) {
                    entry.pipelines.push(pipeline.source);
                }
            }
        }
        distinct.into_values().collect()
    }
}

impl Counts {
    fn of<'f, 'a: 'f>(findings: impl Iterator<Item = &'f Finding<'a>> + Clone) -> Self {
        let count = |level| findings.clone().filter(|finding| finding.code.level() == level).count();
        Self {
            error: count(Level::Error),
            todo: count(Level::Todo),
            setup: count(Level::Setup),
            differs: count(Level::Differs),
        }
    }

    fn status(self) -> Status {
        match self {
            Self { error: 1.., .. } => Status::Error,
            Self { todo: 1.., .. } => Status::Todo,
            Self { setup: 1.., .. } => Status::Setup,
            _ => Status::Ready,
        }
    }
}

impl<'a> Pipeline<'a> {
    fn new(converted: &'a Converted, shared_files: Vec<String>, progress: &Progress) -> Self {
        let finding = |(index, finding)| Finding::new(finding, progress.is_done(&converted.source, index));
        let findings: Vec<Finding> = converted.findings.iter().enumerate().map(finding).collect();
        let (counts, open_counts) = (Counts::of(findings.iter()), Counts::of(findings.iter().filter(|it| !it.done)));
        let job =
            |job: &'a JobSummary| Job { id: &job.id, name: &job.name, stage: job.stage.as_deref(), needs: &job.needs };
        Self {
            source: &converted.source,
            workflow: converted.workflow.as_ref().map(|file| output_path(&file.path)),
            shared_files,
            status: counts.status(),
            counts,
            open_status: open_counts.status(),
            open_counts,
            jobs: converted.jobs.iter().map(job).collect(),
            findings,
        }
    }
}

impl<'a> Finding<'a> {
    fn new(finding: &'a finding::Finding, done: bool) -> Self {
        Self {
            code: finding.code,
            name: finding.name(),
            level: finding.level().name(),
            message: &finding.message,
            remedy: finding.remedy(),
            subject: finding.subject.as_deref(),
            location: Location::new(&finding.span),
            included_by: finding.span.include_chain().map(Location::new).collect(),
            done,
        }
    }
}

impl<'a> Location<'a> {
    pub fn new(span: &'a Span) -> Self {
        Self {
            path: &span.file.path,
            repo: span.file.repo.as_deref(),
            line: span.first_line(),
            end_line: span.last_line(),
        }
    }
}

/// Where `convert` writes a file by default, from the repository's root.
pub fn output_path(path: &OutputPath) -> String {
    match path {
        OutputPath::Workflow(name) => format!(".github/workflows/{name}"),
        OutputPath::Support(path) => format!(".github/{path}"),
    }
}

fn unknown_tasks<'a>(repositories: &[Repository<'a>], counts: fn(&Finding) -> bool) -> Vec<UnknownTask<'a>> {
    let mut tasks: BTreeMap<String, UnknownTask<'a>> = BTreeMap::new();
    for repository in repositories {
        for pipeline in &repository.pipelines {
            let mut places: BTreeMap<String, (&str, usize)> = BTreeMap::new();
            let counted = || pipeline.findings.iter().filter(|finding| counts(finding));
            let blockers = Counts::of(counted());
            for finding in counted().filter(|finding| finding.code == Code::UnknownTask) {
                let task = finding.subject.unwrap_or(finding.message);
                places.entry(task.to_lowercase()).or_insert((task, 0)).1 += 1;
            }
            for (key, (task, places)) in places {
                let unseen = UnknownTask { task, places: 0, only_blocker_of: 0, pipelines: Vec::new() };
                let entry = tasks.entry(key).or_insert(unseen);
                entry.places += places;
                entry.only_blocker_of += usize::from(places == blockers.error + blockers.todo);
                entry.pipelines.push(PipelineName { repository: repository.name, source: pipeline.source });
            }
        }
    }
    let mut ranked: Vec<_> = tasks.into_values().collect();
    ranked.sort_by_key(|task| Reverse((task.pipelines.len(), task.only_blocker_of, task.places)));
    ranked
}

fn code_name<S: Serializer>(code: &Code, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(code.name())
}
