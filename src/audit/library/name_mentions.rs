//! The words in a skill's text that may be the names of other skills.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::markdown::Document;

/// How many different names are kept.
const MAX_MENTIONS: usize = 100;

/// The first mention of a word that may be another skill's name.
pub struct NameMention<'a> {
    pub name: &'a str,
    /// The index of its line.
    pub line: usize,
    /// It is written as a command or as a sibling's folder.
    pub follows_slash: bool,
}

/// The browser keeps these for every skill, so all the names share one string.
#[derive(Clone, Debug)]
pub struct NameMentions {
    /// One name on each line.
    names: Box<str>,
    places: Box<[Place]>,
}

#[derive(Clone, Debug)]
struct Place {
    line: u32,
    follows_slash: bool,
}

impl NameMentions {
    /// Keeps the first of the `candidates` for each name.
    pub fn first_among(main: &Document, candidates: &[Range<usize>]) -> Self {
        let mut seen = FxHashSet::default();
        let mut names = Vec::new();
        let mut places = Vec::new();
        for range in candidates {
            let name = &main.text()[range.clone()];
            if names.len() < MAX_MENTIONS && seen.insert(name) {
                names.push(name);
                places.push(Place {
                    line: main.source.line_at(range.start) as u32,
                    follows_slash: main.text()[..range.start].ends_with('/'),
                });
            }
        }
        Self {
            names: names.join("\n").into(),
            places: places.into(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = NameMention<'_>> {
        let pairs = self.names.split('\n').zip(&self.places);
        pairs.map(|(name, place)| NameMention {
            name,
            line: place.line as usize,
            follows_slash: place.follows_slash,
        })
    }
}
