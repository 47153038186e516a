//! Finds out whom a variable is meant for, when a script of the repository sets it.
//!
//! A script that many pipelines share may set a variable that only one of them reads. The others lose nothing if its
//! logging command is not obeyed.

use std::collections::BTreeSet;

use super::calls::file_name;
use super::search::{is_from_this_tool, is_pipeline, is_searched};
use crate::base::collections::HashSet;
use crate::base::source::{Files, ReadError};

/// Programs from outside the repository read names such as `JAVA_HOME`, `http_proxy` and `Configuration`. They are not
/// searched, so only a name of several words in camel case is taken for the pipeline's own.
pub fn is_a_pipelines_own_name(name: &str) -> bool {
    let starts_a_word =
        |pair: &[u8]| matches!(pair, [left, right] if left.is_ascii_lowercase() && right.is_ascii_uppercase());
    name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && name.as_bytes().windows(2).filter(|pair| starts_a_word(pair)).count() >= 2
}

/// Those of the names, in lower case, that a pipeline reads as a variable, and that any other file mentions only to set them.
pub fn only_for_pipelines(files: &dyn Files, paths: &[String], mut names: BTreeSet<String>) -> HashSet<String> {
    let mut in_pipelines: HashSet<String> = HashSet::default();
    for path in paths {
        let name = file_name(path);
        if names.is_empty() || !(is_searched(&name) || name.ends_with(".txt")) {
            continue;
        }
        let text = match files.read_for_search(None, path) {
            Ok(text) => text,
            Err(ReadError::Unreadable(_)) => return HashSet::default(),
            Err(_) => continue,
        };
        let (ending, lower_case) = (name.rsplit_once('.').map_or("", |(_, ending)| ending), text.to_ascii_lowercase());
        let mentioned: Vec<String> = names.iter().filter(|name| lower_case.contains(*name)).cloned().collect();
        if mentioned.is_empty() || is_from_this_tool(ending, &text) {
            continue;
        }
        let is_a_pipeline = is_pipeline(ending, &text);
        for name in mentioned {
            // A file of settings may look like a pipeline, but does not read a variable as one does.
            let is_read_as = |form: &&str| lower_case.contains(&format!("{form}{name}"));
            if is_a_pipeline && ["$(", "variables.", "variables['"].iter().any(is_read_as) {
                in_pipelines.insert(name);
            } else if lower_case.matches(&name).count() > lower_case.matches(&format!("variable={name}")).count() {
                names.remove(&name);
            }
        }
    }
    in_pipelines.retain(|name| names.contains(name));
    in_pipelines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::MemoryFiles;

    #[test]
    fn a_name_that_another_script_or_no_pipeline_mentions_may_be_for_anyone() {
        let files = [
            ("build.py", "print('##vso[task.setvariable variable=docsAreStale]1')"),
            ("docs.yml", "steps:\n- script: echo $(docsAreStale) $(alsoInScripts)"),
            ("later.sh", "echo $ALSOINSCRIPTS"),
        ];
        let names = ["docsarestale", "alsoinscripts", "innopipeline"].map(str::to_owned).into();
        let found = only_for_pipelines(&MemoryFiles::new(&files), &files.map(|(path, _)| path.to_owned()), names);
        assert_eq!(Vec::from_iter(found), ["docsarestale"]);
    }

    #[test]
    fn names_that_programs_may_read_are_not_a_pipelines_own() {
        assert!(is_a_pipelines_own_name("DocUpdateNeeded"));
        assert!(
            !["JAVA_HOME", "http_proxy", "Configuration", "PackageVersion"].into_iter().any(is_a_pipelines_own_name)
        );
    }
}
