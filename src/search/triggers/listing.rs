//! The names and descriptions that one host lists, and the contest among them for a request.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::catalog::{Catalog, Entry, Kind};
use crate::hosts::{Host, adapter_of, hosts};
use crate::inspect::{LoadStatus, Offer, Offered, verdict};
use crate::search::index::{
    Collection, FieldWeights, Request, Segment, SegmentBuilder, split_description, terms_of,
};

/// A model heeds "do not use for", so such words count against a skill.
const WEIGHTS: FieldWeights = [1.0, 0.0, 0.0, -0.4];

const MAX_CONTENDERS: usize = 6;

/// A skill with less than this share of the best score does not compete.
const MIN_SCORE_SHARE: f32 = 0.35;

/// A request of more words than this is not won by one of them, unless that is in the name.
const MAX_WORDS_WON_BY_ONE: usize = 4;

/// One line of a listing.
#[derive(Clone, Debug)]
pub struct ListedSkill {
    pub name: String,
    pub path: Arc<Path>,
    /// As the model gets it. It is empty for a skill that is listed by name only.
    pub description: String,
}

/// What one host lists, ready to be scored.
#[derive(Debug)]
pub struct HostListing {
    pub host: &'static Host,
    skills: Arc<[ListedSkill]>,
    segment: Arc<Segment>,
    /// A skill that stands in for the one in this slot, or that comes after the last.
    supposed: Option<(usize, ListedSkill)>,
    collection: Collection,
}

/// A skill that a request's words draw.
#[derive(Clone, Debug)]
pub struct Contender {
    pub name: String,
    pub path: Arc<Path>,
    /// From 0 to 1, as a share of the best score.
    pub share: f32,
    /// The words of the request that its name or its description has.
    pub words: Vec<String>,
    pub is_name_only: bool,
    pub(super) slot: usize,
}

/// One request, and the skills that compete for it.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    pub request: String,
    /// How many of its words say something.
    pub(super) word_count: usize,
    /// The strongest first.
    pub contenders: Vec<Contender>,
    /// The name of the skill that takes the request. It is `None` if none fits well enough.
    pub winner: Option<String>,
}

impl HostListing {
    /// The skills and commands of `catalogs` that `host` shows its model now.
    fn new(catalogs: &[&Catalog], host: &'static Host) -> Self {
        let mut builder = SegmentBuilder::default();
        let mut skills: Vec<ListedSkill> = Vec::new();
        for (index, catalog) in catalogs.iter().enumerate() {
            let is_repeat = |entry: &Entry| index > 0 && catalogs[0].get(&entry.id()).is_some();
            let entries = catalog
                .of_kind(Kind::Skill)
                .iter()
                .chain(catalog.of_kind(Kind::Command));
            for entry in entries.filter(|entry| !is_repeat(entry)) {
                let description = match Offer::by(catalog, entry, host) {
                    Some(offer) if offer.offered == Offered::Described => offer.listed_as,
                    Some(offer) if offer.offered == Offered::NameOnly => None,
                    _ => continue,
                };
                let listed = ListedSkill::new(entry, description.unwrap_or_default());
                builder.add_listed(&listed.name, &listed.description);
                skills.push(listed);
            }
        }
        let segment = Arc::new(builder.finish());
        Self {
            host,
            collection: Collection::new(
                skills.len(),
                vec![(Arc::clone(&segment), every_slot(skills.len()))],
            ),
            skills: skills.into(),
            segment,
            supposed: None,
        }
    }

    /// The same listing, if `entry` were in it with this description.
    pub fn supposing(&self, entry: &Entry, description: &str) -> Self {
        let listed = ListedSkill::new(entry, description.to_owned());
        let mut builder = SegmentBuilder::default();
        builder.add_listed(&listed.name, description);
        let count = self.skills.len();
        let slot = self.slot_of(entry).unwrap_or(count);
        let segments = vec![
            (Arc::clone(&self.segment), every_slot(count)),
            (Arc::new(builder.finish()), vec![Some(slot as u32)]),
        ];
        Self {
            host: self.host,
            skills: Arc::clone(&self.skills),
            segment: Arc::clone(&self.segment),
            supposed: Some((slot, listed)),
            collection: Collection::new(count.max(slot + 1), segments),
        }
    }

    /// Each line as the host sends it, without any that is only supposed.
    pub fn skills(&self) -> &[ListedSkill] {
        &self.skills
    }

    pub(super) fn slot_of(&self, entry: &Entry) -> Option<usize> {
        match &self.supposed {
            Some((slot, listed)) if listed.path == entry.path => Some(*slot),
            _ => self
                .skills
                .iter()
                .position(|listed| listed.path == entry.path),
        }
    }

    pub(super) fn skill_in(&self, slot: usize) -> &ListedSkill {
        match &self.supposed {
            Some((supposed_slot, listed)) if *supposed_slot == slot => listed,
            _ => &self.skills[slot],
        }
    }

