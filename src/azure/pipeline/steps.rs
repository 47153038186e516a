//! Reads steps, and turns the shortcuts into the tasks that they stand for.

use std::sync::Arc;

use super::reader::{Reader, constant, original, pairs_of, pairs_where, scalar, switch, text, unexpanded, written};
use super::shapes::is_collection;
use super::{Action, Missing, Step, items};
use crate::azure::expr::Expr;
use crate::azure::expr::Function;
use crate::azure::template::shortcuts::{
    CHECKOUT_OPTIONS, CHECKOUT_TASK, DOWNLOAD_OPTIONS, DOWNLOAD_TASK, PUBLISH_TASK, SHORTCUTS,
};
use crate::azure::template::{Entry, Kind, Node};
use crate::base::finding::{Code, Difference, Finding};

const COMMON_KEYS: &[&str] = &[
    "condition",
    "continueOnError",
    "displayName",
    "target",
    "enabled",
    "env",
    "name",
    "timeoutInMinutes",
    "retryCountOnTaskFailure",
];
const MOST_RETRIES: usize = 10;

/// Each key besides the shortcuts that says what a step is, with the other keys that it allows.
const KINDS: [(&str, &[&str]); 6] = [
    ("task", &["inputs"]),
    ("checkout", CHECKOUT_OPTIONS),
    ("download", DOWNLOAD_OPTIONS),
    ("downloadBuild", &["artifact", "path", "patterns", "inputs"]),
    ("getPackage", &["path"]),
    ("reviewApp", &[]),
];

fn missing(todo: Finding, item: &Node) -> Action {
    Action::Missing(Arc::new(Missing { todo, original: original(item) }))
}

