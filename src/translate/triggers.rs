//! When the workflow starts, its inputs, and which runs cancel or wait for each other.

use super::facts::PipelineFacts;
use super::filters::{self, Filters};
use super::findings::Findings;
use super::gate::Gates;
use super::names::identifier;
use super::values::lower::Lowered;
use super::values::{event_is, github, host_test, lower};
use crate::actions::{self as gh, Context, InputKind};
use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::{Expr, Function as F, Type, Value, logic};
use crate::azure::organisation::Host;
use crate::azure::pipeline::{Filter, Parameter, Pipeline, Schedule, Trigger, Work};
use crate::base::collections::{HashMap, IndexSet};
use crate::base::config::Triggers;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::Span;
use crate::base::unique::Unique;

const MOST_INPUTS: usize = 25;

/// Actions wants three-letter names of days and months, and 0 for Sunday.
pub fn cron(azure: &str) -> String {
    let field = |(index, field): (usize, &str)| {
        let characters: Vec<char> = field.chars().collect();
        let runs = characters.chunk_by(|left, right| left.is_alphabetic() == right.is_alphabetic());
        let short: String = runs
            .flat_map(|run| run.iter().take(if run.iter().all(|c| c.is_alphabetic()) { 3 } else { usize::MAX }))
            .collect();
        if index == 4 && short == "7" { "0".to_owned() } else { short.to_uppercase() }
    };
    azure.split_whitespace().enumerate().map(field).collect::<Vec<String>>().join(" ")
}

/// The name of each parameter's input. Those past GitHub's limit are fixed at their defaults, the last first,
/// and so is a number that is too long for Actions.
pub fn input_names(pipeline: &Pipeline, diagnostics: &mut Diagnostics) -> HashMap<String, String> {
    let with_default = pipeline.parameters.iter().rev().filter(|parameter| parameter.symbol.default.is_some());
    for Parameter { symbol, span, .. } in with_default.take(pipeline.parameters.len().saturating_sub(MOST_INPUTS)) {
        let message =
            format!("GitHub allows {MOST_INPUTS} inputs, so parameter `{}` is fixed at its default", symbol.name);
        diagnostics.freeze.insert(symbol.name.clone(), Finding::new(Code::FrozenParameter, span, message));
    }
    for Parameter { symbol, span, .. } in &pipeline.parameters {
        if let Some(default) = symbol.default.as_ref().filter(|default| default.is_too_long_a_number()) {
            let message = format!("Actions would round `{default}`, so parameter `{}` is fixed at that", symbol.name);
            diagnostics.freeze.insert(symbol.name.clone(), Finding::new(Code::FrozenParameter, span, message));
        }
    }
    if let Some(last) = pipeline.parameters.get(MOST_INPUTS) {
        let message = format!(
            "the pipeline has {} parameters, and GitHub allows {MOST_INPUTS} inputs",
            pipeline.parameters.len()
        );
        diagnostics.findings.push(Finding::new(Code::GithubLimit, &last.span, message));
    }
    let mut names = Unique::default();
    pipeline
        .parameters
        .iter()
        .map(|parameter| (parameter.symbol.name.clone(), names.take(&identifier(&parameter.symbol.name), '_')))
        .collect()
}

/// The events, and whether any but a manual run would start the pipeline.
pub fn events(facts: &PipelineFacts<'_>, findings: &mut Findings) -> (gh::Events, bool) {
    let mut events = EventReader { facts, findings }.events();
    let has_automatic_trigger = !events.filtered.is_empty() || !events.schedule.is_empty();
    if has_automatic_trigger && facts.config().triggers == Triggers::Manual {
        let message = "converted with `triggers: manual`, so it starts only by hand";
        findings.note_once(Difference::MANUAL_TRIGGER_ONLY, &facts.pipeline.span, message);
        (events.filtered, events.schedule) = Default::default();
    }
    (events, has_automatic_trigger)
}

struct EventReader<'a> {
    facts: &'a PipelineFacts<'a>,
    findings: &'a mut Findings,
}

