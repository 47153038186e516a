//! Waiting for a person. An environment with no reviewers lets a job through, so a step checks that someone approved.

use crate::actions::{self as gh, Key};
use crate::azure::expr::Expr;
use crate::base::conversion::{Approval, Origin, RequirementKind};
use crate::base::finding::{Code, Difference};
use crate::translate::bind::Binder;
use crate::translate::mapping::Builtin;
use crate::translate::names::slug;
use crate::translate::plan::{Part, Texts, Work};

const CHECK: &str = r#"approved=$(gh api "repos/$GH_REPO/actions/runs/$GITHUB_RUN_ID/approvals" \
  --jq 'any(.state == "approved" and any(.environments[]; .name | ascii_downcase == (env.REVIEWED_ENVIRONMENT | ascii_downcase)))')
if [ "$approved" != true ]; then
  echo "::error::Nobody approved this run. Give the environment required reviewers."
  exit 1
fi
"#;

pub(super) fn approval(binder: &mut Binder<'_>, environment: &mut Option<gh::Value>, with: &Texts) -> gh::Step {
    let mut step = approval_check(binder, environment, &slug(&binder.unit.id), with);
    if let Some(instructions) = with.get("instructions").filter(|text| !text.is_empty()) {
        step.env.extend(binder.label(instructions, Key::Step).map(|text| ("INSTRUCTIONS".to_owned(), text)));
    }
    binder.note(
        Difference::APPROVAL_TIMEOUT,
        "an approval waits for 30 days whatever the timeout, and its reviewers are not shown instructions",
    );
    let is_approval = |part: &Part| matches!(part.work, Work::Builtin { builtin: Builtin::Approval, .. });
    if !binder.plan.parts().is_sorted_by_key(|part| !is_approval(part)) {
        binder.note(Difference::APPROVAL_COMES_FIRST, "the approval is asked before the job's first step");
    }
    step
}

/// A stage with `trigger: manual` waits until someone starts it.
pub(super) fn await_manual_start(binder: &mut Binder<'_>, environment: &mut Option<gh::Value>) -> Option<gh::Step> {
    let (graph, stage) = (binder.facts.graph, binder.unit.stage(binder.facts.pipeline));
    let job = graph.job_of(binder.unit.index);
    if stage.is_manual && !graph.waits_within_its_stage(job) && graph.units_of(job).start == binder.unit.index {
        binder.note(
            Difference::MANUAL_STAGE_IS_APPROVAL,
            "the stage is started by hand in Azure; here the run waits for someone to approve it",
        );
        return Some(approval_check(binder, environment, &slug(&stage.name), &Texts::default()));
    }
    None
}

fn approval_check(binder: &mut Binder<'_>, environment: &mut Option<gh::Value>, name: &str, with: &Texts) -> gh::Step {
    let environment = environment.get_or_insert_with(|| format!("{name}-approval").into()).clone();
    let name = environment.to_string();
    binder.require(RequirementKind::Environment, name.clone(), Origin::Environment(name.clone()));
    let reviewers = with.get("reviewers").map(Expr::at_defaults).unwrap_or_default();
    let approvers = reviewers.split([',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty());
    binder.shared.checklist.require_approval(Approval {
        environment: name.clone(),
        approvers: approvers.map(str::to_owned).collect(),
        requester_may_approve: with.get("self-review").is_none_or(|allowed| allowed.at_defaults() != "false"),
    });
    let reviewers = reviewers.split_whitespace().collect::<Vec<&str>>().join(" ");
    let who = if reviewers.is_empty() { reviewers } else { format!(" ({reviewers})") };
    binder.note(
        Code::TaskSetup,
        format!("environment `{name}` needs required reviewers{who}; until then this job fails"),
    );
    let mut step = gh::Step::running(CHECK, "bash").named("Check the approval").asking_about_runs();
    step.env.insert("REVIEWED_ENVIRONMENT".to_owned(), environment);
    gh::Step { working_directory: binder.plan.layout.workspace_as_working_directory(), ..step }
}
