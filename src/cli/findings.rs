//! Shows findings on standard error.

use std::cmp::Reverse;
use std::fmt;

use annotate_snippets::{AnnotationKind, Renderer, Snippet};

use super::Outcome;
use super::terminal::{self, Page, count, printable};
use crate::base::collections::{HashSet, IndexMap};
use crate::base::conversion::Conversion;
use crate::base::finding::{Code, Difference, Finding, Level};
use crate::base::source::Span;

const EXCERPT_LINES: usize = 3;
const EXCERPT_BYTES: usize = 1_000;
const CHAIN_LINKS: usize = 10;
/// Up to this many errors and todos are shown with their source. More would scroll out of sight.
const MOST_IN_FULL: usize = 8;
const MOST_GROUPS: usize = 60;

/// An error that stops the whole run and has a place in a file: a bad config or mapping.
#[derive(Debug)]
pub struct Refused(pub Vec<Finding>);

impl fmt::Display for Refused {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: Vec<String> = self.0.iter().map(|found| format!("{}: {}", found.span, found.message)).collect();
        out.write_str(&places.join("; "))
    }
}

impl std::error::Error for Refused {}

pub fn all(conversion: &Conversion) -> impl Iterator<Item = &Finding> {
    conversion.pipelines.iter().flat_map(|pipeline| &pipeline.findings)
}

/// The findings that decide the exit code.
pub fn failing(conversion: &Conversion, strict: bool) -> impl Iterator<Item = &Finding> {
    all(conversion).filter(move |finding| Outcome::of([*finding], strict) != Outcome::Done)
}

/// Whether a quiet run shows it: an error, a todo, or a sign that what was converted is not what the files say.
pub fn is_urgent(finding: &Finding) -> bool {
    let is_misread =
        [Difference::TEMPLATE_REF_NOT_READ, Difference::PARAMETER_VALUE_INVALID, Difference::PARAMETER_IS_NO_NUMBER]
            .map(Some)
            .contains(&finding.difference);
    finding.level() <= Level::Todo || [Code::UnknownKey, Code::RehearsalAccess].contains(&finding.code) || is_misread
}

/// Shows a few findings in full, and many as one line for each kind of thing to mend.
pub fn print<'a>(findings: impl IntoIterator<Item = &'a Finding>) {
    let findings: Vec<&Finding> = findings.into_iter().collect();
    let mut groups: IndexMap<_, Vec<&Finding>> = IndexMap::default();
    let mut seen: HashSet<_> = HashSet::default();
    for finding in findings.iter().filter(|finding| in_full(finding)) {
        let Span { file, range, .. } = &finding.span;
        if seen.insert((&finding.message, &file.repo, &file.path, range.start)) {
            groups.entry((finding.code, &finding.message)).or_default().push(finding);
        }
    }
    if seen.len() <= MOST_IN_FULL {
        return print_in_full(findings);
    }
    print_in_full(findings.iter().copied().filter(|finding| !in_full(finding)));
    groups.sort_by_cached_key(|(code, _), places| (code.level(), *code, Reverse(places.len())));
    let mut page = Page::new();
    let shown: Vec<&Vec<&Finding>> = groups.values().take(MOST_GROUPS).collect();
    for of_one_code in
        shown.chunk_by(|left, right| left.first().map(|one| one.code) == right.first().map(|one| one.code))
    {
        let Some(code) = of_one_code.first().and_then(|places| places.first()).map(|finding| finding.code) else {
            continue;
        };
        let style = if code.level() == Level::Error { terminal::BAD } else { terminal::WARN };
        page.styled(style, format!("{}[{}]", code.level().name(), code.name())).line(format!(": {}", code.remedy()));
        for (first, others) in of_one_code.iter().filter_map(|places| places.split_first()) {
            let more =
                if others.is_empty() { String::new() } else { format!(" (and {})", count(others.len(), "more place")) };
            page.line(format!("  {}{more}: {}", first.span, first.message.replace('\n', " ")));
        }
    }
    if groups.len() > MOST_GROUPS {
        page.line(format!("There are {} more.", groups.len() - MOST_GROUPS));
    }
    page.line("`ado2gha convert --verbose` shows each place with its source.\n").eprint();
}

