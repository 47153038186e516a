//! Exports a job's variables, and follows what its steps set.

use std::collections::HashMap;

use super::{JobTranslator, plain_bash};
use crate::expr::{Expr, Function as F, Trust};
use crate::finding::Code;
use crate::translate::names::{env_name, output_name};
use crate::translate::plan::scan::{TextScan, with_holes};
use crate::translate::plan::{Part, Work};
use crate::translate::values::variables::{Definition, Level};
use crate::translate::values::{env, host, host_from, lower, variable, variables_in};
use crate::workflow::{self as gh, Key};

/// What the runner sets, and a workflow cannot.
const RESERVED: [&str; 16] = [
    "GITHUB_ACTION",
    "GITHUB_ACTIONS",
    "GITHUB_ACTOR",
    "GITHUB_API_URL",
    "GITHUB_ENV",
    "GITHUB_JOB",
    "GITHUB_OUTPUT",
    "GITHUB_PATH",
    "GITHUB_REF",
    "GITHUB_REPOSITORY",
    "GITHUB_SHA",
    "GITHUB_WORKFLOW",
    "GITHUB_WORKSPACE",
    "RUNNER_NAME",
    "RUNNER_OS",
    "RUNNER_TEMP",
];

/// What differs in every workflow, with the texts which show that it may matter in this one.
const GENERAL_DIFFERENCES: [(&[&str], Code, &str); 3] = [
    (
        &["npm run", "npm test", "yarn "],
        Code::VariableDiffers,
        "Actions sets `CI=true`, which Azure does not; some JavaScript tools then fail on warnings",
    ),
    (
        &[".$(build.buildid)"],
        Code::RunNumber,
        "`Build.BuildId` is `github.run_id`, which is too large for a part of a .NET or Windows version; `github.run_number` fits",
    ),
    (
        &["***NO_CI***", "[skip azp", "[azp skip", "[skip azurepipelines"],
        Code::TriggerDiffers,
        "Actions obeys only `[skip ci]` in a commit message, and skips pull request runs for it too",
    ),
];

/// A step that sets variables whose names the YAML does not show.
pub struct OpenWriter {
    id: String,
    trust: Trust,
    texts: Vec<std::sync::Arc<TextScan>>,
    may_set_secrets: bool,
}

/// What later steps and jobs can read of a job.
pub struct Exports {
    /// By `step.variable` in lower case: the value, and whether it is a secret.
    outputs: HashMap<String, (Expr, bool)>,
    /// By step name in lower case: the ids of those steps that may set any output.
    open: HashMap<String, Vec<(String, Trust)>>,
    tolerated: Vec<Expr>,
    /// When the job succeeded with issues.
    pub issues: Expr,
    pub leg_name: Option<Expr>,
    /// The job outputs that others have asked for.
    pub declared: gh::Values,
}

fn step_output(id: &str, name: &str, trust: Trust) -> Expr {
    host_from(gh::member(&format!("steps.{id}.outputs"), name), trust)
}

/// A leg's variable as any text, so that a test of it stays in the workflow even if no leg passes it today.
fn without_values(value: &Expr) -> Expr {
    crate::translate::values::as_host(value).map_or_else(|| value.clone(), host)
}

impl Exports {
    pub fn new(leg_name: Option<Expr>) -> Self {
        Self {
            outputs: HashMap::new(),
            open: HashMap::new(),
            tolerated: Vec::new(),
            issues: Expr::FALSE,
            leg_name,
            declared: gh::Values::new(),
        }
    }

    pub fn has_step(&self, step: &str) -> bool {
        self.open.contains_key(&step.to_lowercase())
    }

