//! Builds a tree from the events of granit-parser.

use std::ops::Range;

use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, StructureStyle};
use rustc_hash::FxHashMap;

use super::error::{MAX_ALIASED_NODES, MAX_DEPTH, YamlError};
use super::tree::{YamlField, YamlNode, YamlTree, YamlValue, duplicate_keys};

/// The id that the parser gives a node without an `&anchor`.
const NO_ANCHOR: usize = 0;

/// Parses `range` of `text`. Positions in the result are offsets into the whole of `text`.
pub fn parse(text: &str, range: Range<usize>) -> Result<YamlTree, YamlError> {
    let offset_of = |marker: &Marker| {
        let offset = range.start + marker.byte_offset().unwrap_or(0);
        text.floor_char_boundary(offset.min(range.end))
    };
    let mut builder = TreeBuilder::default();
    for result in Parser::new_from_str(&text[range.clone()]) {
        let (event, span) =
            result.map_err(|error| convert_error(&error, offset_of(error.marker())))?;
        let start = offset_of(&span.start);
        let end = offset_of(&span.end).max(start);
        builder.read_event(event, start..end)?;
    }
    Ok(builder.tree)
}

fn convert_error(error: &ScanError, offset: usize) -> YamlError {
    match error.kind() {
        ErrorKind::RecursionLimitExceeded => YamlError::TooDeep { offset },
        _ => YamlError::Syntax {
            offset,
            message: error.info(),
        },
    }
}

#[derive(Default)]
struct TreeBuilder {
    tree: YamlTree,
    /// The lists and maps that have begun and not yet ended, the innermost last.
    open: Vec<OpenCollection>,
    /// The node that each anchor's id stands for.
    anchors: FxHashMap<usize, YamlNode>,
    /// How many nodes aliases have copied so far.
    aliased_nodes: usize,
    /// Where the event that is being read begins. An error is reported there.
    event_start: usize,
}

/// A list or a map whose end has not been reached yet.
struct OpenCollection {
    is_flow: bool,
    anchor_id: usize,
    start: usize,
    /// The items of a list, or the keys and values of a map in turn.
    children: Vec<YamlNode>,
}

impl TreeBuilder {
    fn read_event(&mut self, event: Event, range: Range<usize>) -> Result<(), YamlError> {
        self.event_start = range.start;
        match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                tag,
                ..
            } => {
                self.tree.has_anchor_or_tag |= anchor_id != NO_ANCHOR || tag.is_some();
                if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
                    self.tree.unknown_tag.get_or_insert(range.start);
                }
                // The parser's own string has room to spare, and every skill's tree is kept.
                let value = scalar_value(String::from(&*value), style);
                self.add_node(YamlNode { value, range }, anchor_id)
            }
            Event::SequenceStart {
                style,
                anchor_id,
                tag,
                ..
            }
            | Event::MappingStart {
                style,
                anchor_id,
                tag,
                ..
            } => {
                self.tree.has_anchor_or_tag |= anchor_id != NO_ANCHOR || tag.is_some();
                self.open_collection(style, anchor_id)
            }
            Event::SequenceEnd { .. } => self.close_collection(range.end, YamlValue::List),
            Event::MappingEnd { .. } => self.close_collection(range.end, map_value),
            Event::Alias { anchor_id, .. } => self.expand_alias(anchor_id, range),
            _ => Ok(()),
        }
    }

    fn open_collection(
        &mut self,
        style: StructureStyle,
        anchor_id: usize,
    ) -> Result<(), YamlError> {
        let start = self.event_start;
        if self.open.len() >= MAX_DEPTH {
            return Err(YamlError::TooDeep { offset: start });
        }
        self.open.push(OpenCollection {
            is_flow: matches!(style, StructureStyle::Flow),
            anchor_id,
            start,
            children: Vec::new(),
        });
        Ok(())
    }

    /// Ends the innermost collection, whose value `into_value` makes from its children.
    fn close_collection(
        &mut self,
        event_end: usize,
        into_value: fn(Vec<YamlNode>) -> YamlValue,
    ) -> Result<(), YamlError> {
        let Some(collection) = self.open.pop() else {
            return Ok(());
        };
        let range = collection.range(event_end);
        let is_inside_flow = self.open.last().is_some_and(|outer| outer.is_flow);
        if collection.is_flow && !is_inside_flow {
            self.tree.flow.push(range.clone());
        }
        let value = into_value(collection.children);
        let node = YamlNode { value, range };
        self.tree
            .duplicate_keys
            .extend(duplicate_keys(node.fields()));
        self.add_node(node, collection.anchor_id)
    }

    /// Adds a copy of the node that an `*alias` stands for.
    fn expand_alias(&mut self, anchor_id: usize, range: Range<usize>) -> Result<(), YamlError> {
        // An alias inside the very node that it names has nothing to copy yet, and becomes null.
        let null = YamlNode {
            value: YamlValue::Plain(String::new()),
            range: range.clone(),
        };
        let original = self.anchors.get(&anchor_id).unwrap_or(&null);
        let offset = self.event_start;
        self.aliased_nodes += original.node_count();
        if self.aliased_nodes > MAX_ALIASED_NODES {
            return Err(YamlError::TooManyAliases { offset });
        }
        if self.open.len() + original.height() > MAX_DEPTH {
            return Err(YamlError::TooDeep { offset });
        }
        let value = original.value.clone();
        self.add_node(YamlNode { value, range }, NO_ANCHOR)
    }

    /// Adds a finished node to the collection that is open, or makes it the root.
    fn add_node(&mut self, node: YamlNode, anchor_id: usize) -> Result<(), YamlError> {
        if anchor_id != NO_ANCHOR {
            self.anchors.insert(anchor_id, node.clone());
        }
        if let Some(parent) = self.open.last_mut() {
            parent.children.push(node);
        } else if self.tree.root.is_none() {
            self.tree.root = Some(node);
        } else {
            return Err(YamlError::Syntax {
                offset: self.event_start,
                message: "a second document begins here".to_owned(),
            });
        }
        Ok(())
    }
}

