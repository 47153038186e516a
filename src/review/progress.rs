//! Where each todo stands in the generated files, and whether someone has dealt with it by hand.
//!
//! A todo is done once none of the steps that fail in its place is left. Deleting only the comment is not enough.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::identity::{self, Author};
use super::outline::{Block, TODO_MARK};
use super::plan::{Plan, State};
use crate::base::collections::HashSet;
use crate::base::conversion::{Conversion, OutputFile, OutputPath};
use crate::base::finding::{Finding, Level};
use crate::base::source::Span;
use crate::base::yaml;

/// By pipeline, and by the index of the finding.
#[derive(Default)]
pub struct Progress(BTreeMap<String, BTreeMap<usize, Todo>>);

pub struct Todo {
    pub places: Vec<Placeholder>,
}

/// A step that fails in the place of something that was not converted.
#[derive(Clone)]
pub struct Placeholder {
    pub file: OutputPath,
    /// In the generated text.
    pub lines: RangeInclusive<usize>,
    pub is_replaced: bool,
    /// The words of the comment above it.
    comment: String,
    source: Option<Span>,
}

impl Todo {
    pub fn is_done(&self) -> bool {
        !self.places.is_empty() && self.places.iter().all(|place| place.is_replaced)
    }
}

impl Progress {
    /// Without a plan, nothing counts as done.
    pub fn new(conversion: &Conversion, plan: Option<&Plan>) -> Self {
        let changes = plan.iter().flat_map(|plan| &plan.changes);
        let merged = changes.filter(|change| matches!(change.state, State::Edited | State::Merged | State::Held(_)));
        let edited: BTreeMap<&OutputPath, &str> =
            merged.filter_map(|change| Some((&change.path, change.after.as_deref()?))).collect();
        let find = |file: &OutputFile| {
            let mut found = placeholders(file, edited.get(&file.path).copied()).unwrap_or_default();
            if plan.is_some_and(|plan| plan.unused.contains(&file.path)) {
                found.iter_mut().for_each(|placeholder| placeholder.is_replaced = true);
            }
            found
        };
        let mut in_shared: BTreeMap<&str, Vec<Placeholder>> = BTreeMap::new();
        for shared in &conversion.shared {
            let found = find(&shared.file);
            shared.used_by.iter().for_each(|user| in_shared.entry(user).or_default().extend(found.clone()));
        }
        let mut progress = Self::default();
        for pipeline in &conversion.pipelines {
            let mut all: Vec<Placeholder> = pipeline.workflow.iter().flat_map(find).collect();
            all.extend(in_shared.remove(pipeline.source.as_str()).unwrap_or_default());
            let todos = pipeline.findings.iter().enumerate().filter(|(_, finding)| finding.level() == Level::Todo);
            let todos = todos.map(|(index, finding)| (index, Todo { places: places_of(finding, &all) }));
            progress.0.insert(pipeline.source.clone(), todos.collect());
        }
        progress
    }

    pub fn todo(&self, pipeline: &str, finding: usize) -> Option<&Todo> {
        self.0.get(pipeline)?.get(&finding)
    }

    pub fn is_done(&self, pipeline: &str, finding: usize) -> bool {
        self.todo(pipeline, finding).is_some_and(Todo::is_done)
    }
}

/// The steps whose comment gives the finding's message. If some of them came from its very place, only those.
fn places_of(finding: &Finding, all: &[Placeholder]) -> Vec<Placeholder> {
    let message = format!("{TODO_MARK} {}", words(&finding.message));
    let with_message: Vec<&Placeholder> = all.iter().filter(|place| place.comment.contains(&message)).collect();
    let Span { file, range, .. } = &finding.span;
    let is_from_there = |place: &&Placeholder| {
        place.source.as_ref().is_some_and(|source| {
            (&source.file.repo, &source.file.path) == (&file.repo, &file.path)
                && source.range.start <= range.end
                && range.start <= source.range.end
        })
    };
    let has_own = with_message.iter().any(is_from_there);
    with_message.into_iter().filter(|place| !has_own || is_from_there(place)).cloned().collect()
}

/// Each word with one space after it.
fn words(text: &str) -> String {
    text.split_whitespace().flat_map(|word| [word, " "]).collect()
}

