//! What has to exist on GitHub before the workflow runs, read off the finished jobs.

use std::collections::{BTreeMap, BTreeSet};

use super::names::setting_name;
use crate::actions as gh;
use crate::azure::diagnostics::Diagnostics;
use crate::azure::organisation::{Checks, Endpoint, Organisation, snapshot};
use crate::base::collections::{HashMap, HashSet, IndexMap};
use crate::base::conversion::{Approval, Guess, Origin, Requirement, RequirementKind as Kind};
use crate::base::finding::{Code, Finding};
use crate::base::source::Span;

#[derive(Default)]
pub struct Checklist {
    requirements: IndexMap<(Kind, String, Option<String>), (Requirement, Span)>,
    /// The names of service connections, by their prefixes.
    connections: BTreeMap<String, String>,
    /// What a secret or variable was in Azure: by the id of a job, or `None` for any job, and its name on GitHub.
    origins: HashMap<(Option<String>, String), (Origin, Span)>,
    /// By job id and name, the environment in which a secret or variable has to be set.
    pub scoped_settings: HashMap<(String, String), String>,
    /// The outside values, in lower case, that a step may set instead.
    pub maybe_set_by_steps: HashSet<String>,
    pub pools_of_guessed_system: HashSet<String>,
    /// The names on GitHub of those that are also read where secrets cannot be.
    pub must_be_variables: HashSet<String>,
    /// The names on GitHub of the outside values that may be secrets or variables.
    pub undecided: HashSet<String>,
    /// By name on GitHub, whether a snapshot shows it to be in no group and no setting for any job that reads it.
    pub defined_nowhere: HashMap<String, bool>,
}

impl Checklist {
    /// It comes onto the checklist only if the finished job still reads it.
    pub fn note_origin(&mut self, job: Option<&str>, name: &str, origin: Origin, span: &Span) {
        self.origins.entry((job.map(str::to_owned), name.to_owned())).or_insert_with(|| (origin, span.clone()));
    }

    /// A gate reads variables on behalf of other jobs, under which their origins were noted.
    pub fn share_origins_with(&mut self, gate: &gh::Job) {
        for read in gate.reads() {
            let gh::Context::Variable(name) = read else { continue };
            let first = self.origins.iter().filter(|((_, other), _)| other == name).min_by_key(|(key, _)| *key);
            if let Some((origin, span)) = first.map(|(_, found)| found.clone()) {
                self.note_origin(Some(&gate.id), name, origin, &span);
            }
        }
    }

    pub fn require(&mut self, requirement: Requirement, span: &Span) {
        let key = (requirement.kind, requirement.name.clone(), requirement.environment.clone());
        match self.requirements.get_mut(&key) {
            Some((known, _)) if known.jobs.last() == requirement.jobs.last() => {}
            Some((known, _)) => known.jobs.extend(requirement.jobs),
            None => drop(self.requirements.insert(key, (requirement, span.clone()))),
        }
    }

    /// Notes that an environment on the checklist must have reviewers.
    pub fn require_approval(&mut self, mut approval: Approval) {
        let key = (Kind::Environment, approval.environment.clone(), None);
        let Some((requirement, _)) = self.requirements.get_mut(&key) else { return };
        if let Origin::Approval(earlier) = &requirement.origin {
            approval.approvers.extend(earlier.approvers.iter().cloned());
            approval.requester_may_approve &= earlier.requester_may_approve;
        }
        requirement.origin = Origin::Approval(approval);
    }

    /// Notes what a job calls on each self-hosted runner that it may get.
    pub fn require_programs(&mut self, job: &str, programs: &BTreeSet<String>) {
        for (requirement, _) in self.requirements.values_mut() {
            if requirement.kind == Kind::Runner && requirement.jobs.iter().any(|user| user == job) {
                requirement.programs.extend(programs.iter().cloned());
            }
        }
    }

    /// What the names of a connection's secrets and variables start with.
    pub fn connection_prefix(&mut self, organisation: &Organisation, name: &str) -> String {
        let configured = organisation.connection(name).and_then(|connection| connection.prefix.as_deref());
        // With the `_` that a field adds, `github` too becomes a name that GitHub refuses.
        let mut prefix = setting_name(&format!("{}_", configured.unwrap_or(name)));
        prefix.pop();
        self.connections.entry(prefix.clone()).or_insert_with(|| name.to_owned());
        prefix
    }

