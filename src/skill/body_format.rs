//! Tells in which style a skill's instructions are written, without parsing them.

use memchr::memmem;
use serde::Serialize;

use crate::markdown::has_heading;

/// Text that only TPMN has: the opening of its banner comments, and its sign for a definition.
const TPMN_SIGNS: [&str; 2] = ["(* ===", "≜"];

/// The style of a skill's instructions: `tpmn` for that formal notation, `prose` for Markdown with
/// headings, `unknown` for anything else, and `directory` for a folder that has no SKILL.md.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::Display, strum::EnumString,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, schemars(rename = "Format"))]
pub enum BodyFormat {
    Tpmn,
    Prose,
    #[default]
    Unknown,
    Directory,
}

impl BodyFormat {
    pub(super) fn of(body: &str) -> Self {
        let holds = |sign: &&str| memmem::find(body.as_bytes(), sign.as_bytes()).is_some();
        if TPMN_SIGNS.iter().any(holds) {
            Self::Tpmn
        } else if has_heading(body) && has_more_than_headings(body) {
            Self::Prose
        } else {
            Self::Unknown
        }
    }
}

fn has_more_than_headings(body: &str) -> bool {
    body.lines()
        .map(str::trim_start)
        .any(|line| !line.is_empty() && !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_needs_both_a_heading_and_text() {
        for (body, format) in [
            ("# Kettle\nBoil.", BodyFormat::Prose),
            ("Kettle\n===\nBoil.", BodyFormat::Prose),
            ("# Kettle\n\n## Steps", BodyFormat::Unknown),
            ("Boil.", BodyFormat::Unknown),
            ("# Kettle\nHot ≜ 100", BodyFormat::Tpmn),
        ] {
            assert_eq!(BodyFormat::of(body), format, "{body:?}");
        }
    }
}
