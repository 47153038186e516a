//! The type of value that each key of the schema takes, so that a value of another type is not dropped unseen.

use super::reader::Reader;
use crate::azure::expr::{Expr, Value, logic};
use crate::azure::template::{Entry, Kind, Node};
use crate::base::finding::{Difference, Finding};

#[derive(Clone, Copy)]
enum Shape {
    Text,
    Boolean,
    Number,
    OneOf(&'static [&'static str]),
    /// One text, or a list of them.
    Texts,
    Mapping,
    /// A mapping whose values are texts.
    Pairs,
    /// A text or a mapping.
    NoList,
}

/// `None` for the keys that are checked where they are read, and for those whose type depends on their place.
fn shape_of(key: &str) -> Option<Shape> {
    Some(match key.to_lowercase().as_str() {
        "stage"
        | "job"
        | "deployment"
        | "phase"
        | "name"
        | "displayname"
        | "condition"
        | "workingdirectory"
        | "erroractionpreference"
        | "artifact"
        | "path"
        | "vmimage"
        | "image"
        | "options"
        | "endpoint"
        | "cron"
        | "ref"
        | "source"
        | "branch"
        | "group"
        | "submodules"
        | "clean" => Shape::Text,
        "enabled" | "continueonerror" | "batch" | "always" | "autocancel" | "drafts" | "failonstderr" | "lfs"
        | "ignorelastexitcode" | "persistcredentials" | "fetchtags" | "mapdockersocket" | "readonly" => Shape::Boolean,
        "timeoutinminutes" | "canceltimeoutinminutes" | "retrycountontaskfailure" | "fetchdepth" | "parallel" => {
            Shape::Number
        }
        "lockbehavior" => Shape::OneOf(&["sequential", "runLatest"]),
        "dependson" | "demands" | "include" | "exclude" | "ports" | "volumes" | "increments" => Shape::Texts,
        "strategy" | "workspace" | "services" | "runonce" | "rolling" | "canary" | "predeploy" | "deploy"
        | "routetraffic" | "postroutetraffic" | "on" | "success" | "failure" => Shape::Mapping,
        "env" | "inputs" => Shape::Pairs,
        "pool" | "container" | "environment" | "target" | "matrix" => Shape::NoList,
        _ => return None,
    })
}

/// Azure's schema takes YAML 1.1's words for a boolean.
pub fn boolean(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "y" | "yes" | "on" => Some(true),
        "false" | "n" | "no" | "off" => Some(false),
        _ => None,
    }
}

pub(super) fn is_collection(node: &Node) -> bool {
    matches!(node.kind, Kind::List(_) | Kind::Map(_)) && !node.items().is_empty()
}

impl Shape {
    fn admits(self, value: &Node) -> bool {
        // What holds a macro or an expression is known only in the run.
        let constant = value.expr().and_then(|text| text.constant()).filter(|text| !text.contains('$'));
        match (self, &value.kind) {
            (_, Kind::Missing(_)) => true,
            _ if value.is_blank() || (value.expr().is_none() && value.items().is_empty()) => true,
            (Self::Text, Kind::Scalar(_)) | (Self::Mapping | Self::Pairs, Kind::Map(_)) => true,
            (Self::Texts | Self::NoList, Kind::Scalar(_)) | (Self::NoList, Kind::Map(_)) => true,
            (Self::Boolean, Kind::Scalar(_)) => constant.is_none_or(|text| boolean(&text).is_some()),
            (Self::Number, Kind::Scalar(_)) => constant.is_none_or(|text| Value::parse_number(&text).is_some()),
            (Self::OneOf(words), Kind::Scalar(_)) => {
                constant.is_none_or(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim())))
            }
            (Self::Texts, Kind::List(_)) => !value.items().iter().any(is_collection),
            _ => false,
        }
    }

    fn describe(self) -> String {
        match self {
            Self::Text => "a text".to_owned(),
            Self::Boolean => "`true` or `false`".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::OneOf(words) => format!("`{}`", words.join("` or `")),
            Self::Texts => "a text or a list of texts".to_owned(),
            Self::Mapping | Self::Pairs => "a mapping".to_owned(),
            Self::NoList => "a text or a mapping".to_owned(),
        }
    }
}

impl Reader<'_> {
    pub(super) fn check_shape(&mut self, entry: &Entry) {
        let Some(shape) = shape_of(&entry.key) else { return };
        self.check_against(entry, shape);
        if let Shape::Pairs = shape {
            self.check_pairs(&entry.value);
        }
    }

    pub(super) fn check_is_mapping(&mut self, entry: &Entry) {
        self.check_against(entry, Shape::Mapping);
    }

    /// For the inputs of a task, the variables of a leg and the like. A list of texts is taken as its lines.
    pub(super) fn check_pairs(&mut self, map: &Node) {
        for entry in map.entries().iter() {
            self.check_text(entry);
        }
    }

    pub(super) fn check_text(&mut self, entry: &Entry) {
        if !entry.value.alternatives().iter().all(|arm| Shape::Texts.admits(arm)) {
            self.report_shape(entry, Shape::Text);
        }
    }

    fn check_against(&mut self, entry: &Entry, shape: Shape) {
        let fits = match &entry.value.kind {
            Kind::Choice(_) => entry.value.alternatives().iter().all(|arm| shape.admits(arm)),
            _ => shape.admits(&entry.value),
        };
        if !fits {
            self.report_shape(entry, shape);
        }
    }

    fn report_shape(&mut self, entry: &Entry, shape: Shape) {
        let message =
            format!("`{}` must be {}, which Azure checks; what does not fit is left out", entry.key, shape.describe());
        let finding = Finding::new(Difference::VALUE_WRONG_TYPE, &entry.key_span, message);
        self.diagnostics.findings.push(finding.with_remedy("Check the value, and the indent of the lines below it."));
    }

    /// Reports each of `others` that a mapping has in the same runs as `key`, which is the one that counts.
    pub(super) fn check_alone(&mut self, map: &Node, key: &str, others: &[&str]) {
        let has_key = Expr::any(map.all(key).into_iter().map(|value| value.guard));
        for entry in
            map.entries().iter().filter(|entry| others.iter().any(|other| other.eq_ignore_ascii_case(&entry.key)))
        {
            if !entry.value.is_blank() && logic::can_hold(&has_key.and(&entry.value.guard)) {
                let message = format!("`{}` cannot stand beside `{key}`, and is left out", entry.key);
                self.report(Difference::KEY_CONFLICTS, &entry.key_span, message);
            }
        }
    }
}
