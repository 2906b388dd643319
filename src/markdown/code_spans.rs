//! Finds inline code by pairing runs of backticks, as CommonMark does.
//!
//! pulldown-cmark could do this too, but so much of a skill's prose holds a backtick that it would
//! have to parse most of every file.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::blocks::Block;

/// Where each piece of inline code in `blocks` is, with its backticks.
pub(super) fn find(text: &str, blocks: &[Block]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut runs = Vec::new();
    for block in blocks {
        runs.clear();
        find_runs(text, block, &mut runs);
        pair_runs(text, &runs, &mut spans);
    }
    spans
}

/// Adds each unbroken run of backticks in `block` to `runs`.
fn find_runs(text: &str, block: &Block, runs: &mut Vec<Range<usize>>) {
    for position in memchr::memchr_iter(b'`', text[block.range.clone()].as_bytes()) {
        let offset = block.range.start + position;
        match runs.last_mut() {
            Some(run) if run.end == offset => run.end += 1,
            _ => runs.push(offset..offset + 1),
        }
    }
}

/// Adds a span for each run that a later run of the same length closes.
fn pair_runs(text: &str, runs: &[Range<usize>], spans: &mut Vec<Range<usize>>) {
    // Searching again for a length that never closes would make a block full of them quadratic.
    let mut unclosed_lengths = FxHashSet::default();
    let mut remaining = runs;
    while let [run, later @ ..] = remaining {
        remaining = later;
        let opening = without_escaped_backtick(text, run);
        if opening.is_empty() || unclosed_lengths.contains(&opening.len()) {
            continue;
        }
        match later.iter().position(|run| run.len() == opening.len()) {
            Some(closing) => {
                spans.push(opening.start..later[closing].end);
                remaining = &later[closing + 1..];
            }
            None => {
                unclosed_lengths.insert(opening.len());
            }
        }
    }
}

/// The part of `run` that can open a span. An odd number of backslashes escapes its first backtick.
fn without_escaped_backtick(text: &str, run: &Range<usize>) -> Range<usize> {
    let before = &text[..run.start];
    let backslashes = before.len() - before.trim_end_matches('\\').len();
    if backslashes % 2 == 1 {
        run.start + 1..run.end
    } else {
        run.clone()
    }
}
