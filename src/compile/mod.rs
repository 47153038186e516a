//! Runs the stages over a set of files.

mod classic;
mod entries;
mod front_end;
mod layouts;
mod library;
mod names;
mod passes;
mod rehearsal;
mod repositories;
mod signatures;
pub mod verification;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::actions::helper;
use crate::azure::classic::Library;
use crate::azure::diagnostics::Diagnostics;
use crate::base::collections::HashSet;
use crate::base::config::Templates;
use crate::base::conversion::{Conversion, Converted, OutputFile, OutputPath, PassReason, PassedOver, SharedFile};
use crate::base::finding::{Code, Finding};
use crate::base::parallel::map_all;
use crate::base::shared_names::SharedNames;
use crate::reuse::{self, Caller};
use crate::scripts::ScriptReader;
use crate::translate::signature::Role;
use crate::translate::{self, Entry, Project, Translated};

pub struct Candidate {
    /// From the root.
    pub path: String,
    /// Named on the command line, rather than found in a folder.
    pub named: bool,
}

/// One entry pipeline on its way through the stages.
struct Compiled {
    source: String,
    diagnostics: Diagnostics,
    translated: Option<Translated>,
    /// The workflow's text, which `reuse` fills in when it has finished with the workflow.
    output: Option<OutputFile>,
}

