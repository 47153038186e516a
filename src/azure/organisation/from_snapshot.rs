//! Fills the model of one repository from a snapshot, wherever the config says nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::snapshot::{self, BuildName, Definition, Kind, Policies, Project, Snapshot};
use super::{Environment, Group, Host, Member, Organisation, PipelineSettings, Secrecy, Upstream, find};
use crate::azure::classic::BranchPolicy;
use crate::base::collections::{HashMap, IndexMap};
use crate::base::config::{Config, Table};

/// The repository's place in a snapshot.
#[derive(Debug)]
pub(super) struct Pulled {
    pub snapshot: Arc<Snapshot>,
    pub repository: usize,
    /// The places of the projects that have its pipelines.
    pub projects: Vec<usize>,
    /// The paths of its entry pipelines.
    pub entries: BTreeSet<String>,
    /// The paths of the snapshot's files that they need.
    pub documents: BTreeSet<String>,
    pub environments: Table<Environment>,
}

impl Organisation {
    /// Gives warnings of what the repository's workflows cannot follow.
    pub fn add_snapshot(&mut self, config: &Config, snapshot: &Arc<Snapshot>, repository: usize) -> Vec<String> {
        let listed =
            config.pipelines.0.keys().filter_map(|path| snapshot.with_file(path.strip_prefix(snapshot::FOLDER)?));
        let own = snapshot.repositories.get(repository).into_iter().flat_map(|repository| &repository.definitions);
        let definitions: Vec<&Definition> =
            own.filter_map(|place| snapshot.definitions.get(*place)).chain(listed).collect();
        let places: BTreeSet<usize> = definitions.iter().map(|definition| definition.project).collect();
        let projects: Vec<&Project> = places.iter().filter_map(|place| snapshot.projects.get(*place)).collect();

        let mut by_path: IndexMap<String, Vec<&Definition>> = IndexMap::default();
        for definition in &definitions {
            by_path.entry(path_of(definition).to_lowercase()).or_default().push(definition);
        }
        let (mut entries, mut documents) = (BTreeSet::new(), BTreeSet::new());
        let (mut warnings, mut paths_by_name) = (Vec::new(), HashMap::default());
        for rivals in by_path.values() {
            let Some(chosen) = self.choose(rivals) else { continue };
            for lost in rivals.iter().filter(|rival| rival.file != chosen.file && rival.inactive.is_none()) {
                let (name, path) = (&lost.name, path_of(chosen));
                warnings.push(format!(
                    "pipeline `{name}` gets no workflow, since {path} is converted as `{}`",
                    chosen.name
                ));
            }
            // The config may spell the path in another letter case.
            let path = path_of(chosen);
            let path = self.pipelines.0.keys().find(|own| own.eq_ignore_ascii_case(&path)).cloned().unwrap_or(path);
            entries.insert(path.clone());
            let settings = self.settings(config, snapshot, chosen, rivals);
            if let Some(name) = &settings.name
                && let Some(other) = paths_by_name.insert(name.to_lowercase(), path.clone())
            {
                warnings.push(format!(
                    "{other} and {path} are both named `{name}`, so what waits for one waits for either; give one another `name` under `pipelines`"
                ));
            }
            Arc::make_mut(&mut self.pipelines).0.insert(path, settings);
            let builds = snapshot.builds_used_by(chosen).map(|(_, build)| &build.file);
            documents.extend(builds.chain(&chosen.uses.files).chain([&chosen.file]).map(|file| mounted(file)));
        }
        for (_, build) in definitions.iter().flat_map(|definition| snapshot.builds_used_by(definition)) {
            self.name_used_build(build, repository);
        }
        self.other_pipelines.host = config.host.or(snapshot.repositories.get(repository).and_then(|own| own.host));
        self.add_predefined(snapshot, &projects);

        let mut disputed = Vec::new();
        let same_members = |left: &Arc<Group>, right: &Arc<Group>| left.members == right.members;
        for (name, group) in agreed(projects.iter().map(|project| &project.groups), same_members, &mut disputed).0 {
            self.add_group(name, group);
        }
        let environments = agreed(projects.iter().map(|project| &project.environments), PartialEq::eq, &mut disputed);
        let (snapshot, projects) = (snapshot.clone(), places.into_iter().collect());
        self.pulled = Some(Arc::new(Pulled { snapshot, repository, projects, entries, documents, environments }));
        let unknown =
            |name: &String| format!("`{name}` differs between this repository's projects, so it counts as not known");
        warnings.extend(disputed.iter().map(unknown));
        warnings
    }

