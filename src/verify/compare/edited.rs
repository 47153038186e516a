//! Judges the hand edits to steps that the pipeline does not spell out: those of a task, and those that set a job up.
//!
//! Only a task's mapping says which steps do its work, so these are compared with the run of the generated workflow.

use super::steps::{all_text, place_of};
use super::values::{Matcher, excerpts, words};
use super::{Aspect, Background, Certainty, Comparison, Place, edited_values};
use crate::base::collections::{HashMap, HashSet};
use crate::verify::model::trace::{
    JobRun, LegRun, PipelineStep, PipelineStepKind, Purpose, Run, SourceKey, WorkflowStep, WorkflowWork,
};

pub fn add_edits(
    comparison: &mut Comparison,
    pipeline: &Run<PipelineStep>,
    generated: &Run<WorkflowStep>,
    edited: &Run<WorkflowStep>,
    background: &Background<'_>,
) {
    let has_difference = |one: &super::Discrepancy| {
        one.certainty == Certainty::Certain && matches!(one.aspect, Aspect::Job | Aspect::Ending)
    };
    if comparison.discrepancies.iter().any(has_difference) {
        return;
    }
    // A job that only works out values for the others has one leg, and nothing of the pipeline to compare with.
    let first_step = |job: &JobRun<WorkflowStep>| job.legs.first()?.steps.first()?.generated_as;
    for job in edited.jobs.iter().filter(|job| job.unit.is_none() && first_step(job).is_some()) {
        let Some(original) = generated.jobs.iter().find(|other| first_step(other) == first_step(job)) else { continue };
        let (no_leg, place) =
            (LegRun::new(String::new()), Place { in_workflow: Some(job.span.clone()), ..Place::default() });
        let matcher = Matcher::new(&no_leg, &job.legs[0], background);
        edits_of_leg(comparison, &no_leg, (&original.legs[0], &job.legs[0]), (&job.name, &place), &matcher);
    }
    for job in &edited.jobs {
        let pair = job.unit.and_then(|unit| pipeline.job_of_unit(unit).zip(generated.job_of_unit(unit)));
        let Some((ours, original)) = pair.filter(|(_, original)| !original.is_repeat || !job.is_repeat) else {
            continue;
        };
        let place = Place {
            unit: job.unit,
            step: None,
            in_pipeline: Some(ours.span.clone()),
            in_workflow: Some(job.span.clone()),
        };
        for leg in job.legs.iter() {
            let Some(at) = leg.counterpart else { continue };
            if let Some(before) = original.legs.iter().find(|other| other.counterpart == Some(at)) {
                let matcher = Matcher::new(&ours.legs[at], leg, background);
                edits_of_leg(comparison, &ours.legs[at], (before, leg), (&ours.name, &place), &matcher);
            }
        }
    }
}

/// The steps that this module judges, each with its place in the generated file and the number of its run there.
pub(super) fn numbered<'a>(
    leg: &'a LegRun<WorkflowStep>,
    is_judged: &dyn Fn(&WorkflowStep) -> bool,
) -> Vec<((SourceKey, usize), &'a WorkflowStep)> {
    let mut counts: HashMap<SourceKey, usize> = HashMap::default();
    let number = |step: &'a WorkflowStep| {
        let count = counts.entry(step.generated_as?).or_default();
        *count += 1;
        Some(((step.generated_as?, *count), step))
    };
    leg.steps.iter().filter(|step| is_judged(step)).filter_map(number).collect()
}

fn edits_of_leg(
    comparison: &mut Comparison,
    ours: &LegRun<PipelineStep>,
    (before, after): (&LegRun<WorkflowStep>, &LegRun<WorkflowStep>),
    (job, place): (&str, &Place),
    matcher: &Matcher<'_>,
) {
    edited_values::add_edits(comparison, ours, (before, after), (job, place), matcher);
    let source = |step: &WorkflowStep| ours.steps.iter().find(|own| Some(own.key) == step.key);
    let is_judged = |step: &WorkflowStep| {
        let is_rewritten =
            step.key.iter().chain(&step.generated_as).any(|key| matcher.background.rewritten.contains(key));
        // What a program such as `date` prints is not known, so an edit to its call has no effect that could be seen.
        let calls_a_program = step.script().is_some_and(|script| script.text.contains("$("));
        let is_checked_by_its_effect = step.has_purpose(Purpose::Fails)
            || (step.key.is_none() && step.has_purpose(Purpose::SetsVariables) && !calls_a_program);
        !is_rewritten
            && !is_checked_by_its_effect
            && source(step).is_none_or(|own| own.kind != PipelineStepKind::Script)
    };
    let (before, after) = (numbered(before, &is_judged), numbered(after, &is_judged));
    let is_reported = |comparison: &Comparison, step: &WorkflowStep| {
        comparison
            .discrepancies
            .iter()
            .any(|one| one.certainty == Certainty::Certain && step.key.is_some() && one.place.step == step.key)
    };
    for (number, original) in &before {
        if is_reported(comparison, original) {
            continue;
        }
        let (own, title) = (source(original), original.title());
        let Some((_, step)) = after.iter().find(|(other, _)| other == number) else {
            let needed_by = own.map_or(format!("the job `{job}`"), |own| format!("`{}`", own.title));
            let place = Place { step: original.key.or(original.generated_as), ..place_of(place, own, None) };
            comparison.add(
                Aspect::Step,
                Certainty::Certain,
                &place,
                &title,
                format!("the workflow does not run `{title}`, which {needed_by} needs"),
            );
            continue;
        };
        let (text_before, text_after) = (all_text(original, matcher), all_text(step, matcher));
        if text_before == text_after
            && original.script().map(|script| script.shell) == step.script().map(|script| script.shell)
        {
            continue;
        }
        let place = place_of(place, own, Some(step));
        let count = |text: &str, word: &String| words(text).filter(|other| other == word).count();
        let version = |step: &WorkflowStep| {
            if let WorkflowWork::Action { uses, .. } = &step.work {
                uses.split('@').nth(1).unwrap_or_default().to_owned()
            } else {
                String::new()
            }
        };
        let old_version: HashSet<String> = words(&version(original)).collect();
        let lost: Vec<String> = words(&text_before)
            .filter(|word| count(&text_after, word) < count(&text_before, word) && !old_version.contains(word))
            .collect();
        if lost.is_empty() {
            comparison.add(
                Aspect::Input,
                Certainty::NotVerified,
                &place,
                "edited",
                format!("`{title}` was given more by hand, or another version"),
            );
            continue;
        }
        let line_before = text_before.lines().find(|line| {
            words(line).any(|word| lost.contains(&word)) && !text_after.lines().any(|other| other == *line)
        });
        let line_after = text_after.lines().find(|line| !text_before.lines().any(|other| other == *line));
        let (needed, given) = excerpts(line_before.unwrap_or_default(), line_after.unwrap_or_default());
        let needed_by = own.map_or(format!("the job `{job}`"), |own| format!("`{}`", own.title));
        let given = if line_after.is_some() { format!("has {given}") } else { "lacks it".to_owned() };
        comparison.add(
            Aspect::Input,
            Certainty::Certain,
            &place,
            &title,
            format!("{needed_by} needs {needed} to do what it does in Azure, and the workflow {given}"),
        );
    }
    for (_, step) in after.iter().filter(|(number, _)| before.iter().all(|(other, _)| other != number)) {
        if !is_reported(comparison, step) {
            let clause =
                format!("the workflow runs `{}` in `{job}`, where Azure does nothing of the kind", step.title());
            comparison.differs(Aspect::Step, &place_of(place, source(step), Some(step)), clause);
        }
    }
}
