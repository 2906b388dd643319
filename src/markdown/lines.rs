//! Sorts the lines of a document into frontmatter, prose, fences, comments and examples.

use std::ops::Range;

use super::markers::without_list_marker;
use crate::text::Source;

/// The fewest backticks or tildes that make a fence.
const MIN_FENCE_LENGTH: usize = 3;

/// Each unclosed fence costs a pass over the file. One more than this runs to the end.
const MAX_UNCLOSED_FENCES: usize = 4;

/// The part of a document that a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// The frontmatter and both of its `---` lines.
    Frontmatter,
    /// Anything that is none of the others, blank lines included.
    Prose,
    /// A fence's content and both of its markers.
    Fence,
    /// An HTML comment that has its lines to itself.
    Comment,
    /// `<example>` tags and what is between them.
    Example,
}

impl LineKind {
    /// Whether the line is part of the instructions, and not frontmatter, a comment or an example.
    pub fn is_prose_or_fence(self) -> bool {
        matches!(self, Self::Prose | Self::Fence)
    }
}

/// A fenced block of code.
#[derive(Clone, Debug, PartialEq)]
pub struct Fence {
    /// The first word after the opening marker, in lower case. It usually names a language.
    pub info: String,
    /// The lines of the content, without the markers.
    pub lines: Range<usize>,
}

/// The kind of each line of a document, and the blocks that were found on the way.
#[derive(Debug, Default)]
pub(super) struct SortedLines {
    pub kinds: Vec<LineKind>,
    pub fences: Vec<Fence>,
    /// The lines of each `<example>` block, with its tags.
    pub examples: Vec<Range<usize>>,
    /// The opening line of each fence that is never closed.
    pub unclosed_fences: Vec<usize>,
}

/// Sorts the lines of `source`, whose Markdown begins at the offset `body_start`.
///
/// A fence that is never closed would hide the rest of the file from every rule. So the lines are
/// sorted again, with that fence ending where its first paragraph does.
pub(super) fn sort(source: &Source, body_start: usize) -> SortedLines {
    let mut unclosed = Vec::new();
    loop {
        let nested = LineSorter::run(source, body_start, FenceNesting::Allowed, &unclosed);
        let Some(open) = &nested.open_fence else {
            return nested.finish();
        };
        let opening_line = open.first_content_line - 1;
        if open.may_hold_markdown() {
            let flat = LineSorter::run(source, body_start, FenceNesting::Forbidden, &unclosed);
            if flat.open_fence.is_none() {
                return flat.finish();
            }
        }
        if unclosed.contains(&opening_line) || unclosed.len() == MAX_UNCLOSED_FENCES {
            return nested.finish();
        }
        unclosed.push(opening_line);
    }
}

/// Whether a fence may hold another with the same marker.
///
/// Authors put ```` ```bash ```` inside ```` ```markdown ```` and expect the next bare marker to
/// close only the inner one. That reading is used unless it leaves a fence open at the end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FenceNesting {
    Allowed,
    Forbidden,
}

/// A line of backticks or tildes, which may open or close a fence.
struct FenceMarker<'a> {
    sign: char,
    length: usize,
    /// What follows the signs.
    info: &'a str,
}

impl<'a> FenceMarker<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let unquoted = line.trim_start_matches(['>', ' ']);
        let sign = unquoted.chars().next()?;
        if !matches!(sign, '`' | '~') {
            return None;
        }
        let after_signs = unquoted.trim_start_matches(sign);
        let length = unquoted.len() - after_signs.len();
        let is_inline_code = sign == '`' && after_signs.contains('`');
        if length < MIN_FENCE_LENGTH || is_inline_code {
            return None;
        }
        Some(Self {
            sign,
            length,
            info: after_signs.trim(),
        })
    }

    /// Whether it has the sign and the length to close the fence that `opening` opened.
    fn matches(&self, opening: &Self) -> bool {
        self.sign == opening.sign && self.length >= opening.length
    }
}

/// A fence whose closing marker has not been reached yet.
struct OpenFence<'a> {
    marker: FenceMarker<'a>,
    first_content_line: usize,
    /// How many fences inside it are open.
    inner_fences: usize,
}

impl OpenFence<'_> {
    /// In any other language, a line that opens a fence shows that this one was left open.
    fn may_hold_markdown(&self) -> bool {
        matches!(self.marker.info, "" | "markdown" | "md" | "mdx" | "text")
    }

    /// Whether `line` looks like the first that its author no longer meant as code.
    fn is_left_at(line: &str) -> bool {
        line.is_empty() || line.contains("](") || FenceMarker::parse(line).is_some()
    }

    fn close_before(&self, line: usize) -> Fence {
        let first_word = self.marker.info.split([' ', ',', '{', ':']).next();
        Fence {
            info: first_word.unwrap_or_default().to_ascii_lowercase(),
            lines: self.first_content_line..line,
        }
    }
}

/// One pass over the lines, which remembers what is open.
struct LineSorter<'a> {
    nesting: FenceNesting,
    open_fence: Option<OpenFence<'a>>,
    is_in_comment: bool,
    /// The line of the `<example>` tag that is open. An example may hold fences and comments.
    example_start: Option<usize>,
    sorted: SortedLines,
}

impl<'a> LineSorter<'a> {
    /// `unclosed` are the opening lines of the fences that are known never to be closed.
    fn run(
        source: &'a Source,
        body_start: usize,
        nesting: FenceNesting,
        unclosed: &[usize],
    ) -> Self {
        let mut sorter = Self {
            nesting,
            open_fence: None,
            is_in_comment: false,
            example_start: None,
            sorted: SortedLines::default(),
        };
        sorter.sorted.unclosed_fences = unclosed.to_vec();
        sorter.sorted.kinds.reserve(source.line_count());
        for index in 0..source.line_count() {
            let kind = if source.line_range(index).start < body_start {
                LineKind::Frontmatter
            } else {
                sorter.read_line(index, source.line(index).trim_ascii())
            };
            sorter.sorted.kinds.push(kind);
        }
        sorter
    }

