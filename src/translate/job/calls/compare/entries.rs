//! Compares the `env` that a callee's step takes from a mapping of its caller with the `env` of the use's step.

use super::Comparison;
use crate::azure::expr::Expr;
use crate::azure::template::view::OPEN_ENTRIES;
use crate::base::collections::IndexMap;
use crate::translate::bind::Environment;
use crate::translate::signature::Slot;
use crate::translate::values::as_variable;

impl Comparison<'_, '_> {
    /// Gives the slots that the mapping accounts for, on either side.
    pub(super) fn entries_handed_over(
        &mut self,
        callee: &IndexMap<Slot, Expr>,
        inline: &IndexMap<Slot, Expr>,
    ) -> Result<Vec<Slot>, String> {
        let mut slots = vec![Slot::Env(OPEN_ENTRIES.to_owned())];
        let Some(entries) = slots.first().and_then(|slot| self.structures.entries_of(callee.get(slot)?)) else {
            return Ok(Vec::new());
        };
        let entries = entries.to_vec();
        for (name, value) in entries {
            let slot = Slot::Env(name.clone());
            let variables = &mut self.binder.plan.variables;
            let value = variables.expand(&value).stringified();
            let is_the_same = inline.get(&slot).is_some_and(|given| variables.expand(given).stringified() == value);
            let is_the_templates = name != OPEN_ENTRIES && callee.contains_key(&slot);
            let can_be_set = Environment::allows(&name) && !name.contains(' ') && name != "NODE_OPTIONS";
            // A variable wins over an entry of its name, which is of no account in `NAME: $(NAME)`.
            let is_that_variable = as_variable(&value).is_some_and(|variable| variable.eq_ignore_ascii_case(&name));
            let is_overridden = self.binder.plan.writes(&name) && !is_that_variable;
            if !is_the_same || is_the_templates || !can_be_set || is_overridden {
                return Err(format!("would get another `{name}` from a mapping that is passed as JSON"));
            }
            self.check_not_overridden(&name, &value)?;
            slots.push(slot);
        }
        Ok(slots)
    }
}
