//! `ado2gha.yml`: what the pipelines' YAML cannot tell. `docs/config.md` is the reference.

use serde::Deserialize;

use crate::base::collections::IndexMap;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub host: Option<Host>,
    /// Entry pipelines, by their path from the root.
    pub pipelines: Table<Option<EntryPipeline>>,
    pub repos: Table<Repo>,
    /// Pipelines whose runs this repository uses, and whose workflows live in another repository. By their name.
    pub upstream: Table<Upstream>,
    pub pools: Table<Pool>,
    pub connections: Table<Connection>,
    /// Outside values that are secrets.
    pub secrets: Vec<String>,
    /// Outside values that are plain variables.
    pub variables: Vec<String>,
    pub groups: Table<Group>,
    /// Values of Azure-only variables, such as `System.TeamProject`.
    pub values: Table<String>,
    pub fetch_depth: Option<u32>,
    pub run_number_offset: Option<u32>,
    /// A folder that `ado2gha pull` wrote, from the config's folder.
    pub snapshot: Option<String>,
    /// This repository's name in the snapshot, where its remotes do not tell.
    pub snapshot_repo: Option<String>,
    /// The version or commit to use for an action.
    pub actions: Table<String>,
    /// A folder of task mappings, from the config's folder.
    pub mappings: Option<String>,
    /// `OWNER/REPO/PATH@REF` of a copy of the run-time helper to use, in place of one in this repository.
    pub helper: Option<RemoteAction>,
    /// In a library: how its files name each other and its helper.
    pub self_reference: Option<SelfReference>,
    /// In a library: whether its actions get a form for jobs with their sources in `s`. A guess if not set.
    pub azure_layout: Option<bool>,
    pub sign_in: SignIn,
    pub triggers: Triggers,
    /// Hold back whatever may change something outside the run.
    pub rehearsal: bool,
    /// Steps, tasks, jobs and stages that a rehearsal holds back too.
    pub hold_back: Vec<String>,
    /// Steps, tasks and jobs that a person has judged safe for a rehearsal.
    pub let_run: Vec<String>,
    /// How `setup` protects each environment.
    pub environments: Table<Environment>,
    /// Who an approver in Azure is on GitHub, by the address or name in Azure.
    pub approvers: Table<Reviewer>,
    /// What `setup` and `ready` pass over.
    pub not_needed: Vec<String>,
    pub templates: Templates,
    /// By the template's path from its repository's root, with `@alias` for another repository.
    pub replace_templates: Table<Replacement>,
}

/// A list of labels, or one by itself, as a workflow's `runs-on` takes them.
fn one_or_more<'de, D: serde::Deserializer<'de>>(source: D) -> Result<Vec<String>, D::Error> {
    struct Labels;

    impl<'de> serde::de::Visitor<'de> for Labels {
        type Value = Vec<String>;

        fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            out.write_str("a label or a list of labels")
        }

        fn visit_str<E>(self, label: &str) -> Result<Self::Value, E> {
            Ok(vec![label.to_owned()])
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(Vec::new())
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, labels: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(labels))
        }
    }

    source.deserialize_any(Labels)
}

/// When a job signs in to a cloud or a registry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SignIn {
    #[default]
    EachTask,
    Once,
}

/// An action in another repository, as `uses` takes it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct RemoteAction(pub String);

