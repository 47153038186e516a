//! Follows calls from script to script. Each text is analysed once, however many steps and pipelines run it.

use std::sync::Arc;

use super::audience::{is_a_pipelines_own_name, only_for_pipelines};
use super::calls::file_name;
use super::facts::TextScan;
use super::quoting::Language;
use super::search::Search;
use super::tools::Ecosystems;
use crate::base::cache::Cache;
use crate::base::collections::{HashMap, HashSet};
use crate::base::source::{Files, ReadError, SourceFile, folder_of, join_path};

/// Shared by all the pipelines of a run, which read the same [`Files`].
#[derive(Default)]
pub struct ScriptReader {
    texts: Cache<(Language, String), Arc<TextScan>>,
    /// By the file's name.
    files: Cache<String, Arc<TextScan>>,
    /// What a file calls directly, by its name.
    callees: Cache<(String, SearchPath), Arc<Reached>>,
    reached: Cache<(Calls, SearchPath), Arc<Reached>>,
    listings: Cache<Option<String>, Arc<Listing>>,
    searches: Cache<Option<String>, Arc<Search>>,
    only_for_pipelines: Cache<(), Arc<HashSet<String>>>,
    /// By the file's name and a word in lower case.
    mentions: Cache<(String, String), bool>,
}

/// Where the paths in a step's scripts may count from.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct SearchPath {
    /// The step's working directory, or as much of its end as is known.
    pub working_directory: String,
    /// The other repositories that the pipeline may check out.
    pub repos: Vec<String>,
}

/// The paths that a text names.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Calls {
    /// Scripts that a shell runs. One that is not at its path is looked for by its name, as after a `cd`.
    pub scripts: Vec<String>,
    /// Modules and other files, which may well come from outside the repository.
    pub others: Vec<String>,
    /// The files that the tools which it calls read from the working directory.
    pub build_files: Vec<String>,
    /// The text changes its folder, so a script at a path may not be the one that it means.
    pub changes_folder: bool,
}

#[derive(Clone)]
pub struct ScriptFile {
    pub source: Arc<SourceFile>,
    pub scan: Arc<TextScan>,
}

/// What some calls lead to.
#[derive(Default)]
pub struct Reached {
    pub files: Vec<ScriptFile>,
    /// The scripts that the first text calls, and that are in no repository.
    pub absent: Vec<String>,
    /// The names of the files that were called at any depth, and not found at their path.
    pub unresolved: HashSet<String>,
    /// What the programs that the files start may find by themselves.
    pub runs: Ecosystems,
    /// Why a script that is there could not be read.
    pub gap: Option<String>,
}

/// Every file of a repository.
struct Listing {
    /// `Err` says why they could not all be listed.
    paths: Result<Vec<String>, String>,
    by_name: HashMap<String, Vec<usize>>,
}

/// The shell or interpreter of a file, by its name in lower case.
pub fn language_of_file(name: &str) -> Option<Language> {
    match name.rsplit_once('.')?.1 {
        "sh" | "bash" => Some(Language::Bash),
        "ps1" | "psm1" => Some(Language::PowerShell),
        "cmd" | "bat" => Some(Language::Cmd),
        "py" => Some(Language::Python),
        _ => None,
    }
}

fn language_of(file: &SourceFile) -> Option<Language> {
    let first_line = file.text.lines().next().filter(|line| line.starts_with("#!"));
    let is_for_a_shell = first_line.is_some_and(|line| line.contains("bash") || line.contains("/sh"));
    language_of_file(&file.path.to_lowercase()).or(is_for_a_shell.then_some(Language::Bash))
}

impl ScriptReader {
    pub fn text(&self, language: Language, text: String) -> Arc<TextScan> {
        let key = (language, text);
        self.texts.get(&key, || Arc::new(TextScan::new(&key.1, Some(language))))
    }

    /// Depth first, so that files come in about the order in which they run.
    pub fn follow(&self, files: &dyn Files, calls: Calls, search: SearchPath) -> Arc<Reached> {
        let key = (calls, search);
        self.reached.get(&key, || {
            let (calls, search) = &key;
            let mut reached = self.resolve(files, calls, search, None);
            let mut pending: Vec<ScriptFile> = reached.files.drain(..).rev().collect();
            let mut seen = HashSet::default();
            while let Some(file) = pending.pop() {
                if seen.insert(Arc::as_ptr(&file.scan)) {
                    let callees = self.callees(files, &file, search);
                    pending.extend(callees.files.iter().cloned());
                    reached.unresolved.extend(callees.unresolved.iter().cloned());
                    reached.gap = reached.gap.or_else(|| callees.gap.clone());
                    reached.runs |= file.scan.runs;
                    reached.files.push(file);
                }
            }
            Arc::new(reached)
        })
    }

