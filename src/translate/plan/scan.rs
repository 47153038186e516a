//! What a step's script, and all that it may run, do with variables.
//!
//! Calls are followed from file to file. Where a call cannot be followed, because a tool finds its own files or the
//! script works out a path, the step is taken to reach every file of the repository that such a call could lead to.
//! So a wrong guess adds the helper or an exported variable, and never leaves one out.

use std::sync::Arc;

use super::{Code, Part, Plan, Work};
use crate::azure::expr::text::{self, with_holes};
use crate::azure::expr::{Expr, HOLE};
use crate::base::collections::{HashSet, IndexSet};
use crate::base::source::SourceFile;
use crate::scripts::logging_command::may_hold_a_command;
use crate::scripts::quoting::Language;
use crate::scripts::{
    Calls, Ecosystems, Reached, SearchPath, TextScan, Write, arguments_of, file_name, is_script, program_paths,
    script_paths, tool_files,
};
use crate::translate::facts::PipelineFacts;
use crate::translate::mapping::{Builtin, Shell};
use crate::translate::names::env_name;
use crate::translate::shared::Shared;
use crate::translate::tables::VARIABLES;
use crate::translate::values::variables_in;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scan {
    /// The step's own text, then the files that it calls, then the others that it may reach.
    pub texts: Vec<Arc<TextScan>>,
    /// The variables that it seems to set through a function or a list of names.
    implied_writes: Vec<Write>,
    /// The secrets that it sets again without saying that they are secret. In Azure they stay so.
    pub kept_secret: Vec<Write>,
    /// It calls a shell script that is not in the repository.
    pub calls_absent_script: bool,
    /// Nothing shows that it sets variables, but other steps or jobs seem to count on it.
    pub is_suspected: bool,
    /// Why some of what it may run could not be read.
    pub gap: Option<String>,
    /// The variables that its files set, if that is all they print and only other pipelines read them.
    pub for_other_pipelines: Vec<String>,
}

/// The runner refuses this name in `GITHUB_ENV`. So a step sets the carrier, and later steps get it in their own `env`.
pub const NODE_OPTIONS: &str = "NODE_OPTIONS";
pub const NODE_OPTIONS_CARRIER: &str = "ADO2GHA_NODE_OPTIONS";

/// The name in the environment of the variable that a logging command sets.
pub fn exported_name(write: &Write) -> String {
    if env_name(&write.name) == NODE_OPTIONS {
        NODE_OPTIONS_CARRIER.to_owned()
    } else if write.keeps_case {
        write.name.replace(['.', ' '], "_")
    } else {
        env_name(&write.name)
    }
}

fn is_predefined(env_name: &str) -> bool {
    VARIABLES.get(env_name).is_some()
        || ["RELEASE_", "RESOURCES_PIPELINE_", "AGENT_SERVICES_"].iter().any(|start| env_name.starts_with(start))
}

impl Scan {
    pub fn new(facts: &PipelineFacts<'_>, shared: &mut Shared, plan: &mut Plan<'_>, part: &Part) -> Self {
        let Work::Code(code) = &part.work else { return Self::default() };
        let language = match code.shell {
            Shell::Native if plan.runner.windows.is_true() => Language::Cmd,
            Shell::Bash | Shell::Native => Language::Bash,
            Shell::Cmd => Language::Cmd,
            Shell::Pwsh | Shell::Powershell => Language::PowerShell,
            Shell::Python => Language::Python,
        };
        let whole = Expr::concat([code.text.clone(), Expr::text("\n"), code.arguments.clone()]);
        let own = facts.scripts.text(language, with_holes(&whole).0);
        let expanded = plan.variables.expand(&whole);
        // Only the user's own code is followed to the files that it calls.
        let is_the_same = !code.by_user || expanded == whole;
        let filled_in = if is_the_same { own.clone() } else { facts.scripts.text(language, with_holes(&expanded).0) };
        let folder = with_holes(&plan.variables.expand(&part.working_directory)).0;
        let working_directory = folder.rsplit(HOLE).next().unwrap_or_default().to_owned();
        let search = SearchPath { working_directory, repos: facts.script_repos.clone() };
        let given = if code.by_user { texts_given(plan, part, &filled_in, &expanded) } else { Vec::new() };
        let calls = calls(code, &filled_in, &given);
        let reached = facts.scripts.follow(facts.project.files, calls, search);

        let mut scan = Self { texts: vec![own.clone()], gap: reached.gap.clone(), ..Self::default() };
        for file in &reached.files {
            shared.findings.diagnostics.inputs.entry(file.source.name()).or_insert_with(|| file.source.clone());
            scan.texts.push(file.scan.clone());
        }
        // The script may print or run such a text.
        for text in given.into_iter().filter(|text| may_hold_a_command(text)).collect::<IndexSet<String>>() {
            scan.texts.push(Arc::new(facts.scripts.text(language, text).as_run_later()));
        }
        scan.calls_absent_script = reached.absent.iter().any(|path| path.ends_with(".sh") || path.ends_with(".ps1"));
        let programs = if code.by_user { filled_in.runs } else { own.runs.of_known_tools() } | reached.runs;
        scan.add_generated_scripts(&shared.generated_scripts, &reached, programs);
        scan.add_search_hits(facts, plan, &reached, programs);
        if code.by_user
            && !own.written_files.is_empty()
            && !shared.generated_scripts.iter().any(|known| Arc::ptr_eq(known, &own))
        {
            shared.generated_scripts.push(own);
        }
        if scan.is_open_writer() {
            let files: Vec<&SourceFile> = reached.files.iter().map(|file| &*file.source).collect();
            scan.implied_writes = scan.implied_writes(plan, &with_holes(&whole).0, &files);
        }
        scan.for_other_pipelines = scan.set_for_other_pipelines(facts, shared).unwrap_or_default();
        scan
    }

