//! The expanded tree: YAML whose scalars may be residuals, and whose items and entries each carry a guard.

use std::borrow::Cow;
use std::sync::Arc;

use crate::azure::declared::Replaced;
use crate::azure::expr::{Expr, logic};
use crate::base::finding::Finding;
use crate::base::source::{Span, TemplateUse};
use crate::base::work;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    /// The runs in which this item, entry or alternative is there, of those that have its parent.
    pub guard: Expr,
    pub comments: Vec<String>,
    /// The templates that this step, job or stage came out of, innermost first.
    pub templates: Vec<Arc<TemplateUse>>,
    /// How the author wrote it, if `kind` is the long form that templates see of a typed parameter.
    short_form: Option<Arc<Kind>>,
    /// Roughly the nodes in it, counting shared ones each time, and long text as several.
    weight: usize,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Null stands for a value that is absent.
    Scalar(Expr),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
    /// Alternatives, not all of them scalars, whose guards exclude each other.
    Choice(Arc<[Node]>),
    Missing(Arc<Unexpanded>),
    Replaced(Arc<Replaced>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Arc<str>,
    pub key_span: Span,
    pub value: Node,
}

/// What could not be expanded.
#[derive(Debug)]
pub struct Unexpanded {
    pub todo: Finding,
    /// The item as far as it was expanded, if it is a use of a template.
    pub item: Option<Node>,
}

const BYTES_A_NODE: usize = 64;

impl Node {
    pub fn new(kind: Kind, span: Span) -> Self {
        let inside: usize = match &kind {
            Kind::Scalar(expr) => expr.size() - 1 + expr.text_bytes() / BYTES_A_NODE,
            Kind::List(nodes) | Kind::Choice(nodes) => nodes.iter().map(Self::weight).sum(),
            Kind::Map(entries) => {
                entries.iter().map(|entry| entry.value.weight() + entry.key.len() / BYTES_A_NODE).sum()
            }
            Kind::Missing(_) | Kind::Replaced(_) => 0,
        };
        Self {
            kind,
            span,
            guard: Expr::TRUE,
            comments: Vec::new(),
            templates: Vec::new(),
            short_form: None,
            weight: inside + 1,
        }
    }

    pub fn scalar(expr: Expr, span: &Span) -> Self {
        Self::new(Kind::Scalar(expr), span.clone())
    }

    pub fn list(items: Vec<Self>, span: &Span) -> Self {
        Self::new(Kind::List(items.into()), span.clone())
    }

    pub fn map(entries: Vec<Entry>, span: &Span) -> Self {
        Self::new(Kind::Map(entries.into()), span.clone())
    }

    pub fn missing(todo: Finding, item: Option<&Self>) -> Self {
        let span = todo.span.clone();
        Self::new(Kind::Missing(Arc::new(Unexpanded { todo, item: item.cloned() })), span)
    }

    /// The last of `nodes` whose guard holds, or null.
    pub fn last_of(mut nodes: Vec<Self>, span: &Span) -> Self {
        if let Some(last) = nodes.pop_if(|last| last.guard.is_true()) {
            return last;
        }
        let from = nodes.iter().rposition(|node| node.guard.is_true()).unwrap_or(0);
        let nodes = nodes.get(from..).unwrap_or_default();
        let span = nodes.first().map_or(span, |first| &first.span);
        let scalars: Option<Vec<&Expr>> = nodes.iter().map(Self::expr).collect();
        if let Some(values) = scalars {
            let chosen = nodes
                .iter()
                .zip(values)
                .fold(Expr::NULL, |earlier, (node, value)| node.guard.pick(value.clone(), earlier));
            return Self::scalar(logic::simplify(&chosen, &Expr::TRUE), span);
        }
        let (mut later, mut alternatives): (Expr, Vec<Self>) = (Expr::FALSE, Vec::new());
        for node in nodes.iter().rev() {
            let guard = logic::simplify(&node.guard.and(&later.negated()), &Expr::TRUE);
            alternatives.insert(0, Self { guard, ..node.clone() });
            later = later.or(&node.guard);
        }
        Self::new(Kind::Choice(alternatives.into()), span.clone())
    }

    /// This node with other content.
    pub fn with_kind(&self, kind: Kind) -> Self {
        let (guard, comments, templates) = (self.guard.clone(), self.comments.clone(), self.templates.clone());
        Self { guard, comments, templates, ..Self::new(kind, self.span.clone()) }
    }

    /// This node with content that means the same, and that [`Self::as_written`] takes back.
    pub fn with_long_form(&self, kind: Kind) -> Self {
        let short_form = self.short_form.clone().unwrap_or_else(|| Arc::new(self.kind.clone()));
        Self { short_form: Some(short_form), ..self.with_kind(kind) }
    }

