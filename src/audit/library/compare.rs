//! The rules and criteria that compare a skill with the others.

use super::digest::{SkillCall, SkillDigest};
use super::index::AuditIndex;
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

        findings.retain(|finding| self.rule_applies(finding.rule, library));
        self.check_calls(library, findings);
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
    fn rule_applies(&self, rule: Rule, library: &LibraryProfile) -> bool {
        // The first stage knows only the house style's categories.
        if rule == Rule::CategoryMissing
            && let Some(category) = &self.digest.category
            && library.has_own_category(category)
        {
            return false;
        }
        rule.convention()
            .is_none_or(|convention| library.keeps(convention))
    }

    /// Reports each call to a skill that does not exist.
    fn check_calls(&self, library: &LibraryProfile, findings: &mut Vec<Finding>) {
        // A skill on its own says nothing of what will be installed beside it.
        if library.size <= 1 {
            return;
        }
        for call in &self.digest.calls {
            if self.is_unknown(&call.name) {
                findings.push(self.unknown_skill_finding(call));
            }
        }
    }

    /// Whether nothing has this name. A name in a plugin that is not here cannot be checked.
    fn is_unknown(&self, name: &str) -> bool {
        if let Some((plugin, _)) = name.split_once(':')
            && !self.index.is_plugin(plugin)
        {
            return false;
        }
        !self.index.is_callable(name) && !self.index.is_callable(without_plugin(name))
    }

    fn unknown_skill_finding(&self, call: &SkillCall) -> Finding {
        let mut finding = self.digest.finding(
            Rule::UnknownSkill,
            Some(&call.place),
            format!("no skill, agent, command or plugin is named {}", call.name),
            "Correct the name, install that skill, or drop the reference.",
        );
        // A plugin may also offer commands that none of its files declares, such as its workflows.
        let is_in_plugin = call.name.contains(':');
        if is_in_plugin {
            finding.severity = Severity::Note;
        }
        finding
    }

    /// Reports another skill that a host could not tell from this one by its name.
    fn check_name_clash(&self, library: &LibraryProfile, findings: &mut Vec<Finding>) {
        let entry = self.entry;
        let Some(other) = library.name_clash_of(entry) else {
            return;
        };
        let message = format!(
            "{} and {} are both named {}",
            entry.path.display(),
            other.display(),
            entry.name
        );
        let repair = "Give each skill the name of its own folder.";
        findings.push(self.digest.finding(Rule::NameClash, None, message, repair));
    }

    /// T08: the text names another skill that exists.
    fn assess_cross_references(&self, scores: &mut Scores) {
        for mention in &self.digest.mentions {
            let name = without_plugin(&mention.name);
            if name != self.entry.name && self.index.is_skill(name) {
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