/// Errors and todos are shown in full, once for each place. Other findings get one line for each message. The most
/// serious come last, so that they are still on the screen when the command ends.
pub fn print_in_full<'a>(findings: impl IntoIterator<Item = &'a Finding>) {
    let mut folded: IndexMap<_, (&Finding, usize)> = IndexMap::default();
    for finding in findings {
        let Span { file, range, .. } = &finding.span;
        let place = in_full(finding).then_some((&file.repo, &file.path, range.start));
        folded
            .entry((finding.code, &finding.message, place))
            .and_modify(|(_, more)| *more += 1)
            .or_insert((finding, 0));
    }
    let mut folded: Vec<_> = folded.into_values().collect();
    folded.sort_by_key(|(finding, _)| Reverse(finding.level()));

    let mut page = Page::new();
    for (index, (finding, more)) in folded.iter().enumerate() {
        if in_full(finding) {
            page.text(if index == 0 { "" } else { "\n" }).rendered(&with_excerpt(finding, *more)).text("\n");
        } else {
            let label = format!("{}[{}]", finding.level().name(), finding.code.name());
            let more = if *more == 0 { String::new() } else { format!(" (and {more} more)") };
            let message = finding.message.replace('\n', " ");
            page.styled(terminal::INFO, label).line(format!(": {}{more}: {message}", finding.span));
        }
    }
    page.eprint();
}

fn in_full(finding: &Finding) -> bool {
    finding.level() <= Level::Todo
}

fn with_excerpt(finding: &Finding, more: usize) -> String {
    use annotate_snippets::Level as Kind;

    let span = &finding.span;
    let kind = if finding.level() == Level::Error { Kind::ERROR } else { Kind::WARNING };
    let title = kind.with_name(finding.level().name()).primary_title(printable(&finding.message));
    let mut notes: Vec<String> = span.include_chain().map(|link| format!("included from {link}")).collect();
    if notes.len() > CHAIN_LINKS {
        let left_out = notes.len() - CHAIN_LINKS;
        notes.splice(CHAIN_LINKS - 1..notes.len() - 1, [format!("through {}", count(left_out, "more template"))]);
    }
    if more > 0 {
        notes.push(format!("reached {}", count(more, "more time")));
    }
    let group = title
        .id(finding.code.name())
        .element(excerpt(span))
        .elements(notes.iter().map(|note| Kind::NOTE.message(printable(note))))
        .element(Kind::HELP.message(printable(finding.remedy())));
    Renderer::styled().render(&[group])
}

/// The first lines of a span. Given the whole file, the renderer would index all of it again for each finding.
fn excerpt(span: &Span) -> Snippet<'static, annotate_snippets::Annotation<'static>> {
    let file = &span.file;
    let first = span.first_line();
    let last = span.last_line().clamp(first, first + EXCERPT_LINES - 1);
    let lines = file.line_range(first).start..file.line_range(last).end;
    let start = span.range.start.clamp(lines.start, lines.end);
    let end = (start + span.text().trim_end().len()).min(lines.end);
    // The excerpt is cut short, because thousands of findings may share one very long line.
    let from = lines.start.max(file.text.floor_char_boundary(start.saturating_sub(EXCERPT_BYTES)));
    let to = lines.end.min(file.text.floor_char_boundary(start + EXCERPT_BYTES));
    let [before, marked, after] = [from..start, start..end.min(to), end.min(to)..to]
        .map(|part| printable(file.text.get(part).unwrap_or_default()));
    Snippet::source(format!("{before}{marked}{after}\n"))
        .line_start(first)
        .path(printable(&file.name()).into_owned())
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()))
}
