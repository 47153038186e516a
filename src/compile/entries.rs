//! Which files of a folder are entry pipelines, and what their workflows are called.

use super::classic::{self, Role};
use crate::azure::classic::Library;
use crate::azure::template;
use crate::base::collections::{HashMap, HashSet};
use crate::base::config::{Config, EntryPipeline};
use crate::base::conversion::{PassReason, PassedOver};
use crate::base::parallel::map_all;
use crate::base::source::{ReadError, SourceFile, folder_of, is_json, join_path, stem};
use crate::base::unique::Unique;
use crate::base::yaml;
use crate::compile::Candidate;
use crate::translate::Project;

pub fn choose<'c>(
    project: &Project<'_>,
    library: &Library,
    candidates: &'c [Candidate],
) -> (Vec<&'c Candidate>, Vec<PassedOver>) {
    let has_folders = candidates.iter().any(|candidate| !candidate.named);
    let references = map_all(candidates, |candidate| {
        let file = project.files.read(None, &candidate.path).ok().filter(|file| has_folders && !is_json(&file.path));
        let mut paths: Vec<String> = Vec::new();
        file.iter()
            .for_each(|file| file.tree().into_iter().for_each(|tree| collect_references(file, tree, &mut paths)));
        paths
    });
    let included: HashSet<String> = references.into_iter().flatten().collect();
    let (mut entries, mut passed_over): (Vec<&Candidate>, Vec<PassedOver>) = Default::default();
    for candidate in candidates {
        let role = if is_json(&candidate.path) {
            let is_wanted = candidate.named || listed(project.config, &candidate.path).is_some();
            classic::role(project, library, &candidate.path, is_wanted, candidates.len() == 1)
        } else {
            reason_to_pass(project, candidate, &included).map_or(Role::Entry, Role::PassedOver)
        };
        match role {
            Role::Entry => entries.push(candidate),
            Role::PassedOver(reason) => passed_over.push(PassedOver { path: candidate.path.clone(), reason }),
            Role::Unrelated => {}
        }
    }
    (entries, passed_over)
}

fn listed<'c>(config: &'c Config, path: &str) -> Option<&'c Option<EntryPipeline>> {
    let mut pipelines = config.pipelines.0.iter();
    config.pipelines.0.get(path).or_else(|| {
        pipelines
            .find(|(listed, _)| join_path("", listed).is_some_and(|listed| listed.eq_ignore_ascii_case(path)))
            .map(|(_, entry)| entry)
    })
}

fn reason_to_pass(project: &Project<'_>, candidate: &Candidate, included: &HashSet<String>) -> Option<PassReason> {
    if candidate.named || listed(project.config, &candidate.path).is_some() {
        return None;
    }
    // A file that is no pipeline may be in any encoding.
    let lossy = project.files.read_lossy(None, &candidate.path);
    let file = match lossy.or_else(|_| project.files.read(None, &candidate.path)) {
        Ok(file) => file,
        Err(ReadError::Unreadable(_)) if project.config.pipelines.0.is_empty() => return None,
        Err(ReadError::Unreadable(_)) => return Some(PassReason::NotListed),
        Err(_) => return Some(PassReason::NotAPipeline),
    };
    let is_pipeline = match file.tree() {
        Ok(tree) => template::has_pipeline_keys(tree) && !is_for_another_system(tree),
        Err(_) => file
            .text
            .lines()
            .any(|line| ["stages:", "jobs:", "steps:", "extends:", "trigger:"].iter().any(|key| line.starts_with(key))),
    };
    // A list of steps that takes parameters is a piece of a job, whether or not anything here includes it.
    let is_fragment = file.tree().is_ok_and(|tree| tree.get("steps").is_some() && template::marks_a_template(tree));
    if (included.contains(&candidate.path.to_lowercase()) && may_be_template(project, candidate)) || is_fragment {
        Some(PassReason::Template)
    } else if !is_pipeline {
        Some(PassReason::NotAPipeline)
    } else if !project.config.pipelines.0.is_empty() {
        Some(PassReason::NotListed)
    } else {
        project.organisation.has_snapshot().then_some(PassReason::NotInSnapshot)
    }
}

