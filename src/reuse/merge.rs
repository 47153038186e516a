//! Merges the uses in one body, with an input wherever they differ.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::bodies::{Body, Fragment, Row, header};
use super::inputs::{Callee, Inputs};
use super::marks::{self, Mark, Slot, Slots};
use super::naming::{self, Place};
use super::text::{self, Hints, Part};
use super::{optional, setters, variables};
use crate::source::{SourceFile, Span, TemplateUse};
use crate::translate::Unique;
use crate::workflow::{Expr, Job, Piece, Step, Value, Values};

pub struct Merged<'a> {
    pub jobs: Vec<Job>,
    pub inputs: Inputs<'a>,
    /// By member, the comments that the others do not have.
    pub own_comments: Vec<Vec<String>>,
    /// Then the job has none, and takes those of each call.
    pub permissions_differ: bool,
    file: Option<Arc<SourceFile>>,
    /// What stands for each parameter in the current step, for its name to show too.
    shown: HashMap<String, Value>,
}

impl Body {
    pub fn merge<'a>(&self, fragments: &[&'a Fragment], callee: Callee, names: Unique) -> Merged<'a> {
        let members: Vec<&Fragment> = self.members.iter().filter_map(|&index| fragments.get(index).copied()).collect();
        let templates: Vec<Option<&Arc<TemplateUse>>> = members.iter().map(|member| member.template.as_ref()).collect();
        let own_comments = vec![Vec::new(); members.len()];
        let mut merged = Merged {
            jobs: Vec::new(),
            inputs: Inputs::new(callee, &templates, names),
            own_comments,
            permissions_differ: false,
            file: templates.iter().flatten().next().map(|used| used.file.clone()),
            shown: HashMap::new(),
        };
        for (index, rows) in self.rows.iter().enumerate() {
            let jobs: Vec<&Job> = members.iter().filter_map(|member| member.jobs.get(index)).collect();
            let mut variables: Vec<Vec<Value>> = vec![Vec::new(); jobs.len()];
            let rows: Vec<&Row> =
                rows.iter().filter(|row| pass_variable(row, &jobs, &mut variables).is_none()).collect();
            let Some(mut job) = merged.job(&jobs, variables) else { continue };
            for row in rows {
                let step = |&(member, at): &(usize, usize)| Some((member, jobs.get(member)?.steps.get(at)?.clone()));
                let (uses, steps): (Vec<usize>, Vec<Step>) = row.steps.iter().filter_map(step).unzip();
                job.steps.extend(merged.step(&uses, steps));
            }
            setters::put_together(&mut job.steps);
            merged.jobs.push(job);
        }
        merged
    }
}

/// If the row only sets a variable that some uses have, adds it to what each of those passes.
fn pass_variable(row: &Row, jobs: &[&Job], passed: &mut [Vec<Value>]) -> Option<()> {
    (row.steps.len() < jobs.len()).then_some(())?;
    let line = |&(member, at): &(usize, usize)| Some((member, variables::instead_of_step(jobs.get(member)?, at)?));
    for (member, line) in row.steps.iter().map(line).collect::<Option<Vec<(usize, Value)>>>()? {
        passed.get_mut(member)?.push(line);
    }
    Some(())
}

