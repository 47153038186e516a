//! `ado2gha library`, and the callers of a library.

use crate::repo::{Repo, WORKFLOW, pipeline};

const GREET: &str = "parameters:
- {name: name, type: string}
- {name: loud, type: boolean, default: false}
- {name: afterwards, type: string, default: ''}
steps:
- script: echo \"hello ${{ parameters.name }}\" from $(team)
- ${{ if parameters.loud }}:
  - script: echo HELLO
- script: ${{ parameters.afterwards }}
";
const ACTION: &str = ".github/actions/steps/greet/action.yml";

fn library() -> Repo {
    let repo = Repo::new();
    repo.write("steps/greet.yml", GREET);
    repo.run("library .", 0);
    repo
}

#[test]
fn an_action_has_the_templates_parameters_and_every_branch() {
    let repo = library();
    let action: serde_yaml::Value = serde_yaml::from_str(&repo.read(ACTION)).unwrap();
    let inputs = &action["inputs"];
    let names: Vec<&str> = inputs.as_mapping().unwrap().keys().map(|name| name.as_str().unwrap()).collect();
    assert_eq!(names, ["name", "loud", "afterwards", "team"]);
    assert_eq!((&inputs["name"]["required"], &inputs["loud"]["default"]), (&true.into(), &"false".into()));
    assert!(repo.read(ACTION).contains("echo HELLO"));
    assert!(repo.read(".github/LIBRARY.md").contains("| `loud` | boolean | `false` |"));
}

#[test]
fn only_an_input_that_is_a_script_is_pasted_and_it_says_so() {
    let action: serde_yaml::Value = serde_yaml::from_str(&library().read(ACTION)).unwrap();
    let is_code = |name: &str| action["inputs"][name]["description"].as_str().unwrap().contains("as code");
    assert_eq!(["name", "team", "afterwards"].map(is_code), [false, false, true]);
    assert!(!action["runs"]["steps"][0]["run"].as_str().unwrap().contains("${{"));
}

#[test]
fn check_diff_and_the_merge_work_in_a_library() {
    let repo = library();
    repo.run("check", 0);
    repo.edit(ACTION, "Steps of the template steps/greet.yml", "Greets someone");
    repo.edit("steps/greet.yml", "echo HELLO", "echo HI");
    repo.run("check", 1);
    repo.run("diff .", 1).prints("echo HI");
    repo.run("report . --format markdown", 0).prints("steps/greet.yml");
    repo.run("library .", 0);
    let action = repo.read(ACTION);
    assert!(action.contains("Greets someone") && action.contains("echo HI"), "{action}");
}

fn caller(library: &str, name: &str) -> Repo {
    let repo = Repo::new();
    repo.write("../shared/steps/greet.yml", GREET);
    repo.write("ado2gha.yml", format!("repos:\n  shared: {{path: ../shared, library: {library}}}\n"));
    let resources = "resources: {repositories: [{repository: shared, type: github, name: acme/shared}]}\n";
    let steps = format!("- template: steps/greet.yml@shared\n  parameters: {{name: {name}, afterwards: make}}");
    repo.write("ci.yml", format!("{resources}{}", pipeline(&steps)));
    repo
}

#[test]
fn a_caller_calls_the_library_and_verify_follows_it() {
    let repo = caller("acme/shared@v1", "Ada");
    repo.run("convert ci.yml", 0);
    assert!(repo.read(WORKFLOW).contains("uses: acme/shared/.github/actions/steps/greet@v1"));
    assert!(!repo.has(".github/actions"));
    repo.run("report ci.yml --format markdown", 0).prints("repos/acme/shared/actions/permissions/access");
    repo.run("library ../shared --root ../shared", 0);
    repo.run("verify ci.yml", 0);
    repo.edit(&format!("../shared/{ACTION}"), "hello ", "goodbye ");
    repo.run("verify ci.yml", 1);
}

