//! Compiles each template once, by itself and with its parameters open.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::front_end::{self, EntryFile};
use super::repositories::checked_out_by;
use super::{Candidate, classic, layouts, passes};
use crate::azure::classic::Library;
use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::{Trust, Type};
use crate::azure::organisation::PipelineSettings;
use crate::azure::pipeline::{self, Pipeline};
use crate::azure::template::{self, Environment, Opening, StructureUses};
use crate::base::cache::Cache;
use crate::base::collections::{HashMap, HashSet};
use crate::base::config::{Config, RemoteAction, SelfReference, Templates};
use crate::base::finding::{Code, Finding};
use crate::base::parallel::map_all;
use crate::base::source::{Files, ReadError, Revision, SourceFile, Span, stem};
use crate::base::{typed_yaml, work};
use crate::scripts::ScriptReader;
use crate::translate::signature::{
    Abilities, Callee, Form, Refusal, Role, Settled, Signature, Signatures, Variant, is_large, is_long, pasted_inputs,
    with_its_default,
};
use crate::translate::{self, Entry, Project, Translated};

/// A template, by the address of its file.
type TemplateId = usize;

fn id_of(template: &Arc<SourceFile>) -> TemplateId {
    Arc::as_ptr(template).addr()
}

pub struct Compiler<'a> {
    project: &'a Project<'a>,
    classic: &'a Library,
    /// The templates that the run's pipelines use more than once.
    shared: HashSet<TemplateId>,
    signatures: Cache<(TemplateId, Form, Variant), Result<Arc<Signature>, Refusal>>,
    /// The aliases of the repositories that each template may check out, if that is all that it does with any.
    checkouts: Cache<TemplateId, Arc<Option<HashSet<String>>>>,
    /// By the alias of a library, or `None` for this repository.
    scripts: Cache<Option<String>, Arc<ScriptReader>>,
    /// By the same, the config with which its templates are compiled.
    configs: Cache<Option<String>, Arc<Config>>,
}

impl<'a> Compiler<'a> {
    /// A small template that `entries` use just once gets no file, so their uses are counted before any is translated.
    pub fn new(project: &'a Project<'a>, classic: &'a Library, entries: &[&Candidate]) -> Self {
        let uses_in = |entry: &&Candidate| -> Vec<TemplateId> {
            let (expanded, _) = passes::until_settled(project, classic, &entry.path, &front_end::expanded_or_lowered);
            expanded.iter().flat_map(|expanded| expanded.uses.all()).map(|used| id_of(&used.file)).collect()
        };
        let mut counts: HashMap<TemplateId, usize> = HashMap::default();
        if project.config.templates == Templates::Reuse {
            map_all(entries, uses_in)
                .into_iter()
                .flatten()
                .for_each(|template| *counts.entry(template).or_default() += 1);
        }
        let shared = counts.into_iter().filter(|(_, count)| *count > 1).map(|(template, _)| template).collect();
        Self {
            project,
            classic,
            shared,
            signatures: Cache::new(),
            checkouts: Cache::new(),
            scripts: Cache::new(),
            configs: Cache::new(),
        }
    }

    /// The reader of this repository's scripts. The pipelines share it with the templates, so that it searches once.
    pub fn own_scripts(&self) -> Arc<ScriptReader> {
        self.scripts.get(&None, Arc::default)
    }

    /// `None` if no use can become a call, so that a translation need not look.
    pub fn if_needed(&self) -> Option<&dyn Signatures> {
        let config = self.project.config;
        let has_a_library = config.repos.0.values().any(|repo| repo.library.is_some());
        (has_a_library || config.templates != Templates::Inline).then_some(self as &dyn Signatures)
    }

