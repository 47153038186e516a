//! Interprets the part of bash that steps use to work out values: assignments, tests, `if`, pipes and redirections.
//!
//! Nothing is run. A program that is not modelled is taken to succeed and to print [`UNKNOWN`].

use super::bash_programs::{self, Effect};
use crate::base::collections::HashMap;
use crate::verify::model::scenario::Scenario;
use crate::verify::model::symbols::UNKNOWN;
use crate::verify::model::trace::Purpose;

/// How deep `if`, `{ }` and `$( )` may be nested in a script that is interpreted.
const MOST_LEVELS: usize = 30;
pub(super) const ENV_FILE: &str = "/‹GITHUB_ENV›";
pub(super) const OUTPUT_FILE: &str = "/‹GITHUB_OUTPUT›";

pub struct Outcome {
    pub purpose: Purpose,
    pub env_file: String,
    pub output_file: String,
}

/// `None` if the script uses more of bash than this, or branches on something that cannot be known.
pub fn interpret(script: &str, variable: &dyn Fn(&str) -> Option<String>, scenario: &Scenario) -> Option<Outcome> {
    let mut shell = Interpreter::new(script, variable, Some(scenario));
    let mut printed = String::new();
    let status = shell.list(true, &mut printed)?;
    if !shell.rest.is_empty() {
        return None;
    }
    let purpose = match shell.effect {
        Effect::RunsProgram => Purpose::RunsPrograms,
        Effect::TouchesFiles => Purpose::PreparesFolders,
        Effect::None if shell.exit_status.unwrap_or(status) == Status::Failure => Purpose::Fails,
        Effect::None => Purpose::SetsVariables,
    };
    Some(Outcome { purpose, env_file: shell.env_file, output_file: shell.output_file })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Success,
    Failure,
    Unknown,
}

impl From<bool> for Status {
    fn from(holds: bool) -> Self {
        if holds { Self::Success } else { Self::Failure }
    }
}

/// Reads and interprets in one pass. Where `active` is false, the text is only read.
pub(super) struct Interpreter<'a> {
    pub rest: &'a str,
    pub environment: &'a dyn Fn(&str) -> Option<String>,
    pub assigned: HashMap<String, String>,
    pub levels: usize,
    pub effect: Effect,
    scenario: Option<&'a Scenario>,
    env_file: String,
    output_file: String,
    exit_status: Option<Status>,
}

