//! Runs the stages over a set of files.

use crate::config::Config;
use crate::conversion::Conversion;
use crate::finding::Finding;
use crate::mapping::Mappings;
use crate::source::Files;

pub struct Project<'a> {
    pub files: &'a dyn Files,
    /// With the command line's overrides applied.
    pub config: &'a Config,
    pub mappings: &'a Mappings,
    /// From `--param`: root parameters fixed at a value.
    pub parameters: &'a [(String, String)],
}

pub struct Candidate {
    /// From the root.
    pub path: String,
    /// Named on the command line, rather than found in a folder.
    pub named: bool,
}

/// Converts the entry pipelines among `candidates`, in parallel. `progress` gets the number done and the total.
pub fn convert(
    _project: &Project<'_>,
    _candidates: &[Candidate],
    _progress: &(dyn Fn(usize, usize) + Sync),
) -> Conversion {
    Conversion::default()
}

/// The pipeline as YAML with its templates expanded; `None` after an error.
pub fn expand(_project: &Project<'_>, _path: &str) -> (Option<String>, Vec<Finding>) {
    (None, Vec::new())
}
