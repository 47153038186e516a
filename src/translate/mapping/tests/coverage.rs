//! Measures how much of the built-in mappings the fixtures reach, so that their goldens show it.
//!
//! A branch is a variant, a step, or the body of an `if`, `elif`, `else` or `for` in a value.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tera::{Kwargs, State, Tera, TeraResult};

use super::super::gaps::{statement_name, tags};
use super::super::section::Section;
use super::built_in::{all, assert_no_faults};
use super::*;
use crate::base::collections::HashSet;

const LEAST_PERCENT_REACHED: usize = 70;

#[derive(Default)]
struct Coverage {
    /// Every branch of the loaded mappings, with a description of where it stands.
    branches: BTreeMap<String, String>,
    reached: HashSet<String>,
}

thread_local! {
    /// Set only while the test below runs, so that other tests do not add to the count.
    static COVERAGE: RefCell<Option<Coverage>> = const { RefCell::new(None) };
}

fn record(change: impl FnOnce(&mut Coverage)) {
    COVERAGE.with_borrow_mut(|coverage| coverage.as_mut().map(change));
}

pub fn record_section(section: &Section) {
    record(|coverage| _ = coverage.reached.insert(section.identity()));
}

/// Adds a call at the start of each branch of each template, which records that the branch was taken.
pub fn with_probes<N>(
    tera: &mut Tera,
    values: &[(Section, &str)],
    sources: impl Iterator<Item = (N, String)>,
) -> Vec<(N, String)> {
    tera.register_function("probe", |options: Kwargs, _: &State| -> TeraResult<bool> {
        let branch = options.must_get::<&str>("branch")?;
        record(|coverage| _ = coverage.reached.insert(branch.to_owned()));
        Ok(true)
    });
    let probed = |((name, mut source), (section, _)): ((N, String), &(Section, &str))| {
        record(|coverage| source = add_probes(&source, section, coverage));
        (name, source)
    };
    sources.zip(values).map(probed).collect()
}

fn add_probes(source: &str, section: &Section, coverage: &mut Coverage) -> String {
    let text_hash = std::hash::BuildHasher::hash_one(coverage.reached.hasher(), source);
    let mut probed = source.to_owned();
    for range in tags(source).collect::<Vec<_>>().into_iter().rev() {
        let tag = &source[range.clone()];
        if matches!(statement_name(tag), Some("if" | "elif" | "else" | "for")) {
            let branch = format!("{} {text_hash} {}", section.file.path, range.start);
            let closer = if tag.ends_with("-%}") { "-%}" } else { "%}" };
            probed.insert_str(range.end - closer.len(), &format!("%}}{{% set probed = probe(branch='{branch}') "));
            coverage.branches.insert(branch, format!("{}: {tag}", section.identity()));
        }
    }
    probed
}

#[test]
fn the_fixtures_reach_every_variant_and_most_other_branches() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(64 << 20).build().unwrap();
    let (tasks, mut coverage) = pool.install(|| {
        COVERAGE.set(Some(Coverage::default()));
        let mappings = Mappings::new(Vec::new()).unwrap();
        for area in ["mappings", "variants", "tasks"] {
            for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(area)).unwrap() {
                Fixture::load(&entry.unwrap().path()).convert(&mappings);
            }
        }
        (all(&mappings), COVERAGE.take().unwrap())
    });
    let mut faults = Vec::new();
    for task in tasks {
        for (index, variant) in task.variants.iter().enumerate() {
            let section = task.section.variant(index);
            if !coverage.reached.contains(&section.identity()) {
                faults.push(format!("no fixture reaches {}", section.identity()));
            }
            let steps = (0..variant.steps.len()).map(|index| section.step(index).identity());
            coverage.branches.extend(steps.chain([section.identity()]).map(|name| (name.clone(), name)));
        }
    }
    assert_no_faults(faults);
    let missed = coverage.branches.iter().filter(|(branch, _)| !coverage.reached.contains(*branch));
    let missed: Vec<&str> = missed.map(|(_, description)| description.as_str()).collect();
    let (reached, total) = (coverage.branches.len() - missed.len(), coverage.branches.len());
    println!("{}\nThe fixtures reach {reached} of {total} branches; the others are above.", missed.join("\n"));
    assert!(reached * 100 >= total * LEAST_PERCENT_REACHED, "add fixtures for some of the branches that are listed");
}