    fn library_of<'t>(&self, template: &'t SourceFile) -> Option<&'t str> {
        template.repo.as_deref().filter(|alias| self.project.config.library_of(alias).is_some())
    }

    fn is_published(&self, template: &SourceFile) -> bool {
        self.library_of(template).is_some() || self.project.config.templates == Templates::Library
    }

    /// This repository's config, with what a library's own says about its name and its helper.
    fn config_for(&self, template: &SourceFile) -> Arc<Config> {
        let library = self.library_of(template);
        self.configs.get(&library.map(str::to_owned), || {
            let mut config = self.project.config.clone();
            if let Some(alias) = library {
                let file =
                    ["ado2gha.yml", "ado2gha.yaml"].iter().find_map(|name| self.file_of_a_library(alias, None, name));
                let own: Config =
                    file.and_then(|file| typed_yaml::load(&file, Code::BadConfig).ok()).unwrap_or_default();
                (config.helper, config.self_reference) = (own.helper, own.self_reference);
                config.azure_layout = own.azure_layout;
            }
            config.self_reference.take_if(|_| !self.is_published(template));
            if self.is_published(template) {
                config
                    .azure_layout
                    .get_or_insert_with(|| layouts::is_azures_layout_likely(self.project.files, library));
            }
            let own_helper = config.self_reference.as_ref().map(|own| RemoteAction(own.uses("ado2gha")));
            config.helper = config.helper.or(own_helper);
            Arc::new(config)
        })
    }

    /// With `signatures`, its uses of other templates are checked too.
    fn compile(
        &self,
        (template, form, variant): (&Arc<SourceFile>, Form, &Variant),
        settled: Settled,
        signatures: Option<&dyn Signatures>,
    ) -> Result<Signature, Refusal> {
        // A library was converted without this repository, so its files are seen as they were then.
        let library = self.library_of(template);
        let as_root = library.map(|alias| AsRoot { files: self.project.files, alias });
        let files = as_root.as_ref().map_or(self.project.files, |files| files as &dyn Files);
        let config = &*self.config_for(template);
        let project = Project { files, config, parameters: &[], ..*self.project };
        let scripts = self.scripts.get(&library.map(str::to_owned), Arc::default);
        let is_published = self.is_published(template);
        let Settled { mut frozen, mut code, mut guarded } = settled;
        let abilities = &variant.abilities;
        let (settings, contested_settings) = (&PipelineSettings::default(), &BTreeSet::new());
        for _ in 0..passes::MOST_PASSES {
            let (mut diagnostics, mut structures) = (Diagnostics::default(), Vec::new());
            let mut pass = || -> Result<_, String> {
                let opening = Opening {
                    code: &code,
                    guarded: &guarded,
                    fixed: &variant.fixed,
                    repositories: &variant.repositories,
                    with_its_default: &|parameter| with_its_default(parameter, form),
                    structure_uses: StructureUses {
                        repeats_jobs: form == Form::Workflow && variant.only_job.is_none(),
                        is_in_a_library: is_published,
                    },
                };
                let file = EntryFile {
                    project: &project,
                    library: self.classic,
                    path: &template.path,
                    file: template,
                    frozen: &frozen,
                    predefined: None,
                };
                let mut pipeline = read(&file, variant, opening, &mut diagnostics).map_err(|error| error.message)?;
                if !diagnostics.freeze.is_empty() && diagnostics.freeze.keys().all(|name| !frozen.contains_key(name)) {
                    return Err("another pass follows".to_owned());
                }
                structures.clone_from(&pipeline.uses.views);
                let callee = translate::prepare_callee(
                    &mut pipeline,
                    project.mappings,
                    Callee::new(form, variant, &guarded, is_published),
                )?;
                let role = Role { signatures, callee: Some(&callee) };
                let entry = Entry { workflow_name: stem(&template.path), settings, role, contested_settings };
                // The calls that we write are compared with the file, and those that others write are not.
                let own_up = |diagnostics: &mut Diagnostics| {
                    if is_published {
                        diagnostics.own_up_to_defaults(true);
                    }
                };
                own_up(&mut diagnostics);
                let translated = translate::translate(&pipeline, entry, &project, &scripts, &mut diagnostics);
                own_up(&mut diagnostics);
                let translated =
                    work::check(&Span::new(template, 0..0)).and(translated).map_err(|error| error.message)?;
                Ok((pipeline, callee, translated))
            };
            let outcome = pass();
            if diagnostics.freeze.keys().any(|name| !frozen.contains_key(name)) {
                frozen.extend(diagnostics.freeze);
                continue;
            }
            if let Some(name) = diagnostics.freeze.keys().next() {
                let why = format!("its parameter `{name}` has to be known before the run, and has no default");
                return Err(Refusal::from(why).blaming(diagnostics.freeze.into_keys()));
            }
            // What cannot be done with a list or mapping open may still be done with its default.
            let mut close_the_structures = |why: &str| {
                let finding = Finding::new(Code::FrozenParameter, &Span::new(template, 0..0), why);
                frozen.extend(structures.iter().map(|view| (view.name.clone(), finding.clone())));
            };
            let (pipeline, callee, translated) = match outcome {
                Err(why) if !structures.is_empty() => {
                    close_the_structures(&why);
                    continue;
                }
                outcome => outcome?,
            };
            let mut more_code =
                translate::parameters_taken_as_code(&translated.interface, !is_published && is_long(template));
            more_code.retain(|name| !code.contains(name) && !abilities.distrusted.contains_key(name));
            if !more_code.is_empty() {
                code.extend(more_code);
                continue;
            }
            let pasted = pasted_inputs(&translated.workflow);
            let mut unsafe_names = free_text_among(&pasted, &pipeline, &translated);
            let is_pasted_on_purpose = |input: &String| {
                let mut variables = translated.interface.variables.values();
                variables.any(|read| read.input == *input && abilities.pastes_variable(&read.variable, input))
            };
            unsafe_names.retain(|name| !code.contains(name) && !guarded.contains(name) && !is_pasted_on_purpose(name));
            if !unsafe_names.is_empty() {
                guarded.extend(unsafe_names);
                continue;
            }
            let steps = translated.workflow.jobs.iter().flat_map(|job| &job.steps);
            let signature = Signature {
                template: template.clone(),
                callee,
                pasted,
                argument_tests: translated.interface.argument_tests(),
                settled: Settled::default(),
                views: pipeline.uses.views,
                helper: config.helper.as_ref().map(|helper| helper.0.clone()),
                parameters: pipeline.parameters,
                values: pipeline.uses.own,
                helper_commands: steps.flat_map(|step| step.effects.helper_commands.iter().cloned()).collect(),
                workflow: translated.workflow,
                interface: translated.interface,
                uses: translated.uses,
                jobs: translated.jobs,
                tasks: translated.tasks,
                findings: diagnostics.findings,
                sources: diagnostics.inputs.into_values().collect(),
            };
            match signature.checked() {
                Err(refusal) if !structures.is_empty() => close_the_structures(&refusal.why),
                outcome => return Ok(Signature { settled: Settled { frozen, code, guarded }, ..outcome? }),
            }
        }
        Err("too many of its parameters decide what it holds".into())
    }
}

