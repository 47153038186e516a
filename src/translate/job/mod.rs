//! The second pass over a job: its plan becomes a job of the workflow.

mod agent_paths;
mod approval;
mod artifacts;
mod cache;
mod calls;
mod checkout;
mod condition;
mod container;
mod derived;
mod download;
mod folders;
mod helper;
mod leg_runners;
mod part;
mod programs;
mod settings;
mod steps;
mod strategy;
mod targets;
mod uploads;
mod variable_notes;
mod variables;
mod writes;

pub use calls::parameters_taken_as_code;

use super::bind::Binder;
use super::graph::{Graph, Member};
use super::plan::Plan;
use super::script;
use super::values::host;
use crate::actions::{self as gh, Context, Key, Remark};
use crate::azure::expr::{Expr, Function as F, Type};
use crate::azure::pipeline;
use crate::azure::pipeline::Replaced;
use crate::base::collections::HashSet;
use uploads::Artifacts;

/// What the jobs that are translated so far have settled for later ones, and for the workflow.
pub struct Progress {
    artifacts: Artifacts,
    /// The units that run only if everything before them succeeded.
    strict: HashSet<usize>,
    /// The ids, by unit and in lower case, that steps have because they have a `name` in Azure.
    pub named_steps: HashSet<(usize, String)>,
    /// The root's variables that the workflow's own `env` can hold.
    pub root_env: gh::Values,
}

impl Progress {
    pub fn new(graph: &Graph<'_>, plans: &mut [Plan<'_>]) -> Self {
        let artifacts = Artifacts::new(graph, plans);
        Self { artifacts, strict: HashSet::default(), named_steps: HashSet::default(), root_env: gh::Values::default() }
    }
}

pub fn translate(mut binder: Binder<'_>, progress: &mut Progress) -> gh::Job {
    let binder = &mut binder;
    calls::prepare_the_callee(binder);
    calls::work_out_the_defaults(binder);
    let mut job = start(binder);
    job.name = name(binder);
    job.condition = condition::condition(binder, &mut progress.strict);
    if let pipeline::Work::Replaced(replaced) = &binder.unit.job.work {
        return calling(binder, job, replaced);
    }
    settings::settings(binder, &mut job);
    if targets::are_mixed(binder) {
        job.container = None;
    }
    leg_runners::move_into_the_matrix(binder, &mut job);
    if !binder.unit.is_held_back() {
        variable_notes::note_variables(binder);
        agent_paths::note_in_variables(binder);
    }
    place_findings(binder, &mut job);
    steps::add_steps(binder, &mut job, progress);
    set_shells(binder, &mut job);
    programs::check(binder, &job);
    place_findings(binder, &mut job);

    calls::check_the_folders(binder);
    calls::describe_the_callee(binder, &mut job, progress);
    job.env = std::mem::take(&mut binder.environment.env);
    let mut permissions = gh::permissions_of(&job.steps);
    binder.plan.permissions.iter().for_each(|(scope, access)| gh::grant(&mut permissions, scope, access));
    job.permissions = Some(permissions);
    if job.continue_on_error.is_some() {
        binder.writes.exports.add_issue(host(Context::JOB_STATUS).is("failure"));
    }
    if binder.plan.writes("Build.BuildNumber") {
        binder.shared.build_number_setters.push(binder.unit.index);
    }
    binder.shared.exports.insert(binder.unit.index, std::mem::take(&mut binder.writes.exports));
    job
}

/// The job with what it takes from the graph. The first job of a stage gets the stage's comments.
fn start(binder: &Binder<'_>) -> gh::Job {
    let (unit, graph) = (binder.unit, binder.facts.graph);
    let (own, of_stage) = (&unit.job.written, &unit.stage(binder.facts.pipeline).written);
    let mut remarks: Vec<Remark> = Vec::new();
    for (member, written) in [(Member::Stage(unit.stage), of_stage), (graph.job_of(unit.index), own)] {
        if graph.units_of(member).start == unit.index {
            remarks.extend(Remark::comments(&written.comments));
        }
    }
    let is_first_hook = graph.units_of(graph.job_of(unit.index)).start == unit.index;
    let key_comments = unit.job.setting_comments.iter().filter(|_| is_first_hook);
    let templates = own.templates.iter().chain(&of_stage.templates).cloned().collect();
    gh::Job {
        id: unit.id.clone(),
        origin: gh::Origin { span: Some(own.span.clone()), templates },
        remarks,
        key_comments: key_comments.map(|(setting, lines)| (key_of(*setting), lines.clone())).collect(),
        needs: graph.needs(unit.index).into_iter().map(|need| graph.id(need).to_owned()).collect(),
        ..gh::Job::default()
    }
}

