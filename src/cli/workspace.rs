//! One repository with its config and mappings, ready to convert.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::args::Options;
use super::discover::{self, real_folder, real_input, relative};
use super::disk::{DiskFiles, read_text};
use super::findings::Refused;
use super::snapshot::Opened;
use super::terminal::{self, Page, WARN};
use crate::azure::organisation::{Organisation, snapshot};
use crate::base::config::{Config, Templates};
use crate::base::conversion::Conversion;
use crate::base::finding::{Code, Finding, nearest};
use crate::base::limits;
use crate::base::shared_names::SharedNames;
use crate::base::source::{Files, ReadError, SourceFile, is_json, join_path};
use crate::base::typed_yaml;
use crate::base::yaml::Node;
use crate::compile::{self, Candidate};
use crate::translate::Project;
use crate::translate::mapping::Mappings;

pub const CONFIG_NAME: &str = "ado2gha.yml";
pub const CONFIG_NAMES: [&str; 2] = [CONFIG_NAME, "ado2gha.yaml"];

pub struct Workspace {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    pub files: DiskFiles,
    /// With the command line's overrides applied.
    pub config: Config,
    pub config_file: Option<Arc<SourceFile>>,
    organisation: Organisation,
    pub mappings: Mappings,
    parameters: Vec<(String, String)>,
    /// The paths that the search for pipelines skips: the config, the mappings and the other repositories.
    not_searched: Vec<PathBuf>,
}

impl Workspace {
    /// Opens the repository around `paths`, or around the current folder if there are none.
    pub fn open(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let root = options.root.as_deref().map_or_else(|| discover::default_root(paths), real_folder)?;
        let found = read_config(&root, options.config.as_deref())?;
        let mut config = found.as_ref().map_or_else(|| Ok(Config::default()), |(_, file)| load_config(file))?;
        config.templates = options.templates.unwrap_or(config.templates);
        config.triggers = options.triggers.unwrap_or(config.triggers);
        config.rehearsal |= options.rehearsal;
        if config.rehearsal && config.templates == Templates::Library {
            bail!(
                "a library cannot be a rehearsal; a pipeline that is rehearsed copies the library's templates instead"
            );
        }
        if config.rehearsal {
            // A published library holds nothing back.
            config.repos.0.values_mut().for_each(|repo| repo.library = None);
        }

        let config_folder = found.as_ref().and_then(|(path, _)| path.parent()).unwrap_or(&root);
        let repos = repo_folders(options, &config, config_folder)?;
        let configured_mappings = config.mappings.as_ref().map(|folder| config_folder.join(folder));
        let mappings_folder = options.mappings.clone().or(configured_mappings);
        let mappings_folder = mappings_folder.as_deref().map(real_folder).transpose().context("in the mappings")?;
        let mapping_files = mappings_folder.as_ref().map_or(Ok(Vec::new()), |folder| read_mappings(folder, &root))?;

        let snapshot = options.snapshot.clone().or(config.snapshot.as_ref().map(|folder| config_folder.join(folder)));
        let snapshot = snapshot.as_deref().map(Opened::at).transpose()?;
        let mut organisation = Organisation::from_config(&config);
        if let Some(snapshot) = &snapshot {
            let name = options.snapshot_repo.as_deref().or(config.snapshot_repo.as_deref());
            snapshot.fill(&mut organisation, &config, &root, name)?;
        }

        let (config_path, config_file) = found.unzip();
        let not_searched = repos.iter().map(|(_, folder)| folder.clone()).chain(config_path).chain(mappings_folder);
        let not_searched = not_searched.chain(snapshot.iter().map(|opened| opened.folder.0.clone())).collect();
        let mut files = DiskFiles::new(root.clone(), repos);
        files.snapshot = snapshot;
        Ok(Self {
            not_searched,
            files,
            mappings: Mappings::new(mapping_files).map_err(Refused)?,
            parameters: options.parameters.clone(),
            organisation,
            root,
            config,
            config_file,
        })
    }

