//! A job's `if`: its own condition, its stage's, and what Azure's triggers test.

use crate::actions::{self as gh, Key};
use crate::azure::expr::{Expr, Function as F};
use crate::azure::pipeline::{Variable, VariableKind};
use crate::base::collections::HashSet;
use crate::base::finding::Difference;
use crate::translate::bind::{Binder, Reader, Site};
use crate::translate::findings::has_todo;
use crate::translate::graph::Member;
use crate::translate::values::variables::{Level as VariableLevel, Variables, is_computed};
use crate::translate::values::{as_variable, lower, macros, not_cancelled};
use crate::translate::{plan, triggers};

/// `strict` are the units that run only if everything before them succeeded; this one is added if it is so too.
pub(super) fn condition(binder: &mut Binder<'_>, strict: &mut HashSet<usize>) -> Option<gh::Expr> {
    let span = binder.span().clone();
    let (condition, findings) = binder.noting(&span, |binder| {
        let bound = bound_condition(binder, strict);
        let ready = binder.expressible(&bound, Key::JobCondition);
        if ready.is_false() {
            binder.note(Difference::JOB_NEVER_RUNS, "the job's condition never holds");
        }
        binder.or_todo(lower::condition(&ready)).flatten()
    });
    if !has_todo(&findings) {
        binder.raise(findings);
        return condition;
    }
    // The condition cannot be trusted, and the job has to run for its first step to fail.
    binder.raise(findings.into_iter().filter(|finding| finding.difference != Some(Difference::JOB_NEVER_RUNS)));
    Some(gh::Expr::call("cancelled", []).negated())
}

fn bound_condition(binder: &mut Binder<'_>, strict: &mut HashSet<usize>) -> Expr {
    let (graph, index) = (binder.facts.graph, binder.unit.index);
    let mut condition = graph.hook_condition(index).unwrap_or_else(|| of_stage_and_job(binder));
    let follows_a_success = graph
        .needs(index)
        .into_iter()
        .any(|need| condition.operands(F::And).contains(&graph.result(need).is("success")));
    // The first job of a called file may start after a cancel, since jobs of its caller come before it.
    let may_start_late =
        binder.facts.entry.role.callee.is_some() && !condition.operands(F::And).contains(&not_cancelled());
    if let Some(implicit) = graph.implicit(index, &condition, strict).filter(|_| !may_start_late) {
        strict.insert(index);
        condition = implicit;
    }
    if follows_a_success {
        return condition;
    }
    let is_wanted = triggers::run_is_wanted(binder.facts, &mut binder.shared.gates);
    binder.or_todo(is_wanted).map_or(condition.clone(), |is_wanted| condition.and(&is_wanted))
}

fn of_stage_and_job(binder: &mut Binder<'_>) -> Expr {
    let (graph, unit) = (binder.facts.graph, binder.unit);
    let stage = unit.stage(binder.facts.pipeline);
    let (own, own_stage) = (graph.job_of(unit.index), Member::Stage(unit.stage));
    let has_started = graph.stage_has_started(own);
    let mut of_stage = has_started.clone().unwrap_or_else(|| {
        let test = test_among(binder, &stage.condition, &[], Reader::StageCondition);
        graph.spell_out(own_stage, &test, !graph.waits_within_its_stage(own)).and(&stage.written.guard)
    });
    let test = test_among(binder, &unit.job.condition, &unit.job.variables, Reader::Job);
    let of_job = graph.spell_out(own, &test, graph.starts_clean(own_stage));
    // A cancel makes the stage's condition false, but in a stage that has started this job still runs.
    if has_started.is_none() && !of_job.operands(F::And).contains(&not_cancelled()) {
        of_stage = of_stage.or(&graph.an_earlier_job_started(own));
    }
    binder.bind_inlined(&Expr::all([of_stage, of_job, unit.job.written.guard.clone()]), Key::JobCondition)
}

/// Binds a condition, which is read before the job has a leg or its own `$[ ]` variables.
fn test_among(binder: &mut Binder<'_>, condition: &Expr, of_job: &[Variable], reader: Reader) -> Expr {
    let (condition, site) = (macros::references(condition), Site::new(Key::JobCondition, reader));
    if !condition.holds().variable {
        return binder.bind_inlined(&condition, site).truthy();
    }
    let [predefined, root, stage, _] = plan::levels(binder.facts.pipeline, binder.unit);
    let visible: Vec<Variable> = of_job.iter().filter(|variable| computed_name(variable).is_none()).cloned().collect();
    let mut variables =
        Variables::new(&[predefined, root, stage, (VariableLevel::Job, &visible)], &[], binder.facts.organisation());
    let mut expanded = variables.expand(&condition);
    for name in of_job.iter().filter_map(computed_name) {
        let is_it = |part: &Expr| as_variable(part).is_some_and(|read| read.eq_ignore_ascii_case(name));
        if expanded.walk().any(is_it) {
            binder.note(
                Difference::CONDITION_READS_OWN_VARIABLE,
                format!(
                    "a job's condition cannot read its own `$[ ]` variable, so `{name}` is empty there, as in Azure"
                ),
            );
            expanded = expanded.rewrite(&mut |part| is_it(part).then_some(Expr::NULL));
        }
    }
    binder.bind_among(variables, &expanded, site).truthy()
}

/// The name of a variable whose value is a `$[ ]`.
fn computed_name(variable: &Variable) -> Option<&str> {
    match &variable.kind {
        VariableKind::Value { name, value } if is_computed(value) => Some(name),
        _ => None,
    }
}
