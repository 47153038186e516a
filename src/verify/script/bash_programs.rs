//! Models of the few programs with which steps work out values and prepare folders.

use serde_json::{Map, Value as Json};

use super::bash::Status;
use crate::verify::model::scenario::{BRANCH_OF_THE_BUILD, COMMIT, COMMIT_AUTHOR, COMMIT_MESSAGE, Scenario};
use crate::verify::model::symbols::{UNKNOWN, exported_name, has_stand_in};

/// What a command does outside the shell, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    TouchesFiles,
    RunsProgram,
}

/// How a call ends, what it prints and what else it does. `None` if there is no model of it.
pub(super) fn call(
    program: &str,
    arguments: &[&str],
    input: &str,
    scenario: Option<&Scenario>,
) -> Option<(Status, String, Effect)> {
    let has = |word: &str| arguments.iter().any(|argument| argument.contains(word));
    let printed = match (program, arguments) {
        ("true" | ":", _) => String::new(),
        ("command", ["-v", "git"]) => "git\n".to_owned(),
        ("false", _) => return Some((Status::Failure, String::new(), Effect::None)),
        ("mkdir" | "rm", _)
        | ("find", [.., "-delete"])
        | ("ado2gha-tool", ["container", "start" | "stop", ..])
        | ("gh", ["run", "download", ..])
        | ("git", ["config", "--global", ..])
        | ("test", ["-e" | "-d" | "-f", _]) => {
            let status = if program == "test" { Status::Unknown } else { Status::Success };
            return Some((status, String::new(), Effect::TouchesFiles));
        }
        ("test", operands) | ("[", [operands @ .., "]"]) | ("[[", [operands @ .., "]]"]) => {
            return Some((test(operands, program == "[["), String::new(), Effect::None));
        }
        ("echo", ["-n", words @ ..]) => words.join(" "),
        ("echo", words) => words.join(" ") + "\n",
        ("printf", ["--", format, values @ ..] | [format, values @ ..]) => printf(format, values)?,
        ("cat", []) => input.to_owned(),
        ("head", ["-n", "1"] | ["-1"] | ["-n1"]) | ("sed", ["-n", "1p"]) => {
            input.lines().next().map(|line| format!("{line}\n")).unwrap_or_default()
        }
        ("cut", ["-c", "1-200"]) if input.len() <= 200 => input.to_owned(),
        ("tr", ["[:upper:]", "[:lower:]"]) => input.to_lowercase(),
        ("tr", ["[:lower:]", "[:upper:]"]) => input.to_uppercase(),
        ("sed", ["-E", "s/^[[:space:]]+|[[:space:]]+$//g"]) => input.trim().to_owned(),
        // These lines only mask a value in the log.
        ("sed", [script]) if script.ends_with("s/^/::add-mask::/") => String::new(),
        ("sort", ["-V"]) if !has_stand_in(input) => sorted_as_versions(input)?,
        ("dirname", [path]) if !has_stand_in(path) => {
            path.rsplit_once('/').map_or(".", |(folder, _)| folder).to_owned()
        }
        ("basename", [path]) if !has_stand_in(path) => path.rsplit('/').next()?.to_owned(),
        ("git", _) if has("log") && has("--format=%B") => scenario?.value(COMMIT_MESSAGE),
        ("git", _) if has("log") && has("--format=%an") => scenario?.value(COMMIT_AUTHOR),
        // In every scenario, approvals are given.
        ("gh", ["api", ..]) if has("/approvals") => "true".to_owned(),
        ("gh", ["run", "list", ..]) if has("schedule") && has("headSha") => {
            if scenario?.is_unchanged { COMMIT } else { "an-earlier-commit" }.to_owned()
        }
        ("gh", ["run", "list" | "view", ..]) if has("headBranch") => scenario?.value(BRANCH_OF_THE_BUILD),
        ("gh", ["run", "list" | "view", ..]) => UNKNOWN.to_string(),
        ("node", ["-p", code, "--", json]) if code.contains("leg, position: index + 1, total: all.length, exports") => {
            listed_legs(json).unwrap_or(UNKNOWN.to_string())
        }
        _ => return None,
    };
    Some((Status::Success, printed, Effect::None))
}

/// What the script prints that turns a map of named legs into a list for `include`.
fn listed_legs(text: &str) -> Option<String> {
    let json = if text.contains('"') { text.to_owned() } else { text.replace('\'', "\"") };
    let mut legs: Map<String, Json> = if json.is_empty() { Map::new() } else { serde_json::from_str(&json).ok()? };
    if legs.is_empty() {
        legs.insert(String::new(), Map::new().into());
    }
    let mut listed: Vec<Json> = Vec::new();
    for (name, values) in &legs {
        let (mut leg, mut exports) = (Map::new(), Vec::new());
        for (variable, value) in values.as_object()? {
            let text = value.as_str().map_or(value.to_string(), str::to_owned);
            exports.push(format!("{}={}", exported_name(variable), text.lines().next().unwrap_or_default()));
            leg.insert(exported_name(variable), text.into());
        }
        leg.insert("leg".to_owned(), name.as_str().into());
        leg.insert("position".to_owned(), (listed.len() + 1).into());
        leg.insert("total".to_owned(), legs.len().into());
        leg.insert("exports".to_owned(), exports.join("\n").into());
        listed.push(leg.into());
    }
    Some(Json::Array(listed).to_string())
}

fn test(operands: &[&str], has_patterns: bool) -> Status {
    match operands {
        _ if operands.iter().any(|operand| operand.contains(UNKNOWN)) => Status::Unknown,
        [_, _, pattern] if has_patterns && pattern.contains(['*', '?', '[']) => Status::Unknown,
        [] => Status::Failure,
        [text] | ["-n", text] => (!text.is_empty()).into(),
        ["-z", text] => text.is_empty().into(),
        [left, "=" | "==", right] => (left == right).into(),
        [left, "!=", right] => (left != right).into(),
        _ => Status::Unknown,
    }
}

/// With `%s`, `%d` and `%0Nd`. The format is used again until the values run out.
fn printf(format: &str, values: &[&str]) -> Option<String> {
    let format = format.replace("\\n", "\n");
    let (mut printed, mut values) = (String::new(), values.iter().peekable());
    loop {
        let mut rest = format.as_str();
        while let Some((literal, after)) = rest.split_once('%') {
            let after_width = after.trim_start_matches(|c: char| c.is_ascii_digit());
            let width: usize = after.get(..after.len() - after_width.len())?.parse::<u8>().map_or(0, usize::from);
            let value = values.next().copied().unwrap_or_default();
            printed.push_str(literal);
            match after_width.chars().next()? {
                's' if width == 0 => printed.push_str(value),
                'd' if has_stand_in(value) => printed.push(UNKNOWN),
                'd' => printed.push_str(&format!("{value:0>width$}")),
                _ => return None,
            }
            rest = after_width.get(1..)?;
        }
        printed.push_str(rest);
        if values.peek().is_none() || !format.contains('%') {
            return Some(printed);
        }
    }
}

fn sorted_as_versions(input: &str) -> Option<String> {
    let parse = |line: &'_ str| line.split('.').map(|number| number.parse().ok()).collect::<Option<Vec<u64>>>();
    let mut lines: Vec<(Vec<u64>, &str)> =
        input.lines().map(|line| Some((parse(line)?, line))).collect::<Option<_>>()?;
    lines.sort();
    Some(lines.into_iter().map(|(_, line)| format!("{line}\n")).collect())
}
