//! Colours Markdown and its frontmatter.

use crate::markdown::{Document, LineKind};
use crate::report::Tone;
use crate::text::Pattern;

/// The tone of each byte of `document`. All are plain unless it is Markdown.
///
/// The editor calls this on every keystroke, so the code in a fence gets only one colour here.
pub fn markdown_tones(document: &Document) -> Vec<Tone> {
    let mut tones = vec![Tone::Plain; document.text().len()];
    if !document.is_markdown() {
        return tones;
    }
    for line in 0..document.source.line_count() {
        paint_line(&mut tones, document, line);
    }
    // Where these overlap, the later one shows.
    for range in document.strong_ranges() {
        tones[range].fill(Tone::Strong);
    }
    for heading in &document.outline().headings {
        tones[document.source.line_range(heading.line)].fill(Tone::Heading);
    }
    for link in &document.outline().links {
        tones[link.target_range.clone()].fill(Tone::Accent);
    }
    for range in &document.outline().code {
        tones[range.clone()].fill(Tone::Code);
    }
    tones
}

fn paint_line(tones: &mut [Tone], document: &Document, line: usize) {
    let range = document.source.line_range(line);
    match document.outline().kind(line) {
        LineKind::Frontmatter => paint_frontmatter(tones, document, line),
        LineKind::Fence if document.outline().fence_at(line).is_some() => {
            tones[range].fill(Tone::Good)
        }
        LineKind::Fence | LineKind::Comment => tones[range].fill(Tone::Dim),
        LineKind::Prose | LineKind::Example => {
            if let Some(item) = document.list_item(line) {
                tones[item.marker_range].fill(Tone::Accent);
            } else if let Some(marker) = document.quote_marker(line) {
                tones[marker].fill(Tone::Accent);
            }
        }
    }
}

/// Colours YAML by how it looks, since it is often invalid while it is being typed.
fn paint_frontmatter(tones: &mut [Tone], document: &Document, line: usize) {
    /// The `key` of `key: value`.
    static KEY: Pattern = Pattern::new(r"^\s*([\w-]+):(?:\s|$)");

    let range = document.source.line_range(line);
    let text = document.source.line(line);
    let is_delimiter = line == 0 || document.outline().kind(line + 1) != LineKind::Frontmatter;
    let is_comment = text.starts_with('#');
    if is_delimiter || is_comment {
        tones[range].fill(Tone::Dim);
        return;
    }
    let field = document.list_item(line).map_or(text, |item| item.text);
    let field_tones = &mut tones[range.end - field.len()..range.end];
    for key in KEY.groups(field) {
        field_tones[key].fill(Tone::Accent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stretches of `text` that get `tone`.
    fn painted(text: &str, tone: Tone) -> Vec<String> {
        let tones = markdown_tones(&Document::new("SKILL.md", text.to_owned()));
        let kept: String = text
            .char_indices()
            .map(|(offset, character)| {
                if tones[offset] == tone {
                    character
                } else {
                    '\n'
                }
            })
            .collect();
        kept.lines()
            .filter(|run| !run.is_empty())
            .map(str::to_owned)
            .collect()
    }

    #[test]
    fn keys_markers_and_link_targets_are_accented() {
        let text = "---\nname: a\nhooks:\n  - run: b\n---\n- c\n12. d\n> e\n-f [g](h.md)\n";
        assert_eq!(
            painted(text, Tone::Accent),
            ["name", "hooks", "run", "-", "12.", ">", "h.md"]
        );
    }

    #[test]
    fn delimiters_and_comments_are_dim() {
        let text = "---\nname: a\n# b\n---\n```sh\n- c\n```\n<!-- d -->";
        assert_eq!(
            painted(text, Tone::Dim),
            ["---", "# b", "---", "```sh", "```", "<!-- d -->"]
        );
        assert_eq!(painted(text, Tone::Good), ["- c"]);
        assert_eq!(painted("---\nname: a\n---", Tone::Dim), ["---", "---"]);
    }
}
