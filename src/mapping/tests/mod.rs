mod built_in;
mod fixtures;
mod loading;
mod rendering;

use super::*;

fn load(files: &[(&str, &str)]) -> Result<Mappings, Vec<Finding>> {
    Mappings::new(files.iter().map(|(path, text)| SourceFile::new(None, *path, text)).collect())
}

fn call(version: u32, inputs: &[(&str, &str)]) -> Call {
    let inputs = inputs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Call { version, os: "linux", step_name: String::new(), inputs }
}

fn placeholder(number: usize) -> String {
    format!("{OPEN}{number}{OPEN_END}")
}

/// Version 1 of a task called Acme, with `body` as the rest of its file.
fn acme(body: &str) -> String {
    format!("task: Acme\nversions: [1]\n{body}")
}
