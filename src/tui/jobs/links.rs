//! Works out which links and code spans of a file lead to something that the reader can open.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::audit::AuditInput;
use crate::audit::normalize;
use crate::catalog::Entry;
use crate::report::Tone;
use crate::report::markdown::Passage;
use crate::skill::{self, Skill};

/// A file of some entry, and perhaps a heading in it.
#[derive(Clone)]
pub struct Destination {
    pub entry: Entry,
    pub name: String,
    pub anchor: Option<String>,
}

/// Drops the links that lead nowhere, and sets the others off. `from` is the file that has them.
pub fn resolve_links(
    passages: &mut [Passage],
    from: &str,
    skill: &Skill,
    input: &AuditInput,
) -> FxHashMap<String, Destination> {
    let mut destinations = FxHashMap::default();
    for passage in passages {
        let mut taken_to = 0;
        for link in std::mem::take(&mut passage.links) {
            // A code span inside a link is one stop, not two.
            if link.range.start >= taken_to
                && let Some(destination) = resolve(&link.target, from, skill, input)
            {
                taken_to = link.range.end;
                passage.text = passage.text.marked(link.range.clone(), Tone::Link);
                destinations.insert(link.target.clone(), destination);
                passage.links.push(link);
            }
        }
    }
    destinations
}

fn resolve(target: &str, from: &str, skill: &Skill, input: &AuditInput) -> Option<Destination> {
    let target = percent_decode_str(target).decode_utf8_lossy();
    let (path, anchor) = match target.split_once('#') {
        Some((path, anchor)) => (path, Some(anchor)),
        None => (&*target, None),
    };
    let at = |entry: &Entry, name: String| {
        Some(Destination {
            entry: entry.clone(),
            name,
            anchor: anchor.map(str::to_owned),
        })
    };
    if path.is_empty() && anchor?.starts_with(char::is_alphanumeric) && !target.contains(' ') {
        return at(&input.entry, from.to_owned());
    }
    // Any variable in front, such as `${CLAUDE_SKILL_DIR}`, is taken for the skill's folder.
    let path = path.split_once("}/").map_or(path, |(_, rest)| rest);
    let beside = normalize(&format!("{from}/../{path}"));
    for name in [&beside, &normalize(path)] {
        if skill.document(name).is_some() {
            return at(&input.entry, name.clone());
        }
    }
    let (other, file) = match beside.strip_prefix("../") {
        Some(outside) => outside.split_once('/').unwrap_or((outside, "")),
        // A plain word such as `test` is seldom meant as a skill.
        None if path.contains(['-', ':']) || path.starts_with('/') => {
            (path.rsplit(':').next()?.trim_start_matches('/'), "")
        }
        None => return None,
    };
    let namesakes = input
        .catalog
        .named(other)
        .filter(|entry| entry.has_source() && entry.path != input.entry.path);
    let entry = namesakes.min_by_key(|entry| entry.library_id != input.entry.library_id)?;
    let name = if file.is_empty() {
        skill::file_name(&entry.path)
    } else {
        file.to_owned()
    };
    at(entry, name)
}
