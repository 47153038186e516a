//! `Cache@2`, whose keys are lists of segments, some of them files to hash.

use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::text::with_holes;
use crate::azure::expr::{Expr, Function as F, HOLE, Source, Type, logic, text};
use crate::base::finding::Difference;
use crate::translate::bind::Binder;
use crate::translate::mapping::Content;
use crate::translate::paths::is_relative;
use crate::translate::plan::Texts;
use crate::translate::plan::holes::{TO_SOURCES_VARIABLE, content_of};
use crate::translate::values::{as_variable, host, variable};

pub(super) fn cache(binder: &mut Binder<'_>, with: &Texts) -> gh::Step {
    let input = |name: &str| with.get(name).cloned().unwrap_or(Expr::NULL);
    let path = binder.seen_from_workspace(&input("path"));
    let mut inputs = gh::Values::from_iter([
        ("path".to_owned(), binder.value(&path, Key::Step)),
        ("key".to_owned(), cache_key(binder, &input("key"))),
    ]);
    // Each ends with the separator, so that it matches whole segments only.
    let restore_keys: Vec<gh::Value> = text::split(&input("restore-keys"), '\n')
        .iter()
        .flat_map(|key| [cache_key(binder, key), "|\n".into()])
        .collect();
    if !restore_keys.is_empty() {
        inputs.insert("restore-keys".to_owned(), gh::Value::join(restore_keys));
    }
    gh::Step { with: inputs, ..binder.facts.uses("actions/cache") }
}

fn cache_key(binder: &mut Binder<'_>, key: &Expr) -> gh::Value {
    let segments = text::split(key, '|');
    if matches!(segments.as_slice(), [only] if Segment::of(only) == Segment::Unknown) {
        let message =
            "a cache key that only the run knows counts as one segment, so after a `|` in it no file is hashed";
        binder.note(Difference::CACHE_KEY_IS_ONE_SEGMENT, message);
    }
    gh::Value::join(segments.iter().flat_map(|segment| ["|".into(), cache_segment(binder, segment)]).skip(1))
}

/// What Azure takes a segment of a key for.
#[derive(PartialEq)]
enum Segment {
    Text,
    Files,
    /// Only the run knows its text, and so which of the two it is.
    Unknown,
}

impl Segment {
    fn of(segment: &Expr) -> Self {
        let (written, open) = with_holes(segment);
        if written.chars().all(|c| c == HOLE) {
            return if open.iter().any(may_name_files) { Self::Unknown } else { Self::Text };
        }
        let is_quoted = written.len() > 1 && written.starts_with('"') && written.ends_with('"');
        if is_quoted || !written.contains(['.', '/', '\\', '*']) || written.ends_with('.') {
            Self::Text
        } else {
            Self::Files
        }
    }

    /// Those of each text that the value can be.
    fn all_in(value: &Expr) -> Vec<Self> {
        logic::arms(value).iter().flat_map(|(_, arm)| text::split(arm, '|')).map(|segment| Self::of(&segment)).collect()
    }
}

/// A parameter is judged by its name and its default. [`hashes_alike`] finds the uses for which that is wrong.
fn may_name_files(value: &Expr) -> bool {
    const WORDS: [&str; 8] = ["file", "path", "lock", "key", "hash", "pattern", "manifest", "dep"];
    match value {
        Expr::Symbol(symbol) if symbol.source == Source::Parameter && symbol.ty == Type::String => {
            let is_named_so =
                symbol.values.is_empty() && WORDS.iter().any(|word| symbol.name.to_lowercase().contains(word));
            let mut known = symbol.values.iter().chain(&symbol.default);
            is_named_so || known.any(|text| Segment::all_in(&Expr::text(text.to_string())).contains(&Segment::Files))
        }
        _ if logic::arms(value).len() > 1 => Segment::all_in(value).iter().any(|segment| *segment != Segment::Text),
        _ => content_of(value) == Content::Free,
    }
}

