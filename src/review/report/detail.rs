//! What the page shows of one pipeline: its files, the links between them, and its findings.
//!
//! `readDetail` in `page/data.js` is the reading side.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::model::{Job, Pipeline, output_path};
use crate::actions::read::{read_action, read_workflow};
use crate::actions::{Origin, Step};
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::conversion::{Converted, Link, OutputFile, OutputPath};
use crate::base::source::{SourceFile, Span};
use crate::review::on_disk::source_of;
use crate::review::progress::{Placeholder, Progress};
use crate::review::validity::FileKind;

/// The most calls of one extracted file that the page follows. Nested calls multiply.
const MOST_CALLS: usize = 50;

/// Each text once, however many pipelines or repositories hold it. The page names a text by its index.
pub type Texts<'a> = IndexSet<&'a str>;

#[derive(Serialize)]
pub struct Detail<'r, 'a> {
    sources: Vec<ShownSource>,
    outputs: Vec<ShownOutput>,
    places: IndexSet<Place>,
    findings: Vec<ShownFinding<'a>>,
    jobs: &'r [Job<'a>],
}

/// The index of a source, its first and last line, and the index of the `template:` entry that led there.
type Place = (usize, usize, usize, Option<usize>);

#[derive(Serialize)]
struct ShownSource {
    name: String,
    text: usize,
}

#[derive(Serialize)]
struct ShownOutput {
    name: String,
    text: usize,
    /// First line, last line, and the index of the place that they came from.
    links: Vec<(usize, usize, usize)>,
    /// First line, last line, and the index of the output that they call.
    calls: Vec<(usize, usize, usize)>,
}

#[derive(Serialize)]
struct ShownFinding<'a> {
    code: &'static str,
    level: &'static str,
    message: &'a str,
    remedy: usize,
    place: Option<usize>,
    /// A todo's failing steps: the index of the output, first line, last line, and whether it was replaced by hand.
    steps: Vec<(usize, usize, usize, bool)>,
}

impl<'r, 'a> Detail<'r, 'a> {
    /// `files` are the workflow, then the shared files that it uses.
    pub fn new(
        pipeline: &'r Pipeline<'a>,
        converted: &'a Converted,
        files: &[&'a OutputFile],
        progress: &Progress,
        texts: &mut Texts<'a>,
    ) -> Self {
        let mut places = Places::default();
        for file in &converted.inputs {
            places.source(file);
        }
        let shown = |file: &&'a OutputFile| {
            let (name, text) = (output_path(&file.path), texts.insert_full(&file.text).0);
            ShownOutput { name, text, links: Vec::new(), calls: calls_in(file, files) }
        };
        let mut outputs: Vec<ShownOutput> = files.iter().map(shown).collect();
        let mut linker = Linker { files, outputs: &mut outputs, places: &mut places, visits: vec![0; files.len()] };
        for index in 0..files.len() {
            // The workflow comes first, and leads to the files that it calls.
            if linker.visits[index] == 0 {
                linker.link(index, None);
            }
        }
        let step = |placeholder: &Placeholder| {
            let output = files.iter().position(|file| file.path == placeholder.file)?;
            Some((output, *placeholder.lines.start(), *placeholder.lines.end(), placeholder.is_replaced))
        };
        let mut findings: Vec<ShownFinding> = Vec::new();
        for (index, finding) in converted.findings.iter().enumerate() {
            let placeholders = progress.todo(&converted.source, index).into_iter().flat_map(|todo| &todo.places);
            findings.push(ShownFinding {
                code: finding.code.name(),
                level: finding.level().name(),
                message: &finding.message,
                remedy: texts.insert_full(finding.remedy()).0,
                place: places.add(&chain_of(&finding.span), None),
                steps: placeholders.filter_map(step).collect(),
            });
        }
        let source =
            |(name, file): (String, &'a SourceFile)| ShownSource { name, text: texts.insert_full(&file.text).0 };
        let sources = places.sources.into_iter().map(source).collect();
        Self { sources, outputs, places: places.places, findings, jobs: &pipeline.jobs }
    }
}

#[derive(Default)]
struct Places<'a> {
    sources: IndexMap<String, &'a SourceFile>,
    /// A place always comes after the one that includes it.
    places: IndexSet<Place>,
}

