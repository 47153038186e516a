//! Branches, tags, paths and parameter values that lie on each side of the pipeline's filters and comparisons.

use super::model::probe::Test;
use super::model::scenario::{DEFAULT_BRANCH, Event, Scenario, TYPED_IN, is_same_cron};
use super::model::symbols::canonical;
use super::pipeline::triggers::{clean_path, is_pipeline};
use super::pipeline::units::Unit;
use crate::actions::Events;
use crate::azure::expr::{Expr, Function, Source, Type};
use crate::azure::pipeline::{Action, Filter, Pipeline, Strategy, Trigger, Variable, VariableKind};
use crate::base::collections::{IndexMap, IndexSet};

pub const OTHER_BRANCH: &str = "refs/heads/topic/other";

/// The values to try for each parameter that a manual run can choose, its default first.
pub type Choices = IndexMap<String, IndexSet<String>>;

/// Texts that a pattern fits, and texts that it nearly fits.
fn around(pattern: &str) -> Vec<String> {
    let mut plain = String::new();
    let mut rest = pattern.trim_start_matches('!').replace(['+', '\\'], "").replace('?', "x");
    while let Some((before, class, after)) = rest
        .split_once('[')
        .and_then(|(before, rest)| rest.split_once(']').map(|(class, after)| (before, class, after)))
    {
        plain.extend(before.chars().chain(class.chars().take(1)));
        rest = after.to_owned();
    }
    let plain = (plain + &rest).replace("**", "*");
    if plain.contains('*') {
        vec![plain.replace('*', "1"), plain.replace('*', "a/b")]
    } else {
        vec![format!("{plain}x"), plain].into_iter().rev().collect()
    }
}

fn references(patterns: impl Iterator<Item = String>, prefix: &str) -> Vec<String> {
    let full = |name: String| if name.starts_with("refs/") { name } else { format!("{prefix}{name}") };
    let all = patterns.flat_map(|pattern| around(pattern.trim_start_matches('/'))).map(full);
    all.filter(|name| is_valid_reference(name)).collect()
}

pub fn is_valid_reference(name: &str) -> bool {
    let short = name.strip_prefix("refs/heads/").or(name.strip_prefix("refs/tags/"));
    short.is_some_and(|short| short.split('/').all(|part| !part.is_empty() && !part.ends_with('.')))
        && name.chars().all(|c| c.is_alphanumeric() || "/._-+@#".contains(c))
}

fn paths(patterns: impl Iterator<Item = String>) -> Vec<String> {
    let of_pattern = |pattern: String| {
        let path = clean_path(pattern.trim_start_matches('!')).replace("**", "a/b").replace(['*', '?'], "x");
        let ending =
            path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).filter(|(stem, _)| !stem.is_empty());
        let is_a_file = ending.is_some_and(|(_, ending)| ending.len() <= 6 && !ending.contains(char::is_uppercase));
        [(!is_a_file).then(|| format!("{path}/file.txt")), Some(format!("{path}x")), Some(path)]
    };
    patterns.flat_map(of_pattern).flatten().filter(|path| !path.is_empty() && !path.starts_with('/')).collect()
}

fn patterns_of<'a>(filter: &'a Filter) -> impl Iterator<Item = String> + 'a {
    filter.include.iter().chain(&filter.exclude).cloned()
}

