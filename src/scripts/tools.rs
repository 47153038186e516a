//! Which files of the repository a script may run or read without naming them.
//!
//! `pytest` finds Python files by itself, and `dotnet build` project files, but neither runs a shell script that no
//! file names. So programs and files are sorted into ecosystems, and a program reaches the files of its own.

use std::ops::{BitOr, BitOrAssign};

use super::calls::SCRIPT_ENDINGS;
use super::commands::{after_last, code_only, is_comment, lines_with, simple_commands, words_between};
use super::quoting::Language;
use crate::azure::expr::HOLE;
use crate::base::collections::HashSet;

/// A set of ecosystems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ecosystems(u16);

impl Ecosystems {
    pub const NONE: Self = Self(0);
    /// Files of no particular tool, such as settings and manifests. Any program may read them.
    pub const DATA: Self = Self(1);
    const PYTHON: Self = Self(1 << 1);
    const NODE: Self = Self(1 << 2);
    const DOTNET: Self = Self(1 << 3);
    const JVM: Self = Self(1 << 4);
    const NATIVE: Self = Self(1 << 5);
    const DOCKER: Self = Self(1 << 6);
    const RUBY: Self = Self(1 << 7);
    const PESTER: Self = Self(1 << 8);
    const CONDA: Self = Self(1 << 9);
    /// The script works out at run time what to run, so it may be any file.
    pub const ANY: Self = Self(1 << 15);

