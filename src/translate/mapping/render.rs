//! Chooses a task's variant for one call, and renders its steps.

use tera::{Context, Value};

use super::call::Answers;
use super::command::Command;
use super::facts::Unanswered;
use super::finish::finish;
use super::format::{Input, InputKind, Step, Variant, When, keyword};
use super::launch::{FileList, Launch, Request};
use super::quote::{Dialect, Piece, as_written, pieces};
use super::section::Section;
use super::task::{Subject, Task, variable_name};
use super::{Call, Rendered, RenderedAction, RenderedStep, Timing};
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::finding::Finding;

impl Task {
    /// An error is a fault of the mapping. A call that no variant covers gives a `todo`.
    pub fn render(&self, call: &Call<'_>) -> Result<Rendered, Finding> {
        let render = |scope: Scope<'_>| {
            let mut rendered = self.render_variant(&scope)?;
            finish(&mut rendered, self, call);
            Ok(rendered)
        };
        if !self.has_facts() {
            return self.rendered.get(&call.key(Answers::default()), || render(Scope::new(self, call)?));
        }
        let scope = Scope::new(self, call)?;
        if self.snippets.values().any(|snippet| snippet.has_facts()) {
            return render(scope);
        }
        self.rendered.get(&call.key(scope.answers.clone()), || render(scope))
    }

    fn render_variant(&self, scope: &Scope<'_>) -> Result<Rendered, Finding> {
        let mut rendered = Rendered { notes: scope.answers.unanswered.clone(), ..Rendered::default() };
        match self.variants.iter().enumerate().find(|(_, variant)| scope.holds(&variant.when)) {
            Some((index, variant)) => scope.variant(variant, &self.section.variant(index), &mut rendered)?,
            None => rendered.todos.push(scope.uncovered()),
        }
        Ok(rendered)
    }
}

struct Scope<'a> {
    task: &'a Task,
    call: &'a Call<'a>,
    context: Context,
    answers: Answers,
}

impl<'a> Scope<'a> {
    fn new(task: &'a Task, call: &'a Call<'a>) -> Result<Self, Finding> {
        let mut context = Context::new();
        context.insert_value("version", call.version.into());
        context.insert_value("task_version", call.version.into());
        context.insert_value("os", call.os.into());
        context.insert_value("step_name", call.step_name.as_str().into());
        for (name, input) in task.inputs.iter().filter(|(_, input)| input.used) {
            let text = value_of(call, name, input);
            let value = if input.kind == InputKind::Bool { Value::from(text == "true") } else { Value::from(text) };
            context.insert_value(variable_name(name), value);
        }
        let mut scope = Self { task, call, context, answers: Answers::default() };
        for (name, fact) in &task.facts {
            let rendered = fact.templates().map(|template| Ok((template, scope.text(template, &task.section)?)));
            let rendered = rendered.collect::<Result<_, Finding>>()?;
            let is_true = fact.is_true(&rendered, call.surroundings).unwrap_or_else(|Unanswered(note)| {
                add_new(&mut scope.answers.unanswered, [note]);
                false
            });
            scope.context.insert_value(name.clone(), is_true.into());
            if is_true {
                scope.answers.true_facts.push(name.clone());
            }
        }
        Ok(scope)
    }

    fn tested(&self, key: &str) -> String {
        match self.task.subject(key) {
            Some(Subject::Input(name, input)) => value_of(self.call, name, input).to_string(),
            Some(Subject::Fact) => self.answers.true_facts.iter().any(|fact| fact == key).to_string(),
            Some(Subject::Version) => self.call.version.to_string(),
            Some(Subject::Os) => self.call.os.to_string(),
            None => String::new(),
        }
    }

    fn holds(&self, when: &When) -> bool {
        when.iter().all(|(key, wanted)| wanted.accepts(&self.tested(key)))
    }

    fn uncovered(&self) -> String {
        let keys: IndexSet<&String> = self.task.variants.iter().flat_map(|variant| variant.when.keys()).collect();
        let values = keys.into_iter().map(|key| {
            let value = self.tested(key);
            let shown = pieces(&value).map(|piece| match piece {
                Piece::Opaque(opaque) if !opaque.starts_with('$') => Piece::Opaque("$(...)"),
                other => other,
            });
            format!("{key}: '{}'", as_written(&shown.collect::<Vec<_>>()))
        });
        format!("The mapping of {} has no variant for {}.", self.task.name, values.collect::<Vec<_>>().join(", "))
    }

    fn text(&self, value: &str, section: &Section) -> Result<String, Finding> {
        self.task.values.render(value, &self.context, section)
    }

