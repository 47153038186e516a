//! Writes a classic definition as the tree of the YAML pipeline that does the same.

mod artifacts;
mod build;
mod checks;
mod connections;
mod phases;
mod predefined;
mod release;
mod settings;
mod stage_start;
mod steps;
mod task_group;
mod tree;
mod triggers;
mod variables;

pub use task_group::lower_task_group;

use super::BranchPolicy;
use super::definition::{Build, BuildReference};
use super::library::{Definition, Document, Library};
use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::Expr;
use crate::azure::pipeline::{
    self, Deployment, Hook, HookKind, MachineGroup, Parameter, Pipeline, SecretGroup, Variable, Work,
};
use crate::azure::template::{Expanded, Node, Uses};
use crate::base::collections::{HashMap, HashSet, IndexMap};
use crate::base::finding::{Code, Finding, Topic};
use crate::base::source::Span;
use crate::base::unique::Unique;

pub struct Environment<'a> {
    pub library: &'a Library,
    /// Inputs that the user fixed.
    pub given: &'a [(String, String)],
    /// Inputs to fix at their defaults, by name.
    pub frozen: &'a IndexMap<String, Finding>,
    /// The name and major version under which a task's mapping is found.
    pub task: &'a dyn Fn(TaskUse<'_>) -> (String, Option<u32>),
    /// The name of the workflow that the pipeline of this path becomes.
    pub workflow_name: &'a dyn Fn(&str) -> String,
    /// Whether the definition of this path comes from a snapshot, which also tells the name of a YAML build's workflow.
    pub is_pulled: &'a dyn Fn(&str) -> bool,
    /// The branch policies that run the build, if they are known.
    pub policies: Option<&'a [BranchPolicy]>,
}

#[derive(Clone, Copy)]
pub struct TaskUse<'a> {
    pub guid: &'a str,
    /// `None` for any version.
    pub major: Option<u32>,
    pub inputs: &'a [(String, String)],
}

pub struct Lowered {
    pub expanded: Expanded,
    secret_groups: Vec<SecretGroup>,
    additions: Additions,
}

/// What YAML has no words for.
#[derive(Default)]
struct Additions {
    is_release: bool,
    /// By the names of stages.
    predefined: HashMap<String, Vec<Variable>>,
    /// By the names of jobs, which are unique in the whole pipeline.
    jobs: HashMap<String, JobAdditions>,
    /// By the aliases of pipeline resources.
    builds: HashMap<String, BuildAdditions>,
}

#[derive(Default)]
struct JobAdditions {
    exported_secrets: Vec<String>,
    /// For a job with a matrix, which YAML does not allow in a deployment.
    environment: Option<String>,
    machine_group: Option<MachineGroup>,
    /// The places of the steps that are repeated until they pass, and the minutes between tries.
    polling: Option<(std::ops::Range<usize>, u32)>,
}

struct BuildAdditions {
    /// The reader would take a slash in the name for a folder.
    workflow_name: String,
    chosen_run: Expr,
    may_repeat_artifact_names: bool,
}

pub fn lower(
    document: &Document,
    environment: &Environment<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Lowered, Finding> {
    let mut lowering = Lowering::new(document, environment, diagnostics);
    let (root, description) = match document.definition()? {
        Definition::Build(build) => (lowering.build(build)?, &build.description),
        Definition::Release(release) => (lowering.release(release)?, &release.description),
    };
    let header =
        description.split(char::is_control).filter(|line| !line.is_empty()).map(|line| format!(" {line}")).collect();
    Ok(lowering.finish(root, header))
}

/// Gives a YAML pipeline the variables, triggers and queue of its definition, but for the variables that `is_listed`.
pub fn apply_settings(
    document: &Document,
    environment: &Environment<'_>,
    is_listed: &dyn Fn(&str) -> bool,
    pipeline: &mut Pipeline,
    diagnostics: &mut Diagnostics,
) -> Result<(), Finding> {
    let Some(build) = document.yaml_build()? else { return Ok(()) };
    let mut lowering = Lowering::new(document, environment, diagnostics);
    pipeline.parameters.iter().for_each(|parameter| lowering.parameter_names.reserve(&parameter.symbol.name));
    let root =
        lowering.yaml_settings(build, &|name| is_listed(name) || settings::is_defined_at_the_root(pipeline, name));
    let lowered = lowering.finish(root, Vec::new()).into_pipeline(diagnostics)?;
    diagnostics.findings.extend(settings::merge(build, lowered, pipeline, environment.policies.is_some()));
    Ok(())
}

impl Lowered {
    pub fn into_pipeline(self, diagnostics: &mut Diagnostics) -> Result<Pipeline, Finding> {
        let Self { expanded, mut additions, secret_groups } = self;
        let mut pipeline = pipeline::read(expanded, diagnostics)?;
        pipeline.secret_groups = secret_groups;
        pipeline.is_release = additions.is_release;
        for resource in &mut pipeline.resources.pipelines {
            if let Some(build) = additions.builds.remove(&resource.alias) {
                resource.source = build.workflow_name;
                resource.chosen_run = build.chosen_run;
                resource.may_repeat_artifact_names = build.may_repeat_artifact_names;
            }
        }
        for stage in &mut pipeline.stages {
            stage.predefined = additions.predefined.remove(&stage.name).unwrap_or_default();
            for job in &mut stage.jobs {
                if let Some(job_additions) = additions.jobs.remove(&job.name) {
                    job_additions.add_to(job);
                }
            }
        }
        Ok(pipeline)
    }
}

impl JobAdditions {
    fn add_to(self, job: &mut pipeline::Job) {
        job.exported_secrets = self.exported_secrets;
        match &mut job.work {
            Work::Deployment(deployment) => deployment.machine_group = self.machine_group,
            Work::Steps(steps) => {
                if let Some((places, minutes)) = self.polling {
                    steps.get_mut(places).into_iter().flatten().for_each(|step| step.polling_minutes = Some(minutes));
                }
                if let Some(environment) = self.environment {
                    let deploy = Hook { kind: HookKind::Deploy, pool: job.pool.clone(), steps: std::mem::take(steps) };
                    job.work = Work::Deployment(Deployment {
                        environment: Expr::text(environment),
                        resource: None,
                        on_machines: false,
                        machine_group: None,
                        strategy: "runOnce",
                        increments: Vec::new(),
                        hooks: vec![deploy],
                    });
                }
            }
            Work::Replaced(_) => {}
        }
    }
}

struct Lowering<'a> {
    environment: &'a Environment<'a>,
    diagnostics: &'a mut Diagnostics,
    document: &'a Document,
    parameters: Vec<Parameter>,
    parameter_names: Unique,
    job_names: Unique,
    secret_groups: IndexMap<String, Vec<String>>,
    /// The names of the lifted credentials that a step or variable of the pipeline reads.
    lifted_in_use: HashSet<String>,
    /// The steps and calls of task groups so far.
    steps: usize,
    /// Of the release's stage that is being lowered; empty in a build.
    stage_name: String,
    additions: Additions,
    uses: Uses,
}

