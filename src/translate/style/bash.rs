//! Writes the script of a step that works values out. It has to run in bash 3, which macOS has.

use crate::actions::{Assignment, Destination, Step, StepKind, Word};
use crate::base::collections::IndexSet;
use crate::translate::names::is_shell_name;
use crate::translate::values::escape_in_double_quotes;

/// Past this index, a pattern that skips each earlier item would be too long to read.
const MOST_SKIPPED_BY_PATTERN: usize = 100;

/// Takes the text, the separator and the index. As in Azure, a fraction is dropped and an empty index is 0.
const ITEM_IN_AWK: &str = r#"awk 'BEGIN { if (ARGV[3] !~ /^ *[+]?[0-9]*[.]?[0-9]* *$/) exit; end = ARGV[2] == "" ? "\001" : ARGV[2]; rest = ARGV[1] end; for (n = int(ARGV[3]); n > 0 && rest != ""; n--) rest = substr(rest, index(rest, end) + length(end)); printf "%s", substr(rest, 1, index(rest, end) - 1) }'"#;

/// Gives a step that sets variables its script, and a name that says which. Other steps stay as they are.
pub fn write_step(step: &mut Step) {
    let StepKind::SetVariables(assignments) = &step.kind else { return };
    let code = assignments.iter().map(lines_of).collect::<Vec<String>>().join("\n");
    step.run = Some(if code.contains('\n') { format!("{code}\n") } else { code }.into());
    step.name = Some(title(assignments).into());
}

/// For example "Work out the build number and IMAGE_TAG".
pub fn title(assignments: &[Assignment]) -> String {
    const MOST_NAMED: usize = 3;
    if assignments.iter().any(|assignment| assignment.destination != Destination::Environment) {
        return "Work out a value from a secret".to_owned();
    }
    let mut subjects: IndexSet<&str> = assignments.iter().filter_map(|assignment| subject(&assignment.name)).collect();
    if subjects.len() > MOST_NAMED {
        let others = subjects.len() - (MOST_NAMED - 1);
        subjects.truncate(MOST_NAMED - 1);
        return format!("Work out {} and {others} more variables", Vec::from_iter(subjects).join(", "));
    }
    match subjects.pop() {
        None => "Work out what later steps compare or paste".to_owned(),
        Some(only) if subjects.is_empty() => format!("Work out {only}"),
        Some(last) => format!("Work out {} and {last}", Vec::from_iter(subjects).join(", ")),
    }
}

/// `None` for a value that has no name in the pipeline.
fn subject(variable: &str) -> Option<&str> {
    Some(match variable {
        "BUILD_BUILDNUMBER" => "the build number",
        "BUILD_SOURCEBRANCHNAME" => "the branch's name",
        "BUILD_SOURCEVERSIONMESSAGE" => "the commit's message",
        "BUILD_SOURCEVERSIONAUTHOR" => "the commit's author",
        date if date.starts_with("START_DATE") => "the run's date",
        "LEGS" | "SLICES" => "the matrix",
        unnamed if unnamed.starts_with("ADO2GHA_") => return None,
        other => other,
    })
}

/// The lines of one assignment, with no line break at the end.
pub fn lines_of(assignment: &Assignment) -> String {
    let mut writer = Writer::default();
    let mut word = writer.quoted(&assignment.value);
    if assignment.is_read_later {
        writer.lines.push(format!("{}=\"{word}\"", assignment.name));
        word = format!("${}", assignment.name);
    }
    let name = escape_in_double_quotes(&assignment.name);
    let mut file = "GITHUB_ENV";
    if let Destination::SecretOutput { masked_if } = &assignment.destination {
        // The runner takes one line for each mask, and decodes `%25` in it.
        let mask = format!("printf '%s\\n' \"{word}\" | sed '/./!d; s/%/%25/g; s/^/::add-mask::/'");
        writer.lines.push(match masked_if {
            Some(flag) => format!("if [ \"${flag}\" = true ]; then {mask}; fi"),
            None => mask,
        });
        file = "GITHUB_OUTPUT";
    }
    writer.lines.push(if assignment.may_have_lines {
        format!("printf '%s\\n' \"{name}<<END_$$\" \"{word}\" \"END_$$\" >> \"${file}\"")
    } else {
        format!("echo \"{name}={word}\" >> \"$GITHUB_ENV\"")
    });
    writer.lines.join("\n")
}

