//! Finds the inputs of a workflow whose text a shell would parse.

use std::collections::BTreeSet;

use crate::actions::{Context, Expr, Job, Matrix, Piece, Step, StepKind, Value, Values, Workflow};
use crate::base::collections::HashMap;
use crate::scripts::evaluation::{evaluated_variables, files_run};

/// By the name of an environment variable, the inputs whose text it may hold.
type Holders<'w> = HashMap<&'w str, Vec<&'w str>>;

pub fn pasted_inputs(workflow: &Workflow) -> BTreeSet<String> {
    workflow.jobs.iter().flat_map(|job| pasted_in(job, workflow)).map(str::to_owned).collect()
}

/// The inputs that reach a script as data, which the script then runs as code by itself.
pub fn evaluated_inputs(workflow: &Workflow) -> BTreeSet<&str> {
    let mut evaluated: BTreeSet<&str> = BTreeSet::new();
    for job in &workflow.jobs {
        let mut holders = holders_of(job, workflow);
        let scripts = job.steps.iter().filter_map(|step| step.run.as_ref());
        let run_files: BTreeSet<String> = scripts.flat_map(|script| files_run(&as_shell_text(script))).collect();
        for step in &job.steps {
            let in_step = with_env(holders.clone(), &step.env);
            let Some(script) = step.run.as_ref().filter(|_| !in_step.is_empty()) else { continue };
            if step.origin.span.is_some() && matches!(step.kind, StepKind::Work) {
                let names: Vec<&str> = in_step.keys().copied().collect();
                let found = evaluated_variables(&as_shell_text(script), &names, &run_files);
                evaluated.extend(found.into_iter().filter_map(|name| in_step.get(name)).flatten());
            }
            let given: Vec<&str> = step.env.values().flat_map(|value| inputs_in(value, &holders)).collect();
            holders.extend(step.effects.sets.iter().map(|name| (name.as_str(), given.clone())));
        }
    }
    evaluated
}

/// The script with each expression as one word, since its operators and quotes are not the shell's.
fn as_shell_text(script: &Value) -> String {
    let text = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Expr(expr) => expr.to_string().replace([' ', '&', '|', '>', '\'', '"'], ","),
    };
    script.pieces().iter().map(text).collect()
}

/// Stands among the holders for every value of the job's matrix.
const MATRIX: &str = "matrix.*";

fn holders_of<'w>(job: &'w Job, workflow: &'w Workflow) -> Holders<'w> {
    let mut holders = Holders::default();
    if let Some(Matrix::ComputedAxis(_, items)) = job.strategy.as_ref().map(|strategy| &strategy.matrix) {
        let input = |read: &'w Context| if let Context::Input(name) = read { Some(name.as_str()) } else { None };
        holders.insert(MATRIX, items.contexts().into_iter().filter_map(input).collect());
    }
    with_env(with_env(holders, &workflow.env.values), &job.env.values)
}

fn pasted_in<'w>(job: &'w Job, workflow: &'w Workflow) -> Vec<&'w str> {
    let mut holders = holders_of(job, workflow);
    let mut pasted: Vec<&str> = Vec::new();
    for step in &job.steps {
        let in_step = with_env(holders.clone(), &step.env);
        let Some(script) = &step.run else { continue };
        pasted.extend(inputs_in(script, &in_step));
        if is_for_cmd(step, job) {
            // cmd parses what it expands with `%`, and not what it expands with `!`.
            let text = script.to_string().to_uppercase();
            pasted.extend(
                in_step.iter().filter(|(name, _)| text.contains(&format!("%{name}%"))).flat_map(|(_, held)| held),
            );
        }
        if let StepKind::SetVariables(_) = step.kind {
            let given: Vec<&str> = step.env.values().flat_map(|value| inputs_in(value, &holders)).collect();
            holders.extend(step.effects.sets.iter().map(|name| (name.as_str(), given.clone())));
        }
    }
    pasted
}

fn is_for_cmd(step: &Step, job: &Job) -> bool {
    let shell = step.shell.clone().or_else(|| job.shell.as_ref().map(ToString::to_string));
    shell.is_some_and(|shell| shell.split([' ', '\'']).any(|word| word == "cmd"))
}

fn with_env<'w>(mut holders: Holders<'w>, env: &'w Values) -> Holders<'w> {
    let added: Vec<(&str, Vec<&str>)> =
        env.iter().map(|(name, value)| (name.as_str(), inputs_in(value, &holders))).collect();
    holders.extend(added.into_iter().filter(|(_, inputs)| !inputs.is_empty()));
    holders
}

fn inputs_in<'w>(value: &'w Value, holders: &Holders<'w>) -> Vec<&'w str> {
    let inputs = |read: &'w Context| match read {
        Context::Input(name) => vec![name.as_str()],
        Context::Env(name) => holders.get(name.as_str()).cloned().unwrap_or_default(),
        Context::Matrix(_) => holders.get(MATRIX).cloned().unwrap_or_default(),
        _ => Vec::new(),
    };
    value.exprs().flat_map(sources_of_text).flat_map(inputs).collect()
}

/// The contexts whose text can become the expression's value.
fn sources_of_text(expr: &Expr) -> Vec<&Context> {
    match expr {
        Expr::Context(context) => vec![context],
        Expr::And(items) => items.last().map(sources_of_text).unwrap_or_default(),
        Expr::Or(items) => items.iter().flat_map(sources_of_text).collect(),
        Expr::Index(base, _) => sources_of_text(base),
        Expr::Call(name, args) if ["format", "join", "toJSON", "fromJSON"].contains(&name.as_str()) => {
            args.iter().flat_map(sources_of_text).collect()
        }
        _ => Vec::new(),
    }
}