fn key_of(setting: pipeline::Setting) -> &'static str {
    use pipeline::Setting;
    match setting {
        Setting::Dependencies => "needs",
        Setting::Condition => "if",
        Setting::Strategy => "strategy",
        Setting::Pool => "runs-on",
        Setting::Container => "container",
        Setting::Environment => "environment",
        Setting::Timeout => "timeout-minutes",
        Setting::Variables => "env",
    }
}

/// Puts the findings about the job itself above it, and its `todo`s before its steps.
fn place_findings(binder: &mut Binder<'_>, job: &mut gh::Job) {
    let findings = binder.take_findings_of_the_job();
    let placed = binder.shared.findings.place(findings);
    job.remarks.extend(placed.remarks);
    job.steps.splice(0..0, placed.failing_steps);
}

/// `Stage / Job (hook) leg`, without the parts that the job lacks. `None` if that is just its id.
fn name(binder: &mut Binder<'_>) -> Option<gh::Value> {
    let (unit, stage) = (binder.unit, binder.unit.stage(binder.facts.pipeline));
    let shown = |display_name: &Expr, name: &Expr| {
        if display_name.is_empty() {
            name.stringified()
        } else {
            Expr::call(F::Coalesce, vec![display_name.stringified(), name.stringified()])
        }
    };
    let of_stage = shown(&stage.display_name, &stage.name_in_the_run);
    let of_job = shown(&unit.job.display_name, &unit.job.name_in_the_run);
    let is_just_the_stage = of_job.is_empty() || of_job == of_stage;
    let mut parts: Vec<Expr> = match (of_stage.is_empty(), is_just_the_stage) {
        (true, true) => vec![Expr::text(&unit.id)],
        (true, false) => vec![of_job],
        (false, true) => vec![of_stage],
        (false, false) => vec![of_stage, Expr::text(" / "), of_job],
    };
    if let Some(hook) = unit.hook.as_ref().filter(|hook| !hook.label.is_empty()) {
        parts.push(Expr::text(format!(" ({})", hook.label)));
    }
    if unit.is_held_back() {
        parts.push(Expr::text(" (held back)"));
    }
    if let Some(leg) = &binder.plan.matrix.leg_name {
        parts.extend([Expr::text(" "), leg.clone()]);
    }
    binder.label(&Expr::concat(parts), Key::JobSetting).filter(|name| name.constant() != Some(&unit.id))
}

/// The job as a call of the workflow that replaces its template.
fn calling(binder: &mut Binder<'_>, mut job: gh::Job, replaced: &Replaced) -> gh::Job {
    let with = replaced.with.iter().map(|(name, value)| (name.clone(), typed_input(binder, value).into())).collect();
    place_findings(binder, &mut job);
    if job.steps.is_empty() {
        job.call = Some(gh::Call { uses: replaced.uses.clone(), with, secrets: None });
    } else {
        // A call has no steps, and must not run with a condition or an input that could not be written.
        job.remarks.push(Remark::Comment(format!(" Once that is mended, this job is to call {}.", replaced.uses)));
        job.runs_on = binder.facts.server_labels();
    }
    job
}

/// A value for a called workflow's input, which has a type.
fn typed_input(binder: &mut Binder<'_>, value: &Expr) -> gh::Expr {
    match binder.bind_text(value, Key::JobSetting) {
        constant if let Some(flag @ ("true" | "false")) = constant.constant().as_deref() => gh::Expr::bare(flag),
        bound if bound.ty() == Type::Bool => binder.switch(value, Key::JobSetting).unwrap_or(gh::Expr::bare(false)),
        bound => binder.expr_at(&bound, Key::JobSetting),
    }
}

/// Names bash on the steps that count on it where it is not the runner's default, and lets `script` steps follow the leg.
fn set_shells(binder: &mut Binder<'_>, job: &mut gh::Job) {
    let has_other_default = !binder.plan.runner.windows.is_false() || job.container.is_some();
    if job.steps.iter().any(|step| step.shell.as_deref() == Some(script::NATIVE)) {
        let by_system = binder.plan.runner.windows.pick(Expr::text("cmd"), Expr::text(gh::LENIENT_BASH));
        job.shell = Some(binder.value(&by_system, Key::JobSetting));
    }
    for step in job.steps.iter_mut().filter(|step| step.is_script()) {
        if step.shell.as_deref() == Some(script::NATIVE) {
            step.shell = None;
        } else if step.shell.is_none() && has_other_default && !step.is_failing() {
            step.shell = Some(gh::LENIENT_BASH.to_owned());
        }
    }
}
