//! Gives a name to an expression that is too long to read in the middle of a script, or that a job repeats.
//!
//! The expression moves to `env`, and its place reads `env.NAME`, which pastes the same text.

use crate::actions::{self as gh, Context, Expr, Key, Root};
use crate::base::collections::{HashMap, HashSet};
use crate::translate::names::setting_name;

/// From this many characters on, an expression hides the command around it.
const LONG: usize = 100;
/// A choice among this many sources is worth a name, however short.
const MANY_SOURCES: usize = 3;
/// An entry of a step's `env` has a name already, so it moves only if this many steps have it.
const OFTEN: usize = 3;

fn is_worth_a_name(expr: &Expr) -> bool {
    match expr {
        Expr::Or(options)
            if options.len() >= MANY_SOURCES && options.iter().all(|one| one.children().next().is_none()) =>
        {
            true
        }
        _ => expr.children().next().is_some() && expr.to_string().len() >= LONG,
    }
}

/// Whether every step of the job sees the same value, and may see it at all.
fn can_stand_in_the_jobs_env(expr: &Expr) -> bool {
    let is_public =
        expr.contexts().iter().all(|read| read.root() != Root::Secrets && **read != Context::github("token"));
    is_public && Key::JobEnv.admits(expr) && !expr.calls("hashFiles")
}

fn repeated_in_the_env_of_steps(job: &gh::Job) -> HashSet<Expr> {
    let mut uses: HashMap<&Expr, usize> = HashMap::default();
    for expr in job.steps.iter().flat_map(|step| step.env.values()).flat_map(gh::Value::exprs) {
        *uses.entry(expr).or_default() += 1;
    }
    uses.retain(|expr, count| *count >= OFTEN && is_worth_a_name(expr) && can_stand_in_the_jobs_env(expr));
    uses.into_keys().cloned().collect()
}

pub fn name_long_values(job: &mut gh::Job, root_env: &gh::Values) {
    let mut uses: HashMap<Expr, usize> = HashMap::default();
    for step in &job.steps {
        let texts = step.run.iter().chain(step.with.values());
        for expr in texts.flat_map(gh::Value::exprs).filter(|expr| is_worth_a_name(expr)) {
            *uses.entry(expr.clone()).or_default() += 1;
        }
    }
    let repeated_in_env = repeated_in_the_env_of_steps(job);
    if uses.is_empty() && repeated_in_env.is_empty() {
        return;
    }
    let of_steps = job.steps.iter().flat_map(|step| step.env.keys().chain(&step.effects.sets));
    let taken = of_steps.chain(job.env.values.keys()).chain(root_env.keys()).map(|name| name.to_uppercase()).collect();
    let mut names = Names { taken, given: HashMap::default() };
    for step in &mut job.steps {
        for expr in step.env.values_mut().flat_map(gh::Value::exprs_mut) {
            if repeated_in_env.contains(&*expr) {
                let name = names.of(expr);
                job.env.values.insert(name.clone(), std::mem::replace(expr, Context::Env(name).into()).into());
            }
        }
        let in_script = step.run.iter_mut().map(|text| (text, true));
        for (text, is_script) in in_script.chain(step.with.values_mut().map(|text| (text, false))) {
            for expr in text.exprs_mut() {
                let Some(&count) = uses.get(&*expr) else { continue };
                // An entry of a step's `env` cannot read another one.
                let reads_own_env = |read: &&Context| matches!(read, Context::Env(name) if step.env.keys().any(|own| own.eq_ignore_ascii_case(name)));
                let env = if count > 1 && can_stand_in_the_jobs_env(expr) {
                    &mut job.env.values
                } else if is_script && !expr.contexts().iter().any(reads_own_env) {
                    &mut step.env
                } else {
                    continue;
                };
                let name = names.of(expr);
                env.insert(name.clone(), std::mem::replace(expr, Context::Env(name).into()).into());
            }
        }
    }
}

struct Names {
    /// In upper case.
    taken: HashSet<String>,
    given: HashMap<Expr, String>,
}

impl Names {
    /// The name is never that of an Azure variable, since a script must not find a secret under that.
    fn of(&mut self, expr: &Expr) -> String {
        if let Some(name) = self.given.get(expr) {
            return name.clone();
        }
        let reads = expr.contexts();
        let subject =
            reads.iter().find(|read| !matches!(read, Context::Github(_) | Context::Runner(_))).or(reads.last());
        let subject = setting_name(subject.map_or("chosen", |read| read.last_name()));
        let is_one_variable =
            matches!(expr, Expr::Or(options) if options.iter().all(|one| one.children().next().is_none()));
        let wanted = if is_one_variable { format!("VALUE_OF_{subject}") } else { format!("CHOSEN_BY_{subject}") };
        let mut name = wanted.clone();
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{wanted}_{number}");
        }
        self.given.insert(expr.clone(), name.clone());
        name
    }
}
