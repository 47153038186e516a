//! `variables[...]` where the key is not simply a variable's name.

use super::{Binder, Site};
use crate::azure::expr::{Expr, Function as F, logic};
use crate::base::collections::HashSet;
use crate::base::finding::Difference;
use crate::translate::values::{sketch, variable};

impl Binder<'_> {
    /// `keys` are those after `variables`. `None` if Actions has no way to read that.
    pub(super) fn variable_at(&mut self, keys: &[Expr], site: Site) -> Option<Expr> {
        match keys {
            [] => None,
            [name] if name.is("*").is_true() => None,
            [name] => self.variable_named_by(name, site),
            _ => {
                let name = keys.iter().map(Expr::at_defaults).collect::<Vec<String>>().join(".");
                let message = format!(
                    "`variables.{name}` is always empty, as in Azure; write a name with a dot as `variables['{name}']`"
                );
                self.note(Difference::DOTTED_NAME_IS_EMPTY, message);
                Some(Expr::NULL)
            }
        }
    }

    /// A choice among the variables that the name can turn out to be. `None` if it is none of the known ones.
    fn variable_named_by(&mut self, name: &Expr, site: Site) -> Option<Expr> {
        let name = self.bind_inlined(name, site).stringified();
        if let Some(known) = name.constant().filter(|known| !self.looks_up_by_name(known)) {
            return Some(self.bind(&variable(&known), site));
        }
        let mut arms: Vec<(Expr, Expr)> = Vec::new();
        for candidate in self.known_names() {
            let test = is_named(&name, &candidate);
            if !test.is_false() && !self.looks_up_by_name(&candidate) {
                arms.push((test, self.bind(&variable(&candidate), site).stringified()));
            }
        }
        if arms.is_empty() {
            return None;
        }
        let message = format!(
            "a variable whose name is put together (`{}`) is found only among those that the YAML defines or the config lists",
            sketch(&name)
        );
        self.note(Difference::COMPUTED_VARIABLE_NAME, message);
        Some(logic::select(arms.into_iter().chain([(Expr::TRUE, Expr::text(""))])))
    }

    fn known_names(&self) -> Vec<String> {
        let defined = self.plan.variables.definitions.values().map(|definition| definition.name.clone());
        let mut names: Vec<String> =
            defined.chain(super::listed_members(&self.plan, self.facts.organisation()).into_iter().cloned()).collect();
        names.extend(self.facts.organisation().plain_variables().cloned());
        let mut written: Vec<String> = self.writes.values.keys().cloned().collect();
        written.sort();
        let mut seen: HashSet<String> = HashSet::default();
        names.into_iter().chain(written).filter(|name| seen.insert(name.to_lowercase())).collect()
    }

    /// Whether the variable's own value is such a look-up, which could lead back to itself.
    fn looks_up_by_name(&mut self, name: &str) -> bool {
        let value = self.plan.variables.expand(&variable(name));
        value.walk().any(|part| matches!(part, Expr::Name(context) if &**context == "variables"))
    }
}

/// Compares only the open middle of the name, since its constant ends settle most candidates at once.
fn is_named(name: &Expr, candidate: &str) -> Expr {
    let [start @ .., last] = name.operands(F::Concat) else { return Expr::FALSE };
    let Some(ending) = last.constant().filter(|_| !start.is_empty()) else { return name.is(candidate) };
    match candidate.to_lowercase().strip_suffix(&ending.to_lowercase()) {
        Some(rest) => Expr::concat(start.iter().cloned()).is(rest),
        None => Expr::FALSE,
    }
}
