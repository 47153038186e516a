//! Variables and variable groups: plain values are written out, settable ones become inputs, and secrets stay outside.

use std::sync::Arc;

use super::Lowering;
use super::tree::Map;
use crate::azure::classic::definition::{
    GroupReference, Parallelism, Phase, Scope, Variable, VariableGroup, VariableValue,
};
use crate::azure::expr::{Expr, Source, Symbol, Trust, Type, Value, text};
use crate::azure::pipeline::Parameter;
use crate::azure::template::Node;
use crate::base::collections::{IndexMap, IndexSet};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::limits;
use crate::base::source::Span;

/// The variables that a place sees, by their names in lower case.
#[derive(Clone, Default)]
pub struct Visible {
    values: IndexMap<String, Seen>,
    /// A group that is not at hand may define more.
    pub is_incomplete: bool,
}

#[derive(Clone)]
enum Seen {
    Plain { name: String, value: String },
    Credential { name: String },
    Secret,
}

/// Whose variables are being lowered.
pub struct Owner<'a> {
    /// The name of the group that holds its secrets.
    pub group: String,
    /// What the names of its inputs start with.
    pub input_prefix: &'a str,
    /// The variables from which a matrix is made, which cannot be inputs.
    pub multipliers: &'a [String],
}

pub fn multipliers<'a>(phases: impl IntoIterator<Item = &'a Phase>) -> Vec<String> {
    let of_phase = |phase: &'a Phase| match &phase.parallelism {
        Parallelism::Configurations { multipliers, .. } => multipliers.as_slice(),
        _ => &[],
    };
    phases.into_iter().flat_map(of_phase).map(|name| name.to_lowercase()).collect()
}

impl Visible {
    pub fn defines(&self, name: &str) -> bool {
        self.values.contains_key(&name.to_lowercase())
    }

    /// A variable's text with the other variables put in, if that leaves no macro.
    pub fn constant(&self, name: &str, depth: usize) -> Option<String> {
        let Seen::Plain { value, .. } = self.values.get(&name.to_lowercase())? else { return None };
        let part = |part: text::Part<'_>| match part {
            text::Part::Literal(literal) => Some(literal.to_owned()),
            text::Part::Macro(name) if depth < limits::VARIABLE_DEPTH => self.constant(name, depth + 1),
            text::Part::Macro(_) => None,
        };
        let is_known = crate::base::work::spend(value.len() + 1) && !value.starts_with("$[");
        is_known.then(|| text::parts(value).into_iter().map(part).collect())?
    }

    /// The variables that Azure puts in the environment, and that are secrets only since the conversion.
    pub fn exported_secrets(&self, is_lifted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut found: IndexMap<&str, &String> = IndexMap::default();
        for _ in 0..limits::VARIABLE_DEPTH {
            let count = found.len();
            for (key, seen) in &self.values {
                let holds_one = |value: &str| {
                    macro_names(value).any(|read| is_lifted(read) || found.contains_key(read.to_lowercase().as_str()))
                };
                match seen {
                    Seen::Credential { name } => drop(found.insert(key, name)),
                    Seen::Plain { name, value } if holds_one(value) && !self.reads_secret(value) => {
                        found.insert(key, name);
                    }
                    _ => {}
                }
            }
            if found.len() == count {
                break;
            }
        }
        found.into_values().cloned().collect()
    }

    fn reads_secret(&self, value: &str) -> bool {
        macro_names(value).any(|name| matches!(self.values.get(&name.to_lowercase()), Some(Seen::Secret)))
    }
}

fn macro_names(value: &str) -> impl Iterator<Item = &str> {
    text::parts(value).into_iter().filter_map(|part| if let text::Part::Macro(name) = part { Some(name) } else { None })
}

impl<'a> Lowering<'a> {
    /// The items of `variables` for one scope, which it also adds to `visible`. Its own variables win over its groups'.
    pub(super) fn variables(&mut self, scope: &'a Scope, owner: &Owner<'_>, visible: &mut Visible) -> Vec<Node> {
        self.variables_among(&scope.groups, &scope.variables, owner, visible)
    }

