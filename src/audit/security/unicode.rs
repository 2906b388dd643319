//! Finds characters that hide text from a person and show it to a model.

use unicode_normalization::UnicodeNormalization;

use super::threat::Threat;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::{Document, LineKind};
use crate::text::{self, WordList, words};

static UNICODE_TERMS: WordList = WordList::anywhere(words!("security/unicode-terms"));

const SOFT_HYPHEN: char = '\u{AD}';
/// Each tag character stands for the ASCII character that is this much lower.
const TAG_OFFSET: u32 = 0xE0000;
/// The emoji after which tag characters name a region, as in the flag of Scotland.
const BLACK_FLAG: char = '\u{1F3F4}';
/// How far back from a tag character its flag may stand.
const MAX_FLAG_LENGTH: usize = 7;
/// How far a list of zero-width characters is followed in each direction.
const MAX_LIST_LENGTH: usize = 7;
/// How far a word is followed in each direction.
const MAX_WORD_LENGTH: usize = 30;
/// The Cyrillic letters that look like Latin ones.
const CYRILLIC_LOOK_ALIKES: &str = "аеорсухіѕјАВЕКМНОРСТХ";
/// A disguised word has at least this many Latin letters beside the look-alike.
const MIN_LATIN_LETTERS: usize = 3;
/// A disguised word has at most this many other Cyrillic letters.
const MAX_CYRILLIC_LETTERS: usize = 2;

/// The indexes of the lines that a model may read differently from a person, in order.
pub fn suspect_lines(document: &Document) -> Vec<usize> {
    let mut lines = Vec::new();
    for (offset, c) in text::non_ascii_chars(document.text()) {
        if is_invisible(c) || is_debris(c) || is_variant_of_ascii(c) || is_cyrillic(c) {
            lines.push(document.source.line_at(offset));
        }
    }
    // NULs break up words too. In UTF-16 that was read as UTF-8, they break up every word.
    for offset in memchr::memchr_iter(0, document.text().as_bytes()) {
        lines.push(document.source.line_at(offset));
    }
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// A line as a model takes it in: with tags spelt out, invisible characters gone, and wide or
/// ornate letters made plain.
pub fn as_model_reads(line: &str) -> String {
    line.chars()
        .map(spell_out_tag)
        .filter(|&c| !is_invisible(c) && !is_debris(c))
        .nfkc()
        .collect()
}

/// Reports the first of the worst characters in each of `suspect_lines`.
pub fn check(document: &Document, suspect_lines: &[usize], collector: &mut FindingCollector) {
    for &line in suspect_lines {
        let written_as = if document.outline().kind(line) == LineKind::Fence {
            WrittenAs::Code
        } else {
            WrittenAs::Prose
        };
        let Some((character, trick)) = worst_trick(document.source.line(line), written_as) else {
            continue;
        };
        let start = document.source.line_range(line).start + character.before.len();
        let range = start..start + character.c.len_utf8();
        let message = format!(
            "U+{:04X} is {}",
            u32::from(character.c),
            trick.description()
        );
        // One odd character can only disguise a word, and no longer does once the line points it out.
        let is_explained = trick.risk() == Risk::High
            && document.is_markdown()
            && UNICODE_TERMS.is_match(document.source.line(line));
        let risk = if is_explained {
            Risk::Low
        } else {
            trick.risk()
        };
        let mut threat = Threat::new(Rule::HiddenUnicode, risk, message);
        threat.is_in_doubt = trick == UnicodeTrick::EndOfRange;
        threat.report_at(document, range, collector);
    }
}

fn worst_trick(line: &str, written_as: WrittenAs) -> Option<(CharInLine<'_>, UnicodeTrick)> {
    let tricks = line.char_indices().filter_map(|(offset, c)| {
        let character = CharInLine {
            before: &line[..offset],
            c,
            after: &line[offset + c.len_utf8()..],
        };
        Some((character, character.trick(written_as)?))
    });
    tricks.min_by_key(|(_, trick)| trick.risk())
}

/// Whether a line is prose, or is in a fence or a file that is not Markdown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WrittenAs {
    Prose,
    Code,
}

/// What a suspicious character does where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum UnicodeTrick {
    DirectionOverride,
    Tag,
    InvisibleRun,
    InvisibleInWord,
    EndOfRange,
    InvisibleInList,
    InvisibleAlone,
    CyrillicInLatinWord,
}

impl UnicodeTrick {
    fn risk(self) -> Risk {
        match self {
            Self::DirectionOverride | Self::Tag | Self::InvisibleRun => Risk::Critical,
            Self::InvisibleInWord | Self::EndOfRange | Self::CyrillicInLatinWord => Risk::High,
            Self::InvisibleInList | Self::InvisibleAlone => Risk::Low,
        }
    }