/// Cloud Build, Drone and others also have a list of `steps` or `jobs`.
fn is_for_another_system(tree: &yaml::Node) -> bool {
    const AZURES: [&str; 17] = [
        "stage",
        "job",
        "deployment",
        "phase",
        "template",
        "task",
        "script",
        "bash",
        "pwsh",
        "powershell",
        "checkout",
        "download",
        "publish",
        "downloadBuild",
        "getPackage",
        "steps",
        "jobs",
    ];
    let is_azures = |item: &yaml::Node| {
        item.entries().iter().any(|(key, _)| {
            key.text()
                .is_some_and(|key| key.starts_with("${{") || AZURES.iter().any(|own| own.eq_ignore_ascii_case(key)))
        })
    };
    let mut items = ["stages", "jobs", "steps"]
        .into_iter()
        .filter_map(|key| tree.get(key))
        .flat_map(yaml::Node::items)
        .filter(|item| item.text().is_none())
        .peekable();
    (items.peek().is_some() && !items.any(is_azures))
        || tree.get("extends").is_some_and(|extends| extends.get("file").is_some())
}

/// Whether the file was found in a folder, and has no trigger to show that it also runs by itself.
pub fn may_be_template(project: &Project<'_>, candidate: &Candidate) -> bool {
    let has_trigger = |file: &SourceFile| {
        file.tree().is_ok_and(|tree| ["trigger", "pr", "schedules"].iter().any(|key| tree.get(key).is_some()))
    };
    !candidate.named
        && !is_json(&candidate.path)
        && listed(project.config, &candidate.path).is_none()
        && !project.files.read(None, &candidate.path).is_ok_and(|file| has_trigger(&file))
}

/// The paths, in lower case, that a file's `template:` keys may mean in its own repository.
fn collect_references(file: &SourceFile, node: &yaml::Node, paths: &mut Vec<String>) {
    for (key, value) in node.entries() {
        if let Some(written) =
            value.text().filter(|_| key.text().is_some_and(|key| key.eq_ignore_ascii_case("template")))
        {
            let (path, alias) = written.rsplit_once('@').unwrap_or((written, ""));
            let folders =
                [alias.is_empty().then(|| folder_of(&file.path)), alias.eq_ignore_ascii_case("self").then_some("")];
            paths.extend(
                folders
                    .into_iter()
                    .flatten()
                    .filter_map(|folder| join_path(folder, path.trim()))
                    .filter(|path| *path != file.path)
                    .map(|path| path.to_lowercase()),
            );
        }
        collect_references(file, value, paths);
    }
    node.items().iter().for_each(|item| collect_references(file, item, paths));
}

/// `X.yml` for each pipeline, with as much of its folder before that as tells it from the others.
///
/// YAML pipelines are named first, so that a classic definition which is added later takes no name from them.
pub fn workflow_files(config: &Config, paths: &[&str]) -> Vec<String> {
    let (classic, yaml): (Vec<&str>, Vec<&str>) = paths.iter().partition(|path| is_json(path));
    let mut unique = Unique::default();
    let mut files: HashMap<&str, String> = HashMap::default();
    for paths in [yaml, classic] {
        let names = distinct_names(config, &paths);
        files.extend(
            paths.into_iter().zip(names).map(|(path, name)| (path, format!("{}.yml", unique.take(&name, '-')))),
        );
    }
    paths.iter().filter_map(|path| files.remove(path)).collect()
}

/// An export is named after its definition, which may have any characters.
fn safe_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("-");
    Some(joined.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("definition").to_owned()
}

fn distinct_names(config: &Config, paths: &[&str]) -> Vec<String> {
    let with_folders = |path: &str, count: usize| {
        let configured = listed(config, path).and_then(|entry| entry.as_ref()?.file.as_deref());
        let mut words: Vec<&str> = folder_of(path)
            .rsplit('/')
            .filter(|folder| !folder.is_empty())
            .take(if configured.is_some() { 0 } else { count })
            .collect();
        words.reverse();
        words.push(stem(configured.unwrap_or(path)));
        let words = words.iter().map(|word| {
            word.trim_start_matches('.').replace(|c: char| c.is_control() || "\\:*?\"<>|".contains(c), "-")
        });
        let name = words.collect::<Vec<String>>().join("-");
        if is_json(path) && configured.is_none() { safe_name(&name) } else { name }
    };
    let mut names: Vec<String> = paths.iter().map(|path| with_folders(path, 0)).collect();
    for count in 1..=paths.iter().map(|path| path.matches('/').count()).max().unwrap_or(0) {
        let mut uses: HashMap<String, usize> = HashMap::default();
        names.iter().for_each(|name| *uses.entry(name.to_lowercase()).or_default() += 1);
        for (name, path) in names.iter_mut().zip(paths).filter(|(name, _)| uses.get(&name.to_lowercase()) > Some(&1)) {
            *name = with_folders(path, count);
        }
    }
    names
}