#[test]
fn a_use_that_passes_code_where_the_library_takes_text_stays_inline() {
    let repo = caller("acme/shared@v1", "$USER");
    repo.run("convert ci.yml", 0);
    let workflow = repo.read(WORKFLOW);
    assert!(workflow.contains("hello $USER") && workflow.contains("where Azure pastes it as code"), "{workflow}");
}

#[test]
fn a_library_must_be_named_as_a_repository() {
    caller("shared", "Ada").run("convert ci.yml", 2).warns("OWNER/REPO@REF");
}

#[test]
fn a_third_caller_leaves_a_templates_file_as_it_is() {
    let call = |arguments: &str| format!("- {{template: greet.yml, parameters: {{{arguments}}}}}\n");
    let two = call("name: Ada, afterwards: make") + &call("name: Ada, afterwards: make test");
    let repo = Repo::with_steps(&two);
    repo.write("greet.yml", GREET.replace(" from $(team)", ""));
    repo.run("convert ci.yml --templates reuse", 0);
    let before = repo.read(".github/actions/greet/action.yml");
    repo.write("ci.yml", pipeline(&(two + &call("name: Grace, loud: true, afterwards: make"))));
    repo.run("convert ci.yml --templates reuse", 0);
    assert_eq!(repo.read(".github/actions/greet/action.yml"), before);
    assert_eq!(repo.read(WORKFLOW).matches("uses: ./.github/actions/greet\n").count(), 3);
}

#[test]
fn a_list_is_written_into_a_file_that_is_named_after_it() {
    let call = |list: &str| format!("- {{template: each.yml, parameters: {{parts: [{list}]}}}}\n");
    let repo = Repo::with_steps(&[call("web, api"), call("docs")].concat().repeat(2));
    let steps = "steps:\n- ${{ each part in parameters.parts }}:\n  - script: make ${{ part }}\n";
    repo.write("each.yml", format!("parameters: [{{name: parts, type: object}}]\n{steps}"));
    repo.run("convert ci.yml --templates reuse --verbose", 0).warns("`parts` written into it");
    assert!(repo.read(".github/actions/each-web-api/action.yml").contains("make api"));
    assert!(repo.read(".github/actions/each-docs/action.yml").contains("make docs"));
}

#[test]
fn convert_does_not_break_a_call_that_was_written_by_hand() {
    let repo = Repo::with_steps(&"- {template: greet.yml, parameters: {name: Ada}}\n".repeat(2));
    let template =
        "parameters: {name: '', word: hello}\nsteps:\n- script: echo ${{ parameters.word }} ${{ parameters.name }}\n";
    repo.write("greet.yml", template);
    repo.run("convert ci.yml --templates reuse", 0);
    let steps = "steps: [{uses: ./.github/actions/greet, with: {name: Grace}}]";
    repo.write(".github/workflows/mine.yml", format!("on: push\njobs:\n  a: {{runs-on: ubuntu-latest, {steps}}}\n"));
    let before = repo.read(".github/actions/greet/action.yml");

    repo.write("greet.yml", template.replace("hello", "goodbye"));
    repo.run("convert ci.yml --templates reuse", 1)
        .warns("mine.yml")
        .warns("default changes from `hello` to `goodbye`");
    repo.write("greet.yml", template.replace("name", "who"));
    repo.write("ci.yml", repo.read("ci.yml").replace("name", "who"));
    repo.run("convert ci.yml --templates reuse", 1).warns("with the input `name`");
    assert_eq!(repo.read(".github/actions/greet/action.yml"), before);
    repo.edit(".github/workflows/mine.yml", "name", "who");
    repo.run("convert ci.yml --templates reuse", 0);
}

#[test]
fn a_library_does_not_break_its_own_callers() {
    let repo = library();
    let steps = "steps: [{uses: ./.github/actions/steps/greet, with: {name: Grace, loud: true}}]";
    repo.write(".github/workflows/mine.yml", format!("on: push\njobs:\n  a: {{runs-on: ubuntu-latest, {steps}}}\n"));
    repo.write("steps/greet.yml", GREET.replace("loud", "shouts"));
    repo.run("library .", 1).warns("with the input `loud`");
}

