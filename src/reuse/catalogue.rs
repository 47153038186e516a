//! The file that each signature gives, and its name: in this repository, or in a library.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::action::{self, ActionFile};
use super::forms::{Published, published};
use super::inputs::closed_parameters;
use super::library::{File, Library};
use super::local_copy::LocalCopy;
use super::naming::kind_of_caller;
use super::publish::publish;
use super::workflow::{self, WorkflowFile};
use crate::actions as gh;
use crate::base::cache::Cache;
use crate::base::collections::{HashMap, HashSet};
use crate::base::config::{Config, SelfReference};
use crate::base::contract::Contract;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::parallel::map_all;
use crate::base::source::{Span, fingerprint};
use crate::translate::signature::{Call, Form, Signature, Signatures, Use, Variant};

pub enum Built {
    Action(Box<ActionFile>),
    Workflow(Box<WorkflowFile>),
}

impl Built {
    /// The names of its inputs, secrets and outputs.
    fn interface(&self) -> BTreeSet<&String> {
        match self {
            Self::Action(file) => {
                file.action.inputs.iter().map(|input| &input.name).chain(file.action.outputs.keys()).collect()
            }
            Self::Workflow(file) => {
                let of_call =
                    file.workflow.on.call.iter().flat_map(|call| call.secrets.iter().chain(call.outputs.keys()));
                file.workflow.on.inputs.iter().map(|input| &input.name).chain(of_call).collect()
            }
        }
    }

    /// The part of the file's contract that does not depend on who calls it.
    pub fn contract(&self, signature: &Signature) -> Contract {
        let (declared, settings) = match self {
            Self::Action(file) => (&file.action.inputs, &file.settings),
            Self::Workflow(file) => (&file.workflow.on.inputs, &file.settings),
        };
        let names = signature.interface.variables.values().map(|read| &read.input).chain(settings.values());
        let from_the_caller = names.filter(|name| declared.iter().any(|input| input.name == **name)).cloned().collect();
        let mut permissions = signature.workflow.permissions.clone();
        for (scope, access) in signature.workflow.jobs.iter().flat_map(|job| job.permissions.iter().flatten()) {
            gh::grant(&mut permissions, scope, access);
        }
        let fixed = closed_parameters(signature).into_iter().map(|input| input.name).collect();
        Contract { from_the_caller, pasted: signature.pasted.clone(), fixed, permissions, ..Contract::default() }
    }

    /// With the file's text, before it has a name.
    pub fn new(signature: &Signature) -> Result<(Self, String), String> {
        let (built, (text, _)) = match signature.callee.form {
            Form::Action => action::build(signature)
                .map(|file| (gh::write_action(&file.action), file))
                .map(|(text, file)| (Self::Action(Box::new(file)), text))?,
            Form::Workflow => workflow::build(signature)
                .map(|file| (gh::write(&file.workflow), file))
                .map(|(text, file)| (Self::Workflow(Box::new(file)), text))?,
        };
        if gh::limits::weight_if_too_large(&text).is_some() {
            Err("its file would pass GitHub's limit on a file".to_owned())
        } else {
            Ok((built, text))
        }
    }
}

/// An index into the catalogue's files.
pub type FileId = usize;

pub struct Entry {
    /// One of those that give the file.
    pub signature: Arc<Signature>,
    pub built: Built,
    text: String,
    /// The kinds of caller of all those.
    serves: BTreeSet<String>,
    /// The same with its uses of other templates checked, once that has been tried.
    with_calls: Option<Option<(Arc<Signature>, Built)>>,
}

impl Entry {
    pub fn contract(&self) -> Contract {
        let (serves, fingerprint) = (self.serves.clone(), fingerprint(&self.text));
        Contract { serves, fingerprint, ..self.built.contract(&self.signature) }
    }

    /// What the file is written from.
    pub fn source(&self) -> (&Signature, &Built) {
        match &self.with_calls {
            Some(Some((signature, built))) => (signature, built),
            _ => (&self.signature, &self.built),
        }
    }
}

