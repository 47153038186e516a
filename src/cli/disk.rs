//! Reads the repositories from disk, and nothing outside them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::history::History;
use super::snapshot::Opened;
use super::walk;
use crate::azure::organisation::snapshot;
use crate::base::cache::Cache;
use crate::base::collections::HashMap;
use crate::base::limits;
use crate::base::source::{Files, ReadError, Revision, SourceFile};

/// How many spellings of one path are followed. With links `a` and `A` to `.`, each part of a path would double them.
const SPELLINGS: usize = 16;

/// The text of a regular file of at most `limit` bytes: UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path, limit: usize) -> io::Result<String> {
    // Opening a named pipe would block.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::with_capacity(usize::try_from(metadata.len()).map_or(limit, |length| length.min(limit)) + 1);
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20)));
    }
    decode(&bytes)
}

fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.chars().take_while(|c| *c != char::REPLACEMENT_CHARACTER).filter(|c| *c == '\n').count() + 1;
        return Err(io::Error::other(format!("line {line} is not valid {}", encoding.name())));
    }
    if text.contains('\0') {
        return Err(io::Error::other("it holds NUL bytes, as a binary file or UTF-16 without a byte order mark does"));
    }
    Ok(text.into_owned())
}

pub struct DiskFiles {
    root: Repository,
    others: Vec<Repository>,
    /// Its files count as the root's, under [`snapshot::FOLDER`].
    pub snapshot: Option<Opened>,
}

struct Repository {
    name: Option<String>,
    /// Absolute, with links resolved.
    folder: PathBuf,
    files: Cache<String, Result<Arc<SourceFile>, ReadError>>,
    lossy_files: Cache<String, Result<Arc<SourceFile>, ReadError>>,
    spellings: Cache<String, Result<String, ReadError>>,
    history: History,
    /// By commit and path.
    pinned_files: Cache<(String, String), Result<Arc<SourceFile>, ReadError>>,
    listings: Cache<String, Result<Arc<Listing>, ReadError>>,
    all_paths: OnceLock<Result<Vec<String>, String>>,
}

/// The names in a folder, grouped by their spelling in lower case.
type Listing = HashMap<String, Vec<String>>;

impl DiskFiles {
    /// The folders must be absolute, with links resolved. If two repositories have the same name, the first is used.
    pub fn new(root: PathBuf, others: Vec<(String, PathBuf)>) -> Self {
        let repository = |name, folder: PathBuf| Repository {
            name,
            history: History::of(&folder),
            pinned_files: Cache::new(),
            folder,
            files: Cache::new(),
            lossy_files: Cache::new(),
            spellings: Cache::new(),
            listings: Cache::new(),
            all_paths: OnceLock::new(),
        };
        let others = others.into_iter().map(|(name, folder)| repository(Some(name), folder)).collect();
        Self { root: repository(None, root), others, snapshot: None }
    }

    /// A path of the root's repository as it is spelt on disk.
    pub fn locate(&self, path: &str) -> Result<String, ReadError> {
        match self.of_the_snapshot(path) {
            Some(file) => file.map(|file| file.path.clone()),
            None => self.spelling(&self.root, path),
        }
    }

    /// `None` for a path that is not under the snapshot's folder.
    fn of_the_snapshot(&self, path: &str) -> Option<Result<Arc<SourceFile>, ReadError>> {
        let file = path.strip_prefix(snapshot::FOLDER)?;
        let Some(Opened { folder, snapshot }) = &self.snapshot else {
            return Some(Err(ReadError::Unreadable("it comes from a snapshot; name that with --snapshot".to_owned())));
        };
        Some(self.root.files.get(path, || {
            let text = snapshot.document(folder, file).map_err(ReadError::Unreadable)?.ok_or(ReadError::NotFound)?;
            if text.len() > limits::FILE_BYTES {
                return Err(ReadError::Unreadable(format!(
                    "it is larger than the limit of {} MB",
                    limits::FILE_BYTES >> 20
                )));
            }
            Ok(SourceFile::new(None, path, &text))
        }))
    }

