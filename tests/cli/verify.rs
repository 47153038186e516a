//! `ado2gha verify`. The checks in `tests/verify` hold its simulators to outside references.

use serde_json::Value;

use crate::repo::{Repo, Run, WORKFLOW};

const PIPELINE: &str = "\
trigger: [main, release/*]
pr: none
parameters:
- {name: region, type: string, default: north, values: [north, south]}
variables: {configuration: Release}
jobs:
- job: Build
  strategy:
    matrix: {old: {node: '20'}, new: {node: '22'}}
  steps:
  - task: UseNode@1
    inputs: {version: $(node)}
  - bash: make CONFIGURATION=$(configuration) all
  - bash: ./collect-logs.sh
    condition: failed()
- deployment: Ship
  dependsOn: Build
  condition: and(succeeded(), eq(variables['Build.SourceBranch'], 'refs/heads/main'))
  environment: production
  strategy:
    runOnce:
      deploy:
        steps:
        - bash: ./deploy.sh --region ${{ parameters.region }}
";

fn converted() -> Repo {
    let repo = Repo::new();
    repo.write("ci.yml", PIPELINE);
    repo.run("convert ci.yml", 0);
    repo
}

#[track_caller]
fn after_edit(old: &str, new: &str, exit_code: i32) -> Run {
    let repo = converted();
    repo.edit(WORKFLOW, old, new);
    repo.run("verify", exit_code)
}

#[test]
fn a_fresh_conversion_agrees_and_nothing_is_written() {
    let repo = converted();
    let before = repo.snapshot();
    repo.run("verify", 0).prints("4 of 4 steps judged").prints("No undeclared difference").prints("Not compared:");
    assert!(repo.snapshot() == before);
}

#[test]
fn a_difference_names_the_smallest_scenario_and_both_places() {
    after_edit("github.ref == 'refs/heads/main'", "github.ref != 'refs/heads/topic/other'", 1)
        .prints("On a push to `release/1`, Azure skips `Ship` and the workflow runs it.")
        .prints("pipeline: ci.yml:16")
        .prints("workflow: .github/workflows/ci.yml:");
}

#[test]
fn each_kind_of_harmful_edit_is_a_difference() {
    for (old, new, sentence) in [
        ("    needs: Build\n", "", "`Ship` waits for `Build` in Azure and does not in the workflow"),
        ("environment: production", "environment: test", "the environment of `Ship` is `production` in Azure"),
        ("release/**", "release/*", "On a push to `release/a/b`, Azure starts a run and the workflow does not"),
        ("if: failure()", "if: always()", "Azure skips `./collect-logs.sh`"),
        ("fail-fast: false", "fail-fast: true", "as `cancelled` in the workflow"),
        ("CONFIGURATION: Release", "CONFIGURATION: Debug", "the variable `CONFIGURATION`"),
        ("south", "west", "with `region=south`, Azure starts a run and the workflow does not"),
        ("--region", "--zone", "a line of `./deploy.sh --region north`"),
    ] {
        after_edit(old, new, 1).prints(sentence);
    }
}

#[test]
fn names_ids_and_comments_do_not_matter() {
    let repo = converted();
    repo.edit(WORKFLOW, "Build", "compile");
    repo.edit(WORKFLOW, "jobs:\n", "# Reviewed.\njobs:\n");
    repo.run("verify", 0).prints("4 of 4 steps judged");
}

#[test]
fn a_rewritten_step_is_not_verified_and_not_passed() {
    after_edit("run: ./collect-logs.sh", "uses: acme/gather@v1", 0)
        .prints("not verified: `./collect-logs.sh` was rewritten by hand.")
        .prints("3 of 4 steps judged");
}

#[test]
fn a_finding_declares_what_convert_wrote() {
    let repo = Repo::new();
    repo.write("ci.yml", PIPELINE);
    repo.run("convert ci.yml --triggers manual", 0);
    repo.run("verify --triggers manual", 0).prints("declared[manual-trigger-only]");
    repo.run("verify", 1).prints("Azure starts a run and the workflow does not");
}

#[test]
fn a_missing_or_broken_workflow_fails() {
    after_edit("needs: Build", "needs: Nothing", 1).prints("GitHub refuses the workflow");
    let repo = converted();
    repo.remove(WORKFLOW);
    repo.run("verify ci.yml", 1).prints("is missing");
}