#[test]
fn check_finds_a_template_that_the_library_lacks() {
    let repo = library();
    repo.write("steps/new.yml", "steps:\n- script: echo new\n");
    repo.run("check", 1);
    repo.run("convert", 0);
    repo.run("report --format markdown", 0).prints("actions/steps/new");
}

#[test]
fn a_use_stays_inline_while_the_library_is_behind_its_template() {
    let repo = caller("acme/shared@v1", "Ada");
    repo.write(&format!("../shared/{ACTION}"), "inputs:\n  name:\n    description: Who.\n");
    repo.run("convert ci.yml", 0);
    assert!(repo.read(WORKFLOW).contains("has no input `loud`"));
}

#[test]
fn an_input_that_a_script_evaluates_says_so() {
    let repo = Repo::new();
    let script = "echo \"${{ parameters.title }}\"\n    sh -c \"$COMMAND\"";
    let env = "env:\n    COMMAND: ${{ parameters.command }}";
    repo.write(
        "run.yml",
        format!("parameters: {{command: make, title: x}}\nsteps:\n- bash: |\n    {script}\n  {env}\n"),
    );
    repo.run("library .", 0);
    let action: serde_yaml::Value = serde_yaml::from_str(&repo.read(".github/actions/run/action.yml")).unwrap();
    let is_code = |name: &str| action["inputs"][name]["description"].as_str().unwrap().contains("as code");
    assert_eq!(["command", "title"].map(is_code), [true, false]);
}

/// A pipeline with these steps or jobs, and a library `shared` that holds one template, `it.yml`.
fn with_a_library(template: &str, body: &str) -> Repo {
    let repo = Repo::new();
    repo.write("../shared/it.yml", template);
    repo.write("ado2gha.yml", "repos:\n  shared: {path: ../shared, library: acme/shared@v1}\n");
    let resources = "resources: {repositories: [{repository: shared, type: github, name: acme/shared}]}";
    repo.write("ci.yml", format!("trigger: [main]\npr: none\npool: {{vmImage: ubuntu-latest}}\n{resources}\n{body}\n"));
    repo
}

#[test]
fn a_value_that_a_script_sets_and_that_is_no_longer_split_is_reported() {
    let template = "parameters: {files: ''}\nsteps:\n- pwsh: ./pack.exe ${{ parameters.files }}\n";
    let set = "- script: echo \"##vso[task.setvariable variable=Found]a b\"";
    let repo = with_a_library(
        template,
        &format!("steps:\n{set}\n- {{template: it.yml@shared, parameters: {{files: $(Found)}}}}"),
    );
    repo.run("convert ci.yml --verbose", 0).warns("in `$(Found)` as one word");
}

#[test]
fn an_argument_that_an_absent_script_could_change_is_reported() {
    let template =
        "parameters: {site: x}\nsteps:\n- script: tools/prepare.sh\n- script: deploy \"${{ parameters.site }}\"\n";
    let repo = with_a_library(template, "steps:\n- {template: it.yml@shared, parameters: {site: $(Site)}}");
    repo.run("convert ci.yml --verbose", 0).warns("if that sets `$(site)`");
    assert!(repo.read(WORKFLOW).contains("uses: acme/shared/.github/actions/it@v1"));
}

#[test]
fn a_loop_is_a_matrix_only_where_its_jobs_are_independent() {
    let is_a_matrix = |job: &str| {
        let head = "parameters: {parts: [a]}\njobs:\n- ${{ each part in parameters.parts }}:\n  - job: of_${{ part }}";
        let template = format!("{head}\n    {}\n", job.replace('\n', "\n    "));
        let repo = with_a_library(&template, "jobs:\n- {template: it.yml@shared, parameters: {parts: [web, api]}}");
        repo.run("library ../shared --root ../shared", 0);
        repo.run("convert ci.yml", 0);
        repo.run("verify ci.yml", 0);
        let is_a_matrix = repo.read("../shared/.github/workflows/it.yml").contains("fromJSON(inputs.parts)");
        assert_eq!(repo.read(WORKFLOW).contains("uses: acme/shared/"), is_a_matrix, "{job}");
        is_a_matrix
    };
    assert!(is_a_matrix("steps:\n- script: make ${{ part }}"));
    for job in [
        "condition: eq('${{ part }}', 'web')\nsteps:\n- script: make",
        "strategy: {parallel: 2}\nsteps:\n- script: make ${{ part }}",
        "steps:\n- script: make $(${{ part }}Goal)",
        "steps:\n- task: PublishBuildArtifacts@1\n  displayName: Publish ${{ part }}",
    ] {
        assert!(!is_a_matrix(job), "{job}");
    }
}

