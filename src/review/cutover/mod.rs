//! What a repository needs on GitHub before its workflows run: the script that creates it, and the check that it is there.

mod environments;
mod hand_edits;
pub mod ready;
pub mod script;
mod values;

use std::collections::BTreeMap;

use environments::{Environment, Reviewers};
pub use hand_edits::add_needs_of_hand_edits;
use values::Value;

use super::report::checklist::{self, Item, Kind};
use crate::azure::classic::Document;
use crate::azure::organisation::{Checks, Organisation};
use crate::base::collections::HashSet;
use crate::base::config::Config;
use crate::base::conversion::{Converted, Origin, Requirement};
use crate::base::source::is_json;

/// The checklist, with what the config and the snapshot know of each item.
#[derive(Default)]
pub struct Needs {
    environments: Vec<Environment>,
    values: Vec<Value>,
    federations: Vec<Federation>,
    /// The labels of each.
    runners: Vec<String>,
    /// The private libraries that the workflows call, as `OWNER/REPO`, each with the command that opens it to them.
    libraries: Vec<(String, String)>,
    by_hand: Vec<ByHand>,
    is_rehearsal: bool,
}

struct Federation {
    /// What the names of its connection's variables start with.
    prefix: String,
    environment: Option<String>,
}

/// Something that neither the script can do nor GitHub can confirm. It is open until the config has it in `not-needed`.
struct ByHand {
    name: String,
    what_to_do: String,
}

impl Needs {
    pub fn new(pipelines: &[Converted], organisation: &Organisation, config: &Config) -> Self {
        let items = checklist::items(pipelines);
        let is_needed = |name: &str| !config.not_needed.iter().any(|listed| listed.trim().eq_ignore_ascii_case(name));
        let mut needs = Self { is_rehearsal: config.rehearsal, ..Self::default() };
        let is_classic = |one: &&Converted| {
            is_json(&one.source) && one.inputs.first().is_some_and(|file| Document::read(file).is_some())
        };
        let classic: HashSet<&str> = pipelines.iter().filter(is_classic).map(|one| one.source.as_str()).collect();
        let guarded = guarded_resources(&items, organisation);
        for item in items.iter().filter(|item| item.kind == Kind::Environment || is_needed(item.name)) {
            let (name, environment) = (item.name.to_owned(), item.environment.map(str::to_owned));
            let is_unsettled = |(_, need): &(&str, &Requirement)| match &need.origin {
                Origin::Connection(connection) => {
                    let name = checks_of("connection", connection);
                    guarded.contains_key(&name) && is_needed(&name)
                }
                _ => false,
            };
            match item.kind {
                _ if [Some(item.name), item.environment].into_iter().flatten().any(is_unknown_name) => {
                    needs.by_hand.push(known_only_in_the_run(item));
                }
                Kind::Environment => {
                    let (environment, unmatched) = environments::environment(item, organisation, config, &classic);
                    let has_reviewers = matches!(&environment.reviewers, Reviewers::Known(who) if !who.is_empty());
                    if has_reviewers && item.needs.iter().any(|(_, need)| matches!(need.origin, Origin::Environment(_)))
                    {
                        needs.by_hand.extend(environments::unguarded_jobs(item, pipelines));
                    }
                    needs.environments.push(environment);
                    needs.by_hand.extend(unmatched);
                }
                Kind::Secret | Kind::Variable | Kind::SecretOrVariable => {
                    needs.values.extend(values::value(item, &items, organisation));
                }
                // The federation would let a job past the connection's checks.
                Kind::Federation if item.needs.iter().any(is_unsettled) => {}
                Kind::Federation => needs.federations.push(Federation { prefix: name, environment }),
                Kind::Runner => needs.runners.push(name),
                Kind::LibraryAccess => needs.libraries.push((name, item.command.clone().unwrap_or_default())),
                Kind::Templates => {
                    let what_to_do = format!("its templates are not converted; clone it, and pass `--repo {name}=DIR`");
                    needs.by_hand.push(ByHand { name, what_to_do });
                }
            }
        }
        needs.by_hand.extend(guarded.into_iter().map(|(name, what_to_do)| ByHand { name, what_to_do }));
        needs.by_hand.retain(|one| is_needed(&one.name));
        needs
    }
}

fn is_unknown_name(name: &str) -> bool {
    name.contains("${{") || name.contains(char::is_control)
}

fn known_only_in_the_run(item: &Item<'_>) -> ByHand {
    let what = match item.kind {
        Kind::Environment => "create an environment, with its approvals,",
        Kind::Runner => "register a runner",
        Kind::Federation => "create a federation",
        _ => "set it",
    };
    let name = item.environment.filter(|name| is_unknown_name(name)).unwrap_or(item.name);
    let what_to_do = format!("only a run knows `{name}`, so {what} for each value that this can take");
    ByHand { name: item.name.to_owned(), what_to_do }
}

fn checks_of(kind: &str, name: &str) -> String {
    format!("checks of {kind} {name}")
}

/// Azure's checks may guard a connection, a group or a pool. On GitHub only an environment has any.
fn guarded_resources(items: &[Item<'_>], organisation: &Organisation) -> BTreeMap<String, String> {
    let mut guarded: BTreeMap<String, String> = BTreeMap::new();
    // `checks` is `None` if they could not be read.
    let mut add = |kind: &str, name: &str, checks: Option<&Checks>| {
        let what_to_do = match checks.map(Checks::phrases) {
            None => "they could not be read; look in Azure whether it has any".to_owned(),
            Some(phrases) if phrases.is_empty() => return,
            Some(phrases) => format!(
                "Azure asks for {} before any stage uses it; give the jobs that use it an environment that asks the same",
                phrases.join(", and ")
            ),
        };
        guarded.insert(checks_of(kind, name), what_to_do);
    };
    for (_, need) in items.iter().flat_map(|item| &item.needs) {
        match &need.origin {
            Origin::Connection(name) if let Some(endpoint) = organisation.endpoint(name) => {
                add("connection", name, endpoint.checks.as_ref());
            }
            Origin::Variable { groups, .. } => {
                let known = groups.iter().filter_map(|name| Some((name, organisation.group(name)?)));
                // Only a group of the snapshot has repositories.
                for (name, group) in known.filter(|(_, group)| !group.repositories.is_empty()) {
                    add("group", name, group.checks.as_ref());
                }
            }
            Origin::Pool(name) if organisation.has_queue(name) => add("pool", name, organisation.pool_checks(name)),
            _ => {}
        }
    }
    guarded
}