#[test]
fn one_case_shows_what_each_side_runs() {
    let repo = converted();
    let run = repo.run("verify --event manual --ref main --param region=south", 0);
    assert_eq!(run.stdout.matches("- ./deploy.sh --region south").count(), 2, "{}", run.stdout);
    repo.run("verify --event push --ref topic", 0).prints("Azure starts no run.").prints("The workflow starts no run.");
    repo.run("verify --event manual --param region=east", 2).warns("is not one of north, south");
}

#[test]
fn json_and_markdown_hold_the_table_of_events_and_jobs() {
    let repo = converted();
    let json: Value = serde_json::from_str(&repo.run("verify --format json", 0).stdout).unwrap();
    let events = json["pipelines"][0]["events"].as_array().unwrap();
    let release = events.iter().find(|event| event["scenario"] == "On a push to `release/1`").unwrap();
    assert_eq!(release["jobs"][1]["name"], "Ship");
    assert_eq!([&release["jobs"][1]["azure"]["result"], &release["jobs"][1]["workflow"]["result"]], ["skipped"; 2]);
    repo.run("verify --format markdown", 0).prints("| `Ship` | both run | both skip |");
}

/// Converts a pipeline that only runs by hand.
fn manual(pipeline: &str) -> Repo {
    let repo = Repo::new();
    repo.write("ci.yml", format!("trigger: none\npr: none\n{pipeline}"));
    repo.run("convert ci.yml", 0);
    repo
}

#[test]
fn a_step_that_only_prints_must_not_run_more_often() {
    let repo = manual("steps:\n- bash: make\n- bash: echo broken\n  condition: failed()\n");
    repo.edit(WORKFLOW, "failure()", "always()");
    repo.run("verify", 1).prints("Azure skips `echo broken`");
}

#[test]
fn a_matrix_that_an_earlier_job_prints_is_followed() {
    let repo = manual(
        r###"variables: {python: '3.12'}
jobs:
- job: plan
  steps:
  - bash: echo "##vso[task.setvariable variable=legs;isOutput=true]{'old':{'python':'3.9'}, 'usual':{}}"
    name: choose
- job: test
  dependsOn: plan
  strategy:
    matrix: $[ dependencies.plan.outputs['choose.legs'] ]
  steps:
  - bash: tox -e $(python)
"###,
    );
    repo.run("verify", 0).prints("2 of 2 steps judged").omits("not verified");
}

#[test]
fn a_condition_does_not_see_the_env_of_its_own_step() {
    let repo = manual(
        r###"steps:
- bash: echo "##vso[task.setvariable variable=target]docs"
  condition: eq(variables['System.Debug'], 'true')
- bash: make
  env: {TARGET: all}
  condition: and(succeeded(), ne(variables.target, ''))
"###,
    );
    repo.run("verify", 0);
    assert!(repo.read(WORKFLOW).contains("if: env.TARGET_OF_THE_JOB"), "{}", repo.read(WORKFLOW));
}

#[test]
fn a_task_may_set_a_variable_anew_for_its_program() {
    let steps = "steps:\n- task: TerraformTask@5\n  inputs: {command: plan, environmentServiceNameAzureRM: live}\n";
    manual(&format!("variables: {{ARM_TENANT_ID: other}}\n{steps}")).run("verify", 0);
}

#[test]
fn a_script_must_get_the_members_of_a_group_that_it_reads() {
    let repo = Repo::new();
    repo.write("ado2gha.yml", "groups:\n  live: {variables: [size]}\n");
    repo.write("ci.yml", "variables:\n- group: live\nsteps:\n- bash: scale $SIZE\n");
    repo.run("convert ci.yml", 0);
    repo.run("verify", 0);
    repo.edit(WORKFLOW, "SIZE: ", "OTHER: ");
    repo.run("verify", 1).prints("reads `SIZE`, which Azure sets and the workflow does not");
}

#[test]
fn the_branch_of_another_pipelines_run_is_tried_on_both_sides_of_a_test() {
    let repo = manual(
        "resources:\n  pipelines:\n  - {pipeline: app, source: Build}\nsteps:\n- bash: ./ship.sh\n  \
         condition: eq(variables['resources.pipeline.app.sourceBranch'], 'refs/heads/stable')\n",
    );
    repo.run("verify", 0).prints("1 of 1 step judged").omits("one way");
    repo.edit(WORKFLOW, "stable'", "main'");
    repo.run("verify", 1).prints("`BRANCH_OF_THE_BUILD=stable`");
}

