//! A workflow with the files that it calls, and which of the pipeline's steps each step is meant to stand for.
//!
//! The conversion tells where each job and step came from. That only pairs the two sides; what a step does is
//! always read from the step itself, so a wrong pairing shows as a difference and never hides one.

use std::sync::Arc;

use super::{calls, edits};
use crate::actions::read::{Read, Unmodelled, read_action, read_workflow};
use crate::actions::{Action, Job, Origin, Step, Workflow};
use crate::base::collections::{HashMap, HashSet};
use crate::base::conversion::{OutputFile, OutputPath};
use crate::base::source::{SourceFile, Span};
use crate::verify::model::trace::SourceKey;

/// What a `uses` names.
pub enum Used {
    Helper,
    /// A workflow or an action of this repository.
    Own(OutputPath),
    /// What may be a file of a library of converted templates.
    InLibrary(OutputPath),
    Foreign,
}

impl Used {
    pub fn of(uses: &str) -> Self {
        let (path, reference) = uses.split_once('@').unwrap_or((uses, ""));
        let path = path.trim_end_matches('/');
        let is_local = uses.starts_with("./") || uses.starts_with("$/");
        // A local action may be read from a checkout in a subfolder.
        let below_github = path.rsplit_once(".github/").filter(|_| is_local).map(|(_, rest)| rest);
        match below_github {
            _ if path.ends_with("ado2gha") => Self::Helper,
            Some(rest) if rest.split('/').any(|name| name == "..") => Self::Foreign,
            Some(rest) => Self::Own(match rest.strip_prefix("workflows/") {
                Some(name) => OutputPath::Workflow(name.to_owned()),
                None => OutputPath::Support(format!("{rest}/action.yml")),
            }),
            None => match path.split_once("/.github/").map(|(library, rest)| (library, format!("./.github/{rest}"))) {
                Some((library, local)) if let Self::Own(path) = Self::of(&local) => {
                    Self::InLibrary(path.in_library(library, reference))
                }
                _ => Self::Foreign,
            },
        }
    }
}

/// How a job or step relates to the pipeline, and to the file that `convert` would write.
#[derive(Clone, Copy, Default)]
pub struct Pairing {
    pub source: Option<SourceKey>,
    pub generated_as: Option<SourceKey>,
}

pub enum Model {
    Workflow(Box<Workflow>),
    Action(Action),
}

pub struct File {
    pub source: Arc<SourceFile>,
    pub model: Model,
    pub unmodelled: Vec<Unmodelled>,
    /// By the offset at which the job or step starts.
    pub pairings: HashMap<usize, Pairing>,
}

impl File {
    pub fn pairing(&self, origin: &Origin) -> Pairing {
        origin.span.as_ref().and_then(|span| self.pairings.get(&span.range.start)).copied().unwrap_or_default()
    }

    pub fn span(&self, origin: &Origin) -> Span {
        origin.span.clone().unwrap_or_else(|| Span::new(&self.source, 0..0))
    }

    /// Spells out the repository in each call by which a file of a library names another.
    fn name_its_repository(&mut self, (library, reference): (&str, &str)) {
        let spell_out = |uses: &mut String, starts: &[&str]| {
            if let Some(path) = starts.iter().find_map(|start| uses.strip_prefix(start)) {
                *uses = format!("{library}/{path}@{reference}");
            }
        };
        // In a step, `./` is the workspace, and so the caller's.
        let of_steps = |steps: &mut [Step]| {
            steps.iter_mut().flat_map(|step| &mut step.uses).for_each(|uses| spell_out(uses, &["$/"]));
        };
        match &mut self.model {
            Model::Action(action) => of_steps(&mut action.steps),
            Model::Workflow(workflow) => workflow.jobs.iter_mut().for_each(|job| {
                job.call.iter_mut().for_each(|call| spell_out(&mut call.uses, &["$/", "./"]));
                of_steps(&mut job.steps);
            }),
        }
    }

    pub fn jobs(&self) -> &[Job] {
        if let Model::Workflow(workflow) = &self.model { &workflow.jobs } else { &[] }
    }

    pub fn steps(&self) -> Vec<&Step> {
        match &self.model {
            Model::Workflow(workflow) => workflow.jobs.iter().flat_map(|job| &job.steps).collect(),
            Model::Action(action) => action.steps.iter().collect(),
        }
    }
}

