//! Prepares `mappings/` so that a small conversion starts quickly. Everything in it becomes JSON, which is read about
//! ten times faster than YAML. Tasks get an index, so that a run parses only the versions that it uses.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use saphyr_parser::{Event, Parser, ScalarStyle};

/// The files of `mappings/` that are plain tables. Each becomes `NAME.json` in `OUT_DIR`.
const TABLES: [&str; 3] = ["actions", "images", "variables"];

/// The keys whose values are booleans or numbers. Any other scalar is text, as in `default: 8`.
/// Tests compare the JSON with the YAML.
const KEYS_THAT_TAKE_NO_TEXT: [&str; 13] = [
    "azure-only",
    "creates-folder",
    "environment-resource",
    "in-sources",
    "multi-line",
    "optional",
    "parallel",
    "pull-requests",
    "rehearse",
    "runs-as-code",
    "staging-unused",
    "template",
    "versions",
];

pub fn prepare(output: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=mappings");
    for table in TABLES {
        let path = format!("mappings/{table}.yml");
        let documents = to_json(&fs::read_to_string(&path)?).map_err(|error| format!("{path}: {error}"))?;
        fs::write(output.join(format!("{table}.json")), documents.concat())?;
    }
    Ok(fs::write(output.join("mappings.rs"), embedded_mappings()?)?)
}

fn embedded_mappings() -> Result<String, Box<dyn Error>> {
    let mut code = String::new();
    for (table, folder) in [("TASKS", "tasks"), ("SHARED", "shared")] {
        writeln!(code, "pub static {table}: &[Embedded] = &[")?;
        for path in yaml_files(&Path::new("mappings").join(folder))? {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let text = fs::read_to_string(&path)?;
            let documents = to_json(&text).map_err(|error| format!("{}: {error}", path.display()))?;
            let path = format!("built-in/{folder}/{stem}.yml");
            for (document, (json, yaml)) in documents.iter().zip(text.split("\n---")).enumerate() {
                let names = [listed(yaml, "task:"), listed(yaml, "aliases:")].concat();
                let versions = listed(yaml, "versions:").join(", ");
                let includes = included(json);
                writeln!(
                    code,
                    "Embedded {{ path: {path:?}, text: {text:?}, document: {document}, json: {json:?}, \
                     names: &{names:?}, versions: &[{versions}], includes: &{includes:?} }},"
                )?;
            }
        }
        writeln!(code, "];")?;
    }
    Ok(code)
}

fn yaml_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "yml"));
    paths.sort();
    Ok(paths)
}

/// The values on the line of a document's own key. A test compares these and the next with what is loaded.
fn listed<'a>(document: &'a str, key: &str) -> Vec<&'a str> {
    let values = document.lines().filter_map(|line| line.strip_prefix(key));
    let items = values.flat_map(|value| value.split('#').next().unwrap_or_default().split(','));
    items.map(|item| item.trim_matches([' ', '[', ']', '\'', '"'])).filter(|item| !item.is_empty()).collect()
}

/// The snippets that a document's steps include, in order.
fn included(json: &str) -> Vec<&str> {
    json.split(r#""include":""#).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// A list or mapping whose end has not been read yet.
struct Collection {
    is_mapping: bool,
    anchor: usize,
    /// In a mapping, keys and values take turns.
    items: Vec<String>,
}

/// One text for each document.
fn to_json(yaml: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let (mut documents, mut open): (Vec<String>, Vec<Collection>) = Default::default();
    let mut by_anchor: HashMap<usize, String> = HashMap::new();
    for event in Parser::new_from_str(yaml) {
        let (anchor, value) = match event?.0 {
            event @ (Event::SequenceStart(anchor, ..) | Event::MappingStart(anchor, ..)) => {
                open.push(Collection {
                    is_mapping: matches!(event, Event::MappingStart(..)),
                    anchor,
                    items: Vec::new(),
                });
                continue;
            }
            Event::Scalar(text, ScalarStyle::Plain, anchor, ..) if is_no_text(&text, &open) => {
                (anchor, text.into_owned())
            }
            Event::Scalar(text, _, anchor, ..) => (anchor, json_string(&text)),
            Event::SequenceEnd | Event::MappingEnd => {
                let Collection { is_mapping, anchor, items } = open.pop().ok_or("nothing is open")?;
                if is_mapping {
                    let entries: Vec<String> = items.chunks(2).map(|entry| entry.join(":")).collect();
                    (anchor, format!("{{{}}}", entries.join(",")))
                } else {
                    (anchor, format!("[{}]", items.join(",")))
                }
            }
            Event::Alias(anchor) => (anchor, by_anchor.get(&anchor).ok_or("an alias has no anchor")?.clone()),
            _ => continue,
        };
        by_anchor.insert(anchor, value.clone());
        open.last_mut().map_or(&mut documents, |collection| &mut collection.items).push(value);
    }
    Ok(documents)
}

/// Whether the next scalar is a boolean or a number, and the value of such a key or an item of its list.
fn is_no_text(scalar: &str, open: &[Collection]) -> bool {
    if scalar.parse::<bool>().is_err() && scalar.parse::<u32>().is_err() {
        return false;
    }
    let Some(mapping) = open.iter().rfind(|collection| collection.is_mapping) else { return false };
    let key = mapping.items.last().filter(|_| mapping.items.len() % 2 == 1);
    key.is_some_and(|key| KEYS_THAT_TAKE_NO_TEXT.contains(&key.trim_matches('"')))
}

fn json_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        if character < ' ' || character == '"' || character == '\\' {
            quoted.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}
