//! Checks of everything in `mappings/`.

use super::super::catalogue::{about, versions};
use super::super::format::Document;
use super::super::load::{SHARED, TASKS};
use super::super::task::Subject;
use super::super::values::Values;
use super::*;
use crate::base::collections::{HashMap, IndexSet};

fn describe(finding: &Finding) -> String {
    format!("{}: {} {}", finding.span, finding.message, finding.remedy())
}

pub fn assert_no_faults(mut faults: Vec<String>) {
    faults.sort();
    faults.dedup();
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// Those that load, and the snippets after them.
pub fn all(mappings: &Mappings) -> Vec<Arc<Task>> {
    let snippets = SHARED.iter().filter_map(|file| mappings.snippets.get(stem(file.path), &[])?.ok());
    mappings.by_name().into_values().flatten().chain(snippets).collect()
}

#[test]
fn the_prepared_json_says_what_the_yaml_says() {
    let mut faults = Vec::new();
    for embedded in TASKS.iter().chain(SHARED) {
        let file = SourceFile::new(None, embedded.path, embedded.text);
        match (typed_yaml::load_all::<Document>(&file, Code::BadMapping), embedded.parse()) {
            (Err(finding), _) => faults.push(describe(&finding)),
            (_, Err(finding)) => {
                faults.push(format!("{}; does the build script know the key's type?", describe(&finding)))
            }
            (Ok(written), Ok((prepared, _))) => {
                let count = TASKS.iter().chain(SHARED).filter(|other| other.path == embedded.path).count();
                if count != written.len() || format!("{prepared:?}") != format!("{:?}", written[embedded.document]) {
                    faults.push(format!("{}: the build script reads it differently", embedded.path));
                }
            }
        }
    }
    assert_no_faults(faults);
}

#[test]
fn every_file_loads_and_is_in_the_index() {
    let mappings = Mappings::new(Vec::new()).unwrap();
    let mut faults = Vec::new();
    let tasks = (0..TASKS.len()).map(|index| mappings.built_in.load(index, &mappings.snippets));
    let snippets = SHARED.iter().map(|file| mappings.snippets.get(stem(file.path), &[]).unwrap());
    for (embedded, loaded) in TASKS.iter().chain(SHARED).zip(tasks.chain(snippets)) {
        let task = match loaded {
            Ok(task) => task,
            Err(findings) => {
                faults.extend(findings.iter().map(describe));
                continue;
            }
        };
        let is_a_snippet = embedded.path.contains("/shared/");
        let agreements = [
            ("task` and `aliases", is_a_snippet || task.names().eq(embedded.names.iter().copied())),
            ("versions", task.versions == embedded.versions),
            ("include", task.steps().filter_map(|step| step.include.as_deref()).eq(embedded.includes.iter().copied())),
        ];
        for (key, _) in agreements.iter().filter(|(_, agrees)| !agrees) {
            faults.push(format!(
                "{}: the build script misreads `{key}`; is each value on the line of its key?",
                embedded.path
            ));
        }
    }
    assert_no_faults(faults);
}

#[test]
fn every_task_is_described_and_mapped_once() {
    let tasks = Mappings::new(Vec::new()).unwrap().by_name();
    let undescribed = tasks.iter().filter(|(_, tasks)| about(tasks).is_empty());
    let mut faults: Vec<_> = undescribed.map(|(name, _)| format!("{name} has no `about`")).collect();
    let tasks: Vec<_> = tasks.into_values().flatten().collect();
    for (index, task) in tasks.iter().enumerate() {
        let twins = tasks[..index].iter().filter(|other| other.overlaps(task));
        faults.extend(twins.map(|other| format!("{} and {} share a name and a version", task.name, other.name)));
    }
    assert_no_faults(faults);
}

#[test]
fn every_input_is_used_or_explained() {
    let mut faults = Vec::new();
    for task in all(&Mappings::new(Vec::new()).unwrap()) {
        for (name, input) in &task.inputs {
            if !input.used && [&input.ignored, &input.differs, &input.unsupported].iter().all(|why| why.is_none()) {
                faults.push(format!("{}@{:?}: `{name}` is neither used nor explained", task.name, task.versions));
            }
        }
    }
    assert_no_faults(faults);
}

#[test]
fn every_action_has_one_version() {
    let mappings = Mappings::new(Vec::new()).unwrap();
    let mut faults = Vec::new();
    for task in all(&mappings) {
        let actions = task.steps().filter_map(|step| step.uses.as_ref());
        for action in actions.filter(|action| !action.contains('@') && !Values::is_template(action)) {
            if mappings.action_version(action).is_none() {
                faults.push(format!("{}: {action} is not in actions.yml", task.name));
            }
        }
    }
    let mut seen = HashMap::default();
    for (action, version) in BUILT_IN_ACTIONS.lines().filter_map(|line| line.split_once(": ")) {
        if seen.insert(action.to_lowercase(), version).is_some() {
            faults.push(format!("{action} is in actions.yml twice"));
        }
    }
    assert_no_faults(faults);
}

/// Tera finds a filter that is given the wrong type only when it gets there.
#[test]
fn every_variant_renders_with_defaults_and_with_open_values() {
    let mut faults = Vec::new();
    for task in all(&Mappings::new(Vec::new()).unwrap()) {
        for (variant, open) in task.variants.iter().flat_map(|variant| [(variant, false), (variant, true)]) {
            let mut call = call(task.versions.last().copied().unwrap_or(1), &[]);
            for (name, input) in task.inputs.iter().filter(|(_, input)| open && input.kind != InputKind::Choice) {
                let value = if input.kind == InputKind::Bool { "true".to_string() } else { placeholder(1) };
                call.inputs.insert(name.clone().leak(), value.leak());
            }
            for (key, values) in &variant.when {
                let value = values.0[0].replace('*', "x");
                match task.subject(key).unwrap() {
                    Subject::Input(name, _) => drop(call.inputs.insert(name.to_string().leak(), value.leak())),
                    Subject::Fact => {}
                    Subject::Version => call.version = value.parse().unwrap_or(call.version),
                    Subject::Os => call.os = value.leak(),
                }
            }
            faults.extend(task.render(&call).err().as_ref().map(describe));
        }
    }
    assert_no_faults(faults);
}

#[test]
fn the_page_of_tasks_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/tasks.md");
    let page = tasks_page(&Mappings::new(Vec::new()).unwrap());
    if std::env::var("ADO2GHA_ACCEPT").is_ok_and(|value| value == "1") {
        std::fs::write(path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(written == page, "docs/tasks.md is stale; run `ADO2GHA_ACCEPT=1 cargo test page_of_tasks`");
}

fn tasks_page(mappings: &Mappings) -> String {
    let tasks = mappings.by_name();
    let mut page = format!(
        "# Tasks\n\n\
         <!-- Generated from mappings/ by `ADO2GHA_ACCEPT=1 cargo test page_of_tasks`. -->\n\n\
         These {} tasks are built in, and you can [add your own](mappings.md). An unsupported input gives a `todo`, and\n\
         one that differs gives a NOTE, when it is set to anything but its default. `ado2gha tasks NAME` shows the\n\
         reasons, and the combinations of inputs that also give a finding.\n\n\
         | Task | Versions | Does | Becomes | Unsupported | Differs |\n| --- | --- | --- | --- | --- | --- |\n",
        tasks.len()
    );
    for tasks in tasks.values() {
        let inputs = |reason: fn(&Input) -> &Option<String>| {
            let inputs = tasks.iter().flat_map(|task| &task.inputs).filter(|(_, input)| reason(input).is_some());
            listed(inputs.map(|(name, _)| format!("`{name}`")))
        };
        let cells = [
            tasks[0].name.clone(),
            versions(tasks).join(", "),
            about(tasks).replace('|', "\\|").replace('\n', " "),
            listed(tasks.iter().flat_map(|task| becomes(task))),
            inputs(|input| &input.unsupported),
            inputs(|input| &input.differs),
        ];
        page.push_str(&format!("| {} |\n", cells.join(" | ")));
    }
    page
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<IndexSet<_>>().into_iter().collect::<Vec<_>>().join(", ")
}

fn becomes(task: &Task) -> Vec<String> {
    let mut found = Vec::new();
    for step in task.steps() {
        match (&step.uses, &step.include, step.builtin) {
            (Some(action), ..) if Values::is_template(action) => found.push("an action".to_string()),
            (Some(action), ..) => found.push(action.split('@').next().unwrap().to_string()),
            (_, Some(snippet), _) => found.extend(becomes(&task.snippets[snippet])),
            (.., Some(Builtin::Publish)) => found.push("actions/upload-artifact".to_string()),
            (.., Some(Builtin::Download)) => found.push("actions/download-artifact".to_string()),
            (.., Some(Builtin::Cache)) => found.push("actions/cache".to_string()),
            (.., Some(Builtin::Approval)) => found.push("an environment".to_string()),
            _ => found.push("`run`".to_string()),
        }
    }
    found
}

#[test]
fn a_task_knows_its_output_variables() {
    let docker = Mappings::new(Vec::new()).unwrap().find("Docker", Some(1)).unwrap();
    assert!(docker.may_output("dockeroutput"));
    assert!(!docker.may_output("password"));
}
