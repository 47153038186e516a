//! A template's signature, and the uses that fit it. `docs/templates.md` has the rules.
//!
//! A template is translated by itself, as a *callee*, with its parameters open. Each use is still translated where it
//! stands. The use may become a call only if the callee's plan, with the use's arguments put in, is the plan of the use.

mod defaults;
mod loops;
mod pasting;
mod purpose;
mod variant;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use defaults::{MacroDefault, is_a_folder, with_its_default};
pub use pasting::{evaluated_inputs, pasted_inputs};
pub use purpose::{is_large, is_long, may_name_a_folder, names_arguments};
pub use variant::{Abilities, FOLDERS, JobPlace, Refusal, Upstream, Variant, mark};

use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::{Expr, Source, Symbol};
use crate::azure::pipeline::Parameter;
use crate::azure::template::Arguments;
use crate::base::collections::{HashMap, HashSet, IndexMap, IndexSet};
use crate::base::config::SelfReference;
use crate::base::conversion::JobSummary;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::{SourceFile, Span, TemplateUse};
use crate::scripts::quoting::Language;
use crate::translate::names::identifier;

/// The input of a called workflow that names the run's only artifact.
pub const ARTIFACT_INPUT: &str = "only-artifact";

/// The input of a callee that says whether its caller batches its pushes, which changes `Build.Reason`.
pub const BATCHED_INPUT: &str = "batched";

pub const LOOKS_OUTSIDE: &str = "it reads the results or outputs of a job or stage that is not in it";

/// Why a use of several jobs stays inline if the jobs around it do not treat it as one.
pub const STARTS_TOGETHER: &str = "a call starts its jobs together, and other jobs can only wait for all of them";

/// The input of a called workflow that gives the labels of the runner.
pub const RUNNER_INPUT: &str = "runs-on";

/// The input of an action that says how the job has gone.
pub const STATUS_INPUT: &str = "job-status";

/// The inputs that a file may have whatever its template says.
pub const OWN_INPUTS: [&str; 4] = [ARTIFACT_INPUT, BATCHED_INPUT, RUNNER_INPUT, STATUS_INPUT];

/// Whether the step is one of the downloads of this run's artifacts that Azure adds to a deployment.
pub fn is_implied_download(step: &gh::Step) -> bool {
    let downloads = step.uses.as_ref().is_some_and(|uses| uses.starts_with("actions/download-artifact@"));
    downloads && step.origin.span.is_none() && !step.with.contains_key("run-id")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Action,
    Workflow,
}

pub trait Signatures: Sync {
    /// Whether uses of the template should become calls. In the file of another template, that must not depend on how
    /// many uses there are.
    fn is_wanted(&self, template: &Arc<SourceFile>, is_in_a_template: bool) -> bool;

    /// False if the run's pipelines have just one use of the template, and a file for a part of it is not worth having.
    fn may_be_called_twice(&self, template: &Arc<SourceFile>) -> bool;

    /// Whether its file is in a library, where no variant can be added for a use.
    fn is_in_a_library(&self, template: &SourceFile) -> bool;

    /// How the files of the template's library name each other, if it has been told.
    fn self_reference(&self, template: &SourceFile) -> Option<SelfReference>;

    /// What the local copy of a library has at this path: at the ref if it is a clone that has that, and else in its folder.
    fn file_of_a_library(&self, alias: &str, reference: Option<&str>, path: &str) -> Option<Arc<SourceFile>>;

    /// Whether a job that uses the template is likely to check out several repositories.
    fn may_meet_azures_layout(&self, template: &SourceFile) -> bool;

    /// The same again, with its uses of other templates checked. `None` if it has none that could become a call.
    fn with_calls(&self, signature: &Signature) -> Option<Arc<Signature>>;

    /// `Err` says why the template cannot be called.
    fn get(&self, template: &Arc<SourceFile>, form: Form, variant: &Variant) -> Result<Arc<Signature>, Refusal>;
}

