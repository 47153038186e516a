//! The values that parameters get: from a caller, from the user, or left open.

use std::sync::Arc;

use super::declaration::Declaration;
use super::walk::Section;
use super::{Entry, Expander, Node, Scope, structures, typed, untyped};
use crate::azure::declared::Parameter;
use crate::azure::expr::{Expr, Source, Symbol, Trust, Type, Value};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::Span;
use crate::base::{work, yaml};

/// Whether the file can only be a template: it has no key of an entry pipeline, and a parameter that no trigger could fill.
pub fn marks_a_template(tree: &yaml::Node) -> bool {
    let entry_keys = ["trigger", "pr", "schedules", "resources", "name", "pool", "extends"];
    let is_required =
        |declaration: &yaml::Node| declaration.get("default").is_none() && declaration.get("values").is_none();
    entry_keys.iter().all(|key| tree.get(key).is_none())
        && tree.get("parameters").is_some_and(|list| !list.entries().is_empty() || list.items().iter().any(is_required))
}

impl Expander<'_> {
    pub(super) fn bind_root_parameters(
        &mut self,
        tree: &yaml::Node,
        scope: &mut Scope,
    ) -> Result<Vec<Parameter>, Finding> {
        let is_template = marks_a_template(tree);
        let mut open: Vec<Parameter> = Vec::new();
        for declaration in self.declarations(tree, scope)? {
            let Declaration { name, span, .. } = &declaration;
            if scope.parameters.contains_key(&name.to_lowercase()) {
                continue;
            }
            let given = self.environment.given.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
            let value = match (given, declaration.scalar_type()) {
                (Some((_, text)), _) => self.given_value(&declaration, text, scope)?,
                (None, None)
                    if self.structure_uses.is_some()
                        && !self.environment.frozen.contains_key(name)
                        && let Some(symbol) = structures::open_structure(&declaration).map(Arc::new) =>
                {
                    open.push(declaration.as_parameter(&symbol));
                    Node::scalar(Expr::Symbol(symbol), span)
                }
                (None, None) => self.frozen_structure(&declaration),
                (None, Some(ty)) => {
                    let mut symbol = open_symbol(&declaration, ty, is_template);
                    if self.structure_uses.is_some() && !self.environment.frozen.contains_key(name) {
                        untyped::narrow(&mut symbol, &declaration, tree);
                    }
                    let symbol = Arc::new(symbol);
                    if let (Some(finding), Some(default)) = (self.environment.frozen.get(name), &symbol.default) {
                        self.diagnostics.findings.push(finding.clone());
                        Node::scalar(Expr::Value(default.clone()), span)
                    } else {
                        open.push(declaration.as_parameter(&symbol));
                        Node::scalar(Expr::Symbol(symbol), span)
                    }
                }
            };
            self.bind(&declaration, value, scope)?;
            work::check(span)?;
        }
        Ok(open)
    }

    fn given_value(&mut self, declaration: &Declaration, text: &str, scope: &mut Scope) -> Result<Node, Finding> {
        let Declaration { name, span, values, type_name, .. } = declaration;
        let refuse = |why: String| Finding::new(Code::BadParameter, span, format!("`--param {name}={text}` {why}"));
        if declaration.scalar_type().is_none() {
            let tree = yaml::parse(text).map_err(|error| refuse(format!("is not YAML: {}", error.message)))?;
            return self.walk(&placed_at(tree, span), scope, Section::Data);
        }
        if !values.is_empty() && !values.iter().any(|value| value.eq_ignore_ascii_case(text)) {
            return Err(refuse(format!("is not one of {}", values.join(", "))));
        }
        let value = declaration.read(text).ok_or_else(|| refuse(format!("is not a {type_name}")))?;
        Ok(Node::scalar(Expr::Value(value), span))
    }

    fn frozen_structure(&mut self, Declaration { name, span, default, .. }: &Declaration) -> Node {
        let why = match self.environment.frozen.contains_key(name) && self.structure_uses.is_some() {
            true => "which the template uses in a way that JSON cannot serve",
            false => "which cannot be an input",
        };
        let left_to_the_call = match name.replace('_', "").to_lowercase() {
            _ if default.is_some() || self.structure_uses.is_none() => None,
            name if name.ends_with("dependson") => Some((Node::list(Vec::new(), span), "needs")),
            name if name.ends_with("pool") => Some((Node::map(Vec::new(), span), "runs-on")),
            _ => None,
        };
        if let Some((empty, key)) = left_to_the_call {
            let message = format!("parameter `{name}` is taken as empty, since a call has `{key}` for it");
            self.diagnostics.findings.push(Finding::new(Code::FrozenParameter, span, message));
            return empty;
        }
        let Some(default) = default else {
            let message = format!("parameter `{name}` is a list or mapping, {why}, and it has no default");
            let finding = Finding::new(Code::MissingParameter, span, message);
            self.diagnostics.findings.push(finding.clone());
            return Node::missing(finding, None);
        };
        let message = format!("parameter `{name}` is a list or mapping, {why}, so it is fixed at its default");
        self.diagnostics.findings.push(Finding::new(Code::FrozenParameter, span, message));
        default.clone()
    }

    pub(super) fn bind_arguments(
        &mut self,
        tree: &yaml::Node,
        arguments: &Node,
        site: &Span,
        scope: &mut Scope,
    ) -> Result<(), Finding> {
        let declarations = self.declarations(tree, scope)?;
        let mut given: IndexMap<String, Vec<Entry>> = IndexMap::default();
        for entry in arguments.entries().iter() {
            given.entry(entry.key.to_lowercase()).or_default().push(entry.clone());
        }
        for declaration in &declarations {
            let entries = given.swap_remove(&declaration.name.to_lowercase()).unwrap_or_default();
            let first_value = || declaration.values.first().map(|value| Node::scalar(Expr::text(value), site));
            let default = declaration.default.clone().or_else(first_value);
            if entries.is_empty() && default.is_none() {
                let message =
                    format!("{} needs parameter `{}`, which is taken as empty", scope.file.name(), declaration.name);
                self.diagnostics.findings.push(Finding::new(Difference::ARGUMENT_MISSING, site, message));
            }
            for entry in &entries {
                self.check_value(declaration, &entry.value, &entry.key_span);
            }
            let candidates = default.into_iter().chain(entries.into_iter().map(|entry| entry.value));
            self.bind(declaration, Node::last_of(candidates.collect(), site), scope)?;
        }
        for (key, entries) in given {
            let Some(Entry { key: name, key_span, .. }) = entries.first().cloned() else { continue };
            if scope.declares_parameters {
                let finding = Finding::new(
                    Difference::PARAMETER_NOT_DECLARED,
                    &key_span,
                    format!("{} has no parameter `{name}`", scope.file.name()),
                );
                self.diagnostics
                    .findings
                    .push(finding.suggesting(&name, declarations.iter().map(|declared| declared.name.as_str())));
            }
            let value = Node::last_of(entries.into_iter().map(|entry| entry.value).collect(), site);
            let value = value.expr().map_or(value.clone(), |expr| Node::scalar(expr.stringified(), site));
            Arc::make_mut(&mut scope.parameters).insert(key, Entry::new(&name, value));
        }
        Ok(())
    }

    fn bind(&mut self, declaration: &Declaration, value: Node, scope: &mut Scope) -> Result<(), Finding> {
        let mut value = match (value.expr(), declaration.list_key()) {
            (Some(expr), _) => Node::scalar(declaration.convert(expr), &value.span),
            (None, Some(key)) => typed::long_form(&Node::list(self.include_all(&value, key, scope)?, &value.span)),
            (None, None) if ["step", "job", "deployment", "stage"].contains(&declaration.type_name.as_str()) => {
                typed::long_form(&value)
            }
            (None, None) => value,
        };
        value.comments.clear();
        let is_open_text = value.expr().is_some_and(|value| value.value().is_none() && value.ty() == Type::String);
        if is_open_text && declaration.scalar_type() == Some(Type::Number) {
            scope.numbers_as_text.push(declaration.name.to_lowercase());
        }
        Arc::make_mut(&mut scope.parameters)
            .insert(declaration.name.to_lowercase(), Entry::new(&declaration.name, value));
        Ok(())
    }
}

