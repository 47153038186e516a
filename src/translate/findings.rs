//! Records a pipeline's findings, and gives each its form in the workflow: a remark, or a step that fails.

use crate::actions::{self as gh, Remark};
use crate::azure::diagnostics::Diagnostics;
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::{Finding, Level, Topic};
use crate::base::source::Span;

pub struct Findings {
    pub diagnostics: Diagnostics,
    /// Those for the top of the workflow, by their messages.
    about_the_workflow: IndexMap<String, Finding>,
    /// The first one that stops the conversion.
    pub error: Option<Finding>,
}

/// What findings come to in the workflow.
#[derive(Default)]
pub struct Placed {
    pub remarks: Vec<Remark>,
    /// One for each `todo`. They go before the steps that the findings are about.
    pub failing_steps: Vec<gh::Step>,
}

impl Findings {
    pub fn new(diagnostics: Diagnostics) -> Self {
        Self { diagnostics, about_the_workflow: IndexMap::default(), error: None }
    }

    /// Records the findings about one step or job, each message once.
    pub fn place(&mut self, findings: Vec<Finding>) -> Placed {
        let mut placed = Placed::default();
        let mut messages: HashSet<String> = HashSet::default();
        for finding in findings.into_iter().filter(|finding| messages.insert(finding.message.clone())) {
            match finding.level() {
                Level::Todo => placed.failing_steps.push(self.failing_step(finding, "")),
                Level::Differs => placed.remarks.push(self.quoting(finding, "")),
                Level::Setup | Level::Error => self.diagnostics.findings.push(finding),
            }
        }
        placed
    }

    /// Records a finding whose remark quotes a part of the pipeline.
    pub fn quoting(&mut self, finding: Finding, original: &str) -> Remark {
        self.diagnostics.findings.push(finding.clone());
        Remark::Note { finding, quoted: original.to_owned() }
    }

    pub fn failing_step(&mut self, finding: Finding, original: &str) -> gh::Step {
        self.diagnostics.findings.push(finding.clone());
        failing_step_for(finding, original)
    }

    /// For the report alone: nobody who edits the workflow needs it.
    pub fn record(&mut self, finding: Finding) {
        self.diagnostics.findings.push(finding);
    }

    /// A note for the top of the workflow.
    pub fn note_once(&mut self, topic: impl Into<Topic>, span: &Span, message: impl Into<String>) {
        let finding = Finding::new(topic, span, message);
        self.about_the_workflow.entry(finding.message.clone()).or_insert(finding);
    }

    /// Places those notes, after the findings of the stages before translation.
    pub fn place_at_the_top(&mut self, of_earlier_stages: Vec<Finding>) -> Placed {
        let in_jobs = std::mem::take(&mut self.diagnostics.findings);
        let has_a_step_already = |finding: &Finding| {
            finding.level() == Level::Todo && in_jobs.iter().any(|other| other.message == finding.message)
        };
        let mut findings: Vec<Finding> =
            of_earlier_stages.into_iter().filter(|finding| !has_a_step_already(finding)).collect();
        findings.extend(std::mem::take(&mut self.about_the_workflow).into_values());
        let placed = self.place(findings);
        self.diagnostics.findings.extend(in_jobs);
        placed
    }
}

/// A step that stops the run where something could not be converted, or where Azure would have refused to start it.
pub fn failing_step_for(finding: Finding, original: &str) -> gh::Step {
    let name = match finding.level() {
        Level::Todo => format!("Not converted: {}", finding.subject.as_deref().unwrap_or(finding.code.name())),
        _ => "Fail, since there is no template for this run".to_owned(),
    };
    gh::Step {
        remarks: vec![Remark::Note { finding: finding.clone(), quoted: original.to_owned() }],
        kind: gh::StepKind::Fails(Box::new(finding)),
        ..gh::Step::in_any_bash("exit 1").named(&name)
    }
}

pub fn has_todo(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.level() == Level::Todo)
}