    /// A fence that is still open runs to the end of the document.
    fn finish(mut self) -> SortedLines {
        if let Some(open) = self.open_fence {
            let line_count = self.sorted.kinds.len();
            self.sorted.fences.push(open.close_before(line_count));
        }
        self.sorted
    }

    fn read_line(&mut self, index: usize, line: &'a str) -> LineKind {
        if let Some(open) = &self.open_fence
            && self
                .sorted
                .unclosed_fences
                .contains(&(open.first_content_line - 1))
            && OpenFence::is_left_at(line)
        {
            self.sorted.fences.push(open.close_before(index));
            self.open_fence = None;
        }
        if self.open_fence.is_some() {
            self.read_fenced_line(index, line);
            return LineKind::Fence;
        }
        if self.is_in_comment || opens_comment(line) {
            self.is_in_comment = !line.contains("-->");
            return LineKind::Comment;
        }
        if let Some(marker) = FenceMarker::parse(without_list_marker(line)) {
            self.open_fence = Some(OpenFence {
                marker,
                first_content_line: index + 1,
                inner_fences: 0,
            });
            return LineKind::Fence;
        }
        if self.example_start.is_some() || opens_example(line) {
            self.read_example_line(index, line);
            return LineKind::Example;
        }
        LineKind::Prose
    }

    fn read_fenced_line(&mut self, index: usize, line: &str) {
        let (Some(open), Some(marker)) = (&mut self.open_fence, FenceMarker::parse(line)) else {
            return;
        };
        if !marker.matches(&open.marker) {
            return;
        }
        if !marker.info.is_empty() {
            if self.nesting == FenceNesting::Allowed {
                open.inner_fences += 1;
            }
        } else if open.inner_fences > 0 {
            open.inner_fences -= 1;
        } else {
            self.sorted.fences.push(open.close_before(index));
            self.open_fence = None;
        }
    }

    fn read_example_line(&mut self, index: usize, line: &str) {
        let start = self.example_start.unwrap_or(index);
        if line.contains("</example>") {
            self.sorted.examples.push(start..index + 1);
            self.example_start = None;
        } else {
            self.example_start = Some(start);
        }
    }
}

/// A line that goes on after its comment has closed is prose.
fn opens_comment(line: &str) -> bool {
    if !line.starts_with("<!--") {
        return false;
    }
    match line.split_once("-->") {
        Some((_, after_comment)) => after_comment.is_empty(),
        None => true,
    }
}

fn opens_example(line: &str) -> bool {
    line.starts_with("<example>") || line.starts_with("<example ")
}

#[cfg(test)]
mod tests {
    use super::LineKind::{Comment, Example, Fence, Prose};
    use super::*;

    /// Sorts the document that the lines make, and checks the kind of each.
    #[track_caller]
    fn assert_kinds(lines: &[(&str, LineKind)]) -> SortedLines {
        let (texts, kinds): (Vec<_>, Vec<_>) = lines.iter().copied().unzip();
        let sorted = sort(&Source::new("a.md", texts.join("\n")), 0);
        assert_eq!(sorted.kinds, kinds);
        sorted
    }

    #[test]
    fn a_fence_closes_only_on_its_own_marker() {
        assert_kinds(&[
            ("a", Prose),
            ("````", Fence),
            ("```", Fence),
            ("~~~~", Fence),
            ("````", Fence),
            ("b", Prose),
        ]);
    }

    #[test]
    fn a_fence_opens_at_any_indentation_and_after_any_list_marker() {
        for opening in ["        ```Sh", "> ```sh", "- ```sh {a}", "1) ```sh,b"] {
            let lines = [(opening, Fence), ("a", Fence), ("```", Fence), ("b", Prose)];
            let fences = assert_kinds(&lines).fences;
            assert_eq!(fences[0].info, "sh");
            assert_eq!(fences[0].lines, 1..2);
        }
    }

    #[test]
    fn fences_of_equal_length_nest_when_that_balances() {
        assert_kinds(&[
            ("```markdown", Fence),
            ("```bash", Fence),
            ("```", Fence),
            ("a", Fence),
            ("```", Fence),
            ("b", Prose),
        ]);
    }

    #[test]
    fn fences_do_not_nest_when_that_leaves_one_open() {
        assert_kinds(&[
            ("```markdown", Fence),
            ("```bash", Fence),
            ("```", Fence),
            ("a", Prose),
        ]);
    }

    #[test]
    fn an_unclosed_fence_ends_with_its_paragraph() {
        let sorted = assert_kinds(&[
            ("```python", Fence),
            ("a", Fence),
            ("", Prose),
            ("b", Prose),
            ("```sh", Fence),
            ("", Fence),
            ("```", Fence),
            ("c", Prose),
        ]);
        assert_eq!(sorted.unclosed_fences, [0]);
    }

    #[test]
    fn comments_and_examples_are_not_prose() {
        let sorted = assert_kinds(&[
            ("<!--", Comment),
            ("```", Comment),
            ("-->", Comment),
            ("<!-- a --> b", Prose),
            ("<example>", Example),
            ("c", Example),
            ("</example>", Example),
            ("d", Prose),
        ]);
        assert_eq!(sorted.examples.first(), Some(&(4..7)));
    }
}