    /// `None` if anything in this pipeline may depend on a logging command of the step's files.
    fn set_for_other_pipelines(&self, facts: &PipelineFacts<'_>, shared: &Shared) -> Option<Vec<String>> {
        let files = || self.texts.iter().skip(1);
        let only_set_variables = files().flat_map(|text| &text.commands).all(|name| name == "task.setvariable");
        // A template's callers are not known, and other repositories are not asked.
        let is_all_in_sight = !facts.pipeline.is_template && facts.script_repos.is_empty() && !self.is_open_writer();
        if !only_set_variables || !is_all_in_sight {
            return None;
        }
        let mut names: Vec<String> = Vec::new();
        for write in files().flat_map(|text| &text.writes).filter(|write| !write.name.is_empty()) {
            let mut sources = shared.findings.diagnostics.inputs.values().filter(|file| !is_script(&file.path));
            if write.is_output
                || write.is_secret
                || !facts.scripts.is_only_for_pipelines(facts.project.files, &write.name, is_predefined)
                || sources.any(|file| facts.scripts.mentions(file, &write.name))
            {
                return None;
            }
            names.push(write.name.clone());
        }
        names.dedup();
        Some(names)
    }

    /// A step may run a script that an earlier step wrote, and so print what that step's text holds.
    fn add_generated_scripts(&mut self, writers: &[Arc<TextScan>], reached: &Reached, programs: Ecosystems) {
        let is_called = |name: &String| reached.absent.iter().any(|path| file_name(path) == *name);
        let is_run = |name: &String| {
            is_called(name)
                || (is_script(name) && (reached.unresolved.contains(name) || programs.meets(Ecosystems::ANY)))
        };
        for writer in writers.iter().filter(|writer| writer.written_files.iter().any(is_run)) {
            if !self.texts.iter().any(|known| Arc::ptr_eq(known, writer)) {
                self.texts.push(Arc::new(writer.as_run_later()));
            }
        }
    }

    fn add_search_hits(&mut self, facts: &PipelineFacts<'_>, plan: &Plan<'_>, reached: &Reached, programs: Ecosystems) {
        let checks_out = |alias: &str| {
            plan.parts().any(|part| matches!(&part.work, Work::Checkout { repository, .. } if repository.eq_ignore_ascii_case(alias)))
        };
        // An artifact may hold any of the repository's files.
        let downloads =
            || plan.parts().any(|part| matches!(part.work, Work::Builtin { builtin: Builtin::Download, .. }));
        if programs == Ecosystems::NONE && reached.unresolved.is_empty() {
            return;
        }
        let own = (checks_out("self") || downloads()).then_some(None);
        let others = facts.script_repos.iter().filter(|alias| checks_out(alias)).map(|alias| Some(alias.as_str()));
        let followed: HashSet<(Option<&str>, &str)> =
            reached.files.iter().map(|file| (file.source.repo.as_deref(), file.source.path.as_str())).collect();
        for repo in own.into_iter().chain(others) {
            let search = facts.scripts.search(facts.project.files, repo, is_predefined);
            self.gap = self.gap.take().or_else(|| search.gap.clone());
            for hit in
                search.reached(programs, &reached.unresolved).filter(|hit| !followed.contains(&(repo, &hit.path)))
            {
                self.texts.extend(hit.reads.iter().chain(&hit.prints).cloned());
            }
        }
    }

