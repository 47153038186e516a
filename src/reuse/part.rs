//! Moves jobs of a workflow, as they are, into a workflow of their own.

use std::collections::BTreeSet;

use super::calls::{self, Replacement};
use super::conditions::{always, outlives_cancelling};
use super::graph::Graph;
use crate::actions::{self as gh, Context, Expr, Field, Input, InputKind, Job, Root, Values, Workflow};
use crate::base::collections::{HashMap, IndexMap};
use crate::base::unique::Unique;
use crate::translate::style::tidy;
use crate::translate::{Translated, identifier};

pub struct Part {
    pub workflow: Workflow,
    /// Its call has no `uses` yet.
    pub replacement: Replacement,
}

/// Whether a job can move. One that calls another workflow would nest the calls, and hide its secrets from us.
pub fn can_move(job: &Job) -> bool {
    let reads_a_whole_context =
        |read: &&Context| matches!(read, Context::All(Root::Needs | Root::Inputs | Root::Secrets));
    job.call.as_ref().is_none_or(|call| call.secrets.is_some()) && !job.reads().iter().any(reads_a_whole_context)
}

pub fn part(translated: &Translated, graph: &Graph<'_>, indexes: &[usize], name: &str) -> Option<Part> {
    let (whole, start, originals) = (&translated.workflow, graph.start(indexes)?, graph.pick(indexes));
    let first = originals.first()?;
    let is_inside = |id: &String| originals.iter().any(|job| job.id == *id);
    let mut workflow = Workflow {
        name: name.to_owned(),
        permissions: whole.permissions.clone(),
        env: whole.env.clone(),
        shell: whole.shell.clone(),
        jobs: originals.iter().map(|job| (*job).clone()).collect(),
        ..Workflow::default()
    };
    for job in &mut workflow.jobs {
        job.needs.retain(is_inside);
        if job.needs.is_empty() && !start.keeps_conditions {
            // The call decides whether it starts, but a job's own `if` whether cancelling the run stops it.
            job.condition = job.condition.as_ref().filter(|test| outlives_cancelling(test)).map(|_| always());
        }
    }

    let (mut names, mut inputs, mut secrets) = (Unique::default(), IndexMap::default(), BTreeSet::new());
    let of_env = workflow.env.values.values_mut().flat_map(|value| value.exprs_mut());
    for expr in of_env.chain(workflow.jobs.iter_mut().flat_map(Job::exprs_mut)) {
        expr.visit_mut(&mut |part| match part.as_context() {
            Some(Context::Secret(name)) if name != "GITHUB_TOKEN" => drop(secrets.insert(name.clone())),
            Some(read @ (Context::Input(_) | Context::Need(..))) if !matches!(read, Context::Need(id, _) if is_inside(id)) => {
                let words: Vec<&str> = read.properties().into_iter().filter(|word| *word != "outputs").collect();
                let name: &String = inputs.entry(read.clone()).or_insert_with(|| names.take(&identifier(&words.join("-")), '-'));
                let input = Expr::from(Context::Input(name.clone()));
                *part = if keeps_its_type(read, whole) { Expr::call("fromJSON", [input]) } else { input };
            }
            _ => {}
        });
    }
    let passed = |(read, name): (&Context, &String)| {
        let value = Expr::from(read.clone());
        let text = match read {
            _ if keeps_its_type(read, whole) => Expr::call("toJSON", [value]),
            Context::Input(_) => Expr::call("format", [Expr::text("{0}"), value]),
            _ => value,
        };
        (name.clone(), text.into())
    };
    let with: Values = inputs.iter().map(passed).collect();

    let (mut outputs, mut declared): (HashMap<Context, String>, Values) = Default::default();
    for (_, read) in graph.read_from_outside(indexes) {
        if let Context::Need(id, field @ Field::Output(output)) = read {
            let name = outputs.entry(read.clone()).or_insert_with(|| names.take(output, '-'));
            declared.insert(name.clone(), Context::CalledJob(id.clone(), field.clone()).into());
        }
    }
    let input = |name: &String| Input {
        name: name.clone(),
        comments: Vec::new(),
        description: None,
        kind: InputKind::String,
        default: None,
    };
    workflow.on.inputs = with.keys().map(input).collect();
    workflow.on.call = Some(gh::Callable { secrets: secrets.iter().cloned().collect(), outputs: declared });
    tidy::drop_rare_shells(&mut workflow);

    let secrets = secrets.into_iter().map(|name| (name.clone(), Context::Secret(name).into())).collect();
    let call = Job {
        id: if originals.len() == 1 { first.id.clone() } else { identifier(name) },
        origin: first.origin.clone(),
        needs: start.needs,
        condition: start.condition,
        permissions: calls::permissions(&originals, whole, None),
        call: Some(gh::Call { uses: String::new(), with, secrets: Some(secrets) }),
        ..Job::default()
    };
    let checks = translated.jobs.iter().filter(|job| is_inside(&job.id)).flat_map(|job| job.checks.clone()).collect();
    Some(Part { workflow, replacement: Replacement { jobs: indexes.to_vec(), call, outputs, checks } })
}

/// A boolean or a number travels as JSON, because it is null in the runs that nobody starts by hand.
fn keeps_its_type(read: &Context, workflow: &Workflow) -> bool {
    let is_typed = |input: &Input| matches!(input.kind, InputKind::Boolean | InputKind::Number);
    matches!(read, Context::Input(name) if workflow.on.inputs.iter().any(|input| input.name == *name && is_typed(input)))
}