    /// Of the pipelines that run one file: the one that the config names, or else the oldest of those in use.
    fn choose<'s>(&self, rivals: &[&'s Definition]) -> Option<&'s Definition> {
        rivals.iter().copied().min_by_key(|definition| {
            let name = self.pipeline(&path_of(definition)).name.as_ref();
            let is_named = name.is_some_and(|name| name.eq_ignore_ascii_case(&definition.name));
            (!is_named, definition.inactive.is_some(), definition.id.len(), &definition.id)
        })
    }

    fn settings(
        &self,
        config: &Config,
        snapshot: &Snapshot,
        definition: &Definition,
        rivals: &[&Definition],
    ) -> PipelineSettings {
        let is_yaml = matches!(definition.kind, Kind::Yaml(_));
        let host = config.host.or(snapshot.repository_of(definition).and_then(|repository| repository.host));
        let policies = snapshot.projects.get(definition.project).and_then(|project| project.policies.as_ref());
        let policies = policies.filter(|_| host == Some(Host::AzureRepos) && definition.kind != Kind::Release);
        let count = definition.last_run.as_ref().and_then(|run| run.count);
        let others = rivals.iter().filter(|rival| rival.file != definition.file);
        PipelineSettings {
            // A classic definition holds its own name.
            name: self.pipeline(&path_of(definition)).name.clone().or(is_yaml.then(|| definition.name.clone())),
            host,
            fetch_depth: config.fetch_depth.or(definition.fetch_depth),
            run_number_offset: config.run_number_offset.or(count).unwrap_or(0),
            policies: policies.map(|by_build| policies_of(definition, by_build)),
            definition: Some(mounted(&definition.file)),
            others_with_its_file: others.map(|rival| rival.name.clone()).collect(),
        }
    }

    /// A release finds a YAML build by the file of its definition, and needs the name of its workflow.
    fn name_used_build(&mut self, build: &Definition, repository: usize) {
        let Kind::Yaml(path) = &build.kind else { return };
        let own = self.pipeline(path).name.clone().filter(|_| build.repository == Some(repository));
        let settings = PipelineSettings { name: own.or(Some(build.name.clone())), ..PipelineSettings::default() };
        Arc::make_mut(&mut self.pipelines).0.insert(mounted(&build.file), settings);
    }

    fn add_predefined(&mut self, snapshot: &Snapshot, projects: &[&Project]) {
        let address = format!("{}/", snapshot.manifest.url);
        let mut values = vec![("System.CollectionUri", &address), ("System.TeamFoundationCollectionUri", &address)];
        if let [project] = projects {
            values.extend([("System.TeamProject", &project.name), ("System.TeamProjectId", &project.id)]);
        }
        for (name, value) in values {
            if self.predefined.get(name).is_none() {
                self.predefined.0.insert(name.to_owned(), value.clone());
            }
        }
    }

    /// The config decides on the members that it names, in the group or for all groups.
    fn add_group(&mut self, name: String, mut group: Arc<Group>) {
        let configured = self.groups.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name));
        let (name, configured) = configured.map_or((name, None), |(own, group)| (own.clone(), Some(group.clone())));
        if configured.is_some() || !self.variables.is_empty() {
            let listed = configured.as_ref().and_then(|group| group.members.as_deref()).unwrap_or_default();
            let group = Arc::make_mut(&mut group);
            let members = group.members.get_or_insert_default();
            for member in members.iter_mut() {
                if let Some(said) = find(listed, &member.name).or(find(&self.variables, &member.name)) {
                    member.secrecy = said.secrecy;
                    member.value.take_if(|_| said.secrecy == Secrecy::Secret);
                    member.is_credential = false;
                }
            }
            let further: Vec<Member> = listed.iter().filter(|it| find(members, &it.name).is_none()).cloned().collect();
            members.extend(further);
            group.prefix = configured.and_then(|group| group.prefix.clone());
        }
        self.groups.0.insert(name, group);
    }

    /// The build that this repository's pipelines mean by a name or an id.
    pub(super) fn build_named(&self, project: Option<&str>, name: &str) -> Option<&Definition> {
        let Pulled { snapshot, projects, repository, .. } = self.pulled.as_deref()?;
        let wanted = BuildName { project: project.map(str::to_owned), name_or_id: name.to_owned() };
        let named = || snapshot.builds_named(name).filter(|_| project.is_none());
        let in_own_projects = || projects.iter().find_map(|own| snapshot.build(*own, &wanted));
        // A classic release may take a build of another project, and only its name gets here.
        let only_one = || named().next().filter(|_| named().count() == 1);
        let here = named().find(|(_, build)| build.repository == Some(*repository));
        here.or_else(in_own_projects).or_else(only_one).map(|(_, build)| build)
    }

    /// Where a build went, if that is another repository whose name on GitHub is known.
    pub(super) fn upstream_of(&self, build: &Definition) -> Option<Upstream> {
        let pulled = self.pulled.as_deref().filter(|pulled| build.repository != Some(pulled.repository))?;
        let home = pulled.snapshot.repository_of(build)?;
        let configured = self.repository_on_github(&home.name).or(self.repository_on_github(home.short_name()));
        let github = configured.or((home.host == Some(Host::Github)).then_some(&home.name))?;
        Some(Upstream { github: github.to_owned(), workflow: Some(build.name.clone()) })
    }
}

