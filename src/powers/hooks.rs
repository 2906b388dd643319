//! Hooks, which have nearly one form in frontmatter and in the settings of every host.

use super::addresses::{self, Traffic, host_of};
use super::collector::PowerCollector;
use super::power::{Breadth, PowerKind};
use super::settings_tree::{command_words, line_of};
use super::shell_commands;
use crate::hosts::mask_url;
use crate::skill::yaml::YamlNode;
use crate::text::{Pattern, Source};

/// Adds the hooks of `events`, which maps the name of each event to its hooks.
pub fn read(collector: &mut PowerCollector, source: &Source, events: &YamlNode) {
    // A manifest may give a list of such maps, and each may be wrapped in `hooks` once more.
    for inner in events.items().iter().chain(events.get("hooks")) {
        read(collector, source, inner);
    }
    for event in events.fields().iter().filter(|field| field.key != "hooks") {
        let mut reader = EventReader {
            collector,
            source,
            event: &event.key,
        };
        reader.read_node(&event.node, "");
    }
}

struct EventReader<'a> {
    collector: &'a mut PowerCollector,
    source: &'a Source,
    event: &'a str,
}

impl EventReader<'_> {
    fn read_node(&mut self, node: &YamlNode, outer_matcher: &str) {
        let matcher = node.get_text("matcher").unwrap_or(outer_matcher);
        for field in node.fields() {
            let line = line_of(self.source, &field.node);
            match (field.key.as_str(), field.node.text()) {
                ("command" | "bash" | "powershell", Some(command)) => {
                    let command = command_line(&command_words(node, command));
                    self.add(matcher, &command, Breadth::Broad, line);
                    shell_commands::read(self.collector, &command, line);
                }
                ("url", Some(url)) => {
                    self.add(
                        matcher,
                        &format!("posts to {}", mask_url(url)),
                        Breadth::Broad,
                        line,
                    );
                    addresses::add(self.collector, host_of(url), Traffic::Sends, line);
                }
                ("prompt", Some(_)) => self.add(matcher, "asks a model", Breadth::Usual, line),
                ("tool", Some(tool)) => {
                    self.add(matcher, &format!("calls {tool}"), Breadth::Broad, line)
                }
                _ => {}
            }
        }
        for inner in node.children() {
            self.read_node(inner, matcher);
        }
    }

    fn add(&mut self, matcher: &str, action: &str, breadth: Breadth, line: usize) {
        static TOOL_EVENT: Pattern =
            Pattern::new(r"(?i)^(?:pre|post|before|after)tool|^permissionrequest$");
        let event = self.event;
        let (occasion, breadth) = match matcher {
            "" | "*" | ".*" if TOOL_EVENT.is_match(event) => {
                (format!("{event} on every tool"), Breadth::Unlimited)
            }
            "" | "*" | ".*" => (event.to_owned(), breadth),
            _ => (format!("{event} on {matcher}"), breadth),
        };
        let subject = format!("{occasion}: {action}");
        self.collector
            .add(PowerKind::Hooks, &subject, breadth, Some(line));
    }
}

/// The first word may be a whole line of shell, whereas each further one is a single argument.
fn command_line(words: &[&str]) -> String {
    let mut line = words[0].to_owned();
    for argument in &words[1..] {
        line.push(' ');
        if argument.contains(char::is_whitespace) {
            line += &shell_words::quote(argument);
        } else {
            line += argument;
        }
    }
    line
}
