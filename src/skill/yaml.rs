//! A small YAML tree with positions. The parser's API changes often, so only this file knows it.

use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, StructureStyle};
use rustc_hash::{FxHashMap, FxHashSet};

const DEPTH_LIMIT: usize = 32;
const ALIAS_LIMIT: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct YamlNode {
    pub value: YamlValue,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum YamlValue {
    /// Unquoted, so `true` and `~` mean something; the text is kept as written.
    Plain(String),
    /// Quoted, or a block.
    Text(String),
    List(Vec<YamlNode>),
    Map(Vec<YamlField>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct YamlField {
    pub key: String,
    pub key_range: Range<usize>,
    pub node: YamlNode,
}

/// A parsed document, and the features in it that strict parsers refuse.
#[derive(Debug, Default)]
pub struct YamlTree {
    pub root: Option<YamlNode>,
    pub flow: Vec<Range<usize>>,
    pub has_anchor_or_tag: bool,
    pub duplicate_keys: Vec<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum YamlError {
    Syntax { offset: usize, message: String },
    TooDeep { offset: usize },
    TooManyAliases { offset: usize },
}

impl YamlError {
    pub fn offset(&self) -> usize {
        let (Self::Syntax { offset, .. }
        | Self::TooDeep { offset }
        | Self::TooManyAliases { offset }) = self;
        *offset
    }
}

impl std::fmt::Display for YamlError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Syntax { message, .. } => out.write_str(message),
            Self::TooDeep { .. } => write!(
                out,
                "it is nested deeper than the limit of {DEPTH_LIMIT} levels"
            ),
            Self::TooManyAliases { .. } => {
                write!(out, "its aliases expand past the limit of 1,000 nodes")
            }
        }
    }
}

impl YamlNode {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            YamlValue::Plain(text) | YamlValue::Text(text) => Some(text),
            YamlValue::List(_) | YamlValue::Map(_) => None,
        }
    }

    pub fn fields(&self) -> &[YamlField] {
        if let YamlValue::Map(fields) = &self.value {
            fields
        } else {
            &[]
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.value, YamlValue::Plain(text) if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"))
    }

    /// How many nodes it holds, and how deep they go.
    fn extent(&self) -> (usize, usize) {
        let add = |(size, depth): (usize, usize), child: &Self| {
            let (child_size, child_depth) = child.extent();
            (size + child_size, depth.max(child_depth + 1))
        };
        match &self.value {
            YamlValue::List(items) => items.iter().fold((1, 1), add),
            _ => self
                .fields()
                .iter()
                .map(|field| &field.node)
                .fold((1, 1), add),
        }
    }
}

struct Open {
    is_map: bool,
    is_flow: bool,
    anchor: usize,
    start: usize,
    children: Vec<YamlNode>,
}

/// Parses `range` of `text`. Positions are offsets into the whole of `text`.
pub fn parse(text: &str, range: Range<usize>) -> Result<YamlTree, YamlError> {
    let place = |offset: Option<usize>| {
        text.floor_char_boundary((range.start + offset.unwrap_or(0)).min(range.end))
    };
    let mut tree = YamlTree::default();
    let mut stack: Vec<Open> = Vec::new();
    let mut anchors: FxHashMap<usize, YamlNode> = FxHashMap::default();
    let mut aliased = 0;
    for event in Parser::new_from_str(&text[range.clone()]) {
        let (event, span) = event.map_err(|error| {
            let (offset, message) = (
                place(error.marker().byte_offset()),
                error.info().to_string(),
            );
            if message.contains("recursion limit") {
                YamlError::TooDeep { offset }
            } else {
                YamlError::Syntax { offset, message }
            }
        })?;
        let start = place(span.start.byte_offset());
        let end = place(span.end.byte_offset()).max(start);
        let is_map = matches!(event, Event::MappingStart { .. });
        let (node, anchor) = match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                tag,
                ..
            } => {
                tree.has_anchor_or_tag |= anchor_id > 0 || tag.is_some();
                let value = match style {
                    ScalarStyle::Plain { implicit: true, .. } => YamlValue::Plain(String::new()),
                    ScalarStyle::Plain { .. } => YamlValue::Plain(value.into_owned()),
                    _ => YamlValue::Text(value.into_owned()),
                };
                (
                    YamlNode {
                        value,
                        range: start..end,
                    },
                    anchor_id,
                )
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
                if stack.len() >= DEPTH_LIMIT {
                    return Err(YamlError::TooDeep { offset: start });
                }
                tree.has_anchor_or_tag |= anchor_id > 0 || tag.is_some();
                let is_flow = matches!(style, StructureStyle::Flow);
                stack.push(Open {
                    is_map,
                    is_flow,
                    anchor: anchor_id,
                    start,
                    children: Vec::new(),
                });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(open) = stack.pop() else { continue };
                let last_child = open
                    .children
                    .last()
                    .map_or(open.start, |child| child.range.end);
                let range = open.start..if open.is_flow { end } else { last_child }.max(open.start);
                if open.is_flow && !stack.last().is_some_and(|outer| outer.is_flow) {
                    tree.flow.push(range.clone());
                }
                let value = if open.is_map {
                    YamlValue::Map(pair_up(open.children, &mut tree))
                } else {
                    YamlValue::List(open.children)
                };
                (YamlNode { value, range }, open.anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let target = anchors.get(&anchor_id);
                let (size, depth) = target.map_or((1, 1), YamlNode::extent);
                aliased += size;
                if aliased > ALIAS_LIMIT {
                    return Err(YamlError::TooManyAliases { offset: start });
                } else if depth + stack.len() > DEPTH_LIMIT + 1 {
                    return Err(YamlError::TooDeep { offset: start });
                }
                (
                    YamlNode {
                        value: target
                            .map_or(YamlValue::Plain(String::new()), |it| it.value.clone()),
                        range: start..end,
                    },
                    0,
                )
            }
            _ => continue,
        };
        if anchor > 0 {
            anchors.insert(anchor, node.clone());
        }
        match stack.last_mut() {
            Some(open) => open.children.push(node),
            None if tree.root.is_none() => tree.root = Some(node),
            None => {
                return Err(YamlError::Syntax {
                    offset: start,
                    message: "a second document begins here".into(),
                });
            }
        }
    }
    Ok(tree)
}

fn pair_up(children: Vec<YamlNode>, tree: &mut YamlTree) -> Vec<YamlField> {
    let mut fields = Vec::with_capacity(children.len() / 2);
    let mut children = children.into_iter();
    while let (Some(key), Some(node)) = (children.next(), children.next()) {
        fields.push(YamlField {
            key: key.text().unwrap_or_default().to_owned(),
            key_range: key.range,
            node,
        });
    }
    tree.duplicate_keys.extend(duplicate_keys(&fields));
    fields
}

pub fn duplicate_keys(fields: &[YamlField]) -> Vec<Range<usize>> {
    let mut seen = FxHashSet::default();
    fields
        .iter()
        .filter(|field| !seen.insert(&field.key))
        .map(|field| field.key_range.clone())
        .collect()
}

// SHIM
#[deprecated(note = "use YamlNode")]
pub type Node = YamlNode;

// SHIM
#[deprecated(note = "use YamlValue")]
pub type Value = YamlValue;

// SHIM
#[deprecated(note = "use YamlField")]
pub type Field = YamlField;

// SHIM
#[deprecated(note = "use YamlError")]
pub type Error = YamlError;
