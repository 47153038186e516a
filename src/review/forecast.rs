//! The minutes and the machines that an organisation's runs would have taken on GitHub.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::azure::organisation::Os;
use crate::azure::organisation::snapshot::{History, Machine, Run, Snapshot};
use crate::base::collections::HashMap;

const DAYS_A_MONTH: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum RunnerKind {
    Linux,
    Windows,
    Macos,
    /// One of Microsoft's machines, whose system the snapshot does not tell.
    Hosted,
    SelfHosted,
    Unknown,
}

#[derive(Serialize)]
pub struct Forecast {
    format: u32,
    pub organisation: String,
    pub pulled_at: String,
    pub days: u32,
    pub runs: usize,
    pub runners: Vec<Row>,
    pub total: Row,
    pub assumptions: Vec<String>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    /// `None` for the total.
    kind: Option<RunnerKind>,
    pub jobs: u64,
    pub minutes: u64,
    pub minutes_per_month: u64,
    pub peak_concurrency: u64,
    /// `None` without a price. The total has that of the rows which have one.
    pub cost_per_month: Option<f64>,
}

impl Forecast {
    pub fn new(snapshot: &Snapshot, history: &History, prices: &[(RunnerKind, f64)]) -> Self {
        let mut measured: HashMap<usize, Vec<&Run>> = HashMap::default();
        for run in history.runs.iter().filter(|run| run.jobs.is_some()) {
            run.definition.into_iter().for_each(|definition| measured.entry(definition).or_default().push(run));
        }
        let mut jobs: BTreeMap<(RunnerKind, &str), Vec<Range<u64>>> = BTreeMap::new();
        let (mut copied, mut taken_whole) = (0, 0);
        for run in &history.runs {
            let others = || measured.get(&run.definition?);
            let nearest =
                || others()?.iter().min_by_key(|other| length(&other.time).abs_diff(length(&run.time))).copied();
            let Some(model) = Some(run).filter(|run| run.jobs.is_some()).or_else(nearest) else {
                taken_whole += 1;
                jobs.entry(runner(&run.machine)).or_default().push(run.time.clone());
                continue;
            };
            copied += usize::from(run.jobs.is_none());
            let moved = |time: u64| (time + run.time.start).saturating_sub(model.time.start);
            for (time, machine) in model.jobs.iter().flatten() {
                jobs.entry(runner(machine)).or_default().push(moved(time.start)..moved(time.end));
            }
        }
        let days = snapshot.manifest.days.max(1);
        let priced = |((kind, pool), times): (&(RunnerKind, &str), &Vec<Range<u64>>)| {
            let row = Row::new(name(*kind, pool), times.iter(), days);
            let price = prices.iter().rfind(|(priced, _)| priced == kind).map(|(_, price)| price);
            Row {
                kind: Some(*kind),
                cost_per_month: price.map(|price| cents(price * row.minutes_per_month as f64)),
                ..row
            }
        };
        let runners: Vec<Row> = jobs.iter().map(priced).collect();
        let cost_per_month = runners.iter().filter_map(|row| row.cost_per_month).reduce(|sum, cost| cents(sum + cost));
        Self {
            format: 1,
            organisation: snapshot.manifest.url.clone(),
            pulled_at: snapshot.manifest.pulled_at.clone(),
            days,
            runs: history.runs.len(),
            total: Row { cost_per_month, ..Row::new("All".to_owned(), jobs.values().flatten(), days) },
            assumptions: assumptions(snapshot, history, (copied, taken_whole), &runners),
            runners,
        }
    }
}

impl Row {
    fn new<'a>(name: String, jobs: impl Iterator<Item = &'a Range<u64>> + Clone, days: u32) -> Self {
        let minutes: u64 = jobs.clone().map(|job| length(job).div_ceil(60).max(1)).sum();
        // An end sorts before a start in the same second, so that a job which follows another is not counted beside it.
        let mut changes: Vec<(u64, i64)> =
            jobs.clone().flat_map(|job| [(job.start, 1), (job.end.max(job.start + 1), -1)]).collect();
        changes.sort_unstable();
        let running = changes.iter().scan(0, |running, (_, change)| {
            *running += change;
            Some(*running)
        });
        Self {
            name,
            kind: None,
            jobs: jobs.count() as u64,
            minutes,
            minutes_per_month: (minutes * DAYS_A_MONTH).div_ceil(days.into()),
            peak_concurrency: running.max().unwrap_or(0).unsigned_abs(),
            cost_per_month: None,
        }
    }
}

fn length(time: &Range<u64>) -> u64 {
    time.end - time.start
}

fn cents(amount: f64) -> f64 {
    (amount * 100.0).round() / 100.0
}

/// With the name of a self-hosted pool.
fn runner(machine: &Machine) -> (RunnerKind, &str) {
    match machine {
        Machine::Hosted(Some(Os::Linux)) => (RunnerKind::Linux, ""),
        Machine::Hosted(Some(Os::Windows)) => (RunnerKind::Windows, ""),
        Machine::Hosted(Some(Os::Macos)) => (RunnerKind::Macos, ""),
        Machine::Hosted(None) => (RunnerKind::Hosted, ""),
        Machine::Own(pool) => (RunnerKind::SelfHosted, pool),
        Machine::Unknown => (RunnerKind::Unknown, ""),
    }
}

fn name(kind: RunnerKind, pool: &str) -> String {
    match kind {
        RunnerKind::Linux => "Linux".to_owned(),
        RunnerKind::Windows => "Windows".to_owned(),
        RunnerKind::Macos => "macOS".to_owned(),
        RunnerKind::Hosted => "Hosted, system unknown".to_owned(),
        RunnerKind::SelfHosted => format!("Self-hosted: {pool}"),
        RunnerKind::Unknown => "Unknown".to_owned(),
    }
}

fn assumptions(snapshot: &Snapshot, history: &History, (copied, whole): (usize, usize), rows: &[Row]) -> Vec<String> {
    let mut all: Vec<String> = [
        "Each job takes as long on GitHub as it did in Azure, and is rounded up to a whole minute.",
        "A month is 30 days like these. Runs that Azure's retention has deleted are not counted.",
        "The peak is what Azure ran at once. Jobs that waited there for a free agent may raise it.",
        "Jobs that needed no agent, and the short jobs that a conversion adds, are not counted.",
    ]
    .map(str::to_owned)
    .into();
    let runs = history.runs.len();
    all.extend((copied > 0).then(|| {
        format!("For {copied} of {runs} runs the jobs were not pulled. Each has those of its pipeline's measured run that is nearest in length.")
    }));
    all.extend((whole > 0).then(|| {
        format!("For {whole} of {runs} runs no jobs are known, as for every deployment of a release. Each is one job from start to end, waits included.")
    }));
    for project in history.unread_projects.iter().filter_map(|place| snapshot.projects.get(*place)) {
        all.push(format!("Runs of project {} could not be read, so the figures are too low.", project.name));
    }
    all.push(match rows.iter().filter(|row| row.cost_per_month.is_some()).count() {
        0 => "No price is built in. Give that of a minute with --price, such as --price linux=0.01.".to_owned(),
        priced if priced < rows.len() => {
            "The total cost leaves out the runners with no price, and any free minutes.".to_owned()
        }
        _ => "The cost is at the given prices, with no free minutes taken off.".to_owned(),
    });
    all
}
