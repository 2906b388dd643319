//! Whether what a fix was not meant to change still reads the same.
//!
//! `edited` is always what the fixes replaced, as ranges of the old text and in its order.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use crate::finding::Rule;
use crate::skill::Skill;

/// Compares the SKILL.md of `old`, up to the offset `end`, with that of `new`.
pub fn opening(
    old: &Skill,
    end: usize,
    new: &Skill,
    fixes: &[&Candidate],
    edited: &[Range<usize>],
) -> bool {
    let mends = |rule| fixes.iter().any(|fix| fix.rule == rule);
    if !old.frontmatter.is_kept_by(&new.frontmatter, edited) {
        return false;
    }
    let old_text = &old.main.text()[..end];
    if mends(Rule::FrontmatterMissing) {
        // The keys are new or were body text, so all that can be asked is that nothing is lost.
        return new.frontmatter.is_complete() && keeps_lines(old_text, new.main.text());
    }

    let old_keys = old.frontmatter.fields().len();
    let most_keys = old_keys + usize::from(mends(Rule::NameMissing));
    let old_body = &old_text[old.frontmatter.body_start..];
    let keeps_body = if mends(Rule::NoTitle) {
        new.body().ends_with(old_body)
    } else {
        new.body() == old_body
    };
    keeps_body && (old_keys..=most_keys).contains(&new.frontmatter.fields().len())
}

/// Whether every line of `old` that is not blank is somewhere in `new`, at any indentation.
fn keeps_lines(old: &str, new: &str) -> bool {
    let kept: FxHashSet<&str> = new.lines().map(str::trim).collect();
    let mut lines = old.lines().map(str::trim);
    lines.all(|line| line.is_empty() || kept.contains(line))
}

/// Whether the file called `name` has the same frontmatter, structure and links in both skills,
/// except that each link whose target was edited leads somewhere else.
pub fn markdown(old: &Skill, new: &Skill, name: &str, edited: &[Range<usize>]) -> bool {
    if !old.frontmatter.is_kept_by(&new.frontmatter, &[]) {
        return false;
    }
    let (Some(old), Some(new)) = (old.document(name), new.document(name)) else {
        return false;
    };
    let (old, new) = (old.outline(), new.outline());
    let has_same_structure = old.links.len() == new.links.len()
        && old.code.len() == new.code.len()
        && old.fences.len() == new.fences.len()
        && old.headings.len() == new.headings.len();
    let mut links = old.links.iter().zip(&new.links);
    has_same_structure
        && links.all(|(old, new)| (old.target != new.target) == overlaps(edited, &old.target_range))
}

fn overlaps(edited: &[Range<usize>], range: &Range<usize>) -> bool {
    let next = edited.partition_point(|edit| edit.end <= range.start);
    edited.get(next).is_some_and(|edit| edit.start < range.end)
}