/// The parameters and the inputs for variables that take any text, of those that these inputs stand for.
fn free_text_among(inputs: &BTreeSet<String>, pipeline: &Pipeline, translated: &Translated) -> Vec<String> {
    let parameters = pipeline.parameters.iter().map(|parameter| &parameter.symbol).zip(&translated.workflow.on.inputs);
    let free = parameters.filter(|(symbol, _)| symbol.ty == Type::String && symbol.values.is_empty());
    let variables = translated.interface.variables.values().map(|read| (&read.input, &read.input));
    let all = free.map(|(symbol, input)| (&symbol.name, &input.name)).chain(variables);
    all.filter(|(_, input)| inputs.contains(*input)).map(|(name, _)| name.clone()).collect()
}

fn read(
    entry: &EntryFile<'_>,
    variant: &Variant,
    opening: Opening<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Pipeline, Finding> {
    let EntryFile { project, file, frozen, .. } = entry;
    let predefined = |name: &str| translate::at_template_time(name, project.organisation, None);
    let replacements = &project.config.replace_templates;
    let environment = Environment { files: project.files, given: &[], frozen, replacements, predefined: &predefined };
    let expanded = match &variant.task_group {
        Some(group) => classic::lower_task_group(entry, (group, opening), diagnostics),
        None => template::expand_as(file, &environment, Some(opening), diagnostics),
    };
    let mut pipeline = pipeline::read(expanded?, diagnostics)?;
    if project.config.rehearsal {
        let held_jobs = translate::rehearsal::HeldJobs::of(&pipeline, project)?;
        translate::rehearsal::hold_back(&mut pipeline, &held_jobs, project);
    }
    Ok(pipeline)
}

impl Signatures for Compiler<'_> {
    fn is_wanted(&self, template: &Arc<SourceFile>, is_in_a_template: bool) -> bool {
        match self.project.config.templates {
            _ if self.library_of(template).is_some() => true,
            Templates::Inline => false,
            Templates::Library => template.repo.is_none(),
            Templates::Reuse => is_in_a_template || self.shared.contains(&id_of(template)) || is_large(template),
            Templates::ReuseAll => true,
        }
    }

    fn may_be_called_twice(&self, template: &Arc<SourceFile>) -> bool {
        self.project.config.templates != Templates::Reuse || self.shared.contains(&id_of(template))
    }

    fn is_in_a_library(&self, template: &SourceFile) -> bool {
        self.is_published(template)
    }

    fn self_reference(&self, template: &SourceFile) -> Option<SelfReference> {
        self.config_for(template).self_reference.clone()
    }

    fn file_of_a_library(&self, alias: &str, reference: Option<&str>, path: &str) -> Option<Arc<SourceFile>> {
        file_of_a_library(self.project.files, alias, reference, path)
    }

    fn may_meet_azures_layout(&self, template: &SourceFile) -> bool {
        self.config_for(template).azure_layout == Some(true)
    }

    fn with_calls(&self, Signature { template, callee, settled, workflow, .. }: &Signature) -> Option<Arc<Signature>> {
        let origins =
            workflow.jobs.iter().flat_map(|job| job.steps.iter().map(|step| &step.origin).chain([&job.origin]));
        let uses_another = origins.flat_map(|origin| &origin.templates).any(|used| self.is_wanted(&used.file, true));
        let compile = || self.compile((template, callee.form, &callee.variant), settled.clone(), Some(self)).ok();
        uses_another.then(|| work::metered(compile))?.map(Arc::new)
    }

    fn get(&self, template: &Arc<SourceFile>, form: Form, variant: &Variant) -> Result<Arc<Signature>, Refusal> {
        // Most templates name no repository, and then all pipelines share one compilation.
        let mut variant = variant.clone();
        if !variant.repositories.is_empty()
            && let Some(aliases) =
                &*self.checkouts.get(&id_of(template), || Arc::new(checked_out_by(template, self.project.files)))
        {
            let has_scripts = |alias: &str| self.project.files.has_repo(alias);
            variant
                .repositories
                .retain(|known| aliases.contains(&known.alias.to_lowercase()) || has_scripts(&known.alias));
        }
        let variant = &variant;
        let compile = || {
            let Abilities { distrusted, pasted_parameters, .. } = &variant.abilities;
            let outsiders = distrusted.iter().filter(|(_, trust)| **trust == Trust::Outsider);
            let settled = Settled {
                guarded: outsiders.map(|(name, _)| name.clone()).collect(),
                code: pasted_parameters.iter().filter(|name| !distrusted.contains_key(*name)).cloned().collect(),
                ..Settled::default()
            };
            work::metered(|| self.compile((template, form, variant), settled, None)).map(Arc::new)
        };
        self.signatures.get(&(id_of(template), form, variant.clone()), compile)
    }
}

