//! Pulls one project into its folder of the snapshot.

use std::collections::BTreeSet;
use std::convert::identity;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::calls::Calls;
use super::client::{Client, Failure};
use super::output::{FileNames, Output};
use super::progress::Progress;
use crate::azure::organisation::snapshot::Fields;
use crate::azure::organisation::snapshot::format::{ListedProject, Part, Unread};
use crate::base::collections::HashMap;
use crate::base::limits;
use crate::base::parallel::map_all;
use crate::base::source::join_path;

/// What is kept of a run. The rest names people and commits, and may hold values that someone typed in.
const OF_A_RUN: [&str; 14] = [
    "id",
    "definition/id",
    "buildNumber",
    "buildNumberRevision",
    "reason",
    "result",
    "queueTime",
    "startTime",
    "finishTime",
    "queue/id",
    "queue/name",
    "queue/pool/isHosted",
    "agentSpecification",
    "createdOn",
];
const OF_A_JOB: [&str; 6] = ["name", "startTime", "finishTime", "workerName", "queueId", "agentSpecification"];
const OF_A_DEPLOYMENT: [&str; 7] = [
    "id",
    "releaseDefinition/id",
    "definitionEnvironmentId",
    "deploymentStatus",
    "startedOn",
    "completedOn",
    "lastModifiedOn",
];
/// The only parameters of a connection's authorisation that are kept. The service hides secrets, but not for every kind.
const OPEN_PARAMETERS: [&str; 7] =
    ["tenantid", "serviceprincipalid", "authenticationType", "loginServer", "registry", "username", "scope"];
const OPEN_DATA: [&str; 6] =
    ["subscriptionId", "subscriptionName", "managementGroupId", "environment", "scopeLevel", "registrytype"];
/// The inputs of a check that are kept. A check that calls a service has its key among the others.
const OPEN_INPUTS: [&str; 6] =
    ["allowedBranches", "ensureProtectionOfBranch", "businessDays", "timeZone", "startTime", "endTime"];
/// Keys of a definition that change with every run, and would make its workflow look out of date.
const CHANGING_KEYS: [&str; 4] = ["latestBuild", "latestCompletedBuild", "lastRelease", "metrics"];

/// What could not be read.
#[derive(Default)]
pub struct Gaps {
    pub unread: BTreeSet<Unread>,
    /// Another try may read some of it.
    pub may_pass: bool,
}

impl Gaps {
    /// The value, or `None` once the failure is noted. Only a failure that ends the pull is an error.
    pub fn note<T>(&mut self, project: Option<&str>, what: &str, result: Result<T, Failure>) -> Result<Option<T>> {
        let reason = match result {
            Ok(value) => return Ok(Some(value)),
            Err(Failure::Fatal(error)) => return Err(error),
            Err(Failure::NotFound) => "the service does not have it, or hides it from this token (404)".to_owned(),
            Err(Failure::Refused(reason)) => reason,
            Err(Failure::Passing(reason)) => {
                self.may_pass = true;
                reason
            }
        };
        self.unread.insert(Unread { project: project.map(str::to_owned), what: what.to_owned(), reason });
        Ok(None)
    }
}

pub struct ProjectPull<'a> {
    pub project: &'a ListedProject,
    pub calls: Calls<'a>,
    pub client: &'a Client<'a>,
    pub output: &'a Output,
    pub progress: &'a Progress,
    pub gaps: &'a Mutex<Gaps>,
    /// Of how many runs of each pipeline the jobs are read.
    pub measured_runs: usize,
}

