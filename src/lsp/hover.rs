//! Explains the frontmatter key under the pointer.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use super::audited_file::AuditedFile;
use crate::skill::{KeyOrigin, KnownKey, known_key};

/// The explanation of the key at `position`, if it is a known key of the SKILL.md.
pub fn hover(file: &AuditedFile, position: Position) -> Option<Hover> {
    if !file.is_main() {
        return None;
    }
    let offset = file.offset_of(position);
    let mut fields = file.skill.frontmatter.fields().iter();
    // The place just after a key still counts as on it.
    let field =
        fields.find(|field| (field.key_range.start..=field.key_range.end).contains(&offset))?;
    Some(Hover {
        contents: HoverContents::Markup(explain_key(known_key(&field.key)?)),
        range: Some(file.range_of_bytes(&field.key_range)),
    })
}

/// Says in Markdown where a key comes from, what it means, and which values it takes.
pub fn explain_key(key: &KnownKey) -> MarkupContent {
    let origin = if key.origin == KeyOrigin::Specification {
        "in the specification"
    } else {
        "a host's extension"
    };
    let mut explanation = format!("**{}** ({origin})\n\n{}", key.name, key.meaning);
    if !key.values.is_empty() {
        explanation += &format!("\n\nOne of: {}.", key.values.join(", "));
    }
    MarkupContent {
        kind: MarkupKind::Markdown,
        value: explanation,
    }
}
