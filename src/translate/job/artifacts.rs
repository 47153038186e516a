//! Publishing and downloading artifacts, with Azure's folder layout.

use std::collections::{HashMap, HashSet};

use super::{JobTranslator, gh_cli_env, grant};
use crate::expr::{Expr, Function as F, Trust, logic};
use crate::finding::Code;
use crate::mapping::{Builtin, Shell};
use crate::source::join_path;
use crate::translate::graph::{Graph, Member};
use crate::translate::plan::inputs::slashed;
use crate::translate::plan::{Code as Script, Part, Plan, Texts, Work};
use crate::translate::units::Unit;
use crate::translate::values::{as_variable, event_is, host, sketch, variable};
use crate::workflow::{self as gh, Key};

/// Between the name of a build artifact and what tells its uploads apart.
const PART: &str = "--";

/// Every upload of the pipeline.
#[derive(Default)]
pub struct Artifacts {
    uploads: Vec<Upload>,
    /// The names under which several uploads merge, each with how many have been translated.
    merged: HashMap<String, usize>,
}

struct Upload {
    unit: usize,
    name: Expr,
    /// It is there whenever its job has succeeded.
    is_certain: bool,
}

fn input(with: &Texts, name: &str) -> Expr {
    with.get(name).cloned().unwrap_or(Expr::NULL)
}

/// An artifact with no name is named after its job.
fn name_of(with: &Texts, unit: &Unit<'_>, plan: &Plan<'_>) -> Expr {
    let of_job = [Expr::text(&unit.id)]
        .into_iter()
        .chain(plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("."), leg.clone()]));
    Some(input(with, "name")).filter(|name| !name.is_empty()).unwrap_or_else(|| Expr::concat(of_job))
}

fn key_of(name: &Expr) -> String {
    sketch(name).to_lowercase()
}

impl Artifacts {
    pub fn new(graph: &Graph<'_>, plans: &mut [Plan<'_>]) -> Self {
        let (mut artifacts, mut guards): (Self, HashMap<String, Vec<Expr>>) = Default::default();
        for (index, (plan, unit)) in plans.iter_mut().zip(&graph.units).enumerate() {
            let parts = plan.steps.iter().flat_map(|planned| planned.parts.iter().map(move |part| (planned, part)));
            let publishes = parts.filter_map(|(planned, part)| match &part.work {
                Work::Builtin { builtin: Builtin::Publish, with } => {
                    let is_usual = planned.step.is_none_or(|step| {
                        step.continue_on_error.is_empty() && step.condition.args_of(F::Succeeded).is_some()
                    });
                    Some((
                        name_of(with, unit, plan),
                        input(with, "kind").is("build").is_true(),
                        planned.guard.and(&part.guard),
                        is_usual,
                    ))
                }
                _ => None,
            });
            for (name, merges, guard, is_usual) in publishes.collect::<Vec<_>>() {
                let (name, job) = (plan.variables.expand(&name), graph.job_of(index));
                let guard = Expr::all([guard, graph.guard(job), graph.guard(graph.stage_of(job))]);
                let by_leg = name
                    .symbols()
                    .any(|symbol| symbol.name.starts_with("matrix") || symbol.name.to_lowercase().contains("job"));
                let earlier = guards.entry(key_of(&name)).or_default();
                if merges
                    && ((plan.matrix.leg_name.is_some() && !by_leg)
                        || earlier.iter().any(|other| logic::can_hold(&other.and(&guard))))
                {
                    artifacts.merged.insert(key_of(&name), 0);
                }
                artifacts.uploads.push(Upload { unit: index, name, is_certain: is_usual && guard.is_true() });
                earlier.push(guard);
            }
        }
        artifacts
    }

    fn is_merged(&self, name: &Expr) -> bool {
        let key = key_of(name);
        let fits = |pattern: &String| {
            pattern.split_once('*').is_some_and(|(start, _)| {
                key.starts_with(start) && key.ends_with(pattern.rsplit('*').next().unwrap_or_default())
            })
        };
        let is_published_whole = || self.uploads.iter().any(|upload| key_of(&upload.name) == key);
        self.merged.contains_key(&key) || (self.merged.keys().any(fits) && !is_published_whole())
    }
}

impl JobTranslator<'_, '_> {
    fn action_step(&mut self, action: &str, with: Vec<(&str, Expr)>) -> gh::Step {
        let with = with.into_iter().map(|(name, value)| (name.to_owned(), self.value(&value, Key::Step)));
        gh::Step { with: with.filter(|(_, value)| !value.is_empty()).collect(), ..self.uses(action) }
    }

