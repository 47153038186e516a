//! Who waits for whom, among stages and among the jobs of a stage.

use std::ops::Range;

use super::names::identifier;
use super::units::Unit;
use super::values::host_symbol;
use crate::actions::{Context, Field};
use crate::azure::expr::{Expr, Type, logic};
use crate::azure::pipeline::{Action, Job, Pipeline, Work, Written};
use crate::base::collections::{HashMap, HashSet, IndexMap};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::unique::Unique;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Stage(usize),
    /// Counted through all stages.
    Job(usize),
}

pub(super) struct Node<'p> {
    pub written: &'p Written,
    pub condition: &'p Expr,
    pub units: Range<usize>,
    /// Each dependency, with the guard under which it is one.
    pub edges: Vec<(Expr, Member)>,
    /// It runs whenever it is there, its stage runs, and nothing fails.
    pub is_certain: bool,
    pub succeeded: Expr,
    pub ancestors_succeeded: Expr,
    /// For a stage, the id of a job that is added to tell whether it succeeded.
    pub verdict_job: Option<String>,
}

/// Every [`Member`] and unit index that a graph hands out is one of its own.
pub struct Graph<'p> {
    pub units: Vec<Unit<'p>>,
    /// The units, each after all that it waits for.
    pub order: Vec<usize>,
    pub(super) stages: Vec<Node<'p>>,
    pub(super) jobs: Vec<Node<'p>>,
    stage_names: HashMap<String, Vec<usize>>,
    job_names: HashMap<(usize, String), Vec<Member>>,
}

fn node<'p>(written: &'p Written, condition: &'p Expr, units: Range<usize>) -> Node<'p> {
    Node {
        written,
        condition,
        units,
        edges: Vec::new(),
        is_certain: false,
        succeeded: Expr::TRUE,
        ancestors_succeeded: Expr::TRUE,
        verdict_job: None,
    }
}

/// How the workflow's job with this id has ended.
pub(super) fn result_of(id: &str) -> Expr {
    let result = Context::Need(id.to_owned(), Field::Result);
    host_symbol(result, Type::String).one_of(&["success", "failure", "cancelled", "skipped"]).into()
}

/// Whether the job stands for a template that is missing or replaced, and so for any name.
fn is_stand_in(job: &Job) -> bool {
    match &job.work {
        Work::Steps(steps) => {
            matches!(steps.as_slice(), [only] if matches!(only.action, Action::Missing(_) | Action::HeldBack(_)) && only.written.span.range == job.written.span.range)
        }
        other => matches!(other, Work::Replaced(_)),
    }
}

impl<'p> Graph<'p> {
    pub fn new(
        pipeline: &'p Pipeline,
        units: Vec<Unit<'p>>,
        job_ids: &mut Unique,
        findings: &mut Vec<Finding>,
    ) -> Result<Self, Finding> {
        let range = |key: &dyn Fn(&Unit<'p>) -> usize, index: usize| {
            units.partition_point(|unit| key(unit) < index)..units.partition_point(|unit| key(unit) <= index)
        };
        let (mut stages, mut jobs): (Vec<Node<'p>>, Vec<Node<'p>>) = (Vec::new(), Vec::new());
        let mut stage_names: HashMap<String, Vec<usize>> = HashMap::default();
        let mut job_names: HashMap<(usize, String), Vec<Member>> = HashMap::default();
        for (index, stage) in pipeline.stages.iter().enumerate() {
            stages.push(node(&stage.written, &stage.condition, range(&|unit| unit.stage, index)));
            stage_names.entry(stage.name.to_lowercase()).or_default().push(index);
            for job in &stage.jobs {
                job_names.entry((index, job.name.to_lowercase())).or_default().push(Member::Job(jobs.len()));
                jobs.push(node(&job.written, &job.condition, range(&|unit| unit.job_index, jobs.len())));
            }
        }
        let mut graph = Self { units, order: Vec::new(), stages, jobs, stage_names, job_names };
        graph.connect(pipeline, findings);
        for stage in graph.sorted((0..graph.stages.len()).map(Member::Stage).collect())? {
            for job in graph.sorted(graph.jobs_of(stage))? {
                graph.settle(job);
                graph.order.extend(graph.units_of(job));
            }
            if graph.has_many_conditional_jobs(stage) {
                let name = graph
                    .units_of(stage)
                    .next()
                    .and_then(|unit| graph.units.get(unit))
                    .map_or("", |unit| &unit.stage(pipeline).name);
                graph.node_mut(stage).verdict_job = Some(job_ids.take(&identifier(&format!("{name}-succeeded")), '-'));
            }
            graph.settle(stage);
        }
        Ok(graph)
    }

