//! What `convert`, `diff` and `check` share: a conversion, set against the record and the files on disk.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::Outcome;
use super::args::{Target, shell_words};
use super::destination::{Destination, NewText};
use super::discover::{as_typed, is_yaml, real_input};
use super::existing::{self, Existing};
use super::selection::{DEFINITION, convert_selected};
use super::terminal::{Page, WARN};
use super::workspace::Workspace;
use crate::azure::organisation::snapshot;
use crate::base::collections::HashMap;
use crate::base::config::Templates;
use crate::base::conversion::{Conversion, Converted};
use crate::base::source::{SourceFile, fingerprint, is_json};
use crate::review::diff::unified;
use crate::review::drift::Sources;
use crate::review::journal::Journal;
use crate::review::merge::first_marker;
use crate::review::plan::{Change, Hold, Plan, Policy, State};
use crate::review::progress::Progress;
use crate::review::record::Record;

pub struct Migration<'a> {
    pub target: &'a Target,
    pub workspace: Workspace,
    pub destination: Destination,
    /// Of the pipelines that the command selects, without the todos that are done.
    pub conversion: Conversion,
    /// By pipeline, how many todos someone has replaced by hand.
    pub done_by_hand: BTreeMap<String, usize>,
    pub record: Option<Record>,
    pub plan: Plan,
    /// The recorded pipelines that are no more.
    gone: BTreeSet<String>,
    was_interrupted: bool,
    /// What each converted pipeline is made from now.
    sources: BTreeMap<String, Sources>,
}

impl<'a> Migration<'a> {
    /// Says what `convert` would do.
    pub fn plan(target: &'a Target, policy: Policy) -> Result<Self> {
        let workspace = Workspace::open(&target.paths, &target.options)?;
        let _lock = existing::lock(&workspace.root);
        Self::plan_in(workspace, target, policy)
    }

    /// Does it. No other run reads or writes the files between the plan and its end.
    pub fn carry_out(target: &'a Target, policy: Policy) -> Result<Self> {
        let workspace = Workspace::open(&target.paths, &target.options)?;
        let _lock = existing::lock(&workspace.root);
        let migration = Self::plan_in(workspace, target, policy)?;
        if !migration.plan.would_break_a_call() {
            migration.apply()?;
        }
        Ok(migration)
    }

    fn plan_in(mut workspace: Workspace, target: &'a Target, policy: Policy) -> Result<Self> {
        let mut destination = Destination::new(target.output.as_deref(), &workspace.root);
        let mut existing = Existing::read(&mut destination)?;
        super::library::continue_a_library(&mut workspace, &existing);
        let (mut conversion, scope) = convert_selected(&workspace, target, &destination, &existing)?;
        if !policy.force && workspace.files.snapshot.is_none() {
            refuse_to_forget_the_snapshot(&conversion, &existing.record)?;
        }
        existing.read_targets(&mut destination, &conversion);
        let Existing { record, has_record, was_interrupted, on_disk } = existing;
        let plan = Plan::new(&conversion, &record, on_disk, &scope, policy);
        let done_by_hand = drop_done_todos(&mut conversion, &plan);

        let converted = conversion.pipelines.iter().filter(|pipeline| pipeline.workflow.is_some());
        let mut fingerprints = Fingerprints::default();
        let sources =
            converted.map(|it| (it.source.clone(), sources_of(it, &workspace, target, &mut fingerprints))).collect();
        let record = (has_record || was_interrupted).then_some(record);
        let migration = Self {
            target,
            workspace,
            destination,
            conversion,
            done_by_hand,
            record,
            plan,
            gone: scope.gone,
            was_interrupted,
            sources,
        };
        migration.protect_sources()?;
        Ok(migration)
    }

