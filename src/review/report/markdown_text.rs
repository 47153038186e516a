//! Users' text in GitHub's Markdown, where it must neither format, link nor notify anyone.

/// A code span on one line.
pub fn code(text: &str) -> String {
    let text = one_line(text);
    let fence = "`".repeat(longest_backtick_run(&text) + 1);
    let padding = if text.is_empty() || text.starts_with('`') || text.ends_with('`') { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A code span for a table, where a bar ends the cell even inside one.
pub fn cell(text: &str) -> String {
    code(text).replace('|', r"\|")
}

/// A code block inside a list item.
pub fn block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    let lines: String = text.lines().map(|line| format!("  {}\n", line.replace(char::is_control, " "))).collect();
    format!("  {fence}{language}\n{lines}  {fence}\n")
}

/// A message, in which only names between backticks keep a meaning. It must not start a line.
pub fn prose(message: &str) -> String {
    let message = one_line(message);
    let mut rest = message.as_str();
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let (piece, after) = quoted_name(rest).unwrap_or_else(|| {
            let (first, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
            (word(first), after)
        });
        pieces.push(piece);
        rest = after.trim_start();
    }
    pieces.join(" ")
}

/// A name between backticks at the start of `text`, with the punctuation around it, and what follows.
fn quoted_name(text: &str) -> Option<(String, &str)> {
    let (opening, inside) = text.split_once('`').filter(|(opening, _)| matches!(*opening, "" | "("))?;
    let (name, closed) = inside.split_once('`')?;
    let (punctuation, after) = closed.split_at(closed.find(' ').unwrap_or(closed.len()));
    let ends = !name.is_empty() && punctuation.chars().all(|each| ".,;:)?".contains(each));
    ends.then(|| (format!("{opening}{}{punctuation}", code(name)), after))
}

fn word(word: &str) -> String {
    // GitHub finds mentions, references, addresses, emoji and formulas after it has undone the escapes.
    let lower = word.to_lowercase();
    let is_live = word.contains(['@', '#', '$'])
        || word.trim_end_matches(':').contains(':')
        || ["www.", "gh-"].iter().any(|start| lower.contains(start));
    if is_live {
        return code(word);
    }
    let escaped = |each: char| r"\`*_[]<>&~|".contains(each).then_some('\\').into_iter().chain([each]);
    word.chars().flat_map(escaped).collect()
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|each| each != '`').map(str::len).max().unwrap_or(0)
}