/// At the ref if the local copy is a clone, and else in its folder.
pub fn file_of_a_library(
    files: &dyn Files,
    alias: &str,
    reference: Option<&str>,
    path: &str,
) -> Option<Arc<SourceFile>> {
    let is_a_clone = || matches!(files.revision(alias, "HEAD"), Revision::CheckedOut);
    match reference.map(|reference| files.revision(alias, reference)) {
        Some(Revision::Commit(commit)) => files.read_at(alias, &commit, path).ok(),
        // A call runs what is committed, whatever has changed in the folder since.
        Some(Revision::CheckedOut) => files.read_at(alias, "HEAD", path).ok(),
        Some(Revision::Unknown(_)) if is_a_clone() => None,
        _ => files.read(Some(alias), path).ok(),
    }
}

/// The files, with another repository in the place of the one being converted.
struct AsRoot<'a> {
    files: &'a dyn Files,
    alias: &'a str,
}

impl Files for AsRoot<'_> {
    fn read(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        self.files.read(repo.or(Some(self.alias)), path)
    }

    fn read_lossy(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        self.files.read_lossy(repo.or(Some(self.alias)), path)
    }

    fn all_paths(&self, repo: Option<&str>) -> Result<Vec<String>, String> {
        self.files.all_paths(repo.or(Some(self.alias)))
    }

    fn read_for_search(&self, repo: Option<&str>, path: &str) -> Result<String, ReadError> {
        self.files.read_for_search(repo.or(Some(self.alias)), path)
    }

    fn names_in(&self, repo: Option<&str>, folder: &str) -> Vec<String> {
        self.files.names_in(repo.or(Some(self.alias)), folder)
    }

    fn revision(&self, repo: &str, reference: &str) -> Revision {
        self.files.revision(repo, reference)
    }

    fn read_at(&self, repo: &str, commit: &str, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        self.files.read_at(repo, commit, path)
    }

    fn has_repo(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(self.alias)
    }
}