/// What one translation has to do with calls.
#[derive(Clone, Copy, Default)]
pub struct Role<'a> {
    /// Set if uses of templates may become calls.
    pub signatures: Option<&'a dyn Signatures>,
    /// Set if a template is being translated by itself.
    pub callee: Option<&'a Callee>,
}

impl Role<'_> {
    pub fn wants_a_call_of(&self, template: &Arc<SourceFile>) -> bool {
        self.signatures.is_some_and(|signatures| signatures.is_wanted(template, self.callee.is_some()))
    }
}

#[derive(Clone, Debug)]
pub struct Callee {
    pub form: Form,
    pub variant: Variant,
    /// Each macro whose name is built from a parameter: the variable that stands for it, and the expression of its name.
    pub built_names: Vec<(String, Expr)>,
    /// The parameters that name a service connection.
    pub connections: Vec<String>,
    /// The variables that hold outputs of jobs outside it, and that its caller gives. Each has the index of its job.
    pub outputs_of_other_jobs: Vec<(usize, String)>,
    /// It checks out another repository, so the jobs that use it are likely to have Azure's layout.
    pub checks_out_others: bool,
    /// It is in a library, and a job's pool is the default of a parameter, which no input can be.
    pub has_a_default_pool: bool,
    /// The inputs that must reach scripts as an outsider's text does, since a shell would otherwise parse them.
    pub guarded: Vec<String>,
    /// Its file is in a library.
    pub is_published: bool,
}

pub struct Signature {
    pub template: Arc<SourceFile>,
    pub callee: Callee,
    /// The parameters that stay open. A list or mapping among them is passed as JSON.
    pub parameters: Vec<Parameter>,
    /// What it reads of those lists and mappings.
    pub views: Vec<Arc<Symbol>>,
    /// What each parameter is in it, those that are not open included.
    pub values: Arguments,
    /// Its inputs are those of `parameters`, in their order.
    pub workflow: gh::Workflow,
    pub interface: Interface,
    /// The inputs whose text a shell parses.
    pub pasted: BTreeSet<String>,
    /// Its tests of a parameter's text against a constant.
    pub argument_tests: Vec<Expr>,
    pub settled: Settled,
    /// The uses of other templates in it. Only [`Signatures::with_calls`] looks for those.
    pub uses: Vec<Use>,
    pub jobs: Vec<JobSummary>,
    pub tasks: Vec<String>,
    pub helper_commands: BTreeSet<String>,
    /// The `uses` of the helper, unless that is the copy in the repository whose run it is.
    pub helper: Option<String>,
    pub findings: Vec<Finding>,
    pub sources: Vec<Arc<SourceFile>>,
}

/// What the passes over a template have found out about its parameters, and about the inputs for variables.
#[derive(Clone, Default)]
pub struct Settled {
    /// Those that are fixed at their defaults, each with the finding that says why.
    pub frozen: IndexMap<String, Finding>,
    pub code: Vec<String>,
    pub guarded: Vec<String>,
}

impl Interface {
    /// Whether a task runs the text of this input as code.
    pub fn is_run_by_a_task(&self, input: &str) -> bool {
        let is_the_input = |symbol: &Arc<Symbol>| match symbol.source {
            Source::Parameter => symbol.values.is_empty() && identifier(&symbol.name) == input,
            _ => self.variables.get(&symbol.name.to_lowercase()).is_some_and(|variable| variable.input == input),
        };
        let steps = self.jobs.iter().flat_map(|job| &job.steps);
        steps.flat_map(|step| &step.run_by_the_task).flat_map(Expr::symbols).any(is_the_input)
    }

    pub fn argument_tests(&self) -> Vec<Expr> {
        let values =
            self.jobs.iter().flat_map(|job| job.values().chain(job.steps.iter().flat_map(StepOutline::values)));
        let is_one = |part: &&Expr| matches!(part.as_call(), Some((_, [Expr::Symbol(symbol), Expr::Value(_)])) if symbol.source == Source::Parameter);
        values.flat_map(Expr::walk).filter(is_one).cloned().collect::<IndexSet<Expr>>().into_iter().collect()
    }
}

