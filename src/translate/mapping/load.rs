//! Turns mapping files into tasks, and keeps the built-in ones once they are parsed.

use std::sync::{Arc, OnceLock};

use super::check;
use super::format::{Document, Input, InputKind, Texts, Variant};
use super::section::Section;
use super::task::{Subject, Task};
use super::values::Values;
use crate::base::cache::Cache;
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::{Code, Finding};
use crate::base::source::{SourceFile, stem};
use crate::base::typed_yaml;

/// A document of a file in `mappings/`, with what can be known of it before it is loaded.
pub struct Embedded {
    pub path: &'static str,
    /// Of the whole file.
    pub text: &'static str,
    /// Its index in the file.
    pub document: usize,
    json: &'static str,
    /// The task's name, and then its aliases.
    pub names: &'static [&'static str],
    pub versions: &'static [u32],
    /// The snippet of each `include`.
    pub includes: &'static [&'static str],
}

include!(concat!(env!("OUT_DIR"), "/mappings.rs"));

/// On failure there is at least one finding.
pub type Loaded<T> = Result<T, Vec<Finding>>;

impl Embedded {
    fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn parse(&self) -> Result<(Document, Section), Finding> {
        let section = Section::new(&SourceFile::new(None, self.path, self.text), self.document);
        match serde_json::from_str(self.json) {
            Ok(document) => Ok((document, section)),
            Err(error) => Err(section.finding("", error.to_string())),
        }
    }

    /// Adds the path and text of its file and of the snippets that it includes.
    pub fn collect_files<'a>(&self, snippets: &'a Snippets, files: &mut IndexMap<&'a str, &'a str>) {
        files.insert(self.path, self.text);
        self.includes.iter().for_each(|name| snippets.collect_files(name, files));
    }
}