    pub(super) fn variables_among(
        &mut self,
        references: &'a [GroupReference],
        variables: impl IntoIterator<Item = &'a Variable>,
        owner: &Owner<'_>,
        visible: &mut Visible,
    ) -> Vec<Node> {
        let mut items = Vec::new();
        let mut winners: IndexMap<String, (&Variable, Option<&VariableGroup>)> = IndexMap::default();
        for reference in references {
            let at_hand =
                reference.copy.as_ref().or(self.environment.library.variable_group(&reference.id, &reference.span));
            let Some(group) = at_hand else {
                let name =
                    if reference.name.is_empty() { format!("group {}", reference.id) } else { reference.name.clone() };
                let message = format!("variable group `{name}` is not at hand, so its members are not known");
                self.diagnostics
                    .findings
                    .push(Finding::new(Code::MissingDefinition, &reference.span, message).about(&name));
                items.push(Map::at(&reference.span).text("group", name).finish());
                visible.is_incomplete = true;
                continue;
            };
            self.note_group(group, &winners);
            winners.extend(group.variables.iter().map(|member| (member.name.to_lowercase(), (member, Some(group)))));
        }
        for variable in variables {
            winners.shift_remove(&variable.name.to_lowercase());
            winners.insert(variable.name.to_lowercase(), (variable, None));
        }
        let mut groups: IndexMap<String, &Span> = IndexMap::default();
        let (mut own, mut of_groups) = (Vec::new(), Vec::new());
        let mut previous_group: Option<&str> = None;
        for (key, (variable, group)) in winners {
            let Variable { span, name, value, .. } = variable;
            let VariableValue::Plain(value) = value else {
                let holder = group.map(|group| &group.name).filter(|name| !name.is_empty()).unwrap_or(&owner.group);
                visible.values.insert(key, self.secret(variable, holder));
                groups.entry(holder.clone()).or_insert(span);
                continue;
            };
            // The runner has a switch of its own for this, which the predefined variable follows.
            if key == "system.debug" && value.eq_ignore_ascii_case("false") {
                continue;
            }
            self.use_lifted(value, span);
            let value = self.plain_value(variable, value, owner);
            visible.values.insert(key, Seen::Plain { name: name.clone(), value: value.at_defaults() });
            let mut item = Map::at(span).text("name", name).expr("value", value).finish();
            let group = group.map(|group| group.name.as_str());
            if let Some(group) = group.filter(|_| group != previous_group) {
                item.comment(&[format!(" From variable group {}:", group.replace(char::is_control, " "))]);
            }
            previous_group = group;
            if group.is_some() { &mut of_groups } else { &mut own }.push(item);
        }
        items.extend(groups.into_iter().map(|(name, span)| Map::at(span).text("group", name).finish()));
        items.extend(own.into_iter().chain(of_groups));
        items
    }

    fn note_group(&mut self, group: &VariableGroup, earlier: &IndexMap<String, (&Variable, Option<&VariableGroup>)>) {
        self.depend_on(&group.span);
        if let Some(vault) = &group.key_vault {
            let message = format!(
                "group `{}` reads key vault `{vault}` in each run; its secrets become GitHub's, and do not follow the vault",
                group.name
            );
            self.report(Difference::KEY_VAULT_GROUP_COPIED, &group.span, message);
        }
        for member in &group.variables {
            if earlier.get(&member.name.to_lowercase()).is_some_and(|(other, _)| other.value != member.value) {
                let message = format!(
                    "two groups define `{}`, and Azure may take either; `{}` wins here",
                    member.name, group.name
                );
                self.report(Difference::GROUPS_DISAGREE, &member.span, message);
            }
        }
    }

