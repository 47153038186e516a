//! `ado2gha verify`: simulates each pipeline and its workflow on disk, and says where they differ.

mod markdown;
mod text;

use std::sync::Arc;

use anyhow::{Result, bail};

use super::args::Target;
use super::destination::Destination;
use super::migration::Migration;
use super::terminal::{self, Page, WARN, count};
use super::verify_args::{Args, EventName, Format};
use super::{Outcome, findings};
use crate::base::collections::HashMap;
use crate::base::config::Templates;
use crate::base::conversion::OutputPath;
use crate::base::finding::Finding;
use crate::base::source::SourceFile;
use crate::compile::verification::{self, Written};
use crate::review::annotate;
use crate::review::plan::{Change, Policy};
use crate::verify::verdict::Verdict;
use crate::verify::{self, Event, Extent, Scenario};

/// The version of the JSON, which is raised when a field changes its meaning.
const JSON_VERSION: u32 = 1;

const NOT_COMPARED: &str = "what scripts, their files and tasks do inside; build numbers and dates; timeouts, \
    permissions, concurrency, services, caches and the files of artifacts";

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let mut target = args.target.clone();
    let only = one_case(args, &mut target)?;
    let mut migration = Migration::plan(&target, Policy::default())?;
    // This flag decides only which files hold the steps, and those on disk are what is verified.
    let mut as_recorded = target.clone();
    as_recorded.options.templates = migration.recorded_templates();
    if target.options.templates.is_none() && as_recorded.options.templates.is_some() && !args.unwritten {
        migration = Migration::plan(&as_recorded, Policy::default())?;
    }
    // In one case, `--param` gives the run's inputs and is no flag of the conversion.
    for change in migration.flag_changes().iter().filter(|_| only.is_none()) {
        Page::new().styled(WARN, "warning").line(format!(": {change} since the last conversion")).eprint();
    }
    if migration.workspace.config.templates == Templates::Library {
        bail!("a library has no pipeline to run; verify a repository that calls it");
    }
    let is_behind =
        |change: &&Change| change.differs_from_record && change.before.is_some() && change.before != change.after;
    let behind = migration.plan.changes.iter().find(is_behind);
    if let Some(change) = behind.filter(|_| migration.record.is_some() && !args.unwritten) {
        let file = migration.destination.display(&change.path);
        let text = format!(": {file} is not what `convert` would write now, so its older lines count as hand edits");
        Page::new().styled(WARN, "warning").line(text).eprint();
    }
    let read = reader(&migration, args.unwritten);
    let written = Written { read: &read, shown: &|path| migration.destination.display(path) };
    let results = verification::verify(
        &migration.workspace.project(),
        &migration.conversion,
        &written,
        only.as_ref().map_or(Extent::Full, Extent::One),
    );

    let mut failing: Vec<&Finding> = findings::failing(&migration.conversion, target.options.strict).collect();
    failing.extend(results.iter().filter_map(|result| result.as_ref().err()));
    findings::print(failing.iter().copied());
    let verdicts: Vec<&Verdict> = results.iter().flatten().collect();
    match args.format {
        Format::Text if verdicts.is_empty() => {}
        Format::Text => text::page(&verdicts, only.is_some()).print()?,
        Format::Markdown => terminal::print_exactly(&markdown::document(&verdicts))?,
        Format::Json => {
            let json =
                serde_json::json!({ "version": JSON_VERSION, "not_compared": NOT_COMPARED, "pipelines": verdicts });
            terminal::print_exactly(&format!("{json:#}\n"))?;
        }
    }
    if *terminal::IN_ACTIONS && args.format == Format::Text {
        tell_actions(&verdicts)?;
    }
    Ok(Outcome::of(failing, target.options.strict)
        .or_attention(verdicts.iter().any(|verdict| !verdict.differences.is_empty())))
}

/// Reads the files to verify. One that cannot be read is missing to GitHub too.
fn reader<'a>(
    migration: &'a Migration<'_>,
    is_unwritten: bool,
) -> impl Fn(&OutputPath) -> Option<Arc<SourceFile>> + Sync + 'a {
    let unwritten = if is_unwritten { verification::texts(&migration.conversion) } else { HashMap::default() };
    let (output, root) = (migration.target.output.as_deref(), &migration.workspace.root);
    move |path| {
        let mut destination = Destination::new(output, root);
        let shown = destination.display(path);
        Some(match unwritten.get(path) {
            Some(text) => SourceFile::new(None, shown, text),
            None => SourceFile::new(None, shown, &destination.read(path).ok()??),
        })
    }
}

