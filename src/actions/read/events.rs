//! Reads `on`: the events with their filters, and the inputs of a dispatch or a call.

use super::reader::{Field, Reader};
use crate::actions::{Callable, Event, Events, Input, InputKind, Value};
use crate::base::collections::HashSet;

/// The events other than `schedule`, `workflow_call` and `workflow_dispatch`.
const EVENTS: &str = "branch_protection_rule check_run check_suite create delete deployment deployment_status \
    discussion discussion_comment fork gollum image_version issue_comment issues label merge_group milestone \
    page_build project project_card project_column public pull_request pull_request_comment pull_request_review \
    pull_request_review_comment pull_request_target push registry_package release repository_dispatch status watch \
    workflow_run";
const FILTERS: [&str; 8] =
    ["branches", "branches-ignore", "tags", "tags-ignore", "paths", "paths-ignore", "types", "workflows"];

pub fn events(reader: &mut Reader, on: &Field) -> Events {
    let mut events = Events::default();
    // The inputs of the dispatch and of the call, each with the place of its event.
    let mut declared: Vec<(Field, Vec<Input>)> = Vec::new();
    let fields = if on.is_map() { reader.entries(on) } else { reader.one_or_items(on) };
    for field in fields {
        let name = if on.is_map() { field.name } else { reader.text(&field) };
        if name == "schedule" {
            events.schedule = schedule(reader, &field);
            continue;
        }
        let settings = if on.is_map() { reader.optional_entries(&field) } else { Vec::new() };
        if name == "workflow_dispatch" {
            events.dispatch = true;
            settings.iter().filter(|one| one.name != "inputs").for_each(|one| reader.list_as_unmodelled(one));
            declared.insert(0, (field, inputs(reader, &settings)));
        } else if name == "workflow_call" {
            events.call = Some(callable(reader, &settings));
            declared.push((field, inputs(reader, &settings)));
        } else if let Some(name) = EVENTS.split_whitespace().find(|known| *known == name) {
            events.filtered.push(Event { name, comments: Vec::new(), filters: filters(reader, &field, &settings) });
        } else {
            reader.refuse(&field, "is not an event that GitHub knows");
        }
    }
    let mut declared = declared.into_iter();
    events.inputs = declared.next().map(|(_, inputs)| inputs).unwrap_or_default();
    if let Some((call, inputs)) = declared.next() {
        add_inputs_of_call(reader, &call, inputs, &mut events.inputs);
    }
    events
}

/// The model has one list of inputs for both events, so a call whose inputs differ is also listed as unmodelled.
fn add_inputs_of_call(reader: &mut Reader, call: &Field, of_call: Vec<Input>, all: &mut Vec<Input>) {
    let is_same = |(left, right): (&Input, &Input)| left.name == right.name && left.default == right.default;
    if of_call.len() != all.len() || !of_call.iter().zip(all.iter()).all(is_same) {
        reader.list_as_unmodelled(call);
        let known: HashSet<String> = all.iter().map(|input| input.name.clone()).collect();
        all.extend(of_call.into_iter().filter(|input| !known.contains(&input.name)));
    }
}

fn filters(reader: &mut Reader, event: &Field, settings: &[Field]) -> Vec<(&'static str, Vec<String>)> {
    for name in ["branches", "tags", "paths"] {
        if event.has(name) && event.has(&format!("{name}-ignore")) {
            reader.refuse(event, &format!("has both `{name}` and `{name}-ignore`"));
        }
    }
    let mut filters: Vec<(&'static str, Vec<String>)> = Vec::new();
    for setting in settings {
        match FILTERS.into_iter().find(|known| *known == setting.name) {
            Some(name) if !setting.is_null() => {
                let patterns = reader.one_or_items(setting);
                filters.push((name, patterns.iter().map(|pattern| reader.text(pattern).to_owned()).collect()));
            }
            _ => reader.list_as_unmodelled(setting),
        }
    }
    filters
}

fn schedule(reader: &mut Reader, field: &Field) -> Vec<(String, Vec<String>)> {
    let mut lines: Vec<(String, Vec<String>)> = Vec::new();
    for item in reader.items(field) {
        reader.require(&item, "cron");
        for setting in reader.entries(&item) {
            if setting.name == "cron" {
                let cron = reader.text(&setting);
                if cron.split_whitespace().count() != 5 {
                    reader.refuse(&setting, "must have five fields: minute, hour, day, month and weekday");
                }
                lines.push((cron.to_owned(), Vec::new()));
            } else {
                reader.list_as_unmodelled(&setting);
            }
        }
    }
    lines
}

fn callable(reader: &mut Reader, settings: &[Field]) -> Callable {
    let mut callable = Callable::default();
    for setting in settings {
        match setting.name {
            "inputs" => {}
            "secrets" => {
                for secret in reader.optional_entries(setting) {
                    callable.secrets.push(secret.name.to_owned());
                    let details = reader.optional_entries(&secret);
                    details.iter().filter(|detail| is_required(detail)).for_each(|one| reader.list_as_unmodelled(one));
                }
            }
            "outputs" => callable.outputs = outputs(reader, setting),
            _ => reader.refuse_unknown(setting),
        }
    }
    callable
}

/// The outputs of a called workflow or of an action.
pub fn outputs(reader: &mut Reader, field: &Field) -> crate::actions::Values {
    let mut outputs = crate::actions::Values::default();
    for output in reader.optional_entries(field) {
        for detail in reader.optional_entries(&output) {
            match detail.name {
                "value" => drop(outputs.insert(output.name.to_owned(), reader.value(&detail))),
                "description" => {}
                _ => reader.list_as_unmodelled(&detail),
            }
        }
    }
    outputs
}

/// The inputs under the key `inputs`, if `settings` has it.
pub fn inputs(reader: &mut Reader, settings: &[Field]) -> Vec<Input> {
    let Some(field) = settings.iter().find(|setting| setting.name == "inputs") else { return Vec::new() };
    reader.optional_entries(field).iter().map(|entry| input(reader, entry)).collect()
}

fn input(reader: &mut Reader, field: &Field) -> Input {
    let details = reader.optional_entries(field);
    let mut description: Option<String> = None;
    let mut default: Option<Value> = if details.iter().any(is_required) { None } else { Some(Value::default()) };
    let mut kind = InputKind::String;
    for detail in &details {
        match (detail.name, detail.node.text()) {
            ("description", Some(text)) => description = Some(text.to_owned()),
            ("default", Some(_)) => default = Some(reader.value(detail)),
            ("required" | "options", _) | ("type", Some("string")) => {}
            ("type", Some("boolean")) => kind = InputKind::Boolean,
            ("type", Some("number")) => kind = InputKind::Number,
            ("type", Some("choice")) => {
                let lists = details.iter().filter(|other| other.name == "options");
                let options: Vec<Field> = lists.flat_map(|list| reader.one_or_items(list)).collect();
                kind = InputKind::Choice(options.iter().map(|option| reader.constant(option)).collect());
            }
            _ => reader.list_as_unmodelled(detail),
        }
    }
    Input { name: field.name.to_owned(), comments: Vec::new(), description, kind, default }
}

fn is_required(detail: &Field) -> bool {
    detail.name == "required" && detail.node.text().is_some_and(|text| text.eq_ignore_ascii_case("true"))
}
