//! Walks one file's YAML, evaluating its expressions and directives.

use super::chain::Chain;
use super::directive::{Directive, Segment, has_an_expression, segments};
use super::structures::copies_entries;
use super::view::Open;
use super::{Entry, Expander, Kind, Node, Scope};
use crate::azure::expr::{Expr, logic};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::Span;
use crate::base::yaml;

/// The part of a file that is being walked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// The top of a file, a stage or a job: a mapping that may define variables.
    Root,
    /// Directly in a `variables` block, where each definition is visible to the next.
    Variables,
    /// Within parameters, where nothing means anything until the receiver uses it.
    Data,
    Other,
}

/// What the entries of a mapping gave. Directives may give it list items instead of entries.
#[derive(Default)]
struct Content {
    entries: Vec<Entry>,
    items: Vec<Node>,
    is_list: bool,
}

impl Expander<'_> {
    pub(super) fn walk(&mut self, node: &yaml::Node, scope: &mut Scope, section: Section) -> Result<Node, Finding> {
        let span = scope.span(node);
        let walked = match &node.kind {
            yaml::Kind::Scalar { text, .. } => self.interpolate(text, &span, scope)?,
            yaml::Kind::List(items) => Node::list(self.list(items, scope, section)?, &span),
            yaml::Kind::Map(_) => {
                let content = self.mapping(node, scope, section, &mut None)?;
                self.joined(content, &span)
            }
        };
        self.charge(walked)
    }

    /// What a mapping's entries and directives gave, as one value.
    fn joined(&mut self, Content { entries, mut items, is_list }: Content, span: &Span) -> Node {
        if items.is_empty() && (!is_list || !entries.is_empty()) {
            return Node::map(entries, span);
        }
        let has_entries = Expr::any(entries.iter().map(|entry| entry.value.guard.clone()));
        let has_items = || Expr::any(items.iter().map(|item| item.guard.clone()));
        if !entries.is_empty() && (is_list || logic::can_hold(&has_entries.and(&has_items()))) {
            for item in &items {
                let message = "a directive among keys must give keys, so this is left out";
                self.report(Difference::VALUE_WRONG_TYPE, &item.span, message);
            }
            return Node::map(entries, span);
        }
        if is_list {
            return Node::list(items, span);
        }
        // One branch gives a text and another a mapping, as for `pool`.
        if !entries.is_empty() {
            items.push(Node::map(entries, span).under(&has_entries));
        }
        Node::last_of(items, span)
    }

    fn interpolate(&mut self, text: &str, span: &Span, scope: &Scope) -> Result<Node, Finding> {
        if !has_an_expression(text) {
            return Ok(Node::scalar(Expr::text(text), span));
        }
        let unclosed = || Finding::new(Code::BadExpression, span, "a `${{` has no closing `}}`");
        let segments = segments(text).ok_or_else(unclosed)?;
        if let [Segment::Expression(source)] = segments.as_slice() {
            let value = self.evaluate(source, span, scope)?;
            return Ok(match value.expr() {
                // The key is there, so the value is not absent.
                Some(expr) if *expr == Expr::NULL => Node::scalar(Expr::text(""), span),
                Some(expr) => Node::scalar(expr.clone(), span),
                None => value,
            });
        }
        let mut parts: Vec<Expr> = Vec::new();
        for segment in segments {
            parts.push(match segment {
                Segment::Literal(text) => Expr::text(text),
                Segment::Expression(source) => super::expression::as_scalar(&self.evaluate(source, span, scope)?),
            });
        }
        Ok(Node::scalar(Expr::concat(parts), span))
    }

    fn list(&mut self, items: &[yaml::Node], scope: &mut Scope, section: Section) -> Result<Vec<Node>, Finding> {
        let mut walked: Vec<Node> = Vec::with_capacity(items.len());
        let mut chain: Option<Chain> = None;
        for item in items {
            let span = scope.span(item);
            let inner = if section == Section::Data { section } else { Section::Other };
            let only_directives =
                !item.entries().is_empty() && item.entries().iter().all(|(key, _)| directive_of(key).is_some());
            let holds_lists = only_directives && item.entries().iter().any(|(_, body)| !body.items().is_empty());
            let mut given: Vec<Node> = if only_directives {
                let content = self.mapping(item, scope, if holds_lists { section } else { inner }, &mut chain)?;
                let guard = Expr::any(content.entries.iter().map(|entry| entry.value.guard.clone()));
                let merged = (!content.entries.is_empty()).then(|| Node::map(content.entries, &span).under(&guard));
                content.items.into_iter().chain(merged).collect()
            } else {
                chain = None;
                let node = self.walk(item, scope, inner)?;
                let is_expression = item.text().is_some_and(|text| text.starts_with("${{"));
                if is_expression { spliced(node) } else { vec![node] }
            };
            if let Some(first) = given.first_mut() {
                first.comment(&item.comments);
            }
            if section == Section::Variables && !holds_lists {
                given = self.declare_items(given, scope)?;
            }
            walked.extend(given);
            self.check_size(walked.len() * 2, &span)?;
        }
        Ok(walked)
    }

    fn mapping(
        &mut self,
        node: &yaml::Node,
        scope: &mut Scope,
        section: Section,
        chain: &mut Option<Chain>,
    ) -> Result<Content, Finding> {
        let has_scope =
            section == Section::Other && ["stage", "job", "deployment"].iter().any(|key| node.get(key).is_some());
        let outer_variables = has_scope.then(|| scope.variables.clone());
        let section = if has_scope { Section::Root } else { section };
        // Expressions see the variables of their scope wherever those are written.
        let variables = if section == Section::Root { node.get("variables") } else { None };
        let mut early: Option<Node> = variables.map(|block| self.walk(block, scope, Section::Variables)).transpose()?;
        let mut content = Content { entries: Vec::with_capacity(node.entries().len()), ..Content::default() };
        self.check_written_keys(node, scope);
        for (key, value) in node.entries() {
            if let Some(directive) = directive_of(key) {
                self.directive(directive, (key, value), scope, section, chain, &mut content)?;
                continue;
            }
            *chain = None;
            let Some(name) = key.text() else { continue };
            let is = |word: &str| name.eq_ignore_ascii_case(word);
            let inner = match section {
                Section::Root if is("parameters") && !has_scope => continue,
                _ if section == Section::Data || is("parameters") || is("inputs") => Section::Data,
                _ => Section::Other,
            };
            let mut walked = match early.take_if(|_| is("variables")) {
                Some(block) => block,
                None => self.walk(value, scope, inner)?,
            };
            if is("env")
                && inner == Section::Other
                && let Some(entries) = self.open_entries(&walked)
            {
                walked = Node::map(vec![entries], &walked.span);
            }
            let is_the_header =
                scope.depth == 0 && !has_scope && section == Section::Root && key.range.start == node.range.start;
            walked.comment(if is_the_header { &[] } else { &key.comments });
            let first_new = content.entries.len();
            if has_an_expression(name) {
                content.entries.extend(self.keyed(name, scope.span(key), walked, scope)?);
            } else {
                content.entries.push(Entry { key: name.trim().into(), key_span: scope.span(key), value: walked });
            }
            for entry in content.entries.iter().skip(first_new).filter(|_| section == Section::Variables) {
                scope.declare(&entry.key, &entry.value);
            }
        }
        if let Some(variables) = outer_variables {
            scope.variables = variables;
        }
        Ok(content)
    }

    /// An entry for each name that a key with an expression in it can have.
    fn keyed(&mut self, key: &str, key_span: Span, value: Node, scope: &Scope) -> Result<Vec<Entry>, Finding> {
        let name = super::expression::as_scalar(&self.interpolate(key, &key_span, scope)?);
        let entry = |name: String, value: Node| Entry { key: name.trim().into(), key_span: key_span.clone(), value };
        if let Some(name) = name.constant() {
            return Ok(vec![entry(name, value)]);
        }
        Ok(match logic::cases(&name) {
            Some(cases) => {
                cases.into_iter().map(|(guard, name)| entry(name.at_defaults(), value.clone().under(&guard))).collect()
            }
            None => vec![entry(
                name.at_defaults(),
                Node::missing(self.diagnostics.unsettled(&name, &key_span, "a key"), None),
            )],
        })
    }

    fn directive(
        &mut self,
        directive: Directive<'_>,
        (key, body): (&yaml::Node, &yaml::Node),
        scope: &mut Scope,
        section: Section,
        chain: &mut Option<Chain>,
        content: &mut Content,
    ) -> Result<(), Finding> {
        let span = scope.span(key);
        let (test, mut earlier): (Option<&str>, Chain) = match (directive, chain.take()) {
            (Directive::Insert, _) => return self.body(body, &Expr::TRUE, scope, section, content),
            (Directive::Each { variable, collection }, _) => {
                let collection = self.evaluate(collection, &span, scope)?;
                if let Some(entries) = self.open_entries(&collection).filter(|_| copies_entries(variable, body)) {
                    content.entries.push(entries);
                    return Ok(());
                }
                // Within parameters, the receiver could count or compare what the loop gives.
                let any_item = self.any_item(&collection, variable).filter(|_| section != Section::Data);
                for item in any_item.map_or_else(|| self.iterate(&collection, &span), |item| vec![item]) {
                    let guard = item.guard.clone();
                    if matches!(item.kind, Kind::Missing(_)) {
                        content.is_list |= body.entries().is_empty();
                        if content.is_list {
                            content.items.push(item)
                        } else {
                            content.entries.push(Entry::new(variable, item))
                        }
                        continue;
                    }
                    scope.loop_variables.push((variable.to_lowercase(), item.unguarded()));
                    self.body(body, &guard, scope, section, content)?;
                    scope.loop_variables.pop();
                    self.check_size((content.items.len() + content.entries.len()) * 2, &span)?;
                }
                return Ok(());
            }
            (Directive::If(test), _) => (Some(test), Chain::new()),
            (Directive::ElseIf(test), Some(earlier)) => (Some(test), earlier),
            (Directive::Else, Some(earlier)) => (None, earlier),
            (_, None) => {
                return Err(Finding::new(Code::BadExpression, &span, "no `if` comes right before this branch"));
            }
        };
        let first_finding = self.diagnostics.findings.len();
        let holds = match test {
            Some(source) if !earlier.is_settled() => self.evaluate_test(source, &span, scope)?,
            _ => Expr::TRUE,
        };
        let guard = logic::simplify(&earlier.branch(&holds), &scope.known);
        *chain = test.map(|_| earlier);
        for finding in self.diagnostics.findings.iter_mut().skip(first_finding).filter(|_| !guard.is_true()) {
            if finding.code == Code::TemplateTimeValue {
                let verb = if guard.is_false() { "leaves" } else { "may leave" };
                finding.message.push_str(&format!(", which {verb} out {}", outline(body)));
            }
        }
        let (first_item, first_entry) = (content.items.len(), content.entries.len());
        self.body(body, &guard, scope, section, content)?;
        let first_value = content.entries.get_mut(first_entry).map(|entry| &mut entry.value);
        if let Some(first) = content.items.get_mut(first_item).or(first_value) {
            first.comment(&key.comments);
        }
        Ok(())
    }

    fn body(
        &mut self,
        body: &yaml::Node,
        guard: &Expr,
        scope: &mut Scope,
        section: Section,
        content: &mut Content,
    ) -> Result<(), Finding> {
        content.is_list |= !body.items().is_empty();
        if guard.is_false() {
            self.check_unused(body, scope);
            return Ok(());
        }
        let node = scope.assuming(guard, |scope| self.walk(body, scope, section))?;
        for node in node.alternatives().into_iter().map(|node| node.under(guard)) {
            match &node.kind {
                Kind::Map(entries) => content.entries.extend(entries.iter().map(|entry| entry.under(&node.guard))),
                Kind::List(items) => {
                    content.is_list = true;
                    content.items.extend(items.iter().map(|item| item.clone().under(&node.guard)));
                }
                _ if node.is_blank() => {}
                _ if let Some(entries) =
                    self.open_entries(&node).filter(|_| Open::of(&node).is_some_and(Open::is_no_text)) =>
                {
                    content.entries.push(entries.under(&node.guard))
                }
                _ => content.items.push(node),
            }
            if section == Section::Variables && body.text().is_some() {
                content.entries.iter().for_each(|entry| scope.declare(&entry.key, &entry.value));
            }
        }
        Ok(())
    }
}