fn open_symbol(declaration: &Declaration, ty: Type, is_template: bool) -> Symbol {
    let mut symbol = Symbol::new(Source::Parameter, &declaration.name, ty);
    let written = declaration.default.as_ref().and_then(|default| default.expr()?.constant());
    let default = written.and_then(|text| declaration.read(&text));
    if ty != Type::Bool {
        let listed = declaration.values.iter().filter_map(|text| declaration.read(text));
        let mut seen: HashSet<String> = HashSet::default();
        let all = listed.chain(default.clone().filter(|_| !declaration.values.is_empty()));
        symbol.values = all.filter(|value| seen.insert(value.to_string().to_uppercase())).collect();
    }
    let listed = |default: Value| symbol.values.iter().find(|value| value.equals(&default)).cloned().unwrap_or(default);
    let implied =
        if ty == Type::Bool { (!is_template).then_some(Value::Bool(false)) } else { symbol.values.first().cloned() };
    symbol.default = default.map(listed).or(implied);
    symbol.trust = if symbol.values.is_empty() { Trust::Operator } else { Trust::Maintainer };
    symbol
}

/// Points a tree from the command line at the declaration, which is the nearest thing that has a place in a file.
pub(super) fn placed_at(node: yaml::Node, span: &Span) -> yaml::Node {
    let kind = match node.kind {
        yaml::Kind::List(items) => yaml::Kind::List(items.into_iter().map(|item| placed_at(item, span)).collect()),
        yaml::Kind::Map(entries) => yaml::Kind::Map(
            entries.into_iter().map(|(key, value)| (placed_at(key, span), placed_at(value, span))).collect(),
        ),
        scalar => scalar,
    };
    yaml::Node { kind, range: span.range.clone(), comments: Vec::new() }
}
