//! The tables of facts that classic definitions need, each parsed when first used.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::collections::HashMap;

#[derive(Deserialize)]
#[serde(untagged)]
enum Names {
    Always(String),
    ByMajor(BTreeMap<u32, String>),
}

// A test holds that both files parse.
static TASKS: LazyLock<HashMap<String, Names>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("../../../mappings/task-guids.yml")).unwrap_or_default());
static TIME_ZONES: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("../../../mappings/time-zones.yml")).unwrap_or_default());

/// The name that YAML has for a major version of a task. A major that is not listed has the name of the next one.
pub fn task_name(guid: &str, major: Option<u32>) -> Option<&'static str> {
    match TASKS.get(guid)? {
        Names::Always(name) => Some(name),
        Names::ByMajor(names) => {
            let listed = major.and_then(|major| names.range(major..).next());
            listed.or(names.last_key_value()).map(|(_, name)| name.as_str())
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct TimeZone {
    /// Of its standard time, east of UTC.
    pub offset_minutes: i32,
    pub has_daylight_saving: bool,
}

pub fn time_zone(windows_id: &str) -> Option<TimeZone> {
    let (_, entry) = TIME_ZONES.iter().find(|(id, _)| id.eq_ignore_ascii_case(windows_id))?;
    let offset = entry.trim_end_matches(" dst");
    let (hours, minutes) = offset.get(1..)?.split_once(':')?;
    let distance = hours.parse::<i32>().ok()? * 60 + minutes.parse::<i32>().ok()?;
    let offset_minutes = if offset.starts_with('-') { -distance } else { distance };
    Some(TimeZone { offset_minutes, has_daylight_saving: offset != entry })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renamed_task_has_a_name_for_each_major() {
        let nuget = "333b11bd-d341-40d9-afcf-b32d5ce6f23b";
        let names = [Some(0), Some(2), Some(9), None].map(|major| task_name(nuget, major).unwrap());
        assert_eq!(names, ["NuGetInstaller", "NuGetCommand", "NuGetCommand", "NuGetCommand"]);
        assert_eq!(task_name("6c731c3c-3c68-459a-a5c9-bde6e6595b5b", Some(1)), Some("ShellScript"));
        assert!(TASKS.keys().all(|guid| guid.len() == 36 && *guid == guid.to_lowercase()));
    }

    #[test]
    fn every_time_zone_has_an_offset() {
        assert!(TIME_ZONES.keys().all(|id| time_zone(id).is_some()));
        let newfoundland = TimeZone { offset_minutes: -210, has_daylight_saving: true };
        assert_eq!(time_zone("newfoundland standard time"), Some(newfoundland));
    }
}
