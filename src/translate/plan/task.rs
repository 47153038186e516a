//! Plans one task: finds its mapping, renders it for each case of its inputs, and merges what comes out the same.

use super::holes::{self, Holes};
use super::inputs::{Alternatives, Preparer, check_of_choice};
use super::surroundings::{JobSurroundings, Sources, implied_name};
use super::{Code as Script, Part, Plan, PlannedStep, Texts, Work};
use super::{SetFrom, outline};
use crate::actions as gh;
use crate::actions::helper;
use crate::azure::expr::{Expr, logic};
use crate::azure::pipeline::{Step, Trigger};
use crate::base::collections::{HashMap, IndexMap};
use crate::base::config::Host;
use crate::base::conversion::Origin;
use crate::base::finding::{Code, Difference, Finding, Topic};
use crate::base::unique::Unique;
use crate::translate::facts::PipelineFacts;
use crate::translate::mapping::{self, Call, Input, Miss, Rendered, RenderedAction, RenderedStep, Task};
use crate::translate::shared::Shared;
use crate::translate::values::{host_test, macros};

pub fn plan<'p>(
    facts: &PipelineFacts<'p>,
    shared: &mut Shared,
    plan: &mut Plan<'p>,
    planned: &mut PlannedStep<'p>,
    step: &'p Step,
    (name, version): (&str, Option<u32>),
    inputs: &[(String, Expr)],
) {
    let label = version.map_or(name.to_owned(), |version| format!("{name}@{version}"));
    let outcome = match facts.project.mappings.find(name, version) {
        Ok(task) => {
            plan.tasks.push(task.name.clone());
            let version = version.or(task.versions.iter().max().copied()).unwrap_or(0);
            TaskPlanner { facts, shared, plan, planned, step, task: &task, label: &label, version }.plan(inputs)
        }
        Err(miss) => Err(unknown(miss, step, (name, version), inputs).about(&label)),
    };
    match outcome {
        Ok(parts) => planned.parts = parts,
        Err(error) if error.level() == crate::base::finding::Level::Error => {
            shared.findings.error.get_or_insert(error);
        }
        Err(todo) => planned.parts = vec![planned.todo(todo, step.original.text())],
    }
}

fn unknown(miss: Miss, step: &Step, (name, version): (&str, Option<u32>), inputs: &[(String, Expr)]) -> Finding {
    if let Some(broken) = miss.broken {
        return broken;
    }
    let versions: Vec<String> = miss.versions.iter().map(u32::to_string).collect();
    let hint = match (versions.is_empty(), miss.near.is_empty()) {
        (false, _) => format!("Versions {} are mapped. ", versions.join(", ")),
        (_, false) => format!("Did you mean {}? ", miss.near.join(" or ")),
        _ => String::new(),
    };
    let names: Vec<&str> = inputs.iter().map(|(name, _)| name.as_str()).collect();
    let starter = mapping::starter(name, version.unwrap_or(0), &names);
    let message =
        format!("no mapping for task {name}{}", version.map(|version| format!("@{version}")).unwrap_or_default());
    let remedy = format!(
        "{hint}Replace the failing step by hand, or put a mapping like this in the folder of `--mappings`:\n{}",
        starter.trim_end()
    );
    Finding::new(Code::UnknownTask, &step.written.span, message).with_remedy(remedy)
}

struct TaskPlanner<'a, 'p> {
    facts: &'a PipelineFacts<'p>,
    shared: &'a mut Shared,
    plan: &'a mut Plan<'p>,
    planned: &'a mut PlannedStep<'p>,
    step: &'p Step,
    task: &'a Task,
    label: &'a str,
    version: u32,
}

impl TaskPlanner<'_, '_> {
    fn finding(&self, topic: impl Into<Topic>, message: &str) -> Finding {
        Finding::new(topic, &self.step.written.span, format!("{}: {message}", self.label)).about(self.label)
    }