    /// Stages every new text, writes the journal, replaces the files, and writes the record last. A run that is
    /// killed at any point in between is finished by the next.
    fn apply(&self) -> Result<()> {
        let destination = &self.destination;
        if let Some(recovered) = self.record.as_ref().filter(|_| self.was_interrupted) {
            self.write_record(recovered)?;
            destination.remove(&Journal::path())?;
        }
        let recorded = self.record.iter().flat_map(|record| record.files.keys());
        destination
            .discard_staged(self.plan.changes.iter().map(|it| &it.path).chain(recorded).chain([&Record::path()]));

        let mut texts: Vec<NewText> = Vec::new();
        for (Change { path, moved_from, .. }, text) in self.plan.writes() {
            texts.push(NewText { path, text, replaces: moved_from.as_ref().unwrap_or(path) });
        }
        destination.stage_all(&texts)?;
        if !texts.is_empty() {
            destination.create(&Journal::path(), &Journal::of(&self.plan).to_json()?)?;
        }
        texts.iter().try_for_each(|new| destination.put_in_place(new.path))?;
        self.plan.removals().try_for_each(|path| destination.remove(path))?;
        let record = self.next_record();
        if self.record.as_ref().map_or(!record.files.is_empty(), |earlier| *earlier != record) {
            self.write_record(&record)?;
        }
        if texts.is_empty() { Ok(()) } else { destination.remove(&Journal::path()) }
    }

    fn write_record(&self, record: &Record) -> Result<()> {
        let path = &Record::path();
        self.destination.stage_all(&[NewText { path, text: &record.to_json()?, replaces: path }])?;
        self.destination.put_in_place(path)
    }

    /// A file that cannot be read is an error. The other obstacles only need attention.
    pub fn outcome_of_reading(&self) -> Outcome {
        let is_unreadable = |change: &Change| matches!(change.state, State::Unreadable(_));
        if self.plan.changes.iter().any(is_unreadable) { Outcome::Error } else { Outcome::Done }
    }

    fn next_record(&self) -> Record {
        let mut record = Record { pipelines: BTreeMap::new(), files: self.plan.files.clone() };
        let held_back = self.plan.changes.iter().filter(|change| !change.state.is_applied());
        let held_back: BTreeSet<&str> = held_back.flat_map(|change| &change.pipelines).map(String::as_str).collect();
        let sources = |pipeline: &str| {
            let earlier = self.record.as_ref().and_then(|earlier| earlier.pipelines.get(pipeline));
            let current = self.sources.get(pipeline).filter(|_| !held_back.contains(pipeline));
            Some((pipeline.to_owned(), current.or(earlier)?.clone()))
        };
        record.pipelines = record.users().into_iter().filter_map(sources).collect();
        record
    }

    /// What changed in the sources of a file since it was last generated.
    pub fn causes(&self, change: &Change) -> BTreeSet<String> {
        let of_pipeline = |pipeline: &String| {
            Some(self.sources.get(pipeline)?.changes_since(self.record.as_ref()?.pipelines.get(pipeline)?))
        };
        change.pipelines.iter().filter_map(of_pipeline).flatten().collect()
    }

    /// How the flags differ from the last conversion's. A forgotten `--triggers manual` would start deployments.
    pub fn flag_changes(&self) -> BTreeSet<String> {
        let earlier = |pipeline| self.record.as_ref()?.pipelines.get(pipeline);
        self.sources.iter().filter_map(|(pipeline, sources)| sources.flags_since(earlier(pipeline)?)).collect()
    }

    /// The `--templates` of the last conversion, if all the selected pipelines had the same.
    pub fn recorded_templates(&self) -> Option<Templates> {
        let record = self.record.as_ref()?;
        let mode_of = |earlier: &Sources| {
            let name = shlex::split(&earlier.flags)?.into_iter().skip_while(|word| word != "--templates").nth(1)?;
            clap::ValueEnum::from_str(&name, false).ok()
        };
        let mut modes = self.sources.keys().filter_map(|pipeline| record.pipelines.get(pipeline)).map(mode_of);
        let first = modes.next()?;
        first.filter(|_| modes.all(|mode| mode == first))
    }

    /// Warns of the files that no longer follow their templates.
    pub fn warn_of_frozen_files(&self) {
        let mut page = Page::new();
        for path in &self.plan.frozen {
            page.styled(WARN, "warning").line(format!(
                ": {} no longer follows its template, since only what was written by hand calls it: to keep it as your \
                 own, remove its `Converted from` comment",
                self.destination.display(path)
            ));
        }
        page.eprint();
    }

    pub fn diff(&self, change: &Change) -> String {
        let old_path = self.destination.display(change.moved_from.as_ref().unwrap_or(&change.path));
        let new_path = self.destination.display(&change.path);
        let before = change.before.as_deref().map(|text| (old_path.as_str(), text));
        unified(before, change.after.as_deref().map(|text| (new_path.as_str(), text)))
    }