fn placeholders(file: &OutputFile, edited: Option<&str>) -> Option<Vec<Placeholder>> {
    if !file.text.contains(TODO_MARK) {
        return None;
    }
    let root = yaml::parse(&file.text).ok()?;
    let generated = Block::of_file(&file.text, &root);
    let edited_root = edited.and_then(|text| Some((text, yaml::parse(text).ok()?)));
    let edited = edited_root.as_ref().map(|(text, root)| Block::of_file(text, root));
    let pairs = edited.as_ref().and_then(|edited| StepPairs::new(&generated, edited));
    let mut found: Vec<Placeholder> = Vec::new();
    for (index, step) in generated.steps().into_iter().enumerate() {
        let comments = step.comments_above.iter().map(|line| words(line.comment.trim_start_matches('#')));
        let comment: String = comments.collect();
        if comment.contains(TODO_MARK) {
            let lines = step.comments_above.first()?.number..=step.lines.last()?.number;
            let around = file.links.iter().filter(|link| link.lines.contains(lines.end()));
            let source =
                around.min_by_key(|link| link.lines.end() - link.lines.start()).map(|link| link.source.clone());
            let is_replaced = pairs.as_ref().is_some_and(|pairs| pairs.is_replaced(index, step));
            found.push(Placeholder { file: file.path.clone(), lines, is_replaced, comment, source });
        }
    }
    Some(found)
}

struct StepPairs<'b, 'a> {
    /// For each generated step of the file, the step that it has become.
    counterparts: Vec<Option<&'b Block<'a>>>,
    /// The edited steps that are no certain counterpart: a failing step may have been moved or copied to there.
    others: Vec<&'b Block<'a>>,
}

impl<'b, 'a> StepPairs<'b, 'a> {
    /// `None` if the edited file is laid out so that its steps cannot be told apart.
    fn new(generated: &'b Block<'a>, edited: &'b Block<'a>) -> Option<Self> {
        let (old_jobs, new_jobs) = (generated.jobs(), edited.jobs());
        let is_cut = |job: &&Block| job.node.get("steps").map_or(0, |steps| steps.items().len()) == job.steps().len();
        if new_jobs.is_empty() || !new_jobs.iter().all(is_cut) {
            return None;
        }
        let mut others: Vec<&Block> = edited.steps();
        let mut counterparts: Vec<Option<&Block>> = Vec::new();
        for (job, found) in old_jobs.iter().zip(identity::of_jobs(&old_jobs, &new_jobs, Author::Hand)) {
            let new_steps = found.map(|found| new_jobs[found.index].steps()).unwrap_or_default();
            for found in identity::of_items(&job.steps(), &new_steps) {
                counterparts.push(found.filter(|found| found.is_certain).map(|found| new_steps[found.index]));
            }
        }
        let paired: HashSet<*const Block> =
            counterparts.iter().flatten().map(|step| std::ptr::from_ref(*step)).collect();
        others.retain(|step| !paired.contains(&std::ptr::from_ref(*step)));
        Some(Self { counterparts, others })
    }

    fn is_replaced(&self, index: usize, placeholder: &Block) -> bool {
        // A step of the user's own may end in `exit 1` as well.
        let has_same = |step: &Block, key: &str| step.text_of(key) == placeholder.text_of(key);
        if let Some(step) = self.counterparts.get(index).copied().flatten() {
            return !(still_fails(step) && (has_same(step, "name") || has_same(step, "if")));
        }
        !self.others.iter().any(|step| still_fails(step) && (has_same(step, "name") || commands(step).len() == 1))
    }
}

fn commands<'a>(step: &Block<'a>) -> Vec<&'a str> {
    let lines = step.text_of("run").unwrap_or_default().lines();
    let commands = lines.filter_map(|line| Some(line.split(" #").next()?.trim()));
    commands.filter(|command| !command.is_empty() && !command.starts_with('#')).collect()
}

/// Whether a script starts with `exit 1`, or ends in it with no way out before.
fn still_fails(step: &Block) -> bool {
    let commands = commands(step);
    let may_succeed = commands.iter().any(|command| command.contains("exit 0"));
    commands.first() == Some(&"exit 1") || (commands.last() == Some(&"exit 1") && !may_succeed)
}
