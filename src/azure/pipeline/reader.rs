//! Reading the values that every level of a pipeline has: texts, conditions, variables, pools.

use std::sync::Arc;

use super::open_names::OpenNames;
use super::shapes::boolean;
use super::{Missing, Original, Pool, Variable, VariableKind, Written, succeeded};
use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::Function;
use crate::azure::expr::text::{self, Unparsed};
use crate::azure::expr::{Expr, logic};
use crate::azure::template::{self, Entry, Kind, Node, Unexpanded};
use crate::base::collections::IndexMap;
use crate::base::finding::{Difference, Finding, Topic};
use crate::base::source::Span;

pub struct Reader<'a> {
    pub diagnostics: &'a mut Diagnostics,
    pub open_names: OpenNames,
    /// The first error. Reading goes on after it, so that the methods need not return a `Result`.
    error: Option<Finding>,
}

pub fn written(item: &Node) -> Written {
    let mut comments = item.comments.clone();
    for entry in item.entries().iter() {
        comments.extend(comments_in(entry));
    }
    Written { guard: item.guard.clone(), span: item.span.clone(), comments, templates: item.templates.clone() }
}

pub fn original(item: &Node) -> Original {
    let item = item.clone();
    Original::new(move || template::print_item(&item))
}

pub fn unexpanded(Unexpanded { todo, item }: &Unexpanded) -> Arc<Missing> {
    let original = item.as_ref().map_or_else(|| Original::new(String::new), original);
    Arc::new(Missing { todo: todo.clone(), original })
}

/// The comments on and in an entry, unless what it holds has a place of its own in the workflow.
pub fn comments_in(entry: &Entry) -> Vec<String> {
    const WITH_OWN_PLACE: [&str; 9] =
        ["stages", "jobs", "phases", "steps", "matrix", "variables", "trigger", "pr", "schedules"];

    if entry.value.comments.is_empty() && entry.value.expr().is_some() {
        return Vec::new();
    }
    match entry.key.to_lowercase().as_str() {
        "variables" if entry.value.is_map() => entry.value.comments.clone(),
        "matrix" => entry.value.comments.clone(),
        "trigger" | "pr" if entry.value.expr().is_some_and(|value| value.is("none").is_true()) => {
            with_subject(entry, entry.value.comments.clone())
        }
        key if WITH_OWN_PLACE.contains(&key) => Vec::new(),
        _ => with_subject(entry, comments_inside(&entry.value)),
    }
}

/// A comment that stood beside a setting moves above the whole step or job, so it says what it stood beside.
pub fn with_subject(entry: &Entry, mut comments: Vec<String>) -> Vec<String> {
    const LONGEST_SUBJECT: usize = 60;
    // These stand for the whole step, job or variable.
    const HEADS: [&str; 17] = [
        "task",
        "script",
        "bash",
        "pwsh",
        "powershell",
        "checkout",
        "download",
        "publish",
        "template",
        "job",
        "deployment",
        "stage",
        "name",
        "displayName",
        "value",
        "group",
        "cron",
    ];
    if comments.is_empty() || HEADS.iter().any(|head| head.eq_ignore_ascii_case(&entry.key)) {
        return comments;
    }
    let (setting, beside) = (line_of(entry), comment_beside(entry));
    for comment in comments.iter_mut().filter(|comment| Some(comment.as_str()) == beside) {
        let setting = setting.strip_suffix(comment.as_str()).unwrap_or(setting).trim_end_matches([' ', '\t', '#', ':']);
        // A macro or an expression would mean nothing in the workflow.
        let is_readable = setting.len() <= LONGEST_SUBJECT && !setting.contains('$');
        *comment += &format!(" ({})", if is_readable { setting } else { &entry.key });
    }
    comments
}

/// From the entry's key to the end of that line.
fn line_of(entry: &Entry) -> &str {
    let rest = entry.key_span.file.text.get(entry.key_span.range.start..).unwrap_or_default();
    rest.lines().next().unwrap_or_default().trim_end()
}

/// What may be a comment on the line of the entry's key, without its `#`.
pub fn comment_beside(entry: &Entry) -> Option<&str> {
    line_of(entry).split_once(" #").map(|(_, comment)| comment).filter(|comment| !comment.is_empty())
}