impl Merged<'_> {
    fn job(&mut self, jobs: &[&Job], from_steps: Vec<Vec<Value>>) -> Option<Job> {
        let mut headers: Vec<Job> = jobs.iter().map(|job| header(job)).collect();
        let unshared = variables::take_unshared(&mut headers, jobs).into_iter().zip(from_steps);
        let unshared: Vec<Value> = unshared.map(|(lines, more)| Value::join([lines].into_iter().chain(more))).collect();
        let outputs: Values = jobs.iter().flat_map(|job| job.outputs.clone()).collect();
        for header in &mut headers {
            let own = std::mem::replace(&mut header.outputs, outputs.clone());
            header.outputs.extend(own);
        }
        let uses: Vec<usize> = (0..jobs.len()).collect();
        let first = jobs.first()?;
        self.permissions_differ |= jobs.iter().any(|job| job.permissions != first.permissions);
        let labels_differ = jobs.iter().any(|job| job.runs_on.len() != first.runs_on.len());
        let labels: Vec<Value> = headers.iter_mut().filter(|_| labels_differ).map(take_labels).collect();
        let guards = first.origin.span.as_ref().map(|span| self.guards(span)).unwrap_or_default();
        let place = Place {
            uses: &uses,
            key: variables::INPUT,
            label: &first.id,
            source: "",
            guards: &guards,
            parameter: None,
        };
        let comments = self.comments(jobs.iter().map(|job| (job.comments.as_slice(), true)).collect(), &place);
        self.slots(headers.iter_mut().map(marks::job_slots).collect(), &place);
        let mut job = Job { comments, ..headers.into_iter().next()? };
        job.permissions.take_if(|_| self.permissions_differ);
        if labels_differ {
            let labels = self.inputs.input(Mark::String, labels, &Place { key: "runs-on", ..place });
            job.runs_on = vec![Expr::call("fromJSON", [labels]).into()];
        }
        if unshared.iter().any(|lines| !lines.is_empty()) {
            let names_the_folder = variables::name_the_runners_folder(&unshared);
            let lines = self.inputs.input(Mark::String, unshared, &place);
            job.steps.push(variables::setting_step(lines.into(), names_the_folder, &job));
        }
        Some(job)
    }

    fn step(&mut self, uses: &[usize], mut steps: Vec<Step>) -> Option<Step> {
        let (label, span) = (shared_label(&steps), steps.first()?.origin.span.clone());
        let (source, guards) = span.as_ref().map(|span| (span.text(), self.guards(span))).unwrap_or_default();
        let place = Place { uses, key: "", label: &label, source, guards: &guards, parameter: None };
        self.shown.clear();
        let runs = |step: &Step| {
            let wanted = marks::conjuncts(step.condition.as_ref()).last().and_then(Mark::of);
            !marks::never_holds(wanted.map(|(_, test)| test))
        };
        let comments = self.comments(steps.iter().map(|step| (step.comments.as_slice(), runs(step))).collect(), &place);
        optional::fill(&mut steps);
        self.slots(steps.iter_mut().map(marks::step_slots).collect(), &place);
        Some(Step { comments, ..steps.into_iter().next()? })
    }

    /// The conditions that a step or job stands under, in the template itself and in one that it includes.
    fn guards(&self, span: &Span) -> String {
        let is_in_the_template = |span: &&Span| self.file.as_ref().is_some_and(|file| Arc::ptr_eq(file, &span.file));
        let site = span.include_chain().find(is_in_the_template).filter(|_| !is_in_the_template(&span));
        site.into_iter()
            .chain([span])
            .map(naming::guards)
            .filter(|guards| !guards.is_empty())
            .collect::<Vec<String>>()
            .join("\n")
    }

    /// The lines that all have. The others are kept for the calls, where the step runs.
    fn comments(&mut self, all: Vec<(&[String], bool)>, place: &Place<'_>) -> Vec<String> {
        let first = all.first().map(|(lines, _)| *lines).unwrap_or_default();
        let shared: Vec<String> =
            first.iter().filter(|line| all.iter().all(|(own, _)| own.contains(line))).cloned().collect();
        for (&member, (lines, runs)) in place.uses.iter().zip(all) {
            let Some(own) = self.own_comments.get_mut(member).filter(|_| runs) else { continue };
            let lines: Vec<String> = lines.iter().filter(|line| !shared.contains(line)).cloned().collect();
            let quotes_the_source = lines.first().is_some_and(|line| line.starts_with("   "));
            own.extend(quotes_the_source.then(|| format!(" Here `{}` has:", place.label)).into_iter().chain(lines));
        }
        shared
    }

    /// Merges the slots of all uses into those of the first.
    fn slots(&mut self, all: Vec<Slots<'_>>, place: &Place<'_>) {
        let mut all: Vec<std::vec::IntoIter<(&str, Slot<'_>)>> = all.into_iter().map(Vec::into_iter).collect();
        let Some((first, others)) = all.split_first_mut() else { return };
        let as_value = |slot: &Slot<'_>| match slot {
            Slot::Text(value) | Slot::Argument(value) => (**value).clone(),
            Slot::Typed(expr) => (**expr).clone().into(),
            Slot::Condition(condition) => (**condition).clone().map(Value::from).unwrap_or_default(),
        };
        for (key, slot) in first {
            let mut values: Vec<Value> = vec![as_value(&slot)];
            values.extend(others.iter_mut().filter_map(Iterator::next).map(|(_, other)| as_value(&other)));
            let place = Place { key, ..*place };
            match slot {
                Slot::Text(value) | Slot::Argument(value) => *value = self.text(values, &place),
                Slot::Typed(expr) => *expr = self.text(values, &place).to_expr(),
                Slot::Condition(condition) => *condition = self.condition(&values, &place),
            }
        }
    }

    fn condition(&mut self, conditions: &[Value], place: &Place<'_>) -> Option<Expr> {
        let mut pinned: Vec<Expr> = Vec::new();
        let mut wanted: Vec<Expr> = vec![Expr::bare(false); self.inputs.count()];
        for (&member, condition) in place.uses.iter().zip(conditions) {
            let (last, tests) = marks::conjuncts(condition.exprs().next()).split_last()?;
            *wanted.get_mut(member)? = Mark::of(last)?.1.clone();
            pinned.push(Expr::all(tests.iter().cloned()));
        }
        let own = take_common_tests(&mut wanted, self.inputs.callee);
        let everyone: Vec<usize> = (0..wanted.len()).collect();
        let pinned = self.pinned(pinned, place)?;
        let wanted = self.inputs.expr(Mark::Test, wanted, &Place { uses: &everyone, ..*place });
        let condition = marks::conjunction([pinned].into_iter().chain(own).chain([wanted]));
        // As the translator writes it, since a linter takes a bare `false` for a mistake.
        if marks::never_holds(condition.as_ref()) {
            Some(Expr::all([Expr::call("always", []), Expr::bare(false)]))
        } else {
            condition
        }
    }

    /// Merges expressions that differ only in their marked parts.
    fn pinned(&mut self, mut exprs: Vec<Expr>, place: &Place<'_>) -> Option<Expr> {
        let marked = |expr: &mut Expr| {
            let mut parts: Vec<(Mark, Expr)> = Vec::new();
            expr.visit_mut(&mut |part| parts.extend(Mark::of(part).map(|(mark, inner)| (mark, inner.clone()))));
            parts.into_iter()
        };
        let mut parts: Vec<std::vec::IntoIter<(Mark, Expr)>> = exprs.iter_mut().map(marked).collect();
        let mut first = exprs.into_iter().next()?;
        first.visit_mut(&mut |part| {
            if let Some((mark, _)) = Mark::of(part) {
                let (marks, exprs): (Vec<Mark>, Vec<Expr>) = parts.iter_mut().filter_map(Iterator::next).unzip();
                let mark = if marks.iter().all(|other| *other == mark) { mark } else { Mark::Json };
                *part = self.inputs.expr(mark, exprs, place);
            }
        });
        Some(first)
    }

    fn text(&mut self, mut values: Vec<Value>, place: &Place<'_>) -> Value {
        // What one use must read in place, the others may.
        let local: HashSet<Expr> =
            values.iter().flat_map(Value::exprs).filter(|expr| marks::is_local(expr)).cloned().collect();
        for expr in values.iter_mut().flat_map(Value::exprs_mut).filter(|_| !local.is_empty()) {
            if let Some(read) = local.get(&marks::unmarked(expr)) {
                *expr = read.clone();
            }
        }
        let is_one_text = values.iter().all(|value| Some(value) == values.first());
        let varying = if is_one_text { Vec::new() } else { self.inputs.varying(place.uses) };
        let is_read = |name: &str| place.source.is_empty() || naming::mentions(place.source, name);
        let arguments: Vec<Vec<&str>> =
            varying.into_iter().filter(|(name, _)| is_read(name)).map(|(_, arguments)| arguments).collect();
        let mut stretches: Vec<_> = values.iter().map(|value| value.pieces().split(marks::is_fixed)).collect();
        let mut pins: Vec<_> =
            values.iter().map(|value| value.pieces().iter().filter(|piece| marks::is_fixed(piece))).collect();
        let mut merged: Vec<Value> = Vec::new();
        loop {
            let texts: Vec<&[Piece]> = stretches.iter_mut().filter_map(Iterator::next).collect();
            let inputs = if is_one_text { Vec::new() } else { self.inputs.texts(place.uses) };
            for part in text::parts(&texts, &Hints { arguments: arguments.clone(), inputs, source: place.source }) {
                let before = merged.last().and_then(|last| last.pieces().last());
                let parameter = if let Some(Piece::Text(text)) = before {
                    naming::parameter_after(place.source, text)
                } else {
                    None
                };
                merged.push(self.part(part, &Place { parameter, ..*place }));
            }
            let expr = |piece: &Piece| if let Piece::Expr(expr) = piece { Some(expr.clone()) } else { None };
            match self.pinned(pins.iter_mut().filter_map(|pins| expr(pins.next()?)).collect(), place) {
                Some(pinned) => merged.push(pinned.into()),
                None => return Value::join(merged),
            }
        }
    }

    fn part(&mut self, part: Part, place: &Place<'_>) -> Value {
        match part {
            Part::Same(mut value) => {
                for expr in value.exprs_mut().filter(|expr| !marks::is_local(expr)) {
                    *expr = self.inputs.expr(Mark::Piece, vec![marks::unmarked(expr); place.uses.len()], place);
                }
                value
            }
            Part::Different(_)
                if place.key == "label"
                    && let Some(shown) = place.parameter.and_then(|name| self.shown.get(name)) =>
            {
                shown.clone()
            }
            Part::Different(mut values) => {
                let local: IndexSet<Expr> =
                    values.iter().flat_map(Value::exprs).filter(|expr| marks::is_local(expr)).cloned().collect();
                values.iter_mut().flat_map(Value::exprs_mut).for_each(|expr| *expr = marks::unmarked(expr));
                let merged: Value = if local.is_empty() {
                    self.inputs.input(Mark::Piece, values, place).into()
                } else {
                    self.pattern(&values, local, place).into()
                };
                self.shown.extend(place.parameter.map(|name| (name.to_owned(), merged.clone())));
                merged
            }
        }
    }

    /// Has each use pass its text as a pattern, with placeholders for `local`, which only the callee can read.
    fn pattern(&mut self, values: &[Value], mut local: IndexSet<Expr>, place: &Place<'_>) -> Expr {
        local.extend(values.iter().flat_map(Value::exprs).filter(|expr| self.inputs.callee.reads(expr)).cloned());
        // Other values travel by themselves, as a brace in one would change the pattern.
        let others: Vec<IndexSet<&Expr>> =
            values.iter().map(|value| value.exprs().filter(|expr| !local.contains(*expr)).collect()).collect();
        let pattern = |(value, others): (&Value, &IndexSet<&Expr>)| {
            let number =
                |expr: &Expr| local.get_index_of(expr).or_else(|| Some(local.len() + others.get_index_of(expr)?));
            Value::from(value.to_pattern(&mut |expr| number(expr).unwrap_or_default()))
        };
        let patterns: Vec<Value> = values.iter().zip(&others).map(pattern).collect();
        let mut arguments: Vec<Expr> = local.into_iter().collect();
        for index in 0..others.iter().map(IndexSet::len).max().unwrap_or(0) {
            let given = |(&member, others): (&usize, &IndexSet<&Expr>)| {
                Some((member, Value::from((*others.get_index(index)?).clone())))
            };
            let (uses, given): (Vec<usize>, Vec<Value>) = place.uses.iter().zip(&others).filter_map(given).unzip();
            arguments.push(self.inputs.input(
                Mark::Piece,
                given,
                &Place { uses: &uses, source: "", parameter: None, ..*place },
            ));
        }
        let input = self.inputs.pattern(patterns, &arguments, place);
        Expr::call("format", std::iter::once(input).chain(arguments))
    }
}

