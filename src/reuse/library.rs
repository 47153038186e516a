//! The files that this repository gets beside the workflows of its pipelines.

use std::collections::BTreeSet;

use super::catalogue::{Built, Catalogue, FileId};
use super::notes::Notes;
use super::placing::{Host, Placer, for_calls};
use super::{Caller, action, job_calls, step_calls, trust, workflow};
use crate::actions::{self as gh, Action, Step, Workflow};
use crate::base::collections::{HashMap, HashSet, IndexMap};
use crate::base::contract::Contract;
use crate::base::conversion::{JobSummary, Link, OutputFile, OutputPath, SharedFile};
use crate::translate::Translated;
use crate::translate::style::{note_comment, tidy};

pub enum Content {
    Action(Action),
    Workflow(Box<Workflow>),
}

impl Content {
    pub fn printed(&self) -> (String, Vec<Link>) {
        match self {
            Self::Action(action) => gh::write_action(action),
            Self::Workflow(workflow) => gh::write(workflow),
        }
    }
}

pub struct File {
    pub content: Content,
    /// What it calls in turn.
    pub notes: Notes,
    /// Of a workflow, by the id of each job that its template gives: the names under which that reports.
    pub checks: HashMap<String, Vec<String>>,
    contract: Option<Contract>,
    users: BTreeSet<usize>,
}

#[derive(Default)]
pub struct Library {
    of_templates: IndexMap<FileId, File>,
    started: HashSet<FileId>,
    /// The parts of workflows that are too large.
    parts: Vec<File>,
}

impl Library {
    /// The file of a template, with calls in the place of the templates that it uses.
    pub fn file(&mut self, catalogue: &Catalogue<'_>, id: FileId) -> Result<&File, String> {
        if !self.of_templates.contains_key(&id) {
            if !self.started.insert(id) {
                return Err("it would call itself".to_owned());
            }
            let file = self.make(catalogue, id)?;
            self.of_templates.insert(id, file);
        }
        self.of_templates.get(&id).ok_or_else(|| "it has no file".to_owned())
    }

    pub fn make(&mut self, catalogue: &Catalogue<'_>, id: FileId) -> Result<File, String> {
        let (entry, name, mut notes) = (catalogue.entry(id)?, catalogue.name(id), Notes::default());
        let ((signature, built), mut checks) = (entry.source(), HashMap::default());
        let content = match built {
            Built::Action(file) => {
                let mut jobs = vec![action::job_of(signature)?];
                // Its callers know it only without calls.
                let known = if let Built::Action(known) = &entry.built { known } else { file };
                let host = Host::Action(known, &signature.callee.variant);
                step_calls::place(
                    &mut jobs,
                    &signature.uses,
                    &mut Placer { catalogue, library: self, notes: &mut notes, host },
                );
                let mut action =
                    jobs.first().map_or(Ok(file.action.clone()), |job| file.with_steps_of(job, signature))?;
                action.comments.extend(notes.comments.clone());
                Content::Action(Action { name, ..action })
            }
            Built::Workflow(file) => {
                let mut translated = for_calls(Workflow { name, ..file.workflow.clone() }, signature.uses.clone());
                translated.jobs = workflow::summaries(file, signature);
                let mut placer = Placer { catalogue, library: self, notes: &mut notes, host: Host::Workflow(file) };
                let moved = job_calls::place(&mut translated, &mut placer);
                step_calls::place(&mut translated.workflow.jobs, &translated.uses, &mut placer);
                let Translated { mut workflow, jobs, .. } = translated;
                for job in &file.workflow.jobs {
                    let is_its = |summary: &&JobSummary| summary.id == *moved.get(&job.id).unwrap_or(&job.id);
                    checks.extend(jobs.iter().find(is_its).map(|summary| (job.id.clone(), summary.checks.clone())));
                }
                file.read_connections_from_inputs(&mut workflow);
                super::tidy_up(&mut workflow);
                tidy::drop_rare_shells(&mut workflow);
                workflow.comments.extend(notes.comments.clone());
                Content::Workflow(Box::new(workflow))
            }
        };
        Ok(File { content, notes, checks, contract: Some(entry.contract()), users: BTreeSet::new() })
    }

    /// `notes` are those of the entry pipeline `user`.
    pub fn note_user(&mut self, user: usize, notes: &Notes) {
        for id in &notes.files {
            self.of_templates.get_mut(id).into_iter().for_each(|file| file.users.extend([user]));
        }
    }

    /// The files that some pipeline reaches, each with the calls in it.
    pub fn in_use(&self) -> impl Iterator<Item = (FileId, &[FileId])> {
        let used = self.of_templates.iter().filter(|(_, file)| !file.users.is_empty());
        used.map(|(id, file)| (*id, file.notes.direct_calls.as_slice()))
    }

    pub fn add_part(&mut self, workflow: Workflow, user: usize) {
        let content = Content::Workflow(Box::new(workflow));
        self.parts.push(File {
            content,
            notes: Notes::default(),
            checks: HashMap::default(),
            contract: None,
            users: BTreeSet::from([user]),
        });
    }

    pub fn into_files(self, callers: &mut [Caller<'_>]) -> Vec<SharedFile> {
        let mut files: Vec<SharedFile> = Vec::new();
        for File { mut content, contract, users, .. } in self.of_templates.into_values().chain(self.parts) {
            if users.is_empty() {
                continue;
            }
            let (findings, comments) = match &mut content {
                Content::Action(action) => {
                    (trust::of_action(&action.steps.iter().collect::<Vec<&Step>>(), &[]), &mut action.comments)
                }
                Content::Workflow(workflow) => {
                    let steps: Vec<&Step> = workflow.jobs.iter().flat_map(|job| &job.steps).collect();
                    (trust::of_workflow(&steps, &workflow.on.inputs), &mut workflow.comments)
                }
            };
            comments.extend(findings.iter().map(note_comment));
            let path = match &content {
                Content::Action(action) => OutputPath::Support(format!("actions/{}/action.yml", action.name)),
                Content::Workflow(workflow) => OutputPath::Workflow(format!("{}.yml", workflow.name)),
            };
            let (text, links) = content.printed();
            let mut used_by: Vec<String> = Vec::new();
            for index in users {
                let Some(caller) = callers.get_mut(index) else { continue };
                caller.findings.extend(findings.iter().cloned());
                used_by.push(caller.source.to_owned());
            }
            files.push(SharedFile { file: OutputFile { path, text, links, contract }, used_by });
        }
        files
    }
}
