//! Translates a pipeline into a workflow. Knows nothing of YAML text.
//!
//! Every job is planned before any is translated, since artifacts, variable groups and the clock are shared. Jobs
//! are then translated in the order in which they run, so that a job can see what those before it give. Last, the
//! styling pass writes bash and comments.

mod bind;
mod callee;
mod checklist;
mod connect;
mod exports;
mod exposure;
mod facts;
mod filters;
mod findings;
mod gate;
mod graph;
mod job;
pub mod mapping;
mod names;
mod paths;
mod plan;
mod project;
pub mod rehearsal;
mod script;
mod shared;
pub mod signature;
mod status;
pub mod style;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod triggers;
mod units;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub use bind::at_template_time;
pub use callee::prepare_callee;
pub use connect::drop_unread_gates;
pub use findings::failing_step_for;
pub use job::parameters_taken_as_code;
pub use names::{env_name, identifier, setting_name};
pub use project::{Entry, Project};

use crate::actions::{self as gh, Remark};
use crate::azure::diagnostics::Diagnostics;
use crate::azure::pipeline::Pipeline;
use crate::base::collections::{HashMap, HashSet, IndexSet};
use crate::base::conversion::{JobSummary, Requirement};
use crate::base::finding::Finding;
use crate::base::unique::Unique;
use crate::base::work;
use crate::scripts::ScriptReader;
use bind::{Binder, Overview};
use checklist::Checklist;
use facts::PipelineFacts;
use findings::Findings;
use gate::Gates;
use graph::Graph;
use job::Progress;
use plan::Plan;
use shared::Shared;

pub struct Translated {
    pub workflow: gh::Workflow,
    pub requirements: Vec<Requirement>,
    pub jobs: Vec<JobSummary>,
    /// The names of the task mappings that were used.
    pub tasks: Vec<String>,
    /// `run`, and the tools of the helper that steps call. Empty if the helper comes from another repository.
    pub helper_commands: BTreeSet<String>,
    /// The uses of templates that should become calls, an outer one before those in it.
    pub uses: Vec<signature::Use>,
    /// Empty unless a template was translated by itself.
    pub interface: signature::Interface,
}

pub fn translate(
    pipeline: &Pipeline,
    entry: Entry<'_>,
    project: &Project<'_>,
    scripts: &ScriptReader,
    diagnostics: &mut Diagnostics,
) -> Result<Translated, Finding> {
    let mut job_ids = Unique::default();
    let units = units::units(pipeline, entry.role.callee.is_some(), &mut job_ids);
    units::check_counts(&units)?;
    let graph = Graph::new(pipeline, units, &mut job_ids, &mut diagnostics.findings)?;
    let aliases = pipeline.resources.repositories.iter().map(|repository| repository.alias.clone());
    // GitHub limits the number of inputs only for a run that is started by hand.
    let input_names = match entry.role.callee {
        Some(_) => triggers::input_names(pipeline, &mut Diagnostics::default()),
        None => triggers::input_names(pipeline, diagnostics),
    };
    let facts = PipelineFacts {
        project,
        entry,
        pipeline,
        graph: &graph,
        scripts,
        input_names,
        has_automatic_trigger: false,
        output_steps: facts::output_steps(pipeline),
        signs_of_windows: Default::default(),
        script_repos: aliases.filter(|alias| project.files.has_repo(alias)).collect(),
    };
    let mut shared = Shared {
        findings: Findings::new(std::mem::take(diagnostics)),
        checklist: Checklist::default(),
        gates: Gates::new(job_ids),
        exports: HashMap::default(),
        uses: Vec::new(),
        interface: signature::Interface::default(),
        build_number_setters: Vec::new(),
        generated_scripts: Vec::new(),
    };
    let translated = translate_with(facts, &mut shared);
    // The caller needs these after an error too: they say which parameters to fix for the next pass.
    *diagnostics = shared.findings.diagnostics;
    translated
}

