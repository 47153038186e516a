//! Writes a template of jobs or stages as a reusable workflow, from its signature alone.

use super::inputs;
use super::matching::{Output, place};
use crate::actions::{
    self as gh, Comparison, Context, Expr, Input, Job, LENIENT_BASH, Permissions, Root, Step, Values, Workflow, grant,
};
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::conversion::JobSummary;
use crate::translate::setting_name;
use crate::translate::signature::{FOLDERS, JobOutline, RUNNER_INPUT, Signature, place_of};

pub struct WorkflowFile {
    pub workflow: Workflow,
    pub outputs: Vec<Output>,
    pub reads: IndexSet<Context>,
    /// The input that holds the caller's other variables.
    pub variables_input: String,
    /// The input for each variable of a connection that a parameter names.
    pub settings: IndexMap<Context, String>,
    /// The inputs that a call takes from the steps that it replaces.
    pub surroundings: Vec<String>,
    /// What a call must grant, if the file states its jobs' permissions.
    pub permissions: Option<Permissions>,
}

/// `Err` says why the template cannot be a reusable workflow.
pub fn build(signature: &Signature) -> Result<WorkflowFile, String> {
    let mut workflow = Workflow { run_name: None, concurrency: None, ..signature.workflow.clone() };
    let outline_of = |job: &Job| signature.interface.jobs.iter().find(|outline| outline.id == job.id);
    for job in &workflow.jobs {
        if job.call.is_some() {
            return Err("it uses a template that the config replaces".to_owned());
        }
    }
    let settings = inputs_for_connections(&workflow, signature);
    read_from_inputs(&mut workflow, &settings);
    let reads = reads_of(&workflow);
    let mut declared = inputs::declare(signature, &reads);
    let mut surroundings = inputs::of_the_surroundings(signature, &reads);
    surroundings.retain(|name| !settings.values().any(|other| other == name));
    declared
        .extend(settings.values().map(|name| inputs::optional(name, "A field of a service connection.".to_owned())));

    let is_taken = declared.iter().any(|input| input.name.eq_ignore_ascii_case("variables"));
    let variables_input = if is_taken { "caller-variables" } else { "variables" }.to_owned();
    let (mut outputs, mut values): (Vec<Output>, Values) = Default::default();
    let is_alone = workflow.jobs.len() == 1;
    for job in &mut workflow.jobs {
        let Some(outline) = outline_of(job) else { continue };
        declare_outputs(job, outline, is_alone, &mut outputs, &mut values);
        read_the_branch_from_the_env(job);
        let mut exporting = exporting_step(&variables_input, job, outline);
        let default = job.shell.as_ref().map_or(workflow.shell.as_deref(), gh::Value::constant);
        exporting.shell.take_if(|shell| Some(shell.as_str()) == default);
        job.steps.insert(0, exporting);
        let shell = if outline.is_windows { "cmd" } else { "bash" };
        let working_directory = job.working_directory.is_some().then(|| ".".into());
        let check = inputs::check_of_closed_parameters(signature, shell);
        job.steps.splice(0..0, check.map(|step| Step { working_directory, ..step }));
        if outline.inherits_pool {
            job.runs_on = vec![Expr::call("fromJSON", [Context::Input(RUNNER_INPUT.to_owned()).into()]).into()];
        }
        // The call's name is shown before it.
        job.name.take_if(|_| is_alone && job.strategy.is_none());
    }
    if signature.interface.jobs.iter().any(|job| job.inherits_pool) {
        let system = if signature.callee.variant.is_windows { "windows" } else { "ubuntu" };
        let input = inputs::optional(RUNNER_INPUT, "The labels of the runner, as a JSON list.".to_owned());
        declared.push(Input { default: Some(format!("[\"{system}-latest\"]").into()), ..input });
    }
    let description =
        "Lines of NAME=value that every step gets in its environment. They can change what a script runs.";
    declared.push(inputs::optional(&variables_input, description.to_owned()));

    let secret = |read: &Context| match read {
        Context::Secret(name) if name != "GITHUB_TOKEN" => Some(name.clone()),
        _ => None,
    };
    let call = Some(gh::Callable { secrets: reads.iter().filter_map(secret).collect(), outputs: values });
    workflow.on = gh::Events { call, inputs: declared, ..gh::Events::default() };
    let permissions = permissions_to_grant(&mut workflow);
    Ok(WorkflowFile { workflow, outputs, reads, variables_input, settings, surroundings, permissions })
}

impl WorkflowFile {
    /// For the calls that have been put into `workflow`, which is this file's.
    pub fn read_connections_from_inputs(&self, workflow: &mut Workflow) {
        read_from_inputs(workflow, &self.settings);
    }
}

/// The file's jobs, with the names under which they report.
pub fn summaries(file: &WorkflowFile, signature: &Signature) -> Vec<JobSummary> {
    let is_unnamed = |id: &String| {
        file.workflow.jobs.iter().any(|job| job.id == *id && job.name.is_none() && job.strategy.is_none())
    };
    let summary = |job: &JobSummary| {
        if is_unnamed(&job.id) { JobSummary { checks: vec![job.id.clone()], ..job.clone() } } else { job.clone() }
    };
    signature.jobs.iter().map(summary).collect()
}

