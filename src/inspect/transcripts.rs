//! Streams Claude Code's and Codex's transcripts, one line in memory at a time, for the moments a skill was used.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use serde_json::Value;
use walkdir::WalkDir;

use crate::config::Environment;
use crate::finding::Problem;
use crate::text::{MIB, Pattern};

const LINE_LIMIT: u64 = 16 * MIB;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Command(String),
    Agent(String),
    /// Codex names a skill by its path.
    Folder(PathBuf),
}

type Sink<'a> = &'a mut dyn FnMut(Subject, Option<Timestamp>);

pub fn scan(environment: &Environment, sink: Sink) -> Vec<Problem> {
    let mut scanner = Scanner {
        sink,
        seen: FxHashSet::default(),
        hasher: RandomState::new(),
        in_turn: FxHashSet::default(),
        folder: PathBuf::new(),
    };
    let mut problems = Vec::new();
    let codex = environment.codex_folder();
    let folders = [
        (environment.claude_folder().join("projects"), true),
        (codex.join("sessions"), false),
        (codex.join("archived_sessions"), false),
    ];
    for (folder, is_claude) in folders {
        for file in WalkDir::new(folder)
            .max_depth(8)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            scanner.in_turn.clear();
            let read = lines(file.path(), &mut |line| {
                if is_claude {
                    scanner.claude(line)
                } else {
                    scanner.codex(line)
                }
            });
            problems.extend(read.err().map(|error| Problem::new(file.path(), error)));
        }
    }
    problems
}

fn lines(path: &Path, each: &mut dyn FnMut(&str)) -> io::Result<()> {
    let name = path.to_string_lossy();
    let source: Box<dyn Read> = if name.ends_with(".jsonl") {
        Box::new(File::open(path)?)
    } else if name.ends_with(".jsonl.zst") {
        Box::new(
            ruzstd::decoding::StreamingDecoder::new(BufReader::new(File::open(path)?))
                .map_err(io::Error::other)?,
        )
    } else {
        return Ok(());
    };
    let mut reader = BufReader::with_capacity(256 * 1024, source);
    let mut line = Vec::new();
    let mut outcome = Ok(());
    while reader
        .by_ref()
        .take(LINE_LIMIT + 1)
        .read_until(b'\n', &mut line)?
        > 0
    {
        if line.len() as u64 > LINE_LIMIT && !line.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
            outcome = Err(io::Error::other(
                "has a line over the limit of 16 MiB, which was skipped",
            ));
        } else if let Ok(text) = str::from_utf8(&line) {
            each(text.trim_start_matches('\u{feff}'));
        }
        line.clear();
    }
    outcome
}

struct Scanner<'a> {
    sink: Sink<'a>,
    /// Resumed conversations repeat their earlier lines.
    seen: FxHashSet<u64>,
    hasher: RandomState,
    /// Codex reads a skill in several calls; within one turn they are one use.
    in_turn: FxHashSet<PathBuf>,
    /// Where the Codex conversation runs.
    folder: PathBuf,
}

impl Scanner<'_> {
    fn record(&mut self, subject: Subject, id: &Value, line: &Value) {
        if id
            .as_str()
            .is_none_or(|id| self.seen.insert(self.hasher.hash_one((id, &subject))))
        {
            (self.sink)(
                subject,
                line["timestamp"]
                    .as_str()
                    .and_then(|time| time.parse().ok()),
            );
        }
    }

    fn claude(&mut self, text: &str) {
        static WORTH_PARSING: Pattern = Pattern::new(r#""Skill"|"subagent_type"|command-name>"#);
        static TYPED: Pattern = Pattern::new(r"<command-name>/?([^<\s]{1,200})</command-name>");
        let Some(line) = WORTH_PARSING
            .is_match(text)
            .then(|| serde_json::from_str::<Value>(text).ok())
            .flatten()
        else {
            return;
        };
        let content = &line["message"]["content"];
        let blocks = content.as_array().map_or(&[][..], Vec::as_slice);
        if line["type"] == "assistant" {
            for call in blocks.iter().filter(|block| block["type"] == "tool_use") {
                let name = |key: &str| {
                    call["input"][key]
                        .as_str()
                        .map(|name| name.trim_start_matches('/').to_owned())
                };
                let subject = match call["name"].as_str() {
                    Some("Skill") => name("skill")
                        .or_else(|| name("command"))
                        .map(Subject::Command),
                    Some("Agent" | "Task") => name("subagent_type").map(Subject::Agent),
                    _ => None,
                };
                subject
                    .into_iter()
                    .for_each(|subject| self.record(subject, &call["id"], &line));
            }
        } else if line["type"] == "user" && line["isMeta"] != true {
            let texts = content
                .as_str()
                .into_iter()
                .chain(blocks.iter().filter_map(|block| block["text"].as_str()));
            let typed = texts
                .filter(|text| text.trim_start().starts_with("<command-"))
                .find_map(|text| Some(&text[TYPED.groups(text).next()?]));
            typed.into_iter().for_each(|name| {
                self.record(Subject::Command(name.to_owned()), &line["uuid"], &line)
            });
        }
    }

    fn codex(&mut self, text: &str) {
        static WORTH_PARSING: Pattern =
            Pattern::new(r#"SKILL\.md|/scripts/|"turn_context"|"session_meta"|"role":\s?"user""#);
        static EXPLICIT: Pattern =
            Pattern::new(r"\A\s*<skill>\s*<name>[^<]*</name>\s*<path>([^<]+)[/\\]SKILL\.md</path>");
        static READ: Pattern = Pattern::new(
            r#"\b(?:cat|sed|head|tail|less|bat|nl|awk)\b[^|;&]*?([^\s"'|;&]+)/SKILL\.md|([^\s"'|;&]*skills/[^\s"'|;&]+?)/scripts/"#,
        );
        let Some(line) = WORTH_PARSING
            .is_match(text)
            .then(|| serde_json::from_str::<Value>(text).ok())
            .flatten()
        else {
            return;
        };
        let payload = &line["payload"];
        if let Some(folder) = payload["cwd"].as_str() {
            self.folder = folder.into();
        }
        let found: Vec<&str> = if payload["type"] == "function_call" {
            payload["arguments"]
                .as_str()
                .map(|call| READ.groups(call).map(|path| &call[path]).collect())
                .unwrap_or_default()
        } else if payload["role"] == "user" {
            self.in_turn.clear();
            let texts = payload["content"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|block| block["text"].as_str());
            texts
                .filter_map(|text| Some(&text[EXPLICIT.groups(text).next()?]))
                .collect()
        } else {
            Vec::new()
        };
        for path in found {
            let folder = if path.starts_with('~') {
                PathBuf::from(path)
            } else {
                self.folder.join(path)
            };
            if self.in_turn.insert(folder.clone()) {
                self.record(
                    Subject::Folder(folder),
                    payload.get("call_id").unwrap_or(&line["timestamp"]),
                    &line,
                );
            }
        }
    }
}
