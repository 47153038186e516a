//! The files that a library has for one template: one for each kind of calling job, and fewer where one can serve several.

use std::sync::Arc;

use super::catalogue::{Built, depth_of_templates};
use super::inputs;
use super::naming::ending;
use crate::actions::{self as gh, Context, Input};
use crate::base::collections::IndexMap;
use crate::base::source::{SourceFile, folder_of, stem};
use crate::translate::identifier;
use crate::translate::signature::{Abilities, Form, Signature, Signatures, Variant};

/// The input of an action that serves both layouts, and its value in Azure's.
pub const FOLDER_INPUT: &str = "sources-folder";
pub const AZURES_FOLDER: &str = "s";

/// A file of a library.
pub struct Published {
    pub signature: Arc<Signature>,
    pub built: Built,
    /// What each variant that it serves is by itself.
    pub texts: Vec<String>,
    /// From `.github/`: the folder of an action, or the file of a workflow.
    pub path: String,
    pub takes_the_folder: bool,
}

/// Their names depend on the template's path alone.
pub fn published(
    signatures: &dyn Signatures,
    template: &Arc<SourceFile>,
    form: Form,
) -> Result<Vec<Published>, String> {
    let folders = folder_of(&template.path).split('/').filter(|folder| !folder.is_empty());
    let words: Vec<String> = folders.chain([stem(&template.path)]).map(plain_name).collect();
    let (mut files, mut refusal): (Vec<Published>, Option<String>) = Default::default();
    for variant in variants(signatures, template, form) {
        // A workflow that followed a run would check out that run's commit for any caller.
        let abilities = Abilities { follows_a_run: form == Form::Action, ..variant.abilities.clone() };
        match signatures
            .get(template, form, &Variant { abilities, ..variant.clone() })
            .map_err(|refusal| refusal.why)
            .and_then(|signature| Ok((Built::new(&signature)?, signature)))
        {
            Ok(((_, text), _)) if files.iter().any(|other| other.texts.contains(&text)) => {}
            Ok(((built, text), signature)) => {
                let path = match form {
                    Form::Action => format!("actions/{}{}", words.join("/"), ending(&variant)),
                    Form::Workflow => format!("workflows/{}{}.yml", words.join("-"), ending(&variant)),
                };
                files.push(Published { signature, built, texts: vec![text], path, takes_the_folder: false });
            }
            Err(why) => _ = refusal.get_or_insert(why),
        }
    }
    // Each form of a file that calls others has to call their matching forms.
    let calls_others = signatures.self_reference(template).is_some()
        && files.iter().any(|file| depth_of_templates(&file.signature) > 0);
    match files.len() {
        0 => Err(refusal.unwrap_or_default()),
        2.. if form == Form::Action && !calls_others => Ok(merged(files)),
        _ => Ok(files),
    }
}

/// What a template's or folder's name becomes. It is never empty, and names with no ASCII letter stay apart.
fn plain_name(name: &str) -> String {
    let has_a_letter = name.contains(|c: char| c.is_ascii_alphabetic());
    let has_a_digit = name.contains(|c: char| c.is_ascii_digit());
    let mut spelt = String::new();
    for c in name.chars() {
        if has_a_letter || (has_a_digit && c.is_ascii()) {
            spelt.push(c);
        } else {
            spelt += &format!("u{:04x}", u32::from(c));
        }
    }
    identifier(&spelt).trim_matches('_').to_owned()
}

/// The usual one first.
fn variants(signatures: &dyn Signatures, template: &Arc<SourceFile>, form: Form) -> Vec<Variant> {
    let usual = Variant::default();
    let other = match form {
        Form::Action => {
            signatures.may_meet_azures_layout(template).then(|| Variant { has_azure_layout: true, ..usual.clone() })
        }
        Form::Workflow => {
            let has_a_default_pool =
                signatures.get(template, form, &usual).is_ok_and(|own| own.callee.has_a_default_pool);
            let abilities = Abilities { takes_runner: true, ..Abilities::default() };
            has_a_default_pool.then(|| Variant { abilities, ..usual.clone() })
        }
    };
    [usual]
        .into_iter()
        .chain(other)
        .flat_map(|variant| [variant.clone(), Variant { is_windows: true, ..variant }])
        .collect()
}

fn merged(files: Vec<Published>) -> Vec<Published> {
    let mut alike: IndexMap<String, Vec<Published>> = IndexMap::default();
    for file in files {
        alike.entry(common_part(&file).unwrap_or_else(|| file.path.clone())).or_default().push(file);
    }
    alike.into_values().flat_map(as_one).collect()
}

/// The action without the variables that only Git Bash reads, and without the folder that all its scripts run in.
fn common_part(file: &Published) -> Option<String> {
    let Built::Action(built) = &file.built else { return None };
    let mut action = built.action.clone();
    if action.inputs.iter().any(|input| input.name.eq_ignore_ascii_case(FOLDER_INPUT)) {
        return None;
    }
    for step in &mut action.steps {
        step.env.retain(|name, _| !name.starts_with("MSYS_") && !name.starts_with("MSYS2_"));
        step.working_directory.take_if(|folder| variant(file).has_azure_layout && *folder == AZURES_FOLDER.into());
    }
    Some(gh::write_action(&action).0)
}

fn variant(file: &Published) -> &Variant {
    &file.signature.callee.variant
}

/// The last of the files under the name of the first, if it has all that any of them needs.
fn as_one(mut files: Vec<Published>) -> Vec<Published> {
    let is_any_for_windows = files.iter().any(|file| variant(file).is_windows);
    let Some(mut last) = files.pop_if(|last| variant(last).is_windows == is_any_for_windows) else { return files };
    let Some(first) = files.first() else { return vec![last] };
    last.takes_the_folder = variant(first).has_azure_layout != variant(&last).has_azure_layout;
    if let (Built::Action(file), true) = (&mut last.built, last.takes_the_folder) {
        let folders = file.action.steps.iter_mut().flat_map(|step| &mut step.working_directory);
        for folder in folders.filter(|folder| **folder == AZURES_FOLDER.into()) {
            *folder = Context::Input(FOLDER_INPUT.to_owned()).into();
        }
        let description = "The folder that its scripts run in: `s` in a job that has its sources there.".to_owned();
        file.action.inputs.push(Input { default: Some(".".into()), ..inputs::optional(FOLDER_INPUT, description) });
    }
    last.texts.extend(files.iter().flat_map(|file| &file.texts).cloned());
    vec![Published { signature: first.signature.clone(), path: first.path.clone(), ..last }]
}
