//! Names that must not repeat.

use crate::base::collections::{HashMap, HashSet};

/// Hands out names that differ in more than letter case.
#[derive(Clone, Debug, Default)]
pub struct Unique {
    taken: HashSet<String>,
    last_suffix: HashMap<String, usize>,
}

impl Unique {
    pub fn besides<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: taken.into_iter().map(str::to_lowercase).collect(), ..Self::default() }
    }

    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_lowercase());
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(&name.to_lowercase())
    }

    pub fn take(&mut self, wanted: &str, separator: char) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.to_lowercase()) {
            let suffix = self.last_suffix.entry(wanted.to_lowercase()).or_insert(1);
            *suffix += 1;
            name = format!("{wanted}{separator}{suffix}");
        }
        name
    }
}