#[test]
fn text_that_is_typed_in_is_tried_with_what_a_condition_compares_it_to() {
    let repo = manual(
        "parameters:\n- {name: target, type: string, default: test}\nvariables:\n  target: ${{ parameters.target }}\n\
         steps:\n- bash: ./ship.sh\n  condition: eq(variables.target, 'live')\n",
    );
    repo.run("verify", 0).prints("1 of 1 step judged").omits("one way");
}

#[test]
fn a_pool_that_a_parameter_names_has_the_system_of_its_runners() {
    let parameters = "parameters:\n- {name: pool, type: string, default: ''}\n";
    let pool =
        "pool:\n  ${{ if ne(parameters.pool, '') }}:\n    name: ${{ parameters.pool }}\n  vmImage: windows-latest\n";
    manual(&format!("{parameters}{pool}steps:\n- pwsh: ./build.ps1 $(Agent.OS)\n")).run("verify", 0);
}

#[test]
fn the_jobs_of_one_private_pool_get_one_system() {
    let repo = manual(
        "pool: Agents\njobs:\n- job: build\n  steps: [{script: build.cmd}]\n- job: greet\n  steps: [{script: echo hi}]\n",
    );
    repo.run("verify", 0);
    assert_eq!(repo.read(WORKFLOW).matches("[self-hosted, windows, Agents]").count(), 2);
}

#[test]
fn unwritten_workflows_are_verified_and_stay_unwritten() {
    let repo = Repo::new();
    repo.write("ci.yml", PIPELINE);
    repo.run("verify ci.yml --unwritten", 0).prints("4 of 4 steps judged");
    assert!(!repo.has(WORKFLOW));
}

#[test]
fn a_script_gets_the_full_name_of_another_pipelines_branch() {
    let resources = "resources:\n  pipelines:\n  - {pipeline: app, source: Build}\n";
    let script = "echo $(resources.pipeline.app.sourceBranch) $RESOURCES_PIPELINE_APP_SOURCEBRANCH";
    manual(&format!("{resources}steps:\n- bash: {script}\n")).run("verify", 0).prints("1 of 1 step judged");
}

#[test]
fn a_value_that_only_a_run_knows_must_not_become_a_constant() {
    let repo = manual(
        "name: $(Date:yyyyMMdd)\njobs:\n- {job: a, steps: [bash: tag $BUILD_BUILDNUMBER]}\n- {job: b, steps: [bash: tag $(Build.BuildNumber)]}\n",
    );
    repo.edit(WORKFLOW, "    needs: prepare\n", "");
    repo.run("verify", 1).prints("is worked out during the run in Azure, and is empty in the workflow");
}

#[test]
fn a_step_with_a_target_is_followed_into_its_container() {
    let repo = manual("container: debian:12\nsteps:\n- bash: make\n- bash: df\n  target: host\n");
    repo.run("verify", 0).omits("declared[").omits("not verified");
    repo.edit(WORKFLOW, "ado2gha-tool container exec job -- ", "");
    repo.run("verify", 1).prints("`make` runs in a container in Azure and on the host in the workflow");
}

#[test]
fn a_container_alias_that_is_not_looked_up_is_declared() {
    let repo = manual(
        "parameters: [{name: box, type: string, default: 'alpine:3'}]\n\
         resources: {containers: [{container: large, image: 'debian:12', env: {A: b}}]}\n\
         container: ${{ parameters.box }}\n\
         steps:\n- bash: make\n- bash: make all\n  condition: eq('${{ parameters.box }}', 'large')\n",
    );
    repo.run("verify", 0).prints("declared[container-alias-not-looked-up]");
}

#[test]
fn a_container_needs_its_shell_named() {
    let repo = manual("container: debian:12\nsteps:\n- bash: make {a,b}\n");
    repo.run("verify", 0);
    repo.edit(WORKFLOW, "shell: bash", "shell: sh");
    repo.run("verify", 1).prints("runs in bash in Azure and in sh in the workflow");
}

