//! Pipelines that would pass a limit for which GitHub refuses a file.

use std::fmt::Write;

use crate::repo::{Repo, WORKFLOW, pipeline};

const MOST_CHARACTERS: usize = 21_000;

/// The length of the longest `${{ }}` or `if` in the workflow, which may span lines.
fn longest_expression(workflow: &str) -> usize {
    let embedded = workflow.split("${{").skip(1).filter_map(|rest| rest.find("}}"));
    let conditions = workflow.split("\n    if: ").skip(1).filter_map(|rest| rest.find("\n    runs-on:"));
    embedded.chain(conditions).max().unwrap_or(0)
}

#[test]
fn a_script_with_too_many_expressions_is_put_together_from_parts() {
    let line = "  - bash: echo".to_owned() + &" $(Build.BuildId)-$(Region)".repeat(300);
    let repo = Repo::with_steps(&line);
    repo.run("convert ci.yml --strict", 0);
    let workflow = repo.read(WORKFLOW);
    assert!(workflow.contains("SCRIPT_PART_2"));
    assert!(workflow.split("SCRIPT_PART_").all(|part| part.matches("${{").count() <= 255));
}

#[test]
fn three_stages_of_sixty_conditional_jobs_fit() {
    let mut text = "trigger: [main]\npr: none\npool: {vmImage: ubuntu-latest}\nstages:\n".to_owned();
    for stage in 0..3 {
        writeln!(text, "- stage: Stage{stage}\n  jobs:").unwrap();
        for job in 0..60 {
            let condition = format!("and(succeeded(), ne(variables['Build.SourceBranch'], 'refs/heads/b{job}'))");
            writeln!(text, "  - job: Build_target_{job}\n    condition: {condition}\n    steps: [bash: make]").unwrap();
        }
    }
    let repo = Repo::new();
    repo.write("ci.yml", text);
    repo.run("convert ci.yml --strict", 0);
    let workflow = repo.read(WORKFLOW);
    assert_eq!(workflow.matches("run: make").count(), 180);
    assert!(longest_expression(&workflow) < MOST_CHARACTERS);
}

#[test]
fn a_long_text_with_a_run_time_value_is_no_one_expression() {
    let repo = Repo::new();
    let notes = format!("variables:\n  notes: {} $(Build.BuildId)\n", "word ".repeat(5_000));
    repo.write("ci.yml", notes + &pipeline("- bash: printenv NOTES"));
    repo.run("convert ci.yml --strict", 0);
    let workflow = repo.read(WORKFLOW);
    assert_eq!(workflow.matches("word ").count(), 5_000);
    assert!(workflow.lines().all(|line| !line.contains("${{") || line.len() < MOST_CHARACTERS));
}

#[test]
fn a_workflow_of_many_small_values_is_split_though_its_file_is_small() {
    let mut text = "trigger: [main]\npr: none\npool: {vmImage: ubuntu-latest}\njobs:\n".to_owned();
    let env: Vec<String> = (0..90).map(|index| format!("V{index}: a")).collect();
    for job in 0..30 {
        writeln!(text, "- job: J{job}\n  steps:").unwrap();
        for step in 0..10 {
            writeln!(text, "  - {{bash: make, env: {{{}, STEP: s{job}x{step}}}}}", env.join(", ")).unwrap();
        }
    }
    let repo = Repo::new();
    repo.write("ci.yml", text);
    repo.run("convert ci.yml --strict", 0);
    let workflow = repo.read(WORKFLOW);
    assert!(workflow.contains("uses: ./.github/workflows/ci-J"));
    assert!(workflow.matches(": a\n").count() * 2 < 50_000);
}

#[test]
fn a_variable_with_many_arms_that_hold_secrets_is_not_too_deep() {
    let mut text = "trigger: [main]\nparameters:\n- {name: site, type: string, default: s0}\nvariables:\n".to_owned();
    for site in 0..24 {
        writeln!(text, "  ${{{{ if eq(parameters.site, 's{site}') }}}}:\n    login: u=$(U{site});p=$(P{site})")
            .unwrap();
    }
    let repo = Repo::new();
    repo.write("ci.yml", text + "steps:\n- bash: echo $LOGIN\n");
    repo.run("convert ci.yml --strict", 0);
}
