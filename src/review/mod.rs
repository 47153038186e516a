//! What a team needs around a conversion: diffs, the record, merging, drift and reports. Reads and writes no file.

pub mod annotate;
pub mod diff;
pub mod drift;
pub mod merge;
pub mod plan;
pub mod record;
pub mod report;