    /// For code that the converter wrote, which runs the tools that it names and picks no scripts of its own.
    pub fn of_known_tools(self) -> Self {
        let tools = Self(self.0 & !Self::ANY.0);
        if tools == Self::DATA { Self::NONE } else { tools }
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Ecosystems {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Ecosystems {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

fn ecosystem_of_program(program: &str) -> Ecosystems {
    match program {
        "pytest" | "unittest" | "tox" | "nox" | "poetry" | "hatch" | "pdm" | "uv" | "pipenv" | "coverage"
        | "invoke" | "behave" | "cibuildwheel" | "ansible-playbook" => Ecosystems::PYTHON,
        "npm" | "npx" | "yarn" | "pnpm" | "bun" | "gulp" | "grunt" | "jest" | "ng" | "rush" | "lerna" => {
            Ecosystems::NODE
        }
        "dotnet" | "msbuild" | "dotnet-publish" | "vstest" | "nuke" | "cake" => Ecosystems::DOTNET,
        "gradle" | "gradlew" | "mvn" | "mvnw" | "sbt" | "ant" => Ecosystems::JVM,
        "make" | "nmake" | "cmake" | "ctest" | "ninja" | "meson" | "cargo" | "go" | "xcodebuild" | "bazel" => {
            Ecosystems::NATIVE
        }
        "docker" | "docker-compose" | "podman" => Ecosystems::DOCKER,
        "rake" | "bundle" | "fastlane" | "rspec" | "pod" => Ecosystems::RUBY,
        "invoke-pester" | "invoke-build" | "invoke-psake" => Ecosystems::PESTER,
        "conda-build" | "rattler-build" => Ecosystems::CONDA,
        _ => Ecosystems::NONE,
    }
}

/// The programs that may find this file by themselves. `name` is its name in lower case.
pub fn ecosystem_of_file(name: &str) -> Ecosystems {
    match name.rsplit('.').next().unwrap_or(name) {
        _ if ["package.json", ".npmrc"].contains(&name) => Ecosystems::NODE,
        _ if ["pyproject.toml", "tox.ini", "setup.cfg"].contains(&name) => Ecosystems::PYTHON,
        _ if ["pom.xml", "build.xml"].contains(&name) => Ecosystems::JVM,
        _ if ["makefile", "cmakelists.txt"].contains(&name) => Ecosystems::NATIVE,
        _ if name.contains("dockerfile") || name.contains("compose.") => Ecosystems::DOCKER,
        _ if ["rakefile", "fastfile", "podfile"].contains(&name) => Ecosystems::RUBY,
        _ if [".tests.ps1", ".build.ps1", "psakefile.ps1"].iter().any(|end| name.ends_with(end)) => Ecosystems::PESTER,
        _ if ["build.sh", "bld.bat"].contains(&name) => Ecosystems::CONDA,
        "sh" | "bash" | "ps1" | "psm1" | "cmd" | "bat" | "pl" => Ecosystems::NONE,
        "py" => Ecosystems::PYTHON,
        "js" | "mjs" | "cjs" | "ts" | "mts" | "jsx" | "tsx" => Ecosystems::NODE,
        "cs" | "fs" | "fsx" | "vb" | "cake" | "props" | "targets" | "nuspec" | "runsettings" => Ecosystems::DOTNET,
        ending if ending.ends_with("proj") => Ecosystems::DOTNET,
        "java" | "kt" | "kts" | "gradle" | "groovy" | "scala" | "sbt" => Ecosystems::JVM,
        "m" | "mm" | "swift" | "rs" | "go" | "mk" | "cmake" => Ecosystems::NATIVE,
        "rb" => Ecosystems::RUBY,
        _ => Ecosystems::DATA,
    }
}

/// Commands that run no file of the repository, and fill none in from the environment.
#[rustfmt::skip]
const INERT: &[&str] = &[
    ":", "7z", "[", "[[", "]", "apt", "apt-get", "awk", "az", "base64", "basename", "break", "brew", "case", "cat", "catch",
    "cd", "chmod", "choco", "chown", "continue", "copy", "cp", "curl", "cut", "date", "declare", "del", "df", "diff", "dir",
    "dirname", "done", "du", "echo", "echo.", "elseif", "endlocal", "esac", "exit", "export", "false", "fi", "finally",
    "find", "for", "foreach", "function", "gh", "git", "goto", "grep", "head", "jq", "kubectl", "ln", "local", "ls", "md",
    "mkdir", "move", "mv", "param", "popd", "printenv", "printf", "pushd", "pwd", "rd", "read", "return", "rm", "rmdir",
    "robocopy", "sed", "set", "setlocal", "shift", "sleep", "sort", "switch", "tail", "tar", "tee", "test", "throw", "touch",
    "tr", "tree", "true", "try", "type", "uname", "unset", "unzip", "wait", "wc", "wget", "which", "xcopy", "zip",
];
/// Commands that run the file that their first argument names.
const RUNNERS: [&str; 11] =
    ["bash", "sh", "zsh", "source", ".", "call", "pwsh", "powershell", "python", "python3", "node"];

/// The ecosystems whose files a text may reach. `language` is `None` for a file that is no script of a known shell.
pub fn ecosystems_run(text: &str, language: Option<Language>) -> Ecosystems {
    let is_shell = language.is_some_and(|language| language != Language::Python);
    if language == Some(Language::Python)
        && !["subprocess", "os.system", "import_module", "runpy"].iter().any(|call| text.contains(call))
    {
        return Ecosystems::NONE;
    }
    let text = text.to_ascii_lowercase();
    let mut reached = if is_shell { Ecosystems::NONE } else { Ecosystems::DATA };
    for line in text.lines().filter(|line| !is_comment(line)) {
        reached |= named_in(line);
    }
    if reached != Ecosystems::NONE {
        reached |= Ecosystems::DATA;
    }
    if let Some(language) = language.filter(|_| is_shell) {
        let listed = listed_variables(&text);
        for words in simple_commands(&code_only(language, &text)) {
            reached |= run_by(&words, language, &listed);
        }
    }
    reached
}

fn program_name(word: &str) -> &str {
    let name = after_last(word, |byte| matches!(byte, b'/' | b'\\'));
    match name.split_at_checked(name.len().saturating_sub(4)) {
        Some((stem, ".exe" | ".cmd" | ".bat")) => stem,
        _ => name,
    }
}

/// The ecosystems of the tools that a line mentions, wherever in it they stand.
fn named_in(line: &str) -> Ecosystems {
    let ends_a_word = |byte: u8| {
        byte.is_ascii_whitespace()
            || matches!(byte, b'"' | b'\'' | b'`' | b';' | b'|' | b'&' | b'(' | b')' | b'[' | b']' | b',' | b'@')
    };
    let words = words_between(line, ends_a_word).map(|(_, word)| word);
    let (mut reached, mut previous, mut is_pip) = (Ecosystems::NONE, "", false);
    for word in words {
        let program = program_name(word);
        is_pip |= program.starts_with("pip");
        let builds_a_package =
            is_pip && (word == "." || word == "-e" || word.starts_with("./") || previous == "pip" && word == "wheel");
        if builds_a_package || (previous == "-m" && word == "build") {
            reached |= Ecosystems::PYTHON;
        }
        if ["conda", "mamba"].contains(&previous) && word.ends_with("build") {
            reached |= Ecosystems::CONDA | Ecosystems::PYTHON;
        }
        reached |= ecosystem_of_program(program);
        previous = program;
    }
    reached
}

/// What one simple command reaches, apart from the scripts and tools that it names.
fn run_by(words: &[&str], language: Language, listed: &HashSet<&str>) -> Ecosystems {
    let is_assignment = |word: &&&str| word.contains('=') && language == Language::Bash;
    let words: Vec<&str> = words.iter().skip_while(is_assignment).copied().collect();
    let Some((first, arguments)) = words.split_first() else { return Ecosystems::NONE };
    let program = program_name(first.trim_start_matches('@'));
    let is_a_runner = RUNNERS.contains(&program);
    if language == Language::PowerShell {
        if let Some(at) = words.iter().take(2).position(|word| word.ends_with('=')) {
            let value = words.get(at + 1..).filter(|value| !value.iter().take(2).any(|word| word.ends_with('=')));
            return run_by(value.unwrap_or_default(), language, listed);
        }
        let is_a_cmdlet = first.contains('-')
            && !first.contains(['.', '/', '\\'])
            && !["invoke-expression", "start-process", "invoke-command"].contains(first);
        if !is_a_runner
            && (is_a_cmdlet || !first.starts_with(|c: char| c.is_alphabetic() || "./\\".contains(c) || c == HOLE))
        {
            return Ecosystems::NONE;
        }
    }
    if language == Language::Cmd
        && let Some(at) = arguments.iter().position(|word| *word == "do")
    {
        return run_by(arguments.get(at + 1..).unwrap_or_default(), language, listed);
    }
    let hands_files_on = ["xargs", "-exec", "-execdir", "parallel"].iter().any(|word| words.contains(word))
        && words.iter().zip(arguments).any(|(before, word)| {
            RUNNERS.contains(&program_name(word)) || (before.starts_with("-exec") && word.starts_with(['{', '.']))
        });
    let runs_inline_code = is_a_runner
        && arguments
            .iter()
            .take_while(|word| word.starts_with('-'))
            .any(|word| ["-c", "-m", "-e", "-command", "-"].contains(word));
    let file = if is_a_runner { arguments.iter().find(|word| !word.starts_with(['-', '<'])) } else { Some(first) };
    let name = file.filter(|_| !runs_inline_code).map_or("", |file| file.rsplit(['/', '\\']).next().unwrap_or(file));
    let is_script = SCRIPT_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let is_computed = name.contains(['$', '%', '*', HOLE]);
    let is_chosen_at_run_time =
        is_computed && (is_script || (is_a_runner && name.contains(HOLE)) || comes_from_a_list(name, listed));
    if hands_files_on || is_chosen_at_run_time || program == "run-parts" {
        Ecosystems::ANY
    } else if INERT.contains(&program) || (is_script && !is_computed) {
        Ecosystems::NONE
    } else {
        Ecosystems::DATA
    }
}

/// The variables of loops, and those that are set from a search for scripts. The value of any other variable is
/// written somewhere, and a path in it is followed from there.
fn listed_variables(script: &str) -> HashSet<&str> {
    let mut names = HashSet::default();
    for (_, line) in lines_with(script, &["for", "read ", "*"]) {
        let words: Vec<&str> =
            line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
        for window in words.windows(3) {
            if let ["for" | "foreach", name, "in"] | ["read", "r", name] | ["read", name, _] = window {
                names.insert(*name);
            }
        }
        if line.contains('=') && line.contains('*') && SCRIPT_ENDINGS.iter().any(|ending| line.contains(ending)) {
            names.extend(words.first());
        }
    }
    names
}

/// `$_` is the item of a pipeline in PowerShell, and `%%f` that of a loop in cmd.
fn comes_from_a_list(word: &str, listed: &HashSet<&str>) -> bool {
    let variable = word.rsplit_once(['$', '%']).and_then(|(_, rest)| rest.split(['.', '%', '"']).next());
    word.starts_with("%%") || variable.is_some_and(|name| name == "_" || listed.contains(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_reaches_what_its_programs_find_by_themselves() {
        use Language::*;
        for (language, script, reached) in [
            (Bash, "echo 'a; b' && cd x\n./build.sh --all", Ecosystems::NONE),
            (Bash, "x=$(envsubst < a.yaml)", Ecosystems::DATA),
            (Bash, "CI=1 python -m pytest", Ecosystems::DATA | Ecosystems::PYTHON),
            (Bash, "for f in ci/*; do \"$f\"; done", Ecosystems::ANY),
            (Bash, "for v in 1 2; do $PYTHON -m venv $v; done", Ecosystems::DATA),
            (Bash, "bash \"ci/$name.sh\"", Ecosystems::ANY),
            (Bash, "find ci -name '*.sh' -exec bash {} \\;", Ecosystems::ANY),
            (PowerShell, "$a = Get-Date\nif ($a) { Write-Host \"$a\" }", Ecosystems::NONE),
            (PowerShell, "Get-ChildItem ci | ForEach-Object { & $_.FullName }", Ecosystems::ANY),
            (Cmd, "for %%f in (ci\\*.cmd) do call %%f", Ecosystems::ANY),
        ] {
            let found = ecosystems_run(script, Some(language));
            assert_eq!(if found.meets(Ecosystems::ANY) { Ecosystems::ANY } else { found }, reached, "{script}");
        }
    }
}
