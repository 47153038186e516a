//! The build script. It does ahead of time what each start of the program would otherwise have to do.

mod linking;
mod mappings;

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let output = PathBuf::from(env::var("OUT_DIR")?);
    linking::link_for_a_quick_start(&output)?;
    mappings::prepare(&output)
}