impl<'a> Interpreter<'a> {
    pub fn new(text: &'a str, environment: &'a dyn Fn(&str) -> Option<String>, scenario: Option<&'a Scenario>) -> Self {
        Self {
            rest: text,
            environment,
            assigned: HashMap::default(),
            levels: 0,
            effect: Effect::None,
            scenario,
            env_file: String::new(),
            output_file: String::new(),
            exit_status: None,
        }
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.levels += 1;
        let result = if self.levels > MOST_LEVELS { None } else { read(self) };
        self.levels -= 1;
        result
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n');
        }
    }

    fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.eat("\n") {
            self.skip_blanks();
        }
    }

    fn next_keyword(&self) -> &'a str {
        self.rest.split([' ', '\t', '\n', ';', ')']).next().unwrap_or_default()
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.next_keyword() == keyword && self.eat(keyword)
    }

    /// Commands up to the end of the text, or to a word that closes a block.
    pub fn list(&mut self, active: bool, printed: &mut String) -> Option<Status> {
        let mut status = Status::Success;
        loop {
            self.skip_lines();
            if self.rest.is_empty()
                || self.rest.starts_with(')')
                || ["then", "elif", "else", "fi", "}"].contains(&self.next_keyword())
            {
                return Some(status);
            }
            status = self.alternatives(active && self.exit_status.is_none(), printed)?;
            self.eat(";");
        }
    }

    /// Pipelines joined by `&&` and `||`.
    fn alternatives(&mut self, active: bool, printed: &mut String) -> Option<Status> {
        let mut status = self.pipeline(active, printed)?;
        loop {
            let runs_after_success = match () {
                () if self.eat("&&") => true,
                () if self.eat("||") => false,
                () => return Some(status),
            };
            self.skip_lines();
            let runs = active && (status != Status::Failure) == runs_after_success;
            let is_harmless = ["true", ":"].contains(&self.next_keyword());
            if active && status == Status::Unknown && !is_harmless {
                return None;
            }
            let next = self.pipeline(runs, printed)?;
            if runs || (is_harmless && !runs_after_success) {
                status = next;
            }
        }
    }

    fn pipeline(&mut self, active: bool, printed: &mut String) -> Option<Status> {
        let is_negated = self.eat_keyword("!");
        let mut input = String::new();
        loop {
            self.skip_lines();
            let mut output = String::new();
            let status = self.command(active, &input, &mut output)?;
            if self.rest.starts_with("||") || !self.eat("|") {
                printed.push_str(&output);
                let is_flipped = is_negated && status != Status::Unknown;
                return Some(if is_flipped { (status == Status::Failure).into() } else { status });
            }
            input = output;
        }
    }

    fn command(&mut self, active: bool, input: &str, output: &mut String) -> Option<Status> {
        let block = match self.next_keyword() {
            "for" | "while" | "until" | "case" | "function" | "select" => return None,
            "if" if self.eat("if") => Some(self.deeper(|shell| shell.branches(active, output))?),
            "{" if self.eat("{") => Some(self.deeper(|shell| shell.list(active, output).filter(|_| shell.eat("}")))?),
            _ => None,
        };
        let (mut words, mut target, mut input) = (Vec::new(), None, input.to_owned());
        let mut assignments: Vec<(&str, String)> = Vec::new();
        let start = self.rest.len();
        loop {
            self.skip_blanks();
            if self.eat("2>&1") || self.eat(">&2") || self.eat("2>/dev/null") {
                continue;
            } else if self.eat("<<<") {
                self.skip_blanks();
                input = self.word(active)?.text + "\n";
            } else if self.eat(">>") || self.eat(">") {
                self.skip_blanks();
                target = Some(self.word(active)?.text);
            } else if self.rest.is_empty()
                || self.rest.starts_with(['\n', ';', '|', ')'])
                || self.rest.starts_with("&&")
            {
                break;
            } else if let Some(name) = self.assigned_name().filter(|_| words.is_empty()) {
                self.rest = self.rest.get(name.len() + 1..)?;
                let is_empty = self.rest.is_empty() || self.rest.starts_with([' ', '\n', ';']);
                assignments.push((name, if is_empty { String::new() } else { self.word(active)?.text }));
            } else {
                let keeps_one_word = words.first().is_some_and(|first| first == "[[" || first == "export");
                words.extend(self.word(active)?.into_fields(keeps_one_word));
            }
        }
        if block.is_none() && self.rest.len() == start {
            return None;
        }
        if !active {
            return Some(Status::Success);
        }
        if words.is_empty() {
            self.assigned.extend(assignments.into_iter().map(|(name, value)| (name.to_owned(), value)));
        }
        let status = block.unwrap_or_else(|| self.call(&words, &input, output));
        match target.as_deref() {
            Some(ENV_FILE) => self.env_file.push_str(&std::mem::take(output)),
            Some(OUTPUT_FILE) => self.output_file.push_str(&std::mem::take(output)),
            Some(other) => {
                output.clear();
                self.effect = self.effect.max(if other == "/dev/null" { Effect::None } else { Effect::RunsProgram });
            }
            None => {}
        }
        Some(status)
    }

    fn assigned_name(&self) -> Option<&'a str> {
        let length = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?;
        let (name, rest) = self.rest.split_at(length);
        (!name.is_empty() && rest.starts_with('=')).then_some(name)
    }

    /// What follows an `if`.
    fn branches(&mut self, active: bool, output: &mut String) -> Option<Status> {
        let (mut is_open, mut status) = (active, Status::Success);
        loop {
            let test = self.list(is_open, output).filter(|test| !is_open || *test != Status::Unknown)?;
            let is_taken = is_open && test == Status::Success;
            self.eat_keyword("then").then_some(())?;
            let of_branch = self.list(is_taken, output)?;
            if is_taken {
                (is_open, status) = (false, of_branch);
            }
            if !self.eat_keyword("elif") {
                break;
            }
        }
        if self.eat_keyword("else") {
            let of_branch = self.list(is_open, output)?;
            status = if is_open { of_branch } else { status };
        }
        self.eat_keyword("fi").then_some(status)
    }

    fn call(&mut self, words: &[String], input: &str, output: &mut String) -> Status {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match words.as_slice() {
            [] | ["set", ..] => Status::Success,
            ["exit", code @ ..] => *self.exit_status.insert(code.first().is_none_or(|code| *code == "0").into()),
            ["export", entries @ ..] => {
                let entries = entries.iter().filter_map(|entry| entry.split_once('='));
                self.assigned.extend(entries.map(|(name, value)| (name.to_owned(), value.to_owned())));
                Status::Success
            }
            [program, arguments @ ..] => match bash_programs::call(program, arguments, input, self.scenario) {
                Some((status, printed, effect)) => {
                    output.push_str(&printed);
                    self.effect = self.effect.max(effect);
                    status
                }
                None => {
                    output.push(UNKNOWN);
                    self.effect = Effect::RunsProgram;
                    Status::Unknown
                }
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::model::scenario::Event;

    fn outcome(script: &str) -> Option<Outcome> {
        let variable = |name: &str| (name == "REF").then(|| "refs/heads/Fix/a b".to_owned());
        interpret(script, &variable, &Scenario::new(Event::Push, "refs/heads/main"))
    }

    #[test]
    fn values_are_worked_out_as_bash_would() {
        for (script, expected) in [
            (r#"echo "A=${REF##*/}""#, "A=a b\n"),
            (r#"x=${REF//"/"/"-"}; printf '%s\n' "A=${x:5:5}" "B=${#x}""#, "A=heads\nB=18\n"),
            (r#"echo "A=$(printf %s "$REF" | tr '[:upper:]' '[:lower:]')""#, "A=refs/heads/fix/a b\n"),
            (r#"echo "A=$(printf %03d $((2 * (3 + 4))))""#, "A=014\n"),
            (r#"if [ -n "${NONE:-}" ]; then echo A=1; elif [ a != b ]; then echo A=2; else echo A=3; fi"#, "A=2\n"),
            (r#"echo "A=$(date +%Y).1" | head -n 1"#, "A=⁇.1\n"),
        ] {
            let outcome = outcome(&format!("{{ {script}\n}} >> \"$GITHUB_ENV\"")).unwrap();
            assert_eq!((outcome.env_file.as_str(), outcome.purpose), (expected, Purpose::SetsVariables), "{script}");
        }
    }

    #[test]
    fn a_script_is_known_by_what_it_does() {
        assert_eq!(outcome("echo no\nexit 1").unwrap().purpose, Purpose::Fails);
        assert_eq!(outcome("mkdir -p a").unwrap().purpose, Purpose::PreparesFolders);
        assert_eq!(outcome("make all").unwrap().purpose, Purpose::RunsPrograms);
        assert!(outcome("if make; then echo A=1 >> $GITHUB_ENV; fi").is_none());
    }
}
