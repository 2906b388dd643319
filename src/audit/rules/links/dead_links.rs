//! Follows every Markdown link, and reports those that lead nowhere.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dead_anchors::{AnchorCache, DeadAnchor, dead_anchors};
use super::followed_files::followed_files;
use super::illustration::is_illustration;
use super::namesake::only_namesake;
use super::wrong_case::{Miscased, wrong_case};
use crate::audit::paths::link_target::{
    LinkTarget, linked_files, skill_folder_variable, without_line_number,
};
use crate::audit::paths::relative::{
    first_part, folder_of, is_customary_folder, last_part, normalize,
};
use crate::audit::paths::resolver::PathResolution;
use crate::audit::purpose::FilePurpose;
use crate::audit::rules::checker::Checker;
use crate::finding::{Finding, Fix, Rule, Severity};
use crate::markdown::{Document, Link};
use crate::skill::Skill;
use crate::text::Pattern;

/// A copied page has at least this many lines.
const MIN_COPIED_PAGE_LENGTH: usize = 100;

/// A copied page links to at least this many files that did not come with it.
const MIN_FILES_LEFT_BEHIND: usize = 3;

/// For how many of those files a namesake is looked for in the bundle.
const MAX_NAMESAKES_SOUGHT: usize = 20;

/// A link to a path, as opposed to a URL or a placeholder.
struct PathLink<'a> {
    /// The file that it is written in.
    document: &'a Document,
    link: &'a Link,
    target: LinkTarget,
    /// The target as a path from the skill's folder.
    path: String,
}

/// What is wrong with a link.
enum LinkFault<'a> {
    Dead,
    DeadOutside,
    DeadAnchor(DeadAnchor<'a>),
    WrongCase { spelling: String },
}

/// Returns the paths that it has reported as dead or in the wrong case.
pub fn check(checker: &mut Checker) -> FxHashSet<String> {
    let mut reported_paths = FxHashSet::default();
    let mut anchor_cache = AnchorCache::default();
    let mut first_pages = FxHashMap::default();
    let copied_pages = checker
        .files_for(FilePurpose::CopiedPage)
        .map(|(_, page)| page);
    for document in followed_files(checker).into_iter().chain(copied_pages) {
        // Dead links and anchors are gathered first, since their severity depends on their number.
        let mut links = Vec::new();
        let mut anchors = Vec::new();
        let mut outputs = FxHashSet::default();
        for link in path_links(document) {
            let Some(fault) = find_fault(checker, &link, &mut anchor_cache) else {
                continue;
            };
            if !matches!(fault, LinkFault::DeadAnchor(_)) {
                reported_paths.insert(link.path.clone());
            }
            match fault {
                LinkFault::Dead if is_output(&link) => {
                    outputs.insert(link.path);
                }
                LinkFault::Dead => links.push(link),
                LinkFault::DeadAnchor(anchor) => anchors.push(anchor),
                LinkFault::DeadOutside => dead_outside_link(checker, &link),
                LinkFault::WrongCase { spelling } => link_in_wrong_case(checker, &link, &spelling),
            }
        }
        // A dead link into the same folder as an output is taken to be an output too.
        let output_folders: FxHashSet<&str> = outputs.iter().map(|path| folder_of(path)).collect();
        links.retain(|link| !output_folders.contains(folder_of(&link.path)));
        dead_links(checker, document, &links, &mut first_pages);
        dead_anchors(checker, document, &anchors);
    }
    reported_paths
}

/// The links of `document` that can be checked. Links that share a definition count once.
fn path_links(document: &Document) -> Vec<PathLink<'_>> {
    let mut seen_targets = FxHashSet::default();
    let mut links = Vec::new();
    for link in &document.outline().links {
        let is_new = seen_targets.insert(link.target_range.start);
        if is_new && let Some(target) = LinkTarget::parse(&link.target) {
            links.push(PathLink {
                document,
                link,
                path: target.seen_from(document),
                target,
            });
        }
    }
    links
}

