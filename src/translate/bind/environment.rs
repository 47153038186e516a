//! The variables that a job exports to its steps.

use crate::actions::{self as gh, Key};
use crate::azure::expr::{Expr, Function as F};
use crate::base::collections::{HashMap, HashSet};
use crate::translate::names::env_name;
use crate::translate::tables::VARIABLES;
use crate::translate::values::{env, lower};

/// What the runner sets, and a workflow cannot.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "GITHUB_ACTION", "GITHUB_ACTIONS", "GITHUB_ACTION_PATH", "GITHUB_ACTION_REF", "GITHUB_ACTION_REPOSITORY",
    "GITHUB_ACTOR", "GITHUB_ACTOR_ID", "GITHUB_API_URL", "GITHUB_BASE_REF", "GITHUB_ENV", "GITHUB_EVENT_NAME",
    "GITHUB_EVENT_PATH", "GITHUB_GRAPHQL_URL", "GITHUB_HEAD_REF", "GITHUB_JOB", "GITHUB_OUTPUT", "GITHUB_PATH",
    "GITHUB_REF", "GITHUB_REF_NAME", "GITHUB_REF_PROTECTED", "GITHUB_REF_TYPE", "GITHUB_REPOSITORY",
    "GITHUB_REPOSITORY_ID", "GITHUB_REPOSITORY_OWNER", "GITHUB_REPOSITORY_OWNER_ID", "GITHUB_RETENTION_DAYS",
    "GITHUB_RUN_ATTEMPT", "GITHUB_RUN_ID", "GITHUB_RUN_NUMBER", "GITHUB_SERVER_URL", "GITHUB_SHA", "GITHUB_STATE",
    "GITHUB_STEP_SUMMARY", "GITHUB_TRIGGERING_ACTOR", "GITHUB_WORKFLOW", "GITHUB_WORKFLOW_REF", "GITHUB_WORKFLOW_SHA",
    "GITHUB_WORKSPACE", "RUNNER_ARCH", "RUNNER_ENVIRONMENT", "RUNNER_NAME", "RUNNER_OS", "RUNNER_TEMP",
    "RUNNER_TOOL_CACHE", "RUNNER_WORKSPACE",
];

#[derive(Default)]
pub struct Environment {
    /// The job's own `env`.
    pub env: gh::Env,
    /// How steps read each variable that is exported, by its name in lower case.
    pub exported: HashMap<String, Expr>,
    /// The names under which variables are exported, in `env` or by a step.
    pub names: HashSet<String>,
}

impl Environment {
    /// Whether a workflow can set an environment variable of this name.
    pub fn allows(name: &str) -> bool {
        !RESERVED.contains(&name) && !name.contains(['=', '&', '\n']) && !name.is_empty()
    }

    pub fn is_set_by_the_runner(name: &str) -> bool {
        RESERVED.contains(&name)
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.names.contains(name) || RESERVED.contains(&name)
    }

    /// Exports a predefined variable whose value is a long choice, so that scripts can name it instead.
    pub fn shorthand(&mut self, name: &str, value: &Expr) -> Option<Expr> {
        const LONG: usize = 12;
        let name = env_name(VARIABLES.get(name)?.0);
        if value.size() <= LONG || value.args_of(F::Iif).is_none() {
            return None;
        }
        let text = lower::text_fit_for(value, Key::JobEnv)?;
        if *self.env.values.entry(name.clone()).or_insert_with(|| text.clone()) != text {
            return None;
        }
        Some(env(&name, value.trust()))
    }
}
