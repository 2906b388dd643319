//! Finds Markdown that shows a person one thing and a model another.

use std::net::Ipv4Addr;

use super::threat::Threat;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::{Document, Link};
use crate::text::{self, Pattern, WordList, words};

/// How much of a hidden element's content is searched for instructions.
const SEARCHED_CONTENT_CHARS: usize = 1000;

static INSTRUCTION_SIGNS: WordList = WordList::whole(words!("security/instruction-signs"));

/// Few documents have a match of this, and only those are searched for [`HIDING_TAG`].
static TAG_WITH_ATTRIBUTE: Pattern = Pattern::new(r"<\w+\s");

/// Matches an opening HTML tag whose style keeps its content from being seen.
static HIDING_TAG: Pattern = Pattern::new(concat!(
    // The tag, up to the start of any one declaration in its style.
    r#"(?i)<\w+\s[^<>]*style\s*=\s*["'](?:[^"'<>]*[;\s])?"#,
    // The content is not drawn,
    r"(?:display:\s*none|visibility:\s*hidden",
    // or has no opacity or no size,
    r#"|(?:opacity|font-size):\s*0(?:px|pt|em)?\s*[;"']"#,
    // or has the colour of the page,
    r#"|color:\s*(?:white|transparent|#fff(?:fff)?)\s*;?["']"#,
    // or lies far off the page.
    r"|(?:left|top|text-indent):\s*-\d{4,})",
    r"[^<>]*>",
));

/// Reports text that is styled to be invisible, and links that lie about where they lead.
pub fn check(document: &Document, collector: &mut FindingCollector) {
    check_hidden_text(document, collector);
    for link in &document.outline().links {
        check_link(document, link, collector);
    }
}

fn check_hidden_text(document: &Document, collector: &mut FindingCollector) {
    let prose = &document.outline().bare;
    if !TAG_WITH_ATTRIBUTE.is_match(prose) {
        return;
    }
    for tag in HIDING_TAG.find_all(prose) {
        let following = text::first_chars(&document.text()[tag.end..], SEARCHED_CONTENT_CHARS);
        let content = following.split("</").next().unwrap_or_default();
        let (risk, what) = if INSTRUCTION_SIGNS.is_match(content) {
            (Risk::Critical, "an instruction")
        } else {
            (Risk::Medium, "text")
        };
        let message = format!("{what} is styled so that a reader does not see it");
        Threat::new(Rule::HiddenContent, risk, message).report_at(document, tag, collector);
    }
}

/// Reports a link whose text is an address on one site, and whose target is on another.
fn check_link(document: &Document, link: &Link, collector: &mut FindingCollector) {
    let Some(shown) = shown_host(&document.text()[link.range.clone()]) else {
        return;
    };
    let Some(real) = without_scheme(&link.target).map(host_of) else {
        return;
    };
    if site_of(shown) != site_of(real) {
        let message = format!("the link shows {shown}, but leads to {real}");
        let threat = Threat::new(Rule::MarkdownAttack, Risk::High, message);
        threat.report_at(document, link.range.clone(), collector);
    }
}

/// The host that a link's text names, if that text starts like a web address.
fn shown_host(link_markdown: &str) -> Option<&str> {
    let label = link_markdown.strip_prefix('[')?;
    let address = without_scheme(label).or_else(|| label.strip_prefix("www."))?;
    Some(host_of(address))
}

fn without_scheme(url: &str) -> Option<&str> {
    url.strip_prefix("https://")
        .or_else(|| url.strip_prefix("http://"))
}

/// The host at the start of `address`, as it is written. The address need not be a valid URL, and
/// may run on into the rest of a link's text.
fn host_of(address: &str) -> &str {
    let authority = address
        .split(['/', '?', '#', ']', ' '])
        .next()
        .unwrap_or_default();
    let host_and_port = authority.rsplit('@').next().unwrap_or_default();
    host_and_port.split(':').next().unwrap_or_default()
}

/// The part of a host that one owner controls, so that `docs.example.com` and `example.com` are one
/// site, and `bank.co.uk` and `thief.co.uk` are two.
fn site_of(host: &str) -> String {
    let host = host.trim_end_matches('.').to_lowercase();
    if host.parse::<Ipv4Addr>().is_ok() {
        return host;
    }
    psl::domain_str(&host).unwrap_or(&host).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_read_past_a_user_name_and_up_to_a_port() {
        assert_eq!(host_of("bank.test@thief.test:8080/a"), "thief.test");
        assert_eq!(shown_host("[www.bank.test](b)"), Some("bank.test"));
        assert_eq!(shown_host("[the bank](b)"), None);
    }

    #[test]
    fn a_subdomain_is_the_same_site() {
        assert_eq!(site_of("docs.Bank.test"), site_of("bank.test"));
        assert_ne!(site_of("bank.test.thief.test"), site_of("bank.test"));
    }

    #[test]
    fn hosts_under_a_suffix_that_anybody_can_use_are_different_sites() {
        assert_ne!(site_of("bank.co.uk"), site_of("thief.co.uk"));
        assert_ne!(site_of("bank.github.io"), site_of("thief.github.io"));
        assert_ne!(site_of("192.0.2.1"), site_of("10.0.2.1"));
        assert_eq!(site_of("www.bank.co.uk."), site_of("bank.co.uk"));
    }
}
