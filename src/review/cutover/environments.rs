//! The protection that an environment needs on GitHub, to guard what Azure guarded.

use super::{ByHand, checks_of};
use crate::azure::organisation::{Approver, Checks, Organisation};
use crate::base::collections::{HashSet, IndexSet};
use crate::base::config::Config;
use crate::base::conversion::{Converted, JobSummary, Origin, RequirementKind as Kind};
use crate::review::report::checklist::Item;

/// GitHub's limit for one environment.
const MOST_REVIEWERS: usize = 6;

pub(super) struct Environment {
    pub name: String,
    pub reviewers: Reviewers,
    pub prevents_self_review: bool,
    /// With none, any ref may deploy.
    pub refs: Vec<RefPattern>,
}

pub(super) enum Reviewers {
    /// Logins, and teams as `ORG/TEAM`. With none, Azure asked nobody.
    Known(Vec<String>),
    /// It has or may have had approvals, and nothing says who gives them on GitHub. The text says what to do.
    Unknown(String),
}

#[derive(PartialEq, Eq)]
pub(super) struct RefPattern {
    /// `branch` or `tag`.
    pub kind: &'static str,
    pub pattern: String,
}

/// The environment, and the checks that its settings cannot stand for. `classic` has the paths of classic definitions.
pub(super) fn environment(
    item: &Item<'_>,
    organisation: &Organisation,
    config: &Config,
    classic: &HashSet<&str>,
) -> (Environment, Option<ByHand>) {
    let name = item.name;
    // A release's stage is not Azure's environment of that name. Its definition holds all the approvals that it has.
    let is_of_releases = item.used_by.iter().all(|user| classic.contains(user.pipeline));
    let checks = organisation.environment(name).filter(|_| !is_of_releases).and_then(|found| found.checks.as_ref());
    let approvals = checks.map_or([].as_slice(), |checks| &checks.approvals);
    let mut approvers: Vec<Approver> = approvals.iter().flat_map(|approval| &approval.approvers).cloned().collect();
    let mut needs_approval = !approvals.is_empty();
    let mut prevents_self_review = approvals.iter().any(|approval| !approval.requester_may_approve);
    for (_, need) in &item.needs {
        if let Origin::Approval(approval) = &need.origin {
            let approver = |name: &String| Approver { name: name.clone(), sign_in: None, is_group: false };
            approvers.extend(approval.approvers.iter().map(approver));
            prevents_self_review |= !approval.requester_may_approve;
            needs_approval = true;
        }
    }

    let configured = config.environments.get(name);
    let in_config = format!("`environments: {{{}: {{reviewers: [LOGIN, ORG/TEAM]}}}}` in ado2gha.yml", yaml_key(name));
    let reviewers = match configured.and_then(|environment| environment.reviewers.as_ref()) {
        Some(none) if none.is_empty() && needs_approval => {
            Reviewers::Unknown(format!("it has approvals in Azure, so its reviewers cannot be none; write {in_config}"))
        }
        Some(reviewers) => at_most_six(reviewers.iter().map(|reviewer| reviewer.0.clone()).collect(), &in_config),
        None if needs_approval => on_github(&approvers, config, &in_config),
        None if checks.is_some() || is_of_releases => Reviewers::Known(Vec::new()),
        None => Reviewers::Unknown(format!(
            "whether it has approvals in Azure is not known; write {in_config}, with `[]` if it has none"
        )),
    };
    let branches = configured.and_then(|environment| environment.branches.as_ref());
    let branches = branches.or(checks.and_then(|checks| checks.branches.as_ref()));
    let refs = ref_patterns(branches.map_or([].as_slice(), Vec::as_slice));
    let has_reviewers = !matches!(&reviewers, Reviewers::Known(reviewers) if reviewers.is_empty());
    let prevents_self_review = prevents_self_review && has_reviewers;
    (
        Environment { name: name.to_owned(), reviewers, prevents_self_review, refs },
        checks.and_then(|checks| unmatched(name, checks)),
    )
}

fn on_github(approvers: &[Approver], config: &Config, in_config: &str) -> Reviewers {
    let (mut found, mut unknown): (IndexSet<String>, IndexSet<&str>) = Default::default();
    for approver in approvers {
        let mut names = approver.sign_in.iter().chain([&approver.name]);
        if let Some(reviewer) = names.find_map(|name| config.approvers.get(name)) {
            found.insert(reviewer.0.clone());
        } else {
            unknown.insert(approver.sign_in.as_ref().filter(|_| !approver.is_group).unwrap_or(&approver.name));
        }
    }
    if !unknown.is_empty() {
        let entries: Vec<String> = unknown.into_iter().map(|name| format!("{}: LOGIN", yaml_key(name))).collect();
        return Reviewers::Unknown(format!(
            "it has approvals in Azure; say who these are on GitHub, each a login or ORG/TEAM, with `approvers: {{{}}}` in ado2gha.yml",
            entries.join(", ")
        ));
    }
    if found.is_empty() {
        return Reviewers::Unknown(format!("a person has to approve it; say who with {in_config}"));
    }
    at_most_six(found, in_config)
}

