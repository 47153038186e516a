//! Gives `verify` what it needs of a conversion, and a way to read each pipeline again with other values.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::front_end::{self, EntryFile};
use super::signatures::file_of_a_library;
use super::{Candidate, classic, rehearsal};
use crate::azure::diagnostics::Diagnostics;
use crate::azure::template::Predefined;
use crate::base::collections::{HashMap, IndexMap};
use crate::base::conversion::{Conversion, Converted, OutputFile, OutputPath};
use crate::base::finding::{Difference, Finding};
use crate::base::parallel::map_all;
use crate::base::source::{SourceFile, Span};
use crate::base::work;
use crate::translate::{self, Project};
use crate::verify::verdict::{Case, Verdict};
use crate::verify::{self, Extent, Subject};

/// The workflows to verify.
pub struct Written<'a> {
    pub read: &'a (dyn Fn(&OutputPath) -> Option<Arc<SourceFile>> + Sync),
    /// How to name a file in a message.
    pub shown: &'a (dyn Fn(&OutputPath) -> String + Sync),
}

/// What each pipeline and its workflow, as converted, run on the usual events.
pub fn usual_events(project: &Project<'_>, conversion: &Conversion) -> HashMap<String, Vec<Case>> {
    let texts = texts(conversion);
    let shown = |(OutputPath::Workflow(name) | OutputPath::Support(name)): &OutputPath| name.clone();
    let read = |path: &OutputPath| Some(SourceFile::new(None, shown(path), texts.get(path)?));
    let verdicts = verify(project, conversion, &Written { read: &read, shown: &shown }, Extent::Events);
    verdicts.into_iter().flatten().map(|verdict| (verdict.pipeline, verdict.events)).collect()
}

/// What the conversion would write.
pub fn texts(conversion: &Conversion) -> HashMap<&OutputPath, &str> {
    let workflows = conversion.pipelines.iter().filter_map(|pipeline| pipeline.workflow.as_ref());
    let files = workflows.chain(conversion.shared.iter().map(|shared| &shared.file));
    files.map(|file| (&file.path, file.text.as_str())).collect()
}

/// A verdict for each pipeline that was converted, or the error that kept it from being read.
pub fn verify(
    project: &Project<'_>,
    conversion: &Conversion,
    written: &Written<'_>,
    extent: Extent<'_>,
) -> Vec<Result<Verdict, Finding>> {
    let inputs = conversion.pipelines.iter().flat_map(|converted| &converted.inputs).filter(|file| file.repo.is_none());
    let paths: BTreeSet<&String> = inputs.map(|file| &file.path).collect();
    let candidates: Vec<Candidate> =
        paths.into_iter().map(|path| Candidate { path: path.clone(), named: false }).collect();
    let library = classic::library(project, &candidates);
    let in_libraries = conversion.in_libraries.iter().map(|called| &called.file);
    let shared: Vec<&OutputFile> = conversion.shared.iter().map(|shared| &shared.file).chain(in_libraries).collect();
    let on_disk = |path: &OutputPath| match conversion.in_libraries.iter().find(|called| called.file.path == *path) {
        // Until the library's local copy is converted, its files are taken as `ado2gha library` would write them.
        Some(called) => called
            .as_published
            .clone()
            .or_else(|| Some(SourceFile::new(Some(called.alias.clone()), &called.path, &called.file.text))),
        // Someone has changed the ref of a call by hand.
        None if let Some((_, reference)) = path.library() => {
            let called = conversion.in_libraries.iter().find(|called| called.file.path.is_at_any_ref(path))?;
            file_of_a_library(project.files, &called.alias, Some(reference), &called.path)
        }
        None => (written.read)(path),
    };
    let verify_one = |converted: &Converted| {
        let (workflow, file) = (converted.workflow.as_ref()?, converted.inputs.first()?);
        let held_jobs = project.config.rehearsal.then(|| rehearsal::held_jobs(project, &library, &converted.source));
        let read_pipeline = |parameters: &[(String, String)], predefined: &dyn Fn(&str) -> Predefined| {
            let project = Project { parameters: &[project.parameters, parameters].concat(), ..*project };
            let entry = EntryFile {
                project: &project,
                library: &library,
                path: &converted.source,
                file,
                frozen: &IndexMap::default(),
                predefined: Some(predefined),
            };
            work::metered(|| {
                let mut diagnostics = Diagnostics::default();
                let mut pipeline = front_end::pipeline(&entry, &mut diagnostics);
                if let Some(refusal) = refusal_of_typed_in_text(diagnostics.findings, converted) {
                    return Err(refusal);
                }
                if let (Ok(pipeline), Some(held_jobs)) = (&mut pipeline, &held_jobs) {
                    translate::rehearsal::hold_back(pipeline, held_jobs, &project);
                }
                work::check(&Span::new(file, 0..0)).and(pipeline)
            })
        };
        let subject = Subject {
            converted,
            workflow,
            shared: &shared,
            on_disk: &on_disk,
            shown: written.shown,
            organisation: project.organisation,
            read_pipeline: &read_pipeline,
        };
        Some(verify::verify(&subject, extent))
    };
    map_all(&conversion.pipelines, verify_one).into_iter().flatten().collect()
}

/// A scenario may type in text that a template takes as a number. Azure starts no such run, so there is none to compare.
fn refusal_of_typed_in_text(findings: Vec<Finding>, converted: &Converted) -> Option<Finding> {
    let is_no_number = |finding: &Finding| finding.difference == Some(Difference::PARAMETER_IS_NO_NUMBER);
    let is_in_the_yaml = |finding: &Finding| {
        converted.findings.iter().any(|known| is_no_number(known) && known.message == finding.message)
    };
    findings.into_iter().find(|finding| is_no_number(finding) && !is_in_the_yaml(finding))
}
