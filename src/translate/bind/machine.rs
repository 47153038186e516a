//! Reads a variable of the machine's own environment, such as `$(PATH)`, in a step of bash.
//!
//! On Windows that bash is Git Bash, which changes some names and values as it starts. The lists are those of its
//! runtime (`renv_arr` and `conv_envvars` in `environ.cc`).

use crate::azure::expr::Expr;
use crate::translate::tables::VARIABLES;
use crate::translate::values::Snippet;

const IN_UPPER_CASE: &[&str] =
    &["COMMONPROGRAMFILES", "COMSPEC", "PROGRAMFILES", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR"];
const AS_UNIX_PATH: &[&str] = &["HOME", "TEMP", "TMP", "TMPDIR"];

/// `windows` holds if the job runs on Windows.
pub fn machine_variable(name: &str, windows: &Expr) -> Snippet {
    if windows.is_false() {
        return Snippet::MachineVariable(name.to_owned());
    }
    let upper = name.to_uppercase();
    let conversion = match upper.as_str() {
        // Git Bash also puts its own two folders first.
        "PATH" => r#"cygpath -wp "${PATH#/mingw64/bin:/usr/bin:}""#.to_owned(),
        _ if AS_UNIX_PATH.contains(&upper.as_str()) => format!(r#"cygpath -w "${upper}""#),
        _ if IN_UPPER_CASE.contains(&upper.as_str()) => return Snippet::MachineVariable(upper),
        _ => {
            let as_windows_spells_it = VARIABLES.machine.iter().find(|known| known.eq_ignore_ascii_case(name));
            return Snippet::MachineVariable(as_windows_spells_it.map_or(upper, |&name| name.to_owned()));
        }
    };
    let elsewhere = if windows.is_true() { String::new() } else { format!(r#" 2> /dev/null || printf %s "${upper}""#) };
    Snippet::Code(format!("$({conversion}{elsewhere})"))
}
