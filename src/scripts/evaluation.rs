//! Finds the variables whose text a script runs as code by itself, as with `eval` or `sh -c`.
//!
//! This only decides what an input's description says, so it errs towards finding one.

use std::collections::BTreeSet;

use super::is_script;
use crate::base::collections::HashMap;

const EVALUATORS: [&str; 13] = [
    "awk",
    "eval",
    "exec",
    "let",
    "source",
    "ssh",
    "invoke-expression",
    "iex",
    "scriptblock",
    "expandstring",
    "os.system",
    "os.popen",
    "trap",
];
const INTERPRETERS: [&str; 15] = [
    "sh",
    "bash",
    "dash",
    "zsh",
    "ksh",
    "su",
    "pwsh",
    "powershell",
    "cmd",
    "python",
    "python3",
    "node",
    "perl",
    "ruby",
    "php",
];
/// Their first operand is a program in a language of their own.
const FILTERS: [&str; 4] = ["sed", "jq", "yq", "gawk"];
/// What can stand before the name of a program.
const PREFIXES: [&str; 17] = [
    "sudo", "time", "env", "call", "exec", "xargs", "nohup", "command", "if", "then", "elif", "else", "while", "until",
    "do", "!", "{",
];
const WRITERS: [&str; 4] = ["tee", "set-content", "add-content", "out-file"];
/// Bash evaluates the operands of these as arithmetic, in which an index can hold a command.
const ARITHMETIC_TESTS: [&str; 6] = [" -eq ", " -ne ", " -lt ", " -le ", " -gt ", " -ge "];

/// Those of `names` that reach code, directly or through the script's own variables. Letter case is ignored.
/// `run_files` are those that the job's scripts run.
pub fn evaluated_variables<'n>(script: &str, names: &[&'n str], run_files: &BTreeSet<String>) -> BTreeSet<&'n str> {
    let mut holders: HashMap<String, Vec<&str>> = names.iter().map(|name| (name.to_lowercase(), vec![*name])).collect();
    let mut evaluated: BTreeSet<&str> = BTreeSet::new();
    // The helper quotes what it splits, and gives a program its arguments with no shell.
    let script =
        script.to_lowercase().replace("eval \"$(ado2gha-tool split ", "\"$(split ").replace("ado2gha-tool exec ", "");
    let is_powershell = script.contains("env:");
    for statement in statements(&script) {
        let held_in = |text: &str| -> Vec<&'n str> {
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.filter_map(|word| holders.get(word)).flatten().copied().collect()
        };
        evaluated.extend(code_in(&statement).into_iter().flat_map(held_in));
        let commands = commands(&statement);
        let programs = commands.iter().flat_map(|words| programs_in(words, is_powershell));
        evaluated.extend(programs.filter(|word| word.contains(['$', '!', '%'])).flat_map(held_in));
        let is_run = |file: &str| is_script(file) || run_files.contains(file);
        if commands.iter().flat_map(|words| files_written_by(words)).any(is_run) {
            evaluated.extend(held_in(&statement));
        }
        if let Some((name, value)) = assignment(&statement) {
            let held: BTreeSet<&str> = held_in(value).into_iter().chain(held_in(name)).collect();
            holders.insert(name.to_owned(), held.into_iter().collect());
        }
    }
    evaluated
}

/// The names, in lower case and without their folders, of the files that the script runs.
pub fn files_run(script: &str) -> BTreeSet<String> {
    let mut files: BTreeSet<String> = BTreeSet::new();
    for statement in statements(&script.to_lowercase()) {
        files.extend(
            commands(&statement)
                .iter()
                .flat_map(|words| programs_in(words, false))
                .map(|word| bare_name(word).to_owned()),
        );
    }
    files
}