pub fn comments_inside(node: &Node) -> Vec<String> {
    if node.expr().is_some() {
        return node.comments.clone();
    }
    let items = if let Kind::List(items) = &node.kind { &**items } else { &[] };
    let nested: Vec<String> =
        node.entries().iter().flat_map(comments_in).chain(items.iter().flat_map(comments_inside)).collect();
    [node.comments.clone(), nested].concat()
}

/// The node's scalar arms; null where it is a list or mapping.
pub fn scalar(node: &Node) -> Expr {
    if let Some(value) = node.expr() {
        return value.clone();
    }
    let arms = node.alternatives().into_iter().filter_map(|arm| Some((arm.guard.clone(), arm.expr()?.clone())));
    arms.fold(Expr::NULL, |others, (guard, value)| guard.pick(value, others))
}

pub fn text(map: &Node, key: &str) -> Expr {
    map.look_up(key).map_or(Expr::NULL, |node| scalar(&node))
}

/// A name, or a setting that is read before any run: with parameters at their defaults.
pub fn constant(map: &Node, key: &str) -> String {
    text(map, key).at_defaults().trim().to_owned()
}

pub fn flag(map: &Node, key: &str, default: bool) -> bool {
    boolean(&constant(map, key)).unwrap_or(default)
}

/// A value that Azure reads as a boolean, with words such as `yes` and `off` as `true` and `false`.
pub fn switch(value: Expr) -> Expr {
    match value.constant().filter(|text| text.to_lowercase().parse::<bool>().is_err()).and_then(|text| boolean(&text)) {
        Some(is_on) => Expr::text(is_on.to_string()),
        None => value,
    }
}

/// The entries of a mapping, one for each name. A value is null in the runs that lack it.
pub fn pairs(map: &Node) -> Vec<(String, Expr)> {
    pairs_where(map, &|_| true)
}

/// The [`pairs`] whose names pass the test.
pub fn pairs_where(map: &Node, is_wanted: &dyn Fn(&str) -> bool) -> Vec<(String, Expr)> {
    let entries = map.entries();
    let mut by_name: IndexMap<String, (&str, Vec<&Node>)> = IndexMap::default();
    for entry in entries.iter().filter(|entry| is_wanted(&entry.key)) {
        let (_, values) = by_name.entry(entry.key.to_lowercase()).or_insert_with(|| (&entry.key, Vec::new()));
        values.push(&entry.value);
    }
    let value = |values: &[&Node]| match values.last() {
        Some(last) if last.guard.is_true() => lines(last),
        _ => lines(&Node::last_of(values.iter().copied().cloned().collect(), &map.span)),
    };
    by_name.values().map(|(name, values)| ((*name).to_owned(), value(values))).collect()
}

/// A list where Azure wants text is taken as its lines.
fn lines(node: &Node) -> Expr {
    match &node.kind {
        Kind::List(_) => {
            let line = |item: &Node| item.guard.pick(Expr::concat([scalar(item), Expr::text("\n")]), Expr::text(""));
            Expr::concat(node.items().iter().map(line))
        }
        Kind::Map(entries) if entries.is_empty() => Expr::text(""),
        _ => scalar(node),
    }
}

pub fn pairs_of(map: &Node, key: &str) -> Vec<(String, Expr)> {
    map.look_up(key).map(|inner| pairs(&inner)).unwrap_or_default()
}

/// The items of a list, each null in the runs that lack it.
pub fn texts(map: &Node, key: &str) -> Vec<Expr> {
    super::items(map, key).iter().map(|item| item.guard.pick(scalar(item), Expr::NULL)).collect()
}

impl<'a> Reader<'a> {
    pub fn new(diagnostics: &'a mut Diagnostics) -> Self {
        Self { diagnostics, open_names: OpenNames::default(), error: None }
    }

    pub fn finish(self) -> Result<(), Finding> {
        self.open_names.report(self.diagnostics);
        self.error.map_or(Ok(()), Err)
    }

    pub fn report(&mut self, topic: impl Into<Topic>, span: &Span, message: impl Into<String>) {
        self.diagnostics.findings.push(Finding::new(topic, span, message));
    }

