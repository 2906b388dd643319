//! What `git` and `gh` reach without being given an address.

use super::addresses::{self, Traffic, host_of};
use super::collector::PowerCollector;
use crate::text::Pattern;

/// Adds the address of a command, which is given as its program and its arguments.
pub fn add(collector: &mut PowerCollector, words: &[&str], line: usize) {
    match words {
        ["git", "push", rest @ ..] | ["git", "-C", _, "push", rest @ ..] => {
            let host = rest.iter().find_map(|word| host_of(word));
            addresses::add(
                collector,
                host.or(Some("a git remote")),
                Traffic::Sends,
                line,
            );
        }
        ["gh", rest @ ..] => {
            if let Some(traffic) = traffic_of_gh(rest) {
                addresses::add(collector, Some("github.com"), traffic, line);
            }
        }
        _ => {}
    }
}

/// Returns `None` for a command that stays on this machine.
fn traffic_of_gh(arguments: &[&str]) -> Option<Traffic> {
    static REMOTE_THING: Pattern = Pattern::new(
        r"^(?:pr|issue|gist|release|repo|run|workflow|label|project|secret|variable|search)$",
    );
    static SENDING_VERB: Pattern = Pattern::new(
        r"^(?:create|upload|comment|edit|review|merge|close|reopen|ready|delete|set|fork|run|item-(?:add|create|edit))$",
    );
    let sends = match arguments {
        ["api", rest @ ..] => sends_to_api(rest),
        [thing, verb, ..] if REMOTE_THING.is_match(thing) => SENDING_VERB.is_match(verb),
        _ => return None,
    };
    Some(if sends {
        Traffic::Sends
    } else {
        Traffic::Fetches
    })
}

/// A field makes `gh api` post, unless another method is named. GraphQL posts its queries too.
fn sends_to_api(arguments: &[&str]) -> bool {
    static SENDING: Pattern = Pattern::new(
        r"^(?:-[fF]|--(?:raw-)?field|--input|(?:-X|--method=)?(?:POST|PUT|PATCH|DELETE))$",
    );
    if arguments.contains(&"graphql") {
        return arguments
            .iter()
            .any(|argument| argument.contains("mutation"));
    }
    !arguments.contains(&"GET") && arguments.iter().any(|argument| SENDING.is_match(argument))
}