impl ProjectPull<'_> {
    /// Gives the number of pipelines.
    pub fn run(&self) -> Result<usize> {
        let builds = self.with_own_files(Part::Builds, |listed, entry| self.build(listed, entry))?;
        let releases = self.with_own_files(Part::Releases, |listed, entry| {
            entry.extend(last_run(listed.at("lastRelease")));
            self.noted("some releases", self.client.object(&self.calls.release(&listed.text("id"))))
        })?;
        self.with_own_files(Part::TaskGroups, |listed, _| {
            let versions = self.client.list(&self.calls.task_group(&listed.text("id")), identity);
            Ok(self.noted("some task groups", versions)?.map(|versions| json!({ "value": versions })))
        })?;
        self.with_own_files(Part::VariableGroups, |listed, entry| {
            entry.insert("checks".to_owned(), self.checks(Part::VariableGroups, "variablegroup", listed)?);
            Ok(Some(listed.clone()))
        })?;
        self.with_checks(Part::Environments, "environment", identity)?;
        self.with_checks(Part::Connections, "endpoint", without_secrets)?;
        self.with_checks(Part::Queues, "queue", identity)?;
        for part in [Part::DeploymentGroups, Part::Repositories, Part::Policies] {
            self.save(part, self.list(part, identity)?)?;
        }
        self.save(Part::Deployments, self.list(Part::Deployments, |run| only(&run, &OF_A_DEPLOYMENT))?)?;
        self.runs()?;
        Ok(builds + releases)
    }

    fn noted<T>(&self, what: &str, result: Result<T, Failure>) -> Result<Option<T>> {
        self.gaps.lock().unwrap_or_else(PoisonError::into_inner).note(Some(&self.project.name), what, result)
    }

    fn list(&self, part: Part, keep: fn(Value) -> Value) -> Result<Option<Vec<Value>>> {
        self.progress.reading(&in_words(part));
        self.noted(&format!("the {}", in_words(part)), self.client.list(&self.calls.list(part), keep))
    }

    fn save(&self, part: Part, items: Option<Vec<Value>>) -> Result<()> {
        items.map_or(Ok(()), |items| self.output.write(&part.file(&self.project.folder), &items))
    }

    /// Saves what `read` gives for each item in a file of its own, and a list of those files. `read` may add to the
    /// item's entry in that list.
    fn with_own_files(
        &self,
        part: Part,
        read: impl Fn(&Value, &mut Map<String, Value>) -> Result<Option<Value>> + Sync,
    ) -> Result<usize> {
        let Some(mut listed) = self.list(part, identity)? else { return Ok(0) };
        // The oldest of several with one name keeps its file from one pull to the next.
        listed.sort_by_cached_key(|item| (item.text("id").len(), item.text("id")));
        listed.dedup_by_key(|item| (item.text("id"), item.text("name")));
        let (mut names, folder) = (FileNames::new(), format!("{}/{}", self.project.folder, part.name()));
        let named: Vec<(&Value, String)> =
            listed.iter().map(|item| (item, format!("{folder}/{}.json", names.take(&item.text("name"))))).collect();
        let entries = try_all(&named, |(item, file)| {
            let mut entry = Map::from_iter(["id", "name"].map(|key| (key.to_owned(), item.at(key).clone())));
            if let Some(Value::Object(mut content)) = read(item, &mut entry)? {
                content.retain(|key, _| !CHANGING_KEYS.contains(&key.as_str()));
                self.output.write(file, &content)?;
                entry.insert("file".to_owned(), file.as_str().into());
            }
            Ok(Value::Object(entry))
        })?;
        self.save(part, Some(entries))?;
        Ok(listed.len())
    }

    fn build(&self, listed: &Value, entry: &mut Map<String, Value>) -> Result<Option<Value>> {
        entry.extend(last_run(listed.at("latestBuild")).or(last_run(listed.at("latestCompletedBuild"))));
        // A list may leave out the steps of a classic build.
        let build = match listed.given("process/yamlFilename") {
            Some(_) => Some(listed.clone()),
            None => self.noted("some builds", self.client.object(&self.calls.build(&listed.text("id"))))?,
        };
        let Some(build) = build else { return Ok(None) };
        if let Some(path) = build.given("process/yamlFilename").and_then(|path| join_path("", &path)) {
            match self.yaml(build.at("repository"), &path) {
                Err(Failure::NotFound) => drop(entry.insert("yamlIsMissing".to_owned(), true.into())),
                text => entry.extend(self.noted("some YAML files", text)?.map(|text| ("yaml".to_owned(), text.into()))),
            }
        }
        Ok(Some(build))
    }

    fn yaml(&self, repository: &Value, path: &str) -> Result<String, Failure> {
        let text = if repository.is("type", &["TfsGit"]) {
            self.client.object(&self.calls.file_in_azure_repos(repository, path))?.text("content")
        } else {
            self.client.text(&self.calls.file_elsewhere(repository, path))?
        };
        if text.len() > limits::FILE_BYTES {
            return Err(Failure::Refused(format!("one is larger than the limit of {} MB", limits::FILE_BYTES >> 20)));
        }
        Ok(text.trim_start_matches('\u{feff}').to_owned())
    }

    fn with_checks(&self, part: Part, kind: &str, keep: fn(Value) -> Value) -> Result<()> {
        let Some(mut items) = self.list(part, keep)? else { return Ok(()) };
        let checks = try_all(&items, |item| self.checks(part, kind, item))?;
        items.iter_mut().zip(checks).for_each(|(item, checks)| set(item, "checks", checks));
        self.save(part, Some(items))
    }

    /// Null if they could not be read.
    fn checks(&self, part: Part, kind: &str, resource: &Value) -> Result<Value> {
        let checks = self.client.list(&self.calls.checks(kind, &resource.text("id")), |mut check| {
            keep_keys(&mut check, "/settings/inputs", &OPEN_INPUTS);
            check
        });
        Ok(self.noted(&format!("the checks of some {}", in_words(part)), checks)?.into())
    }

    fn runs(&self) -> Result<()> {
        let Some(mut runs) = self.list(Part::Runs, |run| only(&run, &OF_A_RUN))? else { return Ok(()) };
        let mut seen: HashMap<String, usize> = HashMap::default();
        let is_measured = |run: &&mut Value| {
            let count = seen.entry(run.text("definition/id")).or_default();
            *count += 1;
            *count <= self.measured_runs
        };
        let measured: Vec<&mut Value> =
            runs.iter_mut().filter(|run| run.time("finishTime").is_some()).filter(is_measured).collect();
        let jobs = try_all(&measured, |run| match self.client.object(&self.calls.timeline(&run.text("id"))) {
            // A run whose YAML was refused has no timeline.
            Err(Failure::NotFound) => Ok(None),
            timeline => Ok(self.noted("the jobs of some runs", timeline)?.as_ref().map(jobs_of)),
        })?;
        for (run, jobs) in measured.into_iter().zip(jobs) {
            jobs.into_iter().for_each(|jobs| set(run, "jobs", jobs));
        }
        self.save(Part::Runs, Some(runs))
    }
}

