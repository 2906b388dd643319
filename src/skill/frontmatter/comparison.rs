//! Whether an edit of a frontmatter has left its other keys alone.

use std::ops::Range;

use super::parsed::Frontmatter;
use crate::skill::yaml::{YamlField, YamlNode, YamlValue};

impl Frontmatter {
    /// Whether `new` has, in the same order, every key that the edits do not touch, with the same
    /// value. `edited` are the ranges of this file that were replaced, in order.
    pub fn is_kept_by(&self, new: &Self, edited: &[Range<usize>]) -> bool {
        let mut new_fields = new.fields().iter();
        self.fields()
            .iter()
            .filter(|old| !is_touched(old, edited))
            .all(|old| new_fields.any(|new| is_same_field(old, new)))
    }
}

/// Text that is inserted before a key does not touch it, but text right after its value does.
fn is_touched(field: &YamlField, edited: &[Range<usize>]) -> bool {
    let past_colon = field.key_range.end + ":".len();
    let end = field.node.range.end.max(past_colon);
    let next = edited.partition_point(|edit| edit.end <= field.key_range.start);
    edited.get(next).is_some_and(|edit| edit.start <= end)
}

fn is_same_field(old: &YamlField, new: &YamlField) -> bool {
    old.key == new.key && is_same_value(&old.node, &new.node)
}

/// Compares two values, wherever they are written.
fn is_same_value(old: &YamlNode, new: &YamlNode) -> bool {
    match (&old.value, &new.value) {
        (YamlValue::List(old), YamlValue::List(new)) => {
            let mut pairs = old.iter().zip(new);
            old.len() == new.len() && pairs.all(|(old, new)| is_same_value(old, new))
        }
        (YamlValue::Map(old), YamlValue::Map(new)) => {
            let mut pairs = old.iter().zip(new);
            old.len() == new.len() && pairs.all(|(old, new)| is_same_field(old, new))
        }
        (old, new) => old == new,
    }
}
