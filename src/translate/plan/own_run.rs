//! Finds steps that ask Azure DevOps about the run that they are in: for a retention lease, a tag or a lock.
//! The ids that they send are now GitHub's, of which Azure DevOps knows nothing.

use super::{Part, Work};
use crate::azure::expr::text::with_holes;
use crate::azure::pipeline::Step;
use crate::base::finding::{Difference, Finding};
use crate::scripts::calls_api_of_runs;
use crate::translate::names::env_name;
use crate::translate::values::variables::Variables;
use crate::translate::values::variables_in;

/// The variables that identify a run or a part of it, by their names in the environment.
const IDS_OF_THE_RUN: [&str; 7] = [
    "BUILD_BUILDID",
    "BUILD_BUILDURI",
    "RELEASE_ENVIRONMENTID",
    "RELEASE_RELEASEID",
    "SYSTEM_JOBID",
    "SYSTEM_PLANID",
    "SYSTEM_TIMELINEID",
];

pub fn finding(step: &Step) -> Finding {
    let name = step.display_name.at_defaults();
    let subject = if name.is_empty() { "this step".to_owned() } else { format!("`{name}`") };
    let message = format!("{subject} asks Azure DevOps' API about this run, which cannot work: the run is not there");
    Finding::new(Difference::CALLS_AZURE_ABOUT_THE_RUN, &step.written.span, message)
}

pub fn asks_azure_devops_about_it(variables: &mut Variables, part: &Part) -> bool {
    if !matches!(part.work, Work::Code(_)) {
        return false;
    }
    let is_an_id = |name: &str| {
        let name = env_name(name);
        IDS_OF_THE_RUN.contains(&name.as_str()) || (name.starts_with("RESOURCES_PIPELINE_") && name.ends_with("_RUNID"))
    };
    let in_scripts = &part.scan.texts;
    let mut has_an_id =
        in_scripts.iter().any(|scan| !scan.is_a_guess && scan.azure_names.iter().any(|name| is_an_id(name)));
    let mut calls = in_scripts.iter().any(|scan| scan.calls_api_of_runs);
    // The address or the id may also come from a variable, or from the step's `env`.
    for text in part.texts().filter(|text| text.holds().variable) {
        let expanded = variables.expand(text);
        let reads_an_id = variables_in(&expanded).any(is_an_id);
        has_an_id |= reads_an_id;
        calls |= reads_an_id && calls_api_of_runs(&with_holes(&expanded).0);
    }
    has_an_id && calls
}
