//! The first pass over a job: its tasks rendered, and the facts on which its set-up depends.
//!
//! A job pays only for what it uses, and what it uses is known only after its last step. In a plan, macros are
//! symbols that are not yet looked up.

pub mod holes;
pub mod inputs;
pub mod layout;
pub mod matrix;
mod outline;
mod own_run;
mod part;
mod polling;
pub mod repositories;
pub mod runner;
pub mod scan;
mod script_variables;
mod surroundings;
mod task;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::facts::PipelineFacts;
use super::names::identifier;
use super::shared::Shared;
use super::tables::VARIABLES;
use super::units::Unit;
use super::values::variables::{Level, Variables};
use super::values::{macros, variables_in};
use crate::actions::Permissions;
use crate::azure::expr::{Expr, Function, logic, text};
use crate::azure::organisation::Secrecy;
use crate::azure::pipeline::Missing;
use crate::azure::pipeline::{Action, HookKind, Pipeline, Step, Strategy, Variable, VariableKind};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::Finding;
use crate::base::unique::Unique;
use crate::scripts::logging_command::may_hold_a_command;
use crate::scripts::{TextScan, Write};
use crate::translate::mapping::{Builtin, Shell};
pub use inputs::shows_emptiness;
use layout::Layout;
use matrix::MatrixPlan;
pub use part::{Code, Part, SetFrom, Work};
use runner::RunnerPlan;
use scan::Scan;

pub type Texts = IndexMap<String, Expr>;

pub struct Plan<'p> {
    pub variables: Variables,
    pub matrix: MatrixPlan,
    pub runner: RunnerPlan,
    pub layout: Layout,
    /// Shared, since a job is built by going through them while its `Binder` changes.
    pub steps: Rc<Vec<PlannedStep<'p>>>,
    /// The variables that anything in the job reads, in lower case.
    pub reads: HashSet<String>,
    /// The variables that a step is known to set, in lower case.
    written: HashSet<String>,
    /// What the job's scripts say, and the script files that they call.
    pub scans: Vec<Arc<TextScan>>,
    /// The variables that the steps planned so far set as secrets, in lower case.
    set_as_secret: HashSet<String>,
    pub environment: Expr,
    /// What the mappings of its tasks ask for.
    pub permissions: Permissions,
    /// The names of those mappings.
    pub tasks: Vec<String>,
    /// The programs that they call.
    pub programs: Vec<String>,
    pub ids: Unique,
    working_directory_aliases: &'static [&'static str],
    is_parallel: bool,
    has_environment_resource: bool,
    written_steps: &'p [Step],
}

#[derive(Clone)]
pub struct PlannedStep<'p> {
    /// `None` for a step that Azure implies.
    pub step: Option<&'p Step>,
    pub guard: Expr,
    pub findings: Vec<Finding>,
    pub parts: Vec<Part>,
    /// The inputs that the task runs as code, though not in the step's own shell.
    pub run_by_the_task: Vec<Expr>,
}

impl<'p> PlannedStep<'p> {
    fn implied(guard: Expr, work: Work) -> Self {
        Self { step: None, guard, findings: Vec::new(), parts: vec![Part::new(work)], run_by_the_task: Vec::new() }
    }

    /// A step that fails in the place of what could not be converted.
    fn todo(&mut self, finding: Finding, original: String) -> Part {
        self.findings.push(finding);
        Part::new(Work::Todo { finding: self.findings.len() - 1, original })
    }

    fn missing(&mut self, missing: &Missing) {
        let part = self.todo(missing.todo.clone(), missing.original.text());
        self.parts.push(part);
    }
}