    /// The files of a repository that depend on Azure's agent. The first call reads the whole repository.
    pub fn search(&self, files: &dyn Files, repo: Option<&str>, is_predefined: fn(&str) -> bool) -> Arc<Search> {
        self.searches.get(&repo.map(str::to_lowercase), || {
            Arc::new(match &self.listing(files, repo).paths {
                Ok(paths) => Search::new(files, repo, paths, is_predefined),
                Err(why) => Search::cut_short(why.clone()),
            })
        })
    }

    /// Whether a variable that a file of the repository sets is read by pipelines, and by nothing else in it.
    pub fn is_only_for_pipelines(&self, files: &dyn Files, name: &str, is_predefined: fn(&str) -> bool) -> bool {
        let find = || {
            let search = self.search(files, None, is_predefined);
            let names = search.written_names().filter(|name| is_a_pipelines_own_name(name)).map(str::to_lowercase);
            let listing = self.listing(files, None);
            Arc::new(only_for_pipelines(files, listing.paths.as_deref().unwrap_or_default(), names.collect()))
        };
        is_a_pipelines_own_name(name) && self.only_for_pipelines.get(&(), find).contains(&name.to_lowercase())
    }

    /// Whether the file holds this word in any letter case.
    pub fn mentions(&self, file: &SourceFile, word: &str) -> bool {
        let key = (file.name(), word.to_lowercase());
        self.mentions.get(&key, || file.text.to_ascii_lowercase().contains(&key.1))
    }

    /// Whether the repository being converted has a file of exactly this name, in any folder.
    pub fn has_file_named(&self, files: &dyn Files, name: &str) -> bool {
        self.listing(files, None).named(name).any(|path| path.rsplit('/').next() == Some(name))
    }

    /// The files of the repository being converted that pass the test; none if they could not all be listed.
    pub fn paths_where(&self, files: &dyn Files, test: impl Fn(&str) -> bool) -> Vec<String> {
        self.listing(files, None).paths.iter().flatten().filter(|path| test(path)).cloned().collect()
    }

    fn listing(&self, files: &dyn Files, repo: Option<&str>) -> Arc<Listing> {
        self.listings.get(&repo.map(str::to_lowercase), || {
            let paths = files.all_paths(repo);
            let mut by_name: HashMap<String, Vec<usize>> = HashMap::default();
            for (index, path) in paths.iter().flatten().enumerate() {
                by_name.entry(last_segment(path)).or_default().push(index);
            }
            Arc::new(Listing { paths, by_name })
        })
    }

    fn file(&self, source: Arc<SourceFile>) -> ScriptFile {
        let scan = self.files.get(&source.name(), || Arc::new(TextScan::new(&source.text, language_of(&source))));
        ScriptFile { source, scan }
    }

    fn callees(&self, files: &dyn Files, caller: &ScriptFile, search: &SearchPath) -> Arc<Reached> {
        self.callees.get(&(caller.source.name(), search.clone()), || {
            let (paths, others) = (caller.scan.paths.clone(), caller.scan.other_paths.clone());
            let calls = match language_of(&caller.source) {
                None | Some(Language::Python) => {
                    Calls { scripts: Vec::new(), others: [paths, others].concat(), ..Calls::default() }
                }
                Some(_) => {
                    Calls { scripts: paths, others, changes_folder: caller.scan.changes_folder, ..Calls::default() }
                }
            };
            Arc::new(self.resolve(files, &calls, search, Some(&caller.source)))
        })
    }

