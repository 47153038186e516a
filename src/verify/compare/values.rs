//! Decides whether a value or a script of the pipeline is the same as the workflow's.

use std::cell::RefCell;

use super::Background;
use crate::base::collections::HashSet;
use crate::verify::model::symbols::{AGENT_FOLDER, UNKNOWN, can_be_equal, canonical, has_stand_in, symbol, symbols_in};
use crate::verify::model::trace::{LegRun, PipelineStep, WorkflowStep};
use crate::verify::script::normal_form::{Layout, normal_value, replace_macros};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    /// They are the same only if a value that cannot be known makes them so.
    Unknown,
    Different,
}

pub struct Matcher<'a> {
    pub background: &'a Background<'a>,
    pub layout: Layout,
    names_from_programs: &'a HashSet<String>,
    /// All that the workflow runs in this leg.
    pub their_steps: &'a [WorkflowStep],
}

/// The symbols in a text of the pipeline that need not be in the workflow's.
#[derive(Default)]
pub struct Leeway {
    /// For the macro of a variable that is not set, which Azure leaves as text and a workflow may leave empty.
    unset: Vec<String>,
    /// For a value that a program may have set to anything.
    guessed: Vec<String>,
}

impl<'a> Matcher<'a> {
    pub fn new(
        ours: &'a LegRun<PipelineStep>,
        theirs: &'a LegRun<WorkflowStep>,
        background: &'a Background<'a>,
    ) -> Self {
        let layout = if theirs.has_azure_layout && !background.is_release {
            Layout::AsInAzure
        } else {
            Layout::SourcesInWorkspace
        };
        Self { background, layout, names_from_programs: &ours.names_from_programs, their_steps: &theirs.steps }
    }

    pub fn leeway(&self, ours: &str) -> Leeway {
        let macros: RefCell<Vec<String>> = RefCell::default();
        replace_macros(ours, &|name| {
            macros.borrow_mut().push(canonical(name));
            String::new()
        });
        let is_guessed = |name: &str| {
            (self.names_from_programs.contains(name) || self.background.outputs_from_programs.contains(name))
                && !self.background.scenario.values.contains_key(name)
        };
        let mut leeway = Leeway::default();
        leeway.guessed.extend(symbols_in(ours).filter(|name| is_guessed(name)).map(symbol));
        for name in macros.take() {
            if is_guessed(&name) { &mut leeway.guessed } else { &mut leeway.unset }.push(symbol(&name));
        }
        leeway
    }

    pub fn values(&self, ours: &str, theirs: &str) -> Likeness {
        if ours == theirs {
            return Likeness::Same;
        }
        let normal = |text: &str| normal_value(text, self.layout);
        self.leeway(ours).texts(&normal(ours), &normal(theirs))
    }
}

impl Leeway {
    /// Both are in normal form.
    pub fn texts(&self, ours: &str, theirs: &str) -> Likeness {
        let likeness = |ours: &str, theirs: &str| match can_be_equal(ours, theirs) {
            true if theirs.contains(UNKNOWN) && !has_stand_in(ours) => Likeness::Unknown,
            true => Likeness::Same,
            // An unknown word may be empty, and then the blank before it goes too.
            false if theirs.contains(UNKNOWN) && replaced(theirs, &[UNKNOWN.to_string()], "") == ours => {
                Likeness::Unknown
            }
            false => Likeness::Different,
        };
        let exact = likeness(ours, theirs);
        if exact != Likeness::Different || (self.unset.is_empty() && self.guessed.is_empty()) {
            return exact;
        }
        let (ours, theirs) = (replaced(ours, &self.unset, ""), replaced(theirs, &self.unset, ""));
        let fits_with = |stand_in: &str| {
            can_be_equal(&replaced(&ours, &self.guessed, stand_in), &replaced(&theirs, &self.guessed, stand_in))
        };
        match likeness(&ours, &theirs) {
            Likeness::Different if fits_with(&UNKNOWN.to_string()) || fits_with("") => Likeness::Unknown,
            likeness => likeness,
        }
    }

    /// Whether nothing may be left of a line.
    pub fn may_be_empty(&self, line: &str) -> bool {
        replaced(line, &self.unset, "").is_empty()
    }
}

fn replaced(text: &str, symbols: &[String], by: &str) -> String {
    let text = symbols.iter().fold(text.to_owned(), |text, symbol| text.replace(symbol, by));
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// The two texts for a message, each cut to the part around their first difference.
pub fn excerpts(ours: &str, theirs: &str) -> (String, String) {
    const BEFORE: usize = 30;
    const LENGTH: usize = 90;
    let shared = ours.chars().zip(theirs.chars()).take_while(|(own, other)| own == other).count();
    let is_long = ours.chars().count().max(theirs.chars().count()) > LENGTH;
    let start = if is_long { shared.saturating_sub(BEFORE) } else { 0 };
    let excerpt = |text: &str| {
        let part: String = text.chars().skip(start).take(LENGTH).map(|c| if c == '`' { '\'' } else { c }).collect();
        let part = part.replace('\n', "\\n").replace(AGENT_FOLDER, "‹agent›");
        let (before, after) =
            (if start > 0 { "…" } else { "" }, if text.chars().count() > start + LENGTH { "…" } else { "" });
        if text.is_empty() { "empty".to_owned() } else { format!("`{before}{part}{after}`") }
    };
    (excerpt(ours), excerpt(theirs))
}

/// The runs of letters and digits, in lower case.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
