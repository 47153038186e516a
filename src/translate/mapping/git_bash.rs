//! Keeps Git Bash, which runs a mapping's bash code on Windows, from changing what the task's programs get.
//!
//! It rewrites arguments and variables that look like Unix paths, and puts its own `link`, `find` and `tar` first on the
//! `PATH`. Azure's tasks start their program directly.

use super::Shell;
use super::placeholder::{Content, open_values};
use crate::base::collections::IndexMap;

const NO_ARGUMENT_REWRITING: &str = "MSYS2_ARG_CONV_EXCL";
const NO_VARIABLE_REWRITING: &str = "MSYS2_ENV_CONV_EXCL";

/// Starts a program with Git's folders last on the `PATH`.
pub const STARTER: &str = "ado2gha-tool exec";

/// Mappings call these for work that the tasks do in their own code, and they look for no other program.
const OWN_TOOLS: &[&str] = &["az", "curl", "gh", "jq", "tar", "unzip"];

pub fn turn_off_rewriting(env: &mut IndexMap<String, String>) {
    env.extend([NO_ARGUMENT_REWRITING, NO_VARIABLE_REWRITING].map(|name| (name.to_owned(), "*".to_owned())));
}

/// For a step's `run`. The code itself needs Git's tools first on the `PATH`, so each of the task's programs that it
/// calls gets a function of the same name, which starts the program through the helper.
pub fn shield(code: &mut String, shell: &mut Shell, env: &mut IndexMap<String, String>, programs: &[String]) {
    let called: Vec<&String> =
        programs.iter().filter(|program| !OWN_TOOLS.contains(&program.as_str()) && calls(code, program)).collect();
    let is_one_call = !code.contains(['\n', ';', '|', '&', '('])
        && called.iter().any(|program| code.split(' ').next() == Some(program));
    if is_one_call && code.chars().all(|letter| letter.is_ascii_alphanumeric() || " _-./:=+".contains(letter)) {
        // cmd reads this line as bash does.
        *shell = Shell::Native;
        return;
    }
    if may_rewrite(code) && !env.contains_key("MSYS_NO_PATHCONV") {
        env.insert(NO_ARGUMENT_REWRITING.to_owned(), "*".to_owned());
    }
    if called.is_empty() {
        return;
    }
    env.insert(NO_VARIABLE_REWRITING.to_owned(), "*".to_owned());
    let function = |program: &String| format!("{program}() {{ {STARTER} {program} \"$@\"; }}\n");
    let start = if is_one_call { format!("{STARTER} ") } else { called.into_iter().map(function).collect() };
    code.insert_str(0, &start);
}

/// What follows `ado2gha-tool` in a command is started by the helper already.
fn calls(code: &str, program: &str) -> bool {
    let joined = code.replace("\\\n", " ");
    joined.split(['\n', ';', '|', '&', '(', ')']).any(|command| {
        command.split_whitespace().take_while(|word| *word != "ado2gha-tool").any(|word| word == program)
    })
}

/// Git Bash takes `/p:A=1`, `--base=/shop/` and `-I/x` for Unix paths. A value may hold any of these.
fn may_rewrite(code: &str) -> bool {
    let is_path_like = |word: &str| {
        let word = word.replace(['"', '\''], "").replace("://", "");
        let after_option = word.strip_prefix('-').map(|rest| rest.trim_start_matches(char::is_alphanumeric));
        (after_option.unwrap_or(&word).starts_with('/') && !word.starts_with("/dev/"))
            || ["=/", ":/", ",/", ";/", "@/"].iter().any(|start| word.contains(start))
    };
    let mut calls = code.lines().filter(|line| !is_read_by_bash_alone(line));
    calls.any(|line| {
        open_values(line).any(|value| value.content > Content::Word) || line.split_whitespace().any(is_path_like)
    })
}

/// Git Bash rewrites nothing for its own programs.
fn is_read_by_bash_alone(line: &str) -> bool {
    ["mkdir ", "cd ", "rm ", "chmod "].iter().any(|program| line.starts_with(program))
        && !line.contains(['&', ';', '|', '('])
}