fn reads_of(workflow: &Workflow) -> IndexSet<Context> {
    let of_env = workflow.env.values.values().flat_map(|value| value.exprs()).flat_map(Expr::contexts);
    of_env.chain(workflow.jobs.iter().flat_map(Job::reads)).cloned().collect()
}

/// Each caller has another connection, and `vars` cannot be passed under another name as secrets can.
fn inputs_for_connections(workflow: &Workflow, signature: &Signature) -> IndexMap<Context, String> {
    let prefixes: Vec<String> =
        signature.callee.connections.iter().map(|name| setting_name(&format!("{name}_"))).collect();
    let input = |read: Context| match &read {
        Context::Variable(name) if prefixes.iter().any(|prefix| name.starts_with(prefix)) => {
            Some((read.clone(), name.clone()))
        }
        _ => None,
    };
    reads_of(workflow).into_iter().filter_map(input).collect()
}

fn read_from_inputs(workflow: &mut Workflow, settings: &IndexMap<Context, String>) {
    let from_input = |read: &Context| settings.get(read).map(|name| Context::Input(name.clone()).into());
    workflow.jobs.iter_mut().flat_map(Job::exprs_mut).for_each(|expr| expr.replace_contexts(&from_input));
}

/// The branch is a long expression in a file that a pipeline trigger may reach. No step can change that variable.
fn read_the_branch_from_the_env(job: &mut Job) {
    const NAME: &str = "BUILD_SOURCEBRANCH";
    let branch = job.env.values.get(NAME).map(gh::Value::to_expr).filter(|branch| branch.children().next().is_some());
    let Some(branch) = branch.filter(|branch| branch.contexts().iter().all(|read| read.root() == Root::Github)) else {
        return;
    };
    for step in job.steps.iter_mut().filter(|step| !step.env.keys().any(|own| own.eq_ignore_ascii_case(NAME))) {
        for expr in step
            .condition
            .iter_mut()
            .chain(step.env.values_mut().chain(step.with.values_mut()).flat_map(gh::Value::exprs_mut))
        {
            expr.visit_mut(&mut |part| {
                if *part == branch {
                    *part = Context::Env(NAME.to_owned()).into();
                }
            });
        }
    }
}

/// Another job can read each output variable of a named step, so the file gives them all.
fn declare_outputs(
    job: &mut Job,
    outline: &JobOutline,
    is_alone: bool,
    outputs: &mut Vec<Output>,
    values: &mut Values,
) {
    for read in outline.outputs.iter().filter(|_| job.strategy.is_none()) {
        let Context::Step(id, field) = read else { continue };
        let Some(place) = job.steps.iter().find(|step| step.id.as_ref() == Some(id)).map(place) else { continue };
        if !outline.steps.iter().any(|step| place_of(step.span.as_ref()) == place && !step.name.is_empty()) {
            continue;
        }
        let value = gh::Value::from(read.clone());
        let short = read.last_name().to_owned();
        let is_free = job.outputs.get(&short).is_none_or(|other| *other == value);
        let of_job = if is_free { short } else { format!("{id}-{short}") };
        job.outputs.insert(of_job.clone(), value);
        let name = if is_alone { of_job.clone() } else { format!("{}-{of_job}", job.id) };
        values.insert(name.clone(), Context::CalledJob(job.id.clone(), gh::Field::Output(of_job)).into());
        outputs.push(Output { name, job: job.id.clone(), place, field: field.clone() });
    }
}

/// Azure exports the pipeline's variables to every step, and a called workflow does not get its caller's `env`.
fn exporting_step(input: &str, job: &Job, outline: &JobOutline) -> Step {
    let lines = Expr::from(Context::Input(input.to_owned()));
    let step = if outline.is_windows {
        // A private Windows runner may have no bash.
        let replaced: String = FOLDERS.iter().map(|(_, name)| format!(".Replace('@{name}@', $env:{name})")).collect();
        Step::running(format!("[IO.File]::AppendAllText($env:GITHUB_ENV, $env:VARIABLES{replaced})"), "powershell")
    } else {
        let replaced: String =
            FOLDERS.iter().map(|(_, name)| format!("VARIABLES=${{VARIABLES//@{name}@/\"${name}\"}}\n")).collect();
        Step::running(format!("{replaced}printf '%s' \"$VARIABLES\" >> \"$GITHUB_ENV\"\n"), LENIENT_BASH)
    };
    Step {
        condition: Some(lines.clone().compare(Comparison::Ne, Expr::text(""))),
        env: Values::from_iter([("VARIABLES".to_owned(), lines.into())]),
        working_directory: job.working_directory.is_some().then(|| ".".into()),
        ..step.named("Set the caller's variables").for_set_up()
    }
}

/// A file with one job states no permissions, so that a call grants only those of the branches that it takes.
fn permissions_to_grant(workflow: &mut Workflow) -> Option<Permissions> {
    if let [only] = workflow.jobs.as_mut_slice() {
        let needed = only.permissions.take().into_iter().flatten().map(|(scope, access)| format!("{scope}: {access}"));
        let needed: Vec<String> = needed.collect();
        if !needed.is_empty() {
            only.comments
                .push(format!(" The call grants what its steps need, which is at most {}.", needed.join(", ")));
        }
        workflow.permissions.clear();
        return None;
    }
    let mut all = workflow.permissions.clone();
    for (scope, access) in workflow.jobs.iter().flat_map(|job| job.permissions.iter().flatten()) {
        grant(&mut all, scope, access);
    }
    Some(all)
}
