//! Runs the steps of one leg of a job, and of the composite actions that they use.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::rc::Rc;

use super::calls::Checkouts;
use super::contexts::{Contexts, Status, StepRecord, UnseenOutputs};
use super::files::{File, Used};
use super::runner::Start;
use super::shells;
use super::value::Datum;
use crate::actions::{Action, Step};
use crate::base::collections::HashMap;
use crate::base::limits;
use crate::base::source::Span;
use crate::verify::model::scenario::MishapKind;
use crate::verify::model::symbols::{GITHUB_FOLDER, UNKNOWN, canonical, exported_name, written_name};
use crate::verify::model::trace::{
    Ending, Language, LegRun, PipelineStep, Purpose, SourceKey, Variables, WorkflowScript, WorkflowStep, WorkflowWork,
};
use crate::verify::script::bash;
use crate::verify::script::commands::{
    CommandFile, appended_variable, entries_of_command_file, names_appended_by, variables_set_by,
};

/// A longer script is interpreted only if it names a file of the runner or stands for none of the pipeline's steps.
const SHORT_SCRIPT_BYTES: usize = 400;

const SIGN_IN_ACTIONS: [&str; 3] = ["azure/login@", "docker/login-action@", "aws-actions/configure-aws-credentials@"];

pub struct LegState<'s, 'a> {
    start: &'s Start<'a>,
    runner_env: Rc<Variables>,
    leg: &'s mut LegRun<WorkflowStep>,
    failures: &'s mut Vec<(Span, String)>,
    /// The job has a container of its own, which takes every step.
    has_container: bool,
    has_helper: bool,
    checkouts: Checkouts,
    steps_seen: usize,
    /// The values that the pipeline's steps set, in order, by step and canonical name.
    their_writes: Option<HashMap<(SourceKey, String), VecDeque<String>>>,
}

/// Whether the script is the one line with which an action of a library installs the helper that came with it.
fn installs_the_helper(script: &str) -> bool {
    let Some((tests, path)) = script.split_once(" || node \"$GITHUB_ACTION_PATH/") else { return false };
    let is_a_test = |test: &str| test.starts_with("[ -f ") && test.ends_with(" ]") && !test.contains([';', '(', '\n']);
    path.trim_start_matches("../") == "ado2gha/install.cjs\"" && tests.split(" && ").all(is_a_test)
}

/// The script with the value of each input that it reads from the environment as the name in a logging command.
fn with_inputs_in_names<'s>(script: &'s str, env: &Variables) -> Cow<'s, str> {
    let mut script = Cow::Borrowed(script);
    for (name, value) in env.iter().filter(|(name, _)| name.starts_with("PARAM_")) {
        for read in [format!("$env:{name}"), format!("${{env:{name}}}"), format!("${name}"), format!("${{{name}}}")] {
            for end in [']', ';'] {
                let written = format!("variable={read}{end}");
                if script.contains(&written) {
                    script = script.replace(&written, &format!("variable={value}{end}")).into();
                }
            }
        }
    }
    script
}

type Write = (CommandFile, String, String);

impl<'s, 'a> LegState<'s, 'a> {
    pub fn new(
        start: &'s Start<'a>,
        runner_env: Rc<Variables>,
        leg: &'s mut LegRun<WorkflowStep>,
        failures: &'s mut Vec<(Span, String)>,
    ) -> Self {
        let has_container = leg.container.is_some();
        Self {
            start,
            runner_env,
            leg,
            failures,
            has_container,
            has_helper: false,
            checkouts: Checkouts::default(),
            steps_seen: 0,
            their_writes: None,
        }
    }

