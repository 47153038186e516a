//! Living with both systems: hand edits, drift and merges.

use crate::repo::{RECORD, Repo, Run, WORKFLOW, pipeline};

fn converted() -> Repo {
    let repo = Repo::with_steps("- bash: make first\n- bash: make middle\n- template: steps/test.yml");
    repo.write("steps/test.yml", "steps:\n- bash: make test\n");
    repo.run("convert .", 0).prints("ci.yml -> .github/workflows/ci.yml (created)");
    repo
}

#[test]
fn a_migration_keeps_hand_edits_and_a_conflict_loses_nothing() {
    let repo = converted();
    repo.run("check .", 0).prints("Up to date");

    repo.edit(WORKFLOW, "make first", "make first -j4");
    repo.run("check .", 0).prints("1 with hand edits");
    repo.run("check . --exact", 1).prints("has hand edits").prints("ado2gha convert ci.yml --force");

    repo.edit("steps/test.yml", "make test", "make check");
    let check = repo.run("check .", 1);
    check.prints("template steps/test.yml changed").prints("+      - run: make check").omits("pipeline ci.yml changed");
    check.prints("To mend it, run: ado2gha convert .\n");

    repo.run("convert .", 0).prints("merged with hand edits");
    assert!(repo.read(WORKFLOW).contains("make first -j4") && repo.read(WORKFLOW).contains("make check"));
    repo.run("check .", 0);

    repo.edit("ci.yml", "make first", "make first V=1");
    repo.run("check .", 1).prints("pipeline ci.yml changed; the change conflicts with a hand edit");
    repo.run("convert .", 1).warns("has a conflict at line");
    let conflicted = repo.read(WORKFLOW);
    assert!(conflicted.contains("make first -j4") && conflicted.contains("make first V=1"), "{conflicted}");

    // While the markers are there, a further change waits.
    repo.edit("steps/test.yml", "make check", "make verify");
    repo.run("convert .", 1).warns("has a conflict at line");
    repo.run("check .", 1).prints("has a conflict at line");
    assert_eq!(repo.read(WORKFLOW), conflicted);

    let (before, rest) = conflicted.split_once("<<<<<<<").unwrap();
    let (_, after) = rest.split_once(">>>>>>> newly generated\n").unwrap();
    repo.write(WORKFLOW, format!("{before}      - run: make first V=1 -j4\n{after}"));
    repo.run("check .", 1).prints("template steps/test.yml changed");
    repo.run("convert .", 0);
    assert!(repo.read(WORKFLOW).contains("make first V=1 -j4") && repo.read(WORKFLOW).contains("make verify"));
    repo.run("check .", 0);
}

#[test]
fn an_unchanged_run_and_the_reading_commands_touch_nothing() {
    let repo = converted();
    repo.edit(WORKFLOW, "make first", "make first -j4");
    let before = repo.snapshot();
    repo.run("convert .", 0).prints("unchanged, hand edits kept");
    assert_eq!(repo.run("diff .", 0).stdout, "");
    repo.run("diff . --force", 1).prints("-      - run: make first -j4\n+      - run: make first\n");
    repo.run("check . --triggers manual", 1).prints("the flags changed from none to `--triggers manual`");
    assert_eq!(repo.snapshot(), before);
}

#[test]
fn a_forgotten_flag_is_pointed_out() {
    let repo = Repo::with_steps("- bash: make");
    repo.run("convert . --triggers manual", 0).omits("warning");
    repo.run("convert .", 0).warns("the flags changed from `--triggers manual` to none");
}