fn mounted(file: &str) -> String {
    format!("{}{file}", snapshot::FOLDER)
}

/// The path of the entry file that a definition converts from.
pub fn path_of(definition: &Definition) -> String {
    match &definition.kind {
        Kind::Yaml(path) => path.clone(),
        Kind::Build | Kind::Release => mounted(&definition.file),
    }
}

/// The entries of all tables, but for the names on which two of them disagree.
fn agreed<'a, T: Clone + 'a>(
    tables: impl Iterator<Item = &'a Table<T>>,
    is_same: impl Fn(&T, &T) -> bool,
    disputed: &mut Vec<String>,
) -> Table<T> {
    let mut all: IndexMap<String, (&String, Option<&T>)> = IndexMap::default();
    for (name, value) in tables.flat_map(|table| &table.0) {
        let (_, kept) = all.entry(name.to_lowercase()).or_insert((name, Some(value)));
        disputed.extend(kept.take_if(|kept| !is_same(kept, value)).map(|_| name.clone()));
    }
    Table(all.into_values().filter_map(|(name, value)| Some((name.clone(), value?.clone()))).collect())
}

/// The policies that run a build: those of single repositories, and then those of the whole project.
fn policies_of(definition: &Definition, by_build: &Policies) -> Vec<BranchPolicy> {
    let from_the_build = by_build.range((definition.id.clone(), String::new())..);
    let (of_all, of_one): (Vec<_>, Vec<_>) = from_the_build
        .take_while(|((build, _), _)| *build == definition.id)
        .partition(|((_, repository), _)| repository.is_empty());
    let mut all: Vec<BranchPolicy> = Vec::new();
    for ((_, repository), policies) in of_one.into_iter().chain(of_all) {
        let is_elsewhere = !repository.is_empty() && *repository != definition.repository_id;
        all.extend(policies.iter().map(|policy| BranchPolicy { is_elsewhere, ..policy.clone() }));
    }
    all
}
