//! The inventory of an organisation: its pipelines, which of them are dead, and an order to move the others in.

mod order;
mod text;

use std::collections::BTreeSet;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;

use crate::azure::organisation::path_of;
use crate::azure::organisation::snapshot::{Definition, History, Kind, Snapshot};
use crate::base::collections::IndexSet;

/// A pipeline that has not run for so many days is dead.
const IDLE_DAYS: u64 = 180;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

#[derive(Serialize)]
pub struct Inventory {
    format: u32,
    organisation: String,
    pulled_at: String,
    days: u32,
    unread: Vec<String>,
    /// The repositories whose templates the living pipelines include. They move in the first step.
    template_repositories: Vec<TemplateRepository>,
    /// In the order to move them in, and the dead ones last.
    pub pipelines: Vec<Pipeline>,
}

#[derive(Serialize)]
struct TemplateRepository {
    name: String,
    used_by: usize,
}

#[derive(Serialize)]
pub struct Pipeline {
    project: String,
    name: String,
    kind: &'static str,
    repository: Option<String>,
    /// What `convert` takes for it.
    source: String,
    state: &'static str,
    last_run: Option<String>,
    last_result: Option<String>,
    /// In the snapshot's days; `None` if the runs could not be read.
    runs: Option<usize>,
    /// Why it is dead.
    dead: Option<String>,
    /// `None` for a dead pipeline that no living one needs.
    step: Option<usize>,
    in_circle: bool,
    /// Pipelines, as `project/name`, whose artifacts it takes or whose runs start it.
    needs_pipelines: Vec<String>,
    /// Those that it names, and that the snapshot does not have.
    needs_unknown: Vec<String>,
    needs_templates: Vec<String>,
}

impl Inventory {
    pub fn new(snapshot: &Snapshot, history: &History) -> Self {
        let mut activity: Vec<(usize, Option<u64>)> = vec![(0, None); snapshot.definitions.len()];
        for run in &history.runs {
            if let Some((count, latest)) = run.definition.and_then(|place| activity.get_mut(place)) {
                (*count, *latest) = (*count + 1, Some(run.time.end).max(*latest));
            }
        }
        let described = |(definition, (runs, latest)): (&Definition, (usize, Option<u64>))| {
            let runs = (!history.unread_projects.contains(&definition.project)).then_some(runs);
            Pipeline::new(snapshot, definition, runs, latest)
        };
        let mut pipelines: Vec<Pipeline> = snapshot.definitions.iter().zip(activity).map(described).collect();
        let template_repositories = put_in_order(snapshot, &mut pipelines);
        pipelines.sort_by_cached_key(|it| (it.step.unwrap_or(usize::MAX), it.project.clone(), it.name.to_lowercase()));
        let manifest = &snapshot.manifest;
        Self {
            format: 1,
            organisation: manifest.url.clone(),
            pulled_at: manifest.pulled_at.clone(),
            days: manifest.days,
            unread: manifest.unread.iter().map(ToString::to_string).collect(),
            template_repositories,
            pipelines,
        }
    }
}

