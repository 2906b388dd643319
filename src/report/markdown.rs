//! Keeps a skill's text from becoming markup in a Markdown report.

use super::Page;
use crate::text;

pub fn escape(text: &str) -> String {
    let line = text::one_line(text);
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        // Between letters, an underscore is no emphasis.
        let is_inert = c == '_'
            && line[..at].ends_with(char::is_alphanumeric)
            && line[at + 1..].starts_with(char::is_alphanumeric);
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' if !is_inert => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn table<const N: usize>(
    page: &mut Page,
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    page.gap();
    page.plain(format!("| {} |", header.join(" | ")));
    page.plain(format!("{}|", "|---".repeat(N)));
    rows.into_iter()
        .for_each(|row| page.plain(format!("| {} |", row.map(|cell| escape(&cell)).join(" | "))));
    page.gap();
}

/// A code block whose fence is longer than any run of backticks in it.
pub fn fenced(page: &mut Page, indent: &str, language: &str, content: &str) {
    let longest = content.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    page.plain(format!("{indent}{fence}{language}"));
    content
        .lines()
        .for_each(|line| page.plain(format!("{indent}{line}")));
    page.plain(format!("{indent}{fence}"));
}

pub fn heading(page: &mut Page, title: &str) {
    page.heading(title);
    page.gap();
}
