//! The helper that converted workflows carry in `.github/ado2gha/`. `docs/helper.md` describes it.

use std::collections::BTreeSet;

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("action/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "action.yml",
    "install.cjs",
    "lib/actions.js",
    "lib/app-service.js",
    "lib/archives.js",
    "lib/arguments.js",
    "lib/coverage.js",
    "lib/feed-credentials.js",
    "lib/find.js",
    "lib/git-bash.js",
    "lib/given-variables.js",
    "lib/logging-commands.js",
    "lib/msdeploy.js",
    "lib/programs.js",
    "lib/settings.js",
    "lib/shells.js",
    "lib/ssh.js",
    "lib/summary.js",
    "lib/test-formats.js",
    "lib/text.js",
    "lib/variables.js",
    "lib/wildcards.js",
    "lib/xdt.js",
    "lib/xml.js",
    "run.js",
    "tool.js",
    "tools/app-service.js",
    "tools/archive.js",
    "tools/assembly-info.js",
    "tools/az-pairs.js",
    "tools/check-coverage.js",
    "tools/check-response.js",
    "tools/container.js",
    "tools/copy.js",
    "tools/coverage.js",
    "tools/delete.js",
    "tools/dotnet-publish.js",
    "tools/each.js",
    "tools/exec.js",
    "tools/extract.js",
    "tools/feeds.js",
    "tools/find.js",
    "tools/first.js",
    "tools/ftp-upload.js",
    "tools/gather.js",
    "tools/manifests.js",
    "tools/one.js",
    "tools/package.js",
    "tools/prune.js",
    "tools/release-tag.js",
    "tools/replace-tokens.js",
    "tools/split.js",
    "tools/ssh-copy.js",
    "tools/ssh.js",
    "tools/static-web-app.js",
    "tools/test-results.js",
    "tools/transform.js",
    "tools/vstest.js",
    "tools/web-deploy.js",
    "tools/xcode-export-options.js",
];

/// The tools that a mapping's code calls, each as `ado2gha-tool NAME`.
pub fn tools_called_by(code: &str) -> impl Iterator<Item = String> {
    const PROGRAM: &str = "ado2gha-tool ";
    // Few scripts call it, and `contains` starts much faster than `split`.
    let calls = code.contains(PROGRAM).then(|| code.split(PROGRAM).skip(1)).into_iter().flatten();
    calls.filter_map(|rest| rest.split_whitespace().next()).map(str::to_owned)
}

/// The action and what `commands` need, each with its path from `.github/ado2gha/`.
///
/// A command is `run` or a tool's name; others are ignored.
pub fn files(commands: &BTreeSet<String>) -> Vec<(String, &'static str)> {
    let mut pending = vec!["action.yml".to_owned(), "install.cjs".to_owned()];
    for command in commands {
        let tool = format!("tools/{command}.js");
        if command == "run" {
            pending.push("run.js".to_owned());
        } else if text_of(&tool).is_some() {
            pending.extend(["tool.js".to_owned(), tool]);
        }
    }
    let mut needed = BTreeSet::new();
    while let Some(path) = pending.pop() {
        if let Some(text) = text_of(&path).filter(|_| !needed.contains(&path)) {
            pending.extend(required_by(text));
            needed.insert(path);
        }
    }
    FILES.iter().filter(|(path, _)| needed.contains(*path)).map(|&(path, text)| (path.to_owned(), text)).collect()
}

fn text_of(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(name, _)| *name == path).map(|&(_, text)| text)
}

/// The files that a script loads. Only those in `lib/` are loaded by name, so the last part of a path is enough.
fn required_by(script: &str) -> impl Iterator<Item = String> + '_ {
    script
        .split("require('.")
        .skip(1)
        .filter_map(|rest| rest.split('\'').next()?.rsplit('/').next())
        .map(|name| format!("lib/{name}.js"))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::*;

    fn paths(commands: &[&str]) -> Vec<String> {
        let commands = commands.iter().map(|&command| command.to_owned()).collect();
        files(&commands).into_iter().map(|(path, _)| path).collect()
    }

    fn files_below(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn a_command_brings_only_what_it_loads() {
        assert_eq!(paths(&["no-such-tool"]), ["action.yml", "install.cjs"]);
        assert_eq!(
            paths(&["find"]).join(" "),
            "action.yml install.cjs lib/actions.js lib/arguments.js lib/find.js lib/git-bash.js lib/wildcards.js tool.js tools/find.js"
        );
        let run = paths(&["run"]);
        assert!(run.contains(&"lib/programs.js".to_owned()) && !run.contains(&"tool.js".to_owned()));
    }

    #[test]
    fn every_file_is_embedded_with_what_it_loads() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/actions/helper/action");
        for file in files_below(&root) {
            let path = file.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            let text = text_of(&path).unwrap_or_else(|| panic!("add {path} to FILES"));
            for required in required_by(text) {
                assert!(text_of(&required).is_some(), "{path} loads {required}");
            }
        }
    }

    #[test]
    fn every_tool_that_a_mapping_calls_exists() {
        for file in files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("mappings")) {
            for call in fs::read_to_string(&file).unwrap().split("ado2gha-tool ").skip(1) {
                let name = call.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap();
                assert!(
                    text_of(&format!("tools/{name}.js")).is_some(),
                    "{} calls the unknown tool `{name}`",
                    file.display()
                );
            }
        }
    }
}