impl Signature {
    /// A step may fail in the callee only where the template itself has something that cannot be converted.
    pub fn checked(self) -> Result<Self, Refusal> {
        let is_ours = |name: &&str| match name.to_lowercase() {
            name if name == RUNNER_INPUT => self.interface.jobs.iter().any(|job| job.inherits_pool),
            name => OWN_INPUTS.contains(&name.as_str()) || self.interface.suffix_inputs.contains(&name),
        };
        if let Some(name) = self.values.names().find(is_ours) {
            return Err(format!("its parameter `{name}` has the name of an input that its file needs").into());
        }
        self.check_loops()?;
        // The calls that we write are checked for this, and those that others write are not.
        let looks_outside = |finding: &Finding| {
            finding.code == Code::UnknownDependency && finding.difference != Some(Difference::DOTTED_NAME_IS_EMPTY)
        };
        if self.callee.is_published && self.findings.iter().any(looks_outside) {
            return Err(LOOKS_OUTSIDE.into());
        }
        for job in &self.workflow.jobs {
            let outline = self.interface.jobs.iter().find(|outline| outline.id == job.id);
            for step in &job.steps {
                let gh::StepKind::Fails(finding) = &step.kind else { continue };
                let is_it = |planned: &&StepOutline| {
                    planned.span.is_some() && place_of(planned.span.as_ref()) == place_of(step.origin.span.as_ref())
                };
                let planned: Vec<&StepOutline> = outline.into_iter().flat_map(|job| &job.steps).filter(is_it).collect();
                let is_a_todo = planned.iter().flat_map(|step| &step.parts).any(|part| part.work == PartWork::Todo);
                if !is_a_todo {
                    let of_job = outline.filter(|_| planned.is_empty()).into_iter().flat_map(JobOutline::values);
                    let is_open = |name: &str| self.parameters.iter().any(|open| open.symbol.name == name);
                    let unknown = self
                        .values
                        .names()
                        .filter(|name| !is_open(name) && self.values.fixed(name).is_none())
                        .map(str::to_owned);
                    let values = planned.iter().flat_map(|step| step.values()).chain(of_job);
                    return Err(Refusal::from(format!("with its parameters open, {}", finding.message))
                        .blaming(unknown)
                        .blaming_those_in(values));
                }
            }
        }
        Ok(self)
    }

    /// The commands of the helper that the calling job has to install for an action. One that names it installs it.
    pub fn helper_of_the_job(&self) -> BTreeSet<String> {
        if self.callee.is_published && self.helper.is_some() { BTreeSet::new() } else { self.helper_commands.clone() }
    }

    /// The parameters that are no inputs, and that a use gives another value than the one written into the file.
    pub fn overridden_by(&self, arguments: &Arguments) -> Vec<String> {
        let is_open = |name: &str| self.parameters.iter().any(|open| open.symbol.name.eq_ignore_ascii_case(name));
        let differs = |name: &&str| !is_open(name) && arguments.fixed(name) != self.values.fixed(name);
        arguments.names().filter(differs).map(str::to_owned).collect()
    }
}

/// Where a step is written. It is the same in every use of the template.
pub type Place = Option<(String, usize)>;

pub fn place_of(span: Option<&Span>) -> Place {
    span.map(|span| (span.file.path.clone(), span.range.start))
}

/// What a callee takes from its caller, and what it does.
#[derive(Default)]
pub struct Interface {
    /// By the variable's name in lower case.
    pub variables: IndexMap<String, VariableInput>,
    /// In the order in which they are written.
    pub jobs: Vec<JobOutline>,
    /// The variables that the job being translated has worked out for itself, each with the key that read it.
    pub assumed: Vec<(String, Key)>,
    /// By the parameter's name, what its input has for a default that names folders.
    pub defaults: HashMap<String, gh::Value>,
    /// The inputs that end the names of its artifacts.
    pub suffix_inputs: IndexSet<String>,
    /// The ids of the deployments that start with the artifacts of the caller's jobs.
    pub take_downloads: HashSet<String>,
}

