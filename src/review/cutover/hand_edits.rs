//! The secrets and variables that someone has added to the workflows by hand, as one does in the place of a `todo`.

use std::collections::BTreeSet;

use crate::actions::{Context, read};
use crate::base::collections::HashMap;
use crate::base::conversion::{Conversion, Origin, OutputPath, Requirement, RequirementKind as Kind};
use crate::base::source::SourceFile;
use crate::review::plan::{Plan, State};

/// A kind, a name in upper case, and the id of the job that reads it.
type Read = (Kind, String, String);

pub fn add_needs_of_hand_edits(conversion: &mut Conversion, plan: &Plan) {
    let workflows = conversion.pipelines.iter().filter_map(|pipeline| pipeline.workflow.as_ref());
    let files = workflows.chain(conversion.shared.iter().map(|shared| &shared.file));
    let generated: HashMap<&OutputPath, &str> = files.map(|file| (&file.path, file.text.as_str())).collect();
    let mut added: HashMap<&str, Vec<Requirement>> = HashMap::default();
    for change in plan.changes.iter().filter(|change| matches!(change.state, State::Edited | State::Merged)) {
        let (OutputPath::Workflow(file), Some(edited)) = (&change.path, &change.after) else { continue };
        let before = generated.get(&change.path).map(|text| reads(text)).unwrap_or_default();
        let known: BTreeSet<&String> = before.iter().map(|(_, name, _)| name).collect();
        let new = reads(edited).into_iter().filter(|(_, name, _)| !known.contains(name));
        let new: Vec<Read> = new.collect();
        for (kind, name, job) in &new {
            let is_read_both_ways = new.iter().any(|(other_kind, other, _)| other == name && other_kind != kind);
            let requirement = Requirement {
                kind: if is_read_both_ways { Kind::SecretOrVariable } else { *kind },
                name: name.clone(),
                environment: None,
                origin: Origin::HandEdit(file.clone()),
                jobs: vec![job.clone()],
                guess: None,
                programs: BTreeSet::new(),
            };
            change.pipelines.iter().for_each(|pipeline| added.entry(pipeline).or_default().push(requirement.clone()));
        }
    }
    for pipeline in &mut conversion.pipelines {
        pipeline.requirements.extend(added.remove(pipeline.source.as_str()).unwrap_or_default());
    }
}

fn reads(text: &str) -> BTreeSet<Read> {
    let workflow = read::read_workflow(&SourceFile::new(None, "", text)).model;
    let of_all_jobs = workflow.env.values.values().flat_map(|value| value.exprs()).flat_map(|expr| expr.contexts());
    let of_all_jobs: Vec<&Context> = of_all_jobs.collect();
    let mut found: BTreeSet<Read> = BTreeSet::new();
    for job in &workflow.jobs {
        for context in job.reads().into_iter().chain(of_all_jobs.iter().copied()) {
            let (kind, name) = match context {
                Context::Secret(name) if !name.eq_ignore_ascii_case("GITHUB_TOKEN") => (Kind::Secret, name),
                Context::Variable(name) => (Kind::Variable, name),
                _ => continue,
            };
            found.insert((kind, name.to_uppercase(), job.id.clone()));
        }
    }
    found
}
