//! Which runner a job gets, and which system it has.

use super::levels;
use crate::actions::Context;
use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::{Expr, Function as F, logic, text};
use crate::azure::organisation::Os;
use crate::azure::pipeline::Action;
use crate::base::collections::HashMap;
use crate::translate::facts::PipelineFacts;
use crate::translate::tables::{IMAGES, matches};
use crate::translate::units::Unit;
use crate::translate::values::host;
use crate::translate::values::variables::Variables;

#[derive(Clone, Debug)]
pub struct Runner {
    pub labels: Vec<Expr>,
    /// `None` for a hosted image that only the run knows.
    pub os: Option<Os>,
    /// The private pool, if it is one.
    pub pool: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug)]
pub struct RunnerPlan {
    pub choices: Vec<(Expr, Runner)>,
    /// The image as written, if each choice is just that.
    pub unchanged: Option<Expr>,
    /// When the runner has Windows, in terms that the job's own keys can read.
    pub windows: Expr,
    pub is_server: bool,
}

const HOSTED_POOL: &str = "Azure Pipelines";
const DEFAULT_IMAGE: &str = "ubuntu-latest";

impl RunnerPlan {
    pub fn new(
        facts: &PipelineFacts<'_>,
        unit: &Unit<'_>,
        variables: &mut Variables,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut known = |text: &Expr| with_variables(text, variables);
        let (mut name, image) = (known(&unit.pool.name), known(&unit.pool.image));
        let mut demands: Vec<Expr> =
            unit.pool.demands.iter().map(&mut known).filter(|demand| !demand.is_empty()).collect();
        if let Some(deployment) = unit.deployment().filter(|deployment| deployment.on_machines) {
            (name, demands) = match &deployment.machine_group {
                Some(group) => (Expr::text(&group.name), group.tags.iter().map(Expr::text).collect()),
                None => (known(&deployment.environment), Vec::new()),
            };
            demands.push(host(Context::Matrix("machine".to_owned())));
        }
        let pairs = logic::product(vec![cases_of_a_pool(&name), cases(&image)])
            .unwrap_or_else(|| vec![(Expr::TRUE, vec![name.clone(), image.clone()])]);
        for open in pairs.iter().flat_map(|(_, pair)| pair).filter(|name| name.value().is_none()) {
            let default = open.at_defaults();
            let labels = facts.organisation().pool(&default).map_or(&[][..], |pool| &pool.runs_on);
            if labels.iter().any(|label| *label != default) {
                diagnostics.take_at_defaults(open, &unit.pool.span, "which of the config's pools is used");
            }
        }
        let choose = |(guard, pair): (Expr, Vec<Expr>)| {
            Some((guard, runner(facts, pair.first()?, pair.get(1)?, &demands, unit)))
        };
        let choices: Vec<(Expr, Runner)> = pairs.into_iter().filter_map(choose).collect();
        let is_windows = |runner: &Runner| match (runner.os, runner.labels.first()) {
            (None, Some(label)) => Expr::call(F::StartsWith, vec![label.clone(), Expr::text("windows")]),
            (os, _) => (os == Some(Os::Windows)).into(),
        };
        let windows = logic::simplify(
            &Expr::any(choices.iter().map(|(guard, runner)| guard.and(&is_windows(runner)))),
            &Expr::TRUE,
        );
        let is_as_written = |(guard, runner): &(Expr, Runner)| matches!(runner.labels.as_slice(), [label] if logic::implies(guard, &image.equals(label)));
        let unchanged = (choices.len() > 1 && choices.iter().all(is_as_written)).then_some(image);
        Self { choices, unchanged, windows, is_server: name.is("server").is_true() }
    }

    pub fn os_name(&self) -> &'static str {
        let mut systems = self.choices.iter().map(|(_, runner)| runner.os);
        systems.next().filter(|first| systems.all(|os| os == *first)).flatten().map_or("any", label_of)
    }

    /// What `runner.os` is in every run, if that is no guess.
    pub fn certain_system(&self) -> Option<&'static str> {
        let is_certain = self.choices.iter().all(|(_, runner)| runner.pool.is_none() || runner.note.is_none());
        Some(self.os_name()).filter(|name| is_certain && *name != "any")
    }

    pub fn is_private(&self) -> bool {
        self.choices.iter().any(|(_, runner)| runner.pool.is_some())
    }
}

fn with_variables(text: &Expr, variables: &mut Variables) -> Expr {
    let resolved = variables.resolve(&text::trimmed(text));
    variables.expand(&resolved).stringified()
}

fn cases(value: &Expr) -> Vec<(Expr, Expr)> {
    logic::cases(value).unwrap_or_else(|| logic::arms(value))
}