/// Takes out the tests that every use which can run the step makes, if the callee can make them too.
fn take_common_tests(wanted: &mut [Expr], callee: Callee) -> Vec<Expr> {
    let mut running: Vec<&mut Expr> = wanted.iter_mut().filter(|test| !marks::never_holds(Some(test))).collect();
    let is_common =
        |test: &&Expr| callee.reads(test) && running.iter().all(|own| marks::conjuncts(Some(own)).contains(test));
    let common: Vec<Expr> =
        marks::conjuncts(running.first().map(|first| &**first)).iter().filter(is_common).cloned().collect();
    for own in &mut running {
        **own = Expr::all(marks::conjuncts(Some(own)).iter().filter(|test| !common.contains(test)).cloned());
    }
    common
}

/// A job's runner labels, none of which is pinned, as a JSON list.
fn take_labels(job: &mut Job) -> Value {
    let item = |(index, mut label): (usize, Value)| {
        label.exprs_mut().for_each(|expr| *expr = marks::unmarked(expr));
        let json: Value = match label.constant() {
            Some(text) => serde_json::Value::from(text).to_string().into(),
            None => Expr::call("toJSON", [label.to_expr()]).into(),
        };
        [if index == 0 { "[" } else { ", " }.into(), json]
    };
    Value::join(std::mem::take(&mut job.runs_on).into_iter().enumerate().flat_map(item).chain(["]".into()]))
}

