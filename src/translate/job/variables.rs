//! Exports a job's variables to its steps, as the agent does.

use super::variable_notes;
use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::{Expr, Function as F, logic};
use crate::azure::template::view::OPEN_ENTRIES;
use crate::base::collections::HashSet;
use crate::base::finding::Difference;
use crate::translate::bind::{Binder, Environment, Reader, Site, listed_members};
use crate::translate::names::env_name;
use crate::translate::plan::scan::{NODE_OPTIONS, NODE_OPTIONS_CARRIER};
use crate::translate::plan::{Part, Work};
use crate::translate::signature::Form;
use crate::translate::values::variables::{Definition, Level as VariableLevel};
use crate::translate::values::{as_env, as_host, as_variable, env, exported_by_runner, host, lower, variable};

/// Fills the job's `env`, and gives the steps for variables that only some runs may have. The rest is left pending.
pub(super) fn export_variables(binder: &mut Binder<'_>, root_env: &mut gh::Values) -> Vec<gh::Step> {
    let mut steps: Vec<gh::Step> = Vec::new();
    let definitions: Vec<Definition> = binder.plan.variables.definitions.values().cloned().collect();
    for definition in &definitions {
        binder.computations.names.take(&env_name(&definition.name), '_');
    }
    let any_may_be_set = binder.plan.may_set_any_variable();
    for definition in definitions {
        let exported = binder.at(&definition.span, |binder| export_at_start(binder, &definition.name, &mut steps));
        let Some(value) = exported else { continue };
        let name = env_name(&definition.name);
        let read = if definition.level == VariableLevel::Matrix && value.as_call().is_none() && !any_may_be_set {
            // Without its list of values, so that a test of it stays in the workflow even if no leg passes it today.
            as_host(&value).cloned().map_or(value, host)
        } else {
            env(&name, value.trust())
        };
        binder.environment.exported.insert(definition.name.to_lowercase(), read);
        if definition.level == VariableLevel::Root
            && let Some(value) = binder.environment.env.values.get(&name)
            && value.exprs().all(|expr| Key::WorkflowEnv.admits(expr))
        {
            root_env.entry(name.clone()).or_insert_with(|| value.clone());
        }
        if !definition.comments.is_empty() {
            binder.environment.env.comments.insert(name, definition.comments);
        }
    }
    for name in wanted_from_elsewhere(binder) {
        let is_there =
            binder.environment.names.contains(&env_name(&name)) || binder.is_machine_variable(&env_name(&name));
        if binder.plan.variables.get(&name).is_none() && !is_there {
            export_at_start(binder, &name, &mut steps);
        }
    }
    super::derived::export_definitions(binder);
    variable_notes::note_environment(binder);
    if binder.plan.matrix.has_unknown_keys {
        let mut step = gh::Step::in_any_bash("printf %s \"$LEG_VARIABLES\" >> \"$GITHUB_ENV\"");
        step.env.insert("LEG_VARIABLES".to_owned(), Context::Matrix("exports".to_owned()).into());
        steps.push(step.named("Set the leg's variables").for_set_up());
    }
    steps
}

/// The predefined and outside variables that the job's scripts may read from the environment.
fn wanted_from_elsewhere(binder: &Binder<'_>) -> Vec<String> {
    let plan = &binder.plan;
    let mut names = plan.mentioned_variables(binder.facts);
    names.retain(|name| name != "Agent.JobStatus");
    if let Some(callee) = binder.facts.entry.role.callee {
        // The job that calls an action of this repository has exported what the action's scripts mention.
        names.retain(|_| callee.form == Form::Workflow || callee.is_published);
        let own = callee.outputs_of_other_jobs.iter().filter(|(job, _)| *job == binder.unit.job_index);
        names.extend(own.map(|(_, name)| name.clone()));
    }
    // What a step may replace has to be there before, not worked out when it is first read.
    if plan.writes("Build.BuildNumber") && plan.reads.contains("build.buildnumber") {
        names.push("Build.BuildNumber".to_owned());
    }
    names.extend(listed_members(plan, binder.facts.organisation()).into_iter().cloned());
    names.extend(binder.unit.job.exported_secrets.iter().cloned());
    let read_from_env: HashSet<&String> = plan.scans.iter().flat_map(|scan| &scan.reads).collect();
    let mut outside: Vec<&String> = plan.reads.iter().chain(binder.facts.organisation().plain_variables()).collect();
    outside.retain(|name| read_from_env.contains(&env_name(name)));
    let is_only_set_by_steps =
        |name: &str| (plan.writes(name) || seems_set_by_a_step(binder, name)) && !binder.is_kept_outside(name);
    outside.retain(|name| !is_only_set_by_steps(name) && !name.contains("jobstatus"));
    outside.sort();
    names.extend(outside.into_iter().cloned());
    names
}

