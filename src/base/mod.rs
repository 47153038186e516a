//! What every stage uses. Knows the meaning of neither Azure Pipelines nor GitHub Actions.

pub mod cache;
pub mod collections;
pub mod config;
pub mod contract;
pub mod conversion;
pub mod finding;
pub mod limits;
mod meter;
pub mod parallel;
pub mod shared_names;
pub mod source;
#[cfg(test)]
pub mod testing;
pub mod typed_yaml;
pub mod unique;
pub mod work;
pub mod yaml;
