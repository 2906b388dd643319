//! Parses a JSON file into the tree that frontmatter has, so that one reader serves both.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use crate::skill::yaml::{YamlField, YamlNode, YamlValue};
use crate::text::Source;

/// Returns `None` unless `text` is JSON, with or without comments.
pub fn parse_json(text: &str) -> Option<YamlNode> {
    let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
    Some(node_of(&parsed.ok()?.value?, text))
}

fn node_of(value: &Value, text: &str) -> YamlNode {
    let range = value.start()..value.end();
    let value = match value {
        Value::StringLit(string) => YamlValue::Text(string.value.to_string()),
        Value::Array(list) => YamlValue::List(
            list.elements
                .iter()
                .map(|item| node_of(item, text))
                .collect(),
        ),
        Value::Object(object) => {
            let fields = object.properties.iter().map(|property| YamlField {
                key: property.name.as_str().to_owned(),
                key_range: property.name.start()..property.name.end(),
                node: node_of(&property.value, text),
            });
            YamlValue::Map(fields.collect())
        }
        _ => YamlValue::Plain(text[range.clone()].to_owned()),
    };
    YamlNode { value, range }
}

/// The `command` of a hook or a server, followed by its `args`.
pub fn command_words<'a>(node: &'a YamlNode, command: &'a str) -> Vec<&'a str> {
    let arguments = node.get("args").map_or(&[][..], YamlNode::items);
    let arguments = arguments.iter().filter_map(YamlNode::text);
    [command].into_iter().chain(arguments).collect()
}

/// The line on which `node` begins, counted from 1.
pub fn line_of(source: &Source, node: &YamlNode) -> usize {
    source.line_number(node.range.start)
}
