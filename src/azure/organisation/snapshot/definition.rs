//! One pipeline of a snapshot: a YAML pipeline, a classic build or a classic release.

use std::collections::BTreeSet;

use serde_json::Value;

use super::json::{Fields, each_entry};
use super::project::{Project, task_ids};
use super::repository::Repository;
use crate::base::collections::HashMap;
use crate::base::config::Os;
use crate::base::source::join_path;
use crate::base::yaml;

#[derive(Debug)]
pub struct Definition {
    /// Its place among the snapshot's projects.
    pub project: usize,
    pub id: String,
    pub name: String,
    pub kind: Kind,
    /// From the snapshot's folder.
    pub file: String,
    /// Its place among the snapshot's repositories. A release has that of its primary artifact, if any.
    pub repository: Option<usize>,
    /// In lower case.
    pub repository_id: String,
    /// `paused`, `disabled` or `draft`.
    pub inactive: Option<&'static str>,
    /// Its YAML file was looked for on the default branch, and is not there.
    pub lacks_its_file: bool,
    pub created: Option<u64>,
    pub last_run: Option<LastRun>,
    pub fetch_depth: Option<u32>,
    /// The system of its hosted machines, if it names only one.
    pub system: Option<Os>,
    /// For each stage of a release that has an agent phase, by its id: the queue's id and the system.
    pub stage_queues: HashMap<String, (String, Option<Os>)>,
    pub uses: Uses,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With its path in the repository.
    Yaml(String),
    Build,
    Release,
}

#[derive(Debug)]
pub struct LastRun {
    pub time: u64,
    /// Empty for a release, and for a run that has not ended.
    pub result: String,
    /// The count in its number, which the numbers of later runs must exceed.
    pub count: Option<u32>,
}

/// Of a YAML pipeline, only what its entry file names is known.
#[derive(Debug, Default)]
pub struct Uses {
    /// The names of variable groups.
    pub groups: BTreeSet<String>,
    /// The files of the variable groups and task groups that a classic definition needs.
    pub files: BTreeSet<String>,
    /// The builds whose artifacts it takes, or whose runs start it.
    pub builds: Vec<BuildName>,
    /// The repositories whose templates it includes, as its YAML names them.
    pub templates: BTreeSet<String>,
}

#[derive(Debug)]
pub struct BuildName {
    /// A name or an id; `None` for the user's own project.
    pub project: Option<String>,
    pub name_or_id: String,
}

/// Where a definition's code is.
pub(super) enum Source {
    Repository(Repository),
    /// That of the first of the builds that it uses.
    OfItsBuild,
    None,
}

impl Definition {
    /// `listed` is its item in the project's list, and `json` the content of its own file.
    pub(super) fn read(
        (index, project): (usize, &Project),
        listed: &Value,
        mut json: Value,
        is_release: bool,
    ) -> (Self, Source) {
        let yaml_file = json.given("process/yamlFilename").map(|path| join_path("", path.trim()).unwrap_or(path));
        let mut definition = Self {
            project: index,
            id: listed.text("id"),
            name: listed.text("name"),
            kind: yaml_file.map_or(if is_release { Kind::Release } else { Kind::Build }, Kind::Yaml),
            file: listed.text("file"),
            repository: None,
            repository_id: json.text("repository/id").to_lowercase(),
            inactive: inactive(&json),
            lacks_its_file: listed.is_on("yamlIsMissing"),
            created: json.time("createdDate").or(json.time("createdOn")),
            last_run: last_run(listed.at("lastRun")),
            fetch_depth: json.text("repository/properties/fetchDepth").parse().ok(),
            system: None,
            stage_queues: json.items("environments").iter().filter_map(stage_queue).collect(),
            uses: Uses::default(),
        };
        let mut images = definition.uses.add_definition(project, &mut json);
        if let Some(Ok(tree)) = listed.at("yaml").as_str().map(yaml::parse) {
            images = definition.uses.add_yaml(&tree);
        }
        let mut systems = images.iter().map(|image| system_of(image));
        definition.system = systems.next().flatten().filter(|first| systems.all(|other| other == Some(*first)));
        let source = if is_release {
            definition.uses.add_artifacts(project, &json)
        } else {
            Repository::of_build(&project.name, json.at("repository")).map_or(Source::None, Source::Repository)
        };
        (definition, source)
    }
}

impl Uses {
    /// Gives the names of the images that the definition asks for.
    fn add_definition(&mut self, project: &Project, json: &mut Value) -> Vec<String> {
        let mut images = Vec::new();
        each_entry(json, &mut |key, value| match key {
            "agentSpecification" => images.extend(value.given("identifier")),
            "variableGroups" => {
                let ids = value.items("").iter().map(|group| group.given("id").unwrap_or_else(|| group.text("")));
                for group in ids.filter_map(|id| project.group_files.get(&id)) {
                    self.groups.insert(group.name.clone());
                    self.files.insert(group.file.clone());
                }
            }
            _ => {}
        });
        let mut pending = task_ids(json);
        while let Some(id) = pending.pop() {
            if let Some(group) = project.task_groups.get(&id).filter(|group| self.files.insert(group.file.clone())) {
                pending.extend(group.calls.iter().cloned());
            }
        }
        for trigger in json.items("triggers") {
            let project = trigger.given("definition/project/id");
            self.builds.extend(trigger.given("definition/id").map(|name_or_id| BuildName { project, name_or_id }));
        }
        images
    }