fn translate_with(facts: PipelineFacts<'_>, shared: &mut Shared) -> Result<Translated, Finding> {
    let of_earlier_stages = std::mem::take(&mut shared.findings.diagnostics.findings);
    let (on, has_automatic_trigger) = triggers::events(&facts, &mut shared.findings);
    let facts = &PipelineFacts { has_automatic_trigger, ..facts };
    let concurrency = triggers::concurrency(facts, &on).map_err(|error| error.at(&facts.pipeline.span))?;
    let name = facts.entry.workflow_name.to_owned();
    let mut workflow = gh::Workflow { name, concurrency, on, ..gh::Workflow::default() };

    let mut plans: Vec<Plan<'_>> = Vec::new();
    for unit in &facts.graph.units {
        plans.push(Plan::new(facts, shared, unit));
        work::check(&unit.job.written.span)?;
    }
    let tasks: IndexSet<String> = plans.iter().flat_map(|plan| plan.tasks.iter().cloned()).collect();
    let progress = add_jobs(&mut workflow, plans, facts, shared)?;
    if let Some(error) = shared.findings.error.take() {
        return Err(error);
    }
    exposure::note_exposure(&workflow, facts.pipeline, &mut shared.findings);
    add_header(&mut workflow, facts.pipeline, shared.findings.place_at_the_top(of_earlier_stages));
    add_gates(&mut workflow, facts, shared);

    let units: HashMap<&str, &units::Unit<'_>> =
        facts.graph.units.iter().map(|unit| (unit.id.as_str(), unit)).collect();
    let mut jobs: Vec<JobSummary> = Vec::new();
    for job in &mut workflow.jobs {
        let unit = units.get(job.id.as_str()).copied();
        let is_named = |id: &str| unit.is_some_and(|unit| progress.named_steps.contains(&(unit.index, id.to_owned())));
        connect::drop_unread_ids(job, &is_named);
        connect::drop_forms_that_never_run(job);
        shared.checklist.require_settings(job);
        jobs.push(summary::summary(job, unit, facts.pipeline));
    }
    let steps = workflow.jobs.iter().flat_map(|job| &job.steps);
    let helper_commands = steps
        .filter(|_| facts.config().helper.is_none())
        .flat_map(|step| step.effects.helper_commands.iter().cloned())
        .collect();
    style::finish(&mut workflow, &progress.root_env, facts.config());
    let requirements =
        std::mem::take(&mut shared.checklist).finish(facts.organisation(), &mut shared.findings.diagnostics);
    let (uses, interface) = (std::mem::take(&mut shared.uses), std::mem::take(&mut shared.interface));
    Ok(Translated {
        workflow,
        requirements,
        jobs,
        tasks: tasks.into_iter().collect(),
        helper_commands,
        uses,
        interface,
    })
}

/// Translates the jobs in the order in which they run, and adds them in the order in which they are written.
fn add_jobs<'a>(
    workflow: &mut gh::Workflow,
    mut plans: Vec<Plan<'a>>,
    facts: &PipelineFacts<'a>,
    shared: &mut Shared,
) -> Result<Progress, Finding> {
    let overview = Overview::new(&plans, facts);
    let mut progress = Progress::new(facts.graph, &mut plans);
    let mut plans: HashMap<usize, Plan<'_>> = plans.into_iter().enumerate().collect();
    let mut jobs: BTreeMap<usize, gh::Job> = BTreeMap::new();
    for &index in &facts.graph.order {
        let (Some(plan), Some(unit)) = (plans.remove(&index), facts.graph.units.get(index)) else { continue };
        let mut binder = Binder::new(facts, &overview, shared, unit, plan);
        if jobs.is_empty() {
            workflow.run_name = binder.run_name();
        }
        jobs.insert(index, job::translate(binder, &mut progress));
        work::check(&unit.job.written.span)?;
    }
    for (index, mut job) in jobs {
        if let Some(exports) = shared.exports.remove(&index) {
            job.outputs = exports.declared;
        }
        workflow.jobs.push(job);
    }
    Ok(progress)
}

/// Puts the findings about the whole pipeline at the top, and its `todo`s in the way of each first job.
fn add_header(workflow: &mut gh::Workflow, pipeline: &Pipeline, placed: findings::Placed) {
    workflow.remarks.push(Remark::Comment(format!(" Converted from {} by ado2gha.", pipeline.span.file.name())));
    workflow.remarks.extend(Remark::comments(&pipeline.header).chain(placed.remarks));
    for job in workflow.jobs.iter_mut().filter(|job| job.needs.is_empty() && job.call.is_none()) {
        // The job's default folder may not exist yet.
        let working_directory: Option<gh::Value> = job.working_directory.as_ref().map(|_| ".".into());
        let in_workspace = |step: &gh::Step| gh::Step { working_directory: working_directory.clone(), ..step.clone() };
        job.steps.splice(0..0, placed.failing_steps.iter().map(in_workspace));
    }
}

/// Puts each gate after the last job that it waits for, and makes every job wait for those that it reads.
fn add_gates(workflow: &mut gh::Workflow, facts: &PipelineFacts<'_>, shared: &mut Shared) {
    let runs_on = facts.server_labels();
    let mut gates = std::mem::replace(&mut shared.gates, Gates::new(Unique::default())).into_jobs(&runs_on);
    gates.extend(facts.graph.verdict_jobs().map(|(id, needs)| gate::verdict_job(id, needs, &runs_on)));
    let ids: HashSet<String> = gates.iter().map(|gate| gate.id.clone()).collect();
    for gate in gates.into_iter().rev() {
        let after = workflow.jobs.iter().rposition(|job| gate.needs.contains(&job.id)).map_or(0, |last| last + 1);
        shared.checklist.share_origins_with(&gate);
        workflow.jobs.insert(after, gate);
    }
    // A call stands outside any job, so it needs a gate for what the use works out in its own job.
    let uses = shared.uses.iter().filter(|used| used.form == signature::Form::Workflow);
    let calls = uses.flat_map(|used| used.alone.iter().chain([&used.call])).flatten();
    let passed = calls.flat_map(|call| {
        call.with.iter().filter(|(name, _)| !call.unread.contains(*name)).chain(&call.other_variables)
    });
    let reads = passed.flat_map(|(_, value)| value.exprs()).flat_map(gh::Expr::contexts);
    let of_gates = reads.filter(|read| matches!(read, gh::Context::Need(id, _) if ids.contains(id)));
    connect::connect(&mut workflow.jobs, &ids, of_gates.cloned().collect());
}