impl EventReader<'_> {
    fn events(&mut self) -> gh::Events {
        let pipeline = self.facts.pipeline;
        let inputs = pipeline.parameters.iter().map(|parameter| self.input(parameter)).collect();
        let mut events =
            gh::Events { dispatch: true, inputs, comments: pipeline.trigger_comments.clone(), ..gh::Events::default() };
        if pipeline.is_template {
            events.call = Some(gh::Callable::default());
            return events;
        }
        let filtered =
            [("push", self.push()), ("pull_request", self.pull_request()), ("workflow_run", self.workflow_run())];
        let comments =
            |trigger: &Trigger| if let Trigger::On(filters) = trigger { filters.comments.clone() } else { Vec::new() };
        let comments = [comments(&pipeline.push), comments(&pipeline.pull_request), Vec::new()];
        events.filtered = filtered
            .into_iter()
            .zip(comments)
            .filter_map(|((name, filters), comments)| Some(gh::Event { name, comments, filters: filters? }))
            .collect();
        events.schedule = pipeline.schedules.iter().map(|schedule| self.schedule(schedule)).collect();
        events
    }

    fn input(&self, Parameter { symbol, display_name, comments, .. }: &Parameter) -> gh::Input {
        let options: Vec<String> = symbol.values.iter().map(Value::to_string).collect();
        // A choice cannot offer the empty text.
        let can_be_listed =
            !options.is_empty() && options.iter().all(|option| !option.trim().is_empty() && !option.contains("${{"));
        let hint = (symbol.ty != Type::Bool && !options.is_empty() && !can_be_listed)
            .then(|| format!("(one of '{}')", options.join("', '")));
        let description = [display_name.clone(), hint].into_iter().flatten().collect::<Vec<String>>().join(" ");
        gh::Input {
            name: self.facts.input_names.get(&symbol.name).cloned().unwrap_or_default(),
            comments: comments.clone(),
            description: Some(description).filter(|text| !text.is_empty()),
            kind: match symbol.ty {
                Type::Bool => InputKind::Boolean,
                _ if can_be_listed => InputKind::Choice(options),
                Type::Number => InputKind::Number,
                _ => InputKind::String,
            },
            default: symbol.default.as_ref().map(|value| {
                if symbol.ty == Type::Bool { value.to_string().to_lowercase() } else { value.to_string() }.into()
            }),
        }
    }

    fn check_patterns(&mut self, span: &Span, filters: &[&Filter]) {
        for pattern in filters.iter().flat_map(|filter| filter.include.iter().chain(&filter.exclude)) {
            if !filters::is_ref_pattern(pattern) || pattern.starts_with("refs/pull") {
                self.findings.note_once(
                    Difference::FILTER_MATCHES_NOTHING,
                    span,
                    format!("`{pattern}` can match no branch or tag, and is left out"),
                );
            } else if pattern.contains('?') {
                self.findings.note_once(
                    Difference::FILTER_QUESTION_MARK,
                    span,
                    format!("the `?` of `{pattern}` matches only a letter or a digit"),
                );
            }
        }
    }

    fn push(&mut self) -> Option<Filters> {
        let filters = match &self.facts.pipeline.push {
            Trigger::None => return None,
            Trigger::Implied => return Some(vec![("branches", vec!["**".to_owned()])]),
            Trigger::On(filters) => filters,
        };
        self.check_patterns(&filters.span, &[&filters.branches, &filters.tags]);
        let refs = Some(filters::refs(&filters.branches, &filters.tags)).filter(|refs| !refs.is_empty())?;
        Some([refs, filters::paths(&filters.paths)].concat())
    }

    fn pull_request(&mut self) -> Option<Filters> {
        let (pipeline, host) = (self.facts.pipeline, self.facts.entry.settings.host_of_pull_requests());
        let deploys =
            pipeline.stages.iter().flat_map(|stage| &stage.jobs).any(|job| matches!(job.work, Work::Deployment(_)));
        let (span, note): (&Span, &str) = match (&pipeline.pull_request, host) {
            (Trigger::None, _) | (Trigger::Implied, Some(Host::AzureRepos)) => return None,
            (Trigger::Implied, Some(Host::Github)) => return Some(Vec::new()),
            (Trigger::Implied, None) if deploys => (
                &pipeline.span,
                "with no `pr:`, Azure builds every pull request of a GitHub repository; that is left out here, since the pipeline deploys",
            ),
            (Trigger::Implied, None) => (
                &pipeline.span,
                "with no `pr:`, Azure builds every pull request of a GitHub repository, but none on Azure Repos",
            ),
            (Trigger::On(filters), Some(Host::AzureRepos)) => {
                self.findings.note_once(Difference::PR_TRIGGER_IGNORED, &filters.span, "Azure Repos ignores `pr:`, so it is left out; add `pull_request` if a branch policy ran this pipeline");
                return None;
            }
            (Trigger::On(filters), _) => {
                self.check_patterns(&filters.span, &[&filters.branches]);
                let paths = filters::paths(&filters.paths);
                if !paths.is_empty() {
                    self.findings.note_once(
                        Difference::REQUIRED_CHECK_STAYS_PENDING,
                        &filters.span,
                        "a required check stays pending on a pull request that the path filter skips",
                    );
                }
                let types = (!filters.drafts).then(|| {
                    ("types", ["opened", "synchronize", "reopened", "ready_for_review"].map(str::to_owned).to_vec())
                });
                let branches = Some(("branches", filters::branches(&filters.branches)))
                    .filter(|(_, patterns)| patterns != &["**"]);
                let is_all_excluded = filters.branches.exclude.iter().any(|pattern| pattern == "*");
                let admits_some = !is_all_excluded && !filters::includes_no_branch(&filters.branches);
                return admits_some.then(|| types.into_iter().chain(branches).chain(paths).collect());
            }
        };
        self.findings.note_once(Code::ImpliedTrigger, span, note);
        (!deploys).then(Vec::new)
    }

    fn workflow_run(&mut self) -> Option<Filters> {
        let pipeline = self.facts.pipeline;
        let mut triggers: Vec<_> = pipeline
            .resources
            .pipelines
            .iter()
            .filter_map(|resource| Some((resource, resource.trigger.as_ref()?)))
            .collect();
        for (resource, _) in triggers.extract_if(.., |(_, filter)| filters::includes_no_branch(filter)) {
            let message =
                format!("the trigger of `{}` names no branch, so it no longer starts this workflow", resource.alias);
            self.findings.note_once(Difference::FILTER_MATCHES_NOTHING, &resource.span, message);
        }
        for (resource, _) in triggers.extract_if(.., |(resource, _)| !self.facts.is_started_by(resource)) {
            let message = format!(
                "`{}` is in another repository, so it no longer starts this workflow; have it end with `gh workflow run`",
                resource.source
            );
            self.findings.note_once(Difference::RESOURCE_TRIGGER_DROPPED, &resource.span, message);
        }
        let (first, first_filter) = triggers.first()?;
        let names: IndexSet<String> = triggers.iter().map(|(resource, _)| resource.source.clone()).collect();
        let listed = names.iter().map(String::as_str).collect::<Vec<&str>>().join("`, `");
        let message = format!(
            "`workflow_run` needs a workflow of this repository named `{listed}`, and runs this file as it is on the default branch, with secrets, so what a step writes to `GITHUB_ENV` or `GITHUB_PATH` must not come from an untrusted run"
        );
        self.findings.note_once(Difference::PIPELINE_TRIGGER, &first.span, message);
        let mut branches = filters::branches(first_filter);
        if triggers.iter().any(|(_, filter)| filters::branches(filter) != branches) {
            self.findings.note_once(
                Difference::PIPELINE_TRIGGERS_SHARE_BRANCHES,
                &first.span,
                "one list of branches holds for all the workflows that start this one",
            );
            branches = triggers
                .iter()
                .flat_map(|(_, filter)| filters::branches(filter))
                .collect::<IndexSet<String>>()
                .into_iter()
                .collect();
        }
        let filters = [("workflows", names.into_iter().collect()), ("types", vec!["completed".to_owned()])];
        Some(filters.into_iter().chain((branches != ["**"]).then_some(("branches", branches))).collect())
    }

    fn schedule(&mut self, schedule: &Schedule) -> (String, Vec<String>) {
        if !matches!(schedule.branches.include.as_slice(), [] | [_])
            || schedule.branches.include.iter().any(|branch| !is_usual_default(branch))
        {
            let message = format!(
                "a schedule runs only on the default branch, where Azure runs `{}`",
                schedule.branches.include.join("`, `")
            );
            self.findings.note_once(Difference::SCHEDULE_ON_DEFAULT_BRANCH, &schedule.span, message);
        }
        let name = (!schedule.display_name.is_empty()).then(|| format!(" {}", schedule.display_name));
        (cron(&schedule.cron), schedule.comments.iter().cloned().chain(name).collect())
    }
}