    /// A command of ours, in which every value is data.
    fn command(&mut self, parts: Vec<Expr>) -> gh::Step {
        let script = Script::ours(Expr::concat(parts), Shell::Bash);
        let mut env = gh::Values::new();
        let step = self.script(&script, &Part::new(Work::Code(script.clone())), 0, &mut env);
        gh::Step { env, ..step }
    }

    pub(super) fn publish(&mut self, with: &Texts) -> Vec<gh::Step> {
        let mut name = name_of(with, self.unit, &self.plan);
        let expanded = self.plan.variables.expand(&name);
        if let Some(count) = self.run.artifacts.merged.get_mut(&key_of(&expanded)) {
            *count += 1;
            let leg = self.plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("-"), leg.clone()]);
            name = Expr::concat([name, Expr::text(format!("{PART}{count}"))].into_iter().chain(leg));
            self.note(Code::ArtifactDiffers, format!("uploads cannot share a name, so each gets a suffix after `{PART}`; downloads in this workflow merge them"));
        }
        let written = input(with, "path");
        let full = self.plan.variables.expand(&written);
        let path = tidied(&if sketch(&full).contains("..") || sketch(&full).contains("/./") {
            slashed(&full)
        } else {
            written
        });
        let path = self.seen_from_workspace(&path);
        let path = tidied(&self.bind(&path, Key::Step));
        let shown = sketch(&full).replace('\\', "/");
        let folder = shown.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_lowercase();
        let is_agents = as_variable(&full).is_some_and(|name| crate::translate::tables::VARIABLES.get(name).is_some())
            || shown == ".";
        // The action cannot tell an empty folder, which Azure publishes, from a missing one, which fails there.
        let may_be_empty = !is_agents
            && self.plan.scans.iter().flat_map(|scan| &scan.makes_folders).any(|line| {
                line.to_lowercase()
                    .split(|c: char| c.is_whitespace() || "/\\\"'".contains(c))
                    .any(|word| word == folder)
            });
        let holds_git = shown == "."
            || ["$(pipeline.workspace)", "$(build.sourcesdirectory)", "$(agent.builddirectory)"]
                .contains(&shown.as_str());
        if let Some(ignore) = join_path(&shown, ".artifactignore").filter(|file| {
            !input(with, "kind").is("build").is_true() && self.run.project.files.read(None, file).is_ok()
        }) {
            self.note(
                Code::ArtifactDiffers,
                format!("`{ignore}` is not obeyed; write its patterns under `path`, each after a `!`"),
            );
        }
        let paths = match holds_git && !input(with, "kind").is("build").is_true() {
            true => Expr::concat([
                path.clone(),
                Expr::text("\n!"),
                if shown == "." && !self.plan.layout.is_exact {
                    Expr::text("")
                } else {
                    Expr::concat([path.clone(), Expr::text("/")])
                },
                Expr::text("**/.git\n"),
            ]),
            false => path.clone(),
        };
        // The action reads a path as a pattern.
        let literal = |part: &Expr| part.constant().map_or(part.clone(), |text| Expr::text(text.replace('[', "[[]")));
        let paths = Expr::concat(paths.operands(F::Concat).iter().map(literal));
        let if_none = Expr::text(if is_agents || may_be_empty { "" } else { "error" });
        let upload = self.action_step(
            "actions/upload-artifact",
            vec![
                ("name", name),
                ("path", paths),
                ("include-hidden-files", Expr::text("true")),
                ("if-no-files-found", if_none),
            ],
        );
        let exists = may_be_empty.then(|| gh::Step {
            working_directory: self.plan.layout.is_exact.then(|| ".".into()),
            ..self.command(vec![Expr::text("test -e "), quoted(&path)])
        });
        exists.into_iter().chain([upload]).collect()
    }

    /// What logging commands have staged through the helper.
    pub(super) fn upload_staged_files(&mut self) {
        if !self.stages_uploads {
            return;
        }
        self.note(Code::ArtifactDiffers, "the files that logging commands upload become one artifact at the end of the job, with a folder for each name");
        let name = [Expr::text(format!("{}-uploads", self.unit.id))]
            .into_iter()
            .chain(self.plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("-"), leg.clone()]));
        let path = Expr::concat([variable("Agent.TempDirectory"), Expr::text("/ado2gha-uploads")]);
        let step = self.action_step(
            "actions/upload-artifact",
            vec![
                ("name", Expr::concat(name)),
                ("path", path),
                ("include-hidden-files", Expr::text("true")),
                ("if-no-files-found", Expr::text("ignore")),
            ],
        );
        let always = Some(gh::Expr::call("always", []));
        let steps =
            self.computations.flush().into_iter().chain([gh::Step { comments: self.run.take_notes().0, ..step }]);
        self.job.steps.extend(steps.map(|step| gh::Step { condition: always.clone(), ..step }));
    }

    pub(super) fn download(&mut self, with: &Texts) -> Vec<gh::Step> {
        let (name, patterns) = (input(with, "name"), input(with, "patterns"));
        let path = self.seen_from_workspace(&input(with, "path"));
        let path = if input(with, "subfolder").stringified().is("true").is_true() && !name.is_empty() {
            below(&path, &name)
        } else {
            path
        };
        let folders = self.folders.clone();
        let is_filtered = !patterns.is_empty() && !["**", "**/*"].iter().any(|all| patterns.is(all).is_true());
        // Files that the patterns do not select must not land among those that are already there.
        let staging = is_filtered
            .then(|| below(&variable("Agent.TempDirectory"), &Expr::text(self.plan.ids.take("download", '-'))));
        let target = staging.as_ref().unwrap_or(&path);
        let mut steps = match self.other_run(with) {
            Some(run) => vec![self.download_from(run, &name, target)],
            None if name.is_empty() => self.download_all(target, with.contains_key("implied")),
            None => vec![self.download_one(&name, target, true)],
        };
        if with.contains_key("implied") {
            let pipeline = self.run.pipeline;
            for resource in &pipeline.resources.pipelines {
                let run = self.bind_variable(&format!("resources.pipeline.{}.runID", resource.alias));
                steps.push(self.download_from(run, &Expr::NULL, &below(target, &Expr::text(&resource.alias))));
            }
        }
        if let Some(staging) = staging {
            let mut words: Vec<Expr> = vec![Expr::text("ado2gha-tool prune --in "), quoted(&staging)];
            words.extend(
                super::cache::split(&slashed(&patterns), '\n')
                    .iter()
                    .flat_map(|pattern| [Expr::text(" "), quoted(pattern)]),
            );
            words.extend([
                Expr::text("\nmkdir -p "),
                quoted(&path),
                Expr::text("\ncp -R "),
                quoted(&below(&staging, &Expr::text("."))),
                Expr::text(" "),
                quoted(&path),
            ]);
            steps.push(
                gh::Step { working_directory: self.plan.layout.is_exact.then(|| ".".into()), ..self.command(words) }
                    .named("Keep the matching files"),
            );
        }
        self.folders = folders;
        steps
    }

    /// The id of the other run to download from.
    fn other_run(&mut self, with: &Texts) -> Option<Expr> {
        let [resource, run_id, workflow, branch] =
            ["resource", "run-id", "pipeline", "branch"].map(|name| self.plan.variables.expand(&input(with, name)));
        if let Some(alias) = resource.constant().filter(|alias| !alias.is_empty()) {
            return Some(self.bind_variable(&format!("resources.pipeline.{alias}.runID")));
        }
        if !run_id.is_empty() || workflow.is_empty() {
            return (!run_id.is_empty()).then(|| self.bind(&run_id, Key::Step));
        }
        let workflow = match workflow.constant().filter(|id| id.parse::<u32>().is_ok()) {
            Some(id) => {
                self.note(Code::TaskSetup, format!("set variable `PIPELINE_{id}_WORKFLOW` to the file name of the workflow that replaces pipeline {id}"));
                self.setting(
                    "vars",
                    &format!("PIPELINE_{id}_WORKFLOW"),
                    crate::conversion::Origin::Task("DownloadPipelineArtifact".to_owned()),
                )
            }
            None => self.bind(&workflow, Key::Step),
        };
        let branch = self.bind(&branch, Key::Step);
        let latest = self.latest_run(&workflow, &branch, ("databaseId", Trust::Maintainer), "source run", Key::Step);
        let prefers_trigger =
            input(with, "triggering").stringified().is("true").and(&self.run.has_pipeline_trigger().into());
        Some(prefers_trigger.and(&event_is("workflow_run")).pick(host("github.event.workflow_run.id"), latest))
    }

    fn download_from(&mut self, run: Expr, name: &Expr, path: &Expr) -> gh::Step {
        grant(&mut self.plan.permissions, "actions", "read");
        if !name.is_empty() {
            return self.action_step(
                "actions/download-artifact",
                vec![
                    ("name", name.clone()),
                    ("path", path.clone()),
                    ("run-id", run),
                    ("github-token", host("github.token")),
                ],
            );
        }
        // Unlike the action, the command gives even a lone artifact a folder of its name.
        let mut step =
            self.command(vec![Expr::text("gh run download "), quoted(&run), Expr::text(" --dir "), quoted(path)]);
        step.env.extend(gh_cli_env());
        gh::Step { working_directory: self.plan.layout.is_exact.then(|| ".".into()), ..step }
    }

    /// A pattern, unlike a name, may match nothing.
    fn download_one(&mut self, name: &Expr, path: &Expr, must_exist: bool) -> gh::Step {
        let is_merged = self.run.artifacts.is_merged(&self.plan.variables.expand(name));
        let pattern =
            Expr::concat([name.clone(), Expr::text(if is_merged { format!("{PART}*") } else { String::new() })]);
        let with = match must_exist && !is_merged {
            true => vec![("name", name.clone()), ("path", path.clone())],
            false => vec![("pattern", pattern), ("path", path.clone()), ("merge-multiple", Expr::text("true"))],
        };
        self.action_step("actions/download-artifact", with)
    }

    /// Each artifact into a folder of its name, which the action does only where there are at least two.
    fn download_all(&mut self, path: &Expr, is_implied: bool) -> Vec<gh::Step> {
        let (graph, own) = (self.run.graph, self.run.graph.job_of(self.index));
        let earlier: HashSet<Member> = if self.run.artifacts.uploads.is_empty() {
            HashSet::new()
        } else {
            graph.ancestors(own).chain(graph.ancestors(graph.stage_of(own))).collect()
        };
        let is_earlier = |unit: usize| {
            let job = graph.job_of(unit);
            earlier.contains(&job)
                || earlier.contains(&graph.stage_of(job))
                || (job == own && (unit < self.index || !is_implied))
        };
        let mut names: indexmap::IndexMap<Expr, bool> = indexmap::IndexMap::new();
        for upload in self.run.artifacts.uploads.iter().filter(|upload| is_earlier(upload.unit)) {
            let is_certain = upload.is_certain && graph.surely_ran(graph.job_of(upload.unit), self.unit);
            let by_leg = upload.name.symbols().any(|symbol| symbol.name.starts_with("matrix"));
            let cases = logic::cases(&upload.name)
                .filter(|_| by_leg)
                .map_or(vec![upload.name.clone()], |cases| cases.into_iter().map(|(_, name)| name).collect());
            let is_exact = upload.name.symbols().count() <= 1;
            cases.into_iter().for_each(|name| *names.entry(name).or_default() |= is_certain && (is_exact || !by_leg));
        }
        let is_known_here = |name: &Expr| {
            name.symbols().all(|symbol| {
                symbol.source == crate::expr::Source::Parameter
                    || crate::translate::tables::VARIABLES
                        .get(&symbol.name)
                        .is_some_and(|(name, _)| name.starts_with("Build."))
            })
        };
        let (merged, plain): (Vec<_>, Vec<_>) = names.iter().partition(|(name, _)| self.run.artifacts.is_merged(name));
        let has_two = plain.iter().filter(|(_, is_certain)| **is_certain).count() >= 2;
        if (has_two && merged.is_empty()) || !names.keys().all(is_known_here) || (names.is_empty() && !is_implied) {
            if !has_two && !names.is_empty() {
                self.note(Code::ArtifactDiffers, "if the run has only one artifact, the action puts it in the folder itself, where Azure adds a folder of its name");
            }
            let all = self.action_step("actions/download-artifact", vec![("path", path.clone())]);
            let merged = merged.into_iter().filter(|(name, _)| is_known_here(name));
            return [all]
                .into_iter()
                .chain(merged.map(|(name, _)| self.download_one(name, &below(path, name), false)))
                .collect();
        }
        names.iter().map(|(name, is_certain)| self.download_one(name, &below(path, name), *is_certain)).collect()
    }
}

