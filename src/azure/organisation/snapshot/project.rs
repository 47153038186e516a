//! What the pipelines of one project share: variable groups, environments, connections, queues and branch policies.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::format::{ListedProject, Part, Store};
use super::json::{Fields, each_entry};
use crate::azure::classic::{BranchPolicy, looks_like_a_credential};
use crate::azure::organisation::{Approval, Approver, Checks, Endpoint, Environment, Group, Member, Secrecy};
use crate::base::collections::HashMap;
use crate::base::config::Table;

/// How the ids of the kinds of check start.
const APPROVAL: &str = "8c6f20a7";
const EXCLUSIVE_LOCK: &str = "2ef31ad6";
pub const BUILD_POLICY: &str = "0609b952-1397-4640-95ec-e00a01b2c241";

/// The fields that end the names of a connection's settings on GitHub, each with the places where Azure may keep it.
const CONNECTION_FIELDS: [(&str, &[&str]); 7] = [
    ("CLIENT_ID", &["authorization/parameters/serviceprincipalid"]),
    ("TENANT_ID", &["authorization/parameters/tenantid"]),
    ("SUBSCRIPTION_ID", &["data/subscriptionId"]),
    ("MANAGEMENT_GROUP_ID", &["data/managementGroupId"]),
    ("REGISTRY", &["authorization/parameters/loginServer", "authorization/parameters/registry"]),
    ("USERNAME", &["authorization/parameters/username"]),
    ("URL", &["url"]),
];

/// By the id of the build that they run, and that of their repository, which is empty for all of the project's.
pub type Policies = BTreeMap<(String, String), Vec<BranchPolicy>>;

/// What could not be read is missing from its table, so that it counts as not known.
#[derive(Debug, Default)]
pub struct Project {
    pub id: String,
    pub name: String,
    pub folder: String,
    pub groups: Table<Arc<Group>>,
    pub environments: Table<Environment>,
    pub endpoints: Table<Endpoint>,
    /// By their ids, as are the other maps.
    pub queues: HashMap<String, Queue>,
    /// `None` if they could not be read.
    pub policies: Option<Policies>,
    pub(super) group_files: HashMap<String, Listed>,
    pub(super) task_groups: HashMap<String, TaskGroup>,
    connection_names: HashMap<String, String>,
    machine_group_names: HashMap<String, String>,
}

#[derive(Debug)]
pub struct Queue {
    pub name: String,
    pub is_hosted: bool,
    pub checks: Option<Checks>,
}

#[derive(Debug)]
pub(super) struct Listed {
    pub name: String,
    pub file: String,
}

#[derive(Debug)]
pub(super) struct TaskGroup {
    pub file: String,
    /// The ids of the tasks and task groups in it.
    pub calls: Vec<String>,
}

impl Project {
    pub(super) fn read(store: &dyn Store, listed: &ListedProject) -> Result<Self, String> {
        let ListedProject { id, name, folder } = listed.clone();
        let list = |part: Part| store.list(part, &listed.folder).map(Option::unwrap_or_default);
        let mut project = Self { id, name, folder, ..Self::default() };
        for item in list(Part::VariableGroups)? {
            let Some(file) = item.given("file") else { continue };
            let name = item.text("name");
            project.groups.0.insert(name.clone(), Arc::new(group(&store.object(&file)?, checks(&item))));
            project.group_files.insert(item.text("id"), Listed { name, file });
        }
        for item in list(Part::TaskGroups)? {
            let Some(file) = item.given("file") else { continue };
            let calls = task_ids(&mut store.object(&file)?);
            project.task_groups.insert(item.text("id").to_lowercase(), TaskGroup { file, calls });
        }
        for item in list(Part::Environments)? {
            project.environments.0.insert(item.text("name"), Environment { checks: checks(&item) });
        }
        for item in list(Part::Connections)? {
            // A pipeline may name a connection by its id.
            project.endpoints.0.extend(["name", "id"].map(|key| (item.text(key), endpoint(&item))));
            project.connection_names.extend(item.given("id").map(|id| (id.to_lowercase(), item.text("name"))));
        }
        for item in list(Part::Queues)? {
            let queue =
                Queue { name: item.text("name"), is_hosted: item.is_on("pool/isHosted"), checks: checks(&item) };
            project.queues.insert(item.text("id"), queue);
        }
        for item in list(Part::DeploymentGroups)? {
            project.machine_group_names.insert(item.text("id"), item.text("name"));
        }
        project.policies = store.list(Part::Policies, &listed.folder)?.map(|items| policies(&items));
        Ok(project)
    }

    /// Puts names where a classic definition has the ids of connections, queues and deployment groups.
    pub(super) fn name_ids(&self, definition: &mut Value) {
        let connection = |id: &str| self.connection_names.get(&id.trim().to_lowercase()).map(String::as_str);
        each_entry(definition, &mut |key, value| {
            // An input may list several connections.
            let names = value.as_str().and_then(|ids| ids.split(',').map(connection).collect::<Option<Vec<&str>>>());
            if let Some(names) = names {
                *value = names.join(",").into();
            } else if key == "deployPhases" {
                value.as_array_mut().into_iter().flatten().for_each(|phase| self.name_queue(phase));
            }
        });
    }

    fn name_queue(&self, phase: &mut Value) {
        let id = phase.text("deploymentInput/queueId");
        let name = if phase.is("phaseType", &["4", "machineGroupBasedDeployment"]) {
            self.machine_group_names.get(&id)
        } else {
            self.queues.get(&id).map(|queue| &queue.name)
        };
        if let (Some(name), Some(place)) = (name, phase.pointer_mut("/deploymentInput/queueId")) {
            *place = name.as_str().into();
        }
    }
}

