//! Which jobs can move behind one call. A call starts all its jobs together, and others can only wait for all of it.

use std::collections::BTreeSet;

use super::conditions::{conjunction, conjuncts, ignores_failures};
use crate::actions::{Comparison, Context, Expr, Field, Job};
use crate::base::collections::{HashMap, HashSet, IndexSet};

pub struct Graph<'a> {
    pub jobs: &'a [Job],
    indexes: HashMap<&'a str, usize>,
    /// By job id, the jobs that need it.
    followers: HashMap<&'a str, Vec<usize>>,
    /// By job id, the paths through which other jobs read it, each with the reader.
    reads: HashMap<String, Vec<(usize, Context)>>,
}

/// How a call waits.
pub struct Start {
    pub needs: Vec<String>,
    pub condition: Option<Expr>,
    /// The jobs that come first inside still test their own conditions.
    pub keeps_conditions: bool,
}

/// The job of a test `needs.ID.result == 'success'`.
fn succeeded(test: &Expr) -> Option<&str> {
    let Expr::Compare(Comparison::Eq, left, right) = test else { return None };
    let Context::Need(id, Field::Result) = left.as_context()? else { return None };
    (**right == Expr::text("success")).then_some(id)
}

fn has_status(job: &Job) -> bool {
    job.condition.as_ref().is_some_and(Expr::has_status_function)
}

impl<'a> Graph<'a> {
    pub fn new(jobs: &'a [Job]) -> Self {
        let indexes = jobs.iter().enumerate().map(|(index, job)| (job.id.as_str(), index)).collect();
        let mut graph = Self { jobs, indexes, followers: HashMap::default(), reads: HashMap::default() };
        for (index, job) in jobs.iter().enumerate().filter(|(_, job)| !job.needs.is_empty()) {
            job.needs.iter().for_each(|need| graph.followers.entry(need).or_default().push(index));
            for read in job.reads() {
                let Context::Need(id, _) = read else { continue };
                graph.reads.entry(id.clone()).or_default().push((index, read.clone()));
            }
        }
        graph
    }

    pub fn pick(&self, indexes: &[usize]) -> Vec<&'a Job> {
        indexes.iter().filter_map(|&index| self.jobs.get(index)).collect()
    }

    /// The paths through which jobs that are not among `group`, which is sorted, read those that are.
    pub fn read_from_outside(&self, group: &[usize]) -> impl Iterator<Item = &(usize, Context)> {
        let reads = self.pick(group).into_iter().filter_map(|job| self.reads.get(&job.id)).flatten();
        reads.filter(|(reader, _)| group.binary_search(reader).is_err())
    }

    pub fn with_ancestors(&self, ids: &'a [String]) -> HashSet<&'a String> {
        let (mut seen, mut pending): (HashSet<&String>, Vec<&String>) = (HashSet::default(), ids.iter().collect());
        while let Some(id) = pending.pop() {
            let job = self.indexes.get(id.as_str()).and_then(|&index| self.jobs.get(index));
            pending.extend(job.filter(|_| seen.insert(id)).into_iter().flat_map(|job| &job.needs));
        }
        seen
    }

    /// Whether it is a job of ours that works values out when the run starts. Any job may as well wait for that.
    fn is_a_first_gate(&self, id: &str) -> bool {
        let job = self.indexes.get(id).and_then(|&index| self.jobs.get(index));
        job.is_some_and(|job| job.origin.span.is_none() && job.needs.is_empty())
    }

    /// `None` if a call of `group`, which is sorted, would start or be waited for differently.
    pub fn start(&self, group: &[usize]) -> Option<Start> {
        let jobs = self.pick(group);
        if let [only] = jobs.as_slice() {
            return Some(Start {
                needs: only.needs.clone(),
                condition: only.condition.clone(),
                keeps_conditions: false,
            });
        }
        let ids: HashSet<&str> = jobs.iter().map(|job| job.id.as_str()).collect();
        let is_inside = |id: &str| ids.contains(id);
        let (later, firsts): (Vec<&Job>, Vec<&Job>) =
            jobs.iter().partition(|job| job.needs.iter().any(|need| is_inside(need)));
        let first = firsts.first()?;
        let needs_of =
            |job: &'a Job| job.needs.iter().filter(|need| !self.is_a_first_gate(need)).collect::<BTreeSet<&String>>();
        let keeps_conditions = firsts.iter().any(|job| job.condition != first.condition);
        if firsts.iter().any(|job| needs_of(job) != needs_of(first) || (keeps_conditions && has_status(job))) {
            return None;
        }
        let needs: IndexSet<&String> = jobs.iter().flat_map(|job| &job.needs).filter(|need| !is_inside(need)).collect();
        if needs.len() > first.needs.len() {
            let awaited = self.with_ancestors(&first.needs);
            needs.iter().all(|need| awaited.contains(need) || self.is_a_first_gate(need)).then_some(())?;
        }
        let follows_inside = |test: &Expr| succeeded(test).is_some_and(is_inside);
        let is_skipped_with_the_call = |job: &&Job| {
            let tests = conjuncts(job.condition.as_ref());
            let is_plain = tests.iter().all(|test| ignores_failures(test) || !test.has_status_function());
            if has_status(job) { is_plain && tests.iter().any(follows_inside) } else { !has_status(first) }
        };
        let is_unconditional = |job: &&Job| {
            conjuncts(job.condition.as_ref()).iter().all(|test| ignores_failures(test) || follows_inside(test))
        };
        let has_one_result = !keeps_conditions && later.iter().all(is_unconditional);
        let is_never_skipped = (keeps_conditions || first.condition.is_none()) && needs_of(first).is_empty();
        ((is_never_skipped || later.iter().all(is_skipped_with_the_call))
            && self.is_awaited_whole(group, has_one_result))
        .then(|| Start {
            needs: needs.into_iter().cloned().collect(),
            condition: first.condition.clone().filter(|_| !keeps_conditions),
            keeps_conditions,
        })
    }

    /// Whether each job that follows waits for all of the group, and asks at most whether all of it succeeded.
    fn is_awaited_whole(&self, group: &[usize], has_one_result: bool) -> bool {
        let followers = |job: &Job| self.followers.get(job.id.as_str()).map(Vec::as_slice).unwrap_or_default();
        let is_inside = |index: &usize| group.binary_search(index).is_ok();
        let jobs = self.pick(group);
        let lasts: Vec<&&Job> = jobs.iter().filter(|job| !followers(job).iter().any(is_inside)).collect();
        let outside: BTreeSet<usize> =
            jobs.iter().flat_map(|job| followers(job)).copied().filter(|index| !is_inside(index)).collect();
        let waits_for_all = |job: &Job| has_one_result && lasts.iter().all(|last| job.needs.contains(&last.id));
        let asks_for_all = |(reader, path): &(usize, Context)| {
            let Some(mut reader) = self.jobs.get(*reader).cloned() else { return false };
            let tests = conjuncts(reader.condition.as_ref()).to_vec();
            reader.condition = conjunction(tests.iter().filter(|test| succeeded(test).is_none()).cloned());
            !reader.reads().contains(path)
                && lasts.iter().all(|last| tests.iter().any(|test| succeeded(test) == Some(&last.id)))
        };
        outside.iter().filter_map(|&index| self.jobs.get(index)).all(waits_for_all)
            && self
                .read_from_outside(group)
                .filter(|(_, path)| matches!(path, Context::Need(_, Field::Result)))
                .all(asks_for_all)
    }
}
