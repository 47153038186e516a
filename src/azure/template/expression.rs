//! Evaluates template expressions, whose values may be lists and mappings.

use super::view::{self, Open, Reading};
use super::{Entry, Expander, Kind, Node, Predefined, Scope, broken_expression};
use crate::azure::expr::{self, Expr, Function as F, Type, Value, logic};
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::Span;
use crate::base::work;

impl Expander<'_> {
    pub(super) fn evaluate(&mut self, source: &str, span: &Span, scope: &Scope) -> Result<Node, Finding> {
        let expr = expr::parse(source).map_err(|error| broken_expression(&error, span))?;
        self.evaluate_parsed(&expr, span, scope)
    }

    /// For the condition of a directive.
    pub(super) fn evaluate_test(&mut self, source: &str, span: &Span, scope: &Scope) -> Result<Expr, Finding> {
        let expr = expr::parse(source).map_err(|error| broken_expression(&error, span))?;
        match scope.test_of_a_number(&expr) {
            Some(test) => Ok(test),
            None => Ok(as_test(&self.evaluate_parsed(&expr, span, scope)?)),
        }
    }

    fn evaluate_parsed(&mut self, expr: &Expr, span: &Span, scope: &Scope) -> Result<Node, Finding> {
        let value = self.value(expr, span, scope)?;
        work::spend(expr.size());
        match value.expr() {
            Some(expr) => self.charge(Node::scalar(logic::simplify(expr, &scope.known), span)),
            None => Ok(value),
        }
    }

    /// The values that `each` gives its variable.
    pub(super) fn iterate(&mut self, collection: &Node, span: &Span) -> Vec<Node> {
        let mut values: Vec<Node> = Vec::new();
        for collection in collection.alternatives() {
            let items: Vec<Node> = match &collection.kind {
                Kind::List(items) => items.to_vec(),
                Kind::Map(entries) => entries.iter().map(pair).collect(),
                Kind::Scalar(Expr::Value(text)) if !text.is_empty() => {
                    let message =
                        format!("`each` needs a list or a mapping, but gets `{text:.60}`, so it repeats nothing");
                    self.report(Difference::VALUE_WRONG_TYPE, span, message);
                    Vec::new()
                }
                Kind::Scalar(expr) => match logic::cases(expr)
                    .or_else(|| expr.args_of(F::Array).map(|_| vec![(Expr::TRUE, expr.clone())]))
                {
                    Some(cases) => cases
                        .iter()
                        .flat_map(|(guard, list)| {
                            list.args_of(F::Array)
                                .unwrap_or_default()
                                .iter()
                                .map(|item| Node::scalar(item.clone(), span).under(guard))
                        })
                        .collect(),
                    None => vec![Node::missing(self.diagnostics.unsettled(expr, span, "what `each` repeats"), None)],
                },
                _ => vec![collection.clone()],
            };
            values.extend(items.into_iter().map(|item| item.under(&collection.guard)));
        }
        values
    }

    fn value(&mut self, expr: &Expr, span: &Span, scope: &Scope) -> Result<Node, Finding> {
        let fail = |message: String| Err(Finding::new(Code::BadExpression, span, message));
        let Some((function, args)) = expr.as_call() else {
            let Expr::Name(name) = expr else { return Ok(Node::scalar(expr.clone(), span)) };
            return match (scope.loop_variable(name), &**name) {
                (Some(value), _) => Ok(value.clone()),
                (_, "parameters") => Ok(Node::map(scope.parameters.values().cloned().collect(), span)),
                (_, "variables") => Ok(Node::map(scope.variables.values().cloned().collect(), span)),
                _ => fail(format!("a template expression cannot see `{name}`")),
            };
        };
        if function.is_status() || function == F::Counter {
            return fail(format!("`{}` cannot be called in a template expression", function.name()));
        }
        if let (F::Index, [Expr::Name(context), key]) = (function, args)
            && ["parameters", "variables"].contains(&&**context)
            && scope.loop_variable(context).is_none()
            && let Some(names) = logic::cases(&as_scalar(&self.value(key, span, scope)?))
        {
            let mut look_up = |name: &str| {
                if &**context == "variables" {
                    self.variable(name, span, scope)
                } else {
                    self.parameter(name, span, scope)
                }
            };
            return Ok(Node::last_of(
                names.iter().map(|(guard, name)| look_up(&name.at_defaults()).under(guard)).collect(),
                span,
            ));
        }
        let mut values: Vec<Node> = Vec::new();
        for arg in args {
            let is_tested =
                matches!(function, F::And | F::Or | F::Not | F::Xor) || (function == F::Iif && values.is_empty());
            let value = match scope.test_of_a_number(arg) {
                Some(test) if is_tested => Node::scalar(test, span),
                _ => self.value(arg, span, scope)?,
            };
            if matches!(function, F::And | F::Or) && as_test(&value) == (function == F::Or).into() {
                return Ok(Node::scalar(as_test(&value), span));
            }
            values.push(value);
        }
        self.fix_numbers_handed_on(function, args, span, scope);
        if let Some(test) = self.comparison_of_a_number(function, (args, &values), span, scope) {
            return self.charge(Node::scalar(test, span));
        }
        if self.structure_uses.is_some() {
            if let Some(view) = view::derive(function, &values) {
                return Ok(Node::scalar(view, span));
            }
            self.close_those_in(function, &values, span);
        }
        let through_filter = function == F::Index && args.first().is_some_and(is_filtered);
        let result = match (function, values.as_slice()) {
            (F::Index, [list, key]) if through_filter => {
                let picked =
                    children(list).into_iter().map(|item| index(&item, &as_scalar(key), span).under(&item.guard));
                Node::list(picked.filter(|item| item.expr() != Some(&Expr::NULL)).collect(), span)
            }
            (F::Filter, [list]) if args.first().is_some_and(is_filtered) => {
                Node::list(children(list).iter().flat_map(children).collect(), span)
            }
            _ => apply(function, &values, span),
        };
        match result.expr().and_then(Expr::as_call) {
            Some((failed, args)) if failed == function && args.iter().all(|arg| arg.value().is_some()) => {
                fail(format!("`{}` fails on these values", Expr::call(function, args.to_vec())))
            }
            _ => self.charge(result),
        }
    }

    fn parameter(&mut self, name: &str, span: &Span, scope: &Scope) -> Node {
        if let Some(entry) = scope.parameters.get(&name.to_lowercase()) {
            return entry.value.clone();
        }
        if scope.declares_parameters {
            let finding = Finding::new(
                Difference::PARAMETER_NOT_DECLARED,
                span,
                format!("parameter `{name}` is not declared, and is taken as empty"),
            );
            self.diagnostics
                .findings
                .push(finding.suggesting(name, scope.parameters.values().map(|entry| &*entry.key)));
        }
        Node::scalar(Expr::NULL, span)
    }

    fn variable(&mut self, name: &str, span: &Span, scope: &Scope) -> Node {
        if let Some(entry) = scope.variables.get(&name.to_lowercase()) {
            return entry.value.clone();
        }
        let value = match (self.environment.predefined)(name) {
            Predefined::Value(value) => value,
            Predefined::Unset => Expr::NULL,
            Predefined::AzureOnly => {
                let message = format!("templates see `{name}` as empty");
                self.diagnostics.findings.push(Finding::new(Code::TemplateTimeValue, span, message).about(name));
                Expr::NULL
            }
        };
        Node::scalar(value, span)
    }
}

