//! Finds the lines and the simple commands of a script, in any of the shells.

use memchr::memmem;

use super::quoting::{Language, Quote, Quoting};

/// Whether the whole line is a comment in bash, PowerShell, Python or cmd.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    match line.as_bytes() {
        [b'#', ..] => !line.starts_with("##vso["),
        [b':', b':', ..] | [b'r' | b'R', b'e' | b'E', b'm' | b'M', b' ', ..] => true,
        _ => false,
    }
}

/// Whether a line that looks like a comment, and starts at this offset, stands in a string or a here-document.
pub fn is_quoted_text(quoting: &Quoting, line: &str, offset: usize) -> bool {
    let mark = offset + line.len() - line.trim_start().len();
    !matches!(quoting.at(mark), Quote::Comment | Quote::None)
}

/// The lines that hold any of `needles`, in order, each with its offset. Far quicker than looking at every line.
pub fn lines_with<'a>(text: &'a str, needles: &[&str]) -> Vec<(usize, &'a str)> {
    let mut lines = Vec::new();
    // In a short text, preparing a search would take longer than the search.
    const SHORT_TEXT: usize = 1_000;
    for needle in needles.iter().filter(|needle| text.len() > SHORT_TEXT || text.contains(**needle)) {
        let finder = memmem::Finder::new(needle);
        let mut from = 0;
        while let Some(found) = text.as_bytes().get(from..).and_then(|rest| finder.find(rest)) {
            let (before, after) = text.split_at(from + found);
            let start = before.rfind('\n').map_or(0, |at| at + 1);
            let end = before.len() + after.find('\n').unwrap_or(after.len());
            lines.extend(text.get(start..end).map(|line| (start, line.trim_end_matches('\r'))));
            from = end + 1;
        }
    }
    lines.sort_unstable_by_key(|(start, _)| *start);
    lines.dedup_by_key(|(start, _)| *start);
    lines
}

/// The words between ASCII separators, each with its offset. Far quicker than looking at every character.
pub fn words_between(text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes.get(end..)?.iter().position(|byte| !is_separator(*byte))?;
        end = bytes
            .get(start..)?
            .iter()
            .position(|byte| is_separator(*byte))
            .map_or(bytes.len(), |length| start + length);
        Some((start, text.get(start..end)?))
    })
}

/// What follows the last of some ASCII separators. On a short word this is far quicker than `rsplit`.
pub fn after_last(word: &str, is_separator: impl Fn(u8) -> bool) -> &str {
    word.bytes().rposition(is_separator).and_then(|at| word.get(at + 1..)).unwrap_or(word)
}

/// The words of each simple command, the program first. Comments and keywords such as `then` are left out.
///
/// Separators count inside quotes too, since quoted text may be a script for `sh -c` or `ssh`. To avoid that, pass the
/// script through [`code_only`] first.
pub fn simple_commands(script: &str) -> impl Iterator<Item = Vec<&str>> {
    const KEYWORDS: [&str; 11] = ["sudo", "then", "do", "if", "elif", "else", "while", "until", "time", "exec", "!"];
    let commands = script.split(['\n', ';', '&', '|']).filter(|command| !is_comment(command));
    commands.map(|command| command.split_whitespace().skip_while(|word| KEYWORDS.contains(word)).collect())
}

/// The script without its comments and here-text, and with each quoted string reduced to one plain word.
/// Brackets become line ends, so that the commands inside them stand alone. PowerShell's `&` becomes `call`.
pub fn code_only(language: Language, script: &str) -> String {
    let quoting = Quoting::new(language, script);
    let mut code = String::with_capacity(script.len());
    let mut characters = script.char_indices().peekable();
    let mut in_a_name = false;
    while let Some((at, c)) = characters.next() {
        let next = characters.peek().map(|(_, next)| *next);
        match (quoting.at(at), c) {
            (Quote::Comment | Quote::HereText, '\n') => code.push('\n'),
            (Quote::Comment | Quote::HereText, _) => {}
            (Quote::Rigid(index), _) if quoting.literals.get(index).is_some_and(|literal| literal.is_here_text) => {}
            (Quote::None, '\\' | '`' | '^') if next == Some('\n') => drop(characters.next()),
            (Quote::None, '{') if code.ends_with('$') => in_a_name = true,
            (Quote::None, '}') if in_a_name => in_a_name = false,
            (Quote::None, '$') if next == Some('(') => code.push_str("$0"),
            (Quote::None, '{') if next == Some('}') => code.extend(characters.next().map(|_| '{')),
            // What follows a bracket is the rest of a word or of a command, and no new command.
            (Quote::None, ')') if next.is_some_and(|next| next != '\n') => code.push_str("\n: "),
            (Quote::None, '(' | ')' | '{' | '}') => code.push('\n'),
            (Quote::None, '&') if code.ends_with('>') => {}
            (Quote::None, '&') if language == Language::PowerShell && next != Some('&') && !code.ends_with('&') => {
                code.push_str("\ncall ");
            }
            (Quote::None, _) => code.push(c),
            (_, '"' | '\'') if language != Language::PowerShell => {}
            (_, '"' | '\'') => code.extend(code.ends_with(char::is_whitespace).then_some('_')),
            (_, _) if c.is_whitespace() || matches!(c, ';' | '&' | '|' | '#' | '=') => code.push('_'),
            _ => code.push(c),
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_with_several_needles_is_found_once() {
        assert_eq!(lines_with("a b a\nc\nb", &["b", "a"]), [(0, "a b a"), (8, "b")]);
    }

    #[test]
    fn commands_lose_their_keywords_and_comments() {
        let commands: Vec<Vec<&str>> = simple_commands("# no\nif x; then sudo rm a; fi").collect();
        assert_eq!(commands, [vec!["x"], vec!["rm", "a"], vec!["fi"]]);
    }
}
