//! Writes a template of steps as a composite action, from its signature alone.

use super::inputs;
use super::matching::{Output, place};
use super::status::{self, Gate};
use crate::actions::{Action, Comparison, Context, Expr, InputKind, Job, LENIENT_BASH, Root, Step, Value, Values};
use crate::base::collections::{IndexMap, IndexSet};
use crate::translate::signature::{JobOutline, Signature, place_of};

pub struct ActionFile {
    pub action: Action,
    pub gate: Gate,
    pub reads: IndexSet<Context>,
    pub needs_the_helper: bool,
    pub outputs: Vec<Output>,
    /// The input for each secret and variable that its tasks read.
    pub settings: IndexMap<Context, String>,
}

fn outline_of(signature: &Signature) -> Result<&JobOutline, String> {
    signature.interface.jobs.first().ok_or_else(|| "it has no steps".to_owned())
}

/// The job that the template is by itself, without what its caller does. Its outputs are those of the action.
pub fn job_of(signature: &Signature) -> Result<Job, String> {
    let [job] = signature.workflow.jobs.as_slice() else {
        return Err("it needs a value that another job has to work out".to_owned());
    };
    let (mut job, outline) = (job.clone(), outline_of(signature)?);
    // The caller has checked out the sources and installed the helper.
    job.steps.retain(|step| step.origin.span.is_some() || step.uses.is_none());
    job.outputs.clear();
    for read in &outline.outputs {
        let Context::Step(id, _) = read else { continue };
        let is_shared = outline.outputs.iter().any(|other| other != read && other.last_name() == read.last_name());
        let name = if is_shared { format!("{id}-{}", read.last_name()) } else { read.last_name().to_owned() };
        if job.steps.iter().any(|step| step.id.as_ref() == Some(id)) {
            job.outputs.insert(name, read.clone().into());
        }
    }
    Ok(job)
}

impl ActionFile {
    /// The action with the steps of `job`, which is [`job_of`] with calls in it.
    pub fn with_steps_of(&self, job: &Job, signature: &Signature) -> Result<Action, String> {
        let mut steps = spelt_out(job, outline_of(signature)?, signature);
        read_inputs_as_text(&mut steps, &self.settings, signature);
        steps.splice(0..0, inputs::check_of_closed_parameters(signature, shell_of(signature)));
        if self.gate == Gate::Own {
            status::read_from_input(&mut steps);
        }
        Ok(Action { steps, outputs: job.outputs.clone(), ..self.action.clone() })
    }
}

/// `Err` says why the template cannot be an action.
pub fn build(signature: &Signature) -> Result<ActionFile, String> {
    let (job, outline) = (&job_of(signature)?, outline_of(signature)?);
    check_form(job, outline)?;
    let mut steps = spelt_out(job, outline, signature);
    let settings = inputs_for_settings(&steps, signature);
    read_inputs_as_text(&mut steps, &settings, signature);
    if steps.iter().flat_map(|step| &step.run).any(|script| script.limit_passed().is_some()) {
        return Err("with inputs in it, a script would pass GitHub's limit of 21,000 characters".to_owned());
    }

    let gates = steps.iter().filter(|step| step.origin.span.is_some()).map(Gate::of).collect::<Option<Vec<Gate>>>();
    let gates = gates.ok_or("a step reads how the job has gone, which does not change while an action runs")?;
    let gate =
        gates.iter().copied().reduce(|all, own| if all == own { all } else { Gate::Own }).unwrap_or(Gate::Success);
    let reads: IndexSet<Context> = steps.iter().flat_map(Step::reads).cloned().collect();
    let mut declared = inputs::declare(signature, &reads);
    declared.extend(settings.iter().map(|(read, name)| {
        let kind = if read.root() == Root::Secrets { "secret" } else { "variable" };
        inputs::optional(name, format!("The {kind} that a task reads as `{}`.", read.last_name()))
    }));
    steps.splice(0..0, inputs::check_of_closed_parameters(signature, shell_of(signature)));
    declared.extend((gate == Gate::Own).then(|| status::read_from_input(&mut steps)));

    let output = |(name, value): (&String, &Value)| {
        let Context::Step(id, field) = value.exprs().next()?.as_context()? else { return None };
        let place = steps.iter().find(|step| step.id.as_ref() == Some(id)).map(place)?;
        Some(Output { name: name.clone(), job: job.id.clone(), place, field: field.clone() })
    };
    let outputs: Vec<Output> = job.outputs.iter().filter_map(output).collect();
    let action = Action {
        comments: signature.workflow.comments.clone(),
        name: String::new(),
        description: format!("Steps of the template {}", signature.template.name()),
        inputs: declared,
        outputs: job.outputs.clone(),
        steps,
    };
    let needs_the_helper = !signature.helper_commands.is_empty();
    Ok(ActionFile { action, gate, reads, needs_the_helper, outputs, settings })
}

/// One that any runner of the action's system has.
fn shell_of(signature: &Signature) -> &'static str {
    if signature.callee.variant.is_windows { "cmd" } else { "bash" }
}

fn check_form(job: &Job, outline: &JobOutline) -> Result<(), String> {
    let ends_the_job = outline.steps.iter().flat_map(|step| &step.parts).any(|part| part.runs_at_the_end);
    let why = if job.steps.iter().any(|step| step.timeout_minutes.is_some()) {
        "a step of an action cannot have a timeout"
    } else if ends_the_job || job.steps.iter().any(|step| step.effects.stages_uploads) {
        "one of its steps has work to do at the end of the job"
    } else if job.environment.is_some() {
        "it waits for an approval, which only a job can"
    } else if job.container.is_some() || job.strategy.is_some() || !job.services.is_empty() {
        "it has a job's settings beside its steps"
    } else {
        return Ok(());
    };
    Err(why.to_owned())
}

