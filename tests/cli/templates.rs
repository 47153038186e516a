//! Files that are extracted from a pipeline: by `--templates reuse`, or because of its size.

use crate::repo::{Repo, WORKFLOW};

const ACTION: &str = ".github/actions/greet/action.yml";

fn with_a_shared_template() -> Repo {
    let uses = ["Ada", "Grace"].map(|name| format!("- template: greet.yml\n  parameters: {{name: {name}}}"));
    let repo = Repo::with_steps(&uses.join("\n"));
    repo.write("ado2gha.yml", "templates: reuse\n");
    repo.write(
        "greet.yml",
        "parameters: {name: ''}\nsteps:\n- script: echo hello ${{ parameters.name }}\n- script: echo between\n- script: echo bye\n",
    );
    repo
}

/// Jobs whose scripts come to about 600 KB in all.
fn with_large_jobs(jobs: usize) -> Repo {
    let steps = format!("  - script: echo {}\n", "word ".repeat(2000)).repeat(60 / jobs);
    let jobs: String = (0..jobs).map(|index| format!("- job: J{index}\n  steps:\n{steps}")).collect();
    let repo = Repo::new();
    repo.write("ci.yml", format!("trigger: [main]\npr: none\npool: {{vmImage: ubuntu-latest}}\njobs:\n{jobs}"));
    repo
}

#[test]
fn check_and_diff_cover_an_extracted_action() {
    let repo = with_a_shared_template();
    repo.run("convert ci.yml", 0);
    repo.run("check ci.yml", 0);
    repo.edit("greet.yml", "echo bye", "echo farewell");
    repo.run("check ci.yml", 1);
    repo.run("diff ci.yml", 1).prints("actions/greet/action.yml").prints("echo farewell");
}

#[test]
fn an_edit_to_an_extracted_action_survives_a_change_to_its_template() {
    let repo = with_a_shared_template();
    repo.run("convert ci.yml", 0);
    repo.edit(ACTION, "Steps of the template greet.yml", "Greets someone");
    repo.edit("greet.yml", "echo bye", "echo farewell");
    repo.run("convert ci.yml", 0);
    let action = repo.read(ACTION);
    assert!(action.contains("Greets someone") && action.contains("echo farewell"), "{action}");
}

#[test]
fn a_workflow_over_the_size_limit_is_split() {
    let repo = with_large_jobs(6);
    repo.run("convert ci.yml", 0);
    let files = std::fs::read_dir(repo.path(".github/workflows")).unwrap();
    let texts: Vec<String> = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(texts.iter().all(|text| text.len() < 500_000));
    assert_eq!(texts.concat().matches("echo word").count(), 60);
    assert!(repo.read(WORKFLOW).contains("uses: ./.github/workflows/ci-"));
}

#[test]
fn a_job_over_the_size_limit_is_a_todo_that_names_it() {
    let repo = with_large_jobs(1);
    repo.run("convert ci.yml --strict", 1);
    assert!(repo.read(WORKFLOW).contains("TODO(ado2gha): the workflow is over 500 KB"));
}
