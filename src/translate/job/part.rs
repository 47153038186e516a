//! Translates one Azure step, part by part, with what the step says about all that it becomes.

use super::steps::StepList;
use super::writes::Ended;
use super::{Progress, approval, artifacts, cache, checkout, download, targets, variables, writes};
use crate::actions::{self as gh, Comparison, Context, Key, Remark};
use crate::azure::expr::{Expr, Function as F, Trust, logic};
use crate::azure::pipeline::Step;
use crate::base::collections::HashSet;
use crate::base::finding::{Difference, Finding};
use crate::base::source::Span;
use crate::base::unique::Unique;
use crate::translate::bind::Binder;
use crate::translate::findings::has_todo;
use crate::translate::mapping::{Builtin, Timing};
use crate::translate::names::{env_name, identifier, slug};
use crate::translate::plan::{Part, PlannedStep, SetFrom, Work};
use crate::translate::script;
use crate::translate::values::{as_context, as_env, env, host, not_cancelled};

const LONGEST_STEP_MINUTES: usize = 360;
const SIGNING_IN: [&str; 3] = ["azure/login", "docker/login-action", "aws-actions/configure-aws-credentials"];

pub(super) struct PartTranslator<'t, 'a> {
    pub binder: &'t mut Binder<'a>,
    pub list: &'t mut StepList,
    pub progress: &'t mut Progress,
    /// The job's environment, which an approval gives it if it has none.
    pub environment: &'t mut Option<gh::Value>,
}

/// What the parts of one Azure step share.
struct Whole<'a> {
    planned: &'a PlannedStep<'a>,
    span: Span,
    /// When the step runs.
    test: Expr,
    /// A step from here on may run after a failure, and so needs what is computed for it even then.
    outlives_failures: bool,
    /// The ids of earlier parts, of which at least one runs whenever the task does.
    started_by: Vec<String>,
    has_done_the_work: bool,
}

/// The workflow's steps for one part, and what they all get.
struct Draft {
    steps: Vec<gh::Step>,
    /// Of the step that does the part's work, unless that step has one of its own.
    id: String,
    condition: Option<gh::Expr>,
    condition_env: gh::Values,
    continue_on_error: Option<gh::Expr>,
    timeout_minutes: Option<gh::Expr>,
    /// How often an action is tried again.
    retries: usize,
    /// The least trusted text that the part can put into a variable.
    trust: Trust,
}

impl PartTranslator<'_, '_> {
    pub fn add_step(&mut self, planned: &PlannedStep<'_>, outlives_failures: bool) {
        let span = planned.step.map_or(self.binder.span(), |step| &step.written.span).clone();
        let comments = planned.step.into_iter().flat_map(|step| Remark::comments(&step.written.comments));
        // `if: false` would say the same, but actionlint refuses a constant condition.
        let is_switched_off =
            planned.step.is_some_and(|step| step.condition.is_false() && step.written.templates.is_empty());
        if planned.guard.is_false() || is_switched_off {
            self.list.unplaced.extend(comments);
            let original = planned.step.map(|step| step.original.text()).unwrap_or_default();
            let finding = Finding::new(Difference::STEP_DISABLED, &span, "this step is disabled, and is left out");
            self.list.unplaced.push(self.binder.shared.findings.quoting(finding, &original));
            return;
        }
        let succeeded = Expr::call(F::Succeeded, Vec::new());
        let condition = planned.step.map_or(&succeeded, |step| &step.condition);
        let (test, mut findings) = self.binder.noting(&span, |binder| binder.step_test(&planned.guard, condition));
        if let Some(why) = why_it_never_runs(self.binder, planned, &test).filter(|_| !has_todo(&findings)) {
            // Its comments go with it. What made the condition false is still worth a finding.
            findings.push(Finding::new(Difference::STEP_NEVER_RUNS, &span, why));
            findings.into_iter().for_each(|finding| self.binder.shared.findings.record(finding));
            return;
        }
        if !planned.parts.is_empty() {
            self.list.unplaced.extend(comments);
        }
        if has_todo(&findings) {
            // The condition cannot be trusted, so the step that fails does not stand under it.
            self.list.add_findings(self.binder, std::mem::take(&mut findings));
        }
        findings.extend(self.binder.noting(&span, |binder| note_step(binder, planned)).1);

        let mut whole =
            Whole { planned, span, test, outlives_failures, started_by: Vec::new(), has_done_the_work: false };
        let mut has_a_sure_start = false;
        for part in &planned.parts {
            let id = self.add_part(part, &whole, std::mem::take(&mut findings));
            whole.has_done_the_work |= part.is_main;
            if part.timing == Timing::InPlace && !has_a_sure_start {
                has_a_sure_start = part.guard.is_true();
                if has_a_sure_start {
                    whole.started_by.clear();
                }
                whole.started_by.push(id);
            }
        }
        self.list.add_findings(self.binder, findings);
    }

