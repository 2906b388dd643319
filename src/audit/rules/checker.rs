//! What every rule is given: the skill, what is known about it, and where to report.

use crate::audit::instructions::Instructions;
use crate::audit::paths::resolver::PathResolver;
use crate::audit::purpose::{FilePurpose, FilePurposes};
use crate::audit::reach::Reach;
use crate::catalog::Entry;
use crate::finding::{FindingCollector, RuleSet};
use crate::markdown::Document;
use crate::skill::{self, BundleFile, Frontmatter, Skill};
use crate::text::Source;

/// The state that the rules share while they check one skill.
///
/// What it lends out lives as long as the skill, so a rule can hold on to it while it reports.
pub struct Checker<'a> {
    /// Where and how the skill is installed.
    pub entry: &'a Entry,
    pub skill: &'a Skill,
    /// The steps, description and language of SKILL.md.
    pub instructions: &'a Instructions<'a>,
    /// How each bundled file is reached, and what it is for.
    pub purposes: &'a FilePurposes<'a>,
    /// The rules whose findings nobody will see.
    pub idle_rules: RuleSet,
    pub resolver: PathResolver<'a>,
    pub findings: &'a mut FindingCollector,
}

impl<'a> Checker<'a> {
    /// The text of SKILL.md.
    pub fn main_source(&self) -> &'a Source {
        &self.skill.main.source
    }

    pub fn frontmatter(&self) -> &'a Frontmatter {
        &self.skill.frontmatter
    }

    /// Whether `document` is SKILL.md, as opposed to a bundled file.
    pub fn is_main(&self, document: &Document) -> bool {
        self.skill.is_main(document)
    }

    /// Each bundled file, with how it is reached.
    pub fn bundled_files(&self) -> impl Iterator<Item = (&'a BundleFile, Reach)> + use<'a> {
        let files = self.skill.bundle.files.iter();
        files.zip(self.purposes.reach.iter().copied())
    }

    /// Each bundled text file that has this purpose.
    pub fn files_for(
        &self,
        purpose: FilePurpose,
    ) -> impl Iterator<Item = (&'a BundleFile, &'a Document)> + use<'a> {
        let files = self.purposes.files();
        files
            .filter(move |(_, own)| *own == purpose)
            .filter_map(|(file, _)| Some((file, file.document()?)))
    }

    /// The name of the folder in which hosts find the skill. For a skill that is linked in, this is
    /// the name of the link.
    pub fn folder_name(&self) -> String {
        match self.entry.routes.first() {
            Some(route) => route.folder_name.clone(),
            None => skill::file_name(self.entry.folder()),
        }
    }
}
