//! The hashed collections of the whole program. Their keys are mostly short names, for which foldhash is several times
//! faster than the standard library's hasher. Like that one, it is seeded anew in each run.

use std::borrow::Cow;

use foldhash::fast::RandomState;
pub use foldhash::{HashMap, HashSet};

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;
pub type IndexSet<T> = indexmap::IndexSet<T, RandomState>;

/// The key for a name whose letter case does not count. It is what `to_lowercase` gives, and quicker for ASCII.
pub fn lower_case(name: &str) -> Cow<'_, str> {
    if !name.is_ascii() {
        Cow::Owned(name.to_lowercase())
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Cow::Owned(name.to_ascii_lowercase())
    } else {
        Cow::Borrowed(name)
    }
}
