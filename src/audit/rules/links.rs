//! Markdown links that lead nowhere.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::anchors::{self, Anchors};
use super::reach::Reach;
use super::resolve::{Resolution, Resolver, Target, join, linked_files};
use crate::audit::reading::is_in_quotes;
use crate::finding::{Finding, FindingCollector, Fix, Rule, Severity};
use crate::markdown::{Document, Link};
use crate::skill::Skill;
use crate::text::Pattern;

pub const BUNDLE_FOLDERS: [&str; 7] = [
    "references",
    "reference",
    "scripts",
    "assets",
    "templates",
    "examples",
    "resources",
];

/// The Markdown whose paths are meant to be followed. In templates and samples they belong to some other place.
pub fn instructions<'a>(
    skill: &'a Skill,
    reach: &'a [Reach],
) -> impl Iterator<Item = &'a Document> {
    static SAMPLE: Pattern = Pattern::new(
        r"(?i)(?:^|/)(?:assets|examples?|samples?|fixtures?|tests?|evals?|expected[_-]outputs?|vendor|dist)/|template|(?:^|/)(?:example|sample)[^/]*$|[_-](?:example|sample)(?:s?\.md$|[_-][^/]*$)|(?:^|/)changelog",
    );
    let bundled = skill
        .bundle
        .files
        .iter()
        .zip(reach)
        .filter(|(file, reach)| **reach != Reach::Convention && !SAMPLE.is_match(&file.name));
    std::iter::once(&*skill.main).chain(
        bundled
            .filter_map(|(file, _)| file.document())
            .filter(|document| document.is_markdown()),
    )
}

/// Returns the paths that it reported, so that a mention of one is not reported again.
pub fn check(
    skill: &Skill,
    reach: &[Reach],
    resolver: &mut Resolver,
    out: &mut FindingCollector,
) -> FxHashSet<String> {
    let mut reported = FxHashSet::default();
    let mut anchors: FxHashMap<&str, Anchors> = FxHashMap::default();
    for document in instructions(skill, reach) {
        let (mut last_definition, mut dead_anchors, mut dead_links) =
            (FxHashSet::default(), Vec::new(), Vec::new());
        for link in document
            .outline
            .links
            .iter()
            .filter(|link| last_definition.insert(link.target_range.start))
        {
            let Some(target) = Target::of(&link.target) else {
                continue;
            };
            let name = target.seen_from(document);
            match resolver.resolve(&name) {
                Resolution::Found => {
                    if let (Some(fragment), Some(linked)) = (
                        &target.fragment,
                        skill.document(&name).filter(|it| it.is_markdown()),
                    ) && !anchors
                        .entry(linked.name())
                        .or_insert_with(|| Anchors::of(linked))
                        .has(fragment)
                        && !is_illustration(document, link)
                    {
                        dead_anchors.push((link, linked, fragment.clone()));
                    }
                    continue;
                }
                Resolution::WrongCase(spelling) => {
                    wrong_case(document, link.target_range.clone(), &name, &spelling, out)
                }
                _ if is_illustration(document, link) => continue,
                // An agent resolves every path from the skill's folder, whichever file it is written in.
                _ if resolver.resolve(&join("", &target.path)) == Resolution::Found => continue,
                Resolution::MissingOutside => {
                    let message = format!("{} leaves the skill, and nothing is there", target.path);
                    out.report_at(
                        Rule::DeadOutsideLink,
                        &document.source,
                        link.target_range.clone(),
                        message,
                        "Correct the path, bundle the file, or link to its URL.",
                    );
                }
                // Without an extension, and in no folder that a skill would have, it is a page of some site.
                Resolution::Missing if is_page(skill, &target.path) => continue,
                Resolution::Missing if is_in_a_project(skill, &name) => continue,
                Resolution::Missing if resolver.exists_above(&join("", &target.path)) => continue,
                Resolution::Missing => dead_links.push((link, name.clone())),
            }
            reported.insert(name);
        }
        let severity = is_borrowed(skill, document, &dead_links).then_some(Severity::Note);
        dead_links
            .iter()
            .for_each(|(link, name)| dead_link(skill, document, link, name, severity, out));
        // A reference with this many was pasted together from a site's pages, and nobody will mend them.
        let is_pasted = dead_anchors.len() > 10 && !std::ptr::eq(document, &*skill.main);
        let severity = if is_pasted {
            Severity::Note
        } else {
            Severity::Warning
        };
        for (link, linked, fragment) in dead_anchors {
            dead_anchor(document, link, linked, &fragment, severity, out);
        }
    }
    reported
}

/// Whether a long reference is another project's page, copied whole: it links to several of that project's files, none of
/// which came along, and to nothing of this skill's.
fn is_borrowed(skill: &Skill, document: &Document, dead_links: &[(&Link, String)]) -> bool {
    let is_foreign =
        |link: &Link| !BUNDLE_FOLDERS.contains(&link.target.split('/').next().unwrap_or_default());
    let names: FxHashSet<_> = dead_links
        .iter()
        .filter(|(link, _)| is_foreign(link))
        .map(|(_, name)| &**name)
        .collect();
    names.len() >= 3
        && document.source.line_count() >= 100
        && !std::ptr::eq(document, &*skill.main)
        && linked_files(skill, document).next().is_none()
        && names
            .iter()
            .take(20)
            .all(|name| same_name_elsewhere(skill, name).is_none())
}

