//! Searches a whole repository for the files that depend on Azure's agent: those that print logging commands, and
//! those that read predefined variables.
//!
//! Following calls from file to file misses what a tool finds by itself. So the search argues from the other side: it
//! finds every such file, and works out which programs and which names can lead to it.

use std::sync::Arc;

use super::calls::{file_name, module_paths, script_paths};
use super::commands::{is_comment, lines_with};
use super::facts::{AZURE_PREFIXES, TextScan};
use super::reader::language_of_file;
use super::tools::{Ecosystems, ecosystem_of_file};
use crate::base::collections::{HashMap, HashSet};
use crate::base::source::{Files, ReadError};

/// Files that no program runs or fills in: documents, media, archives and other binary formats.
#[rustfmt::skip]
const NOT_SEARCHED: &[&str] = &[
    "7z", "a", "adoc", "bin", "bmp", "class", "csv", "dat", "diff", "dll", "doc", "docx", "dylib", "eot", "exe", "gif", "gz",
    "ico", "jar", "jpeg", "jpg", "lib", "lock", "log", "map", "md", "mdx", "mp3", "mp4", "npy", "npz", "nupkg", "o", "obj",
    "onnx", "ort", "otf", "patch", "pb", "pdb", "pdf", "png", "pptx", "pyc", "rst", "sarif", "snap", "so", "svg", "tar", "tgz",
    "ttf", "wasm", "wav", "webp", "whl", "woff", "woff2", "xlsx", "xz", "zip",
];
/// Sources of C and its kin. In a repository that has them they are nearly all of its text, and reading them would take
/// longer than the conversion. `docs/translation.md` states that they are not searched.
const NATIVE_SOURCES: [&str; 10] = ["c", "cc", "cpp", "cxx", "h", "hpp", "cu", "cuh", "inc", "s"];
/// Logging commands that change only how the log looks.
const COSMETIC: [&str; 6] =
    ["task.logissue", "task.issue", "task.debug", "task.setprogress", "task.logdetail", "telemetry.publish"];

/// A file that depends on Azure's agent.
#[derive(Debug, PartialEq)]
pub struct Hit {
    pub path: String,
    /// Only the predefined variables that it mentions.
    pub reads: Option<Arc<TextScan>>,
    /// Only its logging commands.
    pub prints: Option<Arc<TextScan>>,
    /// The programs that may find it by themselves, or find a file that leads to it.
    found_by: Ecosystems,
    /// Its own name, and those of the files that lead to it, in lower case.
    callers: HashSet<String>,
}

#[derive(Debug, Default)]
pub struct Search {
    hits: Vec<Arc<Hit>>,
    /// Why the search may have missed something.
    pub gap: Option<String>,
}

/// A file that is not a pipeline, and the scripts and modules that it names.
struct Caller {
    name: String,
    named: Vec<String>,
}

impl Search {
    /// `is_predefined` knows the names in the environment of Azure's own variables.
    pub fn new(files: &dyn Files, repo: Option<&str>, paths: &[String], is_predefined: fn(&str) -> bool) -> Self {
        let (mut found, mut callers, mut gap) = (Vec::new(), Vec::new(), None);
        let mut named_by_pipelines: HashSet<String> = HashSet::default();
        for path in paths {
            let name = file_name(path);
            let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
            if !is_searched(&name) {
                continue;
            }
            let text = match files.read_for_search(repo, path) {
                Ok(text) => text,
                Err(ReadError::Unreadable(why)) => {
                    gap.get_or_insert(format!("{path} cannot be read: {why}"));
                    continue;
                }
                Err(_) => continue,
            };
            if is_pipeline(ending, &text) {
                named_by_pipelines.extend(script_paths(&text).iter().map(|path| file_name(path)));
                named_by_pipelines
                    .extend(lines_with(&text, &[" -m "]).into_iter().flat_map(|(_, line)| names_in(line)));
                continue;
            }
            let (named, lines) = (names_in(&text), telling_lines(&name, &text));
            if (lines.is_empty() && named.is_empty()) || is_from_this_tool(ending, &text) {
                continue;
            }
            found.extend(Hit::new(path, &text, &lines, is_predefined));
            callers.push(Caller { name, named });
        }
        // A script that also writes GitHub's files needs no help, unless another one makes this look like Azure.
        let fakes_azure = found.iter().any(|(hit, knows_github): &(Hit, bool)| {
            !knows_github && hit.reads.as_ref().is_some_and(|reads| reads.words.contains("TF_BUILD"))
        });
        let hits = found.into_iter().filter(|(_, knows_github)| fakes_azure || !knows_github).map(|(hit, _)| hit);
        let mut callers_of: HashMap<&str, Vec<&str>> = HashMap::default();
        for caller in &callers {
            for named in caller.named.iter().filter(|named| **named != caller.name) {
                callers_of.entry(named).or_default().push(&caller.name);
            }
        }
        Self { hits: hits.map(|hit| Arc::new(hit.with_callers(&callers_of, &named_by_pipelines))).collect(), gap }
    }

