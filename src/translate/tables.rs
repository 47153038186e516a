//! The tables of `mappings/`: predefined variables and runner images. The build script has turned them into JSON.

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use super::names::env_name;
use crate::base::collections::{HashMap, IndexMap};

const VARIABLES_JSON: &str = include_str!(concat!(env!("OUT_DIR"), "/variables.json"));
const IMAGES_JSON: &str = include_str!(concat!(env!("OUT_DIR"), "/images.json"));

/// The texts are borrowed from the JSON, since copying them would be a good part of a small conversion's work.
type Texts = Vec<&'static str>;

#[derive(Default, Deserialize)]
#[serde(bound = "'de: 'static", deny_unknown_fields, rename_all = "kebab-case")]
pub struct VariableTable {
    predefined: IndexMap<&'static str, Predefined>,
    pub on_azure_repos: IndexMap<&'static str, String>,
    pub with_batch: IndexMap<&'static str, String>,
    pub with_pipeline_trigger: IndexMap<&'static str, String>,
    pub values: IndexMap<&'static str, Texts>,
    pub untrusted: Texts,
    pub machine: Texts,
    pub shell: Texts,
    pub commands: Texts,
    pub powershell_verbs: Texts,
    pub command_verbs: Texts,
    pub value_nouns: Texts,
    pub build_properties: Texts,
    #[serde(skip)]
    by_env_name: OnceLock<HashMap<String, usize>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Predefined {
    pub value: Option<String>,
    pub template: bool,
    pub azure_only: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageTable {
    pub same: Vec<String>,
    pub renamed: IndexMap<String, String>,
    pub deprecated: IndexMap<String, String>,
    pub retired: IndexMap<String, String>,
}

/// No input can make this fail: the text is a part of the program, and a test loads each table.
fn load<T: Deserialize<'static> + Default>(json: &'static str) -> T {
    serde_json::from_str(json).unwrap_or_default()
}

pub static VARIABLES: LazyLock<VariableTable> = LazyLock::new(|| load(VARIABLES_JSON));

pub static IMAGES: LazyLock<ImageTable> = LazyLock::new(|| load(IMAGES_JSON));

impl VariableTable {
    /// Finds a variable by its name in any letter case, or by its environment name, which Azure also takes in a macro.
    pub fn get(&self, name: &str) -> Option<(&str, &Predefined)> {
        // Every word of every script is looked up. Most lack the separator that each predefined name has.
        if !name.bytes().any(|byte| matches!(byte, b'.' | b'_' | b' ')) {
            return None;
        }
        let index = || self.predefined.keys().enumerate().map(|(index, name)| (env_name(name), index)).collect();
        let in_other_spelling =
            || self.predefined.get_index(*self.by_env_name.get_or_init(index).get(&env_name(name))?);
        let (name, predefined) = self.predefined.get_key_value(name).or_else(in_other_spelling)?;
        Some((name, predefined))
    }
}

/// Whether `name` fits a table's pattern, in which a final `*` stands for any ending.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix))
}

/// [`matches`], for names on Windows.
pub fn matches_in_any_case(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)),
        None => pattern.eq_ignore_ascii_case(name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prepared_tables_say_what_their_yaml_says() {
        let tables = [
            (VARIABLES_JSON, include_str!("../../mappings/variables.yml")),
            (IMAGES_JSON, include_str!("../../mappings/images.yml")),
            (include_str!(concat!(env!("OUT_DIR"), "/actions.json")), include_str!("../../mappings/actions.yml")),
        ];
        for (json, yaml) in tables {
            let prepared: serde_json::Value = serde_json::from_str(json).unwrap();
            assert_eq!(prepared, serde_yaml::from_str::<serde_json::Value>(yaml).unwrap());
        }
        serde_json::from_str::<VariableTable>(VARIABLES_JSON).unwrap();
        serde_json::from_str::<ImageTable>(IMAGES_JSON).unwrap();
    }

    #[test]
    fn the_tables_load_and_their_values_parse() {
        assert!(IMAGES.same.contains(&"ubuntu-latest".to_owned()));
        assert_eq!(VARIABLES.get("BUILD_REASON").unwrap().0, "Build.Reason");
        assert!(VARIABLES.predefined.keys().all(|name| VARIABLES.get(name).is_some()));
        let variants = [&VARIABLES.on_azure_repos, &VARIABLES.with_batch, &VARIABLES.with_pipeline_trigger];
        let values = VARIABLES.predefined.values().filter_map(|variable| variable.value.as_ref());
        for value in values.chain(variants.into_iter().flat_map(IndexMap::values)) {
            assert!(crate::azure::expr::parse(value).is_ok(), "{value}");
        }
    }
}
