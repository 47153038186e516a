//! Azure's status functions for stages and jobs, spelt out over the results of the workflow's jobs.
//!
//! Actions has one flat graph, in which a skipped job skips all that follow. So each condition is first written with
//! explicit results, and [`Graph::implicit`] then drops them where `success()` means the same.

use super::graph::{Graph, Member, result_of};
use super::units::Unit;
use super::values::{as_context, not_cancelled};
use crate::actions::{Context, Field};
use crate::azure::expr::{Expr, Function as F};
use crate::azure::pipeline::HookKind;
use crate::base::collections::{HashMap, HashSet, IndexSet};

/// Past this many jobs that may be skipped, a stage's success is tested once, in a job of its own. Spelt out in each
/// later job it would be too long to read, and soon too long for GitHub.
const MOST_SPELT_OUT: usize = 8;

fn is_succeeded(expr: &Expr) -> bool {
    expr.args_of(F::Succeeded).is_some_and(<[Expr]>::is_empty)
}

impl Graph<'_> {
    /// Works out what success means for a member whose dependencies, and whose jobs, are settled.
    pub(super) fn settle(&mut self, member: Member) {
        let node = self.node(member);
        let is_certain =
            is_succeeded(node.condition) && node.edges.iter().all(|(_, other)| self.node(*other).is_certain);
        let ancestors_succeeded = Expr::all(node.edges.iter().map(|(guard, other)| {
            let further =
                if self.requires_success(*other) { &Expr::TRUE } else { &self.node(*other).ancestors_succeeded };
            guard.negated().or(&self.succeeded(*other).and(further))
        }));
        let succeeded = match member {
            Member::Stage(_) => self.stage_succeeded(member),
            Member::Job(_) => {
                let last = self.units_of(member).rfind(|unit| !self.units[*unit].is_hook(HookKind::Failure));
                last.map_or(Expr::TRUE, |unit| self.result(unit).is("success"))
            }
        };
        let node = self.node_mut(member);
        (node.is_certain, node.ancestors_succeeded, node.succeeded) = (is_certain, ancestors_succeeded, succeeded);
    }

    pub(super) fn has_many_conditional_jobs(&self, stage: Member) -> bool {
        self.jobs_of(stage).into_iter().filter(|job| !self.always_runs(*job)).count() > MOST_SPELT_OUT
    }

    fn always_runs(&self, job: Member) -> bool {
        self.node(job).is_certain && self.node(job).written.guard.is_true()
    }

    /// A stage has succeeded if it ran and none of its jobs failed. Some may have been skipped.
    fn stage_succeeded(&self, stage: Member) -> Expr {
        if let Some(id) = &self.node(stage).verdict_job {
            return result_of(id).is("success");
        }
        let jobs = self.jobs_of(stage);
        let always_runs = |job: &Member| self.always_runs(*job);
        let sure_edges = jobs.iter().filter(|job| always_runs(job)).flat_map(|job| &self.node(*job).edges);
        let vouched_for: HashSet<Member> =
            sure_edges.filter(|(guard, _)| guard.is_true()).map(|(_, other)| *other).collect();
        let clause = |job: &Member| {
            let skipped = || self.result(self.units_of(*job).start).is("skipped");
            if always_runs(job) { self.succeeded(*job) } else { self.succeeded(*job).or(&skipped()) }
        };
        let ran = if jobs.iter().any(always_runs) {
            Expr::TRUE
        } else {
            Expr::any(jobs.iter().map(|job| self.succeeded(*job)))
        };
        ran.and(&Expr::all(jobs.iter().filter(|job| !vouched_for.contains(job)).map(clause)))
    }

    pub fn succeeded(&self, member: Member) -> Expr {
        self.node(member).succeeded.clone()
    }

    pub fn has_result(&self, member: Member, result: &str) -> Expr {
        Expr::any(self.units_of(member).map(|unit| self.result(unit).is(result)))
    }

    fn requires_success(&self, member: Member) -> bool {
        self.node(member).condition.operands(F::And).iter().any(is_succeeded)
    }

    /// Whether a job has run in every run in which the unit does.
    pub fn surely_ran(&self, job: Member, unit: &Unit<'_>) -> bool {
        let (stage, own_stage) = (self.stage_of(job), Member::Stage(unit.stage));
        let is_there = self.guard(job).is_true() && (stage == own_stage || self.guard(stage).is_true());
        is_there
            && if stage == own_stage {
                self.requires_success(Member::Job(unit.job_index))
            } else {
                self.requires_success(own_stage) && self.node(job).is_certain
            }
    }

    /// A member's condition with its status functions spelt out. `failure()` looks at everything that the
    /// workflow's job waits for, so it is used only where `sees_just_these`.
    pub fn spell_out(&self, member: Member, condition: &Expr, sees_just_these: bool) -> Expr {
        let named = |args: &[Expr]| -> Vec<Member> {
            let find = |name: &Expr| match (member, self.stage_of(member)) {
                (Member::Job(_), Member::Stage(stage)) => self.jobs_named(stage, &name.at_defaults()),
                _ => self.stages_named(&name.at_defaults()).into_iter().map(Member::Stage).collect(),
            };
            args.iter()
                .flat_map(find)
                .filter(|other| self.ancestors(member).any(|ancestor| ancestor == *other))
                .collect()
        };
        let ended = |other: Member| {
            self.guard(other).negated().or(&self.has_result(other, "success")).or(&self.has_result(other, "failure"))
        };
        let edges = &self.node(member).edges;
        condition.rewrite(&mut |part| {
            Some(match part.as_call()? {
                (F::Succeeded, []) => not_cancelled().and(&self.node(member).ancestors_succeeded),
                (F::Succeeded, names) => not_cancelled().and(&Expr::all(
                    named(names).into_iter().map(|other| self.guard(other).negated().or(&self.succeeded(other))),
                )),
                (F::Failed, []) if edges.is_empty() => Expr::FALSE,
                (F::Failed, []) if self.has_guarded_edges(member) => {
                    self.any_ancestor_failed(member, &mut HashMap::default())
                }
                (F::Failed, []) if sees_just_these => part.clone(),
                (F::Failed, []) => Expr::any(self.ancestors(member).map(|other| self.has_result(other, "failure"))),
                (F::Failed, names) => {
                    Expr::any(named(names).into_iter().map(|other| self.has_result(other, "failure")))
                }
                (F::SucceededOrFailed, []) => not_cancelled()
                    .and(&Expr::all(edges.iter().map(|(guard, other)| guard.negated().or(&ended(*other))))),
                (F::SucceededOrFailed, names) => not_cancelled().and(&Expr::all(named(names).into_iter().map(ended))),
                _ => return None,
            })
        })
    }

    fn has_guarded_edges(&self, member: Member) -> bool {
        std::iter::once(member)
            .chain(self.ancestors(member))
            .any(|one| self.node(one).edges.iter().any(|(guard, _)| !guard.is_true()))
    }

    /// Counts only what is an ancestor in this run.
    fn any_ancestor_failed(&self, member: Member, known: &mut HashMap<Member, Expr>) -> Expr {
        if let Some(failed) = known.get(&member) {
            return failed.clone();
        }
        let mut through = |(guard, other): &(Expr, Member)| {
            guard.and(&self.has_result(*other, "failure").or(&self.any_ancestor_failed(*other, known)))
        };
        let failed = Expr::any(self.node(member).edges.iter().map(&mut through));
        known.insert(member, failed.clone());
        failed
    }

    /// The condition of a hook that is not its deployment's first.
    pub fn hook_condition(&self, unit: usize) -> Option<Expr> {
        let earlier = self.earlier_hooks(unit);
        let goes_on = if self.may_run_after_a_cancel(self.job_of(unit)) { Expr::TRUE } else { not_cancelled() };
        Some(match self.units[unit].is_hook(HookKind::Failure) {
            true if !earlier.is_empty() => {
                goes_on.and(&Expr::any(earlier.into_iter().map(|hook| self.result(hook).is("failure"))))
            }
            _ => goes_on.and(&self.result(*earlier.last()?).is("success")),
        })
    }

    fn may_run_after_a_cancel(&self, member: Member) -> bool {
        let after_a_cancel = self.node(member).condition.rewrite(&mut |part| match part.as_call()?.0 {
            F::Succeeded | F::Failed | F::SucceededOrFailed => Some(Expr::FALSE),
            F::Canceled => Some(Expr::TRUE),
            _ => None,
        });
        !after_a_cancel.is_false()
    }

    fn earlier_hooks(&self, unit: usize) -> Vec<usize> {
        (self.units_of(self.job_of(unit)).start..unit)
            .filter(|hook| !self.units[*hook].is_hook(HookKind::Failure))
            .collect()
    }

    /// What shows that a job's stage has started, where its own dependencies can show it.
    pub fn stage_has_started(&self, job: Member) -> Option<Expr> {
        let mut sure =
            self.node(job).edges.iter().filter(|(guard, _)| guard.is_true()).map(|(_, other)| *other).peekable();
        let stage = self.node(self.stage_of(job));
        let always_starts = stage.edges.is_empty() && stage.is_certain && stage.written.guard.is_true();
        if always_starts || (sure.peek().is_some() && self.requires_success(job)) {
            return Some(Expr::TRUE);
        }
        // In a stage that starts after a cancel, the first job may be skipped and this one still run.
        if self.may_run_after_a_cancel(self.stage_of(job)) && self.may_run_after_a_cancel(job) {
            return None;
        }
        let starts_the_stage = |other: &Member| {
            self.node(*other).edges.is_empty() && self.node(*other).is_certain && self.guard(*other).is_true()
        };
        let starter = sure.chain(self.ancestors(job)).find(starts_the_stage)?;
        Some(self.result(self.units_of(starter).start).is("skipped").negated())
    }

    /// Whether a job of its stage that it waits for has started.
    pub fn an_earlier_job_started(&self, job: Member) -> Expr {
        Expr::any(self.ancestors(job).map(|other| self.result(self.units_of(other).start).is("skipped").negated()))
    }

    pub fn waits_within_its_stage(&self, job: Member) -> bool {
        !self.node(job).edges.is_empty()
    }

    /// Whether no job of an earlier stage can have failed when this stage runs.
    pub fn starts_clean(&self, stage: Member) -> bool {
        self.node(stage).edges.is_empty() || self.requires_success(stage)
    }

    /// The units that a unit must wait for.
    pub fn needs(&self, unit: usize) -> Vec<usize> {
        if let Some(previous) = self.earlier_hooks(unit).last() {
            return vec![*previous];
        }
        let job = self.job_of(unit);
        let mut jobs: Vec<Member> = self.node(job).edges.iter().map(|(_, other)| *other).collect();
        if jobs.is_empty() {
            jobs = self.node(self.stage_of(job)).edges.iter().flat_map(|(_, stage)| self.last_jobs(*stage)).collect();
        }
        let last_units = |job: Member| {
            let is_outcome = |unit: &usize| {
                [HookKind::Failure, HookKind::Success].iter().any(|kind| self.units[*unit].is_hook(*kind))
            };
            let last_step = self.units_of(job).rfind(|unit| !is_outcome(unit));
            let has_success_hook = self.units_of(job).any(|unit| self.units[unit].is_hook(HookKind::Success));
            last_step
                .filter(|_| !has_success_hook)
                .into_iter()
                .chain(self.units_of(job).filter(is_outcome))
                .collect::<Vec<usize>>()
        };
        jobs.into_iter().flat_map(last_units).collect::<IndexSet<usize>>().into_iter().collect()
    }

    fn last_jobs(&self, stage: Member) -> Vec<Member> {
        let jobs = self.jobs_of(stage);
        let awaited: HashSet<Member> =
            jobs.iter().flat_map(|job| &self.node(*job).edges).map(|(_, other)| *other).collect();
        jobs.into_iter().filter(|job| !awaited.contains(job)).collect()
    }

    /// The condition over `succeeded()`, if it asks just what that does in Actions: that all before it succeeded.
    /// `strict` are the units for which that was so.
    pub fn implicit(&self, unit: usize, condition: &Expr, strict: &HashSet<usize>) -> Option<Expr> {
        let needs = self.needs(unit);
        let operands: HashSet<&Expr> = condition.operands(F::And).iter().collect();
        let is_demanded = |need: &usize| strict.contains(need) && operands.contains(&self.result(*need).is("success"));
        let asks_for_all = operands.contains(&not_cancelled()) && needs.iter().all(is_demanded);
        // A first job with `always()` keeps it, to go on when the run is cancelled.
        if !(needs.is_empty() || asks_for_all) || condition.is_true() {
            return None;
        }
        let is_success = |operand: &Expr| matches!(operand.args_of(F::Eq), Some([read, value]) if matches!(as_context(read), Some(Context::Need(_, Field::Result))) && *value == Expr::text("success"));
        let rest =
            condition.operands(F::And).iter().filter(|operand| **operand != not_cancelled() && !is_success(operand));
        let rest = Expr::all(rest.cloned());
        let has_status = rest.walk().any(|part| part.as_call().is_some_and(|(function, _)| function.is_status()));
        (!has_status).then(|| Expr::call(F::Succeeded, Vec::new()).and(&rest))
    }
}