pub struct VariableInput {
    pub variable: String,
    pub input: String,
    pub is_predefined: bool,
    /// In a workflow, the secret that holds the value if it is one.
    pub secret: Option<String>,
    /// The input that names the secret or variable of the job's environment which holds the value.
    pub name_input: Option<String>,
    /// The ids of the jobs that read it.
    pub readers: HashSet<String>,
}

/// What a job does, in Azure's terms and before its values are bound.
pub struct JobOutline {
    pub id: String,
    pub index: usize,
    pub guard: Expr,
    /// Its own condition, and that of its stage.
    pub conditions: [Expr; 2],
    pub settings: Vec<(Setting, Expr)>,
    pub pool: Expr,
    pub inherits_pool: bool,
    pub is_windows: bool,
    /// A condition or a value of it asks about earlier jobs, beyond whether they all succeeded.
    pub looks_at_other_jobs: bool,
    pub variables: Vec<(String, Expr)>,
    pub steps: Vec<StepOutline>,
    /// The predefined variables that it does not take from its caller, each with the value that it gives them.
    pub assumed: Vec<(String, Key, Expr)>,
    /// The outputs of its steps that hold variables.
    pub outputs: Vec<Context>,
    /// The names under which it exports variables.
    pub exported: HashSet<String>,
    /// The names of the agent's folders that it makes.
    pub folders: Vec<String>,
}

/// Something that a job's keys decide.
#[derive(Clone, Copy)]
pub enum Setting {
    Environment,
    Timeout,
    ContinueOnError,
    MaxParallel,
    OperatingSystem,
    Pool,
    Layout,
    Cleaning,
    Container,
    Strategy,
    Matrix,
}

impl Setting {
    pub fn described(self) -> &'static str {
        match self {
            Self::Environment => "environment",
            Self::Timeout => "timeout",
            Self::ContinueOnError => "`continueOnError`",
            Self::MaxParallel => "`maxParallel`",
            Self::OperatingSystem => "operating system",
            Self::Pool => "pool",
            Self::Layout => "folder layout",
            Self::Cleaning => "cleaning of the workspace",
            Self::Container => "container",
            Self::Strategy => "strategy",
            Self::Matrix => "matrix",
        }
    }
}

impl JobOutline {
    /// Those of its own keys and variables.
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        let named = self.settings.iter().map(|(_, value)| value).chain(self.variables.iter().map(|(_, value)| value));
        named.chain(&self.conditions).chain([&self.guard, &self.pool])
    }
}

impl StepOutline {
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        let of_parts = self.parts.iter().flat_map(|part| part.texts.values().chain([&part.guard]));
        of_parts.chain(self.inputs.values()).chain(&self.settings).chain([&self.guard, &self.condition])
    }
}

pub struct StepOutline {
    /// `None` for a step that Azure implies.
    pub span: Option<Span>,
    pub name: String,
    pub guard: Expr,
    pub condition: Expr,
    pub settings: Vec<Expr>,
    /// What a task is given, by the input's name, and its `env`. Empty for other steps.
    pub inputs: IndexMap<Slot, Expr>,
    /// Those that the task runs as code, though not in the step's own shell. The job's variables are put in.
    pub run_by_the_task: Vec<Expr>,
    pub parts: Vec<PartOutline>,
}