/// Whether the name is a step's output, or stands in quotes in a script that puts names together.
fn seems_set_by_a_step(binder: &Binder<'_>, name: &str) -> bool {
    let is_an_output = name
        .split_once('.')
        .is_some_and(|(step, _)| binder.unit.steps.iter().any(|other| other.name.eq_ignore_ascii_case(step)));
    is_an_output || binder.plan.scans.iter().any(|scan| scan.may_set(name))
}

/// A variable that may go into the environment.
struct Exportable {
    env_name: String,
    value: Expr,
    /// Its macro stands for just this value, and not also for a secret of that name.
    is_whole: bool,
}

/// `None` for a secret, which Azure does not export either, and for a name that cannot be set.
fn exportable(binder: &mut Binder<'_>, name: &str) -> Option<Exportable> {
    let value = binder.bind_inlined(&variable(name), Site::new(Key::Step, Reader::Environment)).stringified();
    let public = binder.public(&value);
    let is_secret = binder.holds_secret(&public);
    if is_secret && !binder.unit.job.exported_secrets.iter().any(|exported| exported.eq_ignore_ascii_case(name)) {
        if is_secret_only_in_some_runs(binder, &public) {
            let message = format!(
                "variable `{name}` is not exported, since it may hold a secret; Azure exports it in the runs where it holds none"
            );
            binder.note(Difference::VARIABLE_NOT_EXPORTED, message);
        }
        return None;
    }
    if !Environment::allows(&env_name(name)) {
        note_taken(binder, name);
        return None;
    }
    Some(Exportable {
        env_name: env_name(name),
        is_whole: public == value && !is_secret,
        value: binder.unless_built_from_a_secret(&value, public),
    })
}

/// Whether a choice in the value has an arm with a secret and one without.
fn is_secret_only_in_some_runs(binder: &Binder<'_>, value: &Expr) -> bool {
    value.walk().any(|part| {
        let arms = logic::arms(part);
        let is_plain = |arm: &Expr| !arm.is_empty() && !binder.holds_secret(arm);
        arms.iter().any(|(_, arm)| binder.holds_secret(arm)) && arms.iter().any(|(_, arm)| is_plain(arm))
    })
}

fn note_taken(binder: &mut Binder<'_>, name: &str) {
    let message = format!("variable `{name}` is not exported, since `{}` is taken", env_name(name));
    binder.note(Difference::VARIABLE_NOT_EXPORTED, message);
}

/// Gives the variable's value if steps can read it from the environment in place of its macro.
fn export_at_start(binder: &mut Binder<'_>, name: &str, steps: &mut Vec<gh::Step>) -> Option<Expr> {
    let exportable = exportable(binder, name)?;
    let Exportable { env_name, value, .. } = &exportable;
    if !binder.environment.names.insert(env_name.clone()) {
        note_taken(binder, name);
        return None;
    }
    if binder.plan.must_stay_unset(name) && lower::is_expressible(value) {
        let mut step = gh::Step::in_any_bash(format!("echo \"{env_name}=$VALUE\" >> \"$GITHUB_ENV\""));
        step.env.insert("VALUE".to_owned(), binder.lowered_text(value));
        step.condition = Some(binder.lowered(&value.truthy()));
        step.effects.sets.insert(env_name.clone());
        steps.extend(binder.computations.flush());
        steps.push(step.named(&format!("Set {env_name}, if this run has it")).for_set_up());
    } else if let Some(text) = lower::text_fit_for(value, Key::JobEnv) {
        binder.environment.env.values.insert(env_name.clone(), text);
    } else {
        export_by_a_step(binder, name, &exportable);
    }
    exportable.is_whole.then_some(exportable.value)
}

/// Exports a variable again, after a step has changed one that it is built from.
pub(super) fn export_again(binder: &mut Binder<'_>, name: &str) {
    let exportable = exportable(binder, name);
    if let Some(exportable) = &exportable {
        export_by_a_step(binder, name, exportable);
    }
    match exportable.filter(|exportable| exportable.is_whole) {
        Some(whole) => {
            binder.environment.exported.insert(name.to_lowercase(), env(&whole.env_name, whole.value.trust()))
        }
        None => binder.environment.exported.remove(&name.to_lowercase()),
    };
}

fn export_by_a_step(binder: &mut Binder<'_>, name: &str, Exportable { env_name, value, .. }: &Exportable) {
    if env_name == NODE_OPTIONS {
        binder.assign(NODE_OPTIONS_CARRIER, value);
        binder.writes.values.insert(name.to_lowercase(), env(NODE_OPTIONS_CARRIER, value.trust()));
        return;
    }
    if binder.computations.hints.get(value) == Some(env_name) {
        binder.computed(value, env_name);
        return;
    }
    binder.assign(env_name, value);
    if !lower::is_expressible(value) && !binder.plan.writes(name) {
        binder.computations.remember(value, env_name);
    }
}