    fn plan(mut self, inputs: &[(String, Expr)]) -> Result<Vec<Part>, Finding> {
        let (task, span) = (self.task, &self.step.written.span);
        let mut given: HashMap<&str, &Expr> = HashMap::default();
        for (name, value) in inputs {
            match task.input(name) {
                Some((declared, _)) => drop(given.insert(declared, value)),
                // A mapping that lists no inputs says nothing about which ones the task has.
                None if task.inputs.is_empty() && task.always_has_a_finding() => {}
                None => {
                    let finding = self
                        .finding(Code::UnknownInput, &format!("it has no input `{name}`, so Azure ignores that too"));
                    self.planned.findings.push(finding.suggesting(name, task.inputs.keys().map(String::as_str)));
                }
            }
            for part in value.walk() {
                if let Some((_, open)) = macros::open_name(part.operands(crate::azure::expr::Function::Concat))
                    .filter(|(_, open)| logic::cases(open).is_none())
                {
                    return Err(self.shared.findings.diagnostics.unsettled(open, span, "the name of a macro"));
                }
            }
        }
        let mut refusals: Vec<Part> = Vec::new();
        for (name, input) in &task.inputs {
            refusals.extend(given.get(name.as_str()).and_then(|value| self.check_input(name, input, value)));
            let variables = &mut self.plan.variables;
            refusals.extend(given.get(name.as_str()).and_then(|value| check_of_choice(variables, name, input, value)));
        }
        let code =
            task.inputs.iter().filter(|(_, input)| input.runs_as_code).filter_map(|(name, _)| given.get(name.as_str()));
        self.planned.run_by_the_task = code.map(|&value| value.clone()).collect();
        let (holes, cases) = self.cases(&given)?;
        let mut alternatives: Vec<(Expr, Vec<Part>)> = Vec::new();
        for (guard, rendered) in cases {
            alternatives.push((guard, self.parts(rendered, &holes, &mut HashMap::default())?));
        }
        refusals.extend(merge(alternatives));
        if refusals.is_empty() && self.planned.findings.is_empty() {
            self.planned.findings.push(
                self.finding(Difference::TASK_DOES_NOTHING, "it does nothing in any run that has it, and is left out"),
            );
        }
        Ok(refusals)
    }

    /// Reports an input that the mapping does not honour. A `todo` gives a step that fails when it is set.
    fn check_input(&mut self, name: &str, input: &Input, value: &Expr) -> Option<Part> {
        if input.ignored.is_some() || (input.used && input.differs.is_none() && input.unsupported.is_none()) {
            return None;
        }
        let resolved = self.plan.variables.resolve(&crate::azure::expr::text::trimmed(value));
        let text = self.plan.variables.expand(&resolved).stringified();
        let is_off = input.kind == mapping::InputKind::Bool && !input.default.eq_ignore_ascii_case("true");
        let default = self.plan.variables.resolve(&Expr::text(&input.default));
        let is_set = if is_off { text.is("true") } else { text.is("").or(&text.equals(&default)).negated() };
        if !logic::can_hold(&is_set) {
            return None;
        }
        if let Some(difference) = &input.differs {
            self.planned
                .findings
                .push(self.finding(Difference::TASK_INPUT_DIFFERS, &format!("`{name}`: {difference}")));
            return None;
        }
        let why = input.unsupported.as_deref().unwrap_or("Its mapping does not use it.");
        let todo = self.finding(Code::UnsupportedInput, &format!("`{name}` cannot be honoured. {why}"));
        Some(Part {
            guard: is_set,
            is_main: false,
            ..self.planned.todo(todo, format!("{name}: {}", value.at_defaults()))
        })
    }

    /// The step's own name, or the one that Azure gives it if the job reads its output variables under that.
    fn step_name(&self, surroundings: &JobSurroundings<'_>) -> String {
        let is_read = |name: &String| surroundings.reads_under(name, |variable| self.task.may_output(variable));
        let implied = self.task.reads_step_name().then(|| implied_name(self.plan.written_steps, self.step));
        implied.flatten().filter(is_read).unwrap_or_else(|| self.step.name.clone())
    }

