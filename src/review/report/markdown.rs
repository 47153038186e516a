//! The report as the text of a pull request.

use super::checklist::{Checks, Item, Kind, Use};
use super::markdown_text::{block, cell, code, prose};
use super::model::{Distinct, Location, Report, Repository, Status};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::finding::Level;

/// GitHub's limit on a pull request's text. It counts characters, so counting bytes is safe.
pub const LIMIT: usize = 65_536;

/// Kept free in each section for the line that says what was cut.
const CUT_NOTE_ROOM: usize = 160;

/// How many users of an item, or jobs of a user, are named.
const NAMED: usize = 5;

struct Section {
    opening: String,
    /// Whole lines, the most important first.
    entries: Vec<String>,
    closing: &'static str,
    /// What the entries are, in the plural.
    noun: &'static str,
    comes_first: bool,
}

pub fn render(report: &Report<'_>) -> String {
    let mut checklist = checklist(report);
    checklist.comes_first = true;
    let mut sections = vec![
        pipelines(report),
        unknown_tasks(report),
        Section::open("To edit by hand", "", findings(report, &[Level::Error, Level::Todo]), "findings"),
        checklist,
        checks(report),
        Section::folded("What needs setup, by place", findings(report, &[Level::Setup]), "findings"),
        Section::folded("What differs from Azure", findings(report, &[Level::Differs]), "findings"),
    ];
    sections.retain(|section| !section.entries.is_empty());
    let summary = summary(report);
    let room = LIMIT - summary.len();
    // The checklist is what the pull request is worked off by, so it may take most of the room before the rest is shared.
    let reserved = |section: &Section| if section.comes_first { section.full_size().min(room / 4 * 3) } else { 0 };
    let wanted: Vec<usize> = sections.iter().map(|section| section.full_size() - reserved(section)).collect();
    let shares = share(room - sections.iter().map(reserved).sum::<usize>(), &wanted);
    let budgets = sections.iter().zip(shares).map(|(section, share)| share + reserved(section));
    sections.iter().zip(budgets).fold(summary, |text, (section, budget)| text + &section.render(budget))
}

/// Divides `room` equally, handing what a small section does not need to the larger ones.
fn share(mut room: usize, sizes: &[usize]) -> Vec<usize> {
    let mut smallest_first: Vec<_> = sizes.iter().copied().enumerate().collect();
    smallest_first.sort_by_key(|(_, size)| *size);
    for (done, (_, size)) in smallest_first.iter_mut().enumerate() {
        *size = (*size).min(room / (sizes.len() - done));
        room -= *size;
    }
    smallest_first.sort_unstable();
    smallest_first.into_iter().map(|(_, budget)| budget).collect()
}

impl Section {
    fn open(title: &str, preface: &str, entries: Vec<String>, noun: &'static str) -> Self {
        Self { opening: format!("\n### {title}\n\n{preface}"), entries, closing: "", noun, comes_first: false }
    }

    fn folded(title: &str, entries: Vec<String>, noun: &'static str) -> Self {
        let opening = format!("\n<details>\n<summary>{title} ({})</summary>\n\n", entries.len());
        Self { opening, entries, closing: "\n</details>\n", noun, comes_first: false }
    }

    fn full_size(&self) -> usize {
        self.opening.len() + self.entries.iter().map(String::len).sum::<usize>() + self.closing.len()
    }

    fn render(&self, budget: usize) -> String {
        let note_room = if self.full_size() <= budget { 0 } else { CUT_NOTE_ROOM };
        let mut text = self.opening.clone();
        let mut cut = 0;
        for entry in &self.entries {
            if text.len() + entry.len() + note_room + self.closing.len() <= budget {
                text += entry;
            } else {
                cut += 1;
            }
        }
        if cut > 0 {
            let (total, noun) = (self.entries.len(), self.noun);
            text += &format!(
                "\n**{cut} of {total} {noun} are cut** to fit a pull request. `ado2gha report --format html` has them all.\n"
            );
        }
        text + self.closing
    }
}

