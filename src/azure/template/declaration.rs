//! The parameters that a file declares, and whether a value fits one.

use std::sync::Arc;

use super::walk::Section;
use super::{Expander, Kind, Node, Scope};
use crate::azure::declared::Parameter;
use crate::azure::expr::{Expr, Symbol, Type, Value, logic};
use crate::base::collections::HashSet;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::Span;
use crate::base::{limits, yaml};

const KEYS: [&str; 5] = ["name", "displayName", "type", "default", "values"];
#[rustfmt::skip]
const TYPES: [&str; 21] = [
    "string", "number", "boolean", "object", "legacyObject", "stringList", "step", "stepList", "job", "jobList",
    "deployment", "deploymentList", "stage", "stageList", "container", "containerList", "environment", "filePath",
    "pool", "secureFile", "serviceConnection",
];

pub struct Declaration {
    pub name: String,
    /// In lower case; empty if none is written.
    pub type_name: String,
    pub default: Option<Node>,
    pub values: Vec<String>,
    pub display_name: Option<String>,
    pub comments: Vec<String>,
    pub span: Span,
}

impl Declaration {
    pub fn scalar_type(&self) -> Option<Type> {
        match self.type_name.as_str() {
            "boolean" => Some(Type::Bool),
            "number" => Some(Type::Number),
            "" | "string" if self.default.as_ref().is_some_and(|default| default.expr().is_none()) => None,
            "" | "string" | "environment" | "filepath" | "pool" | "securefile" | "serviceconnection" => {
                Some(Type::String)
            }
            _ => None,
        }
    }

    pub fn as_parameter(&self, symbol: &Arc<Symbol>) -> Parameter {
        let (display_name, comments) = (self.display_name.clone(), self.comments.clone());
        Parameter { symbol: symbol.clone(), display_name, comments, span: self.span.clone() }
    }

    /// `None` if the text is no value of the declared type.
    pub fn read(&self, text: &str) -> Option<Value> {
        match self.scalar_type()? {
            Type::Bool => text.trim().to_lowercase().parse().ok().map(Value::Bool),
            Type::Number => Value::parse_number(text),
            _ => Some(Value::text(text)),
        }
    }

    fn allows(&self, text: &str) -> bool {
        let listed =
            |value: Value| self.values.iter().filter_map(|text| self.read(text)).any(|listed| listed.equals(&value));
        self.read(text).is_some_and(listed)
    }

    pub fn convert(&self, expr: &Expr) -> Expr {
        match (self.scalar_type(), expr.constant()) {
            (None, Some(text)) if ["null", "~"].contains(&text.as_str()) => Expr::NULL,
            (None, _) => expr.clone(),
            (Some(Type::Bool), Some(text)) if text.is_empty() => Expr::FALSE,
            (_, Some(text)) => Expr::Value(self.read(&text).unwrap_or_else(|| Value::text(&text))),
            (Some(Type::Bool), _) => expr.stringified().is("true"),
            (Some(Type::String), _) => expr.stringified(),
            _ => self.choices_as_numbers(expr).unwrap_or_else(|| expr.clone()),
        }
    }

    /// For a text that is one of a few, all of which are numbers.
    fn choices_as_numbers(&self, expr: &Expr) -> Option<Expr> {
        let cases = logic::cases(expr).filter(|_| expr.ty() != Type::Number)?;
        let number = |(guard, text): (Expr, Expr)| Some((guard, Expr::Value(self.read(&text.constant()?)?)));
        Some(logic::select(cases.into_iter().map(number).collect::<Option<Vec<(Expr, Expr)>>>()?.into_iter()))
    }

    /// The list of a pipeline that the parameter's items belong in.
    pub fn list_key(&self) -> Option<&'static str> {
        match self.type_name.strip_suffix("list")? {
            "step" => Some("steps"),
            "job" | "deployment" => Some("jobs"),
            "stage" => Some("stages"),
            _ => None,
        }
    }
}