    fn add_artifacts(&mut self, project: &Project, release: &Value) -> Source {
        let mut artifacts: Vec<&Value> = release.items("artifacts").iter().collect();
        artifacts.sort_by_key(|artifact| !artifact.is_on("isPrimary"));
        let mut source = None;
        for artifact in artifacts {
            let reference = artifact.at("definitionReference");
            if artifact.is("type", &["Build"]) {
                let (project, name_or_id) = (reference.given("project/id"), reference.text("definition/id"));
                self.builds.push(BuildName { project, name_or_id });
                source.get_or_insert(Source::OfItsBuild);
            } else if let Some(repository) = Repository::of_artifact(&project.name, artifact) {
                source.get_or_insert(Source::Repository(repository));
            }
        }
        source.unwrap_or(Source::None)
    }

    /// Gives the names of the images that the file asks for.
    fn add_yaml(&mut self, root: &yaml::Node) -> Vec<String> {
        let text = |node: &yaml::Node, key: &str| Some(node.get(key)?.text()?.trim().to_owned());
        let resources =
            |kind: &str| root.get("resources").and_then(|all| all.get(kind)).map_or(&[][..], |it| it.items());
        for resource in resources("pipelines") {
            let name = text(resource, "source").and_then(|path| path.rsplit(['\\', '/']).next().map(str::to_owned));
            self.builds.extend(name.map(|name_or_id| BuildName { project: text(resource, "project"), name_or_id }));
        }
        let (mut images, mut aliases, mut pending) = (Vec::new(), BTreeSet::new(), vec![root]);
        while let Some(node) = pending.pop() {
            self.groups.extend(text(node, "group"));
            images.extend(text(node, "vmImage"));
            aliases.extend(text(node, "template").and_then(|path| Some(path.rsplit_once('@')?.1.to_lowercase())));
            pending.extend(node.items().iter().chain(node.entries().iter().map(|(_, value)| value)));
        }
        let has_templates = |resource: &&yaml::Node| {
            text(resource, "repository").is_some_and(|it| aliases.contains(&it.to_lowercase()))
        };
        self.templates.extend(resources("repositories").iter().filter(has_templates).filter_map(|it| text(it, "name")));
        images
    }
}

fn inactive(json: &Value) -> Option<&'static str> {
    if json.is("queueStatus", &["1", "paused"]) {
        Some("paused")
    } else if json.is("queueStatus", &["2", "disabled"]) || json.is_on("isDisabled") {
        Some("disabled")
    } else {
        json.is("quality", &["2", "draft"]).then_some("draft")
    }
}

fn last_run(run: &Value) -> Option<LastRun> {
    let time = ["finishTime", "startTime", "queueTime", "createdOn"].into_iter().find_map(|key| run.time(key))?;
    let number = run.text("buildNumber");
    let digits: String = number.chars().filter(char::is_ascii_digit).collect();
    // A count that follows the date starts anew each day, and GitHub's run ids are higher than Azure's.
    let day_of = |key: &str| Some(run.text(key).get(..10)?.replace('-', ""));
    let has_date = ["queueTime", "startTime"].into_iter().filter_map(day_of).any(|day| digits.contains(&day));
    let last_digits = number.rsplit(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    let count = run.given("buildNumberRevision").or((last_digits != run.text("id")).then(|| last_digits.to_owned()));
    Some(LastRun {
        time,
        result: run.text("result"),
        count: count.filter(|_| !has_date).and_then(|it| it.parse().ok()),
    })
}

fn stage_queue(stage: &Value) -> Option<(String, (String, Option<Os>))> {
    let has_agent = |phase: &&Value| phase.is("phaseType", &["1", "agentBasedDeployment"]);
    let input = stage.items("deployPhases").iter().find(has_agent)?.at("deploymentInput");
    Some((stage.text("id"), (input.text("queueId"), system_of(&input.text("agentSpecification/identifier")))))
}

/// The system that the name of a hosted image or queue tells.
pub(super) fn system_of(name: &str) -> Option<Os> {
    let name = name.to_lowercase();
    let signs = [
        ("ubuntu", Os::Linux),
        ("linux", Os::Linux),
        ("macos", Os::Macos),
        ("win", Os::Windows),
        ("vs20", Os::Windows),
    ];
    signs.into_iter().find(|(sign, _)| name.contains(sign) && !name.contains('$')).map(|(_, system)| system)
}