    /// `callers` tells, for each step that calls the action which these are in, whether it tolerates a failure.
    pub fn run(&mut self, file: &File, steps: &[Step], contexts: &mut Contexts<'a>, callers: &[bool]) {
        let outer_env = contexts.step_env.clone();
        for (at, step) in steps.iter().enumerate() {
            // Actions that use each other can multiply their steps without end.
            self.steps_seen += 1;
            if self.steps_seen > 10 * limits::STEPS {
                return;
            }
            let key = file.pairing(&step.origin).source;
            // Unlike in Azure, a step's condition sees its own `env`.
            let own_env = contexts.texts(&step.env);
            contexts.step_env.extend(own_env);
            if step.shell.as_ref().is_some_and(|shell| shell.starts_with("ado2gha-run")) {
                self.take_given_environment(file.span(&step.origin), &mut contexts.step_env);
            }
            let condition = contexts.condition(step.condition.as_ref());
            let mut runs = condition.value.is_truthy();
            if let Some(key) = key.filter(|_| condition.is_in_doubt) {
                self.leg.steps_in_doubt.insert(key);
                runs = contexts.counterpart.is_some_and(|leg| leg.steps.iter().any(|step| step.key == key));
            }
            let mut record = StepRecord {
                outcome: Ending::Skipped,
                conclusion: Ending::Skipped,
                outputs: Variables::new(),
                unseen_outputs: UnseenOutputs::None,
            };
            if runs || (condition.is_in_doubt && key.is_none()) {
                let tolerates_failure = contexts.flag(step.continue_on_error.as_ref());
                let callers = [callers, &[tolerates_failure]].concat();
                if let Some(uses) = step.uses.as_ref().filter(|uses| !self.checkouts.hold(uses))
                    && contexts.job_status == Ending::Succeeded
                {
                    self.failures.push((file.span(&step.origin), format!("no earlier step checks out `{uses}`")));
                }
                let action = step.uses.as_ref().and_then(|uses| contexts.world.files.action(uses));
                match action.filter(|_| callers.len() <= limits::ACTION_DEPTH) {
                    Some((file, action)) => self.composite(step, (file, action), contexts, &callers, &mut record),
                    None => self.plain(file, (steps, at), contexts, callers.contains(&true), &mut record),
                }
                record.conclusion = if tolerates_failure && record.outcome == Ending::Failed {
                    Ending::Succeeded
                } else {
                    record.outcome
                };
                contexts.status.is_cancelled |= record.conclusion == Ending::Cancelled;
                contexts.status.has_failure = (contexts.status.has_failure || record.conclusion == Ending::Failed)
                    && !contexts.status.is_cancelled;
                // Inside an action, the job's status stands still.
                if callers.len() == 1 {
                    contexts.job_status = contexts.job_status.max(record.conclusion);
                }
            }
            self.failures.extend(contexts.world.failure.take().map(|why| (file.span(&step.origin), why)));
            if let Some(id) = &step.id {
                contexts.steps.borrow_mut().insert(id.to_lowercase(), record);
            }
            contexts.step_env.clone_from(&outer_env);
        }
    }

    /// The helper gives a script the variables that `ADO2GHA_ENV` holds as JSON.
    fn take_given_environment(&mut self, step: Span, env: &mut Variables) {
        let Some(json) = env.remove("ADO2GHA_ENV").filter(|json| !json.is_empty()) else { return };
        match serde_json::from_str::<serde_json::Value>(&json) {
            Ok(given) => {
                let entries = given.as_object().into_iter().flatten();
                env.extend(entries.map(|(name, value)| (name.clone(), Datum::from(value.clone()).text())));
            }
            Err(_) if json.contains(UNKNOWN) => {}
            Err(_) => self.failures.push((step, "`ADO2GHA_ENV` is no JSON".to_owned())),
        }
    }

    fn composite(
        &mut self,
        step: &Step,
        (file, action): (&File, &Action),
        contexts: &mut Contexts<'a>,
        callers: &[bool],
        record: &mut StepRecord,
    ) {
        let inputs = action.inputs.iter().map(|input| {
            let given = step.with.iter().find(|(name, _)| name.eq_ignore_ascii_case(&input.name));
            let text = given
                .map(|(_, value)| value)
                .or(input.default.as_ref())
                .map(|value| contexts.text(value))
                .unwrap_or_default();
            (input.name.clone(), Datum::Text(text))
        });
        // The status functions see only the action's own steps, and a cancel of the job.
        let mut inner = Contexts {
            is_entry: false,
            is_in_action: true,
            inputs: Datum::object(inputs),
            steps: Rc::default(),
            status: Status { is_cancelled: contexts.status.is_cancelled, ..Status::default() },
            ..contexts.clone()
        };
        self.run(file, &action.steps, &mut inner, callers);
        record.outputs = inner.texts(&action.outputs);
        record.outcome = match inner.status {
            Status { is_cancelled: true, .. } if !contexts.status.is_cancelled => Ending::Cancelled,
            Status { has_failure: true, .. } => Ending::Failed,
            _ => Ending::Succeeded,
        };
        contexts.env = inner.env;
    }