impl Scope {
    fn loop_variable(&self, name: &str) -> Option<&Node> {
        self.loop_variables.iter().rev().find(|(bound, _)| bound == name).map(|(_, value)| value)
    }
}

fn is_filtered(expr: &Expr) -> bool {
    matches!(expr.as_call(), Some((F::Filter, _)))
        || expr.args_of(F::Index).and_then(<[Expr]>::first).is_some_and(is_filtered)
}

fn pair(entry: &Entry) -> Node {
    let key = Entry::new("key", Node::scalar(Expr::text(&entry.key), &entry.key_span));
    Node::map(vec![key, Entry::new("value", entry.value.clone().unguarded())], &entry.key_span)
        .under(&entry.value.guard)
}

pub(super) fn children(node: &Node) -> Vec<Node> {
    match &node.kind {
        Kind::List(items) => items.to_vec(),
        Kind::Map(entries) => entries.iter().map(|entry| entry.value.clone()).collect(),
        Kind::Choice(arms) => {
            arms.iter().flat_map(|arm| children(arm).into_iter().map(|child| child.under(&arm.guard))).collect()
        }
        _ => Vec::new(),
    }
}

/// A node where only a scalar will do.
pub fn as_scalar(node: &Node) -> Expr {
    match &node.kind {
        Kind::Scalar(expr) => expr.clone(),
        Kind::List(_) => Expr::text("Array"),
        Kind::Choice(arms) => arms.iter().fold(Expr::NULL, |others, arm| arm.guard.pick(as_scalar(arm), others)),
        Kind::Missing(_) => Expr::NULL,
        Kind::Map(_) | Kind::Replaced(_) => Expr::text("Object"),
    }
}

pub fn as_test(node: &Node) -> Expr {
    as_scalar(node).truthy()
}

pub(super) fn index(base: &Node, key: &Expr, span: &Span) -> Node {
    let found: Vec<Node> = match &base.kind {
        Kind::Scalar(list) if list.ty() == Type::Any => {
            return Node::scalar(Expr::call(F::Index, vec![list.clone(), key.clone()]), span);
        }
        Kind::Choice(arms) => arms.iter().map(|arm| index(arm, key, span).under(&arm.guard)).collect(),
        Kind::Map(entries) => {
            work::spend(entries.len() / 4);
            let name = key.constant();
            let is_named = |entry: &Entry| {
                name.as_ref().map_or_else(
                    || key.stringified().is(&entry.key),
                    |name| entry.key.eq_ignore_ascii_case(name).into(),
                )
            };
            let named =
                entries.iter().map(|entry| (is_named(entry), entry)).filter(|(is_named, _)| !is_named.is_false());
            named.map(|(is_named, entry)| entry.value.clone().under(&is_named)).collect()
        }
        Kind::List(items) => {
            let at = |(position, item): (Expr, &Node)| item.clone().under(&position.equals(key));
            positions(items).zip(items.iter()).map(at).filter(|item| !item.guard.is_false()).collect()
        }
        _ => Vec::new(),
    };
    let mut found = Node::last_of(found, span);
    found.comments.clear();
    found
}

