//! The cut-over checklist: what one repository needs before its workflows replace its pipelines.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::commands;
use super::model::output_path;
use crate::base::collections::IndexSet;
use crate::base::conversion::{Approval, Converted, Guess, Origin, Requirement, RequirementKind};
use crate::base::yaml;

/// In the order of the work: a secret needs its environment, and a federation its client id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Templates,
    LibraryAccess,
    Environment,
    Secret,
    Variable,
    SecretOrVariable,
    Federation,
    Runner,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub environment: Option<&'a str>,
    /// What it was in Azure, in words.
    pub origins: Vec<String>,
    pub used_by: Vec<Use<'a>>,
    /// For a POSIX shell, in a clone of the GitHub repository.
    pub command: Option<String>,
    pub note: Option<String>,
    pub warning: Option<&'static str>,
    /// What about the item the YAML does not tell, so that it may be wrong or not needed.
    pub guess: Option<&'static str>,
    /// The requirements that it stands for, each with its pipeline.
    #[serde(skip)]
    pub needs: Users<'a>,
}

#[derive(Serialize)]
pub struct Use<'a> {
    pub pipeline: &'a str,
    pub jobs: IndexSet<&'a str>,
}

/// The checks that one workflow reports, to replace its pipeline's in branch protection.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Checks<'a> {
    pub pipeline: &'a str,
    pub workflow: String,
    pub on_pull_requests: bool,
    pub names: IndexSet<&'a str>,
    pub warnings: Vec<String>,
}

type Users<'a> = Vec<(&'a str, &'a Requirement)>;

/// GitHub ignores case in the names of secrets, variables, environments and labels.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    kind: Kind,
    environment: Option<String>,
    name: String,
}

impl Key {
    fn new(kind: Kind, name: &str, environment: Option<&str>) -> Self {
        let scoped = !matches!(kind, Kind::Templates | Kind::LibraryAccess | Kind::Environment | Kind::Runner);
        Self { kind, environment: environment.filter(|_| scoped).map(str::to_lowercase), name: name.to_lowercase() }
    }
}

impl From<RequirementKind> for Kind {
    fn from(kind: RequirementKind) -> Self {
        match kind {
            RequirementKind::Secret => Self::Secret,
            RequirementKind::Variable => Self::Variable,
            RequirementKind::SecretOrVariable => Self::SecretOrVariable,
            RequirementKind::Environment => Self::Environment,
            RequirementKind::Runner => Self::Runner,
            RequirementKind::Federation => Self::Federation,
            RequirementKind::Templates => Self::Templates,
            RequirementKind::LibraryAccess => Self::LibraryAccess,
        }
    }
}

pub fn items(pipelines: &[Converted]) -> Vec<Item<'_>> {
    let all = || pipelines.iter().flat_map(|each| each.requirements.iter().map(|need| (each.source.as_str(), need)));
    let key_as = |kind, need: &Requirement| Key::new(kind, &need.name, need.environment.as_deref());
    let stated: BTreeSet<Key> = all().map(|(_, need)| key_as(need.kind.into(), need)).collect();
    let mut groups: BTreeMap<Key, Users<'_>> = BTreeMap::new();
    for (pipeline, need) in all() {
        // A value that may be either is settled by any workflow that knows which it is.
        let settled = [Kind::Secret, Kind::Variable]
            .into_iter()
            .find(|kind| need.kind == RequirementKind::SecretOrVariable && stated.contains(&key_as(*kind, need)));
        groups.entry(key_as(settled.unwrap_or(need.kind.into()), need)).or_default().push((pipeline, need));
    }
    groups.iter().filter_map(|(key, users)| item(key, users, &stated)).collect()
}

fn item<'a>(key: &Key, users: &Users<'a>, stated: &BTreeSet<Key>) -> Option<Item<'a>> {
    let (_, first) = users.first()?;
    let name = first.name.as_str();
    let environment = first.environment.as_deref().filter(|_| key.environment.is_some());
    let mut used_by: Vec<Use<'a>> = Vec::new();
    for (pipeline, need) in users {
        let jobs = need.jobs.iter().map(String::as_str);
        match used_by.last_mut() {
            Some(last) if last.pipeline == *pipeline => last.jobs.extend(jobs),
            _ => used_by.push(Use { pipeline, jobs: jobs.collect() }),
        }
    }
    let variable = |variable: &str| {
        let holds = |scope: &Option<&str>| stated.contains(&Key::new(Kind::Variable, variable, *scope));
        [environment, None].into_iter().find(holds).and_then(|scope| commands::read_variable(variable, scope))
    };
    let (command, mut note) = commands::advice(key.kind, name, environment, &variable);
    let programs: BTreeSet<&str> = users.iter().flat_map(|(_, need)| &need.programs).map(String::as_str).collect();
    if !programs.is_empty() {
        let needs = format!("Its PATH must have `{}`.", Vec::from_iter(programs).join("`, `"));
        note = Some(note.map_or(needs.clone(), |note| format!("{note} {needs}")));
    }
    let origins: IndexSet<String> = users.iter().map(|(_, need)| describe(&need.origin)).collect();
    let warning = clash(key.kind, users, used_by.len());
    Some(Item {
        kind: key.kind,
        name,
        environment,
        origins: origins.into_iter().collect(),
        used_by,
        command,
        note,
        warning,
        guess: guess(key.kind, users),
        needs: users.clone(),
    })
}