    /// The connection that a secret or variable belongs to, and the value that the config gives for it.
    pub fn connection_field(&self, organisation: &Organisation, setting: &str) -> Option<(String, Option<String>)> {
        let fields = self
            .connections
            .iter()
            .filter_map(|(prefix, name)| Some((setting.strip_prefix(prefix)?.strip_prefix('_')?, name)));
        let (field, name) = fields.min_by_key(|(field, _)| field.len())?;
        Some((name.clone(), organisation.connection(name).and_then(|connection| connection.values.get(field)).cloned()))
    }

    /// Adds the secrets, variables and federations that a finished job reads.
    pub fn require_settings(&mut self, job: &gh::Job) {
        let mut kinds: BTreeMap<String, Kind> = BTreeMap::new();
        for read in job.reads() {
            let (name, kind) = match read {
                gh::Context::Secret(name) if name != "GITHUB_TOKEN" => (name, Kind::Secret),
                gh::Context::Variable(name) => (name, Kind::Variable),
                _ => continue,
            };
            kinds.entry(name.to_owned()).and_modify(|known| *known = Kind::SecretOrVariable).or_insert(kind);
        }
        let signs_in = job.permissions.as_ref().is_some_and(|permissions| permissions.contains_key("id-token"));
        for (name, kind) in kinds {
            // A job that only exports the value reads just the variable, but it may be a secret all the same.
            let kind = if self.undecided.contains(&name) { Kind::SecretOrVariable } else { kind };
            let kind = if kind == Kind::SecretOrVariable && self.must_be_variables.contains(&name) {
                Kind::Variable
            } else {
                kind
            };
            let found =
                [Some(job.id.clone()), None].into_iter().find_map(|owner| self.origins.get(&(owner, name.clone())));
            let Some((origin, span)) = found.cloned() else { continue };
            if let (Origin::Connection(_), Some(prefix), true) = (&origin, name.strip_suffix("_CLIENT_ID"), signs_in) {
                let environment = job.environment.as_ref().map(gh::Value::to_string);
                self.require(
                    Requirement {
                        kind: Kind::Federation,
                        name: prefix.to_owned(),
                        environment,
                        origin: origin.clone(),
                        jobs: vec![job.id.clone()],
                        guess: None,
                        programs: Default::default(),
                    },
                    &span,
                );
            }
            let environment = self.scoped_settings.get(&(job.id.clone(), name.clone())).cloned();
            self.require(
                Requirement {
                    kind,
                    name,
                    environment,
                    origin,
                    jobs: vec![job.id.clone()],
                    guess: None,
                    programs: Default::default(),
                },
                &span,
            );
        }
    }

    /// The requirements, each also as a `setup` finding.
    pub fn finish(self, organisation: &Organisation, diagnostics: &mut Diagnostics) -> Vec<Requirement> {
        let mut requirements: Vec<Requirement> = Vec::new();
        let mut connections: HashSet<String> = HashSet::default();
        for (mut requirement, span) in self.requirements.into_values() {
            // Only YAML pipelines are held to checks, and a release's stage is not the environment of its name.
            let checks_apply = organisation.has_snapshot() && !span.file.path.starts_with(snapshot::FOLDER);
            let (code, mut message) = describe(&requirement, organisation, checks_apply);
            if let Origin::Connection(name) = &requirement.origin
                && checks_apply
                && connections.insert(name.to_lowercase())
            {
                match organisation.endpoint(name).and_then(|endpoint| endpoint.checks.as_ref()) {
                    Some(checks) => diagnostics.findings.extend(checks.finding("service connection", name, &span)),
                    None => message.push_str("; the snapshot does not tell whether its use needs an approval"),
                }
            }
            if checks_apply && matches!(&requirement.origin, Origin::Task(task) if task == "DownloadSecureFile") {
                message.push_str("; a snapshot does not tell whether the use of a secure file needs an approval");
            }
            if self.defined_nowhere.get(&requirement.name) == Some(&true) {
                message.push_str(
                    ", nor its settings and groups in Azure; it is needed only if runs there are queued with it",
                );
                requirement.guess = Some(Guess::MayBeSetInTheRun);
            } else if matches!(&requirement.origin, Origin::Variable { name, .. } if self.maybe_set_by_steps.contains(&name.to_lowercase()))
            {
                message.push_str(", unless an earlier step or the matrix sets it");
                requirement.guess = Some(Guess::MayBeSetInTheRun);
            }
            if matches!(&requirement.origin, Origin::Pool(pool) if self.pools_of_guessed_system.contains(pool)) {
                requirement.guess = Some(Guess::RunnerSystem);
            }
            if requirement.kind == Kind::Variable && self.undecided.contains(&requirement.name) {
                message.push_str("; it is read where Actions has no secrets, so rework that place if it is one");
            }
            if !requirement.programs.is_empty() {
                let programs: Vec<&str> = requirement.programs.iter().map(String::as_str).collect();
                message.push_str(&format!(", with `{}` on its PATH", programs.join("`, `")));
            }
            diagnostics.findings.push(Finding::new(code, &span, message).about(&requirement.name));
            requirements.push(requirement);
        }
        let unmet = |kind: Kind, name: String, origin: Origin| Requirement {
            kind,
            name,
            environment: None,
            origin,
            jobs: Vec::new(),
            guess: None,
            programs: Default::default(),
        };
        requirements.extend(
            diagnostics
                .absent_repos
                .iter()
                .map(|alias| unmet(Kind::Templates, alias.clone(), Origin::Repository(alias.clone()))),
        );
        requirements
    }
}

