//! The hashed collections of the whole program. Their keys are mostly short names, for which foldhash is several times
//! faster than the standard library's hasher. Like that one, it is seeded anew in each run.

use foldhash::fast::RandomState;
pub use foldhash::{HashMap, HashSet};

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;
pub type IndexSet<T> = indexmap::IndexSet<T, RandomState>;
