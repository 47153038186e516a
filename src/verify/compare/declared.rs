//! Which finding, if any, tells of a difference.

use super::{Aspect, Discrepancy};
use crate::base::finding::{Code, Difference, Finding, Level};
use crate::base::source::Span;
use crate::verify::model::scenario::{Event, Scenario};

pub fn overlap(left: &Span, right: &Span) -> bool {
    left.file.path == right.file.path
        && left.range.start < right.range.end.max(right.range.start + 1)
        && right.range.start < left.range.end.max(left.range.start + 1)
}

/// `job` and `step` are where in the pipeline the discrepancy lies.
pub fn finding_for<'a>(
    discrepancy: &Discrepancy,
    job: Option<&Span>,
    step: Option<&Span>,
    scenario: &Scenario,
    findings: &'a [Finding],
) -> Option<&'a Finding> {
    findings.iter().find(|finding| {
        let touches = |span: &Span| {
            std::iter::once(&finding.span).chain(finding.span.include_chain()).any(|own| overlap(own, span))
        };
        let is_in_the_job = job.is_some_and(touches) || step.is_some_and(touches);
        let is_at_the_place = step.map_or(is_in_the_job, |step| overlap(&finding.span, step));
        let is_about_a_task =
            matches!(finding.code, Code::UnknownTask | Code::UnsupportedTask | Code::UnsupportedInput);
        match finding.level() {
            Level::Todo if is_about_a_task => is_at_the_place && step.is_some(),
            Level::Todo => is_at_the_place || (is_in_the_job && finding.code != Code::MissingTemplate),
            _ if finding.difference == Some(Difference::COMMIT_ONLY_ON_PUSH) => {
                is_in_the_job && scenario.event != Event::Push
            }
            _ => match reach(finding, discrepancy) {
                Reach::None => false,
                Reach::ItsPlace => is_at_the_place,
                Reach::ItsTemplate => {
                    step.is_some_and(|step| step.include_chain().any(|used| overlap(&finding.span, used)))
                }
                Reach::Everywhere => true,
            },
        }
    })
}

enum Reach {
    None,
    ItsPlace,
    /// The steps of the template that is used at its place.
    ItsTemplate,
    /// The finding is given once for the pipeline, or stands at a definition that many places use.
    Everywhere,
}

fn reach(finding: &Finding, discrepancy: &Discrepancy) -> Reach {
    use Difference as D;
    match (discrepancy.aspect, finding.code, finding.difference) {
        (Aspect::Start, Code::ImpliedTrigger, _) if discrepancy.subject == "pull_request" => Reach::Everywhere,
        (Aspect::Start, _, Some(D::PR_TRIGGER_IGNORED)) if discrepancy.subject == "pull_request" => Reach::Everywhere,
        (Aspect::Start, _, Some(D::MANUAL_TRIGGER_ONLY | D::FILTER_QUESTION_MARK)) => Reach::Everywhere,
        (Aspect::Start, _, Some(D::SCHEDULE_INVALID | D::SCHEDULE_ON_DEFAULT_BRANCH))
            if discrepancy.subject == "schedule" =>
        {
            Reach::Everywhere
        }
        (
            Aspect::Start,
            _,
            Some(D::PIPELINE_TRIGGERS_SHARE_BRANCHES | D::PIPELINE_TRIGGER_NEEDS_TAGS | D::RESOURCE_TRIGGER_DROPPED),
        ) if discrepancy.subject == "workflow_run" => Reach::Everywhere,
        (Aspect::Step | Aspect::Job, Code::TemplateReplaced, _) => Reach::ItsPlace,
        // A template's step may be left out of one job, which says nothing for a job that runs it too often.
        (Aspect::Step | Aspect::Job, Code::LeftOut, _) if !discrepancy.clause.starts_with("Azure skips") => {
            Reach::ItsPlace
        }
        (Aspect::Step, _, Some(D::TASK_NOTE | D::APPROVAL_COMES_FIRST)) => Reach::ItsPlace,
        (Aspect::Input, Code::UnknownInput | Code::TaskDiffers, _) => Reach::ItsPlace,
        (Aspect::Step | Aspect::Script, _, Some(D::SCRIPT_SPLIT)) => Reach::ItsPlace,
        (Aspect::Script | Aspect::Input, _, Some(D::EMPTY_INPUT_IS_DEFAULT)) => Reach::ItsTemplate,
        (Aspect::Shell, _, Some(D::STEP_NOT_RETRIED)) => Reach::ItsPlace,
        (Aspect::Environment, Code::Environment, _) if discrepancy.clause.contains("is empty in Azure") => {
            Reach::Everywhere
        }
        (Aspect::Agent, _, Some(D::RUNNER_IMAGE | D::IMAGE_NOT_NAMED | D::POOL_KNOWN_BY_NUMBER))
            if discrepancy.subject == "the system" =>
        {
            Reach::ItsPlace
        }
        (Aspect::Agent, _, Some(D::CONTAINER_ALIAS_NOT_LOOKED_UP)) if discrepancy.subject == "the container" => {
            Reach::ItsPlace
        }
        (Aspect::Job, _, Some(D::CONDITION_READS_OWN_VARIABLE)) => Reach::ItsPlace,
        (
            Aspect::Variable,
            _,
            Some(D::VARIABLE_NOT_EXPORTED | D::VARIABLE_REFERS_TO_ITSELF | D::STEP_ENV_NAME_INVALID),
        ) => Reach::Everywhere,
        (Aspect::Script, _, Some(D::VARIABLE_REFERS_TO_ITSELF)) => Reach::Everywhere,
        _ => Reach::None,
    }
}