fn cache_segment(binder: &mut Binder<'_>, segment: &Expr) -> gh::Value {
    match Segment::of(segment) {
        Segment::Text => {
            let plain = |part: &Expr| {
                part.constant().map_or(part.clone(), |text| Expr::text(text.replace('"', "").replace(',', ";")))
            };
            binder.value(&Expr::concat(segment.operands(F::Concat).iter().map(plain)), Key::Step)
        }
        Segment::Files => hash(binder, segment).into(),
        // The hash of no files is empty.
        Segment::Unknown => {
            let bound = binder.bind(segment, Key::Step);
            gh::Expr::any([hash(binder, segment), binder.expr_at(&bound, Key::Step)]).into()
        }
    }
}

fn hash(binder: &mut Binder<'_>, segment: &Expr) -> gh::Expr {
    let patterns = text::split(segment, ',');
    gh::Expr::call("hashFiles", patterns.iter().map(|pattern| hashed_pattern(binder, pattern)).collect::<Vec<_>>())
}

/// Whether the keys of a template's file hash the same files as Azure, once `in_the_use` has put in the arguments.
pub(super) fn hashes_alike(keys: &Expr, has_azure_layout: bool, in_the_use: &mut dyn FnMut(&Expr) -> Expr) -> bool {
    let count =
        |value: &Expr, separators: &[char]| text::literals(value).flat_map(|text| text.matches(separators)).count();
    text::split(keys, '\n').iter().flat_map(|key| text::split(key, '|')).all(|open| {
        let given = in_the_use(&open);
        let adds = |separators: &[char]| count(&given, separators) > count(&open, separators);
        let is_only_text = Segment::all_in(&given).iter().all(|segment| *segment == Segment::Text);
        let is_found = !adds(&['|']) && (!has_azure_layout || is_relative(&open) == is_relative(&given));
        let is_alike = match Segment::of(&open) {
            Segment::Text => is_only_text,
            Segment::Files => is_found && !is_only_text,
            Segment::Unknown => is_found || is_only_text,
        };
        is_alike && !adds(&[',', '\n'])
    })
}

fn hashed_pattern(binder: &mut Binder<'_>, pattern: &Expr) -> gh::Expr {
    let (written, _) = with_holes(pattern);
    let is_exclusion = written.starts_with('!');
    let plain = |part: &Expr| {
        part.constant().map_or(part.clone(), |text| Expr::text(text.trim_start_matches('!').replace('\\', "/")))
    };
    let pattern = Expr::concat(pattern.operands(F::Concat).iter().map(plain));
    let is_in_sources = |part: &Expr| {
        as_variable(part).is_some_and(|name| {
            ["build.sourcesdirectory", "system.defaultworkingdirectory"].contains(&name.to_lowercase().as_str())
        })
    };
    let pattern = match pattern.operands(F::Concat) {
        [first, Expr::Value(second), rest @ ..]
            if is_in_sources(first)
                && let Some(inside) = second.to_string().strip_prefix('/') =>
        {
            Expr::concat([&[variable(TO_SOURCES_VARIABLE), Expr::text(inside)], rest].concat())
        }
        _ => binder.seen_from_workspace(&pattern),
    };
    let bound = binder.bind(&Expr::concat([Expr::text(if is_exclusion { "!" } else { "" }), pattern]), Key::Step);
    if bound.walk().any(|part| *part == host(Context::TEMP)) {
        binder.note(
            Difference::CACHE_KEY_OUTSIDE_WORKSPACE,
            "`hashFiles` sees only the workspace, so the files outside it do not count in the cache's key",
        );
    }
    binder.expr_at(&bound, Key::Step)
}

/// What Azure puts in `cacheHitVar`, from the outputs of the step `id`.
pub(super) fn hit(id: &str, may_be_skipped: bool) -> Expr {
    let hit = host(Context::step_output(id, "cache-hit"));
    let value =
        hit.is("true").pick(Expr::text("true"), hit.is("false").pick(Expr::text("inexact"), Expr::text("false")));
    let ran = host(Context::step_outcome(id)).is("skipped").negated();
    if may_be_skipped { ran.pick(value, Expr::text("")) } else { value }
}