fn bare_name(path: &str) -> &str {
    path.trim_matches(['"', '\'']).rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The lines, each with those that a backslash, an open quote or a here-document joins to it.
fn statements(script: &str) -> Vec<String> {
    let (mut all, mut lines) = (Vec::new(), script.lines());
    while let Some(first) = lines.next() {
        if first.trim_start().starts_with('#') {
            continue;
        }
        let mut statement = first.trim().to_owned();
        let (mut quotes, mut end) = (first.matches('"').count(), end_of_here_document(first));
        while (end.is_some() || quotes % 2 == 1 || statement.ends_with(['\\', '`']))
            && let Some(next) = lines.next()
        {
            quotes += next.matches('"').count();
            end.take_if(|end| *end == next.trim());
            statement.extend([" ", next.trim()]);
        }
        all.push(statement);
    }
    all
}

fn end_of_here_document(line: &str) -> Option<&str> {
    let word = line.split_once("<<")?.1.trim_start_matches(['-', ' ']).split_whitespace().next()?;
    Some(word.trim_matches(['\'', '"'])).filter(|word| word.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

fn assignment(statement: &str) -> Option<(&str, &str)> {
    let (left, value) = match statement.split_once(" in ") {
        Some(parts) if statement.starts_with("for") => parts,
        _ => statement.split_once('=')?,
    };
    let name = left.trim_end_matches([' ', '+']).rsplit([' ', '$', ':', '(']).next()?;
    (!name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some((name, value))
}

/// The parts of a statement that are run as code.
fn code_in(statement: &str) -> Vec<&str> {
    let mut parts: Vec<&str> =
        statement.split("((").skip(1).filter_map(|rest| Some(rest.split_once("))")?.0)).collect();
    let tests = statement.split("[[").skip(1).filter_map(|rest| Some(rest.split_once("]]")?.0));
    parts.extend(tests.filter(|test| ARITHMETIC_TESTS.iter().any(|operator| test.contains(operator))));
    // The index of an array is arithmetic too.
    let expansions = statement.split("${").skip(1).filter_map(|rest| rest.split_once('['));
    parts.extend(
        expansions.filter(|(name, _)| !name.contains('}')).filter_map(|(_, rest)| Some(rest.split_once(']')?.0)),
    );
    if statement.contains("shell=true") {
        parts.push(statement);
    }
    let mut start = 0;
    for piece in statement.split_inclusive(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(".exe");
        let (before, after) = (statement.get(..start).unwrap_or_default(), statement.get(start + word.len()..));
        start += piece.len();
        let (after, is_piped_into) =
            (after.unwrap_or_default(), before.trim_end().ends_with('|') && !before.trim_end().ends_with("||"));
        let is_plain_text = || {
            ["echo ", "write-host ", "write-output "].iter().any(|verb| before.starts_with(verb))
                && !before.contains(['|', ';', '&', '('])
        };
        let takes_code = EVALUATORS.contains(&word) || (INTERPRETERS.contains(&word) && is_given_code(after));
        if takes_code && !is_plain_text() && (word != "exec" || after.starts_with('(') || before.is_empty()) {
            parts.push(after);
        }
        let reads_its_input =
            after.split_whitespace().next().is_none_or(|next| ["-", "-s", "-e", "-x"].contains(&next));
        if is_piped_into && reads_its_input && (EVALUATORS.contains(&word) || INTERPRETERS.contains(&word)) {
            parts.push(before);
        }
    }
    parts
}

/// The words of each command in a statement, also of those in `$( )`.
fn commands(statement: &str) -> Vec<Vec<&str>> {
    let mut all: Vec<Vec<&str>> = Vec::new();
    let substitutions = statement.split("$(").skip(1).filter_map(|rest| rest.split(')').next());
    for text in substitutions.chain([statement.trim_start_matches('(')]) {
        let (mut words, mut start, mut quote): (Vec<&str>, usize, Option<char>) = Default::default();
        for (at, c) in text.char_indices().chain([(text.len(), ';')]) {
            if c == '"' || c == '\'' {
                quote = if quote == Some(c) { None } else { quote.or(Some(c)) };
            }
            let ends_the_command = c == ';' || c == '|' || text.get(at..).is_some_and(|rest| rest.starts_with("&&"));
            if (quote.is_none() || at == text.len()) && (ends_the_command || c.is_ascii_whitespace()) {
                words.extend(text.get(start..at).filter(|word| !word.is_empty()));
                start = at + if c == '&' { 2 } else { 1 };
                all.extend(ends_the_command.then(|| std::mem::take(&mut words)));
            }
        }
    }
    all
}

/// The words of a command that say what it runs: its program, and the file or text that an interpreter or filter runs.
fn programs_in<'s>(words: &[&'s str], is_powershell: bool) -> Vec<&'s str> {
    let is_wrapped = words.first().is_some_and(|first| PREFIXES.contains(first));
    let is_a_prefix = |word: &&&str| {
        PREFIXES.contains(word)
            || (is_wrapped && word.starts_with('-'))
            || (assignment(word).is_some() && !word.contains('('))
    };
    let (program, arguments) = match words.get(words.iter().take_while(is_a_prefix).count()..).unwrap_or_default() {
        ["&" | "." | "source" | "start-process", program, arguments @ ..] => (*program, arguments),
        // PowerShell only gives the value of what starts with a variable.
        [program, ..] if is_powershell && program.starts_with(['$', '"', '(', '@', '[']) => return Vec::new(),
        [_, next, ..] if next.starts_with(['=', '+']) || *next == "!=" => return Vec::new(),
        [program, arguments @ ..] if !program.starts_with('-') && !program.contains(['(', '=']) => {
            (*program, arguments)
        }
        _ => return Vec::new(),
    };
    let name = bare_name(program).trim_end_matches(".exe");
    let is_chosen_whole = program.trim_start_matches('"').starts_with(['$', '!']);
    let (mut found, mut arguments) =
        (vec![if is_chosen_whole { program } else { bare_name(program) }], arguments.iter());
    while (FILTERS.contains(&name) || INTERPRETERS.contains(&name))
        && let Some(&word) = arguments.next()
    {
        match word {
            "--arg" | "--argjson" => drop(arguments.nth(1)),
            "-e" if name == "sed" => found.extend(arguments.next()),
            _ if found.len() > 1 || word.starts_with('-') || ["''", "\"\"", "\\"].contains(&word) => {}
            _ => found.push(if FILTERS.contains(&name) { word } else { bare_name(word) }),
        }
    }
    found
}

fn files_written_by<'s>(words: &[&'s str]) -> Vec<&'s str> {
    let targets = words.iter().enumerate().filter_map(|(at, word)| {
        let mut later = words.iter().skip(at + 1).copied();
        match word.trim_start_matches('>') {
            target if word.starts_with('>') && !target.is_empty() => Some(target),
            _ if word.starts_with('>') || WRITERS.contains(word) => later.find(|word| !word.starts_with('-')),
            _ => None,
        }
    });
    targets.map(bare_name).collect()
}

