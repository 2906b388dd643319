//! The kinds of entry, as the browser names and orders them.

use strum::VariantArray;

use crate::catalog::Kind;

/// The name of a kind in the header.
pub fn kind_title(kind: Kind) -> &'static str {
    match kind {
        Kind::Skill => "Skills",
        Kind::Command => "Commands",
        Kind::Agent => "Agents",
        Kind::Mcp => "MCP",
        Kind::Builtin => "Built-in",
    }
}

/// The kind to the right of `kind`. The first follows the last.
pub fn kind_after(kind: Kind) -> Kind {
    Kind::VARIANTS[(kind as usize + 1) % Kind::VARIANTS.len()]
}

/// The kind to the left of `kind`. The last precedes the first.
pub fn kind_before(kind: Kind) -> Kind {
    let count = Kind::VARIANTS.len();
    Kind::VARIANTS[(kind as usize + count - 1) % count]
}
