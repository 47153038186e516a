mod built_in;
mod commands;
pub mod coverage;
mod facts;
mod fixtures;
mod loading;
mod rendering;

use std::sync::LazyLock;

use super::*;
use crate::base::source::Files;
use fixtures::Fixture;

/// These files, and a job with one use of the task Other.
struct Around(Fixture);

impl Surroundings for Around {
    fn files(&self) -> &dyn Files {
        &self.0
    }

    fn settled(&self, text: &str) -> String {
        text.to_owned()
    }

    fn mentions(&self, _: &str) -> bool {
        false
    }

    fn uses_of(&self, task: &str) -> Vec<GivenInputs> {
        let given = vec![("Mode".to_owned(), Some("Fast".to_owned())), ("open".to_owned(), None)];
        if task == "Other" { vec![given] } else { Vec::new() }
    }

    fn is_committed_folder(&self, _: &str) -> bool {
        false
    }

    fn is_in_staging(&self, _: &str) -> bool {
        false
    }

    fn is_staging_unused(&self) -> bool {
        false
    }

    fn is_parallel(&self) -> bool {
        false
    }

    fn builds_pull_requests(&self) -> bool {
        false
    }

    fn has_environment_resource(&self) -> bool {
        false
    }
}

static NO_FILES: LazyLock<Around> = LazyLock::new(|| Around(Fixture::of(&[])));

fn load(files: &[(&str, &str)]) -> Result<Mappings, Vec<Finding>> {
    Mappings::new(files.iter().map(|(path, text)| SourceFile::new(None, *path, text)).collect())
}

fn call(version: u32, inputs: &[(&str, &str)]) -> Call<'static> {
    let inputs = inputs.iter().map(|(name, value)| (&*name.to_string().leak(), &*value.to_string().leak())).collect();
    Call { version, os: "linux", may_be_windows: false, step_name: String::new(), inputs, surroundings: &*NO_FILES }
}

fn placeholder(number: usize) -> String {
    open_value(number, PathStart::Relative, Content::Words)
}

fn open_value(index: usize, start: PathStart, content: Content) -> String {
    Placeholder::Value(OpenValue { index, start, content, is_argument: true }).to_string()
}

/// Version 1 of a task called Acme, with `body` as the rest of its file.
fn acme(body: &str) -> String {
    format!("task: Acme\nversions: [1]\n{body}")
}
