//! Puts calls of actions in the place of the steps of the uses that fit their templates' signatures.

use std::ops::Range;
use std::sync::Arc;

use super::action::ActionFile;
use super::conditions::{always, conjunction};
use super::forms::{AZURES_FOLDER, FOLDER_INPUT};
use super::matching::{self, worked_out};
use super::placing::{Host, Placer, leave_out_the_missing};
use super::status::Gate;
use super::{checkout, inputs, notes};
use crate::actions::{Context, Effects, Expr, Job, Step, StepKind, Values};
use crate::base::collections::HashMap;
use crate::base::source::{TemplateUse, stem};
use crate::base::unique::Unique;
use crate::translate::identifier;
use crate::translate::signature::{Call, Form, Use};

const NO_CHECKOUT: &str = "a local action needs the repository checked out at a known path, and left there";

pub fn place(jobs: &mut [Job], uses: &[Use], placer: &mut Placer<'_, '_>) {
    let mut by_job: HashMap<&str, Vec<&Use>> = HashMap::default();
    uses.iter()
        .filter(|used| used.form == Form::Action)
        .for_each(|used| by_job.entry(&used.job).or_default().push(used));
    for job in jobs {
        let Some(uses) = by_job.get(job.id.as_str()).filter(|_| job.call.is_none()) else { continue };
        let mut caller = JobCaller { job, outputs: HashMap::default(), placer: &mut *placer };
        // An outer use comes before those in it, whose steps are gone if it becomes a call.
        for used in uses {
            let Some(first) = caller.job.steps.iter().position(|step| is_from(step, &used.template)) else { continue };
            if let Err(why) = used.call.as_ref().map_err(String::clone).and_then(|call| caller.replace(used, call)) {
                let comment = caller.placer.notes.inlined(&used.template, true, &why);
                caller.job.steps.get_mut(first).into_iter().for_each(|step| step.comments.extend(comment.clone()));
            }
        }
        let JobCaller { job, outputs, .. } = caller;
        if job.steps.iter().all(|step| step.effects.helper_commands.is_empty()) {
            job.steps.retain(|step| !installs_the_helper(step));
        }
        if !outputs.is_empty() {
            let renamed = |read: &Context| outputs.get(read).cloned().map(Expr::from);
            job.exprs_mut().into_iter().for_each(|expr| expr.replace_contexts(&renamed));
        }
    }
}

/// Of the steps that prepare a job, only those that fetch and install the helper use an action.
fn installs_the_helper(step: &Step) -> bool {
    matches!(step.kind, StepKind::SetUp) && step.uses.is_some()
}

/// An action cannot tell that an input is a secret, so it would not mask what it works out from it.
fn check_nothing_is_computed_from_secrets(steps: &[Step], with: &Values) -> Result<(), String> {
    let setters = steps.iter().filter(|step| matches!(step.kind, StepKind::SetVariables(_)));
    for read in setters.flat_map(Step::reads) {
        let Context::Input(name) = read else { continue };
        let mut given = with.get(name).into_iter().flat_map(|value| value.exprs()).flat_map(Expr::contexts);
        if given.any(|read| matches!(read, Context::Secret(_) | Context::Step(..))) {
            return Err(format!("it works a value out from `{name}`, which may be a secret"));
        }
    }
    Ok(())
}

/// Whether another action can call this one.
fn check_nesting(file: &ActionFile) -> Result<(), String> {
    let is_a_cache = |step: &&Step| step.uses.as_ref().is_some_and(|uses| uses.starts_with("actions/cache@"));
    if file.action.steps.iter().filter(is_a_cache).flat_map(Step::reads).any(|read| matches!(read, Context::Input(_))) {
        return Err("inside another action, its cache would be saved with the wrong inputs".to_owned());
    }
    if file.gate == Gate::Own {
        return Err(
            "some of its steps run after a failure, and another action cannot tell it how the job has gone".to_owned()
        );
    }
    Ok(())
}

fn is_from(step: &Step, template: &Arc<TemplateUse>) -> bool {
    step.origin.templates.iter().any(|other| Arc::ptr_eq(other, template))
}

struct JobCaller<'j, 'p, 'c> {
    job: &'j mut Job,
    /// The outputs of the calls so far, by how the job read them before.
    outputs: HashMap<Context, Context>,
    placer: &'j mut Placer<'p, 'c>,
}

