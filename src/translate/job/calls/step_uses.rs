//! Checks the uses of templates of steps.

use std::sync::Arc;

use super::compare::Comparison;
use super::search::{Attempt, find_a_call, upstreams};
use super::{arguments, artifacts, outline};
use crate::actions::{self as gh, Key};
use crate::azure::expr::{Expr, Function as F, logic};
use crate::azure::pipeline::Action;
use crate::base::collections::HashSet;
use crate::base::source::TemplateUse;
use crate::translate::bind::Binder;
use crate::translate::findings::has_todo;
use crate::translate::job::Progress;
use crate::translate::plan::PlannedStep;
use crate::translate::signature::{Call, Form, Refusal, StepOutline, Use, Variant};

/// The uses of templates of steps that the job's translation is inside of.
#[derive(Default)]
pub struct StepUses {
    seen: HashSet<usize>,
    open: Vec<OpenUse>,
}

struct OpenUse {
    /// Its index in `Shared::uses`.
    index: usize,
    last_step: usize,
    /// The values that the job had worked out before it.
    computed_before: HashSet<Expr>,
}

fn is_from(planned: &PlannedStep<'_>, template: &Arc<TemplateUse>) -> bool {
    planned.step.is_some_and(|step| step.written.templates.iter().any(|other| Arc::ptr_eq(other, template)))
}

fn is_checkout(planned: &PlannedStep<'_>) -> bool {
    planned.step.is_some_and(|step| matches!(step.action, Action::Checkout { .. }))
}