    /// Reports each key that is in none of the lists, and each value that is of the wrong type or was not expanded.
    pub fn check_keys(&mut self, map: &Node, known: &[&[&str]]) {
        let known = || known.iter().flat_map(|keys| keys.iter().copied());
        self.diagnostics.findings.extend(template::replaced_lists(&map.entries()));
        for entry in map.entries().iter() {
            let inner = entry.value.entries();
            let values = std::iter::once(&entry.value).chain(inner.iter().map(|inner| &inner.value));
            for value in values.filter(|_| &*entry.key != "variables") {
                if let Kind::Missing(missing) = &value.kind {
                    self.diagnostics.findings.push(missing.todo.clone());
                }
            }
            if known().any(|key| key.eq_ignore_ascii_case(&entry.key)) {
                self.check_shape(entry);
            } else if !matches!(entry.value.kind, Kind::Missing(_)) {
                let finding = Finding::new(
                    Difference::KEY_UNKNOWN,
                    &entry.key_span,
                    format!("`{}` means nothing here, and is left out", entry.key),
                );
                self.diagnostics.findings.push(finding.suggesting(&entry.key, known()));
            }
        }
    }

    /// Each constant that a text can be, for a value that decides what kind of thing is there.
    pub fn alternatives(&mut self, value: &Expr, span: &Span, what: &str) -> Result<Vec<(Expr, String)>, Finding> {
        let cases = logic::cases(value).ok_or_else(|| self.diagnostics.unsettled(value, span, what))?;
        Ok(cases.into_iter().map(|(guard, value)| (guard, value.at_defaults().trim().to_owned())).collect())
    }

    /// A setting that Actions needs before the run, so that a parameter in it cannot stay open.
    pub fn settled(&mut self, map: &Node, key: &str) -> String {
        let value = text(map, key);
        if value.value().is_none() {
            self.diagnostics.freeze(&value, &map.span, &format!("`{key}`"));
        }
        constant(map, key)
    }