/// What Azure's triggers test and those of Actions cannot, for the condition of each first job.
pub fn run_is_wanted(facts: &PipelineFacts<'_>, gates: &mut Gates) -> Lowered<Expr> {
    let pipeline = facts.pipeline;
    let mut tests: Vec<Expr> = Vec::new();
    // The call of a template's file makes these tests.
    if facts.config().triggers == Triggers::Manual || facts.entry.role.callee.is_some() {
        return Ok(Expr::TRUE);
    }
    if matches!(&pipeline.pull_request, Trigger::On(filters) if !filters.drafts) {
        tests.push(host_test(Context::github("event.pull_request.draft")).negated());
    }
    if facts.has_pipeline_trigger() {
        let source = gh::Expr::from(Context::github("event.workflow_run.head_repository.full_name"));
        let is_ours = host_test(source.compare(gh::Comparison::Eq, Context::github("repository").into()));
        // Azure's branch filters see a pull request's own ref, and those of Actions its source branch.
        let names_branches = pipeline
            .resources
            .pipelines
            .iter()
            .filter_map(|resource| resource.trigger.as_ref())
            .all(|filter| !filter.include.is_empty());
        let is_ours =
            is_ours.and(&github("event.workflow_run.event").is("pull_request").and(&names_branches.into()).negated());
        tests.push(
            event_is("workflow_run").negated().or(&github("event.workflow_run.conclusion").is("success").and(&is_ours)),
        );
    }
    let is_this = |schedule: &Schedule| {
        if pipeline.schedules.len() == 1 {
            event_is("schedule")
        } else {
            github("event.schedule").is(&cron(&schedule.cron))
        }
    };
    for schedule in pipeline
        .schedules
        .iter()
        .filter(|schedule| !schedule.branches.include.iter().any(|branch| is_usual_default(branch) || branch == "*"))
    {
        let matches = |branch: &String| {
            let full = format!("refs/heads/{}", branch.trim_start_matches("refs/heads/"));
            full.split_once('*').map_or(github("ref").is(&full), |(start, _)| {
                Expr::call(F::StartsWith, vec![github("ref"), Expr::text(start)])
            })
        };
        let included = Some(&schedule.branches.include).filter(|branches| !branches.is_empty());
        tests.extend(included.map(|branches| is_this(schedule).negated().or(&Expr::any(branches.iter().map(matches)))));
    }
    let lazy = Expr::any(pipeline.schedules.iter().filter(|schedule| !schedule.always).map(is_this));
    if !lazy.is_false() {
        let any_runs_always = pipeline.schedules.iter().any(|schedule| schedule.always);
        let when = lower::lower(&if any_runs_always { lazy } else { event_is("schedule") })?;
        tests.push(gates.is_unchanged(when).negated());
    }
    Ok(Expr::all(tests))
}