fn below(folder: &Expr, name: &Expr) -> Expr {
    if folder.is(".").is_true() { name.clone() } else { Expr::concat([tidied(folder), Expr::text("/"), name.clone()]) }
}

fn quoted(word: &Expr) -> Expr {
    let escaped = |part: &Expr| {
        part.constant()
            .map_or(part.clone(), |text| Expr::text(crate::translate::values::compute::escape_in_double_quotes(&text)))
    };
    Expr::concat(
        [Expr::text("\"")].into_iter().chain(word.operands(F::Concat).iter().map(escaped)).chain([Expr::text("\"")]),
    )
}

/// The path without the `.` and `..` segments, which the upload action refuses, and without a final `/`.
fn tidied(path: &Expr) -> Expr {
    let mut segments: Vec<Expr> = Vec::new();
    let is_absolute =
        path.operands(F::Concat).first().and_then(Expr::constant).is_some_and(|start| start.starts_with('/'));
    for segment in super::cache::split(path, '/') {
        let can_climb = segments.last().and_then(Expr::constant).is_some_and(|last| last != "..");
        match segment.constant().as_deref() {
            Some(".") => {}
            Some("..") if can_climb => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    let joined = Expr::concat(
        segments.into_iter().flat_map(|segment| [Expr::text("/"), segment]).skip(usize::from(!is_absolute)),
    );
    if joined.is_empty() { Expr::text(".") } else { joined }
}