/// Works on the items side by side, and starts on no more after an error.
fn try_all<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let first_error: Mutex<Option<anyhow::Error>> = Mutex::new(None);
    let error = || first_error.lock().unwrap_or_else(PoisonError::into_inner);
    let results = map_all(items, |item| {
        if error().is_some() {
            return None;
        }
        match work(item) {
            Ok(result) => Some(result),
            Err(failure) => {
                error().get_or_insert(failure);
                None
            }
        }
    });
    error().take().map_or_else(|| Ok(results.into_iter().flatten().collect()), Err)
}

fn in_words(part: Part) -> String {
    part.name().replace('-', " ")
}

fn set(object: &mut Value, key: &str, value: Value) {
    object.as_object_mut().into_iter().for_each(|entries| drop(entries.insert(key.to_owned(), value.clone())));
}

/// An object with just the values at these paths.
fn only(object: &Value, paths: &[&str]) -> Value {
    let mut kept = json!({});
    for path in paths.iter().filter(|path| !object.at(path).is_null()) {
        *path.split('/').fold(&mut kept, |inner, key| &mut inner[key]) = object.at(path).clone();
    }
    kept
}

fn last_run(run: &Value) -> Option<(String, Value)> {
    run.is_object().then(|| ("lastRun".to_owned(), only(run, &OF_A_RUN)))
}

fn jobs_of(timeline: &Value) -> Value {
    let jobs = timeline.items("records").iter().filter(|record| record.is("type", &["Job"]));
    jobs.map(|job| only(job, &OF_A_JOB)).collect()
}

fn without_secrets(mut connection: Value) -> Value {
    keep_keys(&mut connection, "/authorization/parameters", &OPEN_PARAMETERS);
    keep_keys(&mut connection, "/data", &OPEN_DATA);
    if let Some((scheme, rest)) = connection.text("url").split_once("://") {
        let rest = rest.split(['?', '#']).next().unwrap_or_default();
        let without_user = rest.split_once('@').filter(|(user, _)| !user.contains('/')).map_or(rest, |(_, rest)| rest);
        set(&mut connection, "url", format!("{scheme}://{without_user}").into());
    }
    connection
}

fn keep_keys(holder: &mut Value, pointer: &str, wanted: &[&str]) {
    if let Some(Value::Object(entries)) = holder.pointer_mut(pointer) {
        entries.retain(|key, _| wanted.iter().any(|one| one.eq_ignore_ascii_case(key)));
    }
}