    /// The files that may be pipelines: those in `paths`, and the YAML and JSON files in its folders, except in
    /// `output`. If `paths` is empty, these are the pipelines that the config lists.
    pub fn candidates(&self, paths: &[PathBuf], output: Option<&Path>) -> Result<Vec<Candidate>> {
        let mut skipped = self.not_searched.clone();
        skipped.extend(output.and_then(|folder| dunce::canonicalize(folder).ok()));
        let mut named = BTreeMap::new();
        for path in paths {
            let (real, from_root) = self.input(path)?;
            if real.is_dir() {
                named.extend(self.entries_of_the_snapshot(&from_root).into_iter().map(|path| (path, true)));
                for file in discover::files(&real, &skipped, discover::is_yaml_or_json)?
                    .iter()
                    .filter_map(|file| relative(file, &self.root))
                {
                    named.entry(file).or_insert(false);
                }
            } else {
                if self.organisation.has_snapshot() && self.organisation.pipeline(&from_root).definition.is_none() {
                    warn(&format!("no pipeline of the snapshot runs {from_root}, so its own settings are not known"));
                }
                named.insert(from_root, true);
            }
        }
        if paths.is_empty() {
            named.extend(self.entries_of_the_snapshot("").into_iter().map(|path| (path, true)));
            for listed in self.config.pipelines.0.keys() {
                let path = join_path("", listed).and_then(|path| self.files.locate(&path).ok());
                named.insert(
                    path.with_context(|| format!("the config lists {listed}, which is not in the repository"))?,
                    true,
                );
            }
        }
        if paths.is_empty() && named.keys().any(|path| is_json(path) && !path.starts_with(snapshot::FOLDER)) {
            for path in self.json_files()? {
                named.entry(path).or_insert(false);
            }
        }
        Ok(named.into_iter().map(|(path, named)| Candidate { path, named }).collect())
    }

    /// The files in a folder that the snapshot's pipelines run, unless the config lists the pipelines. The classic
    /// definitions count as being at the root.
    fn entries_of_the_snapshot(&self, folder: &str) -> Vec<String> {
        let is_inside = |path: &&String| {
            let start = format!("{}/", folder.to_lowercase());
            folder.is_empty() || path.to_lowercase().starts_with(&start)
        };
        let entries = self.organisation.entries().filter(|_| self.config.pipelines.0.is_empty()).filter(is_inside);
        let located = |path: &String| match self.files.locate(path) {
            Err(ReadError::NotFound) => {
                let name = self.organisation.pipeline(path).name.as_deref().unwrap_or_default();
                warn(&format!("pipeline `{name}` runs {path}, which this checkout does not have"));
                None
            }
            found => Some(found.unwrap_or_else(|_| path.clone())),
        };
        entries.filter_map(located).collect()
    }

    /// Converts as if the output folders were empty.
    pub fn convert(&self, candidates: &[Candidate]) -> Conversion {
        self.convert_keeping_names(candidates, SharedNames::default())
    }

    pub fn convert_keeping_names(&self, candidates: &[Candidate], names: SharedNames) -> Conversion {
        if candidates.len() > 1 {
            start_threads();
        }
        let bar = terminal::progress_bar(candidates.len());
        let conversion = compile::convert_keeping_names(&self.project(), candidates, names, &|done, total| {
            if let Some(bar) = &bar {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        });
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
        conversion
    }

    /// Where the task groups and builds of a classic definition are looked for, if no folder is named.
    fn json_files(&self) -> Result<Vec<String>> {
        let files = discover::files(&self.root, &self.not_searched, discover::is_json)?;
        Ok(files.iter().filter_map(|file| relative(file, &self.root)).collect())
    }

    pub fn expand(&self, file: &Path) -> Result<(Option<String>, Vec<Finding>)> {
        let (_, path) = self.input(file)?;
        self.check_parameters([path.as_str()])?;
        let others = if is_json(&path) { self.json_files()? } else { Vec::new() };
        let paths = others.into_iter().filter(|other| *other != path).chain([path.clone()]);
        let candidates: Vec<Candidate> = paths.map(|path| Candidate { path, named: false }).collect();
        Ok(compile::expand(&self.project(), &candidates, &path))
    }

    /// Fails if a `--param` is declared by none of these pipelines.
    pub fn check_parameters<'a>(&self, pipelines: impl IntoIterator<Item = &'a str>) -> Result<()> {
        if self.parameters.is_empty() {
            return Ok(());
        }
        let mut declared = Vec::new();
        for path in pipelines {
            // A pipeline that cannot be read gets an error of its own, and it might declare the parameter.
            let Ok(file) = self.files.read(None, path) else { return Ok(()) };
            if is_json(path) || self.organisation.pipeline(path).definition.is_some() {
                declared.extend(compile::input_names(&self.project(), path));
            }
            if is_json(path) {
                continue;
            }
            let Ok(tree) = file.tree() else { return Ok(()) };
            declared.extend(parameter_names(tree).map(str::to_owned));
        }
        for (name, _) in &self.parameters {
            if !declared.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                let near = nearest(name, declared.iter().map(String::as_str));
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                bail!("no pipeline declares the parameter `{name}` of --param{hint}");
            }
        }
        Ok(())
    }

    pub fn project(&self) -> Project<'_> {
        Project {
            files: &self.files,
            config: &self.config,
            organisation: &self.organisation,
            mappings: &self.mappings,
            parameters: &self.parameters,
        }
    }

    /// Turns a path from the command line into an absolute path and a path relative to the root.
    fn input(&self, path: &Path) -> Result<(PathBuf, String)> {
        if let Some(in_snapshot) = path.to_str().filter(|path| path.starts_with(snapshot::FOLDER)) {
            return Ok((self.root.join(path), in_snapshot.to_owned()));
        }
        let real = real_input(path)?;
        let Some(from_root) = relative(&real, &self.root) else {
            bail!("{} is outside the root, {}; name another with --root", path.display(), self.root.display());
        };
        Ok((real, self.files.locate(&from_root).unwrap_or(from_root)))
    }
}