/// A pull request's new commit cancels its earlier run, and batched pushes wait for each other.
pub(super) fn concurrency(facts: &PipelineFacts<'_>, events: &gh::Events) -> Lowered<Option<gh::Concurrency>> {
    let has = |name: &str| events.filtered.iter().any(|event| event.name == name);
    let cancels =
        has("pull_request") && !matches!(&facts.pipeline.pull_request, Trigger::On(filters) if !filters.auto_cancel);
    let batches = has("push") && matches!(&facts.pipeline.push, Trigger::On(filters) if filters.batch);
    let batches_schedules =
        !events.schedule.is_empty() && facts.pipeline.schedules.iter().any(|schedule| schedule.batch);
    let waiting = [
        (event_is("push").and(&batches.into()), github("ref")),
        (event_is("schedule").and(&batches_schedules.into()), github("event.schedule")),
    ];
    let other = logic::select(waiting.into_iter().chain([(Expr::TRUE, github("run_id"))]));
    let key =
        Expr::call(F::Coalesce, vec![if cancels { github("event.pull_request.number") } else { Expr::NULL }, other]);
    let cancel = if batches || batches_schedules { event_is("pull_request").and(&cancels.into()) } else { Expr::TRUE };
    let group = lower::text(&Expr::concat([github("workflow"), Expr::text("-"), key]))?;
    let cancel_in_progress = lower::lower(&cancel)?;
    Ok((cancels || batches || batches_schedules).then_some(gh::Concurrency { group, cancel_in_progress }))
}

fn is_usual_default(branch: &str) -> bool {
    ["main", "master"].contains(&branch.trim_start_matches("refs/heads/"))
}
