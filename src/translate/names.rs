//! Azure's names in the forms that Actions allows.

use crate::base::collections::HashSet;

/// Starts the name of a variable through which a script gets a free-text input.
pub const PARAMETER_PREFIX: &str = "PARAM_";

/// The name under which the agent exports a variable.
pub fn env_name(variable: &str) -> String {
    let mut name = variable.to_uppercase().into_bytes();
    name.iter_mut().filter(|byte| matches!(byte, b'.' | b' ')).for_each(|byte| *byte = b'_');
    // One ASCII character took the place of another, so the text is still valid.
    String::from_utf8(name).unwrap_or_default()
}

/// Whether a shell can read `$name`.
pub fn is_shell_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A name for a secret or a configuration variable, which may not start with a digit or `GITHUB_`.
pub fn setting_name(name: &str) -> String {
    let plain: String =
        name.chars().map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' }).collect();
    if !is_shell_name(&plain) || plain.starts_with("GITHUB_") { format!("ADO_{plain}") } else { plain }
}

/// The step output that holds a variable. The helper names them the same way.
pub fn output_name(variable: &str) -> String {
    variable.chars().map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }).collect()
}

/// A second output that the helper gives a variable with a dot in its name, to tell `a.b` from `a_b`.
pub fn dotted_output_name(variable: &str) -> String {
    output_name(&variable.replace('.', "--"))
}

/// The outputs, in lower case, in which `output_name` would put several of these variables.
pub fn shared_outputs<'a>(variables: impl Iterator<Item = &'a str>) -> HashSet<String> {
    let distinct: HashSet<String> = variables.map(str::to_lowercase).collect();
    let mut seen: HashSet<String> = HashSet::default();
    distinct.iter().map(|variable| output_name(variable)).filter(|output| !seen.insert(output.clone())).collect()
}

/// An id for a job, a step, an input or a matrix key.
pub fn identifier(name: &str) -> String {
    let plain: String = output_name(name).trim_matches('_').chars().take(90).collect();
    if plain.starts_with(|c: char| c.is_ascii_alphabetic()) { plain } else { format!("_{plain}") }
}

/// Words in lower case, joined by `-`.
pub fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.take(6).collect::<Vec<&str>>().join("-").to_lowercase()
}
