//! Finds the links and images in prose.
//!
//! pulldown-cmark parses each passage that may hold one. It sees one passage at a time, so the
//! `[label]: target` definitions of the whole document are gathered first, and it is told about
//! them through its callback for references that it cannot resolve.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag};
use rustc_hash::FxHashMap;

use super::blocks::Block;
use super::passages;
use crate::text::Source;

/// Without footnotes, `[^1]: word` would define a link.
const OPTIONS: Options = Options::ENABLE_FOOTNOTES;

/// How many bytes of targets the references of even the shortest document may copy.
const MIN_REFERENCE_BUDGET: usize = 100_000;

/// How far from the end of a link its target is looked for. Images can nest without limit, so
/// searching the whole of each would take quadratic time.
const MAX_BYTES_AFTER_TARGET: usize = 1000;

/// A link or an image.
#[derive(Clone, Debug)]
pub struct Link {
    /// Where it leads, with escapes resolved.
    pub target: String,
    /// Where the whole of `[text](target)` or `[text][label]` is.
    pub range: Range<usize>,
    /// Where the target is written. For a reference, that is in its definition.
    pub target_range: Range<usize>,
    pub is_image: bool,
}

/// The links in `blocks`, in order. `bare` is the text with everything but prose blanked.
pub(super) fn find(source: &Source, bare: &str, blocks: &[Block]) -> Vec<Link> {
    let definitions = LinkDefinitions::gather(source, bare, blocks);
    let mut finder = LinkFinder {
        text: &source.text,
        definitions: &definitions,
        reference_budget: source.text.len().max(MIN_REFERENCE_BUDGET),
        links: Vec::new(),
    };
    for block in blocks {
        if may_hold_link(&bare[block.range.clone()], &definitions) {
            for passage in passages::split(source, block) {
                finder.read_passage(passage);
            }
        }
    }
    finder.links
}

/// Few blocks pass this test, and the others are never parsed.
fn may_hold_link(prose: &str, definitions: &LinkDefinitions) -> bool {
    if memchr::memchr2(b']', b'<', prose.as_bytes()).is_none() {
        return false;
    }
    let may_hold_reference = !definitions.by_label.is_empty() && prose.contains(']');
    may_hold_reference || prose.contains("](") || prose.contains("<http")
}

/// Where a link leads, and where in the file that is written.
#[derive(Clone)]
struct Destination {
    target: String,
    range: Range<usize>,
}

impl Destination {
    /// Finds `target` in `written`, the link or definition that holds it. A target with escapes
    /// is not there as it stands, and is given the whole range.
    fn locate(target: &str, text: &str, written: Range<usize>) -> Self {
        let reach = target.len() + MAX_BYTES_AFTER_TARGET;
        let earliest = text.floor_char_boundary(written.end.saturating_sub(reach));
        let from = written.start.max(earliest);
        let searched = &text[from..written.end];
        // The link's title may repeat the target, and comes after it.
        let mut positions = searched
            .rmatch_indices(target)
            .map(|(position, _)| position);
        let position = positions.find(|position| opens_target(&searched[..*position]));
        let range = match position.or_else(|| searched.rfind(target)) {
            Some(position) => from + position..from + position + target.len(),
            None => written,
        };
        Self {
            target: target.to_owned(),
            range,
        }
    }
}

/// Whether a target comes right after `before`, in a link or in a definition.
fn opens_target(before: &str) -> bool {
    let before = before.strip_suffix('<').unwrap_or(before);
    let before = before.strip_suffix(' ').unwrap_or(before);
    before.ends_with("](") || before.ends_with("]:")
}

/// The `[label]: target` definitions of a document.
#[derive(Default)]
struct LinkDefinitions {
    /// The labels are in lower case.
    by_label: FxHashMap<String, Destination>,
}

impl LinkDefinitions {
    fn gather(source: &Source, bare: &str, blocks: &[Block]) -> Self {
        let mut definitions = Self::default();
        if !bare.contains("]:") {
            return definitions;
        }
        for block in blocks {
            if bare[block.range.clone()].contains("]:") {
                for passage in passages::split(source, block) {
                    definitions.read_passage(&source.text, passage);
                }
            }
        }
        definitions
    }

    /// The first definition of a label wins.
    fn read_passage(&mut self, text: &str, passage: Range<usize>) {
        let parser = Parser::new_ext(&text[passage.clone()], OPTIONS);
        for (label, definition) in parser.reference_definitions().iter() {
            let written = range_in_file(&passage, &definition.span);
            self.by_label
                .entry(label.to_lowercase())
                .or_insert_with(|| Destination::locate(&definition.dest, text, written));
        }
    }

    fn get(&self, label: &str) -> Option<&Destination> {
        self.by_label.get(&label.to_lowercase())
    }
}

/// Collects the links of one document, passage by passage.
struct LinkFinder<'a> {
    text: &'a str,
    definitions: &'a LinkDefinitions,
    /// How many more bytes references may copy from their definitions. Without a limit, many
    /// references to one long target would exhaust memory.
    reference_budget: usize,
    links: Vec<Link>,
}

impl LinkFinder<'_> {
    fn read_passage(&mut self, passage: Range<usize>) {
        let definitions = self.definitions;
        // The parser only needs to learn that the label is defined. `resolve` supplies the target.
        let accept_defined_label = |link: BrokenLink| {
            definitions.get(&link.reference)?;
            Some((CowStr::from(""), CowStr::from("")))
        };
        let parser = Parser::new_with_broken_link_callback(
            &self.text[passage.clone()],
            OPTIONS,
            Some(accept_defined_label),
        );
        for (event, range) in parser.into_offset_iter() {
            if let Event::Start(tag) = event {
                self.add_if_link(&tag, range_in_file(&passage, &range));
            }
        }
    }

    fn add_if_link(&mut self, tag: &Tag, range: Range<usize>) {
        let (Tag::Link {
            link_type,
            dest_url,
            id,
            ..
        }
        | Tag::Image {
            link_type,
            dest_url,
            id,
            ..
        }) = tag
        else {
            return;
        };
        let destination = match link_type {
            LinkType::Email => None,
            LinkType::Inline | LinkType::Autolink => {
                Some(Destination::locate(dest_url, self.text, range.clone()))
            }
            _ => self.resolve(id),
        };
        if let Some(destination) = destination {
            self.links.push(Link {
                target: destination.target,
                range,
                target_range: destination.range,
                is_image: matches!(tag, Tag::Image { .. }),
            });
        }
    }

    /// Where a reference to `label` leads, as long as the budget lasts.
    fn resolve(&mut self, label: &str) -> Option<Destination> {
        if self.reference_budget == 0 {
            return None;
        }
        let destination = self.definitions.get(label)?;
        self.reference_budget = self
            .reference_budget
            .saturating_sub(destination.target.len());
        Some(destination.clone())
    }
}

/// Turns a range within `passage` into one within the file.
fn range_in_file(passage: &Range<usize>, range: &Range<usize>) -> Range<usize> {
    passage.start + range.start..passage.start + range.end
}
