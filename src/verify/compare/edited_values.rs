//! Judges the hand edits that a comparison with the pipeline lets pass.
//!
//! That comparison must allow for all that a conversion changes, such as quotes and slashes, and it knows no value that
//! only a real run has. Between the generated step and the edited one, nothing needs such an allowance.

use std::rc::Rc;

use super::edited::numbered;
use super::steps::place_of;
use super::values::{Matcher, excerpts};
use super::{Aspect, Certainty, Comparison, Place};
use crate::base::collections::HashMap;
use crate::verify::model::symbols::{UNKNOWN, has_stand_in};
use crate::verify::model::trace::{Language, LegRun, PipelineStep, PipelineStepKind, SourceKey, WorkflowStep};
use crate::verify::script::normal_form::{normal_line, plain_lines, without_comments};

pub fn add_edits(
    comparison: &mut Comparison,
    ours: &LegRun<PipelineStep>,
    (before, after): (&LegRun<WorkflowStep>, &LegRun<WorkflowStep>),
    (job, place): (&str, &Place),
    matcher: &Matcher<'_>,
) {
    if let (None, Some(environment), None) = (&ours.environment, &before.environment, &after.environment) {
        let clause =
            format!("`{job}` needs the environment `{environment}`, where it is approved, and the workflow lacks it");
        comparison.differs(Aspect::Environment, place, clause);
    }
    let is_kept = |step: &WorkflowStep| {
        step.key.iter().chain(&step.generated_as).all(|key| !matcher.background.rewritten.contains(key))
    };
    let edited: HashMap<(SourceKey, usize), &WorkflowStep> = numbered(after, &is_kept).into_iter().collect();
    let mut checked = None;
    for (number, original) in numbered(before, &|step| step.script().is_some()) {
        let Some(step) = edited.get(&number) else { continue };
        let of_jobs = Some((Rc::as_ptr(&original.job_env), Rc::as_ptr(&step.job_env)));
        let is_job_checked = std::mem::replace(&mut checked, of_jobs) == of_jobs;
        let own = ours.steps.iter().find(|own| Some(own.key) == step.key);
        let place = place_of(place, own, Some(step));
        let names = original.job_env.keys().chain(step.job_env.keys()).filter(|_| !is_job_checked);
        for name in names.chain(original.env.keys()).chain(step.env.keys()) {
            let is_azures = ours.steps.iter().any(|own| own.exported.contains_key(name) || own.env.contains_key(name));
            let values = (original.variable(name), step.variable(name));
            if let Some((certainty, clause)) = variable(name, values, is_azures, job)
                && !comparison.discrepancies.iter().any(|one| one.subject.contains(&format!("`{name}`")))
            {
                comparison.add(Aspect::Variable, certainty, &place, name, clause);
            }
        }
        let Some(own) = own.filter(|own| own.kind == PipelineStepKind::Script) else { continue };
        let is_reported = comparison.discrepancies.iter().any(|one| one.place.step == step.key);
        if let Some((aspect, certainty, clause)) = script(&own.title, original, step, matcher).filter(|_| !is_reported)
        {
            let subject = if certainty == Certainty::Certain { "" } else { "edited" };
            comparison.add(aspect, certainty, &place, subject, clause);
        }
    }
}

fn variable(
    name: &str,
    (needed, given): (Option<&str>, Option<&str>),
    is_azures: bool,
    job: &str,
) -> Option<(Certainty, String)> {
    if needed == given {
        return None;
    }
    let Some(needed) = needed else {
        return (!is_azures)
            .then(|| (Certainty::NotVerified, format!("`{job}` gets `{name}`, which Azure does not set")));
    };
    let (shown_needed, shown_given) = excerpts(needed, given.unwrap_or_default());
    let is_fixed = given.map_or(is_azures, |given| !has_stand_in(given));
    let clause = if name.starts_with("ADO2GHA_") {
        format!("the helper needs `{name}` to be {shown_needed} in `{job}`, and it is {shown_given}")
    } else if is_fixed && (needed.contains(UNKNOWN) || (is_azures && has_stand_in(needed))) {
        format!("`{name}` in `{job}` is worked out during the run in Azure, and is {shown_given} in the workflow")
    } else {
        return None;
    };
    Some((Certainty::Certain, clause))
}

fn script(
    title: &str,
    original: &WorkflowStep,
    step: &WorkflowStep,
    matcher: &Matcher<'_>,
) -> Option<(Aspect, Certainty, String)> {
    let (before, after) = (original.script()?, step.script()?);
    if before.shell.is_windows_powershell != after.shell.is_windows_powershell {
        let clause = format!("`{title}` runs in another PowerShell in the workflow than in Azure");
        return Some((Aspect::Shell, Certainty::Certain, clause));
    }
    let has_a_plain_pipe = || after.text.contains(" | ") && !after.text.contains("pipefail");
    if after.shell.has_pipefail && !before.shell.has_pipefail && has_a_plain_pipe() {
        let clause = format!("a failure inside a pipe of `{title}` counts in the workflow and not in Azure");
        return Some((Aspect::Shell, Certainty::Certain, clause));
    }
    if before.text == after.text || without_comments(&before.text).trim() == without_comments(&after.text).trim() {
        return None;
    }
    let is_new = |name: &&str| step.variable(name).is_some() && !in_single_quotes(&before.text).contains(name);
    if after.shell.language == Language::Bash
        && let Some(name) = in_single_quotes(&after.text).into_iter().find(is_new)
    {
        let clause = format!("`{title}` gets the value of `{name}` in Azure, and in the workflow the text `${name}`");
        return Some((Aspect::Script, Certainty::Certain, clause));
    }
    let [needed, given] = [(original, before), (step, after)].map(|(step, script)| {
        let variable = |name: &str| step.variable(name).map(str::to_owned);
        plain_lines(&script.text, script.shell.language, &variable, matcher.layout)
    });
    let has_other_slashes = |(needed, given): &(&String, &String)| {
        normal_line(needed) == normal_line(given)
            && !needed.contains("GITHUB_")
            && needed.split_whitespace().ne(given.split_whitespace())
    };
    Some(match needed.iter().zip(&given).find(has_other_slashes) {
        Some((needed, given)) => {
            let (needed, given) = excerpts(needed, given);
            let clause = format!("a line of `{title}` is {needed} in Azure and {given} in the workflow");
            (Aspect::Script, Certainty::Certain, clause)
        }
        None => {
            let clause = format!("`{title}` was edited by hand in what is not compared, such as quotes or indentation");
            (Aspect::Script, Certainty::NotVerified, clause)
        }
    })
}

/// The names after a `$` that bash leaves as text.
fn in_single_quotes(script: &str) -> Vec<&str> {
    let (mut names, mut quote) = (Vec::new(), None);
    for line in script.lines() {
        for (at, character) in line.char_indices() {
            match (quote, character) {
                (None, '#') => break,
                (None, '\'' | '"') => quote = Some(character),
                (Some(open), _) if open == character => quote = None,
                (Some('\''), '$') => {
                    let rest = line.get(at + 1..).unwrap_or_default().trim_start_matches('{');
                    names.extend(rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next());
                }
                _ => {}
            }
        }
    }
    names
}