    pub fn read(&self, step: &str, name: &str) -> Option<(Expr, bool)> {
        self.outputs.get(&format!("{step}.{name}").to_lowercase()).cloned().or_else(|| {
            let writers = self.open.get(&step.to_lowercase()).filter(|writers| !writers.is_empty())?;
            Some((
                Expr::call(
                    F::Coalesce,
                    writers.iter().rev().map(|(id, trust)| step_output(id, &output_name(name), *trust)).collect(),
                ),
                false,
            ))
        })
    }
}

impl JobTranslator<'_, '_> {
    pub(super) fn note_variables(&mut self) {
        let definitions = self.plan.variables.definitions.values();
        let partial = definitions.filter(|definition| definition.is_partial && definition.level == Level::Matrix);
        let names: Vec<&str> = partial.map(|definition| definition.name.as_str()).collect();
        if !names.is_empty() {
            let message = format!(
                "a leg that lacks `{}` has it empty, where Azure leaves it unset and its macro as text",
                names.join("`, `")
            );
            self.note(Code::VariableDiffers, message);
        }
        let texts = self
            .plan
            .parts()
            .flat_map(Part::texts)
            .chain(self.plan.variables.definitions.values().map(|definition| &definition.value));
        let texts: Vec<String> = texts.map(crate::translate::values::sketch).collect();
        for (signs, code, message) in GENERAL_DIFFERENCES {
            if texts.iter().any(|text| signs.iter().any(|sign| text.contains(sign))) {
                self.run.note_once(code, &self.span, message);
            }
        }
        let config = self.run.config();
        for (_, group) in self.plan.variables.groups.iter().filter(|(_, group)| config.groups.get(group).is_none()) {
            let message = format!(
                "of variable group `{group}`, only what the YAML names is passed on; list its members under `groups` to export the rest"
            );
            self.run.note_once(Code::VariableDiffers, &self.span, message);
        }
    }

    /// Gives the job's steps their variables, as the agent does.
    pub(super) fn export_variables(&mut self) {
        let definitions: Vec<Definition> = self.plan.variables.definitions.values().cloned().collect();
        definitions.iter().for_each(|definition| drop(self.computations.names.take(&env_name(&definition.name), '_')));
        let may_be_set = self.plan.matrix.has_unknown_keys || self.plan.parts().any(|part| part.scan.is_open_writer());
        for definition in definitions {
            self.span = definition.span.clone();
            let Some(value) = self.export(&definition.name, true) else { continue };
            let name = env_name(&definition.name);
            let is_a_legs = definition.level == Level::Matrix && value.as_call().is_none() && !may_be_set;
            self.exported.insert(
                definition.name.to_lowercase(),
                if is_a_legs { without_values(&value) } else { env(&name, value.trust()) },
            );
            if definition.level == Level::Root {
                self.run.root_env_names.insert(name.clone());
            }
            self.job.env.comments.extend((!definition.comments.is_empty()).then_some((name, definition.comments)));
        }
        self.span = self.unit.job.written.span.clone();
        let is_read_from_env = |name: &&String| self.plan.scans.iter().any(|scan| scan.reads.contains(&env_name(name)));
        let mut outside: Vec<String> =
            self.plan.reads.iter().chain(&self.run.config().variables).filter(is_read_from_env).cloned().collect();
        outside.sort();
        let mentioned = self.plan.mentioned_variables(self.run).into_iter().filter(|name| name != "Agent.JobStatus");
        for name in mentioned
            .chain(self.listed_members())
            .chain(outside.into_iter().filter(|name| !self.plan.writes(name) && !name.contains("jobstatus")))
            .collect::<Vec<String>>()
        {
            if self.plan.variables.get(&name).is_none()
                && !self.env_names.contains(&env_name(&name))
                && !self.is_the_machines(&env_name(&name))
            {
                self.export(&name, true);
            }
        }
        for name in std::mem::take(&mut self.plan.variables.cyclic) {
            self.note(Code::VariableDiffers, format!("variable `{name}` refers to itself, or too deep; there it is taken for a value from outside the YAML"));
        }
        if self.plan.matrix.has_unknown_keys {
            let leg = gh::Values::from([("LEG_VARIABLES".to_owned(), gh::Expr::path("matrix.exports").into())]);
            let step = gh::Step { env: leg, ..plain_bash("echo \"$LEG_VARIABLES\" >> \"$GITHUB_ENV\"".into()) };
            self.job.steps.push(step.named("Set the leg's variables"));
        }
    }

