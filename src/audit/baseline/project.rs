//! A baseline: the findings that a project has accepted, in a file that it commits.

use std::slice;

use rustc_hash::FxHashMap;

use super::accepted::{self, AcceptedByName, AcceptedForOwner};
use super::file::Baseline;
use super::owner::FindingOwner;
use super::places::{Place, Places};
use super::site::BaselineSite;
use crate::catalog::Entry;
use crate::config::{WriteError, write_shared};
use crate::finding::{CatalogFinding, Finding};

/// A baseline file, applied to the folders of this machine.
pub struct ProjectBaseline {
    places: Places,
    by_place: FxHashMap<Place, AcceptedForOwner>,
    by_name: AcceptedByName,
}

impl ProjectBaseline {
    pub fn new(file: Baseline, site: &BaselineSite) -> Self {
        let places = Places::new(site.environment);
        let root = site.root_for_reading(&file);
        let is_foreign = site.is_foreign(&file, &root);
        let (mut owners, by_name) = accepted::group(file.findings);
        if is_foreign {
            // What is named from home or in full is no part of either repository.
            owners.retain(|accepted| !accepted.path.starts_with('.'));
        }
        let by_place = owners
            .into_iter()
            .map(|accepted| (places.resolve(&accepted.path, &root), accepted))
            .collect();
        Self {
            places,
            by_place,
            by_name,
        }
    }

    /// Writes a baseline that accepts exactly these findings.
    pub fn write<'a>(
        site: &BaselineSite,
        findings: impl IntoIterator<Item = (FindingOwner, &'a [Finding])>,
    ) -> Result<(), WriteError> {
        let places = Places::new(site.environment);
        let root = site.root_for_writing();
        let mut entries = Vec::new();
        for (owner, own_findings) in findings {
            let path = places.spell(&places.place_of(&owner.path), Some(root));
            let mut accepted = AcceptedForOwner::new(path, None);
            for finding in own_findings {
                accepted.entry(&owner, finding).count += 1;
            }
            entries.extend(accepted.to_stored());
        }
        let mut file = Baseline::new(Some(site.way_to(root)), entries);
        file.repository = site.repository_to_record(root);
        let json = file.to_json().map_err(std::io::Error::from)?;
        write_shared(site.file, &json)
    }

    /// Removes the accepted findings of a skill, which leaves the new ones.
    pub fn hide(&self, entry: &Entry, findings: &mut Vec<Finding>) {
        self.mark(&FindingOwner::of_skill(entry), findings);
        findings.retain(|finding| !finding.acknowledged);
    }

    /// Removes the accepted ones of the findings that belong to no skill.
    pub fn hide_catalog_findings(&self, findings: &mut Vec<CatalogFinding>) {
        for found in findings.iter_mut() {
            let owner = FindingOwner::of_catalog_finding(found);
            self.mark(&owner, slice::from_mut(&mut found.finding));
        }
        findings.retain(|found| !found.finding.acknowledged);
    }

    fn mark(&self, owner: &FindingOwner, findings: &mut [Finding]) {
        let own = self.by_place.get(&self.places.place_of(&owner.path));
        accepted::mark(own, &self.by_name, owner, findings);
    }
}