impl JobCaller<'_, '_, '_> {
    fn replace(&mut self, used: &Use, call: &Call) -> Result<(), String> {
        let file = self.placer.catalogue.action(&call.signature)?;
        if let Host::Action(outer, _) = self.placer.host {
            check_nesting(file)?;
            if file.needs_the_helper && !outer.needs_the_helper {
                return Err("its action needs the helper, which the jobs that call this one do not install".to_owned());
            }
        }
        if file.gate != Gate::Success && call.condition.as_ref().is_some_and(Expr::has_status_function) {
            return Err("its step would run under another condition".to_owned());
        }
        let range = self.steps_of(&used.template)?;
        let inline = self.job.steps.get(range.clone()).unwrap_or_default();
        let first = inline.first().ok_or("it has no steps but checkouts")?;
        matching::check_steps(&inline.iter().collect::<Vec<&Step>>(), &file.action.steps, &[])?;
        self.check_environment(&range, call, file)?;
        let mut with = self.inputs(inline, call, file)?;
        if self.placer.catalogue.passes_the_folder(call) {
            with.insert(FOLDER_INPUT.to_owned(), AZURES_FOLDER.into());
        }

        let passed: Values = with.clone().into_iter().chain(call.env.clone()).collect();
        matching::check_secrets(inline, &passed, &call.signature.interface)?;
        check_nothing_is_computed_from_secrets(&file.action.steps, &with)?;

        let is_outside = |index: &usize| !range.contains(index);
        let others = (0..self.job.steps.len()).filter(is_outside).filter_map(|index| self.job.steps.get(index));
        let of_job = self.job.outputs.values().flat_map(|value| value.exprs()).flat_map(Expr::contexts);
        let is_of_the_use = |read: &&Context| matches!(read, Context::Step(id, _) if inline.iter().flat_map(|step| &step.id).any(|own| own.eq_ignore_ascii_case(id)));
        let mut read: Vec<(Context, String)> = Vec::new();
        for context in others.clone().flat_map(Step::reads).chain(of_job).filter(is_of_the_use) {
            let output = matching::output_for(context, inline, &call.callee_job, &file.outputs);
            let output =
                output.ok_or_else(|| format!("the job reads `{context}`, which is no output of the template"))?;
            read.push((context.clone(), output.name.clone()));
        }

        let folder = self.folder_of_the_sources(&range, file);
        let uses = self.placer.link(call, &|| folder.clone())?;
        let takes_another_commit = |step: &Step| checkout::is_own(step) && step.with.contains_key("ref");
        if uses.starts_with("./") && self.job.steps.iter().any(takes_another_commit) {
            self.placer.notes.action_from_other_commit.get_or_insert_with(|| used.template.site.clone());
        }
        self.placer.called(&used.template, call);
        let id = (!read.is_empty()).then(|| {
            let taken = others.filter_map(|step| step.id.as_deref());
            Unique::besides(taken).take(&identifier(stem(&used.template.file.path)), '-')
        });
        for ((context, output), id) in read.into_iter().zip(id.iter().cycle()) {
            self.outputs.insert(context, Context::step_output(id, &output));
        }
        let inside = file.action.steps.iter().flat_map(|step| &step.comments).chain(&file.action.comments);
        let step = Step {
            origin: notes::origin_of_call(&first.origin, &used.template),
            comments: notes::own_comments(&first.comments, inside),
            id,
            condition: conjunction((file.gate != Gate::Success).then(always).into_iter().chain(call.condition.clone())),
            uses: Some(uses),
            with,
            env: call.env.clone(),
            effects: Effects { helper_commands: call.signature.helper_of_the_job(), ..Effects::default() },
            ..Step::default()
        };
        self.job.steps.splice(range, [step]);
        Ok(())
    }

    /// The steps of the use, after its checkouts.
    fn steps_of(&self, template: &Arc<TemplateUse>) -> Result<Range<usize>, String> {
        let steps = &self.job.steps;
        let is_checkout = |step: &Step| matches!(step.kind, StepKind::Checkout) && is_from(step, template);
        let from = steps.iter().rposition(is_checkout).map_or(0, |last| last + 1);
        let own: Vec<usize> = steps
            .iter()
            .enumerate()
            .skip(from)
            .filter(|(_, step)| is_from(step, template))
            .map(|(index, _)| index)
            .collect();
        let range = own.first().zip(own.last()).map_or(0..0, |(first, last)| *first..last + 1);
        if range.len() == own.len() {
            Ok(range)
        } else {
            Err("steps of the job's own come between its steps".to_owned())
        }
    }

    /// The action must export all that later steps count on, and nothing that the job has under the same name.
    fn check_environment(&self, range: &Range<usize>, call: &Call, file: &ActionFile) -> Result<(), String> {
        let inline = self.job.steps.get(range.clone()).unwrap_or_default();
        let is_set = |name: &String| file.action.steps.iter().any(|step| step.effects.sets.contains(name));
        if let Some(name) = worked_out(inline).find(|name| !call.temporary.contains(*name) && !is_set(name)) {
            return Err(format!("the job exports `{name}` between its steps"));
        }
        let earlier: Vec<&Step> = self.job.steps.iter().take(range.start).collect();
        let of_any_job = call.signature.interface.jobs.iter().flat_map(|job| &job.assumed);
        let same_anywhere: Vec<String> = of_any_job.map(|(name, ..)| name.to_uppercase().replace('.', "_")).collect();
        let is_the_jobs = |name: &&String| {
            let is_taken =
                call.exported.contains(*name) || worked_out(earlier.iter().copied()).any(|other| other == *name);
            let is_set_inline = worked_out(inline).any(|other| other == *name) && !call.temporary.contains(*name);
            is_taken && !is_set_inline && !same_anywhere.contains(name)
        };
        match worked_out(&file.action.steps).find(is_the_jobs) {
            Some(name) => Err(format!("its action would overwrite the job's `{name}`")),
            None => Ok(()),
        }
    }

    fn inputs(&self, inline: &[Step], call: &Call, file: &ActionFile) -> Result<Values, String> {
        let shown = inputs::shown(&call.shown, &file.action.inputs, &file.reads);
        let mut with: Values = shown.into_iter().map(|(name, value)| (name.clone(), value.clone())).collect();
        with.extend(call.with.clone());
        for (read, input) in &file.settings {
            let is_read_as_it_is = inline.iter().flat_map(Step::reads).any(|other| other == read);
            let given = call.settings.get(read).or(Some(read).filter(|_| is_read_as_it_is));
            with.extend(given.map(|given| (input.clone(), given.clone().into())));
        }
        // What the job does not read of other jobs, those do not give.
        let read_by_the_job = self.job.reads();
        let is_missing = |read: &Context| {
            self.placer.host.lacks(read) || (matches!(read, Context::Need(..)) && !read_by_the_job.contains(read))
        };
        let mut with = inputs::passed(with, &file.action.inputs);
        let is_unread = |name: &String| call.unread.contains(name) || call.shown.contains_key(name);
        leave_out_the_missing(&mut with, &is_unread, &is_missing)?;
        leave_out_the_missing(&mut call.env.clone(), &|_| false, &is_missing)?;
        let with = inputs::passed(with, &file.action.inputs);
        let has_id =
            |id: &String| self.job.steps.iter().flat_map(|step| &step.id).any(|own| own.eq_ignore_ascii_case(id));
        for read in with
            .values()
            .chain(call.env.values())
            .flat_map(|value| value.exprs())
            .chain(&call.condition)
            .flat_map(Expr::contexts)
        {
            let is_there = match read {
                Context::Step(id, _) => has_id(id) || self.outputs.contains_key(read),
                Context::Need(..) => read_by_the_job.contains(read),
                _ => true,
            };
            if !is_there {
                return Err(format!("its action needs `{read}`, which this job does not have"));
            }
        }
        Ok(with)
    }

    fn folder_of_the_sources(&self, range: &Range<usize>, file: &ActionFile) -> Result<String, String> {
        if let Host::Action(_, variant) = self.placer.host {
            // The call of the outer action has made sure of a checkout, which only the usual layout has at one place.
            return if variant.has_azure_layout { Err(NO_CHECKOUT.to_owned()) } else { Ok(String::new()) };
        }
        let folders = checkout::folders(&self.job.steps);
        let folder = folders.get(range.start).cloned().flatten().ok_or(NO_CHECKOUT)?;
        // The runner reads the action again at the end of the job, for the clean-up of the actions in it.
        let until = if file.action.steps.iter().any(|step| step.uses.is_some()) { folders.len() } else { range.end };
        let stays = folders.iter().take(until).skip(range.start).all(|other| other.as_ref() == Some(&folder));
        if stays { Ok(folder) } else { Err(NO_CHECKOUT.to_owned()) }
    }
}
