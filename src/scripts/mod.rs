//! The one reader of scripts: bash, PowerShell, cmd, Python, and the build files that tools run.
//!
//! It answers questions about text and files, and knows nothing of the pipeline or of the workflow being written.
//! A script's text may hold [`HOLE`](crate::azure::expr::HOLE) where a value will be put in later.

mod audience;
mod calls;
pub mod commands;
pub mod evaluation;
mod facts;
pub mod logging_command;
pub mod places;
pub mod quoting;
mod reader;
mod search;
pub mod splice;
mod tools;

pub use calls::{arguments_of, file_name, is_script, program_paths, script_paths, tool_files};
pub use facts::{TextScan, calls_api_of_runs};
pub use logging_command::Write;
pub use reader::{Calls, Reached, ScriptReader, SearchPath};
pub use tools::Ecosystems;
