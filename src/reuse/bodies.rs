//! Sorts the marked uses of a template into bodies that can share a file, and lines up their steps.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use similar::{Algorithm, DiffTag};

use super::marks;
use super::variables;
use crate::source::TemplateUse;
use crate::workflow::{Expr, Job, Origin, Piece, Step, Value};

/// How many of a template's bodies a use is tried against, which keeps the time linear.
const MOST_TRIED: usize = 24;

/// What one use would hand to a callee, marked. The steps of an action are those of a job that has nothing else.
pub struct Fragment {
    pub jobs: Vec<Job>,
    pub template: Option<Arc<TemplateUse>>,
}

/// A step of the merged body.
#[derive(Clone)]
pub struct Row {
    /// Steps with the same shape differ only in their marked parts.
    shape: usize,
    lines: usize,
    id: Option<String>,
    /// The members of the body that have it, each with the step's index.
    pub steps: Vec<(usize, usize)>,
}

/// Fragments that can share a file.
pub struct Body {
    /// Indexes of fragments.
    pub members: Vec<usize>,
    /// By job.
    pub rows: Vec<Vec<Row>>,
}

/// About as many as the writer gives it.
pub fn step_lines(step: &Step) -> usize {
    let values = step.name.iter().chain(&step.run).chain(step.with.values()).chain(step.env.values());
    let breaks = |piece: &Piece| if let Piece::Text(text) = piece { text.matches('\n').count() } else { 0 };
    3 + step.comments.len() + values.map(|value| 1 + value.pieces().iter().map(breaks).sum::<usize>()).sum::<usize>()
}

pub fn lines(jobs: &[Job]) -> usize {
    let own = |job: &Job| 5 + job.env.values.len() + job.call.as_ref().map_or(0, |call| call.with.len());
    jobs.iter().map(|job| own(job) + job.steps.iter().map(step_lines).sum::<usize>()).sum()
}

fn step_shape(step: &Step) -> String {
    let comments = step.comments.iter().filter(|line| line.contains("TODO(ado2gha)")).cloned().collect();
    let mut shape = Step { origin: Origin::default(), comments, ..step.clone() };
    marks::step_slots(&mut shape).into_iter().for_each(|(_, slot)| slot.blank());
    // Added steps have no place in the source to tell them apart.
    let start = step.run.as_ref().filter(|_| step.origin.span.is_none()).map(Value::to_string);
    format!("{:?} {:?} {shape:?}", step.origin.span, start.as_deref().and_then(|script| script.split(' ').next()))
}

pub fn header(job: &Job) -> Job {
    Job { steps: Vec::new(), ..job.clone() }
}

fn job_shape(job: &Job, fixed_variables: &HashSet<&String>, fixed_outputs: &HashSet<&String>) -> String {
    let mut shape = Job { origin: Origin::default(), comments: Vec::new(), ..header(job) };
    shape.env.comments.clear();
    shape.env.values.retain(|name, _| fixed_variables.contains(name));
    shape.env.values.sort_keys();
    shape.outputs.retain(|name, _| fixed_outputs.contains(name));
    marks::job_slots(&mut shape).into_iter().for_each(|(_, slot)| slot.blank());
    format!("{shape:?}")
}

/// A job has only the outputs that are read. One that is the same wherever it is can be given to all; these cannot.
fn fixed_outputs<'a>(jobs: impl Iterator<Item = &'a Job>) -> HashSet<&'a String> {
    let mut values: HashMap<&String, &Value> = HashMap::new();
    let is_fixed = |&(name, value): &(&'a String, &'a Value)| {
        *values.entry(name).or_insert(value) != value || !matches!(value.pieces(), [Piece::Expr(Expr::Path(_))])
    };
    jobs.flat_map(|job| &job.outputs).filter(is_fixed).map(|(name, _)| name).collect()
}

/// Sorts fragments into bodies: each joins the one with which it shares most, if that is half of it.
pub fn sort(fragments: &[&Fragment]) -> Vec<Body> {
    let mut shapes: HashMap<String, usize> = HashMap::new();
    let mut by_headers: HashMap<Vec<String>, Vec<usize>> = HashMap::new();
    let mut bodies: Vec<Body> = Vec::new();
    let fixed_outputs = fixed_outputs(fragments.iter().flat_map(|fragment| &fragment.jobs));
    let fixed_variables = variables::fixed_names(fragments.iter().flat_map(|fragment| &fragment.jobs));
    for (index, fragment) in fragments.iter().enumerate() {
        let mut row = |(at, step): (usize, &Step)| {
            let next = shapes.len();
            let shape = *shapes.entry(step_shape(step)).or_insert(next);
            Row { shape, lines: step_lines(step), id: step.id.clone(), steps: vec![(0, at)] }
        };
        let rows: Vec<Vec<Row>> =
            fragment.jobs.iter().map(|job| job.steps.iter().enumerate().map(&mut row).collect()).collect();
        let alike = by_headers
            .entry(fragment.jobs.iter().map(|job| job_shape(job, &fixed_variables, &fixed_outputs)).collect())
            .or_default();
        let tried =
            alike.iter().rev().take(MOST_TRIED).filter_map(|&at| Some((bodies.get(at)?.shared_lines(&rows)?, at)));
        match tried.max_by_key(|(shared, _)| *shared).and_then(|(_, at)| bodies.get_mut(at)) {
            Some(body) => body.add(index, rows),
            None => {
                alike.push(bodies.len());
                bodies.push(Body { members: vec![index], rows });
            }
        }
    }
    bodies
}

/// Both lists in one order, as pairs of indexes.
fn align(old: &[Row], new: &[Row]) -> Vec<(Option<usize>, Option<usize>)> {
    let shapes = |rows: &[Row]| rows.iter().map(|row| row.shape).collect::<Vec<usize>>();
    let mut pairs: Vec<(Option<usize>, Option<usize>)> = Vec::new();
    for change in similar::capture_diff_slices(Algorithm::Myers, &shapes(old), &shapes(new)) {
        match change.as_tag_tuple() {
            (DiffTag::Equal, old, new) => pairs.extend(old.map(Some).zip(new.map(Some))),
            (_, old, new) => pairs.extend(old.map(|at| (Some(at), None)).chain(new.map(|at| (None, Some(at))))),
        }
    }
    pairs
}

impl Body {
    /// `None` if the steps should not join it.
    fn shared_lines(&self, rows: &[Vec<Row>]) -> Option<usize> {
        let (mut shared, mut added) = (0, 0);
        for (old, new) in self.rows.iter().zip(rows) {
            let ids: HashSet<&String> = old.iter().filter_map(|row| row.id.as_ref()).collect();
            for (known, row) in align(old, new).into_iter().filter_map(|(old, at)| Some((old, new.get(at?)?))) {
                match known {
                    Some(_) => shared += row.lines,
                    None if row.id.as_ref().is_some_and(|id| ids.contains(id)) => return None,
                    None => added += row.lines,
                }
            }
        }
        (shared >= added).then_some(shared)
    }

    fn add(&mut self, fragment: usize, rows: Vec<Vec<Row>>) {
        let member = self.members.len();
        self.members.push(fragment);
        for (old, new) in self.rows.iter_mut().zip(rows) {
            let pairs = align(old, &new);
            let mut known = std::mem::take(old).into_iter();
            for (in_old, in_new) in pairs {
                let fresh = || Some(Row { steps: Vec::new(), ..new.get(in_new?)?.clone() });
                let Some(mut row) = in_old.and_then(|_| known.next()).or_else(fresh) else { continue };
                row.steps.extend(in_new.map(|at| (member, at)));
                old.push(row);
            }
        }
    }
}