/// The built-in tasks. Each goes by its index in [`TASKS`].
pub struct Library {
    loaded: Vec<OnceLock<Loaded<Arc<Task>>>>,
    by_name: Cache<String, Arc<[(usize, &'static Embedded)]>>,
}

impl Library {
    pub fn new() -> Self {
        Self { loaded: TASKS.iter().map(|_| OnceLock::new()).collect(), by_name: Cache::new() }
    }

    pub fn named(&self, name: &str) -> Arc<[(usize, &'static Embedded)]> {
        self.by_name.get(name, || TASKS.iter().enumerate().filter(|(_, embedded)| embedded.is_named(name)).collect())
    }

    pub fn load(&self, index: usize, snippets: &Snippets) -> Loaded<Arc<Task>> {
        let (Some(embedded), Some(slot)) = (TASKS.get(index), self.loaded.get(index)) else { return Err(Vec::new()) };
        let load = || {
            let (document, section) = embedded.parse().map_err(|finding| vec![finding])?;
            build(document, section, snippets, &[])
        };
        slot.get_or_init(load).clone()
    }
}

/// The user's snippets, and then those of [`SHARED`].
pub struct Snippets {
    user: Vec<Arc<SourceFile>>,
    loaded: Vec<OnceLock<Loaded<Arc<Task>>>>,
}

impl Snippets {
    pub fn new(user: Vec<Arc<SourceFile>>) -> Self {
        Self { loaded: (0..user.len() + SHARED.len()).map(|_| OnceLock::new()).collect(), user }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.user.iter().map(|file| stem(&file.path)).chain(SHARED.iter().map(|embedded| stem(embedded.path)))
    }

    pub fn check_user_files(&self) -> Vec<Finding> {
        self.user.iter().filter_map(|file| self.get(stem(&file.path), &[])?.err()).flatten().collect()
    }

    /// `including` are the snippets on the way here.
    pub fn get(&self, name: &str, including: &[&str]) -> Option<Loaded<Arc<Task>>> {
        let index = self.index_of(name)?;
        let slot = self.loaded.get(index)?;
        if let Some(loaded) = slot.get() {
            return Some(loaded.clone());
        }
        let parsed = match self.user.get(index) {
            Some(file) => typed_yaml::load(file, Code::BadMapping).map(|document| (document, Section::new(file, 0))),
            None => SHARED.get(index - self.user.len())?.parse(),
        };
        // Loaded outside the lock: two threads that enter a cycle of includes at different places would wait forever.
        let loaded = parsed.map_err(|finding| vec![finding]).and_then(|(document, section)| {
            let document = Document { task: name.to_string(), ..document };
            build(document, section, self, &[including, &[name]].concat())
        });
        Some(slot.get_or_init(|| loaded).clone())
    }

    /// Adds the path and text of a snippet and of those that it includes. The user's are loaded from the start.
    fn collect_files<'a>(&'a self, name: &str, files: &mut IndexMap<&'a str, &'a str>) {
        let Some(index) = self.index_of(name) else { return };
        if let Some(Ok(snippet)) = self.loaded.get(index).and_then(OnceLock::get) {
            snippet.collect_files(files);
        } else if let Some(embedded) = index.checked_sub(self.user.len()).and_then(|index| SHARED.get(index)) {
            embedded.collect_files(self, files);
        }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.names().position(|own| own.eq_ignore_ascii_case(name))
    }
}

/// The tasks in a file of the user's.
pub fn tasks(file: &Arc<SourceFile>, snippets: &Snippets) -> Loaded<Vec<Arc<Task>>> {
    let documents: Vec<Document> = typed_yaml::load_all(file, Code::BadMapping).map_err(|finding| vec![finding])?;
    let documents = documents.into_iter().enumerate();
    documents.map(|(index, document)| build(document, Section::new(file, index), snippets, &[])).collect()
}

fn build(document: Document, section: Section, snippets: &Snippets, including: &[&str]) -> Loaded<Arc<Task>> {
    let Document {
        task: name,
        aliases,
        versions,
        about,
        rehearse,
        outputs,
        mut inputs,
        facts,
        mut variants,
        steps,
        ..
    } = document;
    if variants.is_empty() {
        variants.push(Variant { steps, ..Variant::default() });
    } else if !steps.is_empty() {
        return Err(vec![section.finding("variants:", "A mapping has `steps` or `variants`, not both.")]);
    }
    for variant in &mut variants {
        variant.note.0.extend_from_slice(&document.note.0);
        variant.todo.0.extend_from_slice(&document.todo.0);
        variant.setup.0.extend_from_slice(&document.setup.0);
        variant.programs.0.extend_from_slice(&document.programs.0);
        for (scope, level) in &document.permissions {
            variant.permissions.entry(scope.clone()).or_insert_with(|| level.clone());
        }
    }
    inputs.values_mut().for_each(normalise);

    let mut placed = placed_values(&variants, &section);
    let paths =
        facts.values().flat_map(|fact| fact.templates().map(String::as_str)).filter(|path| Values::is_template(path));
    placed.extend(paths.map(|path| (section.clone(), path)));
    let values = Values::compile(&placed)?;
    let included = include_all(&variants, &section, snippets, including)?;
    let placed: Vec<_> = placed.into_iter().map(|(section, value)| (section, value.to_string())).collect();
    let reads_step_name =
        values.names().any(|name| name == "step_name") || included.values().any(|snippet| snippet.reads_step_name);
    let mut task = Task {
        name,
        versions,
        inputs,
        aliases,
        about,
        rehearse,
        outputs,
        facts,
        variants,
        snippets: included,
        values,
        selectors: Vec::new(),
        reads_step_name,
        section,
        rendered: Cache::new(),
    };
    let findings = check::faults(&task, &placed, !including.is_empty());
    if !findings.is_empty() {
        return Err(findings);
    }
    let in_conditions = task.conditions().flat_map(|when| when.keys().map(String::as_str));
    let read = inputs_among(&task, task.values.names().chain(in_conditions));
    let selects = |values: &Texts| values.0.iter().any(|value| !matches!(value.as_str(), "" | "*"));
    let selecting = task.conditions().flatten().filter(|(_, values)| selects(values));
    task.selectors = inputs_among(&task, selecting.map(|(key, _)| key.as_str()));
    task.inputs.iter_mut().for_each(|(name, input)| input.used = read.contains(name));
    Ok(Arc::new(task))
}

fn normalise(input: &mut Input) {
    if input.kind == InputKind::Bool {
        input.default = if input.default.is_empty() { "false".to_string() } else { input.default.to_lowercase() };
    } else if !input.options.is_empty() {
        input.kind = InputKind::Choice;
    }
}

/// The values that are templates, and where each stands.
fn placed_values<'a>(variants: &'a [Variant], section: &Section) -> Vec<(Section, &'a str)> {
    let mut placed = Vec::new();
    for (index, variant) in variants.iter().enumerate() {
        let section = section.variant(index);
        placed.extend(variant.values().map(|value| (section.clone(), value.as_str())));
        for (index, step) in variant.steps.iter().enumerate() {
            placed.extend(step.values().map(|value| (section.step(index), value.as_str())));
        }
    }
    placed.retain(|(_, value)| Values::is_template(value));
    placed
}

fn include_all(
    variants: &[Variant],
    section: &Section,
    snippets: &Snippets,
    including: &[&str],
) -> Loaded<IndexMap<String, Arc<Task>>> {
    let mut included = IndexMap::default();
    for (variant_index, variant) in variants.iter().enumerate() {
        for (index, step) in variant.steps.iter().enumerate() {
            let Some(name) = &step.include else { continue };
            let fault = |message: String| section.variant(variant_index).step(index).finding("include:", message);
            if including.iter().any(|outer| outer.eq_ignore_ascii_case(name)) {
                return Err(vec![fault(format!("The snippet `{name}` includes itself."))]);
            }
            let unknown = || fault(format!("There is no snippet `{name}`.")).suggesting(name, snippets.names());
            included.insert(name.clone(), snippets.get(name, including).unwrap_or_else(|| Err(vec![unknown()]))?);
        }
    }
    Ok(included)
}

/// The declared names of the inputs that these names stand for.
fn inputs_among<'a>(task: &'a Task, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let names: HashSet<&str> = names.collect();
    let inputs = names.into_iter().filter_map(|name| match task.subject(name)? {
        Subject::Input(name, _) => Some(name.to_string()),
        Subject::Fact | Subject::Version | Subject::Os => None,
    });
    inputs.collect()
}
