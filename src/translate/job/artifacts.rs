//! The steps that publish artifacts.

use std::sync::Arc;

use super::uploads::{Artifacts, known_name_of, name_of};
use crate::actions::{self as gh, Key};
use crate::azure::expr::{Expr, Function as F, Source, Symbol, logic, text};
use crate::base::finding::Difference;
use crate::base::source::join_path;
use crate::translate::bind::Binder;
use crate::translate::mapping::Shell;
use crate::translate::paths::{below, slashed, tidied};
use crate::translate::plan::{Code as Script, Part, Texts, Work};
use crate::translate::script;
use crate::translate::tables::VARIABLES;
use crate::translate::values::{as_variable, escape_in_double_quotes, sketch, variable};

/// Between the name of a build artifact and what tells its uploads apart.
pub(super) const PART: &str = "--";
/// Stands for a slash in an artifact's name.
const SLASH: &str = "__";

pub(super) fn input(with: &Texts, name: &str) -> Expr {
    with.get(name).cloned().unwrap_or(Expr::NULL)
}

pub(super) fn action_step(binder: &mut Binder<'_>, action: &str, with: Vec<(&str, Expr)>) -> gh::Step {
    let with = with.into_iter().map(|(name, value)| {
        let value = if ["name", "pattern"].contains(&name) { name_on_github(binder, &value) } else { value };
        (name.to_owned(), binder.value(&value, Key::Step))
    });
    gh::Step { with: with.filter(|(_, value)| !value.is_empty()).collect(), ..binder.facts.uses(action) }
}

/// A command of ours, in which every value is data. It runs in the workspace.
pub(super) fn command(binder: &mut Binder<'_>, parts: Vec<Expr>, helper_tools: &[&str]) -> gh::Step {
    let helper_tools = helper_tools.iter().map(|tool| (*tool).to_owned()).collect();
    let script = Script { helper_tools, ..Script::ours(Expr::concat(parts), Shell::Bash) };
    let mut env = gh::Values::default();
    let step = script::script(binder, &script, &Part::new(Work::Code(script.clone())), 0, &mut env);
    gh::Step { env, working_directory: binder.plan.layout.workspace_as_working_directory(), ..step }
}

/// Runs code in the folder of a download, which the action does not make if it finds no artifact.
pub(super) fn command_in_the_download(binder: &mut Binder<'_>, folder: &Expr, code: &str) -> gh::Step {
    let mut lines = vec![Expr::text("cd "), quoted(folder), Expr::text(code)];
    if !folder.is(".").is_true() {
        lines.splice(0..0, [Expr::text("mkdir -p "), quoted(folder), Expr::text("\n")]);
    }
    command(binder, lines, &[])
}

/// Whether the name holds a slash, with which Azure puts the files in a subfolder.
pub(super) fn has_folder(binder: &mut Binder<'_>, name: &Expr) -> bool {
    holds_a_slash(&binder.plan.variables.expand(name))
}

/// What only chooses between texts does not count.
fn holds_a_slash(name: &Expr) -> bool {
    match name.as_call() {
        Some((F::LastSegment, _)) => false,
        Some((F::Iif, [_, parts @ ..]) | (_, parts)) => parts.iter().any(holds_a_slash),
        None => text::literals(name).any(|text| text.contains(['/', '\\'])),
    }
}

/// The upload action refuses a name with a slash.
fn name_on_github(binder: &mut Binder<'_>, name: &Expr) -> Expr {
    if !has_folder(binder, name) {
        return name.clone();
    }
    let replace = |part: &Expr| match part.constant() {
        Some(text) => Expr::text(text.replace(['/', '\\'], SLASH)),
        None if holds_a_slash(part) => Expr::call(F::Replace, vec![part.clone(), Expr::text("/"), Expr::text(SLASH)]),
        None => part.clone(),
    };
    Expr::concat(binder.plan.variables.expand(name).operands(F::Concat).iter().map(replace))
}

/// Moves each artifact that was downloaded into `folder` to where the slashes of its name in Azure put it.
pub(super) fn restore_folders(binder: &mut Binder<'_>, folder: &Expr) -> gh::Step {
    let place = format!("\"${{name//{SLASH}//}}\"");
    let restore = format!(
        "\nfor name in *{SLASH}*/; do\n  if [ -d \"$name\" ]; then mkdir -p -- {place}; cp -R -- \"$name.\" {place}; rm -r -- \"$name\"; fi\ndone"
    );
    command_in_the_download(binder, folder, &restore).named("Restore the folders in the artifacts' names")
}