impl Pipeline {
    fn new(snapshot: &Snapshot, definition: &Definition, runs: Option<usize>, latest: Option<u64>) -> Self {
        let last_run = definition.last_run.as_ref().map(|run| run.time).max(latest);
        let full_name = |build: &Definition| format!("{}/{}", snapshot.project_name(build), build.name);
        let builds: IndexSet<String> = snapshot.builds_used_by(definition).map(|(_, build)| full_name(build)).collect();
        let unknown = definition.uses.builds.iter().filter(|build| snapshot.build(definition.project, build).is_none());
        let repository = snapshot.repository_of(definition).map(|repository| repository.name.clone());
        // Azure Repos takes a name with no project for one of the pipeline's own.
        let in_full = |name: &String| match name.contains('/') {
            true => name.clone(),
            false => format!("{}/{name}", snapshot.project_name(definition)),
        };
        let is_another = |name: &String| !repository.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let templates: BTreeSet<String> = definition.uses.templates.iter().map(in_full).filter(is_another).collect();
        let dead = cause_of_death(snapshot, definition, last_run, runs.is_some());
        Self {
            project: snapshot.project_name(definition).to_owned(),
            name: definition.name.clone(),
            kind: match definition.kind {
                Kind::Yaml(_) => "yaml",
                Kind::Build => "classic-build",
                Kind::Release => "classic-release",
            },
            repository,
            source: path_of(definition),
            state: definition.inactive.unwrap_or("enabled"),
            last_run: last_run
                .map(|time| humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(time)).to_string()),
            last_result: definition.last_run.as_ref().map(|run| run.result.clone()).filter(|result| !result.is_empty()),
            runs,
            dead,
            step: None,
            in_circle: false,
            needs_pipelines: builds.into_iter().collect(),
            needs_unknown: unknown.map(|build| build.name_or_id.clone()).collect(),
            needs_templates: templates.into_iter().collect(),
        }
    }
}

fn cause_of_death(
    snapshot: &Snapshot,
    definition: &Definition,
    last_run: Option<u64>,
    runs_are_read: bool,
) -> Option<String> {
    let days_since = |time: u64| snapshot.pulled_at.saturating_sub(time) / SECONDS_A_DAY;
    let is_recent = |time: Option<u64>, days: u64| time.is_some_and(|time| days_since(time) < days);
    match last_run {
        _ if definition.inactive == Some("disabled") => Some("it is disabled".to_owned()),
        // Its file may be on another branch, if it still runs.
        _ if definition.lacks_its_file && !is_recent(last_run, snapshot.manifest.days.into()) => {
            Some("its YAML file is not on the default branch".to_owned())
        }
        _ if is_recent(last_run, IDLE_DAYS) => None,
        Some(time) => Some(format!("it last ran {} days ago", days_since(time))),
        None if !runs_are_read || is_recent(definition.created, IDLE_DAYS) => None,
        None => Some("no run of it is on record".to_owned()),
    }
}

/// Gives a step to each living pipeline, and to each dead one whose artifacts those need.
fn put_in_order(snapshot: &Snapshot, pipelines: &mut [Pipeline]) -> Vec<TemplateRepository> {
    let builds_of = |user: &Definition| snapshot.builds_used_by(user).map(|(place, _)| place).collect();
    let mut needs: Vec<Vec<usize>> = snapshot.definitions.iter().map(builds_of).collect();
    let mut pending: Vec<usize> = (0..).zip(&*pipelines).filter(|(_, it)| it.dead.is_none()).map(|it| it.0).collect();
    let mut wanted: BTreeSet<usize> = BTreeSet::new();
    while let Some(place) = pending.pop() {
        pending.extend(needs.get(place).filter(|_| wanted.insert(place)).into_iter().flatten());
    }
    // The repositories follow the pipelines among the things to order.
    let (mut keys, mut repositories) = (IndexSet::default(), Vec::new());
    for (place, (pipeline, needs)) in pipelines.iter().zip(&mut needs).enumerate() {
        for name in pipeline.needs_templates.iter().filter(|_| wanted.contains(&place)) {
            let (index, is_new) = keys.insert_full(name.to_lowercase());
            repositories.extend(is_new.then(|| TemplateRepository { name: name.clone(), used_by: 0 }));
            repositories.get_mut(index).into_iter().for_each(|repository| repository.used_by += 1);
            needs.push(pipelines.len() + index);
        }
    }
    needs.resize(pipelines.len() + repositories.len(), Vec::new());
    for (index, (pipeline, place)) in pipelines.iter_mut().zip(order::places(&needs)).enumerate() {
        (pipeline.step, pipeline.in_circle) = (wanted.contains(&index).then_some(place.step), place.is_in_circle);
    }
    repositories.sort_by_key(|repository| std::cmp::Reverse(repository.used_by));
    repositories
}
