//! The MCP servers, language servers and monitors that a plugin or a project has its host start.

use std::borrow::Cow;
use std::ops::Range;

use super::addresses::{self, Traffic, host_of};
use super::collector::PowerCollector;
use super::installs;
use super::power::{Breadth, PowerKind};
use super::settings_tree::{command_words, line_of, parse_json};
use crate::hosts::{SERVER_SETTINGS_KEYS, SERVER_URL_KEYS, mask_command, mask_url, mask_value};
use crate::skill::yaml::YamlNode;
use crate::text::{Pattern, Source};

#[derive(Clone, Copy, strum::Display)]
pub enum ServerKind {
    #[strum(to_string = "MCP server")]
    Mcp,
    #[strum(to_string = "language server")]
    Language,
    #[strum(to_string = "monitor")]
    Monitor,
}

/// Adds the servers of `servers`, which is a map by name, or a list of maps or of named servers.
pub fn read(collector: &mut PowerCollector, source: &Source, servers: &YamlNode, kind: ServerKind) {
    for item in servers.items() {
        match item.get_text("name") {
            Some(name) => read_server(collector, source, &format!("{kind} {name}"), item),
            None => read(collector, source, item, kind),
        }
    }
    for field in servers.fields() {
        collector.define(&field.key);
        read_server(
            collector,
            source,
            &format!("{kind} {}", field.key),
            &field.node,
        );
    }
}

fn read_server(collector: &mut PowerCollector, source: &Source, name: &str, server: &YamlNode) {
    static VARIABLE: Pattern = Pattern::new(r"\$\{(?:env:)?([A-Z][A-Z0-9_]*)");
    let line = line_of(source, server);
    let target = if let Some(url) = SERVER_URL_KEYS.iter().find_map(|key| server.get_text(key)) {
        addresses::add(collector, host_of(url), Traffic::Sends, line);
        mask_url(url)
    } else if let Some(command) = server.get_text("command") {
        let words = command_words(server, command);
        collector.need_program(command, line);
        installs::add(collector, &words, line);
        mask_command(words)
    } else {
        return;
    };
    collector.add(
        PowerKind::Servers,
        &format!("{name}: {target}"),
        Breadth::Broad,
        Some(line),
    );
    let written = &source.text[server.range.clone()];
    for variable in VARIABLE.groups(written) {
        let is_required = written[variable.end..].starts_with('}');
        let line = source.line_number(server.range.start + variable.start);
        collector.read_variable(&written[variable], is_required, line);
    }
}

/// Masks in a JSON file what is masked wherever an MCP server is shown. A password there can have
/// any shape, so the usual masking does not find it.
pub fn mask_server_settings(json: &str) -> Cow<'_, str> {
    let mut replacements = Vec::new();
    if let Some(root) = parse_json(json) {
        find_secrets(&root, &mut replacements);
    }
    replacements.sort_by_key(|(range, _)| range.start);
    let mut masked = Cow::Borrowed(json);
    for (range, text) in replacements.into_iter().rev() {
        masked.to_mut().replace_range(range, &text);
    }
    masked
}

fn find_secrets(node: &YamlNode, replacements: &mut Vec<(Range<usize>, String)>) {
    for field in node.fields() {
        match (field.key.as_str(), field.node.text()) {
            (key, _) if SERVER_SETTINGS_KEYS.contains(&key) => {
                for value in field.node.children() {
                    let masked = mask_value(value.text().unwrap_or_default());
                    replacements.push((value.range.clone(), format!("{masked:?}")));
                }
            }
            ("args", _) => {
                let command = node.get_text("command").unwrap_or("command");
                let masked = mask_command(command_words(node, command));
                let arguments = masked.split_once(' ').unwrap_or_default().1;
                replacements.push((field.node.range.clone(), format!("[{arguments}]")));
            }
            ("command", line) if field.node.fields().is_empty() => {
                let words: Vec<&str> = match line {
                    Some(line) => line.split(' ').collect(),
                    None => field
                        .node
                        .items()
                        .iter()
                        .filter_map(YamlNode::text)
                        .collect(),
                };
                let masked = mask_command(words.iter().copied());
                if masked != words.join(" ") {
                    replacements.push((field.node.range.clone(), format!("{masked:?}")));
                }
            }
            (key, Some(url)) if SERVER_URL_KEYS.contains(&key) => {
                replacements.push((field.node.range.clone(), format!("{:?}", mask_url(url))));
            }
            _ => find_secrets(&field.node, replacements),
        }
    }
    for item in node.items() {
        find_secrets(item, replacements);
    }
}
