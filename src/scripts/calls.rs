//! Finds the paths of the files that a script may run.

use super::commands::{after_last, is_comment, lines_with};
use crate::azure::expr::HOLE;
use crate::base::collections::IndexSet;

pub const SCRIPT_ENDINGS: [&str; 13] =
    [".sh", ".bash", ".ps1", ".psm1", ".psd1", ".cmd", ".bat", ".py", ".js", ".mjs", ".cjs", ".rb", ".pl"];
/// Tools, and the files in the working directory from which they may read variables or print logging commands.
const TOOL_FILES: [(&[&str], &[&str]); 8] = [
    (&["npm", "yarn", "pnpm"], &["package.json"]),
    (&["make"], &["Makefile"]),
    (&["dotnet", "msbuild", "dotnet-publish"], &["Directory.Build.props", "Directory.Build.targets"]),
    (&["gradle", "./gradlew"], &["build.gradle", "build.gradle.kts"]),
    (&["mvn", "./mvnw"], &["pom.xml"]),
    (&["compose", "docker-compose"], &["docker-compose.yml", "compose.yaml"]),
    (&["tox", "nox"], &["tox.ini", "noxfile.py"]),
    (&["rake", "fastlane"], &["Rakefile", "fastlane/Fastfile"]),
];
/// Text in quotes that is longer than this is not taken for a path with spaces in it.
const LONGEST_QUOTED_PATH: usize = 200;

/// The build files of the tools that a script calls.
pub fn tool_files(text: &str) -> Vec<String> {
    let mut is_called = [false; TOOL_FILES.len()];
    let words = text.split_ascii_whitespace();
    for word in words.filter(|word| word.starts_with(|c: char| c.is_ascii_lowercase() || c == '.')) {
        for ((tools, _), is_called) in TOOL_FILES.iter().zip(&mut is_called) {
            *is_called |= tools.contains(&word);
        }
    }
    let called = TOOL_FILES.iter().zip(is_called).filter(|(_, is_called)| *is_called);
    called.flat_map(|((_, files), _)| *files).map(|file| (*file).to_owned()).collect()
}

/// The words that look like the path of a script. Where a path starts with a variable, only its end is given.
pub fn script_paths(text: &str) -> Vec<String> {
    let is_in_a_path = |c: char| c.is_alphanumeric() || matches!(c, '.' | '/' | '\\' | '_' | '-' | ':');
    let (mut words, mut quoted): (Vec<&str>, Vec<&str>) = Default::default();
    for dot in memchr::memchr_iter(b'.', text.as_bytes()) {
        let rest = text.get(dot..).unwrap_or_default();
        if !matches!(rest.as_bytes().get(1), Some(b's' | b'b' | b'p' | b'c' | b'j' | b'm' | b'r')) {
            continue;
        }
        let length = rest.bytes().skip(1).take_while(u8::is_ascii_alphanumeric).count();
        for ending in SCRIPT_ENDINGS.iter().filter(|ending| rest.get(..=length) == Some(**ending)) {
            let (before, after) = text.split_at(dot + ending.len());
            if is_in_a_comment(before) {
                continue;
            }
            if !after.starts_with(is_in_a_path) {
                words.extend(before.rsplit(|c| !is_in_a_path(c)).next().filter(|word| is_script(word)));
            }
            if after.is_empty() || after.starts_with(['\'', '"']) {
                let in_quotes = before.rsplit(['\'', '"']).next().filter(|path| is_path_with_spaces(path));
                quoted.extend(in_quotes.and_then(|path| path.rsplit(HOLE).next()));
            }
        }
    }
    let paths: IndexSet<String> = words.into_iter().chain(quoted).map(|word| word.replace('\\', "/")).collect();
    paths.into_iter().collect()
}

fn is_in_a_comment(before: &str) -> bool {
    const LONGEST_COMMENT: usize = 500;
    let near = before.get(before.floor_char_boundary(before.len().saturating_sub(LONGEST_COMMENT))..).unwrap_or(before);
    let line = if near.len() == before.len() {
        near.rsplit('\n').next()
    } else {
        near.rsplit_once('\n').map(|(_, line)| line)
    };
    line.is_some_and(|line| is_comment(line) || line.trim_start().starts_with("// "))
}

/// The files without a script's ending that a shell script runs, as in `./configure` or `source .env`.
pub fn program_paths(text: &str) -> Vec<String> {
    let starts_a_command =
        |previous: &str| ["", "&&", "then", "do", "sudo"].contains(&previous) || previous.ends_with(';');
    paths_after(text, |previous, word| {
        ["source", "bash", "sh"].contains(&previous)
            || (word.starts_with("./") && (previous == "." || starts_a_command(previous)))
    })
}

/// The files that a shell script reads, as in `envsubst < app.yaml`.
pub fn input_paths(text: &str) -> Vec<String> {
    paths_after(text, |previous, _| ["<", "cat", ".", "Get-Content", "type"].contains(&previous))
}

/// `is_a_path` is given the word before, and the word.
fn paths_after(text: &str, is_a_path: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let mut paths: IndexSet<String> = IndexSet::default();
    for line in text.lines().filter(|line| !is_comment(line)) {
        let mut previous = "";
        for word in line.split_whitespace() {
            if is_a_path(previous, word) {
                let path = word.rsplit([HOLE, '(', '<']).next().unwrap_or(word).trim_matches(['"', '\'', ')', ';']);
                let is_plain = path.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
                if is_plain && path.contains(char::is_alphabetic) && !path.starts_with('-') && !is_script(path) {
                    paths.insert(path.to_owned());
                }
            }
            previous = after_last(word, |byte| byte == b'(');
        }
    }
    paths.into_iter().collect()
}