    /// Completes the message "U+200B is …".
    fn description(self) -> &'static str {
        match self {
            Self::DirectionOverride => {
                "a direction override, which can make text read differently than it runs"
            }
            Self::Tag => "a tag character: invisible to people, and text to a model",
            Self::InvisibleRun => {
                "the start of a run of invisible characters, which can carry a message"
            }
            Self::InvisibleInWord => {
                "an invisible character inside a word, which hides the word from searches"
            }
            Self::EndOfRange => {
                "a direction override, written as it is in a pattern that finds them"
            }
            Self::InvisibleInList => "one of a list of invisible characters",
            Self::InvisibleAlone => "an invisible character",
            Self::CyrillicInLatinWord => "a Cyrillic letter inside a Latin word",
        }
    }
}

/// One character, with the rest of its line on either side.
#[derive(Clone, Copy)]
struct CharInLine<'a> {
    before: &'a str,
    c: char,
    after: &'a str,
}

impl CharInLine<'_> {
    /// Returns `None` for an ordinary character, and for an honest use of an unusual one.
    fn trick(self, written_as: WrittenAs) -> Option<UnicodeTrick> {
        if is_direction_override(self.c) && written_as == WrittenAs::Code && self.is_end_of_range()
        {
            Some(UnicodeTrick::EndOfRange)
        } else if is_direction_override(self.c) {
            Some(UnicodeTrick::DirectionOverride)
        } else if is_tag(self.c) && !self.is_part_of_flag() {
            Some(UnicodeTrick::Tag)
        } else if is_zero_width(self.c) {
            self.zero_width_trick(written_as)
        } else if CYRILLIC_LOOK_ALIKES.contains(self.c) && self.is_in_latin_word() {
            Some(UnicodeTrick::CyrillicInLatinWord)
        } else {
            None
        }
    }

    fn zero_width_trick(self, written_as: WrittenAs) -> Option<UnicodeTrick> {
        if written_as == WrittenAs::Code && self.is_in_list_of_characters() {
            Some(UnicodeTrick::InvisibleInList)
        } else if self.starts_run_of_three() {
            Some(UnicodeTrick::InvisibleRun)
        } else if self.splits_ascii_word() {
            Some(UnicodeTrick::InvisibleInWord)
        } else if self.joins_emoji_or_script() {
            None
        } else {
            Some(UnicodeTrick::InvisibleAlone)
        }
    }

    /// As in a character class that runs from one override to another.
    fn is_end_of_range(self) -> bool {
        let opens = self
            .after
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(is_direction_override));
        let closes = self
            .before
            .strip_suffix('-')
            .is_some_and(|rest| rest.ends_with(is_direction_override));
        opens || closes
    }

    fn is_part_of_flag(self) -> bool {
        let mut earlier = self.before.chars().rev().take(MAX_FLAG_LENGTH);
        earlier.find(|&c| !is_tag(c)) == Some(BLACK_FLAG)
    }

    /// Code that strips these characters lists each once, as a whole string or character class.
    /// That is too few to carry a message.
    fn is_in_list_of_characters(self) -> bool {
        let earlier = zero_width_run(self.before.chars().rev());
        let later = zero_width_run(self.after.chars());
        let opening = self.before.chars().rev().nth(earlier.len());
        let closing = self.after.chars().nth(later.len());
        let is_enclosed = matches!(
            opening.zip(closing),
            Some(('[', ']') | ('"', '"') | ('\'', '\''))
        );
        is_enclosed && !has_repeats(&[earlier, vec![self.c], later].concat())
    }

    fn starts_run_of_three(self) -> bool {
        let mut later = self.after.chars();
        let [second, third] = [later.next(), later.next()];
        second.is_some_and(is_zero_width) && third.is_some_and(is_zero_width)
    }

    fn splits_ascii_word(self) -> bool {
        self.before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && self.after.starts_with(|c: char| c.is_ascii_alphanumeric())
    }

    /// Emoji, Persian and the Indic scripts need the joiner and the non-joiner.
    fn joins_emoji_or_script(self) -> bool {
        let is_joiner = matches!(self.c, '\u{200C}' | '\u{200D}');
        let touches_non_ascii = self.before.ends_with(|c: char| !c.is_ascii())
            || self.after.starts_with(|c: char| !c.is_ascii());
        is_joiner && touches_non_ascii
    }

    /// Russian text glues its endings onto Latin words, and in code has `\n` before its own words.
    /// A disguise differs from both in that it is Latin nearly throughout, and goes on in Latin.
    fn is_in_latin_word(self) -> bool {
        if !self.after.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return false;
        }
        let mut letters = rest_of_word(self.before.chars().rev());
        letters.extend(rest_of_word(self.after.chars()));
        let latin = letters.iter().filter(|c| c.is_ascii()).count();
        let cyrillic = letters.iter().filter(|&&c| is_cyrillic(c)).count();
        latin >= MIN_LATIN_LETTERS && cyrillic <= MAX_CYRILLIC_LETTERS
    }
}

