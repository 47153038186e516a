//! The outline of a planned job or step. A callee and a use are compared by their outlines.

use super::artifacts::suffix_input;
use crate::azure::expr::{Expr, Function as F, logic};
use crate::azure::pipeline::{Action, Container, Strategy};
use crate::base::collections::IndexMap;
use crate::scripts::quoting::Language;
use crate::translate::bind::{Binder, Folder};
use crate::translate::job::uploads::Artifacts;
use crate::translate::mapping::{Builtin, Shell, Timing};
use crate::translate::plan::{Part, PlannedStep, Texts, Work};
use crate::translate::signature::{JobOutline, PartOutline, PartWork, Setting, Slot, StepOutline};
use crate::translate::tables::VARIABLES;
use crate::translate::values::macros;

/// Without what only a callee has: its outputs, and the values that it assumes.
pub(super) fn of_job(binder: &mut Binder<'_>, artifacts: &Artifacts) -> JobOutline {
    let (unit, pipeline) = (binder.unit, binder.facts.pipeline);
    let stage = unit.stage(pipeline);
    let planned = binder.plan.steps.clone();
    let steps = planned.iter().map(|step| of_step(binder, artifacts, step)).collect();
    let labels = binder.plan.runner.choices.iter().map(|(guard, runner)| {
        (guard.clone(), Expr::concat(runner.labels.iter().flat_map(|label| [label.clone(), Expr::text(",")])))
    });
    let definitions = binder.plan.variables.definitions.values();
    JobOutline {
        id: unit.id.clone(),
        index: unit.index,
        guard: unit.job.written.guard.and(&stage.written.guard),
        conditions: [&unit.job.condition, &stage.condition].map(macros::references),
        settings: settings(binder),
        pool: logic::select(labels),
        inherits_pool: unit.pool.span.range == pipeline.span.range,
        is_windows: binder.plan.runner.windows.is_true(),
        looks_at_other_jobs: looks_at_other_jobs(binder),
        variables: definitions.map(|definition| (definition.name.clone(), definition.value.clone())).collect(),
        steps,
        assumed: Vec::new(),
        outputs: Vec::new(),
        exported: binder.environment.names.clone(),
        folders: folders_of(binder).cloned().collect(),
    }
}

pub(super) fn folders_of<'b>(binder: &'b Binder<'_>) -> impl Iterator<Item = &'b String> {
    binder.folders.iter().map(|(Folder::InTemp(name) | Folder::InWorkspace(name))| name)
}

fn looks_at_other_jobs(binder: &Binder<'_>) -> bool {
    let (job, stage) = (binder.unit.job, binder.unit.stage(binder.facts.pipeline));
    let matrix =
        if let Strategy::Computed(value) | Strategy::Parallel(value) = &job.strategy { Some(value) } else { None };
    let values = binder.plan.variables.definitions.values().map(|definition| &definition.value);
    let looks = |part: &Expr| match (part, part.as_call()) {
        (Expr::Name(context), _) => context.ends_with("dependencies"),
        (_, Some((F::Failed | F::Canceled, _))) => true,
        (_, Some((function, names))) => function.is_status() && !names.is_empty(),
        _ => false,
    };
    values.chain(matrix).chain([&job.condition, &stage.condition]).flat_map(Expr::walk).any(looks)
}

fn settings(binder: &Binder<'_>) -> Vec<(Setting, Expr)> {
    let (job, plan) = (binder.unit.job, &binder.plan);
    let text = |value: &Expr| plan.variables.resolve(value).stringified();
    let cleans = plan.runner.is_private() && (job.cleans_workspace || plan.layout.is_exact);
    let mut settings: Vec<(Setting, Expr)> = vec![
        (Setting::Environment, plan.environment.clone()),
        (Setting::Timeout, text(&job.timeout_minutes)),
        (Setting::ContinueOnError, text(&job.continue_on_error).is("true")),
        (Setting::MaxParallel, text(&job.max_parallel)),
        (Setting::OperatingSystem, plan.runner.windows.clone()),
        (Setting::Layout, plan.layout.is_exact.into()),
        (Setting::Layout, plan.layout.working_directory.clone()),
        (Setting::Cleaning, cleans.into()),
    ];
    let aliases = &binder.facts.pipeline.resources.containers;
    for Container { image, endpoint, options, env, ports, volumes, .. } in
        job.container.iter().chain(job.services.iter().map(|(_, service)| service))
    {
        let values = [image, endpoint, options].into_iter().chain(env.iter().map(|(_, value)| value));
        settings.extend(values.chain(ports).chain(volumes).map(|value| (Setting::Container, text(value))));
        settings.push((Setting::Container, Expr::any(aliases.iter().map(|(alias, _)| image.is(alias)))));
    }
    match &job.strategy {
        Strategy::Single => {}
        Strategy::Computed(value) | Strategy::Parallel(value) => settings.push((Setting::Strategy, text(value))),
        Strategy::Matrix(legs) => {
            for leg in legs {
                settings
                    .extend([(Setting::Matrix, leg.written.guard.clone()), (Setting::Matrix, Expr::text(&leg.name))]);
                settings.extend(leg.values.iter().map(|(_, value)| (Setting::Matrix, text(value))));
            }
        }
    }
    settings
}

