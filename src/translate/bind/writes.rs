//! What the steps of a job have done so far, as far as it changes what a variable means.

use std::sync::Arc;

use crate::actions::Context;
use crate::azure::expr::{Expr, Trust};
use crate::base::collections::{HashMap, HashSet};
use crate::scripts::TextScan;
use crate::translate::exports::{Exports, step_output};
use crate::translate::names::{env_name, output_name};
use crate::translate::plan::scan::Scan;
use crate::translate::values::{as_context, env};

#[derive(Default)]
pub struct Writes {
    /// How steps read each variable that an earlier step may have set, by its name in lower case.
    pub values: HashMap<String, Expr>,
    pub exports: Exports,
    open_writers: Vec<OpenWriter>,
    /// The step outputs that hold secrets.
    pub secret_outputs: HashSet<Context>,
    /// The names, in lower case, that have been read from outside the YAML.
    pub read_outside: HashSet<String>,
    /// The pipeline's own repository is checked out.
    pub has_sources: bool,
}

/// A step that sets variables whose names the YAML does not show.
struct OpenWriter {
    id: String,
    trust: Trust,
    texts: Vec<Arc<TextScan>>,
    /// It may run more than these texts show.
    is_unexplained: bool,
}

impl OpenWriter {
    /// False only if each name that the step puts together has a fixed start or end that this one lacks.
    fn may_set(&self, name: &str, in_the_environment: bool) -> bool {
        let mut patterns = self.texts.iter().flat_map(|text| &text.computed_names);
        self.is_unexplained
            || patterns.any(|pattern| pattern.matches(name) && !(in_the_environment && pattern.is_secret))
    }

    /// Whether a script of the step that puts logging commands together holds this text, in lower case.
    fn mentions(&self, wanted: &str) -> bool {
        self.texts.iter().filter_map(|text| text.open_writer.as_ref()).any(|text| text.contains(wanted))
    }
}

impl Writes {
    pub(super) fn new(leg_name: Option<Expr>) -> Self {
        Self { exports: Exports::new(leg_name), ..Self::default() }
    }

    pub fn add_open_writer(&mut self, step: &str, id: &str, trust: Trust, scan: &Scan) {
        self.exports.add_open_writer(step, id, trust);
        let is_unexplained = scan.is_suspected || scan.gap.is_some();
        self.open_writers.push(OpenWriter { id: id.to_owned(), trust, texts: scan.texts.clone(), is_unexplained });
    }

    /// The value of `step.variable`, where that step has set it or may set any output.
    pub(super) fn output(&self, name: &str) -> Option<Expr> {
        let (step, variable) = name.split_once('.').filter(|(step, _)| !step.is_empty())?;
        Some(self.exports.read(step, variable)?.value)
    }

    /// Where an earlier step may have put a variable without the YAML showing it, the latest first.
    pub(super) fn possible_sources(&mut self, name: &str) -> Vec<Expr> {
        let lower_name = name.to_lowercase();
        let writers = || self.open_writers.iter().rev();
        let mut of_secrets: Vec<&OpenWriter> =
            writers().filter(|writer| writer.may_set(name, false) && writer.mentions("issecret")).collect();
        if of_secrets.iter().any(|writer| writer.mentions(&lower_name)) {
            of_secrets.retain(|writer| writer.mentions(&lower_name));
        }
        let mut sources: Vec<Expr> =
            of_secrets.iter().map(|writer| step_output(&writer.id, &output_name(name), writer.trust)).collect();
        self.secret_outputs.extend(sources.iter().filter_map(as_context).cloned());
        if let Some(trust) = writers().filter(|writer| writer.may_set(name, true)).map(|writer| writer.trust).max() {
            sources.push(env(&env_name(name), trust));
        }
        sources
    }

    pub fn is_named_by_a_writer(&self, name: &str) -> bool {
        self.open_writers.iter().flat_map(|writer| &writer.texts).any(|text| text.may_set(name))
    }
}