/// How many items are there before each one, and then how many there are in all.
fn positions(items: &[Node]) -> impl Iterator<Item = Expr> {
    let step = |count: &mut Expr, guard: Option<&Expr>| {
        let next = count.rewrite(&mut |part| match part {
            Expr::Value(number @ Value::Number(_)) => {
                number.as_index().map(|count| Expr::Value(Value::count(count + 1)))
            }
            _ => (part.ty() == Type::Bool).then(|| part.clone()),
        });
        let next = guard.unwrap_or(&Expr::FALSE).pick(next, count.clone());
        Some(std::mem::replace(count, next))
    };
    items.iter().map(|item| Some(&item.guard)).chain([None]).scan(Expr::Value(Value::count(0)), step)
}

pub(super) fn apply(function: F, args: &[Node], span: &Span) -> Node {
    let is_collection = |node: &Node| node.expr().is_none();
    let scalar = match (function, args) {
        (F::Index, [base, key]) => return index(base, &as_scalar(key), span),
        (F::Filter, [collection]) => return Node::list(children(collection), span),
        (F::Iif, [test, then, otherwise]) if is_collection(then) || is_collection(otherwise) => {
            return Node::last_of(vec![otherwise.clone(), then.clone().under(&as_test(test))], span);
        }
        (F::Coalesce, _) if args.iter().any(is_collection) => {
            let if_given = |arg: &Node| arg.clone().under(&as_scalar(arg).stringified().truthy());
            return Node::last_of(args.iter().rev().map(if_given).filter(|arg| !arg.guard.is_false()).collect(), span);
        }
        (F::Length, [collection]) if is_collection(collection) => {
            positions(&children(collection)).last().unwrap_or(Expr::NULL)
        }
        (F::ContainsValue, [collection, wanted]) if is_collection(collection) => Expr::any(
            children(collection).iter().map(|item| item.guard.and(&as_scalar(wanted).equals(&as_scalar(item)))),
        ),
        (F::Join, [glue, list]) if is_collection(list) => {
            let text = |item: &Node| item.expr().cloned().unwrap_or(Expr::NULL);
            joined(&as_scalar(glue), children(list).iter().map(|item| (item.guard.clone(), text(item))))
        }
        (F::ConvertToJson, [value]) => json(value, 0),
        _ => Expr::call(function, args.iter().map(as_scalar).collect()),
    };
    Node::scalar(scalar, span)
}

fn joined(glue: &Expr, items: impl Iterator<Item = (Expr, Expr)>) -> Expr {
    let (mut any_before, mut parts): (Expr, Vec<Expr>) = (Expr::FALSE, Vec::new());
    for (guard, text) in items {
        parts.push(guard.pick(Expr::concat([any_before.pick(glue.clone(), Expr::text("")), text]), Expr::text("")));
        any_before = any_before.or(&guard);
    }
    Expr::concat(parts)
}

/// As `convertToJson` writes it: indented by two.
pub fn json(node: &Node, depth: usize) -> Expr {
    if !work::spend(work::NODE) {
        return Expr::NULL;
    }
    let line = |depth: usize| Expr::text(format!("\n{}", "  ".repeat(depth)));
    let quoted = |text: Expr| Expr::call(F::ConvertToJson, vec![text]);
    let member = |key: Option<&str>, value: &Node| {
        let key = key.map_or(Expr::NULL, |key| Expr::concat([quoted(Expr::text(key)), Expr::text(": ")]));
        (value.guard.clone(), Expr::concat([line(depth + 1), key, json(value, depth + 1)]))
    };
    let (open, members, close): (&str, Vec<(Expr, Expr)>, &str) = match &node.kind {
        Kind::List(items) => ("[", items.iter().map(|item| member(None, item)).collect(), "]"),
        Kind::Map(entries) => ("{", entries.iter().map(|entry| member(Some(&entry.key), &entry.value)).collect(), "}"),
        Kind::Choice(arms) => {
            return arms.iter().fold(Expr::text("null"), |others, arm| arm.guard.pick(json(arm, depth), others));
        }
        Kind::Scalar(array) if let Some(items) = array.args_of(F::Array) => {
            ("[", items.iter().map(|item| member(None, &Node::scalar(item.clone(), &node.span))).collect(), "]")
        }
        _ if let Some(open) = Open::of(node).filter(|_| depth == 0) => return open.read_as(Reading::Json),
        _ => return quoted(as_scalar(node)),
    };
    let last_line = if members.is_empty() { Expr::NULL } else { line(depth) };
    Expr::concat([Expr::text(open), joined(&Expr::text(","), members.into_iter()), last_line, Expr::text(close)])
}
