//! Expands `${{ }}` and `template:` by partial evaluation. Knows nothing of Actions or of the disk.
//!
//! What depends on a root parameter or on the run stays open: a value stays an expression (a residual), and an item
//! under an `if` keeps the condition (its guard). Where that is not possible, as in a template's path, the parameters
//! involved go to [`Diagnostics::freeze`], and the caller starts again with those fixed at their defaults.

mod bare_steps;
mod candidates;
mod chain;
mod declaration;
mod directive;
mod expression;
mod include;
mod mistakes;
mod node;
mod numbers;
mod open;
mod parameters;
mod print;
mod repositories;
pub mod shortcuts;
mod structures;
#[cfg(test)]
mod tests;
mod typed;
mod untyped;
mod variables;
pub mod view;
mod walk;

use std::ops::Range;
use std::sync::Arc;

pub use include::short_name;
pub use mistakes::replaced_lists;
pub use node::{Entry, Kind, Node, Unexpanded};
pub use open::{Arguments, Fixed, KnownRepository, Opening, TaskGroupId, Uses};
pub use parameters::marks_a_template;
pub use print::{print, print_item};
pub use structures::StructureUses;
pub use variables::as_list as variable_list;

use crate::azure::declared::Parameter;
use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::{Expr, ParseError};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::config::{Replacement, Table};
use crate::base::finding::{Code, Finding};
use crate::base::source::{Files, SourceFile, Span};
use crate::base::{limits, work, yaml};

const LISTS: [&str; 4] = ["stages", "jobs", "phases", "steps"];

pub struct Environment<'a> {
    pub files: &'a dyn Files,
    /// Root parameters that the user fixed.
    pub given: &'a [(String, String)],
    /// Root parameters to fix at their defaults, by name.
    pub frozen: &'a IndexMap<String, Finding>,
    pub replacements: &'a Table<Replacement>,
    pub predefined: &'a dyn Fn(&str) -> Predefined,
}

/// What a template expression sees of a variable that the YAML does not define.
pub enum Predefined {
    Value(Expr),
    /// Azure has a value, and we do not.
    AzureOnly,
    Unset,
}

pub struct Expanded {
    pub root: Node,
    /// The root parameters that stay open.
    pub parameters: Vec<Parameter>,
    /// The file cannot be an entry pipeline.
    pub is_template: bool,
    /// The comments at the top of the file.
    pub header: Vec<String>,
    pub uses: Uses,
}

pub fn expand(
    file: &Arc<SourceFile>,
    environment: &Environment<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<Expanded, Finding> {
    expand_as(file, environment, None, diagnostics)
}

/// With an `opening`, the file is a template that is expanded for its callers, and not an entry pipeline.
pub fn expand_as(
    file: &Arc<SourceFile>,
    environment: &Environment<'_>,
    opening: Option<Opening<'_>>,
    diagnostics: &mut Diagnostics,
) -> Result<Expanded, Finding> {
    let mut scope = Scope::new(file, None);
    let (repositories, checked, uses) = Default::default();
    let structure_uses = opening.map(|opening| opening.structure_uses);
    let mut expander =
        Expander { environment, diagnostics, repositories, template_uses: 0, checked, uses, structure_uses };
    let tree = expander.open(file, None)?;
    let wrapped = bare_steps::as_pipeline(tree);
    let tree = wrapped.as_ref().unwrap_or(tree);
    if !has_pipeline_keys(tree) {
        let message = "the file has no `stages`, `jobs`, `steps` or `extends`";
        return Err(Finding::new(Code::NotAPipeline, &Span::new(file, 0..0), message));
    }
    expander.repositories = repositories::declared(tree, &scope);
    if let Some(opening) = opening {
        expander.take_from_the_caller(opening, &mut scope)?;
    }
    let mut parameters = expander.bind_root_parameters(tree, &mut scope)?;
    if let Some(opening) = opening {
        expander.open_to_callers(opening, &mut parameters, &mut scope);
    }
    let root = expander.document(tree, &mut scope)?;
    expander.gather_views(&root, &parameters);
    let header = tree.entries().first().map(|(key, _)| key.comments.clone()).unwrap_or_default();
    Ok(Expanded { root, parameters, is_template: parameters::marks_a_template(tree), header, uses: expander.uses })
}

/// Whether the document holds stages, jobs or steps, and is no workflow of another CI system.
pub fn has_pipeline_keys(tree: &yaml::Node) -> bool {
    let is_directive = |key: &yaml::Node| key.text().is_some_and(|text| text.starts_with("${{"));
    let holds_work = |node: &yaml::Node| {
        node.items().iter().any(|item| item.text().is_none_or(|text| text.starts_with("${{")))
            || node.text().is_some_and(|text| text.starts_with("${{"))
            || node.entries().first().is_some_and(|(key, _)| is_directive(key))
    };
    LISTS.iter().filter_map(|key| tree.get(key)).any(holds_work)
        || tree.get("extends").is_some_and(|extends| !extends.entries().is_empty())
        || tree.entries().iter().any(|(key, value)| is_directive(key) && has_pipeline_keys(value))
}

struct Expander<'a> {
    environment: &'a Environment<'a>,
    diagnostics: &'a mut Diagnostics,
    repositories: Vec<repositories::Resource>,
    checked: HashSet<(*const SourceFile, Range<usize>, mistakes::Check)>,
    template_uses: usize,
    uses: Uses,
    /// `None` in an entry pipeline, where no list or mapping stays open.
    structure_uses: Option<StructureUses>,
}