    /// The variables of the job whose names a script that puts names together seems to be given.
    fn implied_writes(&self, plan: &Plan<'_>, own_text: &str, files: &[&SourceFile]) -> Vec<Write> {
        let writers = || self.texts.iter().filter(|text| text.open_writer.is_some());
        let setters: Vec<&str> = writers().flat_map(|text| &text.functions).map(String::as_str).collect();
        let mut given: HashSet<String> = HashSet::default();
        for text in files.iter().map(|file| file.text.as_str()).chain([own_text]) {
            given.extend(arguments_of(text, &setters));
        }
        for list in files.iter().filter(|file| !is_script(&file.path)) {
            let keys = list.text.lines().filter_map(|line| line.split(['=', ':']).next());
            given.extend(keys.map(|key| key.trim().trim_matches('"').to_lowercase()));
        }
        let has_a_fixed_part = |name: &str| {
            writers()
                .flat_map(|text| &text.computed_names)
                .any(|pattern| pattern.has_a_fixed_part() && pattern.matches(name))
        };
        let definitions = || plan.variables.definitions.values();
        let defined = definitions().map(|definition| definition.name.as_str()).filter(|name| {
            given.contains(&name.to_lowercase()) || has_a_fixed_part(name) || writers().any(|text| text.may_set(name))
        });
        let built_on = definitions().flat_map(|definition| variables_in(&definition.value));
        let undefined = built_on.filter(|name| plan.variables.get(name).is_none() && VARIABLES.get(name).is_none());
        let names: IndexSet<&str> =
            defined.chain(undefined.filter(|name| given.contains(&name.to_lowercase()))).collect();
        let write = |name: &str| Write {
            name: name.to_owned(),
            is_output: false,
            is_secret: false,
            keeps_case: false,
            is_a_guess: true,
            made_of: None,
        };
        names.into_iter().map(write).collect()
    }

    pub fn writes(&self) -> impl Iterator<Item = &Write> {
        let is_replaced = |write: &Write| {
            !write.is_output && self.kept_secret.iter().any(|kept| kept.name.eq_ignore_ascii_case(&write.name))
        };
        let as_written = self.texts.iter().flat_map(|text| &text.writes).chain(&self.implied_writes);
        as_written.filter(move |write| !is_replaced(write)).chain(&self.kept_secret)
    }

    pub fn keep_secret(&mut self, is_secret_already: impl Fn(&str) -> bool) {
        let plain = self.writes().filter(|write| !write.is_secret && !write.is_output);
        let again = plain.filter(|write| is_secret_already(&write.name));
        self.kept_secret = again.map(|write| Write { is_secret: true, ..write.clone() }).collect();
    }

    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().flat_map(|text| &text.commands).map(String::as_str)
    }

    /// Whether the files that it runs print commands that have to be obeyed.
    pub fn files_print_commands(&self) -> bool {
        self.for_other_pipelines.is_empty() && self.texts.iter().skip(1).any(|text| !text.commands.is_empty())
    }

    /// Whether it may set variables whose names the YAML and the scripts do not show.
    pub fn is_open_writer(&self) -> bool {
        self.is_suspected || self.gap.is_some() || self.texts.iter().any(|text| text.open_writer.is_some())
    }

    pub fn mentions(&self, env_name: &str) -> bool {
        self.texts.iter().any(|text| text.words.contains(env_name))
    }
}

/// The texts that the YAML shows for what a script is given: its open values, its `env` and the variables that it reads.
fn texts_given(plan: &mut Plan<'_>, part: &Part, text: &TextScan, expanded: &Expr) -> Vec<String> {
    let mut values: Vec<Expr> = with_holes(expanded).1;
    let read = plan
        .variables
        .definitions
        .values()
        .filter(|definition| !text.reads.is_empty() && text.reads.contains(&env_name(&definition.name)));
    let read: Vec<Expr> = read.map(|definition| definition.value.clone()).chain(part.env.values().cloned()).collect();
    values.extend(read.iter().map(|value| plan.variables.expand(value)));
    let mut texts: Vec<String> = Vec::new();
    for value in &values {
        texts.extend(text::literals(value).map(str::to_owned));
        texts.extend(value.symbols().flat_map(|symbol| &symbol.values).map(ToString::to_string));
    }
    texts
}

/// The paths that a step names, in its own text and in those that it is given.
fn calls(code: &Code, text: &TextScan, given: &[String]) -> Calls {
    let mut calls = Calls { build_files: tool_files(&with_holes(&code.text).0), ..Calls::default() };
    if !code.by_user {
        return calls;
    }
    (calls.scripts, calls.others, calls.changes_folder) =
        (text.paths.clone(), text.other_paths.clone(), text.changes_folder);
    for choice in given {
        calls.scripts.extend(script_paths(choice));
        calls.scripts.extend(program_paths(choice));
    }
    calls
}
