//! Watches expressions while they are evaluated, to learn which other scenarios would take them another way.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::scenario::TYPED_IN;
use super::symbols::has_stand_in;
use super::trace::SourceKey;
use crate::base::collections::{HashMap, HashSet};
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Equals,
    StartsWith,
    EndsWith,
    Contains,
    Order,
}

/// Something that an expression depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Compared { test: Test, left: String, right: String },
    Parameter(String),
    Event,
    Fork,
    Debug,
}

/// Each value of a long list takes an expression another way, and repeats the clues of all the values before it. So of a
/// way that is no longer than an earlier one, only this many of the last clues are followed.
const LAST_CLUES: usize = 32;

#[derive(Default)]
pub struct Probe {
    /// Each expression, with the way that it went, that some scenario has shown.
    seen_paths: HashSet<u64>,
    /// By expression and event, the most clues that one way through it had.
    longest_paths: HashMap<u64, usize>,
    /// The name of the event that is simulated, since each lets other things change.
    pub event: &'static str,
    path: DefaultHasher,
    clues_of_path: Vec<Clue>,
    /// From the paths that were new since the last call of [`Self::take_clues`].
    new_clues: Vec<Clue>,
    /// Each `condition` of the pipeline that was evaluated, and whether it was ever false and ever true.
    pub conditions: BTreeMap<SourceKey, (Span, [bool; 2])>,
}

impl Probe {
    pub fn compared(&mut self, test: Test, left: String, right: String, result: bool) {
        let is_typed_in = left.starts_with(TYPED_IN) || right.starts_with(TYPED_IN);
        (result, left.is_empty(), has_stand_in(&left), is_typed_in).hash(&mut self.path);
        self.clues_of_path.push(Clue::Compared { test, left, right });
    }

    /// `way` tells apart the values that can take the expression different ways.
    pub fn read(&mut self, clue: Clue, way: bool) {
        way.hash(&mut self.path);
        self.clues_of_path.push(clue);
    }

    /// Ends the evaluation of the expression at `site`.
    pub fn finish(&mut self, site: impl Hash) {
        if self.clues_of_path.is_empty() {
            return;
        }
        let mut path = std::mem::take(&mut self.path);
        let mut place = DefaultHasher::new();
        (site, self.event).hash(&mut place);
        place.finish().hash(&mut path);
        if self.seen_paths.insert(path.finish()) {
            let (longest, length) = (self.longest_paths.entry(place.finish()).or_default(), self.clues_of_path.len());
            let first = if length > *longest { 0 } else { length.saturating_sub(LAST_CLUES) };
            *longest = length.max(*longest);
            self.new_clues.extend(self.clues_of_path.drain(first..));
        }
        self.clues_of_path.clear();
    }

    pub fn condition_went(&mut self, span: &Span, holds: bool) {
        let (_, ways) = self.conditions.entry(SourceKey::of(span)).or_insert_with(|| (span.clone(), [false; 2]));
        ways[usize::from(holds)] = true;
    }

    pub fn take_clues(&mut self) -> Vec<Clue> {
        std::mem::take(&mut self.new_clues)
    }
}