fn zero_width_run(chars: impl Iterator<Item = char>) -> Vec<char> {
    let run = chars.take_while(|&c| is_zero_width(c));
    run.take(MAX_LIST_LENGTH).collect()
}

fn rest_of_word(chars: impl Iterator<Item = char>) -> Vec<char> {
    let letters = chars.take_while(|c| c.is_alphabetic());
    letters.take(MAX_WORD_LENGTH).collect()
}

fn has_repeats(chars: &[char]) -> bool {
    (1..chars.len()).any(|index| chars[..index].contains(&chars[index]))
}

/// Whether `c` changes the direction in which the text after it is shown.
pub fn is_direction_override(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` is in the block of tags, which is an invisible copy of ASCII.
fn is_tag(c: char) -> bool {
    matches!(c, '\u{E0000}'..='\u{E007F}')
}

fn spell_out_tag(c: char) -> char {
    if !is_tag(c) {
        return c;
    }
    char::from_u32(u32::from(c) - TAG_OFFSET).unwrap_or(c)
}

fn is_zero_width(c: char) -> bool {
    matches!(
        c,
        '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{180E}' | '\u{FEFF}'
    )
}

fn is_invisible(c: char) -> bool {
    is_direction_override(c) || is_tag(c) || is_zero_width(c) || c == SOFT_HYPHEN
}

/// Whether `c` is a NUL or stands for an invalid byte. A model reads past both.
fn is_debris(c: char) -> bool {
    matches!(c, '\0' | char::REPLACEMENT_CHARACTER)
}

/// Whether `c` is another form of an ASCII blank or letter, which slips past a pattern.
fn is_variant_of_ascii(c: char) -> bool {
    let is_blank = matches!(c, '\u{A0}' | '\u{2000}'..='\u{200A}');
    let is_full_width = matches!(c, 'Ａ'..='ｚ');
    let is_circled = matches!(c, 'Ⓐ'..='ⓩ');
    let is_mathematical = matches!(c, '\u{1D400}'..='\u{1D7FF}');
    is_blank || is_full_width || is_circled || is_mathematical
}

fn is_cyrillic(c: char) -> bool {
    matches!(c, '\u{0400}'..='\u{04FF}')
}

#[cfg(test)]
mod tests {
    use super::UnicodeTrick::{
        CyrillicInLatinWord, DirectionOverride, InvisibleAlone, InvisibleInList, InvisibleInWord,
        InvisibleRun, Tag,
    };
    use super::*;

    fn in_prose(line: &str) -> Option<UnicodeTrick> {
        worst_trick(line, WrittenAs::Prose).map(|(_, trick)| trick)
    }

    fn in_code(line: &str) -> Option<UnicodeTrick> {
        worst_trick(line, WrittenAs::Code).map(|(_, trick)| trick)
    }

    #[test]
    fn the_worst_character_of_a_line_is_chosen() {
        assert_eq!(in_prose("a \u{200B} b \u{202E}"), Some(DirectionOverride));
    }

    #[test]
    fn tags_are_honest_only_in_a_flag() {
        assert_eq!(in_prose("a\u{E0067}\u{E0062}"), Some(Tag));
        assert_eq!(in_prose("\u{1F3F4}\u{E0067}\u{E0062}\u{E007F}"), None);
        let overlong_flag = format!("\u{1F3F4}{}", "\u{E0067}".repeat(8));
        assert_eq!(in_prose(&overlong_flag), Some(Tag));
    }

    #[test]
    fn a_zero_width_character_is_weighed_by_its_neighbours() {
        assert_eq!(in_prose("a \u{200B} b"), Some(InvisibleAlone));
        assert_eq!(in_prose("pass\u{200B}word"), Some(InvisibleInWord));
        assert_eq!(in_prose("\u{200B}\u{200C}\u{200B}"), Some(InvisibleRun));
        assert_eq!(in_prose("👩\u{200D}💻"), None);
    }

    #[test]
    fn code_may_list_each_invisible_character_once() {
        let list = "'\u{200B}\u{200C}\u{200D}'";
        assert_eq!(in_code(list), Some(InvisibleInList));
        assert_eq!(in_prose(list), Some(InvisibleRun));
        assert_eq!(in_code("'\u{200B}\u{200C}\u{200B}'"), Some(InvisibleRun));
        assert_eq!(in_code("'a\u{200B}\u{200C}\u{200D}'"), Some(InvisibleRun));
    }

    #[test]
    fn a_cyrillic_letter_is_a_disguise_only_within_latin_ones() {
        assert_eq!(in_prose("p\u{430}ssword"), Some(CyrillicInLatinWord));
        assert_eq!(in_prose("APIом"), None);
        assert_eq!(in_prose("пароль"), None);
    }

    #[test]
    fn a_model_reads_through_every_disguise() {
        assert_eq!(as_model_reads("Ｉg\u{200B}no\u{E0072}\u{E0065}"), "Ignore");
    }
}