pub struct Files {
    pub entry: OutputPath,
    files: HashMap<OutputPath, File>,
    /// Why GitHub would refuse a file.
    pub errors: Vec<(Span, String)>,
    /// The keys, in the pipeline and in the generated files, of the steps that someone has written anew.
    pub rewritten: HashSet<SourceKey>,
    /// Whether one of them calls a converted template in another repository, which is not followed.
    pub calls_another_repository: bool,
}

impl Files {
    /// The files as `convert` would write them.
    pub fn generated(
        entry: &OutputPath,
        outputs: &[&OutputFile],
        shown: &dyn Fn(&OutputPath) -> String,
        on_disk: &dyn Fn(&OutputPath) -> Option<Arc<SourceFile>>,
    ) -> Self {
        let output = |path: &OutputPath| outputs.iter().find(|output| output.path == *path);
        // A shared file may call one that only other pipelines need, and that this conversion therefore lacks.
        let source = |path: &OutputPath| {
            output(path).map(|output| SourceFile::new(None, shown(path), &output.text)).or_else(|| on_disk(path))
        };
        let mut files = Self::read(entry, &source);
        for (path, file) in &mut files.files {
            let links = output(path).into_iter().flat_map(|output| &output.links);
            // A link may start with the comments above its job or step.
            let is_content = |line: &usize| {
                let text = file.source.text.get(file.source.line_range(*line)).unwrap_or_default().trim();
                !text.is_empty() && !text.starts_with('#')
            };
            let by_line: HashMap<usize, &Span> =
                links.filter_map(|link| Some((link.lines.clone().find(is_content)?, &link.source))).collect();
            let origins =
                file.jobs().iter().map(|job| &job.origin).chain(file.steps().into_iter().map(|step| &step.origin));
            let pairing = |span: &Span| Pairing {
                source: by_line.get(&span.first_line()).map(|source| SourceKey::of(source)),
                generated_as: Some(SourceKey::of(span)),
            };
            file.pairings = origins
                .filter_map(|origin| origin.span.as_ref())
                .map(|span| (span.range.start, pairing(span)))
                .collect();
        }
        files
    }

    /// The files as they are on disk. `None` if they are just the generated ones.
    pub fn edited(generated: &Self, on_disk: &dyn Fn(&OutputPath) -> Option<Arc<SourceFile>>) -> Option<Self> {
        let is_same =
            |(path, file): (&OutputPath, &File)| on_disk(path).is_some_and(|own| own.text == file.source.text);
        if generated.files.iter().all(is_same) {
            return None;
        }
        let mut files = Self::read(&generated.entry, on_disk);
        for (path, file) in &mut files.files {
            let at_another_ref =
                || generated.files.iter().filter(|(own, _)| own.is_at_any_ref(path)).min_by_key(|(own, _)| *own);
            if let Some(original) = generated.files.get(path).or_else(|| Some(at_another_ref()?.1)) {
                file.pairings = edits::pair(original, file, &mut files.rewritten);
            }
        }
        Some(files)
    }

    fn read(entry: &OutputPath, source_of: &dyn Fn(&OutputPath) -> Option<Arc<SourceFile>>) -> Self {
        let mut files = Self {
            entry: entry.clone(),
            files: HashMap::default(),
            errors: Vec::new(),
            rewritten: HashSet::default(),
            calls_another_repository: false,
        };
        let mut pending: Vec<(OutputPath, Option<Span>)> = vec![(entry.clone(), None)];
        while let Some((path, used_at)) = pending.pop() {
            if files.files.contains_key(&path) {
                continue;
            }
            let Some(source) = source_of(&path) else {
                files.errors.extend(used_at.map(|span| (span, "the file that this calls is missing".to_owned())));
                continue;
            };
            let mut file = match path {
                OutputPath::Workflow(_) => {
                    files.noted(&source, read_workflow(&source), |model| Model::Workflow(Box::new(model)))
                }
                OutputPath::Support(_) => files.noted(&source, read_action(&source), Model::Action),
            };
            path.library().into_iter().for_each(|library| file.name_its_repository(library));
            let calls = file.jobs().iter().filter_map(|job| Some((&job.call.as_ref()?.uses, &job.origin)));
            let uses = file.steps().into_iter().filter_map(|step| Some((step.uses.as_ref()?, &step.origin)));
            for (uses, origin) in calls.chain(uses) {
                match Used::of(uses) {
                    Used::Own(path) => pending.push((path, origin.span.clone())),
                    Used::InLibrary(path) if source_of(&path).is_some() => pending.push((path, None)),
                    Used::InLibrary(_) => files.calls_another_repository = true,
                    Used::Helper | Used::Foreign => {}
                }
            }
            files.files.insert(path, file);
        }
        files.errors.extend(files.refused_calls());
        files
    }

