//! Turns an entry file into the Azure model. Only this module knows which formats there are.

use std::sync::Arc;

use super::classic;
use crate::azure::classic::Library;
use crate::azure::diagnostics::Diagnostics;
use crate::azure::pipeline::{self, Pipeline};
use crate::azure::template::{self, Environment, Expanded, Predefined};
use crate::base::collections::IndexMap;
use crate::base::finding::Finding;
use crate::base::source::SourceFile;
use crate::translate::{self, Project};

/// An entry file, as one pass sees it.
pub struct EntryFile<'a> {
    pub project: &'a Project<'a>,
    /// The classic definitions of the run, of which this file may be one.
    pub library: &'a Library,
    /// From the root, as the run names it.
    pub path: &'a str,
    pub file: &'a Arc<SourceFile>,
    /// The root parameters that earlier passes fixed at their defaults, each with the finding that says why.
    pub frozen: &'a IndexMap<String, Finding>,
    /// What templates see of the predefined variables. `None` leaves them open, for a translation.
    pub predefined: Option<&'a dyn Fn(&str) -> Predefined>,
}

pub fn pipeline(entry: &EntryFile<'_>, diagnostics: &mut Diagnostics) -> Result<Pipeline, Finding> {
    let mut pipeline = match entry.library.get(entry.path) {
        Some(document) => classic::lower(entry, document, diagnostics)?.into_pipeline(diagnostics)?,
        None => {
            let mut pipeline = pipeline::read(expanded(entry, diagnostics)?, diagnostics)?;
            classic::apply_settings(entry, &mut pipeline, diagnostics)?;
            pipeline
        }
    };
    entry.project.organisation.complete(entry.path, &mut pipeline, &mut diagnostics.findings);
    Ok(pipeline)
}

/// The pipeline as Azure YAML, with its templates expanded.
pub fn expanded_text(entry: &EntryFile<'_>, diagnostics: &mut Diagnostics) -> Result<String, Finding> {
    let expanded = expanded_or_lowered(entry, diagnostics)?;
    diagnostics.findings.extend(template::missing_parts(&expanded.root));
    Ok(template::print(&expanded))
}

pub fn expanded_or_lowered(entry: &EntryFile<'_>, diagnostics: &mut Diagnostics) -> Result<Expanded, Finding> {
    match entry.library.get(entry.path) {
        Some(document) => Ok(classic::lower(entry, document, diagnostics)?.expanded),
        None => expanded(entry, diagnostics),
    }
}

fn expanded(entry: &EntryFile<'_>, diagnostics: &mut Diagnostics) -> Result<Expanded, Finding> {
    let project = entry.project;
    let name = project.organisation.pipeline(entry.path).name.as_deref();
    let open = |variable: &str| translate::at_template_time(variable, project.organisation, name);
    let environment = Environment {
        files: project.files,
        given: project.parameters,
        frozen: entry.frozen,
        replacements: &project.config.replace_templates,
        predefined: entry.predefined.unwrap_or(&open),
    };
    template::expand(entry.file, &environment, diagnostics)
}
