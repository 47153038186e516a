//! What a simulated run did.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use crate::base::collections::HashSet;
use crate::base::source::Span;

/// The place where a job or step is written. All uses of a template have the same keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceKey(u64);

impl SourceKey {
    pub fn of(span: &Span) -> Self {
        let mut hasher = DefaultHasher::new();
        (&span.file.path, span.range.start).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// For one leg of a matrix whose legs each stand for a job.
    pub fn of_leg(position: usize) -> Self {
        Self(position as u64)
    }

    /// For what someone has added to a file. It may stand at the very offset of something in the generated one.
    pub fn of_added(span: &Span) -> Self {
        Self(!Self::of(span).0)
    }
}

/// From best to worst, so that the ending of a whole is the greatest of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ending {
    Skipped,
    Succeeded,
    /// Only Azure has it.
    SucceededWithIssues,
    Failed,
    Cancelled,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Succeeded | Self::SucceededWithIssues)
    }

    /// The word for it in Actions.
    pub fn word(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Succeeded | Self::SucceededWithIssues => "success",
            Self::Failed => "failure",
            Self::Cancelled => "cancelled",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    Linux,
    Windows,
    MacOs,
}

impl System {
    /// The system that the first telling label names.
    pub fn of_labels<'a>(labels: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        labels.into_iter().find_map(|label| {
            let label = label.to_lowercase();
            let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| label.starts_with(prefix));
            if starts(&["ubuntu", "linux"]) {
                Some(Self::Linux)
            } else if starts(&["windows", "vs20", "win1"]) {
                Some(Self::Windows)
            } else {
                starts(&["macos", "darwin", "xcode"]).then_some(Self::MacOs)
            }
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Bash,
    PowerShell,
    Cmd,
    Python,
    Other,
}

impl Language {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bash => "bash",
            Self::PowerShell => "PowerShell",
            Self::Cmd => "cmd",
            Self::Python => "Python",
            Self::Other => "another shell",
        }
    }
}

pub type Variables = BTreeMap<String, String>;

/// `Step` is [`PipelineStep`] or [`WorkflowStep`].
pub struct Run<Step> {
    /// Each job comes after those that it waits for.
    pub jobs: Vec<JobRun<Step>>,
    pub ending: Ending,
}

impl<Step> Run<Step> {
    pub fn job_of_unit(&self, unit: usize) -> Option<&JobRun<Step>> {
        self.jobs.iter().find(|job| job.unit == Some(unit))
    }

    /// The legs that were simulated for this run, and not taken from an earlier one.
    pub fn new_legs(&self) -> impl Iterator<Item = (&JobRun<Step>, &LegRun<Step>)> {
        let new_jobs = self.jobs.iter().filter(|job| !job.is_repeat);
        new_jobs.flat_map(|job| job.legs.iter().map(move |leg| (job, leg)))
    }

    pub fn step_count(&self) -> usize {
        self.new_legs().map(|(_, leg)| leg.steps.len()).sum()
    }
}

pub struct JobRun<Step> {
    /// The job's place among all that the pipeline can have. `None` for a job that has no counterpart there.
    pub unit: Option<usize>,
    pub name: String,
    pub span: Span,
    pub ending: Ending,
    /// The places in [`Run::jobs`] of all the jobs that end before it starts.
    pub after: Rc<HashSet<usize>>,
    /// Whether it runs, or how many legs it has, depends on a value that cannot be known.
    pub is_in_doubt: bool,
    /// Empty if it is skipped.
    pub legs: Rc<[LegRun<Step>]>,
    /// An earlier scenario has shown just this.
    pub is_repeat: bool,
}

impl<Step> Clone for JobRun<Step> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            span: self.span.clone(),
            after: self.after.clone(),
            legs: self.legs.clone(),
            ..*self
        }
    }
}

pub struct LegRun<Step> {
    /// Empty without a matrix.
    pub name: String,
    pub matrix_values: Vec<String>,
    /// In the workflow, the place of the pipeline's leg that this one stands for.
    pub counterpart: Option<usize>,
    pub environment: Option<String>,
    pub system: Option<System>,
    /// The container's image.
    pub container: Option<String>,
    pub checks_out_sources: bool,
    /// In the workflow, the workspace is laid out like Azure's, with the sources in a folder below it.
    pub has_azure_layout: bool,
    /// Only those that run.
    pub steps: Vec<Step>,
    /// The steps that constants keep from running, whatever happens in the run.
    pub steps_switched_off: Vec<SourceKey>,
    /// The steps whose conditions read a value that cannot be known.
    pub steps_in_doubt: HashSet<SourceKey>,
    /// The canonical names of the variables that are read, and that only an earlier step's program can have set.
    pub names_from_programs: HashSet<String>,
    pub ending: Ending,
}

