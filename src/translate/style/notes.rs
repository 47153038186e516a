//! Chooses the notes that stand in the workflow. The report and the terminal's count always have them all.

use crate::actions::{self as gh, Remark};
use crate::base::collections::{HashMap, IndexSet};
use crate::base::finding::{Code, Difference, Finding, Level};

/// What matters for the cut-over or for the Azure file, and not to someone who edits a line of the workflow.
const FOR_THE_REPORT_ALONE: [Difference; 14] = [
    Difference::ONLY_MATCH_IS_NAMED,
    Difference::BUILD_NUMBER_NEVER_RESTARTS,
    Difference::RUN_TITLE_DIFFERS,
    Difference::REQUIRED_CHECK_STAYS_PENDING,
    Difference::EMPTY_SCHEDULED_RUN,
    Difference::GROUP_MEMBERS_UNKNOWN,
    Difference::CI_IS_SET,
    Difference::INPUT_IS_DATA,
    Difference::RUNNER_IMAGE,
    Difference::CONTAINER_USER,
    Difference::TASK_INPUT_DIFFERS,
    Difference::KEY_UNKNOWN,
    Difference::PARAMETER_NOT_DECLARED,
    Difference::ARGUMENT_MISSING,
];

fn is_for_an_editor(finding: &Finding) -> bool {
    // What is left out, or what Azure ignores too, has no line to edit.
    let has_no_line = [Code::LeftOut, Code::UnknownInput, Code::TemplateTimeValue].contains(&finding.code);
    let explains_a_line = [Difference::JOB_NEVER_RUNS].map(Some).contains(&finding.difference);
    explains_a_line || !(has_no_line || finding.difference.is_some_and(|one| FOR_THE_REPORT_ALONE.contains(&one)))
}

/// A message without the names that it quotes. Notes with the same wording say one thing about different subjects.
fn wording(finding: &Finding) -> String {
    finding.message.split('`').step_by(2).collect()
}

/// The different messages of each wording.
fn messages_by_wording(workflow: &gh::Workflow) -> HashMap<String, IndexSet<String>> {
    let of_jobs =
        workflow.jobs.iter().flat_map(|job| job.remarks.iter().chain(job.steps.iter().flat_map(|step| &step.remarks)));
    let mut messages: HashMap<String, IndexSet<String>> = HashMap::default();
    for remark in workflow.remarks.iter().chain(of_jobs) {
        if let Remark::Note { finding, .. } = remark {
            messages.entry(wording(finding)).or_default().insert(finding.message.clone());
        }
    }
    messages
}

/// For example " (likewise `b`, `c`)", from the first name in which each of the other messages differs.
fn other_subjects(message: &str, alike: &IndexSet<String>) -> String {
    const MOST_NAMED: usize = 4;
    let differing =
        alike.iter().filter_map(|other| other.split('`').zip(message.split('`')).find(|(left, right)| left != right));
    let names: IndexSet<&str> = differing.map(|(name, _)| name).collect();
    match names.len() {
        0 => String::new(),
        1..=MOST_NAMED => format!(" (likewise `{}`)", Vec::from_iter(names).join("`, `")),
        count => format!(" (the report has {count} more like this)"),
    }
}

/// Leaves each note that an editor needs at the first place where it applies.
pub fn keep_what_an_editor_needs(workflow: &mut gh::Workflow) {
    let mut unsaid = messages_by_wording(workflow);
    let mut choose = |remarks: &mut Vec<Remark>| {
        for remark in std::mem::take(remarks) {
            match remark {
                Remark::Note { finding, quoted } if finding.difference == Some(Difference::STEP_DISABLED) => {
                    remarks.push(Remark::Comment(" Disabled:".to_owned()));
                    remarks.extend(quoted.lines().map(|line| Remark::Comment(format!("   {line}"))));
                }
                Remark::Note { mut finding, quoted } if finding.level() != Level::Todo && quoted.is_empty() => {
                    let Some(alike) = is_for_an_editor(&finding).then(|| unsaid.remove(&wording(&finding))).flatten()
                    else {
                        continue;
                    };
                    finding.message += &other_subjects(&finding.message, &alike);
                    remarks.push(Remark::Note { finding, quoted });
                }
                other => remarks.push(other),
            }
        }
    };
    choose(&mut workflow.remarks);
    for job in &mut workflow.jobs {
        choose(&mut job.remarks);
        job.steps.iter_mut().filter(|step| !step.is_failing()).for_each(|step| choose(&mut step.remarks));
    }
}
