//! The typed Actions model, its expressions, and the writer. Knows nothing of Azure.

mod action;
mod anchors;
mod assignment;
mod context;
mod expr;
mod folding;
pub mod helper;
mod keys;
pub mod limits;
mod parse;
pub mod read;
mod step;
mod value;
mod visit;
mod write;

use std::sync::Arc;

pub use action::{Action, write_action};
pub use assignment::{Assignment, Destination, Word};
pub use context::{Context, Field, Root};
pub use expr::{Comparison, Expr};
pub use keys::Key;
pub use parse::parse;
pub use step::{Effects, Remark, Step, StepKind};
pub use value::{Piece, Value};
pub use write::write;

use crate::base::collections::IndexMap;
use crate::base::source::{Span, TemplateUse};

pub type Values = IndexMap<String, Value>;
/// Scopes, each with `read` or `write`.
pub type Permissions = std::collections::BTreeMap<String, String>;

/// Bash without `-e`, in which only a script's last command can fail it.
pub const LENIENT_BASH: &str = "bash {0}";

/// Adds access to a scope. Access to write stays when access to read is asked for too.
pub fn grant(permissions: &mut Permissions, scope: &str, access: &str) {
    if permissions.get(scope).is_none_or(|granted| granted != "write") {
        permissions.insert(scope.to_owned(), access.to_owned());
    }
}

/// All that the steps are known to need.
pub fn permissions_of(steps: &[Step]) -> Permissions {
    let mut permissions = Permissions::default();
    for (scope, access) in steps.iter().flat_map(|step| &step.effects.permissions) {
        grant(&mut permissions, scope, access);
    }
    permissions
}

#[derive(Clone, Debug, Default)]
pub struct Workflow {
    /// What is to be said at the top. The styling pass turns these into `comments`.
    pub remarks: Vec<Remark>,
    /// Like every comment here: lines, each without its `#`.
    pub comments: Vec<String>,
    pub name: String,
    pub run_name: Option<Value>,
    pub on: Events,
    /// Empty in a called workflow that takes those of the call.
    pub permissions: Permissions,
    pub concurrency: Option<Concurrency>,
    pub env: Env,
    pub shell: Option<String>,
    pub jobs: Vec<Job>,
}

#[derive(Clone, Debug, Default)]
pub struct Events {
    pub comments: Vec<String>,
    /// `push`, `pull_request` and `workflow_run`.
    pub filtered: Vec<Event>,
    /// Each cron line with its comments.
    pub schedule: Vec<(String, Vec<String>)>,
    pub dispatch: bool,
    pub call: Option<Callable>,
    /// For both a dispatch and a call.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub name: &'static str,
    pub comments: Vec<String>,
    pub filters: Vec<(&'static str, Vec<String>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Callable {
    pub secrets: Vec<String>,
    pub outputs: Values,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub comments: Vec<String>,
    pub description: Option<String>,
    pub kind: InputKind,
    /// Without one, the input is required.
    pub default: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputKind {
    String,
    Boolean,
    Number,
    Choice(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Concurrency {
    pub group: Value,
    pub cancel_in_progress: Expr,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Env {
    pub values: Values,
    pub comments: IndexMap<String, Vec<String>>,
}

/// Where a job or step came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// `None` for what the converter added.
    pub span: Option<Span>,
    /// Innermost first.
    pub templates: Vec<Arc<TemplateUse>>,
}

#[derive(Clone, Debug, Default)]
pub struct Job {
    pub id: String,
    pub origin: Origin,
    /// What is to be said above the job. The styling pass turns these into `comments`.
    pub remarks: Vec<Remark>,
    pub comments: Vec<String>,
    /// Comments by the key that they stand above. Where the job lacks that key, they stand above the job.
    pub key_comments: Vec<(&'static str, Vec<String>)>,
    pub name: Option<Value>,
    pub needs: Vec<String>,
    pub condition: Option<Expr>,
    pub strategy: Option<Strategy>,
    pub permissions: Option<Permissions>,
    pub concurrency: Option<Concurrency>,
    /// A job that calls a workflow has none of the fields below.
    pub call: Option<Call>,
    pub runs_on: Vec<Value>,
    pub environment: Option<Value>,
    pub timeout_minutes: Option<Expr>,
    pub continue_on_error: Option<Expr>,
    pub container: Option<Container>,
    pub services: IndexMap<String, Container>,
    pub outputs: Values,
    pub env: Env,
    pub shell: Option<Value>,
    pub working_directory: Option<Value>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub uses: String,
    /// One that is a single expression keeps its type.
    pub with: Values,
    /// `None` to inherit them all.
    pub secrets: Option<Values>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    pub max_parallel: Option<Expr>,
    pub matrix: Matrix,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Matrix {
    Legs(Vec<Leg>),
    /// An expression that gives the list of legs.
    Computed(Expr),
    /// One key, with its values.
    Axis(String, Vec<String>),
    /// One key, with an expression that gives its values.
    ComputedAxis(String, Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub comments: Vec<String>,
    pub values: Values,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Container {
    pub image: Value,
    pub credentials: Values,
    pub env: Values,
    pub ports: Vec<Value>,
    pub volumes: Vec<Value>,
    pub options: Value,
}
