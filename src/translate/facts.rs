//! What is known of a pipeline before any job is planned. Nothing here changes during translation.

use std::sync::OnceLock;

use super::graph::Graph;
use super::project::{Entry, Project};
use super::values::{event_is, github};
use crate::actions as gh;
use crate::azure::expr::{Expr, Function, text};
use crate::azure::organisation::Organisation;
use crate::azure::pipeline::{Pipeline, PipelineResource, Strategy, VariableKind};
use crate::base::collections::{HashMap, HashSet};
use crate::base::config::Config;
use crate::scripts::ScriptReader;

pub struct PipelineFacts<'a> {
    pub project: &'a Project<'a>,
    pub entry: Entry<'a>,
    pub pipeline: &'a Pipeline,
    pub graph: &'a Graph<'a>,
    pub scripts: &'a ScriptReader,
    /// The name of each root parameter's input.
    pub input_names: HashMap<String, String>,
    /// Some runs are not started by hand, and so have no inputs.
    pub has_automatic_trigger: bool,
    /// The names, in lower case, of the steps whose outputs another job may read.
    pub output_steps: HashSet<String>,
    /// The other repositories at hand, in which a called script may lie.
    pub script_repos: Vec<String>,
    /// By a pool's name in lower case, how much its jobs look written for Windows. Few pipelines need it.
    pub signs_of_windows: OnceLock<HashMap<String, i32>>,
}

impl<'a> PipelineFacts<'a> {
    pub fn config(&self) -> &'a Config {
        self.project.config
    }

    pub fn organisation(&self) -> &'a Organisation {
        self.project.organisation
    }

    pub fn has_pipeline_trigger(&self) -> bool {
        self.entry.role.callee.is_some_and(|callee| callee.variant.abilities.follows_a_run)
            || self.pipeline.resources.pipelines.iter().any(|resource| self.is_started_by(resource))
    }

    /// Whether that pipeline's runs start the workflow. `workflow_run` sees only workflows of the same repository.
    pub fn is_started_by(&self, resource: &PipelineResource) -> bool {
        resource.trigger.is_some() && self.organisation().upstream(&resource.source).is_none()
    }

    /// When a run of that other pipeline has started this one.
    pub fn triggered_by(&self, resource: &PipelineResource) -> Expr {
        let triggers = self.pipeline.resources.pipelines.iter().filter(|other| self.is_started_by(other)).count();
        match (self.is_started_by(resource), triggers) {
            (false, _) => Expr::FALSE,
            (true, 1) => event_is("workflow_run"),
            _ => github("event.workflow_run.name").is(&resource.source),
        }
    }

    /// The runner for jobs that Azure runs on its server, and for our own small jobs.
    pub fn server_labels(&self) -> Vec<gh::Value> {
        match self.organisation().pool("server").filter(|pool| !pool.runs_on.is_empty()) {
            Some(pool) => pool.runs_on.iter().map(|label| label.as_str().into()).collect(),
            None => vec!["ubuntu-latest".into()],
        }
    }

    /// A step that uses an action, at the version that the config, the mapping or `actions.yml` gives, in that order.
    pub fn uses(&self, action: &str) -> gh::Step {
        let (name, written) = action.split_once('@').map_or((action, None), |(name, version)| (name, Some(version)));
        let versions = &self.config().actions;
        let repository = name.splitn(3, '/').take(2).collect::<Vec<&str>>().join("/");
        let configured = versions.get(name).or(versions.get(&repository)).map(String::as_str);
        let version =
            match self.project.mappings.action_version(action).filter(|_| written.is_some() && name == repository) {
                // The table lists this major version by itself, since another one behaves differently.
                Some(listed) => Some(versions.get(action).map_or(listed, String::as_str)),
                None => configured.or(written).or_else(|| self.project.mappings.action_version(name)),
            };
        let uses = match version {
            Some(version) if !name.starts_with("./") => format!("{name}@{version}"),
            _ => action.to_owned(),
        };
        gh::Step { uses: Some(uses), ..gh::Step::default() }
    }
}

/// The names, in lower case, of the steps whose outputs some job or stage reads.
pub fn output_steps(pipeline: &Pipeline) -> HashSet<String> {
    let jobs = || pipeline.stages.iter().flat_map(|stage| &stage.jobs);
    let variables = pipeline
        .stages
        .iter()
        .flat_map(|stage| &stage.variables)
        .chain(jobs().flat_map(|job| &job.variables))
        .chain(&pipeline.variables);
    let values = variables
        .filter_map(|variable| if let VariableKind::Value { value, .. } = &variable.kind { Some(value) } else { None });
    let matrices = jobs().filter_map(|job| {
        if let Strategy::Computed(json) | Strategy::Parallel(json) = &job.strategy { Some(json) } else { None }
    });
    let conditions = pipeline.stages.iter().map(|stage| &stage.condition).chain(jobs().map(|job| &job.condition));
    let is_output = |base: &Expr| {
        base.args_of(Function::Index).and_then(<[Expr]>::last).is_some_and(|key| key.is("outputs").is_true())
    };
    let reads =
        values.chain(matrices).chain(conditions).flat_map(Expr::walk).filter_map(|part| part.args_of(Function::Index));
    let keys =
        reads.filter(|args| args.first().is_some_and(is_output)).filter_map(<[Expr]>::last).flat_map(text::literals);
    keys.flat_map(|key| key.split('.')).map(str::to_lowercase).collect()
}
