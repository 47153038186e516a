//! A build: its phases as jobs, its repository settings and its triggers.

use super::phases::{checkout, has_work, is_usual_condition};
use super::tree::{Map, identifier};
use super::triggers::{branch_filter, path_filter};
use super::variables::{Owner, Visible, multipliers};
use super::{BuildAdditions, Lowering, predefined, todo};
use crate::azure::classic::definition::{
    Build, BuildTrigger, Label, Phase, PullRequestTrigger, RepositoryKind, Target,
};
use crate::azure::expr::Expr;
use crate::azure::template::Node;
use crate::base::collections::HashMap;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::stem;
use crate::base::unique::Unique;

const NOT_FROM_A_FORK: &str = "ne(variables['System.PullRequest.IsFork'], 'True')";

impl<'a> Lowering<'a> {
    pub(super) fn build(&mut self, build: &'a Build) -> Result<Node, Finding> {
        let title = if build.name.is_empty() { stem(&self.document.file.path) } else { &build.name };
        let multipliers = multipliers(&build.phases);
        let mut visible = Visible::default();
        let owner = Owner { group: title.to_owned(), input_prefix: "", multipliers: &multipliers };
        let mut variables = self.variables(&build.scope, &owner, &mut visible);
        let names: Vec<String> = build.phases.iter().map(|phase| self.job_name(phase)).collect();
        let references: HashMap<String, &String> =
            build.phases.iter().map(|phase| phase.reference_name.to_lowercase()).zip(&names).collect();
        let mut jobs = Vec::new();
        for (phase, name) in build.phases.iter().zip(&names) {
            let job_of =
                |reference: &String| references.get(&reference.to_lowercase()).copied().unwrap_or(reference).clone();
            let job = Map::at(&phase.span)
                .text("job", name)
                .text("displayName", &phase.name)
                .texts("dependsOn", &phase.dependencies.iter().map(job_of).collect::<Vec<String>>())
                .text("condition", condition(build, &phase.condition, phase.dependencies.is_empty()));
            let mut visible = visible.clone();
            let owner = Owner {
                group: format!("{title} {name}"),
                input_prefix: &format!("{name}_"),
                multipliers: &multipliers,
            };
            let job = job.list("variables", self.variables(&phase.scope, &owner, &mut visible));
            jobs.push(self.build_job(job, name, build, phase, &visible)?);
        }
        jobs.extend(
            build.repository.label.iter().map(|label| self.label_job(build, label, &names)).collect::<Vec<_>>(),
        );
        for (what, span) in &build.other_options {
            self.report(Code::LeftOut, span, format!("the option that {what} has no counterpart in Actions"));
        }
        self.add_lifted(&mut variables, title, &build.span);
        self.additions.predefined.insert(String::new(), predefined::of_build(build));
        // Without a format, a classic build is numbered by its id, and not by the date.
        let format = if build.number_format.is_empty() { "$(Build.BuildId)" } else { &build.number_format };
        let root = Map::at(&build.span).text("name", format);
        Ok(self
            .build_triggers(root, build)
            .list("variables", variables)
            .node("jobs", Node::list(jobs, &build.span))
            .finish())
    }

    /// Conditions name other phases by their reference names, so those are kept.
    fn job_name(&mut self, phase: &Phase) -> String {
        let name = match phase.reference_name.as_str() {
            "" => identifier(&phase.name, "build"),
            reference => reference.to_owned(),
        };
        self.job_names.take(&name, '_')
    }

    fn build_job(
        &mut self,
        job: Map,
        name: &str,
        build: &Build,
        phase: &Phase,
        visible: &Visible,
    ) -> Result<Node, Finding> {
        let repository = &build.repository;
        let mut steps = self.steps(&phase.steps, &build.process_parameters)?;
        let mut job = self.settings(job, name, phase, visible);
        if let Target::Agent(queue) = &phase.target {
            let nothing = Map::at(&repository.span).text("checkout", "none").finish();
            let fetch = match repository.kind {
                _ if !repository.is_fetched || !has_work(phase) => vec![nothing],
                RepositoryKind::NotGit(system) => {
                    let message = format!("the sources are in {system}; move them to Git, and check them out here");
                    vec![nothing, todo(&repository.span, message)]
                }
                _ => {
                    let step = checkout(&repository.span, "self", &repository.checkout);
                    vec![step.text_if(phase.scripts_get_token, "persistCredentials", "true").finish()]
                }
            };
            steps.splice(0..0, fetch);
            let workspace = Map::at(&repository.span).text("clean", repository.cleaned_folders.unwrap_or_default());
            job = job.map("pool", self.pool(queue, None)).map("workspace", workspace);
        } else {
            job = job.text("pool", "server");
        }
        if let Some(strategy) = self.strategy(phase, visible, &mut steps)? {
            job = job.map("strategy", strategy);
        }
        Ok(job.node("steps", Node::list(steps, &phase.span)).finish())
    }

