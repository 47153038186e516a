//! Says where the pipeline names a folder that only Azure's hosted agents have.

use crate::azure::expr::{Expr, text};
use crate::base::finding::Difference;
use crate::base::source::Span;
use crate::translate::bind::Binder;

/// In lower case and with `/`, each with what to write instead. The longer of two alike comes first.
const OF_HOSTED_AGENTS: [(&str, &str); 8] = [
    ("/home/vsts/work", "`$(Pipeline.Workspace)` or `$(Build.SourcesDirectory)`"),
    ("/users/runner/work/1", "`$(Pipeline.Workspace)` or `$(Build.SourcesDirectory)`"),
    ("d:/a/1", "`$(Pipeline.Workspace)` or `$(Build.SourcesDirectory)`"),
    ("/__w/1", "`$(Pipeline.Workspace)` or `$(Build.SourcesDirectory)`"),
    ("/home/vsts", "`$(HOME)`"),
    ("/users/vsts", "`$(HOME)`"),
    ("/users/vssadministrator", "`$(USERPROFILE)`"),
    ("/users/vssadm~1", "`$(USERPROFILE)`"),
];

pub(super) fn note_in<'a>(binder: &mut Binder<'_>, values: impl Iterator<Item = &'a Expr>) {
    for text in values.flat_map(text::literals).filter(|text| may_name_one(text)) {
        let text = text.to_ascii_lowercase().replace('\\', "/");
        if let Some((folder, instead)) = OF_HOSTED_AGENTS.iter().find(|(folder, _)| text.contains(folder)) {
            let message = format!(
                "`{folder}` is a folder of Azure's hosted agents, which a runner does not have; write {instead} in the pipeline"
            );
            binder.note(Difference::AGENT_FOLDER, message);
        }
    }
}

/// Each of the folders has a part that starts with `1` or `v`, and few other paths do.
fn may_name_one(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'/', b'\\', bytes).any(|at| matches!(bytes.get(at + 1), Some(b'1' | b'v' | b'V')))
}

pub(super) fn note_in_variables(binder: &mut Binder<'_>) {
    let definitions = binder.plan.variables.definitions.values();
    for (span, value) in definitions.map(|one| (one.span.clone(), one.value.clone())).collect::<Vec<(Span, Expr)>>() {
        binder.at(&span, |binder| note_in(binder, [&value].into_iter()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_lets_every_folder_through_however_it_is_spelt() {
        for (folder, _) in OF_HOSTED_AGENTS {
            assert!(may_name_one(folder) && may_name_one(&folder.to_uppercase().replace('/', "\\")), "{folder}");
        }
    }
}