    /// `findings` are those about the whole step, which the first part carries. Gives the id of the part's main step.
    fn add_part(&mut self, part: &Part, whole: &Whole<'_>, mut findings: Vec<Finding>) -> String {
        let (progress, environment) = (&mut *self.progress, &mut *self.environment);
        let (draft, own) = self.binder.noting(&whole.span, |binder| draft(binder, part, whole, progress, environment));
        findings.extend(own);
        let placed = self.binder.shared.findings.place(findings);
        self.list.unplaced.extend(placed.remarks);

        let mut steps = self.binder.computations.flush();
        for step in steps.iter_mut().filter(|_| whole.outlives_failures) {
            step.condition = Some(gh::Expr::call("always", []));
        }
        for mut step in placed.failing_steps.into_iter().chain(draft.steps) {
            let conditions = draft.condition.clone().into_iter().chain(step.condition.take());
            step.condition = conditions.reduce(|outer, own| gh::Expr::all([outer, own]));
            step.env.extend(draft.condition_env.clone());
            if !step.is_failing() {
                step.continue_on_error.clone_from(&draft.continue_on_error);
                step.timeout_minutes.clone_from(&draft.timeout_minutes);
            }
            let retries = if step.uses.is_some() { draft.retries } else { 0 };
            steps.extend(retried(step, retries, &mut self.binder.plan.ids));
        }
        if let Some(written) = whole.planned.step.map(|step| &step.written) {
            let origin = gh::Origin { span: Some(written.span.clone()), templates: written.templates.clone() };
            steps.iter_mut().for_each(|step| step.origin = origin.clone());
        }
        // The step's comments belong on the step that does its work, and not on a sign-in or a computation before it.
        let has_the_work =
            part.is_main || !whole.planned.parts.iter().any(|other| other.is_main) || whole.has_done_the_work;
        if let Some(first) =
            steps.iter_mut().find(|step| has_the_work && !matches!(step.kind, gh::StepKind::SetVariables(_)))
        {
            first.remarks.splice(0..0, self.list.unplaced.drain(..));
        }
        let id = steps.iter().rev().find_map(|step| step.id.clone()).unwrap_or(draft.id);
        let ended = Ended {
            id: &id,
            step_name: whole.planned.step.map_or("", |step| &step.name),
            trust: draft.trust,
            may_be_skipped: steps.last().is_some_and(|step| step.condition.is_some()),
            may_fail_unharmed: draft.continue_on_error.is_some(),
        };
        if part.timing == Timing::Post {
            self.list.post_steps.extend(steps.into_iter().rev());
        } else {
            self.list.steps.extend(steps);
        }
        // These are about the variables that are worked out again before the next step.
        let ((), findings) = self.binder.noting(&whole.span, |binder| writes::record(binder, part, &ended));
        self.list.add_findings(self.binder, findings);
        id
    }
}

/// `None` for a step that may run.
fn why_it_never_runs(binder: &Binder<'_>, planned: &PlannedStep<'_>, test: &Expr) -> Option<&'static str> {
    let step = planned.step?;

    if test.is_false() {
        return Some("this step's condition never holds, so it is left out");
    }
    // A template serves runners of every system, where the pipeline's own steps may be meant for a later change of pool.
    let is_of_a_callee = binder.facts.entry.role.callee.is_some();
    let system =
        binder.plan.runner.certain_system().filter(|_| is_of_a_callee || !step.written.templates.is_empty())?;
    let is_false_on = |system: &str| {
        test.rewrite(&mut |part| (as_context(part) == Some(&Context::runner("os"))).then(|| Expr::text(system)))
            .is_false()
    };
    // Linux stands in for any pool of a caller that is not Windows.
    let may_be_macos =
        is_of_a_callee && system == "linux" && binder.unit.pool.span.range == binder.facts.pipeline.span.range;
    (is_false_on(system) && (!may_be_macos || is_false_on("macos")))
        .then_some("this step is for another system than the job's, so it is left out")
}

/// Raises what planning found about the step, apart from the `todo`s that have parts of their own.
fn note_step(binder: &mut Binder<'_>, planned: &PlannedStep<'_>) {
    let has_a_part = |index: usize| {
        planned.parts.iter().any(|part| matches!(part.work, Work::Todo { finding, .. } if finding == index))
    };
    let shown = planned.step.map(|step| step.display_name.at_defaults()).filter(|name| !name.is_empty());
    for (_, finding) in planned.findings.iter().enumerate().filter(|(index, _)| !has_a_part(*index)) {
        let mut finding = finding.clone();
        if let Some(name) = shown.as_ref().filter(|_| planned.parts.is_empty()) {
            finding.message.push_str(&format!(" ({name})"));
        }
        binder.report(finding);
    }
    super::agent_paths::note_in(binder, planned.parts.iter().flat_map(Part::texts));
}

