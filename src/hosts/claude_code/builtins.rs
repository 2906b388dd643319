//! The commands, skills and agents that are part of Claude Code itself.

use crate::hosts::builtin::{Builtin, BuiltinKind};
use crate::text::{WordList, words};

const TABLE: &str = include_str!("../../../assets/builtins.tsv");

/// The one bundled skill that stays available whatever the settings say.
const ALWAYS_AVAILABLE: &str = "doctor";

pub static AGENT_NAMES: WordList = WordList::whole(words!("hosts/claude-code-agents"));

/// The built-ins that `assets/builtins.tsv` lists.
pub fn all() -> Vec<Builtin> {
    rows().filter_map(parse_row).collect()
}

fn rows() -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter(|line| !line.starts_with('#'))
}

fn parse_row(row: &'static str) -> Option<Builtin> {
    let columns: Vec<&str> = row.split('\t').collect();
    let [name, aliases, kind, description] = columns[..] else {
        return None;
    };
    let kind = kind.parse().ok()?;
    Some(Builtin {
        name,
        aliases,
        kind,
        description,
        can_be_switched_off: kind != BuiltinKind::Command && name != ALWAYS_AVAILABLE,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_is_valid() {
        for row in rows() {
            assert!(parse_row(row).is_some(), "{row}");
        }
    }
}
