//! Streams every host's transcripts through that host's parser. Only one line is in memory at a
//! time, and nothing of a conversation is kept but what was used and when.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use ruzstd::decoding::StreamingDecoder;
use walkdir::WalkDir;

use crate::finding::Problem;
use crate::hosts::{RecordedUse, TranscriptParser, Transcripts, UseCount, UseSubject};
use crate::skill::is_finder_file;
use crate::text::MIB;

const MAX_LINE_BYTES: u64 = 16 * MIB;
const MAX_DEPTH: usize = 8;
const READ_BUFFER_BYTES: usize = 256 * 1024;

/// What one host's transcripts record.
#[derive(Default)]
pub struct TranscriptTotals {
    pub uses: FxHashMap<UseSubject, UseCount>,
    /// The transcripts that could not be read in full.
    pub problems: Vec<Problem>,
    /// A hash of each use that has an id. A resumed conversation repeats its earlier lines.
    seen: FxHashSet<u64>,
    hasher: RandomState,
}

/// Why part or all of a transcript was not read. Each message is written to follow its name.
#[derive(Debug, thiserror::Error)]
enum TranscriptError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("has a line over the limit of {} MiB, which was skipped", MAX_LINE_BYTES / MIB)]
    LineTooLong,
}

impl TranscriptTotals {
    pub fn read(mut transcripts: Transcripts) -> Self {
        let mut totals = Self::default();
        for file in transcripts.folders.iter().flat_map(|top| files_below(top)) {
            if let Err(error) = totals.add_file(&file, transcripts.parser.as_mut()) {
                totals.problems.push(Problem::new(file, error));
            }
        }
        totals
    }

    fn add_file(
        &mut self,
        file: &Path,
        parser: &mut dyn TranscriptParser,
    ) -> Result<(), TranscriptError> {
        let Some(content) = open_transcript(file)? else {
            return Ok(());
        };
        parser.start_file();
        let mut reader = BufReader::with_capacity(READ_BUFFER_BYTES, content);
        let mut line = Vec::new();
        let mut outcome = Ok(());
        loop {
            read_line_start(&mut reader, &mut line)?;
            if line.is_empty() {
                return outcome;
            }
            if is_cut_off(&line) {
                reader.skip_until(b'\n')?;
                outcome = Err(TranscriptError::LineTooLong);
            } else if let Ok(text) = str::from_utf8(&line) {
                for recorded in parser.parse_line(text.trim_start_matches('\u{feff}')) {
                    self.add_use(recorded);
                }
            }
        }
    }

    fn add_use(&mut self, recorded: RecordedUse) {
        if let Some(id) = &recorded.id {
            let hash = self.hasher.hash_one((id, &recorded.subject));
            let is_new = self.seen.insert(hash);
            if !is_new {
                return;
            }
        }
        let total = self.uses.entry(recorded.subject).or_default();
        *total = total.plus(UseCount {
            count: 1,
            last: recorded.time,
        });
    }
}

fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(folder)
        .max_depth(MAX_DEPTH)
        .into_iter()
        .flatten()
        .filter(|found| found.file_type().is_file() && !is_finder_file(found.path()))
        .map(walkdir::DirEntry::into_path)
}

/// The content of `file`, unpacked if need be, or `None` if its name is not that of a transcript.
fn open_transcript(file: &Path) -> io::Result<Option<Box<dyn Read>>> {
    let name = file.to_string_lossy();
    if name.ends_with(".jsonl") {
        return Ok(Some(Box::new(File::open(file)?)));
    }
    if name.ends_with(".jsonl.zst") {
        let packed = BufReader::new(File::open(file)?);
        let unpacked = StreamingDecoder::new(packed).map_err(io::Error::other)?;
        return Ok(Some(Box::new(unpacked)));
    }
    Ok(None)
}

/// Replaces `line` with the next line, or with its start if it is over the limit. At the end of the
/// file, `line` is left empty.
fn read_line_start(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    line.clear();
    reader.take(MAX_LINE_BYTES + 1).read_until(b'\n', line)?;
    Ok(())
}

fn is_cut_off(line: &[u8]) -> bool {
    line.len() as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n")
}
