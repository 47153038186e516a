//! Unified diffs.

use std::time::Duration;

use similar::TextDiff;

/// After this, the rest of a diff is correct but not the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

/// The diff between two states of a file, each a path and a text; `None` stands for a file that does not exist.
pub fn unified(before: Option<(&str, &str)>, after: Option<(&str, &str)>) -> String {
    let [(old_path, old), (new_path, new)] = [before, after].map(|side| side.unwrap_or(("/dev/null", "")));
    TextDiff::configure().timeout(PATIENCE).diff_lines(old, new).unified_diff().header(old_path, new_path).to_string()
}