    pub fn cut_short(why: String) -> Self {
        Self { hits: Vec::new(), gap: Some(why) }
    }

    /// The variables that the repository's files set.
    pub(super) fn written_names(&self) -> impl Iterator<Item = &str> {
        self.hits.iter().flat_map(|hit| &hit.prints).flat_map(|prints| &prints.writes).map(|write| write.name.as_str())
    }

    /// The hits that these programs may find, and those that a file with one of these names may lead to.
    pub fn reached<'a>(
        &'a self,
        programs: Ecosystems,
        names: &'a HashSet<String>,
    ) -> impl Iterator<Item = &'a Arc<Hit>> {
        let is_reached = move |hit: &&Arc<Hit>| {
            programs.meets(Ecosystems::ANY) || programs.meets(hit.found_by) || !hit.callers.is_disjoint(names)
        };
        self.hits.iter().filter(is_reached)
    }
}

impl Hit {
    /// The hit, if it is one, and whether the file also writes to GitHub's files itself.
    fn new(path: &str, text: &str, lines: &str, is_predefined: fn(&str) -> bool) -> Option<(Self, bool)> {
        let scan = TextScan::of_variables(lines, None);
        let azure_names: Vec<String> = scan.azure_names.into_iter().filter(|name| is_predefined(name)).collect();
        let reads = (!azure_names.is_empty()).then(|| TextScan {
            words: azure_names.iter().cloned().collect(),
            azure_names,
            tested_for_presence: scan.tested_for_presence,
            is_a_guess: true,
            ..TextScan::default()
        });
        let prints = scan
            .commands
            .iter()
            .any(|command| !COSMETIC.contains(&command.as_str()))
            .then(|| TextScan::of_variables(text, None).only_logging());
        let knows_github = prints.is_some() && ["GITHUB_ENV", "GITHUB_OUTPUT"].iter().any(|file| text.contains(file));
        let hit = Self {
            path: path.to_owned(),
            reads: reads.map(Arc::new),
            prints: prints.map(Arc::new),
            found_by: Ecosystems::NONE,
            callers: HashSet::default(),
        };
        (hit.reads.is_some() || hit.prints.is_some()).then_some((hit, knows_github))
    }

    fn with_callers(mut self, callers_of: &HashMap<&str, Vec<&str>>, named_by_pipelines: &HashSet<String>) -> Self {
        let own_name = file_name(&self.path);
        // Each name comes with whether it, or a file between it and the hit, is a script that a pipeline starts.
        let mut pending = vec![(own_name.as_str(), false)];
        let mut seen: HashSet<(&str, bool)> = HashSet::default();
        while let Some((name, is_for_pipelines)) = pending.pop() {
            let is_for_pipelines = is_for_pipelines || named_by_pipelines.contains(name);
            if !seen.insert((name, is_for_pipelines)) {
                continue;
            }
            // Many files mention such a script in passing. A tool gets to it only through a build file.
            if !is_for_pipelines || is_a_build_file(name) {
                self.found_by |= ecosystem_of_file(name);
            }
            self.callers.insert(name.to_owned());
            pending.extend(callers_of.get(name).into_iter().flatten().map(|caller| (*caller, is_for_pipelines)));
        }
        self
    }
}

pub(super) fn is_searched(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    !NOT_SEARCHED.contains(&ending)
        && !NATIVE_SOURCES.contains(&ending)
        && (ending != "txt" || name == "cmakelists.txt")
}

