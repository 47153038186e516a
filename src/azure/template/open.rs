//! Expands a template by itself, with its parameters open, and keeps what each use of a template passes.

use std::sync::Arc;

use super::parameters::placed_at;
use super::repositories::Resource;
use super::view::Structure;
use super::walk::Section;
use super::{Entry, Expander, Kind, Node, Scope, StructureUses, print};
use crate::azure::declared::Parameter;
use crate::azure::expr::{Expr, Source, Symbol, Trust, Type, Value};
use crate::base::collections::{HashMap, IndexMap};
use crate::base::finding::{Code, Finding};
use crate::base::source::{Span, TemplateUse};
use crate::base::yaml;

/// How a template is expanded for its callers.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    /// The parameters whose text is pasted into scripts.
    pub code: &'a [String],
    /// Those whose text is kept from every shell, as an outsider's is.
    pub guarded: &'a [String],
    pub fixed: &'a [Fixed],
    /// Those that the calling pipeline declares.
    pub repositories: &'a [KnownRepository],
    pub structure_uses: StructureUses,
    /// Gives an open parameter as a value, with whatever has to be done about macros in its default.
    pub with_its_default: &'a (dyn Fn(Symbol) -> Expr + Sync),
}

impl Opening<'_> {
    /// What the template's expressions see of an open parameter.
    pub fn opened(&self, declared: &Symbol) -> Expr {
        let mut symbol = declared.clone();
        if self.code.contains(&symbol.name) {
            symbol.trust = Trust::Maintainer;
        } else if symbol.ty == Type::String && symbol.default.is_none() {
            // Scripts judge free text by its default, and take a plain word for data.
            symbol.default = Some(Value::text(&symbol.name));
        }
        if self.guarded.contains(&symbol.name) {
            symbol.trust = Trust::Outsider;
        }
        (self.with_its_default)(symbol)
    }

    pub fn fixed_scalar(&self, name: &str) -> Option<Expr> {
        match &self.fixed.iter().find(|fixed| fixed.name == name)?.value {
            FixedValue::Scalar(value) => Some(value.clone()),
            FixedValue::Structure(_) => None,
        }
    }
}

/// One version of a classic task group, of which a file may hold several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TaskGroupId {
    pub id: String,
    /// Where it starts in its file.
    pub start: usize,
    /// Its name and version, in words.
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KnownRepository {
    pub alias: String,
    pub name: String,
    /// Empty for the default branch.
    pub reference: String,
    pub on_github: bool,
}

/// A parameter with a value that is known before the run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixed {
    pub name: String,
    pub value: FixedValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FixedValue {
    Scalar(Expr),
    /// A list or mapping, as YAML.
    Structure(String),
}

/// The values of a template's parameters, defaults included, by their names in lower case.
#[derive(Clone, Debug, Default)]
pub struct Arguments(Arc<IndexMap<String, Entry>>);

/// What the uses of templates in one pipeline pass.
#[derive(Debug, Default)]
pub struct Uses {
    /// By the address of the use, which is kept so that no other gets that address.
    passed: HashMap<usize, (Arc<TemplateUse>, Arguments)>,
    task_groups: HashMap<usize, TaskGroupId>,
    /// Of a template that is expanded by itself: what its own parameters are.
    pub own: Arguments,
    /// And what it reads of its open lists and mappings.
    pub views: Vec<Arc<Symbol>>,
}

impl Uses {
    pub(super) fn keep(&mut self, template: &Arc<TemplateUse>, scope: &Scope) {
        self.passed.insert(Arc::as_ptr(template).addr(), (template.clone(), Arguments(scope.parameters.clone())));
    }

    pub fn keep_task_group(&mut self, used: &Arc<TemplateUse>, group: TaskGroupId, arguments: Arguments) {
        self.passed.insert(Arc::as_ptr(used).addr(), (used.clone(), arguments));
        self.task_groups.insert(Arc::as_ptr(used).addr(), group);
    }

    pub fn task_group_of(&self, used: &Arc<TemplateUse>) -> Option<&TaskGroupId> {
        self.task_groups.get(&Arc::as_ptr(used).addr())
    }

    pub fn map_scalars(&mut self, change: &dyn Fn(&Expr) -> Expr) {
        for entry in self.passed.values_mut().flat_map(|(_, arguments)| Arc::make_mut(&mut arguments.0).values_mut()) {
            if let Some(changed) = entry.value.expr().map(change) {
                entry.value = Node::scalar(changed, &entry.value.span);
            }
        }
    }

