//! Sets what the workflows need against what GitHub has. It only reads.

use std::cell::RefCell;
use std::rc::Rc;

use percent_encoding::utf8_percent_encode;
use serde_json::Value as Json;

use super::Needs;
use super::environments::{Environment, Reviewers};
use super::values::Value;
use crate::base::collections::HashMap;
use crate::review::report::checklist::Kind;
use crate::review::report::commands::PATH_SEGMENT;

/// Gives the pages of the reply to a path of GitHub's API, or why there are none.
pub type Api<'a> = &'a dyn Fn(&str) -> Result<Vec<Json>, String>;

/// The items of a list, or why it could not be read.
type List = Result<Rc<Vec<Json>>, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    There,
    /// Worth a look, but nothing waits for it.
    Note,
    /// GitHub did not answer, which is never taken for a yes.
    Unknown,
    Missing,
}

pub struct Line {
    pub state: State,
    pub subject: String,
    pub detail: String,
}

pub struct Readiness {
    pub repository: String,
    pub lines: Vec<Line>,
}

type Verdict = (State, String);

/// Fails if the repository itself cannot be read.
pub fn check(needs: &Needs, repository: &str, api: Api<'_>) -> Result<Readiness, String> {
    let about = api(&format!("repos/{repository}"))?.into_iter().next().unwrap_or_default();
    let repository = about["full_name"].as_str().ok_or("the reply names no repository")?.to_owned();
    let organisation = about["owner"]["login"].as_str().filter(|_| about["owner"]["type"] == "Organization");
    let github = GitHub { api, repository: &repository, organisation, lists: RefCell::default() };

    let mut lines: Vec<Line> = Vec::new();
    let mut add = |subject: String, verdict: Result<Verdict, String>| {
        let (state, detail) = verdict.unwrap_or_else(|why| (State::Unknown, why));
        lines.push(Line { state, subject, detail });
    };
    for environment in &needs.environments {
        add(format!("environment {}", environment.name), github.environment(environment));
    }
    for value in &needs.values {
        let kind = match value.kind {
            Kind::Secret => "secret",
            Kind::Variable => "variable",
            _ => "secret or variable",
        };
        add(format!("{kind} {}{}", value.name, place(&value.environment)), github.value(value));
    }
    for labels in &needs.runners {
        add(format!("runner {labels}"), github.runner(labels));
    }
    for (library, command) in &needs.libraries {
        add(format!("access to {library}"), github.library(library, command));
    }
    for one in &needs.by_hand {
        add(one.name.clone(), Ok((State::Missing, format!("{}. {}", one.what_to_do, then_list(&one.name)))));
    }
    for federation in &needs.federations {
        let subject = format!("federation {}{}", federation.prefix, place(&federation.environment));
        add(subject, Ok((State::Note, "it is in Microsoft Entra ID, so only the setup script checks it".to_owned())));
    }
    Ok(Readiness { repository, lines })
}

pub(super) fn then_list(name: &str) -> String {
    format!("Then add `{name}` to `not-needed` in ado2gha.yml.")
}

fn place(environment: &Option<String>) -> String {
    environment.as_ref().map(|name| format!(" in {name}")).unwrap_or_default()
}

fn there() -> Result<Verdict, String> {
    Ok((State::There, String::new()))
}

fn items<'j>(json: &'j Json, key: &str) -> &'j [Json] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

/// GitHub ignores letter case in the names of secrets, variables, environments and labels.
fn is_named(json: &Json, name: &str) -> bool {
    json["name"].as_str().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
}

struct GitHub<'a> {
    api: Api<'a>,
    repository: &'a str,
    organisation: Option<&'a str>,
    lists: RefCell<HashMap<String, List>>,
}

