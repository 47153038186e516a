//! What one text does that the YAML does not show: the variables that it reads and sets, and the files that it calls.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::calls::{input_paths, module_paths, program_paths, script_paths, written_names};
use super::commands::{is_comment, is_quoted_text, lines_with, words_between};
use super::logging_command::{Command, NamePattern, UPLOADING, Write};
use super::quoting::{Language, Quoting};
use super::tools::{Ecosystems, ecosystems_run};
use crate::azure::expr::HOLE;

/// The facts about one script or file. Names in the environment are in upper case.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct TextScan {
    /// The words that may be names in the environment.
    pub words: BTreeSet<String>,
    /// The words that start as Azure's own names in the environment do.
    pub azure_names: Vec<String>,
    /// The words that stand after `$`, `%` or `env:`.
    pub reads: BTreeSet<String>,
    /// The reads that are written in upper case, as a script's own variables seldom are.
    pub surely_read: BTreeSet<String>,
    /// The names for which the script may tell unset from empty, as in `${NAME-default}`.
    pub tested_for_presence: BTreeSet<String>,
    /// The names to which the script seems to give a value itself.
    pub assigned: BTreeSet<String>,
    pub writes: Vec<Write>,
    /// The logging commands, in lower case. One that is put together at run time is the empty string.
    pub commands: BTreeSet<String>,
    /// The whole text in lower case, if it sets variables whose names it puts together at run time. It is empty if
    /// only a line that looks like a comment may set one.
    pub open_writer: Option<String>,
    /// What is known of those names.
    pub computed_names: Vec<NamePattern>,
    /// The artifact of each logging command that uploads; `None` where the source does not name one.
    pub uploads: BTreeSet<Option<String>>,
    /// The shell functions that it defines.
    pub functions: BTreeSet<String>,
    /// It seems to test whether a macro was left as text, as in `[[ $TAG == '$('* ]]`.
    pub tests_for_macros: bool,
    /// The lines that create a folder.
    pub makes_folders: Vec<String>,
    /// See [`calls_api_of_runs`].
    pub calls_api_of_runs: bool,
    /// It has a `cd` or the like.
    pub changes_folder: bool,
    /// It runs `git push`.
    pub pushes: bool,
    /// It asks git for text that an outsider wrote: a message, an author, or the name of a ref.
    pub reads_history: bool,
    /// The paths of the scripts that it may run.
    pub paths: Vec<String>,
    /// The paths of the other files that it may import, run or read.
    pub other_paths: Vec<String>,
    /// The names of the files that it may write, if what it holds depends on Azure's agent.
    pub written_files: Vec<String>,
    /// What the programs that it starts may find by themselves.
    pub runs: Ecosystems,
    /// The step may not run it at all.
    pub is_a_guess: bool,
}

/// How the names of Azure's predefined variables start in the environment.
pub const AZURE_PREFIXES: [&str; 10] = [
    "AGENT_",
    "BUILD_",
    "COMMON_",
    "ENVIRONMENT_",
    "PIPELINE_",
    "RELEASE_",
    "RESOURCES_",
    "STRATEGY_",
    "SYSTEM_",
    "TF_BUILD",
];

fn is_azure_name(word: &str) -> bool {
    AZURE_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}