    fn connect(&mut self, pipeline: &Pipeline, findings: &mut Vec<Finding>) {
        for (index, stage) in pipeline.stages.iter().enumerate() {
            let own = Member::Stage(index);
            let stand_ins = || {
                pipeline.stages.iter().take(index).enumerate().filter(|(_, stage)| stage.jobs.iter().all(is_stand_in))
            };
            let named = |name: &str| {
                Some(self.stages_named(name))
                    .filter(|found| !found.is_empty())
                    .unwrap_or_else(|| stand_ins().map(|(at, _)| at).collect())
            };
            let mut edges = self.edges(
                own,
                &stage.depends_on,
                &|name| named(name).into_iter().map(Member::Stage).collect(),
                findings,
            );
            // A stage that is left out does not exist, so the order closes over it.
            let mut is_next_above = stage.follows_previous.clone();
            for (above, earlier) in pipeline.stages.iter().enumerate().take(index).rev() {
                if !logic::can_hold(&is_next_above.and(&stage.written.guard)) {
                    break;
                }
                edges.push((is_next_above.and(&earlier.written.guard), Member::Stage(above)));
                is_next_above = is_next_above.and(&earlier.written.guard.negated());
            }
            self.keep_edges(own, edges, &stage.written.guard);
            let members = self.jobs_of(own);
            for (member, job) in members.iter().zip(&stage.jobs) {
                let stand_ins = || {
                    members
                        .iter()
                        .zip(&stage.jobs)
                        .take_while(|(other, _)| *other != member)
                        .filter(|(_, job)| is_stand_in(job))
                };
                let named = |name: &str| {
                    Some(self.jobs_named(index, name))
                        .filter(|found| !found.is_empty())
                        .unwrap_or_else(|| stand_ins().map(|(other, _)| *other).collect())
                };
                let edges = self.edges(*member, &job.depends_on, &named, findings);
                self.keep_edges(*member, edges, &stage.written.guard.and(&job.written.guard));
            }
        }
    }

    fn edges(
        &self,
        own: Member,
        names: &[(Expr, String)],
        named: &dyn Fn(&str) -> Vec<Member>,
        findings: &mut Vec<Finding>,
    ) -> Vec<(Expr, Member)> {
        let mut edges: Vec<(Expr, Member)> = Vec::new();
        for (guard, name) in names {
            let found = named(name);
            if found.is_empty() {
                findings.push(Finding::new(
                    Difference::DEPENDS_ON_UNKNOWN,
                    &self.node(own).written.span,
                    format!("`dependsOn` names `{name}`, which does not exist"),
                ));
            }
            edges.extend(found.into_iter().map(|other| (guard.and(&self.node(other).written.guard), other)));
        }
        edges
    }

    fn keep_edges(&mut self, own: Member, edges: Vec<(Expr, Member)>, known: &Expr) {
        let mut merged: IndexMap<Member, Expr> = IndexMap::default();
        for (guard, other) in edges {
            merged.entry(other).and_modify(|earlier| *earlier = earlier.or(&guard)).or_insert(guard);
        }
        let simplified = merged.into_iter().map(|(other, guard)| (logic::simplify(&guard, known), other));
        self.node_mut(own).edges = simplified.filter(|(guard, _)| !guard.is_false()).collect();
    }

