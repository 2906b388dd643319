//! Finds the paths that a Markdown file mentions.

use std::ops::Range;

use super::mention::PathMention;
use crate::audit::paths::link_target::skill_folder_variable;
use crate::audit::paths::relative::normalize;
use crate::markdown::Document;

/// What follows a token's last dot is no file extension if it has more bytes than this.
const MAX_EXTENSION_LENGTH: usize = 8;

/// Chinese and Japanese, whose scripts begin here, put no blank between a word and a path.
const FIRST_UNSPACED_CHAR: char = '\u{2e80}';

/// Every path in the prose and fences of `document` that ends in an extension and is not in a link.
///
/// A name without a folder counts only if it has one of `bundled_extensions`, since the rest are
/// mostly code, such as `list.push`.
pub fn find_mentions<'a>(
    document: &'a Document,
    bundled_extensions: &[&str],
) -> Vec<PathMention<'a>> {
    let text = document.text();
    let mut mentions = Vec::new();
    let mut scanned_to = 0;
    for dot in memchr::memchr_iter(b'.', text.as_bytes()) {
        let may_begin_extension = text[dot + 1..].starts_with(|c: char| c.is_ascii_alphabetic());
        if dot < scanned_to || !may_begin_extension {
            continue;
        }
        let token = token_around(text, dot);
        scanned_to = token.end;
        if let Some(mention) = read_token(document, token, bundled_extensions) {
            mentions.push(mention);
        }
    }
    mentions
}

/// The run of bytes around `offset` that could be one path, URL or placeholder. All of these are
/// taken whole, so that the end of a URL is never mistaken for a path.
fn token_around(text: &str, offset: usize) -> Range<usize> {
    let before = text[..offset].trim_end_matches(is_token_char);
    let after = text[offset..].trim_start_matches(is_token_char);
    before.len()..text.len() - after.len()
}

fn is_token_char(c: char) -> bool {
    is_path_char(c)
        || matches!(
            c,
            '$' | '%' | '&' | '*' | '+' | ':' | '<'..='@' | '\\' | '{' | '}' | '~'
        )
}

fn is_path_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | '/')
}

fn read_token<'a>(
    document: &'a Document,
    token: Range<usize>,
    bundled_extensions: &[&str],
) -> Option<PathMention<'a>> {
    let text = document.text();
    let written = text[token.clone()].trim_end_matches(['.', ':', '*', '?']);
    let end = token.start + written.len();
    if !ends_like_file(written, bundled_extensions) || continues_word(&text[..token.start]) {
        return None;
    }

    // Bold text opens with `**`, and Claude Code imports a file with `@`.
    let written = written.strip_prefix("**").unwrap_or(written);
    let written = written.trim_start_matches('@');
    let variable = if written.starts_with(['$', '{', '<']) {
        skill_folder_variable(written)?
    } else {
        ""
    };
    let path = &written[variable.len()..];
    if !is_plain_relative_path(path) || !is_in_plain_text(document, end - written.len()) {
        return None;
    }
    Some(PathMention {
        document,
        range: end - path.len()..end,
        path: normalize(path),
        is_anchored: is_host_variable(variable),
    })
}

fn ends_like_file(token: &str, bundled_extensions: &[&str]) -> bool {
    let Some((_, extension)) = token.rsplit_once('.') else {
        return false;
    };
    if extension.len() > MAX_EXTENSION_LENGTH || extension.contains('/') {
        return false;
    }
    token.contains('/')
        || bundled_extensions
            .iter()
            .any(|bundled| bundled.eq_ignore_ascii_case(extension))
}

/// Whether what comes after `before` is only the end of a name, as in `[id].md` or `résumés.md`.
fn continues_word(before: &str) -> bool {
    before.ends_with(']')
        || before.ends_with(|c: char| c.is_alphabetic() && c < FIRST_UNSPACED_CHAR)
}

fn is_plain_relative_path(path: &str) -> bool {
    path.chars().all(is_path_char) && !path.starts_with('/') && !path.contains("..")
}

/// Whether `offset` is in prose or a fence, and not in a link, a comment or an example.
fn is_in_plain_text(document: &Document, offset: usize) -> bool {
    document.kind_at(offset).is_prose_or_fence() && !is_in_link(document, offset)
}

fn is_in_link(document: &Document, offset: usize) -> bool {
    document
        .outline()
        .last_link_up_to(offset)
        .is_some_and(|link| link.range.contains(&offset) || link.target_range.contains(&offset))
}

/// Whether a host fills the variable in. One of the author's own may mean another skill's folder.
fn is_host_variable(variable: &str) -> bool {
    variable.contains("CLAUDE_") || variable.contains("baseDir")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths_in(text: &str) -> Vec<String> {
        let document = Document::new("SKILL.md", text.to_owned());
        let mentions = find_mentions(&document, &["md"]);
        mentions.into_iter().map(|mention| mention.path).collect()
    }

    #[test]
    fn a_path_is_freed_from_what_surrounds_it() {
        let text = "**a/b.md**, @./c/d.py: `${CLAUDE_SKILL_DIR}/e.sh`, 见f.md.";
        assert_eq!(paths_in(text), ["a/b.md", "c/d.py", "e.sh", "f.md"]);
    }

    #[test]
    fn what_only_resembles_a_path_is_passed_over() {
        for text in [
            "https://a.test/b.md",
            "list.push(1)",
            "/etc/a.md and ../b/c.md",
            "$HOME/a.md and a/<topic>.md",
            "résumés.md",
            "[a/b.md](a/b.md)",
            "<!-- a/b.md -->",
        ] {
            assert_eq!(paths_in(text), [""; 0], "{text}");
        }
    }
}