/// An action has no `env` and no defaults, so each step gets what it needs of them.
fn spelt_out(job: &Job, outline: &JobOutline, signature: &Signature) -> Vec<Step> {
    let mut steps = job.steps.clone();
    let mut env: Values = signature.workflow.env.values.clone();
    env.extend(job.env.values.clone());
    env.retain(|name, _| !job.steps.iter().any(|step| step.effects.sets.contains(name)));
    // The caller exports its own variables, and knows which of them are secrets.
    let is_the_callers = |value: &Value| {
        let mut own = signature.interface.variables.values().filter(|read| !read.is_predefined);
        own.any(|read| value.exprs().flat_map(Expr::contexts).any(|other| *other == Context::Input(read.input.clone())))
    };
    let shell = job.shell.as_ref().and_then(Value::constant).or(signature.workflow.shell.as_deref());
    let may_set_any = outline.steps.iter().flat_map(|step| &step.parts).any(|part| part.is_open_writer);
    for step in &mut steps {
        let own_env: Vec<String> = step.env.keys().cloned().collect();
        let value_of = |read: &Context| match read {
            Context::Env(name) if !own_env.contains(name) => {
                env.get(name).map(|value| match may_set_any && is_the_callers(value) {
                    true => Expr::any([read.clone().into(), value.to_expr()]),
                    false => value.to_expr(),
                })
            }
            _ => None,
        };
        for expr in step.exprs_mut() {
            expr.replace_contexts(&value_of);
            expr.visit_mut(&mut |part| {
                if let Expr::Or(options) = part
                    && let Expr::Or(mut flat) = Expr::any(options.clone())
                {
                    flat.dedup();
                    *options = flat;
                }
            });
        }
        let planned = outline.steps.iter().filter(|planned| place_of(planned.span.as_ref()) == place(step));
        let mentioned: Vec<&String> =
            planned.flat_map(|planned| &planned.parts).flat_map(|part| &part.mentions).collect();
        for (name, value) in &env {
            let is_wanted = match outline.exported.contains(name) {
                true => mentioned.contains(&name) && !is_the_callers(value),
                false => step.run.is_some(),
            };
            // GitHub refuses two names that differ only in letter case.
            if is_wanted && !own_env.iter().any(|own| own.eq_ignore_ascii_case(name)) {
                step.env.insert(name.clone(), value.clone());
            }
        }
        if step.run.is_some() {
            step.shell.get_or_insert_with(|| shell.unwrap_or(LENIENT_BASH).to_owned());
            step.working_directory = step.working_directory.take().or_else(|| job.working_directory.clone());
        }
    }
    steps
}

/// An action can read neither `secrets` nor `vars`. Gives the input for each that the steps read.
fn inputs_for_settings(steps: &[Step], signature: &Signature) -> IndexMap<Context, String> {
    let token = Context::Secret("GITHUB_TOKEN".to_owned());
    let reads: IndexSet<Context> = steps.iter().flat_map(Step::reads).cloned().collect();
    let input_for = |read: &Context| match read {
        Context::Variable(name) if reads.contains(&Context::Secret(name.clone())) => Some(format!("{name}-variable")),
        Context::Secret(name) | Context::Variable(name) if *read != token => Some(name.clone()),
        _ => None,
    };
    let is_taken = |name: &String| {
        let parameters = signature.workflow.on.inputs.iter().map(|input| &input.name);
        let mut names = parameters.chain(signature.interface.variables.values().map(|read| &read.input));
        names.any(|other| other.eq_ignore_ascii_case(name))
    };
    let free = |name: String| if is_taken(&name) { format!("{name}-of-a-task") } else { name };
    reads.iter().filter_map(|read| Some((read.clone(), free(input_for(read)?)))).collect()
}

/// An action gets every input as text.
fn read_inputs_as_text(steps: &mut [Step], settings: &IndexMap<Context, String>, signature: &Signature) {
    let token = Context::Secret("GITHUB_TOKEN".to_owned());
    let typed = |read: &Context| match read {
        Context::Input(name) => match signature.workflow.on.inputs.iter().find(|input| input.name == *name)?.kind {
            InputKind::Boolean => Some(Expr::from(read.clone()).compare(Comparison::Eq, Expr::text("true"))),
            InputKind::Number => Some(as_a_number(read.clone().into(), signature.callee.is_published)),
            _ => None,
        },
        _ if *read == token => Some(Context::github("token").into()),
        _ => settings.get(read).map(|name| Context::Input(name.clone()).into()),
    };
    for expr in steps.iter_mut().flat_map(Step::exprs_mut) {
        expr.replace_contexts(&typed);
        expr.visit_mut(&mut |part| match part {
            Expr::Not(test) if matches!(**test, Expr::Compare(..)) => *part = (**test).clone().negated(),
            Expr::Compare(Comparison::Eq, test, wanted)
                if matches!(**test, Expr::Compare(..)) && **wanted == Expr::bare(true) =>
            {
                *part = (**test).clone();
            }
            _ => {}
        });
    }
}

/// JSON may also be a text, which would then be pasted. Only a number is greater than another, and all else fails.
fn as_a_number(input: Expr, is_checked: bool) -> Expr {
    let text = Expr::any([input.clone(), Expr::text("0")]);
    let is_a_number = input.compare(Comparison::Gt, Expr::bare("-1e99"));
    let checked = || Expr::any([Expr::all([is_a_number, text.clone()]), Expr::text("no number")]);
    Expr::call("fromJSON", [if is_checked { checked() } else { text.clone() }])
}
