//! Reads one job, and the settings that a job shares with its workflow.

use super::reader::{Field, Reader};
use super::{matrix, step};
use crate::actions::{Call, Concurrency, Container, Env, Expr, Job, Key, Permissions, Value};

pub fn job(reader: &mut Reader, field: &Field) -> Job {
    reader.job = Some(field.name.to_owned());
    reader.check_id(field, field.name);
    let mut job = Job { id: field.name.to_owned(), origin: reader.origin(field), ..Job::default() };
    if field.has("uses") {
        job.call = Some(Call { secrets: Some(Default::default()), ..Call::default() });
    } else {
        reader.require(field, "runs-on");
        reader.require(field, "steps");
    }
    for setting in reader.entries(field) {
        match (setting.name, &mut job.call) {
            ("name", _) => job.name = Some(reader.value(&setting)),
            ("needs", _) => {
                job.needs = reader.one_or_items(&setting).iter().map(|need| reader.text(need).to_owned()).collect();
            }
            ("if", _) => job.condition = reader.condition(&setting, Key::JobCondition),
            ("strategy", _) => job.strategy = matrix::strategy(reader, &setting),
            ("permissions", _) => job.permissions = permissions(reader, &setting),
            ("concurrency", _) => job.concurrency = Some(concurrency(reader, &setting)),
            (_, Some(call)) => call_setting(reader, &setting, call),
            (_, None) => runner_setting(reader, &setting, &mut job),
        }
    }
    reader.job = None;
    job
}

fn call_setting(reader: &mut Reader, setting: &Field, call: &mut Call) {
    match setting.name {
        "uses" => call.uses = reader.text(setting).to_owned(),
        "with" => {
            for entry in reader.entries(setting) {
                call.with.insert(entry.name.to_owned(), reader.typed_value(&entry));
            }
        }
        "secrets" if setting.node.text() == Some("inherit") => call.secrets = None,
        "secrets" => call.secrets = Some(reader.values(setting)),
        _ => reader.refuse(setting, "is not a key that GitHub allows in a job that calls a workflow"),
    }
}

fn runner_setting(reader: &mut Reader, setting: &Field, job: &mut Job) {
    match setting.name {
        "runs-on" => {
            if let Some(labels) = main_part(reader, setting, "labels", &["group"]) {
                job.runs_on = reader.one_or_items(&labels).iter().map(|label| reader.value(label)).collect();
            }
        }
        "environment" => {
            reader.require(setting, "name");
            let name = main_part(reader, setting, "name", &["url", "deployment"]);
            job.environment = name.map(|name| reader.value(&name));
        }
        "timeout-minutes" => job.timeout_minutes = Some(reader.number_or_boolean(setting)),
        "continue-on-error" => job.continue_on_error = Some(reader.number_or_boolean(setting)),
        "container" => job.container = Some(container(reader, setting)),
        "services" => {
            for service in reader.entries(setting) {
                job.services.insert(service.name.to_owned(), container(reader, &service));
            }
        }
        "outputs" => job.outputs = reader.values(setting),
        "env" => job.env = env(reader, setting, Key::JobEnv),
        "defaults" => {
            for default in run_defaults(reader, setting) {
                let target = if default.name == "shell" { &mut job.shell } else { &mut job.working_directory };
                *target = Some(reader.value(&default));
            }
        }
        "steps" => job.steps = step::steps(reader, setting),
        "cancel-timeout-minutes" | "snapshot" => reader.list_as_unmodelled(setting),
        _ => reader.refuse_unknown(setting),
    }
}

/// For a setting that is either its main part alone, or a mapping of that part and `others`, which are unmodelled.
fn main_part<'a>(reader: &mut Reader, setting: &Field<'a>, main: &str, others: &[&str]) -> Option<Field<'a>> {
    if !setting.is_map() {
        return Some(setting.clone());
    }
    let mut found: Option<Field> = None;
    for part in reader.entries(setting) {
        if part.name == main {
            found = Some(part);
        } else if others.contains(&part.name) {
            reader.list_as_unmodelled(&part);
        } else {
            reader.refuse_unknown(&part);
        }
    }
    found
}

/// `None` for `read-all` and `write-all`, which are unmodelled.
pub fn permissions(reader: &mut Reader, field: &Field) -> Option<Permissions> {
    if matches!(field.node.text(), Some("read-all" | "write-all")) {
        reader.list_as_unmodelled(field);
        return None;
    }
    let mut scopes = Permissions::default();
    for scope in reader.entries(field) {
        let access = reader.text(&scope);
        if !["read", "write", "none"].contains(&access) {
            reader.refuse(&scope, "must be `read`, `write` or `none`");
        }
        scopes.insert(scope.name.to_owned(), access.to_owned());
    }
    Some(scopes)
}

pub fn concurrency(reader: &mut Reader, field: &Field) -> Concurrency {
    let mut concurrency = Concurrency { group: Value::default(), cancel_in_progress: Expr::bare(false) };
    if !field.is_map() {
        concurrency.group = reader.value(field);
        return concurrency;
    }
    reader.require(field, "group");
    for setting in reader.entries(field) {
        match setting.name {
            "group" => concurrency.group = reader.value(&setting),
            "cancel-in-progress" => concurrency.cancel_in_progress = reader.typed(&setting),
            "queue" => reader.list_as_unmodelled(&setting),
            _ => reader.refuse_unknown(&setting),
        }
    }
    concurrency
}

pub fn env(reader: &mut Reader, field: &Field, key: Key) -> Env {
    let values = reader.values(field);
    reader.check_contexts(field, key, values.values().flat_map(Value::exprs));
    Env { values, ..Env::default() }
}

/// The `shell` and the `working-directory` under `defaults.run`.
pub fn run_defaults<'a>(reader: &mut Reader, field: &Field<'a>) -> Vec<Field<'a>> {
    let mut settings: Vec<Field> = Vec::new();
    for group in reader.entries(field) {
        if group.name != "run" {
            reader.refuse_unknown(&group);
            continue;
        }
        for setting in reader.entries(&group) {
            match setting.name {
                "shell" | "working-directory" => settings.push(setting),
                _ => reader.refuse_unknown(&setting),
            }
        }
    }
    settings
}

fn container(reader: &mut Reader, field: &Field) -> Container {
    if !field.is_map() {
        return Container { image: reader.value(field), ..Container::default() };
    }
    let mut container = Container::default();
    for setting in reader.entries(field) {
        match setting.name {
            "image" => container.image = reader.value(&setting),
            "options" => container.options = reader.value(&setting),
            "env" => container.env = reader.values(&setting),
            "credentials" => container.credentials = reader.values(&setting),
            "ports" => container.ports = reader.items(&setting).iter().map(|port| reader.value(port)).collect(),
            "volumes" => container.volumes = reader.items(&setting).iter().map(|path| reader.value(path)).collect(),
            "entrypoint" | "command" => reader.list_as_unmodelled(&setting),
            _ => reader.refuse_unknown(&setting),
        }
    }
    container
}
