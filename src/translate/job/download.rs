//! Downloading artifacts, of this run or another, into Azure's folder layout.

use super::artifacts::{
    PART, action_step, command, command_in_the_download, has_folder, input, quoted, restore_folders,
};
use super::uploads::Artifacts;
use crate::actions::{self as gh, Context, Key, Root};
use crate::azure::expr::{Expr, Source, Trust, logic, text};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::{Code, Difference};
use crate::translate::bind::Binder;
use crate::translate::graph::Member;
use crate::translate::paths::{below, slashed};
use crate::translate::plan::Texts;
use crate::translate::signature::Storage;
use crate::translate::tables::VARIABLES;
use crate::translate::values::{contexts_in, event_is, github, variable};

/// `known_name` is the step's [`Part::artifact`](crate::translate::plan::Part::artifact).
pub(super) fn download(
    binder: &mut Binder<'_>,
    artifacts: &Artifacts,
    with: &Texts,
    known_name: Option<&Expr>,
) -> Vec<gh::Step> {
    let (name, patterns) = (input(with, "name"), input(with, "patterns"));
    let path = binder.seen_from_workspace(&input(with, "path"));
    let path = if input(with, "subfolder").stringified().is("true").is_true() && !name.is_empty() {
        below(&path, &name)
    } else {
        path
    };
    let folders = binder.folders.clone();
    let is_filtered = !patterns.is_empty() && !["**", "**/*"].iter().any(|all| patterns.is(all).is_true());
    // Files that the patterns do not select must not land among those that are already there.
    let staging = is_filtered
        .then(|| below(&variable("Agent.TempDirectory"), &Expr::text(binder.plan.ids.take("download", '-'))));
    let target = staging.as_ref().unwrap_or(&path);
    let mut steps = match other_run(binder, with) {
        Some(run) => vec![download_from(binder, run, &name, target)],
        None if name.is_empty() => download_all(binder, artifacts, target, with.contains_key("implied")),
        None => download_named(binder, artifacts.storage_of(known_name.unwrap_or(&name)), &name, target),
    };
    if name.is_empty() && is_published_in_parts(binder, &input(with, "run-id")) {
        steps.push(merge_parts(binder, target));
    }
    if with.contains_key("implied") {
        let pipeline = binder.facts.pipeline;
        for resource in &pipeline.resources.pipelines {
            let run = binder.bind_variable(&format!("resources.pipeline.{}.runID", resource.alias));
            let run = OtherRun { id: run, pipeline: Expr::text(&resource.source) };
            steps.push(download_from(binder, run, &Expr::NULL, &below(target, &Expr::text(&resource.alias))));
        }
    }
    if let Some(staging) = staging {
        let mut words: Vec<Expr> = vec![Expr::text("ado2gha-tool prune --in "), quoted(&staging)];
        // The paths in a build artifact start with its name, so its patterns may too.
        let folder = format!("{}/", binder.plan.variables.expand(&name).at_defaults());
        let with_twin = |pattern: Expr| {
            let twin = pattern
                .constant()
                .and_then(|text| Some(Expr::text(text.strip_prefix(&folder).filter(|_| !name.is_empty())?)));
            [Some(pattern), twin].into_iter().flatten()
        };
        words.extend(
            text::split(&slashed(&patterns), '\n')
                .into_iter()
                .flat_map(with_twin)
                .flat_map(|pattern| [Expr::text(" "), quoted(&pattern)]),
        );
        words.extend([
            Expr::text("\nmkdir -p "),
            quoted(&path),
            Expr::text("\ncp -R "),
            quoted(&below(&staging, &Expr::text("."))),
            Expr::text(" "),
            quoted(&path),
        ]);
        steps.push(command(binder, words, &["prune"]).named("Keep the matching files"));
    }
    binder.folders = folders;
    steps
}

/// Whether the run is that of a pipeline resource whose workflow may have added a suffix to its artifacts' names.
fn is_published_in_parts(binder: &Binder<'_>, run: &Expr) -> bool {
    let mut resources = binder.facts.pipeline.resources.pipelines.iter();
    resources.any(|resource| {
        resource.may_repeat_artifact_names && *run == variable(&format!("resources.pipeline.{}.runID", resource.alias))
    })
}

fn merge_parts(binder: &mut Binder<'_>, folder: &Expr) -> gh::Step {
    let name = format!("\"${{part%%{PART}[0-9]*}}\"");
    let merge = format!(
        "\nfor part in *{PART}[0-9]*/; do\n  if [ -d \"$part\" ]; then mkdir -p -- {name}; cp -R -- \"$part.\" {name}; rm -r -- \"$part\"; fi\ndone"
    );
    command_in_the_download(binder, folder, &merge).named("Join the artifacts that were published in parts")
}

/// A run of another pipeline, or an earlier one of this.
struct OtherRun {
    id: Expr,
    /// The pipeline's name or id in Azure.
    pipeline: Expr,
}

