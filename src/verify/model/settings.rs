//! What people were told to create on GitHub. Both simulators take it as done.

use super::symbols::canonical;
use super::trace::System;
use crate::base::collections::{HashMap, HashSet};
use crate::base::conversion::{Origin, Requirement, RequirementKind};

#[derive(Default)]
pub struct Settings {
    /// By its name on GitHub: what kind of value it is, and the canonical name of the Azure variable that it copies.
    on_github: HashMap<String, (RequirementKind, String)>,
    outside_variables: HashSet<String>,
    /// The system of each private pool's runners, by the pool's name in lower case.
    pools: HashMap<String, System>,
}

impl Settings {
    pub fn new(requirements: &[Requirement]) -> Self {
        let mut settings = Self::default();
        for requirement in requirements {
            match &requirement.origin {
                Origin::Variable { name, .. } | Origin::Predefined(name) => {
                    let entry = settings.on_github.entry(requirement.name.to_uppercase());
                    let (kind, _) = entry.or_insert((requirement.kind, canonical(name)));
                    if *kind != requirement.kind {
                        *kind = RequirementKind::SecretOrVariable;
                    }
                    settings.outside_variables.insert(canonical(name));
                }
                Origin::Pool(name) => {
                    let system = System::of_labels(requirement.name.split(", "));
                    settings.pools.extend(system.map(|system| (name.to_lowercase(), system)));
                }
                _ => {}
            }
        }
        settings
    }

    /// Whether Azure has a value of this canonical name outside the YAML, such as in a variable group.
    pub fn is_outside_variable(&self, name: &str) -> bool {
        self.outside_variables.contains(name)
    }

    /// The name of the symbol for a secret or a configuration variable. `None` if it was created as the other kind.
    pub fn symbol_name(&self, name: &str, wanted: RequirementKind) -> Option<String> {
        let name = name.to_uppercase();
        match self.on_github.get(&name) {
            Some((kind, _)) if *kind != wanted && *kind != RequirementKind::SecretOrVariable => None,
            Some((_, azure_name)) => Some(azure_name.clone()),
            None => Some(name),
        }
    }

    /// For a pool whose jobs choose their systems themselves, so that it may have several.
    pub fn forget_pool(&mut self, pool: &str) {
        self.pools.remove(&pool.to_lowercase());
    }

    pub fn system_of_pool(&self, pool: &str) -> Option<System> {
        self.pools.get(&pool.to_lowercase()).copied()
    }
}