impl<'a> Places<'a> {
    fn source(&mut self, file: &'a SourceFile) -> usize {
        self.sources.insert_full(file.name(), file).0
    }

    /// Adds a span and the entries that include it, the outermost of them below `parent`. Gives the span's index.
    fn add(&mut self, chain: &[&'a Span], parent: Option<usize>) -> Option<usize> {
        chain.iter().rev().fold(parent, |parent, span| {
            let source = self.source(&span.file);
            Some(self.places.insert_full((source, span.first_line(), span.last_line(), parent)).0)
        })
    }
}

fn chain_of(span: &Span) -> Vec<&Span> {
    std::iter::once(span).chain(span.include_chain()).collect()
}

/// Links each file once for each call of it.
///
/// The include chains in an extracted file start at its template, so each is put below the `template:` entry of the call.
struct Linker<'l, 'a> {
    files: &'l [&'a OutputFile],
    outputs: &'l mut [ShownOutput],
    places: &'l mut Places<'a>,
    visits: Vec<usize>,
}

impl Linker<'_, '_> {
    fn link(&mut self, index: usize, call: Option<usize>) {
        self.visits[index] += 1;
        let file = self.files[index];
        // A part of a workflow that was split for its size has the pipeline itself as its source.
        let pipeline = self.files.first().and_then(|workflow| source_of(&workflow.text));
        let template = source_of(&file.text).filter(|source| Some(*source) != pipeline);
        let mut linked: Vec<(&RangeInclusive<usize>, usize)> = Vec::new();
        for Link { lines, source } in &file.links {
            let chain = chain_of(source);
            let outermost = chain.iter().rposition(|span| Some(span.file.name().as_str()) == template);
            let place = match outermost.filter(|_| call.is_some()) {
                Some(at) => self.places.add(&chain[..=at], call),
                None => self.places.add(&chain, None),
            };
            linked.extend(place.map(|place| (lines, place)));
        }
        self.outputs[index].links.extend(linked.iter().map(|(lines, place)| (*lines.start(), *lines.end(), *place)));
        for (line, _, callee) in self.outputs[index].calls.clone() {
            let around = linked.iter().filter(|(lines, _)| lines.contains(&line));
            let site = around.min_by_key(|(lines, _)| lines.end() - lines.start()).map(|(_, place)| *place);
            if self.visits[callee] < MOST_CALLS {
                self.link(callee, site);
            }
        }
    }
}

/// The jobs and steps of a file that call another of `files`.
fn calls_in(file: &OutputFile, files: &[&OutputFile]) -> Vec<(usize, usize, usize)> {
    let callable = || files.iter().enumerate().skip(1).filter(|(_, other)| !other.links.is_empty());
    if callable().next().is_none() {
        return Vec::new();
    }
    let source = SourceFile::new(None, "", &file.text);
    let of_step = |step: Step| Some((step.uses?, step.origin));
    let mut uses: Vec<(String, Origin)> = Vec::new();
    match FileKind::of(&file.path) {
        FileKind::Workflow => {
            for job in read_workflow(&source).model.jobs {
                uses.extend(job.call.map(|call| (call.uses, job.origin)));
                uses.extend(job.steps.into_iter().filter_map(of_step));
            }
        }
        FileKind::Action => uses.extend(read_action(&source).model.steps.into_iter().filter_map(of_step)),
        FileKind::Other => {}
    }
    let is_called_by = |path: &OutputPath, uses: &str| {
        uses.starts_with("./") && uses.ends_with(output_path(path).trim_end_matches("/action.yml"))
    };
    let call = |(uses, origin): (String, Origin)| {
        let (span, (callee, _)) = (origin.span?, callable().find(|(_, other)| is_called_by(&other.path, &uses))?);
        Some((span.first_line(), span.last_line(), callee))
    };
    uses.into_iter().filter_map(call).collect()
}
