//! Keeps secrets away from the keys that cannot read them, and from the job's environment.

use super::Binder;
use crate::actions::{self as gh, Key, Root};
use crate::azure::expr::{Expr, Function as F, Trust, Type, logic};
use crate::azure::organisation::Secrecy;
use crate::base::limits::ALTERNATIVES;

use crate::translate::names::env_name;
use crate::translate::plan::{Part, Work};
use crate::translate::values::lower::{self, Lowered};
use crate::translate::values::{as_context, as_host, env, secrets_in, variable};

/// Words that mark an outside value's name as that of a secret.
pub(super) const SIGNS_OF_A_SECRET: [&str; 6] = ["KEY", "TOKEN", "PASS", "SECRET", "CERT", "CREDENTIAL"];

/// The helper's tools that stand in for tasks which look up any variable by its name, secrets included.
const TOOLS_THAT_READ_EVERY_VARIABLE: [&str; 2] = ["transform", "replace-tokens"];

impl Binder<'_> {
    pub fn is_secret(&self, value: &Expr) -> bool {
        let mut reads = as_host(value).into_iter().flat_map(gh::Expr::contexts);
        reads.any(|read| read.root() == Root::Secrets || self.writes.secret_outputs.contains(read))
    }

    pub fn holds_secret(&self, value: &Expr) -> bool {
        value.walk().any(|part| self.is_secret(part))
    }

    /// The value with each `secrets.X || vars.X` read as the variable only. A sure secret stays in it.
    pub fn public(&self, value: &Expr) -> Expr {
        if !self.holds_secret(value) {
            return value.clone();
        }
        value.rewrite(&mut |part| {
            let options = part.args_of(F::Coalesce).filter(|options| options.iter().any(|one| self.is_secret(one)))?;
            let open: Vec<Expr> =
                options.iter().filter(|option| !self.is_secret(option)).map(|option| self.public(option)).collect();
            open.iter().any(|option| as_host(option).is_some()).then(|| Expr::call(F::Coalesce, open))
        })
    }

    /// The runs in which the value holds a secret. Where a name may be a secret or a variable, only the run can tell.
    fn is_secret_in_the_run(&self, value: &Expr) -> Expr {
        if self.holds_secret(&self.public(value)) {
            return Expr::TRUE;
        }
        self.when_a_secret_is_read(value)
    }

    fn when_a_secret_is_read(&self, value: &Expr) -> Expr {
        let in_any = |parts: &[Expr]| Expr::any(parts.iter().map(|part| self.when_a_secret_is_read(part)));
        match value.as_call() {
            None if self.is_secret(value) => value.truthy(),
            None => Expr::FALSE,
            Some((F::Iif, _)) if let Some(test) = self.when_an_arm_with_a_secret_is_taken(value) => test,
            Some((_, args)) => in_any(args),
        }
    }

    /// One term for each arm, since GitHub limits how deep an expression is. `None` if a secret chooses the arm, or if
    /// the arms are too many to tell apart.
    fn when_an_arm_with_a_secret_is_taken(&self, choice: &Expr) -> Option<Expr> {
        let arms = logic::arms(choice);
        if arms.len() > ALTERNATIVES || arms.iter().any(|(guard, _)| self.holds_secret(guard)) {
            return None;
        }
        let term =
            |(guard, arm): &(Expr, Expr)| logic::simplify(guard, &Expr::TRUE).and(&self.when_a_secret_is_read(arm));
        Some(Expr::any(arms.iter().filter(|(_, arm)| self.holds_secret(arm)).map(term)))
    }

    /// What to export of a variable, given its [`Self::public`] form. Azure exports nothing of a variable that is built
    /// from a secret, and here the text around the secret would be left.
    pub fn unless_built_from_a_secret(&self, value: &Expr, public: Expr) -> Expr {
        if public == *value || self.holds_secret(&public) {
            return public;
        }
        let is_secret = self.is_secret_in_the_run(value);
        // A choice between whole values is empty by itself when the one chosen is a secret.
        let is_whole = |arm: &Expr| arm.as_call().is_none();
        if logic::arms(&public).iter().all(|(_, arm)| is_whole(arm)) {
            return public;
        }
        is_secret.negated().pick(public, Expr::text(""))
    }

    /// Has a step work the value out and mask it, and reads it from that step's output.
    pub(super) fn computed_secret(&mut self, value: &Expr) -> Lowered<Expr> {
        let is_secret = self.is_secret_in_the_run(value);
        let output = self.computations.computed_secret(value, &is_secret, &mut self.plan.ids)?;
        self.writes.secret_outputs.extend(as_context(&output).cloned());
        Ok(output)
    }

    /// The value with each text that a step has to work out from a secret replaced by that step's output.
    pub(super) fn with_secrets_computed(&mut self, value: &Expr) -> Lowered<Expr> {
        let Some((function, args)) = value.as_call() else { return Ok(value.clone()) };
        if !self.holds_secret(value) || lower::is_expressible(value) {
            return Ok(value.clone());
        }
        let is_for_bash =
            |part: &Expr| !lower::is_expressible_here(part) && !matches!(part.ty(), Type::Bool | Type::Number);
        // One step does a whole nest of string functions.
        if is_for_bash(value)
            && function != F::Split
            && args.iter().all(|arg| is_for_bash(arg) || lower::is_expressible(arg))
        {
            return self.computed_secret(value);
        }
        let args = args.iter().map(|arg| self.with_secrets_computed(arg)).collect::<Lowered<Vec<Expr>>>()?;
        let value = Expr::call(function, args);
        if is_for_bash(&value) && function != F::Split { self.computed_secret(&value) } else { Ok(value) }
    }

    /// Gives a task that reads every variable the secret ones too, which the job's environment lacks.
    pub fn add_secret_variables(&mut self, part: &Part, step_env: &mut gh::Values) {
        let Work::Code(code) = &part.work else { return };
        if !code.helper_tools.iter().any(|tool| TOOLS_THAT_READ_EVERY_VARIABLE.contains(&tool.as_str())) {
            return;
        }
        let organisation = self.facts.organisation();
        let members = self.plan.variables.groups.iter().filter_map(|(_, group)| organisation.members(group)).flatten();
        let of_groups = members.filter(|member| member.secrecy == Secrecy::Secret).map(|member| member.name.clone());
        let defined = self.plan.variables.definitions.values().map(|definition| definition.name.clone());
        for name in defined.chain(of_groups).collect::<Vec<String>>() {
            let value = self.bind(&variable(&name), Key::Step).stringified();
            if self.holds_secret(&value) && !step_env.contains_key(&env_name(&name)) {
                step_env.insert(env_name(&name), self.text_at(&value, Key::Step));
            }
        }
    }

    /// Whether the config says that Azure keeps a value of this name outside the YAML, which counts until a step sets it.
    pub fn is_kept_outside(&self, name: &str) -> bool {
        let groups: Vec<String> = self.plan.variables.groups.iter().map(|(_, group)| group.clone()).collect();
        self.facts.organisation().secrecy(name, &groups).is_some()
    }

    /// For a key that cannot read secrets. What may be either a secret or a variable then has to be a variable.
    pub(super) fn only_variables(&mut self, value: &Expr) -> Expr {
        self.shared.checklist.must_be_variables.extend(secrets_in(value).map(str::to_owned));
        self.public(value)
    }

    /// A step's `if` cannot read secrets, but it sees the step's own `env`. So a test of what may well be a secret is
    /// made there. Gives the condition that reads those results, and the entries of `env` that hold them.
    pub(super) fn with_secrets_tested_in_env(&mut self, condition: &Expr) -> (Expr, gh::Values) {
        let mut results = gh::Values::default();
        let condition = condition.rewrite(&mut |test| {
            let (function, args) =
                test.as_call().filter(|(function, _)| !matches!(function, F::And | F::Or | F::Not))?;
            let Some(name) = secrets_in(test).next() else { return Some(test.clone()) };
            let asks_if_set = function == F::Eq && args.iter().any(Expr::is_empty);
            let is_known_secret = secrets_in(&self.public(test)).next().is_some();
            if !(asks_if_set || is_known_secret || SIGNS_OF_A_SECRET.iter().any(|sign| name.contains(sign))) {
                return Some(test.clone());
            }
            let flag =
                if asks_if_set { format!("LACKS_{name}") } else { format!("TEST_OF_{name}_{}", results.len() + 1) };
            results.insert(flag.clone(), self.expr_at(test, Key::Step).into());
            Some(env(&flag, Trust::Maintainer).is("true"))
        });
        (condition, results)
    }
}
