//! The addresses that code reaches.

use super::collector::PowerCollector;
use super::power::{Breadth, PowerKind, Remark};
use crate::text::{Pattern, WordList, words};

/// The subject for an address that the code computes, or for which it shows a placeholder.
const COMPUTED: &str = "an unstated address";

/// What a request does with the address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    /// It fetches, or nothing shows that it does more.
    Fetches,
    Sends,
}

/// The host and port of the URL that `text` begins with.
pub fn host_of(text: &str) -> Option<&str> {
    static URL: Pattern = Pattern::new(
        r"^(?:git\+)?(?:https?|wss?|s?ftp|ssh|git)://(?:[^\s/@]*@)?((?:\$\{[^}/]*\}|[\w.${}<>-])+(?::\d+)?)|^git@([\w.-]+):",
    );
    Some(text[URL.groups(text).next()?].trim_end_matches('.'))
}

/// Adds the `host`, which is `None` if the code does not say it.
pub fn add(collector: &mut PowerCollector, host: Option<&str>, traffic: Traffic, line: usize) {
    static LOCAL: Pattern = Pattern::new(r"^(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b");
    static NAMESPACES: WordList = WordList::whole(words!("powers/namespace-hosts"));
    static PLACEHOLDER_ONLY: Pattern =
        Pattern::new(r"^\.*$|^[$<{][^.]*(?:\.\w+\}?)?$|^(?:host|server|domain)(?::|$)");
    let host = match host {
        Some(host) if NAMESPACES.contains(host) && traffic == Traffic::Fetches => return,
        Some(host) if !PLACEHOLDER_ONLY.is_match(host) => host,
        _ => COMPUTED,
    };
    let (remark, breadth) = match traffic {
        _ if LOCAL.is_match(host) => (None, Breadth::Narrow),
        Traffic::Sends => (Some(Remark::SendsData), Breadth::Broad),
        Traffic::Fetches => (None, Breadth::Usual),
    };
    collector.add_with_remark(PowerKind::Reaches, host, remark, breadth, Some(line));
}