/// A name that is typed in for a run is a private pool's, unless it is left at a default that names the hosted pool.
fn cases_of_a_pool(name: &Expr) -> Vec<(Expr, Expr)> {
    let mut found: Vec<(Expr, Expr)> = Vec::new();
    for (guard, name) in cases(name) {
        if name.value().is_none() && name.at_defaults().eq_ignore_ascii_case(HOSTED_POOL) {
            let is_hosted = name.is(HOSTED_POOL);
            found.push((guard.and(&is_hosted), Expr::text(HOSTED_POOL)));
            found.push((guard.and(&is_hosted.negated()), name));
        } else {
            found.push((guard, name));
        }
    }
    found
}

fn label_of(os: Os) -> &'static str {
    match os {
        Os::Linux => "linux",
        Os::Windows => "windows",
        Os::Macos => "macos",
    }
}

fn runner(facts: &PipelineFacts<'_>, name: &Expr, image: &Expr, demands: &[Expr], unit: &Unit<'_>) -> Runner {
    let pool = name.constant().map(|name| name.to_lowercase());
    let is_hosted = pool.as_deref().is_some_and(|pool| {
        ["", "azure pipelines", "server"].contains(&pool) || pool == "hosted" || pool.starts_with("hosted ")
    });
    let is_old_pool = pool.as_deref().is_some_and(|pool| pool.starts_with("hosted")) && image.is_empty();
    let default_image = Expr::text(DEFAULT_IMAGE);
    let wanted = if !is_hosted || is_old_pool {
        name
    } else if image.is_empty() {
        &default_image
    } else {
        image
    };
    let mut written = wanted.at_defaults();
    if !is_hosted && written.eq_ignore_ascii_case(HOSTED_POOL) {
        written = format!("${{{{ {name} }}}}");
    }
    let configured = [wanted, name].into_iter().find_map(|name| facts.organisation().pool(&name.constant()?));
    let demanded_os = demands
        .iter()
        .map(Expr::at_defaults)
        .filter(|demand| demand.to_lowercase().starts_with("agent.os"))
        .find_map(|demand| os_in(&demand));
    let named_os = configured
        .and_then(|pool| pool.os.or_else(|| os_in(&pool.runs_on.join(" "))))
        .or_else(|| facts.organisation().pool(&written)?.os)
        .or(demanded_os)
        .or_else(|| os_in(&written));
    let os = named_os.or_else(|| os_in(&image.at_defaults())).unwrap_or_else(|| os_by_steps(facts, &written, unit));
    match configured.filter(|pool| !pool.runs_on.is_empty()) {
        Some(pool) => {
            let is_private =
                pool.runs_on.iter().any(|label| !IMAGES.same.contains(label) && !IMAGES.renamed.contains_key(label));
            Runner {
                labels: pool.runs_on.iter().map(Expr::text).collect(),
                os: Some(os),
                note: os_in(&pool.runs_on.join(" ")).filter(|by_labels| *by_labels != os).map(|by_labels| {
                    format!(
                        "the labels of pool `{written}` say {}, but its `os` is {}, which the steps are written for",
                        label_of(by_labels),
                        label_of(os)
                    )
                }),
                pool: is_private.then_some(written),
            }
        }
        None if is_hosted => hosted(wanted, demands),
        None => {
            let joined =
                |part: &Expr| part.constant().map_or(part.clone(), |text| Expr::text(text.replace(" -equals ", "-")));
            let is_system = |demand: &Expr| demand.at_defaults().to_lowercase().starts_with("agent.os ");
            let label = |demand: &Expr| {
                (!is_system(demand)).then(|| Expr::concat(demand.operands(F::Concat).iter().map(joined)))
            };
            let labels = [Expr::text("self-hosted"), Expr::text(label_of(os)), name.clone()]
                .into_iter()
                .chain(demands.iter().filter_map(label));
            let note = named_os.is_none().then(|| {
                format!(
                    "pool `{written}` is taken for {}, judging by the steps; say otherwise with `os` under `pools`",
                    label_of(os)
                )
            });
            let mut distinct: Vec<Expr> = Vec::new();
            labels.for_each(|label| {
                distinct.extend((!distinct.iter().any(|other| other.equals(&label).is_true())).then_some(label))
            });
            Runner { labels: distinct, os: Some(os), pool: Some(written), note }
        }
    }
}