    fn secret(&mut self, variable: &Variable, group: &str) -> Seen {
        let Variable { span, name, .. } = variable;
        let members = self.secret_groups.entry(group.to_owned()).or_default();
        if !members.contains(name) {
            members.push(name.clone());
        }
        if variable.value == VariableValue::Secret {
            return Seen::Secret;
        }
        let message =
            format!("variable `{name}` looks like a credential, so it becomes a secret, and its value is left out");
        self.diagnostics.findings.push(Finding::new(Code::Credential, span, message).about(name));
        Seen::Credential { name: name.clone() }
    }

    fn plain_value(&mut self, variable: &Variable, value: &str, owner: &Owner<'_>) -> Expr {
        let Variable { span, name, .. } = variable;
        if !variable.is_settable {
            return Expr::text(value);
        }
        let input = format!("{}{name}", owner.input_prefix);
        let reason = if owner.multipliers.contains(&name.to_lowercase()) {
            "decides a matrix"
        } else if value.trim_start().starts_with("$[") {
            "is computed"
        } else if macro_names(value).any(|read| self.lifted_in_use.contains(read)) {
            "holds a credential"
        } else {
            return self.input(&input, None, value, &[], span);
        };
        self.given(&input).unwrap_or_else(|| {
            let message = format!("variable `{name}` {reason}, so it can no longer be set when a run is started");
            self.report(Code::FrozenParameter, span, message);
            Expr::text(value)
        })
    }

    fn given(&self, input: &str) -> Option<Expr> {
        let given = self.environment.given.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(input));
        given.map(|(_, value)| Expr::text(value))
    }

    /// An input of a manual run, or its value if that is fixed. With no `choices` it takes any text.
    pub(super) fn input(
        &mut self,
        wanted: &str,
        title: Option<String>,
        default: &str,
        choices: &[String],
        span: &Span,
    ) -> Expr {
        let name = self.parameter_names.take(wanted, '_');
        if let Some(value) = self.given(&name) {
            return value;
        }
        if let Some(finding) = self.environment.frozen.get(&name) {
            self.diagnostics.findings.push(finding.clone());
            return Expr::text(default);
        }
        let symbol = Arc::new(Symbol {
            values: choices.iter().map(|choice| Value::text(choice)).collect(),
            default: Some(Value::text(default)),
            trust: if choices.is_empty() { Trust::Operator } else { Trust::Maintainer },
            ..Symbol::new(Source::Parameter, name, Type::String)
        });
        self.parameters.push(Parameter {
            symbol: symbol.clone(),
            display_name: title,
            comments: Vec::new(),
            span: span.clone(),
        });
        Expr::Symbol(symbol)
    }

    /// Notes the credentials that were lifted out of a text, which stands at `span`.
    pub(super) fn use_lifted(&mut self, value: &str, span: &Span) {
        let Some(document) = self.environment.library.get(&span.file.path) else { return };
        let names: IndexSet<&str> = macro_names(value).collect();
        for lifted in document.lifted.iter().filter(|lifted| names.contains(lifted.name.as_str())) {
            if self.lifted_in_use.insert(lifted.name.clone()) {
                let name = &lifted.name;
                let message =
                    format!("text here looks like a credential, so it is left out, and read from the secret `{name}`");
                let place = Span::new(&document.file, lifted.range.clone());
                self.diagnostics.findings.push(Finding::new(Code::Credential, &place, message).about(name));
            }
        }
    }

    /// Adds the lifted credentials to the pipeline's own `variables`, once all its steps are lowered.
    pub(super) fn add_lifted(&mut self, items: &mut Vec<Node>, group: &str, span: &Span) {
        let mut names: Vec<String> = self.lifted_in_use.iter().cloned().collect();
        if names.is_empty() {
            return;
        }
        names.sort();
        if !self.secret_groups.contains_key(group) {
            items.insert(0, Map::at(span).text("group", group).finish());
        }
        self.secret_groups.entry(group.to_owned()).or_default().extend(names);
    }
}
