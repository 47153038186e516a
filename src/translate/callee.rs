//! Prepares a template's model to be translated by itself: what only a caller could give is taken out or made an input.

use super::mapping::{InputKind, Mappings};
use super::names::identifier;
use super::signature::{Callee, Form, JobPlace, LOOKS_OUTSIDE, Upstream, Variant, is_large, may_name_a_folder};
use super::values::{host, macros, views};
use crate::actions::Context;
use crate::azure::expr::{Expr, Function as F, Source, Type, logic, text};
use crate::azure::pipeline::{
    Action, Filter, Job, Pipeline, PipelineResource, Pool, Repository, Stage, Step, Trigger, Variable, VariableKind,
    Work,
};
use crate::azure::template::view::View;
use crate::base::collections::HashSet;
use crate::base::source::Span;

const ONLY_GIVEN_STEPS: &str = "it has no steps but those that a list or mapping gives it";

impl Callee {
    pub fn new(form: Form, variant: &Variant, guarded: &[String], is_published: bool) -> Self {
        let (variant, guarded, (built_names, connections)) = (variant.clone(), guarded.to_vec(), Default::default());
        Self {
            form,
            variant,
            built_names,
            connections,
            outputs_of_other_jobs: Vec::new(),
            checks_out_others: false,
            has_a_default_pool: false,
            guarded,
            is_published,
        }
    }
}

/// Fills in what `callee` finds in the template. `Err` says why the template cannot have its form.
pub fn prepare_callee(pipeline: &mut Pipeline, mappings: &Mappings, mut callee: Callee) -> Result<Callee, String> {
    let (form, variant) = (callee.form, &callee.variant.clone());
    pipeline.is_template = true;
    (pipeline.push, pipeline.pull_request, pipeline.run_number) = (Trigger::None, Trigger::None, None);
    pipeline.schedules.clear();
    if let Some(place) = variant.only_job {
        keep_only_job(pipeline, place)?;
    }
    // A workflow that this one calls would have to replace the marks too, and so need a further file.
    let is_its_own = |stage: &Stage| {
        stage.written.templates.is_empty() && stage.jobs.iter().all(|job| job.written.templates.is_empty())
    };
    // On a runner whose system is open, the names of the folders are too.
    let has_a_known_pool = |job: &Job| job.pool.name.symbols().chain(job.pool.image.symbols()).next().is_none();
    let is_for_strangers =
        callee.is_published && pipeline.stages.iter().flat_map(|stage| &stage.jobs).all(has_a_known_pool);
    if form == Form::Workflow
        && (is_for_strangers || (is_large(&pipeline.span.file) && pipeline.stages.iter().all(is_its_own)))
    {
        let symbols = pipeline.parameters.iter().map(|parameter| &parameter.symbol);
        let free = symbols.filter(|symbol| symbol.ty == Type::String && symbol.values.is_empty());
        let names = free.filter(|symbol| may_name_a_folder(symbol)).map(|symbol| symbol.name.clone());
        callee.variant.abilities.with_marks.extend(names);
    }
    if callee.is_published && tests_an_outside_job(pipeline) {
        return Err(LOOKS_OUTSIDE.to_owned());
    }
    drop_outside_dependencies(pipeline);
    callee.outputs_of_other_jobs = leave_outside_outputs_to_the_caller(pipeline);
    pipeline.resources.pipelines =
        variant.upstreams.iter().map(|upstream| as_resource(upstream, &pipeline.span)).collect();
    pipeline.resources.repositories.extend(variant.repositories.iter().map(|known| Repository {
        alias: known.alias.clone(),
        on_github: known.on_github,
        name: Expr::text(&known.name),
        reference: Expr::text(&known.reference),
    }));
    if form == Form::Action && !pipeline.variables.is_empty() {
        return Err("it defines variables beside its steps".to_owned());
    }
    let is_idle = |job: &Job| matches!(&job.work, Work::Steps(steps) if steps.is_empty());
    if callee.is_published && pipeline.stages.iter().flat_map(|stage| &stage.jobs).all(is_idle) {
        return Err(ONLY_GIVEN_STEPS.to_owned());
    }
    let mut aliases: Vec<String> = Vec::new();
    for job in pipeline.stages.iter_mut().flat_map(|stage| &mut stage.jobs) {
        for variable in &mut job.variables {
            if let VariableKind::Value { value, .. } = &mut variable.kind {
                name_built_macros(value, &mut callee);
            }
        }
        for (pool, steps) in pools_and_steps(job) {
            let is_a_default = callee.is_published && is_in_the_parameters(&pool.span);
            callee.has_a_default_pool |= is_a_default;
            let is_taken =
                variant.abilities.takes_runner && if callee.is_published { is_a_default } else { is_chosen(pool) };
            if is_taken || (pool.name.is_empty() && pool.image.is_empty()) {
                *pool = stand_in_for_the_callers_pool(variant, &pipeline.span);
            }
            for step in steps.iter_mut() {
                open_step(step, mappings, &mut callee);
                if let Action::Checkout { repository, .. } = &step.action {
                    aliases.push(repository.clone());
                }
            }
            if form == Form::Action {
                leave_checkouts_to_the_caller(steps)?;
            }
        }
    }
    aliases.retain(|alias| !["self", "none"].contains(&alias.to_lowercase().as_str()) && !alias.contains(':'));
    callee.checks_out_others = !aliases.is_empty();
    for alias in aliases {
        if !pipeline.resources.repositories.iter().any(|known| known.alias.eq_ignore_ascii_case(&alias)) {
            pipeline.resources.repositories.push(repository_of_the_caller(alias));
        }
    }
    Ok(callee)
}

