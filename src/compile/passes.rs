//! Compiles a pipeline again with more of its parameters fixed, until every one that is left can stay open.

use std::sync::Arc;

use super::front_end::EntryFile;
use crate::azure::classic::Library;
use crate::azure::diagnostics::Diagnostics;
use crate::base::collections::IndexMap;
use crate::base::finding::{Code, Finding};
use crate::base::source::{ReadError, SourceFile, Span};
use crate::base::work;
use crate::translate::Project;

/// Each pass fixes all the parameters that it can see, so real pipelines need two or three.
pub const MOST_PASSES: usize = 12;

type Pass<'a, T> = &'a dyn Fn(&EntryFile<'_>, &mut Diagnostics) -> Result<T, Finding>;

/// The result of the last pass. After an error it is `None`, and the error is the only finding.
pub fn until_settled<T>(
    project: &Project<'_>,
    library: &Library,
    path: &str,
    pass: Pass<'_, T>,
) -> (Option<T>, Diagnostics) {
    // The text of a classic definition that findings may show has its credentials masked.
    let file = match library.get(path).map_or_else(|| read(project, path), |document| Ok(document.file.clone())) {
        Ok(file) => file,
        Err(error) => return (None, Diagnostics { findings: vec![error], ..Diagnostics::default() }),
    };
    let mut frozen: IndexMap<String, Finding> = IndexMap::default();
    let mut passes = 0;
    work::metered(|| {
        loop {
            let mut diagnostics = Diagnostics::default();
            let result = pass(
                &EntryFile { project, library, path, file: &file, frozen: &frozen, predefined: None },
                &mut diagnostics,
            );
            let is_past_a_limit =
                |result: &Result<T, Finding>| result.as_ref().is_err_and(|error| error.code == Code::LimitExceeded);
            // What is made after the work has run out is of no use, and that includes any other error.
            let result =
                if is_past_a_limit(&result) { result } else { work::check(&Span::new(&file, 0..0)).and(result) };
            passes += 1;
            let has_more_to_fix = diagnostics.freeze.keys().any(|name| !frozen.contains_key(name));
            if has_more_to_fix && passes < MOST_PASSES && !is_past_a_limit(&result) {
                frozen.extend(diagnostics.freeze);
                continue;
            }
            return match result {
                Ok(result) => (Some(result), diagnostics),
                Err(error) => (None, Diagnostics { findings: vec![error], ..diagnostics }),
            };
        }
    })
}

fn read(project: &Project<'_>, path: &str) -> Result<Arc<SourceFile>, Finding> {
    project.files.read(None, path).map_err(|error| {
        let why = match error {
            ReadError::NotFound => "there is no such file".to_owned(),
            ReadError::Outside => "it leads out of the root".to_owned(),
            ReadError::Unreadable(why) => why,
        };
        Finding::new(
            Code::UnreadableFile,
            &Span::new(&SourceFile::new(None, path, ""), 0..0),
            format!("the file cannot be read: {why}"),
        )
    })
}
