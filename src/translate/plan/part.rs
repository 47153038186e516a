//! What a planned step is made of.

use super::Texts;
use super::scan::Scan;
use crate::azure::expr::Expr;
use crate::base::collections::IndexMap;
use crate::translate::mapping::{Builtin, Shell, Timing};

/// One of the steps that an Azure step becomes.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub guard: Expr,
    pub work: Work,
    /// It takes the Azure step's display name and `name`.
    pub is_main: bool,
    pub name: Expr,
    pub id: Option<String>,
    pub env: Texts,
    pub working_directory: Expr,
    /// The Azure variables that it sets.
    pub sets: IndexMap<String, SetFrom>,
    pub timing: Timing,
    pub scan: Scan,
    /// The name of the artifact that it uploads or downloads. Variables that an earlier step may have set are left open.
    pub artifact: Option<Expr>,
}

/// Where an action leaves the value of a variable.
#[derive(Clone, Debug, PartialEq)]
pub enum SetFrom {
    Output(String),
    Env(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    Uses {
        action: String,
        with: Texts,
    },
    Code(Code),
    Builtin {
        builtin: Builtin,
        with: Texts,
    },
    Checkout {
        repository: String,
        options: Texts,
    },
    /// An index into the step's findings, and the text to quote.
    Todo {
        finding: usize,
        original: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub text: Expr,
    pub shell: Shell,
    /// The pipeline's author wrote it, not a mapping.
    pub by_user: bool,
    pub arguments: Expr,
    pub interpreter: Expr,
    pub fail_on_stderr: bool,
    /// The values in the text that are words for a program, and not source for the shell.
    pub words: Vec<Expr>,
    /// The tools of the run-time helper that it calls.
    pub helper_tools: Vec<String>,
}

impl Code {
    /// Code that the converter or a mapping wrote.
    pub fn ours(text: Expr, shell: Shell) -> Self {
        Self {
            text,
            shell,
            by_user: false,
            arguments: Expr::NULL,
            interpreter: Expr::NULL,
            fail_on_stderr: false,
            words: Vec::new(),
            helper_tools: Vec::new(),
        }
    }
}

impl Part {
    pub fn new(work: Work) -> Self {
        Self {
            guard: Expr::TRUE,
            work,
            is_main: true,
            name: Expr::NULL,
            id: None,
            env: Texts::default(),
            working_directory: Expr::NULL,
            sets: IndexMap::default(),
            timing: Timing::InPlace,
            scan: Scan::default(),
            artifact: None,
        }
    }

    /// The variable in which a cache step says what it found.
    pub fn cache_hit_variable(&self) -> Option<String> {
        let Work::Builtin { builtin: Builtin::Cache, with } = &self.work else { return None };
        with.get("hit-variable").map(Expr::at_defaults).filter(|name| !name.is_empty())
    }

    pub fn texts(&self) -> impl Iterator<Item = &Expr> {
        let own: Vec<&Expr> = match &self.work {
            Work::Uses { with, .. } | Work::Builtin { with, .. } | Work::Checkout { options: with, .. } => {
                with.values().collect()
            }
            Work::Code(code) => vec![&code.text, &code.arguments, &code.interpreter],
            Work::Todo { .. } => Vec::new(),
        };
        own.into_iter().chain(self.env.values()).chain([&self.working_directory, &self.guard])
    }
}