/// Converts as if the output folders were empty.
#[cfg(any(test, fuzzing))]
pub fn convert(
    project: &Project<'_>,
    candidates: &[Candidate],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Conversion {
    convert_keeping_names(project, candidates, SharedNames::default(), progress)
}

/// Converts the entry pipelines among `candidates`, in parallel. `progress` gets the number done and the total.
pub fn convert_keeping_names(
    project: &Project<'_>,
    candidates: &[Candidate],
    mut shared_names: SharedNames,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Conversion {
    if project.config.templates == Templates::Library {
        return library::convert(project, candidates);
    }
    let library = classic::library(project, candidates);
    let (entries, mut passed_over) = entries::choose(project, &library, candidates);
    let templates = signatures::Compiler::new(project, &library, &entries);
    let (scripts, done) = (templates.own_scripts(), AtomicUsize::new(0));
    let role = Role { signatures: templates.if_needed(), callee: None };
    let compile_alone = |entry: &&Candidate| {
        let compiled = compile(project, &library, &entry.path, &BTreeSet::new(), role, &scripts);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, entries.len());
        compiled
    };
    let mut compiled: Vec<Compiled> = map_all(&entries, compile_alone);
    // A template whose path is put together shows only now.
    let included: HashSet<String> =
        compiled.iter().flat_map(|one| one.diagnostics.inputs.keys().skip(1).cloned()).collect();
    let is_template =
        entries.iter().map(|entry| included.contains(&entry.path) && entries::may_be_template(project, entry));
    let mut is_template = is_template.collect::<Vec<bool>>().into_iter();
    let included = compiled.extract_if(.., |_| is_template.next().unwrap_or(false));
    passed_over.extend(included.map(|template| PassedOver { path: template.source, reason: PassReason::Template }));
    passed_over.sort_by(|left, right| left.path.cmp(&right.path));

    let names =
        entries::workflow_files(project.config, &compiled.iter().map(|one| one.source.as_str()).collect::<Vec<&str>>());
    let contested = names::contested_settings(&compiled, project.organisation);
    for (index, contested) in &contested {
        if let Some(one) = compiled.get_mut(*index) {
            *one = compile(project, &library, &one.source, contested, role, &scripts);
        }
    }
    if project.config.rehearsal {
        compiled = rehearsal::compile_all(project, &library, &compiled, &contested, role, &scripts);
    }
    names::note_settings(&mut compiled);
    names::separate_workflows(&mut compiled, &names, project.organisation);
    let mut callers: Vec<Caller<'_>> = compiled.iter_mut().zip(&names).filter_map(as_caller).collect();
    names.iter().for_each(|name| shared_names.workflows.reserve(name.trim_end_matches(".yml")));
    let (extracted, in_libraries) = reuse::extract(&mut callers, shared_names, project.config, &templates);
    let commands = compiled.iter().filter_map(|one| Some((&one.source, &one.translated.as_ref()?.helper_commands)));
    let mut shared = helper_files(commands);
    shared.extend(extracted);
    let pipelines = compiled.into_iter().map(finish).collect();
    Conversion { pipelines, shared, passed_over, in_libraries }
}

fn as_caller<'a>((compiled, file_name): (&'a mut Compiled, &'a String)) -> Option<Caller<'a>> {
    let Compiled { source, diagnostics, translated, output } = compiled;
    let Diagnostics { findings, inputs, .. } = diagnostics;
    Some(Caller { source, file_name, translated: translated.as_mut()?, findings, inputs, output })
}

/// The pipeline as YAML with its templates expanded; `None` after an error.
///
/// `candidates` are the files among which a classic definition, and what it refers to, is looked for.
pub fn expand(project: &Project<'_>, candidates: &[Candidate], path: &str) -> (Option<String>, Vec<Finding>) {
    let library = classic::library(project, candidates);
    let (text, diagnostics) = passes::until_settled(project, &library, path, &|source, diagnostics| {
        front_end::expanded_text(source, diagnostics)
    });
    (text, diagnostics.findings)
}

/// The inputs that a classic definition has if `--param` fixes none.
pub fn input_names(project: &Project<'_>, path: &str) -> Vec<String> {
    let project = Project { parameters: &[], ..*project };
    let library = classic::library(&project, &[Candidate { path: path.to_owned(), named: true }]);
    let (pipeline, _) = passes::until_settled(&project, &library, path, &front_end::pipeline);
    pipeline.iter().flat_map(|pipeline| &pipeline.parameters).map(|parameter| parameter.symbol.name.clone()).collect()
}

fn compile(
    project: &Project<'_>,
    library: &Library,
    path: &str,
    contested_settings: &BTreeSet<String>,
    role: Role<'_>,
    scripts: &ScriptReader,
) -> Compiled {
    let settings = project.organisation.pipeline(path);
    let entry =
        Entry { workflow_name: &classic::workflow_name(project, library, path), settings, role, contested_settings };
    let (translated, diagnostics) = passes::until_settled(project, library, path, &|source, diagnostics| {
        let pipeline = front_end::pipeline(source, diagnostics)?;
        // Findings that are there before the translation are also written into the workflow.
        diagnostics.own_up_to_defaults(pipeline.is_template);
        let organisation = &*project.organisation.including(&pipeline);
        let translated =
            translate::translate(&pipeline, entry, &Project { organisation, ..*project }, scripts, diagnostics);
        diagnostics.own_up_to_defaults(pipeline.is_template);
        translated
    });
    Compiled { source: path.to_owned(), diagnostics, translated, output: None }
}

/// `users` are pipelines or templates, each with the commands of the helper that it needs.
fn helper_files<'a>(users: impl Iterator<Item = (&'a String, &'a BTreeSet<String>)>) -> Vec<SharedFile> {
    let mut files: BTreeMap<String, SharedFile> = BTreeMap::new();
    let mut by_commands: BTreeMap<&BTreeSet<String>, Vec<(String, &str)>> = BTreeMap::new();
    for (source, commands) in users.filter(|(_, commands)| !commands.is_empty()) {
        for (path, text) in by_commands.entry(commands).or_insert_with(|| helper::files(commands)) {
            let file =
                || OutputFile::new(OutputPath::Support(format!("ado2gha/{path}")), (*text).to_owned(), Vec::new());
            files
                .entry(path.clone())
                .or_insert_with(|| SharedFile { file: file(), used_by: Vec::new() })
                .used_by
                .push(source.clone());
        }
    }
    files.into_values().collect()
}

/// Drops repeated findings, and puts the gravest first.
fn sort_out(findings: &mut Vec<Finding>) {
    let mut seen: HashSet<(Code, String, Range<usize>, String)> = HashSet::default();
    // A template that is used twice gives the same finding twice. A line is no place: JSON may have only one.
    findings.retain(|Finding { code, span, message, .. }| {
        seen.insert((*code, span.file.name(), span.range.clone(), message.clone()))
    });
    findings.sort_by_key(Finding::level);
}

fn finish(Compiled { source, diagnostics, translated, output }: Compiled) -> Converted {
    let mut findings = diagnostics.findings;
    sort_out(&mut findings);
    let inputs = diagnostics.inputs.into_values().collect();
    let mut converted = Converted {
        source,
        workflow: output,
        findings,
        inputs,
        tasks: Vec::new(),
        requirements: Vec::new(),
        jobs: Vec::new(),
    };
    if let Some(Translated { requirements, jobs, tasks, .. }) = translated {
        converted = Converted { tasks, requirements, jobs, ..converted };
    }
    converted
}
