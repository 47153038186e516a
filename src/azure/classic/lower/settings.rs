//! What Azure keeps for a YAML pipeline outside its file, and the branch policies that run any kind of build.

use super::Lowering;
use super::tree::Map;
use super::triggers::{branch_filter, path_filter, short_branch};
use super::variables::{Owner, Visible};
use crate::azure::classic::definition::{Build, BuildTrigger, Variable};
use crate::azure::classic::{BranchPolicy, Document};
use crate::azure::expr::Expr;
use crate::azure::pipeline::{Pipeline, Pool, Trigger, VariableKind, Work};
use crate::azure::template::Node;
use crate::base::collections::IndexSet;
use crate::base::finding::{Code, Difference, Finding};

const SETTINGS_JOB: &str = "settings";

impl<'a> Lowering<'a> {
    /// A pipeline with the definition's variables and triggers, and no work. `is_settled` tells the variables to skip.
    pub(super) fn yaml_settings(&mut self, build: &'a Build, is_settled: &dyn Fn(&str) -> bool) -> Node {
        let group = format!("{}{}", build.name, Document::SETTINGS_GROUP);
        let own: Vec<&Variable> = build.scope.variables.iter().filter(|variable| !is_settled(&variable.name)).collect();
        let mut variables: Vec<Node> = Vec::new();
        for linked in &build.scope.groups {
            let at_hand = self.environment.library.variable_group(&linked.id, &linked.span);
            let name =
                at_hand.map(|group| group.name.clone()).or(Some(linked.name.clone()).filter(|it| !it.is_empty()));
            let name = name.unwrap_or_else(|| format!("group {}", linked.id));
            variables.push(Map::at(&linked.span).text("group", name).finish());
        }
        let mut visible = Visible::default();
        let owner = Owner { group: group.clone(), input_prefix: "", multipliers: &[] };
        variables.extend(self.variables_among(&[], own, &owner, &mut visible));
        self.add_lifted(&mut variables, &group, &build.span);
        self.job_additions(SETTINGS_JOB).exported_secrets =
            visible.exported_secrets(|name| self.lifted_in_use.contains(name));
        let nothing = Map::at(&build.span).text("checkout", "none").finish();
        let job = Map::at(&build.span).text("job", SETTINGS_JOB).list("steps", vec![nothing]).finish();
        self.build_triggers(Map::at(&build.span), build).list("variables", variables).list("jobs", vec![job]).finish()
    }

    /// One trigger for all the policies that start the build by themselves.
    pub(super) fn policy_trigger(&mut self, build: &Build, policies: &[BranchPolicy]) -> Option<Map> {
        let (span, default_branch) = (&build.repository.span, &build.repository.default_branch);
        let targets = |policy: &BranchPolicy| -> Vec<String> {
            let named =
                |branch: &String| if branch == BranchPolicy::DEFAULT_BRANCH { default_branch } else { branch }.clone();
            policy.branches.iter().map(named).collect()
        };
        for policy in policies {
            let branches =
                targets(policy).iter().map(|branch| short_branch(branch)).collect::<Vec<&str>>().join("`, `");
            if policy.is_elsewhere {
                let message = format!(
                    "a policy also runs this build for pull requests into `{branches}` of another repository, which start no run here"
                );
                self.report(Difference::BRANCH_POLICY_DIFFERS, span, message);
                continue;
            }
            if policy.is_manual {
                let message = format!("the policy for `{branches}` is started by hand, so pull requests start no run");
                self.report(Difference::BRANCH_POLICY_DIFFERS, span, message);
            }
            if policy.is_required {
                let message = format!(
                    "a policy lets no pull request into `{branches}` without this build; make its jobs required checks in a ruleset"
                );
                self.report(Difference::BRANCH_POLICY_REQUIRED, span, message);
            }
        }
        let automatic: Vec<&BranchPolicy> =
            policies.iter().filter(|policy| !policy.is_manual && !policy.is_elsewhere).collect();
        let mut paths = automatic.first()?.paths.as_slice();
        // The last pattern that matches decides in a policy, which a trigger can only say if the exclusions come last.
        let is_sorted = paths.is_sorted_by_key(|path| path.starts_with('!'));
        if !is_sorted || automatic.iter().any(|policy| policy.paths != paths) {
            let message = "the path filters of the branch policies fit no single trigger, so every change starts a run";
            self.report(Difference::BRANCH_POLICY_DIFFERS, span, message);
            paths = &[];
        }
        let branches: IndexSet<String> = automatic.into_iter().flat_map(targets).collect();
        let paths: Vec<String> = paths.iter().filter_map(|path| as_trigger_path(path)).collect();
        let filters = Map::at(span).map("branches", branch_filter(span, &Vec::from_iter(branches), ""));
        // Azure Repos does not build a draft by itself.
        Some(filters.map("paths", path_filter(span, &paths)).text("drafts", "false"))
    }
}

/// A policy's pattern as a classic trigger has it. One that starts with neither `/` nor `*` has no effect in Azure.
fn as_trigger_path(pattern: &str) -> Option<String> {
    let (sign, path) = pattern.trim().strip_prefix('!').map_or(('+', pattern.trim()), |path| ('-', path));
    let (start, last) = path.rsplit_once('/').unwrap_or(("", path));
    let start =
        start.split('/').map(|segment| if segment == "*" { "**" } else { segment }).collect::<Vec<_>>().join("/");
    let any_folder = if last.starts_with('*') && last.len() > 1 && !start.ends_with("**") { "**/" } else { "" };
    path.starts_with(['/', '*']).then(|| format!("{sign}{start}/{any_folder}{last}"))
}

