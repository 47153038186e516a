//! A failure or a cancel changes only its own job and those that wait for it. The other jobs do the same whichever
//! step fails, so they are simulated and compared once for all the mishaps of one scenario.

use std::cell::RefCell;
use std::hash::Hash;

use super::scenario::Scenario;
use super::trace::JobRun;
use crate::base::collections::HashMap;

/// `Rest` is what a job leaves for later ones.
pub struct Repeats<Key, Step, Rest>(RefCell<HashMap<Key, (JobRun<Step>, Rest)>>);

impl<Key, Step, Rest> Default for Repeats<Key, Step, Rest> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Key: Eq + Hash, Step, Rest: Clone> Repeats<Key, Step, Rest> {
    /// Fills in `run` as it was before, or else by `simulate`.
    pub fn run(&self, key: Key, run: &mut JobRun<Step>, simulate: impl FnOnce(&mut JobRun<Step>) -> Rest) -> Rest {
        if let Some((earlier, rest)) = self.0.borrow().get(&key) {
            (run.legs, run.ending, run.is_in_doubt) = (earlier.legs.clone(), earlier.ending, earlier.is_in_doubt);
            run.is_repeat = true;
            return rest.clone();
        }
        let rest = simulate(run);
        self.0.borrow_mut().insert(key, (run.clone(), rest.clone()));
        rest
    }
}

/// Whether the scenario has a mishap, and that leaves this job alone. `jobs` holds all that it waits for.
pub fn is_spared<Step>(scenario: &Scenario, job: &JobRun<Step>, jobs: &[JobRun<Step>]) -> bool {
    let Some(mishap) = &scenario.mishap else { return false };
    job.unit != Some(mishap.unit) && job.after.iter().all(|at| jobs[*at].unit != Some(mishap.unit))
}
