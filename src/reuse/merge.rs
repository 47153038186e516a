//! Merges the uses in one body, with an input wherever they differ.

use std::sync::Arc;

use super::bodies::{Body, Fragment, header};
use super::inputs::{Callee, Inputs};
use super::marks::{self, Mark, Slot, Slots};
use super::naming::{self, Place};
use super::text::{self, Part};
use super::variables;
use crate::source::TemplateUse;
use crate::translate::Unique;
use crate::workflow::{Expr, Job, Piece, Step, Value, Values};

pub struct Merged<'a> {
    pub jobs: Vec<Job>,
    pub inputs: Inputs<'a>,
    /// By member, the comments that the others do not have.
    pub own_comments: Vec<Vec<String>>,
}

impl Body {
    pub fn merge<'a>(&self, fragments: &[&'a Fragment], callee: Callee, names: Unique) -> Merged<'a> {
        let members: Vec<&Fragment> = self.members.iter().filter_map(|&index| fragments.get(index).copied()).collect();
        let templates: Vec<Option<&Arc<TemplateUse>>> = members.iter().map(|member| member.template.as_ref()).collect();
        let own_comments = vec![Vec::new(); members.len()];
        let mut merged = Merged { jobs: Vec::new(), inputs: Inputs::new(callee, &templates, names), own_comments };
        for (index, rows) in self.rows.iter().enumerate() {
            let jobs: Vec<&Job> = members.iter().filter_map(|member| member.jobs.get(index)).collect();
            let Some(mut job) = merged.job(&jobs) else { continue };
            for row in rows {
                let step = |&(member, at): &(usize, usize)| Some((member, jobs.get(member)?.steps.get(at)?.clone()));
                let (uses, steps): (Vec<usize>, Vec<Step>) = row.steps.iter().filter_map(step).unzip();
                job.steps.extend(merged.step(&uses, steps));
            }
            merged.jobs.push(job);
        }
        merged
    }
}

impl Merged<'_> {
    fn job(&mut self, jobs: &[&Job]) -> Option<Job> {
        let mut headers: Vec<Job> = jobs.iter().map(|job| header(job)).collect();
        let unshared = variables::take_unshared(&mut headers);
        let outputs: Values = jobs.iter().flat_map(|job| job.outputs.clone()).collect();
        for header in &mut headers {
            let own = std::mem::replace(&mut header.outputs, outputs.clone());
            header.outputs.extend(own);
        }
        let uses: Vec<usize> = (0..jobs.len()).collect();
        let first = jobs.first()?;
        let guards = first.origin.span.as_ref().map(naming::guards).unwrap_or_default();
        let place = Place { uses: &uses, key: variables::INPUT, label: &first.id, source: "", guards: &guards };
        let comments = self.comments(jobs.iter().map(|job| (job.comments.as_slice(), true)).collect(), &place);
        self.slots(headers.iter_mut().map(marks::job_slots).collect(), &place);
        let mut job = Job { comments, ..headers.into_iter().next()? };
        if unshared.iter().any(|lines| !lines.is_empty()) {
            job.steps.push(variables::setting_step(self.inputs.input(Mark::String, unshared, &place).into(), &job));
        }
        Some(job)
    }

    fn step(&mut self, uses: &[usize], mut steps: Vec<Step>) -> Option<Step> {
        let (label, span) = steps.first().map(|first| (label(first), first.origin.span.clone()))?;
        let (source, guards) = span.as_ref().map(|span| (span.text(), naming::guards(span))).unwrap_or_default();
        let place = Place { uses, key: "", label: &label, source, guards: &guards };
        let runs = |step: &Step| {
            let wanted = marks::conjuncts(step.condition.as_ref()).last().and_then(Mark::of);
            !marks::never_holds(wanted.map(|(_, test)| test))
        };
        let comments = self.comments(steps.iter().map(|step| (step.comments.as_slice(), runs(step))).collect(), &place);
        self.slots(steps.iter_mut().map(marks::step_slots).collect(), &place);
        Some(Step { comments, ..steps.into_iter().next()? })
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
                Slot::Text(value) | Slot::Argument(value) => *value = self.text(&values, &place),
                Slot::Typed(expr) => *expr = self.text(&values, &place).to_expr(),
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
        let everyone: Vec<usize> = (0..wanted.len()).collect();
        let pinned = self.pinned(pinned, place)?;
        let condition =
            marks::conjunction([pinned, self.inputs.expr(Mark::Test, wanted, &Place { uses: &everyone, ..*place })]);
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
            let mut parts: Vec<Expr> = Vec::new();
            expr.visit_mut(&mut |part| parts.extend(Mark::of(part).map(|(_, inner)| inner.clone())));
            parts.into_iter()
        };
        let mut parts: Vec<std::vec::IntoIter<Expr>> = exprs.iter_mut().map(marked).collect();
        let mut first = exprs.into_iter().next()?;
        first.visit_mut(&mut |part| {
            if let Some((mark, _)) = Mark::of(part) {
                *part = self.inputs.expr(mark, parts.iter_mut().filter_map(Iterator::next).collect(), place);
            }
        });
        Some(first)
    }

    fn text(&mut self, values: &[Value], place: &Place<'_>) -> Value {
        let is_one_text = values.iter().all(|value| Some(value) == values.first());
        let varying = if is_one_text { Vec::new() } else { self.inputs.varying(place.uses) };
        let is_read = |name: &str| place.source.is_empty() || naming::mentions(place.source, name);
        let arguments: Vec<Vec<&str>> =
            varying.into_iter().filter(|(name, _)| is_read(name)).map(|(_, arguments)| arguments).collect();
        let mut stretches: Vec<_> = values.iter().map(|value| value.pieces().split(marks::is_pinned)).collect();
        let mut pins: Vec<_> =
            values.iter().map(|value| value.pieces().iter().filter(|piece| marks::is_pinned(piece))).collect();
        let mut merged: Vec<Value> = Vec::new();
        loop {
            let texts: Vec<&[Piece]> = stretches.iter_mut().filter_map(Iterator::next).collect();
            merged.extend(text::parts(&texts, &arguments).into_iter().map(|part| self.part(part, place)));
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
                for expr in value.exprs_mut() {
                    *expr = self.inputs.expr(Mark::Piece, vec![marks::unmarked(expr); place.uses.len()], place);
                }
                value
            }
            Part::Different(mut values) => {
                values.iter_mut().flat_map(Value::exprs_mut).for_each(|expr| *expr = marks::unmarked(expr));
                self.inputs.input(Mark::Piece, values, place).into()
            }
        }
    }
}

/// A few words for a step.
fn label(step: &Step) -> String {
    let words = |value: &Value| {
        let text = |piece: &Piece| if let Piece::Text(text) = piece { text.clone() } else { " ".to_owned() };
        let text: String = value.pieces().iter().map(text).collect();
        text.split_whitespace().take(if step.name.is_some() { 8 } else { 2 }).collect::<Vec<&str>>().join(" ")
    };
    let action = step.uses.as_deref().and_then(|uses| uses.split('@').next()?.rsplit('/').next()).map(str::to_owned);
    let label = step.name.as_ref().map(words).or(action).or(step.run.as_ref().map(words));
    label.filter(|label| label.contains(|c: char| c.is_ascii_alphabetic())).unwrap_or_else(|| "step".to_owned())
}