/// What an expression sees at one place of one use of a file.
#[derive(Clone)]
struct Scope {
    file: Arc<SourceFile>,
    included_by: Option<Arc<Span>>,
    depth: usize,
    parameters: Arc<IndexMap<String, Entry>>,
    /// Parameters are declared in a list, so that any other name is a mistake.
    declares_parameters: bool,
    /// The number parameters, in lower case, whose value is text that only the run knows.
    numbers_as_text: Vec<String>,
    loop_variables: Vec<(String, Node)>,
    /// By their names in lower case.
    variables: Arc<IndexMap<String, Entry>>,
    /// The guards around this place, which hold in every run that has it.
    known: Expr,
}

impl Scope {
    fn new(file: &Arc<SourceFile>, included_by: Option<Arc<Span>>) -> Self {
        Self {
            file: file.clone(),
            included_by,
            depth: 0,
            parameters: Arc::default(),
            declares_parameters: false,
            numbers_as_text: Vec::new(),
            loop_variables: Vec::new(),
            variables: Arc::default(),
            known: Expr::TRUE,
        }
    }

    fn span(&self, node: &yaml::Node) -> Span {
        Span { file: self.file.clone(), range: node.range.clone(), included_by: self.included_by.clone() }
    }

    /// Runs `body` where `guard` is known to hold.
    fn assuming<T>(&mut self, guard: &Expr, body: impl FnOnce(&mut Self) -> T) -> T {
        let narrowed = self.known.and(guard);
        let outer = std::mem::replace(&mut self.known, narrowed);
        let result = body(self);
        self.known = outer;
        result
    }
}

impl Expander<'_> {
    /// Notes the file as an input, and gives its tree.
    fn open<'f>(
        &mut self,
        file: &'f Arc<SourceFile>,
        included_by: Option<Arc<Span>>,
    ) -> Result<&'f yaml::Node, Finding> {
        self.diagnostics.inputs.entry(file.name()).or_insert_with(|| file.clone());
        file.tree().map_err(|error| {
            let span = Span { file: file.clone(), range: error.offset..error.offset, included_by };
            Finding::new(if error.over_limit { Code::LimitExceeded } else { Code::YamlSyntax }, &span, &error.message)
        })
    }

    /// Counts the making of a node against the limits.
    fn charge(&self, node: Node) -> Result<Node, Finding> {
        let children = match &node.kind {
            Kind::List(items) => items.len(),
            Kind::Map(entries) => entries.len(),
            _ => 0,
        };
        work::spend((children + 1) * work::NODE);
        work::check(&node.span)?;
        self.check_size(node.weight(), &node.span).map(|()| node)
    }

    /// Lists call this while they grow, so that they are stopped before they fill the memory.
    fn check_size(&self, nodes: usize, span: &Span) -> Result<(), Finding> {
        if nodes > limits::EXPANDED_NODES {
            let message = format!("the pipeline expands to over {} nodes", limits::EXPANDED_NODES);
            return Err(Finding::new(Code::LimitExceeded, span, message));
        }
        work::check(span)
    }
}

pub fn broken_expression(error: &ParseError, span: &Span) -> Finding {
    let code = if error.over_limit { Code::LimitExceeded } else { Code::BadExpression };
    Finding::new(code, span, format!("the expression cannot be read: {}", error.message))
}

/// The `todo` for each part that could not be expanded.
pub fn missing_parts(node: &Node) -> Vec<Finding> {
    match &node.kind {
        Kind::Missing(missing) => vec![missing.todo.clone()],
        Kind::List(nodes) | Kind::Choice(nodes) => nodes.iter().flat_map(missing_parts).collect(),
        Kind::Map(entries) => entries.iter().flat_map(|entry| missing_parts(&entry.value)).collect(),
        Kind::Scalar(_) | Kind::Replaced(_) => Vec::new(),
    }
}
