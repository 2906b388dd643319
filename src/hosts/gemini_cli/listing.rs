//! Gemini CLI's listing, which has no limit.

use serde_json::json;

use super::settings;
use crate::config::Environment;
use crate::hosts::listing::{
    BundledSkill, Cut, FittedListing, Lister, ListingItem, ListingSettings, Snippet,
    fit_unlimited_xml, name_list_snippets,
};
use crate::hosts::switch::Switch;

const BUNDLED: &[BundledSkill] = &[
    BundledSkill::new("antigravity-support", 273),
    BundledSkill::new("skill-creator", 230),
];
/// Its own skills lie where npm has put it, which is about this long a path.
const BUNDLED_PATH_CHARS: usize = 90;

pub struct GeminiLister;

impl Lister for GeminiLister {
    fn bundled(&self) -> &'static [BundledSkill] {
        BUNDLED
    }

    fn fit(&self, items: &[ListingItem], _: &ListingSettings) -> FittedListing {
        fit_unlimited_xml(items, BUNDLED_PATH_CHARS)
    }

    fn write_cuts(
        &self,
        cuts: &[Cut],
        switches: &[Switch],
        environment: &Environment,
    ) -> Vec<Snippet> {
        let file_for = |cut: &Cut| {
            if cut.is_of_project {
                settings::project_file(environment)
            } else {
                settings::user_file(environment)
            }
        };
        name_list_snippets(
            cuts,
            switches,
            file_for,
            |names| json!({ "skills": { "disabled": names } }),
        )
    }
}
