//! The rules and criteria that compare a skill with the others.

use std::path::Path;

use super::check_calls::CallCheck;
use super::company::is_installed_with;
use super::digest::SkillDigest;
use super::index::AuditIndex;
use super::name_mentions::NameMention;
use super::profile::LibraryProfile;
use super::rivals::{Rivalry, TriggerRival};
use super::skill_names::without_plugin;
use crate::audit::scores::{Assessment, CriterionId, Scores};
use crate::catalog::Entry;
use crate::finding::{Convention, Finding, Rule, Severity};

/// One skill, and the catalog that it is compared with.
pub struct Comparison<'a> {
    pub index: &'a AuditIndex,
    pub entry: &'a Entry,
    pub digest: &'a SkillDigest,
}

impl Comparison<'_> {
    /// Completes the first stage's findings and scores, and returns the skill's rivals.
    pub fn run(&self, findings: &mut Vec<Finding>, scores: &mut Scores) -> Vec<TriggerRival> {
        // A file that has never been saved may be in no library.
        let no_library = LibraryProfile::default();
        let library = self.index.library(self.entry).unwrap_or(&no_library);

        findings.retain(|finding| self.rule_applies(finding.rule));
        let calls = CallCheck {
            index: self.index,
            entry: self.entry,
            digest: self.digest,
            has_siblings: library.size > 1,
        };
        calls.run(findings);
        self.check_name_clash(library, findings);
        self.assess_cross_references(scores);
        if !library.keeps(Convention::Bootstrap) {
            waive_bootstrap_criteria(scores);
        }

        let Some(rivalry) = Rivalry::find(library, self.entry, self.digest) else {
            return Vec::new();
        };
        scores.reassess(
            CriterionId::DescriptionPrecision,
            rivalry.assess_precision(),
        );
        let rivals = rivalry.rivals();
        if let Some(closest) = rivals.first() {
            rivalry.check_duplicate_triggers(closest, findings);
        }
        rivals
    }

    /// A house rule applies only in a library that keeps its convention.
    pub fn rule_applies(&self, rule: Rule) -> bool {
        let Some(convention) = rule.convention() else {
            return true;
        };
        let Some(library) = self.index.library(self.entry) else {
            return false;
        };
        // The first stage knows only the house style's categories.
        let has_own_category = rule == Rule::CategoryMissing
            && self
                .digest
                .category
                .as_ref()
                .is_some_and(|category| library.has_own_category(category));
        library.keeps(convention) && !has_own_category
    }

    /// Reports another skill that a host could not tell from this one by its name.
    fn check_name_clash(&self, library: &LibraryProfile, findings: &mut Vec<Finding>) {
        let entry = self.entry;
        let Some(other) = library.name_clash_of(entry) else {
            return;
        };
        let common = entry
            .path
            .ancestors()
            .find(|above| other.starts_with(above));
        let other_place = other.strip_prefix(common.unwrap_or(Path::new("")));
        let message = format!(
            "{} is named {} too",
            other_place.unwrap_or(other).display(),
            entry.name
        );
        let repair = "Give each skill the name of its own folder.";
        let mut finding = self.digest.finding(Rule::NameClash, None, message, repair);
        if !is_installed_with(entry, other) {
            finding.severity = Severity::Note;
        }
        findings.push(finding);
    }

    /// A plain word in code, such as `test`, is more often a command or a key than a skill's name.
    fn means_skill(&self, mention: &NameMention) -> bool {
        mention.name.contains(['-', ':'])
            || mention.follows_slash
            || self
                .digest
                .calls
                .iter()
                .any(|call| *call.name == *mention.name)
    }

    /// T08: the text names another skill that exists.
    fn assess_cross_references(&self, scores: &mut Scores) {
        for mention in self.digest.mentions.iter() {
            let name = without_plugin(mention.name);
            if name != self.entry.name && self.index.is_skill(name) && self.means_skill(&mention) {
                let assessment = Assessment::met(format!("names {}", mention.name));
                scores.reassess(
                    CriterionId::CrossReferences,
                    assessment.at_line(mention.line),
                );
                return;
            }
        }
    }
}

fn waive_bootstrap_criteria(scores: &mut Scores) {
    for id in [CriterionId::BootstrapPhase, CriterionId::DomainFragment] {
        let waived = Assessment::not_applicable("this library has no bootstrap convention");
        scores.reassess(id, waived);
    }
}