/// On GitHub a step's condition sees the step's own `env`, so it must read a copy of each variable that this hides.
/// `None` if it hides none.
fn apart_from_own_env(test: &Expr, part: &Part, step_env: &gh::Values, copies: &mut gh::Values) -> Option<Expr> {
    let of_the_job = |name: &str| gh::Value::from(gh::Expr::from(Context::Env(name.to_owned())));
    let is_hidden = |name: &&str| {
        part.env.iter().any(|(own, _)| own == name) && step_env.get(*name).is_some_and(|own| *own != of_the_job(name))
    };
    if part.env.is_empty() || !test.walk().filter_map(as_env).any(|name| is_hidden(&name)) {
        return None;
    }
    Some(test.rewrite(&mut |read| {
        let name = as_env(read).filter(is_hidden)?;
        let copy = format!("{name}_OF_THE_JOB");
        copies.insert(copy.clone(), of_the_job(name));
        Some(env(&copy, read.trust()))
    }))
}

fn draft(
    binder: &mut Binder<'_>,
    part: &Part,
    whole: &Whole<'_>,
    progress: &mut Progress,
    environment: &mut Option<gh::Value>,
) -> Draft {
    let written = whole.planned.step;
    let guard = binder.bind(&part.guard, Key::StepCondition);
    let test = logic::simplify(&timed_test(part.timing, whole).and(&guard), &Expr::TRUE);
    let (mut condition, mut condition_env) = binder.step_condition(&test);
    let trust = writes::trust_of(binder, part);
    let mut step_env = condition_env.clone();
    variables::add_step_env(binder, part, &mut step_env);
    if let Some(test) = apart_from_own_env(&test, part, &step_env, &mut condition_env) {
        condition = binder.step_condition(&test).0;
    }
    binder.add_secret_variables(part, &mut step_env);

    let retries = written.map_or(0, |step| step.retries);
    let container = written.and_then(|step| targets::container_to_enter(binder, step));
    if container.is_some() {
        targets::note_action_on_the_host(binder, &part.work);
    }
    let mut steps: Vec<gh::Step> = match &part.work {
        Work::Code(code) if let Some(container) = &container => {
            let mut step = script::script(binder, code, part, retries, &mut step_env);
            targets::enter(&mut step, container);
            vec![step]
        }
        Work::Code(code) => vec![script::script(binder, code, part, retries, &mut step_env)],
        Work::Uses { action, with } => {
            let with = with.iter().map(|(name, value)| (name.clone(), binder.value(value, Key::Step))).collect();
            let signs_in = !part.is_main && SIGNING_IN.iter().any(|name| action.split('@').next() == Some(name));
            let kind = if signs_in { gh::StepKind::SignIn } else { gh::StepKind::Work };
            vec![gh::Step { with, kind, ..binder.facts.uses(action) }]
        }
        Work::Checkout { repository, options } => {
            vec![gh::Step { kind: gh::StepKind::Checkout, ..checkout::checkout(binder, repository, options) }]
        }
        Work::Builtin { builtin, with } => match builtin {
            Builtin::Publish => artifacts::publish(binder, &mut progress.artifacts, part, with),
            Builtin::Download => download::download(binder, &progress.artifacts, with, part.artifact.as_ref()),
            Builtin::Cache => vec![cache::cache(binder, with)],
            Builtin::Approval => vec![approval::approval(binder, environment, with)],
        },
        Work::Todo { finding, original } => {
            let todo = whole.planned.findings.get(*finding).cloned();
            todo.map(|todo| binder.shared.findings.failing_step(todo, original)).into_iter().collect()
        }
    };
    let id = id_for(binder, part, written, &mut progress.named_steps);
    let main = steps.iter().rposition(|step| step.uses.is_some()).unwrap_or(0);
    if let Some(step) = steps.get_mut(main) {
        let display_name =
            written.filter(|_| part.is_main).map(|step| &step.display_name).filter(|name| !name.is_empty());
        step.name = binder.label(display_name.unwrap_or(&part.name), Key::Step).or(step.name.take());
        step.id.get_or_insert_with(|| id.clone());
        step.env.extend(step_env);
        let in_env = part.scan.writes().filter(|write| !write.is_output && !write.is_secret);
        step.effects.sets.extend(in_env.map(|write| env_name(&write.name)));
        if step.run.is_some() && step.working_directory.is_none() {
            step.working_directory = working_directory(binder, &part.working_directory);
        }
    }
    let working = written.filter(|_| !matches!(part.work, Work::Todo { .. }));
    Draft {
        steps,
        id,
        condition,
        condition_env,
        continue_on_error: working.and_then(|step| binder.switch(&step.continue_on_error, Key::Step)),
        timeout_minutes: working.filter(|_| part.is_main).and_then(|step| timeout(binder, &step.timeout_minutes)),
        retries: retries_of_an_action(binder, part, retries),
        trust,
    }
}

