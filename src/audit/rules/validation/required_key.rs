//! Explains why `name` or `description`, the two keys that every skill needs, has no value.

use std::ops::Range;

use crate::audit::rules::frontmatter::misspelling::intended_key;
use crate::finding::Fix;
use crate::skill::Skill;

/// What to report about a required key that has no value.
pub struct MissingKey {
    pub range: Range<usize>,
    pub message: String,
    /// Corrects the key, if it is only misspelt.
    pub rename: Option<Fix>,
}

impl MissingKey {
    /// Returns `None` if `key` has a value, or if another finding says why it has none.
    pub fn find(skill: &Skill, key: &str) -> Option<Self> {
        let frontmatter = &skill.frontmatter;
        if !frontmatter.is_complete() {
            return None;
        }
        let Some(field) = frontmatter.field(key) else {
            return Some(Self::absent(skill, key));
        };
        let has_wrong_type = field.node.text().is_none();
        if has_wrong_type || frontmatter.text(key).is_some() {
            return None;
        }
        Some(Self {
            range: field.key_range.clone(),
            message: format!("`{key}` is empty"),
            rename: None,
        })
    }

    fn absent(skill: &Skill, key: &str) -> Self {
        let source = &skill.main.source;
        let frontmatter = &skill.frontmatter;
        let misspelt = frontmatter
            .fields()
            .iter()
            .find(|field| intended_key(&field.key, frontmatter) == Some(key));
        let Some(field) = misspelt else {
            let opening_line = source.line_around(frontmatter.range.start.saturating_sub(1));
            return Self {
                range: opening_line,
                message: format!("the frontmatter has no `{key}`"),
                rename: None,
            };
        };
        let title = format!("Rename the key to {key}");
        Self {
            range: field.key_range.clone(),
            message: format!("there is no `{key}`: `{}` is a different key", field.key),
            rename: Some(Fix::replace(title, source, field.key_range.clone(), key)),
        }
    }
}
