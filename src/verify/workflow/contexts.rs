//! What the expressions of a workflow can read at each place.

use std::cell::RefCell;
use std::rc::Rc;

use super::World;
use super::evaluate::{Evaluator, Failure, Scope};
use super::value::Datum;
use crate::actions::{Expr, Piece, Root, Value, Values};
use crate::base::collections::HashMap;
use crate::base::conversion::RequirementKind;
use crate::verify::model::probe::{Clue, Probe};
use crate::verify::model::scenario::*;
use crate::verify::model::symbols::{GITHUB_FOLDER, TEMP_FOLDER, TOOLS_FOLDER, UNKNOWN, canonical};
use crate::verify::model::trace::{Ending, LegRun, PipelineStep, System, Variables};

/// A step that has ended or was skipped.
pub struct StepRecord {
    pub outcome: Ending,
    pub conclusion: Ending,
    pub outputs: Variables,
    pub unseen_outputs: UnseenOutputs,
}

/// What else a step may have as outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnseenOutputs {
    None,
    /// The variables that its programs set.
    Variables,
    /// Anything, since it is an action that is not at hand.
    Any,
}

/// What the status functions see.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub has_failure: bool,
    /// A job that this one waits for was skipped or cancelled.
    pub has_gap: bool,
    pub is_cancelled: bool,
}

#[derive(Clone)]
pub struct Contexts<'a> {
    pub world: &'a World<'a>,
    /// Whether `inputs` are those of the run itself, and not of a call.
    pub is_entry: bool,
    /// In a composite action, which has fewer contexts than a workflow.
    pub is_in_action: bool,
    pub inputs: Datum,
    /// `None` where all of the repository's secrets can be read.
    pub secrets: Option<Datum>,
    /// Also what `jobs` reads in the outputs of a called workflow.
    pub needs: Datum,
    /// `None` for a leg that only a real run can tell.
    pub matrix: Option<Datum>,
    /// The leg's place from 0, and the number of legs.
    pub position: (usize, usize),
    pub system: Option<System>,
    pub env: Rc<Variables>,
    /// Of the step, and of the steps that call its action.
    pub step_env: Variables,
    pub steps: Rc<RefCell<HashMap<String, StepRecord>>>,
    pub status: Status,
    pub job_status: Ending,
    /// The pipeline's leg that this one stands for.
    pub counterpart: Option<&'a LegRun<PipelineStep>>,
}

/// A text, or a condition, and whether it rests on a value that cannot be known.
pub struct Evaluated {
    pub value: Datum,
    pub is_in_doubt: bool,
}

impl<'a> Contexts<'a> {
    pub fn new(world: &'a World<'a>, inputs: Datum) -> Self {
        Self {
            world,
            is_entry: true,
            is_in_action: false,
            inputs,
            secrets: None,
            needs: Datum::Null,
            matrix: Some(Datum::Null),
            position: (0, 1),
            system: None,
            env: Rc::default(),
            step_env: Variables::new(),
            steps: Rc::default(),
            status: Status::default(),
            job_status: Ending::Succeeded,
            counterpart: None,
        }
    }

    /// An expression that the runner would refuse is noted in the world, and gives null.
    pub fn evaluate(&self, expr: &Expr) -> Evaluated {
        let mut probe = self.world.probe.borrow_mut();
        let mut evaluator = Evaluator::new(self, &mut probe);
        let (result, is_in_doubt) = (evaluator.evaluate(expr), evaluator.is_in_doubt);
        probe.finish(std::ptr::from_ref(expr));
        let value = result.unwrap_or_else(|Failure(why)| {
            self.world.failure.borrow_mut().get_or_insert(why);
            Datum::Null
        });
        Evaluated { value, is_in_doubt }
    }