pub struct PartOutline {
    pub guard: Expr,
    pub work: PartWork,
    pub texts: IndexMap<Slot, Expr>,
    /// The variables that it sets, in lower case and without the step's name.
    pub writes: BTreeSet<String>,
    /// Those that a later step finds only if it knows of them: secrets, and predefined ones.
    pub hidden_writes: BTreeSet<String>,
    pub is_open_writer: bool,
    /// It counts as such only because it calls a script that is not at hand.
    pub is_open_for_an_absent_script: bool,
    /// The open values in its code that the task splits into arguments itself, with no shell.
    pub words: Vec<Expr>,
    pub runs_at_the_end: bool,
    /// The exported names that its scripts mention.
    pub mentions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PartWork {
    Uses(String),
    Script {
        language: Language,
        by_user: bool,
        fails_on_stderr: bool,
    },
    /// `is_merged` says whether several uploads share the artifact's name. Only those of a build artifact can.
    Upload {
        is_merged: bool,
        suffix_input: Option<String>,
    },
    Download(Storage),
    OtherBuiltin,
    Checkout(String),
    Todo,
}

/// How an artifact is kept on GitHub, where uploads cannot share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Whole,
    /// Each of its uploads has a suffix.
    InParts,
    /// Only the run knows.
    Either,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Code,
    Arguments,
    Interpreter,
    WorkingDirectory,
    With(String),
    Env(String),
}

impl Slot {
    pub fn described(&self) -> String {
        match self {
            Self::Code => "its script".to_owned(),
            Self::Arguments => "its arguments".to_owned(),
            Self::Interpreter => "its interpreter".to_owned(),
            Self::WorkingDirectory => "its working directory".to_owned(),
            Self::With(name) | Self::Env(name) => format!("`{name}`"),
        }
    }
}

/// A use of a template that someone wants to be a call.
#[derive(Clone)]
pub struct Use {
    pub template: Arc<TemplateUse>,
    pub form: Form,
    /// The id of the job that it is in or, for a template of jobs, of one that it gives.
    pub job: String,
    /// `Err` says why it stays inline.
    pub call: Result<Call, String>,
    /// The call of a file that holds just this job, for when the use cannot be called as a whole.
    pub alone: Option<Result<Call, String>>,
}

/// What a call has to pass for one job.
#[derive(Clone)]
pub struct Call {
    pub signature: Arc<Signature>,
    /// What the search for the signature asked for. The template may have given its file more.
    pub asked_for: Abilities,
    /// The id of the callee's job.
    pub callee_job: String,
    pub with: gh::Values,
    /// The inputs that this job or these steps at most show in a name.
    pub shown: gh::Values,
    /// Those of `with` that make no difference to what this use does.
    pub unread: HashSet<String>,
    pub secrets: gh::Values,
    /// The caller's secret or variable for each of those that the callee's tasks read.
    pub settings: HashMap<Context, Context>,
    pub inherits_secrets: bool,
    /// For an action, the runs that have the use. For a workflow, those that Azure's triggers start, if that is not all.
    pub condition: Option<gh::Expr>,
    /// For a workflow: nothing outside the template decides whether the job is there or runs.
    pub is_unconditional: bool,
    /// The variables that the use works out for its own steps only.
    pub temporary: HashSet<String>,
    /// The names under which the caller's job exports variables.
    pub exported: HashSet<String>,
    /// For a workflow, the variables that the use exports and the callee does not.
    pub other_variables: gh::Values,
    /// Why no variant with all its parameters open serves the use.
    pub why_fixed: Option<String>,
    /// Text that only the run knows now reaches a script as data, and was pasted before.
    pub passes_unknown_text: bool,
    /// The variables that scripts set, and that reach one of the file's scripts as one word.
    pub unsplit: BTreeSet<String>,
    /// The variables in its inputs that a script which is not at hand could set between the file's steps.
    pub read_once: BTreeSet<String>,
    /// The parameters for which the file takes its default, and Azure does not, if the run makes their argument empty.
    pub may_be_empty: BTreeSet<String>,
    /// What the file would have to paste for such text to mean what it does in Azure, where that is likely to matter.
    pub would_paste: Abilities,
    /// For an action, the values that the code in its arguments reads from the environment.
    pub env: gh::Values,
    /// The tag or branch at which the pipeline reads the template's repository.
    pub reference: Option<String>,
}
