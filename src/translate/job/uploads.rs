//! What the pipeline publishes in all, and which of its uploads share a name. Azure merges those, and GitHub refuses them.

use super::artifacts::input;
use crate::azure::expr::{Expr, Function as F, Source, logic};
use crate::base::collections::{HashMap, IndexMap, IndexSet};
use crate::translate::graph::Graph;
use crate::translate::mapping::Builtin;
use crate::translate::plan::{Part, Plan, Texts, Work};
use crate::translate::signature::Storage;
use crate::translate::units::Unit;
use crate::translate::values::sketch;

/// Every upload of the pipeline.
#[derive(Default)]
pub struct Artifacts {
    pub(super) uploads: Vec<Upload>,
    /// The names under which several uploads merge, each with the index of its count.
    merged: HashMap<String, usize>,
    /// How many uploads have been translated. Names that are the same at the parameters' defaults share a count.
    counts: Vec<usize>,
}

pub(super) struct Upload {
    pub(super) unit: usize,
    pub(super) name: Expr,
    /// The name in a run where no script changes a variable that the YAML defines.
    pub(super) name_if_not_set: Expr,
    /// It is there whenever its job has succeeded.
    pub(super) is_certain: bool,
    /// It is a build artifact, which Azure merges with any other of the same name.
    can_merge: bool,
    /// See [`forms_of`].
    forms: Vec<Expr>,
}

/// An artifact with no name is named after its job.
pub(super) fn name_of(with: &Texts, unit: &Unit<'_>, plan: &Plan<'_>) -> Expr {
    let of_job = [Expr::text(&unit.id)]
        .into_iter()
        .chain(plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("."), leg.clone()]));
    Some(input(with, "name")).filter(|name| !name.is_empty()).unwrap_or_else(|| Expr::concat(of_job))
}

/// The name with the definitions put in that still count at its step.
pub(super) fn known_name_of(part: &Part, with: &Texts, unit: &Unit<'_>, plan: &Plan<'_>) -> Expr {
    let is_named = !input(with, "name").is_empty();
    part.artifact.clone().filter(|_| is_named).unwrap_or_else(|| name_of(with, unit, plan))
}

fn key_of(name: &Expr) -> String {
    sketch(name).to_lowercase()
}

/// The key of the name that a run has if nobody changes a parameter.
fn key_at_defaults(name: &Expr) -> String {
    key_of(&name.rewrite(&mut |part| match part {
        Expr::Symbol(symbol) if symbol.source == Source::Parameter => symbol.default.clone().map(Expr::Value),
        _ => None,
    }))
}

fn holds_a_parameter(name: &Expr) -> bool {
    name.symbols().any(|symbol| symbol.source == Source::Parameter)
}

/// The keys of the names that the YAML shows for it: at the parameters' defaults, and in each of its cases.
fn likely_keys(name: &Expr) -> IndexSet<String> {
    let listed = logic::cases(name).unwrap_or_default();
    listed.iter().map(|(_, name)| key_of(name)).chain([key_at_defaults(name)]).collect()
}

/// Each text that a name can be if they are few, and else the name itself.
fn forms_of(name: &Expr) -> Vec<Expr> {
    logic::cases(name).map_or(vec![name.clone()], |cases| cases.into_iter().map(|(_, text)| text).collect())
}

/// False if the texts that the two names are, or start or end with, rule each other out.
fn may_be_the_same(left: &Expr, right: &Expr) -> bool {
    let fixed_ends = |name: &Expr| {
        let parts = name.operands(F::Concat);
        [parts.first(), parts.last()].map(|end| end.and_then(Expr::constant).unwrap_or_default().to_lowercase())
    };
    let ([left_start, left_end], [right_start, right_end]) = (fixed_ends(left), fixed_ends(right));
    match (left.value(), right.value()) {
        (Some(_), Some(_)) => left_start == right_start,
        (Some(_), None) => left_start.starts_with(&right_start) && left_end.ends_with(&right_end),
        (None, Some(_)) => may_be_the_same(right, left),
        (None, None) => {
            (left_start.starts_with(&right_start) || right_start.starts_with(&left_start))
                && (left_end.ends_with(&right_end) || right_end.ends_with(&left_end))
        }
    }
}