    fn sorted(&self, members: Vec<Member>) -> Result<Vec<Member>, Finding> {
        let (mut sorted, mut done, mut open): (Vec<Member>, HashSet<Member>, HashSet<Member>) = Default::default();
        let mut pending: Vec<(Member, bool)> = members.into_iter().rev().map(|member| (member, false)).collect();
        while let Some((member, is_leaving)) = pending.pop() {
            if is_leaving {
                done.insert(member);
                sorted.push(member);
            } else if !done.contains(&member) {
                if !open.insert(member) {
                    return Err(Finding::new(
                        Code::DependencyCycle,
                        &self.node(member).written.span,
                        "this waits for itself, through `dependsOn`",
                    ));
                }
                pending.push((member, true));
                pending.extend(self.node(member).edges.iter().map(|(_, other)| (*other, false)));
            }
        }
        Ok(sorted)
    }

    pub(super) fn node(&self, member: Member) -> &Node<'p> {
        match member {
            Member::Stage(index) => &self.stages[index],
            Member::Job(index) => &self.jobs[index],
        }
    }

    pub(super) fn node_mut(&mut self, member: Member) -> &mut Node<'p> {
        match member {
            Member::Stage(index) => &mut self.stages[index],
            Member::Job(index) => &mut self.jobs[index],
        }
    }

    pub fn stages_named(&self, name: &str) -> Vec<usize> {
        self.stage_names.get(&name.to_lowercase()).cloned().unwrap_or_default()
    }

    pub fn jobs_named(&self, stage: usize, name: &str) -> Vec<Member> {
        self.job_names.get(&(stage, name.to_lowercase())).cloned().unwrap_or_default()
    }

    pub fn units_of(&self, member: Member) -> Range<usize> {
        self.node(member).units.clone()
    }

    pub fn jobs_of(&self, stage: Member) -> Vec<Member> {
        let mut jobs: Vec<Member> = self.units_of(stage).map(|unit| self.job_of(unit)).collect();
        jobs.dedup();
        jobs
    }

    pub fn job_of(&self, unit: usize) -> Member {
        Member::Job(self.units[unit].job_index)
    }

    pub fn stage_of(&self, member: Member) -> Member {
        Member::Stage(self.units[self.units_of(member).start].stage)
    }

    pub fn id(&self, unit: usize) -> &str {
        &self.units[unit].id
    }

    pub fn guard(&self, member: Member) -> Expr {
        self.node(member).written.guard.clone()
    }

    pub fn result(&self, unit: usize) -> Expr {
        result_of(self.id(unit))
    }

    /// What a member waits for directly, each with the guard under which it does.
    pub fn dependencies(&self, member: Member) -> impl Iterator<Item = (&Expr, Member)> {
        self.node(member).edges.iter().map(|(guard, other)| (guard, *other))
    }

    /// The id of each job that tells whether a stage succeeded, with the ids of that stage's jobs.
    pub fn verdict_jobs(&self) -> impl Iterator<Item = (&str, Vec<String>)> {
        let ids = |stage: &Node<'p>| stage.units.clone().map(|unit| self.id(unit).to_owned()).collect();
        self.stages.iter().filter_map(move |stage| Some((stage.verdict_job.as_deref()?, ids(stage))))
    }

    /// What a member waits for, directly or not, nearest first.
    pub fn ancestors(&self, member: Member) -> impl Iterator<Item = Member> {
        let mut seen: HashSet<Member> = HashSet::default();
        let mut queue: std::collections::VecDeque<Member> = [member].into();
        let visited = std::iter::from_fn(move || {
            let next = queue.pop_front()?;
            queue.extend(self.node(next).edges.iter().map(|(_, other)| *other).filter(|other| seen.insert(*other)));
            Some(next)
        });
        visited.skip(1)
    }

    /// Whether the member has ended before the unit starts.
    pub fn precedes(&self, member: Member, unit: &Unit<'_>) -> bool {
        let (stage, own_stage) = (self.stage_of(member), Member::Stage(unit.stage));
        match stage == own_stage {
            true => self.ancestors(Member::Job(unit.job_index)).any(|ancestor| ancestor == member),
            false => self.ancestors(own_stage).any(|ancestor| ancestor == stage),
        }
    }
}
