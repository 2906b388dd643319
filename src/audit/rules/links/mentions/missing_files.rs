//! The rules about mentioned paths that lead to no file, or to one in another case.

use rustc_hash::{FxHashMap, FxHashSet};

use super::elsewhere::is_elsewhere;
use super::imagined::{is_imagined, is_imagined_by_itself};
use super::mention::PathMention;
use super::promised::{PathHabits, is_promised};
use super::scan::find_mentions;
use super::siblings::{PathEndings, absent_among_siblings};
use crate::audit::paths::relative::{enclosing_folders, is_customary_folder, join};
use crate::audit::paths::resolver::PathResolution;
use crate::audit::purpose::FilePurpose;
use crate::audit::rules::checker::Checker;
use crate::audit::rules::links::followed_files::followed_files;
use crate::audit::rules::links::namesake::only_namesake;
use crate::audit::rules::links::wrong_case::{Miscased, wrong_case};
use crate::finding::{Finding, Rule, Severity};
use crate::markdown::LineKind;
use crate::skill::{self, BundleFile, Skill};
use crate::text::{WordList, words};

/// The name of each bundled file without its folder, by that name in lower case.
type FileNames<'a> = FxHashMap<String, &'a str>;

/// What is wrong with a mentioned path.
enum MentionFault {
    Missing,
    WrongCase { spelling: String },
}

/// Reports each path at most once, and those in `settled_paths` not at all.
pub fn check(checker: &mut Checker, mut settled_paths: FxHashSet<String>) {
    let skill = checker.skill;
    // A command or an agent that is linked in as a skill has no bundle to miss anything from.
    if !skill::is_skill_file(skill.main.name().as_ref()) {
        return;
    }
    let file_names = file_names(skill);
    let extensions = bundled_extensions(skill);
    let endings = PathEndings::of(checker.purposes);
    let mut missing = Vec::new();
    let mut listed_paths = FxHashSet::default();
    for document in followed_files(checker) {
        let mentions = find_mentions(document, &extensions);
        let absent = absent_among_siblings(&mentions, &endings).into_iter();
        let listed_here: FxHashSet<usize> = absent
            .filter(|mention| !is_common_name(&mention.path) && mention.top_folder() != "docs")
            .map(|mention| mention.range.start)
            .collect();
        for mention in mentions {
            if settled_paths.contains(&mention.path) {
                continue;
            }
            match find_fault(checker, &mention, &file_names) {
                Some(MentionFault::WrongCase { spelling }) => {
                    mention_in_wrong_case(checker, &mention, &spelling);
                    settled_paths.insert(mention.path);
                }
                _ if listed_here.contains(&mention.range.start)
                    && is_nowhere(checker, &mention) =>
                {
                    listed_paths.insert(mention.path.clone());
                    missing.push(mention);
                }
                Some(MentionFault::Missing) => missing.push(mention),
                None => {}
            }
        }
    }
    if !missing.is_empty() {
        report_promised(checker, &missing, &listed_paths, settled_paths);
    }
}

/// The listing of the bundle lacks nested skills and ignored files, so the disk is asked too.
fn is_nowhere(checker: &mut Checker, mention: &PathMention) -> bool {
    checker.resolver.resolve(&mention.path) == PathResolution::Missing
        && !works_from_own_folder(checker, mention)
}

fn file_names(skill: &Skill) -> FileNames<'_> {
    let names = skill.bundle.files.iter().map(BundleFile::base_name);
    names.map(|name| (name.to_lowercase(), name)).collect()
}

fn bundled_extensions(skill: &Skill) -> Vec<&str> {
    let files = skill.bundle.files.iter();
    let mut extensions: Vec<&str> = files.map(BundleFile::extension).collect();
    extensions.sort_unstable();
    extensions.dedup();
    extensions
}

fn find_fault(
    checker: &mut Checker,
    mention: &PathMention,
    file_names: &FileNames,
) -> Option<MentionFault> {
    // A bare name may be that of any file anywhere, so only its case is checked.
    if mention.is_bare_name() {
        let spelling = *file_names.get(&mention.path.to_lowercase())?;
        if spelling == mention.path
            || is_template_of(checker, spelling)
            || !is_slip_of_case(checker.skill, mention)
        {
            return None;
        }
        let spelling = spelling.to_owned();
        return Some(MentionFault::WrongCase { spelling });
    }
    // A folder in capitals is a blank to fill in.
    let folder = mention.top_folder();
    let is_blank = folder.bytes().all(|byte| byte.is_ascii_uppercase())
        && checker.skill.bundle.below(folder).is_empty();
    if is_blank || !may_be_bundled(checker, mention) {
        return None;
    }
    let resolution = checker.resolver.resolve(&mention.path);
    match resolution {
        PathResolution::WrongCase(spelling) => Some(MentionFault::WrongCase { spelling }),
        PathResolution::Missing => {
            let is_found = works_from_own_folder(checker, mention);
            (!is_found).then_some(MentionFault::Missing)
        }
        PathResolution::Found | PathResolution::MissingOutside => None,
    }
}