    /// The files that the calls name directly.
    fn resolve(&self, files: &dyn Files, calls: &Calls, search: &SearchPath, caller: Option<&SourceFile>) -> Reached {
        let mut reached = Reached::default();
        let build_files = calls.build_files.iter().rev().filter_map(|path| find(files, path, search, caller)?.ok());
        reached.files.extend(build_files.map(|source| self.file(source)));
        let scripts = calls.scripts.iter().map(|path| (path, true));
        for (path, is_script) in scripts.chain(calls.others.iter().map(|path| (path, false))) {
            let mut found: Vec<_> = find(files, path, search, caller).into_iter().collect();
            // The same path may well be there twice, once from the root and once behind a `cd`.
            if is_script && (found.is_empty() || calls.changes_folder) {
                found.extend(self.find_by_name(files, path, search));
            }
            if found.is_empty() {
                reached.unresolved.insert(file_name(path));
                reached.absent.extend(is_script.then(|| path.clone()));
            }
            for file in found {
                match file {
                    Ok(source) => reached.files.push(self.file(source)),
                    Err(why) if is_script => reached.gap = Some(format!("{path} cannot be read: {why}")),
                    Err(_) => {}
                }
            }
        }
        reached
    }

    /// The files with the path's last name that share the most folders with its end.
    fn find_by_name(&self, files: &dyn Files, path: &str, search: &SearchPath) -> Vec<Found> {
        let shared = |other: &str| {
            other.rsplit('/').zip(path.rsplit('/')).take_while(|(left, right)| left.eq_ignore_ascii_case(right)).count()
        };
        let mut named: Vec<(Option<&str>, String)> = Vec::new();
        for repo in std::iter::once(None).chain(search.repos.iter().map(|repo| Some(repo.as_str()))) {
            named.extend(self.listing(files, repo).named(path).map(|path| (repo, path.clone())));
        }
        let most = named.iter().map(|(_, path)| shared(path)).max();
        named
            .iter()
            .filter(|(_, path)| Some(shared(path)) == most)
            .filter_map(|(repo, path)| read(files, *repo, path))
            .collect()
    }
}

impl Listing {
    fn named(&self, path: &str) -> impl Iterator<Item = &String> {
        let indexes = self.by_name.get(&last_segment(path)).into_iter().flatten();
        indexes.filter_map(|index| self.paths.as_ref().ok()?.get(*index))
    }
}

fn last_segment(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_lowercase()
}

/// A file that is there, or why it cannot be read.
type Found = Result<Arc<SourceFile>, String>;

fn read(files: &dyn Files, repo: Option<&str>, path: &str) -> Option<Found> {
    match files.read_lossy(repo, path) {
        Ok(file) => Some(Ok(file)),
        Err(ReadError::Unreadable(why)) => Some(Err(why)),
        Err(_) => None,
    }
}

/// Often only the end of a path is known. So it is tried from each folder that it may count from, and then again
/// without its first folder, its first two, and so on.
fn find(files: &dyn Files, path: &str, search: &SearchPath, caller: Option<&SourceFile>) -> Option<Found> {
    let repo = caller.and_then(|caller| caller.repo.as_deref());
    let callers_folder = caller.map(|caller| folder_of(&caller.path));
    let folders = callers_folder.into_iter().chain([search.working_directory.trim_start_matches('/'), ""]);
    let whole = folders.filter_map(|folder| read(files, repo, &join_path(folder, path.trim_start_matches('/'))?));
    let shortened = path.match_indices('/').filter_map(|(at, _)| {
        let (dropped, rest) = (path.get(..at)?, join_path("", path.get(at + 1..)?)?);
        let other_repo = dropped.rsplit('/').next().filter(|name| files.has_repo(name));
        let beside_the_caller = || read(files, repo, &join_path(callers_folder?, &rest)?);
        beside_the_caller()
            .or_else(|| read(files, other_repo.or(repo), &rest))
            .or_else(|| search.repos.iter().find_map(|repo| read(files, Some(repo), &rest)))
    });
    whole.chain(shortened).next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::MemoryFiles;

    #[test]
    fn a_long_chain_of_calls_is_followed_to_its_end() {
        let chain: Vec<(String, String)> = (0..200).map(|n| (format!("{n}.sh"), format!("./{}.sh", n + 1))).collect();
        let files = MemoryFiles::new(&chain.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
        let calls = Calls { scripts: vec!["0.sh".to_owned(), "no.sh".to_owned()], ..Calls::default() };
        let reached = ScriptReader::default().follow(&files, calls, SearchPath::default());
        assert_eq!((reached.files.len(), reached.absent.as_slice()), (200, ["no.sh".to_owned()].as_slice()));
    }
}