/// Adds what the step's own `env` sets, as far as Azure lets it.
pub(super) fn add_step_env(binder: &mut Binder<'_>, part: &Part, step_env: &mut gh::Values) {
    for (name, value) in part.env.iter().filter(|(name, _)| !name.is_empty()) {
        if name == OPEN_ENTRIES && !matches!(part.work, Work::Code(_)) {
            // Only a script runs through the helper.
            let span = binder.span().clone();
            binder.shared.findings.diagnostics.freeze(value, &span, "the `env` of an action");
        }
        if is_overridden(binder, name) {
            let is_that_variable = as_variable(value).is_some_and(|read| env_name(read) == name.to_uppercase());
            if !is_that_variable && binder.plan.variables.expand(value) != value_exported_as(binder, name) {
                let message = format!(
                    "the step's `env` sets `{name}`, but in Azure the variable of that name wins, so it is left out"
                );
                binder.note(Difference::STEP_ENV_OVERRIDDEN, message);
            }
        } else if Environment::is_set_by_the_runner(name) {
            if !is_what_the_runner_sets(binder, name, value) {
                let message = format!(
                    "the step's `env` sets `{name}`, but on GitHub the runner's own value wins, so it is left out"
                );
                binder.note(Difference::VARIABLE_NOT_EXPORTED, message);
            }
        } else if name.contains([' ', '=', '&']) {
            binder.note(
                Difference::STEP_ENV_NAME_INVALID,
                format!("`{name}` cannot be a name in `env`, and is left out"),
            );
        } else {
            if logic::arms(value).iter().any(|(guard, arm)| !guard.is_true() && *arm == Expr::NULL) {
                let message = format!("`{name}` is empty, not unset, in the runs that do not give it");
                binder.note(Difference::STEP_ENV_IS_EMPTY, message);
            }
            let mut value = binder.bind(value, Key::Step).stringified();
            // What a task sets for the program that it starts is not replaced.
            if matches!(&part.work, Work::Code(code) if code.by_user) {
                value = after_what_a_script_set(binder, name, value);
            }
            step_env.insert(name.clone(), binder.text_at(&value, Key::Step));
        }
    }
    if binder.writes.values.contains_key("node_options") && matches!(part.work, Work::Code(_) | Work::Uses { .. }) {
        let value = binder.value(&variable(NODE_OPTIONS), Key::Step);
        step_env.insert(NODE_OPTIONS.to_owned(), value);
    }
    if part.scan.mentions("AGENT_JOBSTATUS") {
        step_env.insert("AGENT_JOBSTATUS".to_owned(), binder.value(&variable("Agent.JobStatus"), Key::Step));
    }
}

fn is_what_the_runner_sets(binder: &mut Binder<'_>, name: &str, value: &Expr) -> bool {
    exported_by_runner(&binder.bind_inlined(value, Key::Step)).is_some_and(|exported| exported == name)
}

/// The bound value of an entry in a step's `env`. In Azure, a variable that a script has set wins over it.
fn after_what_a_script_set(binder: &Binder<'_>, key: &str, bound: Expr) -> Expr {
    let key = if binder.plan.runner.windows.is_true() { key.to_uppercase() } else { key.to_owned() };
    let is_in_env = |read: &&Expr| as_env(read) == Some(key.as_str());
    let set = binder.writes.values.values().find_map(|written| written.operands(F::Coalesce).first().filter(is_in_env));
    match set {
        Some(set) if bound.operands(F::Coalesce).first() != Some(set) => {
            Expr::call(F::Coalesce, vec![set.clone(), bound])
        }
        _ => bound,
    }
}

/// Whether Azure exports a variable under this name, which then wins over the step's `env`.
fn is_overridden(binder: &Binder<'_>, key: &str) -> bool {
    let name = if binder.plan.runner.windows.is_true() { key.to_uppercase() } else { key.to_owned() };
    let is_it = |(lower_name, definition): (&String, &Definition)| {
        env_name(&definition.name) == name && binder.environment.exported.contains_key(lower_name)
    };
    binder.environment.names.contains(&name) && binder.plan.variables.definitions.iter().any(is_it)
}

fn value_exported_as(binder: &mut Binder<'_>, name: &str) -> Expr {
    let mut names = binder.plan.variables.definitions.values().map(|definition| definition.name.clone());
    names
        .find(|other| env_name(other) == name)
        .map_or(Expr::NULL, |name| binder.plan.variables.expand(&variable(&name)))
}
