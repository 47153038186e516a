//! Writes templates as composite actions and reusable workflows, puts calls in the place of their uses, and splits
//! workflows that are too large. `docs/templates.md` has the rules.
//!
//! A template's file is made from its signature alone (`action`, `workflow`). `translate` has checked each use against
//! that signature. What is left to check here is how the use is tied to the finished workflow around it.

mod action;
mod calls;
mod catalogue;
mod checkout;
mod conditions;
mod forms;
mod graph;
mod group;
mod inputs;
mod job_calls;
mod library;
mod local_copy;
mod matching;
mod naming;
mod notes;
mod part;
mod passing;
mod placing;
pub mod publish;
mod split;
mod status;
mod step_calls;
mod trust;
mod workflow;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::actions as gh;
use crate::base::collections::{HashMap, HashSet, IndexMap, IndexSet};
use crate::base::config::{Config, SelfReference, Templates};
use crate::base::conversion::{LibraryFile, OutputFile, OutputPath, SharedFile};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::parallel::map_all;
use crate::base::shared_names::SharedNames;
use crate::base::source::{SourceFile, stem};
use crate::base::yaml;
use crate::translate::Translated;
use crate::translate::signature::{Form, Signature, Signatures, Use, is_large};
use crate::translate::style::tidy;
use catalogue::{Catalogue, FileId};
use library::Library;
use naming::Unnamed;
use notes::Notes;
use placing::{Host, Placer};

/// An entry pipeline whose workflow may get calls.
pub struct Caller<'a> {
    pub source: &'a str,
    pub file_name: &'a str,
    pub translated: &'a mut Translated,
    pub findings: &'a mut Vec<Finding>,
    /// The files that the workflow is made from, by name.
    pub inputs: &'a mut IndexMap<String, Arc<SourceFile>>,
    /// Where [`extract`] puts the finished workflow's text.
    pub output: &'a mut Option<OutputFile>,
}

