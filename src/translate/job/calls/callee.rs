//! What is different about a job of a template that is translated by itself.

use std::rc::Rc;

use super::{artifacts, data, outline};
use crate::actions::{self as gh, Context};
use crate::azure::expr::{Expr, Function as F, Source, Type, logic};
use crate::base::collections::HashMap;
use crate::base::finding::Difference;
use crate::scripts::quoting::Language;
use crate::translate::bind::Binder;
use crate::translate::job::Progress;
use crate::translate::mapping::Builtin;
use crate::translate::plan::holes::{TO_SOURCES_VARIABLE, is_absolute};
use crate::translate::plan::layout::Layout;
use crate::translate::plan::{Code, Part, PlannedStep, Work};
use crate::translate::signature::{Form, PartOutline, Slot};
use crate::translate::values::{as_variable, contexts_in, host, variable, variables_in};

/// Makes up for what the plan of a callee's job cannot know of the steps and jobs around it.
pub fn prepare_the_callee(binder: &mut Binder<'_>) {
    let Some(callee) = binder.facts.entry.role.callee else { return };
    binder.computations.inputs_may_have_lines = true;
    for part in Rc::make_mut(&mut binder.plan.steps).iter_mut().flat_map(|planned| &mut planned.parts) {
        let Work::Code(code @ Code { by_user: true, .. }) = &part.work else { continue };
        // A script that is not at hand may be the caller's, as is one that is passed in. Either may set variables.
        part.scan.is_suspected |=
            (part.scan.calls_absent_script && callee.is_published) || has_a_line_of_the_caller(&code.text);
    }
    let unset = read_where_it_may_be_unset(&binder.plan.steps);
    binder.writes.read_outside.extend(unset);
    if callee.form == Form::Workflow {
        return;
    }
    for part in Rc::make_mut(&mut binder.plan.steps).iter_mut().flat_map(|planned| &mut planned.parts) {
        // An artifact with no name is named after the job that calls the action.
        if let Work::Builtin { builtin: Builtin::Publish, with } = &mut part.work
            && with.get("name").is_none_or(Expr::is_empty)
        {
            with.insert("name".to_owned(), host(Context::github("job")));
        }
    }
    // An action runs in its caller's job, so it is written for the layout of its variant.
    binder.plan.layout = Layout::default();
    if callee.variant.has_azure_layout {
        let layout = &mut binder.plan.layout;
        layout.is_exact = true;
        [layout.sources, layout.own_repository, layout.working_directory] = ["s"; 3].map(Expr::text);
        for part in Rc::make_mut(&mut binder.plan.steps).iter_mut().flat_map(|planned| &mut planned.parts) {
            if let Work::Uses { with, .. } | Work::Builtin { with, .. } = &mut part.work {
                with.values_mut().for_each(allow_an_absolute_path);
            }
        }
    }
}

fn has_a_line_of_the_caller(script: &Expr) -> bool {
    let is_free_text = |part: &Expr| matches!(part, Expr::Symbol(symbol) if symbol.source == Source::Parameter && symbol.ty == Type::String && symbol.values.is_empty());
    data::holes(Language::Bash, &Slot::Code, script).iter().any(|hole| hole.fills_its_line && is_free_text(&hole.value))
}

/// The variables, in lower case, that a use may read without having any of the steps that set them. It then reads its caller's.
fn read_where_it_may_be_unset(steps: &[PlannedStep<'_>]) -> Vec<String> {
    let (mut is_set, mut names): (HashMap<String, Expr>, Vec<String>) = Default::default();
    for planned in steps {
        let read = planned.parts.iter().flat_map(Part::texts).flat_map(variables_in).map(str::to_lowercase);
        names.extend(read.filter(|name| is_set.get(name).is_some_and(|when| !logic::implies(&planned.guard, when))));
        for write in planned.parts.iter().flat_map(|part| part.scan.writes()) {
            let when = is_set.entry(write.name.to_lowercase()).or_insert(Expr::FALSE);
            *when = when.or(&planned.guard);
        }
    }
    names
}

/// A mapping takes a parameter for a relative path if its default is one, and a caller may pass any.
fn allow_an_absolute_path(value: &mut Expr) {
    if let [start, path @ Expr::Symbol(symbol), rest @ ..] = value.operands(F::Concat)
        && as_variable(start) == Some(TO_SOURCES_VARIABLE)
        && symbol.source == Source::Parameter
    {
        let start = is_absolute(path).pick(Expr::text(""), start.clone());
        *value = Expr::concat([start, path.clone()].into_iter().chain(rest.iter().cloned()));
    }
}

/// Adds a callee's job to its interface, once its steps are translated.
pub fn describe_the_callee(binder: &mut Binder<'_>, job: &mut gh::Job, progress: &mut Progress) {
    let Some(callee) = binder.facts.entry.role.callee else { return };
    let mut outline = outline::of_job(binder, &progress.artifacts);
    // The calls that we write are checked for this, and those that others write are not.
    let sets_any_name = |part: &PartOutline| part.is_open_writer && !part.is_open_for_an_absent_script;
    if callee.is_published
        && !callee.built_names.is_empty()
        && outline.steps.iter().flat_map(|step| &step.parts).any(sets_any_name)
    {
        let message = "a macro whose name is built from a parameter is read from an input, even if one of the template's own steps sets that variable";
        binder.note_on_the_workflow(Difference::ARGUMENT_READ_ONCE, message);
    }
    artifacts::add_suffixes(&outline, job, &mut binder.shared.interface.suffix_inputs);
    let span = binder.span().clone();
    for (name, key) in std::mem::take(&mut binder.shared.interface.assumed) {
        let (value, _) = binder.noting(&span, |binder| binder.bind_inlined(&variable(&name), key));
        outline.assumed.push((name, key, value));
    }
    binder.shared.interface.assumed.clear();
    let mut written: Vec<(&String, &Expr)> = binder.writes.values.iter().collect();
    written.sort_by_key(|(name, _)| *name);
    for read in written.into_iter().flat_map(|(_, value)| contexts_in(value)) {
        if let Context::Step(id, gh::Field::Output(_)) = read
            && !outline.outputs.contains(read)
        {
            progress.named_steps.insert((binder.unit.index, id.to_lowercase()));
            outline.outputs.push(read.clone());
        }
    }
    let jobs = &mut binder.shared.interface.jobs;
    jobs.insert(jobs.partition_point(|job| job.index < outline.index), outline);
}
