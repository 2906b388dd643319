//! Gemini CLI's listing, which has no limit.

use serde_json::json;

use super::settings;
use crate::config::Environment;
use crate::hosts::listing::{
    BundledSkill, Cut, FittedListing, Lister, ListingItem, ListingSettings, Snippet,
    fit_unlimited_xml, json_snippet, names_by_file,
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
        const INSTRUCTION: &str = "Merge this key into it. The list holds its old names too.";
        let by_file = names_by_file(cuts, |cut| {
            if cut.is_of_project {
                settings::project_file(environment)
            } else {
                settings::user_file(environment)
            }
        });
        let mut snippets = Vec::new();
        for (file, mut names) in by_file {
            names.extend(Switch::names_in(switches, &file));
            let settings = json!({ "skills": { "disabled": names } });
            snippets.push(json_snippet(file, &settings, INSTRUCTION));
        }
        snippets
    }
}
