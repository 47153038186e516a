//! Builds the tree from the parser's events.

use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::lenient::Repaired;
use super::{Kind, Node, SyntaxError, comments};
use crate::base::collections::{HashMap, HashSet};
use crate::base::limits;

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    // The parser holds all the tokens of what may be a key, before any limit of ours can count them.
    if text.len() > limits::YAML_NODES
        && let Some((offset, _)) = text.match_indices(|c| ",:?[]{}&*!#'\"".contains(c)).nth(limits::YAML_NODES)
    {
        let message = format!("the file has over {} punctuation marks", limits::YAML_NODES);
        return Err(SyntaxError { message, offset, over_limit: true });
    }
    let mut input = Repaired::new(text);
    loop {
        match Builder::new(&input).build() {
            Ok(mut root) => {
                comments::attach(&mut root, text);
                return Ok(root);
            }
            Err(error) => input.repair(error)?,
        }
    }
}

/// What a subtree adds to the file each time an alias repeats it.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
}

struct OpenCollection {
    is_map: bool,
    anchor: usize,
    start: usize,
    size_before: Size,
    children: Vec<Node>,
}

struct Builder<'a> {
    input: &'a Repaired<'a>,
    /// The parser counts characters, so this is the last character index seen, with its byte offset.
    cursor: (usize, usize),
    open: Vec<OpenCollection>,
    anchors: HashMap<usize, (Node, Size)>,
    size: Size,
    /// What `anchors` holds, since nested anchors each keep a copy.
    anchored: Size,
}

impl<'a> Builder<'a> {
    fn new(input: &'a Repaired<'a>) -> Self {
        let size = Size::default();
        Self { input, cursor: (0, 0), open: Vec::new(), anchors: HashMap::default(), size, anchored: size }
    }

    fn build(mut self) -> Result<Node, SyntaxError> {
        let mut root: Option<Node> = None;
        for event in Parser::new_from_str(self.input.text()) {
            let (event, span) = event.map_err(|error| {
                let offset = self.offset(error.marker());
                match error.info() {
                    message if message.contains("recursion limit") => too_deep(offset),
                    message => SyntaxError { message: message.to_owned(), offset, over_limit: false },
                }
            })?;
            let range = self.offset(&span.start)..self.offset(&span.end);
            let finished = self.event(event, range.clone())?;
            self.check_limits(range.start)?;
            match (finished, self.open.last_mut()) {
                (None, _) => {}
                (Some(node), Some(parent)) => parent.children.push(node),
                (Some(node), None) if node.text() == Some("") => {}
                (Some(node), None) if root.is_none() => root = Some(node),
                (Some(node), None) => {
                    return Err(error("a pipeline is one YAML document, but a second starts here", node.range.start));
                }
            }
        }
        Ok(root.unwrap_or(Node { kind: Kind::Map(Vec::new()), range: 0..0, comments: Vec::new() }))
    }

    fn event(&mut self, event: Event<'_>, at: Range<usize>) -> Result<Option<Node>, SyntaxError> {
        let size_before = self.size;
        let range = self.input.original_offset(at.start)..self.input.original_offset(at.end);
        match event {
            Event::Scalar(text, style, anchor, _) => {
                let range = range.start..range.start + scalar_length(self.input.original(range), style);
                self.size = Size { nodes: self.size.nodes + 1, bytes: self.size.bytes + text.len() };
                let plain = style == ScalarStyle::Plain;
                // A copy, since the parser's own string has room for far more.
                let text = if plain && text == "~" && range.len() != 1 { "" } else { &*text }.to_owned();
                Ok(Some(self.finish(Kind::Scalar { text, plain }, range, anchor, size_before)))
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let is_map = matches!(event, Event::MappingStart(..));
                self.size.nodes += 1;
                self.open.push(OpenCollection {
                    is_map,
                    anchor,
                    start: range.start,
                    size_before,
                    children: Vec::new(),
                });
                Ok(None)
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(open) = self.open.pop() else { return Ok(None) };
                let is_flow = self.input.original(open.start..open.start + 1).starts_with(['[', '{']);
                let last_child = open.children.iter().rev().find(|child| !child.range.is_empty());
                let end = if is_flow { range.end } else { last_child.map_or(open.start, |child| child.range.end) };
                let kind = if open.is_map { Kind::Map(pair_up(open.children)) } else { Kind::List(open.children) };
                Ok(Some(self.finish(kind, open.start..end.max(open.start), open.anchor, open.size_before)))
            }
            Event::Alias(anchor) => {
                let (node, size) =
                    self.anchors.get(&anchor).ok_or_else(|| error("an alias refers to itself", at.start))?;
                self.size = Size { nodes: self.size.nodes + size.nodes, bytes: self.size.bytes + size.bytes };
                self.check_limits(at.start)?;
                if self.open.len() + depth(node) > limits::YAML_DEPTH {
                    return Err(too_deep(at.start));
                }
                Ok(Some(Node { range, ..node.clone() }))
            }
            _ => Ok(None),
        }
    }

