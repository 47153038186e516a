//! Source files, places in them, and the trait through which the compiler reads them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::base::yaml;

/// A text file of a repository, with `\n` line ends and no byte order mark.
#[derive(Debug)]
pub struct SourceFile {
    /// The name given to `--repo`; `None` for the repository being converted.
    pub repo: Option<String>,
    /// The commit that it was read from; `None` for a file of the folder as it is.
    pub commit: Option<String>,
    /// From the repository's root, with `/` separators.
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    tree: OnceLock<Result<yaml::Node, yaml::SyntaxError>>,
}

impl SourceFile {
    pub fn new(repo: Option<String>, path: impl Into<String>, text: &str) -> Arc<Self> {
        Self::at_commit(repo, None, path, text)
    }

    pub fn at_commit(repo: Option<String>, commit: Option<String>, path: impl Into<String>, text: &str) -> Arc<Self> {
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        Arc::new(Self { repo, commit, path: path.into(), text, line_starts: OnceLock::new(), tree: OnceLock::new() })
    }

    /// `path`, or `path@repo` as a pipeline would write it.
    pub fn name(&self) -> String {
        match &self.repo {
            Some(repo) => format!("{}@{repo}", self.path),
            None => self.path.clone(),
        }
    }

    /// The file as YAML, parsed once however many pipelines include it.
    pub fn tree(&self) -> Result<&yaml::Node, &yaml::SyntaxError> {
        self.tree.get_or_init(|| yaml::parse(&self.text)).as_ref()
    }

    /// The line, counted from 1, that holds a byte offset.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|start| *start <= offset)
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(self.text.len());
        start..starts.get(line).map_or(self.text.len(), |next| next - 1).max(start)
    }

    fn line_starts(&self) -> &[usize] {
        let after_line_ends = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_line_ends()).collect())
    }
}

/// Bytes of a file, and the `template:` entry through which that file was reached.
#[derive(Clone)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
    pub included_by: Option<Arc<Span>>,
}

impl Span {
    pub fn new(file: &Arc<SourceFile>, range: Range<usize>) -> Self {
        Self { file: file.clone(), range, included_by: None }
    }

    pub fn first_line(&self) -> usize {
        self.file.line_of(self.range.start)
    }

    pub fn last_line(&self) -> usize {
        self.file.line_of(self.range.start + self.text().trim_end().len().saturating_sub(1))
    }

    pub fn text(&self) -> &str {
        self.file.text.get(self.range.clone()).unwrap_or_default()
    }

    /// The `template:` entries that led here, nearest first.
    pub fn include_chain(&self) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.included_by.as_deref(), |span| span.included_by.as_deref())
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file.name(), self.first_line())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// One use of a template. What came out of the same use holds the same `Arc`.
#[derive(Debug)]
pub struct TemplateUse {
    pub file: Arc<SourceFile>,
    pub site: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    NotFound,
    /// The path, or a link on it, leads out of the repository.
    Outside,
    /// Too large, not text, or refused by the system; the text says which.
    Unreadable(String),
}

/// What a branch or tag stands for in the local copy of a repository.
#[derive(Clone, Debug)]
pub enum Revision {
    /// The commit that the folder has checked out, so the folder can be read as it is.
    CheckedOut,
    Commit(String),
    /// The text says why.
    Unknown(String),
}

/// The repositories that a conversion may read. Reading a path twice gives the same `Arc`.
pub trait Files: Sync {
    /// `path` is from the root of `repo`, with `/` separators and no `.` or `..` segment.
    fn read(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError>;

    /// Like [`Self::read`] for a file that is only looked into, such as a script. Bytes that are not valid text become
    /// replacement characters.
    fn read_lossy(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        self.read(repo, path)
    }

    /// The paths of all of a repository's own files, sorted. `Err` says why they could not all be listed.
    fn all_paths(&self, repo: Option<&str>) -> Result<Vec<String>, String>;

    /// The lossy text of a file from [`Self::all_paths`], which is not kept in memory. A binary file has none.
    fn read_for_search(&self, repo: Option<&str>, path: &str) -> Result<String, ReadError> {
        self.read_lossy(repo, path).map(|file| file.text.clone())
    }

    /// The names in a folder, sorted; none if it cannot be listed.
    fn names_in(&self, repo: Option<&str>, folder: &str) -> Vec<String>;

    /// Whether a folder was given under this name, in any letter case.
    fn has_repo(&self, name: &str) -> bool;

    fn revision(&self, _repo: &str, _reference: &str) -> Revision {
        Revision::Unknown("the copy has no history".to_owned())
    }

    /// Like [`Self::read`], at a commit that [`Self::revision`] gave.
    fn read_at(&self, _repo: &str, _commit: &str, _path: &str) -> Result<Arc<SourceFile>, ReadError> {
        Err(ReadError::NotFound)
    }
}

/// Resolves `path` against the folder `base`, taking `\` for `/`. `None` if it climbs above the root.
pub fn join_path(base: &str, path: &str) -> Option<String> {
    let base = if path.starts_with(['/', '\\']) { "" } else { base };
    let mut joined = String::with_capacity(base.len() + 1 + path.len());
    for segment in base.split('/').chain(path.split(['/', '\\'])) {
        match segment {
            "" | "." => {}
            ".." if joined.is_empty() => return None,
            ".." => joined.truncate(folder_of(&joined).len()),
            name if joined.is_empty() => joined.push_str(name),
            name => joined.extend(["/", name]),
        }
    }
    Some(joined)
}

/// The last segment of a `/`-separated path.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A file's name without its folder and its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub fn fingerprint(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

pub fn is_json(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("json"))
}

/// The folder part of a `/`-separated path; empty at the root.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Files held in memory.
#[cfg(any(test, fuzzing))]
pub struct MemoryFiles(Vec<Arc<SourceFile>>);

#[cfg(any(test, fuzzing))]
impl MemoryFiles {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self(files.iter().map(|(path, text)| SourceFile::new(None, *path, text)).collect())
    }
}

#[cfg(any(test, fuzzing))]
impl Files for MemoryFiles {
    fn read(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        self.0.iter().find(|file| repo.is_none() && file.path == path).cloned().ok_or(ReadError::NotFound)
    }

    fn all_paths(&self, _repo: Option<&str>) -> Result<Vec<String>, String> {
        Ok(self.0.iter().map(|file| file.path.clone()).collect())
    }

    fn names_in(&self, _repo: Option<&str>, folder: &str) -> Vec<String> {
        let inside = self.0.iter().filter(|file| folder_of(&file.path) == folder);
        let names: std::collections::BTreeSet<&str> = inside.filter_map(|file| file.path.rsplit('/').next()).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    fn has_repo(&self, _name: &str) -> bool {
        false
    }
}