/// Each event on each side of each filter, of the pipeline and of the workflows. The most usual come first.
pub fn events(
    pipeline: &Pipeline,
    workflows: &[&Events],
    is_started_by: &dyn Fn(&Scenario) -> bool,
) -> IndexSet<Scenario> {
    let written = |event: &'static str, kind: &'static str| {
        let triggers = workflows.iter().flat_map(|on| &on.filtered).filter(move |trigger| trigger.name == event);
        let filters = triggers.flat_map(|trigger| &trigger.filters).filter(move |(own, _)| own.starts_with(kind));
        filters.flat_map(|(_, patterns)| patterns.iter().cloned())
    };
    let with_usual =
        |names: Vec<String>| [vec![DEFAULT_BRANCH.to_owned()], names, vec![OTHER_BRANCH.to_owned()]].concat();
    let mut scenarios: IndexSet<Scenario> = IndexSet::default();
    for (event, name, trigger) in
        [(Event::Push, "push", &pipeline.push), (Event::PullRequest, "pull_request", &pipeline.pull_request)]
    {
        let filters = if let Trigger::On(filters) = trigger { Some(&**filters) } else { None };
        let branches =
            filters.into_iter().flat_map(|filters| patterns_of(&filters.branches)).chain(written(name, "branches"));
        let mut names = with_usual(references(branches, "refs/heads/"));
        if event == Event::Push {
            let tags = filters.into_iter().flat_map(|filters| patterns_of(&filters.tags)).chain(written(name, "tags"));
            names.extend(references(tags.chain(["v1".to_owned()]), "refs/tags/"));
        }
        let of_event: Vec<Scenario> = names
            .iter()
            .map(|name| Scenario::new(event.clone(), name))
            .filter(|one| event == Event::Push || one.tag().is_none())
            .collect();
        scenarios.extend(of_event.iter().cloned());
        let Some(usual) = of_event.iter().find(|one| one.tag().is_none() && is_started_by(one)) else { continue };
        let mut changed =
            paths(filters.into_iter().flat_map(|filters| patterns_of(&filters.paths)).chain(written(name, "paths")));
        changed.extend((!changed.is_empty()).then(|| "other/file.txt".to_owned()));
        scenarios.extend(changed.into_iter().map(|path| Scenario { changed_path: Some(path), ..usual.clone() }));
        scenarios.extend((event == Event::PullRequest).then(|| Scenario { is_draft: true, ..usual.clone() }));
    }
    // GitHub runs a schedule on the default branch, which is taken to be the first that the schedule names.
    for schedule in &pipeline.schedules {
        let named =
            references(schedule.branches.include.iter().filter(|name| !name.contains('*')).cloned(), "refs/heads/");
        let usual =
            Scenario::new(Event::Schedule(schedule.cron.clone()), named.first().map_or(DEFAULT_BRANCH, String::as_str));
        scenarios.extend([usual.clone(), Scenario { is_unchanged: true, ..usual }]);
    }
    let crons = workflows.iter().flat_map(|on| &on.schedule).map(|(cron, _)| cron);
    let others = crons.filter(|cron| !pipeline.schedules.iter().any(|schedule| is_same_cron(&schedule.cron, cron)));
    scenarios.extend(others.map(|cron| Scenario::new(Event::Schedule(cron.clone()), DEFAULT_BRANCH)));
    let resources = || {
        pipeline.resources.pipelines.iter().filter_map(|resource| Some((&resource.source, resource.trigger.as_ref()?)))
    };
    let mut sources: Vec<String> = written("workflow_run", "workflows").collect();
    let unnamed: Vec<String> = resources()
        .map(|(source, _)| source.clone())
        .filter(|source| !sources.iter().any(|name| is_pipeline(source, name)))
        .collect();
    sources.extend(unnamed);
    for source in sources {
        let branches =
            resources().flat_map(|(_, filter)| patterns_of(filter)).chain(written("workflow_run", "branches"));
        let names = with_usual(references(branches, "refs/heads/"));
        scenarios.extend(
            names
                .iter()
                .map(|name| Scenario::new(Event::Completion(source.clone()), name))
                .filter(|one| one.tag().is_none()),
        );
        let is_of_source = |one: &&Scenario| one.event == Event::Completion(source.clone()) && is_started_by(one);
        let failed = scenarios.iter().find(is_of_source).map(|one| Scenario { has_failed_source: true, ..one.clone() });
        scenarios.extend(failed);
    }
    scenarios.insert(Scenario::new(Event::Manual, DEFAULT_BRANCH));
    scenarios
}

/// The texts that make a test against `constant` hold, and for an order also fail.
pub fn texts_for(test: Test, constant: &str) -> Vec<String> {
    match (test, constant.parse::<i64>()) {
        (Test::Equals, _) => vec![constant.to_owned()],
        (Test::Order, Ok(number)) => {
            [number.saturating_sub(1), number, number.saturating_add(1)].map(|number| number.to_string()).into()
        }
        (Test::Order, _) => vec![constant.to_owned(), format!("{constant}1")],
        (Test::StartsWith, _) => vec![format!("{constant}1")],
        (Test::EndsWith, _) => vec![format!("a{constant}")],
        (Test::Contains, _) => vec![format!("{constant}1"), format!("a{constant}1")],
    }
}

/// A comparison that a template makes: with what the open value is compared, and how.
pub struct TemplateTest {
    pub source: Source,
    pub name: String,
    pub test: Test,
    pub constant: String,
}