/// Sets up rayon's threads with the stack size that the limits on nesting assume. Only the first call has an effect.
/// This thread is one of them, so that it can use again the memory that a conversion frees.
fn start_threads() {
    // One huge page speeds up a small conversion. A large one frees and takes many, which cost more to clear than they save.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    let _ = rayon::ThreadPoolBuilder::new().stack_size(limits::STACK_BYTES).use_current_thread().build_global();
}

/// Reads both ways to declare parameters: a list of `- name: x`, and the older mapping of `x: default`.
fn parameter_names(pipeline: &Node) -> impl Iterator<Item = &str> {
    pipeline.get("parameters").into_iter().flat_map(|parameters| {
        let listed = parameters.items().iter().filter_map(|item| item.get("name"));
        listed.chain(parameters.entries().iter().map(|(key, _)| key)).filter_map(Node::text)
    })
}

/// The snapshot that the config of the current repository names.
pub fn configured_snapshot(options: &Options) -> Result<Option<PathBuf>> {
    let root = discover::default_root(&[])?;
    let Some((path, file)) = read_config(&root, options.config.as_deref())? else { return Ok(None) };
    Ok(load_config(&file)?.snapshot.map(|folder| path.parent().unwrap_or(&root).join(folder)))
}

fn load_config(file: &Arc<SourceFile>) -> Result<Config> {
    Ok(typed_yaml::load(file, Code::BadConfig).map_err(|finding| Refused(vec![finding]))?)
}

fn warn(text: &str) {
    Page::new().styled(WARN, "warning").line(format!(": {text}")).eprint();
}

fn read_config(root: &Path, given: Option<&Path>) -> Result<Option<(PathBuf, Arc<SourceFile>)>> {
    if let Some(given) = given {
        let path = real_input(given)?;
        let file = read_source(&path, root, path.parent())?;
        return Ok(Some((path, file)));
    }
    let files = DiskFiles::new(root.to_owned(), Vec::new());
    for name in CONFIG_NAMES {
        match files.read(None, name) {
            Ok(file) => return Ok(Some((root.join(&file.path), file))),
            Err(ReadError::NotFound) => {}
            Err(ReadError::Outside) => bail!("{name} is a link out of the repository; name its target with --config"),
            Err(ReadError::Unreadable(cause)) => bail!("cannot read {name}: {cause}"),
        }
    }
    Ok(None)
}

fn read_mappings(folder: &Path, root: &Path) -> Result<Vec<Arc<SourceFile>>> {
    let read = |path: &PathBuf| {
        let real = dunce::canonicalize(path).with_context(|| format!("cannot open {}", path.display()))?;
        if !real.starts_with(folder) && !real.starts_with(root) {
            bail!("{} is a link out of the mappings and the repository", path.display());
        }
        read_source(path, root, folder.parent())
    };
    discover::files(folder, &[], discover::is_yaml)?.iter().map(read).collect()
}

/// The file's name is relative to the root, or to `base` if the file is outside the root. The name goes into the
/// record, so it must not be absolute.
fn read_source(path: &Path, root: &Path, base: Option<&Path>) -> Result<Arc<SourceFile>> {
    let text = read_text(path, limits::FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    let name = relative(path, root).or_else(|| relative(path, base?)).unwrap_or_default();
    Ok(SourceFile::new(None, name, &text))
}

fn repo_folders(options: &Options, config: &Config, config_folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let given = options.repos.iter().rev().map(|(name, folder)| (name, PathBuf::from(folder)));
    let configured =
        config.repos.0.iter().filter_map(|(name, repo)| Some((name, config_folder.join(repo.path.as_ref()?))));
    let mut folders: Vec<(String, PathBuf)> = Vec::new();
    for (name, folder) in given.chain(configured) {
        if !folders.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            folders.push((name.clone(), real_folder(&folder).with_context(|| format!("the repository `{name}`"))?));
        }
    }
    Ok(folders)
}