    /// Exports a variable unless it is a secret. Gives its value if that is all that its macro stands for.
    fn export(&mut self, name: &str, at_start: bool) -> Option<Expr> {
        self.is_exporting = true;
        let value = self.bind_inlined(&variable(name), Key::Step).stringified();
        self.is_exporting = false;
        let (public, env_name) = (self.public(&value), env_name(name));
        if self.holds_secret(&public) {
            return None;
        }
        let is_exportable =
            !RESERVED.contains(&env_name.as_str()) && !env_name.contains(['=', '&', '\n']) && !env_name.is_empty();
        if !is_exportable || (at_start && !self.env_names.insert(env_name.clone())) {
            self.note(Code::VariableDiffers, format!("variable `{name}` is not exported, since `{env_name}` is taken"));
            return None;
        }
        let text = lower::text(&public);
        if at_start && self.must_stay_unset(name, &env_name) && lower::is_expressible(&public) {
            let export = format!("echo \"{env_name}=$VALUE\" >> \"$GITHUB_ENV\"");
            let (env, condition) =
                (gh::Values::from([("VALUE".to_owned(), text)]), Some(lower::lower(&public.truthy())));
            self.job.steps.extend(self.computations.flush());
            self.job.steps.push(
                gh::Step { env, condition, ..plain_bash(export.into()) }
                    .named(&format!("Set {env_name}, if this run has it")),
            );
        } else if at_start && lower::is_expressible(&public) && text.exprs().all(|expr| Key::JobEnv.admits(expr)) {
            self.job.env.values.insert(env_name, text);
        } else if self.computations.hints.get(&public) == Some(&env_name) {
            self.computations.name_for(&public, &env_name);
        } else {
            self.computations.assign(&env_name, &public);
            if !lower::is_expressible(&public) && !self.plan.writes(name) {
                self.computations.remember(&public, &env_name);
            }
        }
        (public == value).then_some(value)
    }

    /// Whether only some runs or legs define the variable, and a script can tell that from an empty one.
    fn must_stay_unset(&self, name: &str, env_name: &str) -> bool {
        let is_partial = self.plan.variables.get(name).is_some_and(|definition| definition.is_partial);
        is_partial && self.plan.scans.iter().any(|scan| scan.tested_for_presence.contains(env_name))
    }

    /// Exports a predefined variable whose value is a long choice, so that scripts can name it instead.
    pub fn shorthand(&mut self, name: &str, value: &Expr) -> Option<Expr> {
        const LONG: usize = 12;
        let name = env_name(crate::translate::tables::VARIABLES.get(name)?.0);
        let text = (value.size() > LONG && value.args_of(F::Iif).is_some() && lower::is_expressible(value))
            .then(|| lower::text(value))?;
        let is_free = self.job.env.values.get(&name).is_none_or(|exported| *exported == text);
        (is_free && text.exprs().all(|expr| Key::JobEnv.admits(expr))).then(|| {
            self.job.env.values.insert(name.clone(), text);
            env(&name, value.trust())
        })
    }

    pub fn is_env_name_taken(&self, name: &str) -> bool {
        self.env_names.contains(name) || RESERVED.contains(&name)
    }

    /// The variable that Azure exports under this name, over a step's `env`.
    pub(super) fn overrides_env(&self, key: &str) -> bool {
        let name = if self.plan.runner.windows.is_true() { key.to_uppercase() } else { key.to_owned() };
        let mut definitions = self.plan.variables.definitions.iter();
        self.env_names.contains(&name)
            && definitions
                .any(|(lower, definition)| env_name(&definition.name) == name && self.exported.contains_key(lower))
    }

