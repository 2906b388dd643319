//! What goes into a listing, and what becomes of it there.

use std::borrow::Cow;
use std::path::Path;

use crate::hosts::root_origin::RootOrigin;
use crate::hosts::usage::UseCount;

/// One skill or command that a host means to list.
#[derive(Clone, Debug)]
pub struct ListingItem<'a> {
    /// The name by which the host calls it.
    pub name: Cow<'a, str>,
    /// The name in its frontmatter.
    pub declared_name: Option<&'a str>,
    /// As [`Lister::describe`](super::Lister::describe) gives it. It is empty if only the name is
    /// to be listed.
    pub description: Cow<'a, str>,
    pub is_command: bool,
    pub plugin: Option<&'a str>,
    pub origin: RootOrigin,
    /// The place of its root among the host's roots of that origin.
    pub root_place: usize,
    pub root: Cow<'a, Path>,
    /// Its file, as the host reaches it.
    pub file: Cow<'a, Path>,
    /// By the host's own count.
    pub uses: UseCount,
}

/// A skill that a host brings along. Its description is the host's, and only its length is kept.
#[derive(Clone, Copy, Debug)]
pub struct BundledSkill {
    pub name: &'static str,
    pub description_chars: usize,
    pub kind: BundledKind,
}

/// The sorts of [`BundledSkill`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BundledKind {
    Skill,
    Command,
    /// It is in a built-in plugin, which the switches for bundled skills leave alone.
    PluginSkill,
}

impl BundledSkill {
    pub const fn new(name: &'static str, description_chars: usize) -> Self {
        Self {
            name,
            description_chars,
            kind: BundledKind::Skill,
        }
    }

    pub const fn of_kind(self, kind: BundledKind) -> Self {
        Self { kind, ..self }
    }
}

/// What a listing's limit does to one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is listed as the host meant to list it.
    Whole,
    /// Only this many characters of its description are listed.
    Shortened(usize),
    DescriptionDropped,
    LeftOut,
}

/// One item's part in a listing.
#[derive(Clone, Copy, Debug)]
pub struct ListedLine {
    pub fate: Fate,
    /// The characters that are sent.
    pub chars: usize,
    /// The room that it would take whole, as the host counts characters.
    pub wanted: usize,
}

/// A listing, cut to its limit.
#[derive(Clone, Debug, Default)]
pub struct FittedListing {
    /// In the order of the items.
    pub lines: Vec<ListedLine>,
    /// The characters that belong to no item.
    pub frame_chars: usize,
}

impl ListedLine {
    pub fn whole(chars: usize) -> Self {
        Self {
            fate: Fate::Whole,
            chars,
            wanted: chars,
        }
    }
}