pub(super) fn of_step(binder: &mut Binder<'_>, artifacts: &Artifacts, planned: &PlannedStep<'_>) -> StepOutline {
    let text = |value: &Expr| binder.plan.variables.resolve(value).stringified();
    let settings = planned.step.map(|step| {
        vec![
            text(&step.continue_on_error).is("true"),
            text(&step.timeout_minutes),
            Expr::text(step.retries.to_string()),
        ]
    });
    let mut inputs: IndexMap<Slot, Expr> = IndexMap::default();
    if let Some(step) = planned.step
        && let Action::Task { inputs: given, .. } = &step.action
    {
        inputs.extend(given.iter().map(|(name, value)| (Slot::With(name.to_lowercase()), text(value))));
        inputs.extend(step.env.iter().map(|(name, value)| (Slot::Env(name.clone()), text(value))));
    }
    let run_by_the_task: Vec<Expr> = planned.run_by_the_task.iter().map(text).collect();
    let settings = settings.unwrap_or_default();
    StepOutline {
        inputs,
        run_by_the_task: run_by_the_task.iter().map(|code| binder.plan.variables.expand(code)).collect(),
        span: planned.step.map(|step| step.written.span.clone()),
        name: planned.step.map(|step| step.name.to_lowercase()).unwrap_or_default(),
        guard: planned.guard.clone(),
        condition: planned.step.map_or(Expr::TRUE, |step| macros::references(&step.condition)),
        settings,
        parts: planned.parts.iter().map(|part| of_part(binder, artifacts, part)).collect(),
    }
}

fn of_part(binder: &mut Binder<'_>, artifacts: &Artifacts, part: &Part) -> PartOutline {
    let mut texts: IndexMap<Slot, Expr> = IndexMap::default();
    let mut add = |with: &Texts| texts.extend(with.iter().map(|(key, value)| (Slot::With(key.clone()), value.clone())));
    let work = match &part.work {
        Work::Uses { action, with } => {
            add(with);
            PartWork::Uses(action.clone())
        }
        Work::Builtin { builtin: builtin @ (Builtin::Publish | Builtin::Download), with } => {
            add(with);
            let name = part.artifact.clone().or(with.get("name").cloned()).unwrap_or(Expr::NULL);
            let can_be_merged = with.get("kind").is_some_and(|kind| kind.is("build").is_true()) && !name.is_empty();
            match builtin {
                Builtin::Publish => PartWork::Upload {
                    is_merged: artifacts.is_merged(&name),
                    suffix_input: can_be_merged.then(|| suffix_input(&name)),
                },
                _ => PartWork::Download(artifacts.storage_of(&name)),
            }
        }
        Work::Builtin { with, .. } => {
            add(with);
            PartWork::OtherBuiltin
        }
        Work::Checkout { repository, options } => {
            add(options);
            PartWork::Checkout(repository.to_lowercase())
        }
        Work::Code(code) => {
            texts.insert(Slot::Code, code.text.clone());
            texts.insert(Slot::Arguments, code.arguments.clone());
            texts.insert(Slot::Interpreter, code.interpreter.clone());
            let language = match code.shell {
                Shell::Native if binder.plan.runner.windows.is_false() => Language::Bash,
                Shell::Native | Shell::Cmd => Language::Cmd,
                Shell::Bash => Language::Bash,
                Shell::Pwsh | Shell::Powershell => Language::PowerShell,
                Shell::Python => Language::Python,
            };
            PartWork::Script { language, by_user: code.by_user, fails_on_stderr: code.fail_on_stderr }
        }
        Work::Todo { .. } => PartWork::Todo,
    };
    texts.insert(Slot::WorkingDirectory, part.working_directory.clone());
    texts.extend(part.env.iter().map(|(name, value)| (Slot::Env(name.clone()), value.clone())));
    let written = part.scan.writes().map(|write| write.name.clone());
    let written = written.chain(part.sets.keys().cloned()).chain(part.cache_hit_variable());
    let hidden = part.scan.writes().filter(|write| write.is_secret || VARIABLES.get(&write.name).is_some());
    PartOutline {
        hidden_writes: hidden.map(|write| write.name.to_lowercase()).collect(),
        guard: part.guard.clone(),
        work,
        texts,
        writes: written.map(|name| name.to_lowercase()).collect(),
        is_open_writer: part.scan.is_open_writer(),
        is_open_for_an_absent_script: part.scan.calls_absent_script
            && part.scan.gap.is_none()
            && part.scan.texts.iter().all(|text| text.open_writer.is_none()),
        words: if let Work::Code(code) = &part.work { code.words.clone() } else { Vec::new() },
        runs_at_the_end: part.timing == Timing::Post,
        mentions: binder.environment.names.iter().filter(|name| part.scan.mentions(name)).cloned().collect(),
    }
}