    /// A value that is one expression keeps its type.
    pub fn value(&self, value: &Value) -> Datum {
        let of_expression = |expr: &Expr| match self.evaluate(expr) {
            Evaluated { is_in_doubt: true, .. } => Datum::Text(UNKNOWN.to_string()),
            Evaluated { value, .. } => value,
        };
        if let [Piece::Expr(only)] = value.pieces() {
            return of_expression(only);
        }
        let mut text = String::new();
        for piece in value.pieces() {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Expr(expr) => text.push_str(&of_expression(expr).text()),
            }
        }
        Datum::Text(text)
    }

    pub fn text(&self, value: &Value) -> String {
        match self.value(value) {
            Datum::Text(text) => text,
            other => other.text(),
        }
    }

    pub fn texts(&self, values: &Values) -> Variables {
        values.iter().map(|(name, value)| (name.clone(), self.text(value))).collect()
    }

    pub fn flag(&self, flag: Option<&Expr>) -> bool {
        flag.is_some_and(|flag| self.evaluate(flag).value.text() == "true")
    }

    /// `success() &&` is implied unless the condition has a status function.
    pub fn condition(&self, condition: Option<&Expr>) -> Evaluated {
        match condition {
            Some(condition) if condition.has_status_function() || self.status("success") => self.evaluate(condition),
            _ => Evaluated { value: Datum::Bool(self.status("success")), is_in_doubt: false },
        }
    }

    /// A variable of the job, or one that the pipeline's leg takes from a program of an earlier step.
    pub fn variable(&self, name: &str) -> Option<String> {
        self.step_env.get(name).or_else(|| self.env.get(name)).cloned().or_else(|| {
            let name = canonical(name);
            self.counterpart?.names_from_programs.contains(&name).then(|| self.world.scenario.value(&name))
        })
    }

    fn step_output(&self, step: &StepRecord, name: &str) -> Option<String> {
        let known = step.outputs.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        if known.is_some() || step.unseen_outputs == UnseenOutputs::None {
            return known.map(|(_, value)| value.clone());
        }
        let name = canonical(name);
        let is_read =
            self.world.outputs_from_programs.contains(&name) || self.world.settings.is_outside_variable(&name);
        let read_in_leg = self.counterpart.into_iter().flat_map(|leg| &leg.names_from_programs);
        let is_this =
            |read: &&String| read.strip_suffix(&name).is_some_and(|step| step.is_empty() || step.ends_with('_'));
        match read_in_leg.filter(is_this).min() {
            _ if is_read => Some(self.world.scenario.value(&name)),
            Some(read) => Some(self.world.scenario.value(read)),
            None => (step.unseen_outputs == UnseenOutputs::Any).then(|| UNKNOWN.to_string()),
        }
    }

    fn setting(&self, name: &str, kind: RequirementKind) -> Option<String> {
        self.world.settings.symbol_name(name, kind).map(|name| self.world.scenario.value(&name))
    }

    pub fn runner(&self, name: &str) -> Option<String> {
        Some(match name {
            "os" => self.system.unwrap_or(System::Linux).name().to_owned(),
            "temp" => TEMP_FOLDER.to_owned(),
            "tool_cache" => TOOLS_FOLDER.to_owned(),
            "debug" => self.world.scenario.is_debugging().then(|| "1".to_owned())?,
            _ => UNKNOWN.to_string(),
        })
    }

    /// `path` is what follows `github.`.
    pub fn github(&self, path: &str) -> Datum {
        let scenario = self.world.scenario;
        let repository = || format!("{OWNER}/{REPOSITORY}");
        let is_pull_request = scenario.event == Event::PullRequest;
        Datum::Text(match (path, &scenario.event) {
            ("event_name", event) => event_name(event).to_owned(),
            ("ref", Event::Completion(_)) => DEFAULT_BRANCH.to_owned(),
            ("ref", _) => scenario.built_reference(),
            ("ref_name", _) => self.github("ref").text().splitn(3, '/').last().unwrap_or_default().to_owned(),
            ("ref_type", _) => if scenario.tag().is_some() { "tag" } else { "branch" }.to_owned(),
            ("head_ref", _) => if is_pull_request { &scenario.source_branch } else { "" }.to_owned(),
            ("base_ref", _) => if is_pull_request { scenario.short_reference() } else { "" }.to_owned(),
            ("sha", Event::Completion(_)) => "the-default-branch's-commit".to_owned(),
            ("sha", _) | ("event.workflow_run.head_sha", Event::Completion(_)) => COMMIT.to_owned(),
            ("run_id", _) => RUN_ID.to_owned(),
            ("run_attempt", _) => "1".to_owned(),
            ("workspace", _) => GITHUB_FOLDER.to_owned(),
            ("server_url", _) => "https://github.com".to_owned(),
            ("repository", _) | ("event.workflow_run.head_repository.full_name", Event::Completion(_)) => repository(),
            ("repository_owner", _) => OWNER.to_owned(),
            ("event.repository.name", _) => REPOSITORY.to_owned(),
            ("workflow", _) => self.world.name.clone().unwrap_or_else(|| scenario.value(PIPELINE_NAME)),
            ("actor" | "triggering_actor", _) => scenario.value(ACTOR),
            ("token", _) => scenario.value("GITHUB_TOKEN"),
            ("event.head_commit.message", Event::Push) => scenario.value(COMMIT_MESSAGE),
            ("event.head_commit.author.name", Event::Push) => scenario.value(COMMIT_AUTHOR),
            ("event.schedule", Event::Schedule(cron)) => self.world.cron_as_written(cron),
            ("event.pull_request.number" | "event.number", Event::PullRequest) => PULL_REQUEST_NUMBER.to_owned(),
            ("event.pull_request.id", Event::PullRequest) => PULL_REQUEST_ID.to_owned(),
            ("event.pull_request.head.sha", Event::PullRequest) => PULL_REQUEST_COMMIT.to_owned(),
            ("event.pull_request.head.ref", Event::PullRequest) => scenario.source_branch.clone(),
            ("event.pull_request.base.ref", Event::PullRequest) => scenario.short_reference().to_owned(),
            ("event.pull_request.draft", Event::PullRequest) => return Datum::Bool(scenario.is_draft),
            ("event.pull_request.head.repo.fork", Event::PullRequest) => return Datum::Bool(scenario.is_from_fork),
            ("event.pull_request.head.repo.full_name", Event::PullRequest) => {
                if scenario.is_from_fork {
                    format!("stranger/{REPOSITORY}")
                } else {
                    repository()
                }
            }
            ("event.workflow_run.name", Event::Completion(source)) => source.clone(),
            ("event.workflow_run.head_branch", Event::Completion(_)) => scenario.short_reference().to_owned(),
            ("event.workflow_run.conclusion", Event::Completion(_)) => {
                if scenario.has_failed_source { "failure" } else { "success" }.to_owned()
            }
            ("event.workflow_run.event", Event::Completion(_)) => "push".to_owned(),
            (_, event) => {
                let part = path.strip_prefix("event.").and_then(|rest| rest.split('.').next());
                let of_other_events = ["pull_request", "number", "workflow_run", "head_commit", "schedule", "inputs"];
                if part.is_some_and(|part| of_other_events.contains(&part) && part != event_name(event)) {
                    return Datum::Null;
                }
                UNKNOWN.to_string()
            }
        })
    }
}