    /// What the mapping gives for each case of the inputs.
    fn cases(&mut self, given: &HashMap<&str, &Expr>) -> Result<(Holes, Vec<(Expr, Rendered)>), Finding> {
        let (task, span) = (self.task, &self.step.written.span);
        let (checklist, organisation) = (&mut self.shared.checklist, self.facts.organisation());
        let mut connection = |name: &str| checklist.connection_prefix(organisation, name);
        let working_directory_aliases = self.plan.working_directory_aliases;
        let is_elsewhere = |default: &str| {
            !default.is_empty() && !default.contains("SourcesDirectory") && !default.contains("DefaultWorkingDirectory")
        };
        let mut paths = task.inputs.iter().filter(|(_, input)| input.kind == mapping::InputKind::Path);
        let has_other_root =
            paths.any(|(name, input)| given.contains_key(name.as_str()) || is_elsewhere(&input.default));
        let has_callers = self.facts.entry.role.callee.is_some();
        let mut preparer = Preparer {
            has_other_root,
            variables: &mut self.plan.variables,
            holes: Holes::new(has_callers),
            working_directory_aliases,
            connection: &mut connection,
        };
        let mut lists: Vec<Alternatives> = Vec::with_capacity(task.inputs.len());
        let mut maybe_empty: Vec<(usize, Expr)> = Vec::new();
        for (index, (name, input)) in task.inputs.iter().enumerate() {
            let value = given.get(name.as_str()).copied().filter(|_| input.used);
            match preparer.prepare(input, task.is_selector(name), value) {
                Ok(alternatives) => lists.push(alternatives),
                Err(open) => {
                    return Err(self.shared.findings.diagnostics.unsettled(
                        &open,
                        span,
                        &format!("`{name}` of {}", self.label),
                    ));
                }
            }
            // An empty line of arguments splits into no word, so it needs no step of its own.
            let value = value.filter(|_| input.kind != mapping::InputKind::Args);
            maybe_empty.extend(value.and_then(|value| preparer.emptiness(value)).map(|guard| (index, guard)));
        }
        let holes = preparer.holes;
        let named_files = self.name_only_matches(&mut lists);
        let has_facts = task.has_facts();
        let inputs =
            lists.iter().flatten().filter(|(_, text)| has_facts && mapping::open_values(text).next().is_some());
        let constants = inputs.filter_map(|(_, text)| {
            Some((text.clone(), self.plan.variables.expand(&holes.decode(text, &mut |_| {}).ok()?).constant()?))
        });
        let constants = constants.collect();
        let builds_pull_requests = !matches!(self.facts.pipeline.pull_request, Trigger::None)
            && self.facts.entry.settings.host != Some(Host::AzureRepos);
        let surroundings = JobSurroundings {
            sources: Sources { facts: self.facts, plan: self.plan, step: self.step },
            holes: &holes,
            project: self.facts.project,
            plan: self.plan,
            constants,
            builds_pull_requests,
        };
        let (version, os, step_name) = (self.version, self.plan.runner.os_name(), self.step_name(&surroundings));
        let may_be_windows = !self.plan.runner.windows.is_false();
        let render = |values: Vec<String>| {
            task.render(&Call {
                version,
                os,
                may_be_windows,
                step_name: step_name.clone(),
                inputs: task.inputs.keys().zip(&values).map(|(name, text)| (name.as_str(), text.as_str())).collect(),
                surroundings: &surroundings,
            })
        };
        for (index, is_empty) in maybe_empty {
            let Some([(_, hole)]) = lists.get(index).map(Vec::as_slice) else { continue };
            if mapping::open_values(hole).next().is_none() {
                continue;
            }
            let hole = hole.clone();
            let first_of = |list: &Alternatives| list.first().map(|(_, text)| text.clone()).unwrap_or_default();
            let usual: Vec<String> = lists.iter().map(first_of).collect();
            let mut without = usual.clone();
            if let Some(text) = without.get_mut(index) {
                text.clear();
            }
            let outline = |rendered: Rendered| outline::without_input(rendered, &hole);
            let (without, usual) = (render(without)?, render(usual)?);
            // A template's empty default for a path that the task needs only says that each caller gives one.
            let is_a_path =
                task.inputs.get_index(index).is_some_and(|(_, input)| input.kind == mapping::InputKind::Path);
            let is_required = has_callers && is_a_path && without.todos.len() > usual.todos.len();
            if !is_required
                && outline(without) != outline(usual)
                && let Some(list) = lists.get_mut(index)
            {
                *list = vec![(is_empty.negated(), hole), (is_empty, String::new())];
            }
        }
        let deciding = lists
            .iter()
            .rev()
            .find(|list| list.len() > 1)
            .and_then(|list| list.first())
            .map_or(Expr::TRUE, |(guard, _)| guard.clone());
        let Some(combinations) = logic::product(lists) else {
            self.shared.findings.diagnostics.freeze(&deciding, span, &format!("too many forms of {}", self.label));
            let message = format!("its inputs can combine in over {} ways", crate::base::limits::ALTERNATIVES);
            return Err(self.finding(Code::UntranslatableValue, &message));
        };
        let possible = combinations.into_iter().filter(|(guard, _)| logic::can_hold(&guard.and(&self.planned.guard)));
        let cases: Vec<(Expr, Rendered)> = possible
            .map(|(guard, values)| Ok((logic::simplify(&guard, &self.planned.guard), render(values)?)))
            .collect::<Result<_, Finding>>()?;
        for (pattern, path) in named_files {
            let is_used = |(_, rendered): &(Expr, Rendered)| rendered.steps.iter().any(|step| names(step, &path));
            if cases.iter().any(is_used) {
                let message = format!(
                    "`{pattern}` matches only {path}, which the step names; convert again when another file matches"
                );
                self.planned.findings.push(self.finding(Difference::ONLY_MATCH_IS_NAMED, &message));
            }
        }
        Ok((holes, cases))
    }