impl StepUses {
    /// Checks the uses whose work starts at step `index`, the outermost first.
    pub fn before_step(
        &mut self,
        binder: &mut Binder<'_>,
        translated: &mut Vec<gh::Step>,
        progress: &Progress,
        (steps, index): (&[PlannedStep<'_>], usize),
        outlives_failures: bool,
    ) {
        let role = binder.facts.entry.role;
        if role.signatures.is_none() {
            return;
        }
        let Some(step) = steps.get(index).filter(|planned| !is_checkout(planned)).and_then(|planned| planned.step)
        else {
            return;
        };
        for (depth, template) in step.written.templates.iter().enumerate().rev() {
            if !self.seen.insert(Arc::as_ptr(template).addr()) || !role.wants_a_call_of(&template.file) {
                continue;
            }
            let rest = steps.get(index..).unwrap_or_default();
            let own: Vec<&PlannedStep<'_>> = rest.iter().take_while(|planned| is_from(planned, template)).collect();
            let mut inline: Vec<StepOutline> =
                own.iter().map(|step| outline::of_step(binder, &progress.artifacts, step)).collect();
            let call = variant_of_the_job(binder).and_then(|variant| {
                let variant = Variant {
                    upstreams: upstreams(binder, false, own.iter().filter_map(|planned| planned.step)),
                    ..variant
                };
                let find = |binder: &mut Binder<'_>, inline: &[StepOutline]| {
                    find_a_call(binder, template, (Form::Action, variant.clone()), inline, &|binder, attempt| {
                        step_use(binder, attempt, inline, index)
                    })
                };
                find(binder, &inline).or_else(|why| {
                    let condition = take_the_only_condition(&mut inline).ok_or_else(|| why.clone())?;
                    find(binder, &inline)
                        .ok()
                        .and_then(|call| with_the_condition(binder, call, own.first()?, &condition))
                        .ok_or(why)
                })
            });
            if call.is_ok() {
                // What the call's inputs need has to be worked out before the steps that it replaces.
                let templates = step.written.templates.iter().skip(depth + 1).cloned().collect();
                let origin = gh::Origin { span: Some(template.site.clone()), templates };
                let condition = outlives_failures.then(|| gh::Expr::call("always", []));
                let placed = |step: gh::Step| gh::Step { origin: origin.clone(), condition: condition.clone(), ..step };
                translated.extend(binder.computations.flush().into_iter().map(placed));
                let (computed_before, last_step) = (binder.computations.values(), index + own.len() - 1);
                self.open.push(OpenUse { index: binder.shared.uses.len(), last_step, computed_before });
            }
            let job = binder.unit.id.clone();
            binder.shared.uses.push(Use { template: template.clone(), form: Form::Action, job, call, alone: None });
        }
    }

    pub fn after_step(
        &mut self,
        binder: &mut Binder<'_>,
        translated: &mut Vec<gh::Step>,
        progress: &Progress,
        (planned, index): (&PlannedStep<'_>, usize),
    ) {
        artifacts::download_the_callers(binder, &progress.artifacts, planned, translated);
        while let Some(ended) = self.open.pop_if(|open| open.last_step == index) {
            // Later steps must not count on a value that only the steps which a call replaces work out.
            let forgotten = binder.computations.keep_only(&ended.computed_before);
            for open in self.open.iter().chain([&ended]) {
                if let Some(Use { call: Ok(call), .. }) = binder.shared.uses.get_mut(open.index) {
                    call.temporary.extend(forgotten.iter().cloned());
                }
            }
            if let (Some(Use { call: Ok(call), .. }), Some(last)) =
                (binder.shared.uses.get(ended.index), translated.last_mut())
            {
                // The job installs the helper for the action.
                last.effects.helper_commands.extend(call.signature.helper_of_the_job());
            }
        }
    }
}

/// Many templates of one step take its condition as a parameter, which no input can be. The call can have it instead.
fn take_the_only_condition(inline: &mut [StepOutline]) -> Option<Expr> {
    let (usual, [only]) = (Expr::call(F::Succeeded, Vec::new()), inline) else { return None };
    (only.condition != usual).then(|| std::mem::replace(&mut only.condition, usual))
}

fn with_the_condition(
    binder: &mut Binder<'_>,
    call: Call,
    planned: &PlannedStep<'_>,
    condition: &Expr,
) -> Option<Call> {
    let ((condition, env), findings) = binder.trying(&planned.step?.written.span, |binder| {
        let test = binder.step_test(&planned.guard, condition);
        binder.step_condition(&test)
    });
    (env.is_empty() && !has_todo(&findings)).then_some(Call { condition, ..call })
}

fn variant_of_the_job(binder: &Binder<'_>) -> Result<Variant, String> {
    let (layout, windows) = (&binder.plan.layout, &binder.plan.runner.windows);
    if windows.value().is_none() {
        return Err("the job runs on several systems, and an action is written for one".to_owned());
    }
    if layout.is_exact && !layout.working_directory.is("s").is_true() {
        return Err("the job checks its sources out at a path of its own".to_owned());
    }
    Ok(Variant { is_windows: windows.is_true(), has_azure_layout: layout.is_exact, ..Variant::default() })
}

/// `index` is that of the use's first step.
fn step_use(
    binder: &mut Binder<'_>,
    attempt: &Attempt<'_>,
    inline: &[StepOutline],
    index: usize,
) -> Result<Call, Refusal> {
    let signature = attempt.signatures.get(&attempt.template.file, Form::Action, &attempt.variant)?;
    let callee = signature.interface.jobs.first().ok_or("it has no steps")?;
    let of_job = binder.unit.job.written.guard.and(&binder.unit.stage(binder.facts.pipeline).written.guard);
    let leg = binder.plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("-"), leg.clone()]);
    let tag = Expr::concat([Expr::text(format!("{}-{index}", binder.unit.id))].into_iter().chain(leg));

    let mut comparison = Comparison::new(binder, &signature, attempt.arguments)?;
    let own: Vec<&StepOutline> = callee.steps.iter().filter(|step| step.span.is_some()).collect();
    let is_there = logic::simplify(&Expr::any(inline.iter().map(|step| step.guard.clone())), &of_job);
    let has_work = comparison.with_arguments(&Expr::any(own.iter().map(|step| step.guard.clone())));
    let guard = if logic::implies(&of_job.and(&has_work), &is_there) { Expr::TRUE } else { is_there };
    comparison.known = of_job.and(&guard);
    comparison.steps(&own, inline).map_err(|refusal| attempt.or_a_closed_parameter(refusal, &signature))?;
    let call = arguments::call(comparison, &signature, (callee, inline), &tag)?;
    let guard = binder.bind_inlined(&guard, Key::JobCondition);
    let condition = (!guard.is_true()).then(|| binder.expr_at(&guard, Key::StepCondition));
    Ok(Call { condition, ..call })
}
