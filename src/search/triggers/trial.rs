//! Runs a skill's own examples: the phrases that its description quotes, and its eval files.

use std::path::Path;
use std::sync::Arc;

use super::listing::{Contest, HostListing, Listings};
use super::rivals::{Example, rivals};
use crate::audit::{eval_invalid, quoted_phrases};
use crate::catalog::{Catalog, Entry};
use crate::finding::Finding;
use crate::hosts::Host;
use crate::inspect::{Offer, Offered};
use crate::search::index::{split_description, terms_of};
use crate::skill::{Evals, Skill};
use crate::text;

/// How many of one skill's examples are run.
const MAX_CASES: usize = 500;

/// One example that is still to be run.
struct Case<'a> {
    /// The eval file that has it. It is `None` for a phrase from the description.
    file: Option<&'a str>,
    request: &'a str,
    should_trigger: bool,
}

impl Case<'_> {
    fn run(&self, listing: &HostListing) -> CaseResult {
        CaseResult {
            file: self.file.map(str::to_owned),
            should_trigger: self.should_trigger,
            contest: listing.contest(self.request),
        }
    }
}

/// One example, and how it came out.
#[derive(Clone, Debug)]
pub struct CaseResult {
    /// The eval file that has it. It is `None` for a phrase from the description.
    pub file: Option<String>,
    pub should_trigger: bool,
    pub contest: Contest,
}

impl CaseResult {
    fn as_example(&self) -> Example<'_> {
        Example {
            contest: &self.contest,
            is_quoted: self.file.is_none(),
        }
    }
}

/// How one skill fares with its own examples.
#[derive(Clone, Debug)]
pub struct SkillTrial {
    pub name: String,
    pub path: Arc<Path>,
    pub host: &'static Host,
    /// It is `None` if the host does not load the skill.
    pub offered: Option<Offered>,
    pub cases: Vec<CaseResult>,
    /// How many examples were past the limit.
    pub not_run: usize,
    /// One for each eval file that could not be used in full.
    pub findings: Vec<Finding>,
    /// The names of the skills that compete for its requests, the closest first.
    pub rivals: Vec<String>,
}

impl SkillTrial {
    /// Reads a skill, and tries it in the first host that loads it.
    pub fn in_first_host(listings: &Listings, entry: &Entry) -> Option<Self> {
        if !entry.has_skill_file() {
            return None;
        }
        let skill = entry.load().ok()?;
        let listing = listings.of(listings.host_for(Some(entry))?)?;
        Some(Self::of_saved(listing, &listings.catalog, entry, &skill))
    }

    /// Tries the skill as the host lists it. One that is listed only on a condition is tried as if
    /// that held.
    pub fn of_saved(
        listing: &HostListing,
        catalog: &Catalog,
        entry: &Entry,
        skill: &Skill,
    ) -> Self {
        let offer = Offer::by(catalog, entry, listing.host);
        let offered = offer.as_ref().map(|offer| offer.offered);
        match offer.and_then(|offer| offer.listed_as) {
            Some(listed_as) if offered == Some(Offered::Conditional) => {
                Self::run(&listing.supposing(entry, &listed_as), entry, skill, offered)
            }
            _ => Self::run(listing, entry, skill, offered),
        }
    }

    /// Tries the skill as if the host listed the whole description that `skill` has now.
    pub fn of_unsaved(
        listing: &HostListing,
        catalog: &Catalog,
        entry: &Entry,
        skill: &Skill,
    ) -> Self {
        let offered = Offer::by(catalog, entry, listing.host).map(|offer| offer.offered);
        Self::run(
            &listing.supposing(entry, &whole_description(skill)),
            entry,
            skill,
            offered,
        )
    }

    fn run(listing: &HostListing, entry: &Entry, skill: &Skill, offered: Option<Offered>) -> Self {
        let description = whole_description(skill);
        let evals = Evals::of(skill, &entry.names().collect::<Vec<_>>());
        let mut all_cases = quoted_cases(&description);
        all_cases.extend(evals.cases.iter().map(|case| Case {
            file: Some(&case.file),
            request: &case.request,
            should_trigger: case.should_trigger,
        }));
        let not_run = all_cases.len().saturating_sub(MAX_CASES);
        all_cases.truncate(MAX_CASES);
        let cases: Vec<CaseResult> = all_cases.iter().map(|case| case.run(listing)).collect();
        let wanted = cases.iter().filter(|case| case.should_trigger);
        let wanted: Vec<_> = wanted.map(CaseResult::as_example).collect();
        Self {
            name: entry.full_name().into_owned(),
            path: Arc::clone(&entry.path),
            host: listing.host,
            rivals: rivals(listing, entry, &wanted),
            findings: evals
                .faults
                .iter()
                .map(|fault| eval_invalid(skill, fault))
                .collect(),
            offered,
            cases,
            not_run,
        }
    }

    /// Whether this skill takes the request of `case`.
    pub fn takes(&self, case: &CaseResult) -> bool {
        case.contest.winner.as_ref() == Some(&self.name)
    }

    pub fn passes(&self, case: &CaseResult) -> bool {
        self.takes(case) == case.should_trigger
    }

    pub fn is_flawless(&self) -> bool {
        self.findings.is_empty() && self.cases.iter().all(|case| self.passes(case))
    }

    /// How many cases with this expectation the skill takes, and how many there are.
    pub fn taken_of(&self, should_trigger: bool) -> (usize, usize) {
        let cases = self
            .cases
            .iter()
            .filter(|case| case.should_trigger == should_trigger);
        (
            cases.clone().filter(|case| self.takes(case)).count(),
            cases.count(),
        )
    }
}

/// The phrases that `description` quotes, each once.
fn quoted_cases(description: &str) -> Vec<Case<'_>> {
    let parts = split_description(description);
    let mut cases: Vec<Case> = Vec::new();
    for (sentences, should_trigger) in [(parts.purpose, true), (parts.exclusions, false)] {
        for request in sentences.into_iter().flat_map(quoted_phrases) {
            let is_new = cases.iter().all(|known| known.request != request);
            // Words alone cannot tell where "help me with this" goes.
            if is_new && terms_of(request).next().is_some() {
                cases.push(Case {
                    file: None,
                    request,
                    should_trigger,
                });
            }
        }
    }
    cases
}

fn whole_description(skill: &Skill) -> String {
    let frontmatter = &skill.frontmatter;
    let description = frontmatter.as_written("description", skill.main.text());
    let parts: Vec<&str> = [description, frontmatter.text("when_to_use")]
        .into_iter()
        .flatten()
        .collect();
    text::mask(&parts.join("\n")).into_owned()
}