/// An item is no guess if any one pipeline is sure to need it.
fn guess(kind: Kind, users: &Users<'_>) -> Option<&'static str> {
    let are_all = |guess: Guess| users.iter().all(|(_, need)| need.guess == Some(guess));
    if are_all(Guess::MayBeSetInTheRun) {
        Some("It is not needed if an earlier step or the matrix sets it.")
    } else if are_all(Guess::RunnerSystem) {
        Some("The pool's system was judged by the steps. If it is wrong, set `os` under `pools` in `ado2gha.yml`.")
    } else if kind == Kind::SecretOrVariable {
        Some("The YAML only reads this name. Look in Azure whether it is set there, and whether it is a secret.")
    } else {
        None
    }
}

fn describe(origin: &Origin) -> String {
    match origin {
        Origin::Variable { name, groups } => match groups.as_slice() {
            [] => format!("variable `{name}` of the pipeline's settings"),
            [group] => format!("variable `{name}` of group `{group}` or the pipeline's settings"),
            _ => format!("variable `{name}` of groups `{}` or the pipeline's settings", groups.join("`, `")),
        },
        Origin::Predefined(name) => format!("predefined variable `{name}`"),
        Origin::Connection(name) => format!("service connection `{name}`"),
        Origin::Pool(name) => format!("pool `{name}`"),
        Origin::Environment(name) | Origin::Approval(Approval { environment: name, .. }) => {
            format!("environment `{name}`")
        }
        Origin::Repository(name) => format!("repository `{name}`"),
        Origin::Task(name) => format!("task `{name}`"),
        Origin::HandEdit(file) => format!("a hand edit of `{file}`"),
    }
}

/// Whether one name on GitHub stands for what may have been several values in Azure.
fn clash(kind: Kind, users: &Users<'_>, pipeline_count: usize) -> Option<&'static str> {
    if !matches!(kind, Kind::Secret | Kind::Variable | Kind::SecretOrVariable) {
        return None;
    }
    let mut group_sets: BTreeSet<BTreeSet<String>> = BTreeSet::new();
    let mut names = BTreeSet::new();
    for (_, need) in users {
        match &need.origin {
            Origin::Variable { name, groups } => {
                group_sets.insert(groups.iter().map(|group| group.to_lowercase()).collect());
                names.insert(("variable", name.to_lowercase()));
            }
            Origin::Connection(name) => drop(names.insert(("connection", name.to_lowercase()))),
            _ => {}
        }
    }
    if group_sets.len() > 1 {
        Some(
            "Its users take it from different variable groups, but GitHub holds one value under this name. \
             If the values differ, list each group's members with a `prefix` under `groups` in `ado2gha.yml`.",
        )
    } else if names.len() > 1 {
        Some("Different names in Azure become this one name on GitHub. If their values differ, rename one.")
    } else if pipeline_count > 1 && group_sets.iter().any(BTreeSet::is_empty) {
        Some("Each pipeline has its own value in Azure, but their workflows share one. Check that the values agree.")
    } else {
        None
    }
}

pub fn checks(pipelines: &[Converted]) -> Vec<Checks<'_>> {
    let mut all: Vec<_> = pipelines.iter().filter_map(checks_of).collect();
    let mut reporters: BTreeMap<&str, usize> = BTreeMap::new();
    for name in all.iter().filter(|checks| checks.on_pull_requests).flat_map(|checks| &checks.names) {
        *reporters.entry(name).or_default() += 1;
    }
    for checks in all.iter_mut().filter(|checks| checks.on_pull_requests) {
        let shared = checks.names.iter().copied().filter(|name| reporters.get(name).is_some_and(|count| *count > 1));
        let shared: Vec<_> = shared.collect();
        if !shared.is_empty() {
            let names = shared.join("`, `");
            checks
                .warnings
                .push(format!("Another workflow also reports `{names}`: rename the job before you require it."));
        }
    }
    all
}

fn checks_of(pipeline: &Converted) -> Option<Checks<'_>> {
    let workflow = pipeline.workflow.as_ref()?;
    let unnamed: Vec<_> = pipeline.jobs.iter().filter(|job| job.checks.is_empty()).map(|job| job.id.as_str()).collect();
    let warning = (!unnamed.is_empty()).then(|| {
        format!("Only a run knows the check names of `{}`: take them from the first one.", unnamed.join("`, `"))
    });
    Some(Checks {
        pipeline: &pipeline.source,
        workflow: output_path(&workflow.path),
        on_pull_requests: runs_on_pull_requests(&workflow.text),
        names: pipeline.jobs.iter().flat_map(|job| &job.checks).map(String::as_str).collect(),
        warnings: warning.into_iter().collect(),
    })
}

fn runs_on_pull_requests(workflow: &str) -> bool {
    yaml::parse(workflow).is_ok_and(|tree| tree.get("on").is_some_and(|events| events.get("pull_request").is_some()))
}