/// Whether the YAML's root defines the variable in every run, so that the definition's never counts.
pub(super) fn is_defined_at_the_root(pipeline: &Pipeline, wanted: &str) -> bool {
    pipeline
        .variables
        .iter()
        .filter(|variable| variable.written.guard.is_true())
        .any(|variable| matches!(&variable.kind, VariableKind::Value { name, .. } if name.eq_ignore_ascii_case(wanted)))
}

/// Lays `settings`, which [`Lowering::yaml_settings`] wrote, under and over the YAML's own pipeline.
pub(super) fn merge(
    build: &Build,
    mut settings: Pipeline,
    pipeline: &mut Pipeline,
    has_policies: bool,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut note = |what: &str| {
        let message = format!("the pipeline's settings in Azure {what}, and the workflow follows them");
        findings.push(Finding::new(Difference::TRIGGER_SET_IN_AZURE, &build.span, message));
    };
    if build.inactive.is_some() {
        (pipeline.push, pipeline.pull_request) = (Trigger::None, Trigger::None);
        pipeline.schedules.clear();
        pipeline.resources.pipelines.iter_mut().for_each(|resource| resource.trigger = None);
    } else {
        if !build.push_follows_yaml {
            match (&settings.push, &pipeline.push) {
                (Trigger::None, Trigger::None) => {}
                (Trigger::None, _) => note("have no trigger for pushes"),
                _ => note("override the YAML's `trigger`"),
            }
            pipeline.push = settings.push;
        }
        if has_policies {
            pipeline.pull_request = settings.pull_request;
        } else if !build.pull_request_follows_yaml && !build.is_on_azure_repos() {
            match (&settings.pull_request, &pipeline.pull_request) {
                (Trigger::None, Trigger::None) => {}
                (Trigger::None, _) => note("have no trigger for pull requests"),
                _ => note("override the YAML's `pr`"),
            }
            pipeline.pull_request = settings.pull_request;
        }
        if build.triggers.iter().any(|trigger| matches!(trigger, BuildTrigger::Schedule(_))) {
            if !pipeline.schedules.is_empty() {
                note("have schedules, which replace the YAML's");
            }
            pipeline.schedules = settings.schedules;
        }
    }
    let refuses_forks = |trigger: &BuildTrigger| matches!(trigger, BuildTrigger::PullRequest(it) if !it.builds_forks);
    if !matches!(pipeline.pull_request, Trigger::None) && build.triggers.iter().any(refuses_forks) {
        let message = "Azure builds no pull request from a fork, and Actions does; the repository's settings can ask for approval of those runs";
        findings.push(Finding::new(Difference::FORKS_ARE_BUILT, &build.span, message));
    }
    let checkout = &build.repository.checkout;
    for (is_on, what) in [(!checkout.submodules.is_empty(), "submodules"), (checkout.lfs == "true", "lfs")] {
        if is_on {
            let message =
                format!("the settings in Azure turn `{what}` on; only a `checkout` step that says so has it here");
            findings.push(Finding::new(Code::LeftOut, &build.repository.span, message));
        }
    }
    for resource in settings.resources.pipelines {
        let own = pipeline.resources.pipelines.iter_mut().find(|own| own.source.eq_ignore_ascii_case(&resource.source));
        match own {
            Some(own) => own.trigger = own.trigger.take().or(resource.trigger),
            None => pipeline.resources.pipelines.push(resource),
        }
    }
    pipeline.parameters.append(&mut settings.parameters);
    pipeline.secret_groups.append(&mut settings.secret_groups);
    pipeline.variables.splice(0..0, settings.variables);
    let exported: Vec<String> =
        settings.stages.into_iter().flat_map(|stage| stage.jobs).flat_map(|job| job.exported_secrets).collect();
    for job in pipeline.stages.iter_mut().flat_map(|stage| &mut stage.jobs) {
        job.exported_secrets.extend(exported.iter().cloned());
        default_pool(&mut job.pool, build);
        if let Work::Deployment(deployment) = &mut job.work {
            deployment.hooks.iter_mut().for_each(|hook| default_pool(&mut hook.pool, build));
        }
    }
    findings
}

/// A job that names no pool runs on the definition's queue.
fn default_pool(pool: &mut Pool, build: &Build) {
    if let Some(queue) = build.own_queue.as_ref().filter(|_| pool.name.is_empty() && pool.image.is_empty()) {
        pool.name = Expr::text(queue);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_of_a_policy_matches_any_depth() {
        let written = |pattern| as_trigger_path(pattern).unwrap_or_default();
        assert_eq!(written("/src/*"), "+/src/*");
        assert_eq!(written("*.cs"), "+/**/*.cs");
        assert_eq!(written("!/docs/*.md"), "-/docs/**/*.md");
        assert_eq!(written("*/Models/Data.cs"), "+**/Models/Data.cs");
        assert_eq!(written("sql/tables/*"), "");
    }
}