impl<Step> LegRun<Step> {
    pub fn new(name: String) -> Self {
        Self {
            name,
            matrix_values: Vec::new(),
            counterpart: None,
            environment: None,
            system: None,
            container: None,
            checks_out_sources: false,
            has_azure_layout: false,
            steps: Vec::new(),
            steps_switched_off: Vec::new(),
            steps_in_doubt: HashSet::default(),
            names_from_programs: HashSet::default(),
            ending: Ending::Succeeded,
        }
    }
}

pub struct PipelineStep {
    pub key: SourceKey,
    pub span: Span,
    pub title: String,
    pub kind: PipelineStepKind,
    /// Of a step that holds the text of a script.
    pub script: Option<PipelineScript>,
    pub inputs: Vec<TaskInput>,
    /// The pipeline's own variables, under the names that programs see.
    pub exported: Rc<Variables>,
    /// The predefined ones that the simulation knows.
    pub predefined: Rc<Variables>,
    pub env: Variables,
    /// The variables that it sets unless it fails, by canonical name.
    pub writes: Vec<(String, String)>,
    pub tolerates_failure: bool,
    pub has_mishap: bool,
    /// Its condition is more than `succeeded()`.
    pub has_condition: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PipelineStepKind {
    /// It does nothing but run its script.
    Script,
    Task,
    /// `checkout: self`.
    OwnCheckout,
    OtherCheckout,
    /// A template or a kind of step that cannot be looked into.
    Unreadable,
}

pub struct PipelineScript {
    pub text: String,
    /// `None` where it depends on an agent's system that is not known.
    pub language: Option<Language>,
    pub folder: String,
    pub is_in_container: bool,
    pub fails_on_stderr: bool,
    pub retries: usize,
}

pub struct TaskInput {
    pub name: String,
    pub value: String,
    /// The values of the macros in it.
    pub from_variables: Vec<String>,
}

pub struct WorkflowStep {
    /// The pipeline's step that it is meant to stand for.
    pub key: Option<SourceKey>,
    /// The place of the same step in the file that `convert` would write; `None` for one that someone added.
    pub generated_as: Option<SourceKey>,
    pub span: Span,
    pub work: WorkflowWork,
    pub job_env: Rc<Variables>,
    /// What the runner itself exports.
    pub runner_env: Rc<Variables>,
    pub env: Variables,
    pub tolerates_failure: bool,
    /// It sets a variable or an output.
    pub has_writes: bool,
    /// It fails because the helper's commands are not installed.
    pub lacks_helper: bool,
    /// It may run where its task does not: it tidies up after that task, or signs in as the job already is.
    pub is_idle_without_its_task: bool,
}

impl WorkflowStep {
    pub fn title(&self) -> String {
        match &self.work {
            WorkflowWork::Action { uses, .. } => uses.clone(),
            WorkflowWork::Script(script) => {
                script.text.trim().lines().next().unwrap_or_default().chars().take(60).collect()
            }
        }
    }

    pub fn script(&self) -> Option<&WorkflowScript> {
        if let WorkflowWork::Script(script) = &self.work { Some(script) } else { None }
    }

    pub fn has_purpose(&self, purpose: Purpose) -> bool {
        self.script().is_some_and(|script| script.purpose == purpose)
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.runner_env.get(name).or_else(|| self.env.get(name)).or_else(|| self.job_env.get(name)).map(String::as_str)
    }
}

pub enum WorkflowWork {
    Script(WorkflowScript),
    Action { uses: String, with: Variables },
}

pub struct WorkflowScript {
    pub text: String,
    pub shell: Shell,
    pub folder: String,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shell {
    pub language: Language,
    /// It is `sh`, which lacks much of bash.
    pub is_plain_sh: bool,
    pub is_in_container: bool,
    /// It is `powershell`, and not `pwsh`.
    pub is_windows_powershell: bool,
    pub stops_at_first_error: bool,
    /// A pipe fails if any of its commands does.
    pub has_pipefail: bool,
    /// It runs through the helper, which obeys Azure's logging commands.
    pub obeys_logging_commands: bool,
    pub fails_on_stderr: bool,
    pub retries: usize,
}

/// What interpreting a script showed it to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It only works out values and prints.
    SetsVariables,
    /// It also makes, tests or removes files and folders.
    PreparesFolders,
    /// It does nothing but fail, as the step in the place of a `todo` does.
    Fails,
    RunsPrograms,
}
