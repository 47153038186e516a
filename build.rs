//! Embeds `mappings/tasks` and `mappings/shared`, with an index of names, so that a run parses only what it uses.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=mappings");
    let mut code = String::new();
    for (table, folder) in [("TASKS", "tasks"), ("SHARED", "shared")] {
        writeln!(code, "pub static {table}: &[Embedded] = &[")?;
        for path in yaml_files(&Path::new("mappings").join(folder))? {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let text = fs::read_to_string(&path)?;
            let names = if folder == "tasks" { task_names(&text) } else { vec![&*stem] };
            let path = format!("built-in/{folder}/{stem}.yml");
            writeln!(code, "Embedded {{ path: {path:?}, names: &{names:?}, text: {text:?} }},")?;
        }
        writeln!(code, "];")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("mappings.rs"), code)?)
}

fn yaml_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yml"));
    paths.sort();
    Ok(paths)
}

/// Reads lines, not YAML, so that a broken file still builds and is reported when used. A test compares the two.
fn task_names(text: &str) -> Vec<&str> {
    let values = text.lines().filter_map(|line| line.strip_prefix("task:").or(line.strip_prefix("aliases:")));
    let names = values.flat_map(|value| value.split('#').next().unwrap_or_default().split(','));
    names.map(|name| name.trim_matches([' ', '[', ']', '\'', '"'])).filter(|name| !name.is_empty()).collect()
}
