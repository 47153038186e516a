//! Converts Azure DevOps YAML pipelines into GitHub Actions workflows. `docs/architecture.md` maps the modules.

mod cli;
mod compile;
mod config;
mod conversion;
mod entries;
mod expr;
mod finding;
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
mod workflow;
mod yaml;

pub use cli::run;