    pub fn contest(&self, text: &str) -> Contest {
        let request = Request::complete(text);
        let scores = self.collection.score(&request, WEIGHTS).scores;
        let best = scores.iter().copied().fold(f32::EPSILON, f32::max);
        let mut slots: Vec<usize> = (0..scores.len())
            .filter(|slot| scores[*slot] >= best * MIN_SCORE_SHARE)
            .collect();
        slots.sort_by(|one, other| scores[*other].total_cmp(&scores[*one]));
        slots.truncate(MAX_CONTENDERS);

        let contenders: Vec<Contender> = slots
            .into_iter()
            .map(|slot| self.contender(slot, scores[slot] / best, &request))
            .collect();
        let is_drawn_enough = |first: &&Contender| {
            let is_asked_for = |term: String| request.words.iter().any(|word| word.term == term);
            first.words.len() > 1
                || request.words.len() <= MAX_WORDS_WON_BY_ONE
                || terms_of(&first.name).any(is_asked_for)
        };
        Contest {
            request: text.to_owned(),
            word_count: request.words.len(),
            winner: contenders
                .first()
                .filter(is_drawn_enough)
                .map(|first| first.name.clone()),
            contenders,
        }
    }

    fn contender(&self, slot: usize, share: f32, request: &Request) -> Contender {
        let listed = self.skill_in(slot);
        let terms: Vec<String> = terms_of(&listed.name)
            .chain(listed.purpose_terms())
            .collect();
        let shared = request
            .words
            .iter()
            .filter(|word| terms.contains(&word.term));
        Contender {
            name: listed.name.clone(),
            path: Arc::clone(&listed.path),
            share,
            words: shared.map(|word| word.written.clone()).collect(),
            is_name_only: listed.description.is_empty(),
            slot,
        }
    }
}

impl ListedSkill {
    fn new(entry: &Entry, description: String) -> Self {
        Self {
            name: entry.full_name().into_owned(),
            path: Arc::clone(&entry.path),
            description,
        }
    }

    /// The terms of its description, without those of what it is not for.
    pub(super) fn purpose_terms(&self) -> impl Iterator<Item = String> {
        split_description(&self.description)
            .purpose
            .into_iter()
            .flat_map(terms_of)
    }
}

fn every_slot(count: usize) -> Vec<Option<u32>> {
    (0..count as u32).map(Some).collect()
}

/// The listing of each host for one catalog. Each is made when it is first asked for.
#[derive(Debug)]
pub struct Listings {
    pub catalog: Arc<Catalog>,
    /// For a catalog of paths, the skills around them.
    neighbours: Option<Arc<Catalog>>,
    by_host: Vec<(&'static Host, OnceLock<HostListing>)>,
}

impl Listings {
    pub fn new(catalog: Arc<Catalog>, neighbours: Option<Arc<Catalog>>) -> Self {
        let mut known: Vec<_> = hosts()
            .iter()
            .filter(|host| adapter_of(host.id).lister().is_some())
            .collect();
        known.sort_by_key(|host| !catalog.installation.is_installed(host));
        Self {
            by_host: known
                .into_iter()
                .map(|host| (host, OnceLock::new()))
                .collect(),
            catalog,
            neighbours,
        }
    }

    /// The hosts whose listing is known, the installed ones first.
    pub fn hosts(&self) -> impl Iterator<Item = &'static Host> {
        self.by_host.iter().map(|(host, _)| *host)
    }

    /// The first host that loads `entry`, or without an entry, any skill. An installed host that
    /// finds it and does not load it comes before one that the user does not have.
    pub fn host_for(&self, entry: Option<&Entry>) -> Option<&'static Host> {
        let catalog = &*self.catalog;
        let skills = entry.map_or(catalog.of_kind(Kind::Skill), std::slice::from_ref);
        let is_installed = |host: &&'static Host| catalog.installation.is_installed(host);
        let loads_one = |host: &&'static Host| {
            skills
                .iter()
                .any(|skill| Offer::by(catalog, skill, host).is_some())
        };
        let finds_entry = |host: &&'static Host| {
            entry.is_some_and(|entry| verdict(catalog, entry, host).status() != LoadStatus::Absent)
        };
        let installed = || self.hosts().filter(is_installed);
        let missing = || self.hosts().filter(|host| !is_installed(host));
        installed()
            .find(loads_one)
            .or_else(|| installed().find(finds_entry))
            .or_else(|| missing().find(loads_one))
            .or(self.hosts().next())
    }

    /// Returns `None` for a host whose listing is not known.
    pub fn of(&self, host: &Host) -> Option<&HostListing> {
        let (host, listing) = self.by_host.iter().find(|(known, _)| known.id == host.id)?;
        let catalogs: Vec<&Catalog> = [Some(&*self.catalog), self.neighbours.as_deref()]
            .into_iter()
            .flatten()
            .collect();
        Some(listing.get_or_init(|| HostListing::new(&catalogs, host)))
    }
}