/// Changes and prints the workflows, and returns the files that they now call, here and in libraries.
/// `names` hands out their names.
pub fn extract(
    callers: &mut [Caller<'_>],
    mut names: SharedNames,
    config: &Config,
    signatures: &dyn Signatures,
) -> (Vec<SharedFile>, Vec<LibraryFile>) {
    let mut catalogue = Catalogue::new(config, signatures, callers.iter().flat_map(|caller| &caller.translated.uses));
    let written = choose_files(callers, &mut catalogue, &names, config.templates == Templates::ReuseAll);
    name_files(&written, callers, &mut catalogue, &mut names);

    let (mut library, mut called, mut reached): (Library, Vec<Called>, Vec<usize>) = Default::default();
    for (index, caller) in callers.iter_mut().enumerate() {
        let notes = place_calls(index, caller.translated, &catalogue, &mut library);
        let reference = |signature: &Signature| {
            let mut libraries = notes.libraries.values();
            libraries.find(|(alias, _)| Some(alias) == signature.template.repo.as_ref()).map(|(_, at)| at.clone())
        };
        called.extend(notes.called.iter().filter_map(|signature| Some((signature.clone(), reference(signature)?))));
        reached.push(notes.workflows.len());
        take_notes(caller, notes, config);
        tidy_up(&mut caller.translated.workflow);
    }
    // Only its text tells a workflow's size. The few that are too large are split, and printed again.
    for (index, mut output) in map_all(callers, print).into_iter().enumerate() {
        let Some(caller) = callers.get_mut(index) else { continue };
        if let Some(weight) = gh::limits::weight_if_too_large(&output.text) {
            let reached = reached.get(index).copied().unwrap_or(0);
            split::fit((index, caller), weight, reached, &mut library, &mut names.workflows);
            tidy_up(&mut caller.translated.workflow);
            output = print(caller);
        }
        *caller.output = Some(output);
    }
    (library.into_files(callers), files_in_libraries(&called, config, signatures))
}

fn place_calls(user: usize, translated: &mut Translated, catalogue: &Catalogue<'_>, library: &mut Library) -> Notes {
    let mut notes = Notes::default();
    if !translated.uses.is_empty() {
        let mut placer = Placer { catalogue, library, notes: &mut notes, host: Host::Pipeline };
        job_calls::place(translated, &mut placer);
        step_calls::place(&mut translated.workflow.jobs, &translated.uses, &mut placer);
        let follows_a_run = translated.workflow.on.filtered.iter().any(|event| event.name == "workflow_run");
        if let Some(site) = notes.action_from_other_commit.clone().filter(|_| follows_a_run) {
            let message = "after a pipeline trigger, local actions come from that run's commit, and this workflow from the default branch";
            notes.at_the_top(Difference::ACTION_FROM_OTHER_COMMIT, &site, message);
        }
        library.note_user(user, &notes);
    }
    notes
}

/// Tries the calls out on copies, until each file that is written has a second caller or a large template.
fn choose_files(
    callers: &[Caller<'_>],
    catalogue: &mut Catalogue<'_>,
    names: &SharedNames,
    wants_all: bool,
) -> Vec<FileId> {
    loop {
        let (mut library, mut counts): (Library, HashMap<FileId, usize>) = Default::default();
        let mut direct: Vec<FileId> = Vec::new();
        for (index, caller) in callers.iter().enumerate().filter(|(_, caller)| !caller.translated.uses.is_empty()) {
            let (workflow, uses) = (caller.translated.workflow.clone(), caller.translated.uses.clone());
            let mut copy = placing::for_calls(workflow, uses);
            direct.extend(place_calls(index, &mut copy, catalogue, &mut library).direct_calls);
        }
        let written: Vec<FileId> = library.in_use().map(|(id, _)| id).collect();
        if catalogue.look_inside(&written) {
            // The files that these call have calls too. Finding those needs no further look at the pipelines.
            while catalogue.look_inside(&called_by(&written, catalogue)) {}
            continue;
        }
        let nested = library.in_use().flat_map(|(_, calls)| calls);
        direct.iter().chain(nested).for_each(|id| *counts.entry(*id).or_default() += 1);
        let is_worth_it = |id: &FileId| {
            let is_a_large_template = catalogue.entry(*id).is_ok_and(|entry| {
                let (template, variant) = (&entry.signature.template, &entry.signature.callee.variant);
                is_large(template) && variant.fixed.is_empty() && variant.only_job.is_none()
            });
            wants_all || is_a_large_template || counts.get(id) != Some(&1)
        };
        direct.retain(|id| !is_worth_it(id));
        let is_repeated = |id: &FileId| {
            !catalogue.split_up.contains(id) && is_new_beside_files_for_its_jobs(*id, &written, catalogue, names)
        };
        let repeated: Vec<FileId> = written.iter().copied().filter(|id| direct.is_empty() && is_repeated(id)).collect();
        if direct.is_empty() && repeated.is_empty() {
            return written;
        }
        catalogue.called_once.extend(direct);
        catalogue.split_up.extend(repeated);
    }
}

/// The files that these reach, at any depth.
fn called_by(files: &[FileId], catalogue: &Catalogue<'_>) -> Vec<FileId> {
    let (mut library, mut called): (Library, IndexSet<FileId>) = Default::default();
    for id in files {
        called.extend(library.file(catalogue, *id).into_iter().flat_map(|file| file.notes.files.iter().copied()));
    }
    called.into_iter().collect()
}

/// Whether each job of the file has a file of its own too, and no file with all of them is on disk.
fn is_new_beside_files_for_its_jobs(
    whole: FileId,
    written: &[FileId],
    catalogue: &Catalogue<'_>,
    names: &SharedNames,
) -> bool {
    let Ok(whole) = catalogue.entry(whole).map(|entry| &entry.signature) else { return false };
    let others = written.iter().filter_map(|id| catalogue.entry(*id).ok()).map(|entry| &entry.signature);
    let jobs: HashSet<_> = others
        .filter(|other| Arc::ptr_eq(&other.template, &whole.template))
        .filter_map(|other| other.callee.variant.only_job)
        .collect();
    let has_all_jobs = |(_, text): &(String, String)| {
        let tree = yaml::parse(text).ok();
        let jobs = tree.as_ref().and_then(|tree| tree.get("jobs"));
        jobs.is_some_and(|jobs| whole.interface.jobs.iter().all(|job| jobs.get(&job.id).is_some()))
    };
    whole.callee.variant.only_job.is_none()
        && jobs.len() > 1
        && jobs.len() >= whole.interface.jobs.len()
        && !names.workflows.kept_for(&whole.template.name()).iter().any(has_all_jobs)
}

fn name_files(files: &[FileId], callers: &[Caller<'_>], catalogue: &mut Catalogue<'_>, names: &mut SharedNames) {
    let pipelines: Vec<&str> = callers.iter().map(|caller| caller.file_name).collect();
    let first_call = |id: FileId| {
        let calls_it = |used: &&Use| {
            used.alone.iter().chain([&used.call]).flatten().any(|call| catalogue.id_of(&call.signature) == Ok(id))
        };
        let in_pipeline = |caller: &Caller<'_>| {
            Some(format!("{}-{}", stem(caller.file_name), caller.translated.uses.iter().find(calls_it)?.job))
        };
        callers.iter().find_map(in_pipeline).unwrap_or("templates".to_owned())
    };
    let unnamed = |&id: &FileId| {
        let entry = catalogue.entry(id).ok()?;
        Some(Unnamed { id, signature: &entry.signature, contract: entry.contract(), first_call: first_call(id) })
    };
    let files: Vec<Unnamed<'_>> = files.iter().filter_map(unnamed).collect();
    let mut library = Library::default();
    let mut text_of = |id: FileId| library.file(catalogue, id).map(|file| file.content.printed().0).unwrap_or_default();
    let named = naming::name_files(&files, &pipelines, names, &mut text_of);
    catalogue.main_files = named.iter().filter_map(|(id, (_, main))| Some((*id, (*main)?))).collect();
    catalogue.names = named.into_iter().map(|(id, (name, _))| (id, name)).collect();
}

/// A template of a library, and the ref at which that is called.
type Called = (Arc<Signature>, String);

fn files_in_libraries(called: &[Called], config: &Config, signatures: &dyn Signatures) -> Vec<LibraryFile> {
    let (mut files, mut seen): (Vec<LibraryFile>, HashSet<(String, String)>) = Default::default();
    let mut pending: VecDeque<Called> = called.iter().cloned().collect();
    while let Some((signature, reference)) = pending.pop_front() {
        let Signature { template, callee, .. } = &*signature;
        let Some((alias, library)) = template.repo.as_ref().and_then(|alias| Some((alias, config.library_of(alias)?)))
        else {
            continue;
        };
        if !seen.insert((template.name(), reference.clone())) {
            continue;
        }
        let entry = publish::publish(signatures, config, template, callee.form);
        let inner = match signatures.self_reference(template) {
            Some(SelfReference::Named { reference, .. }) => reference,
            _ => reference.clone(),
        };
        pending.extend(entry.called.into_iter().map(|signature| (signature, inner.clone())));
        for file in entry.files {
            let path = match &file.path {
                OutputPath::Workflow(name) => format!(".github/workflows/{name}"),
                OutputPath::Support(path) => format!(".github/{path}"),
            };
            let file = OutputFile { path: file.path.in_library(&library.repository, &reference), ..file };
            let at = |reference: Option<&str>| signatures.file_of_a_library(alias, reference, &path);
            let as_published = at(Some(&reference)).or_else(|| at(None));
            files.push(LibraryFile { alias: alias.clone(), path, file, as_published });
        }
    }
    files
}

fn take_notes(caller: &mut Caller<'_>, mut notes: Notes, config: &Config) {
    let translated = &mut *caller.translated;
    translated.workflow.comments.append(&mut notes.comments);
    caller.findings.append(&mut notes.findings);
    if !notes.libraries.is_empty() {
        // The steps that needed a part of the helper may be in a library now.
        let steps = || translated.workflow.jobs.iter().flat_map(|job| &job.steps);
        let needed: HashSet<String> = steps().flat_map(|step| step.effects.helper_commands.clone()).collect();
        translated.helper_commands.retain(|command| needed.contains(command));
    }
    for signature in &notes.called {
        // A workflow of a library may take the helper from this repository, whatever the config here says.
        if signature.helper.is_none() && (config.helper.is_none() || signature.callee.form == Form::Workflow) {
            translated.helper_commands.extend(signature.helper_commands.iter().cloned());
        }
        let tasks: Vec<String> =
            signature.tasks.iter().filter(|task| !translated.tasks.contains(task)).cloned().collect();
        translated.tasks.extend(tasks);
        caller.inputs.extend(signature.sources.iter().map(|file| (file.name(), file.clone())));
    }
    for (library, (alias, _)) in notes.libraries {
        let span = translated.workflow.jobs.iter().find_map(|job| job.origin.span.as_ref());
        let message = format!(
            "if the library `{library}` is private, let this repository use it: there, under Settings, Actions, General, Access"
        );
        caller.findings.extend(span.map(|span| Finding::new(Code::RepositoryAccess, span, message).about(&library)));
        translated.requirements.push(publish::access_to(library, alias));
    }
}

/// Drops the settings that no job is left to read.
fn tidy_up(workflow: &mut gh::Workflow) {
    let is_ours = |job: &gh::Job| job.call.as_ref().is_some_and(|call| call.secrets.is_some());
    if workflow.jobs.iter().any(is_ours) && workflow.jobs.iter().all(|job| job.call.is_some()) {
        workflow.env = gh::Env::default();
    }
    tidy::drop_rare_shells(workflow);
}

fn print(caller: &Caller<'_>) -> OutputFile {
    let (text, links) = gh::write(&caller.translated.workflow);
    OutputFile::new(OutputPath::Workflow(caller.file_name.to_owned()), text, links)
}