impl Artifacts {
    pub fn new(graph: &Graph<'_>, plans: &mut [Plan<'_>]) -> Self {
        let (mut artifacts, mut guards): (Self, HashMap<String, Vec<Expr>>) = Default::default();
        // The names that can give each key, with the runs that upload under them.
        let mut spellings: HashMap<String, IndexMap<Expr, Expr>> = HashMap::default();
        for (index, (plan, unit)) in plans.iter_mut().zip(&graph.units).enumerate() {
            let parts = plan.steps.iter().flat_map(|planned| planned.parts.iter().map(move |part| (planned, part)));
            let publishes = parts.filter_map(|(planned, part)| match &part.work {
                Work::Builtin { builtin: Builtin::Publish, with } => {
                    let is_usual = !input(with, "staged").is_true()
                        && planned.step.is_none_or(|step| {
                            step.continue_on_error.is_empty() && step.condition.args_of(F::Succeeded).is_some()
                        });
                    Some((
                        known_name_of(part, with, unit, plan),
                        input(with, "kind").is("build").is_true(),
                        planned.guard.and(&part.guard),
                        is_usual,
                    ))
                }
                _ => None,
            });
            for (name, merges, guard, is_usual) in publishes.collect::<Vec<_>>() {
                let (name_if_not_set, job) = (plan.variables.expand(&name), graph.job_of(index));
                let guard = Expr::all([guard, graph.guard(job), graph.guard(graph.stage_of(job))]);
                let by_leg = plan.matrix.tells_legs_apart(&name);
                let own_key = key_of(&name);
                let earlier = guards.entry(own_key.clone()).or_default();
                if merges
                    && ((plan.matrix.leg_name.is_some() && !by_leg)
                        || earlier.iter().any(|other| logic::can_hold(&other.and(&guard))))
                {
                    artifacts.merge(&own_key, &own_key);
                }
                for key in &likely_keys(&name) | &likely_keys(&name_if_not_set) {
                    let known = spellings.entry(key).or_default();
                    for (other, runs) in known.iter().filter(|(other, _)| merges && key_of(other) != own_key) {
                        if logic::can_hold(&Expr::all([runs.clone(), guard.clone(), name.equals(other)])) {
                            artifacts.merge(&own_key, &key_of(other));
                        }
                    }
                    known.entry(name.clone()).and_modify(|runs| *runs = runs.or(&guard)).or_insert(guard.clone());
                }
                let is_certain = is_usual && guard.is_true();
                artifacts.uploads.push(Upload {
                    unit: index,
                    forms: forms_of(&name),
                    name,
                    name_if_not_set,
                    is_certain,
                    can_merge: merges,
                });
                earlier.push(guard);
            }
        }
        artifacts
    }

    fn merge(&mut self, one: &str, other: &str) {
        let (shared, replaced) = (self.merged.get(one).copied(), self.merged.get(other).copied());
        let shared = shared.or(replaced).unwrap_or_else(|| {
            self.counts.push(0);
            self.counts.len() - 1
        });
        if replaced.is_some_and(|replaced| replaced != shared) {
            self.merged.values_mut().filter(|index| Some(**index) == replaced).for_each(|index| *index = shared);
        }
        self.merged.extend([(one.to_owned(), shared), (other.to_owned(), shared)]);
    }

    /// The number for the suffix of the next upload under this name; `None` if it needs no suffix.
    pub(super) fn next_part(&mut self, name: &Expr) -> Option<usize> {
        let count = self.counts.get_mut(*self.merged.get(&key_of(name))?)?;
        *count += 1;
        Some(*count)
    }

    /// Whether one of the uploads that pass the test may have this name in some run.
    fn has_namesake(&self, name: &Expr, test: impl Fn(&Upload) -> bool) -> bool {
        // Past this many uploads, comparing each with each would take too long, and any two may meet.
        const MOST_COMPARED: usize = 300;
        if self.uploads.len() > MOST_COMPARED {
            return true;
        }
        let forms = forms_of(name);
        let mut others = self.uploads.iter().filter(|upload| test(upload)).flat_map(|upload| &upload.forms);
        others.any(|other| forms.iter().any(|form| may_be_the_same(form, other)))
    }

    /// How a download finds the artifact of this name.
    pub(super) fn storage_of(&self, name: &Expr) -> Storage {
        let is_merged = self.is_merged(name);
        let is_stored_otherwise = |upload: &Upload| self.merged.contains_key(&key_of(&upload.name)) != is_merged;
        let is_spelt_as_uploaded = || self.uploads.iter().any(|upload| upload.name == *name);
        if !self.merged.is_empty() && !is_spelt_as_uploaded() && self.has_namesake(name, is_stored_otherwise) {
            Storage::Either
        } else if is_merged {
            Storage::InParts
        } else {
            Storage::Whole
        }
    }

    /// Whether some run may give this build artifact the name of another that it does not merge with.
    pub(super) fn may_meet_another(&self, name: &Expr) -> bool {
        let count_of = |name: &Expr| self.merged.get(&key_of(name));
        let own = count_of(name);
        let is_apart = |other: &Expr| other != name && (own.is_none() || count_of(other) != own);
        self.has_namesake(name, |upload| upload.can_merge && is_apart(&upload.name))
    }

    /// Whether it is uploaded in parts in a run where nobody changes a parameter.
    pub(super) fn is_merged(&self, name: &Expr) -> bool {
        // Every parameter has the same key, so a name that no upload spells like this is told by its default.
        if holds_a_parameter(name) && self.uploads.iter().all(|upload| upload.name != *name) {
            let usual = key_at_defaults(name);
            if let Some(upload) = self.uploads.iter().find(|upload| key_at_defaults(&upload.name) == usual) {
                return self.merged.contains_key(&key_of(&upload.name));
            }
        }
        let key = key_of(name);
        let fits = |pattern: &String| {
            pattern.split_once('*').is_some_and(|(start, _)| {
                key.starts_with(start) && key.ends_with(pattern.rsplit('*').next().unwrap_or_default())
            })
        };
        let is_published_whole = || self.uploads.iter().any(|upload| key_of(&upload.name) == key);
        self.merged.contains_key(&key) || (self.merged.keys().any(fits) && !is_published_whole())
    }
}
