//! The text that a new skill starts with.

use crate::text::Position;

/// After `description: `, which is the first thing to write.
pub const SKELETON_CURSOR: Position = Position {
    line: 3,
    column: 14,
};

/// The sections are empty, so that the audit names each one until it is written or removed.
pub fn skeleton(name: &str) -> String {
    // YAML would read some names, such as `2048` or `null`, as something other than text.
    let is_plain = name.starts_with(char::is_alphabetic) && name.contains('-');
    let value = if is_plain {
        name.to_owned()
    } else {
        format!("\"{name}\"")
    };
    let title = name.replace('-', " ");
    format!(
        "---\nname: {value}\ndescription: \n---\n\n# {title}\n\n## Steps\n\n## Example\n\n## Gotchas\n"
    )
}