#[test]
fn the_legs_of_a_loop_are_checks_of_their_own_and_verify_sees_a_missing_one() {
    let job = "- job: of_${{ part }}\n    steps:\n    - script: make ${{ part }}";
    let template = format!("parameters: {{parts: []}}\njobs:\n- ${{{{ each part in parameters.parts }}}}:\n  {job}\n");
    let repo = with_a_library(&template, "jobs:\n- {template: it.yml@shared, parameters: {parts: [web, api]}}");
    repo.run("library ../shared --root ../shared", 0);
    repo.run("convert ci.yml", 0);
    repo.run("report ci.yml --format markdown", 0).prints("`it / of_web`, `it / of_api`");
    repo.edit(WORKFLOW, ", \"api\"", "");
    repo.run("verify ci.yml", 1);
}

#[test]
fn a_library_that_knows_its_name_calls_itself_and_verify_follows() {
    for (own_name, uses) in
        [("acme/shared@v2", "acme/shared/.github/actions/inner@v2"), ("$/", "$/.github/actions/inner")]
    {
        let repo = with_a_library("steps:\n- template: inner.yml\n", "steps:\n- template: it.yml@shared");
        repo.write("../shared/inner.yml", "steps:\n- {script: make all, retryCountOnTaskFailure: 1}\n");
        repo.run("library ../shared --root ../shared --verbose", 0).warns("holds a copy of `inner.yml`");
        repo.write("../shared/ado2gha.yml", format!("self-reference: {own_name}\n"));
        repo.run("library ../shared --root ../shared", 0);
        assert!(repo.read("../shared/.github/actions/it/action.yml").contains(&format!("uses: {uses}\n")));

        repo.run("convert ci.yml", 0);
        assert_eq!(repo.read(WORKFLOW).contains("and the helper from `v2`"), own_name != "$/");
        assert!(!repo.has(".github/ado2gha"));
        repo.run("verify ci.yml", 0);
        repo.edit("../shared/.github/actions/inner/action.yml", "make all", "make less");
        repo.run("verify ci.yml", 1);
    }
}

#[test]
fn the_report_of_a_library_speaks_of_templates_and_has_the_access_setting() {
    let report = library().run("report --format markdown", 0);
    report.prints("1 template: ").prints("actions/steps/greet").prints("actions/permissions/access");
}

#[test]
fn a_fixed_parameter_and_a_variable_of_its_name_are_one_input() {
    let call = "- {template: it.yml, parameters: {site: $(site)}}\n";
    let repo = Repo::with_steps(&call.repeat(2));
    let steps = "- script: tools/prepare.sh\n- script: deploy \"${{ parameters.site }}\" \"$(zone)\"";
    repo.write("it.yml", format!("parameters: {{site: x}}\nsteps:\n{steps}\n"));
    repo.run("convert ci.yml --templates reuse", 0);
    let action = repo.read(".github/actions/it/action.yml");
    assert_eq!(action.matches("\n  site:\n").count(), 1);
    assert!(!action.contains("site-variable") && !action.contains("Refuse"), "{action}");
}

#[test]
fn a_caller_is_told_when_the_library_is_not_converted_or_out_of_date() {
    let repo = with_a_library("steps:\n- script: make all\n", "steps:\n- template: it.yml@shared");
    repo.run("convert ci.yml --verbose", 0).warns("its local copy has no converted files");
    repo.run("library ../shared --root ../shared", 0);
    repo.run("check ci.yml", 0);

    repo.edit("../shared/it.yml", "make all", "make less");
    repo.run("convert ci.yml --verbose", 0).warns("first at `");
    repo.remove("../shared/.github/actions/it/action.yml");
    repo.run("convert ci.yml --verbose", 0).warns("the library has no `actions/it/action.yml`");
    assert!(repo.read(WORKFLOW).contains("make less"));
}

