//! Records the variables that a step sets, so that later steps and jobs read them from there.

use super::{cache, variables};
use crate::actions::{Context, Key};
use crate::azure::expr::text::with_holes;
use crate::azure::expr::{Expr, Function as F, Trust};
use crate::base::finding::Difference;
use crate::base::work;
use crate::translate::bind::Binder;
use crate::translate::exports::{Output, step_output};
use crate::translate::names::{dotted_output_name, env_name, output_name, shared_outputs};
use crate::translate::plan::scan::exported_name;
use crate::translate::plan::{Part, SetFrom, Work};
use crate::translate::tables::VARIABLES;
use crate::translate::values::{as_context, as_env, env, host, variable, variables_in};

/// The names under which a script can read text that whoever wrote the commit chose.
const OF_THE_COMMIT: [&str; 5] = [
    "BUILD_SOURCEBRANCH",
    "BUILD_SOURCEBRANCHNAME",
    "BUILD_SOURCEVERSIONMESSAGE",
    "BUILD_SOURCEVERSIONAUTHOR",
    "SYSTEM_PULLREQUEST_SOURCEBRANCH",
];

/// A part of a step, as it stands in the workflow.
pub(super) struct Ended<'a> {
    pub id: &'a str,
    /// The step's `name` in Azure.
    pub step_name: &'a str,
    pub trust: Trust,
    pub may_be_skipped: bool,
    /// It has `continue-on-error`.
    pub may_fail_unharmed: bool,
}

/// The least trusted text that a step can see, and so can put in the variables that it sets.
pub(super) fn trust_of(binder: &mut Binder<'_>, part: &Part) -> Trust {
    if part.scan.commands().next().is_none() && !part.scan.is_suspected {
        return Trust::Maintainer;
    }
    let (exported, written) = (&binder.environment.exported, &binder.writes.values);
    work::spend(exported.len() + written.len());
    let in_env = exported.iter().chain(written).filter(|(name, _)| part.scan.mentions(&env_name(name)));
    let reads_history = part.scan.texts.iter().any(|text| text.reads_history);
    let mentioned = if reads_history || OF_THE_COMMIT.iter().any(|name| part.scan.mentions(name)) {
        Trust::Outsider
    } else {
        in_env.map(|(_, value)| value.trust()).max().unwrap_or_default()
    };
    part.texts().map(|text| binder.bind(text, Key::Step).trust()).fold(mentioned, Trust::max)
}

pub(super) fn record(binder: &mut Binder<'_>, part: &Part, ended: &Ended<'_>) {
    if ended.may_fail_unharmed {
        binder.writes.exports.add_issue(host(Context::step_outcome(ended.id)).is("failure"));
    }
    if part.scan.commands().any(|command| command == "task.complete") {
        binder.writes.exports.add_issue(env("ADO2GHA_ISSUES", Trust::Maintainer).is("true"));
    }
    if matches!(&part.work, Work::Checkout { repository, .. } if repository.eq_ignore_ascii_case("self")) {
        binder.writes.has_sources = true;
    }
    binder.writes.exports.add_step(ended.step_name);
    if part.scan.is_open_writer() {
        record_open_writer(binder, part, ended);
    }
    let mut changed = record_logging_commands(binder, part, ended);
    for (name, source) in &part.sets {
        let value = match source {
            SetFrom::Env(name) => env(name, Trust::Maintainer),
            SetFrom::Output(output) => step_output(ended.id, output, Trust::Maintainer),
        };
        set_by_a_task(binder, name, value);
        changed.push(name.clone());
    }
    if let Some(name) = part.cache_hit_variable() {
        set_by_a_task(binder, &name, cache::hit(ended.id, ended.may_be_skipped));
        changed.push(name);
    }
    if !changed.is_empty() || part.scan.is_open_writer() {
        derive_again(binder, &changed, part.scan.is_open_writer());
    }
}

/// Any output may come from the step, so those that later scripts mention are exported for them.
fn record_open_writer(binder: &mut Binder<'_>, part: &Part, ended: &Ended<'_>) {
    binder.writes.add_open_writer(ended.step_name, ended.id, ended.trust, &part.scan);
    if ended.step_name.is_empty() {
        return;
    }
    let prefix = env_name(&format!("{}.", ended.step_name));
    let words = binder.plan.scans.iter().flat_map(|scan| &scan.words);
    for name in words.filter_map(|word| word.strip_prefix(&prefix)).map(str::to_owned).collect::<Vec<String>>() {
        binder.assign(&format!("{prefix}{name}"), &step_output(ended.id, &name, ended.trust));
    }
}

