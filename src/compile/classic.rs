//! What the classic front end needs from a run: the JSON files at hand, the names of workflows, and the mappings.

use super::Candidate;
use super::front_end::EntryFile;
use crate::azure::classic::{self, Document, Environment, Library, Lowered, TaskUse};
use crate::azure::diagnostics::Diagnostics;
use crate::azure::organisation::snapshot;
use crate::azure::pipeline::Pipeline;
use crate::azure::template::{self, Expanded, Opening, TaskGroupId};
use crate::base::collections::IndexSet;
use crate::base::conversion::PassReason;
use crate::base::finding::{Code, Finding};
use crate::base::parallel::map_all;
use crate::base::source::{ReadError, Span, is_json, stem};
use crate::translate::Project;
use crate::translate::mapping::Mappings;

/// The highest major version that is tried for a step that takes any.
const HIGHEST_MAJOR: u32 = 30;

pub fn library(project: &Project<'_>, candidates: &[Candidate]) -> Library {
    let files = candidates.iter().map(|candidate| &candidate.path).filter(|path| is_json(path));
    let files = Vec::from_iter(files.chain(project.organisation.documents()).collect::<IndexSet<&String>>());
    let read = |path: &&String| Document::read(&*project.files.read(None, path).ok()?);
    Library::new(map_all(&files, read).into_iter().flatten())
}

/// What becomes of a JSON file among the candidates.
pub enum Role {
    Entry,
    PassedOver(PassReason),
    /// Repositories are full of JSON, so what a search finds is not even listed.
    Unrelated,
}

/// `is_wanted` tells a file that was named or that the config lists, and `is_alone` one with no other candidate.
pub fn role(project: &Project<'_>, library: &Library, path: &str, is_wanted: bool, is_alone: bool) -> Role {
    match library.get(path) {
        Some(document) if !document.is_entry() => Role::PassedOver(PassReason::Template),
        Some(_) if is_wanted => Role::Entry,
        Some(_) if project.config.pipelines.0.is_empty() && project.organisation.has_snapshot() => {
            Role::PassedOver(PassReason::NotInSnapshot)
        }
        Some(_) if project.config.pipelines.0.is_empty() => Role::Entry,
        Some(_) => Role::PassedOver(PassReason::NotListed),
        None => match project.files.read(None, path) {
            // JSON is YAML too, and that front end also says what is wrong with a file that is neither kind.
            Ok(file) if is_wanted && (is_alone || file.tree().is_ok_and(template::has_pipeline_keys)) => Role::Entry,
            Err(_) if is_wanted => Role::Entry,
            Ok(_) if is_wanted => Role::PassedOver(PassReason::NotAPipeline),
            // A definition in another encoding is an entry, so that its error says why it cannot be read.
            Err(ReadError::Unreadable(_)) => match project.files.read_lossy(None, path) {
                Ok(file) if Document::read(&file).is_some_and(|document| document.is_entry()) => Role::Entry,
                _ => Role::PassedOver(PassReason::NotAPipeline),
            },
            _ => Role::Unrelated,
        },
    }
}

/// The name of a pipeline's workflow. A release finds its build by that, so it cannot have the same.
pub fn workflow_name(project: &Project<'_>, library: &Library, path: &str) -> String {
    if let Some(configured) = &project.organisation.pipeline(path).name {
        return configured.clone();
    }
    let Some(document) = library.get(path) else { return stem(path).to_owned() };
    let name = document.name().unwrap_or(stem(path));
    if document.deploys(name) { format!("{name} release") } else { name.to_owned() }
}

pub fn lower(entry: &EntryFile<'_>, document: &Document, diagnostics: &mut Diagnostics) -> Result<Lowered, Finding> {
    with_environment(entry, |environment| classic::lower(document, environment, diagnostics))
}

pub fn lower_task_group(
    entry: &EntryFile<'_>,
    group: (&TaskGroupId, Opening<'_>),
    diagnostics: &mut Diagnostics,
) -> Result<Expanded, Finding> {
    let missing = || Finding::new(Code::MissingTemplate, &Span::new(entry.file, 0..0), "the task group is not at hand");
    let document = entry.library.get(entry.path).ok_or_else(missing)?;
    with_environment(entry, |environment| classic::lower_task_group(document, group, environment, diagnostics))
}

/// Adds to a YAML pipeline what its definition in a snapshot says.
pub fn apply_settings(
    entry: &EntryFile<'_>,
    pipeline: &mut Pipeline,
    diagnostics: &mut Diagnostics,
) -> Result<(), Finding> {
    let organisation = entry.project.organisation;
    let Some(path) = &organisation.pipeline(entry.path).definition else { return Ok(()) };
    let document = entry.library.get(path).ok_or_else(|| {
        Finding::new(Code::BadDefinition, &pipeline.span, format!("its definition, {path}, cannot be read"))
    })?;
    let is_listed = |name: &str| organisation.is_listed(name);
    with_environment(entry, |environment| {
        classic::apply_settings(document, environment, &is_listed, pipeline, diagnostics)
    })
}

fn with_environment<T>(entry: &EntryFile<'_>, work: impl FnOnce(&Environment<'_>) -> T) -> T {
    let EntryFile { project, library, frozen, .. } = entry;
    work(&Environment {
        library,
        given: project.parameters,
        frozen,
        task: &|task| task_reference(project.mappings, task),
        workflow_name: &|path| workflow_name(project, library, path),
        is_pulled: &|path| path.starts_with(snapshot::FOLDER),
        policies: project.organisation.pipeline(entry.path).policies.as_deref(),
    })
}

/// A task's name and major version in YAML; its GUID if nothing knows a name.
fn task_reference(mappings: &Mappings, TaskUse { guid, major, inputs }: TaskUse<'_>) -> (String, Option<u32>) {
    let mapping = |major: u32| {
        let by_name = || mappings.find(classic::task_name(guid, Some(major))?, Some(major)).ok();
        mappings.find(guid, Some(major)).ok().or_else(by_name).map(|task| (task, major))
    };
    let is_known = classic::task_name(guid, major).is_some() || mappings.find(guid, None).is_ok();
    let found = match major {
        Some(major) => mapping(major),
        // Such a step was saved before there was a choice, so its inputs tell which version it was written for.
        None if is_known => (0..=HIGHEST_MAJOR)
            .filter_map(mapping)
            .max_by_key(|(task, _)| inputs.iter().filter(|(name, _)| task.input(name).is_some()).count()),
        None => None,
    };
    match found {
        Some((task, major)) => (task.name.clone(), Some(major)),
        None => (classic::task_name(guid, major).unwrap_or(guid).to_owned(), major),
    }
}