    fn refused_calls(&self) -> Vec<(Span, String)> {
        let jobs = self.files.values().flat_map(|file| file.jobs().iter().map(move |job| (file, job)));
        let refused = |(file, job): (&File, &Job)| {
            Some((file.span(&job.origin), calls::refusal(job.call.as_ref()?, self.called_workflow(job)?.1)?))
        };
        let mut found: Vec<(Span, String)> = jobs.filter_map(refused).collect();
        found.sort_by_key(|(span, _)| (span.file.name(), span.range.start));
        found
    }

    fn noted<T>(&mut self, source: &Arc<SourceFile>, read: Read<T>, model: fn(T) -> Model) -> File {
        self.errors.extend(read.errors.into_iter().map(|error| (Span::new(source, error.range), error.message)));
        File {
            source: source.clone(),
            model: model(read.model),
            unmodelled: read.unmodelled,
            pairings: HashMap::default(),
        }
    }

    pub fn workflow(&self, path: &OutputPath) -> Option<(&File, &Workflow)> {
        let file = self.files.get(path)?;
        if let Model::Workflow(workflow) = &file.model { Some((file, workflow)) } else { None }
    }

    pub fn called_workflow(&self, job: &Job) -> Option<(&File, &Workflow)> {
        if let Used::Own(path) | Used::InLibrary(path) = Used::of(&job.call.as_ref()?.uses) {
            self.workflow(&path)
        } else {
            None
        }
    }

    /// The secrets and variables that a file reads less often than the generated one does.
    pub fn settings_read_less(&self, generated: &Self) -> Vec<(Span, String)> {
        let mut found: Vec<(Span, String)> = Vec::new();
        for (file, original) in self.files.iter().filter_map(|(path, file)| Some((file, generated.files.get(path)?))) {
            let still_read = settings_read(&file.source.text);
            for (name, count) in settings_read(&original.source.text) {
                if still_read.get(name).is_none_or(|left| *left < count) {
                    found.push((Span::new(&file.source, 0..0), name.to_owned()));
                }
            }
        }
        found.sort_by_key(|(span, name)| (span.file.name(), name.clone()));
        found
    }

    /// The keys that change what runs, and that the simulation does not follow.
    pub fn keys_not_followed(&self) -> Vec<(Span, &str)> {
        let is_about_running = |key: &&Unmodelled| {
            key.step.is_some() || key.path == "defaults.run.working-directory" || key.path.ends_with(".env")
        };
        let keys = self
            .files
            .values()
            .flat_map(|file| file.unmodelled.iter().filter(is_about_running).map(move |key| (file, key)));
        let mut found: Vec<(Span, &str)> =
            keys.map(|(file, key)| (Span::new(&file.source, key.value.range.clone()), key.path.as_str())).collect();
        found.sort_by_key(|(span, _)| (span.file.name(), span.range.start));
        found
    }

    /// A composite action of this repository, or of a library.
    pub fn action(&self, uses: &str) -> Option<(&File, &Action)> {
        let (Used::Own(path) | Used::InLibrary(path)) = Used::of(uses) else { return None };
        let file = self.files.get(&path)?;
        if let Model::Action(action) = &file.model {
            Some((file, action)).filter(|_| !action.steps.is_empty())
        } else {
            None
        }
    }
}

/// How often each `secrets.NAME` and `vars.NAME` stands outside the comments of a file.
fn settings_read(text: &str) -> HashMap<&str, usize> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)));
    let mut counts: HashMap<&str, usize> = HashMap::default();
    for word in words.filter(|word| word.starts_with("secrets.") || word.starts_with("vars.")) {
        *counts.entry(word).or_default() += 1;
    }
    counts
}