impl<'a> Lowering<'a> {
    fn new(document: &'a Document, environment: &'a Environment<'a>, diagnostics: &'a mut Diagnostics) -> Self {
        diagnostics.inputs.insert(document.file.name(), document.file.clone());
        Self {
            environment,
            diagnostics,
            document,
            parameters: Vec::new(),
            parameter_names: Unique::default(),
            job_names: Unique::default(),
            secret_groups: IndexMap::default(),
            lifted_in_use: HashSet::default(),
            steps: 0,
            stage_name: String::new(),
            additions: Additions::default(),
            uses: Uses::default(),
        }
    }

    fn finish(self, root: Node, header: Vec<String>) -> Lowered {
        let expanded = Expanded { root, parameters: self.parameters, is_template: false, header, uses: self.uses };
        let secret_groups =
            self.secret_groups.into_iter().map(|(name, secrets)| SecretGroup { name, secrets }).collect();
        Lowered { expanded, secret_groups, additions: self.additions }
    }

    fn report(&mut self, topic: impl Into<Topic>, span: &Span, message: impl Into<String>) {
        self.diagnostics.findings.push(Finding::new(topic, span, message));
    }

    /// Notes that the result depends on the file of a span.
    fn depend_on(&mut self, span: &Span) {
        self.diagnostics.inputs.entry(span.file.name()).or_insert_with(|| span.file.clone());
    }

    /// Whether the definition or a task group that it has used so far holds a text, in any letter case.
    fn mentions(&self, text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        self.diagnostics.inputs.values().any(|file| {
            crate::base::work::spend(file.text.len() / 1024) && file.text.to_ascii_lowercase().contains(&text)
        })
    }

    /// The name of the workflow that another build became, and that build if it is at hand.
    fn other_build(&mut self, reference: &BuildReference) -> (String, Option<&'a Build>) {
        let Some(build) = self.environment.library.build(reference) else {
            let name = match reference.name.as_str() {
                "" => format!("build {}", reference.id).trim_end().to_owned(),
                name => name.to_owned(),
            };
            let message = format!("build `{name}` is not at hand; a workflow of this repository must have that name");
            self.diagnostics
                .findings
                .push(Finding::new(Code::MissingDefinition, &reference.span, message).about(&name));
            return (name, None);
        };
        self.depend_on(&build.span);
        let Some(yaml_file) = build.yaml_file.as_ref().filter(|_| !(self.environment.is_pulled)(&build.span.file.path))
        else {
            return ((self.environment.workflow_name)(&build.span.file.path), Some(build));
        };
        let path = yaml_file.trim_start_matches("./").trim_start_matches('/');
        let name = (self.environment.workflow_name)(path);
        let message = format!(
            "build `{}` is the YAML pipeline {path}; convert that too, to a workflow named `{name}`",
            build.name
        );
        self.diagnostics
            .findings
            .push(Finding::new(Code::MissingDefinition, &reference.span, message).about(&build.name));
        (name, Some(build))
    }

    fn job_additions(&mut self, job: &str) -> &mut JobAdditions {
        self.additions.jobs.entry(job.to_owned()).or_default()
    }
}

/// A step that fails in the place of what has no counterpart.
fn todo(span: &Span, message: impl Into<String>) -> Node {
    Node::missing(Finding::new(Code::UnsupportedFeature, span, message), None)
}
