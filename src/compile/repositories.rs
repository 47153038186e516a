//! Finds the repository resources that a template can refer to, without expanding it.

use std::sync::Arc;

use crate::base::collections::HashSet;
use crate::base::source::{Files, SourceFile, folder_of, join_path};
use crate::base::yaml::Node;

/// The aliases, in lower case, that the template and those that it includes check out. `None` if they may refer to any.
pub fn checked_out_by(template: &Arc<SourceFile>, files: &dyn Files) -> Option<HashSet<String>> {
    let (mut aliases, mut seen, mut pending) = (HashSet::default(), HashSet::default(), vec![template.clone()]);
    while let Some(file) = pending.pop() {
        if file.repo.is_some() || file.text.to_lowercase().contains("repositories") {
            return None;
        }
        let mut nodes: Vec<&Node> = vec![file.tree().ok()?];
        while let Some(node) = nodes.pop() {
            nodes.extend(node.items().iter().chain(node.entries().iter().map(|(_, value)| value)));
            let text_at = |key: &str| {
                let is_it = |name: &Node| name.text().is_some_and(|name| name.eq_ignore_ascii_case(key));
                node.entries().iter().find(|(name, _)| is_it(name)).and_then(|(_, value)| value.text()).map(str::trim)
            };
            let [path, alias] = ["template", "checkout"].map(text_at);
            if path.into_iter().chain(alias).any(|text| text.contains(['$', '@'])) {
                return None;
            }
            aliases.extend(alias.map(str::to_lowercase));
            if let Some(path) = path.map(|path| join_path(folder_of(&file.path), path))
                && seen.insert(path.clone())
            {
                pending.push(files.read(None, &path?).ok()?);
            }
        }
    }
    Some(aliases)
}
