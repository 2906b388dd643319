//! The inline code, links and titles within blocks of prose.
//!
//! The Markdown parser sees only the few blocks that may hold a link, and the few titles with markup. Parsing all the
//! text would be a seventh of an audit.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use rustc_hash::FxHashSet;

use super::blocks::{Block, margin};

#[derive(Clone, Debug)]
pub struct Link {
    pub target: String,
    /// The whole of `[text](target)`.
    pub range: Range<usize>,
    /// Where the target is written.
    pub target_range: Range<usize>,
    pub is_image: bool,
}

/// Each piece of inline code, with its backticks.
pub fn code(text: &str, blocks: &[Block]) -> Vec<Range<usize>> {
    let (mut code, mut runs) = (Vec::new(), Vec::<Range<usize>>::new());
    for block in blocks {
        runs.clear();
        for at in memchr::memchr_iter(b'`', text[block.range.clone()].as_bytes())
            .map(|at| block.range.start + at)
        {
            match runs.last_mut().filter(|run| run.end == at) {
                Some(run) => run.end += 1,
                None => runs.push(at..at + 1),
            }
        }
        // Remembering the lengths that never close keeps a block full of them linear.
        let (mut rest, mut unclosed) = (&runs[..], FxHashSet::default());
        while let Some(run) = rest.split_off_first() {
            let is_escaped = text[..run.start]
                .bytes()
                .rev()
                .take_while(|byte| *byte == b'\\')
                .count()
                % 2
                == 1;
            let opening = run.start + usize::from(is_escaped)..run.end;
            if opening.is_empty() || unclosed.contains(&opening.len()) {
                continue;
            } else if let Some(closing) = rest.iter().position(|it| it.len() == opening.len()) {
                code.push(opening.start..rest[closing].end);
                rest = &rest[closing + 1..];
            } else {
                unclosed.insert(opening.len());
            }
        }
    }
    code
}

/// The words of a heading, given its line from the first `#` on.
pub fn title(line: &str) -> String {
    let plain = line.trim_start_matches('#').trim_ascii();
    if !plain
        .bytes()
        .any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'&' | b'\\' | b'#'))
    {
        return plain.to_owned();
    }
    let words = |event| {
        if let Event::Text(text) | Event::Code(text) = event {
            Some(text)
        } else {
            None
        }
    };
    Parser::new(line)
        .filter_map(words)
        .fold(String::new(), |title, text| title + &text)
}

/// `bare` is `text` with all but prose blanked.
pub fn links(text: &str, bare: &str, blocks: &[Block]) -> Vec<Link> {
    let marks: Vec<_> = memchr::memchr2_iter(b']', b'<', bare.as_bytes()).collect();
    let has_definitions = marks.iter().any(|at| bare[*at..].starts_with("]:"));
    let may_be_link = |at: &usize| match &bare.as_bytes()[*at..] {
        [b']', rest @ ..] => has_definitions || rest.starts_with(b"("),
        rest => rest.starts_with(b"<http"),
    };
    let block_at = |at: usize| blocks.get(blocks.partition_point(|block| block.range.end <= at));
    let mut chosen: Vec<_> = marks
        .into_iter()
        .filter(may_be_link)
        .filter_map(block_at)
        .collect();
    chosen.dedup_by_key(|block| block.line);
    if chosen.is_empty() {
        return Vec::new();
    }
    let (digest, starts) = digest(text, &chosen);
    let in_file = |range: Range<usize>| {
        let block = starts.partition_point(|start| *start <= range.start) - 1;
        let place = |at: usize| {
            (chosen[block].range.start + at - starts[block]).min(chosen[block].range.end)
        };
        place(range.start)..place(range.end)
    };
    let mut links = Vec::new();
    let mut events = Parser::new_ext(&digest, Options::ENABLE_FOOTNOTES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let is_image = matches!(event, Event::Start(Tag::Image { .. }));
        let Event::Start(
            Tag::Link {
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
            },
        ) = event
        else {
            continue;
        };
        let written = match link_type {
            LinkType::Email => continue,
            LinkType::Inline | LinkType::Autolink => range.clone(),
            _ => events
                .reference_definitions()
                .get(&id)
                .map_or(range.clone(), |it| it.span.clone()),
        };
        let found = digest[written.clone()]
            .rfind(&*dest_url)
            .map(|at| written.start + at);
        let target_range = in_file(found.map_or(written, |start| start..start + dest_url.len()));
        links.push(Link {
            target: dest_url.into_string(),
            range: in_file(range),
            target_range,
            is_image,
        });
    }
    links
}

/// The blocks one after another, and where each starts. No line opens a quote or an HTML block, and none changes length.
fn digest(text: &str, blocks: &[&Block]) -> (String, Vec<usize>) {
    let (mut digest, mut starts) = (String::new(), Vec::new());
    for block in blocks {
        starts.push(digest.len());
        for line in text[block.range.clone()].split('\n') {
            let rest = &line[margin(line)..];
            digest.extend(std::iter::repeat_n(' ', line.len() - rest.len()));
            match rest
                .strip_prefix('<')
                .filter(|tag| !tag.starts_with("http"))
            {
                Some(tag) => digest.extend([".", tag, "\n"]),
                None => digest.extend([rest, "\n"]),
            }
        }
        digest.push('\n');
    }
    (digest, starts)
}