pub(super) fn publish(binder: &mut Binder<'_>, artifacts: &mut Artifacts, part: &Part, with: &Texts) -> Vec<gh::Step> {
    let mut name = name_of(with, binder.unit, &binder.plan);
    let expanded = known_name_of(part, with, binder.unit, &binder.plan);
    if let Some(count) = artifacts.next_part(&expanded) {
        let leg = binder.plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("-"), leg.clone()]);
        name = Expr::concat([name, Expr::text(format!("{PART}{count}"))].into_iter().chain(leg));
        binder.note(Difference::ARTIFACT_NAME_SUFFIX, format!("uploads cannot share a name, so each gets a suffix after `{PART}`; downloads in this workflow merge them"));
    }
    if input(with, "kind").is("build").is_true() {
        note_name_known_late(binder, artifacts, &expanded);
    }
    if has_folder(binder, &name) {
        binder.note(Difference::ARTIFACT_NAME_SLASH, format!("an artifact's name cannot hold a slash, so it has `{SLASH}` for each; downloads in this workflow restore the folders"));
    }
    let written = input(with, "path");
    let full = binder.plan.variables.expand(&written);
    let path =
        tidied(&if sketch(&full).contains("..") || sketch(&full).contains("/./") { slashed(&full) } else { written });
    let path = binder.seen_from_workspace(&path);
    let path = tidied(&binder.bind(&path, Key::Step));
    let shown = sketch(&full).replace('\\', "/");
    let folder = shown.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_lowercase();
    let is_agents = as_variable(&full).is_some_and(|name| VARIABLES.get(name).is_some()) || shown == ".";
    // The action cannot tell an empty folder, which Azure publishes, from a missing one, which fails there.
    let may_be_empty = !is_agents
        && !input(with, "staged").is_true()
        && binder.plan.scans.iter().flat_map(|scan| &scan.makes_folders).any(|line| {
            line.to_lowercase().split(|c: char| c.is_whitespace() || "/\\\"'".contains(c)).any(|word| word == folder)
        });
    let holds_git = shown == "."
        || ["$(pipeline.workspace)", "$(build.sourcesdirectory)", "$(agent.builddirectory)"].contains(&shown.as_str());
    let is_filtered = !input(with, "kind").is("build").is_true();
    let ignore_file =
        join_path(&shown, ".artifactignore").and_then(|file| binder.facts.project.files.read(None, &file).ok());
    let rules = match ignore_file.filter(|_| is_filtered) {
        Some(file) => binder.shared.findings.diagnostics.inputs.entry(file.name()).or_insert(file).text.clone(),
        None if holds_git && is_filtered => ".git".to_owned(),
        None => String::new(),
    };
    let paths = with_ignore_rules(&path, &rules);
    // A logging command that uploads may stand in a branch of its script that is not taken.
    let is_staged = input(with, "staged").is_true();
    let if_none = Expr::text(if is_staged {
        "ignore"
    } else if is_agents || may_be_empty {
        ""
    } else {
        "error"
    });
    let upload = action_step(
        binder,
        "actions/upload-artifact",
        vec![
            ("name", name),
            ("path", paths),
            ("include-hidden-files", Expr::text("true")),
            ("if-no-files-found", if_none),
        ],
    );
    let exists = may_be_empty.then(|| {
        command(binder, vec![Expr::text("test -e "), quoted(&path)], &[]).named("Check that the artifact's path exists")
    });
    exists.into_iter().chain([upload]).collect()
}

/// Only the values that the YAML shows decide which uploads merge. A template's callers are judged by what they pass.
fn note_name_known_late(binder: &mut Binder<'_>, artifacts: &Artifacts, name: &Expr) {
    let is_known_late = |symbol: &&Arc<Symbol>| match symbol.source {
        Source::Parameter => symbol.values.is_empty(),
        Source::Variable => binder.plan.writes(&symbol.name) && VARIABLES.get(&symbol.name).is_none(),
        Source::Host => false,
    };
    if let Some(symbol) = name.symbols().find(is_known_late)
        && binder.facts.entry.role.callee.is_none()
        && logic::cases(name).is_none()
        && artifacts.may_meet_another(name)
    {
        let message = format!(
            "a value of `{}` must not give two build artifacts one name; Azure would merge them, and this workflow does not",
            symbol.name
        );
        binder.note_on_the_workflow(Difference::ARTIFACT_NAMES_MAY_MEET, message);
    }
}

/// What logging commands have staged through the helper.
pub(super) fn upload_staged_files(binder: &mut Binder<'_>) -> gh::Step {
    binder.note(
        Difference::LOGGED_UPLOADS_MERGED,
        "the files that logging commands upload become one artifact at the end of the job, with a folder for each name",
    );
    let name = [Expr::text(format!("{}-uploads", binder.unit.id))]
        .into_iter()
        .chain(binder.plan.matrix.leg_name.iter().flat_map(|leg| [Expr::text("-"), leg.clone()]));
    let path = Expr::concat([variable("Agent.TempDirectory"), Expr::text("/ado2gha-uploads")]);
    action_step(
        binder,
        "actions/upload-artifact",
        vec![
            ("name", Expr::concat(name)),
            ("path", path),
            ("include-hidden-files", Expr::text("true")),
            ("if-no-files-found", Expr::text("ignore")),
        ],
    )
}

pub(super) fn quoted(word: &Expr) -> Expr {
    let escaped = |part: &Expr| part.constant().map_or(part.clone(), |text| Expr::text(escape_in_double_quotes(&text)));
    Expr::concat(
        [Expr::text("\"")].into_iter().chain(word.operands(F::Concat).iter().map(escaped)).chain([Expr::text("\"")]),
    )
}

/// The upload action's patterns for a path and the rules of an `.artifactignore`, which are those of `.gitignore`.
fn with_ignore_rules(path: &Expr, rules: &str) -> Expr {
    let literal = |part: &Expr| part.constant().map_or(part.clone(), |text| Expr::text(text.replace('[', "[[]")));
    let path = Expr::concat(path.operands(F::Concat).iter().map(literal));
    let pattern = |rule: &str| {
        let (sign, rule) = rule.strip_prefix('!').map_or(("!", rule), |kept| ("", kept));
        let rule = rule.trim_end_matches('/');
        let anywhere = if rule.contains('/') { "" } else { "**/" };
        [
            Expr::text(format!("\n{sign}")),
            below(&path, &Expr::text(format!("{anywhere}{}", rule.trim_start_matches('/')))),
        ]
    };
    let rules = rules.lines().map(str::trim).filter(|rule| !rule.is_empty() && !rule.starts_with('#'));
    Expr::concat([path.clone()].into_iter().chain(rules.flat_map(pattern)))
}