/// A step that tidies up runs whenever the task did.
fn timed_test(timing: Timing, whole: &Whole<'_>) -> Expr {
    let started = Expr::any(whole.started_by.iter().map(|id| host(Context::step_outcome(id)).is("skipped").negated()));
    match timing {
        _ if started.is_false() => whole.test.clone(),
        Timing::InPlace => whole.test.clone(),
        Timing::Finally => not_cancelled().and(&started),
        Timing::Post => started,
    }
}

/// Every step gets an id; those that nothing reads are dropped at the end.
fn id_for(
    binder: &mut Binder<'_>,
    part: &Part,
    written: Option<&Step>,
    named_steps: &mut HashSet<(usize, String)>,
) -> String {
    let named = written.filter(|step| part.is_main && !step.name.is_empty()).map(|step| identifier(&step.name));
    let first_with_its_name = named.clone().filter(|id| named_steps.insert((binder.unit.index, id.to_lowercase())));
    if let Some(id) = part.id.clone().or(first_with_its_name) {
        return id;
    }
    let shown = written.map(|step| step.display_name.at_defaults());
    let candidates = [shown, Some(part.name.at_defaults()), subject_of(part)];
    let described = candidates.into_iter().flatten().map(|words| slug(&words)).find(|name| !name.is_empty());
    binder.plan.ids.take(&identifier(named.or(described).as_deref().unwrap_or("step")), '-')
}

/// Words for a step that has no name: its action, the first variable that it sets, or its first command.
fn subject_of(part: &Part) -> Option<String> {
    match &part.work {
        Work::Uses { action, .. } => Some(action.split('@').next()?.rsplit('/').next()?.to_owned()),
        Work::Builtin { builtin: Builtin::Cache, .. } => Some("cache".to_owned()),
        Work::Code(_) if let Some(write) = part.scan.writes().next() => Some(format!("set {}", write.name)),
        Work::Code(code) => {
            let first = crate::azure::expr::text::literals(&code.text).next()?.split_whitespace().next()?;
            Some(format!("run {}", first.rsplit(['/', '\\']).next()?))
        }
        _ => None,
    }
}

fn working_directory(binder: &mut Binder<'_>, path: &Expr) -> Option<gh::Value> {
    if path.is_empty() || path.is(".").is_true() {
        return None;
    }
    let path = binder.seen_from_workspace(path);
    Some(binder.value(&path, Key::Step))
}

fn timeout(binder: &mut Binder<'_>, minutes: &Expr) -> Option<gh::Expr> {
    let limit = |minutes: Option<usize>| {
        minutes.filter(|minutes| *minutes > 0).map_or(LONGEST_STEP_MINUTES, |minutes| minutes.min(LONGEST_STEP_MINUTES))
    };
    let is_unlimited = minutes.is_empty() || minutes.stringified().is("0").is_true();
    (!is_unlimited).then(|| binder.number(minutes, Key::Step, &limit))
}

/// A script is retried by the helper. An action is written again, which cannot be done if others read it by its id.
fn retries_of_an_action(binder: &mut Binder<'_>, part: &Part, retries: usize) -> usize {
    if retries == 0 || !part.is_main || !matches!(part.work, Work::Uses { .. }) {
        return 0;
    }
    if part.id.is_none() && part.sets.values().all(|source| matches!(source, SetFrom::Env(_))) {
        return retries;
    }
    let message = "the step is not retried, since others read its outputs";
    binder.raise([Finding::new(Difference::STEP_NOT_RETRIED, binder.span(), message)]);
    0
}

/// The step, and a copy of it for each retry, which runs if the try before it failed.
fn retried(step: gh::Step, retries: usize, ids: &mut Unique) -> Vec<gh::Step> {
    let mut tries: Vec<gh::Step> = Vec::new();
    let mut next = step;
    for _ in 0..retries {
        let Some(id) = &next.id else { break };
        let failed = gh::Expr::from(Context::step_outcome(id)).compare(Comparison::Eq, gh::Expr::text("failure"));
        let condition = Some(gh::Expr::all([gh::Expr::call("cancelled", []).negated(), failed]));
        let again = gh::Step { id: Some(ids.take("retry", '-')), condition, remarks: Vec::new(), ..next.clone() };
        tries.push(gh::Step { continue_on_error: Some(gh::Expr::bare(true)), ..next });
        next = again;
    }
    tries.push(next);
    tries
}