    /// Puts the path in the place of each pattern that can match only one file. Gives those patterns and paths.
    fn name_only_matches(&self, lists: &mut [Alternatives]) -> Vec<(String, String)> {
        let sources = Sources { facts: self.facts, plan: self.plan, step: self.step };
        let searched = self.task.inputs.values().zip(lists).filter(|(input, _)| input.in_sources);
        let named = searched.flat_map(|(_, list)| list).filter_map(|(_, text)| {
            let path = sources.only_match(text)?;
            Some((std::mem::replace(text, path.clone()), path))
        });
        named.collect()
    }

    fn parts(
        &mut self,
        rendered: Rendered,
        holes: &Holes,
        ids: &mut HashMap<String, String>,
    ) -> Result<Vec<Part>, Finding> {
        let plain = |text: &str| {
            holes
                .decode(text, &mut |_| {})
                .map_or(text.to_owned(), |text| crate::translate::values::sketch(&text).replace("$(", "("))
        };
        let difference = if rendered.steps.is_empty() { Difference::TASK_NOT_NEEDED } else { Difference::TASK_NOTE };
        for (topic, message) in rendered
            .notes
            .iter()
            .map(|note| (Topic::from(difference), note))
            .chain(rendered.setup.iter().map(|setup| (Code::TaskSetup.into(), setup)))
        {
            self.planned.findings.push(self.finding(topic, &plain(message)));
        }
        let mut parts: Vec<Part> = Vec::new();
        for todo in &rendered.todos {
            let finding = self.finding(Code::UnsupportedTask, &plain(todo));
            parts.push(Part {
                is_main: rendered.steps.is_empty(),
                ..self.planned.todo(finding, self.step.original.text())
            });
        }
        self.plan.programs.extend(rendered.programs);
        for (scope, access) in rendered.permissions {
            gh::grant(&mut self.plan.permissions, &scope, &access);
        }
        let main = rendered
            .steps
            .iter()
            .position(|step| step.name.is_none())
            .unwrap_or(rendered.steps.len().saturating_sub(1));
        for (index, step) in rendered.steps.into_iter().enumerate() {
            let part = self.part(step, holes, ids).map_err(|why| self.finding(Code::BadMapping, &why))?;
            parts.push(Part { is_main: index == main, ..part });
        }
        Ok(parts)
    }

    fn part(&mut self, step: RenderedStep, holes: &Holes, ids: &mut HashMap<String, String>) -> Result<Part, String> {
        let unique: &mut Unique = &mut self.plan.ids;
        let id = step.id.map(|id| ids.entry(id.clone()).or_insert_with(|| unique.take(&id, '-')).clone());
        let (checklist, organisation) = (&mut self.shared.checklist, self.facts.organisation());
        let (task, span) = (self.task, &self.step.written.span);
        let mut adjust = |expr: &mut gh::Expr| {
            let gh::Expr::Context(context) = expr else { return };
            match context {
                gh::Context::Step(id, _) if let Some(renamed) = ids.get(id) => id.clone_from(renamed),
                gh::Context::Secret(name) | gh::Context::Variable(name) => {
                    match checklist.connection_field(organisation, name) {
                        Some((_, Some(value))) => *expr = gh::Expr::Text(value),
                        found => {
                            let origin = found.map_or_else(
                                || Origin::Task(task.name.clone()),
                                |(connection, _)| Origin::Connection(connection),
                            );
                            checklist.note_origin(None, name, origin, span);
                        }
                    }
                }
                _ => {}
            }
        };
        let guard = step
            .condition
            .map(|source| {
                holes::expression(source.trim().trim_start_matches("${{").trim_end_matches("}}"), &mut adjust)
            })
            .transpose()?;
        let mut decode = |text: &str| holes.decode(text, &mut adjust);
        let mut decode_all = |texts: IndexMap<String, String>| {
            texts.into_iter().map(|(name, text)| Ok((name, decode(&text)?))).collect::<Result<Texts, String>>()
        };
        let env = decode_all(step.env)?;
        let work = match step.action {
            RenderedAction::Uses { action, with } => Work::Uses { action, with: decode_all(with)? },
            RenderedAction::Builtin { builtin, with } => Work::Builtin { builtin, with: decode_all(with)? },
            RenderedAction::Run { code, shell } => Work::Code(Script {
                helper_tools: helper::tools_called_by(&code).collect(),
                ..Script::ours(decode(&code)?, shell)
            }),
            RenderedAction::Script { code, shell, arguments, interpreter, fail_on_stderr } => Work::Code(Script {
                text: decode(&code)?,
                shell,
                by_user: true,
                arguments: decode(&arguments)?,
                interpreter: decode(&interpreter)?,
                fail_on_stderr,
                words: holes.arguments_in([&code, &arguments]),
                helper_tools: helper::tools_called_by(&code).chain(helper::tools_called_by(&arguments)).collect(),
            }),
        };
        let is_named = |(variable, _): &(String, String)| !variable.is_empty() && !variable.starts_with('.');
        Ok(Part {
            guard: guard.map_or(Expr::TRUE, host_test),
            name: decode(&step.name.unwrap_or_default())?,
            id,
            env,
            working_directory: decode(&step.working_directory.unwrap_or_default())?,
            sets: step
                .sets
                .into_iter()
                .filter(is_named)
                .map(|(variable, source)| (variable, set_from(source)))
                .collect(),
            timing: step.timing,
            ..Part::new(work)
        })
    }
}