    /// What keeps `convert` from making a file right, and what to do: a clause to follow the file's name.
    pub fn obstacle(&self, change: &Change) -> Option<String> {
        let line = || change.after.as_deref().and_then(first_marker).unwrap_or(1);
        Some(match &change.state {
            State::Conflict { cause: Some(cause) } => format!(
                "has a conflict at line {}: with both sides kept, {cause}; make it right, and delete the markers",
                line()
            ),
            State::Conflict { cause: None } | State::Unresolved => {
                format!("has a conflict at line {}: keep what is right of both sides, and delete the markers", line())
            }
            State::Invalid(flaw) => {
                format!("is not valid as it was edited, and is left alone: line {}: {}", flaw.line, flaw.message)
            }
            State::Unreadable(cause) => format!("is left alone: {cause}"),
            State::Held(hold) => self.describe_hold(change, hold),
            State::Foreign => {
                format!(
                    "was not written by ado2gha: move it away, or overwrite it with `{}`",
                    self.force_command(change)
                )
            }
            State::Renamed(new) => format!(
                "is not written, because {} is of the same pipeline and both would run: give that name as the \
                 pipeline's `file` under `pipelines` in ado2gha.yml, or remove its `Converted from` comment",
                self.destination.display(new)
            ),
            State::Taken { owner, gone: false } => {
                format!("belongs to {owner}: give one of the pipelines another `file` under `pipelines` in ado2gha.yml")
            }
            State::Taken { owner, gone: true } => format!(
                "belongs to {owner}, which is gone: hand it over, with its hand edits, by `{}`",
                self.target.convert_command(&["--prune"])
            ),
            State::Orphan { edited } => {
                let why = match change.pipelines.first() {
                    Some(pipeline) => format!("{pipeline} is gone or no longer an entry pipeline"),
                    None => "no pipeline needs it".to_owned(),
                };
                let remedy = match edited {
                    true => "it has hand edits, so delete it yourself".to_owned(),
                    false => format!("remove it with `{}`", self.target.convert_command(&["--prune"])),
                };
                format!("is orphaned, as {why}: {remedy}")
            }
            _ => return None,
        })
    }

    fn describe_hold(&self, change: &Change, hold: &Hold) -> String {
        let subject = match change.path == hold.shared_file {
            true => "it".to_owned(),
            false => format!("it needs a new version of {}, which", self.destination.display(&hold.shared_file)),
        };
        if hold.callers.is_empty() {
            return format!("is held back: {subject} must be put right first");
        }
        let callers = hold.callers.iter().map(String::as_str).collect::<Vec<&str>>().join(", ");
        let is_selected = |caller: &String| self.conversion.pipelines.iter().any(|it| it.source == *caller);
        let remedy = if hold.callers.iter().any(is_selected) {
            "mend what stops that first".to_owned()
        } else if hold.callers.iter().any(|caller| self.gone.contains(caller)) {
            "delete or rename the workflow of a pipeline that is gone".to_owned()
        } else {
            let selected = self.conversion.pipelines.iter().map(|pipeline| &pipeline.source);
            let together = selected.filter(|source| self.waits(source)).chain(&hold.callers).collect::<BTreeSet<_>>();
            format!("convert them together with `{}`", self.command_for(together, &[]))
        };
        format!("is held back: {subject} cannot change under {callers}, not converted in this run; {remedy}")
    }

    fn waits(&self, pipeline: &str) -> bool {
        let is_held = |change: &&Change| matches!(change.state, State::Held(_));
        self.plan.changes.iter().filter(is_held).any(|change| change.pipelines.contains(pipeline))
    }

    /// Names only the pipelines that use the file, so that the hand edits of the others stay.
    pub fn force_command(&self, change: &Change) -> String {
        let recorded = self.record.as_ref().and_then(|record| record.files.get(&change.path));
        let users = recorded.filter(|file| file.shared).into_iter().flat_map(|file| &file.pipelines);
        let users = users.filter(|user| !self.gone.contains(*user));
        self.command_for(change.pipelines.iter().take(1).chain(users).collect(), &["--force"])
    }

