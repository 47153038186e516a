//! Diffs of lines.

use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, group_diff_ops};

/// After this, the rest of a diff is correct but not the shortest.
const PATIENCE: Duration = Duration::from_secs(1);
const LINES_OF_CONTEXT: usize = 3;

/// With their line ends.
pub fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// This is not `similar::TextDiff`, whose many generic forms and algorithms would slow a release build.
pub fn operations(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut found = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) =
        myers::diff_deadline(&mut found, old, 0..old.len(), new, 0..new.len(), Some(Instant::now() + PATIENCE));
    found.into_inner().into_inner().into_ops()
}

/// The unified diff between two states of a file, each a path and a text; `None` stands for a file that does not exist.
pub fn unified(before: Option<(&str, &str)>, after: Option<(&str, &str)>) -> String {
    let [(old_path, old), (new_path, new)] = [before, after].map(|side| side.unwrap_or(("/dev/null", "")));
    let (old, new) = (lines(old), lines(new));
    let mut hunks = String::new();
    for hunk in group_diff_ops(operations(&old, &new), LINES_OF_CONTEXT) {
        hunks += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let ending = if change.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            hunks += &format!("{}{}{ending}", change.tag(), change.value());
        }
    }
    if hunks.is_empty() { hunks } else { format!("--- {old_path}\n+++ {new_path}\n{hunks}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diff_is_what_the_library_itself_would_print() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let old: Vec<String> = (0..random.usize(..30)).map(|number| format!("line {number}\n")).collect();
            let edited = |line: &String| match random.usize(..12) {
                0 => String::new(),
                1 => format!("new\n{line}"),
                2 => line.replace("line", "other"),
                _ => line.clone(),
            };
            let new: String = old.iter().map(edited).collect();
            let (old, new) = (old.concat(), if random.bool() { new.trim_end() } else { &new });
            let expected = similar::TextDiff::from_lines(&old, new).unified_diff().header("a", "b").to_string();
            assert_eq!(unified(Some(("a", &old)), Some(("b", new))), expected);
        }
    }
}
