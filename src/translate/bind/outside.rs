//! Values kept outside the YAML: in variable groups, or in the pipeline's settings.

use std::collections::BTreeSet;

use super::Binder;
use crate::actions::{Context, Key};
use crate::azure::expr::text::macros;
use crate::azure::expr::{Expr, Function as F, logic};
use crate::azure::organisation::{Organisation, Secrecy};
use crate::azure::pipeline::Strategy;
use crate::base::collections::HashMap;
use crate::base::conversion::Origin;
use crate::base::finding::Difference;
use crate::translate::names::{env_name, setting_name};
use crate::translate::plan::Plan;
use crate::translate::units::Unit;
use crate::translate::values::variables::group_sets;
use crate::translate::values::variables_in;

/// Which jobs must not share the value of a name, because they take it from different groups.
#[derive(Default)]
pub struct Sharing {
    /// The groups that every job has in every run.
    common: BTreeSet<String>,
    /// The other groups of each job, by the index of its unit.
    by_unit: Vec<BTreeSet<String>>,
    /// By variable name, the sets of other groups under which it is read, each with the environments of those jobs.
    readers: HashMap<String, HashMap<BTreeSet<String>, BTreeSet<Option<String>>>>,
    /// The names that scripts read from the environment, in jobs with different groups whose members are not known.
    in_doubt: BTreeSet<String>,
}

/// The plain members of the job's groups, which Azure exports whether or not anything names them.
pub fn listed_members<'o>(plan: &Plan<'_>, organisation: &'o Organisation) -> Vec<&'o String> {
    let groups = plan.variables.groups.iter().filter_map(|(_, group)| organisation.members(group));
    groups.flatten().filter(|member| member.secrecy == Secrecy::Plain).map(|member| &member.name).collect()
}

/// The names, in lower case, that two jobs take from different groups, as far as the members of those are known.
fn held_by_different_groups(plans: &[Plan<'_>], organisation: &Organisation) -> BTreeSet<String> {
    let mut holders: HashMap<String, BTreeSet<Vec<&String>>> = HashMap::default();
    for plan in plans {
        for name in listed_members(plan, organisation).into_iter().chain(&plan.reads) {
            let mut groups: Vec<&String> = plan.variables.groups.iter().map(|(_, group)| group).collect();
            if groups.iter().any(|group| organisation.member(group, name).is_some()) {
                groups.retain(|group| organisation.member(group, name).is_some());
            } else {
                groups.retain(|group| organisation.members(group).is_none());
            }
            holders.entry(name.to_lowercase()).or_default().insert(groups);
        }
    }
    holders.into_iter().filter(|(_, holders)| holders.len() > 1).map(|(name, _)| name).collect()
}

impl Sharing {
    pub fn new(plans: &[Plan<'_>], organisation: &Organisation) -> Self {
        let certain = |plan: &Plan<'_>| {
            plan.variables
                .groups
                .iter()
                .filter(|(guard, _)| guard.is_true())
                .map(|(_, name)| name.clone())
                .collect::<BTreeSet<String>>()
        };
        let common = plans.iter().map(certain).reduce(|left, right| &left & &right).unwrap_or_default();
        let mut sharing = Self { common, ..Self::default() };
        let apart = held_by_different_groups(plans, organisation);
        for plan in plans {
            let own = sharing.own_groups(plan).into_iter().map(|(_, name)| name).collect::<BTreeSet<String>>();
            let read = plan.reads.iter().map(|name| (name.clone(), plan.environment_name()));
            // What is only exported is kept in the repository, where a call of a workflow can read it too.
            let exported = listed_members(plan, organisation).into_iter().map(|name| (name.to_lowercase(), None));
            let exported = exported.filter(|(name, _)| apart.contains(name) && !plan.reads.contains(name));
            for (name, environment) in read.chain(exported) {
                sharing.readers.entry(name).or_default().entry(own.clone()).or_default().insert(environment);
            }
            sharing.by_unit.push(own);
        }
        for name in organisation.plain_variables() {
            let (key, exported) = (name.to_lowercase(), env_name(name));
            let reads_it = |plan: &&Plan<'_>| {
                plan.reads.contains(&key) || plan.scans.iter().any(|scan| scan.reads.contains(&exported))
            };
            let unknown_groups = |plan: &Plan<'_>| -> BTreeSet<String> {
                let own = sharing.own_groups(plan).into_iter().map(|(_, group)| group);
                own.filter(|group| organisation.members(group).is_none()).collect()
            };
            let sets: BTreeSet<BTreeSet<String>> = plans.iter().filter(reads_it).map(unknown_groups).collect();
            sharing.in_doubt.extend((sets.len() > 1).then_some(key));
        }
        sharing
    }

    fn own_groups(&self, plan: &Plan<'_>) -> Vec<(Expr, String)> {
        plan.variables.groups.iter().filter(|(_, name)| !self.common.contains(name)).cloned().collect()
    }

    /// Whether jobs with different groups read the name.
    fn is_contested(&self, name: &str) -> bool {
        self.readers.get(&name.to_lowercase()).is_some_and(|readers| readers.len() > 1)
    }

    /// Whether every job that reads the name under this job's groups runs in an environment. The value then belongs
    /// there, behind the environment's approvals.
    fn is_read_only_in_environments(&self, name: &str, unit: &Unit<'_>) -> bool {
        let readers = self.by_unit.get(unit.index).and_then(|own| self.readers.get(&name.to_lowercase())?.get(own));
        readers.is_some_and(|environments| !environments.contains(&None))
    }

    /// Whether an environment's jobs all read the name under this job's groups, so that it can hold their value.
    fn environment_decides(&self, name: &str, environment: &str, unit: &Unit<'_>) -> bool {
        let readers = self.readers.get(&name.to_lowercase()).into_iter().flatten();
        let there = readers.filter(|(_, environments)| environments.contains(&Some(environment.to_owned())));
        there.map(|(groups, _)| groups).eq(self.by_unit.get(unit.index))
    }
}

