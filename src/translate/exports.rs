//! What later steps and jobs can read of a job: its steps' output variables, and whether it had issues.

use super::names::output_name;
use super::values::host_from;
use crate::actions::{self as gh, Context};
use crate::azure::expr::{Expr, Function as F, Trust};
use crate::base::collections::{HashMap, IndexMap};

#[derive(Default)]
pub struct Exports {
    /// By `step.variable` in lower case, each with that name as it was written.
    outputs: IndexMap<String, (String, Output)>,
    /// By the name of each step, in lower case: the ids of its parts that may set any output.
    open_writers: HashMap<String, Vec<(String, Trust)>>,
    /// Each way in which the job can succeed with issues.
    issues: Vec<Expr>,
    pub leg_name: Option<Expr>,
    /// The job outputs that other jobs have asked for.
    pub declared: gh::Values,
}

#[derive(Clone)]
pub struct Output {
    pub value: Expr,
    pub is_secret: bool,
}

pub fn step_output(id: &str, name: &str, trust: Trust) -> Expr {
    host_from(Context::step_output(id, name), trust)
}

impl Exports {
    pub fn new(leg_name: Option<Expr>) -> Self {
        Self { leg_name, ..Self::default() }
    }

    pub fn add_step(&mut self, step: &str) {
        self.open_writers.entry(step.to_lowercase()).or_default();
    }

    pub fn has_step(&self, step: &str) -> bool {
        self.open_writers.contains_key(&step.to_lowercase())
    }

    /// The workflow's step `id`, a part of the Azure step, may set outputs whose names the YAML does not show.
    pub fn add_open_writer(&mut self, step: &str, id: &str, trust: Trust) {
        self.open_writers.entry(step.to_lowercase()).or_default().push((id.to_owned(), trust));
    }

    pub fn add_output(&mut self, name: &str, output: Output) {
        self.outputs.insert(name.to_lowercase(), (name.to_owned(), output));
    }

    /// `step.variable` for each output of a named step that is no secret.
    pub fn public_names(&self) -> impl Iterator<Item = &str> {
        let is_an_output =
            |name: &str| name.split_once('.').is_some_and(|(step, _)| !step.is_empty() && self.has_step(step));
        let public = self.outputs.values().filter(|(_, output)| !output.is_secret);
        public.map(|(name, _)| name.as_str()).filter(move |name| is_an_output(name))
    }

    /// Makes the value an output of the job. Gives its name, which is `wanted` unless another value has that.
    pub fn declare(&mut self, wanted: &str, value: gh::Value) -> String {
        let mut name = wanted.to_owned();
        for number in 2.. {
            if *self.declared.entry(name.clone()).or_insert_with(|| value.clone()) == value {
                break;
            }
            name = format!("{wanted}-{number}");
        }
        name
    }

    pub fn read(&self, step: &str, name: &str) -> Option<Output> {
        if !self.outputs.is_empty()
            && let Some((_, known)) = self.outputs.get(&format!("{step}.{name}").to_lowercase())
        {
            return Some(known.clone());
        }
        let writers = self.open_writers.get(&step.to_lowercase()).filter(|writers| !writers.is_empty())?;
        let latest_first = writers.iter().rev().map(|(id, trust)| step_output(id, &output_name(name), *trust));
        Some(Output { value: Expr::call(F::Coalesce, latest_first.collect()), is_secret: false })
    }

    pub fn add_issue(&mut self, test: Expr) {
        self.issues.push(test);
    }

    /// When the job, so far, has succeeded with issues.
    pub fn has_issues(&self) -> Expr {
        Expr::any(self.issues.iter().cloned())
    }
}
