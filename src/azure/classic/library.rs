//! The classic definitions, task groups and variable groups that a conversion has at hand.

use std::sync::Arc;

use super::credentials::{self, Lifted};
use super::definition::{ArtifactSource, Build, BuildReference, Release, Target, TaskGroup, VariableGroup};
use super::json::{self, SyntaxError};
use super::read::{self, Field, Item};
use crate::base::collections::IndexMap;
use crate::base::finding::{Code, Finding};
use crate::base::limits;
use crate::base::source::{SourceFile, Span, stem};

/// A file that has none of these keys is not parsed.
const KEYS_OF_ANY_KIND: [&str; 8] = [
    "\"phases\"",
    "\"yamlfilename\"",
    "\"task\"",
    "\"environments\"",
    "\"runson\"",
    "\"variables\"",
    "\"queuestatus\"",
    "\"releasenameformat\"",
];
/// Invalid JSON with one of these keys is a damaged definition, and not some other file.
const KEYS_OF_NOTHING_ELSE: [&str; 8] = [
    "\"deployphases\"",
    "\"predeployapprovals\"",
    "\"releasenameformat\"",
    "\"jobauthorizationscope\"",
    "\"buildnumberformat\"",
    "\"alwaysrun\"",
    "\"definitiontype\"",
    "\"triggertype\"",
];

/// One JSON file that holds something of Azure's.
#[derive(Debug)]
pub struct Document {
    /// With its credentials masked.
    pub file: Arc<SourceFile>,
    pub(super) items: Result<Vec<Item>, Finding>,
    pub(super) lifted: Vec<Lifted>,
}

#[derive(Clone, Copy)]
pub(super) enum Definition<'a> {
    Build(&'a Build),
    Release(&'a Release),
}

impl Document {
    /// After a YAML pipeline's name, this gives the name of the group that holds the secrets of its definition.
    pub const SETTINGS_GROUP: &str = " settings";

    /// `None` for JSON of any other kind.
    pub fn read(original: &SourceFile) -> Option<Self> {
        let lower_case = original.text.to_ascii_lowercase();
        let has_any = |keys: &[&str]| keys.iter().any(|key| lower_case.contains(key));
        if !has_any(&KEYS_OF_ANY_KIND) && !has_any(&KEYS_OF_NOTHING_ELSE) {
            return None;
        }
        let mut json = match json::parse(&original.text) {
            Ok(json) => json,
            Err(error) => return has_any(&KEYS_OF_NOTHING_ELSE).then(|| Self::damaged(original, &error)),
        };
        // The names of credentials from a group's file must not meet those of the definition that uses it.
        let is_definition = ["process", "build", "environments"].iter().any(|key| json.get(key).is_some());
        let prefix = if is_definition { String::new() } else { format!("{}_", stem(&original.path)) };
        let Some((masked, lifted)) = credentials::withhold(&mut json, &original.text, &prefix) else {
            let message = format!("the file has over {} values that look like credentials", limits::CREDENTIALS);
            let error = SyntaxError { message, offset: 0, over_limit: true };
            return has_any(&KEYS_OF_NOTHING_ELSE).then(|| Self::damaged(original, &error));
        };
        let file = SourceFile::new(original.repo.clone(), &original.path, &masked);
        let items = read::items(Field::root(&file, &json));
        (!items.as_ref().is_ok_and(Vec::is_empty)).then_some(Self { file, items, lifted })
    }

    fn damaged(original: &SourceFile, error: &SyntaxError) -> Self {
        let file =
            SourceFile::new(original.repo.clone(), &original.path, &credentials::mask_all_values(&original.text));
        let span = Span::new(&file, error.offset..error.offset);
        let finding = if error.over_limit {
            Finding::new(Code::LimitExceeded, &span, &error.message)
        } else {
            let message = format!("the definition is not valid JSON: {}", error.message);
            Finding::new(Code::BadDefinition, &span, message)
                .with_remedy("Mend the JSON at the place shown, or export it again. Values are hidden here, since one may be a password.")
        };
        Self { file, items: Err(finding), lifted: Vec::new() }
    }

    fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.items.iter().flatten().filter_map(|item| match item {
            Item::Build(build) if build.yaml_file.is_none() => Some(Definition::Build(build)),
            Item::Release(release) => Some(Definition::Release(release)),
            _ => None,
        })
    }

    /// Whether it gives a workflow or an error, rather than only serving other definitions.
    pub fn is_entry(&self) -> bool {
        self.items.is_err() || self.definitions().next().is_some()
    }

    pub(super) fn definition(&self) -> Result<Definition<'_>, Finding> {
        if let Err(error) = &self.items {
            return Err(error.clone());
        }
        let start = Span::new(&self.file, 0..0);
        match self.definitions().collect::<Vec<_>>().as_slice() {
            [only] => Ok(*only),
            [] => Err(Finding::new(Code::NotAPipeline, &start, "the file holds no classic build or release")
                .with_remedy("Name the build or release that uses it, or the YAML file that it points at.")),
            several => {
                let message = format!("the file lists {} definitions, and a file gives one workflow", several.len());
                Err(Finding::new(Code::BadDefinition, &start, message)
                    .with_remedy("Save each item of `value` in a file of its own: see docs/classic.md."))
            }
        }
    }

    /// The definition of a YAML pipeline, which holds its settings.
    pub(super) fn yaml_build(&self) -> Result<Option<&Build>, Finding> {
        let items = self.items.as_ref().map_err(Finding::clone)?;
        Ok(items.iter().find_map(|item| if let Item::Build(build) = item { Some(&**build) } else { None }))
    }

    /// The name of its definition in Azure, if it has one.
    pub fn name(&self) -> Option<&str> {
        let name = match self.definitions().next()? {
            Definition::Build(build) => &build.name,
            Definition::Release(release) => &release.name,
        };
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// Whether it is a release that deploys the build of this name.
    pub fn deploys(&self, name: &str) -> bool {
        let Some(Definition::Release(release)) = self.definitions().next() else { return false };
        release.artifacts.iter().any(|artifact| {
            matches!(&artifact.source, ArtifactSource::Build(build) if build.name.eq_ignore_ascii_case(name))
        })
    }
}

