//! A scratch repository, and assertions on a run of the binary in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::WalkDir;

pub const WORKFLOW: &str = ".github/workflows/ci.yml";
pub const RECORD: &str = ".github/ado2gha-record.json";

/// A pipeline that converts with no finding, given its steps.
pub fn pipeline(steps: &str) -> String {
    format!("trigger: [main]\npr: none\npool: {{vmImage: ubuntu-latest}}\nsteps:\n{steps}\n")
}

/// The repository is a folder of the scratch folder, so that `../x` is outside it.
pub struct Repo(TempDir);

impl Repo {
    pub fn new() -> Self {
        let repo = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(repo.path(".git")).unwrap();
        repo
    }

    /// With `ci.yml`, a pipeline of these steps.
    pub fn with_steps(steps: &str) -> Self {
        let repo = Self::new();
        repo.write("ci.yml", pipeline(steps));
        repo
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("repo").join(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks `{old}`:\n{text}");
        self.write(path, text.replace(old, new));
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// Every file of the scratch folder, with its content and the time of its last change.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>, SystemTime)> {
        let entries = WalkDir::new(self.0.path()).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        files
            .map(|path| (path.clone(), fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap()))
            .collect()
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ado2gha"));
        command.current_dir(self.path("")).args(shlex::split(words).unwrap());
        for name in ["GITHUB_ACTIONS", "GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY", "TF_BUILD", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    #[track_caller]
    pub fn run(&self, words: &str, exit_code: i32) -> Run {
        Run::of(&mut self.command(words), exit_code)
    }
}

pub struct Run {
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command, exit_code: i32) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(exit_code), "\n{stdout}\n{stderr}");
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { stdout, stderr }
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "standard output lacks `{text}`:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn warns(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "standard error lacks `{text}`:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        let all = format!("{}\n{}", self.stdout, self.stderr);
        assert!(!all.contains(text), "the output holds `{text}`:\n{all}");
        self
    }
}