/// Gives the names of the variables that they set.
fn record_logging_commands(binder: &mut Binder<'_>, part: &Part, ended: &Ended<'_>) -> Vec<String> {
    let holes = match &part.work {
        Work::Code(code) if part.scan.writes().next().is_some() => with_holes(&code.text).1,
        _ => Vec::new(),
    };
    let trusts: Vec<Trust> = holes.iter().map(|hole| binder.bind(hole, Key::Step).trust()).collect();
    let shared = shared_outputs(part.scan.writes().map(|write| write.name.as_str()));
    let mut names: Vec<String> = Vec::new();
    for write in part.scan.writes() {
        let made_of = write.made_of.clone().and_then(|holes| trusts.get(holes));
        let trust = made_of.map_or(ended.trust, |holes| holes.iter().copied().max().unwrap_or_default());
        let name = if write.is_output { format!("{}.{}", ended.step_name, write.name) } else { write.name.clone() };
        if write.is_secret && !write.is_output {
            note_earlier_plain_value(binder, &name);
        }
        if write.is_output || write.is_secret {
            let is_dotted_twin = write.name.contains('.') && shared.contains(&output_name(&write.name.to_lowercase()));
            let output = if is_dotted_twin { dotted_output_name(&write.name) } else { output_name(&write.name) };
            let value = step_output(ended.id, &output, trust);
            let value = set_from(binder, &name, Output { value, is_secret: write.is_secret });
            if !write.is_secret && binder.plan.mentions(&env_name(&name)) {
                binder.assign(&env_name(&name), &value);
            }
        } else {
            if write.is_a_guess && !binder.plan.writes(&name) && binder.plan.reads.contains(&name.to_lowercase()) {
                // If the step does not reach that file, the value comes from outside the YAML.
                binder.writes.read_outside.insert(name.to_lowercase());
                binder.shared.checklist.maybe_set_by_steps.insert(name.to_lowercase());
            }
            set_in_env(binder, &name, &exported_name(write), trust);
        }
        names.push(name);
    }
    names
}

/// Azure stops exporting a variable that becomes a secret. A workflow cannot take a name out of the environment.
fn note_earlier_plain_value(binder: &mut Binder<'_>, name: &str) {
    let key = name.to_lowercase();
    let is_in_env = |value: &Expr| value.operands(F::Coalesce).first().and_then(as_env).is_some();
    let has_a_value = match binder.writes.values.get(&key) {
        Some(written) => is_in_env(written),
        None => {
            binder.environment.exported.contains_key(&key)
                && binder.plan.variables.get(name).is_some_and(|definition| !definition.value.is_empty())
        }
    };
    if has_a_value {
        let message = format!(
            "a script makes `{name}` secret, but `{}` keeps the earlier value, and so does the macro if the secret is empty",
            env_name(name)
        );
        binder.note(Difference::PLAIN_VALUE_OUTLIVES_SECRET, message);
    }
}

fn set_by_a_task(binder: &mut Binder<'_>, name: &str, value: Expr) {
    let value = set_from(binder, name, Output { value, is_secret: false });
    if binder.plan.variables.get(name).is_some() || binder.plan.mentions(&env_name(name)) {
        binder.assign(&env_name(name), &value);
    }
}

fn set_in_env(binder: &mut Binder<'_>, name: &str, exported_name: &str, trust: Trust) {
    let key = name.to_lowercase();
    let written = binder.writes.values.get(&key);
    let earlier = written.or(binder.environment.exported.get(&key));
    let mut sources = vec![env(exported_name, trust.max(earlier.map_or(Trust::Maintainer, Expr::trust)))];
    // The step may not set it in every run, and what it was before is not always in the environment.
    let is_elsewhere = earlier.is_none_or(|earlier| as_env(earlier).is_none() && written.is_some());
    let was_known = binder.writes.read_outside.contains(&key)
        || binder.plan.variables.is_known(name)
        || binder.is_kept_outside(name)
        || (VARIABLES.get(name).is_some() && binder.plan.reads.contains(&key));
    let is_renamed = earlier.and_then(as_env).is_some_and(|earlier| earlier != exported_name);
    if is_renamed || (is_elsewhere && was_known && !binder.environment.names.contains(exported_name)) {
        let before = binder.bind_variable(name);
        sources.extend(before.operands(F::Coalesce).iter().filter(|one| as_env(one) != Some(exported_name)).cloned());
    }
    binder.writes.values.insert(key, Expr::call(F::Coalesce, sources));
    binder.plan.variables.overwrite(name);
}

/// The variable now has the value of a step's output, unless that is empty. Gives the variable's value.
fn set_from(binder: &mut Binder<'_>, name: &str, Output { value, is_secret }: Output) -> Expr {
    if is_secret {
        binder.writes.secret_outputs.extend(as_context(&value).cloned());
    }
    let mut sources = vec![value];
    if binder.plan.variables.is_known(name) || binder.is_kept_outside(name) {
        sources.push(binder.bind_variable(name));
    }
    let value = Expr::call(F::Coalesce, sources);
    binder.writes.exports.add_output(name, Output { value: value.clone(), is_secret });
    binder.writes.values.insert(name.to_lowercase(), value.clone());
    binder.plan.variables.overwrite(name);
    value
}

/// Azure expands variables afresh before each step, so those built from a changed one change too.
fn derive_again(binder: &mut Binder<'_>, changed: &[String], any_may_have_changed: bool) {
    binder.computations.forget_derived();
    let definitions = binder.plan.variables.definitions.values();
    let derived = definitions.filter(|one| !one.is_computed && one.value.holds().variable);
    for name in derived.map(|definition| definition.name.clone()).collect::<Vec<String>>() {
        let expanded = binder.plan.variables.expand(&variable(&name));
        let has_changed = |read: &str| {
            changed.iter().any(|changed| changed.eq_ignore_ascii_case(read))
                || (any_may_have_changed && binder.writes.is_named_by_a_writer(read))
        };
        if !binder.plan.variables.is_overwritten(&name) && variables_in(&expanded).any(has_changed) {
            variables::export_again(binder, &name);
        }
    }
}
