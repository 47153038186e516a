//! Azure's `##vso[...]` logging commands, as they stand in a script's source.

use std::ops::Range;

use crate::azure::expr::HOLE;

/// The commands that upload a file.
pub const UPLOADING: [&str; 4] = ["artifact.upload", "task.uploadfile", "task.addattachment", "build.uploadlog"];

pub fn may_hold_a_command(text: &str) -> bool {
    text.contains("#vso") || text.contains("vso[")
}

/// Parts of it may still be the shell's to fill in.
pub struct Command<'a> {
    /// In lower case.
    pub name: String,
    pub properties: &'a str,
    pub data: &'a str,
}

/// A variable that a logging command sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub name: String,
    pub is_output: bool,
    pub is_secret: bool,
    /// Its name in the environment keeps its letter case.
    pub keeps_case: bool,
    /// It stands in a file that the step may not run at all, so the variable may also come from somewhere else.
    pub is_a_guess: bool,
    /// Which of the script's holes are in the value. `None` if the script may add text of its own at run time.
    pub made_of: Option<Range<usize>>,
}

/// What the source shows of a variable's name that is put together at run time, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamePattern {
    pub start: String,
    pub end: String,
    /// The variable is surely a secret, and so is not in the environment.
    pub is_secret: bool,
}

impl NamePattern {
    pub fn has_a_fixed_part(&self) -> bool {
        !self.start.is_empty() || !self.end.is_empty()
    }

    pub fn matches(&self, name: &str) -> bool {
        let [name, start, end] = [name, &self.start, &self.end].map(|text| text.to_lowercase().replace('.', "_"));
        name.starts_with(&start) && name.ends_with(&end)
    }
}

fn is_computed(source: &str) -> bool {
    source.contains(['$', '`', '%', '{', '\\', HOLE])
}

impl<'a> Command<'a> {
    pub fn parse(source: &'a str) -> Option<Self> {
        Self::parse_after_hashes(source.strip_prefix("##")?)
    }

    /// Scripts often print the `##` apart from the rest, to keep `set -x` from giving the command a second time.
    pub fn parse_after_hashes(source: &'a str) -> Option<Self> {
        let (inside, data) = source.strip_prefix("vso[")?.split_once(']')?;
        let (name, properties) = inside.split_once(' ').unwrap_or((inside, ""));
        let is_name = name.contains('.') && name.chars().all(|c| c.is_ascii_alphabetic() || c == '.');
        is_name.then(|| Self { name: name.to_lowercase(), properties, data })
    }

    /// As on the agent, a name with a blank before it is another name.
    pub fn property(&self, name: &str) -> Option<&'a str> {
        let mut properties = self.properties.trim_start().split(';').filter_map(|property| property.split_once('='));
        properties.rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn flag(&self, name: &str) -> bool {
        self.property(name).is_some_and(|value| value.trim().eq_ignore_ascii_case("true"))
    }

    /// The fixed start and end of the variable's name, as in `variable=db_${name}_url`.
    pub fn name_pattern(&self) -> NamePattern {
        let name = self.property("variable").unwrap_or_default().to_lowercase();
        let is_fixed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        let start = name.split(|c| !is_fixed(c)).next().unwrap_or_default();
        let end = name.rsplit_once(['}', ')', HOLE]).map(|(_, end)| end).filter(|end| end.chars().all(is_fixed));
        NamePattern {
            start: start.to_owned(),
            end: end.unwrap_or_default().to_owned(),
            is_secret: self.flag("isSecret"),
        }
    }

    /// The artifact that it uploads to, if its source says which.
    pub fn artifact(&self) -> Option<&'a str> {
        self.property("artifactname")
            .filter(|name| self.name == "artifact.upload" && !is_computed(name) && !name.contains(['"', '\'']))
    }

    /// The variable that it sets, if its source says which and how.
    pub fn write(&self) -> Option<Write> {
        let name = match self.name.as_str() {
            "build.updatebuildnumber" => "Build.BuildNumber",
            "task.setvariable" if !is_computed(self.properties) && !self.properties.contains(['"', '\'']) => {
                self.property("variable")?
            }
            _ => return None,
        };
        let is_literal = !self.data.contains(['$', '`', '%', '{', '!'])
            && self.data.trim_end_matches([')', ';', ' ']).matches(['"', '\'']).count() <= 1
            && !self.data.contains(['+', ',']);
        Some(Write {
            name: name.to_owned(),
            is_output: self.flag("isOutput"),
            is_secret: self.flag("isSecret"),
            is_a_guess: false,
            keeps_case: self.flag("preserveCase"),
            made_of: is_literal.then(|| 0..self.data.matches(HOLE).count()),
        })
    }
}