impl<'p> Plan<'p> {
    pub fn new(facts: &PipelineFacts<'p>, shared: &mut Shared, unit: &Unit<'p>) -> Self {
        let levels = levels(facts.pipeline, unit);
        let legs = if let Strategy::Matrix(legs) = &unit.job.strategy { legs.as_slice() } else { &[] };
        let in_legs: Vec<&str> = legs.iter().flat_map(|leg| leg.values.iter().map(|(name, _)| name.as_str())).collect();
        let of_callee = facts.entry.role.callee.into_iter().flat_map(|callee| &callee.outputs_of_other_jobs);
        let given: Vec<&str> =
            of_callee.filter(|(job, _)| *job == unit.job_index).map(|(_, name)| name.as_str()).collect();
        let mut variables = Variables::new(&levels, &[in_legs, given.clone()].concat(), facts.organisation());
        variables.take_for_macros(&given);
        let matrix = MatrixPlan::new(unit, &mut variables);
        variables.settle_computed();
        let runner = RunnerPlan::new(facts, unit, &mut variables, &mut shared.findings.diagnostics);
        let environment = unit.deployment().map_or(Expr::NULL, |deployment| variables.resolve(&deployment.environment));
        let environment = variables.expand(&environment);
        let working_directory_aliases = layout::working_directory_aliases(unit.steps);
        let (reads, written, permissions, ids) = Default::default();
        let mut plan = Self {
            variables,
            matrix,
            runner,
            layout: Layout::default(),
            steps: Rc::default(),
            reads,
            written,
            scans: Vec::new(),
            environment,
            permissions,
            tasks: Vec::new(),
            programs: Vec::new(),
            ids,
            working_directory_aliases,
            is_parallel: matches!(unit.job.strategy, Strategy::Parallel(_)),
            has_environment_resource: unit.deployment().is_some_and(|deployment| deployment.resource.is_some()),
            written_steps: unit.steps,
            set_as_secret: HashSet::default(),
        };
        unit.steps
            .iter()
            .filter(|step| !step.name.is_empty())
            .for_each(|step| drop(plan.ids.take(&identifier(&step.name), '_')));
        for variable in levels.iter().flat_map(|(_, variables)| *variables) {
            if let VariableKind::Missing(missing) = &variable.kind {
                let mut planned = PlannedStep {
                    step: None,
                    guard: variable.written.guard.clone(),
                    findings: Vec::new(),
                    parts: Vec::new(),
                    run_by_the_task: Vec::new(),
                };
                planned.missing(missing);
                Rc::make_mut(&mut plan.steps).push(planned);
            }
        }
        plan.add_implied_steps(unit);
        for step in unit.steps {
            let planned = plan.step(facts, shared, step);
            Rc::make_mut(&mut plan.steps).push(planned);
            if crate::base::work::check(&step.written.span).is_err() {
                break;
            }
        }
        plan.variables.rewind();
        plan.gather_reads(facts, unit);
        plan.note_script_variables();
        plan.layout = Layout::new(facts.pipeline, &mut plan);
        plan
    }

    fn add_implied_steps(&mut self, unit: &Unit<'p>) {
        let any_step = |test: &dyn Fn(&Action) -> bool| {
            Expr::any(unit.steps.iter().filter(|step| test(&step.action)).map(|step| step.written.guard.clone()))
        };
        let has_work = unit.steps.iter().any(|step| !matches!(step.action, Action::Missing(_)));
        let (guard, work): (Expr, Work) = if unit.is_hook(HookKind::Deploy) {
            let with = Texts::from_iter([
                ("path".to_owned(), super::values::variable("Pipeline.Workspace")),
                ("implied".to_owned(), Expr::TRUE),
            ]);
            let downloads_itself = |action: &Action| match action {
                Action::Task { name, .. } => name.eq_ignore_ascii_case("DownloadPipelineArtifact"),
                other => matches!(other, Action::Download { .. }),
            };
            (any_step(&downloads_itself).negated(), Work::Builtin { builtin: Builtin::Download, with })
        } else if unit.hook.is_none() && !self.runner.is_server && has_work {
            let work = Work::Checkout { repository: "self".to_owned(), options: Texts::default() };
            (any_step(&|action| matches!(action, Action::Checkout { .. })).negated(), work)
        } else {
            return;
        };
        Rc::make_mut(&mut self.steps).extend(logic::can_hold(&guard).then(|| PlannedStep::implied(guard, work)));
    }

