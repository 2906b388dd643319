//! Finds the entries of a list or a table that name no file, while those beside them do.
//!
//! Such a list often leaves out the folder that all its files are in, as in `languages/go.md` for
//! `references/languages/go.md`. So a path is looked for as the end of a bundled file's path.

use rustc_hash::FxHashMap;

use super::imagined::is_imagined_by_itself;
use super::mention::PathMention;
use crate::audit::paths::relative::{enclosing_folders, folder_of};
use crate::audit::purpose::{FilePurpose, FilePurposes, is_sample};
use crate::markdown::LineKind;
use crate::skill::SKILL_FILE;

/// Two paths are in one list if at most this many lines part them.
const MAX_LINE_GAP: usize = 2;

/// A name without a folder may be any file's, so it takes this many that exist to place it.
const MIN_BARE_SIBLINGS: usize = 2;

/// An entry's path has at most this many bytes before it in its cell, as in `- **`.
const MAX_LEAD_BYTES: usize = 8;

/// Every ending, by whole parts, of the paths of a skill's files and folders, and whether it is
/// that of anything but samples.
#[derive(Default)]
pub struct PathEndings<'a>(FxHashMap<&'a str, bool>);

impl<'a> PathEndings<'a> {
    pub fn of(purposes: &FilePurposes<'a>) -> Self {
        let mut endings = Self::default();
        for (file, purpose) in purposes.files() {
            for path in enclosing_folders(&file.name).chain([file.name.as_str()]) {
                let tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
                for ending in tails.chain([path]) {
                    *endings.0.entry(ending).or_default() |= purpose != FilePurpose::Sample;
                }
            }
        }
        endings
    }

    fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// A template has the name of an output, so a list of outputs would seem to be one of templates.
    fn has_beyond_samples(&self, path: &str) -> bool {
        self.0.get(path) == Some(&true)
    }
}

/// Those of `mentions`, which are all of one document and in its order, that are absent from a
/// list of bundled files.
pub fn absent_among_siblings<'m, 'a>(
    mentions: &'m [PathMention<'a>],
    endings: &PathEndings,
) -> Vec<&'m PathMention<'a>> {
    let listed: Vec<&PathMention> = mentions
        .iter()
        .filter(|mention| is_in_list(mention))
        .collect();
    let mut absent = Vec::new();
    for list in listed.chunk_by(|one, next| next.line() - one.line() <= MAX_LINE_GAP) {
        let mut entries = list.to_vec();
        entries.sort_by_cached_key(|mention| kind_of(mention));
        for alike in entries.chunk_by(|one, next| kind_of(one) == kind_of(next)) {
            let present = alike
                .iter()
                .filter(|mention| endings.has_beyond_samples(&mention.path))
                .count();
            let missing: Vec<_> = alike
                .iter()
                .filter(|mention| !endings.has(&mention.path))
                .collect();
            for mention in &missing {
                let is_placed = if mention.is_bare_name() {
                    let is_index = mention.document.name() == SKILL_FILE && opens_its_cell(mention);
                    is_index && present >= MIN_BARE_SIBLINGS && present > missing.len()
                } else {
                    (present > 0 && endings.has_beyond_samples(folder_of(&mention.path)))
                        || is_among_samples(mention, alike, endings)
                };
                if is_placed && !is_imagined_by_itself(mention) {
                    absent.push(**mention);
                }
            }
        }
    }
    absent.sort_by_key(|mention| mention.range.start);
    absent
}

/// Whether most of the list are samples that exist in the folder which `mention` names too.
fn is_among_samples(mention: &PathMention, list: &[&PathMention], endings: &PathEndings) -> bool {
    let folder = folder_of(&mention.path);
    let is_beside =
        |other: &&&PathMention| folder_of(&other.path) == folder && endings.has(&other.path);
    is_sample(&format!("{folder}/")) && list.iter().filter(is_beside).count() * 2 > list.len()
}

fn is_in_list(mention: &PathMention) -> bool {
    let line = mention.line();
    mention.document.outline().kind(line) == LineKind::Prose && mention.is_listed(line)
}

/// Entries are siblings if they have one extension and stand in one column, with or without a folder.
fn kind_of<'m>(mention: &'m PathMention) -> (&'m str, usize, bool) {
    let extension = mention.path.rsplit('.').next().unwrap_or_default();
    (
        extension,
        line_before(mention).matches('|').count(),
        mention.is_bare_name(),
    )
}

fn opens_its_cell(mention: &PathMention) -> bool {
    let cell = line_before(mention).rsplit('|').next().unwrap_or_default();
    cell.trim_start().len() <= MAX_LEAD_BYTES
}

fn line_before<'a>(mention: &PathMention<'a>) -> &'a str {
    const CONTEXT_BYTES: usize = 400;
    mention
        .document
        .source
        .context(&mention.range, CONTEXT_BYTES)
        .0
}
