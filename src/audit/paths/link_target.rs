//! The target of a Markdown link, as a path within or near the skill.

use percent_encoding::percent_decode_str;

use super::relative::{folder_of, join, normalize};
use crate::markdown::{Document, Link};
use crate::skill::Skill;
use crate::text::{self, Pattern};

/// A link's target, decoded and taken apart.
#[derive(Debug, PartialEq)]
pub struct LinkTarget {
    /// Empty for a link within one file.
    pub path: String,
    /// What follows the `#`.
    pub fragment: Option<String>,
    /// The path was written after a variable that stands for the skill's folder.
    from_skill_folder: bool,
}

impl LinkTarget {
    /// Returns `None` for what cannot be checked: URLs, absolute paths and placeholders.
    pub fn parse(written: &str) -> Option<Self> {
        let variable = skill_folder_variable(written);
        let rest = &written[variable.map_or(0, str::len)..];
        let (path, fragment) = match rest.split_once('#') {
            Some((path, fragment)) => (path, Some(fragment)),
            None => (rest, None),
        };
        if is_url(path) || is_absolute(path) || is_placeholder(path) {
            return None;
        }
        Some(Self {
            path: percent_decoded(without_line_number(path)),
            fragment: fragment
                .filter(|fragment| !has_placeholder_mark(fragment))
                .map(percent_decoded),
            from_skill_folder: variable.is_some(),
        })
    }

    /// The path from the skill's folder, for a link that is written in `document`. It begins with
    /// `..` if it leaves the skill.
    pub fn seen_from(&self, document: &Document) -> String {
        if self.path.is_empty() {
            document.name().to_owned()
        } else if self.from_skill_folder {
            normalize(&self.path)
        } else {
            join(folder_of(document.name()), &self.path)
        }
    }
}

/// Each link of `document` to another bundled file, with that file's position in the bundle.
pub fn linked_files<'a>(
    skill: &'a Skill,
    document: &'a Document,
) -> impl Iterator<Item = (&'a Link, usize)> {
    document.outline().links.iter().filter_map(|link| {
        let path = LinkTarget::parse(&link.target)?.seen_from(document);
        if path == document.name() {
            return None;
        }
        Some((link, skill.bundle.position(&path)?))
    })
}

/// The variable for the skill's folder that `path` begins with, including its `/`.
pub fn skill_folder_variable(path: &str) -> Option<&str> {
    static VARIABLE: Pattern = Pattern::new(concat!(
        r"(?i)^(?:",
        // `$SKILL_DIR` or `${CLAUDE_SKILL_DIR}`
        r"\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH)\}?",
        // `{baseDir}` or `{{skill_root}}`
        r"|\{\{?(?:baseDir|skill[_-]?(?:dir|root|path))\}\}?",
        // `<skill-dir>`
        r"|<(?:this[_-])?skill[_-](?:dir|root)>",
        r")/",
    ));
    VARIABLE.find(path).map(|found| &path[found])
}

fn is_url(path: &str) -> bool {
    // A scheme, `www.`, or a host name in a common top-level domain.
    static URL: Pattern =
        Pattern::new(r"^[A-Za-z][\w+.-]*:|^www\.|^[\w.-]+\.(?:com|org|net|io|dev|ai)(?:/|$)");
    URL.is_match(path)
}

/// Whether the path starts from a root, a home folder or an import alias.
fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '~', '\\', '@'])
}

/// Whether the reader is to put something else in its place, as in `URL` or `{name}.md`.
fn is_placeholder(path: &str) -> bool {
    let is_one_word = !path.is_empty() && !path.contains(['/', '.']);
    is_one_word || has_placeholder_mark(path) || path.contains("path/to/")
}

fn has_placeholder_mark(text: &str) -> bool {
    text.contains(['{', '}', '<', '>', '?', '&', '$', '*', '[', '…', '|']) || text.contains("...")
}

/// Removes the `:12` or `:12-20` with which a path points at lines.
pub fn without_line_number(path: &str) -> &str {
    match path.rsplit_once(':') {
        Some((file, lines)) if lines.chars().all(|c| c.is_ascii_digit() || c == '-') => file,
        _ => path,
    }
}

fn percent_decoded(encoded: &str) -> String {
    text::composed(&percent_decode_str(encoded).decode_utf8_lossy()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_checked_is_no_target() {
        for written in [
            "https://a.test/x.md",
            "mailto:a@b",
            "/route",
            "~/x.md",
            "{name}.md",
            "URL",
            "$HOME/x",
            "a/.../b.md",
            "example.com/x",
        ] {
            assert_eq!(LinkTarget::parse(written), None, "{written}");
        }
    }

    #[test]
    fn a_target_is_decoded_and_taken_apart() {
        assert_eq!(
            LinkTarget::parse("${CLAUDE_SKILL_DIR}/my%20notes.md#top"),
            Some(LinkTarget {
                path: "my notes.md".into(),
                fragment: Some("top".into()),
                from_skill_folder: true,
            })
        );
    }

    #[test]
    fn a_line_number_is_no_part_of_the_path() {
        let target = LinkTarget::parse("scripts/a.py:12-20").unwrap();
        assert_eq!(target.path, "scripts/a.py");
    }
}