/// Whether the text uses a part of Azure DevOps' API that is about one run, by REST or through the Azure CLI.
pub fn calls_api_of_runs(text: &str) -> bool {
    const ROUTES: [&str; 6] = ["/build/builds/", "/leases", "/runs/", "/releases/", "/plans/", "/checks/"];
    const COMMANDS: [&str; 3] = ["az pipelines runs ", "az pipelines build ", "az pipelines release "];
    (text.contains("_apis") && ROUTES.iter().any(|route| text.contains(route)))
        || COMMANDS.iter().any(|command| text.contains(command))
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn insert_upper_case(names: &mut BTreeSet<String>, word: &str) {
    if !names.contains(word) {
        names.insert(word.to_ascii_uppercase());
    }
}

/// Whether `$(` stands where the shell cannot take it for a command: alone in quotes, or escaped.
fn tests_for_macros(text: &str) -> bool {
    const SIGNS: [&str; 10] =
        ["'$('", "\"$(\"", "'$(*", "\"\\$(\"", "\"`$(", "\\$\\(", "'$'*", "'$*'", "'$' + '('", "'$''('"];
    lines_with(text, &SIGNS).iter().any(|(_, line)| !is_comment(line) && !line.contains("=\"$(\""))
}

impl TextScan {
    /// `language` is `None` for a build file, a data file, or a script in another language.
    pub fn new(text: &str, language: Option<Language>) -> Self {
        let mut scan = Self::of_variables(text, language);
        (scan.paths, scan.other_paths) = (script_paths(text), module_paths(text));
        scan.runs = ecosystems_run(text, language);
        if language.is_some_and(|language| language != Language::Python) {
            scan.paths.extend(program_paths(text));
            scan.other_paths.extend(input_paths(text));
        }
        if language.is_some() && !(scan.commands.is_empty() && scan.azure_names.is_empty()) {
            scan.written_files = written_names(text);
        }
        scan.tests_for_macros = tests_for_macros(text);
        scan
    }

    /// Only what the text does with variables and logging commands, and not what it calls.
    pub fn of_variables(text: &str, language: Option<Language>) -> Self {
        let mut scan = Self::default();
        for (start, word) in words_between(text, |byte| !is_word_byte(byte)).filter(|(_, word)| word.len() > 1) {
            if let (Some(before), Some(after)) = (text.get(..start), text.get(start + word.len()..)) {
                scan.add_word(before, word, after);
            }
        }
        scan.azure_names = scan.words.iter().filter(|word| is_azure_name(word)).cloned().collect();
        scan.calls_api_of_runs = calls_api_of_runs(text);
        scan.add_functions(text);
        scan.add_commands(text);
        scan.add_logging_commands(text, language);
        scan
    }

    /// Only what the logging commands do, for a file that a step may or may not reach.
    pub fn only_logging(&self) -> Self {
        Self {
            writes: self
                .writes
                .iter()
                .map(|write| Write {
                    made_of: write.made_of.clone().filter(|holes| holes.is_empty()),
                    is_a_guess: true,
                    ..write.clone()
                })
                .collect(),
            commands: self.commands.clone(),
            open_writer: self.open_writer.clone(),
            computed_names: self.computed_names.clone(),
            uploads: self.uploads.clone(),
            functions: self.functions.clone(),
            reads_history: self.reads_history,
            is_a_guess: true,
            ..Self::default()
        }
    }

    /// What a file that this text writes may do when another step runs it.
    pub fn as_run_later(&self) -> Self {
        let mut scan = Self { words: self.words.clone(), azure_names: self.azure_names.clone(), ..self.only_logging() };
        scan.writes.iter_mut().for_each(|write| write.is_a_guess = false);
        scan
    }

    /// Whether the script puts names together and has this one in quotes, other than to read the environment.
    pub fn may_set(&self, name: &str) -> bool {
        let Some(text) = self.open_writer.as_ref().filter(|_| !self.is_a_guess) else { return false };
        let name = name.to_lowercase();
        let lines = lines_with(text, &[&format!("\"{name}\""), &format!("'{name}'")]);
        lines.iter().any(|(_, line)| !line.contains("env"))
    }

    fn add_word(&mut self, before: &str, word: &str, after: &str) {
        let follows = |prefixes: &[&str]| prefixes.iter().any(|prefix| before.ends_with(prefix));
        let previous = before.bytes().next_back();
        let is_read = match previous {
            Some(b'$' | b'%') => true,
            Some(b'{' | b':') => follows(&["${", "env:", "Env:", "ENV:"]),
            _ => false,
        };
        let is_upper_case = !word.bytes().any(|byte| byte.is_ascii_lowercase());
        if is_read {
            insert_upper_case(&mut self.reads, word);
            let starts_with_a_letter = word.starts_with(|c: char| c.is_ascii_uppercase());
            if is_upper_case && starts_with_a_letter && word.len() > 3 && previous != Some(b'%') {
                insert_upper_case(&mut self.surely_read, word);
            }
        }
        if is_read || is_upper_case {
            insert_upper_case(&mut self.words, word);
        }
        // Only PowerShell, whose variables start with `$`, allows a blank before the `=`.
        let value = if is_read { after.trim_start_matches(' ') } else { after }.strip_prefix('=');
        // Most words follow a blank, so the letter before it is looked at first.
        let before_blank = before.strip_suffix(' ').and_then(|before| before.bytes().next_back());
        let follows_a_keyword =
            matches!(before_blank, Some(b'r' | b'd' | b'l')) && follows(&["for ", "read ", "read -r ", "local "]);
        if follows_a_keyword || value.is_some_and(|value| !value.starts_with(['=', '~'])) {
            insert_upper_case(&mut self.assigned, word);
        }
        let is_tested = match previous {
            Some(b'{') => is_read && after.starts_with(['-', '+', '=', '?']),
            Some(b' ') => before_blank == Some(b'v') && follows(&["-v ", "printenv "]),
            Some(b'"' | b'\'') => follows(&["get(\"", "get('", "env(\"", "env('"]),
            _ => false,
        };
        if is_tested || after.strip_prefix(['"', '\'']).is_some_and(|rest| rest.starts_with(" in os.env")) {
            insert_upper_case(&mut self.tested_for_presence, word);
        }
    }

    fn add_commands(&mut self, text: &str) {
        const HISTORY: [&str; 7] = [" log", " show", " branch", " describe", " tag", "--abbrev-ref", "symbolic-ref"];
        let code_with = |needles: &[&str]| {
            lines_with(text, needles).into_iter().map(|(_, line)| line).filter(|line| !is_comment(line))
        };
        for line in code_with(&["git "]) {
            self.reads_history |= HISTORY.iter().any(|word| line.contains(word));
            self.pushes |= line.contains(" push");
        }
        self.changes_folder = code_with(&["cd ", "pushd ", "-Location "]).next().is_some();
        self.makes_folders = code_with(&["mkdir", "New-Item"]).map(str::to_owned).collect();
    }

    fn add_functions(&mut self, text: &str) {
        for (_, line) in lines_with(text, &["()", "function ", "Function ", "def ", "exports."]) {
            let line = line.trim_start();
            let after_keyword =
                ["function ", "Function ", "def ", "exports."].iter().find_map(|keyword| line.strip_prefix(keyword));
            let rest = after_keyword.unwrap_or(line).trim_start();
            let name = rest.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next().unwrap_or_default();
            let is_bash_style = rest.get(name.len()..).is_some_and(|rest| {
                rest.trim_start()
                    .strip_prefix("()")
                    .is_some_and(|body| body.trim().is_empty() || body.trim_start().starts_with(['{', '(']))
            });
            if !name.is_empty() && (after_keyword.is_some() || is_bash_style) {
                self.functions.insert(name.to_owned());
            }
        }
    }

    fn add_logging_commands(&mut self, text: &str, language: Option<Language>) {
        let quoting = LazyCell::new(|| language.map(|language| Quoting::new(language, text)));
        let may_be_printed = |&(start, line): &(usize, &str)| {
            !is_comment(line) || quoting.as_ref().is_some_and(|quoting| is_quoted_text(quoting, line, start))
        };
        let (mut holes_before, mut counted_to, mut may_set_in_passing) = (0, 0, false);
        for (start, line) in lines_with(text, &["#vso", "vso["]).into_iter().filter(may_be_printed) {
            for (at, _) in line.match_indices("vso") {
                let (before, from_mark) = line.split_at(at);
                if !before.ends_with('#') && !from_mark.starts_with("vso[") {
                    continue;
                }
                holes_before += text.get(counted_to..start + at).unwrap_or_default().matches(HOLE).count();
                counted_to = start + at;
                let command = Command::parse_after_hashes(from_mark);
                let write = command.as_ref().and_then(Command::write);
                let name = command.as_ref().map(|command| command.name.clone()).unwrap_or_default();
                if UPLOADING.contains(&name.as_str()) {
                    self.uploads.insert(command.as_ref().and_then(Command::artifact).map(str::to_owned));
                }
                if is_comment(line) {
                    // It may well be a comment in a script that this one passes on, so no variable surely comes from it.
                    may_set_in_passing |= write.is_some();
                    self.computed_names.extend(command.as_ref().map(Command::name_pattern).filter(|_| write.is_some()));
                } else if let Some(write) = write {
                    let made_of = write.made_of.map(|holes| holes_before..holes_before + holes.end);
                    self.writes.push(Write { made_of, ..write });
                } else if ["", "task.setvariable"].contains(&name.as_str()) {
                    self.open_writer.get_or_insert_with(|| text.to_lowercase());
                    self.computed_names.push(command.as_ref().map(Command::name_pattern).unwrap_or_default());
                }
                self.commands.insert(name);
            }
        }
        if may_set_in_passing {
            self.open_writer.get_or_insert_default();
        }
    }
}