fn other_run(binder: &mut Binder<'_>, with: &Texts) -> Option<OtherRun> {
    let [resource, run_id, workflow, branch] =
        ["resource", "run-id", "pipeline", "branch"].map(|name| binder.plan.variables.expand(&input(with, name)));
    if let Some(alias) = resource.constant().filter(|alias| !alias.is_empty()) {
        let id = binder.bind_variable(&format!("resources.pipeline.{alias}.runID"));
        return Some(OtherRun { pipeline: source_of(binder, &Expr::text(alias)), id });
    }
    if !run_id.is_empty() || workflow.is_empty() {
        let pipeline = if workflow.is_empty() { source_of(binder, &run_id) } else { workflow };
        return (!run_id.is_empty()).then(|| OtherRun { id: binder.bind(&run_id, Key::Step), pipeline });
    }
    let pipeline = workflow.clone();
    let is_elsewhere = binder.elsewhere(&pipeline).is_some();
    let workflow = match workflow.constant().filter(|id| id.parse::<u32>().is_ok() && !is_elsewhere) {
        Some(id) => {
            binder.note(
                Code::TaskSetup,
                format!(
                    "set variable `PIPELINE_{id}_WORKFLOW` to the file name of the workflow that replaces pipeline {id}"
                ),
            );
            binder.setting(
                Context::Variable,
                &format!("PIPELINE_{id}_WORKFLOW"),
                crate::base::conversion::Origin::Task("DownloadPipelineArtifact".to_owned()),
            )
        }
        None => binder.bind(&workflow, Key::Step),
    };
    let branch = binder.bind(&branch, Key::Step);
    let latest =
        binder.latest_run(&workflow, &branch, ("databaseId", Trust::Maintainer), "source run", Key::Step.into());
    let prefers_trigger =
        input(with, "triggering").stringified().is("true").and(&binder.facts.has_pipeline_trigger().into());
    let id = prefers_trigger.and(&event_is("workflow_run")).pick(github("event.workflow_run.id"), latest);
    Some(OtherRun { id, pipeline })
}

/// The name of the pipeline that a resource's alias, or the variable with its run's id, stands for.
fn source_of(binder: &Binder<'_>, alias_or_run: &Expr) -> Expr {
    let is_meant = |alias: &str| {
        alias_or_run.constant().is_some_and(|text| text.eq_ignore_ascii_case(alias))
            || *alias_or_run == variable(&format!("resources.pipeline.{alias}.runID"))
    };
    let mut resources = binder.facts.pipeline.resources.pipelines.iter();
    resources.find(|resource| is_meant(&resource.alias)).map_or(Expr::NULL, |resource| Expr::text(&resource.source))
}

fn download_from(binder: &mut Binder<'_>, run: OtherRun, name: &Expr, path: &Expr) -> gh::Step {
    let (mut step, [repository_key, token_key]) = if name.is_empty() {
        // Unlike the action, the command gives even a lone artifact a folder of its name.
        let words = vec![Expr::text("gh run download "), quoted(&run.id), Expr::text(" --dir "), quoted(path)];
        (command(binder, words, &[]).asking_about_runs(), ["GH_REPO", "GH_TOKEN"])
    } else {
        let with =
            vec![("name", name.clone()), ("path", path.clone()), ("run-id", run.id), ("github-token", github("token"))];
        (action_step(binder, "actions/download-artifact", with), ["repository", "github-token"])
    };
    gh::grant(&mut step.effects.permissions, "actions", "read");
    if let Some(other) = binder.elsewhere(&run.pipeline) {
        let settings = if name.is_empty() { &mut step.env } else { &mut step.with };
        settings.insert(repository_key.to_owned(), other.repository.into());
        settings.insert(token_key.to_owned(), Context::Secret(other.token).into());
    }
    step
}

fn download_named(binder: &mut Binder<'_>, storage: Storage, name: &Expr, path: &Expr) -> Vec<gh::Step> {
    match storage {
        Storage::Whole => vec![by_name(binder, name, path)],
        Storage::InParts => vec![by_pattern(binder, &pattern_of_parts(name), path)],
        Storage::Either => {
            binder.note(Difference::DOWNLOAD_LOOKS_TWICE, "only the run knows whether this artifact has a suffix, so two steps look for it; unlike in Azure, neither fails if it is missing");
            vec![by_pattern(binder, name, path), by_pattern(binder, &pattern_of_parts(name), path)]
        }
    }
}

/// `name` is that of an upload.
fn download_one(
    binder: &mut Binder<'_>,
    artifacts: &Artifacts,
    name: &Expr,
    path: &Expr,
    must_exist: bool,
) -> gh::Step {
    if artifacts.is_merged(name) {
        by_pattern(binder, &pattern_of_parts(name), path)
    } else if must_exist {
        by_name(binder, name, path)
    } else {
        by_pattern(binder, &name.stringified(), path)
    }
}