    fn finish(&mut self, kind: Kind, range: Range<usize>, anchor: usize, before: Size) -> Node {
        let node = Node { kind, range, comments: Vec::new() };
        if anchor != 0 {
            let size = Size { nodes: self.size.nodes - before.nodes, bytes: self.size.bytes - before.bytes };
            self.anchored = Size { nodes: self.anchored.nodes + size.nodes, bytes: self.anchored.bytes + size.bytes };
            self.anchors.insert(anchor, (node.clone(), size));
        }
        node
    }

    fn check_limits(&self, offset: usize) -> Result<(), SyntaxError> {
        let message = if self.open.len() > limits::YAML_DEPTH {
            return Err(too_deep(offset));
        } else if self.size.nodes.max(self.anchored.nodes) > limits::YAML_NODES {
            format!("the file has over {} nodes, aliases expanded", limits::YAML_NODES)
        } else if self.size.bytes.max(self.anchored.bytes) > limits::ALIAS_BYTES {
            format!("aliases expand to over {} MiB", limits::ALIAS_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(SyntaxError { message, offset, over_limit: true })
    }

    fn offset(&mut self, marker: &Marker) -> usize {
        let (text, (index, offset)) = (self.input.text(), self.cursor);
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let moved = match marker.index().checked_sub(index) {
            Some(ahead) if after.get(..ahead).is_some_and(str::is_ascii) => offset + ahead,
            Some(ahead) => offset + after.chars().take(ahead).map(char::len_utf8).sum::<usize>(),
            None => offset - before.chars().rev().take(index - marker.index()).map(char::len_utf8).sum::<usize>(),
        };
        if moved < text.len() {
            self.cursor = (marker.index(), moved);
        }
        moved
    }
}

fn error(message: &str, offset: usize) -> SyntaxError {
    SyntaxError { message: message.to_owned(), offset, over_limit: false }
}

fn too_deep(offset: usize) -> SyntaxError {
    SyntaxError { message: format!("the YAML is nested over {} deep", limits::YAML_DEPTH), offset, over_limit: true }
}

fn depth(node: &Node) -> usize {
    let children = node.items().iter().chain(node.entries().iter().flat_map(|(key, value)| [key, value]));
    children.map(|child| depth(child) + 1).max().unwrap_or(0)
}

/// The parser's span of a quoted scalar runs on over a trailing comment.
fn scalar_length(written: &str, style: ScalarStyle) -> usize {
    match style {
        ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => super::lenient::quoted_length(written),
        _ => None,
    }
    .unwrap_or(written.trim_end().len())
}

/// Pairs keys with values, and resolves `<<` merge keys, which the mapping's own keys override.
fn pair_up(children: Vec<Node>) -> Vec<(Node, Node)> {
    let mut entries: Vec<(Node, Node)> = Vec::with_capacity(children.len() / 2);
    let mut children = children.into_iter();
    entries.extend(std::iter::from_fn(|| Some((children.next()?, children.next()?))));
    let is_merge = |(key, _): &(Node, Node)| matches!(&key.kind, Kind::Scalar { text, plain: true } if text == "<<");
    let merges: Vec<(Node, Node)> = entries.extract_if(.., |entry| is_merge(entry)).collect();
    if !merges.is_empty() {
        let mut seen: HashSet<String> = entries.iter().filter_map(|(key, _)| key.text().map(str::to_owned)).collect();
        let maps = merges.iter().flat_map(|(_, value)| std::iter::once(value).chain(value.items()));
        let inherited =
            maps.flat_map(Node::entries).filter(|(key, _)| key.text().is_some_and(|key| seen.insert(key.into())));
        entries.extend(inherited.cloned());
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalars_keep_their_text_and_keys_may_repeat() {
        let root = parse("a: 1.10\nb:\na: 'é' # note\n").unwrap();
        let values: Vec<_> = root.entries().iter().map(|(_, value)| value.text().unwrap()).collect();
        assert_eq!(values, ["1.10", "", "é"]);
        assert_eq!(root.entries()[2].1.range, 14..18);
    }

    #[test]
    fn lines_of_a_quoted_scalar_or_flow_list_need_no_indent() {
        let text = "a:\n  b: 'one\n  two\nthree'\n  c: [x,\n  y\n  ]\n  d: end\n";
        let root = parse(text).unwrap();
        let inner = root.get("a").unwrap();
        assert_eq!(inner.get("b").unwrap().text(), Some("one two three"));
        assert_eq!(inner.get("c").unwrap().items().len(), 2);
        assert_eq!(&text[inner.get("d").unwrap().range.clone()], "end");
    }

    #[test]
    fn merge_keys_yield_to_the_mappings_own() {
        let root = parse("a: &base {x: 1, y: 2}\nb:\n  <<: *base\n  x: 3\n").unwrap();
        let merged = root.get("b").unwrap();
        assert_eq!((merged.get("x").unwrap().text(), merged.get("y").unwrap().text()), (Some("3"), Some("2")));
    }

    #[test]
    fn comments_go_to_the_item_below_or_beside() {
        let root = parse("steps:\n# first\n- a: b # beside\n- c: |\n    # script\n# third\n- d\n").unwrap();
        let items = root.get("steps").unwrap().items();
        assert_eq!(items[0].comments, [" first"]);
        assert_eq!(items[0].entries()[0].0.comments, [" beside"]);
        assert!(items[1].comments.is_empty());
        assert_eq!(items[2].comments, [" third"]);
    }
}
