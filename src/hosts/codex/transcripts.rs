//! Finds uses of skills in Codex's transcripts.
//!
//! Codex has no tool for starting a skill. Either the user names one, and its path is put into the
//! message, or the model reads a SKILL.md or runs a skill's script with a shell command.

use std::path::PathBuf;

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::hosts::usage::{RecordedUse, TranscriptParser, UseSubject};
use crate::text::Pattern;

/// Matches every line that may record a use, start a turn or change the working folder. Most lines
/// do none of these, and are not parsed.
static MAY_MATTER: Pattern =
    Pattern::new(r#"SKILL\.md|/scripts/|"turn_context"|"session_meta"|"role":\s?"user""#);

/// Matches the block by which the user starts a skill, and captures the skill's folder.
static SKILL_BLOCK: Pattern = Pattern::new(concat!(
    r"\A\s*<skill>\s*<name>[^<]*</name>",
    r"\s*<path>([^<]+)[/\\]SKILL\.md</path>",
));

/// Matches a shell command that uses a skill, and captures the skill's folder.
static SKILL_COMMAND: Pattern = Pattern::new(concat!(
    // A program that prints files, and later in the same command a SKILL.md
    r#"\b(?:cat|sed|head|tail|less|bat|nl|awk)\b[^|;&]*?([^\s"'`|;&]+)/SKILL\.md"#,
    // A script of a skill in a skills folder
    r#"|([^\s"'`|;&]*skills/[^\s"'|;&]+?)/scripts/"#,
));

/// Follows one Codex conversation after another.
#[derive(Default)]
pub struct CodexTranscriptParser {
    /// The folder that the conversation runs in, from which relative paths start.
    working_folder: PathBuf,
    /// The model reads a skill in several calls, which within one turn count as one use.
    used_this_turn: FxHashSet<PathBuf>,
}

impl TranscriptParser for CodexTranscriptParser {
    fn start_file(&mut self) {
        self.used_this_turn.clear();
    }

    fn parse_line(&mut self, line: &str) -> Vec<RecordedUse> {
        if !MAY_MATTER.is_match(line) {
            return Vec::new();
        }
        let Ok(record) = serde_json::from_str::<Value>(line) else {
            return Vec::new();
        };
        let payload = &record["payload"];
        if let Some(folder) = payload["cwd"].as_str() {
            self.working_folder = folder.into();
        }

        if let Some(command) = shell_command(payload) {
            self.new_uses(&folders_in_command(command), &record)
        } else if payload["role"] == "user" {
            self.used_this_turn.clear();
            self.new_uses(&folders_in_message(payload), &record)
        } else {
            Vec::new()
        }
    }
}

impl CodexTranscriptParser {
    /// One use for each of `folders` that has not been used in this turn yet.
    fn new_uses(&mut self, folders: &[&str], record: &Value) -> Vec<RecordedUse> {
        let time = &record["timestamp"];
        let id = record["payload"].get("call_id").unwrap_or(time);
        let mut uses = Vec::new();
        for folder in folders {
            let folder = if folder.starts_with('~') {
                PathBuf::from(folder)
            } else {
                self.working_folder.join(folder)
            };
            let is_first_use = self.used_this_turn.insert(folder.clone());
            if is_first_use {
                uses.push(RecordedUse::new(UseSubject::Folder(folder), id, time));
            }
        }
        uses
    }
}

/// The text of a call that may run a command. Newer versions wrap it in a script for `exec`.
fn shell_command(call: &Value) -> Option<&str> {
    match call["type"].as_str()? {
        "function_call" => call["arguments"].as_str(),
        "custom_tool_call" if call["name"] == "exec" => call["input"].as_str(),
        _ => None,
    }
}

/// The folders of the skills that a command reads or runs.
fn folders_in_command(command: &str) -> Vec<&str> {
    SKILL_COMMAND
        .groups(command)
        .map(|folder| &command[folder])
        .collect()
}

/// The folders of the skills that the user starts in a message.
fn folders_in_message(message: &Value) -> Vec<&str> {
    let mut folders = Vec::new();
    for block in message["content"].as_array().into_iter().flatten() {
        let text = block["text"].as_str().unwrap_or_default();
        if let Some(folder) = SKILL_BLOCK.groups(text).next() {
            folders.push(&text[folder]);
        }
    }
    folders
}