fn describe(requirement: &Requirement, organisation: &Organisation, checks_apply: bool) -> (Code, String) {
    let Requirement { kind, name, environment, origin, .. } = requirement;
    let what = match kind {
        Kind::Secret => "secret",
        Kind::Variable => "variable",
        Kind::SecretOrVariable => "secret or variable",
        Kind::Environment => {
            let checks = organisation.environment(name).and_then(|environment| environment.checks.as_ref());
            let rules = match checks.filter(|_| checks_apply).map(Checks::phrases) {
                None => "with the approvals and checks that it has in Azure".to_owned(),
                Some(phrases) if phrases.is_empty() => "which has no approvals or checks in Azure".to_owned(),
                Some(phrases) => format!("for which Azure asks for {}", phrases.join("; ")),
            };
            return (Code::Environment, format!("create environment `{name}`, {rules}"));
        }
        Kind::Runner => "a runner with the labels",
        Kind::Federation => "an OIDC federation for",
        Kind::Templates => "a copy of",
        Kind::LibraryAccess => "access to",
    };
    let place = environment.as_ref().map(|environment| format!(" in environment `{environment}`")).unwrap_or_default();
    let (code, purpose): (Code, String) = match origin {
        Origin::Variable { name, groups } if groups.is_empty() => {
            (Code::OutsideValue, format!("`{name}`, which the YAML does not define"))
        }
        Origin::Variable { name, groups }
            if organisation.has_snapshot()
                && let Some(holder) = groups.iter().rfind(|group| organisation.member(group, name).is_some()) =>
        {
            (Code::OutsideValue, format!("`{name}` of group `{holder}`"))
        }
        Origin::Variable { name, groups } => {
            (Code::OutsideValue, format!("`{name}`, perhaps of group `{}`", groups.join("` or `")))
        }
        Origin::Predefined(name) if name == "System.AccessToken" => {
            (Code::OutsideValue, format!("`{name}`: a token for Azure DevOps, which `github.token` does not open"))
        }
        Origin::Predefined(name) => (Code::AzureOnlyVariable, format!("`{name}`")),
        Origin::Connection(name) => {
            let known = organisation.endpoint(name).map(|endpoint| how_it_signs_in(endpoint, *kind));
            (Code::ServiceConnection, format!("service connection `{name}`{}", known.unwrap_or_default()))
        }
        Origin::Pool(name) => (Code::Runner, format!("pool `{name}`")),
        Origin::HandEdit(file) => (Code::OutsideValue, format!("a hand edit of `{file}`")),
        Origin::Environment(name) | Origin::Approval(Approval { environment: name, .. }) => {
            (Code::Environment, format!("environment `{name}`"))
        }
        Origin::Repository(alias) => (Code::RepositoryAccess, format!("repository `{alias}`, if that is private")),
        Origin::Task(task) => (Code::TaskSetup, format!("task {task}")),
    };
    (code, format!("create {what} `{name}`{place}, for {purpose}"))
}

/// A connection's kind, and what follows from it where the workflow signs in another way than Azure does.
fn how_it_signs_in(Endpoint { kind, scheme, .. }: &Endpoint, wanted: Kind) -> String {
    let consequence = match (wanted, scheme.to_lowercase().as_str()) {
        (Kind::Federation, "managedserviceidentity" | "publishprofile") => {
            ", which has no app to federate; register one"
        }
        (Kind::Federation, "serviceprincipal") => ", whose app signs in with a secret or certificate today",
        (Kind::Secret, "workloadidentityfederation" | "managedserviceidentity") => ", which has no secret; issue one",
        _ => "",
    };
    format!(" ({kind}, {scheme}){consequence}")
}