    /// Notes what a step has set, so that later steps read it. `id` is the step's, and `step_name` its name in Azure.
    pub(super) fn record_writes(&mut self, part: &Part, id: &str, step_name: &str, trust: Trust) {
        let mut changed: Vec<String> = Vec::new();
        let writers = self.exports.open.entry(step_name.to_lowercase()).or_default();
        if part.scan.is_open_writer() {
            writers.push((id.to_owned(), trust));
            let may_set_secrets = part
                .scan
                .texts
                .iter()
                .filter_map(|text| text.open_writer.as_ref())
                .any(|text| text.contains("issecret"));
            self.open_writers.push(OpenWriter {
                id: id.to_owned(),
                trust,
                texts: part.scan.texts.clone(),
                may_set_secrets,
            });
            let prefix = env_name(&format!("{step_name}."));
            let mentioned =
                self.plan.scans.iter().flat_map(|scan| &scan.words).filter_map(|word| word.strip_prefix(&prefix));
            for name in mentioned.filter(|_| !step_name.is_empty()).map(str::to_owned).collect::<Vec<String>>() {
                self.computations.assign(&format!("{prefix}{name}"), &step_output(id, &name, trust));
            }
        }
        let holes = match &part.work {
            Work::Code(code) if part.scan.writes().next().is_some() => with_holes(&code.text).1,
            _ => Vec::new(),
        };
        let trusts: Vec<Trust> = holes.iter().map(|hole| self.bind(hole, Key::Step).trust()).collect();
        for write in part.scan.writes() {
            let trust = write
                .made_of
                .clone()
                .and_then(|holes| trusts.get(holes))
                .map_or(trust, |holes| holes.iter().copied().max().unwrap_or_default());
            let name = if write.is_output { format!("{step_name}.{}", write.name) } else { write.name.clone() };
            if write.is_output || write.is_secret {
                self.set_from(&name, step_output(id, &output_name(&write.name), trust), write.is_secret, false);
            } else {
                self.set_in_env(&name, trust);
            }
            changed.push(name);
        }
        for (name, output) in &part.sets {
            let value = output
                .strip_prefix("env.")
                .map_or_else(|| step_output(id, output, Trust::Maintainer), |name| env(name, Trust::Maintainer));
            self.set_from(name, value, false, self.plan.variables.get(name).is_some());
            changed.push(name.clone());
        }
        self.derive_again(&changed, part.scan.is_open_writer());
    }

    fn set_in_env(&mut self, name: &str, trust: Trust) {
        let key = name.to_lowercase();
        let earlier = self.written.get(&key).or(self.exported.get(&key));
        let in_env = env(&env_name(name), trust.max(earlier.map_or(Trust::Maintainer, Expr::trust)));
        // The step may not set it in every run, and what it was before is not always in the environment.
        let is_elsewhere = earlier.is_none_or(|earlier| {
            crate::translate::values::as_env(earlier).is_none() && self.written.contains_key(&key)
        });
        let was_known = self.read_outside.contains(&key)
            || self.plan.variables.is_known(name)
            || crate::translate::tables::VARIABLES.get(name).is_some();
        let before =
            (is_elsewhere && was_known && !self.env_names.contains(&env_name(name))).then(|| self.bind_variable(name));
        self.written.insert(key, Expr::call(F::Coalesce, [in_env].into_iter().chain(before).collect()));
        self.plan.variables.overwrite(name);
    }

