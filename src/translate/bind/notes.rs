//! Collects the findings that come up while values are bound, and returns them with what they are about.

use super::Binder;
use crate::actions::Context;
use crate::azure::expr::Expr;
use crate::base::collections::HashSet;
use crate::base::conversion::{Origin, Requirement, RequirementKind};
use crate::base::finding::{Finding, Level, Topic};
use crate::base::source::Span;
use crate::translate::values::host;
use crate::translate::values::lower::Lowered;

pub(super) struct Notes {
    /// What is being translated.
    span: Span,
    /// The findings of the innermost [`Binder::noting`], or else of the job itself.
    raised: Vec<Finding>,
    said_in_this_job: HashSet<String>,
}

impl Notes {
    pub(super) fn new(span: &Span) -> Self {
        Self { span: span.clone(), raised: Vec::new(), said_in_this_job: HashSet::default() }
    }
}

impl Binder<'_> {
    /// Does some work on what stands at `span`, and gives its result with the findings that came up in it.
    pub fn noting<T>(&mut self, span: &Span, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Finding>) {
        let outer = std::mem::take(&mut self.notes.raised);
        let result = self.at(span, work);
        (result, std::mem::replace(&mut self.notes.raised, outer))
    }

    /// Like [`Self::noting`], for work whose findings are dropped: the job can still say them afterwards.
    pub fn trying<T>(&mut self, span: &Span, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Finding>) {
        let said = std::mem::take(&mut self.notes.said_in_this_job);
        let outcome = self.noting(span, work);
        self.notes.said_in_this_job = said;
        outcome
    }

    /// Like [`Self::noting`], but the findings stay with the work around it.
    pub fn at<T>(&mut self, span: &Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.notes.span, span.clone());
        let result = work(self);
        self.notes.span = outer;
        result
    }

    /// The findings that came up outside any [`Self::noting`], which are about the job itself.
    pub fn take_findings_of_the_job(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.notes.raised)
    }

    pub fn span(&self) -> &Span {
        &self.notes.span
    }

    pub fn note(&mut self, topic: impl Into<Topic>, message: impl Into<String>) {
        self.report(Finding::new(topic, self.span(), message));
    }

    /// A job says each thing once. A `todo` is repeated, since each place has to fail.
    pub fn report(&mut self, finding: Finding) {
        if finding.level() == Level::Todo || self.notes.said_in_this_job.insert(finding.message.clone()) {
            self.notes.raised.push(finding);
        }
    }

    /// Raises findings that an inner [`Self::noting`] gave, or that are worth saying at each place.
    pub fn raise(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.notes.raised.extend(findings);
    }

    /// A note for the top of the workflow.
    pub fn note_on_the_workflow(&mut self, topic: impl Into<Topic>, message: impl Into<String>) {
        self.shared.findings.note_once(topic, &self.notes.span, message);
    }

    /// Turns a failure to lower into a `todo`, whose step fails before anything can use a stand-in for the value.
    pub fn or_todo<T>(&mut self, lowered: Lowered<T>) -> Option<T> {
        lowered.map_err(|error| self.report(error.at(self.span()))).ok()
    }

    /// Puts something on the checklist, for this job.
    pub fn require(&mut self, kind: RequirementKind, name: String, origin: Origin) {
        let requirement = Requirement {
            kind,
            name,
            environment: None,
            origin,
            jobs: vec![self.unit.id.clone()],
            guess: None,
            programs: Default::default(),
        };
        self.shared.checklist.require(requirement, &self.notes.span);
    }

    /// Reads a secret or a configuration variable, and notes for the checklist what it was in Azure.
    pub fn setting(&mut self, context: fn(String) -> Context, name: &str, origin: Origin) -> Expr {
        self.shared.checklist.note_origin(Some(&self.unit.id), name, origin, &self.notes.span);
        host(context(name.to_owned()))
    }
}