fn is_a_build_file(name: &str) -> bool {
    const NAMES: [&str; 9] = [
        "package.json",
        "makefile",
        "setup.py",
        "tox.ini",
        "noxfile.py",
        "pom.xml",
        "rakefile",
        "fastfile",
        "justfile",
    ];
    NAMES.contains(&name)
        || ["proj", ".props", ".targets", ".gradle", ".kts", ".mk"].iter().any(|ending| name.ends_with(ending))
}

/// The lines that may hold a logging command or a predefined variable.
fn telling_lines(name: &str, text: &str) -> String {
    let needles: Vec<&str> = ["vso[", "#vso"].into_iter().chain(AZURE_PREFIXES).collect();
    let mut lines = lines_with(text, &needles);
    // On Windows, names in the environment have no letter case.
    let is_for_msbuild = ["proj", ".props", ".targets"].iter().any(|ending| name.ends_with(ending));
    if language_of_file(name).is_some() && !name.ends_with(".py") || is_for_msbuild {
        let upper_case = text.to_ascii_uppercase();
        let found = lines_with(&upper_case, &AZURE_PREFIXES).into_iter();
        lines.extend(found.filter_map(|(start, line)| Some((start, text.get(start..start + line.len())?))));
    }
    lines.into_iter().filter(|(_, line)| !is_comment(line)).flat_map(|(_, line)| [line, "\n"]).collect()
}

/// The names of the scripts and modules that a text calls.
fn names_in(text: &str) -> Vec<String> {
    script_paths(text).iter().chain(&module_paths(text)).map(|path| file_name(path)).collect()
}

/// A pipeline, a template or a workflow. What it holds is converted or not run at all.
pub(super) fn is_pipeline(ending: &str, text: &str) -> bool {
    const KEYS: [&str; 9] =
        ["steps:", "jobs:", "stages:", "phases:", "extends:", "variables:", "parameters:", "runs:", "trigger:"];
    match ending {
        "yml" | "yaml" => text.lines().any(|line| {
            KEYS.iter().any(|key| line.trim_start().starts_with(key) && line.len() - line.trim_start().len() <= 2)
        }),
        "json" => text.contains("\"inputs\"") && ["\"task\"", "\"taskId\""].iter().any(|key| text.contains(key)),
        _ => false,
    }
}

/// A record or a report of an earlier conversion, which quotes the pipelines.
pub(super) fn is_from_this_tool(ending: &str, text: &str) -> bool {
    ["json", "html"].contains(&ending) && text.contains("ado2gha")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::MemoryFiles;
    use crate::scripts::quoting::Language;

    const SETS: &str = "echo '##vso[task.setvariable variable=a]1'";

    fn reached(files: &[(&str, &str)], script: &str) -> Vec<String> {
        let paths: Vec<String> = files.iter().map(|(path, _)| (*path).to_owned()).collect();
        let search = Search::new(&MemoryFiles::new(files), None, &paths, |name| name == "BUILD_REASON");
        let programs = TextScan::new(script, Some(Language::Bash)).runs;
        search.reached(programs, &HashSet::default()).map(|hit| hit.path.clone()).collect()
    }

    #[test]
    fn a_tool_reaches_its_own_files_and_the_scripts_that_they_name() {
        let files = [
            ("web/package.json", "{\"scripts\": {\"build\": \"sh outer.sh\"}}"),
            ("web/outer.sh", "./inner.sh"),
            ("web/inner.sh", SETS),
            ("tests/conftest.py", "os.environ['BUILD_REASON']"),
            ("alone.sh", SETS),
        ];
        assert_eq!(reached(&files, "cd web && npm run build"), ["web/inner.sh"]);
        assert_eq!(reached(&files, "pytest"), ["tests/conftest.py"]);
        assert_eq!(reached(&files, "echo hello"), [""; 0]);
        assert_eq!(reached(&files, "for f in *; do $f; done").len(), 3);
    }

    #[test]
    fn pipelines_documents_and_scripts_that_know_github_are_no_hits() {
        let files = [
            ("ci.yml", "steps:\n- bash: echo '##vso[task.complete result=Failed]' $BUILD_REASON"),
            ("README.md", SETS),
            ("both.sh", "echo '##vso[task.setvariable variable=a]1'; echo a=1 >> $GITHUB_ENV"),
            ("warn.sh", "echo '##vso[task.logissue type=warning]x' $BUILD_TYPE"),
        ];
        assert_eq!(reached(&files, "for f in *; do $f; done"), [""; 0]);
    }
}
