//! With glibc, loading the program takes much of the time of a small conversion. These linker arguments shorten it.
//! The static binaries of a release get none of them, and keep their random address.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// `benches/usual_functions.py` writes this list. It is not in the packaged crate.
const USUAL_FUNCTIONS: &str = ".cargo/usual-functions.txt";
/// The linker keeps the order of the groups, and goes through all the program's sections once for each.
const PATTERNS_IN_A_GROUP: usize = 200;

pub fn link_for_a_quick_start(output: &Path) -> Result<(), Box<dyn Error>> {
    let is_linked_dynamically = !env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default().contains("crt-static");
    let target = env::var("TARGET")?;
    if !target.ends_with("-linux-gnu") || !is_linked_dynamically {
        return Ok(());
    }
    // At a fixed address, some 30,000 addresses need no correction.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    if target != env::var("HOST")? {
        return Ok(());
    }
    // With GCC's unwinder inside, `libgcc_s` is not loaded. The compiler prints a path only if it has the file.
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    if found.is_ok_and(|found| found.stdout.starts_with(b"/")) {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    if env::var("PROFILE")? == "release" && Path::new(USUAL_FUNCTIONS).exists() {
        keep_usual_functions_together(output)?;
    }
    Ok(())
}

/// The functions that most conversions call are about a third of the code. Side by side, they take far fewer page faults.
/// A line that matches no function does nothing, so a list that is out of date only costs time.
fn keep_usual_functions_together(output: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={USUAL_FUNCTIONS}");
    let list = fs::read_to_string(USUAL_FUNCTIONS)?;
    let starts = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let patterns: Vec<String> = starts.map(|start| format!(".text.{start}*")).collect();
    let sections: String =
        patterns.chunks(PATTERNS_IN_A_GROUP).map(|group| format!("*({})\n", group.join(" "))).collect();
    let script = output.join("usual-functions.ld");
    fs::write(&script, format!("SECTIONS {{ .text.usual : {{\n{sections}}} }} INSERT BEFORE .text;\n"))?;
    // Linux caches a file that is written through a memory map in large pieces, which are quicker to load. Of the usual
    // linkers only LLD takes both arguments, and the others would refuse the script or take minutes over it.
    let arguments = [format!("-T{}", script.display()), "-Wl,--mmap-output-file".to_owned()];
    if links_an_empty_program(output, &arguments)? {
        arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    }
    Ok(())
}

/// Tries the arguments with the linker that Cargo will use.
fn links_an_empty_program(output: &Path, arguments: &[String]) -> Result<bool, Box<dyn Error>> {
    let source = output.join("empty.rs");
    fs::write(&source, "fn main() {}\n")?;
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS")?;
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.arg(source).arg("--out-dir").arg(output);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(flags.split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(rustc.output()?.status.success())
}