#[test]
fn a_library_can_be_told_to_serve_jobs_with_azures_layout() {
    let template = "steps:\n- script: make -C $(Build.SourcesDirectory)/lib\n";
    let repo = with_a_library(template, "steps:\n- checkout: self\n- checkout: shared\n- template: it.yml@shared");
    repo.run("convert ci.yml --verbose", 0).warns("set `azure-layout: true` there");
    repo.write("../shared/ado2gha.yml", "azure-layout: true\n");
    repo.run("library ../shared --root ../shared", 0);
    repo.run("convert ci.yml", 0);
    assert!(repo.read(WORKFLOW).contains("uses: acme/shared/.github/actions/it.azure-layout@v1"));
    repo.run("verify ci.yml", 0);
}

#[test]
fn a_pool_that_is_passed_as_a_mapping_becomes_the_calls_runner() {
    for (default, file) in [(", default: {vmImage: ubuntu-latest}", "it.any-runner"), ("", "it")] {
        let job = "- job: build\n  pool: ${{ parameters.pool }}\n  steps:\n  - bash: make";
        let template = format!("parameters:\n- {{name: pool, type: object{default}}}\njobs:\n{job}\n");
        let repo = with_a_library(&template, "jobs:\n- {template: it.yml@shared, parameters: {pool: {name: Big}}}");
        repo.run("library ../shared --root ../shared", 0);
        repo.run("convert ci.yml", 0);
        let workflow = repo.read(WORKFLOW);
        assert!(workflow.contains(&format!("/{file}.yml@v1")) && workflow.contains("\"Big\"]"), "{workflow}");
        repo.run("verify ci.yml", 0);
    }
}

#[test]
fn an_argument_is_judged_for_bash_where_the_template_leaves_the_system_open() {
    let job = "- job: build\n  pool: {vmImage: '${{ parameters.image }}'}\n  timeoutInMinutes: ${{ parameters.limit }}";
    let template = format!(
        "parameters: {{image: ubuntu-latest, limit: 0, args: all}}\njobs:\n{job}\n  steps:\n  - script: make ${{{{ parameters.args }}}}\n"
    );
    for (args, is_called) in [("install", true), ("-j 4", false)] {
        let repo =
            with_a_library(&template, &format!("jobs:\n- {{template: it.yml@shared, parameters: {{args: {args}}}}}"));
        repo.run("library ../shared --root ../shared", 0);
        repo.run("convert ci.yml", 0);
        assert_eq!(repo.read(WORKFLOW).contains("uses: acme/shared/"), is_called, "{args}");
        assert!(repo.read("../shared/.github/workflows/it.yml").contains("inputs.limit == '0' && '360'"));
    }
}

#[test]
fn a_loop_of_deployments_knows_its_environment_and_exports_items_safely() {
    let steps =
        "[{bash: 'echo \"##vso[task.setvariable variable=v]z\"'}, {bash: 'deploy \"$(w)\" $(Environment.Name)'}]";
    let job = format!(
        "- deployment: to_${{{{ it }}}}\n    environment: ${{{{ it }}}}\n    variables: {{v: a, w: '$(v)-${{{{ it }}}}'}}\n    strategy: {{runOnce: {{deploy: {{steps: {steps}}}}}}}"
    );
    let template = format!("parameters: {{all: []}}\njobs:\n- ${{{{ each it in parameters.all }}}}:\n  {job}\n");
    let repo = with_a_library(&template, "jobs:\n- {template: it.yml@shared, parameters: {all: [qa, live]}}");
    repo.run("library ../shared --root ../shared", 0);
    repo.run("convert ci.yml", 0);
    repo.run("verify ci.yml", 0);
    let called = repo.read("../shared/.github/workflows/it.yml");
    assert!(called.contains("W<<END") && !called.contains("Environment_Name"), "{called}");
    assert!(repo.read(WORKFLOW).contains("uses: acme/shared/"));
}

