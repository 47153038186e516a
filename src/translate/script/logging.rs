//! Azure's logging commands, and the lines that print one which can be rewritten for Actions.

use std::cell::LazyCell;
use std::ops::Range;

use crate::azure::expr::HOLE;
use crate::base::collections::HashSet;
use crate::scripts::commands::{is_comment, is_quoted_text, lines_with};
use crate::scripts::logging_command::{Command, UPLOADING, may_hold_a_command};
use crate::scripts::quoting::{Language, Quoting};
use crate::translate::names::{env_name, is_shell_name, output_name, shared_outputs};
use crate::translate::plan::scan::exported_name;

const OBEYED: [&str; 14] = [
    "task.setvariable",
    "task.setsecret",
    "task.prependpath",
    "task.debug",
    "task.logissue",
    "task.issue",
    "task.complete",
    "task.uploadsummary",
    "build.uploadsummary",
    "build.updatebuildnumber",
    "task.setprogress",
    "task.logdetail",
    "telemetry.publish",
    "",
];

pub fn has_counterpart(command: &str) -> bool {
    OBEYED.contains(&command) || UPLOADING.contains(&command)
}

impl Command<'_> {
    /// The start of the line to print, and the file that it goes to instead of the log.
    fn in_actions(&self) -> Option<(String, Option<&'static str>)> {
        match (self.name.as_str(), self.write()) {
            (_, Some(write)) if ["GITHUB_", "RUNNER_"].iter().any(|kept| env_name(&write.name).starts_with(kept)) => {
                None
            }
            (_, Some(write)) if write.is_output || write.is_secret => {
                Some((format!("{}=", output_name(&write.name)), Some("GITHUB_OUTPUT")))
            }
            (_, Some(write)) => Some((format!("{}=", exported_name(&write)), Some("GITHUB_ENV"))),
            ("task.prependpath", _) => Some((String::new(), Some("GITHUB_PATH"))),
            ("build.addbuildtag", _) => Some(("::warning::Actions cannot tag a run: ".to_owned(), None)),
            ("release.updatereleasename", _) => Some(("::warning::Actions cannot rename a run: ".to_owned(), None)),
            ("task.debug", _) => Some(("::debug::".to_owned(), None)),
            ("task.logissue", _) if self.properties.trim_end_matches(';').split(';').count() == 1 => {
                let level = self
                    .property("type")
                    .map(str::to_lowercase)
                    .filter(|level| ["warning", "error"].contains(&level.as_str()))?;
                Some((format!("::{level}::"), None))
            }
            _ => None,
        }
    }

    fn sets_a_secret(&self) -> bool {
        self.write().is_some_and(|write| write.is_secret)
    }
}

/// Whether it sets both `a.b` and `a_b`, or sets a secret again as a plain variable. Only the helper gets those right.
fn sets_twins(script: &str) -> bool {
    let commands = script.lines().filter_map(|line| Command::parse(line.get(line.find("##vso[")?..)?));
    let (secret, plain): (Vec<_>, Vec<_>) =
        commands.filter_map(|command| command.write()).partition(|write| write.is_secret);
    let secret_names: HashSet<String> = secret.iter().map(|write| env_name(&write.name)).collect();
    !shared_outputs(secret.iter().chain(&plain).map(|write| write.name.as_str())).is_empty()
        || plain.iter().any(|write| secret_names.contains(&env_name(&write.name)))
}

/// A warning or an error only has to reach the log, so it is rewritten wherever a printed string starts with it.
fn with_messages_rewritten(script: &str) -> String {
    const PRINTERS: [&str; 5] = ["echo", "write-host", "write-output", "print", "printf"];
    let mut pieces = script.split("##vso[");
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let before = rewritten
            .strip_suffix(['"', '\''])
            .map(|text| text.strip_suffix("(f").unwrap_or(text).trim_end_matches([' ', '(']));
        let printer = before.and_then(|text| text.rsplit(|c: char| c.is_whitespace() || ";&|{(".contains(c)).next());
        let is_printed = printer.is_some_and(|word| PRINTERS.iter().any(|name| name.eq_ignore_ascii_case(word)));
        let source = format!("vso[{piece}");
        let command = Command::parse_after_hashes(&source)
            .filter(|command| is_printed && !command.properties.contains(['\n', HOLE]));
        match command.and_then(|command| Some((command.in_actions()?, command.data))) {
            Some(((start, None), data)) => rewritten.extend([&start, data]),
            _ => rewritten.extend(["##", &source]),
        }
    }
    rewritten
}

