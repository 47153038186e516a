//! A rehearsal: the pipeline without whatever may change something outside its run.
//!
//! The pipeline itself is rewritten, before it is translated. So what is held back leaves no secret, permission or
//! environment in the workflow, and `verify` can simulate the same pipeline. Whatever is not known to be safe is held.

mod access;
mod checks;
mod jobs;
mod steps;
mod values;

pub use jobs::HeldJobs;

use super::{Project, Translated};
use crate::azure::expr::Expr;
use crate::azure::pipeline::{Action, Pipeline, Pool, Step, Work};
use crate::base::collections::HashSet;
use crate::base::conversion::{Origin, Requirement};
use crate::base::finding::{Code, Difference, Finding, Level};
use values::Definitions;

const HEADER: [&str; 2] = [
    " This is a rehearsal: it runs beside Azure, and holds back what would change something outside the run.",
    " To cut over, convert again without `rehearsal`.",
];

/// Rewrites the pipeline, and gives a finding for each job and step that is held back.
pub fn hold_back(pipeline: &mut Pipeline, held_jobs: &HeldJobs, project: &Project<'_>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for stage in &mut pipeline.stages {
        // A rehearsal waits for nobody, and makes no real run wait for it.
        (stage.is_manual, stage.lock, stage.is_locked) = (false, None, false);
        for job in &mut stage.jobs {
            if let Some(reason) = held_jobs.reason(&stage.name, job) {
                findings.push(jobs::hold_back(job, reason));
                continue;
            }
            let definitions = Definitions::new([&pipeline.variables, &stage.variables, &job.variables], &job.strategy);
            let is_self_hosted = may_be_self_hosted(&job.pool, &definitions, project);
            if let Work::Steps(steps) = &mut job.work {
                let rehearsed =
                    |step: Step| steps::rehearsed(step, &definitions, is_self_hosted, project, &mut findings);
                *steps = std::mem::take(steps).into_iter().flat_map(rehearsed).collect();
            }
        }
    }
    findings
}

fn may_be_self_hosted(pool: &Pool, definitions: &Definitions<'_>, project: &Project<'_>) -> bool {
    let is_hosted = |name: &String| {
        let name = name.to_lowercase();
        ["", "azure pipelines", "server", "hosted"].contains(&name.as_str()) || name.starts_with("hosted ")
    };
    let (names, images) = (definitions.names(&pool.name), definitions.names(&pool.image));
    !names.iter().all(is_hosted) || names.iter().chain(&images).any(|name| project.organisation.pool(name).is_some())
}

/// What the same pipeline gives when nothing is held back.
pub struct Real<'a> {
    pub requirements: &'a [Requirement],
    pub findings: &'a [Finding],
}

/// Marks the workflow as a rehearsal, and reports what is left for a person to judge.
pub fn finish(
    translated: &mut Translated,
    pipeline: &Pipeline,
    project: &Project<'_>,
    real: &Real<'_>,
    findings: &mut Vec<Finding>,
) {
    let comments = &mut translated.workflow.comments;
    let after_the_source = comments.len().min(1);
    comments.splice(after_the_source..after_the_source, HEADER.map(str::to_owned));
    let unset = drop_what_held_steps_set(&mut translated.requirements, real.requirements, findings);
    findings.extend(access::findings(translated, pipeline, project, &unset));
    findings.extend(todos_held_back(real.findings, findings));
}

/// A rehearsal that passes must not hide the work that is left.
fn todos_held_back(real: &[Finding], of_the_rehearsal: &[Finding]) -> Vec<Finding> {
    let still_there: HashSet<&String> = of_the_rehearsal.iter().map(|finding| &finding.message).collect();
    let hidden =
        real.iter().filter(|finding| finding.level() == Level::Todo && !still_there.contains(&finding.message));
    let message =
        |todo: &Finding| format!("a `todo` is held back, and is there again at the cut-over: {}", todo.message);
    hidden.map(|todo| Finding::new(Difference::TODO_HELD_BACK, &todo.span, message(todo))).collect()
}

/// Without the step that sets it, a variable looks like a value from outside the YAML. Nobody has to create that.
/// Gives the names that such variables have on GitHub.
fn drop_what_held_steps_set(
    requirements: &mut Vec<Requirement>,
    real: &[Requirement],
    findings: &mut [Finding],
) -> HashSet<String> {
    let variable_of = |requirement: &Requirement| match &requirement.origin {
        Origin::Variable { name, .. } => Some(name.to_lowercase()),
        _ => None,
    };
    let from_outside: HashSet<String> = real.iter().filter_map(variable_of).collect();
    let is_set_by_a_step = |one: &mut Requirement| variable_of(one).is_some_and(|name| !from_outside.contains(&name));
    let all_dropped: Vec<Requirement> = requirements.extract_if(.., is_set_by_a_step).collect();
    for dropped in &all_dropped {
        let Origin::Variable { name, .. } = &dropped.origin else { continue };
        let asks_for_it =
            |one: &&mut Finding| one.code == Code::OutsideValue && one.subject.as_ref() == Some(&dropped.name);
        for finding in findings.iter_mut().filter(asks_for_it) {
            let message = format!("`{name}` is not set in a rehearsal, since the step that sets it is held back");
            *finding = Finding::new(Difference::SET_BY_A_HELD_STEP, &finding.span, message);
        }
    }
    for requirement in requirements {
        let is_the_same = |other: &&Requirement| other.name == requirement.name && other.origin == requirement.origin;
        if let Some(other) = real.iter().find(is_the_same) {
            requirement.guess = other.guess;
        }
    }
    all_dropped.into_iter().map(|dropped| dropped.name).collect()
}

/// The command with which a held-back step says so. It means the same in bash and in cmd, since it has no quotes.
pub fn notice(title: &str) -> Expr {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-@/:,".contains(letter);
    let words: Vec<&str> = title.split(|letter| !is_plain(letter)).filter(|word| !word.is_empty()).collect();
    Expr::text(format!("echo ::notice::Held back in this rehearsal: {}", words.join(" ")).trim_end_matches([' ', ':']))
}

/// What a step is called in findings, and in the config's `hold-back` and `let-run`.
fn title(step: &Step) -> String {
    let shown = step.display_name.at_defaults();
    match &step.action {
        Action::HeldBack(held) => held.title.clone(),
        _ if !shown.is_empty() => shown,
        _ if !step.name.is_empty() => step.name.clone(),
        Action::Task { name, inputs, .. } => {
            let script = inputs.iter().find(|(name, _)| name == "script").map(|(_, script)| script.at_defaults());
            let first_line = script.as_deref().and_then(|script| script.lines().find(|line| !line.trim().is_empty()));
            first_line.unwrap_or(name).trim().chars().take(LONGEST_TITLE).collect::<String>().trim_end().to_owned()
        }
        Action::Checkout { repository, .. } => format!("checkout: {repository}"),
        Action::Download { source, .. } => format!("download: {source}"),
        Action::Replaced(replaced) => replaced.uses.clone(),
        Action::Missing(_) => "template".to_owned(),
    }
}

const LONGEST_TITLE: usize = 60;

fn is_listed(list: &[String], names: &[&str]) -> bool {
    list.iter().any(|listed| names.iter().any(|name| !name.is_empty() && name.eq_ignore_ascii_case(listed.trim())))
}