impl GitHub<'_> {
    /// `key` is the field of each page that holds its items. Each list is asked for once.
    fn list(&self, path: &str, key: &str) -> List {
        let ask = || {
            let pages = (self.api)(path).map_err(|why| format!("cannot read {path}: {why}"))?;
            Ok(Rc::new(pages.iter().flat_map(|page| items(page, key)).cloned().collect()))
        };
        self.lists.borrow_mut().entry(path.to_owned()).or_insert_with(ask).clone()
    }

    fn find(&self, path: &str, key: &str, name: &str) -> Result<Option<Json>, String> {
        let list = self.list(&format!("repos/{}/{path}", self.repository), key)?;
        Ok(list.iter().find(|item| is_named(item, name)).cloned())
    }

    fn find_environment(&self, name: &str) -> Result<Option<Json>, String> {
        self.find("environments", "environments", name)
    }

    fn environment(&self, wanted: &Environment) -> Result<Verdict, String> {
        let Some(found) = self.find_environment(&wanted.name)? else {
            let advice =
                if let Reviewers::Unknown(why) = &wanted.reviewers { format!("; {why}") } else { String::new() };
            return Ok((State::Missing, format!("a run would create it with no protection{advice}")));
        };
        let rules = items(&found, "protection_rules");
        let reviewers: Vec<&str> = rules
            .iter()
            .flat_map(|rule| items(rule, "reviewers"))
            .map(|one| one["reviewer"]["login"].as_str().or(one["reviewer"]["slug"].as_str()).unwrap_or_default())
            .collect();
        let mut faults: Vec<Verdict> = Vec::new();
        match &wanted.reviewers {
            Reviewers::Unknown(why) if reviewers.is_empty() => {
                faults.push((State::Missing, format!("it has no reviewers, and {why}")))
            }
            Reviewers::Known(wanted) if reviewers.is_empty() && !wanted.is_empty() => {
                faults.push((State::Missing, format!("it lacks its reviewers, {}", wanted.join(", "))));
            }
            Reviewers::Known(wanted) if !wanted.is_empty() && !are_the_same_people(wanted, &reviewers) => {
                faults.push((
                    State::Note,
                    format!("its reviewers are {}, and not {}", reviewers.join(", "), wanted.join(", ")),
                ));
            }
            _ => {}
        }
        if wanted.prevents_self_review && !rules.iter().any(|rule| rule["prevent_self_review"] == true) {
            faults.push((State::Missing, "it lets people approve their own runs, which Azure does not".to_owned()));
        }
        faults.extend(self.branch_rules(wanted, &found["deployment_branch_policy"])?);
        let state = faults.iter().map(|(state, _)| *state).max().unwrap_or(State::There);
        Ok((state, faults.into_iter().map(|(_, detail)| detail).collect::<Vec<String>>().join("; ")))
    }

    fn branch_rules(&self, wanted: &Environment, policy: &Json) -> Result<Vec<Verdict>, String> {
        let shown = |kind: &str, pattern: &str| format!("{kind} {pattern}");
        let patterns: Vec<String> = wanted.refs.iter().map(|one| shown(one.kind, &one.pattern)).collect();
        if patterns.is_empty() {
            return Ok(Vec::new());
        }
        if policy["custom_branch_policies"] != true {
            let (state, who) =
                if policy["protected_branches"] == true { (State::Note, "protected") } else { (State::Missing, "all") };
            return Ok(vec![(state, format!("{who} branches may deploy, and not only {}", patterns.join(", ")))]);
        }
        let path = format!("repos/{}/{}/deployment-branch-policies", self.repository, environment_path(&wanted.name));
        let rules = self.list(&path, "branch_policies")?;
        let present = rules
            .iter()
            .map(|rule| shown(rule["type"].as_str().unwrap_or("branch"), rule["name"].as_str().unwrap_or_default()));
        let present: Vec<String> = present.collect();
        let lacking = patterns.iter().filter(|pattern| !present.contains(pattern));
        let extra = present.iter().filter(|pattern| !patterns.contains(pattern));
        let lacking = lacking.map(|pattern| (State::Missing, format!("it lacks the rule for {pattern}")));
        Ok(lacking
            .chain(
                extra
                    .map(|pattern| (State::Missing, format!("its rule for {pattern} lets more deploy than it should"))),
            )
            .collect())
    }

    fn value(&self, value: &Value) -> Result<Verdict, String> {
        let found = match &value.environment {
            Some(environment) => self.in_environment(value, environment)?,
            None => self.outside_environments(value)?,
        };
        match (found, &value.in_azure) {
            (Some(found), Some(in_azure)) if found["value"] != in_azure.as_str() => {
                Ok((State::Note, "it has another value than in Azure".to_owned()))
            }
            (Some(_), _) => there(),
            (None, _) if value.is_optional => {
                Ok((State::Note, format!("it is not set, and may not be needed: {}", value.origin)))
            }
            (None, _) => Ok((State::Missing, value.origin.clone())),
        }
    }

    /// The first of the value's kinds that a store has. `start` is the store's path, up to `secrets` or `variables`.
    fn in_store(&self, value: &Value, start: &str) -> Result<Option<Json>, String> {
        let kinds: &[&str] = match value.kind {
            Kind::Secret => &["secrets"],
            Kind::Variable => &["variables"],
            _ => &["secrets", "variables"],
        };
        first_found(kinds.iter().map(|kind| self.find(&format!("{start}{kind}"), kind, &value.name)))
    }

    fn in_environment(&self, value: &Value, environment: &str) -> Result<Option<Json>, String> {
        if self.find_environment(environment)?.is_none() {
            return Ok(None);
        }
        self.in_store(value, &format!("{}/", environment_path(environment)))
    }

    fn outside_environments(&self, value: &Value) -> Result<Option<Json>, String> {
        let stores = ["actions/"].into_iter().chain(self.organisation.map(|_| "actions/organization-"));
        let in_each_environment = std::iter::once_with(|| {
            let found = value.read_only_in.iter().map(|environment| self.in_environment(value, environment));
            Ok(found.collect::<Result<Option<Vec<Json>>, String>>()?.and_then(|mut all| all.pop()))
        });
        first_found(stores.map(|store| self.in_store(value, store)).chain(in_each_environment))
    }

    fn runner(&self, labels: &str) -> Result<Verdict, String> {
        let mut is_offline = false;
        let mut online = |list: List| {
            let list = list?;
            let has_label = |runner: &Json, label: &str| items(runner, "labels").iter().any(|own| is_named(own, label));
            let fitting: Vec<&Json> =
                list.iter().filter(|runner| labels.split(", ").all(|label| has_label(runner, label))).collect();
            is_offline |= !fitting.is_empty();
            Ok(fitting.into_iter().find(|runner| runner["status"] == "online").cloned())
        };
        let own = online(self.list(&format!("repos/{}/actions/runners", self.repository), "runners"));
        let mut of_organisation = |organisation: &str| {
            let name = self.repository.rsplit('/').next().unwrap_or_default();
            let start = format!("orgs/{organisation}/actions/runner-groups");
            let groups = self.list(&format!("{start}?visible_to_repository={name}"), "runner_groups")?;
            let registered =
                groups.iter().map(|group| online(self.list(&format!("{start}/{}/runners", group["id"]), "runners")));
            // A larger hosted runner has one label, its name. A plan that has none refuses the question.
            let hosted = groups.iter().map(|group| {
                let runners =
                    self.list(&format!("{start}/{}/hosted-runners", group["id"]), "runners").unwrap_or_default();
                Ok(runners.iter().find(|runner| is_named(runner, labels)).cloned())
            });
            first_found(registered.chain(hosted))
        };
        match first_found([own].into_iter().chain(self.organisation.into_iter().map(&mut of_organisation)))? {
            Some(_) => there(),
            None if is_offline => Ok((State::Missing, "each runner with these labels is offline".to_owned())),
            None => Ok((State::Missing, "no runner that the repository may use has all these labels".to_owned())),
        }
    }

    fn library(&self, library: &str, command: &str) -> Result<Verdict, String> {
        let ask = |path: String| match (self.api)(&path) {
            Ok(pages) => Ok(pages.into_iter().next().unwrap_or_default()),
            Err(why) => Err(format!("cannot read {path}: {why}")),
        };
        if library.eq_ignore_ascii_case(self.repository) || ask(format!("repos/{library}"))?["private"] == false {
            return there();
        }
        match ask(format!("repos/{library}/actions/permissions/access"))?["access_level"].as_str() {
            Some("none") | None => Ok((State::Missing, format!("no other repository may call it; run `{command}`"))),
            Some(_) => there(),
        }
    }
}

/// A find in any place counts, even if another could not be read.
fn first_found(places: impl Iterator<Item = Result<Option<Json>, String>>) -> Result<Option<Json>, String> {
    let mut outcome = Ok(None);
    for place in places {
        match place {
            Ok(Some(found)) => return Ok(Some(found)),
            Err(why) if outcome.is_ok() => outcome = Err(why),
            _ => {}
        }
    }
    outcome
}

fn environment_path(name: &str) -> String {
    format!("environments/{}", utf8_percent_encode(name, PATH_SEGMENT))
}

/// GitHub gives a team without its organisation.
fn are_the_same_people(wanted: &[String], found: &[&str]) -> bool {
    let is_found = |who: &String| {
        found.iter().any(|other| who.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(other)))
    };
    wanted.len() == found.len() && wanted.iter().all(is_found)
}