    fn plain(
        &mut self,
        file: &File,
        (steps, at): (&[Step], usize),
        contexts: &mut Contexts<'a>,
        tolerates_failure: bool,
        record: &mut StepRecord,
    ) {
        let step = &steps[at];
        let mut pairing = file.pairing(&step.origin);
        let mut writes: Vec<Write> = Vec::new();
        let work = match (&step.uses, &step.run) {
            (None, Some(script)) => {
                let is_in_action = file.jobs().is_empty();
                WorkflowWork::Script(self.script(
                    step,
                    contexts.text(script),
                    (pairing.source, is_in_action),
                    contexts,
                    &mut writes,
                ))
            }
            (uses, _) => {
                WorkflowWork::Action { uses: uses.clone().unwrap_or_default(), with: contexts.texts(&step.with) }
            }
        };
        let is_of_one_source =
            |other: &&Step| pairing.source.is_some() && file.pairing(&other.origin).source == pairing.source;
        // A task may end with a step that tidies up after it, even after a failure.
        let is_clean_up = step.condition.as_ref().is_some_and(|condition| condition.has_status_function())
            && steps[..at].iter().rfind(is_of_one_source).is_some_and(|other| other.condition != step.condition);
        let is_idle_without_its_task = is_clean_up || self.repeats_the_last_sign_in(&work);
        // A step that only works out values for its neighbour is judged by those values, and need not run with it.
        let only_sets = !writes.is_empty()
            && matches!(&work, WorkflowWork::Script(script) if script.purpose == Purpose::SetsVariables);
        let has_a_neighbour =
            steps[..at].last().into_iter().chain(steps.get(at + 1)).any(|other| is_of_one_source(&other));
        let source = pairing.source;
        let mut theirs =
            contexts.counterpart.into_iter().flat_map(|leg| &leg.steps).filter(|own| Some(own.key) == source);
        // The neighbour may be in another file. Then it is known by being a script whose writes are all seen.
        let has_known_writes = |own: &PipelineStep| {
            let may_write = |text: &str| text.contains("##vso[") || text.contains("GITHUB_");
            own.script.as_ref().is_some_and(|script| !own.writes.is_empty() || !may_write(&script.text))
        };
        if only_sets && (has_a_neighbour || theirs.clone().any(has_known_writes)) {
            let is_written = |(name, _): &(String, String)| writes.iter().any(|write| written_name(&write.1) == *name);
            let is_the_step_itself = theirs.any(|own| own.writes.iter().any(is_written));
            pairing.source = pairing.source.filter(|_| is_the_step_itself);
        }
        let mishap = pairing
            .source
            .filter(|_| self.leg.counterpart == Some(0))
            .and_then(|key| contexts.world.scenario.mishap_at(self.start.unit, key));
        record.outcome = match mishap {
            Some(MishapKind::Failure) => Ending::Failed,
            Some(MishapKind::Cancel) => Ending::Cancelled,
            _ => Ending::Succeeded,
        };
        let mut lacks_helper = false;
        match &work {
            WorkflowWork::Action { uses, with } => {
                self.has_helper |= matches!(Used::of(uses), Used::Helper);
                let is_given = |name: &str| with.get(name).is_some_and(|value| !value.is_empty());
                let is_for_the_helper = with.get("sparse-checkout").is_some_and(|paths| paths.starts_with(".github"));
                let is_another = with
                    .get("repository")
                    .is_some_and(|name| *name != contexts.github("repository").text() && is_given("repository"));
                self.leg.checks_out_sources |=
                    uses.starts_with("actions/checkout@") && !is_for_the_helper && !is_another;
                self.leg.has_azure_layout |=
                    uses.starts_with("actions/checkout@") && !is_for_the_helper && is_given("path");
                if uses.starts_with("actions/checkout@") {
                    self.checkouts.add(with);
                }
                record.unseen_outputs = UnseenOutputs::Any;
                if uses.starts_with("actions/cache") {
                    let theirs = contexts
                        .counterpart
                        .into_iter()
                        .flat_map(|leg| &leg.steps)
                        .filter(|own| Some(own.key) == pairing.source);
                    let is_hit = theirs.flat_map(|own| &own.writes).any(|(_, value)| value == "true");
                    record.outputs.insert("cache-hit".to_owned(), if is_hit { "true" } else { "" }.to_owned());
                }
            }
            WorkflowWork::Script(script) => {
                if script.text.trim() == "ado2gha-tool container start job" {
                    self.leg.container = contexts.variable("CONTAINER_IMAGE").filter(|image| !image.is_empty());
                }
                self.has_helper |= installs_the_helper(&script.text);
                lacks_helper = !self.has_helper
                    && contexts.job_status == Ending::Succeeded
                    && !contexts.status.has_failure
                    && (script.shell.obeys_logging_commands || script.text.contains("ado2gha-tool "));
                record.unseen_outputs = if script.purpose == Purpose::RunsPrograms {
                    UnseenOutputs::Variables
                } else {
                    UnseenOutputs::None
                };
            }
        }
        self.leg.steps.push(WorkflowStep {
            key: pairing.source,
            generated_as: pairing.generated_as,
            span: file.span(&step.origin),
            work,
            job_env: contexts.env.clone(),
            runner_env: self.runner_env.clone(),
            env: contexts.step_env.clone(),
            tolerates_failure,
            has_writes: !writes.is_empty(),
            lacks_helper,
            is_idle_without_its_task,
        });
        for (target, name, own_value) in writes.into_iter().filter(|_| record.outcome == Ending::Succeeded) {
            let theirs = pairing.source.and_then(|key| self.their_value(contexts, key, &name));
            // The pipeline's simulator does not see a task change a variable, so that is not followed here either.
            let is_of_a_task = || {
                contexts.counterpart.is_some_and(|leg| {
                    leg.steps.iter().any(|own| Some(own.key) == pairing.source && own.script.is_none())
                })
            };
            if theirs.is_none() && target == CommandFile::Env && contexts.env.contains_key(&name) && is_of_a_task() {
                continue;
            }
            let value = theirs.unwrap_or(own_value);
            let value = if value.len() > limits::SIMULATED_TEXT_BYTES { UNKNOWN.to_string() } else { value };
            match target {
                CommandFile::Env => Rc::make_mut(&mut contexts.env).insert(name, value),
                CommandFile::Output => record.outputs.insert(name, value),
            };
        }
    }

