//! Converts a repository of templates, with no pipeline at hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::signatures::Compiler;
use super::{Candidate, helper_files};
use crate::azure::classic::Library;
use crate::base::collections::{HashMap, IndexMap};
use crate::base::config::{Config, SelfReference};
use crate::base::conversion::{
    Conversion, Converted, LIBRARY_PAGE, OutputFile, OutputPath, PassReason, PassedOver, Requirement, SharedFile,
};
use crate::base::finding::{Code, Finding, Level};
use crate::base::parallel::map_all;
use crate::base::source::{ReadError, SourceFile, Span, is_json};
use crate::base::yaml;
use crate::reuse::publish::{self, Entry};
use crate::translate::Project;
use crate::translate::signature::Form;

enum Outcome {
    Published(Arc<SourceFile>, Entry),
    Failed(Finding),
    Passed(PassReason),
}

pub fn convert(project: &Project<'_>, candidates: &[Candidate]) -> Conversion {
    let no_classic_files = Library::default();
    let compiler = Compiler::new(project, &no_classic_files, &[]);
    let candidates: Vec<&Candidate> = candidates.iter().filter(|one| one.named || !is_json(&one.path)).collect();
    let outcomes = map_all(&candidates, |candidate| outcome(project, &compiler, candidate));
    let (mut conversion, mut page) = (Conversion::default(), publish::PAGE_HEADER.to_owned());
    let mut commands: Vec<(String, BTreeSet<String>)> = Vec::new();
    let mut owners: HashMap<OutputPath, String> = HashMap::default();
    for (Candidate { path: source, .. }, outcome) in candidates.into_iter().zip(outcomes) {
        let mut converted = Converted {
            source: source.clone(),
            workflow: None,
            findings: Vec::new(),
            inputs: Vec::new(),
            tasks: Vec::new(),
            requirements: Vec::new(),
            jobs: Vec::new(),
        };
        match outcome {
            Outcome::Passed(reason) => {
                conversion.passed_over.push(PassedOver { path: source.clone(), reason });
                continue;
            }
            Outcome::Failed(error) => converted.findings.push(error),
            Outcome::Published(file, entry)
                if let Some(owner) = entry.files.iter().find_map(|own| owners.get(&own.path)) =>
            {
                let message =
                    format!("its file would have the same name as that of {owner}; rename one of the templates");
                converted.findings.push(Finding::new(Code::BadConfig, &Span::new(&file, 0..0), message));
            }
            Outcome::Published(file, entry) => {
                owners.extend(entry.files.iter().map(|own| (own.path.clone(), source.clone())));
                page.push_str(&entry.section);
                commands.push((
                    source.clone(),
                    entry.signatures.iter().flat_map(|one| one.helper_commands.clone()).collect(),
                ));
                converted.requirements.extend((!entry.files.is_empty()).then(|| access(project.config)));
                let variants = fill(&mut converted, file, entry);
                conversion
                    .shared
                    .extend(variants.into_iter().map(|file| SharedFile { file, used_by: vec![source.clone()] }));
            }
        }
        conversion.pipelines.push(converted);
    }
    conversion.shared.extend(helper_files(commands.iter().map(|(source, commands)| (source, commands))));
    let used_by =
        conversion.pipelines.iter().filter(|one| one.workflow.is_some()).map(|one| one.source.clone()).collect();
    let file = OutputFile::new(OutputPath::Support(LIBRARY_PAGE.to_owned()), page, Vec::new());
    conversion.shared.push(SharedFile { file, used_by });
    conversion
}

/// The setting by which a private library lets other repositories call it.
fn access(config: &Config) -> Requirement {
    let name = match &config.self_reference {
        Some(SelfReference::Named { repository, .. }) => repository,
        // `gh` fills these in.
        _ => "{owner}/{repo}",
    };
    publish::access_to(name.to_owned(), "self".to_owned())
}

/// Gives the files of the template's other variants.
fn fill(converted: &mut Converted, file: Arc<SourceFile>, entry: Entry) -> Vec<OutputFile> {
    let mut sources: IndexMap<String, Arc<SourceFile>> = IndexMap::from_iter([(file.name(), file)]);
    let mut tasks: BTreeSet<String> = BTreeSet::new();
    for signature in &entry.signatures {
        sources.extend(signature.sources.iter().map(|source| (source.name(), source.clone())));
        tasks.extend(signature.tasks.iter().cloned());
        // Secrets, variables and runners belong to the repositories that call the library.
        let is_the_librarys = |finding: &&Finding| finding.level() != Level::Setup || finding.code == Code::TaskSetup;
        converted.findings.extend(signature.findings.iter().filter(is_the_librarys).cloned());
    }
    converted.findings.extend(entry.findings);
    super::sort_out(&mut converted.findings);
    (converted.inputs, converted.tasks) = (sources.into_values().collect(), tasks.into_iter().collect());
    converted.jobs = entry.signatures.first().map(|first| first.jobs.clone()).unwrap_or_default();
    let mut files = entry.files.into_iter();
    converted.workflow = files.next();
    files.collect()
}

fn outcome(project: &Project<'_>, compiler: &Compiler<'_>, candidate: &Candidate) -> Outcome {
    let file = match project.files.read(None, &candidate.path) {
        Ok(file) => file,
        Err(ReadError::Unreadable(why)) => {
            let span = Span::new(&SourceFile::new(None, &candidate.path, ""), 0..0);
            return Outcome::Failed(Finding::new(
                Code::UnreadableFile,
                &span,
                format!("the file cannot be read: {why}"),
            ));
        }
        Err(_) => return Outcome::Passed(PassReason::NotAPipeline),
    };
    let starts_a_list = |line: &str| ["stages:", "jobs:", "steps:"].iter().any(|key| line.starts_with(key));
    match file.tree() {
        Ok(tree) => match form_of(tree) {
            _ if !candidate.named && ["trigger", "pr", "schedules"].iter().any(|key| tree.get(key).is_some()) => {
                Outcome::Passed(PassReason::NotAPipeline)
            }
            Some(form) => Outcome::Published(file.clone(), publish::publish(compiler, project.config, &file, form)),
            None if tree.get("variables").is_some() => Outcome::Passed(PassReason::Template),
            None => Outcome::Passed(PassReason::NotAPipeline),
        },
        Err(error) if candidate.named || file.text.lines().any(starts_a_list) => Outcome::Failed(Finding::new(
            Code::YamlSyntax,
            &Span::new(&file, error.offset..error.offset),
            &error.message,
        )),
        Err(_) => Outcome::Passed(PassReason::NotAPipeline),
    }
}

fn form_of(tree: &yaml::Node) -> Option<Form> {
    if !crate::azure::template::has_pipeline_keys(tree) {
        return None;
    }
    if tree.get("steps").is_some() {
        return Some(Form::Action);
    }
    let is_directive = |key: &yaml::Node| key.text().is_some_and(|text| text.starts_with("${{"));
    let inside = tree.entries().iter().filter(|(key, _)| is_directive(key)).find_map(|(_, body)| form_of(body));
    Some(inside.unwrap_or(Form::Workflow))
}
