//! Azure's branch, tag and path filters as those of Actions.

use crate::azure::pipeline::Filter;
use crate::base::collections::IndexSet;

pub type Filters = Vec<(&'static str, Vec<String>)>;

/// In Azure `*` crosses `/` and `?` is one character. In Actions `?`, `+` and `[` have other meanings.
fn pattern(azure: &str, star: &str) -> String {
    let characters: Vec<char> = azure.chars().collect();
    let translated = characters.chunk_by(|left, right| *left == '*' && *right == '*').map(|run| match run {
        ['*'] => star.to_owned(),
        ['*', ..] => "**".to_owned(),
        ['?'] => "[a-zA-Z0-9]".to_owned(),
        [special @ ('+' | '[' | ']' | '!')] => format!("\\{special}"),
        other => other.iter().collect(),
    });
    translated.collect()
}

/// Includes, then excludes, since the last match decides in Actions.
fn ordered(include: Vec<String>, exclude: Vec<String>) -> Vec<String> {
    let include = if include.is_empty() { vec!["**".to_owned()] } else { include };
    let distinct: IndexSet<String> =
        include.into_iter().chain(exclude.into_iter().map(|excluded| format!("!{excluded}"))).collect();
    distinct.into_iter().collect()
}

/// Whether Actions can take the text for a branch or tag filter.
pub fn is_ref_pattern(pattern: &str) -> bool {
    !pattern.contains([' ', '~', '^', ':', '\\', '\t', '\n'])
        && !pattern.ends_with(['/', '.'])
        && !pattern.contains("$(")
}

fn with_prefix(patterns: &[String], prefix: &str, also_short: bool) -> Vec<String> {
    let short = |pattern: &String| match pattern.trim_start_matches('/').strip_prefix(prefix) {
        Some(name) => Some(name.to_owned()),
        None if pattern == "refs/*" => Some("*".to_owned()),
        None => (also_short && !pattern.starts_with("refs/")).then(|| pattern.trim_start_matches('/').to_owned()),
    };
    patterns
        .iter()
        .filter(|pattern| is_ref_pattern(pattern))
        .filter_map(short)
        .map(|name| pattern(&name, "**"))
        .collect()
}

/// Whether the filter includes something, and none of it is a branch. It then admits no branch at all.
pub fn includes_no_branch(filter: &Filter) -> bool {
    !filter.include.is_empty() && with_prefix(&filter.include, "refs/heads/", true).is_empty()
}

pub fn branches(filter: &Filter) -> Vec<String> {
    ordered(with_prefix(&filter.include, "refs/heads/", true), with_prefix(&filter.exclude, "refs/heads/", true))
}

/// For a push. Tags may be written among the branches, and naming only one kind turns the other off.
pub fn refs(branch_filter: &Filter, tag_filter: &Filter) -> Filters {
    let tags = |of_branches: &[String], of_tags: &[String]| {
        [with_prefix(of_branches, "refs/tags/", false), with_prefix(of_tags, "refs/tags/", true)].concat()
    };
    let (included_tags, excluded_tags) =
        (tags(&branch_filter.include, &tag_filter.include), tags(&branch_filter.exclude, &tag_filter.exclude));
    let has_branches = match branch_filter.include.is_empty() {
        true => !branch_filter.exclude.is_empty() || tag_filter.is_empty(),
        false => !with_prefix(&branch_filter.include, "refs/heads/", true).is_empty(),
    };
    let is_all_excluded =
        branch_filter.exclude.iter().any(|excluded| ["*", "refs/heads/*"].contains(&excluded.as_str()));
    let has_tags = !included_tags.is_empty() || !tag_filter.is_empty();
    let branches = (has_branches && !is_all_excluded).then(|| ("branches", branches(branch_filter)));
    branches.into_iter().chain(has_tags.then(|| ("tags", ordered(included_tags, excluded_tags)))).collect()
}

/// A path covers its subtree, and the deeper of two filters wins, so they go from the shallowest down.
pub fn paths(filter: &Filter) -> Filters {
    let clean = |path: &String| path.replace('\\', "/").trim_start_matches("./").trim_matches('/').to_owned();
    let mut entries: Vec<(String, bool)> = filter
        .include
        .iter()
        .map(|path| (clean(path), true))
        .chain(filter.exclude.iter().map(|path| (clean(path), false)))
        .collect();
    let depth = |path: &str| {
        path.trim_end_matches(['*', '/']).split('/').filter(|segment| !["", "."].contains(segment)).count()
    };
    // A pattern such as `**/*.md` has no depth of its own, and is meant to win.
    entries.sort_by_key(|(path, is_included)| {
        (
            if path.contains('*') && !path.ends_with('*') && !is_included { usize::MAX } else { depth(path) },
            !is_included,
        )
    });
    let mut patterns: IndexSet<String> = filter.include.is_empty().then(|| "**".to_owned()).into_iter().collect();
    for (path, is_included) in entries {
        let sign = if is_included { "" } else { "!" };
        let is_a_file =
            path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).is_some_and(|(stem, ending)| {
                !stem.is_empty() && FILE_ENDINGS.contains(&ending.to_lowercase().as_str())
            });
        let written: Vec<String> = match path.strip_suffix('*') {
            _ if ["", "."].contains(&path.as_str()) => vec!["**".to_owned()],
            Some(start) => vec![format!("{}**", pattern(start.trim_end_matches('*'), "*"))],
            None if is_a_file => vec![pattern(&path, "*")],
            None => vec![pattern(&path, "*"), format!("{}/**", pattern(&path, "*"))],
        };
        for pattern in written {
            patterns.shift_remove(&format!("{sign}{pattern}"));
            patterns.insert(format!("{sign}{pattern}"));
        }
    }
    let patterns: Vec<String> = patterns.into_iter().collect();
    if filter.is_empty() || patterns == ["**"] { Vec::new() } else { vec![("paths", patterns)] }
}

/// Endings that no folder has, so that the path needs no `/**` twin.
const FILE_ENDINGS: [&str; 15] =
    ["md", "yml", "yaml", "json", "txt", "xml", "toml", "lock", "sh", "ps1", "sln", "csproj", "props", "bicep", "py"];