pub struct Catalogue<'a> {
    config: &'a Config,
    signatures: &'a dyn Signatures,
    /// Variants with the same text have the same file.
    entries: Vec<Entry>,
    /// By the address of the signature, which is kept so that no other gets that address.
    ids: HashMap<usize, (Arc<Signature>, Result<FileId, String>)>,
    /// The files that are not worth writing, since just one use would call them.
    pub called_once: HashSet<FileId>,
    /// The files of whole templates that are not worth writing, since each of their jobs has a file too.
    pub split_up: HashSet<FileId>,
    /// Empty until it is known which files are written.
    pub names: HashMap<FileId, String>,
    /// By each further file of a template, the template's main file.
    pub main_files: HashMap<FileId, FileId>,
    /// Set while the files of a library are written: the alias of its repository, and how they name each other.
    pub home: Option<(Option<String>, SelfReference)>,
    /// By the address of a library's template, which a signature in `ids` keeps.
    forms: Cache<usize, Result<Vec<Arc<Published>>, String>>,
    /// By a library's alias and ref.
    copies: Cache<(String, String), Arc<LocalCopy>>,
    /// By a template's name and a library's ref, the first line in which its files there are not as expected.
    stale: Cache<(String, String), Option<String>>,
}

impl<'a> Catalogue<'a> {
    pub fn new<'u>(config: &'a Config, signatures: &'a dyn Signatures, uses: impl Iterator<Item = &'u Use>) -> Self {
        let (entries, ids, called_once, split_up, names, main_files) = Default::default();
        let mut catalogue = Self {
            config,
            signatures,
            entries,
            ids,
            called_once,
            split_up,
            names,
            main_files,
            home: None,
            forms: Cache::new(),
            copies: Cache::new(),
            stale: Cache::new(),
        };
        uses.for_each(|used| catalogue.add(used));
        catalogue
    }

    fn add(&mut self, used: &Use) {
        used.alone.iter().chain([&used.call]).flatten().for_each(|call| self.add_signature(&call.signature));
    }

    pub fn add_signature(&mut self, signature: &Arc<Signature>) {
        if self.ids.contains_key(&Arc::as_ptr(signature).addr()) {
            return;
        }
        let id = Built::new(signature).map(|(built, text)| {
            let is_the_same = |entry: &Entry| {
                let (own, other) = (&signature.callee.variant, &entry.signature.callee.variant);
                // The text does not show yet at which tag a library is called.
                let has_pins = signature
                    .sources
                    .iter()
                    .any(|file| file.repo.as_ref().is_some_and(|alias| self.config.library_of(alias).is_some()));
                entry.text == text
                    && (own.only_job, &own.task_group) == (other.only_job, &other.task_group)
                    && (!has_pins || own.repositories == other.repositories)
            };
            self.entries.iter().position(is_the_same).unwrap_or_else(|| {
                self.entries.push(Entry {
                    signature: signature.clone(),
                    built,
                    text,
                    serves: BTreeSet::new(),
                    with_calls: None,
                });
                self.entries.len() - 1
            })
        });
        if let Some(entry) = id.as_ref().ok().and_then(|id| self.entries.get_mut(*id)) {
            let variant = &signature.callee.variant;
            let part = if variant.only_job.is_some() { ", one job" } else { "" };
            entry.serves.insert(kind_of_caller(variant) + part);
        }
        self.ids.insert(Arc::as_ptr(signature).addr(), (signature.clone(), id));
    }

    /// Looks for the calls that these files can make. False if that had been done for them all.
    pub fn look_inside(&mut self, files: &[FileId]) -> bool {
        let new: Vec<(FileId, &Entry)> = files
            .iter()
            .filter_map(|id| Some((*id, self.entries.get(*id)?)))
            .filter(|(_, entry)| entry.with_calls.is_none())
            .collect();
        let signatures = self.signatures;
        let again = |(id, entry): &(FileId, &Entry)| {
            let built = signatures
                .with_calls(&entry.signature)
                .and_then(|signature| Some((Built::new(&signature).ok()?.0, signature)));
            // The calls of this file were checked against the inputs that it has without calls of its own.
            (
                *id,
                built
                    .filter(|(built, _)| built.interface() == entry.built.interface())
                    .map(|(built, signature)| (signature, built)),
            )
        };
        let found = map_all(&new, again);
        let is_any_new = !found.is_empty();
        for (id, with_calls) in found {
            with_calls.iter().flat_map(|(signature, _)| &signature.uses).for_each(|inner| self.add(inner));
            if let Some(entry) = self.entries.get_mut(id) {
                entry.with_calls = Some(with_calls);
            }
        }
        is_any_new
    }

    pub fn id_of(&self, signature: &Arc<Signature>) -> Result<FileId, String> {
        self.ids.get(&Arc::as_ptr(signature).addr()).ok_or("it has no file")?.1.clone()
    }

    pub fn entry(&self, id: FileId) -> Result<&Entry, String> {
        self.entries.get(id).ok_or_else(|| "it has no file".to_owned())
    }

    pub fn action(&self, signature: &Arc<Signature>) -> Result<&ActionFile, String> {
        if let Built::Action(file) = &self.entry(self.id_of(signature)?)?.built {
            Ok(file)
        } else {
            Err("it holds jobs".to_owned())
        }
    }

    pub fn workflow(&self, signature: &Arc<Signature>) -> Result<&WorkflowFile, String> {
        if let Built::Workflow(file) = &self.entry(self.id_of(signature)?)?.built {
            Ok(file)
        } else {
            Err("it holds steps".to_owned())
        }
    }

    pub fn name(&self, id: FileId) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    pub fn is_called_once(&self, id: FileId) -> bool {
        self.called_once.contains(&id)
    }

    /// If the call's template is in a library.
    pub fn remote(&self, call: &Call) -> Result<Option<Remote>, String> {
        let template = &call.signature.template;
        if let Some((home, own_name)) = &self.home {
            if template.repo != *home {
                return Err("a library's file holds copies of the templates of other repositories".to_owned());
            }
            if depth_of_templates(&call.signature) > LEVELS_IN_A_LIBRARY {
                return Err("calls would nest deeper than GitHub allows".to_owned());
            }
            if self.leads_back_to_itself(&call.signature) {
                return Err("it includes itself, and GitHub follows every call before it runs any".to_owned());
            }
            return Ok(Some(Remote {
                uses: own_name.uses(&self.published(call)?.path),
                library: None,
                findings: Vec::new(),
            }));
        }
        let Some((alias, library)) =
            template.repo.as_ref().and_then(|alias| Some((alias, self.config.library_of(alias)?)))
        else {
            return Ok(None);
        };
        let pinned = call
            .reference
            .as_deref()
            .map(|name| name.trim_start_matches("refs/tags/").trim_start_matches("refs/heads/"));
        let reference = library.reference.as_deref().or(pinned);
        let reference = reference
            .ok_or("neither the pipeline nor `library` in the config names a fixed tag or branch of the library")?;
        let found = self.published(call)?;
        let copy = self.copies.get(&(alias.clone(), reference.to_owned()), || {
            Arc::new(LocalCopy::new(self.signatures, alias, reference))
        });
        match &found.built {
            Built::Action(file) => copy.check_interface(
                self.signatures,
                (&template.path, &format!("{}/action.yml", found.path)),
                &file.action.inputs,
            ),
            Built::Workflow(file) => {
                copy.check_interface(self.signatures, (&template.path, &found.path), &file.workflow.on.inputs)
            }
        }?;
        let uses = format!("{}/.github/{}@{reference}", library.repository, found.path);
        let findings = self.doubts(&call.signature, &copy, (&library.repository, reference));
        Ok(Some(Remote {
            uses,
            library: Some((library.repository.clone(), (alias.clone(), reference.to_owned()))),
            findings,
        }))
    }

    /// Whether its file could reach itself through the files of the templates that it includes.
    fn leads_back_to_itself(&self, signature: &Arc<Signature>) -> bool {
        let (mut pending, mut seen) = (vec![signature.clone()], HashSet::default());
        while let Some(next) = pending.pop() {
            for file in origins(&next).flat_map(|origin| &origin.templates).map(|used| &used.file) {
                if seen.insert(file.name()) {
                    pending.extend(self.signatures.get(file, signature.callee.form, &signature.callee.variant));
                }
            }
        }
        seen.contains(&signature.template.name())
    }

    /// Whether the call has to tell a library's action that the job has its sources in `s`.
    pub fn passes_the_folder(&self, call: &Call) -> bool {
        let callee = &call.signature.callee;
        callee.is_published
            && callee.variant.has_azure_layout
            && self.published(call).is_ok_and(|file| file.takes_the_folder)
    }

    /// The library's file that the call was checked against.
    fn published(&self, call: &Call) -> Result<Arc<Published>, String> {
        let text = &self.entry(self.id_of(&call.signature)?)?.text;
        let (template, form) = (&call.signature.template, call.signature.callee.form);
        let all = || Ok(published(self.signatures, template, form)?.into_iter().map(Arc::new).collect());
        let files = self.forms.get(&Arc::as_ptr(template).addr(), all)?;
        let found = files.into_iter().find(|file| file.texts.contains(text));
        let has_the_layout = self.signatures.may_meet_azures_layout(&call.signature.template);
        found.ok_or_else(|| match &call.signature.callee.variant {
            Variant { has_azure_layout: true, .. } if !has_the_layout => {
                "the library has no form of it for a job with its sources in `s`; set `azure-layout: true` there"
                    .to_owned()
            }
            Variant { is_private: true, .. } => "the library has no form of it that cleans a private runner".to_owned(),
            _ => "the library has no form of it for a pipeline that uses the runs of another".to_owned(),
        })
    }

    /// A library's file with calls of the library's other files. `None` if it holds copies.
    pub fn with_calls_in_its_library(&self, signature: &Arc<Signature>) -> Option<File> {
        let own_name =
            self.signatures.self_reference(&signature.template).filter(|_| depth_of_templates(signature) > 0)?;
        let mut own = Self::new(self.config, self.signatures, std::iter::empty());
        own.home = Some((signature.template.repo.clone(), own_name));
        own.add_signature(signature);
        let id = own.id_of(signature).ok()?;
        own.look_inside(&[id]);
        Library::default().make(&own, id).ok()
    }

    /// Why a call of the library at this ref may not run the file that it was checked against.
    fn doubts(&self, signature: &Signature, copy: &LocalCopy, (library, reference): (&str, &str)) -> Vec<Finding> {
        let (template, whole) = (&signature.template, Span::new(&signature.template, 0..0));
        let mut findings: Vec<Finding> = Vec::new();
        if let Some(why) = copy.unpublished {
            let finding =
                Finding::new(Code::RepositoryAccess, &whole, format!("`{library}@{reference}` is called, and {why}"));
            findings.push(finding.with_remedy("Publish the library's files at that ref before this workflow runs."));
        }
        let first_difference = || {
            let files = publish(self.signatures, self.config, template, signature.callee.form).files;
            files.iter().find_map(|file| copy.first_difference(file))
        };
        if let Some(line) = self.stale.get(&(template.name(), reference.to_owned()), first_difference) {
            let message = format!(
                "the library's file for `{}` is not what that template and this config give, first at `{line:.80}`",
                template.path
            );
            let remedy =
                "Convert the library again, from the same templates and with the same ado2gha, mappings and `pools`.";
            findings.push(Finding::new(Difference::LIBRARY_FILE_DIFFERS, &whole, message).with_remedy(remedy));
        }
        if let Some(SelfReference::Named { reference: own, .. }) = self.signatures.self_reference(template)
            && own != reference
            && (!signature.helper_commands.is_empty() || depth_of_templates(signature) > 0)
        {
            let message = format!(
                "`{library}` is called at `{reference}`, and its files take each other and the helper from `{own}`"
            );
            findings.push(Finding::new(Difference::LIBRARY_CALLS_OTHER_REF, &whole, message));
        }
        findings
    }
}

/// A call of a library's file.
pub struct Remote {
    pub uses: String,
    /// `OWNER/REPO`, with the alias of its repository and the ref, unless the calling file is in that library too.
    pub library: Option<(String, (String, String))>,
    /// For the top of the calling file.
    pub findings: Vec<Finding>,
}

/// How many of a library's files may call each other in a row. Its callers keep the other levels that GitHub allows.
const LEVELS_IN_A_LIBRARY: usize = 3;

/// How many templates include each other in a row below this one.
pub fn depth_of_templates(signature: &Signature) -> usize {
    origins(signature).map(|origin| origin.templates.len()).max().unwrap_or(0)
}

/// Where each of its jobs and steps came from.
pub fn origins(signature: &Signature) -> impl Iterator<Item = &gh::Origin> {
    signature.workflow.jobs.iter().flat_map(|job| job.steps.iter().map(|step| &step.origin).chain([&job.origin]))
}