fn pools_and_steps(job: &mut Job) -> Vec<(&mut Pool, &mut Vec<Step>)> {
    match &mut job.work {
        Work::Steps(steps) => vec![(&mut job.pool, steps)],
        Work::Deployment(deployment) => {
            deployment.hooks.iter_mut().map(|hook| (&mut hook.pool, &mut hook.steps)).collect()
        }
        Work::Replaced(_) => Vec::new(),
    }
}

fn is_in_the_parameters(span: &Span) -> bool {
    let declared = span.file.tree().ok().and_then(|root| root.get("parameters"));
    declared.is_some_and(|declared| declared.range.contains(&span.range.start))
}

/// Whether the pool is a private one, or an image that a parameter names.
fn is_chosen(pool: &Pool) -> bool {
    !pool.name.is_empty() || pool.image.symbols().any(|symbol| symbol.source == Source::Parameter)
}

/// A pool that the template leaves to its caller gets the span of the whole file, by which it is known later.
fn stand_in_for_the_callers_pool(variant: &Variant, whole_file: &Span) -> Pool {
    let system = if variant.is_windows { "windows" } else { "ubuntu" };
    let (name, image) = if variant.is_private {
        (system.to_owned(), String::new())
    } else {
        (String::new(), format!("{system}-latest"))
    };
    Pool { span: whole_file.clone(), name: Expr::text(name), image: Expr::text(image), demands: Vec::new() }
}

/// As `failed('Build')` does, where `Build` is the caller's.
fn tests_an_outside_job(pipeline: &Pipeline) -> bool {
    let jobs = || pipeline.stages.iter().flat_map(|stage| &stage.jobs).map(|job| (&job.name, &job.condition));
    let all = || jobs().chain(pipeline.stages.iter().map(|stage| (&stage.name, &stage.condition)));
    let calls = all().flat_map(|(_, condition)| condition.walk()).filter_map(Expr::as_call);
    let mut names = calls.filter(|(function, _)| function.is_status()).flat_map(|(_, names)| names);
    names.any(|name| all().all(|(own, _)| !own.eq_ignore_ascii_case(&name.at_defaults())))
}

