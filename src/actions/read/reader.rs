//! Reads the shapes that recur in a workflow: mappings, lists, text and expressions.

use std::sync::Arc;

use super::{Invalid, Unmodelled};
use crate::actions::{Expr, Key, Origin, Piece, Value, Values, parse};
use crate::base::collections::HashSet;
use crate::base::source::{SourceFile, Span};
use crate::base::yaml::{Kind, Node};

/// Each function of Actions, with the fewest and the most arguments that it takes.
const FUNCTIONS: [(&str, usize, usize); 13] = [
    ("always", 0, 0),
    ("cancelled", 0, 0),
    ("case", 3, usize::MAX),
    ("contains", 2, 2),
    ("endsWith", 2, 2),
    ("failure", 0, usize::MAX),
    ("format", 1, usize::MAX),
    ("fromJSON", 1, 1),
    ("hashFiles", 1, usize::MAX),
    ("join", 1, 2),
    ("startsWith", 2, 2),
    ("success", 0, usize::MAX),
    ("toJSON", 1, 1),
];

/// A value with the key that leads to it. An item of a list is its own key.
#[derive(Clone)]
pub struct Field<'a> {
    pub name: &'a str,
    pub key: &'a Node,
    pub node: &'a Node,
    pub path: String,
}

impl<'a> Field<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { name: "", key: node, node, path: String::new() }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.node.kind, Kind::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.node.kind, Kind::List(_))
    }

    pub fn is_null(&self) -> bool {
        self.plain().is_some_and(|text| ["", "~", "null", "Null", "NULL"].contains(&text))
    }

    pub fn has_expression(&self) -> bool {
        self.node.text().is_some_and(|text| text.contains("${{"))
    }

    /// A boolean or a number that is written without quotes.
    pub fn bare(&self) -> Option<Expr> {
        match self.plain()? {
            "true" | "True" | "TRUE" => Some(Expr::bare(true)),
            "false" | "False" | "FALSE" => Some(Expr::bare(false)),
            text => text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Expr::bare),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.node.entries().iter().any(|(key, _)| key.text() == Some(name))
    }

    fn plain(&self) -> Option<&'a str> {
        match &self.node.kind {
            Kind::Scalar { text, plain: true } => Some(text),
            _ => None,
        }
    }

    /// How a message names this place.
    fn label(&self) -> String {
        if self.path.is_empty() { "the file".to_owned() } else { format!("`{}`", self.path) }
    }
}

pub struct Reader {
    file: Arc<SourceFile>,
    pub errors: Vec<Invalid>,
    pub unmodelled: Vec<Unmodelled>,
    /// The job and the step that are being read.
    pub job: Option<String>,
    pub step: Option<usize>,
}

impl Reader {
    pub fn new(file: &Arc<SourceFile>) -> Self {
        Self { file: file.clone(), errors: Vec::new(), unmodelled: Vec::new(), job: None, step: None }
    }

    /// Records an error whose message continues the name of the field.
    pub fn refuse(&mut self, field: &Field, problem: &str) {
        let message = format!("{} {problem}", field.label());
        self.errors.push(Invalid { message, range: field.key.range.clone() });
    }

    pub fn refuse_unknown(&mut self, field: &Field) {
        self.refuse(field, "is not a key that GitHub allows here");
    }

    pub fn require(&mut self, field: &Field, name: &str) {
        if field.is_map() && !field.has(name) {
            self.refuse(field, &format!("has no `{name}`"));
        }
    }

    pub fn list_as_unmodelled(&mut self, field: &Field) {
        let (path, value) = (field.path.clone(), field.node.clone());
        self.unmodelled.push(Unmodelled { path, job: self.job.clone(), step: self.step, value });
    }

    pub fn origin(&self, field: &Field) -> Origin {
        let range = field.key.range.start..field.node.range.end.max(field.key.range.end);
        Origin { span: Some(Span::new(&self.file, range)), ..Origin::default() }
    }

