//! Lists the steps of a rehearsal that could still change something outside, because they have access to it.
//!
//! What a script does cannot be known, so a person has to judge these.

use std::collections::BTreeSet;

use super::{jobs, title};
use crate::actions::{self as gh, Context};
use crate::azure::pipeline::{Action, Pipeline, PipelineResource, Step, Work};
use crate::base::collections::{HashMap, HashSet, IndexSet};
use crate::base::conversion::RequirementKind;
use crate::base::finding::{Code, Finding};
use crate::base::source::Span;
use crate::translate::{Project, Translated};

/// The pipeline's steps by their file and offset, each with its title and whether it runs a script.
type Written = HashMap<(String, usize), Vec<(String, bool)>>;

/// `unset` are the names under which steps look for what a held-back step would have set.
pub(super) fn findings(
    translated: &Translated,
    pipeline: &Pipeline,
    project: &Project<'_>,
    unset: &HashSet<String>,
) -> Vec<Finding> {
    let runners = translated.requirements.iter().filter(|requirement| requirement.kind == RequirementKind::Runner);
    let self_hosted: HashSet<&String> = runners.flat_map(|requirement| &requirement.jobs).collect();
    let mut steps = Written::default();
    let mut job_titles: HashMap<(String, usize), String> = HashMap::default();
    for job in pipeline.stages.iter().flat_map(|stage| &stage.jobs) {
        job_titles.insert(key(&job.written.span), jobs::title(job));
        let Work::Steps(own) = &job.work else { continue };
        for step in own.iter().filter(|step| !matches!(step.action, Action::HeldBack(_))) {
            steps.entry(key(&step.written.span)).or_default().push((title(step), runs_a_script(step, project)));
        }
    }

    let does_work = |job: &gh::Job| {
        job.steps.iter().filter_map(|step| step.origin.span.as_ref()).any(|span| steps.contains_key(&key(span)))
    };
    let mut findings: Vec<Finding> = Vec::new();
    if translated.workflow.jobs.iter().any(does_work) {
        let leaders = pipeline.resources.pipelines.iter().filter(|resource| resource.trigger.is_some());
        findings.extend(leaders.map(|PipelineResource { span, source, .. }| {
            let message = format!(
                "the steps still run after `{source}`, whose rehearsal passes with no approval and no deployment"
            );
            Finding::new(Code::RehearsalAccess, span, message)
        }));
    }
    for job in &translated.workflow.jobs {
        let in_every_step = [&translated.workflow.env.values, &job.env.values].into_iter();
        let in_every_step = in_every_step.chain(job.container.iter().map(|container| &container.env));
        let exprs = in_every_step.flat_map(|env| env.values()).flat_map(gh::Value::exprs);
        findings.extend(of_steps(job, &secrets_among(exprs.flat_map(gh::Expr::contexts)), &steps, unset));
        if self_hosted.contains(&job.id)
            && does_work(job)
            && let Some(span) = &job.origin.span
        {
            let name = job_titles.get(&key(span)).filter(|name| !name.is_empty()).unwrap_or(&job.id);
            let message = format!("job `{name}` still runs on a self-hosted runner, with that machine's own access");
            findings.push(Finding::new(Code::RehearsalAccess, span, message));
        }
    }
    findings
}

fn of_steps(job: &gh::Job, of_the_job: &BTreeSet<&str>, written: &Written, unset: &HashSet<String>) -> Vec<Finding> {
    let can_sign_in = job.permissions.iter().flatten().any(|(_, access)| access == "write");
    let mut of_earlier_steps: BTreeSet<&str> = BTreeSet::new();
    let mut findings: Vec<Finding> = Vec::new();
    let key_of = |step: &gh::Step| step.origin.span.as_ref().map(key);
    for parts in job.steps.chunk_by(|left, right| key_of(left) == key_of(right)) {
        let Some(span) = parts.first().and_then(|step| step.origin.span.as_ref()) else { continue };
        let Some(steps) = written.get(&key(span)) else { continue };
        // A checkout's token is no script's, unless the checkout leaves it behind.
        let keeps_token =
            |step: &gh::Step| step.with.get("persist-credentials").and_then(gh::Value::constant) != Some("false");
        let exposing = parts.iter().filter(|step| !matches!(step.kind, gh::StepKind::Checkout) || keeps_token(step));
        let mut own = secrets_among(exposing.flat_map(gh::Step::reads));
        let is_script = steps.iter().any(|(_, is_script)| *is_script);
        own.extend(of_the_job.iter().filter(|_| is_script));
        let (lacking, own): (BTreeSet<&str>, BTreeSet<&str>) = own.into_iter().partition(|name| unset.contains(*name));
        let access = if !own.is_empty() {
            Some(format!("gets {}", named(&own)))
        } else if is_script && !of_earlier_steps.is_empty() {
            Some(format!("can use what an earlier step with {} leaves behind", named(&of_earlier_steps)))
        } else if !lacking.is_empty() {
            Some(format!("lacks what a held-back step sets; it gets {} instead, if you have any such", named(&lacking)))
        } else {
            (is_script && can_sign_in).then(|| "its job's token has a write permission".to_owned())
        };
        let titles: IndexSet<&str> = steps.iter().map(|(title, _)| title.as_str()).collect();
        let message = |access| format!("`{}` still runs, and {access}", Vec::from_iter(titles).join("` or `"));
        findings.extend(access.map(|access| Finding::new(Code::RehearsalAccess, span, message(access))));
        of_earlier_steps.extend(own);
    }
    findings
}

fn runs_a_script(step: &Step, project: &Project<'_>) -> bool {
    match &step.action {
        Action::Task { name, version, .. } => {
            project.mappings.find(name, *version).is_ok_and(|task| task.runs_a_script())
        }
        _ => false,
    }
}

fn key(span: &Span) -> (String, usize) {
    (span.file.name(), span.range.start)
}

/// The job's own token is left out, since its permissions say what it can do.
fn secrets_among<'a>(reads: impl Iterator<Item = &'a Context>) -> BTreeSet<&'a str> {
    let secret = |read: &'a Context| match read {
        Context::Secret(name) if name != "GITHUB_TOKEN" => Some(name.as_str()),
        _ => None,
    };
    reads.filter_map(secret).collect()
}

fn named(secrets: &BTreeSet<&str>) -> String {
    let names = secrets.iter().copied().collect::<Vec<&str>>().join("`, `");
    format!("the secret{} `{names}`", if secrets.len() == 1 { "" } else { "s" })
}