/// A task's variants use different inputs, so a pattern that was settled may not be in the step at all.
fn names(step: &RenderedStep, path: &str) -> bool {
    matches!(&step.action, RenderedAction::Run { code, .. } if code.contains(crate::base::source::file_name(path)))
}

/// A mapping writes `env.NAME` for a variable that the action exports, and else the name of an output.
fn set_from(source: String) -> SetFrom {
    source.strip_prefix("env.").map(|name| SetFrom::Env(name.to_owned())).unwrap_or(SetFrom::Output(source))
}

/// One list of steps for cases that exclude each other. Steps that differ only in values become one.
fn merge(mut alternatives: Vec<(Expr, Vec<Part>)>) -> Vec<Part> {
    let guarded = |guard: &Expr, part: Part| Part { guard: guard.and(&part.guard), ..part };
    if let [(guard, parts)] = alternatives.as_mut_slice() {
        return std::mem::take(parts).into_iter().map(|part| guarded(guard, part)).collect();
    }
    let length = alternatives.first().map_or(0, |(_, parts)| parts.len());
    if alternatives.iter().any(|(_, parts)| parts.len() != length) {
        return alternatives
            .into_iter()
            .flat_map(|(guard, parts)| parts.into_iter().map(move |part| guarded(&guard, part)))
            .collect();
    }
    let mut merged: Vec<Part> = Vec::new();
    for _ in 0..length {
        let mut groups: Vec<Vec<(Expr, Part)>> = Vec::new();
        for (guard, parts) in &mut alternatives {
            let part = parts.remove(0);
            match groups
                .iter_mut()
                .find(|group| group.iter().all(|(_, other)| without_values(other) == without_values(&part)))
            {
                Some(group) => group.push((guard.clone(), part)),
                None => groups.push(vec![(guard.clone(), part)]),
            }
        }
        for group in groups {
            let guard = logic::simplify(&Expr::any(group.iter().map(|(guard, _)| guard.clone())), &Expr::TRUE);
            merged.extend(joined(group).map(|part| guarded(&guard, part)));
        }
    }
    merged
}

fn action_inputs(part: &mut Part) -> Option<&mut Texts> {
    if let Work::Uses { with, .. } = &mut part.work { Some(with) } else { None }
}

/// An input that one case lacks has the action's default there, so the cases must give the same inputs.
fn without_values(part: &Part) -> Part {
    let mut outline = part.clone();
    outline.env.values_mut().for_each(|value| *value = Expr::NULL);
    action_inputs(&mut outline).into_iter().flat_map(IndexMap::values_mut).for_each(|value| *value = Expr::NULL);
    outline
}

fn joined(mut group: Vec<(Expr, Part)>) -> Option<Part> {
    let mut part = group.first()?.1.clone();
    let mut choose = |texts: Option<&mut Texts>, field: fn(&mut Part) -> Option<&mut Texts>| {
        for (name, value) in texts.into_iter().flatten() {
            let cases =
                group.iter_mut().filter_map(|(guard, part)| Some((guard.clone(), field(part)?.get(name)?.clone())));
            *value = logic::select(cases.collect::<Vec<_>>().into_iter());
        }
    };
    choose(Some(&mut part.env), |part| Some(&mut part.env));
    choose(action_inputs(&mut part), action_inputs);
    Some(part)
}
