//! Reads the top level of a workflow, and checks the `needs` between its jobs.

use super::reader::{Field, Reader};
use super::{events, job};
use crate::actions::{Job, Key, Workflow};
use crate::base::collections::{HashMap, HashSet};

pub fn workflow(reader: &mut Reader, root: &Field) -> Workflow {
    let mut workflow = Workflow::default();
    reader.require(root, "on");
    reader.require(root, "jobs");
    for field in reader.entries(root) {
        match field.name {
            "name" => workflow.name = reader.constant(&field),
            "run-name" => workflow.run_name = Some(reader.value(&field)),
            "description" => reader.list_as_unmodelled(&field),
            "on" => workflow.on = events::events(reader, &field),
            "permissions" => match job::permissions(reader, &field) {
                // In the model, no permissions at this level means that the key is absent.
                Some(scopes) if scopes.is_empty() => reader.list_as_unmodelled(&field),
                scopes => workflow.permissions = scopes.unwrap_or_default(),
            },
            "concurrency" => workflow.concurrency = Some(job::concurrency(reader, &field)),
            "env" => workflow.env = job::env(reader, &field, Key::WorkflowEnv),
            "defaults" => {
                for setting in job::run_defaults(reader, &field) {
                    if setting.name == "shell" {
                        workflow.shell = Some(reader.constant(&setting));
                    } else {
                        reader.list_as_unmodelled(&setting);
                    }
                }
            }
            "jobs" => workflow.jobs = jobs(reader, &field),
            _ => reader.refuse_unknown(&field),
        }
    }
    workflow
}

fn jobs(reader: &mut Reader, field: &Field) -> Vec<Job> {
    let entries = reader.entries(field);
    if field.is_map() && field.node.entries().is_empty() {
        reader.refuse(field, "has no job");
    }
    let jobs: Vec<Job> = entries.iter().map(|entry| job::job(reader, entry)).collect();
    check_needs(reader, &entries, &jobs);
    jobs
}

fn check_needs(reader: &mut Reader, entries: &[Field], jobs: &[Job]) {
    let index_of: HashMap<String, usize> = jobs.iter().zip(0..).map(|(job, at)| (job.id.to_lowercase(), at)).collect();
    let mut waits_for: Vec<HashSet<usize>> = vec![HashSet::default(); jobs.len()];
    let mut needed_by: Vec<Vec<usize>> = vec![Vec::new(); jobs.len()];
    for (index, (job, entry)) in jobs.iter().zip(entries).enumerate() {
        for need in &job.needs {
            match index_of.get(&need.to_lowercase()) {
                Some(&needed) if waits_for[index].insert(needed) => needed_by[needed].push(index),
                Some(_) => {}
                None => reader.refuse(entry, &format!("needs `{need}`, which is no job of this workflow")),
            }
        }
    }
    let mut ready: Vec<usize> = (0..jobs.len()).filter(|index| waits_for[*index].is_empty()).collect();
    while let Some(finished) = ready.pop() {
        for &waiting in &needed_by[finished] {
            if waits_for[waiting].remove(&finished) && waits_for[waiting].is_empty() {
                ready.push(waiting);
            }
        }
    }
    if let Some((entry, _)) = entries.iter().zip(&waits_for).find(|(_, needs)| !needs.is_empty()) {
        reader.refuse(entry, "can never start, because its `needs` lead to a circle");
    }
}
