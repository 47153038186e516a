//! Nothing is read outside the repositories, or written outside the output folders.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::repo::{RECORD, Repo, WORKFLOW};

#[test]
fn a_template_cannot_be_read_from_outside_the_root() {
    for template in ["../outside/steps.yml", "file-link.yml", "folder-link/steps.yml"] {
        let repo = Repo::with_steps(&format!("- template: {template}"));
        repo.write("../outside/steps.yml", "steps:\n- bash: echo private\n");
        symlink("../outside/steps.yml", repo.path("file-link.yml")).unwrap();
        symlink("../outside", repo.path("folder-link")).unwrap();
        repo.run("diff ci.yml", 1).prints("TODO(ado2gha)").omits("echo private");
    }
}

#[test]
fn a_link_within_the_repository_is_followed() {
    let repo = Repo::with_steps("- template: link/steps.yml");
    repo.write("real/steps.yml", "steps:\n- bash: make linked\n");
    symlink("real", repo.path("link")).unwrap();
    repo.run("diff ci.yml", 1).prints("make linked");
}

#[test]
fn no_link_is_written_through() {
    for (link, target) in [(".github", ""), (".github/workflows", ""), (WORKFLOW, "file"), (RECORD, "new")] {
        let repo = Repo::with_steps("- bash: make");
        repo.write("../outside/file", "mine\n");
        fs::create_dir_all(repo.path(link).parent().unwrap()).unwrap();
        symlink(repo.path("../outside").join(target), repo.path(link)).unwrap();
        let before = repo.snapshot();
        repo.run("convert ci.yml --force", 2).warns(&format!("{link} is a link"));
        assert_eq!(repo.snapshot(), before);
    }
}

#[test]
fn a_file_name_in_the_config_cannot_leave_the_output_folder() {
    let repo = Repo::with_steps("- bash: make");
    repo.write("ado2gha.yml", "pipelines:\n  ci.yml: {file: ../../../escaped.yml}\n");
    repo.run("convert", 0);
    assert!(repo.has(".github/workflows/escaped.yml") && !repo.has("../escaped.yml"));
}

#[test]
fn files_get_the_usual_permissions_and_keep_their_own() {
    let repo = Repo::with_steps("- bash: make");
    let mode = |path| repo.path(path).metadata().unwrap().permissions().mode() & 0o777;
    repo.run("convert .", 0);
    assert_eq!(mode(WORKFLOW), mode("ci.yml"));

    fs::set_permissions(repo.path(WORKFLOW), Permissions::from_mode(0o640)).unwrap();
    repo.edit("ci.yml", "make", "make all");
    repo.run("convert .", 0).prints("(updated)");
    assert_eq!(mode(WORKFLOW), 0o640);
}
