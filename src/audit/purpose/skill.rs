//! Whether a SKILL.md is a skill, a chapter of another, or something that is never installed.

use std::fs;
use std::path::Path;

use crate::audit::paths::relative::is_customary_folder;
use crate::catalog::{Entry, Route, SideFolder};
use crate::finding::{Family, Finding, Rule, Severity};
use crate::hosts::hosts;
use crate::skill::{self, Defect, SKILL_FILE, Skill};
use crate::text::{self, Pattern};

/// How much of a parent's SKILL.md is searched for the path of a chapter.
const PARENT_BYTES_READ: u64 = 64 * 1024;

/// What a SKILL.md is there for. One that is installed, or was named itself, is always a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SkillPurpose {
    #[default]
    Skill,
    /// The skill around it reads it as one of its own documents.
    Chapter,
    Aside(SideFolder),
    /// It has no frontmatter, and a build merges it into the whole skill of the same name.
    Fragment,
}

impl SkillPurpose {
    /// Reads the start of the enclosing skill, if there is one.
    pub fn of(entry: &Entry) -> Self {
        let purpose = Self::by_place(entry);
        let routes = &entry.routes;
        if purpose == Self::Skill && !routes.is_empty() && routes.iter().all(leads_to_chapter) {
            return Self::Chapter;
        }
        purpose
    }

    /// Goes by paths and the name alone, and so takes a chapter for a skill.
    pub fn by_place(entry: &Entry) -> Self {
        let mut purpose = Self::Skill;
        for route in &entry.routes {
            match side_folder_on(route, entry) {
                Some(side) => purpose = Self::Aside(side),
                None => return Self::Skill,
            }
        }
        purpose
    }

    /// Whether `entry` is a fragment, provided that a whole skill has its name.
    pub fn may_be_fragment(entry: &Entry) -> bool {
        let is_apart = |route: &Route| {
            let mut folders = route.path.ancestors().skip(2).take(route.depth);
            route.root.is_given_path()
                && route.depth > 0
                && !folders.any(|folder| folder.ends_with("skills"))
        };
        entry.summary.defects.contains(&Defect::NoFrontmatter) && entry.routes.iter().all(is_apart)
    }

    /// Makes a note of each finding that matters only in a real skill. Security findings stay as
    /// they are, since an attacker picks the folder's name.
    pub fn soften(self, findings: &mut [Finding]) {
        for finding in findings {
            if finding.severity == Severity::Note || finding.rule.guards_security() {
                continue;
            }
            let what = match self {
                Self::Aside(side) => side.to_string(),
                Self::Fragment => "a fragment of its namesake".to_owned(),
                Self::Chapter if is_about_standing_alone(finding.rule) => "a chapter".to_owned(),
                Self::Chapter | Self::Skill => continue,
            };
            finding.severity = Severity::Note;
            finding.message = format!("in {what}: {}", finding.message);
        }
    }

    /// `chapter-skill`: says which hosts take the chapter for a skill of its own.
    pub fn chapter_note(self, entry: &Entry, skill: &Skill) -> Option<Finding> {
        if self != Self::Chapter {
            return None;
        }
        let mut loading = Vec::new();
        for host in hosts() {
            if host.finds_nested_skills && matches!(entry.reading(host.id), Some(Ok(_))) {
                loading.push(host.name.as_str());
            }
        }
        let consequence = if loading.is_empty() {
            "the hosts that look inside other skills refuse it as a skill of its own".to_owned()
        } else {
            format!("{} would also load it by itself", loading.join(" and "))
        };
        Some(Finding::new(
            Rule::ChapterSkill,
            skill.main.name(),
            format!("the skill around it reads this as a chapter; {consequence}"),
            "If it is no skill of its own, give the file another name than SKILL.md.",
        ))
    }
}

/// Whether the rule asks for something that only a skill which hosts load by itself needs.
fn is_about_standing_alone(rule: Rule) -> bool {
    let is_broken_file = matches!(rule, Rule::BrokenSymlink | Rule::LinkAsText);
    match rule.family() {
        Family::Validation | Family::Frontmatter => !is_broken_file,
        Family::Structure => rule != Rule::UnclosedFence,
        Family::House => true,
        _ => matches!(
            rule,
            Rule::DuplicateTriggers | Rule::NameClash | Rule::OrphanFile
        ),
    }
}

fn side_folder_on(route: &Route, entry: &Entry) -> Option<SideFolder> {
    let folder = if entry.has_skill_file() {
        route.path.parent()?
    } else {
        &route.path
    };
    if let Some(parent) = &route.enclosing_skill
        && let Some(side) = SideFolder::among(folder.strip_prefix(parent).ok()?)
    {
        return Some(side);
    }
    if !route.root.is_given_path() || route.depth == 0 {
        return None;
    }
    let folders_above = folder.parent()?.strip_prefix(&route.root.path).ok()?;
    SideFolder::among(folders_above)
        .or_else(|| is_skeleton(route, entry).then_some(SideFolder::Templates))
}

/// A skill about templates has its folder's name. A skeleton has a name that is yet to be chosen.
fn is_skeleton(route: &Route, entry: &Entry) -> bool {
    static SKELETON_FOLDER: Pattern =
        Pattern::new(r"(?i)(?:^|[._-])(?:template|skeleton|boilerplate)$");
    let is_named_after_folder = entry.summary.name.as_ref() == Some(&route.folder_name);
    let is_set_apart = route.folder_name.starts_with(['_', '.']);
    SKELETON_FOLDER.is_match(&route.folder_name) && (is_set_apart || !is_named_after_folder)
}

/// Whether it lies among its parent's documents, or the parent sends the reader to it.
fn leads_to_chapter(route: &Route) -> bool {
    let Some(parent) = &route.enclosing_skill else {
        return false;
    };
    let Ok(below_parent) = route.path.strip_prefix(parent) else {
        return false;
    };
    let parts: Vec<String> = below_parent
        .iter()
        .map(|part| skill::file_name(Path::new(part)))
        .collect();
    if parts.iter().any(|part| part == "skills") {
        return false;
    }
    // No host takes `skill.md` for a skill on every system, so there it is just a document's name.
    !route.path.ends_with(SKILL_FILE)
        || parts.first().is_some_and(|top| is_customary_folder(top))
        || start_of(&parent.join(SKILL_FILE)).contains(&parts.join("/"))
}

fn start_of(file: &Path) -> String {
    let bytes = fs::metadata(file)
        .ok()
        .and_then(|metadata| text::read_start(file, &metadata, PARENT_BYTES_READ).ok());
    text::decode(&bytes.unwrap_or_default()).text
}
