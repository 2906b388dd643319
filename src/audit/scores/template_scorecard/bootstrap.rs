//! T13 and T14, which belong to the bootstrap convention. Under it, each plugin has a skill named
//! `bootstrap` that writes its part of a project's documents, and a coordinator runs them in phases.

use crate::audit::instructions::Instructions;
use crate::audit::scores::assessment::Assessment;
use crate::text::{self, Pattern, WordList, words};

/// The name of the only skill that these criteria apply to.
pub const BOOTSTRAP_SKILL: &str = "bootstrap";

/// How many characters of an unknown phase are quoted.
const QUOTED_CHARS: usize = 40;

/// T13: the skill names the phase in which it runs.
pub fn phase(instructions: &Instructions) -> Assessment {
    static PHASES: WordList = WordList::whole(words!("scores/bootstrap-phases"));

    if !is_bootstrap_skill(instructions) {
        return not_a_bootstrap_skill();
    }
    let Some(phase) = instructions.skill.frontmatter.text("bootstrap-phase") else {
        return Assessment::missing("no bootstrap-phase");
    };
    let line = instructions.key_line("bootstrap-phase");
    if PHASES.contains(phase) {
        return Assessment::met(phase).at_line(line);
    }
    let quotation = text::masked_start(phase, QUOTED_CHARS);
    let evidence = format!("\"{quotation}\" is unknown, so it runs in the default slot");
    Assessment::partial(evidence).at_line(line)
}

/// T14: the skill writes a fragment, and leaves the domain's document to the coordinator.
pub fn domain_fragment(instructions: &Instructions) -> Assessment {
    if !is_bootstrap_skill(instructions) {
        return not_a_bootstrap_skill();
    }
    let text = instructions.main.text();
    if let Some(line) = text.lines().position(writes_domain_document) {
        Assessment::missing("writes a domain's CLAUDE.md itself").at_line(line)
    } else if text.contains("_sections/") {
        Assessment::met("writes a fragment under _sections/")
    } else {
        Assessment::not_applicable("writes no domain documents")
    }
}

fn writes_domain_document(line: &str) -> bool {
    static DOMAIN_DOCUMENT: Pattern = Pattern::new(r"docs/[^/\s]+/CLAUDE\.md");
    static WRITING: Pattern = Pattern::new(r"(?i)\b(?:create|write|append|update)\b|>>? ?docs/");
    static DISCLAIMERS: WordList = WordList::whole(words!("scores/domain-document-disclaimers"));

    DOMAIN_DOCUMENT.is_match(line) && WRITING.is_match(line) && !DISCLAIMERS.is_match(line)
}

fn is_bootstrap_skill(instructions: &Instructions) -> bool {
    instructions.skill.frontmatter.text("name") == Some(BOOTSTRAP_SKILL)
}

fn not_a_bootstrap_skill() -> Assessment {
    Assessment::not_applicable("only for a skill named bootstrap")
}
