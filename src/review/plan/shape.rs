//! Tells from a shared file on disk whether an input takes a list, a mapping or plain text.

use crate::actions::{self as gh, Context, Expr};
use crate::base::yaml::Node;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Text,
    List,
    Mapping,
}

impl Shape {
    pub fn of_text(text: &str) -> Self {
        match serde_json::from_str(text) {
            Ok(serde_json::Value::Array(_)) => Self::List,
            Ok(serde_json::Value::Object(_)) => Self::Mapping,
            _ => Self::Text,
        }
    }

    /// By how the file reads the input, or else by its default. `None` if it does not read it.
    pub fn of_input(file: &Node, (name, input): (&str, &Node)) -> Option<Self> {
        let by_default = input.get("default").and_then(Node::text).map_or(Self::Text, Self::of_text);
        let by_reading = expressions(file).iter().filter_map(|expr| Self::read_in(expr, name)).max()?;
        Some(if by_reading == Self::Mapping { by_reading } else { by_reading.max(by_default) })
    }

    fn read_in(expr: &Expr, name: &str) -> Option<Self> {
        let is_the_input =
            |expr: &Expr| matches!(expr.as_context(), Some(Context::Input(read)) if read.eq_ignore_ascii_case(name));
        let is_its_json = |expr: &Expr| matches!(expr, Expr::Call(function, args) if function == "fromJSON" && args.iter().any(is_the_input));
        match expr {
            Expr::Index(base, key) if is_its_json(base) && matches!(**key, Expr::Text(_)) => Some(Self::Mapping),
            _ if is_its_json(expr) => Some(Self::List),
            _ if is_the_input(expr) => Some(Self::Text),
            _ => expr.children().filter_map(|part| Self::read_in(part, name)).max(),
        }
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::Text => "plain text",
            Self::List => "a list",
            Self::Mapping => "a mapping",
        }
    }
}

/// A condition may stand without braces, so each text is also tried as a whole.
pub fn expressions(node: &Node) -> Vec<Expr> {
    let pieces = node.text().into_iter().flat_map(|text| text.split("${{"));
    let own = pieces.filter_map(|piece| gh::parse(piece.split("}}").next()?));
    let children = node.items().iter().chain(node.entries().iter().map(|(_, value)| value));
    own.chain(children.flat_map(expressions)).collect()
}
