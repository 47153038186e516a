//! What the translator hands to a mapping, and what it gets back.

use super::Surroundings;
use crate::base::collections::IndexMap;

/// One use of a task, with one constant for each `bool` and `choice` input.
pub struct Call<'a> {
    pub version: u32,
    /// `linux`, `windows`, `macos`, or `any` if it varies by run.
    pub os: &'static str,
    pub may_be_windows: bool,
    /// The step's `name:`. For a step with none, the name that Azure makes up if the job reads it, or else empty.
    pub step_name: String,
    /// Every declared input under its declared name, defaults filled in, trimmed, with placeholders.
    pub inputs: IndexMap<&'a str, &'a str>,
    pub surroundings: &'a dyn Surroundings,
}

/// All that decides what a [`Call`] gives, unless a snippet has facts of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CallKey {
    version: u32,
    os: &'static str,
    may_be_windows: bool,
    step_name: String,
    inputs: Vec<String>,
    answers: Answers,
}

/// What the surroundings of a call say to a mapping's facts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Answers {
    pub true_facts: Vec<String>,
    /// A note for each fact that could not be checked.
    pub unanswered: Vec<String>,
}

impl Call<'_> {
    pub(super) fn key(&self, answers: Answers) -> CallKey {
        let Self { version, os, may_be_windows, ref step_name, ref inputs, surroundings: _ } = *self;
        CallKey {
            version,
            os,
            may_be_windows,
            step_name: step_name.clone(),
            inputs: inputs.values().map(|&text| text.to_owned()).collect(),
            answers,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rendered {
    pub steps: Vec<RenderedStep>,
    pub notes: Vec<String>,
    pub todos: Vec<String>,
    pub setup: Vec<String>,
    /// Each scope that is asked for, with `read` or `write`. A scope may come more than once.
    pub permissions: Vec<(String, String)>,
    /// The programs that the steps call, and that the runner must therefore have.
    pub programs: Vec<String>,
}

/// Its texts hold placeholders, `${{ }}` expressions of Actions, and macros of predefined variables.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderedStep {
    pub action: RenderedAction,
    /// `None` for the step that takes the Azure step's name.
    pub name: Option<String>,
    pub id: Option<String>,
    /// An Actions expression that must hold besides the Azure step's condition.
    pub condition: Option<String>,
    pub env: IndexMap<String, String>,
    pub working_directory: Option<String>,
    /// Azure variable names, and the outputs of this step that they take their values from.
    pub sets: IndexMap<String, String>,
    pub timing: Timing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RenderedAction {
    /// `action` has no version unless the mapping wrote one.
    Uses {
        action: String,
        with: IndexMap<String, String>,
    },
    /// Code that the mapping wrote.
    Run {
        code: String,
        shell: Shell,
    },
    /// Code that the pipeline's author wrote. `arguments` is shell text for after the script's file name.
    Script {
        code: String,
        shell: Shell,
        arguments: String,
        interpreter: String,
        fail_on_stderr: bool,
    },
    Builtin {
        builtin: Builtin,
        with: IndexMap<String, String>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shell {
    #[default]
    Bash,
    /// cmd on Windows, bash elsewhere.
    Native,
    Cmd,
    Pwsh,
    /// Windows PowerShell on Windows, pwsh elsewhere.
    Powershell,
    Python,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    #[default]
    InPlace,
    /// In place, also when the task's earlier steps failed.
    Finally,
    /// At the end of the job, however it went.
    Post,
}

/// Work that needs to know the whole pipeline, and so is done by the translator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Builtin {
    Publish,
    Download,
    Cache,
    Approval,
}