pub fn event_name(event: &Event) -> &'static str {
    match event {
        Event::Push => "push",
        Event::PullRequest => "pull_request",
        Event::Schedule(_) => "schedule",
        Event::Manual => "workflow_dispatch",
        Event::Completion(_) => "workflow_run",
    }
}

impl Scope for Contexts<'_> {
    fn read(&self, root: Root, path: &[&str], probe: &mut Probe) -> Datum {
        let text = match (root, path) {
            (Root::Secrets | Root::Vars | Root::Needs, _) if self.is_in_action => {
                let why = "a composite action cannot read `secrets`, `vars` or `needs`";
                self.world.failure.borrow_mut().get_or_insert(why.to_owned());
                None
            }
            (Root::Github, ["event", "inputs", name]) => Some(self.inputs.at(&[name]).text()),
            (Root::Github, _) => {
                match path {
                    ["event_name"] => probe.read(Clue::Event, true),
                    ["event", "pull_request", "head", "repo", ..] => probe.read(Clue::Fork, true),
                    _ => {}
                }
                return self.github(&path.join(".").to_lowercase());
            }
            (Root::Inputs, _) => {
                let value = self.inputs.at(path);
                if let ([name], true) = (path, self.is_entry) {
                    probe.read(Clue::Parameter((*name).to_owned()), value.is_truthy());
                }
                return value;
            }
            (Root::Needs | Root::Jobs, _) => return self.needs.at(path),
            (Root::Matrix, _) => {
                return self.matrix.as_ref().map_or(Datum::Text(UNKNOWN.to_string()), |matrix| matrix.at(path));
            }
            (Root::Strategy, ["job-index"]) => return Datum::Number(self.position.0 as f64),
            (Root::Strategy, ["job-total"]) => return Datum::Number(self.position.1 as f64),
            (Root::Runner, [name]) => {
                if *name == "debug" {
                    probe.read(Clue::Debug, true);
                }
                self.runner(name)
            }
            (Root::Job, ["status"]) => Some(self.job_status.word().to_owned()),
            (Root::Env, [name]) => self.variable(name),
            (Root::Vars, [name]) => self.setting(name, RequirementKind::Variable),
            (Root::Secrets, [name]) => match &self.secrets {
                Some(passed) if *name != "GITHUB_TOKEN" => return passed.at(path),
                _ => self.setting(name, RequirementKind::Secret),
            },
            (Root::Steps, [id, rest @ ..]) => self.steps.borrow().get(&id.to_lowercase()).and_then(|step| match rest {
                ["outcome"] => Some(step.outcome.word().to_owned()),
                ["conclusion"] => Some(step.conclusion.word().to_owned()),
                ["outputs", name] => self.step_output(step, name),
                _ => Some(UNKNOWN.to_string()),
            }),
            _ => Some(UNKNOWN.to_string()),
        };
        text.map_or(Datum::Null, Datum::Text)
    }

    fn status(&self, function: &str) -> bool {
        let Status { has_failure, has_gap, is_cancelled } = self.status;
        match function {
            "cancelled" => is_cancelled,
            "failure" => has_failure,
            _ => !has_failure && !has_gap && !is_cancelled,
        }
    }
}