/// The bytes of each function. One whose end does not show by its indentation reaches to the end of the script.
fn functions_in(script: &str, language: Language) -> Vec<Range<usize>> {
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let mut functions: Vec<Range<usize>> = Vec::new();
    let (mut offset, mut open) = (0, None);
    for line in script.split_inclusive('\n') {
        let (code, end) = (line.trim().to_lowercase(), offset + line.len());
        let has_brackets =
            code.contains("() {") || code.contains("(){") || (language == Language::Bash && code.ends_with("()"));
        match open {
            None if code.starts_with("function ") || has_brackets => {
                let is_whole = code.ends_with('}') && code.matches('{').count() == code.matches('}').count();
                functions.extend(is_whole.then_some(offset..end));
                open = (!is_whole).then_some((offset, indentation(line)));
            }
            Some((start, depth)) if code == "}" && indentation(line) == depth => {
                let body = script.get(start..end).unwrap_or_default();
                if body.matches('{').count() != body.matches('}').count() {
                    break;
                }
                functions.push(start..end);
                open = None;
            }
            _ => {}
        }
        offset = end;
    }
    functions.extend(open.map(|(start, _)| start..script.len()));
    functions
}

/// Whether the output of a loop or another block goes to a pipe or a file, where no one obeys it.
fn redirects_a_block(line: &str) -> bool {
    ["done", "fi", "esac", "}"]
        .iter()
        .any(|end| line.trim().strip_prefix(end).is_some_and(|rest| rest.contains(['|', '>'])))
}

/// The name in `$name` or `${name}`, if that is all of the text.
fn only_variable(text: &str) -> Option<&str> {
    let name = text.strip_prefix('$')?;
    Some(name.strip_prefix('{').and_then(|name| name.strip_suffix('}')).unwrap_or(name))
        .filter(|name| is_shell_name(name))
}

/// The settings of its shell that a script may have made.
#[derive(Clone, Copy)]
struct Habits {
    has_pipefail: bool,
    /// The log would show a secret before it is masked.
    traces_commands: bool,
}

impl Habits {
    fn of(script: &str) -> Self {
        let turns_on_tracing = |line: &str| {
            let mut words = line.split_whitespace().skip_while(|word| *word != "set");
            words.any(|word| word.starts_with('-') && word.contains('x'))
        };
        Self {
            has_pipefail: script.contains("pipefail"),
            traces_commands: script.contains("xtrace")
                || script.to_lowercase().contains("set-psdebug")
                || script.lines().any(turns_on_tracing),
        }
    }
}

pub struct Rewriter<'a> {
    pub language: Language,
    pub is_windows_powershell: bool,
    /// Whether the n-th open value of the script is known to be one line.
    pub is_one_line: &'a dyn Fn(usize) -> bool,
}

