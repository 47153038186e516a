//! Which file belongs to which pipeline: other people's files, names, and orphans.

use crate::repo::{Repo, WORKFLOW, pipeline};

const NEEDS_HELPER: &str = "- bash: ./version.sh\n- bash: echo $(version)";
const HELPER: &str = ".github/ado2gha";

#[test]
fn a_file_of_someone_elses_gives_way_only_to_force() {
    let repo = Repo::with_steps("- bash: make");
    repo.write("other.yml", pipeline("- bash: make other"));
    repo.write(WORKFLOW, "name: mine\n");
    repo.run("convert .", 1).warns("was not written by ado2gha").warns("`ado2gha convert ci.yml --force`");
    assert_eq!(repo.read(WORKFLOW), "name: mine\n");
    assert!(repo.has(".github/workflows/other.yml"));

    repo.run("convert ci.yml --force", 0).prints("(overwritten)");
    repo.run("check . --exact", 0);
}

#[test]
fn not_even_force_overwrites_the_pipeline_itself() {
    let repo = Repo::with_steps("- bash: make");
    let before = repo.snapshot();
    repo.run("convert ci.yml -o . --force", 2).warns("is a source of the conversion");
    assert_eq!(repo.snapshot(), before);
}

#[test]
fn an_orphan_is_reported_and_removed_only_on_request() {
    let repo = Repo::with_steps("- bash: make");
    repo.write("edited.yml", pipeline("- bash: make edited"));
    repo.run("convert .", 0);
    repo.edit(".github/workflows/edited.yml", "make edited", "make by hand");
    repo.remove("ci.yml");
    repo.remove("edited.yml");

    repo.run("convert .", 0).warns("workflows/ci.yml is orphaned, as ci.yml is gone");
    repo.run("check .", 1).prints("`ado2gha convert . --prune`");
    assert!(repo.has(WORKFLOW));

    repo.run("convert . --prune", 0).prints("(removed)").warns("it has hand edits");
    assert!(!repo.has(WORKFLOW) && repo.has(".github/workflows/edited.yml"));
}

#[test]
fn one_pipeline_converts_as_it_does_among_the_others() {
    let repo = Repo::new();
    repo.write("api/ci.yml", pipeline("- bash: make api"));
    repo.write("web/ci.yml", pipeline("- bash: make web"));
    repo.run("convert .", 0);
    repo.edit("web/ci.yml", "make web", "make site");

    let before = repo.snapshot();
    repo.run("convert api/ci.yml --prune", 0).prints("(unchanged)").omits("web");
    assert_eq!(repo.snapshot(), before);
    repo.run("check api", 0);
    repo.run("check", 1).prints("pipeline web/ci.yml changed");
}

#[test]
fn a_pipeline_with_an_error_keeps_its_workflow() {
    let repo = Repo::with_steps("- bash: make");
    repo.run("convert .", 0);
    repo.write("ci.yml", pipeline("- bash: [make"));
    let before = repo.snapshot();
    repo.run("convert . --prune", 2).omits("orphan");
    repo.run("check .", 2).warns("error[yaml-syntax]");
    assert_eq!(repo.snapshot(), before);
}

#[test]
fn hand_edits_follow_a_workflow_to_its_new_name() {
    let repo = Repo::with_steps("- bash: make");
    repo.run("convert .", 0);
    repo.edit(WORKFLOW, "run: make", "run: make -j4");
    repo.write("ado2gha.yml", "pipelines:\n  ci.yml: {file: build.yml}\n");
    repo.run("check", 1).prints("workflows/build.yml");
    repo.run("convert", 0).prints("moved from .github/workflows/ci.yml");
    assert!(!repo.has(WORKFLOW) && repo.read(".github/workflows/build.yml").contains("make -j4"));
    repo.run("check", 0);
}

#[test]
fn a_moved_pipeline_takes_over_its_workflow_only_on_request() {
    let repo = Repo::with_steps("- bash: make");
    repo.run("convert .", 0);
    repo.edit(WORKFLOW, "run: make", "run: make -j4");
    repo.write("pipelines/ci.yml", repo.read("ci.yml"));
    repo.remove("ci.yml");

    repo.run("convert . --force", 1).warns("belongs to ci.yml, which is gone");
    repo.run("convert . --prune", 0).prints("merged with hand edits");
    assert!(repo.read(WORKFLOW).contains("make -j4") && repo.read(WORKFLOW).contains("pipelines/ci.yml"));
    repo.run("check", 0);
}

#[test]
fn a_new_pipeline_does_not_take_the_workflow_of_another() {
    let repo = Repo::new();
    repo.write("web/ci.yml", pipeline("- bash: make web"));
    repo.run("convert .", 0);
    let first = repo.read(WORKFLOW);
    repo.write("ci.yml", pipeline("- bash: make all"));
    repo.run("convert ci.yml --force", 1).warns("belongs to web/ci.yml");
    assert_eq!(repo.read(WORKFLOW), first);

    repo.run("convert .", 0).prints("moved from .github/workflows/ci.yml");
    assert!(repo.read(WORKFLOW).contains("make all"));
    repo.run("check . --exact", 0);
}

#[test]
fn a_shared_file_is_orphaned_when_its_last_user_lets_go() {
    let repo = Repo::with_steps(NEEDS_HELPER);
    repo.write("other.yml", pipeline(NEEDS_HELPER));
    repo.write("version.sh", "echo \"##vso[task.setvariable variable=version]1\"\n");
    repo.run("convert .", 0).prints(".github/ado2gha/ (").prints(" files created)");

    repo.write("ci.yml", pipeline("- bash: make"));
    repo.run("convert ci.yml --prune", 0).omits("removed");
    assert!(repo.has(HELPER));

    repo.write("other.yml", pipeline("- bash: make"));
    repo.run("convert other.yml", 0).warns("no pipeline needs it");
    repo.run("convert ci.yml --prune", 0);
    assert!(!repo.has(HELPER));
}
