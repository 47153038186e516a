//! A whole organisation as `ado2gha pull` saved it, read and indexed so that each repository finds its part quickly.

mod definition;
pub mod format;
mod history;
mod json;
mod project;
mod repository;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::definition::Source;
pub use self::definition::{BuildName, Definition, Kind};
use self::format::{Manifest, Part, Store};
pub use self::history::{History, Machine, Run};
pub use self::json::Fields;
pub use self::project::{BUILD_POLICY, Policies, Project};
pub use self::repository::{Repository, name_in_address};
use crate::base::collections::HashMap;
use crate::base::limits;

/// The files of a snapshot have this before their paths, where they stand among the files of a repository.
pub const FOLDER: &str = "@snapshot/";

#[derive(Debug)]
pub struct Snapshot {
    pub manifest: Manifest,
    /// In seconds since 1970.
    pub pulled_at: u64,
    pub projects: Vec<Project>,
    pub repositories: Vec<Repository>,
    pub definitions: Vec<Definition>,
    /// By project, by whether it is a release, and by id.
    by_id: HashMap<(usize, bool, String), usize>,
    /// The builds, by name in lower case.
    by_name: HashMap<String, Vec<usize>>,
    by_file: HashMap<String, usize>,
    /// By the full and by the short name, in lower case.
    repositories_by_name: HashMap<String, Vec<usize>>,
    /// By name and by id, in lower case.
    projects_by_name: HashMap<String, usize>,
}

impl Snapshot {
    pub fn read(store: &dyn Store) -> Result<Self, String> {
        let manifest = store.manifest()?;
        let pulled_at = serde_json::Value::from(manifest.pulled_at.as_str()).time("");
        let projects = manifest.projects.iter().map(|listed| Project::read(store, listed));
        let names = manifest.projects.iter().zip(0..).flat_map(|(it, place)| [(&it.name, place), (&it.id, place)]);
        let mut snapshot = Self {
            pulled_at: pulled_at.ok_or_else(|| format!("`pulledAt` in {} is no time", format::MANIFEST))?,
            projects: projects.collect::<Result<_, String>>()?,
            projects_by_name: names.map(|(name, place)| (name.to_lowercase(), place)).collect(),
            manifest,
            repositories: Vec::new(),
            definitions: Vec::new(),
            by_id: HashMap::default(),
            by_name: HashMap::default(),
            by_file: HashMap::default(),
            repositories_by_name: HashMap::default(),
        };
        // A release belongs where its build does, which may be in a later project.
        for part in [Part::Builds, Part::Releases] {
            for project in 0..snapshot.projects.len() {
                snapshot.read_definitions(store, project, part)?;
            }
        }
        snapshot.note_users_of_groups();
        Ok(snapshot)
    }

    fn read_definitions(&mut self, store: &dyn Store, place: usize, part: Part) -> Result<(), String> {
        let Some(project) = self.projects.get(place) else { return Ok(()) };
        let listed = store.list(part, &project.folder)?.unwrap_or_default();
        if self.definitions.len() + listed.len() > limits::SNAPSHOT_PIPELINES {
            return Err(format!("it has over {} pipelines; pull fewer projects", limits::SNAPSHOT_PIPELINES));
        }
        let mut read = Vec::new();
        for item in &listed {
            let Some(file) = item.given("file") else { continue };
            read.push(Definition::read((place, project), item, store.object(&file)?, part == Part::Releases));
        }
        read.into_iter().for_each(|(definition, source)| self.add(definition, source));
        Ok(())
    }

    fn add(&mut self, mut definition: Definition, source: Source) {
        let (place, is_release) = (self.definitions.len(), definition.kind == Kind::Release);
        definition.repository = match source {
            Source::Repository(repository) => Some(self.place_of(repository)),
            Source::OfItsBuild => self.builds_used_by(&definition).find_map(|(_, build)| build.repository),
            Source::None => None,
        };
        if let Some(repository) = definition.repository.and_then(|place| self.repositories.get_mut(place)) {
            repository.definitions.push(place);
        }
        self.by_id.insert((definition.project, is_release, definition.id.clone()), place);
        self.by_file.insert(definition.file.clone(), place);
        if !is_release {
            self.by_name.entry(definition.name.to_lowercase()).or_default().push(place);
        }
        self.definitions.push(definition);
    }

