//! Writes Markdown, and keeps the text of a skill from becoming markup in it.

use super::page::Page;
use crate::text;

/// Markdown needs at least this many backticks for a fence.
const MIN_FENCE_LENGTH: usize = 3;

/// `text` on one line, in a form that Markdown shows literally.
pub fn escape(text: &str) -> String {
    let line = text::one_line(text);
    let mut escaped = String::with_capacity(line.len());
    for (offset, character) in line.char_indices() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            // Inside a word, as in `snake_case`, an underscore is no emphasis.
            '_' if is_inside_word(&line, offset) => escaped.push(character),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' => {
                escaped.push('\\');
                escaped.push(character);
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Whether the ASCII character at `offset` has a letter or digit on each side.
fn is_inside_word(line: &str, offset: usize) -> bool {
    line[..offset].ends_with(char::is_alphanumeric)
        && line[offset + 1..].starts_with(char::is_alphanumeric)
}

/// Writes `title`, which brings its own `#` marks, with a blank line on each side.
pub fn heading(page: &mut Page, title: &str) {
    page.heading(title);
    page.gap();
}

/// Writes a table, and escapes the cells of its rows.
pub fn table<const COLUMNS: usize>(
    page: &mut Page,
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) {
    page.gap();
    page.plain(format!("| {} |", header.join(" | ")));
    page.plain(format!("{}|", "|---".repeat(COLUMNS)));
    for row in rows {
        let cells = row.map(|cell| escape(&cell));
        page.plain(format!("| {} |", cells.join(" | ")));
    }
    page.gap();
}

/// Writes a code block. Its fence is longer than any run of backticks in `content`, which
/// therefore cannot close it.
pub fn code_block(page: &mut Page, indent: &str, language: &str, content: &str) {
    let backtick_runs = content.split(|character| character != '`');
    let longest_run = backtick_runs.map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(MIN_FENCE_LENGTH.max(longest_run + 1));
    page.plain(format!("{indent}{fence}{language}"));
    for line in content.lines() {
        page.plain(format!("{indent}{line}"));
    }
    page.plain(format!("{indent}{fence}"));
}