/// The call waits for the jobs and stages that are not in the template.
fn drop_outside_dependencies(pipeline: &mut Pipeline) {
    let stages: HashSet<String> = pipeline.stages.iter().map(|stage| stage.name.to_lowercase()).collect();
    for stage in &mut pipeline.stages {
        let own = stage.name.to_lowercase();
        stage.depends_on.retain(|(_, name)| stages.contains(&name.to_lowercase()) && name.to_lowercase() != own);
        let jobs: HashSet<String> = stage.jobs.iter().map(|job| job.name.to_lowercase()).collect();
        for job in &mut stage.jobs {
            let own = job.name.to_lowercase();
            job.depends_on.retain(|(_, name)| jobs.contains(&name.to_lowercase()) && name.to_lowercase() != own);
        }
    }
}

/// The call has the job's condition. The job keeps only whether it goes on when the run is cancelled.
fn keep_only_job(pipeline: &mut Pipeline, (start, copy): JobPlace) -> Result<(), String> {
    let (file, mut copies) = (pipeline.span.file.clone(), 0..);
    for stage in &mut pipeline.stages {
        let is_there = |span: &Span| span.range.start == start && std::sync::Arc::ptr_eq(&span.file, &file);
        stage.jobs.retain(|job| is_there(&job.written.span) && copies.next() == Some(copy));
    }
    pipeline.stages.retain(|stage| !stage.jobs.is_empty());
    let stage = pipeline.stages.first_mut().ok_or("a list or mapping that is passed to it chooses its jobs")?;
    let succeeded = Expr::call(F::Succeeded, Vec::new());
    (stage.written.guard, stage.condition) = (Expr::TRUE, succeeded.clone());
    for job in &mut stage.jobs {
        let goes_on = job.condition.operands(F::And).iter().any(|test| test.args_of(F::Always).is_some());
        job.condition = if goes_on { Expr::call(F::Always, Vec::new()) } else { succeeded.clone() };
        job.written.guard = Expr::TRUE;
    }
    Ok(())
}

/// A variable that holds the output of a job outside the template is read from the caller, as if it defined it.
/// Gives the names of those, each with the index of a job that has it.
fn leave_outside_outputs_to_the_caller(pipeline: &mut Pipeline) -> Vec<(usize, String)> {
    let jobs = pipeline.stages.iter().flat_map(|stage| &stage.jobs).map(|job| &job.name);
    let own: HashSet<String> =
        jobs.chain(pipeline.stages.iter().map(|stage| &stage.name)).map(|name| name.to_lowercase()).collect();
    let is_alone = pipeline.stages.iter().map(|stage| stage.jobs.len()).sum::<usize>() == 1;
    let is_own = |variable: &Variable| {
        let VariableKind::Value { value, .. } = &variable.kind else { return true };
        let reads_jobs =
            value.walk().any(|part| matches!(part, Expr::Name(context) if context.ends_with("dependencies")));
        !reads_jobs || (!is_alone && text::literals(value).any(|key| own.contains(&key.to_lowercase())))
    };
    let take_from = |variables: &mut Vec<Variable>| -> Vec<String> {
        let name =
            |variable: Variable| if let VariableKind::Value { name, .. } = variable.kind { Some(name) } else { None };
        variables.extract_if(.., |variable| !is_own(variable)).filter_map(name).collect()
    };
    let mut by_job: Vec<Vec<String>> = Vec::new();
    for stage in &mut pipeline.stages {
        let of_stage = take_from(&mut stage.variables);
        by_job.extend(stage.jobs.iter_mut().map(|job| [of_stage.clone(), take_from(&mut job.variables)].concat()));
    }
    by_job.into_iter().enumerate().flat_map(|(job, names)| names.into_iter().map(move |name| (job, name))).collect()
}

/// Which run it is, the callee reads from its caller.
fn as_resource(upstream: &Upstream, span: &Span) -> PipelineResource {
    PipelineResource {
        span: span.clone(),
        alias: upstream.alias.clone(),
        source: upstream.source.clone(),
        project: upstream.project.clone(),
        branch: Expr::NULL,
        trigger: upstream.starts_the_run.then(Filter::default),
        chosen_run: Expr::NULL,
        may_repeat_artifact_names: upstream.may_repeat_artifact_names,
    }
}