impl Rewriter<'_> {
    /// The script with each logging command written for Actions; `None` unless that is provably the same for all.
    pub fn rewrite(&self, script: &str) -> Option<String> {
        // The agent decodes these, also where the script puts them into a value beforehand.
        let has_escapes = ["%0A", "%0D", "%3B", "%5D", "%AZP25"].iter().any(|escape| script.contains(escape));
        if has_escapes {
            return None;
        }
        // cmd prints the quotes too.
        let script = &if self.language == Language::Cmd { script.to_owned() } else { with_messages_rewritten(script) };
        let quoting = LazyCell::new(|| Quoting::new(self.language, script));
        let with_commands = lines_with(script, &["#vso", "vso["]);
        if with_commands.iter().any(|(start, line)| is_comment(line) && is_quoted_text(&quoting, line, *start)) {
            return None;
        }
        if with_commands.iter().all(|(_, line)| is_comment(line)) {
            return Some(script.clone());
        }
        if self.language == Language::Python || script.lines().any(redirects_a_block) || sets_twins(script) {
            return None;
        }
        let functions = functions_in(script, self.language);
        let habits = Habits::of(script);
        let continuations: &[&str] = match self.language {
            Language::PowerShell => &["|", "`"],
            Language::Cmd => &["|", "^"],
            _ => &["|", "\\"],
        };
        let (mut rewritten, mut offset, mut holes, mut previous) = (String::new(), 0, 0, "");
        for line in script.split_inclusive('\n') {
            let code = line.trim();
            // A caller may capture what a function prints, except with Write-Host.
            let may_be_captured = || {
                let next = functions.partition_point(|function| function.end <= offset);
                functions.get(next).is_some_and(|function| function.contains(&offset))
                    && !code.to_lowercase().starts_with("write-host")
            };
            if !may_hold_a_command(line) || is_comment(line) {
                rewritten.push_str(line);
            } else if continuations.iter().any(|end| previous.ends_with(end))
                || !quoting.is_outermost(offset)
                || may_be_captured()
            {
                return None;
            } else {
                let is_one_line = (holes..holes + line.matches(HOLE).count()).all(self.is_one_line);
                let lines = self.lines(code, is_one_line, habits, script.get(..offset)?)?;
                if lines.contains('\n') && previous.ends_with("&&") {
                    return None;
                }
                let indentation = line.get(..line.len() - line.trim_start().len())?;
                rewritten.push_str(&line.replacen(code, &lines.replace('\n', &format!("\n{indentation}")), 1));
            }
            if !code.is_empty() && !is_comment(line) {
                previous = code;
            }
            offset += line.len();
            holes += line.matches(HOLE).count();
        }
        Some(rewritten)
    }

    /// The line that masks a secret. Its value is then read twice, so it has to be a plain variable.
    fn mask(&self, data: &str, habits: Habits) -> Option<String> {
        let name = only_variable(data).filter(|_| !habits.traces_commands)?;
        // The runner decodes `%25` in a mask.
        Some(match self.language {
            Language::Bash => format!("echo \"::add-mask::${{{name}//%/%25}}\""),
            _ => format!("Write-Host (\"::add-mask::${name}\" -replace '%', '%25')"),
        })
    }

    /// The line that adds a file to the run's summary. A missing file fails the step.
    fn summary(&self, path: &str) -> Option<String> {
        match self.language {
            Language::Bash => Some(format!("cat {path} >> \"$GITHUB_STEP_SUMMARY\" || exit")),
            _ if self.is_windows_powershell => None,
            _ => Some(format!("Get-Content -LiteralPath {path} -ErrorAction Stop >> $env:GITHUB_STEP_SUMMARY")),
        }
    }

    /// What takes the place of a line that prints a command. `before` is the script up to there.
    fn lines(&self, code: &str, holes_are_one_line: bool, habits: Habits, before: &str) -> Option<String> {
        let (printer, argument) = code.split_once([' ', '('])?;
        let prints = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(printer));
        if self.language == Language::Cmd {
            let command = Command::parse(argument.trim_start()).filter(|command| {
                prints(&["echo", "@echo"]) && !command.data.contains(['&', '|', '<', '>']) && !command.sets_a_secret()
            })?;
            let (start, file) = command.in_actions()?;
            let redirect = file.map(|file| format!(">>\"%{file}%\" ")).unwrap_or_default();
            return Some(format!("{redirect}echo {start}{}", command.data));
        }
        let word = argument.trim().trim_end_matches(';');
        let word = if code.get(printer.len()..)?.starts_with('(') { word.strip_suffix(')')? } else { word };
        let quote = word.chars().next().filter(|quote| ['"', '\''].contains(quote))?;
        let quoting = Quoting::new(self.language, &format!("{word} "));
        let is_one_string = (0..word.len()).all(|at| !quoting.is_outermost(at)) && quoting.is_outermost(word.len());
        let command = Command::parse(word.strip_prefix(quote)?.strip_suffix(quote)?)
            .filter(|_| is_one_string && word.matches("##vso").count() == 1)?;
        let is_bash = self.language == Language::Bash;
        if !(if is_bash { printer == "echo" } else { prints(&["write-host", "write-output", "echo"]) }) {
            return None;
        }
        if command.name.ends_with(".uploadsummary") && has_counterpart(&command.name) {
            // A missing file would end the script here, and in Azure it goes on.
            let writes_it = |line: &str| {
                line.contains(command.data) && [">", "Out-File", "Set-Content"].iter().any(|word| line.contains(word))
            };
            if command.data.contains(HOLE) || !before.lines().any(writes_it) {
                return None;
            }
            return self.summary(&format!("{quote}{}{quote}", command.data));
        }
        let mask = match command.sets_a_secret() {
            true => self.mask(command.data, habits).filter(|_| quote == '"')? + "\n",
            false => String::new(),
        };
        let (start, file) = command.in_actions()?;
        let text = format!("{quote}{start}{}{quote}", command.data);
        let is_one_line = holes_are_one_line && (quote == '\'' || !command.data.contains(['$', '`']));
        let line = match (self.language, file) {
            (Language::Bash, None) => format!("echo {text}"),
            (Language::Bash, Some(file)) => {
                // `head` leaves early, which fails the line under pipefail.
                let first_line = if is_one_line {
                    ""
                } else if habits.has_pipefail {
                    " | sed -n 1p"
                } else {
                    " | head -n 1"
                };
                format!("echo {text}{first_line} >> \"${file}\"")
            }
            (_, None) => format!("{printer} {text}"),
            (_, Some(file)) => {
                let text = if is_one_line { text } else { format!("({text} -split '\\r?\\n')[0]") };
                if self.is_windows_powershell {
                    format!("{text} | Out-File $env:{file} -Append -Encoding utf8")
                } else {
                    format!("{text} >> $env:{file}")
                }
            }
        };
        Some(mask + &line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bash(script: &str) -> Option<String> {
        Rewriter { language: Language::Bash, is_windows_powershell: false, is_one_line: &|_| true }.rewrite(script)
    }

    #[test]
    fn a_plain_echo_is_rewritten() {
        assert_eq!(
            bash("  echo '##vso[task.setvariable variable=a.b;]$x'").unwrap(),
            "  echo 'A_B=$x' >> \"$GITHUB_ENV\""
        );
        assert_eq!(
            bash("echo \"##vso[task.setvariable variable=a; isOutput=true]$x\"").unwrap(),
            "echo \"A=$x\" | head -n 1 >> \"$GITHUB_ENV\""
        );
    }

    #[test]
    fn a_message_is_rewritten_wherever_it_is_printed() {
        assert_eq!(
            bash("make || { echo '##vso[task.logissue type=error]No'; exit 1; }").unwrap(),
            "make || { echo '::error::No'; exit 1; }"
        );
        assert_eq!(bash("grep '##vso[task.logissue type=error]' log"), None);
    }

    #[test]
    fn anything_else_is_left_to_the_helper() {
        for script in [
            "echo \"##vso[task.setvariable variable=$name]1\"",
            "echo \"##vso[task.setvariable variable=a]1\" > file",
            "echo \"##vso[task.setvariable variable=a]1\" \"2\"",
            "cat <<END\necho \"##vso[task.setvariable variable=a]1\"\nEND",
            "echo \"##vso[task.setvariable variable=a]one%0Atwo\"",
            "echo '##vso[task.uploadsummary]/tmp/may-be-missing.md'",
            "f() {\n  echo \"##vso[task.setvariable variable=a]1\"\n}\nx=$(f)",
            "f()\n{\nif x; then {\n:\n}\nfi\necho \"##vso[task.setvariable variable=a]1\"\n}",
            "echo \"##vso[task.setvariable variable=a;issecret=true]$(cat token)\"",
            "set -ex\necho \"##vso[task.setvariable variable=a;issecret=true]$x\"",
            "test -f x &&\necho \"##vso[task.setvariable variable=a;issecret=true]$x\"",
            "echo \"##vso[task.setvariable variable=a;issecret=true]$x\"\necho \"##vso[task.setvariable variable=a]$y\"",
        ] {
            assert_eq!(bash(script), None, "{script}");
        }
    }
}