    /// The entries of a mapping. One that an expression computes, or whose key it computes, is unmodelled.
    pub fn entries<'a>(&mut self, field: &Field<'a>) -> Vec<Field<'a>> {
        if !field.is_map() {
            self.expect_expression(field, "must be a mapping");
        }
        // The YAML parser has put the entries of `<<: *anchor` in its place. They are written before the mapping.
        let is_alias = self.file.text.get(field.node.range.clone()).is_some_and(|written| written.starts_with('*'));
        let start = field.node.range.start;
        if !is_alias && field.node.entries().iter().any(|(key, _)| key.range.start < start) {
            self.refuse(field, "has the merge key `<<`, which GitHub does not read");
        }
        let mut seen: HashSet<String> = HashSet::default();
        let mut entries: Vec<Field> = Vec::new();
        for (key, node) in field.node.entries() {
            let name = key.text().unwrap_or_default();
            let path = if field.path.is_empty() { name.to_owned() } else { format!("{}.{name}", field.path) };
            let entry = Field { name, key, node, path };
            if name.is_empty() {
                self.refuse(field, "has a key that is empty or not text");
            } else if name.contains("${{") {
                self.list_as_unmodelled(&entry);
            } else if seen.insert(name.to_uppercase()) {
                entries.push(entry);
            } else {
                self.refuse(&entry, "is given twice");
            }
        }
        entries
    }

    /// Like `entries`, for a key that may have no value.
    pub fn optional_entries<'a>(&mut self, field: &Field<'a>) -> Vec<Field<'a>> {
        if field.is_null() { Vec::new() } else { self.entries(field) }
    }

    pub fn items<'a>(&mut self, field: &Field<'a>) -> Vec<Field<'a>> {
        if !field.is_list() {
            self.expect_expression(field, "must be a list");
        }
        let item = |(index, node)| Field { name: "", key: node, node, path: format!("{}[{index}]", field.path) };
        field.node.items().iter().enumerate().map(item).collect()
    }

    pub fn one_or_items<'a>(&mut self, field: &Field<'a>) -> Vec<Field<'a>> {
        if field.is_list() { self.items(field) } else { vec![field.clone()] }
    }

    fn expect_expression(&mut self, field: &Field, problem: &str) {
        if field.has_expression() {
            self.value(field);
            self.list_as_unmodelled(field);
        } else {
            self.refuse(field, problem);
        }
    }

    /// A scalar as written, with any `${{ }}` left in it.
    pub fn text<'a>(&mut self, field: &Field<'a>) -> &'a str {
        match field.node.text() {
            Some(_) if field.is_null() => "",
            Some(text) => text,
            None => {
                self.refuse(field, "must be text");
                ""
            }
        }
    }

    /// A scalar for which the model has plain text. If the run computes it, it is also listed as unmodelled.
    pub fn constant(&mut self, field: &Field) -> String {
        let value = self.value(field);
        if let Some(text) = value.constant() {
            return text.to_owned();
        }
        self.list_as_unmodelled(field);
        value.to_string()
    }

    pub fn value(&mut self, field: &Field) -> Value {
        let mut rest = self.text(field);
        let mut value = Value::default();
        while let Some((before, after)) = rest.split_once("${{") {
            value.push(Piece::Text(before.to_owned()));
            let Some((source, after)) = split_at_closing_braces(after) else {
                self.refuse(field, "has a `${{` that is not closed");
                return value;
            };
            if let Some(expr) = self.expression(field, source) {
                value.push(Piece::Expr(expr));
            }
            rest = after;
        }
        value.push(Piece::Text(rest.to_owned()));
        value
    }

    /// Like `value`, where a boolean or a number keeps its type.
    pub fn typed_value(&mut self, field: &Field) -> Value {
        match field.bare() {
            Some(bare) => bare.into(),
            None => self.value(field),
        }
    }

    pub fn typed(&mut self, field: &Field) -> Expr {
        self.typed_value(field).to_expr()
    }

    /// A setting that takes a number or a boolean, where GitHub refuses text, even `'5'`.
    pub fn number_or_boolean(&mut self, field: &Field) -> Expr {
        if field.node.text().is_some() && field.bare().is_none() && !field.has_expression() {
            self.refuse(field, "must not be text: write a number, `true`, `false` or an expression, without quotes");
        }
        self.typed(field)
    }

    pub fn values(&mut self, field: &Field) -> Values {
        self.entries(field).iter().map(|entry| (entry.name.to_owned(), self.value(entry))).collect()
    }

    /// An `if`, whose expression needs no braces. An empty one is the same as none.
    pub fn condition(&mut self, field: &Field, key: Key) -> Option<Expr> {
        let condition = if field.has_expression() || field.bare().is_some() {
            self.typed(field)
        } else {
            let source = Some(self.text(field)).filter(|source| !source.trim().is_empty())?;
            self.expression(field, source)?
        };
        self.check_contexts(field, key, [&condition]);
        Some(condition)
    }

    pub fn check_contexts<'a>(&mut self, field: &Field, key: Key, exprs: impl IntoIterator<Item = &'a Expr>) {
        if let Some(expr) = exprs.into_iter().find(|expr| !key.admits(expr)) {
            self.refuse(field, &format!("reads a context that is not available there: `{expr}`"));
        }
    }

    pub fn check_id(&mut self, field: &Field, id: &str) {
        let starts_well = id.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || letter == '-';
        if !starts_well || id.starts_with("__") || !id.chars().all(is_allowed) {
            self.refuse(field, "is no valid id: use letters, digits, `_` and `-`, and start with a letter");
        }
    }

    fn expression(&mut self, field: &Field, source: &str) -> Option<Expr> {
        let Some(expr) = parse(source) else {
            self.refuse(field, &format!("has an expression that is not valid: `{}`", source.trim()));
            return None;
        };
        if let Some(problem) = wrong_call(&expr) {
            self.refuse(field, &problem);
        }
        Some(expr)
    }
}

/// Splits around the first `}}` that is not inside a string literal.
fn split_at_closing_braces(text: &str) -> Option<(&str, &str)> {
    let mut in_string = false;
    for (offset, letter) in text.char_indices() {
        if letter == '\'' {
            in_string = !in_string;
        } else if !in_string && let Some(after) = text[offset..].strip_prefix("}}") {
            return Some((&text[..offset], after));
        }
    }
    None
}

fn wrong_call(expr: &Expr) -> Option<String> {
    if let Expr::Call(name, arguments) = expr {
        match FUNCTIONS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)) {
            None => return Some(format!("calls `{name}`, which is no function of Actions")),
            Some((_, fewest, most)) if !(*fewest..=*most).contains(&arguments.len()) => {
                return Some(format!("calls `{name}` with the wrong number of arguments"));
            }
            Some(_) => {}
        }
    }
    expr.children().find_map(wrong_call)
}