    pub fn arguments_of(&self, template: &Arc<TemplateUse>) -> Option<&Arguments> {
        self.passed.get(&Arc::as_ptr(template).addr()).map(|(_, arguments)| arguments)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Arc<TemplateUse>> {
        self.passed.values().map(|(template, _)| template)
    }
}

impl Fixed {
    pub fn text(&self) -> String {
        match &self.value {
            FixedValue::Scalar(value) => value.at_defaults(),
            FixedValue::Structure(text) => text.clone(),
        }
    }
}

impl Arguments {
    pub fn of_scalars(values: impl IntoIterator<Item = (String, Expr)>, span: &Span) -> Self {
        let entry = |(name, value): (String, Expr)| (name.to_lowercase(), Entry::new(&name, Node::scalar(value, span)));
        Self(Arc::new(values.into_iter().map(entry).collect()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|entry| &*entry.key)
    }

    /// `None` for a list or mapping.
    pub fn scalar(&self, name: &str) -> Option<Expr> {
        self.0.get(&name.to_lowercase()).map_or(Some(Expr::NULL), |entry| entry.value.expr().cloned())
    }

    /// `None` if no text ends in one.
    pub fn without_last_line_breaks(&self) -> Option<Self> {
        let mut shorter: Option<Self> = None;
        for (name, Entry { value, .. }) in self.0.iter() {
            let Some(text) = value.expr().and_then(Expr::constant).filter(|text| text.ends_with('\n')) else {
                continue;
            };
            let entries = Arc::make_mut(&mut shorter.get_or_insert_with(|| self.clone()).0);
            entries.get_mut(name)?.value = Node::scalar(Expr::text(text.trim_end_matches('\n')), &value.span);
        }
        shorter
    }

    /// `None` if the value cannot be passed as JSON. `change` is applied to each text in it.
    pub fn structure(&self, name: &str, change: &dyn Fn(&Expr) -> Expr) -> Option<Structure> {
        Structure::new(&self.0.get(&name.to_lowercase())?.value, change)
    }

    /// `None` if only the run knows some of the value.
    pub fn fixed(&self, name: &str) -> Option<Fixed> {
        let entry = self.0.get(&name.to_lowercase()).filter(|entry| is_known(&entry.value))?;
        let value = match entry.value.expr() {
            Some(scalar) => FixedValue::Scalar(scalar.clone()),
            None => FixedValue::Structure(print::print_value(&entry.value)),
        };
        Some(Fixed { name: entry.key.to_string(), value })
    }
}

fn is_known(node: &Node) -> bool {
    node.guard.is_true()
        && match &node.kind {
            Kind::Scalar(value) => value.value().is_some(),
            Kind::List(items) => items.iter().all(is_known),
            Kind::Map(entries) => entries.iter().all(|entry| is_known(&entry.value)),
            Kind::Choice(_) | Kind::Missing(_) | Kind::Replaced(_) => false,
        }
}

impl Expander<'_> {
    /// Gives the template what its variant knows of the caller.
    pub(super) fn take_from_the_caller(&mut self, opening: Opening<'_>, scope: &mut Scope) -> Result<(), Finding> {
        let whole = Span::new(&scope.file, 0..0);
        self.repositories.extend(opening.repositories.iter().map(Resource::of_the_caller));
        for Fixed { name, value } in opening.fixed {
            let value = match value {
                FixedValue::Scalar(value) => Node::scalar(value.clone(), &whole),
                FixedValue::Structure(text) => {
                    let tree =
                        yaml::parse(text).map_err(|error| Finding::new(Code::BadParameter, &whole, error.message))?;
                    self.walk(&placed_at(tree, &whole), scope, Section::Data)?
                }
            };
            bind(scope, name, value);
        }
        Ok(())
    }

    /// Makes the root parameters those of a called file.
    pub(super) fn open_to_callers(&mut self, opening: Opening<'_>, parameters: &mut Vec<Parameter>, scope: &mut Scope) {
        parameters.extend(self.undeclared_parameters(scope));
        for Parameter { symbol, span, .. } in parameters.iter() {
            bind(scope, &symbol.name, Node::scalar(opening.opened(symbol), span));
        }
        self.uses.own = Arguments(scope.parameters.clone());
    }

    /// A template with no list of parameters takes any that it reads.
    fn undeclared_parameters(&self, scope: &Scope) -> Vec<Parameter> {
        let mut found: IndexMap<String, Parameter> = IndexMap::default();
        let lines =
            scope.file.text.lines().filter(|line| !scope.declares_parameters && !line.trim_start().starts_with('#'));
        let expressions = lines.flat_map(|line| line.split("${{").skip(1)).filter_map(|rest| rest.split("}}").next());
        for read in expressions.flat_map(|expression| expression.split("parameters.").skip(1)) {
            let name = read.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
            let key = name.to_lowercase();
            let is_frozen = self.environment.frozen.keys().any(|frozen| frozen.eq_ignore_ascii_case(name));
            if !name.is_empty() && !is_frozen && !scope.parameters.contains_key(&key) {
                let symbol = Symbol::new(Source::Parameter, name, Type::String);
                let symbol = Arc::new(Symbol { default: Some(Value::text("")), trust: Trust::Operator, ..symbol });
                let span = Span::new(&scope.file, 0..0);
                found.entry(key).or_insert(Parameter { symbol, display_name: None, comments: Vec::new(), span });
            }
        }
        found.into_values().collect()
    }
}

fn bind(scope: &mut Scope, name: &str, value: Node) {
    Arc::make_mut(&mut scope.parameters).insert(name.to_lowercase(), Entry::new(name, value));
}