/// The ids, in lower case, of the tasks and task groups that the steps in a definition call.
pub(super) fn task_ids(definition: &mut Value) -> Vec<String> {
    let mut ids = Vec::new();
    each_entry(definition, &mut |key, value| match key {
        "task" => ids.extend(value.given("id")),
        "taskId" => ids.extend(value.given("")),
        _ => {}
    });
    ids.iter().map(|id| id.to_lowercase()).collect()
}

fn group(group: &Value, checks: Option<Checks>) -> Group {
    let key_vault = group.is("type", &["AzureKeyVault"]).then(|| group.text("providerData/vault"));
    let member = |(name, variable): (&String, &Value)| {
        let is_secret = key_vault.is_some() || variable.is_on("isSecret");
        let value = variable.at("value").as_str().filter(|_| !is_secret);
        let is_credential = value.is_some_and(|value| looks_like_a_credential(name, value));
        Member {
            name: name.trim().to_owned(),
            secrecy: if is_secret || is_credential { Secrecy::Secret } else { Secrecy::Plain },
            value: value.filter(|_| !is_credential).map(str::to_owned),
            is_credential,
        }
    };
    let members = group.at("variables").as_object().into_iter().flatten().map(member).collect();
    Group { members: Some(members), key_vault, checks, ..Group::default() }
}

fn endpoint(item: &Value) -> Endpoint {
    let field = |(field, places): (&str, &[&str])| {
        let value = places.iter().find_map(|place| item.given(place))?;
        // A registry is wanted as the start of an image's name.
        let value = if field == "REGISTRY" { registry_host(&value) } else { value };
        (!looks_like_a_credential(field, &value)).then(|| (field.to_owned(), value))
    };
    Endpoint {
        kind: item.text("type").to_lowercase(),
        scheme: item.text("authorization/scheme"),
        values: Table(CONNECTION_FIELDS.into_iter().filter_map(field).collect()),
        checks: checks(item),
    }
}

fn registry_host(address: &str) -> String {
    let without_scheme = address.split_once("://").map_or(address, |(_, rest)| rest);
    let host = without_scheme.split('/').next().and_then(|host| host.rsplit('@').next()).unwrap_or_default();
    if host == "index.docker.io" { "docker.io" } else { host }.to_owned()
}

fn checks(resource: &Value) -> Option<Checks> {
    let mut checks = Checks::default();
    for check in resource.at("checks").as_array()?.iter().filter(|check| !check.is_on("isDisabled")) {
        let (kind, settings) = (check.text("type/id").to_lowercase(), check.at("settings"));
        let is_branch_control = settings.is("definitionRef/name", &["evaluatebranchProtection"]);
        if kind.starts_with(APPROVAL) {
            checks.approvals.push(approval(settings));
        } else if kind.starts_with(EXCLUSIVE_LOCK) {
            checks.is_locked = true;
        } else if is_branch_control && checks.branches.is_none() {
            let listed = settings.text("inputs/allowedBranches");
            let branches: Vec<&str> = listed.split(',').map(str::trim).filter(|branch| !branch.is_empty()).collect();
            if !branches.is_empty() && !branches.contains(&"*") {
                checks.branches = Some(branches.into_iter().map(str::to_owned).collect());
            }
            if settings.is_on("inputs/ensureProtectionOfBranch") {
                checks.others.push("Branch is protected".to_owned());
            }
        } else {
            checks.others.push(settings.given("displayName").or(check.given("type/name")).unwrap_or(kind));
        }
    }
    Some(checks)
}

fn approval(settings: &Value) -> Approval {
    let approver = |approver: &Value| {
        let name = approver.given("displayName").unwrap_or_else(|| approver.text("id"));
        // A group's name starts with its project or organisation, as in `[Shop]\Approvers`.
        let is_group = approver.is_on("isContainer") || name.starts_with('[');
        Approver { sign_in: approver.given("uniqueName").filter(|_| !is_group), name, is_group }
    };
    let approvers: Vec<Approver> = settings.items("approvers").iter().map(approver).collect();
    // Zero asks for all of them.
    let required = settings.text("minRequiredApprovers").parse().ok().filter(|required| *required > 0);
    Approval {
        required: required.unwrap_or(approvers.len()).max(1),
        approvers,
        requester_may_approve: !settings.is_on("requesterCannotBeApprover"),
    }
}

fn policies(items: &[Value]) -> Policies {
    let mut by_build = Policies::new();
    let is_in_force =
        |item: &&Value| item.is("type/id", &[BUILD_POLICY]) && item.is_on("isEnabled") && !item.is_on("isDeleted");
    for item in items.iter().filter(is_in_force) {
        let branch = |scope: &Value| match scope.given("refName") {
            Some(start) if scope.is("matchKind", &["prefix"]) => format!("{start}*"),
            Some(name) => name,
            None if scope.is("matchKind", &["defaultBranch"]) => BranchPolicy::DEFAULT_BRANCH.to_owned(),
            None => "*".to_owned(),
        };
        let repository = |scope: &Value| scope.text("repositoryId").to_lowercase();
        for scopes in item.items("settings/scope").chunk_by(|one, next| repository(one) == repository(next)) {
            let key = (item.text("settings/buildDefinitionId"), scopes.iter().take(1).map(repository).collect());
            by_build.entry(key).or_default().push(BranchPolicy {
                branches: scopes.iter().map(branch).collect(),
                paths: item.items("settings/filenamePatterns").iter().map(|path| path.text("")).collect(),
                is_required: item.is_on("isBlocking"),
                is_manual: item.is_on("settings/manualQueueOnly"),
                is_elsewhere: false,
            });
        }
    }
    by_build
}