#[test]
fn calls_are_held_to_what_github_demands() {
    const ACTION: &str = ".github/actions/greet/action.yml";
    const CALLED: &str = ".github/workflows/called.yml";
    let called = "on:\n  workflow_call:\n    inputs: {loud: {type: boolean}}\njobs:\n  greet:\n    \
                  runs-on: ubuntu-latest\n    steps: [run: echo hi]\n";
    let action = "runs:\n  using: composite\n  steps: [{shell: bash, run: 'echo ${{ secrets.TOKEN }}'}]\n";
    for (job, sentence) in [
        ("{uses: ./.github/workflows/called.yml, with: {quiet: true}}", "has no input `quiet`"),
        ("{uses: ./.github/workflows/called.yml, secrets: {key: x}}", "has no secret `key`"),
        ("{uses: ./.github/workflows/called.yml, with: {loud: '${{ github.ref }}'}}", "which is no boolean"),
        ("{runs-on: ubuntu-latest, steps: [uses: ./.github/actions/greet]}", "no earlier step checks out"),
        (
            "{runs-on: ubuntu-latest, steps: [uses: actions/checkout@v7, uses: ./.github/actions/greet]}",
            "cannot read `secrets`",
        ),
    ] {
        let repo = manual("steps:\n- bash: make\n");
        repo.write(CALLED, called);
        repo.write(ACTION, action);
        repo.edit(WORKFLOW, "jobs:\n", &format!("jobs:\n  extra: {job}\n"));
        repo.run("verify ci.yml", 1).prints(sentence);
    }
}

#[test]
fn edits_that_a_conversion_could_have_made_do_not_pass() {
    let pipeline = "variables: {folder: out}\nsteps:\n- bash: |\n    set -e\n    rm -rf /tmp/cache $(folder) | cat\n\
                    - pwsh: ./sign.ps1\n  env: {KEY: $(key)}\n";
    for (old, new, exit_code, sentence) in [
        ("/tmp/cache", "/ tmp/cache", 1, "`rm -rf / tmp/cache out | cat` in the workflow"),
        ("| cat", "| cat  ", 0, "2 of 2 steps judged"),
        ("rm -rf", "  rm -rf", 0, "was edited by hand in what is not compared"),
        ("${{ env.FOLDER }}", "'$FOLDER'", 1, "in the workflow the text `$FOLDER`"),
        ("shell: pwsh", "shell: powershell", 1, "runs in another PowerShell"),
        ("FOLDER: out", "FOLDER: out\n  NODE_ENV: production", 0, "gets `NODE_ENV`, which Azure does not set"),
        ("secrets.KEY || ", "", 0, "no longer reads `secrets.KEY`"),
        ("on:\n  workflow_dispatch:", "on:\n  release:\n  workflow_dispatch:", 0, "`release` is not simulated"),
        ("jobs:\n", "jobs:\n  lint: {runs-on: ubuntu-latest, steps: [run: ./lint.sh]}\n", 0, "stands for no step"),
    ] {
        let repo = manual(pipeline);
        repo.edit(WORKFLOW, old, new);
        repo.run("verify", exit_code).prints(sentence);
    }
}

#[test]
fn a_failed_run_of_another_pipeline_must_start_nothing() {
    let repo = manual(
        "resources:\n  pipelines:\n  - {pipeline: app, source: Build, trigger: true}\nsteps:\n- bash: ./ship.sh\n",
    );
    repo.run("verify", 0);
    repo.edit(WORKFLOW, "conclusion == 'success'", "conclusion != 'cancelled'");
    repo.run("verify", 1).prints("After a failed run of `Build` on `main`, Azure starts no run and the workflow does");
}

#[test]
fn what_always_runs_also_runs_after_a_cancel() {
    let repo = manual(
        "\
stages:
- stage: build
  jobs: [{job: make, steps: [bash: make]}]
- stage: finish
  condition: always()
  jobs:
  - {job: report, steps: [bash: ./report.sh]}
  - deployment: clean
    dependsOn: report
    condition: always()
    environment: test
    strategy:
      runOnce:
        preDeploy: {steps: [bash: ./drain.sh]}
        deploy: {steps: [bash: ./destroy.sh]}
",
    );
    repo.run("verify", 0).prints("4 of 4 steps judged");
}