impl OpenCollection {
    /// A collection in the flow style ends at its bracket, and any other with its last child.
    fn range(&self, event_end: usize) -> Range<usize> {
        let end = if self.is_flow {
            event_end
        } else {
            self.children
                .last()
                .map_or(self.start, |last| last.range.end)
        };
        self.start..end.max(self.start)
    }
}

fn scalar_value(text: String, style: ScalarStyle) -> YamlValue {
    match style {
        // The parser supplies an implicit scalar where a value is left out.
        ScalarStyle::Plain { implicit: true, .. } => YamlValue::Plain(String::new()),
        ScalarStyle::Plain { .. } => YamlValue::Plain(text),
        _ => YamlValue::Text(text),
    }
}

/// Pairs up keys and values that come in turn.
fn map_value(children: Vec<YamlNode>) -> YamlValue {
    let mut fields = Vec::with_capacity(children.len() / 2);
    let mut children = children.into_iter();
    while let (Some(key), Some(node)) = (children.next(), children.next()) {
        fields.push(YamlField {
            key: key.text().unwrap_or_default().to_owned(),
            key_range: key.range,
            node,
        });
    }
    YamlValue::Map(fields)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_all(text: &str) -> Result<YamlTree, YamlError> {
        parse(text, 0..text.len())
    }

    fn nested_lists(depth: usize, inside: &str) -> String {
        format!("{}{inside}{}", "[".repeat(depth), "]".repeat(depth))
    }

    #[test]
    fn positions_are_those_of_the_whole_text() {
        let text = "é\na: [b, [c]]\na: 1.10\n";
        let tree = parse(text, 3..text.len()).unwrap();
        assert_eq!(tree.flow.len(), 1);
        assert_eq!(&text[tree.flow[0].clone()], "[b, [c]]");
        let root = tree.root.unwrap();
        let second = &root.fields()[1];
        assert_eq!(&text[second.node.range.clone()], "1.10");
        assert_eq!(tree.duplicate_keys.first(), Some(&second.key_range));
    }

    #[test]
    fn nesting_may_reach_the_limit() {
        assert!(parse_all(&nested_lists(MAX_DEPTH, "a")).is_ok());
        let result = parse_all(&nested_lists(MAX_DEPTH + 1, "a"));
        assert!(matches!(result, Err(YamlError::TooDeep { .. })));
    }

    #[test]
    fn an_alias_cannot_get_around_the_limit_on_nesting() {
        let with_alias_at = |depth: usize| {
            let original = nested_lists(20, "a");
            parse_all(&format!(
                "a: &a {original}\nb: {}",
                nested_lists(depth, "*a")
            ))
        };
        assert!(with_alias_at(11).is_ok());
        assert!(matches!(with_alias_at(12), Err(YamlError::TooDeep { .. })));
    }
}
