//! Says a long input once, where several calls in a workflow pass it.

use std::collections::HashMap;

use super::write::Doc;
use super::{Value, Workflow};

/// From this many lines on, an alias is easier to read than a copy.
const LONG: usize = 3;

/// An input's name and value.
type Passed<'a> = (&'a String, &'a Value);

pub struct Anchors<'a> {
    counts: HashMap<Passed<'a>, usize>,
    names: HashMap<Passed<'a>, String>,
}

impl<'a> Anchors<'a> {
    pub fn new(workflow: &'a Workflow) -> Self {
        let mut counts: HashMap<Passed<'a>, usize> = HashMap::new();
        let passed = workflow.jobs.iter().flat_map(|job| &job.call).flat_map(|call| &call.with);
        passed
            .filter(|(_, value)| value.to_string().lines().count() >= LONG)
            .for_each(|one| *counts.entry(one).or_default() += 1);
        Self { counts, names: HashMap::new() }
    }

    /// The value's `doc`, with an anchor if it comes again; after that, an alias.
    pub fn share(&mut self, input: &'a String, value: &'a Value, doc: Doc) -> Doc {
        if let Some(name) = self.names.get(&(input, value)) {
            return Doc::bare(format!("*{name}"));
        }
        if self.counts.get(&(input, value)).is_none_or(|count| *count == 1) {
            return doc;
        }
        let word: String = input.chars().filter(char::is_ascii_alphanumeric).collect();
        let name = format!("{word}-{}", self.names.len() + 1);
        self.names.insert((input, value), name.clone());
        Doc { anchor: Some(name), ..doc }
    }
}