    /// `None` if the value is absent or renders as empty.
    fn optional(&self, value: &Option<String>, section: &Section) -> Result<Option<String>, Finding> {
        let text = value.as_ref().map(|value| self.text(value, section)).transpose()?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    fn keyword<T>(&self, value: &Option<String>, key: &str, section: &Section) -> Result<T, Finding>
    where
        T: Default + serde::de::DeserializeOwned,
    {
        let Some(text) = self.optional(value, section)? else { return Ok(T::default()) };
        keyword(&text).map_err(|message| section.finding(key, message))
    }

    fn entries(
        &self,
        entries: &IndexMap<String, String>,
        section: &Section,
    ) -> Result<IndexMap<String, String>, Finding> {
        let mut rendered = IndexMap::default();
        for (key, value) in entries {
            let (key, value) = (self.text(key, section)?, self.text(value, section)?);
            if !key.is_empty() && !value.is_empty() {
                rendered.insert(key, value);
            }
        }
        Ok(rendered)
    }

    fn variant(&self, variant: &Variant, section: &Section, out: &mut Rendered) -> Result<(), Finding> {
        #[cfg(test)]
        super::tests::coverage::record_section(section);
        let levels = [
            (&variant.note, &mut out.notes),
            (&variant.todo, &mut out.todos),
            (&variant.setup, &mut out.setup),
            (&variant.programs, &mut out.programs),
        ];
        for (values, texts) in levels {
            for value in &values.0 {
                add_new(texts, [self.text(value, section)?]);
            }
        }
        out.permissions.extend(self.entries(&variant.permissions, section)?);
        for (index, step) in variant.steps.iter().enumerate().filter(|(_, step)| self.holds(&step.when)) {
            let section = section.step(index);
            #[cfg(test)]
            super::tests::coverage::record_section(&section);
            let steps_before = out.steps.len();
            match step.include.as_ref().and_then(|name| self.task.snippets.get(name)) {
                Some(snippet) => self.include(snippet, step, &section, out)?,
                None => out.steps.extend(self.step(step, &section)?),
            }
            if out.steps.len() > steps_before {
                let command = self.command(step, &section)?.filter(Command::starts_a_program);
                let named = command.as_ref().and_then(Command::program).filter(|name| is_plain_name(name));
                add_new(&mut out.programs, named.map(str::to_owned));
                for program in &step.programs.0 {
                    add_new(&mut out.programs, [self.text(program, &section)?]);
                }
            }
        }
        Ok(())
    }

    fn step(&self, step: &Step, section: &Section) -> Result<Option<RenderedStep>, Finding> {
        let mut env = self.entries(&step.env, section)?;
        let mut working_directory = self.optional(&step.working_directory, section)?;
        let action = match self.launch(step, section)? {
            Some(launch) => {
                env.extend(launch.env);
                working_directory = launch.working_directory;
                Some(RenderedAction::Run { code: launch.code, shell: launch.shell })
            }
            None => self.action(step, section)?,
        };
        let Some(action) = action else { return Ok(None) };
        let mut sets = self.entries(&step.sets, section)?;
        // Nothing can read the output variables of a step that has no name.
        sets.retain(|variable, _| !variable.starts_with('.'));
        Ok(Some(RenderedStep {
            action,
            name: self.optional(&step.name, section)?,
            id: self.optional(&step.id, section)?,
            condition: self.condition(step, section)?,
            env,
            working_directory,
            sets,
            timing: self.keyword(&step.timing, "timing:", section)?,
        }))
    }

    fn action(&self, step: &Step, section: &Section) -> Result<Option<RenderedAction>, Finding> {
        let shell = self.keyword(&step.shell, "shell:", section)?;
        Ok(if let Some(builtin) = step.builtin {
            Some(RenderedAction::Builtin { builtin, with: self.entries(&step.with, section)? })
        } else if let Some(action) = self.optional(&step.uses, section)? {
            Some(RenderedAction::Uses { action, with: self.entries(&step.with, section)? })
        } else if let Some(code) = self.optional(&step.script, section)? {
            Some(RenderedAction::Script {
                code,
                shell,
                arguments: self.optional(&step.arguments, section)?.unwrap_or_default(),
                interpreter: self.optional(&step.interpreter, section)?.unwrap_or_default(),
                fail_on_stderr: self.optional(&step.fail_on_stderr, section)?.is_some_and(|text| is_true(&text)),
            })
        } else {
            self.optional(&step.run, section)?.map(|code| RenderedAction::Run { code, shell })
        })
    }

    fn command(&self, step: &Step, section: &Section) -> Result<Option<Command>, Finding> {
        let mut command = Command::default();
        for argument in step.command.iter().filter(|argument| self.holds(&argument.when)) {
            argument.add_to(&mut command, |value| self.text(value, section))?;
        }
        Ok((!command.is_empty()).then_some(command))
    }

    /// `None` for a step with no `command`.
    fn launch(&self, step: &Step, section: &Section) -> Result<Option<Launch>, Finding> {
        let Some(command) = self.command(step, section)? else { return Ok(None) };
        let files = match &step.for_each {
            None => None,
            Some(list) => Some(FileList {
                patterns: self.text(&list.files, section)?,
                options: self.text(&list.options, section)?,
                in_own_folder: is_true(&self.text(&list.in_own_folder, section)?),
                is_optional: list.optional,
            }),
        };
        let request = Request {
            before: self.optional(&step.run, section)?,
            command,
            shell: step.shell.as_ref().map(|_| self.keyword(&step.shell, "shell:", section)).transpose()?,
            working_directory: self.optional(&step.working_directory, section)?,
            creates_folder: step.creates_folder,
            files,
        };
        Ok(Some(request.launch(self.call)))
    }

    /// The step's `if`, without the `${{ }}` that Actions allows around it.
    fn condition(&self, step: &Step, section: &Section) -> Result<Option<String>, Finding> {
        Ok(self.optional(&step.condition, section)?.map(|text| {
            let inner = text.strip_prefix("${{").and_then(|rest| rest.strip_suffix("}}"));
            inner.filter(|inner| !inner.contains("${{")).unwrap_or(&text).trim().to_string()
        }))
    }

    fn include(&self, snippet: &Task, step: &Step, section: &Section, out: &mut Rendered) -> Result<(), Finding> {
        let mut inputs = self.entries(&step.with, section)?;
        if let Some(command) = self.command(step, section)? {
            inputs.insert("command".to_owned(), command.line(Dialect::Bash));
        }
        let inputs = inputs.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let call = Call { inputs, step_name: self.call.step_name.clone(), ..*self.call };
        let mut included = snippet.render_variant(&Scope::new(snippet, &call)?)?;
        for (name, input) in snippet.inputs.iter().filter(|(name, _)| call.inputs.contains_key(name.as_str())) {
            if value_of(&call, name, input) != input.default {
                included.notes.extend(input.differs.clone());
                included.todos.extend(input.unsupported.clone());
            }
        }

        let unnamed = included.steps.iter().position(|step| step.name.is_none());
        if let Some(named) = included.steps.get_mut(unnamed.unwrap_or(0)).filter(|_| step.name.is_some()) {
            named.name = self.optional(&step.name, section)?;
        }
        let condition = self.condition(step, section)?;
        let timing: Timing = self.keyword(&step.timing, "timing:", section)?;
        let env = self.entries(&step.env, section)?;
        let working_directory = self.optional(&step.working_directory, section)?;
        for mut inner in included.steps {
            inner.condition = match (&condition, inner.condition) {
                (Some(outer), Some(own)) => Some(format!("({outer}) && ({own})")),
                (outer, own) => own.or(outer.clone()),
            };
            if inner.timing == Timing::InPlace {
                inner.timing = timing;
            }
            if matches!(inner.action, RenderedAction::Run { .. } | RenderedAction::Script { .. }) {
                inner.working_directory = inner.working_directory.or(working_directory.clone());
            }
            inner.env.extend(env.clone());
            out.steps.push(inner);
        }
        add_new(&mut out.notes, included.notes);
        add_new(&mut out.todos, included.todos);
        add_new(&mut out.setup, included.setup);
        add_new(&mut out.programs, included.programs);
        out.permissions.extend(included.permissions);
        Ok(())
    }
}

/// The input's text, with a `bool` or a choice in the mapping's spelling.
fn value_of<'a>(call: &'a Call<'_>, name: &str, input: &'a Input) -> &'a str {
    let text = call.inputs.get(name).copied().unwrap_or(&input.default);
    match input.kind {
        InputKind::Bool if is_true(text) => "true",
        InputKind::Bool => "false",
        _ => input.options.iter().find(|option| option.eq_ignore_ascii_case(text)).map_or(text, String::as_str),
    }
}

/// Whether a program is looked for on the `PATH`, under a name that is known before the run.
fn is_plain_name(program: &str) -> bool {
    program.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
}

fn is_true(text: &str) -> bool {
    text.eq_ignore_ascii_case("true")
}

fn add_new(texts: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for text in more {
        if !text.is_empty() && !texts.contains(&text) {
            texts.push(text);
        }
    }
}
