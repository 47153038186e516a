//! What there is to say about one workflow's calls, and about the uses that stay inline.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::catalogue::FileId;
use crate::actions::Origin;
use crate::base::collections::{HashSet, IndexSet};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::{Span, TemplateUse};
use crate::translate::signature::{Call, Signature};
use crate::translate::style::note_comment;

#[derive(Default)]
pub struct Notes {
    pub findings: Vec<Finding>,
    /// For the top of the workflow.
    pub comments: Vec<String>,
    /// The templates that it calls.
    pub called: Vec<Arc<Signature>>,
    /// The libraries that it calls, each with the alias of its repository of templates and the ref.
    pub libraries: BTreeMap<String, (String, String)>,
    /// The file of each of its own calls in this repository.
    pub direct_calls: Vec<FileId>,
    /// The files of this repository that it reaches at any depth.
    pub files: IndexSet<FileId>,
    /// The `uses` of the workflows that it reaches.
    pub workflows: HashSet<String>,
    /// How many files of its own kind call each other in a row below it.
    pub levels: usize,
    /// The first use whose action is read from a checkout of the commit that a triggering run has built.
    pub action_from_other_commit: Option<Span>,
    said: HashSet<String>,
}

impl Notes {
    /// Notes a call of a file, of which `inner` are the notes.
    pub fn reach(&mut self, file: FileId, inner: &Self) {
        self.direct_calls.push(file);
        if self.files.insert(file) {
            self.files.extend(&inner.files);
            self.workflows.extend(inner.workflows.iter().cloned());
            self.findings.extend(inner.findings.iter().cloned());
            self.called.extend(inner.called.iter().cloned());
            self.libraries.extend(inner.libraries.clone());
            self.action_from_other_commit =
                self.action_from_other_commit.take().or(inner.action_from_other_commit.clone());
        }
    }

    /// Reports a use that stays inline. Gives the comment for it, unless that stands in the workflow already.
    pub fn inlined(&mut self, used: &TemplateUse, is_whole: bool, why: &str) -> Vec<String> {
        let (name, part) = (used.file.name(), if is_whole { "" } else { "part of " });
        let finding =
            Finding::new(Code::TemplateInlined, &used.site, format!("{part}`{name}` stays inline: {why}")).about(name);
        let comment = Some(note_comment(&finding)).filter(|comment| self.said.insert(comment.clone()));
        self.findings.push(finding);
        comment.into_iter().collect()
    }

    pub fn at_the_top(&mut self, difference: Difference, span: &Span, message: &str) {
        self.once_at_the_top(Finding::new(difference, span, message));
    }

    pub fn once_at_the_top(&mut self, finding: Finding) {
        if self.said.insert(finding.message.clone()) {
            // A task for a person is done some day, and that should not change the workflow.
            self.comments.extend((finding.code != Code::RepositoryAccess).then(|| note_comment(&finding)));
            self.findings.push(finding);
        }
    }

    pub fn called(&mut self, used: &TemplateUse, call: &Call) {
        if !self.called.iter().any(|known| Arc::ptr_eq(known, &call.signature)) {
            self.called.push(call.signature.clone());
        }
        if let Some(why) = &call.why_fixed {
            let names: Vec<&str> =
                call.signature.callee.variant.fixed.iter().map(|fixed| fixed.name.as_str()).collect();
            let (template, names) = (used.file.name(), names.join("`, `"));
            let message =
                format!("`{template}` gets a file with this use's `{names}` written into it, since otherwise {why}");
            self.findings.push(Finding::new(Code::FrozenParameter, &used.site, message).about(template));
        }
        let listed =
            |names: &BTreeSet<String>| Vec::from_iter(names.iter().map(|name| format!("`$({name})`"))).join(", ");
        if !call.unsplit.is_empty() {
            let (template, names) = (used.file.name(), listed(&call.unsplit));
            let message = format!(
                "`{template}` gets what a script has set in {names} as one word, where Azure splits it at spaces"
            );
            self.findings.push(Finding::new(Difference::INPUT_IS_ONE_WORD, &used.site, message));
        }
        if !call.read_once.is_empty() {
            let (template, names) = (used.file.name(), listed(&call.read_once));
            let message = format!(
                "`{template}` runs a script that is not at hand; if that sets {names}, its later steps still get the earlier value"
            );
            let remedy = "Give the script's repository with `--repo`, so that it can be read.";
            self.findings.push(Finding::new(Difference::ARGUMENT_READ_ONCE, &used.site, message).with_remedy(remedy));
        }
        for name in &call.may_be_empty {
            let message = format!("if the run makes `{name}` empty, `{}` takes its default for it", used.file.name());
            self.findings.push(Finding::new(Difference::EMPTY_INPUT_IS_DEFAULT, &used.site, message));
        }
        if call.passes_unknown_text {
            let message = format!(
                "`{}` gets values from outside the YAML as data, so quotes and other shell syntax in them are plain text, and PowerShell does not split them at spaces",
                used.file.name()
            );
            self.findings.push(Finding::new(Difference::INPUT_IS_DATA, &used.site, message));
        }
    }
}

/// The origin of the call that replaces what came from `inner`.
pub fn origin_of_call(inner: &Origin, used: &Arc<TemplateUse>) -> Origin {
    let outer = inner.templates.iter().skip_while(|other| !Arc::ptr_eq(other, used)).skip(1);
    Origin { span: Some(used.site.clone()), templates: outer.cloned().collect() }
}

/// The comments above the first step or job of a use that the called file does not have.
pub fn own_comments<'c>(comments: &[String], inside: impl Iterator<Item = &'c String>) -> Vec<String> {
    let inside: HashSet<&String> = inside.collect();
    comments.iter().filter(|line| !inside.contains(line)).cloned().collect()
}