#[derive(Debug, Default)]
pub struct Library {
    /// By their paths.
    documents: IndexMap<String, Document>,
}

impl Library {
    pub fn new(documents: impl IntoIterator<Item = Document>) -> Self {
        Self { documents: documents.into_iter().map(|document| (document.file.path.clone(), document)).collect() }
    }

    pub fn get(&self, path: &str) -> Option<&Document> {
        self.documents.get(path)
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.documents.values().flat_map(|document| document.items.iter().flatten())
    }

    fn builds(&self) -> impl Iterator<Item = &Build> {
        self.items().filter_map(|item| if let Item::Build(build) = item { Some(&**build) } else { None })
    }

    /// Ids repeat from one project to the next, so an id alone counts only where the reference has no name.
    pub(super) fn build(&self, reference: &BuildReference) -> Option<&Build> {
        let has_id = |build: &&Build| !reference.id.is_empty() && build.id == reference.id;
        if reference.name.is_empty() {
            return nearest(self.builds().filter(has_id), &reference.span, |build| &build.span);
        }
        let named = || self.builds().filter(|build| build.name.eq_ignore_ascii_case(&reference.name));
        nearest(named().filter(has_id), &reference.span, |build| &build.span)
            .or_else(|| nearest(named(), &reference.span, |build| &build.span))
    }

    pub(super) fn variable_group(&self, id: &str, user: &Span) -> Option<&VariableGroup> {
        let groups =
            self.items().filter_map(|item| if let Item::VariableGroup(group) = item { Some(group) } else { None });
        nearest(groups.filter(|group| !id.is_empty() && group.id == id), user, |group| &group.span)
    }

    /// Every version of a task group.
    pub(super) fn task_groups(&self, id: &str) -> Vec<&TaskGroup> {
        let groups = self.items().filter_map(|item| if let Item::TaskGroup(group) = item { Some(group) } else { None });
        groups.filter(|group| group.id == id).collect()
    }

    /// The name that a build gives to a queue which another definition knows only by its id.
    pub(super) fn queue_name<'a>(build: &'a Build, id: &str) -> Option<&'a str> {
        build.phases.iter().find_map(|phase| match &phase.target {
            Target::Agent(queue) if queue.id == id && !queue.name.is_empty() => Some(queue.name.as_str()),
            _ => None,
        })
    }
}

/// Of several that fit, the first of those whose files share the most folders with the user's file.
fn nearest<'a, T>(fitting: impl Iterator<Item = &'a T>, user: &Span, span: impl Fn(&T) -> &Span) -> Option<&'a T> {
    let shared_folders = |item: &&T| {
        let segments = span(item).file.path.split('/').zip(user.file.path.split('/'));
        std::cmp::Reverse(segments.take_while(|(own, other)| own == other).count())
    };
    fitting.min_by_key(shared_folders)
}