impl Expander<'_> {
    pub(super) fn declarations(&mut self, tree: &yaml::Node, scope: &mut Scope) -> Result<Vec<Declaration>, Finding> {
        let Some(written) = tree.get("parameters") else { return Ok(Vec::new()) };
        let block = self.walk(written, scope, Section::Data)?;
        scope.declares_parameters = matches!(block.kind, Kind::List(_));
        let plain = |name: &str, default: Option<Node>, source: &Node| Declaration {
            name: name.trim().to_owned(),
            type_name: String::new(),
            default,
            values: Vec::new(),
            display_name: None,
            comments: source.comments.clone(),
            span: source.span.clone(),
        };
        if !scope.declares_parameters {
            if block.expr().is_some_and(|text| !text.is_empty()) {
                self.report(
                    Difference::VALUE_WRONG_TYPE,
                    &block.span,
                    "`parameters` must be a list or a mapping, and is left out",
                );
            }
            return Ok(block
                .entries()
                .iter()
                .map(|entry| plain(&entry.key, Some(entry.value.clone()), &entry.value))
                .collect());
        }
        let declaration = |item: &Node| {
            let text = |key: &str| item.get(key)?.expr()?.constant();
            let values: Vec<String> = match item.get("values").map(|values| values.kind) {
                Some(Kind::List(values)) => values.iter().filter_map(|value| value.expr()?.constant()).collect(),
                _ => Vec::new(),
            };
            Some(Declaration {
                type_name: text("type").unwrap_or_default().to_lowercase(),
                values,
                display_name: text("displayName"),
                ..plain(&text("name")?, item.get("default"), item)
            })
        };
        let mut declarations: Vec<Declaration> = Vec::new();
        for item in block.items() {
            let Some(declared) = declaration(&item) else {
                self.report(
                    Difference::ITEM_UNKNOWN,
                    &item.span,
                    "this item of `parameters` has no `name`, and is left out",
                );
                continue;
            };
            self.check_declaration(&declared, &item);
            declarations.push(declared);
        }
        let mut names: HashSet<String> = HashSet::default();
        for again in declarations.iter().filter(|declared| !names.insert(declared.name.to_lowercase())) {
            let message = format!("parameter `{}` is declared twice, which Azure refuses", again.name);
            self.report(Difference::KEY_REPEATED, &again.span, message);
        }
        if let Some(long) = declarations.iter().find(|declared| declared.values.len() > limits::PARAMETER_VALUES) {
            let message = format!("parameter `{}` lists over {} values", long.name, limits::PARAMETER_VALUES);
            return Err(Finding::new(Code::LimitExceeded, &long.span, message));
        }
        Ok(declarations)
    }

    fn check_declaration(&mut self, declared: &Declaration, item: &Node) {
        for entry in item.entries().iter() {
            if !KEYS.iter().any(|key| key.eq_ignore_ascii_case(&entry.key)) {
                let message = format!("`{}` means nothing in a parameter's declaration, and is left out", entry.key);
                let finding = Finding::new(Difference::KEY_UNKNOWN, &entry.key_span, message);
                self.diagnostics.findings.push(finding.suggesting(&entry.key, KEYS));
            } else if &*entry.key == "values"
                && !entry.value.is_blank()
                && declared.values.len() != entry.value.items().len()
            {
                self.report(
                    Difference::VALUE_WRONG_TYPE,
                    &entry.key_span,
                    "`values` must be a list of texts; the rest is left out",
                );
            }
        }
        let type_name = &declared.type_name;
        if !type_name.is_empty() && !TYPES.iter().any(|known| known.eq_ignore_ascii_case(type_name)) {
            let message =
                format!("`{type_name}` is no type of parameter, so `{}` is taken for an object", declared.name);
            let finding = Finding::new(Difference::VALUE_WRONG_TYPE, &declared.span, message);
            self.diagnostics.findings.push(finding.suggesting(type_name, TYPES));
        }
        if let Some(default) = &declared.default {
            self.check_value(declared, default, &declared.span);
        }
    }

    /// Reports a default or an argument that Azure refuses. The value is used all the same.
    pub(super) fn check_value(&mut self, declared: &Declaration, value: &Node, at: &Span) {
        let Declaration { name, type_name, values, .. } = declared;
        let is_scalar_type = ["string", "number", "boolean"].contains(&type_name.as_str());
        let invalid = Difference::PARAMETER_VALUE_INVALID;
        let (topic, why) = match (&value.kind, value.expr().and_then(Expr::constant)) {
            _ if value.is_blank() => return,
            (Kind::List(_) | Kind::Map(_), _) if is_scalar_type => {
                (invalid, format!("a list or mapping, not a {type_name}"))
            }
            (_, Some(text)) if is_scalar_type && declared.read(&text).is_none() => {
                let topic = if type_name == "number" { Difference::PARAMETER_IS_NO_NUMBER } else { invalid };
                (topic, format!("`{text:.60}`, which is not a {type_name}"))
            }
            (_, Some(text)) if is_scalar_type && !values.is_empty() && !declared.allows(&text) => {
                (invalid, format!("`{text:.60}`, which is not one of its `values`"))
            }
            _ => return,
        };
        let finding = Finding::new(topic, at, format!("parameter `{name}` gets {why}; Azure refuses that"));
        self.diagnostics.findings.push(finding.with_remedy("Give a value that the parameter allows."));
    }
}
