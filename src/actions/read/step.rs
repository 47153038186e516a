//! Reads the steps of a job or of a composite action.

use super::reader::{Field, Reader};
use crate::actions::{Key, Step};
use crate::base::collections::HashSet;

/// The keys of the steps that wait for, cancel or group other steps. Such a step has neither `run` nor `uses`.
const CONTROL_KEYS: [&str; 4] = ["wait", "wait-all", "cancel", "parallel"];

pub fn steps(reader: &mut Reader, field: &Field) -> Vec<Step> {
    let mut ids: HashSet<String> = HashSet::default();
    let mut steps: Vec<Step> = Vec::new();
    for (index, item) in reader.items(field).iter().enumerate() {
        reader.step = Some(index);
        let step = step(reader, item);
        if let Some(id) = &step.id
            && !ids.insert(id.to_lowercase())
        {
            reader.refuse(item, &format!("has the id `{id}`, which an earlier step has too"));
        }
        steps.push(step);
    }
    reader.step = None;
    steps
}

fn step(reader: &mut Reader, field: &Field) -> Step {
    let mut step = Step { origin: reader.origin(field), ..Step::default() };
    let (runs, uses) = (field.has("run"), field.has("uses"));
    let controls = !runs && !uses && CONTROL_KEYS.iter().any(|key| field.has(key));
    if runs && uses {
        reader.refuse(field, "has both `run` and `uses`");
    } else if !runs && !uses && !controls && field.is_map() {
        reader.refuse(field, "has neither `run` nor `uses`");
    }
    for setting in reader.entries(field) {
        match setting.name {
            "name" => step.name = Some(reader.value(&setting)),
            "id" => {
                let id = reader.text(&setting);
                reader.check_id(&setting, id);
                step.id = Some(id.to_owned());
            }
            "if" => step.condition = reader.condition(&setting, Key::StepCondition),
            "continue-on-error" => step.continue_on_error = Some(reader.number_or_boolean(&setting)),
            "timeout-minutes" => step.timeout_minutes = Some(reader.number_or_boolean(&setting)),
            "env" => step.env = reader.values(&setting),
            "uses" => step.uses = Some(action_reference(reader, &setting)),
            "run" => step.run = Some(reader.value(&setting)),
            "with" if runs && !uses => reader.refuse(&setting, "is only for a step with `uses`"),
            "shell" | "working-directory" if uses && !runs => reader.refuse(&setting, "is only for a step with `run`"),
            "with" => step.with = reader.values(&setting),
            "shell" => step.shell = Some(reader.constant(&setting)),
            "working-directory" => step.working_directory = Some(reader.value(&setting)),
            "background" => reader.list_as_unmodelled(&setting),
            name if controls && CONTROL_KEYS.contains(&name) => reader.list_as_unmodelled(&setting),
            _ => reader.refuse_unknown(&setting),
        }
    }
    step
}

fn action_reference(reader: &mut Reader, field: &Field) -> String {
    let uses = reader.text(field);
    let is_of_a_repository = !uses.starts_with(['.', '$']) && !uses.starts_with("docker://");
    let is_whole = uses.split_once('@').is_some_and(|(path, version)| path.contains('/') && !version.is_empty());
    if is_of_a_repository && !is_whole {
        reader.refuse(field, "must have the form `OWNER/REPOSITORY@VERSION`, or start with `./` or `docker://`");
    }
    uses.to_owned()
}