    fn repeats_the_last_sign_in(&self, work: &WorkflowWork) -> bool {
        let WorkflowWork::Action { uses, with } = work else { return false };
        let mut earlier = self.leg.steps.iter().filter_map(|step| match &step.work {
            WorkflowWork::Action { uses: other, with } if other == uses => Some(with),
            _ => None,
        });
        SIGN_IN_ACTIONS.iter().any(|action| uses.starts_with(action)) && earlier.next_back() == Some(with)
    }

    /// The value that the pipeline's step gives the variable. That the two scripts are the same is checked later.
    fn their_value(&mut self, contexts: &Contexts<'_>, key: SourceKey, name: &str) -> Option<String> {
        let writes = self.their_writes.get_or_insert_with(|| {
            let mut writes: HashMap<(SourceKey, String), VecDeque<String>> = HashMap::default();
            for step in contexts.counterpart.into_iter().flat_map(|leg| &leg.steps) {
                step.writes.iter().for_each(|(name, value)| {
                    writes.entry((step.key, name.clone())).or_default().push_back(value.clone())
                });
            }
            writes
        });
        writes.get_mut(&(key, written_name(name)))?.pop_front()
    }

    fn script(
        &mut self,
        step: &Step,
        text: String,
        (key, is_in_action): (Option<SourceKey>, bool),
        contexts: &Contexts<'_>,
        writes: &mut Vec<Write>,
    ) -> WorkflowScript {
        let job = self.start.job;
        let default_shell =
            || job.shell.as_ref().map(|shell| contexts.text(shell)).or(self.start.workflow.shell.clone());
        let written = step.shell.clone().or_else(default_shell);
        let shell = shells::read(written.as_deref(), contexts.system, self.has_container);
        let folder = step.working_directory.as_ref().or(job.working_directory.as_ref().filter(|_| !is_in_action));
        let folder = folder.map(|folder| contexts.text(folder)).unwrap_or_default();
        self.leg.has_azure_layout |= job.working_directory.is_some();

        let variable = |name: &str| self.runner_env.get(name).cloned().or_else(|| contexts.variable(name));
        let names_a_file = text.contains("GITHUB_ENV") || text.contains("GITHUB_OUTPUT");
        let is_worth_it =
            shell.language == Language::Bash && (names_a_file || key.is_none() || text.len() < SHORT_SCRIPT_BYTES);
        let outcome = is_worth_it.then(|| bash::interpret(&text, &variable, contexts.world.scenario)).flatten();
        if let Some(outcome) = &outcome {
            for (target, content) in
                [(CommandFile::Env, &outcome.env_file), (CommandFile::Output, &outcome.output_file)]
            {
                for (name, value) in entries_of_command_file(content) {
                    writes.retain(|(other_target, other, _)| (*other_target, other) != (target, &name));
                    writes.push((target, name, value));
                }
            }
        }
        if let Some(content) = appended_variable(&text, &variable) {
            writes.extend(
                entries_of_command_file(&content).into_iter().map(|(name, value)| (CommandFile::Env, name, value)),
            );
        }
        // In a script of the pipeline, every line counts as reached, as it does on the other side.
        let is_the_pipelines = contexts
            .counterpart
            .is_some_and(|leg| leg.steps.iter().any(|step| Some(step.key) == key && !step.writes.is_empty()));
        if names_a_file && (outcome.is_none() || is_the_pipelines) {
            for (target, name) in names_appended_by(&text) {
                if !writes.iter().any(|(other_target, other, _)| (*other_target, other) == (target, &name)) {
                    writes.push((target, name, UNKNOWN.to_string()));
                }
            }
        }
        for set in variables_set_by(&with_inputs_in_names(&text, &contexts.step_env))
            .into_iter()
            .filter(|_| shell.obeys_logging_commands)
        {
            // A task's output is a variable with the step's name before it, and its symbol has only its own name.
            let own_name = step.id.as_ref().and_then(|id| set.name.strip_prefix(id.as_str())?.strip_prefix('.'));
            let symbol = canonical(own_name.unwrap_or(&set.name));
            let value = set.value.unwrap_or_else(|| contexts.world.scenario.value(&symbol));
            let kept_secret = contexts.step_env.get("ADO2GHA_SECRETS");
            let stays_secret =
                kept_secret.is_some_and(|names| names.split(' ').any(|name| name == canonical(&set.name)));
            if !set.is_output && !set.is_secret && !stays_secret {
                writes.push((CommandFile::Env, exported_name(&set.name), value));
                continue;
            }
            // The helper gives `a.b` as `a--b`, and as `a_b` unless the step has set a variable of that name.
            let output = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
            let plain = output(&set.name);
            if set.name.contains('.') {
                writes.push((CommandFile::Output, output(&set.name.replace('.', "--")), value.clone()));
            }
            if plain == set.name || !writes.iter().any(|(file, name, _)| *file == CommandFile::Output && *name == plain)
            {
                writes.push((CommandFile::Output, plain, value));
            }
        }
        let purpose = match outcome {
            _ if installs_the_helper(&text) => Purpose::PreparesFolders,
            Some(outcome) => outcome.purpose,
            None if text.trim_end().ends_with("exit 1") && text.lines().count() == 1 => Purpose::Fails,
            None => Purpose::RunsPrograms,
        };
        let is_absolute =
            folder.starts_with(['/', '\\', '⟦', UNKNOWN]) || folder.starts_with("$(") || folder.get(1..2) == Some(":");
        WorkflowScript {
            text,
            shell,
            folder: if is_absolute { folder } else { format!("{GITHUB_FOLDER}/{folder}") },
            purpose,
        }
    }
}
