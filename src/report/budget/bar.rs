//! A bar of a listing against its limit, split by source.

use crate::inspect::{Budget, ListingSource};
use crate::report::line::Line;
use crate::report::tone::Tone;
use crate::text;

/// How the parts of the bar look. They differ in shape too, for a screen without colours.
const BUILT_IN: Shade = Shade("▒", Tone::Dim);
const OWN: [Shade; 3] = [
    Shade("█", Tone::Accent),
    Shade("▓", Tone::Code),
    Shade("▄", Tone::Plain),
];

#[derive(Clone, Copy)]
struct Shade(&'static str, Tone);

struct Part {
    name: String,
    chars: usize,
    shade: Shade,
}

/// The host's own share, the largest sources, and then all others as one. The sizes are those of
/// `budget` and the order is that of `order_of`, so that a source keeps its shade after a cut.
fn parts_of(budget: &Budget, order_of: &Budget) -> Vec<Part> {
    let sizes = budget.sources();
    let sources = order_of.sources();
    let own_count = sources
        .iter()
        .filter(|(source, _)| **source != ListingSource::BuiltIn)
        .count();
    let mut shades = OWN.into_iter();
    let mut parts: Vec<Part> = Vec::new();
    for (source, _) in sources {
        let size = sizes.iter().find(|(other, _)| *other == source);
        let chars = size.map_or(0, |(_, chars)| *chars);
        let shade = match source {
            ListingSource::BuiltIn => Some(BUILT_IN),
            _ => shades.next(),
        };
        if let Some(shade) = shade {
            let name = source.to_string();
            parts.push(Part { name, chars, shade });
        } else if let Some(last) = parts.last_mut() {
            last.name = format!("{} others", own_count + 1 - OWN.len());
            last.chars += chars;
        }
    }
    parts
}

/// The bar in `cells`, and then its figures. It has the scale and the shades of `before`, which is
/// the same listing without any planned cuts.
pub fn bar_with_figures(budget: &Budget, before: &Budget, cells: usize) -> Line {
    let limit = budget.room.chars();
    let scale = before.wanted_chars().max(limit.unwrap_or(0)).max(1);
    let cell_at = |chars: usize| (chars as f64 / scale as f64 * cells as f64).round() as usize;

    let mut shades = Vec::new();
    let mut total = 0;
    for part in parts_of(budget, before) {
        total += part.chars;
        shades.resize(cell_at(total).max(shades.len()), part.shade);
    }
    shades.resize(cells, Shade("░", Tone::Dim));
    if let Some(limit) = limit.filter(|limit| *limit < scale && cells > 0) {
        shades[cell_at(limit).min(cells - 1)] = Shade("┃", Tone::Error);
    }
    let mut bar = Line::default();
    for Shade(glyph, tone) in shades {
        bar = bar.then(glyph, tone);
    }
    bar.then("  ", Tone::Plain).join(figures(budget))
}

fn figures(budget: &Budget) -> Line {
    let Some(limit) = budget.room.chars() else {
        return Line::plain(text::short_count(budget.listing_chars()))
            .then(", no limit", Tone::Dim);
    };
    let wanted = budget.wanted_chars();
    let amounts = format!(
        "{} of {}",
        text::short_count(wanted),
        text::short_count(limit)
    );
    let percent = format!(" ({}%)", wanted * 100 / limit.max(1));
    let tone = if budget.is_over() {
        Tone::Error
    } else {
        Tone::Good
    };
    Line::plain(amounts).then(percent, tone)
}

/// What each shade of the bar stands for, with its size.
pub fn legend(budget: &Budget) -> Line {
    let mut line = Line::default();
    for Part { name, chars, shade } in parts_of(budget, budget) {
        line = line
            .then(shade.0, shade.1)
            .then(format!(" {name} "), Tone::Dim)
            .then(format!("{}  ", text::short_count(chars)), Tone::Plain);
    }
    line
}
