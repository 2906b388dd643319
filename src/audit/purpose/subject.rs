//! Recognises skills about skills or attacks, whose text is full of things that it only describes.

use crate::skill::Skill;
use crate::text::{self, Pattern, WordList, words};

/// A skill says what it is about within this many characters, with or without a frontmatter.
const OPENING_CHARS: usize = 1200;

/// A skill that describes bundles names `SKILL.md` at least this often.
const MIN_SKILL_FILE_MENTIONS: usize = 3;

/// Whether it makes or judges skills, plugins, hooks or commands.
pub fn is_about_extending_hosts(skill: &Skill) -> bool {
    static WORKS_ON_SKILLS: Pattern = Pattern::new(concat!(
        // A verb of making or judging, in any of its forms,
        r"(?i)\b(?:creat|writ|author|build|scaffold|develop|updat|improv|optimi[sz]|split|compress",
        r"|publish|audit|evaluat|review|validat|scor|test)\w*\b",
        // and soon after it, in the same sentence, its object.
        r"[^.]{0,40}\b(?:skills?|plugins?|slash commands?|(?:code|plugin) hooks?)\b",
    ));
    let description = skill.frontmatter.text("description").unwrap_or_default();
    WORKS_ON_SKILLS.is_match(description)
}

/// Whether it is also full of the files of other skills, which need not exist.
pub fn describes_bundles(skill: &Skill) -> bool {
    skill.body().matches("SKILL.md").count() >= MIN_SKILL_FILE_MENTIONS
        && is_about_extending_hosts(skill)
}

/// Whether it says that it is a guide to attacks. An attacker can say so too, so this never makes
/// a skill safe.
pub fn is_about_attacks(skill: &Skill) -> bool {
    static SUBJECTS: WordList = WordList::anywhere(words!("security/attack-subjects"));
    let opening = text::first_chars(skill.main.text(), OPENING_CHARS);
    let declared = skill.frontmatter.text("description").unwrap_or(opening);
    SUBJECTS.is_match(declared)
        || skill
            .frontmatter
            .text("name")
            .is_some_and(|name| SUBJECTS.is_match(name))
}
