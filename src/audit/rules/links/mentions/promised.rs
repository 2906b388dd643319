//! The signs that a text offers a mentioned file as part of its own skill.

use super::mention::PathMention;
use crate::audit::paths::relative::is_customary_folder;
use crate::audit::purpose::describes_bundles;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::fences;
use crate::markdown::{Document, Fence, LineKind};
use crate::skill::Skill;
use crate::text::{Pattern, WordList, words};

/// How many lines of a fence are searched for a `cd`.
const MAX_FENCE_LENGTH: usize = 200;

/// How many bytes before a path in a fence are read as its command.
const MAX_COMMAND_LENGTH: usize = 80;

/// An entry in a list of files has fewer bytes than this before its path.
const LIST_ENTRY_BYTES: usize = 12;

/// What the skill as a whole says about the paths in it.
pub struct PathHabits {
    /// A skill about writing skills is full of bundles that do not exist.
    is_about_skills: bool,
    keeps_files_elsewhere: bool,
    runs_scripts_in_a_clone: bool,
}

impl PathHabits {
    pub fn of(skill: &Skill) -> Self {
        static FILES_ELSEWHERE: Pattern = Pattern::new(concat!(
            r"(?i)\b(?:local clone|separate (?:clone|repo\w*)",
            r"|live in (?:a|the) (?:clone|repo\w*))\b",
        ));
        static IN_A_CLONE: Pattern =
            Pattern::new(r"(?i)\bgit clone|\bfrom the (?:repo\w*|project) root\b");
        Self {
            is_about_skills: describes_bundles(skill),
            keeps_files_elsewhere: FILES_ELSEWHERE.is_match(skill.body()),
            runs_scripts_in_a_clone: IN_A_CLONE.is_match(skill.body()),
        }
    }

    /// Whether the skill says where else a folder of this name is, if it does not bundle one.
    fn explains_absence_of(&self, folder: &str) -> bool {
        self.keeps_files_elsewhere || (folder == "scripts" && self.runs_scripts_in_a_clone)
    }
}

/// Whether the text offers the path as a file of this skill.
pub fn is_promised(checker: &Checker, mention: &PathMention, habits: &PathHabits) -> bool {
    let folder = mention.top_folder();
    let setting = MentionSetting {
        is_in_main: checker.is_main(mention.document),
        has_folder: !checker.skill.bundle.below(folder).is_empty(),
    };
    if habits.is_about_skills && !mention.is_anchored {
        return false;
    }
    if !setting.has_folder && habits.explains_absence_of(folder) {
        return false;
    }
    if mention.document.outline().kind(mention.line()) == LineKind::Fence {
        is_promised_in_fence(mention, setting)
    } else {
        is_promised_in_prose(mention, setting)
    }
}

/// The two facts about the skill that make a promise more likely.
#[derive(Clone, Copy)]
struct MentionSetting {
    /// The path is written in SKILL.md.
    is_in_main: bool,
    /// The skill bundles the folder that the path begins with.
    has_folder: bool,
}

/// A fence makes a promise only where SKILL.md runs a script in it, or lists files.
fn is_promised_in_fence(mention: &PathMention, setting: MentionSetting) -> bool {
    let document = mention.document;
    let Some(fence) = document.outline().fence_at(mention.line()) else {
        return false;
    };
    let may_hold_commands = fence.info.is_empty() || fences::is_shell_or_text(fence);
    if !setting.is_in_main || !may_hold_commands {
        return false;
    }
    if mention.is_anchored {
        return true;
    }
    if changes_folder(document, fence) {
        return false;
    }
    let (before, _) = document.source.context(&mention.range, MAX_COMMAND_LENGTH);
    if mention.top_folder() == "scripts" {
        is_interpreter(before.trim())
    } else {
        setting.has_folder && before.trim().is_empty()
    }
}

/// After a `cd`, a path is no longer taken from the skill's folder.
fn changes_folder(document: &Document, fence: &Fence) -> bool {
    let mut lines = fence.lines.clone().take(MAX_FENCE_LENGTH);
    lines.any(|line| document.source.line(line).trim_start().starts_with("cd "))
}

/// Whether `command`, which may follow a `$ ` prompt, runs the script that comes after it.
fn is_interpreter(command: &str) -> bool {
    static INTERPRETERS: WordList = WordList::whole(words!("rules/interpreters"));
    INTERPRETERS.contains(command.trim_start_matches("$ "))
}

/// The more typical of a skill the folder is, the fewer other signs it takes.
fn is_promised_in_prose(mention: &PathMention, setting: MentionSetting) -> bool {
    let MentionSetting {
        is_in_main,
        has_folder,
    } = setting;
    // In a table of a reference, a path is more often a specimen than a pointer.
    if !is_in_main && mention.sentence_so_far().contains('|') {
        return false;
    }
    if mention.is_anchored {
        return true;
    }
    let folder = mention.top_folder();
    if folder == "references" {
        return is_in_main || has_folder;
    }
    if !has_folder && is_argument_of_other_program(mention) {
        return false;
    }
    if folder == "scripts" && is_in_main && is_told_to_run(mention) {
        return true;
    }
    if is_customary_folder(folder) {
        // Any two of the three signs are enough.
        let has_one_sign = is_in_main || has_folder;
        return (is_in_main && has_folder) || (has_one_sign && is_pointed_at(mention));
    }
    let is_project_folder = folder.starts_with('.') || folder == "docs";
    is_in_main && !is_project_folder && mention.path.ends_with(".md") && is_pointed_at(mention)
}