#[test]
fn no_text_gets_into_a_script_as_a_number() {
    let repo = Repo::new();
    repo.write(
        "it.yml",
        "parameters: [{name: count, type: number}]\nsteps:\n- bash: make -j ${{ parameters.count }}\n",
    );
    repo.run("library .", 0);
    assert!(repo.read(".github/actions/it/action.yml").contains("inputs.count > -1e99 && "));
}

#[test]
fn files_of_a_library_never_call_each_other_in_a_circle() {
    let includes = |other: &str| {
        format!(
            "parameters: [{{name: again, type: boolean}}]\nsteps:\n- bash: make\n- ${{{{ if parameters.again }}}}:\n  - {{template: {other}.yml, parameters: {{again: false}}}}\n"
        )
    };
    let repo = Repo::new();
    repo.write("ado2gha.yml", "self-reference: acme/shared@v1\n");
    [("a", "b"), ("b", "a"), ("c", "c")]
        .iter()
        .for_each(|(name, other)| repo.write(&format!("{name}.yml"), includes(other)));
    repo.run("library .", 0);
    for name in ["a", "b", "c"] {
        assert!(!repo.read(&format!(".github/actions/{name}/action.yml")).contains("uses: acme/"));
    }
}

#[test]
fn a_template_never_gets_the_file_of_another() {
    let repo = with_a_library("steps:\n- script: make\n", "jobs:\n- template: a/b.yml@shared");
    repo.write("../shared/it-windows.yml", "steps:\n- script: nmake\n");
    repo.write("../shared/a-b.yml", "jobs:\n- {job: one, steps: [{bash: make one}]}\n");
    repo.write(
        "../shared/idle.yml",
        "parameters: {all: {}}\njobs:\n- ${{ each it in parameters.all }}:\n  - job: ${{ it.key }}\n",
    );
    repo.run("library ../shared --root ../shared", 0);
    assert!(repo.has("../shared/.github/actions/it.windows") && !repo.has("../shared/.github/workflows/idle.yml"));
    repo.write("../shared/a/b.yml", "jobs:\n- {job: two, steps: [{bash: make two}]}\n");
    repo.run("convert ci.yml --verbose", 0).warns("is the file of `a-b.yml`");
}

#[test]
fn a_workflow_of_a_library_can_be_given_a_folder_of_the_runner() {
    let job = "- job: build\n  steps:\n  - {bash: make, workingDirectory: '${{ parameters.folder }}'}";
    let template = format!("parameters: [{{name: folder, type: string}}]\njobs:\n{job}\n");
    let call = "jobs:\n- {template: it.yml@shared, parameters: {folder: $(Build.SourcesDirectory)/app}}";
    let repo = with_a_library(&template, call);
    repo.run("library ../shared --root ../shared", 0);
    repo.run("convert ci.yml", 0);
    assert!(repo.read(WORKFLOW).contains("@GITHUB_WORKSPACE@/app"));
    repo.run("verify ci.yml", 0);
}

#[test]
fn a_template_that_tests_a_stage_of_its_caller_gets_no_file() {
    for test in [
        "eq(dependencies.Build.outputs['b.s.go'], 'true')",
        "eq(dependencies.Build.result, 'Failed')",
        "failed('Build')",
    ] {
        let repo = Repo::new();
        repo.write("it.yml", format!("stages:\n- stage: Deploy\n  dependsOn: Build\n  condition: {test}\n  jobs:\n  - {{job: a, steps: [bash: deploy]}}\n"));
        repo.write("other.yml", GREET);
        repo.run("library .", 0);
        assert!(!repo.has(".github/workflows/it.yml"), "{}", repo.read(".github/workflows/it.yml"));
    }
}