fn summary(report: &Report<'_>) -> String {
    let ranked = report.ranked();
    let states = [Status::Ready, Status::Setup, Status::Todo, Status::Error].into_iter().filter_map(|status| {
        let count = ranked.iter().filter(|(_, pipeline)| pipeline.open_status == status).count();
        (count > 0).then(|| format!("{count} {}", status_words(status)))
    });
    let states: Vec<_> = states.collect();
    let place = match report.repositories.len() {
        0 | 1 => String::new(),
        count => format!(" in {count} repositories"),
    };
    let detail = if states.is_empty() { String::new() } else { format!(": {}", states.join(", ")) };
    let done: usize = ranked.iter().map(|(_, pipeline)| pipeline.counts.todo - pipeline.open_counts.todo).sum();
    let all: usize = ranked.iter().map(|(_, pipeline)| pipeline.counts.todo).sum();
    let progress =
        if done == 0 { String::new() } else { format!(" Done by hand: {done} of {}.", counted(all, "todo")) };
    let noun = if is_of_libraries(report) { "template" } else { "pipeline" };
    format!("## Azure Pipelines to GitHub Actions\n\n{}{place}{detail}.{progress}\n", counted(ranked.len(), noun))
}

fn is_of_libraries(report: &Report<'_>) -> bool {
    !report.repositories.is_empty() && report.repositories.iter().all(|repository| repository.is_a_library)
}

fn status_words(status: Status) -> &'static str {
    match status {
        Status::Error => "not converted",
        Status::Todo => "to edit",
        Status::Setup => "ready after setup",
        Status::Ready => "ready",
    }
}

fn pipelines(report: &Report<'_>) -> Section {
    let rows = report.ranked().into_iter().map(|(repository, pipeline)| {
        let source = cell(&repository.qualify(pipeline.source));
        let workflow = pipeline.workflow.as_deref().and_then(short_name).map(cell);
        let (status, counts) = (status_words(pipeline.open_status), pipeline.open_counts);
        let (edits, workflow) = (counts.error + counts.todo, workflow.unwrap_or_default());
        format!("| {source} | {workflow} | {status} | {edits} | {} | {} |\n", counts.setup, counts.differs)
    });
    let (source, result, noun) =
        if is_of_libraries(report) { ("Template", "File", "templates") } else { ("Pipeline", "Workflow", "pipelines") };
    let head = format!(
        "| {source} | {result} | State | Edits | Setup | Differences |\n| --- | --- | --- | --: | --: | --: |\n"
    );
    Section::open(&format!("{source}s, by work left"), &head, rows.collect(), noun)
}

/// The name of a workflow's file, or the folder of an action.
fn short_name(path: &str) -> Option<&str> {
    path.strip_suffix("/action.yml").filter(|folder| folder.contains("actions/")).or(path.rsplit('/').next())
}

fn unknown_tasks(report: &Report<'_>) -> Section {
    let rows = report.open_unknown_tasks.iter().map(|task| {
        format!("| {} | {} | {} | {} |\n", cell(task.task), task.pipelines.len(), task.only_blocker_of, task.places)
    });
    let head = "| Task | Pipelines blocked | By it alone | Places |\n| --- | --: | --: | --: |\n";
    Section::open("Unknown tasks", head, rows.collect(), "tasks")
}