/// The contexts to read a name from.
fn contexts(secrecy: Option<Secrecy>) -> &'static [fn(String) -> Context] {
    match secrecy {
        Some(Secrecy::Secret) => &[Context::Secret],
        Some(Secrecy::Plain) => &[Context::Variable],
        None => &[Context::Secret, Context::Variable],
    }
}

impl Binder<'_> {
    pub(super) fn outside(&mut self, name: &str) -> Expr {
        let organisation = self.facts.organisation();
        let in_scope = &self.plan.variables.groups;
        let is_listed = |group: &str| organisation.member(group, name).is_some();
        // A group whose members are not known counts only in the runs that have no group known to hold the name.
        let surely_held =
            Expr::any(in_scope.iter().filter(|(_, group)| is_listed(group)).map(|(guard, _)| guard.clone()));
        let mut holders: Vec<(Expr, String)> = Vec::new();
        for (guard, group) in in_scope {
            if is_listed(group) {
                holders.push((guard.clone(), group.clone()));
            } else if organisation.members(group).is_none() && logic::can_hold(&surely_held.negated()) {
                holders.push((guard.and(&surely_held.negated()), group.clone()));
            }
        }
        // A member that nothing names is there only in the runs that have its group.
        let is_only_exported = !surely_held.is_false() && !self.plan.reads.contains(&name.to_lowercase());
        let ways = group_sets(&holders);
        let varies = ways.len() > 1;
        let mut arms: Vec<(Expr, Expr)> = Vec::new();
        for (guard, groups) in ways {
            let guard = self.bind(&guard, Key::JobCondition);
            let is_absent = is_only_exported && !groups.iter().any(|group| is_listed(group));
            arms.push((guard, if is_absent { Expr::text("") } else { self.outside_in(name, groups, varies) }));
        }
        logic::select(arms.into_iter())
    }

    fn outside_in(&mut self, name: &str, groups: Vec<String>, varies: bool) -> Expr {
        let (organisation, sharing) = (self.facts.organisation(), &self.overview.sharing);
        let own: Vec<&String> = groups.iter().filter(|group| !sharing.common.contains(*group)).collect();
        let is_read_early = !own.is_empty() && self.reads_before_the_start(self.unit, name);
        let is_early_rival = |unit: &Unit<'_>| {
            sharing.by_unit.get(unit.index) != sharing.by_unit.get(self.unit.index)
                && self.reads_before_the_start(unit, name)
        };
        let has_rival =
            sharing.is_contested(name) || (is_read_early && self.facts.graph.units.iter().any(is_early_rival));
        let contested = !own.is_empty() && (varies || has_rival);
        // GitHub gives a job the values of its environment only once the job has started.
        let environment = self.plan.environment_name().filter(|_| !is_read_early && !own.is_empty());
        let environment_decides = environment.as_ref().is_some_and(|environment| {
            contested && !varies && sharing.environment_decides(name, environment, self.unit)
        });
        let environment =
            environment.filter(|_| environment_decides || sharing.is_read_only_in_environments(name, self.unit));
        let prefix_of = |group: &String| organisation.group(group)?.prefix.clone();
        let configured = match groups.iter().rfind(|group| organisation.member(group, name).is_some()) {
            Some(holder) => prefix_of(holder),
            None => groups.iter().rev().find_map(prefix_of),
        };
        let derived = if contested && !environment_decides {
            Some(own.iter().map(|group| group.as_str()).collect::<Vec<&str>>().join("_"))
        } else if !environment_decides && self.facts.entry.contested_settings.contains(&setting_name(name)) {
            groups.iter().rfind(|group| organisation.member(group, name).is_some()).cloned()
        } else {
            None
        };
        if !own.is_empty() && !contested && configured.is_none() && sharing.in_doubt.contains(&name.to_lowercase()) {
            let message = format!(
                "jobs with different variable groups get one value for `{name}`; if it is a member of those, list it under `groups` in the config"
            );
            self.note_on_the_workflow(Difference::NAME_SHARED_BY_GROUPS, message);
        }
        let spelt = self.spelt_apart(name);
        let full_name =
            setting_name(&configured.or(derived).map_or(spelt.clone(), |prefix| format!("{prefix}_{spelt}")));
        if let Some(environment) = environment {
            self.shared.checklist.scoped_settings.insert((self.unit.id.clone(), full_name.clone()), environment);
        }
        let mut secrecy = organisation.secrecy(name, &groups);
        let is_undefined = secrecy.is_none() && groups.is_empty() && self.facts.entry.settings.definition.is_some();
        *self.shared.checklist.defined_nowhere.entry(full_name.clone()).or_insert(true) &= is_undefined;
        if is_undefined {
            // Only someone who queues a run can still give it, and never as a secret.
            secrecy = Some(Secrecy::Plain);
        } else if secrecy.is_none() {
            self.shared.checklist.undecided.insert(full_name.clone());
        }
        if organisation.value(name, &groups).is_some_and(|value| macros(&Expr::text(value)).next().is_some()) {
            let message = format!("the value of `{name}` in its group holds a macro, which GitHub keeps as text");
            self.note(Difference::GROUP_VALUE_NOT_EXPANDED, message);
        }
        let origin = Origin::Variable { name: name.to_owned(), groups: groups.clone() };
        let sources = contexts(secrecy).iter().map(|context| self.setting(*context, &full_name, origin.clone()));
        Expr::call(F::Coalesce, sources.collect())
    }

    /// The name with its punctuation in words, if a snapshot shows that GitHub would take another member for it.
    fn spelt_apart(&self, name: &str) -> String {
        let organisation = self.facts.organisation();
        let groups = self.plan.variables.groups.iter().filter_map(|(_, group)| organisation.members(group));
        let is_alike = |other: &str| !other.eq_ignore_ascii_case(name) && setting_name(other) == setting_name(name);
        let has_punctuation = organisation.has_snapshot() && name.contains(['.', '-']);
        if has_punctuation && groups.flatten().any(|member| is_alike(&member.name)) {
            name.replace('.', "_dot_").replace('-', "_dash_")
        } else {
            name.to_owned()
        }
    }

    /// Whether a key that GitHub reads before the job starts names the variable, itself or through this job's variables.
    fn reads_before_the_start(&self, unit: &Unit<'_>, name: &str) -> bool {
        let (job, pool) = (unit.job, unit.pool);
        let mut texts: Vec<&Expr> =
            vec![&job.condition, &unit.stage(self.facts.pipeline).condition, &pool.name, &pool.image];
        texts.extend(pool.demands.iter().chain([&job.timeout_minutes, &job.max_parallel, &job.continue_on_error]));
        texts.extend(unit.deployment().map(|deployment| &deployment.environment));
        if let Strategy::Computed(value) | Strategy::Parallel(value) = &job.strategy {
            texts.push(value);
        }
        let variables = &self.plan.variables;
        let mut pending: Vec<Expr> = texts.into_iter().map(|text| variables.resolve(text)).collect();
        let mut seen: BTreeSet<String> = BTreeSet::new();
        while let Some(text) = pending.pop() {
            for read in variables_in(&text).filter(|read| seen.insert(read.to_lowercase())) {
                pending.extend(variables.get(read).map(|definition| definition.value.clone()));
            }
        }
        seen.contains(&name.to_lowercase())
    }
}