/// As in `helm template --show-only templates/a.yaml`, where the program says what the path is from.
fn is_argument_of_other_program(mention: &PathMention) -> bool {
    let document = mention.document;
    document
        .outline()
        .code_at(mention.range.start)
        .is_some_and(|code| {
            let command = document.text()[code.start..mention.range.start].trim_matches(['`', ' ']);
            !command.is_empty() && !is_interpreter(command)
        })
}

/// A path with `./` before it is more often one of the user's project.
fn is_told_to_run(mention: &PathMention) -> bool {
    static RUN: Pattern =
        Pattern::new(r"(?i)\b(?:run|execute):?[\s*]*`(?:(?:python3?|bash|sh|node|uv run) )?$");
    let written = &mention.document.text()[mention.range.clone()];
    !written.starts_with("./") && RUN.is_match(mention.sentence_so_far())
}

/// Whether its sentence sends the reader to it, or it is an entry in a list of the skill's files.
fn is_pointed_at(mention: &PathMention) -> bool {
    static POINTING_WORDS: WordList = WordList::whole(words!("rules/pointing-words"));
    let sentence = mention.sentence_so_far();
    let is_list_entry = sentence.len() < LIST_ENTRY_BYTES;
    POINTING_WORDS.is_match(sentence) || (is_list_entry && is_under_bundle_heading(mention))
}

fn is_under_bundle_heading(mention: &PathMention) -> bool {
    static BUNDLE_HEADINGS: WordList = WordList::whole(words!("rules/bundle-headings"));
    let heading = mention.document.outline().heading_above(mention.line());
    heading.is_some_and(|heading| BUNDLE_HEADINGS.is_match(&heading.title))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::rules::links::mentions::scan::find_mentions;

    const MAIN_WITH_FOLDER: MentionSetting = MentionSetting {
        is_in_main: true,
        has_folder: true,
    };
    const MAIN_WITHOUT_FOLDER: MentionSetting = MentionSetting {
        is_in_main: true,
        has_folder: false,
    };
    const REFERENCE_WITH_FOLDER: MentionSetting = MentionSetting {
        is_in_main: false,
        has_folder: true,
    };

    fn in_prose(text: &str, setting: MentionSetting) -> bool {
        let document = Document::new("a.md", text.to_owned());
        is_promised_in_prose(&find_mentions(&document, &[])[0], setting)
    }

    fn in_fence(language: &str, lines: &str, setting: MentionSetting) -> bool {
        let document = Document::new("a.md", format!("```{language}\n{lines}\n```\n"));
        is_promised_in_fence(&find_mentions(&document, &[])[0], setting)
    }

    #[test]
    fn a_customary_folder_needs_two_signs() {
        assert!(in_prose("Open assets/a.json.", MAIN_WITH_FOLDER));
        assert!(in_prose("See assets/a.json.", MAIN_WITHOUT_FOLDER));
        assert!(in_prose("See assets/a.json.", REFERENCE_WITH_FOLDER));
        assert!(in_prose("## Assets\n- assets/a.json", MAIN_WITHOUT_FOLDER));
        assert!(!in_prose("Open assets/a.json.", MAIN_WITHOUT_FOLDER));
        assert!(!in_prose("Open assets/a.json.", REFERENCE_WITH_FOLDER));
    }

    #[test]
    fn another_folder_needs_a_pointer_to_markdown() {
        assert!(in_prose("See guides/a.md.", MAIN_WITH_FOLDER));
        for text in ["Open guides/a.md.", "See guides/a.py.", "See docs/a.md."] {
            assert!(!in_prose(text, MAIN_WITH_FOLDER), "{text}");
        }
    }

    #[test]
    fn a_table_promises_only_in_the_main_file() {
        let row = "| Forms | references/a.md |";
        assert!(in_prose(row, MAIN_WITH_FOLDER));
        assert!(!in_prose(row, REFERENCE_WITH_FOLDER));
    }

    #[test]
    fn a_fence_promises_a_script_that_is_run_from_the_skill() {
        let command = "$ python scripts/a.py";
        assert!(in_fence("sh", command, MAIN_WITH_FOLDER));
        assert!(in_fence("sh", command, MAIN_WITHOUT_FOLDER));
        assert!(!in_fence("sh", command, REFERENCE_WITH_FOLDER));
        assert!(!in_fence("yaml", command, MAIN_WITH_FOLDER));
        assert!(!in_fence(
            "sh",
            "cd app\npython scripts/a.py",
            MAIN_WITH_FOLDER
        ));
        assert!(!in_fence("sh", "rm scripts/a.py", MAIN_WITH_FOLDER));
    }
}