#[test]
fn what_a_script_of_the_caller_sets_reaches_the_later_steps_of_a_template() {
    let converted = |command: &str, reader: &str| {
        let repo = with_a_library(
            &format!("steps:\n- bash: bash set.sh\n- {reader}\n"),
            "variables: {suffix: rc}\nsteps:\n- template: it.yml@shared",
        );
        repo.write("set.sh", format!("echo \"##vso[{command}]2\"\n"));
        repo.run("library ../shared --root ../shared", 0);
        repo.run("convert ci.yml", 0);
        repo.read(WORKFLOW) + &repo.read("../shared/.github/actions/it/action.yml")
    };
    let plain = converted("task.setvariable variable=ver", "bash: echo \"$(ver) $VER\"");
    assert!(plain.contains("${{ env.VER || inputs.ver }}"), "{plain}");
    let again = converted("task.setvariable variable=suffix", "bash: echo 1.0$(suffix)");
    assert!(again.contains("sets `suffix`, which the template alone"), "{again}");
    let secret = converted("task.setvariable variable=token;issecret=true", "{bash: deploy, env: {T: $(token)}}");
    assert!(secret.contains("sets `token`, which the template alone"), "{secret}");
    let number = converted("build.updatebuildnumber", "bash: echo $(Build.BuildNumber)");
    assert!(number.contains("sets `build.buildnumber`, which the template alone"), "{number}");
}

#[test]
fn a_library_says_that_it_takes_the_output_of_a_job_as_data() {
    let template = "parameters: {words: x}\nsteps:\n- bash: make ${{ parameters.words }}\n";
    let first = "- job: a\n  steps: [{name: s, bash: 'echo \"##vso[task.setvariable variable=v;isOutput=true]1\"'}]";
    let variables = "variables:\n    v: $[ dependencies.a.outputs['s.v'] ]";
    let steps = "steps: [{template: it.yml@shared, parameters: {words: $(v)}}]";
    let repo = with_a_library(template, &format!("jobs:\n{first}\n- job: b\n  dependsOn: a\n  {variables}\n  {steps}"));
    repo.run("convert ci.yml --verbose", 0).warns("quotes and other shell syntax in them are plain text");
}

#[test]
fn text_that_looks_like_the_mark_of_a_folder_is_kept() {
    let converted = |default: &str, arguments: &str| {
        let job = "- job: j\n  pool: {vmImage: ubuntu-latest}\n  steps: [{bash: 'echo \"${{ parameters.args }}\"'}]";
        let choice = "parameters: [{name: mark, type: string, default: a, values: [a, '@RUNNER_TEMP@']}]";
        let repo = with_a_library(
            &format!("parameters: {{args: '{default}'}}\njobs:\n{job}\n"),
            &format!("{choice}\njobs:\n- {{template: it.yml@shared, parameters: {{{arguments}}}}}"),
        );
        repo.run("library ../shared --root ../shared", 0);
        repo.run("convert ci.yml", 0);
        repo.run("verify ci.yml", 0);
        repo.read(WORKFLOW)
    };
    assert!(converted("", "args: '@RUNNER_TEMP@'").contains("the mark of a folder"));
    assert!(converted("", "args: '${{ parameters.mark }}'").contains("the mark of a folder"));
    assert!(converted("@RUNNER_TEMP@", "").contains("uses: acme/shared"));
}

#[test]
fn text_is_not_passed_to_an_input_that_takes_a_number() {
    let template = "parameters: [{name: count, type: number}]\nsteps:\n- bash: make -j ${{ parameters.count }}\n";
    let repo = with_a_library(template, "steps:\n- {template: it.yml@shared, parameters: {count: many}}");
    repo.run("convert ci.yml --verbose", 0).warns("`count` takes a number, and is given text");
}

