//! Claude Code's two records of use: the counters in `.claude.json`, and its transcripts.

use jiff::Timestamp;
use serde_json::Value;

use super::settings::ClaudeSettings;
use crate::hosts::json::{first_string, members};
use crate::hosts::reader::ConfigReader;
use crate::hosts::usage::{RecordedUse, TranscriptParser, UseCount, UseCounters, UseSubject};
use crate::text::Pattern;

/// Matches every line of a transcript that may record a use. Most do not, and are not parsed.
static MAY_RECORD_USE: Pattern = Pattern::new(r#""Skill"|"subagent_type"|command-name>"#);

/// Matches the tag that records a command that the user typed, and captures the name.
static COMMAND_TAG: Pattern = Pattern::new(r"<command-name>/?([^<\s]{1,200})</command-name>");

pub fn read_counters(reader: &mut ConfigReader) -> UseCounters {
    let settings = ClaudeSettings::read(reader);
    members(&settings.state["skillUsage"])
        .map(|(name, counter)| (name.clone(), parse_counter(counter)))
        .collect()
}

fn parse_counter(counter: &Value) -> UseCount {
    let milliseconds = counter["lastUsedAt"].as_i64();
    UseCount {
        count: counter["usageCount"].as_u64().unwrap_or(0) as usize,
        last: milliseconds.and_then(|milliseconds| Timestamp::from_millisecond(milliseconds).ok()),
    }
}

/// Finds the skills and agents that the model called, and the commands that the user typed.
pub struct ClaudeTranscriptParser;

impl TranscriptParser for ClaudeTranscriptParser {
    fn parse_line(&mut self, line: &str) -> Vec<RecordedUse> {
        if !MAY_RECORD_USE.is_match(line) {
            return Vec::new();
        }
        let Ok(record) = serde_json::from_str::<Value>(line) else {
            return Vec::new();
        };
        // Claude Code marks the messages that it writes in the user's name with `isMeta`.
        let is_from_user = record["type"] == "user" && record["isMeta"] != true;
        if record["type"] == "assistant" {
            tool_calls(&record)
        } else if is_from_user {
            Vec::from_iter(typed_command(&record))
        } else {
            Vec::new()
        }
    }
}

fn tool_calls(record: &Value) -> Vec<RecordedUse> {
    let mut uses = Vec::new();
    for block in content_blocks(record) {
        if block["type"] == "tool_use"
            && let Some(subject) = subject_of_call(block)
        {
            uses.push(RecordedUse::new(
                subject,
                &block["id"],
                &record["timestamp"],
            ));
        }
    }
    uses
}

/// The skill or agent that a tool call starts. The names differ between versions of Claude Code.
fn subject_of_call(call: &Value) -> Option<UseSubject> {
    match call["name"].as_str()? {
        "Skill" => called_name(call, &["skill", "command"]).map(UseSubject::Command),
        "Agent" | "Task" => called_name(call, &["subagent_type"]).map(UseSubject::Agent),
        _ => None,
    }
}

fn called_name(call: &Value, keys: &[&str]) -> Option<String> {
    let name = first_string(&call["input"], keys)?;
    Some(name.trim_start_matches('/').to_owned())
}

fn typed_command(record: &Value) -> Option<RecordedUse> {
    let name = match record["message"]["content"].as_str() {
        Some(text) => command_name(text)?,
        None => content_blocks(record).find_map(|block| command_name(block["text"].as_str()?))?,
    };
    let subject = UseSubject::Command(name.to_owned());
    Some(RecordedUse::new(
        subject,
        &record["uuid"],
        &record["timestamp"],
    ))
}

/// The command that a message stands for. A message that merely quotes the tag stands for none.
fn command_name(text: &str) -> Option<&str> {
    if !text.trim_start().starts_with("<command-") {
        return None;
    }
    let name = COMMAND_TAG.groups(text).next()?;
    Some(&text[name])
}

fn content_blocks(record: &Value) -> impl Iterator<Item = &Value> {
    record["message"]["content"]
        .as_array()
        .into_iter()
        .flatten()
}