/// The checkouts decide the whole job's layout, and a local action is read from one of them.
fn leave_checkouts_to_the_caller(steps: &mut Vec<Step>) -> Result<(), String> {
    let is_checkout = |step: &Step| matches!(step.action, Action::Checkout { .. });
    if steps.iter().skip_while(|step| is_checkout(step)).any(is_checkout) {
        return Err("it has a checkout after other steps, and checkouts stay in the job".to_owned());
    }
    if steps.is_empty() {
        return Err(ONLY_GIVEN_STEPS.to_owned());
    }
    steps.retain(|step| !is_checkout(step));
    if steps.is_empty() { Err("it has no steps but checkouts".to_owned()) } else { Ok(()) }
}

fn repository_of_the_caller(alias: String) -> Repository {
    let input = |field: &str| host(Context::Input(identifier(&format!("{alias}-{field}"))));
    let name = Expr::concat([input("owner"), Expr::text(format!("/{alias}"))]);
    Repository { on_github: true, name, reference: input("ref"), alias }
}

fn open_step(step: &mut Step, mappings: &Mappings, callee: &mut Callee) {
    step.env.iter_mut().for_each(|(_, value)| name_built_macros(value, callee));
    let Action::Task { name, version, inputs } = &mut step.action else { return };
    let task = mappings.find(name, *version).ok();
    let mut parameter_names: Vec<(String, Expr)> = Vec::new();
    for (input, value) in inputs.iter_mut() {
        name_built_macros(value, callee);
        let Some(name) = name_of_a_parameter(value) else { continue };
        let asking = format!("{input}FromParameter");
        if task.as_ref().is_some_and(|task| task.input(&asking).is_some()) {
            parameter_names.push((asking, Expr::text(&name)));
        }
        let declared = task.as_ref().and_then(|task| task.input(input));
        if declared.is_some_and(|(_, input)| input.kind == InputKind::Connection) {
            // The callee reads the connection's fields under the parameter's name.
            *value = Expr::text(&name);
            if !callee.connections.contains(&name) {
                callee.connections.push(name);
            }
        }
    }
    inputs.extend(parameter_names);
}

/// If the value is just a parameter, or a field of one, and so the same in all jobs of a call.
fn name_of_a_parameter(value: &Expr) -> Option<String> {
    let Expr::Symbol(symbol) = value else { return None };
    match View::of(symbol) {
        Some(view) => view.repeated_list().is_none().then(|| views::name(&symbol.name, view)),
        None => (symbol.source == Source::Parameter).then(|| symbol.name.clone()),
    }
}

/// Writes `$(${{ parameters.app }}Site)` as `$(appSite)`, and notes how that name is built.
fn name_built_macros(value: &mut Expr, callee: &mut Callee) {
    *value = value.rewrite(&mut |part| {
        let mut text: Option<Expr> = None;
        while let Some(named) = with_one_macro_named(text.as_ref().unwrap_or(part), callee) {
            text = Some(named);
        }
        text
    });
}

fn with_one_macro_named(text: &Expr, callee: &mut Callee) -> Option<Expr> {
    let parts = text.args_of(F::Concat)?;
    let (at, open) = macros::open_name(parts).filter(|(_, open)| logic::cases(open).is_none())?;
    let (before, after) = (parts.get(at - 1)?.constant()?, parts.get(at + 1)?.constant()?);
    let ((outside_before, start), (end, outside_after)) = (before.rsplit_once("$(")?, after.split_once(')')?);
    let parameter = open.symbols().find(|symbol| symbol.source == Source::Parameter)?;
    let built = Expr::concat([Expr::text(start), open.clone(), Expr::text(end)]);
    let mut name = format!("{start}{}{end}", parameter.name);
    // A name in lower case could be taken for a command.
    if !name.contains(|c: char| c.is_ascii_uppercase() || "._".contains(c)) {
        name.push_str("Value");
    }
    match callee.built_names.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
        Some((_, known)) if *known != built => return None,
        Some(_) => {}
        None => callee.built_names.push((name.clone(), built)),
    }
    let middle = [Expr::text(format!("{outside_before}$({name}){outside_after}"))];
    Some(Expr::concat([parts.get(..at - 1)?, &middle, parts.get(at + 2..)?].concat()))
}