    pub fn as_written(&self) -> Self {
        self.short_form.as_ref().map_or_else(|| self.clone(), |kind| self.with_kind(Kind::clone(kind)))
    }

    pub fn under(self, guard: &Expr) -> Self {
        Self { guard: guard.and(&self.guard), ..self }
    }

    pub fn unguarded(self) -> Self {
        Self { guard: Expr::TRUE, ..self }
    }

    pub fn weight(&self) -> usize {
        let comments: usize = self.comments.iter().map(|line| line.len() / BYTES_A_NODE + 1).sum();
        self.weight + self.guard.size() - 1 + comments
    }

    /// Puts comment lines above those that it has.
    pub fn comment(&mut self, lines: &[String]) {
        if !lines.is_empty() && lines.iter().all(|line| work::spend(work::NODE) && work::spend_on_text(line)) {
            self.comments.splice(0..0, lines.iter().cloned());
        }
    }

    pub fn expr(&self) -> Option<&Expr> {
        match &self.kind {
            Kind::Scalar(expr) => Some(expr),
            _ => None,
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, Kind::Map(_))
    }

    /// Nothing, as `key:` or a directive that gave no content leaves it.
    pub fn is_blank(&self) -> bool {
        match &self.kind {
            Kind::Scalar(expr) => expr.is_empty(),
            Kind::Map(entries) => entries.is_empty(),
            _ => false,
        }
    }

    /// The arms of a choice, or else this node, each with a guard from here.
    pub fn alternatives(&self) -> Vec<Self> {
        match &self.kind {
            Kind::Choice(arms) => {
                arms.iter().flat_map(|arm| arm.alternatives().into_iter().map(|node| node.under(&arm.guard))).collect()
            }
            _ => vec![self.clone().unguarded()],
        }
    }

    /// The items of a list, nested lists flattened. Anything else that is not blank is a list of itself.
    pub fn items(&self) -> Vec<Self> {
        let mut items: Vec<Self> = Vec::new();
        self.collect_items(&Expr::TRUE, &mut items);
        items
    }

    fn collect_items(&self, guard: &Expr, items: &mut Vec<Self>) {
        match &self.kind {
            Kind::List(nodes) | Kind::Choice(nodes) => {
                let first = items.len();
                nodes.iter().for_each(|node| node.collect_items(&guard.and(&node.guard), items));
                if let Some(item) = items.get_mut(first) {
                    item.comment(&self.comments);
                }
            }
            _ if self.is_blank() || guard.is_false() => {}
            _ => items.push(Self { guard: guard.clone(), ..self.clone() }),
        }
    }

    pub fn entries(&self) -> Cow<'_, [Entry]> {
        match &self.kind {
            Kind::Map(entries) => Cow::Borrowed(entries),
            Kind::Choice(arms) => arms
                .iter()
                .flat_map(|arm| arm.entries().iter().map(|entry| entry.under(&arm.guard)).collect::<Vec<_>>())
                .collect(),
            _ => Cow::Borrowed(&[]),
        }
    }

    /// Each value written for a key, in any letter case, with its guard.
    pub fn all(&self, key: &str) -> Vec<Self> {
        let entries = self.entries();
        work::spend(entries.len() / 8);
        entries.iter().filter(|entry| entry.key.eq_ignore_ascii_case(key)).map(|entry| entry.value.clone()).collect()
    }

    /// The value of a key. Where its guards may all fail, that is a choice with null.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.look_up(key).map(Cow::into_owned)
    }

    /// Like [`Self::get`], without a copy of a value that is there in every run.
    pub fn look_up(&self, key: &str) -> Option<Cow<'_, Self>> {
        if let Kind::Map(entries) = &self.kind {
            work::spend(entries.len() / 8);
            let last = entries.iter().rfind(|entry| entry.key.eq_ignore_ascii_case(key))?;
            if last.value.guard.is_true() {
                return Some(Cow::Borrowed(&last.value));
            }
        }
        let values = self.all(key);
        (!values.is_empty()).then(|| Cow::Owned(Self::last_of(values, &self.span)))
    }
}

impl Entry {
    pub fn new(key: &str, value: Node) -> Self {
        Self { key: key.into(), key_span: value.span.clone(), value }
    }

    pub fn under(&self, guard: &Expr) -> Self {
        self.with_value(self.value.clone().under(guard))
    }

    pub fn with_value(&self, value: Node) -> Self {
        Self { key: self.key.clone(), key_span: self.key_span.clone(), value }
    }
}