    fn parsed(&mut self, source: &Expr, blank: &Expr, span: &Span) -> Expr {
        // In `dependencies` the open text is most often a job's name, and jobs are named at the defaults.
        let has_names = || text::literals(source).any(|text| text.to_lowercase().contains("dependencies"));
        let open_names = &mut self.open_names;
        let mut settle = |before: &[Expr], part: &Expr, after: &[Expr]| {
            has_names().then(|| {
                open_names.add_word_around((before, part, after), span);
                Expr::text(part.at_defaults())
            })
        };
        let parsed = text::parse_text(source, blank, &mut settle).or_else(|unparsed| match unparsed {
            Unparsed::Open => {
                let todo = self.diagnostics.unsettled(source, span, "the wording of an expression");
                self.diagnostics.findings.push(todo);
                text::parse_text(&Expr::text(source.at_defaults()), blank, &mut |_, _, _| None).or(Ok(blank.clone()))
            }
            Unparsed::Broken(error) => Err(template::broken_expression(&error, span)),
        });
        parsed.unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            blank.clone()
        })
    }

    pub fn condition(&mut self, map: &Node) -> Expr {
        let Some(node) = map.look_up("condition") else { return succeeded() };
        let arms = logic::arms(&scalar(&node)).into_iter().map(|(guard, source)| {
            let source = text::runtime_source(&source).unwrap_or(source);
            (guard, self.parsed(&source, &succeeded(), &node.span))
        });
        let condition = logic::select(arms.collect::<Vec<_>>().into_iter());
        let statuses = condition.walk().filter_map(Expr::as_call).filter(|(function, _)| function.is_status());
        for name in statuses.flat_map(|(_, names)| names) {
            self.open_names.add_reference(name, &node.span, "which job or stage a condition tests");
        }
        condition
    }

    /// A text that may be one `$[ ]`.
    pub fn runtime(&mut self, value: &Expr, span: &Span) -> Expr {
        if !text::literals(value).any(|text| text.contains("$[")) {
            return value.clone();
        }
        let arms = logic::arms(value).into_iter().map(|(guard, arm)| match text::runtime_source(&arm) {
            Some(source) => (guard, self.parsed(&source, &Expr::text(""), span).stringified()),
            None => (guard, arm),
        });
        logic::select(arms.collect::<Vec<_>>().into_iter())
    }

    pub fn runtime_text(&mut self, map: &Node, key: &str) -> Expr {
        map.get(key).map_or(Expr::NULL, |node| self.runtime(&scalar(&node), &node.span))
    }

    pub fn dependencies(&mut self, map: &Node) -> Vec<(Expr, String)> {
        let mut names: Vec<(Expr, String)> = Vec::new();
        for item in super::items(map, "dependsOn") {
            // A job whose name holds a parameter is named at the defaults, so its other spellings mean that job too.
            let name = scalar(&item);
            let is_choice = name.args_of(Function::Iif).is_some();
            let arms = if is_choice { logic::arms(&name) } else { vec![(Expr::TRUE, name)] };
            for (guard, name) in arms.into_iter().filter(|(_, name)| !name.is_empty()) {
                self.open_names.add_reference(&name, &item.span, "what a job or stage waits for");
                names.push((item.guard.and(&guard), name.at_defaults().trim().to_owned()));
            }
        }
        names
    }

    pub fn variables(&mut self, map: &Node) -> Vec<Variable> {
        let mut variables: Vec<Variable> = Vec::new();
        for item in map.all("variables").iter().flat_map(template::variable_list) {
            let mut add = |guard: &Expr, kind: VariableKind| {
                variables.push(Variable { written: Written { guard: item.guard.and(guard), ..written(&item) }, kind });
            };
            let value = item.get("value");
            match (&item.kind, value.as_ref().map(|value| &value.kind), item.get("name")) {
                (Kind::Missing(missing), ..) | (_, Some(Kind::Missing(missing)), _) => {
                    add(&Expr::TRUE, VariableKind::Missing(unexpanded(missing)))
                }
                _ if item.get("group").is_some() => {
                    self.check_keys(&item, &[&["group"]]);
                    add(&Expr::TRUE, VariableKind::Group(text(&item, "group")));
                }
                (_, _, Some(name)) => {
                    self.check_keys(&item, &[&["name", "value", "readonly"]]);
                    if let Some(value) = &value {
                        self.check_text(&Entry {
                            key: scalar(&name).at_defaults().into(),
                            key_span: name.span.clone(),
                            value: value.clone(),
                        });
                    }
                    let value = value.map_or(Expr::text(""), |value| self.runtime(&lines(&value), &value.span));
                    match self.alternatives(&scalar(&name), &name.span, "a variable's name") {
                        Ok(names) => {
                            for (guard, name) in names.into_iter().filter(|(_, name)| !name.is_empty()) {
                                add(&guard, VariableKind::Value { name, value: value.stringified() });
                            }
                        }
                        Err(todo) => self.diagnostics.findings.push(todo),
                    }
                }
                (Kind::Map(entries), ..) => {
                    self.check_pairs(&item);
                    for entry in entries.iter() {
                        let value = self.runtime(&lines(&entry.value), &entry.value.span).stringified();
                        add(&entry.value.guard, VariableKind::Value { name: entry.key.to_string(), value });
                    }
                }
                _ => self.report(
                    Difference::ITEM_UNKNOWN,
                    &item.span,
                    "this item of `variables` defines nothing, and is left out",
                ),
            }
        }
        variables
    }

    pub fn pool(&mut self, map: &Node, outer: &Pool) -> Pool {
        let Some(node) = map.get("pool").or_else(|| map.get("queue")) else { return outer.clone() };
        if map.get("pool").is_some() {
            self.check_alone(map, "pool", &["queue"]);
            self.check_keys(&node, &[&["name", "vmImage", "demands", "image", "os", "hostArchitecture", "type"]]);
        }
        let name = Expr::call(
            Function::Coalesce,
            vec![self.runtime_text(&node, "name"), self.runtime(&scalar(&node), &node.span)],
        );
        let image = self.runtime_text(&node, "vmImage");
        let is_given = Expr::any(node.alternatives().into_iter().map(|arm| match arm.expr() {
            Some(name) => arm.guard.and(&logic::is_present(name)),
            None => arm.guard.and(&Expr::any(arm.entries().iter().map(|entry| entry.value.guard.clone()))),
        }));
        let only_demands = name.is_empty() && image.is_empty();
        let own = if only_demands { Expr::FALSE } else { logic::simplify(&is_given, &Expr::TRUE) };
        let mut demands = texts(&node, "demands");
        let os = text(&node, "os");
        if !os.is_empty() {
            demands.push(Expr::concat([Expr::text("Agent.OS -equals "), os]));
        }
        Pool {
            span: node.span,
            name: own.pick(name, outer.name.clone()),
            image: own.pick(image, outer.image.clone()),
            demands,
        }
    }
}