fn at_most_six(reviewers: IndexSet<String>, in_config: &str) -> Reviewers {
    if reviewers.len() > MOST_REVIEWERS {
        return Reviewers::Unknown(format!(
            "it has {} reviewers, and GitHub takes {MOST_REVIEWERS}; name a team with {in_config}",
            reviewers.len()
        ));
    }
    Reviewers::Known(Vec::from_iter(reviewers))
}

fn yaml_key(name: &str) -> String {
    let is_plain =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "._-@ ".contains(c));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', "''")) }
}

/// GitHub's `*` stops at a `/`, so a pattern may let fewer refs deploy than in Azure, and never more.
fn ref_patterns(refs: &[String]) -> Vec<RefPattern> {
    let mut patterns: Vec<RefPattern> = Vec::new();
    for written in refs.iter().map(|written| written.trim()) {
        let (kind, pattern) = match written.strip_prefix("refs/tags/") {
            _ if ["*", "refs/*"].contains(&written) => return Vec::new(),
            Some(tag) => ("tag", tag),
            None => ("branch", written.strip_prefix("refs/heads/").unwrap_or(written)),
        };
        // No ref has a control character, so a pattern that had one still matches none.
        let pattern = if pattern == "*" { "**/*".to_owned() } else { pattern.replace(char::is_control, "~") };
        let pattern = RefPattern { kind, pattern };
        if !patterns.contains(&pattern) {
            patterns.push(pattern);
        }
    }
    patterns
}

/// One reviewer is enough for GitHub, and it has no setting for the other checks. A lock is in the workflow.
fn unmatched(name: &str, checks: &Checks) -> Option<ByHand> {
    let needs_several = checks.approvals.len() > 1 || checks.approvals.iter().any(|approval| approval.required > 1);
    let approvals = if needs_several { checks.approvals.clone() } else { Vec::new() };
    let phrases = Checks { approvals, others: checks.others.clone(), ..Checks::default() }.phrases();
    let instead = if needs_several { ", where on GitHub any one reviewer is enough" } else { "" };
    let what_to_do = format!(
        "Azure asks for {}{instead}; add a custom protection rule or a job that does the same, or do without",
        phrases.join(", and ")
    );
    (!phrases.is_empty()).then(|| ByHand { name: checks_of("environment", name), what_to_do })
}

/// In Azure the approvals guard the environment's whole stage, and on GitHub only its own jobs. This finds the others
/// that get a secret or sign in, and that wait for no job with an environment.
pub(super) fn unguarded_jobs(item: &Item<'_>, pipelines: &[Converted]) -> Option<ByHand> {
    let mut found: Vec<String> = Vec::new();
    for user in &item.used_by {
        let Some(pipeline) = pipelines.iter().find(|pipeline| pipeline.source == user.pipeline) else { continue };
        let users_of = |kinds: &[Kind]| -> HashSet<&String> {
            pipeline.requirements.iter().filter(|need| kinds.contains(&need.kind)).flat_map(|need| &need.jobs).collect()
        };
        let mut guarded = users_of(&[Kind::Environment]);
        let have_access = users_of(&[Kind::Secret, Kind::SecretOrVariable, Kind::Federation]);
        let stages: HashSet<&Option<String>> =
            pipeline.jobs.iter().filter(|job| user.jobs.contains(job.id.as_str())).map(|job| &job.stage).collect();
        let of_the_stages = || pipeline.jobs.iter().filter(|job| stages.contains(&job.stage));
        let waits_for_one = |job: &JobSummary, guarded: &HashSet<&String>| {
            job.needs.iter().any(|need| guarded.contains(need) && of_the_stages().any(|other| other.id == *need))
        };
        while let Some(job) = of_the_stages().find(|job| !guarded.contains(&job.id) && waits_for_one(job, &guarded)) {
            guarded.insert(&job.id);
        }
        let open = of_the_stages().filter(|job| have_access.contains(&job.id) && !guarded.contains(&job.id));
        found.extend(open.map(|job| format!("`{}` of {}", job.id, pipeline.source)));
    }
    let what_to_do = format!(
        "in Azure its approvals also guard {}, which on GitHub would use secrets unapproved; give each that environment too",
        found.join(", ")
    );
    (!found.is_empty()).then(|| ByHand { name: checks_of("stages in", item.name), what_to_do })
}