/// The names of the first few things in the body of a directive.
fn outline(body: &yaml::Node) -> String {
    const MOST_NAMED: usize = 3;
    let name_of = |item: &yaml::Node| {
        let named = ["displayName", "name"].into_iter().find_map(|key| item.get(key));
        let value =
            named.or(item.entries().first().map(|(key, value)| if value.text().is_some() { value } else { key }));
        format!("`{:.60}`", value.unwrap_or(item).text().and_then(|text| text.lines().next()).unwrap_or_default())
    };
    let names: Vec<String> =
        body.items().iter().chain(body.entries().iter().map(|(key, _)| key)).map(name_of).collect();
    let more = names.len().checked_sub(MOST_NAMED + 1).map(|more| format!(" and {} more", more + 1));
    names.into_iter().take(MOST_NAMED).collect::<Vec<String>>().join(", ") + &more.unwrap_or_default()
}

fn directive_of(key: &yaml::Node) -> Option<Directive<'_>> {
    Directive::of(key.text()?)
}

/// What `- ${{ x }}` adds to a list: the items of a list, and anything else as one item.
fn spliced(node: Node) -> Vec<Node> {
    let inside = |node: Node| match &node.kind {
        Kind::List(items) => items.iter().map(|item| item.clone().under(&node.guard)).collect(),
        _ => vec![node],
    };
    node.alternatives().into_iter().flat_map(inside).collect()
}
