//! Converts Azure DevOps YAML pipelines into GitHub Actions workflows. `docs/architecture.md` maps the modules.

mod cli;
mod compile;
mod config;
mod conversion;
mod entries;
mod expr;
mod finding;
#[cfg(fuzzing)]
pub mod fuzz;
mod helper;
mod limits;
mod mapping;
mod pipeline;
mod reuse;
mod review;
mod source;
mod template;
#[cfg(test)]
mod testing;
mod translate;
mod work;
mod workflow;
mod yaml;

pub use cli::run;
