//! Gives the values of one job their meaning in Actions.
//!
//! A value stays an Azure expression until the end, so that Azure's rules fold it. It goes through three stages:
//!
//! 1. *Binding* ([`lookup`]) replaces each variable and parameter by the context that holds it at the value's key.
//! 2. What Actions cannot express is moved into a step, or into a job that runs before ([`keys`]).
//! 3. The rest is *lowered* to an Actions expression. What cannot be lowered becomes a `todo`.

mod by_name;
mod caller;
mod dependencies;
mod environment;
mod folders;
mod keys;
mod lookup;
mod machine;
mod notes;
mod output_keys;
mod outside;
mod predefined;
mod resources;
mod secrets;
mod writes;

pub use environment::Environment;
pub use folders::Folder;
pub use predefined::at_template_time;
pub use writes::Writes;

use super::facts::PipelineFacts;
use super::plan::Plan;
use super::shared::Shared;
use super::units::Unit;
use super::values::compute::Computations;
use crate::actions::Key;
use crate::azure::expr::Expr;
use crate::base::collections::{HashMap, IndexSet};
use notes::Notes;
use outside::Sharing;
pub use outside::listed_members;

/// Binds the values of one job. What it binds a variable to changes as the job's steps set variables.
pub struct Binder<'a> {
    pub facts: &'a PipelineFacts<'a>,
    overview: &'a Overview,
    pub shared: &'a mut Shared,
    pub unit: &'a Unit<'a>,
    pub plan: Plan<'a>,
    pub environment: Environment,
    pub writes: Writes,
    pub computations: Computations,
    /// The agent's folders that some value names, and that the job therefore has to make.
    pub folders: IndexSet<Folder>,
    /// The paths that are written alike at every key, by whether they are in the temporary folder and the way from there.
    plain_folders: HashMap<(bool, Expr), Expr>,
    notes: Notes,
}

/// What binding needs to know of all the jobs together.
pub struct Overview {
    /// Several jobs or legs read the time, so a gate takes it once.
    shares_clock: bool,
    sharing: Sharing,
}

/// Where a value is read.
#[derive(Clone, Copy)]
pub struct Site {
    pub key: Key,
    pub reader: Reader,
    /// How many predefined variables lead here, each defined by the next.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// A key of the job or of one of its steps.
    Job,
    /// The condition of the job's stage, where `dependencies` names stages.
    StageCondition,
    /// The job's environment, where a variable that a later step sets is still its macro.
    Environment,
}

impl Site {
    pub fn new(key: Key, reader: Reader) -> Self {
        Self { key, reader, depth: 0 }
    }

    fn at(self, key: Key) -> Self {
        Self { key, ..self }
    }
}

impl From<Key> for Site {
    fn from(key: Key) -> Self {
        Self::new(key, Reader::Job)
    }
}

impl Overview {
    pub fn new(plans: &[Plan<'_>], facts: &PipelineFacts<'_>) -> Self {
        let clock_readers = plans.iter().filter(|plan| plan.reads_the_clock());
        let readings: usize = clock_readers.map(|plan| if plan.matrix.leg_name.is_some() { 2 } else { 1 }).sum();
        Self { shares_clock: readings > 1, sharing: Sharing::new(plans, facts.organisation()) }
    }
}

impl<'a> Binder<'a> {
    pub fn new(
        facts: &'a PipelineFacts<'a>,
        overview: &'a Overview,
        shared: &'a mut Shared,
        unit: &'a Unit<'a>,
        plan: Plan<'a>,
    ) -> Self {
        Self {
            facts,
            overview,
            shared,
            unit,
            environment: Environment::default(),
            writes: Writes::new(plan.matrix.leg_name.clone()),
            computations: Computations::default(),
            folders: IndexSet::default(),
            plain_folders: HashMap::default(),
            notes: Notes::new(&unit.job.written.span),
            plan,
        }
    }
}
