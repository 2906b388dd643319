//! Detects which house conventions a library keeps, from what its skills already do.
//!
//! A house rule, such as a limit of 200 lines, would be a false alarm in most libraries. So each
//! applies only where there are signs that the authors follow it.

use std::collections::BTreeSet;
use std::path::Path;

use memchr::memmem;

use crate::catalog::Entry;
use crate::finding::Convention;
use crate::skill::{ConventionSigns, TEXT_LIMIT};
use crate::text::{self, WordList, words};

/// It takes this many skills to show that something is a convention.
const MIN_FOLLOWERS: usize = 3;

/// The conventions that the library of `members` keeps, unless the settings say otherwise.
pub fn detect(members: &[&Entry]) -> BTreeSet<Convention> {
    let library = LibraryMembers(members);
    let verdicts = [
        (Convention::Bootstrap, library.keeps_bootstrap()),
        (Convention::Category, library.keeps_categories()),
        (Convention::Impact, library.keeps_impact_reports()),
        (Convention::OutputLog, library.keeps_output_log()),
        (Convention::Prune, library.keeps_prune_logs()),
        (Convention::Secure, library.has_security_skill()),
        (Convention::Limit200, library.keeps_line_limit()),
    ];
    let mut conventions = BTreeSet::new();
    for (convention, is_kept) in verdicts {
        if is_kept {
            conventions.insert(convention);
        }
    }
    conventions
}

/// The conventions that only the settings can switch on, and that the library seems to keep.
pub fn suggest(members: &[&Entry]) -> BTreeSet<Convention> {
    let mut conventions = BTreeSet::new();
    if LibraryMembers(members).keeps_four_keys() {
        conventions.insert(Convention::FourKeys);
    }
    conventions
}

/// The skills of one library.
struct LibraryMembers<'a>(&'a [&'a Entry]);

impl LibraryMembers<'_> {
    fn keeps_bootstrap(&self) -> bool {
        self.count(|signs| signs.bootstrap_phase) > 0 || self.has_skill("bootstrap-project")
    }

    fn keeps_categories(&self) -> bool {
        self.is_common(|signs| signs.category.is_some())
    }

    fn keeps_impact_reports(&self) -> bool {
        self.is_common(|signs| signs.impact_report)
    }

    fn keeps_output_log(&self) -> bool {
        self.count(|signs| signs.output_log) >= MIN_FOLLOWERS
            || self.top_folder().is_some_and(has_output_log)
    }

    fn keeps_prune_logs(&self) -> bool {
        self.has_skill("prune-skill") || self.is_common(|signs| signs.prune_log)
    }

    fn has_security_skill(&self) -> bool {
        self.0
            .iter()
            .any(|entry| entry.name == "secure-skill" || entry.name.starts_with("secure-skill-"))
    }

    /// Short skills alone are no sign of a limit, so this looks for the rest of that house style.
    fn keeps_line_limit(&self) -> bool {
        let has_shortening_skills =
            self.has_skill("split-skill") && self.has_skill("compress-skill");
        self.keeps_impact_reports() || self.keeps_house_categories() || has_shortening_skills
    }

    /// Whether at least half of the categories in use are the house style's. Many libraries have
    /// categories of their own, and no limit on lines.
    fn keeps_house_categories(&self) -> bool {
        let categorised = self.count(|signs| signs.category.is_some());
        self.keeps_categories() && self.count(has_house_category) * 2 >= categorised
    }

    /// Whether no skill has another key or another order, and most have all four keys.
    fn keeps_four_keys(&self) -> bool {
        let all_keys = ConventionSigns::ORDERED_KEYS.len();
        let all_conform = self.count(|signs| signs.ordered_keys.is_some()) == self.0.len();
        all_conform && self.is_common(|signs| signs.ordered_keys == Some(all_keys))
    }

    /// Whether several skills show a sign, and they are at least half of the library.
    fn is_common(&self, shows_sign: impl Fn(&ConventionSigns) -> bool) -> bool {
        let followers = self.count(shows_sign);
        followers >= MIN_FOLLOWERS && followers * 2 >= self.0.len()
    }

    fn count(&self, shows_sign: impl Fn(&ConventionSigns) -> bool) -> usize {
        self.0
            .iter()
            .filter(|entry| shows_sign(&entry.summary.conventions))
            .count()
    }

    fn has_skill(&self, name: &str) -> bool {
        self.0.iter().any(|entry| entry.name == name)
    }

    /// The project that holds the library, or else the library's own folder.
    fn top_folder(&self) -> Option<&Path> {
        let entry = self.0.first()?;
        if let Some(route) = entry.routes.first()
            && let Some(project) = &route.root.project
        {
            return Some(project);
        }
        entry.library_id.folder()
    }
}

fn has_house_category(signs: &ConventionSigns) -> bool {
    static HOUSE_CATEGORIES: WordList = WordList::whole(words!("audit/house-categories"));
    let category = signs.category.as_deref();
    category.is_some_and(|category| HOUSE_CATEGORIES.contains(category))
}

/// Whether a project has a log of its skills' outputs, or tells its agents to keep one.
fn has_output_log(project: &Path) -> bool {
    if project.join("docs/skill-outputs/SKILL-OUTPUTS.md").exists() {
        return true;
    }
    text::read_file(&project.join("AGENTS.md"), TEXT_LIMIT)
        .is_ok_and(|bytes| memmem::find(&bytes, b"SKILL-OUTPUTS.md").is_some())
}