    /// The variable now has the value of a step's output, unless that is empty.
    pub(super) fn set_from(&mut self, name: &str, output: Expr, is_secret: bool, is_exported: bool) {
        let key = name.to_lowercase();
        self.secret_outputs.extend(crate::translate::values::as_host(&output).filter(|_| is_secret).map(str::to_owned));
        let before = self.plan.variables.is_known(name).then(|| self.bind_variable(name));
        let value = Expr::call(F::Coalesce, [output].into_iter().chain(before).collect());
        if !is_secret && (is_exported || self.plan.mentions(&env_name(name))) {
            self.computations.assign(&env_name(name), &value);
        }
        self.exports.outputs.insert(key.clone(), (value.clone(), is_secret));
        self.written.insert(key, value);
        self.plan.variables.overwrite(name);
    }

    /// Azure expands variables afresh before each step, so those built from a changed one change too.
    pub(super) fn derive_again(&mut self, changed: &[String], any_may_have: bool) {
        if changed.is_empty() && !any_may_have {
            return;
        }
        self.computations.forget_derived();
        let derived = self
            .plan
            .variables
            .definitions
            .values()
            .filter(|definition| !definition.is_computed && variables_in(&definition.value).next().is_some());
        for name in derived.map(|definition| definition.name.clone()).collect::<Vec<String>>() {
            let expanded = self.plan.variables.expand(&variable(&name));
            let has_changed = |read: &str| {
                changed.iter().any(|changed| changed.eq_ignore_ascii_case(read))
                    || (any_may_have && self.is_named_by_a_writer(read))
            };
            if !self.plan.variables.is_overwritten(&name) && variables_in(&expanded).any(has_changed) {
                match self.export(&name, false) {
                    Some(value) => self.exported.insert(name.to_lowercase(), env(&env_name(&name), value.trust())),
                    None => self.exported.remove(&name.to_lowercase()),
                };
            }
        }
    }

    /// `step.variable`, where that step may set any output.
    pub fn open_output(&self, name: &str) -> Option<Expr> {
        let (step, variable) = name.split_once('.').filter(|(step, _)| !step.is_empty())?;
        Some(self.exports.read(step, variable)?.0)
    }

    /// Where an earlier step may have put a variable without the YAML showing it.
    pub fn maybe_written(&mut self, name: &str) -> Vec<Expr> {
        let trust = self.open_writers.iter().map(|writer| writer.trust).max();
        let lower_name = name.to_lowercase();
        let has_the_name = |writer: &OpenWriter| {
            writer.texts.iter().filter_map(|text| text.open_writer.as_ref()).any(|text| text.contains(&lower_name))
        };
        let is_narrowed = self.open_writers.iter().any(|writer| writer.may_set_secrets && has_the_name(writer));
        let secrets: Vec<Expr> = self
            .open_writers
            .iter()
            .rev()
            .filter(|writer| writer.may_set_secrets && (!is_narrowed || has_the_name(writer)))
            .map(|writer| step_output(&writer.id, &output_name(name), writer.trust))
            .collect();
        self.secret_outputs.extend(secrets.iter().filter_map(crate::translate::values::as_host).map(str::to_owned));
        secrets.into_iter().chain(trust.map(|trust| env(&env_name(name), trust))).collect()
    }

    /// Whether a step that puts names together has this one in quotes, other than to read the environment.
    pub fn is_named_by_a_writer(&self, name: &str) -> bool {
        let quoted = ['"', '\''].map(|quote| format!("{quote}{}{quote}", name.to_lowercase()));
        let mut texts =
            self.open_writers.iter().flat_map(|writer| &writer.texts).filter_map(|text| text.open_writer.as_ref());
        let sets_it = |line: &str| quoted.iter().any(|name| line.contains(name)) && !line.contains("env");
        texts.any(|text| text.lines().any(sets_it))
    }

    pub(super) fn tolerate(&mut self, test: Expr) {
        self.exports.tolerated.push(test);
    }

    /// When the job, so far, has succeeded with issues.
    pub fn issues(&self) -> Expr {
        Expr::any(self.exports.tolerated.iter().cloned())
    }

    pub(super) fn helper_issues() -> Expr {
        host("env.ADO2GHA_ISSUES").is("true")
    }
}
