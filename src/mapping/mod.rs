//! Loads task mappings, matches a task, and renders its steps. Knows nothing of jobs or files.

mod call;

pub use call::*;

pub struct Mappings;