#[test]
fn a_windows_checkout_is_no_drift_and_keeps_its_line_ends() {
    let repo = converted();
    for path in ["ci.yml", "steps/test.yml", WORKFLOW, RECORD] {
        repo.edit(path, "\n", "\r\n");
    }
    let before = repo.snapshot();
    repo.run("check . --exact", 0);
    repo.run("convert .", 0);
    assert_eq!(repo.snapshot(), before);

    repo.edit("ci.yml", "make first", "make other");
    repo.run("convert .", 0).prints("(updated)");
    for text in [repo.read(WORKFLOW), repo.read(RECORD)] {
        assert!(text.contains("make other") && !text.replace("\r\n", "").contains('\n'), "{text:?}");
    }
}

#[test]
fn check_names_a_changed_config_script_or_mapping() {
    let repo = Repo::with_steps("- bash: ./build.sh\n- task: Acme@1");
    repo.write("build.sh", "make\n");
    repo.write("ado2gha.yml", "mappings: mappings\n");
    repo.write("mappings/Acme.yml", "task: Acme\nversions: [1]\nabout: Signs.\nsteps:\n- run: acme sign\n");
    repo.run("convert .", 0);
    let changes = [
        ("ado2gha.yml", "\n", "\nfetch-depth: 7\n", "config ado2gha.yml changed"),
        ("build.sh", "make", "make ID=$BUILD_BUILDID", "script build.sh changed"),
        ("mappings/Acme.yml", "acme sign", "acme seal", "mapping mappings/Acme.yml changed"),
    ];
    for (path, old, new, cause) in changes {
        repo.edit(path, old, new);
        repo.run("check", 1).prints(&format!("is out of date: {cause}\n"));
        repo.run("convert", 0);
    }
}

#[test]
fn a_deleted_workflow_or_a_new_pipeline_is_drift() {
    let repo = converted();
    repo.remove(WORKFLOW);
    repo.write("new.yml", pipeline("- bash: make"));
    repo.run("check .", 1).prints("workflows/ci.yml is missing").prints("workflows/new.yml is missing");
    repo.run("convert .", 0);
    repo.run("check .", 0);
}

#[test]
fn without_a_record_check_compares_the_files() {
    let repo = converted();
    repo.remove(RECORD);
    repo.run("check .", 0);
    repo.edit(WORKFLOW, "make first", "make first -j4");
    repo.run("check .", 1).prints("differs from what ci.yml converts to").prints("-      - run: make first -j4");
}

#[test]
fn in_actions_check_annotates_and_keeps_quoted_commands_inert() {
    let repo = converted();
    repo.edit("steps/test.yml", "make test", "|\n    cat <<E\n    ::add-mask::x\n    ```\n    E");
    let mut command = repo.command("check .");
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", repo.path(""));
    command.env("GITHUB_STEP_SUMMARY", repo.path("../summary.md"));
    Run::of(&mut command, 1).prints("\n::error file=.github/workflows/ci.yml,line=1,title=ado2gha check::");
    let summary = repo.read("../summary.md");
    assert!(summary.contains("template steps/test.yml changed") && summary.contains("\n````diff\n"), "{summary}");

    // The command is now a line of context, with only spaces before it.
    repo.run("convert .", 0);
    repo.edit("steps/test.yml", "cat <<E", "tac <<E");
    Run::of(&mut command, 1).prints(": :add-mask::x").omits("::add-mask");
}

#[test]
fn the_record_is_the_same_in_any_folder() {
    assert_eq!(converted().read(RECORD), converted().read(RECORD));
}

#[test]
fn a_record_that_cannot_be_trusted_stops_the_run() {
    let cases = [
        ("\"format\": 1", "\"format\": 2", "from a newer ado2gha"),
        ("\"workflows\": {", "<<<<<<< HEAD", "is damaged"),
        ("\"workflows\": {\n    \"ci.yml\"", "\"workflows\": {\"../../ci.yml\"", "leads out of its folder"),
    ];
    for (old, new, message) in cases {
        let repo = converted();
        repo.edit(RECORD, old, new);
        let before = repo.snapshot();
        repo.run("convert . --prune --force", 2).warns(RECORD).warns(message);
        assert_eq!(repo.snapshot(), before);
    }
}