/// Whether an interpreter's arguments hold its code, and do not just name a file.
fn is_given_code(arguments: &str) -> bool {
    let words = arguments.trim_start_matches(".exe").split_whitespace().take(4);
    words.take_while(|word| !word.contains('.') || word.starts_with("<<")).any(|word| {
        let is_a_group_of_flags = word.len() <= 5 && word.starts_with('-') && !word.starts_with("--");
        ["-e", "-r", "-command", "/c", "/k"].contains(&word)
            || word.starts_with("<<")
            || (is_a_group_of_flags && word.ends_with('c'))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_reaches_code_is_found() {
        let is_evaluated = |script: &str| {
            evaluated_variables(script, &["PARAM_A", "PARAM_B"], &files_run(script)) == ["PARAM_A"].into()
        };
        for script in [
            "echo \"$PARAM_B\"\neval \"$PARAM_A\"",
            "docker run \"$PARAM_B\" /bin/sh -ec \"\n  make $PARAM_A\n\"",
            "echo $(( PARAM_A + 1 )) $PARAM_B",
            "if [[ $PARAM_A -gt 1 ]]; then echo $PARAM_B; fi",
            "command=\"make ${PARAM_A}\"\nbash -c \"$command\"",
            "$line = \"az $env:PARAM_A\"\nInvoke-Expression $line",
            "\"$env:PARAM_A\" | iex",
            "echo \"$PARAM_A\" | bash",
            "sudo $PARAM_A build $PARAM_B",
            "& \"$env:PARAM_A\" $env:PARAM_B",
            "awk \"{ print $PARAM_A }\"",
            "echo ${PARAM_B} [$PARAM_B] ${sizes[$PARAM_A]}",
            "cd $PARAM_B && $PARAM_A --x",
            "version=$($PARAM_A --version $PARAM_B)",
            "if CC=$PARAM_B ./tools/$PARAM_A; then make; fi",
            "ls $PARAM_B | xargs -r $PARAM_A",
            "python3 -u $PARAM_A $PARAM_B",
            "sed -i '' 's/a b/'\"$PARAM_A\"'/' $PARAM_B",
            "sed -e s/a/b/ -e \"s|c|$PARAM_A|\" $PARAM_B",
            "jq -r --arg name \"$PARAM_B\" \".$PARAM_A\" data.json",
            "echo \"make $PARAM_A\" >job\necho $PARAM_B > notes\nbash ./job",
            "cat > build.sh <<END\nmake $PARAM_A\nEND",
            "Set-Content -Path later.ps1 -Value \"make $env:PARAM_A\"",
            "ssh host <<END\nrm $PARAM_A\nEND\necho $PARAM_B",
        ] {
            assert!(is_evaluated(script), "{script}");
        }
        for script in [
            "bash build.sh -c \"$PARAM_A\"",
            "echo Source is $PARAM_A",
            "echo \"done; $PARAM_A\" > notes.txt",
            "Write-Host \"$($env:PARAM_A)\"",
            "[[ -n x && $PARAM_A == b ]]",
            "$name = $env:PARAM_A\n$name -replace 'a', 'b' | Write-Host",
            "python3 tools/$PARAM_A/check.py",
            "# eval $PARAM_A",
            "docker exec box make \"$PARAM_A\"",
            "echo \"$PARAM_A\" | python tool.py",
            "[ \"$PARAM_A\" -gt 1 ]",
        ] {
            assert!(evaluated_variables(script, &["PARAM_A"], &files_run(script)).is_empty(), "{script}");
        }
    }
}