/// Whether the path begins with the skill's folder, or with a folder that it has or would have.
fn may_be_bundled(checker: &mut Checker, mention: &PathMention) -> bool {
    let folder = mention.top_folder();
    mention.is_anchored
        || is_customary_folder(folder)
        || checker.resolver.spelling_on_disk(folder).is_some()
}

/// Whether the path is right when it is taken from a folder that holds the file it is written in.
fn works_from_own_folder(checker: &mut Checker, mention: &PathMention) -> bool {
    enclosing_folders(mention.document.name()).any(|folder| {
        let path = join(folder, &mention.path);
        checker.resolver.resolve(&path) == PathResolution::Found
    })
}

/// A template is often named in lower case after the file that is made from it.
fn is_template_of(checker: &Checker, name: &str) -> bool {
    let mut samples = checker.files_for(FilePurpose::Sample);
    samples.any(|(file, _)| file.base_name() == name)
}

/// Whether a bare name that differs in case from a bundled file's is a mistake.
fn is_slip_of_case(skill: &Skill, mention: &PathMention) -> bool {
    let document = mention.document;
    let is_in_prose = document.kind_at(mention.range.start) == LineKind::Prose;
    // A title capitalises its words.
    let is_in_title = document.is_heading(mention.line());
    if !is_in_prose || is_in_title {
        return false;
    }
    !is_common_name(&mention.path) && !is_also_named_rightly(skill, &mention.path)
}

/// Whether every project has such a file, or it is a product's name, such as `Node.js`.
fn is_common_name(name: &str) -> bool {
    static COMMON_STEMS: WordList = WordList::whole(words!("rules/common-file-stems"));
    let name = name.to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    COMMON_STEMS.contains(stem) || name.ends_with(".js")
}

/// Whether some file has exactly this name, or SKILL.md gives the file's true name as well.
fn is_also_named_rightly(skill: &Skill, name: &str) -> bool {
    let true_names = skill.bundle.files.iter().map(BundleFile::base_name);
    true_names
        .filter(|true_name| true_name.eq_ignore_ascii_case(name))
        .any(|true_name| true_name == name || skill.main.text().contains(true_name))
}

/// `wrong-case`, for a mentioned path.
fn mention_in_wrong_case(checker: &mut Checker, mention: &PathMention, spelling: &str) {
    let miscased = Miscased {
        document: mention.document,
        range: mention.range.clone(),
        path: &mention.path,
        spelling,
    };
    wrong_case(checker, &miscased);
}

/// Reports the first mention that promises each of the `missing` files. Those in `listed_paths`
/// are promised by standing among files that exist.
fn report_promised(
    checker: &mut Checker,
    missing: &[PathMention],
    listed_paths: &FxHashSet<String>,
    mut settled_paths: FxHashSet<String>,
) {
    // One mention that shows a path to be an output or an example speaks for all the others.
    for mention in missing {
        let is_made_up = if listed_paths.contains(&mention.path) {
            is_imagined_by_itself(mention)
        } else {
            is_imagined(mention)
        };
        if is_made_up {
            settled_paths.insert(mention.path.clone());
        }
    }
    let habits = PathHabits::of(checker.skill);
    for mention in missing {
        if settled_paths.contains(&mention.path) {
            continue;
        }
        if !listed_paths.contains(&mention.path) && !is_promised(checker, mention, &habits) {
            continue;
        }
        let is_kept_elsewhere = is_elsewhere(mention, &mut checker.resolver);
        if !is_kept_elsewhere {
            missing_file(checker, mention);
            settled_paths.insert(mention.path.clone());
        }
    }
}

/// `missing-file`: the text sends the reader to a file of the skill that is not there.
fn missing_file(checker: &mut Checker, mention: &PathMention) {
    let repair = match only_namesake(checker.skill, &mention.path) {
        Some(path) => format!("Write {path}."),
        None => "Add the file, or stop sending the reader to it.".to_owned(),
    };
    let document = mention.document;
    let message = format!("{} is not in the skill", mention.path);
    let mut finding = Finding::new(Rule::MissingFile, document.name(), message, repair);
    if may_be_another_projects(checker, mention) {
        finding.severity = Severity::Note;
    }
    checker
        .findings
        .report_finding_at(finding, &document.source, mention.range.clone());
}

/// A reference describes some project, and so does a skill without scripts that links to one.
fn may_be_another_projects(checker: &Checker, mention: &PathMention) -> bool {
    let skill = checker.skill;
    let folder = mention.top_folder();
    if checker.purposes.is_second_hand(mention.document) || is_end_of_bundled_path(skill, mention) {
        return true;
    }
    if mention.is_anchored || folder == "references" {
        return false;
    }
    let runs_linked_project = folder == "scripts"
        && skill.bundle.below(folder).is_empty()
        && skill.body().contains("https://github.com/");
    runs_linked_project || !checker.is_main(mention.document)
}

/// As in "each component's `scripts/check.sh`", or a table of where bundled files are copied to.
fn is_end_of_bundled_path(skill: &Skill, mention: &PathMention) -> bool {
    let ending = format!("/{}", mention.path);
    let files = skill.bundle.files.iter();
    let longer_paths = files.filter(|file| file.name.ends_with(&ending)).count();
    let line = mention.document.source.line(mention.line());
    longer_paths > 1 || (longer_paths == 1 && line.contains(&ending))
}
