//! The names of the templates' files. The plainest file of a template has the template's name, and each other one is
//! named after what sets it apart. A file that is on disk keeps its name, and never gives way to one for another
//! kind of caller.

use super::catalogue::FileId;
use crate::base::collections::{HashMap, HashSet, IndexMap, IndexSet};
use crate::base::contract::Contract;
use crate::base::shared_names::{Names, SharedNames};
use crate::base::source::{file_name, folder_of, stem};
use crate::translate::identifier;
use crate::translate::signature::{Abilities, Form, JobPlace, Signature, Variant};

/// Of a fixed value, as many words go into a name as tell it from the others, and at most these.
const MOST_WORDS: usize = 8;
const LONGEST_NAME: usize = 120;

/// A file that is to be written.
pub struct Unnamed<'s> {
    pub id: FileId,
    pub signature: &'s Signature,
    pub contract: Contract,
    /// The pipeline and the job of its first call.
    pub first_call: String,
}

/// The ending of a file in a library, which depends on nothing but the variant. No template's own name has a dot.
pub fn ending(variant: &Variant) -> String {
    traits(variant).iter().map(|(word, _)| format!(".{word}")).collect()
}

/// What makes a file wrong for other callers, as the ending of a name. The record holds these words.
///
/// The other traits come and go with ordinary changes to the template, which must not rename its file.
pub fn kind_of_caller(variant: &Variant) -> String {
    let abilities =
        Abilities { pasted_parameters: variant.abilities.pasted_parameters.clone(), ..Abilities::default() };
    let of_job = traits(&Variant { abilities, ..variant.clone() }).into_iter().map(|(word, _)| word.to_owned());
    let words: Vec<String> =
        of_job.chain(variant.fixed.iter().map(|fixed| format!("fixed-{}", identifier(&fixed.name)))).collect();
    if words.is_empty() { "plain".to_owned() } else { words.join("-") }
}

/// What the variant has, each as the ending of a name and as what it is for.
fn traits(variant: &Variant) -> Vec<(&'static str, &'static str)> {
    let abilities = &variant.abilities;
    let pastes = !abilities.pasted_parameters.is_empty() || !abilities.pasted_variables.is_empty();
    let all = [
        (variant.has_azure_layout, "azure-layout", "a job with its sources in `s`"),
        (variant.is_windows, "windows", "Windows runners"),
        (variant.is_private, "self-hosted", "a runner whose workspace has to be cleaned"),
        (abilities.follows_a_run, "after-a-run", "runs that another pipeline starts"),
        (abilities.takes_runner, "any-runner", "a pool that the call chooses"),
        (pastes, "with-code", "arguments that are code"),
        (!abilities.distrusted.is_empty(), "untrusted", "text that must not be pasted as code"),
        (!abilities.with_marks.is_empty(), "with-folders", "arguments that only the running job can complete"),
        (!abilities.with_secrets.is_empty(), "with-secrets", "arguments that may be secrets"),
    ];
    all.into_iter().filter(|(applies, ..)| *applies).map(|(_, word, purpose)| (word, purpose)).collect()
}

/// What a variant is for that the `main` one of its template is not.
pub fn purpose(variant: &Variant, main: &Variant) -> String {
    let of_main = traits(main);
    let own = traits(variant).into_iter().filter(|one| !of_main.contains(one)).map(|(_, purpose)| purpose);
    let others = [
        (main.is_windows && !variant.is_windows, "runners other than Windows"),
        (variant.fixed != main.fixed, "the values that are written into it"),
        (variant.downloads != main.downloads || variant.upstreams != main.upstreams, "this pipeline's artifacts"),
    ];
    let purposes: Vec<&str> =
        own.chain(others.into_iter().filter(|(applies, _)| *applies).map(|(_, what)| what)).collect();
    if purposes.is_empty() { "this use's arguments and repositories".to_owned() } else { purposes.join(" and ") }
}

