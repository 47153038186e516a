//! Finds the generated jobs and steps again in a file that was edited by hand. It goes by what they hold.

use super::files::{File, Model, Pairing};
use crate::actions::{Job, Origin, Step, Values};
use crate::base::collections::{HashMap, HashSet};
use crate::verify::model::likeness::{Fingerprint, align, best_pairs};
use crate::verify::model::trace::SourceKey;

/// A step that is less like the one in whose place it stands counts as written anew.
const LIKENESS_OF_AN_EDIT: f64 = 0.5;
const LIKENESS_OF_A_MOVED_STEP: f64 = 0.9;

/// The pairings of `edited`. The keys of the steps that were written anew are added to `rewritten`.
pub fn pair(original: &File, edited: &File, rewritten: &mut HashSet<SourceKey>) -> HashMap<usize, Pairing> {
    let mut matcher = Matcher { original, pairings: HashMap::default(), rewritten };
    if let (Model::Action(before), Model::Action(after)) = (&original.model, &edited.model) {
        matcher.steps(&before.steps, &after.steps);
    }
    let (before, after) = (original.jobs(), edited.jobs());
    let prints = |jobs: &[Job]| jobs.iter().map(|job| Fingerprint::of(&text_of_job(job))).collect::<Vec<Fingerprint>>();
    let (prints_before, prints_after) = (prints(before), prints(after));
    let score = |at: usize, other: usize| {
        let likeness = prints_before[at].likeness(&prints_after[other]);
        // Jobs that were made from one template can be all but the same, so an id that is kept counts most.
        if before[at].id == after[other].id {
            likeness + 0.5
        } else if likeness >= LIKENESS_OF_AN_EDIT {
            likeness
        } else {
            0.0
        }
    };
    let is_kept = |at: usize, other: usize| {
        before[at].id == after[other].id && prints_before[at].likeness(&prints_after[other]) >= LIKENESS_OF_A_MOVED_STEP
    };
    let kept: Vec<(usize, usize)> =
        (0..before.len()).filter_map(|at| Some((at, (0..after.len()).find(|other| is_kept(at, *other))?))).collect();
    let left_before: Vec<usize> = (0..before.len()).filter(|at| kept.iter().all(|pair| pair.0 != *at)).collect();
    let left_after: Vec<usize> = (0..after.len()).filter(|at| kept.iter().all(|pair| pair.1 != *at)).collect();
    for (at, other) in best_pairs(&left_before, &left_after, &score).into_iter().chain(kept) {
        matcher.carry_over(&before[at].origin, &after[other].origin);
        matcher.steps(&before[at].steps, &after[other].steps);
    }
    matcher.pairings
}

struct Matcher<'a> {
    original: &'a File,
    pairings: HashMap<usize, Pairing>,
    rewritten: &'a mut HashSet<SourceKey>,
}

impl Matcher<'_> {
    fn carry_over(&mut self, from: &Origin, to: &Origin) {
        self.pairings.extend(to.span.as_ref().map(|span| (span.range.start, self.original.pairing(from))));
    }

    /// Only the steps between those that are the same at both ends need to be searched for.
    fn steps(&mut self, before: &[Step], after: &[Step]) {
        let is_same =
            |(old, new): &(&Step, &Step)| work_of(old) == work_of(new) && settings_of(old) == settings_of(new);
        let start = before.iter().zip(after).take_while(is_same).count();
        let end = before[start..].iter().rev().zip(after[start..].iter().rev()).take_while(is_same).count();
        let at_the_end = before.iter().rev().zip(after.iter().rev()).take(end);
        for (old, new) in before.iter().zip(after).take(start).chain(at_the_end) {
            self.carry_over(&old.origin, &new.origin);
        }
        self.changed_steps(&before[start..before.len() - end], &after[start..after.len() - end]);
    }

    fn changed_steps(&mut self, before: &[Step], after: &[Step]) {
        let prints = |steps: &[Step]| {
            let of_step = |step: &Step| (Fingerprint::of(&work_of(step)), Fingerprint::of(&settings_of(step)));
            steps.iter().map(of_step).collect::<Vec<(Fingerprint, Fingerprint)>>()
        };
        let (prints_before, prints_after) = (prints(before), prints(after));
        let score = |least: f64, at: usize, other: usize| {
            let ((work, settings), (other_work, other_settings)) = (&prints_before[at], &prints_after[other]);
            let likeness = work.likeness(other_work);
            if likeness < least { 0.0 } else { likeness + settings.likeness(other_settings) / 4.0 }
        };
        let in_order = align(before.len(), after.len(), &|at, other| score(LIKENESS_OF_AN_EDIT, at, other));
        let left_before: Vec<usize> =
            (0..before.len()).filter(|at| in_order.iter().all(|pair| pair.0 != *at)).collect();
        let left_after: Vec<usize> = (0..after.len()).filter(|at| in_order.iter().all(|pair| pair.1 != *at)).collect();
        let moved = best_pairs(&left_before, &left_after, &|at, other| score(LIKENESS_OF_A_MOVED_STEP, at, other));
        for (at, other) in in_order.iter().chain(&moved) {
            self.carry_over(&before[*at].origin, &after[*other].origin);
        }
        // Where steps are gone and others stand in their place, the new ones are taken as their replacement.
        let mut start = (0, 0);
        for end in in_order.into_iter().chain([(before.len(), after.len())]) {
            let gone: Vec<usize> = (start.0..end.0).filter(|at| moved.iter().all(|pair| pair.0 != *at)).collect();
            let added: Vec<usize> = (start.1..end.1).filter(|at| moved.iter().all(|pair| pair.1 != *at)).collect();
            for (at, other) in gone.iter().zip(&added) {
                self.carry_over(&before[*at].origin, &after[*other].origin);
            }
            for at in gone.into_iter().filter(|_| !added.is_empty()) {
                let pairing = self.original.pairing(&before[at].origin);
                self.rewritten.extend(pairing.source.into_iter().chain(pairing.generated_as));
            }
            start = (end.0 + 1, end.1 + 1);
        }
    }
}

fn sorted(values: &Values) -> String {
    let mut lines: Vec<String> = values.iter().map(|(name, value)| format!("{name} {value}\n")).collect();
    lines.sort();
    lines.concat()
}

fn work_of(step: &Step) -> String {
    match (&step.uses, &step.run) {
        (Some(uses), _) => format!("{uses} {uses} {}", sorted(&step.with)),
        (None, script) => script.iter().map(ToString::to_string).collect(),
    }
}

/// What tells apart steps that do the same work.
fn settings_of(step: &Step) -> String {
    let condition = step.condition.iter().map(ToString::to_string);
    condition.chain(step.working_directory.iter().map(ToString::to_string)).chain([sorted(&step.env)]).collect()
}

fn text_of_job(job: &Job) -> String {
    let call = job.call.iter().map(|call| format!("{} {}", call.uses, sorted(&call.with)));
    let settings = job.environment.iter().chain(&job.name).chain(&job.runs_on).map(ToString::to_string);
    let steps = job.steps.iter().map(|step| work_of(step) + &settings_of(step));
    let condition = job.condition.iter().map(ToString::to_string);
    call.chain(settings)
        .chain(condition)
        .chain([sorted(&job.env.values)])
        .chain(steps)
        .collect::<Vec<String>>()
        .join(" ")
}
