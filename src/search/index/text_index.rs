//! The index of a catalog's text, which grows by one small segment for each change.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::collection::Collection;
use super::initials::Initials;
use super::request::Request;
use super::segment::{Segment, SegmentBuilder};
use crate::catalog::{Catalog, Entry, EntryId};
use crate::search::copies::{CopyState, content_hash, copy_states};
use crate::skill::Summary;

/// Each segment has its own list of terms, so larger ones take less memory, but longer to come.
const BATCH_ENTRIES: usize = 2048;

/// A segment is sparse if it has fewer entries in use than this, or has lost half of its own.
const MIN_DENSE_ENTRIES: usize = 64;

/// More sparse segments than this are read again into one.
const MAX_SPARSE_BATCHES: usize = 16;

/// The segments of a catalog, the oldest first. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct TextIndex {
    batches: Vec<Arc<Batch>>,
    /// How many entries have yet to be read.
    pub unread: usize,
}

/// One segment, and the entry that each of its documents was made from.
#[derive(Debug)]
struct Batch {
    segment: Arc<Segment>,
    entries: Vec<IndexedEntry>,
}

#[derive(Debug)]
struct IndexedEntry {
    id: EntryId,
    /// It is `None` if only the name and the description were indexed, and the file is still to come.
    summary: Option<Arc<Summary>>,
    content_hash: Option<u64>,
}

/// An index as it applies to one catalog, whose positions are the collection's slots.
#[derive(Debug, Default)]
pub struct CatalogText {
    pub(in crate::search) collection: Collection,
    pub(in crate::search) copies: Vec<CopyState>,
}

impl TextIndex {
    /// Reads every entry, on all cores, into an index that is good only for `request`.
    pub(in crate::search) fn for_request(catalog: &Catalog, request: &Request) -> Self {
        let initials = request.initials();
        let entries: Vec<&Entry> = catalog.entries.iter().collect();
        let share = entries.len().div_ceil(rayon::current_num_threads());
        let batches = entries.par_chunks(share.clamp(1, BATCH_ENTRIES));
        Self {
            batches: batches
                .map(|entries| Arc::new(Batch::read(entries, initials)))
                .collect(),
            unread: 0,
        }
    }

    /// Does the next piece of the work that brings it up to date with `catalog`, and takes what it
    /// has read out of `changed`. Returns whether there was any work.
    pub fn catch_up(&mut self, catalog: &Catalog, changed: &mut FxHashSet<Arc<Path>>) -> bool {
        let collection = self.collection(catalog);
        let mut in_use = vec![Vec::new(); self.batches.len()];
        let (mut unknown, mut outdated) = (Vec::new(), Vec::new());
        for (position, entry) in catalog.entries.iter().enumerate() {
            let Some((batch, document)) = collection.origin(position) else {
                unknown.push(entry);
                continue;
            };
            in_use[batch].push(entry);
            if changed.contains(&entry.path) || !self.batches[batch].entries[document].is_of(entry)
            {
                outdated.push(entry);
            }
        }
        // Descriptions need no reading, so all of them are searchable before the first body is.
        if unknown.len() > MIN_DENSE_ENTRIES {
            self.unread = unknown.len() + outdated.len();
            self.batches
                .push(Arc::new(Batch::of_descriptions(&unknown)));
            return true;
        }
        outdated.append(&mut unknown);
        self.unread = outdated.len().saturating_sub(BATCH_ENTRIES);
        if outdated.is_empty() {
            changed.clear();
            outdated = self.entries_to_gather(&in_use);
        }
        let mut is_in_use = in_use.iter().map(|entries| !entries.is_empty());
        self.batches.retain(|_| is_in_use.next() == Some(true));
        if outdated.is_empty() {
            return false;
        }
        outdated.truncate(BATCH_ENTRIES);
        for entry in &outdated {
            changed.remove(&entry.path);
        }
        self.batches
            .push(Arc::new(Batch::read(&outdated, Initials::default())));
        true
    }