fn find_fault<'a>(
    checker: &mut Checker<'a>,
    link: &PathLink<'a>,
    anchor_cache: &mut AnchorCache<'a>,
) -> Option<LinkFault<'a>> {
    let resolution = checker.resolver.resolve(&link.path);
    match resolution {
        PathResolution::Found => {
            find_dead_anchor(checker.skill, link, anchor_cache).map(LinkFault::DeadAnchor)
        }
        PathResolution::WrongCase(spelling) => Some(LinkFault::WrongCase { spelling }),
        PathResolution::MissingOutside => {
            let is_excused = is_harmless(checker, link);
            (!is_excused).then_some(LinkFault::DeadOutside)
        }
        PathResolution::Missing => {
            let is_excused = is_harmless(checker, link) || belongs_elsewhere(checker, link);
            (!is_excused).then_some(LinkFault::Dead)
        }
    }
}

fn find_dead_anchor<'a>(
    skill: &'a Skill,
    link: &PathLink<'a>,
    anchor_cache: &mut AnchorCache<'a>,
) -> Option<DeadAnchor<'a>> {
    let fragment = link.target.fragment.as_ref()?;
    let linked = skill.document(&link.path)?;
    if !linked.is_markdown() {
        return None;
    }
    let anchors = anchor_cache.anchors_of(linked);
    if anchors.has(fragment) || is_illustration(link.document, link.link) {
        return None;
    }
    Some(DeadAnchor {
        link: link.link,
        linked,
        fragment: fragment.clone(),
    })
}

/// Whether a link that misses its target will not lead the agent astray.
fn is_harmless(checker: &mut Checker, link: &PathLink) -> bool {
    is_illustration(link.document, link.link) || works_from_skill_folder(checker, link)
}

/// An agent takes every path from the skill's folder, whichever file it is written in.
fn works_from_skill_folder(checker: &mut Checker, link: &PathLink) -> bool {
    checker.resolver.resolve(&normalize(&link.target.path)) == PathResolution::Found
}

/// Whether the target is not meant to be a file of the skill.
fn belongs_elsewhere(checker: &mut Checker, link: &PathLink) -> bool {
    is_web_page(checker.skill, &link.target.path)
        || is_in_user_project(checker.skill, &link.path)
        || checker.resolver.exists_above(&normalize(&link.target.path))
}

/// Whether the text says to write the file.
fn is_output(link: &PathLink) -> bool {
    const CONTEXT_BYTES: usize = 80;
    static WRITES_TO: Pattern = Pattern::new(concat!(
        r"(?i)\b(?:saved?|write|written|append|output|stored?|export)\b[^.\[]*\b(?:to|as|into)[\s:*]*$",
        r"|\b(?:create|generate)(?: an?| the)?(?: file)?[\s:*]*$",
    ));
    let (before, _) = link
        .document
        .source
        .context(&link.link.range, CONTEXT_BYTES);
    !is_customary_folder(first_part(&link.path)) && WRITES_TO.is_match(before)
}

/// A path with no extension, and in no folder that the skill has or would have, is a site's page.
fn is_web_page(skill: &Skill, path: &str) -> bool {
    let top = first_part(path);
    let looks_like_file_or_folder = path.contains('.') || path.ends_with('/');
    let is_in_bundle_folder = is_customary_folder(top) || !skill.bundle.below(top).is_empty();
    !looks_like_file_or_folder && !is_in_bundle_folder
}

/// `.github/` and its like belong to the project that the skill is used in.
fn is_in_user_project(skill: &Skill, path: &str) -> bool {
    let Some((top, _)) = path.split_once('/') else {
        return false;
    };
    top.starts_with('.') && skill.bundle.below(top).is_empty()
}

/// `wrong-case`, for the target of a link.
fn link_in_wrong_case(checker: &mut Checker, link: &PathLink, spelling: &str) {
    let miscased = Miscased {
        document: link.document,
        range: link.link.target_range.clone(),
        path: &link.path,
        spelling,
    };
    wrong_case(checker, &miscased);
}

