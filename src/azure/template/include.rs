//! Replaces `template:` and `extends:` by what the template holds.

use std::sync::Arc;

use super::expression::{as_scalar, json};
use super::repositories::split_reference;
use super::walk::Section;
use super::{Entry, Expander, Kind, LISTS, Node, Scope, variables};
use crate::azure::declared::Replaced;
use crate::azure::expr::{Expr, Function, logic, text};
use crate::base::collections::IndexSet;
use crate::base::config::Replacement;
use crate::base::finding::{Code, Difference, Finding};
use crate::base::source::{SourceFile, Span, TemplateUse};
use crate::base::{limits, yaml};

/// What one `template:` entry stands for, under one guard.
enum Included {
    Document {
        root: Node,
        template: Arc<TemplateUse>,
        scope: Box<Scope>,
    },
    /// The argument that holds the real content, and the others.
    PassedThrough {
        content: Node,
        arguments: Node,
    },
    Item(Node),
}

impl Expander<'_> {
    /// Expands a whole file. Its variables stay declared in `scope`.
    pub(super) fn document(&mut self, tree: &yaml::Node, scope: &mut Scope) -> Result<Node, Finding> {
        let outer_variables = scope.variables.clone();
        let root = self.walk(tree, scope, Section::Root)?;
        scope.variables = outer_variables;
        if matches!(root.kind, Kind::List(_) | Kind::Scalar(_)) {
            return Ok(root);
        }
        self.include_within(&root, scope)
    }

    /// Includes the templates in the lists of a pipeline, stage, job or deployment strategy.
    fn include_within(&mut self, holder: &Node, scope: &mut Scope) -> Result<Node, Finding> {
        let mut entries: Vec<Entry> = holder.entries().to_vec();
        for entry in entries.iter_mut().filter(|entry| entry.key.eq_ignore_ascii_case("variables")) {
            entry.value = self.declare_block(&entry.value, scope)?;
        }
        let mut included: Vec<Entry> = Vec::new();
        for entry in entries {
            let (key, value) = (entry.key.to_lowercase(), &entry.value);
            let value = match key.as_str() {
                "stages" | "jobs" | "phases" | "steps" => {
                    let items = scope.assuming(&value.guard, |scope| self.include_all(value, &key, scope))?;
                    let mut list = value.with_kind(Kind::List(items.into()));
                    // `items` has moved the list's comments to its first item.
                    list.comments.clear();
                    list
                }
                "strategy" | "runonce" | "rolling" | "canary" | "predeploy" | "deploy" | "routetraffic"
                | "postroutetraffic" | "on" | "success" | "failure"
                    if matches!(value.kind, Kind::Map(_) | Kind::Choice(_)) =>
                {
                    scope.assuming(&value.guard, |scope| self.include_within(value, scope))?
                }
                "extends" => {
                    included.extend(self.extend(value, scope)?);
                    continue;
                }
                _ => entry.value.clone(),
            };
            included.push(entry.with_value(value));
        }
        self.charge(holder.with_kind(Kind::Map(included.into())))
    }

    /// The items of a list of stages, jobs or steps, with each template replaced by its own list of that kind.
    pub(super) fn include_all(&mut self, list: &Node, key: &str, scope: &mut Scope) -> Result<Vec<Node>, Finding> {
        let mut items: Vec<Node> = Vec::new();
        let mut weight = 0;
        for item in list.items().iter().map(Node::as_written) {
            let first = items.len();
            if item.get("template").is_some() {
                for (guard, included) in self.include(&item, scope)? {
                    items.extend(self.list_of(included, key, &item.span).into_iter().map(|inner| inner.under(&guard)));
                }
                if let Some(first) = items.get_mut(first) {
                    first.comment(&item.comments);
                }
            } else if key == "steps" || !item.is_map() {
                items.push(item);
            } else {
                let mut inner = Scope { known: scope.known.and(&item.guard), ..scope.clone() };
                items.push(self.include_within(&item, &mut inner)?);
            }
            weight += items.iter().skip(first).map(Node::weight).sum::<usize>();
            self.check_size(weight, &list.span)?;
            let limit = if key == "steps" { limits::STEPS } else { limits::JOBS };
            if let Some(extra) = items.get(limit) {
                return Err(Finding::new(
                    Code::LimitExceeded,
                    &extra.span,
                    format!("the pipeline has over {limit} {key}"),
                ));
            }
        }
        Ok(items)
    }

    fn list_of(&mut self, included: Included, key: &str, site: &Span) -> Vec<Node> {
        let (root, template) = match included {
            Included::Document { root, template, .. } => (root, template),
            Included::PassedThrough { content, .. } => return content.items(),
            Included::Item(item) => return vec![item],
        };
        match root.get(key).or_else(|| root.get("phases").filter(|_| key == "jobs")) {
            Some(list) => {
                self.check_template_keys(&root, key);
                marked(&list, &template)
            }
            // A directive around the key may leave the whole template empty.
            None if root.is_blank() => Vec::new(),
            None => vec![lacking(key, &root, &template, site)],
        }
    }

    pub(super) fn include_variables(&mut self, item: &Node, scope: &mut Scope) -> Result<Vec<Node>, Finding> {
        let mut items: Vec<Node> = Vec::new();
        for (guard, included) in self.include(item, scope)? {
            let given: Vec<Node> = match included {
                Included::Document { root, template, .. } if root.get("variables").is_none() && !root.is_blank() => {
                    vec![lacking("variables", &root, &template, &item.span)]
                }
                Included::Document { root, .. } => {
                    self.check_template_keys(&root, "variables");
                    root.all("variables").iter().flat_map(variables::as_list).collect()
                }
                Included::PassedThrough { content, .. } => variables::as_list(&content),
                Included::Item(item) => vec![item],
            };
            items.extend(self.declare_items(given.into_iter().map(|inner| inner.under(&guard)).collect(), scope)?);
        }
        Ok(items)
    }

    fn extend(&mut self, extends: &Node, scope: &mut Scope) -> Result<Vec<Entry>, Finding> {
        let mut entries: Vec<Entry> = Vec::new();
        for (guard, included) in self.include(extends, scope)? {
            let given: Vec<Entry> = match included {
                Included::Document { root, template, .. } if !root.is_map() => {
                    let todo = lacking("stages", &root, &template, &extends.span);
                    vec![Entry::new("jobs", Node::list(vec![todo], &extends.span))]
                }
                Included::Document { root, template, scope: inner } => {
                    scope.variables = inner.variables;
                    let mark = |entry: &Entry| match LISTS.contains(&entry.key.to_lowercase().as_str()) {
                        true => {
                            entry.with_value(entry.value.with_kind(Kind::List(marked(&entry.value, &template).into())))
                        }
                        false => entry.clone(),
                    };
                    root.entries().iter().map(mark).collect()
                }
                Included::PassedThrough { content, arguments } => {
                    self.diagnostics.passed_through = true;
                    let holds = |key: &str| content.items().iter().any(|item| item.get(key).is_some());
                    let key = if holds("job") || holds("deployment") {
                        "jobs"
                    } else if holds("stage") || holds("template") {
                        "stages"
                    } else {
                        "steps"
                    };
                    let list = Node::list(self.include_all(&content, key, scope)?, &content.span);
                    let pool = arguments.get("pool").map(|pool| Entry::new("pool", pool));
                    pool.into_iter().chain([Entry::new(key, list)]).collect()
                }
                Included::Item(item) => vec![Entry::new("jobs", Node::list(vec![item], &extends.span))],
            };
            entries.extend(given.iter().map(|entry| entry.under(&guard)));
        }
        Ok(entries)
    }

    /// Expands the template that `item` names, once for each path that it can have.
    fn include(&mut self, item: &Node, scope: &Scope) -> Result<Vec<(Expr, Included)>, Finding> {
        let known = scope.known.and(&item.guard);
        let reference = item.get("template").unwrap_or_else(|| Node::scalar(Expr::NULL, &item.span));
        let path = logic::simplify(&as_scalar(&reference), &known);
        let mut included: Vec<(Expr, Included)> = Vec::new();
        let paths = logic::cases(&path).or_else(|| {
            let found = self.candidates(&path, &scope.file)?;
            let names: Vec<String> = found.iter().map(|(_, path)| path.at_defaults()).collect();
            let message =
                format!("the run fails here, as in Azure, unless it chooses one of the templates {}", names.join(", "));
            let fails = Node::missing(Finding::new(Code::RunFails, &item.span, message), None);
            included.push((
                item.guard.and(&Expr::any(found.iter().map(|(guard, _)| guard.clone())).negated()),
                Included::Item(fails),
            ));
            Some(found)
        });
        let Some(paths) = paths else {
            let finding = self.diagnostics.unsettled(&path, &reference.span, "a template's path");
            return Ok(vec![(item.guard.clone(), Included::Item(Node::missing(finding, Some(item))))]);
        };
        for entry in item
            .entries()
            .iter()
            .filter(|entry| !["template", "parameters"].contains(&entry.key.to_lowercase().as_str()))
        {
            let message = format!("`{}` cannot stand beside `template`, and is left out", entry.key);
            self.diagnostics.findings.push(Finding::new(Difference::KEY_UNKNOWN, &entry.key_span, message));
        }
        let arguments = item.get("parameters").unwrap_or_else(|| Node::map(Vec::new(), &item.span));
        if !arguments.is_blank() && matches!(&arguments.kind, Kind::Scalar(_) | Kind::List(_)) {
            self.report(
                Difference::VALUE_WRONG_TYPE,
                &arguments.span,
                "`parameters` must be a mapping here, and is left out",
            );
        }
        for (guard, path) in paths.into_iter().filter(|(guard, _)| logic::can_hold(&known.and(guard))) {
            let call = Scope { known: known.and(&guard), ..scope.clone() };
            let one = self.include_path(path.at_defaults().trim(), &reference.span, item, &arguments, &call)?;
            included.push((item.guard.and(&guard), one));
        }
        Ok(included)
    }

    fn include_path(
        &mut self,
        written: &str,
        at: &Span,
        item: &Node,
        arguments: &Node,
        caller: &Scope,
    ) -> Result<Included, Finding> {
        if let Some(replacement) = self.replacement(written, &caller.file) {
            return Ok(self.replace(written, &replacement, item, arguments));
        }
        // A path in a parameter is looked for beside the file that receives it, and then beside the file that wrote it.
        let file =
            match self.read(written, &caller.file, at).or_else(|error| self.read(written, &at.file, at).or(Err(error)))
            {
                Ok(file) => file,
                Err(finding) if finding.code == Code::MissingTemplate => {
                    return Ok(Included::Item(Node::missing(finding.at(&item.span), Some(item))));
                }
                Err(finding) => return Err(finding),
            };
        let site = Arc::new(at.clone());
        self.check_nesting(&file, at, caller)?;
        let mut scope = Scope {
            variables: caller.variables.clone(),
            known: caller.known.clone(),
            depth: caller.depth + 1,
            ..Scope::new(&file, Some(site.clone()))
        };
        let tree = self.open(&file, Some(site))?;
        self.bind_arguments(tree, arguments, at, &mut scope)?;
        let template = Arc::new(TemplateUse { file: file.clone(), site: item.span.clone() });
        self.uses.keep(&template, &scope);
        let root = self.document(tree, &mut scope)?;
        Ok(Included::Document { root, template, scope: Box::new(scope) })
    }

    fn check_nesting(&mut self, file: &Arc<SourceFile>, at: &Span, caller: &Scope) -> Result<(), Finding> {
        self.template_uses += 1;
        if self.template_uses > limits::TEMPLATE_USES {
            return Err(Finding::new(
                Code::LimitExceeded,
                at,
                format!("templates are used over {} times", limits::TEMPLATE_USES),
            ));
        }
        if caller.depth < limits::TEMPLATE_DEPTH {
            return Ok(());
        }
        // A template may call itself and stop, so a cycle shows only at the limit. Report where it first repeats.
        let mut sites: Vec<&Span> = at.include_chain().collect();
        sites.reverse();
        let mut visits =
            sites.iter().enumerate().filter(|(_, site)| Arc::ptr_eq(&site.file, file)).map(|(index, _)| index);
        Err(match visits.nth(1).and_then(|second| sites.get(second - 1)) {
            Some(site) => {
                Finding::new(Code::TemplateCycle, site, format!("{} includes itself without end", file.name()))
            }
            None => Finding::new(
                Code::LimitExceeded,
                at,
                format!("templates are nested over {} deep", limits::TEMPLATE_DEPTH),
            ),
        })
    }

    fn replacement(&self, written: &str, from: &SourceFile) -> Option<Replacement> {
        let (path, alias) = split_reference(written, from)?;
        let repo = alias.or(from.repo.as_deref()).filter(|alias| !alias.eq_ignore_ascii_case("self"));
        let key = repo.map_or(path.clone(), |repo| format!("{path}@{repo}"));
        self.environment.replacements.get(&key).cloned()
    }

    fn replace(&mut self, written: &str, replacement: &Replacement, item: &Node, arguments: &Node) -> Included {
        let mut note = |message: String| {
            self.diagnostics.findings.push(Finding::new(Difference::REPLACED_BY_CONFIG, &item.span, message))
        };
        let entries = arguments.entries();
        let names: IndexSet<&str> = entries.iter().map(|entry| &*entry.key).collect();
        let content =
            replacement.pass_through.as_ref().and_then(|parameter| Some((parameter, arguments.get(parameter)?)));
        match (content, &replacement.uses) {
            (Some((parameter, content)), _) => {
                let others: Vec<&str> = names
                    .into_iter()
                    .filter(|name| ![parameter, "pool"].iter().any(|kept| kept.eq_ignore_ascii_case(name)))
                    .collect();
                let unused = if others.is_empty() {
                    String::new()
                } else {
                    format!(", and `{}` is not used", others.join("`, `"))
                };
                note(format!(
                    "only `{parameter}` of {written} is converted: whatever the template adds is not run{unused}"
                ));
                Included::PassedThrough { content, arguments: arguments.clone() }
            }
            (None, Some(uses)) => {
                let secrets = if uses.contains(".github/workflows/") { ", which inherits every secret" } else { "" };
                note(format!("{written} is replaced by {uses}{secrets}"));
                let input = |name: &str| {
                    let value = arguments.get(name)?;
                    let renamed = replacement.rename.get(name).map_or(name, String::as_str);
                    Some((
                        renamed.to_owned(),
                        value.expr().cloned().unwrap_or_else(|| json(&with_macros_open(&value), 0)),
                    ))
                };
                let with = names.into_iter().filter_map(input).collect();
                let replaced = Replaced { name: short_name(written).to_owned(), uses: uses.clone(), with };
                Included::Item(Node::new(Kind::Replaced(Arc::new(replaced)), item.span.clone()))
            }
            (None, None) => {
                let message = format!(
                    "the config replaces {written}, but names no `uses`, and no `pass-through` parameter that it is given"
                );
                Included::Item(Node::missing(Finding::new(Code::MissingTemplate, &item.span, message), Some(item)))
            }
        }
    }
}