    fn command_for(&self, pipelines: BTreeSet<&String>, flags: &[&str]) -> String {
        let paths = pipelines.into_iter().map(|source| as_typed(&self.workspace.root.join(source))).collect();
        Target { paths, ..self.target.clone() }.convert_command(flags)
    }

    /// With `-o` on the pipelines' own folder, a workflow has the very path of its source.
    fn protect_sources(&self) -> Result<()> {
        let replaced = |change: &&Change| matches!(change.state, State::Foreign | State::Overwritten);
        let inputs: LazyCell<BTreeSet<&Path>, _> = LazyCell::new(|| {
            let inputs = self.conversion.pipelines.iter().flat_map(|pipeline| &pipeline.inputs);
            inputs.filter(|file| file.repo.is_none()).map(|file| Path::new(&file.path)).collect()
        });
        for change in self.plan.changes.iter().filter(replaced) {
            let path = self.destination.path(&change.path);
            if real_input(&path)?.strip_prefix(&self.workspace.root).is_ok_and(|path| inputs.contains(path)) {
                bail!("{} is a source of the conversion; choose another folder with -o", path.display());
            }
        }
        Ok(())
    }
}

/// Gives the number that were dropped, by pipeline.
fn drop_done_todos(conversion: &mut Conversion, plan: &Plan) -> BTreeMap<String, usize> {
    let mut done_by_hand: BTreeMap<String, usize> = BTreeMap::new();
    if !plan.changes.iter().any(|change| matches!(change.state, State::Edited | State::Merged | State::Held(_))) {
        return done_by_hand;
    }
    let progress = Progress::new(conversion, Some(plan));
    for Converted { source, findings, .. } in &mut conversion.pipelines {
        let (before, mut indexes) = (findings.len(), 0..);
        findings.retain(|_| !indexes.next().is_some_and(|index| progress.is_done(source, index)));
        done_by_hand.insert(source.clone(), before - findings.len());
    }
    done_by_hand
}

/// Each is worked out once, however many pipelines share the file or the task.
#[derive(Default)]
struct Fingerprints<'a> {
    of_files: HashMap<*const SourceFile, String>,
    /// With the label of the mapping.
    of_tasks: HashMap<&'a str, Option<(String, String)>>,
}

fn sources_of<'a>(
    pipeline: &'a Converted,
    workspace: &Workspace,
    target: &Target,
    known: &mut Fingerprints<'a>,
) -> Sources {
    let flags = shell_words(target.options.shaping_flags().iter().map(String::as_str));
    let mut sources = Sources { flags, ..Sources::default() };
    for (index, file) in pipeline.inputs.iter().enumerate() {
        let kind = match index {
            0 => "pipeline",
            _ if is_yaml(Path::new(&file.path)) => "template",
            _ if file.path.starts_with(snapshot::FOLDER) => SNAPSHOT,
            _ if is_json(&pipeline.source) && is_json(&file.path) => DEFINITION,
            _ => "script",
        };
        sources.add(
            kind,
            &file.name(),
            known.of_files.entry(Arc::as_ptr(file)).or_insert_with(|| fingerprint(&file.text)),
        );
    }
    if let Some(config) = &workspace.config_file {
        sources.add("config", &config.path, &fingerprint(&config.text));
    }
    for task in &pipeline.tasks {
        let of_mapping =
            || workspace.mappings.fingerprint_source(task).map(|(label, text)| (label, fingerprint(&text)));
        if let Some((label, fingerprint)) = known.of_tasks.entry(task).or_insert_with(of_mapping) {
            sources.add("mapping", label, fingerprint);
        }
    }
    sources
}

/// The kind of source in the record that a snapshot's file is.
const SNAPSHOT: &str = "snapshot";

/// Without its snapshot a workflow would go back to guesses, and to the triggers that Azure overrides.
fn refuse_to_forget_the_snapshot(conversion: &Conversion, record: &Record) -> Result<()> {
    let had_one = |path: &&String| record.pipelines.get(*path).is_some_and(|it| it.names_of(SNAPSHOT).next().is_some());
    match conversion.pipelines.iter().map(|pipeline| &pipeline.source).find(had_one) {
        Some(path) => bail!(
            "{path} was converted with a snapshot; name it with --snapshot, or `snapshot` in ado2gha.yml. `convert --force` goes on without it"
        ),
        None => Ok(()),
    }
}