    fn repository(&self, name: &str) -> Option<&Repository> {
        self.others.iter().find(|other| other.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }

    fn spelling(&self, repository: &Repository, path: &str) -> Result<String, ReadError> {
        repository.spellings.get(path, || self.find_spelling(repository, path))
    }

    /// Searches the folders' listings even if the exact path would open, so that the result is the same on file
    /// systems that ignore letter case and on those that do not.
    fn find_spelling(&self, repository: &Repository, path: &str) -> Result<String, ReadError> {
        let mut found = vec![String::new()];
        for segment in path.split('/') {
            let mut deeper = Vec::new();
            for folder in &found {
                let listing = match repository.listings.get(folder, || self.list(repository, folder)) {
                    Err(ReadError::NotFound) => continue,
                    listing => listing?,
                };
                let names = listing.get(&segment.to_lowercase()).into_iter().flatten();
                deeper.extend(
                    names.map(|name| if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") }),
                );
            }
            deeper.sort_by_key(|spelling| (!path.starts_with(spelling.as_str()), spelling.clone()));
            deeper.truncate(SPELLINGS);
            found = deeper;
        }
        match found.as_slice() {
            [] => Err(ReadError::NotFound),
            [first, second, ..] if first != path => {
                Err(ReadError::Unreadable(format!("in other letter case it could be {first} or {second}")))
            }
            [first, ..] => Ok(first.clone()),
        }
    }

    fn list(&self, repository: &Repository, folder: &str) -> Result<Arc<Listing>, ReadError> {
        let mut listing = Listing::default();
        for entry in fs::read_dir(self.confine(repository, folder)?).map_err(read_error)? {
            if let Ok(name) = entry.map_err(read_error)?.file_name().into_string() {
                listing.entry(name.to_lowercase()).or_default().push(name);
            }
        }
        Ok(Arc::new(listing))
    }

    fn confine(&self, repository: &Repository, path: &str) -> Result<PathBuf, ReadError> {
        let real = dunce::canonicalize(repository.folder.join(path)).map_err(read_error)?;
        let inside = std::iter::once(&self.root).chain(&self.others).any(|known| real.starts_with(&known.folder));
        if inside { Ok(real) } else { Err(ReadError::Outside) }
    }
}

impl Files for DiskFiles {
    fn read(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        if let Some(file) = self.of_the_snapshot(path).filter(|_| repo.is_none()) {
            return file;
        }
        let repository = repo.map_or(Some(&self.root), |name| self.repository(name)).ok_or(ReadError::NotFound)?;
        let path = self.spelling(repository, path)?;
        repository.files.get(&path, || {
            let text = read_text(&self.confine(repository, &path)?, limits::FILE_BYTES).map_err(read_error)?;
            Ok(SourceFile::new(repository.name.clone(), &path, &text))
        })
    }

    fn read_lossy(&self, repo: Option<&str>, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        let strict = self.read(repo, path);
        let Err(ReadError::Unreadable(_)) = strict else { return strict };
        let repository = repo.map_or(Some(&self.root), |name| self.repository(name)).ok_or(ReadError::NotFound)?;
        let path = self.spelling(repository, path)?;
        repository.lossy_files.get(&path, || {
            // Opening a named pipe would block.
            let file = Some(self.confine(repository, &path)?).filter(|file| file.is_file());
            let text = walk::lossy_text(&file.ok_or(ReadError::NotFound)?, limits::FILE_BYTES).map_err(read_error)?;
            Ok(SourceFile::new(repository.name.clone(), &path, &text))
        })
    }

    fn all_paths(&self, repo: Option<&str>) -> Result<Vec<String>, String> {
        let repository = repo.map_or(Some(&self.root), |name| self.repository(name)).ok_or("it is not at hand")?;
        // Another repository that is kept inside this one is searched under its own name.
        let others = std::iter::once(&self.root).chain(&self.others).map(|other| other.folder.as_path());
        let others = others.chain(self.snapshot.iter().map(|opened| opened.folder.0.as_path()));
        repository
            .all_paths
            .get_or_init(|| walk::own_files(&repository.folder, &others.collect::<Vec<&Path>>()))
            .clone()
    }

    fn read_for_search(&self, repo: Option<&str>, path: &str) -> Result<String, ReadError> {
        let repository = repo.map_or(Some(&self.root), |name| self.repository(name)).ok_or(ReadError::NotFound)?;
        walk::lossy_text(&repository.folder.join(path), limits::SEARCHED_FILE_BYTES).map_err(read_error)
    }

    fn names_in(&self, repo: Option<&str>, folder: &str) -> Vec<String> {
        let repository = repo.map_or(Some(&self.root), |name| self.repository(name));
        let listing = repository.and_then(|repository| self.list(repository, folder).ok());
        let mut names: Vec<String> = listing.iter().flat_map(|listing| listing.values().flatten().cloned()).collect();
        names.sort();
        names
    }

    fn revision(&self, repo: &str, reference: &str) -> Revision {
        let unknown = || Revision::Unknown("the repository is not at hand".to_owned());
        self.repository(repo).map_or_else(unknown, |repository| repository.history.revision(reference))
    }

    fn read_at(&self, repo: &str, commit: &str, path: &str) -> Result<Arc<SourceFile>, ReadError> {
        let repository = self.repository(repo).ok_or(ReadError::NotFound)?;
        let blob = repository.history.find(commit, path)?;
        repository.pinned_files.get(&(commit.to_owned(), blob.path.clone()), || {
            let text = decode(&repository.history.content(&blob)?).map_err(read_error)?;
            Ok(SourceFile::at_commit(repository.name.clone(), Some(commit.to_owned()), &blob.path, &text))
        })
    }

    fn has_repo(&self, name: &str) -> bool {
        self.repository(name).is_some()
    }
}

fn read_error(error: io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ReadError::NotFound,
        _ => ReadError::Unreadable(error.to_string()),
    }
}