impl Reader<'_> {
    pub(super) fn steps(&mut self, holder: &Node) -> Vec<Step> {
        items(holder, "steps").iter().flat_map(|item| self.step(item)).collect()
    }

    /// With the artifacts that Microsoft's 1ES templates publish for a job, where those are passed through.
    pub(super) fn job_steps(&mut self, job: &Node) -> Vec<Step> {
        let mut steps = self.steps(job);
        let Some(context) = job.get("templateContext").filter(|_| self.diagnostics.passed_through) else {
            return steps;
        };
        for output in items(&context, "outputs") {
            let renamed = |(from, to): (&str, &str)| Some(Entry::new(to, output.get(from)?));
            let keys = [
                ("targetPath", "publish"),
                ("path", "publish"),
                ("artifactName", "artifact"),
                ("artifact", "artifact"),
                ("condition", "condition"),
                ("displayName", "displayName"),
            ];
            steps.extend(match constant(&output, "output").as_str() {
                "pipelineArtifact" => {
                    self.step(&output.with_kind(Kind::Map(keys.into_iter().filter_map(renamed).collect())))
                }
                _ => self.step(&output),
            });
        }
        for entry in context.entries().iter().filter(|entry| &*entry.key != "outputs") {
            self.report(
                Difference::TEMPLATE_CONTEXT_DROPPED,
                &entry.key_span,
                format!("`templateContext.{}` was for the template, and is not run", entry.key),
            );
        }
        steps
    }

    /// One step, or one for each kind that the item can be.
    pub(super) fn step(&mut self, item: &Node) -> Vec<Step> {
        let mut known: Vec<&[&str]> = vec![COMMON_KEYS];
        let mut actions: Vec<(Expr, Action)> = Vec::new();
        let shortcuts = SHORTCUTS.iter().map(|shortcut| (&shortcut.key, shortcut.options));
        for (key, own_keys) in KINDS.iter().map(|(key, own_keys)| (key, *own_keys)).chain(shortcuts) {
            let Some(value) = item.look_up(key) else { continue };
            known.extend([std::slice::from_ref(key), own_keys]);
            let written = item.entries();
            let written = written.iter().filter(|entry| entry.key.eq_ignore_ascii_case(key));
            let is_this_kind = Expr::any(written.map(|entry| entry.value.guard.clone()));
            actions.extend(
                self.actions(key, own_keys, &value, item)
                    .into_iter()
                    .map(|(guard, action)| (is_this_kind.and(&guard), action)),
            );
        }
        match &item.kind {
            Kind::Missing(missing) => actions.push((Expr::TRUE, Action::Missing(unexpanded(missing)))),
            Kind::Replaced(replaced) => actions.push((Expr::TRUE, Action::Replaced(replaced.clone()))),
            _ if known.len() == 1 => {
                actions.push((
                    Expr::TRUE,
                    missing(Finding::new(Code::UnsupportedFeature, &item.span, "this is no kind of step"), item),
                ));
            }
            _ => self.check_keys(item, &known),
        }
        let common = written(item);
        self.open_names.add_name(&text(item, "name"));
        let (condition, target) = (self.condition(item), self.target(item));
        let retries = self.settled(item, "retryCountOnTaskFailure").parse().unwrap_or(0).min(MOST_RETRIES);
        let step = |(guard, action): (Expr, Action)| Step {
            written: super::Written { guard: item.guard.and(&guard), ..common.clone() },
            name: constant(item, "name"),
            display_name: text(item, "displayName"),
            condition: condition.clone(),
            enabled: switch(text(item, "enabled")).stringified().is("false").negated(),
            continue_on_error: switch(text(item, "continueOnError")),
            timeout_minutes: text(item, "timeoutInMinutes"),
            retries,
            polling_minutes: None,
            env: pairs_of(item, "env"),
            target: target.clone(),
            action,
            original: original(item),
        };
        actions.into_iter().map(step).filter(|step| !step.written.guard.is_false()).collect()
    }

    fn target(&mut self, item: &Node) -> Option<String> {
        let target = item.get("target")?;
        self.check_keys(&target, &[&["container", "commands", "settableVariables"]]);
        if target.get("settableVariables").is_some() || constant(&target, "commands") == "restricted" {
            self.report(
                Difference::STEP_RESTRICTIONS,
                &target.span,
                "Actions cannot restrict which commands and variables a step may use",
            );
        }
        let container = Expr::concat([text(&target, "container"), scalar(&target)]);
        self.diagnostics.take_at_defaults(&container, &target.span, "the container in which a step runs");
        Some(container.at_defaults().trim().to_owned()).filter(|name| !name.is_empty())
    }

    fn actions(&mut self, key: &str, own_keys: &[&str], value: &Node, item: &Node) -> Vec<(Expr, Action)> {
        if value.expr().is_none() && value.alternatives().iter().any(is_collection) {
            let todo = Finding::new(
                Code::UnsupportedFeature,
                &item.span,
                format!("`{key}` must be a text, not a list or mapping"),
            );
            return vec![(Expr::TRUE, missing(todo, item))];
        }
        let content = scalar(value);
        let options = || pairs_where(item, &|name| own_keys.iter().any(|own| own.eq_ignore_ascii_case(name)));
        if let Some(shortcut) = SHORTCUTS.iter().find(|shortcut| shortcut.key == key) {
            let fixed = shortcut.fixed.iter().map(|(name, value)| ((*name).to_owned(), Expr::text(value)));
            let inputs =
                [(shortcut.input.to_owned(), content.clone())].into_iter().chain(fixed).chain(options()).collect();
            return vec![(Expr::TRUE, named_task(shortcut.task, inputs))];
        }
        let inputs = if key == "task" { pairs_of(item, "inputs") } else { options() };
        // A template that takes a typed step apart passes on these shortcuts as the tasks that they stand for.
        let is_task =
            |id: &str| key == "task" && content.constant().is_some_and(|task| task.to_lowercase().starts_with(id));
        if is_task(CHECKOUT_TASK) {
            let (repository, options) = take_input(inputs, "repository");
            return self.named_actions("checkout", &repository.unwrap_or(Expr::text("self")), &options, value, item);
        }
        if is_task(DOWNLOAD_TASK) {
            let (source, options) = take_input(inputs, "alias");
            return self.named_actions("download", &source.unwrap_or(Expr::text("current")), &options, value, item);
        }
        self.named_actions(key, &content, &inputs, value, item)
    }

    /// The action for each task, repository or source of artifacts that `content` can name.
    fn named_actions(
        &mut self,
        key: &str,
        content: &Expr,
        inputs: &[(String, Expr)],
        value: &Node,
        item: &Node,
    ) -> Vec<(Expr, Action)> {
        let start = content.operands(Function::Concat).first().and_then(Expr::constant);
        if key == "checkout" && start.is_some_and(|start| start.contains("://")) {
            let options = inputs.iter().cloned().chain([("url".to_owned(), content.clone())]).collect();
            return vec![(Expr::TRUE, Action::Checkout { repository: content.at_defaults(), options })];
        }
        let input = |name: &str| take_input(inputs.to_vec(), name).0.unwrap_or(Expr::NULL);
        let action = |name: String| match key {
            "task" => named_task(&name, inputs.to_vec()),
            "reviewApp" => named_task("ReviewApp@0", Vec::new()),
            "checkout" => Action::Checkout { repository: name, options: inputs.to_vec() },
            "download" => Action::Download { source: name, artifact: input("artifact"), patterns: input("patterns") },
            _ => missing(
                Finding::new(Code::UnsupportedFeature, &item.span, format!("`{key}` has no counterpart in Actions")),
                item,
            ),
        };
        match self.alternatives(content, &value.span, &format!("what `{key}` names")) {
            Ok(names) => names
                .into_iter()
                .filter(|(guard, name)| !name.is_empty() || guard.is_true())
                .map(|(guard, name)| (guard, action(name)))
                .collect(),
            Err(todo) => vec![(Expr::TRUE, missing(todo, item))],
        }
    }
}

/// The value of one input, and the other inputs.
fn take_input(mut inputs: Vec<(String, Expr)>, name: &str) -> (Option<Expr>, Vec<(String, Expr)>) {
    let found = inputs.extract_if(.., |(key, _)| key.eq_ignore_ascii_case(name)).next();
    (found.map(|(_, value)| value), inputs)
}

fn named_task(reference: &str, inputs: Vec<(String, Expr)>) -> Action {
    let (name, version) = reference.rsplit_once('@').unwrap_or((reference, ""));
    let name = if name.eq_ignore_ascii_case(PUBLISH_TASK) { "PublishPipelineArtifact" } else { name };
    Action::Task {
        name: name.trim().to_owned(),
        version: version.split('.').next().and_then(|major| major.trim().parse().ok()),
        inputs,
    }
}
