//! The records that hosts keep of when a skill was used.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::Value;

/// How often something was used, and when last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UseCount {
    pub count: usize,
    pub last: Option<Timestamp>,
}

/// A host's own counts of use, by the name under which a skill or command was called.
pub type UseCounters = BTreeMap<String, UseCount>;

/// Where a host keeps the transcripts of its conversations, and how to read them.
pub struct Transcripts {
    pub folders: Vec<PathBuf>,
    pub parser: Box<dyn TranscriptParser>,
}

/// Finds uses in a host's transcripts, which are files with one JSON value on each line.
pub trait TranscriptParser {
    /// Is called before the first line of each file.
    fn start_file(&mut self) {}

    /// The uses that one line records. The line may be cut off, or not be JSON at all.
    fn parse_line(&mut self, line: &str) -> Vec<RecordedUse>;
}

/// One use, as a transcript records it.
pub struct RecordedUse {
    pub subject: UseSubject,
    /// Tells this use from others of its subject. A resumed conversation repeats its earlier
    /// lines, and those must be counted only once.
    pub id: Option<String>,
    pub time: Option<Timestamp>,
}

/// How a transcript refers to what was used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum UseSubject {
    /// A skill, command or built-in, by the name under which it was called.
    Command(String),
    Agent(String),
    /// A skill, by its folder. The path may start with `~`.
    Folder(PathBuf),
}

impl RecordedUse {
    /// Takes the id and the time from fields of a transcript's line, either of which may be null.
    pub(super) fn new(subject: UseSubject, id: &Value, time: &Value) -> Self {
        Self {
            subject,
            id: id.as_str().map(str::to_owned),
            time: time.as_str().and_then(|time| time.parse().ok()),
        }
    }
}

impl UseCount {
    /// The total of two counts of different uses.
    pub fn plus(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            last: self.last.max(other.last),
        }
    }

    /// The best estimate from two counts of the same uses, each of which may have missed some.
    pub fn max(self, other: Self) -> Self {
        Self {
            count: self.count.max(other.count),
            last: self.last.max(other.last),
        }
    }

    /// The day of the last use, in UTC.
    pub fn last_date(self) -> Option<Date> {
        Some(self.last?.to_zoned_datetime(TimeZone::UTC).date())
    }
}