    /// Azure tags the commit once all phases have ended.
    fn label_job(&mut self, build: &Build, label: &Label, phases: &[String]) -> Node {
        let span = &build.repository.span;
        let tag = if label.format.is_empty() { "$(Build.BuildNumber)" } else { &label.format };
        let push = Map::at(span)
            .text("bash", "git push origin \"HEAD:refs/tags/$SOURCES_TAG\"")
            .map("env", Map::at(span).text("SOURCES_TAG", tag));
        let fetch = Map::at(span).text("checkout", "self").text("fetchDepth", "1").text("persistCredentials", "true");
        let status = if label.also_after_failure { "not(canceled())" } else { "and(not(failed()), not(canceled()))" };
        // Azure does not tag the builds of pull requests.
        let condition = format!("and({status}, ne(variables['Build.Reason'], 'PullRequest'))");
        Map::at(span)
            .text("job", self.job_names.take("tag_sources", '_'))
            .text("displayName", "Tag the sources")
            .texts("dependsOn", phases)
            .text("condition", condition)
            .map("pool", Map::at(span).text("vmImage", "ubuntu-latest"))
            .list("steps", vec![fetch.finish(), push.finish()])
            .finish()
    }

    pub(super) fn build_triggers(&mut self, root: Map, build: &Build) -> Map {
        let (mut push, mut pull_request) = (None, None);
        let (mut schedules, mut builds, mut aliases) = (Vec::new(), Vec::new(), Unique::default());
        build.inactive.iter().for_each(|inactive| self.note_inactive(inactive));
        let default_branch = &build.repository.default_branch;
        for trigger in build.triggers.iter().filter(|_| build.inactive.is_none()) {
            match trigger {
                BuildTrigger::Push { .. } if build.yaml_file.is_some() && build.push_follows_yaml => {}
                BuildTrigger::Push { span, .. } if matches!(build.repository.kind, RepositoryKind::NotGit(_)) => {
                    self.note_other_trigger("check-in", span);
                }
                BuildTrigger::Push { span, .. } if push.is_some() => self.note_other_trigger("second push", span),
                BuildTrigger::Push { span, branches, paths, batch } => {
                    let filters = Map::at(span).map("branches", branch_filter(span, branches, default_branch));
                    push = Some(filters.map("paths", path_filter(span, paths)).text_if(*batch, "batch", "true"));
                }
                BuildTrigger::PullRequest(second) if pull_request.is_some() => {
                    self.note_other_trigger("second pull request", &second.span);
                }
                BuildTrigger::PullRequest(trigger) => pull_request = Some(self.pull_request(trigger, default_branch)),
                BuildTrigger::Schedule(schedule) => {
                    schedules.extend(self.schedule(schedule, !schedule.only_with_changes))
                }
                BuildTrigger::Completion { build: other, branches, needs_success } => {
                    let (span, (name, _)) = (&other.span, self.other_build(other));
                    if !needs_success {
                        let message =
                            format!("only a successful run of `{name}` starts this workflow, where Azure takes any");
                        self.report(Difference::CLASSIC_TRIGGER_DROPPED, span, message);
                    }
                    let alias = aliases.take(&identifier(&name, "build"), '_');
                    let trigger = Map::at(span).map("branches", branch_filter(span, branches, ""));
                    builds.push(
                        Map::at(span).text("pipeline", &alias).text("source", &name).map("trigger", trigger).finish(),
                    );
                    let additions = BuildAdditions {
                        workflow_name: name,
                        chosen_run: Expr::NULL,
                        may_repeat_artifact_names: false,
                    };
                    self.additions.builds.insert(alias, additions);
                }
                BuildTrigger::Other(kind, span) => self.note_other_trigger(kind, span),
            }
        }
        if let Some(policies) = self.environment.policies {
            pull_request = self.policy_trigger(build, if build.inactive.is_none() { policies } else { &[] });
        } else if build.is_on_azure_repos() && pull_request.is_none() {
            let message = "a definition does not say whether a branch policy runs it; if one does, add `pull_request`";
            self.report(Difference::BRANCH_POLICY_NOT_KNOWN, &build.repository.span, message);
        }
        let add = |root: Map, key: &str, filters: Option<Map>| match filters {
            Some(filters) => root.map(key, filters),
            None => root.text(key, "none"),
        };
        add(add(root, "trigger", push), "pr", pull_request)
            .list("schedules", schedules)
            .map("resources", Map::at(&build.span).list("pipelines", builds))
    }

    fn pull_request(&mut self, trigger: &PullRequestTrigger, default_branch: &str) -> Map {
        let span = &trigger.span;
        if trigger.needs_comment {
            let message = "a pull request no longer waits for a team member's comment; the repository's settings can ask for approval of runs from forks";
            self.report(Difference::PULL_REQUEST_NEEDS_NO_COMMENT, span, message);
        }
        Map::at(span)
            .map("branches", branch_filter(span, &trigger.branches, default_branch))
            .map("paths", path_filter(span, &trigger.paths))
            .text_if(!trigger.auto_cancel, "autoCancel", "false")
    }
}

/// Actions runs a workflow for the pull requests of forks too, so the jobs have to refuse those.
fn condition(build: &Build, written: &str, is_first: bool) -> String {
    let refuses_forks = build.inactive.is_none()
        && build
            .triggers
            .iter()
            .any(|trigger| matches!(trigger, BuildTrigger::PullRequest(trigger) if !trigger.builds_forks));
    match (is_usual_condition(written), refuses_forks) {
        (true, true) if is_first => format!("and(succeeded(), {NOT_FROM_A_FORK})"),
        (true, _) => String::new(),
        (false, true) => format!("and({written}, {NOT_FROM_A_FORK})"),
        (false, false) => written.to_owned(),
    }
}