fn findings(report: &Report<'_>, levels: &[Level]) -> Vec<String> {
    let mut entries = Vec::new();
    let mut explained: HashSet<&str> = HashSet::default();
    for repository in &report.repositories {
        let wanted =
            repository.distinct_findings().into_iter().filter(|each| levels.contains(&each.finding.code.level()));
        let mut by_message: IndexMap<&str, Vec<Distinct<'_>>> = IndexMap::default();
        wanted.for_each(|each| by_message.entry(each.finding.message).or_default().push(each));
        for (first, others) in by_message.values().filter_map(|places| places.split_first()) {
            let is_explained = !explained.insert(first.finding.remedy);
            entries.push((first.finding.code.level(), finding(repository, first, others.len(), is_explained)));
        }
    }
    entries.sort_by_key(|(level, _)| *level);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

/// `is_explained` says that an earlier entry has the same remedy.
fn finding(repository: &Repository<'_>, distinct: &Distinct<'_>, more_places: usize, is_explained: bool) -> String {
    let Distinct { finding, pipelines } = distinct;
    let Location { path, repo, line, .. } = finding.location;
    let file = repo.map_or_else(|| repository.qualify(path), |repo| format!("{path}@{repo}"));
    let reached_from = match pipelines.as_slice() {
        [only] if repo.is_none() && *only == path => String::new(),
        [only] => format!(", in {}", code(&repository.qualify(only))),
        _ if repository.is_a_library => format!(", in {} templates", pipelines.len()),
        _ => format!(", in {} pipelines", pipelines.len()),
    };
    let place = code(&format!("{file}:{line}"));
    let more = if more_places == 0 { String::new() } else { format!(", and {}", counted(more_places, "more place")) };
    let entry = format!("- {place}{reached_from}{more}: {} ({})\n", prose(finding.message), finding.code.name());
    match finding.code.level() {
        Level::Error | Level::Todo if !is_explained => {
            // A remedy's further lines are an example, such as a mapping's stub, which the other formats have room for.
            let (advice, example) = finding.remedy.split_once('\n').unwrap_or((finding.remedy, ""));
            let advice = if example.is_empty() { advice } else { finding.code.remedy() };
            format!("{entry}  **To do:** {}\n", prose(advice))
        }
        _ => entry,
    }
}

fn checklist(report: &Report<'_>) -> Section {
    let items = report.repositories.iter().flat_map(|repo| repo.checklist.iter().map(move |each| item(repo, each)));
    let preface = "Run the commands in a clone of the GitHub repository; `gh` asks for each value.\n\n";
    Section::open("Cut-over checklist", preface, items.collect(), "items")
}

fn item(repository: &Repository<'_>, item: &Item<'_>) -> String {
    let kind = match item.kind {
        Kind::Templates => "Templates",
        Kind::LibraryAccess => "Access to the library",
        Kind::Environment => "Environment",
        Kind::Secret => "Secret",
        Kind::Variable => "Variable",
        Kind::SecretOrVariable => "Secret or variable",
        Kind::Federation => "OIDC federation",
        Kind::Runner => "Runner",
    };
    let mut entry = format!("- [ ] **{kind}** {}", code(item.name));
    if let Some(environment) = item.environment {
        entry += &format!(" in environment {}", code(environment));
    }
    if repository.name != "." {
        entry += &format!(" of {}", code(repository.name));
    }
    let origins = some_of(item.origins.iter().map(|origin| prose(origin)), "; ");
    entry += &format!(". Was {origins}. Used by {}.", some_of(item.used_by.iter().map(user), ", "));
    if let Some(note) = &item.note {
        entry += &format!(" {}", prose(note));
    }
    if let Some(guess) = item.guess {
        entry += &format!(" **A guess:** {}", prose(guess));
    }
    if let Some(warning) = item.warning {
        entry += &format!(" **Warning:** {}", prose(warning));
    }
    entry + "\n" + &item.command.as_deref().map(|command| block("sh", command)).unwrap_or_default()
}

fn user(user: &Use<'_>) -> String {
    if user.jobs.is_empty() {
        return code(user.pipeline);
    }
    format!("{} ({})", code(user.pipeline), some_of(user.jobs.iter().map(|job| code(job)), ", "))
}

fn checks(report: &Report<'_>) -> Section {
    let mut all: Vec<_> =
        report.repositories.iter().flat_map(|repo| repo.checks.iter().map(move |checks| (repo, checks))).collect();
    all.sort_by_key(|(_, checks)| !checks.on_pull_requests);
    let entries = all.into_iter().map(|(repository, checks)| workflow_checks(repository, checks));
    let preface = "In branch protection, these take the place of the Azure pipelines' checks.\n\n";
    Section::open("New check names", preface, entries.collect(), "workflows")
}

fn workflow_checks(repository: &Repository<'_>, checks: &Checks<'_>) -> String {
    let names: Vec<_> = checks.names.iter().map(|name| code(name)).collect();
    let names = if names.is_empty() { "none known".to_owned() } else { names.join(", ") };
    let workflow = code(&repository.qualify(&checks.workflow));
    let mut entry = match checks.on_pull_requests {
        true => format!("- [ ] {workflow}: {names}."),
        false => format!("- {workflow} does not run on pull requests, so do not require its checks: {names}."),
    };
    for warning in &checks.warnings {
        entry += &format!(" **Warning:** {}", prose(warning));
    }
    entry + "\n"
}

fn some_of(names: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let others = names.len().saturating_sub(NAMED);
    let named = names.take(NAMED).collect::<Vec<_>>().join(separator);
    if others == 0 { named } else { format!("{named} and {others} more") }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