/// The scenario of `--event` and `--ref`. A `--param` that a workflow has as an input moves from `target` into it.
fn one_case(args: &Args, target: &mut Target) -> Result<Option<Scenario>> {
    let event = match (args.event, &args.reference) {
        (None, None) => return Ok(None),
        (Some(EventName::Push) | None, _) => Event::Push,
        (Some(EventName::PullRequest), _) => Event::PullRequest,
        (Some(EventName::Schedule), _) => Event::Schedule(args.cron.clone().unwrap_or_default()),
        (Some(EventName::WorkflowDispatch), _) => Event::Manual,
        (Some(EventName::WorkflowRun), _) => Event::Completion(String::new()),
    };
    let reference = args.reference.as_deref().unwrap_or("main");
    let reference =
        if reference.starts_with("refs/") { reference.to_owned() } else { format!("refs/heads/{reference}") };
    if !["refs/heads/", "refs/tags/"]
        .iter()
        .any(|prefix| reference.strip_prefix(prefix).is_some_and(|name| !name.is_empty()))
    {
        bail!("--ref must be a branch, or refs/tags/NAME for a tag; for a pull request, give its target branch");
    }
    let mut scenario = Scenario::new(event, &reference);
    scenario.changed_path = args.changed.clone().filter(|_| matches!(scenario.event, Event::Push | Event::PullRequest));
    scenario.source_branch = args.source_branch.clone().unwrap_or(scenario.source_branch);
    if target.options.parameters.is_empty() {
        return Ok(Some(scenario));
    }
    // This conversion also checks each value against its parameter's type.
    let migration = Migration::plan(&args.target, Policy::default())?;
    if migration.conversion.pipelines.iter().any(|pipeline| pipeline.workflow.is_none()) {
        return Ok(Some(scenario));
    }
    let read = reader(&migration, args.unwritten);
    let workflows =
        migration.conversion.pipelines.iter().filter_map(|pipeline| read(&pipeline.workflow.as_ref()?.path));
    let workflows: Vec<Arc<SourceFile>> = workflows.collect();
    let is_an_input =
        |(name, _): &mut (String, String)| workflows.iter().any(|workflow| verify::has_input(workflow, name));
    scenario.parameters.extend(target.options.parameters.extract_if(.., is_an_input));
    if scenario.event != Event::Manual && !std::mem::take(&mut scenario.parameters).is_empty() {
        let note = ": only a manual run chooses parameters, so this event has their defaults; use --event manual";
        Page::new().styled(WARN, "note").line(note).eprint();
    }
    Ok(Some(scenario))
}

/// One line for the whole run.
fn summary(verdicts: &[&Verdict]) -> String {
    let sum = |of_one: fn(&Verdict) -> usize| verdicts.iter().map(|verdict| of_one(verdict)).sum::<usize>();
    let (differences, scenarios) = (sum(|one| one.differences.len()), count(sum(|one| one.scenarios.run), "scenario"));
    let found = if differences == 0 { "No undeclared difference".to_owned() } else { count(differences, "difference") };
    let mut line = format!("{found} in {scenarios} of {}", count(verdicts.len(), "pipeline"));
    for (number, what) in
        [(sum(|one| one.declared.len()), "declared"), (sum(|one| one.not_verified.len()), "not verified")]
    {
        line.extend((number > 0).then(|| format!("; {number} {what}")));
    }
    line + "."
}

/// What was run and judged for one pipeline.
fn coverage(verdict: &Verdict) -> String {
    let (scenarios, steps) = (&verdict.scenarios, &verdict.steps);
    let mut line = format!(
        "{}, {} of {} judged",
        count(scenarios.run, "scenario"),
        steps.judged,
        count(steps.judged + steps.not_verified, "step")
    );
    line.extend((steps.todo > 0).then(|| format!(", {} more with a todo", steps.todo)));
    line.extend((steps.held_back > 0).then(|| format!(", {} held back", steps.held_back)));
    line.extend(
        (scenarios.left > 0)
            .then(|| format!("; the scenarios are capped, and at least {} more were not run", scenarios.left)),
    );
    line
}

fn tell_actions(verdicts: &[&Verdict]) -> Result<()> {
    let differences =
        verdicts.iter().flat_map(|verdict| verdict.differences.iter().map(move |remark| (verdict, remark)));
    let annotations = differences.map(|(verdict, remark)| {
        let (file, line) =
            remark.in_workflow.as_ref().map_or((&verdict.workflow, 1), |place| (&place.file, place.line));
        annotate::error(file, line, "ado2gha verify", &remark.message)
    });
    terminal::print_exactly(&terminal::printable(&annotations.collect::<String>()))?;
    terminal::add_to_step_summary(&markdown::document(verdicts))
}