/// A word to name a job after: `build` for `ci/build.jobs.yml@shared`.
pub fn short_name(reference: &str) -> &str {
    let path = reference.split_once('@').map_or(reference, |(path, _)| path);
    let name = path.rsplit_once(['/', '\\']).map_or(path, |(_, name)| name);
    name.split_once('.').map_or(name, |(word, _)| word)
}

/// The value with each macro as a read of its variable, so that the text is escaped after the variable is put in.
fn with_macros_open(node: &Node) -> Node {
    let open = |part: text::Part<'_>| match part {
        text::Part::Literal(literal) => Expr::text(literal),
        text::Part::Macro(name) => Expr::call(Function::Index, vec![Expr::Name("variables".into()), Expr::text(name)]),
    };
    node.with_kind(match &node.kind {
        Kind::Scalar(value) => Kind::Scalar(value.rewrite(&mut |part| {
            let literal = part.constant().filter(|literal| literal.contains("$("))?;
            Some(Expr::concat(text::parts(&literal).into_iter().map(open)))
        })),
        Kind::List(items) => Kind::List(items.iter().map(with_macros_open).collect()),
        Kind::Choice(arms) => Kind::Choice(arms.iter().map(with_macros_open).collect()),
        Kind::Map(entries) => {
            Kind::Map(entries.iter().map(|entry| entry.with_value(with_macros_open(&entry.value))).collect())
        }
        other => other.clone(),
    })
}

fn marked(list: &Node, template: &Arc<TemplateUse>) -> Vec<Node> {
    let mut items = list.items();
    items.iter_mut().for_each(|item| item.templates.push(template.clone()));
    items
}

/// The `todo` in the place of a template that has content, but not under the key that its caller takes.
fn lacking(key: &str, root: &Node, template: &TemplateUse, site: &Span) -> Node {
    let name = template.file.name();
    let finding = match LISTS.iter().find(|other| root.get(other).is_some()) {
        Some(other) => {
            Finding::new(Code::MissingTemplate, site, format!("{name} holds {other}, but is used among {key}"))
                .with_remedy("Use it in a list of that kind.")
        }
        None => Finding::new(
            Code::MissingTemplate,
            site,
            format!("{name} has no key `{key}`, so nothing of it is converted"),
        )
        .with_remedy(format!("Put its content under `{key}:`.")),
    };
    Node::missing(finding, None)
}
