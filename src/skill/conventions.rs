//! Notes which optional conventions a skill follows.
//!
//! The audit counts these across a library, and asks a skill to follow what most of the others do.

use memchr::memmem;

use super::frontmatter::Frontmatter;

/// The signs of a library's conventions in one skill.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConventionSigns {
    /// The value of `metadata.category`.
    pub category: Option<String>,
    /// Whether it has a `bootstrap-phase` key.
    pub bootstrap_phase: bool,
    /// Whether it has an "Impact Report" heading.
    pub impact_report: bool,
    /// Whether it has a "Prune Log" heading.
    pub prune_log: bool,
    /// Whether it mentions `SKILL-OUTPUTS.md`.
    pub output_log: bool,
    /// How many keys it has, if all are among [`Self::ORDERED_KEYS`] and in that order.
    pub ordered_keys: Option<usize>,
}

impl ConventionSigns {
    /// The keys that some libraries keep to, in the order in which they write them.
    pub const ORDERED_KEYS: [&str; 4] = ["name", "description", "allowed-tools", "argument-hint"];

    pub(super) fn of(frontmatter: &Frontmatter, body: &str) -> Self {
        let holds = |sign: &str| memmem::find(body.as_bytes(), sign.as_bytes()).is_some();
        Self {
            category: frontmatter.metadata("category").map(str::to_owned),
            bootstrap_phase: frontmatter.field("bootstrap-phase").is_some(),
            impact_report: holds("# Impact Report"),
            prune_log: holds("# Prune Log"),
            output_log: holds("SKILL-OUTPUTS.md"),
            ordered_keys: count_ordered_keys(frontmatter),
        }
    }
}

fn count_ordered_keys(frontmatter: &Frontmatter) -> Option<usize> {
    let mut still_allowed = &ConventionSigns::ORDERED_KEYS[..];
    for field in frontmatter.fields() {
        let position = still_allowed.iter().position(|key| *key == field.key)?;
        still_allowed = &still_allowed[position + 1..];
    }
    Some(frontmatter.fields().len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordered_keys_may_have_gaps_but_no_strangers() {
        for (yaml, count) in [
            ("name: a\nargument-hint: b", Some(2)),
            ("description: a\nname: b", None),
            ("name: a\nmodel: b", None),
        ] {
            let frontmatter = Frontmatter::parse(&format!("---\n{yaml}\n---\n"));
            assert_eq!(count_ordered_keys(&frontmatter), count, "{yaml}");
        }
    }
}