/// All that may tell a variant from another, in groups. A later group counts only if the earlier ones are not enough.
fn words(variant: &Variant) -> [Vec<String>; 3] {
    let split = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let of_group = variant.task_group.iter().flat_map(|group| split(&group.title));
    let of_values = variant.fixed.iter().flat_map(|fixed| match fixed.text().as_str() {
        "True" => split(&fixed.name),
        "False" | "" | "[]\n" | "{}\n" => split(&format!("no {}", fixed.name)),
        text => split(text),
    });
    let abilities = &variant.abilities;
    let artifacts = variant.downloads.iter().flatten().filter(|(key, _)| key == "name" || key == "pattern");
    let inputs = [
        &abilities.pasted_parameters,
        &abilities.pasted_variables,
        &abilities.with_marks,
        &abilities.marked_variables,
        &abilities.with_secrets,
    ];
    let mut names: Vec<String> = variant.upstreams.iter().map(|upstream| format!("after {}", upstream.alias)).collect();
    names.extend(artifacts.map(|(_, name)| name.to_string()));
    names.extend(inputs.into_iter().flatten().chain(abilities.distrusted.keys()).cloned());
    names.extend(variant.fixed.iter().map(|fixed| fixed.name.clone()));
    let endings = traits(variant).into_iter().map(|(word, _)| word.to_owned());
    [of_group.chain(of_values).collect(), endings.collect(), names.iter().flat_map(|name| split(name)).collect()]
}

