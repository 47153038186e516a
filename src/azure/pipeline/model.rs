//! The typed Azure pipeline, with shortcuts and defaults normalised.
//!
//! Every text is an [`Expr`]: its constants may hold macros, a `$[ ]` is parsed, and null means absent. A guard says
//! in which runs a part is there, given that its parent is. Nothing here depends on the format of the source file.

use std::fmt;
use std::sync::Arc;

pub use crate::azure::declared::{Parameter, Replaced};
use crate::azure::expr::Expr;
use crate::azure::template::Uses;
use crate::base::finding::Finding;
use crate::base::source::{Span, TemplateUse};

/// Where a stage, job or step was written, and when it is there.
#[derive(Clone, Debug)]
pub struct Written {
    pub guard: Expr,
    pub span: Span,
    pub comments: Vec<String>,
    /// Innermost first.
    pub templates: Vec<Arc<TemplateUse>>,
}

/// A key of a job that has a counterpart for its comments to stand above.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Dependencies,
    Condition,
    Strategy,
    Pool,
    Container,
    Environment,
    Timeout,
    Variables,
}

#[derive(Debug)]
pub struct Pipeline {
    pub span: Span,
    pub header: Vec<String>,
    /// The comments on what starts the pipeline, where that has no event of its own to stand above.
    pub trigger_comments: Vec<String>,
    pub is_template: bool,
    /// The root `name:`, which is the format of the run number.
    pub run_number: Option<Expr>,
    pub parameters: Vec<Parameter>,
    pub push: Trigger,
    pub pull_request: Trigger,
    pub schedules: Vec<Schedule>,
    pub resources: Resources,
    pub variables: Vec<Variable>,
    /// A pipeline of jobs or steps has one stage with no name.
    pub stages: Vec<Stage>,
    /// A classic release. Its working directory holds its artifacts, and a checkout's `path` is a folder in that.
    pub is_release: bool,
    /// The variable groups whose members the definition itself tells.
    pub secret_groups: Vec<SecretGroup>,
    pub uses: Uses,
}

/// Before the name of a predefined variable, in a release: the value for the run itself. The name alone may describe
/// the primary artifact.
pub const OF_THIS_RUN: &str = "ThisRun.";

/// A variable group whose members are all secrets.
#[derive(Clone, Debug)]
pub struct SecretGroup {
    pub name: String,
    pub secrets: Vec<String>,
}

#[derive(Debug)]
pub enum Trigger {
    Implied,
    None,
    On(Box<Filters>),
}

#[derive(Debug)]
pub struct Filters {
    pub span: Span,
    pub comments: Vec<String>,
    pub branches: Filter,
    pub tags: Filter,
    pub paths: Filter,
    pub batch: bool,
    pub auto_cancel: bool,
    pub drafts: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.include.is_empty() && self.exclude.is_empty()
    }
}

#[derive(Debug)]
pub struct Schedule {
    pub span: Span,
    pub comments: Vec<String>,
    pub cron: String,
    pub display_name: String,
    pub branches: Filter,
    pub always: bool,
    pub batch: bool,
}

#[derive(Debug, Default)]
pub struct Resources {
    pub repositories: Vec<Repository>,
    pub pipelines: Vec<PipelineResource>,
    /// With their aliases.
    pub containers: Vec<(String, Container)>,
}

#[derive(Clone, Debug)]
pub struct Repository {
    pub alias: String,
    pub on_github: bool,
    pub name: Expr,
    pub reference: Expr,
}

#[derive(Debug)]
pub struct PipelineResource {
    pub span: Span,
    pub alias: String,
    /// The other pipeline's name.
    pub source: String,
    /// Its project, if the YAML names one.
    pub project: Option<String>,
    pub branch: Expr,
    /// The branches whose runs start this pipeline.
    pub trigger: Option<Filter>,
    /// The id of a run that someone chose. Where it is empty, the run is the one that started this, or the latest.
    pub chosen_run: Expr,
    /// The other pipeline may publish to one artifact several times.
    pub may_repeat_artifact_names: bool,
}

#[derive(Clone, Debug)]
pub struct Container {
    /// An image, or the alias of a container resource.
    pub image: Expr,
    /// It is written under `image`, where it is never an alias.
    pub is_an_image: bool,
    pub endpoint: Expr,
    pub options: Expr,
    pub env: Vec<(String, Expr)>,
    pub ports: Vec<Expr>,
    pub volumes: Vec<Expr>,
    pub maps_docker_socket: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub written: Written,
    pub kind: VariableKind,
}

#[derive(Clone, Debug)]
pub enum VariableKind {
    Value { name: String, value: Expr },
    Group(Expr),
    Missing(Arc<Missing>),
}

#[derive(Clone, Debug)]
pub struct Pool {
    pub span: Span,
    pub name: Expr,
    pub image: Expr,
    pub demands: Vec<Expr>,
}