fn hosted(image: &Expr, demands: &[Expr]) -> Runner {
    let Some(written) = image.constant() else {
        return Runner { labels: vec![image.clone()], os: None, pool: None, note: None };
    };
    let name = written.to_lowercase();
    let retired = IMAGES.retired.iter().find(|(pattern, _)| matches(pattern, &name)).map(|(_, label)| label);
    let (label, note): (&String, Option<String>) =
        match (retired, IMAGES.renamed.get(&name), IMAGES.deprecated.get(&name)) {
            (Some(label), ..) => (label, Some(format!("image `{written}` is retired, so the job runs on `{label}`"))),
            (_, Some(label), _) => (label, None),
            (_, _, Some(why)) => (&name, Some(format!("image `{written}` is deprecated: {why}"))),
            _ => (
                &name,
                (!IMAGES.same.contains(&name))
                    .then(|| format!("`{written}` is no hosted image that we know, and is kept as the label")),
            ),
        };
    let demands: Vec<String> = demands.iter().map(Expr::at_defaults).collect();
    let unmet =
        (!demands.is_empty()).then(|| format!("a hosted runner is not chosen by demands (`{}`)", demands.join("`, `")));
    Runner { labels: vec![Expr::text(label)], os: os_in(label).or(Some(Os::Linux)), pool: None, note: note.or(unmet) }
}

fn os_in(name: &str) -> Option<Os> {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has(&["macos", "darwin", "osx", "mac-", "-mac", "mac "]) {
        Some(Os::Macos)
    } else if has(&["linux", "ubuntu", "debian", "centos", "rhel", "mariner"]) {
        Some(Os::Linux)
    } else {
        has(&["win", "vs20"]).then_some(Os::Windows)
    }
}

/// A pool's agents are taken to have one system, so all the pipeline's jobs in that pool have a say.
fn os_by_steps(facts: &PipelineFacts<'_>, pool: &str, unit: &Unit<'_>) -> Os {
    // The Windows form of a template's file is for callers that take the pool which it names for Windows.
    let is_left_to_the_caller = |unit: &Unit<'_>| unit.pool.span.range == facts.pipeline.span.range;
    if facts.entry.role.callee.is_some_and(|callee| callee.variant.is_windows)
        && !facts.graph.units.iter().any(is_left_to_the_caller)
    {
        return Os::Windows;
    }
    let of_pools = facts.signs_of_windows.get_or_init(|| {
        let mut of_pools: HashMap<String, i32> = HashMap::default();
        for unit in facts.graph.units.iter().filter(|unit| !unit.pool.name.is_empty()) {
            let mut variables = Variables::new(&levels(facts.pipeline, unit), &[], facts.organisation());
            let signs = signs_of_windows(unit);
            for (_, name) in cases(&with_variables(&unit.pool.name, &mut variables)) {
                *of_pools.entry(name.at_defaults().to_lowercase()).or_default() += signs;
            }
        }
        of_pools
    });
    let signs = of_pools.get(&pool.to_lowercase()).copied().unwrap_or_else(|| signs_of_windows(unit));
    if signs > 0 { Os::Windows } else { Os::Linux }
}

/// How many more of a job's steps look written for Windows than for Linux.
fn signs_of_windows(unit: &Unit<'_>) -> i32 {
    const OF_WINDOWS: [&str; 11] = [
        "vsbuild",
        "msbuild",
        "vstest",
        "batchscript",
        "sqlazuredacpacdeployment",
        "azurefilecopy",
        ".bat",
        ".cmd",
        ".exe",
        ")\\",
        "@echo",
    ];
    const OF_LINUX: [&str; 8] = ["bash", "shellscript", "sudo ", "apt-get", ".sh", "set -e", "export ", "/usr/"];
    // Containers for Windows are rare.
    let mut score: i32 = -i32::from(unit.job.container.is_some());
    // A step that tests the system is there for a runner of any.
    for step in unit.steps.iter().filter(|step| !step.condition.to_string().to_lowercase().contains("agent.os")) {
        let Action::Task { name, inputs, .. } = &step.action else { continue };
        let texts: Vec<String> = inputs
            .iter()
            .flat_map(|(_, value)| text::literals(value))
            .chain([name.as_str()])
            .map(str::to_lowercase)
            .collect();
        let has = |signs: &[&str]| i32::from(signs.iter().any(|sign| texts.iter().any(|text| holds_sign(text, sign))));
        score += has(&OF_WINDOWS) - has(&OF_LINUX);
    }
    score
}

/// An extension such as `.bat` counts only at the end of a word, and not in `worker.batchLimit`.
fn holds_sign(text: &str, sign: &str) -> bool {
    let ends_a_word = |at: usize| {
        !text
            .get(at + sign.len()..)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_alphanumeric() || "_.=".contains(c)))
    };
    text.match_indices(sign).any(|(at, _)| !sign.starts_with('.') || ends_a_word(at))
}
