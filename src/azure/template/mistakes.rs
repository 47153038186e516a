//! Mistakes in a file for which Azure refuses it. The converter goes on, and says what it leaves out.

use std::sync::Arc;

use super::directive::{Directive, Segment, has_an_expression, segments};
use super::{Entry, Expander, Kind, Node, Scope};
use crate::azure::expr::{self, logic};
use crate::base::collections::HashMap;
use crate::base::finding::{Difference, Finding};
use crate::base::source::Span;
use crate::base::yaml;

/// The keys whose values are joined when they are written twice, so that nothing is lost.
const JOINED_KEYS: [&str; 2] = ["variables", "resources"];

fn repeated(key: &str, span: &Span) -> Finding {
    let message = format!("`{key}` is given again further on, which Azure refuses; this one is left out");
    Finding::new(Difference::KEY_REPEATED, span, message).with_remedy("Join the two, or remove one.")
}

/// A finding for each list of stages, jobs or steps that a later one replaces in some run.
pub fn replaced_lists(entries: &[Entry]) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for key in super::LISTS {
        let mut later = expr::Expr::FALSE;
        for entry in entries.iter().rev().filter(|entry| entry.key.eq_ignore_ascii_case(key)) {
            if !later.is_false() && !entry.value.items().is_empty() && logic::can_hold(&later.and(&entry.value.guard)) {
                findings.push(repeated(&entry.key, &entry.key_span));
            }
            later = later.or(&entry.value.guard);
        }
    }
    findings
}

impl Expander<'_> {
    pub(super) fn report(&mut self, difference: Difference, span: &Span, message: impl Into<String>) {
        self.diagnostics.findings.push(Finding::new(difference, span, message));
    }

    /// Reports the keys of a mapping that are no text, and those that a later key with another value replaces.
    pub(super) fn check_written_keys(&mut self, map: &yaml::Node, scope: &Scope) {
        if !self.checked.insert((Arc::as_ptr(&scope.file), map.range.clone(), Check::Keys)) {
            return;
        }
        let mut last: HashMap<String, (&yaml::Node, &yaml::Node)> = HashMap::default();
        last.reserve(map.entries().len());
        for (key, value) in map.entries() {
            let Some(name) = key.text() else {
                self.report(
                    Difference::KEY_UNKNOWN,
                    &scope.span(key),
                    "a key must be a text, so this entry is left out",
                );
                continue;
            };
            if has_an_expression(name) || JOINED_KEYS.iter().any(|joined| joined.eq_ignore_ascii_case(name)) {
                continue;
            }
            if let Some((earlier_key, earlier)) = last.insert(name.to_lowercase(), (key, value))
                && (earlier.text().is_none() || earlier.text() != value.text() || earlier_key.text() != Some(name))
            {
                self.diagnostics.findings.push(repeated(earlier_key.text().unwrap_or(name), &scope.span(earlier_key)));
            }
        }
    }

    /// Azure parses every expression of a file, also in the branches that it does not take.
    pub(super) fn check_unused(&mut self, node: &yaml::Node, scope: &Scope) {
        if self.checked.insert((Arc::as_ptr(&scope.file), node.range.clone(), Check::Expressions)) {
            self.check_expressions(node, scope);
        }
    }

    fn check_expressions(&mut self, node: &yaml::Node, scope: &Scope) {
        for child in node.items().iter().chain(node.entries().iter().flat_map(|(key, value)| [key, value])) {
            self.check_expressions(child, scope);
        }
        let Some(text) = node.text().filter(|text| text.contains("${{")) else { return };
        let sources: Vec<&str> = match Directive::of(text) {
            Some(Directive::If(source) | Directive::ElseIf(source) | Directive::Each { collection: source, .. }) => {
                vec![source]
            }
            Some(Directive::Else | Directive::Insert) => Vec::new(),
            None => {
                let source = |segment| if let Segment::Expression(source) = segment { Some(source) } else { None };
                segments(text).into_iter().flatten().filter_map(source).collect()
            }
        };
        if let Some(error) = sources.into_iter().find_map(|source| expr::parse(source).err()) {
            let message = format!("no run takes this branch, but Azure refuses its expression: {}", error.message);
            let finding = Finding::new(Difference::UNUSED_EXPRESSION_BROKEN, &scope.span(node), message);
            self.diagnostics.findings.push(finding.with_remedy("Mend the expression."));
        }
    }

    /// Reports what a template holds besides the list, or the variables, that its caller takes.
    pub(super) fn check_template_keys(&mut self, root: &Node, wanted: &str) {
        let entries = root.entries();
        self.diagnostics.findings.extend(replaced_lists(&entries));
        let is_wanted = |key: &str| key.eq_ignore_ascii_case(wanted) || (wanted == "jobs" && key == "phases");
        for entry in entries.iter().filter(|entry| !is_wanted(&entry.key)) {
            if let Kind::Missing(missing) = &entry.value.kind {
                self.diagnostics.findings.push(missing.todo.clone());
                continue;
            }
            let message = format!("`{}` means nothing in a template of {wanted}, and is left out", entry.key);
            let finding = Finding::new(Difference::KEY_UNKNOWN, &entry.key_span, message);
            self.diagnostics.findings.push(finding.suggesting(&entry.key, [wanted, "parameters"]));
        }
    }
}

/// What was looked for in a part of a file. Each part is checked once, however often it is expanded.
#[derive(PartialEq, Eq, Hash)]
pub enum Check {
    Keys,
    Expressions,
}
