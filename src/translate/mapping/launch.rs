//! Decides how a step's `command` is started: in which shell, in which folder, and for which files.
//!
//! On Windows, bash is [Git Bash](super::git_bash). So there a command runs in PowerShell if that reads it the same, and
//! otherwise through the helper, which undoes what Git Bash did.

use super::command::{Command, Word};
use super::placeholder::{is_free, is_wholly_free, open_values};
use super::quote::Dialect;
use super::{Call, Shell, git_bash, paths};
use crate::base::collections::IndexMap;

/// A step with a `command`, with its values rendered.
pub struct Request {
    /// The step's `run`, which goes first.
    pub before: Option<String>,
    pub command: Command,
    pub shell: Option<Shell>,
    pub working_directory: Option<String>,
    pub creates_folder: bool,
    pub files: Option<FileList>,
}

/// The step's `for-each`.
pub struct FileList {
    pub patterns: String,
    /// Options of `ado2gha-tool each`.
    pub options: String,
    pub in_own_folder: bool,
    pub is_optional: bool,
}

pub struct Launch {
    pub code: String,
    pub shell: Shell,
    pub working_directory: Option<String>,
    pub env: IndexMap<String, String>,
}

impl Request {
    pub fn launch(mut self, call: &Call<'_>) -> Launch {
        let (mut finder, mut folder_to_enter) = (None, None);
        match self.files.take() {
            None => {}
            Some(files) if files.patterns.is_empty() => self.command.drop_file(),
            Some(files) if files.needs_search() => finder = Some(files.finder(self.runs_elsewhere())),
            Some(files) if files.in_own_folder => {
                self.command.put_file(&paths::file_name(&files.patterns));
                folder_to_enter = Some(paths::folder(&files.patterns)).filter(|folder| folder != ".");
            }
            Some(files) if self.runs_elsewhere() => self.command.put_file(&paths::absolute(&files.patterns)),
            Some(files) => self.command.put_file(&files.patterns),
        }
        if self.before.is_none() && folder_to_enter.is_some() {
            self.working_directory = folder_to_enter.take();
        }
        let folder_to_create =
            if self.creates_folder && self.runs_elsewhere() { self.working_directory.take() } else { None };

        let is_one_call = self.before.is_none() && finder.is_none();
        let shell = match self.shell {
            Some(shell) if finder.is_none() => shell,
            _ if !call.may_be_windows || !is_one_call => Shell::Bash,
            _ if call.os == "windows" && self.command.suits_powershell() => Shell::Pwsh,
            _ if folder_to_create.is_none() && self.command.is_alike_in_cmd_and_bash() => Shell::Native,
            _ => Shell::Bash,
        };
        let dialect = Dialect::of(shell);
        let mut lines = Vec::from_iter(self.before);
        if let Some(folder) = folder_to_create.map(|folder| dialect.word(&folder)) {
            lines.push(match dialect {
                Dialect::Bash => format!("mkdir -p {folder}\ncd {folder}"),
                Dialect::Pwsh => format!("New-Item -ItemType Directory -Force {folder} | Set-Location"),
                Dialect::Cmd => format!("if not exist {folder} mkdir {folder}\ncd /d {folder}"),
            });
        }
        lines.extend(folder_to_enter.map(|folder| format!("cd {}", dialect.word(&folder))));

        let in_git_bash = call.may_be_windows && shell == Shell::Bash;
        let mut env = IndexMap::default();
        if in_git_bash && (finder.is_some() || self.command.program().is_some()) {
            git_bash::turn_off_rewriting(&mut env);
        }
        let needs_exec = in_git_bash && self.command.starts_a_program();
        let starter = finder.or(needs_exec.then(|| git_bash::STARTER.to_owned()));
        lines.push(starter.into_iter().chain([self.command.line(dialect)]).collect::<Vec<_>>().join(" "));
        Launch { code: lines.join("\n"), shell, working_directory: self.working_directory, env }
    }

    fn runs_elsewhere(&self) -> bool {
        self.working_directory.as_ref().is_some_and(|folder| folder != ".")
    }
}

impl FileList {
    fn needs_search(&self) -> bool {
        let has_open_name = open_values(&paths::file_name(&self.patterns)).next().is_some();
        paths::is_pattern(&self.patterns) || self.patterns.contains(';') || (self.in_own_folder && has_open_name)
    }

    /// The start of the line on which the helper runs the command for each match.
    fn finder(&self, runs_elsewhere: bool) -> String {
        let mut command = Command::default();
        let mut add = |word: Word| command.push(None, word);
        add(Word::Code("ado2gha-tool each".to_owned()));
        if runs_elsewhere {
            add(Word::Code(format!("--in {}", Dialect::Bash.word(paths::SOURCES))));
        }
        let flags = [
            ("--folders", is_free(&paths::file_name(&self.patterns)) && !self.patterns.contains('.')),
            ("--optional", self.is_optional && is_wholly_free(&self.patterns)),
            ("--own-folder", self.in_own_folder),
        ];
        flags.into_iter().filter(|(_, is_set)| *is_set).for_each(|(flag, _)| add(Word::Text(flag.to_owned())));
        if !self.options.is_empty() {
            add(Word::Code(self.options.clone()));
        }
        paths::lines(&self.patterns).for_each(|pattern| add(Word::Text(pattern.to_owned())));
        add(Word::Text("--".to_owned()));
        command.line(Dialect::Bash)
    }
}
