//! Reports for the people who approve a migration. Every format is rendered from one [`model::Report`].

pub(super) mod checklist;
pub(super) mod commands;
mod detail;
mod html;
mod markdown;
pub mod markdown_text;
mod model;
mod sarif;
#[cfg(test)]
mod tests;

use super::progress::Progress;
use crate::base::collections::HashMap;
use crate::base::conversion::Conversion;
use crate::base::finding::Finding;
use crate::verify::verdict::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One page that works offline, with each pipeline beside its workflow
    Html,
    /// The text of a pull request
    Markdown,
    /// Everything but the files' text, for scripts
    Json,
    /// The findings, for code scanning and editors
    Sarif,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "md" | "markdown" => Some(Self::Markdown),
            "json" => Some(Self::Json),
            "sarif" => Some(Self::Sarif),
            _ => None,
        }
    }
}

/// One repository's conversion.
pub struct Input {
    /// Its root, from the folder that holds all the report's repositories; `.` for that folder itself.
    pub name: String,
    pub conversion: Conversion,
    pub progress: Progress,
    /// What both sides run on the usual events, by pipeline. Only the page shows it.
    pub events: HashMap<String, Vec<Case>>,
}

impl Input {
    /// For a repository in which no todo is done.
    pub fn new(name: &str, conversion: Conversion) -> Self {
        Self {
            name: name.to_owned(),
            progress: Progress::new(&conversion, None),
            conversion,
            events: HashMap::default(),
        }
    }

    /// Every finding but the todos that are done.
    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.conversion.pipelines.iter().flat_map(|pipeline| {
            let numbered = pipeline.findings.iter().enumerate();
            numbered.filter(|(index, _)| !self.progress.is_done(&pipeline.source, *index)).map(|(_, finding)| finding)
        })
    }
}

pub fn render(inputs: &[Input], format: Format) -> serde_json::Result<String> {
    let report = model::Report::new(inputs);
    match format {
        Format::Html => html::render(&report, inputs),
        Format::Markdown => Ok(markdown::render(&report)),
        Format::Json => Ok(serde_json::to_string_pretty(&report)? + "\n"),
        Format::Sarif => Ok(serde_json::to_string_pretty(&sarif::log(&report))? + "\n"),
    }
}
