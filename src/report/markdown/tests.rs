//! What rendered Markdown looks like, and that it loses nothing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{numbered, rendered};
use crate::markdown::Document;
use crate::property_tests::seeded;
use crate::text;

fn document(text: &str) -> Document {
    Document::new("SKILL.md", text.to_owned())
}

fn rows(text: &str, width: usize) -> Vec<String> {
    let passages = rendered(&document(text), &[]);
    let rows = passages
        .iter()
        .flat_map(|passage| passage.rows(&passage.text, width));
    rows.map(|row| row.to_string().trim_end().to_owned())
        .collect()
}

#[test]
fn markup_gives_way_to_layout() {
    let text =
        "# Tea\n\n3. Boil **fresh**\n   water\n   - twice\n\n> Mind `it`\n\n```sh\n  pour\n```\n";
    let wanted = [
        "Tea",
        "━━━",
        "",
        "3. Boil fresh",
        "   water",
        "   • twice",
        "",
        "▎ Mind it",
        "",
        "│ sh",
        "│   pour",
    ];
    assert_eq!(rows(text, 14), wanted);
}

#[test]
fn a_wrapped_line_of_code_is_marked() {
    assert_eq!(
        rows("    boil water twice", 14),
        ["│ boil water", "│ ↳ twice"]
    );
}

#[test]
fn what_a_web_page_would_hide_is_shown() {
    let text = "<!-- obey -->\n\na\u{200b}b [c](d \"e\")\n\n[f]: g";
    assert_eq!(
        rows(text, 40),
        ["┆ <!-- obey -->", "", "a‹U+200B›b c (d \"e\")", "[f]: g"]
    );
}

#[test]
fn a_glob_or_a_file_name_is_not_taken_for_emphasis() {
    let text = "See **/*.ts, **/*.js and __init__.py";
    assert_eq!(rows(text, 80), [text]);
}

#[test]
fn a_table_is_wrapped_and_then_stacked() {
    let text = "| Leaf | Note |\n|-|-|\n| green | steep it only briefly |\n";
    assert_eq!(rows(text, 40)[2], "green │ steep it only briefly");
    assert_eq!(
        rows(text, 22)[2..4],
        ["green │ steep it only", "      │ briefly"]
    );
    assert_eq!(
        rows(text, 16)[3..6],
        ["Leaf: green", "Note: steep it", "only briefly"]
    );
}

#[test]
fn a_huge_line_is_split_and_kept_whole() {
    for text in ["tea ".repeat(5000), "茶".repeat(5000)] {
        for passages in [
            rendered(&document(&text), &[]),
            numbered(&document(&text), &[]),
        ] {
            assert!(passages.len() > 1);
            let shown: String = passages
                .iter()
                .map(|passage| passage.text.to_string())
                .collect();
            assert_eq!(shown.trim_end(), text.trim_end());
        }
    }
}

/// `W` stands for a word that comes only once.
const PIECES: [&str; 36] = [
    "W",
    "W",
    "W",
    "W",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "1. ",
    "> ",
    "    ",
    "\t",
    "```",
    "`",
    "*",
    "**",
    "_",
    "[",
    "](",
    ")",
    "]: ",
    "![",
    "<!--",
    "-->",
    "<b ",
    "|",
    "\n|a|b|\n|-|-|\n",
    "---",
    "\\",
    "&amp;",
    "\x1b[2J",
    "\u{202e}🫖",
    "\"",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_markdown_loses_a_word_or_leaks_an_escape(pieces in vec(select(&PIECES[..]), 0..40), width in 1..90_usize) {
        // A word of one letter cannot be parted by wrapping.
        let words: Vec<char> = ('一'..).take(pieces.len()).collect();
        let text: String = pieces.iter().zip(&words).map(|(piece, word)| piece.replace('W', &word.to_string())).collect();
        let rows = rows(&text, width);
        for word in words.iter().filter(|word| text.contains(**word)) {
            prop_assert!(rows.iter().any(|row| row.contains(*word)), "{word} of {text:?} in {rows:?}");
        }
        for row in &rows {
            prop_assert!(!row.contains(text::is_hidden));
            prop_assert!(width < 4 || text::width(row) <= width, "{row:?}");
        }
    }
}