/// `dead-outside-link`: the link goes up out of the skill, and finds nothing.
fn dead_outside_link(checker: &mut Checker, link: &PathLink) {
    let path = &link.target.path;
    let mut finding = Finding::new(
        Rule::DeadOutsideLink,
        link.document.name(),
        format!("{path} leaves the skill, and nothing is there"),
        "Correct the path, bundle the file, or link to its URL.",
    )
    .caused_by([link.path.trim_start_matches("../").to_owned()]);
    if checker.purposes.of_document(link.document) == FilePurpose::CopiedPage
        || checker.purposes.is_second_hand(link.document)
    {
        finding.severity = Severity::Note;
    }
    let target = link.link.target_range.clone();
    checker
        .findings
        .report_finding_at(finding, &link.document.source, target);
}

/// `dead-link` and `dead-image`: reports all those of one document.
///
/// `first_pages` has the page in which each dead target was first written. A generator writes
/// one mistake into all its pages, so the others get notes.
fn dead_links<'a>(
    checker: &mut Checker,
    document: &'a Document,
    links: &[PathLink<'a>],
    first_pages: &mut FxHashMap<&'a str, &'a str>,
) {
    let is_copied = checker.purposes.of_document(document) == FilePurpose::CopiedPage
        || has_left_its_files_behind(checker, document, links);
    for link in links {
        let rule = if link.link.is_image {
            Rule::DeadImage
        } else {
            Rule::DeadLink
        };
        let moved_to = only_namesake(checker.skill, &link.path);
        let repair = match moved_to {
            Some(path) => format!("Link to {path}."),
            None => "Add the file, or remove the link.".to_owned(),
        };
        let message = format!("{} does not exist", link.path);
        let mut finding = Finding::new(rule, document.name(), message, repair);
        let is_aside = is_copied || checker.purposes.is_second_hand(document);
        if !is_aside {
            first_pages
                .entry(&link.link.target)
                .or_insert(document.name());
        }
        if is_aside || first_pages.get(link.link.target.as_str()) != Some(&document.name()) {
            finding.severity = Severity::Note;
        } else if !checker.is_main(document) && !last_part(&link.path).contains('.') {
            // A folder is only ever a place to look further, and no step depends on it.
            finding.severity = Severity::Warning;
        }
        checker
            .findings
            .report_finding_at(finding, &document.source, link.link.target_range.clone())
            .with_lazy_fix(|| relink(link, moved_to?));
    }
}

/// Whether a long reference is a page of another project, copied whole. Such a page links to
/// several of that project's files, none of which came along, and to no file of this skill.
fn has_left_its_files_behind(
    checker: &Checker,
    document: &Document,
    dead_links: &[PathLink],
) -> bool {
    if checker.is_main(document) || document.source.line_count() < MIN_COPIED_PAGE_LENGTH {
        return false;
    }
    let left_behind: FxHashSet<&str> = dead_links
        .iter()
        .filter(|dead| !is_customary_folder(first_part(&dead.link.target)))
        .map(|dead| dead.path.as_str())
        .collect();
    if left_behind.len() < MIN_FILES_LEFT_BEHIND {
        return false;
    }
    let links_into_bundle = linked_files(checker.skill, document).next().is_some();
    let some_came_along = left_behind
        .iter()
        .take(MAX_NAMESAKES_SOUGHT)
        .any(|path| only_namesake(checker.skill, path).is_some());
    !links_into_bundle && !some_came_along
}

/// The fix that points the link at the bundled file `path`. It keeps a variable before the path,
/// and a line number or a fragment after it.
fn relink(link: &PathLink, path: &str) -> Option<Fix> {
    let document = link.document;
    let target = &link.link.target_range;
    let written = &document.text()[target.clone()];
    // A target that has or would need escapes is left for the author to edit.
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+,=".contains(c);
    if written != link.link.target || !path.chars().all(is_plain) {
        return None;
    }
    // A link to another folder's README.md does not mean the README.md that it is written in.
    if path == document.name() {
        return None;
    }
    let old_path = without_line_number(written.split('#').next()?);
    let way_to_skill_folder = match skill_folder_variable(written) {
        Some(variable) => variable.to_owned(),
        None => "../".repeat(document.name().matches('/').count()),
    };
    Some(Fix::replace(
        format!("Link to {path}"),
        &document.source,
        target.start..target.start + old_path.len(),
        format!("{way_to_skill_folder}{path}"),
    ))
}
