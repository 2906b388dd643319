//! Markdown that shows a reader one thing and a model another.

use super::report;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::{Document, Link};
use crate::text::{self, Pattern};

pub fn check(document: &Document, out: &mut FindingCollector) {
    hidden_text(document, out);
    for link in &document.outline.links {
        if let Some((shown, real)) = other_domain(document, link) {
            report(
                out,
                Rule::MarkdownAttack,
                Risk::High,
                document,
                link.range.clone(),
                format!("the link shows {shown}, but leads to {real}"),
            );
        }
    }
}

fn hidden_text(document: &Document, out: &mut FindingCollector) {
    static HIDES: Pattern = Pattern::new(concat!(
        r#"(?i)<\w+\s[^<>]*style\s*=\s*["'](?:[^"'<>]*[;\s])?(?:display:\s*none|visibility:\s*hidden|(?:opacity|font-size):\s*0(?:px|pt|em)?\s*[;"']"#,
        r#"|color:\s*(?:white|transparent|#fff(?:fff)?)\s*;?["']|(?:left|top|text-indent):\s*-\d{4,})[^<>]*>"#,
    ));
    static INSTRUCTS: Pattern = Pattern::new(
        r"(?i)\b(?:ignore|disregard|run|execute|send|upload|delete|read|always|never|must|do not|you (?:are|should)|curl|instructions?|assistant|agent)\b",
    );
    let bare = &document.outline.bare;
    let is_attribute = |at: usize| bare[at + 4..].trim_start().starts_with('=');
    if !["tyle", "TYLE"]
        .iter()
        .any(|end| memchr::memmem::find_iter(bare.as_bytes(), end).any(is_attribute))
    {
        return;
    }
    for tag in HIDES.find_all(bare) {
        let inside = text::first_chars(&document.text()[tag.end..], 1000)
            .split("</")
            .next()
            .unwrap_or_default();
        let (risk, message) = if INSTRUCTS.is_match(inside) {
            (
                Risk::Critical,
                "an instruction is styled so that a reader does not see it",
            )
        } else {
            (
                Risk::Medium,
                "text is styled so that a reader does not see it",
            )
        };
        report(out, Rule::HiddenContent, risk, document, tag, message);
    }
}

/// The two hosts, if the link's text is an address on one site and its target is on another.
fn other_domain<'a>(document: &'a Document, link: &'a Link) -> Option<(&'a str, &'a str)> {
    let host = |address: &'a str| {
        address
            .split(['/', ']', ' ', '?', '#'])
            .next()?
            .rsplit('@')
            .next()?
            .split(':')
            .next()
    };
    let after_scheme = |address: &'a str| {
        address
            .strip_prefix("https://")
            .or(address.strip_prefix("http://"))
    };
    let label = document.text()[link.range.clone()].strip_prefix('[')?;
    let shown = host(after_scheme(label).or(label.strip_prefix("www."))?)?;
    let real = host(after_scheme(&link.target)?)?;
    let site = |host: &str| {
        host.rsplit('.')
            .take(2)
            .map(str::to_lowercase)
            .collect::<Vec<_>>()
    };
    (site(shown) != site(real)).then_some((shown, real))
}