    /// The entries of the sparse segments, if those have become many.
    fn entries_to_gather<'a>(&self, in_use: &[Vec<&'a Entry>]) -> Vec<&'a Entry> {
        let sparse: Vec<_> = self
            .batches
            .iter()
            .zip(in_use)
            .filter(|(batch, used)| used.len() < MIN_DENSE_ENTRIES.max(batch.entries.len() / 2))
            .filter(|(_, used)| !used.is_empty())
            .collect();
        if sparse.len() <= MAX_SPARSE_BATCHES {
            return Vec::new();
        }
        sparse
            .into_iter()
            .flat_map(|(_, used)| used.clone())
            .collect()
    }

    fn collection(&self, catalog: &Catalog) -> Collection {
        let mut segments = Vec::new();
        for batch in &self.batches {
            let positions = batch
                .entries
                .iter()
                .map(|entry| catalog.position(&entry.id));
            let slots = positions.map(|position| Some(position? as u32));
            segments.push((Arc::clone(&batch.segment), slots.collect()));
        }
        Collection::new(catalog.entries.len(), segments)
    }

    /// `catalog` may be a little newer than the index. Its new entries are then found by name only.
    pub fn for_catalog(&self, catalog: &Catalog) -> CatalogText {
        let collection = self.collection(catalog);
        let hash_at = |position| {
            let (batch, document) = collection.origin(position)?;
            self.batches[batch].entries[document].content_hash
        };
        CatalogText {
            copies: copy_states(catalog, hash_at),
            collection,
        }
    }
}

impl Batch {
    fn of_descriptions(entries: &[&Entry]) -> Self {
        let mut builder = SegmentBuilder::default();
        let mut indexed = Vec::with_capacity(entries.len());
        for entry in entries {
            builder.add_listed(&entry.name, entry.own_description());
            indexed.push(IndexedEntry {
                id: entry.id(),
                summary: None,
                content_hash: None,
            });
        }
        Self {
            segment: Arc::new(builder.finish()),
            entries: indexed,
        }
    }

    fn read(entries: &[&Entry], initials: Initials) -> Self {
        let mut builder = SegmentBuilder::for_initials(initials);
        let mut indexed = Vec::with_capacity(entries.len());
        for entry in entries {
            let skill = entry.has_source().then(|| entry.load().ok()).flatten();
            match &skill {
                Some(skill) => builder.add_whole(&entry.name, entry.own_description(), skill),
                None => builder.add_listed(&entry.name, entry.own_description()),
            }
            indexed.push(IndexedEntry {
                id: entry.id(),
                summary: Some(Arc::clone(&entry.summary)),
                content_hash: skill.as_ref().map(content_hash),
            });
        }
        Self {
            segment: Arc::new(builder.finish()),
            entries: indexed,
        }
    }
}

impl IndexedEntry {
    fn is_of(&self, entry: &Entry) -> bool {
        let summary = self.summary.as_ref();
        summary.is_some_and(|own| Arc::ptr_eq(own, &entry.summary) || *own == entry.summary)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::index::postings::Field;
    use crate::search::index::segment::Weighting;

    #[test]
    fn an_index_for_one_request_scores_as_the_whole_one_does() {
        let weighting = Weighting {
            field: Field::Body,
            halves: 2,
            keeps_pairs: false,
        };
        for text in ["eclairs dying", "Whsitle", "the ket", "饺子 yeast"] {
            let request = Request::typed(text);
            let scores = |initials| {
                let mut builder = SegmentBuilder::for_initials(initials);
                for body in [
                    "Éclairs die if the Kettle whistles.",
                    "Yeast for 饺子 and an éclair",
                ] {
                    builder.add_text(body, weighting);
                    builder.end_document();
                }
                let segment = (builder.finish().into(), vec![Some(0), Some(1)]);
                Collection::new(2, vec![segment])
                    .score(&request, [1.0; 4])
                    .scores
            };
            let whole = scores(Initials::default());
            assert!(whole.iter().any(|score| *score > 0.0), "{text}");
            assert_eq!(scores(request.initials()), whole, "{text}");
        }
    }
}