/// The plain words, in lower case, on the lines that call one of these functions.
pub fn arguments_of(text: &str, functions: &[&str]) -> Vec<String> {
    let words_of = |line: &'_ str| -> Vec<String> {
        let words: Vec<&str> = line.split(|c: char| c.is_whitespace() || "\"'(),;=".contains(c)).collect();
        let is_called = |word: &&str| functions.iter().any(|function| word.rsplit('.').next() == Some(function));
        words.iter().skip_while(|word| !is_called(word)).skip(1).map(|word| word.to_lowercase()).collect()
    };
    lines_with(text, functions)
        .into_iter()
        .filter(|(_, line)| !is_comment(line))
        .flat_map(|(_, line)| words_of(line))
        .collect()
}

/// The names of the files that a script may write with a redirection, `tee` or a cmdlet.
pub fn written_names(text: &str) -> Vec<String> {
    const WRITERS: [&str; 7] = ["tee ", "Out-File", "Set-Content", "Add-Content", "WriteAll", "open(", ">"];
    let lines = lines_with(text, &WRITERS).into_iter().filter(|(_, line)| !is_comment(line));
    let targets = lines.filter_map(|(_, line)| {
        let start = WRITERS.iter().find_map(|writer| line.find(writer))?;
        line.get(start..)
    });
    let words = targets.flat_map(|target| target.split(|c: char| c.is_whitespace() || "<>\"'(),;".contains(c)).skip(1));
    words.filter(|word| word.contains(char::is_alphabetic)).map(file_name).collect()
}

/// The name by which other files know a file, in lower case. A package goes by its folder's name, and all of
/// JavaScript's endings count as one, since `require` leaves them out.
pub fn file_name(path: &str) -> String {
    let mut segments = path.rsplit(['/', '\\', HOLE]);
    let name = segments.next().unwrap_or(path).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let ending = match ending {
        "js" | "mjs" | "cjs" | "ts" => "js",
        "py" => "py",
        _ => return name,
    };
    let is_a_package = matches!(stem, "__init__" | "__main__" | "index");
    let package = if is_a_package { segments.next().map(str::to_lowercase) } else { None };
    [package.as_deref().unwrap_or(stem), ".", ending].concat()
}

pub fn is_script(word: &str) -> bool {
    let ending = word.rfind('.').filter(|dot| *dot > 0).and_then(|dot| word.get(dot..));
    ending.is_some_and(|ending| SCRIPT_ENDINGS.contains(&ending)) && !word.contains("://")
}

fn is_path_with_spaces(text: &str) -> bool {
    text.len() < LONGEST_QUOTED_PATH && text.contains(' ') && !text.contains('\n') && is_script(text)
}

/// The files that a text may mean by the modules that it imports, in Python, JavaScript, Ruby or PowerShell.
pub fn module_paths(text: &str) -> Vec<String> {
    let lines = lines_with(text, &["import", "Import-Module", " -m ", "require", "from '", "from \""]);
    lines.into_iter().filter(|(_, line)| !is_comment(line)).flat_map(|(_, line)| imported_by(line)).collect()
}

fn imported_by(line: &str) -> Vec<String> {
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')'))
        .filter(|word| !word.is_empty())
        .collect();
    let python = |module: &str| module.trim_start_matches('.').replace('.', "/");
    let is_a_name = |word: &&&str| word.chars().all(|c| c.is_alphanumeric() || "._".contains(c)) && **word != "as";
    let quoted =
        |word: &str| Some(word.strip_prefix(['"', '\''])?.trim_end_matches(';').strip_suffix(['"', '\''])?.to_owned());
    let required = words.windows(2).filter_map(|pair| match pair {
        ["require_relative", module] => Some(vec![format!("{}.rb", quoted(module)?)]),
        [call, module] if call.ends_with("require") || ["from", "import"].contains(call) => {
            let module = quoted(module).filter(|module| module.starts_with('.'))?;
            Some([".js", ".cjs", ".mjs", ".ts", "/index.js"].map(|ending| format!("{module}{ending}")).to_vec())
        }
        _ => None,
    });
    let required: Vec<String> = required.flatten().collect();
    match words.as_slice() {
        _ if !required.is_empty() => required,
        ["import", modules @ ..] if !line.contains(['"', '\'', ';']) => modules
            .iter()
            .take_while(is_a_name)
            .flat_map(|module| [".py", "/__init__.py"].map(|end| python(module) + end))
            .collect(),
        ["from", package, "import", names @ ..] => {
            // What is imported from a package may be a module of it, and those are named in lower case.
            let package = python(package);
            let modules = names.iter().take_while(is_a_name).filter(|name| !name.contains(char::is_uppercase));
            let modules = modules.map(|name| format!("{package}/{name}.py"));
            [format!("{package}.py"), format!("{package}/__init__.py")].into_iter().chain(modules).collect()
        }
        ["Import-Module", module, ..] => vec![format!("{}.psm1", module.trim_matches(['"', '\'']).replace('\\', "/"))],
        _ => {
            let modules = words.windows(3).filter_map(|call| match call {
                [program, "-m", module] if program.to_lowercase().contains("python") || program.contains(HOLE) => {
                    Some(python(module))
                }
                _ => None,
            });
            modules.flat_map(|module| [format!("{module}.py"), format!("{module}/__main__.py")]).collect()
        }
    }
}