impl TryFrom<String> for RemoteAction {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_whole = text
            .split_once('@')
            .is_some_and(|(path, version)| path.contains('/') && !path.starts_with(['.', '/']) && !version.is_empty());
        if is_whole && !text.contains(char::is_whitespace) {
            Ok(Self(text))
        } else {
            Err(format!("`{text}` is not of the form OWNER/REPO/PATH@REF"))
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Environment {
    /// An empty list says that it has no approvals.
    pub reviewers: Option<Vec<Reviewer>>,
    /// The refs that may deploy, such as `main` or `refs/tags/v*`.
    pub branches: Option<Vec<String>>,
}

/// A login on GitHub, or a team as `ORG/TEAM`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Reviewer(pub String);

impl TryFrom<String> for Reviewer {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.strip_prefix('@').unwrap_or(&text);
        let is_a_name = |part: &str| {
            !part.is_empty() && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        };
        if name.splitn(2, '/').all(is_a_name) {
            Ok(Self(name.to_owned()))
        } else {
            Err(format!("`{text}` is neither a login on GitHub nor ORG/TEAM"))
        }
    }
}

/// A mapping whose keys, like Azure's names, ignore case.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Table<T>(pub IndexMap<String, T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> Table<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        let any_case = || self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
        self.0.get(name).or_else(any_case)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Host {
    Github,
    AzureRepos,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntryPipeline {
    /// The pipeline's name in Azure, which becomes the workflow's.
    pub name: Option<String>,
    /// The workflow's file name.
    pub file: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repo {
    /// A local copy to read templates from, from the config's folder.
    pub path: Option<String>,
    /// `owner/name` on GitHub, for checkouts.
    pub github: Option<String>,
    /// Where `ado2gha library` has put its templates.
    pub library: Option<Library>,
}

/// `OWNER/REPO@REF`. Without `@REF`, a call takes the tag or branch that the pipeline names.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Library {
    pub repository: String,
    pub reference: Option<String>,
}

impl TryFrom<String> for Library {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (repository, reference) = text.split_once('@').map_or((&*text, None), |(name, tag)| (name, Some(tag)));
        let is_made_of = |text: &str, others: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
        };
        let is_a_repository =
            repository.split_once('/').is_some_and(|(owner, name)| is_made_of(owner, "-_") && is_made_of(name, "-_."));
        if is_a_repository && reference.is_none_or(|reference| is_made_of(reference, "-_./+")) {
            Ok(Self { repository: repository.to_owned(), reference: reference.map(str::to_owned) })
        } else {
            Err(format!("`{text}` is not of the form OWNER/REPO@REF"))
        }
    }
}

/// How a file of a library names the repository that it is in.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum SelfReference {
    Named {
        repository: String,
        reference: String,
    },
    /// `$/`, for which GitHub takes the repository and commit of the file that holds it.
    Running,
}

impl TryFrom<String> for SelfReference {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Library::try_from(text.clone()) {
            _ if text == "$/" => Ok(Self::Running),
            Ok(Library { repository, reference: Some(reference) }) => Ok(Self::Named { repository, reference }),
            _ => Err(format!("`{text}` is neither of the form OWNER/REPO@REF nor `$/`")),
        }
    }
}

impl SelfReference {
    /// The `uses` for what the library has at this path from `.github/`.
    pub fn uses(&self, path: &str) -> String {
        match self {
            Self::Named { repository, reference } => format!("{repository}/.github/{path}@{reference}"),
            Self::Running => format!("$/.github/{path}"),
        }
    }
}

impl Config {
    /// The library that holds the templates of a repository, by the name under which that was given.
    pub fn library_of(&self, repository: &str) -> Option<&Library> {
        self.repos.get(repository)?.library.as_ref()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upstream {
    /// `owner/name` of the repository.
    pub github: String,
    /// The workflow's file or name, if that is not the pipeline's name.
    pub workflow: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Pool {
    #[serde(deserialize_with = "one_or_more")]
    pub runs_on: Vec<String>,
    pub os: Option<Os>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Os {
    Linux,
    Windows,
    Macos,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Connection {
    /// What the names of its secrets and variables start with.
    pub prefix: Option<String>,
    /// Fields that are no secret and may stand in the workflow, such as `REGISTRY`.
    pub values: Table<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    /// What the names of its members start with on GitHub.
    pub prefix: Option<String>,
    pub secrets: Vec<String>,
    pub variables: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Triggers {
    /// Start on the same events as the pipeline
    #[default]
    All,
    /// Start only by hand, for a trial beside Azure
    Manual,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Templates {
    /// Copy each template into the workflows that use it
    #[default]
    Inline,
    /// Keep templates as composite actions and reusable workflows
    Reuse,
    /// For tests: like `reuse`, but also for a small template that is used once
    #[value(hide = true)]
    #[serde(skip)]
    ReuseAll,
    /// Set by `ado2gha library`: the files are templates, and each becomes an action or a workflow
    #[value(skip)]
    #[serde(skip)]
    Library,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Replacement {
    /// The action, or reusable workflow, that does the template's work.
    pub uses: Option<String>,
    /// The template's parameters that have another name as inputs.
    pub rename: Table<String>,
    /// The parameter that holds the real stages, jobs or steps.
    pub pass_through: Option<String>,
}
