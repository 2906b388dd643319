//! Sorts the lines of Markdown into prose, fences, comments and examples.
//!
//! This is looser than CommonMark on purpose. A model reads a fence at any indentation as a fence, and Markdown inside
//! `<tags>` as Markdown.

use std::ops::Range;

use super::markers::without_list_marker;
use crate::text::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Frontmatter,
    Prose,
    /// A fence's content and both of its markers.
    Fence,
    Comment,
    /// Inside `<example>` tags.
    Example,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fence {
    /// The first word after the marker, in lower case.
    pub info: String,
    /// The content, without the markers.
    pub lines: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Lines {
    pub kinds: Vec<LineKind>,
    pub fences: Vec<Fence>,
    pub examples: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Marker<'a> {
    character: u8,
    length: usize,
    info: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    /// Authors put ```` ```bash ```` inside ```` ```markdown ```` and expect the next marker to close only the inner one.
    AsMeant,
    Strict,
}

pub fn classify(source: &Source, body_start: usize) -> Lines {
    let (lines, balanced) = scan(source, body_start, Nesting::AsMeant);
    if balanced {
        lines
    } else {
        scan(source, body_start, Nesting::Strict).0
    }
}

fn scan(source: &Source, body_start: usize, nesting: Nesting) -> (Lines, bool) {
    let count = source.line_count();
    let mut lines = Lines {
        kinds: Vec::with_capacity(count),
        ..Lines::default()
    };
    let mut fence: Option<(Marker, usize)> = None;
    let mut inner_fences = 0;
    let mut in_comment = false;
    let mut example_start = None;
    for index in 0..count {
        let line = source.line(index).trim_ascii();
        let kind = if source.line_range(index).start < body_start {
            LineKind::Frontmatter
        } else if !in_comment && example_start.is_none() && !may_open_or_close(line) {
            if fence.is_some() {
                LineKind::Fence
            } else {
                LineKind::Prose
            }
        } else if let Some((open, start)) = fence {
            match marker(line)
                .filter(|it| it.character == open.character && it.length >= open.length)
            {
                Some(it) if !it.info.is_empty() => {
                    inner_fences += usize::from(nesting == Nesting::AsMeant)
                }
                Some(_) if inner_fences > 0 => inner_fences -= 1,
                Some(_) => {
                    lines.fences.push(Fence {
                        info: language(open.info),
                        lines: start + 1..index,
                    });
                    fence = None;
                }
                None => {}
            }
            LineKind::Fence
        } else if in_comment
            || line.starts_with("<!--")
                && line
                    .split_once("-->")
                    .is_none_or(|(_, rest)| rest.is_empty())
        {
            in_comment = !line.contains("-->");
            LineKind::Comment
        } else if let Some(open) = marker(without_list_marker(line)) {
            fence = Some((open, index));
            LineKind::Fence
        } else if example_start.is_some()
            || line.starts_with("<example>")
            || line.starts_with("<example ")
        {
            let start = *example_start.get_or_insert(index);
            if line.contains("</example>") {
                lines.examples.push(start..index + 1);
                example_start = None;
            }
            LineKind::Example
        } else {
            LineKind::Prose
        };
        lines.kinds.push(kind);
    }
    if let Some((open, start)) = fence {
        lines.fences.push(Fence {
            info: language(open.info),
            lines: start + 1..count,
        });
    }
    (lines, fence.is_none())
}

/// Most lines change nothing, which their first sign shows.
fn may_open_or_close(line: &str) -> bool {
    let sign = line
        .bytes()
        .find(|byte| !matches!(byte, b' ' | b'>' | b'-' | b'*' | b'.' | b'0'..=b'9'));
    matches!(sign, Some(b'`' | b'~' | b'<'))
}

fn marker(line: &str) -> Option<Marker<'_>> {
    let line = line.trim_start_matches(['>', ' ']);
    let character = line
        .bytes()
        .next()
        .filter(|first| matches!(first, b'`' | b'~'))?;
    let length = line.bytes().take_while(|byte| *byte == character).count();
    let info = line[length..].trim();
    (length >= 3 && !(character == b'`' && info.contains('`'))).then_some(Marker {
        character,
        length,
        info,
    })
}

fn language(info: &str) -> String {
    info.split([' ', ',', '{', ':'])
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &str) -> String {
        let letter = |kind: &LineKind| format!("{kind:?}").remove(0);
        classify(&Source::new("a.md", text.into()), 0)
            .kinds
            .iter()
            .map(letter)
            .collect()
    }

    #[test]
    fn a_fence_closes_only_on_its_own_marker() {
        assert_eq!(
            kinds("a\n````\n```\n~~~~\n````\nb\n<!--\nc\n-->\n<example>\nd\n</example>\ne"),
            "PFFFFPCCCEEEP"
        );
    }

    #[test]
    fn fences_of_equal_length_nest_when_that_balances() {
        assert_eq!(kinds("```markdown\n```bash\nx\n```\ny\n```\nz"), "FFFFFFP");
        assert_eq!(kinds("```markdown\n```bash\nx\n```\ny"), "FFFFP");
    }
}