    fn step(&mut self, facts: &PipelineFacts<'p>, shared: &mut Shared, step: &'p Step) -> PlannedStep<'p> {
        let mut planned = PlannedStep {
            step: Some(step),
            guard: step.written.guard.and(&step.enabled),
            findings: Vec::new(),
            parts: Vec::new(),
            run_by_the_task: Vec::new(),
        };
        let resolved = |values: &[(String, Expr)]| -> Texts {
            values
                .iter()
                .map(|(name, value)| (name.to_lowercase(), self.variables.resolve(&text::trimmed(value))))
                .collect()
        };
        match &step.action {
            Action::Task { name, version, inputs } => {
                task::plan(facts, shared, self, &mut planned, step, (name, *version), inputs)
            }
            Action::Checkout { repository, .. } | Action::Download { source: repository, .. }
                if repository.eq_ignore_ascii_case("none") => {}
            Action::Checkout { repository, options } => planned
                .parts
                .push(Part::new(Work::Checkout { repository: repository.clone(), options: resolved(options) })),
            Action::Download { source, artifact, patterns } => {
                let from_resource = !source.eq_ignore_ascii_case("current");
                let path = Expr::text(if from_resource {
                    format!("$(Pipeline.Workspace)/{source}")
                } else {
                    "$(Pipeline.Workspace)".to_owned()
                });
                let resource = if from_resource { Expr::text(source) } else { Expr::NULL };
                let with = [
                    ("path", path),
                    ("name", artifact.clone()),
                    ("patterns", patterns.clone()),
                    ("subfolder", Expr::TRUE),
                    ("resource", resource),
                ];
                planned.parts.push(Part::new(Work::Builtin {
                    builtin: Builtin::Download,
                    with: resolved(&with.map(|(name, value)| (name.to_owned(), value))),
                }));
            }
            Action::Missing(missing) => planned.missing(missing),
            Action::HeldBack(held) => {
                let values: Vec<Expr> = held.values.iter().map(|value| self.variables.resolve(value)).collect();
                self.reads.extend(values.iter().flat_map(variables_in).map(str::to_lowercase));
                let notice = super::rehearsal::notice(&held.title);
                planned.parts.push(Part::new(Work::Code(Code::ours(notice, Shell::Native))));
            }
            Action::Replaced(replaced) => {
                let with = replaced
                    .with
                    .iter()
                    .map(|(name, value)| (name.clone(), self.variables.resolve(&lower_case_booleans(value))));
                planned.parts.push(Part::new(Work::Uses { action: replaced.uses.clone(), with: with.collect() }));
            }
        }
        if let Some(minutes) = step.polling_minutes {
            polling::repeat_until_passed(&mut planned, step, minutes);
        }
        let env: Texts = step
            .env
            .iter()
            .map(|(name, value)| (name.clone(), self.variables.resolve(&text::trimmed(value))))
            .collect();
        for part in &mut planned.parts {
            if part.is_main || matches!(part.work, Work::Code(_)) {
                part.env.extend(env.clone());
            }
            if let Work::Code(code) = &mut part.work {
                code.text = self.with_commands_in_sight(&code.text);
            }
            if let Work::Builtin { builtin: Builtin::Publish | Builtin::Download, with } = &part.work {
                part.artifact = with.get("name").map(|name| self.variables.expand(name));
            }
            part.scan = Scan::new(facts, shared, self, part);
            self.keep_secrets_secret(facts, &mut part.scan);
            self.keep_unknown_macros(facts, part);
            if own_run::asks_azure_devops_about_it(&mut self.variables, part) {
                planned.findings.push(own_run::finding(step));
            }
            for text in &part.scan.texts {
                if !self.scans.iter().any(|known| Arc::ptr_eq(known, text)) {
                    self.scans.push(text.clone());
                }
            }
            let qualified = |write: &Write| {
                if write.is_output { format!("{}.{}", step.name, write.name) } else { write.name.clone() }
            };
            let guesses = part.scan.writes().filter(|write| write.is_a_guess && !write.is_output);
            let guessed: HashSet<String> = guesses.map(|write| write.name.to_lowercase()).collect();
            for name in
                part.scan.writes().map(qualified).chain(part.sets.keys().cloned()).chain(part.cache_hit_variable())
            {
                if self.variables.get(&name).is_some()
                    || VARIABLES.get(&name).is_some()
                    || !guessed.contains(&name.to_lowercase())
                {
                    self.written.insert(name.to_lowercase());
                }
                self.variables.overwrite(&name);
            }
        }
        planned.parts.extend(script_variables::logged_uploads(&planned.parts));
        planned
    }

    /// Writes out the variables that hold script text with a logging command in it.
    fn with_commands_in_sight(&mut self, code: &Expr) -> Expr {
        code.rewrite(&mut |part| {
            let expanded = super::values::as_variable(part).map(|_| self.variables.expand(part))?;
            let has_command = text::literals(&expanded).any(may_hold_a_command);
            has_command.then_some(expanded)
        })
    }

    fn gather_reads(&mut self, facts: &PipelineFacts<'p>, unit: &Unit<'p>) {
        let mut reads: HashSet<String> =
            self.mentioned_variables(facts).into_iter().map(|name| name.to_lowercase()).collect();
        reads.extend(
            self.variables
                .definitions
                .values()
                .flat_map(|definition| variables_in(&definition.value))
                .map(str::to_lowercase),
        );
        reads.extend(variables_in(&macros::references(&unit.job.condition)).map(str::to_lowercase));
        let is_unknown = |name: &String| {
            !self.variables.is_known(name) && !self.written.contains(name) && VARIABLES.get(name).is_none()
        };
        let mut later_reads_unknown = false;
        for planned in Rc::make_mut(&mut self.steps).iter_mut().rev() {
            let name = planned.step.map(|step| step.name.to_lowercase()).unwrap_or_default();
            let is_asked = !name.is_empty()
                && (facts.output_steps.contains(&name)
                    || reads.iter().any(|read| read.strip_prefix(&name).is_some_and(|rest| rest.starts_with('.'))));
            for part in &mut planned.parts {
                let by_user = matches!(&part.work, Work::Code(code) if code.by_user);
                let gives_outputs = part.scan.writes().any(|write| write.is_output);
                part.scan.is_suspected =
                    by_user && ((is_asked && !gives_outputs) || (part.scan.calls_absent_script && later_reads_unknown));
            }
            let condition = planned.step.map(|step| macros::references(&step.condition));
            let own: Vec<String> = planned
                .parts
                .iter()
                .flat_map(Part::texts)
                .chain(&condition)
                .flat_map(variables_in)
                .map(str::to_lowercase)
                .collect();
            later_reads_unknown |= own.iter().any(is_unknown);
            reads.extend(own);
        }
        self.reads.extend(reads);
    }

    /// The predefined variables whose names in the environment the job's scripts mention.
    pub fn mentioned_variables(&self, facts: &PipelineFacts<'_>) -> Vec<String> {
        let words = || self.scans.iter().flat_map(|scan| &scan.words);
        let azure_names: HashSet<&String> = self.scans.iter().flat_map(|scan| &scan.azure_names).collect();
        let mut names: BTreeSet<String> = BTreeSet::new();
        names.extend(azure_names.iter().filter_map(|word| VARIABLES.get(word)).map(|(name, _)| name.to_owned()));
        names.extend(azure_names.iter().filter_map(|name| service_port_variable(name)));
        for resource in &facts.pipeline.resources.pipelines {
            let prefix = super::names::env_name(&format!("resources.pipeline.{}.", resource.alias));
            names.extend(
                words()
                    .filter_map(|word| word.strip_prefix(&prefix))
                    .map(|field| format!("resources.pipeline.{}.{field}", resource.alias)),
            );
        }
        names.extend(
            facts
                .organisation()
                .predefined_names()
                .filter(|name| self.mentions(&super::names::env_name(name)))
                .cloned(),
        );
        let of_the_stage = self.variables.predefined.values().map(|(name, _)| name);
        names.extend(of_the_stage.filter(|name| self.mentions(&super::names::env_name(name))).cloned());
        names.into_iter().filter(|name| name != "System.AccessToken").collect()
    }

    fn keep_secrets_secret(&mut self, facts: &PipelineFacts<'_>, scan: &mut Scan) {
        scan.keep_secret(|name| {
            let groups: Vec<String> = self.variables.groups.iter().map(|(_, group)| group.clone()).collect();
            self.set_as_secret.contains(&name.to_lowercase())
                || facts.organisation().secrecy(name, &groups) == Some(Secrecy::Secret)
        });
        let secrets = scan.writes().filter(|write| write.is_secret && !write.is_output);
        self.set_as_secret.extend(secrets.map(|write| write.name.to_lowercase()));
    }

    pub fn mentions(&self, env_name: &str) -> bool {
        self.scans.iter().any(|scan| scan.words.contains(env_name))
    }

    pub fn writes(&self, name: &str) -> bool {
        self.written.contains(&name.to_lowercase())
    }

    /// Whether a step or a computed matrix may set variables whose names the YAML does not show.
    pub fn may_set_any_variable(&self) -> bool {
        self.matrix.has_unknown_keys || self.parts().any(|part| part.scan.is_open_writer())
    }

    /// Whether only some runs or legs define the variable, and a script can tell that from an empty one.
    pub fn must_stay_unset(&self, name: &str) -> bool {
        let definition = self.variables.get(name);
        let is_partial = definition.map_or_else(|| macros::is_only_for_pull_requests(name), |one| one.is_partial);
        is_partial && self.scans.iter().any(|scan| scan.tested_for_presence.contains(&super::names::env_name(name)))
    }

    pub fn written_names(&self) -> impl Iterator<Item = &str> {
        self.written.iter().map(String::as_str)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.steps.iter().flat_map(|planned| &planned.parts)
    }

    pub fn environment_name(&self) -> Option<String> {
        self.environment.constant().filter(|name| !name.is_empty())
    }

    /// Whether the job reads the run's start time or its number, which all jobs must agree on.
    pub fn reads_the_clock(&self) -> bool {
        let has_date = |value: &Expr| value.walk().any(|part| part.args_of(Function::Date).is_some());
        self.reads.contains("build.buildnumber")
            || self.reads.contains("build_buildnumber")
            || self.reads.contains("release.releasename")
            || self.variables.definitions.values().any(|definition| has_date(&definition.value))
    }
}

/// The variable that a script reads as `AGENT_SERVICES_CACHE_PORTS_6379`.
fn service_port_variable(env_name: &str) -> Option<String> {
    let (service, port) = env_name.strip_prefix("AGENT_SERVICES_")?.rsplit_once("_PORTS_")?;
    Some(format!("agent.services.{}.ports.{port}", service.to_lowercase()))
}

pub fn levels<'p>(pipeline: &'p Pipeline, unit: &Unit<'p>) -> [(Level, &'p [Variable]); 4] {
    [
        (Level::Predefined, &unit.stage(pipeline).predefined),
        (Level::Root, &pipeline.variables),
        (Level::Stage, &unit.stage(pipeline).variables),
        (Level::Job, &unit.job.variables),
    ]
}

/// Actions spells its booleans in lower case.
pub fn lower_case_booleans(value: &Expr) -> Expr {
    if value.ty() == crate::azure::expr::Type::Bool {
        value.pick(Expr::text("true"), Expr::text("false"))
    } else {
        value.clone()
    }
}