#[test]
fn convert_does_not_change_the_kind_of_json_under_a_call_that_was_written_by_hand() {
    let repo = Repo::new();
    let template =
        |read: &str| format!("parameters: [{{name: to, type: object}}]\nsteps:\n- bash: echo \"${{{{ {read} }}}}\"\n");
    let steps = "steps: [{uses: ./.github/actions/it, with: {to: '[\"a\"]'}}]";
    repo.write("it.yml", template("parameters.to[0]"));
    repo.run("library .", 0);
    repo.write(".github/workflows/mine.yml", format!("on: push\njobs:\n  a: {{runs-on: ubuntu-latest, {steps}}}\n"));
    repo.write("it.yml", template("parameters.to.name"));
    repo.run("convert", 1).warns("changes from a list to a mapping");
    repo.edit(".github/workflows/mine.yml", "[\"a\"]", "{\"name\": \"a\"}");
    repo.run("convert", 0);
    repo.write("it.yml", template("parameters.to").replace("object", "string"));
    repo.run("convert", 1).warns("changes from a mapping to plain text");
}

#[test]
fn a_variable_is_not_taken_for_another_with_its_name_in_the_environment() {
    let template = "steps:\n- bash: ./tool.sh\n- bash: echo \"$(m_n)\"\n";
    let repo = with_a_library(template, "variables: {m.n: dot}\nsteps:\n- template: it.yml@shared");
    repo.write("tool.sh", "make\n");
    repo.run("convert ci.yml --verbose", 0).warns("it would take `m.n` for `m_n`");
    repo.run("verify ci.yml", 0);
}

#[test]
fn a_call_can_have_the_id_of_a_step_that_it_replaces() {
    let template = "steps:\n- name: it\n  bash: echo \"##vso[task.setvariable variable=v;isOutput=true]1\"\n";
    let repo = with_a_library(template, "steps:\n- template: it.yml@shared\n- bash: echo $(it.v)");
    repo.run("convert ci.yml", 0);
    assert!(repo.read(WORKFLOW).contains("- id: it\n        uses: acme/shared"), "{}", repo.read(WORKFLOW));
    repo.run("verify ci.yml", 0);
}

#[test]
fn a_group_that_a_parameter_names_gets_no_made_up_name() {
    let repo = Repo::new();
    let job = "- job: j\n  variables: [{group: 'app-${{ parameters.env }}'}]\n  steps: [{bash: make}]";
    repo.write("it.yml", format!("parameters: [{{name: env, type: string}}]\njobs:\n{job}\n"));
    repo.run("library . --verbose", 0).warns("the variable group that a parameter names").omits("app-env");
}

#[test]
fn calls_of_one_deployment_each_export_the_member_of_their_own_group() {
    let repo = Repo::new();
    let job = "- deployment: ${{ parameters.env }}\n  environment: ${{ parameters.env }}.web";
    let variables = "variables: [{group: 'app-${{ parameters.env }}'}]";
    let strategy = "strategy: {runOnce: {deploy: {steps: [{bash: echo $HOST}]}}}";
    repo.write("it.yml", format!("parameters: {{env: ''}}\njobs:\n{job}\n  {variables}\n  {strategy}\n"));
    repo.write("ado2gha.yml", "groups: {app-dev: {variables: [host]}, app-prod: {variables: [host]}}\n");
    let call = |env: &str| format!("- {{template: it.yml, parameters: {{env: {env}}}}}\n");
    repo.write("ci.yml", format!("pool: {{vmImage: ubuntu-latest}}\njobs:\n{}{}", call("dev"), call("prod")));
    repo.run("convert ci.yml --templates reuse", 0);
    let workflow = repo.read(WORKFLOW);
    assert_eq!(workflow.matches("uses: ./.github/workflows/it.yml").count(), 2, "{workflow}");
    assert!(workflow.contains("vars.APP_DEV_HOST") && workflow.contains("vars.APP_PROD_HOST"), "{workflow}");
}

#[test]
fn an_input_that_cannot_choose_a_job_says_so() {
    let repo = Repo::new();
    let jobs = "- {job: a, steps: [bash: make]}\n- {job: b, dependsOn: '${{ parameters.after }}', steps: [bash: make]}";
    repo.write("two.yml", format!("parameters:\n- {{name: after, type: string, default: a}}\njobs:\n{jobs}\n"));
    repo.run("library . -v", 0).warns("parameter `after` decides what a job or stage waits for in Azure");
}