/// The words that a step's label has in every use.
fn shared_label(steps: &[Step]) -> String {
    let labels: IndexSet<String> = steps.iter().map(label).collect();
    let first = labels.first().map_or("", String::as_str);
    let shared: Vec<&str> =
        first.split(' ').filter(|word| labels.iter().all(|other| other.split(' ').any(|own| own == *word))).collect();
    if shared.is_empty() { first.to_owned() } else { shared.join(" ") }
}

/// A few words for a step.
fn label(step: &Step) -> String {
    if let Some(name) = setters::variable(step) {
        return format!("Set {name}");
    }
    let words = |value: &Value| {
        let text = |piece: &Piece| if let Piece::Text(text) = piece { text.clone() } else { " ".to_owned() };
        let text: String = value.pieces().iter().map(text).collect();
        text.split_whitespace().take(if step.name.is_some() { 8 } else { 2 }).collect::<Vec<&str>>().join(" ")
    };
    let action = step.uses.as_deref().and_then(|uses| uses.split('@').next()?.rsplit('/').next()).map(str::to_owned);
    let label = step.name.as_ref().map(words).or(action).or(step.run.as_ref().map(words));
    label.filter(|label| label.contains(|c: char| c.is_ascii_alphabetic())).unwrap_or_else(|| "step".to_owned())
}