pub fn template_tests(pipeline: &Pipeline, units: &[Unit<'_>]) -> Vec<TemplateTest> {
    let mut tests: IndexMap<(String, Test, String), Source> = IndexMap::default();
    for (function, args) in expressions(pipeline, units).into_iter().flat_map(Expr::walk).filter_map(Expr::as_call) {
        let test = match function {
            Function::Eq | Function::Ne | Function::In | Function::NotIn | Function::ContainsValue => Test::Equals,
            Function::Lt | Function::Le | Function::Gt | Function::Ge => Test::Order,
            Function::StartsWith => Test::StartsWith,
            Function::EndsWith => Test::EndsWith,
            Function::Contains => Test::Contains,
            _ => continue,
        };
        for symbol in args.iter().flat_map(Expr::symbols) {
            tests.extend(
                args.iter()
                    .filter_map(Expr::constant)
                    .map(|constant| ((symbol.name.clone(), test, constant), symbol.source)),
            );
        }
    }
    tests.into_iter().map(|((name, test, constant), source)| TemplateTest { source, name, test, constant }).collect()
}

fn expressions<'p>(pipeline: &'p Pipeline, units: &[Unit<'p>]) -> Vec<&'p Expr> {
    let mut all: Vec<&Expr> = Vec::new();
    let mut variables: Vec<&Variable> =
        pipeline.variables.iter().chain(pipeline.stages.iter().flat_map(|stage| &stage.variables)).collect();
    for unit @ Unit { stage, job, pool, .. } in units {
        all.extend([
            &stage.written.guard,
            &stage.condition,
            &job.written.guard,
            &job.condition,
            &pool.name,
            &pool.image,
        ]);
        all.extend(stage.depends_on.iter().chain(&job.depends_on).map(|(guard, _)| guard));
        all.extend(unit.deployment().map(|deployment| &deployment.environment));
        variables.extend(&job.variables);
        if let Strategy::Matrix(legs) = &job.strategy {
            all.extend(
                legs.iter().flat_map(|leg| leg.values.iter().map(|(_, value)| value).chain([&leg.written.guard])),
            );
        }
        for step in unit.steps {
            all.extend([&step.written.guard, &step.condition, &step.enabled]);
            let inputs = if let Action::Task { inputs, .. } = &step.action { inputs.as_slice() } else { &[] };
            all.extend(step.env.iter().chain(inputs).map(|(_, value)| value));
        }
    }
    for variable in variables {
        all.push(&variable.written.guard);
        all.extend(if let VariableKind::Value { value, .. } = &variable.kind { Some(value) } else { None });
    }
    all
}

pub fn choices(pipeline: &Pipeline, tests: &[TemplateTest]) -> Choices {
    let of_parameter = |symbol: &crate::azure::expr::Symbol| {
        let mut values: IndexSet<String> =
            symbol.default.iter().chain(&symbol.values).map(ToString::to_string).collect();
        if symbol.ty == Type::Bool {
            return values.iter().map(|value| value.to_lowercase()).collect();
        }
        if symbol.values.is_empty() {
            values.insert(if symbol.ty == Type::Number {
                "42".to_owned()
            } else {
                format!("{TYPED_IN}{}", canonical(&symbol.name).to_lowercase())
            });
            // Zero is the number that an `a || b` takes for none.
            values.extend((symbol.ty == Type::Number).then(|| "0".to_owned()));
            let own = tests.iter().filter(|test| test.source == Source::Parameter && test.name == symbol.name);
            let compared = own.flat_map(|test| texts_for(test.test, &test.constant));
            values.extend(compared.filter(|text| symbol.ty != Type::Number || text.parse::<f64>().is_ok()));
        }
        values
    };
    pipeline
        .parameters
        .iter()
        .map(|parameter| (parameter.symbol.name.clone(), of_parameter(&parameter.symbol)))
        .collect()
}

/// Rows of one value's place for each parameter, which together hold every pair of values. At most `most` are made.
pub fn pairwise(sizes: &[usize], most: usize) -> Vec<Vec<usize>> {
    let cells = |at: usize| (0..sizes[at].min(most)).map(move |value| (at, value));
    let pairs = (0..sizes.len()).flat_map(|at| {
        (0..at).flat_map(move |other| cells(other).flat_map(move |left| cells(at).map(move |right| (left, right))))
    });
    // A pair with a default in it is in the scenario that changes only the other parameter.
    let mut open: IndexSet<((usize, usize), (usize, usize))> =
        pairs.filter(|(left, right)| left.1 > 0 && right.1 > 0).take(most * most).collect();
    let mut rows: Vec<Vec<usize>> = Vec::new();
    while !open.is_empty() && rows.len() < most {
        let mut row: Vec<Option<usize>> = vec![None; sizes.len()];
        open.retain(|(left, right)| {
            let fits = [left, right].iter().all(|(at, value)| row[*at].is_none_or(|taken| taken == *value));
            if fits {
                (row[left.0], row[right.0]) = (Some(left.1), Some(right.1));
            }
            !fits
        });
        rows.push(row.into_iter().map(|value| value.unwrap_or(0)).collect());
    }
    rows
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pair_of_values_that_are_no_default_is_in_some_row() {
        let sizes = [3, 2, 4, 3];
        let rows = super::pairwise(&sizes, 100);
        assert!(rows.len() <= 8, "{rows:?}");
        for (at, other) in (0..4).flat_map(|at| (0..at).map(move |other| (at, other))) {
            for (left, right) in (1..sizes[at]).flat_map(|left| (1..sizes[other]).map(move |right| (left, right))) {
                assert!(rows.iter().any(|row| (row[at], row[other]) == (left, right)));
            }
        }
    }
}