/// Gives each file's name, and for each further file of a template the main one. `pipelines` are the file names of the
/// entry workflows, and `text_of` prints a file.
pub fn name_files(
    files: &[Unnamed<'_>],
    pipelines: &[&str],
    names: &mut SharedNames,
    text_of: &mut dyn FnMut(FileId) -> String,
) -> HashMap<FileId, (String, Option<FileId>)> {
    let mut by_template: IndexMap<(String, Form), Vec<&Unnamed<'_>>> = IndexMap::default();
    for file in files {
        by_template.entry((file.signature.template.name(), file.signature.callee.form)).or_default().push(file);
    }
    let mut named: HashMap<FileId, (String, Option<FileId>)> = HashMap::default();
    for ((template, form), mut own) in by_template {
        own.sort_by_cached_key(|file| words(&file.signature.callee.variant).map(|group| group.len()));
        let names = if form == Form::Action { &mut names.actions } else { &mut names.workflows };
        let wishes: Vec<Vec<String>> = own.iter().map(|file| wishes(file, &own, files, pipelines, names)).collect();
        let mut kept = kept_names(&template, &own, &wishes, names, text_of);
        let mut main_of_each_job: HashMap<Option<JobPlace>, FileId> = HashMap::default();
        // The file that was there first stays the main one.
        let mut in_order: Vec<(&Unnamed<'_>, &Vec<String>)> = own.iter().copied().zip(&wishes).collect();
        in_order.sort_by_key(|(file, _)| kept.get(&file.id).map_or(usize::MAX, String::len));
        for (file, wishes) in in_order {
            let name = kept.remove(&file.id).unwrap_or_else(|| names.take_first_free(wishes));
            let variant = &file.signature.callee.variant;
            let main = *main_of_each_job.entry(variant.only_job).or_insert(file.id);
            named.insert(file.id, (name, Some(main).filter(|main| *main != file.id && variant.task_group.is_none())));
        }
    }
    named
}

/// Gives each name that the template has on disk to the file that is most like what is there.
fn kept_names(
    template: &str,
    files: &[&Unnamed<'_>],
    wishes: &[Vec<String>],
    names: &mut Names,
    text_of: &mut dyn FnMut(FileId) -> String,
) -> HashMap<FileId, String> {
    let on_disk = names.kept_for(template).to_vec();
    let mut pairs: Vec<(usize, usize, FileId, &String)> = Vec::new();
    for (file, wishes) in files.iter().zip(wishes).filter(|_| !on_disk.is_empty()) {
        let text = if files.len() == 1 && on_disk.len() == 1 { String::new() } else { text_of(file.id) };
        for (name, kept_text) in &on_disk {
            if names.contract_of(template, name).is_some_and(|earlier| !file.contract.continues(earlier)) {
                continue;
            }
            let rank = wishes.iter().position(|wish| wish == name).unwrap_or(usize::MAX);
            pairs.push((lines_in_just_one(&text, kept_text), rank, file.id, name));
        }
    }
    pairs.sort();
    let mut given: HashMap<FileId, String> = HashMap::default();
    for (_, _, id, name) in pairs {
        if !given.contains_key(&id) && names.take_kept(template, name) {
            given.insert(id, name.clone());
        }
    }
    given
}

fn lines_in_just_one(left: &str, right: &str) -> usize {
    let [left, right] = [left, right].map(|text| text.lines().collect::<HashSet<&str>>());
    left.symmetric_difference(&right).count()
}

/// The names that would suit the file, the best first. `own` are those of its template, the plainest first.
fn wishes(
    file: &Unnamed<'_>,
    own: &[&Unnamed<'_>],
    all: &[Unnamed<'_>],
    pipelines: &[&str],
    names: &Names,
) -> Vec<String> {
    let Signature { template, callee, interface, .. } = file.signature;
    let (form, variant) = (callee.form, &callee.variant);
    let mut start = stem(&template.path).to_owned();
    let is_a_namesake = |other: &Unnamed<'_>| {
        let Signature { template: other, callee, .. } = other.signature;
        callee.form == form && other.name() != template.name() && stem(&other.path).eq_ignore_ascii_case(&start)
    };
    let folder = Some(file_name(folder_of(&template.path))).filter(|folder| !folder.is_empty());
    if let Some(prefix) = folder.or(template.repo.as_deref()).filter(|_| all.iter().any(is_a_namesake)) {
        start = format!("{prefix}-{start}");
    }
    let mut parts = vec![identifier(&start)];
    parts.extend(variant.only_job.and(interface.jobs.first()).map(|job| job.id.trim_matches(['_', '-']).to_owned()));

    let alike = own.iter().filter(|other| other.signature.callee.variant.only_job == variant.only_job);
    let plainer: Vec<&Variant> =
        alike.take_while(|other| other.id != file.id).map(|other| &other.signature.callee.variant).collect();
    let mut rivals: Vec<[Vec<String>; 3]> = plainer.iter().map(|other| words(other)).collect();
    if variant.task_group.is_some() || !variant.fixed.is_empty() {
        // No such file is plainer than another.
        let others = own.iter().filter(|other| other.id != file.id).map(|other| &other.signature.callee.variant);
        rivals = others.filter(|other| other.only_job == variant.only_job).map(words).collect();
    }
    for (group, own) in words(variant).into_iter().enumerate() {
        let is_common =
            |word: &String| rivals.iter().all(|rival| rival.get(group).is_some_and(|other| other.contains(word)));
        let telling: IndexSet<&String> = own.iter().filter(|word| !is_common(word)).collect();
        parts.extend(telling.into_iter().take(MOST_WORDS).cloned());
        rivals.retain(|rival| rival.get(group) == Some(&own));
    }
    let name: String = parts.join("-").chars().take(LONGEST_NAME).collect();
    let has_a_windows_twin = !variant.is_windows && own.iter().any(|other| other.signature.callee.variant.is_windows);
    let of_its_kind = if form == Form::Action { "steps" } else { "jobs" };
    let is_a_pipelines = form == Form::Workflow && pipelines.iter().any(|file| stem(file).eq_ignore_ascii_case(&name));
    let other_kind = names.contract_of(&template.name(), &name).filter(|earlier| !file.contract.continues(earlier));
    let follows_windows = other_kind.is_some_and(|earlier| earlier.serves.iter().any(|kind| kind.contains("windows")));
    let wishes = [
        (!is_a_pipelines, name.clone()),
        (has_a_windows_twin || (follows_windows && !variant.is_windows), format!("{name}-linux")),
        (other_kind.is_some(), format!("{name}-{:.60}", kind_of_caller(variant))),
        (is_a_pipelines || own.len() == 1, format!("{name}-{of_its_kind}")),
        (plainer.is_empty(), format!("{name}-plain")),
        (true, format!("{name}-for-{}", identifier(&file.first_call))),
    ];
    wishes.into_iter().filter(|(suits, _)| *suits).map(|(_, name)| name).collect()
}