fn is_page(skill: &Skill, path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    !path.contains('.')
        && !path.ends_with('/')
        && !BUNDLE_FOLDERS.contains(&top)
        && skill.bundle.below(top).is_empty()
}

/// `.github/` and its like belong to the project that the skill is used in.
fn is_in_a_project(skill: &Skill, name: &str) -> bool {
    name.split_once('/')
        .is_some_and(|(top, _)| top.starts_with('.') && skill.bundle.below(top).is_empty())
}

/// Whether the link only shows what a link looks like.
fn is_illustration(document: &Document, link: &Link) -> bool {
    static STOCK_NAME: Pattern = Pattern::new(
        r"(?i)^(?:\./)?(?:(?:foo|bar|url|link|file|filename|path|page|image|img|x+|name|other|your[\w-]*|some[\w-]*)\.\w+|(?:relative/)?path/\w+(?:\.\w+)?)$|NNN|YYYY|XXX",
    );
    static FOR_EXAMPLE: Pattern =
        Pattern::new(r"(?i)(?:e\.g\.|for example|such as|like|example:|syntax:?|format:)[\s,:*]*$");
    let (before, _) = document.source.context(&link.range, 200);
    let is_notation = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']');
    STOCK_NAME.is_match(&link.target)
        || FOR_EXAMPLE.is_match(before)
        || is_in_quotes(before)
        || is_notation
}

fn dead_link(
    skill: &Skill,
    document: &Document,
    link: &Link,
    name: &str,
    severity: Option<Severity>,
    out: &mut FindingCollector,
) {
    let rule = if link.is_image {
        Rule::DeadImage
    } else {
        Rule::DeadLink
    };
    let moved = same_name_elsewhere(skill, name);
    let repair = moved.map_or("Add the file, or remove the link.".to_owned(), |moved| {
        format!("Link to {moved}.")
    });
    let written = &document.text()[link.target_range.clone()];
    let path = link.target_range.start
        ..link.target_range.start + written.find('#').unwrap_or(written.len());
    let fix = || {
        let up = "../".repeat(document.name().matches('/').count());
        moved
            .filter(|moved| written == link.target && !moved.contains(' '))
            .map(|moved| {
                Fix::replace(
                    format!("Link to {moved}"),
                    &document.source,
                    path,
                    format!("{up}{moved}"),
                )
            })
    };
    let finding = Finding::new(
        rule,
        document.name(),
        format!("{name} does not exist"),
        repair,
    );
    let finding = Finding {
        severity: severity.unwrap_or(finding.severity),
        ..finding
    };
    out.report_finding_at(finding, &document.source, link.target_range.clone())
        .with_lazy_fix(fix);
}

/// The one bundled file with the same base name.
pub fn same_name_elsewhere<'a>(skill: &'a Skill, name: &str) -> Option<&'a str> {
    let base = name.rsplit('/').next().unwrap_or(name);
    let mut same = skill
        .bundle
        .files
        .iter()
        .take(500)
        .filter(|file| file.base_name() == base);
    same.next()
        .filter(|_| same.next().is_none())
        .map(|file| file.name.as_str())
}

/// `range` holds the path as written, which ends in `name` or in part of it.
pub fn wrong_case(
    document: &Document,
    range: Range<usize>,
    name: &str,
    spelling: &str,
    out: &mut FindingCollector,
) {
    let written = &document.text()[range.clone()];
    let corrected = name.split('/').zip(spelling.split('/')).fold(
        written.to_owned(),
        |text, (wrong, right)| {
            text.split('/')
                .map(|part| {
                    part.strip_prefix(wrong)
                        .filter(|rest| rest.is_empty() || rest.starts_with('#'))
                        .map_or(part.to_owned(), |rest| format!("{right}{rest}"))
                })
                .collect::<Vec<_>>()
                .join("/")
        },
    );
    let fix = || {
        (corrected != written).then(|| {
            Fix::replace(
                format!("Write {spelling}"),
                &document.source,
                range.clone(),
                &*corrected,
            )
        })
    };
    let message = format!(
        "{name} is spelt {spelling} on disk, so it is not found where file names are case-sensitive"
    );
    out.report_at(
        Rule::WrongCase,
        &document.source,
        range.clone(),
        message,
        format!("Write {spelling}."),
    )
    .with_lazy_fix(fix);
}

fn dead_anchor(
    document: &Document,
    link: &Link,
    linked: &Document,
    fragment: &str,
    severity: Severity,
    out: &mut FindingCollector,
) {
    let written = &document.text()[link.target_range.clone()];
    let fix = || {
        let (anchor, hash) = (
            anchors::nearest(linked, fragment)?,
            written.find('#').filter(|_| written == link.target)?,
        );
        Some(Fix::replace(
            format!("Link to #{anchor}"),
            &document.source,
            link.target_range.start + hash + 1..link.target_range.end,
            anchor,
        ))
    };
    let message = format!("{} has no heading for #{fragment}", linked.name());
    let finding = Finding::new(
        Rule::DeadAnchor,
        document.name(),
        message,
        "Link to a heading that exists, or drop the link.",
    );
    out.report_finding_at(
        Finding {
            severity,
            ..finding
        },
        &document.source,
        link.target_range.clone(),
    )
    .with_lazy_fix(fix);
}