fn pattern_of_parts(name: &Expr) -> Expr {
    Expr::concat([name.clone(), Expr::text(format!("{PART}*"))])
}

fn by_name(binder: &mut Binder<'_>, name: &Expr, path: &Expr) -> gh::Step {
    action_step(binder, "actions/download-artifact", vec![("name", name.clone()), ("path", path.clone())])
}

/// A pattern, unlike a name, may match nothing.
fn by_pattern(binder: &mut Binder<'_>, pattern: &Expr, path: &Expr) -> gh::Step {
    let with = vec![("pattern", pattern.clone()), ("path", path.clone()), ("merge-multiple", Expr::text("true"))];
    action_step(binder, "actions/download-artifact", with)
}

/// Each artifact into a folder of its name, which the action does only where there are at least two.
fn download_all(binder: &mut Binder<'_>, artifacts: &Artifacts, path: &Expr, is_implied: bool) -> Vec<gh::Step> {
    let (graph, own) = (binder.facts.graph, binder.facts.graph.job_of(binder.unit.index));
    let earlier: HashSet<Member> = if artifacts.uploads.is_empty() {
        HashSet::default()
    } else {
        graph.ancestors(own).chain(graph.ancestors(graph.stage_of(own))).collect()
    };
    // A template by itself must not take the uploads of its own job for all that the run has.
    let counts_own_uploads = !is_implied && binder.facts.entry.role.callee.is_none();
    let is_earlier = |unit: usize| {
        let job = graph.job_of(unit);
        earlier.contains(&job)
            || earlier.contains(&graph.stage_of(job))
            || (job == own && (unit < binder.unit.index || counts_own_uploads))
    };
    let mut names: IndexMap<Expr, bool> = IndexMap::default();
    for upload in artifacts.uploads.iter().filter(|upload| is_earlier(upload.unit)) {
        let is_certain = upload.is_certain && graph.surely_ran(graph.job_of(upload.unit), binder.unit);
        let by_leg = contexts_in(&upload.name).any(|context| context.root() == Root::Matrix);
        let cases = logic::cases(&upload.name)
            .filter(|_| by_leg)
            .map_or(vec![upload.name.clone()], |cases| cases.into_iter().map(|(_, name)| name).collect());
        let is_exact = upload.name.symbols().count() <= 1;
        cases.into_iter().for_each(|name| *names.entry(name).or_default() |= is_certain && (is_exact || !by_leg));
    }
    let is_known_here = |name: &Expr| {
        name.symbols().all(|symbol| {
            symbol.source == Source::Parameter
                || VARIABLES.get(&symbol.name).is_some_and(|(name, _)| name.starts_with("Build."))
        })
    };
    let (merged, plain): (Vec<_>, Vec<_>) = names.iter().partition(|(name, _)| artifacts.is_merged(name));
    let has_two = plain.iter().filter(|(_, is_certain)| **is_certain).count() >= 2;
    // The action would name the folder as the artifact is named on GitHub, with no slash.
    let has_folders = names.keys().any(|name| has_folder(binder, name));
    if (has_two && merged.is_empty() && !has_folders)
        || !names.keys().all(is_known_here)
        || (names.is_empty() && !is_implied)
    {
        if !has_two && !names.is_empty() {
            binder.note(Difference::SINGLE_ARTIFACT_FOLDER, "if the run has only one artifact, the action puts it in the folder itself, where Azure adds a folder of its name");
        }
        let all = action_step(binder, "actions/download-artifact", vec![("path", path.clone())]);
        let (merged, named_by_their_jobs): (Vec<_>, Vec<_>) =
            merged.into_iter().partition(|(name, _)| is_known_here(name));
        let joined = (!named_by_their_jobs.is_empty()).then(|| merge_parts(binder, path));
        let restored = has_folders.then(|| restore_folders(binder, path));
        // A script may leave a name as the YAML gives it. That artifact then gets its folder even if it is the only one.
        let (mut perhaps_renamed, mut seen): (Vec<gh::Step>, HashSet<&Expr>) = Default::default();
        for upload in artifacts.uploads.iter().filter(|upload| !has_two && is_earlier(upload.unit)) {
            let name = &upload.name_if_not_set;
            let has_a_step = merged.iter().any(|(other, _)| *other == name);
            if *name != upload.name && is_known_here(name) && !has_a_step && seen.insert(name) {
                let pattern = if artifacts.is_merged(&upload.name) { pattern_of_parts(name) } else { name.clone() };
                perhaps_renamed.push(by_pattern(binder, &pattern, &below(path, name)));
            }
        }
        return [all]
            .into_iter()
            .chain(joined)
            .chain(restored)
            .chain(perhaps_renamed)
            .chain(merged.into_iter().map(|(name, _)| download_one(binder, artifacts, name, &below(path, name), false)))
            .collect();
    }
    names
        .iter()
        .map(|(name, is_certain)| download_one(binder, artifacts, name, &below(path, name), *is_certain))
        .collect()
}