#[derive(Debug)]
pub struct Stage {
    pub written: Written,
    /// With any parameter in it at its default, as for a job.
    pub name: String,
    pub name_in_the_run: Expr,
    pub display_name: Expr,
    /// Guards and names.
    pub depends_on: Vec<(Expr, String)>,
    /// When it has no `dependsOn`, and so waits for the stage above.
    pub follows_previous: Expr,
    pub condition: Expr,
    pub variables: Vec<Variable>,
    /// What a classic definition predefines besides, or instead of, the usual. Every other variable wins over these.
    pub predefined: Vec<Variable>,
    pub is_manual: bool,
    /// For the environments that it deploys to.
    pub lock: Option<Lock>,
    /// It has `lockBehavior` itself, which locks it with no environment.
    pub is_locked: bool,
    pub jobs: Vec<Job>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    RunLatest,
    Sequential,
}

#[derive(Debug)]
pub struct Job {
    pub written: Written,
    /// The comments on its settings, which are not among those of `written`.
    pub setting_comments: Vec<(Setting, Vec<String>)>,
    /// Empty if it has none.
    pub name: String,
    pub name_in_the_run: Expr,
    pub display_name: Expr,
    pub depends_on: Vec<(Expr, String)>,
    pub condition: Expr,
    pub continue_on_error: Expr,
    pub timeout_minutes: Expr,
    pub variables: Vec<Variable>,
    /// The stage's or the pipeline's, if it has none of its own.
    pub pool: Pool,
    pub container: Option<Container>,
    pub services: Vec<(String, Container)>,
    pub cleans_workspace: bool,
    /// The secrets that every step has in its environment, as it has other variables.
    pub exported_secrets: Vec<String>,
    pub strategy: Strategy,
    pub max_parallel: Expr,
    pub work: Work,
}

#[derive(Debug)]
pub enum Strategy {
    Single,
    Matrix(Vec<Leg>),
    /// JSON that a run computes.
    Computed(Expr),
    Parallel(Expr),
}

#[derive(Debug)]
pub struct Leg {
    pub written: Written,
    pub name: String,
    pub values: Vec<(String, Expr)>,
}

#[derive(Debug)]
pub enum Work {
    Steps(Vec<Step>),
    Deployment(Deployment),
    Replaced(Arc<Replaced>),
}

#[derive(Debug)]
pub struct Deployment {
    pub environment: Expr,
    pub resource: Option<String>,
    /// The steps run on each virtual machine of the environment.
    pub on_machines: bool,
    /// The machines, where they are not those of the environment.
    pub machine_group: Option<MachineGroup>,
    /// `runOnce`, `rolling` or `canary`.
    pub strategy: &'static str,
    pub increments: Vec<String>,
    /// In the order of the life cycle.
    pub hooks: Vec<Hook>,
}

/// The machines of a classic deployment group that have all of some tags.
#[derive(Clone, Debug)]
pub struct MachineGroup {
    pub name: String,
    pub tags: Vec<String>,
}

#[derive(Debug)]
pub struct Hook {
    pub kind: HookKind,
    pub pool: Pool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookKind {
    PreDeploy,
    Deploy,
    RouteTraffic,
    PostRouteTraffic,
    Failure,
    Success,
}

impl HookKind {
    pub fn key(self) -> &'static str {
        match self {
            Self::PreDeploy => "preDeploy",
            Self::Deploy => "deploy",
            Self::RouteTraffic => "routeTraffic",
            Self::PostRouteTraffic => "postRouteTraffic",
            Self::Failure => "failure",
            Self::Success => "success",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub written: Written,
    /// Empty if it has none.
    pub name: String,
    pub display_name: Expr,
    pub condition: Expr,
    pub enabled: Expr,
    pub continue_on_error: Expr,
    pub timeout_minutes: Expr,
    pub retries: usize,
    /// For a gate, which is repeated until it passes: the minutes between tries.
    pub polling_minutes: Option<u32>,
    pub env: Vec<(String, Expr)>,
    /// `host`, or a container's alias.
    pub target: Option<String>,
    pub action: Action,
    pub original: Original,
}

#[derive(Clone, Debug)]
pub enum Action {
    Task {
        name: String,
        version: Option<u32>,
        inputs: Vec<(String, Expr)>,
    },
    /// `self`, `none`, or an alias. The options are under Azure's names, and `url` holds a `git://` or `github://` one.
    Checkout {
        repository: String,
        options: Vec<(String, Expr)>,
    },
    /// `current`, `none`, or the alias of a pipeline resource.
    Download {
        source: String,
        artifact: Expr,
        patterns: Expr,
    },
    Missing(Arc<Missing>),
    Replaced(Arc<Replaced>),
    HeldBack(Arc<HeldBack>),
}

/// A step that a rehearsal does not run.
#[derive(Debug)]
pub struct HeldBack {
    pub title: String,
    /// What it would have read. Names on GitHub depend on who reads a variable, and must stay as they are.
    pub values: Vec<Expr>,
}

/// A part that the front end could not read, such as a template that is not at hand.
#[derive(Debug)]
pub struct Missing {
    pub todo: Finding,
    pub original: Original,
}

/// What the author wrote, for quoting in a comment. Few steps are ever quoted, so the text is made on demand.
#[derive(Clone)]
pub struct Original(Arc<dyn Fn() -> String + Send + Sync>);

impl Original {
    pub fn new(text: impl Fn() -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(text))
    }

    pub fn text(&self) -> String {
        self.0()
    }
}

impl fmt::Debug for Original {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Original")
    }
}
