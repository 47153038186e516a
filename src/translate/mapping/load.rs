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

/// A file of `mappings/`, and the names that it answers to.
pub struct Embedded {
    pub path: &'static str,
    pub names: &'static [&'static str],
    pub text: &'static str,
    /// The text's documents, as a list.
    json: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/mappings.rs"));

/// On failure there is at least one finding.
pub type Loaded<T> = Result<T, Vec<Finding>>;

impl Embedded {
    fn is_named(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn file(&self) -> Arc<SourceFile> {
        SourceFile::new(None, self.path, self.text)
    }

    /// `file` is its own.
    pub fn documents(&self, file: &Arc<SourceFile>) -> Result<Vec<Document>, Finding> {
        serde_json::from_str(self.json).map_err(|error| Section::new(file, 0).finding("", error.to_string()))
    }

    fn tasks(&self, snippets: &Snippets) -> Loaded<Vec<Arc<Task>>> {
        let file = self.file();
        build_all(self.documents(&file).map_err(|finding| vec![finding])?, &file, snippets)
    }
}

pub struct Library {
    /// The tasks of each file in [`TASKS`].
    loaded: Vec<OnceLock<Loaded<Vec<Arc<Task>>>>>,
    by_name: Cache<String, (Vec<Arc<Task>>, Option<Finding>)>,
}

impl Library {
    pub fn new() -> Self {
        Self { loaded: TASKS.iter().map(|_| OnceLock::new()).collect(), by_name: Cache::new() }
    }

    /// Loads the files that `wanted` accepts.
    pub fn files<'a>(
        &'a self,
        snippets: &'a Snippets,
        wanted: impl Fn(&Embedded) -> bool,
    ) -> impl Iterator<Item = &'a Loaded<Vec<Arc<Task>>>> {
        let files = TASKS.iter().zip(&self.loaded).filter(move |(embedded, _)| wanted(embedded));
        files.map(|(embedded, slot)| slot.get_or_init(|| embedded.tasks(snippets)))
    }

    pub fn named(&self, name: &str, snippets: &Snippets) -> (Vec<Arc<Task>>, Option<Finding>) {
        self.by_name.get(name, || self.search(name, snippets))
    }

    fn search(&self, name: &str, snippets: &Snippets) -> (Vec<Arc<Task>>, Option<Finding>) {
        let (mut found, mut broken) = (Vec::new(), None);
        for loaded in self.files(snippets, |embedded| embedded.is_named(name)) {
            match loaded {
                Ok(tasks) => found.extend(tasks.iter().filter(|task| task.is_named(name)).cloned()),
                Err(findings) => broken = broken.or(findings.first().cloned()),
            }
        }
        (found, broken)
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
        let index = self.names().position(|own| own.eq_ignore_ascii_case(name))?;
        let slot = self.loaded.get(index)?;
        if let Some(loaded) = slot.get() {
            return Some(loaded.clone());
        }
        let (document, file) = match self.user.get(index) {
            Some(file) => (typed_yaml::load(file, Code::BadMapping), file.clone()),
            None => {
                let embedded = SHARED.get(index - self.user.len())?;
                let file = embedded.file();
                (embedded.documents(&file).map(|mut documents| documents.pop()).transpose()?, file)
            }
        };
        // Loaded outside the lock: two threads that enter a cycle of includes at different places would wait forever.
        let loaded = document.map_err(|finding| vec![finding]).and_then(|document| {
            let document = Document { task: name.to_string(), ..document };
            build(document, Section::new(&file, 0), self, &[including, &[name]].concat())
        });
        Some(slot.get_or_init(|| loaded).clone())
    }
}

/// The tasks in a file of the user's.
pub fn tasks(file: &Arc<SourceFile>, snippets: &Snippets) -> Loaded<Vec<Arc<Task>>> {
    build_all(typed_yaml::load_all(file, Code::BadMapping).map_err(|finding| vec![finding])?, file, snippets)
}

fn build_all(documents: Vec<Document>, file: &Arc<SourceFile>, snippets: &Snippets) -> Loaded<Vec<Arc<Task>>> {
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