    fn place_of(&mut self, repository: Repository) -> usize {
        let is_same = |place: &&usize| {
            let known = self.repositories.get(**place);
            known
                .is_some_and(|known| known.host == repository.host && known.name.eq_ignore_ascii_case(&repository.name))
        };
        if let Some(place) = self.repositories_named(&repository.name).iter().find(is_same) {
            return *place;
        }
        let place = self.repositories.len();
        for name in BTreeSet::from([repository.name.to_lowercase(), repository.short_name().to_lowercase()]) {
            self.repositories_by_name.entry(name).or_default().push(place);
        }
        self.repositories.push(repository);
        place
    }

    fn note_users_of_groups(&mut self) {
        for repository in &self.repositories {
            for definition in repository.definitions.iter().filter_map(|place| self.definitions.get(*place)) {
                let Some(project) = self.projects.get_mut(definition.project) else { continue };
                let is_used = |name: &str| definition.uses.groups.iter().any(|used| used.eq_ignore_ascii_case(name));
                for (_, group) in project.groups.0.iter_mut().filter(|(name, _)| is_used(name)) {
                    if group.repositories.last() != Some(&repository.name) {
                        Arc::make_mut(group).repositories.push(repository.name.clone());
                    }
                }
            }
        }
    }

    /// The places of the repositories that have this name, with or without their project or owner.
    pub fn repositories_named(&self, name: &str) -> &[usize] {
        self.repositories_by_name.get(&name.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn repository_of(&self, definition: &Definition) -> Option<&Repository> {
        self.repositories.get(definition.repository?)
    }

    pub fn project_name(&self, definition: &Definition) -> &str {
        self.projects.get(definition.project).map_or("", |project| &project.name)
    }

    /// Builds and releases are numbered apart.
    fn with_id(&self, project: usize, kind: &Kind, id: &str) -> Option<(usize, &Definition)> {
        let place = *self.by_id.get(&(project, *kind == Kind::Release, id.to_owned()))?;
        Some((place, self.definitions.get(place)?))
    }

    pub fn with_file(&self, file: &str) -> Option<&Definition> {
        self.definitions.get(*self.by_file.get(file)?)
    }

    /// The build that a pipeline of `own_project` means, with its place.
    pub fn build(&self, own_project: usize, wanted: &BuildName) -> Option<(usize, &Definition)> {
        let project = match &wanted.project {
            Some(name) => *self.projects_by_name.get(&name.to_lowercase())?,
            None => own_project,
        };
        let mut named = self.builds_named(&wanted.name_or_id);
        self.with_id(project, &Kind::Build, &wanted.name_or_id)
            .or_else(|| named.find(|(_, build)| build.project == project))
    }

    pub fn builds_named(&self, name: &str) -> impl Iterator<Item = (usize, &Definition)> {
        let places = self.by_name.get(&name.to_lowercase()).into_iter().flatten();
        places.filter_map(|place| Some((*place, self.definitions.get(*place)?)))
    }

    pub fn builds_used_by<'a>(&'a self, user: &'a Definition) -> impl Iterator<Item = (usize, &'a Definition)> {
        user.uses.builds.iter().filter_map(|wanted| self.build(user.project, wanted))
    }

    /// A file as the classic front end is to read it. The lines stay as `pull` wrote them, so that findings fit both.
    pub fn document(&self, store: &dyn Store, file: &str) -> Result<Option<String>, String> {
        let holds = |project: &&Project| file.strip_prefix(&project.folder).is_some_and(|rest| rest.starts_with('/'));
        let Some(project) = self.projects.iter().find(holds) else { return Ok(None) };
        let Some(mut json) = store.json(file)? else { return Ok(None) };
        project.name_ids(&mut json);
        Ok(Some(format!("{json:#}\n")))
    }
}
