//! Joins a shell command that is written over several lines.

use std::borrow::Cow;

use super::keywords::tabs_as_blanks;
use crate::text::Source;

/// How many further lines of one command are read.
const MAX_CONTINUATION_LINES: usize = 30;

/// What ends one command and starts another.
const SEPARATORS: [&str; 2] = ["&&", "; "];

/// The line with this index, and the rest of its last command if that goes on below. Each line
/// break and its backslash become blanks, so offsets into the result are still the file's.
pub fn with_continuation(source: &Source, line: usize) -> Cow<'_, str> {
    let mut command = tabs_as_blanks(source.line(line));
    for next in line + 1..source.line_count().min(line + 1 + MAX_CONTINUATION_LINES) {
        let Some(start) = unfinished_part(&command) else {
            break;
        };
        let blanks = " ".repeat(command.len() - start.len() + 1);
        let next_line = tabs_as_blanks(source.line(next));
        let rest = before_separator(&next_line);
        command = format!("{start}{blanks}{rest}").into();
        if rest.len() < next_line.len() {
            break;
        }
    }
    command
}

/// `text` without its backslash, if its last command goes on in the next line.
fn unfinished_part(text: &str) -> Option<&str> {
    if let Some(start) = text.strip_suffix('\\') {
        let is_finished = start.trim_end().ends_with(['&', ';']);
        return (!is_finished).then_some(start);
    }
    // A row of a Markdown table ends in a bar too.
    let ends_in_pipe = text.trim_end().ends_with('|') && !text.trim_start().starts_with('|');
    ends_in_pipe.then_some(text)
}

fn before_separator(text: &str) -> &str {
    let ends = SEPARATORS.iter().filter_map(|mark| text.find(mark));
    &text[..ends.min().unwrap_or(text.len())]
}