/// How the script gets at a word.
enum Access {
    Variable(String),
    /// Source text for between double quotes.
    Quoted(String),
}

/// Collects the lines that must run before a word can be used. Each sets a temporary variable.
#[derive(Default)]
struct Writer {
    lines: Vec<String>,
}

impl Writer {
    /// The word as it stands between double quotes.
    fn quoted(&mut self, word: &Word) -> String {
        match self.access(word) {
            Access::Variable(name) => format!("${{{name}}}"),
            Access::Quoted(source) => source,
        }
    }

    /// The name of a shell variable that holds the word.
    fn variable(&mut self, word: &Word) -> String {
        match self.access(word) {
            Access::Variable(name) if is_shell_name(&name) => name,
            Access::Variable(name) => self.temporary(&format!("\"${{{name}}}\"")),
            Access::Quoted(source) => self.temporary(&format!("\"{source}\"")),
        }
    }

    fn temporary(&mut self, right_side: &str) -> String {
        let name = format!("text{}", self.lines.len() + 1);
        self.lines.push(format!("{name}={right_side}"));
        name
    }

    fn access(&mut self, word: &Word) -> Access {
        Access::Quoted(match word {
            Word::Variable(name) => return Access::Variable(name.clone()),
            Word::Text(text) => escape_in_double_quotes(text),
            Word::Code(code) => code.clone(),
            Word::Joined(parts) if let [only] = parts.as_slice() => return self.access(only),
            Word::Joined(parts) => parts.iter().map(|part| self.quoted(part)).collect(),
            Word::Lower(text) => self.piped(text, "tr '[:upper:]' '[:lower:]'"),
            Word::Upper(text) => self.piped(text, "tr '[:lower:]' '[:upper:]'"),
            Word::Trimmed(text) => self.piped(text, "sed -E 's/^[[:space:]]+|[[:space:]]+$//g'"),
            Word::LastSegment(text) => format!("${{{}##*/}}", self.variable(text)),
            Word::Length(text) => format!("${{#{}}}", self.variable(text)),
            Word::Replaced { old, new, text } => {
                let (old, new, text) = (self.quoted(old), self.quoted(new), self.variable(text));
                // Not between double quotes, where bash 3 would keep the quotes of the replacement.
                return Access::Variable(self.temporary(&format!("${{{text}//\"{old}\"/\"{new}\"}}")));
            }
            Word::Substring { bounds, text } => {
                let bounds: Vec<String> = bounds.iter().map(|bound| self.number(bound)).collect();
                format!("${{{}:{}}}", self.variable(text), bounds.join(":"))
            }
            Word::ItemCount { text, separator } => {
                let (text, separator) = (self.variable(text), self.variable(separator));
                let rest = self.temporary(&format!("${{{text}//\"${separator}\"/}}"));
                format!("$(( (${{#{text}}} - ${{#{rest}}}) / ${{#{separator}}} + 1 ))")
            }
            Word::Item { text, separator, index } => return self.item(text, separator, index),
        })
    }

    fn piped(&mut self, text: &Word, filter: &str) -> String {
        format!("$(printf %s \"{}\" | {filter})", self.quoted(text))
    }

    /// Bash runs what stands in an arithmetic place, so a value that only the run knows is made a number first.
    fn number(&mut self, word: &Word) -> String {
        match word {
            Word::Text(digits) if digits.parse::<u32>().is_ok() => digits.clone(),
            other => format!("$(printf %d \"{}\")", self.quoted(other)),
        }
    }

    fn item(&mut self, text: &Word, separator: &Word, index: &Word) -> Access {
        let (text, separator) = (self.quoted(text), self.quoted(separator));
        let constant = if let Word::Text(digits) = index { digits.parse::<usize>().ok() } else { None };
        let Some(skipped) = constant.filter(|skipped| *skipped <= MOST_SKIPPED_BY_PATTERN) else {
            return Access::Quoted(format!("$({ITEM_IN_AWK} \"{text}\" \"{separator}\" \"{}\")", self.quoted(index)));
        };
        // With a separator added for each item to skip, an item that is not there is empty.
        let mut rest = self.temporary(&format!("\"{text}{}\"", separator.repeat(skipped)));
        if skipped > 0 {
            rest = self.temporary(&format!("${{{rest}#{}}}", format!("*\"{separator}\"").repeat(skipped)));
        }
        Access::Variable(self.temporary(&format!("${{{rest}%%\"{separator}\"*}}")))
    }
}
