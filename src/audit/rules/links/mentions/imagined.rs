//! The signs that a mentioned file is not supposed to exist.

use std::ops::Range;

use super::mention::PathMention;
use crate::audit::paths::placeholder::has_number_blank;
use crate::audit::quotes::is_in_quotes;
use crate::markdown::Document;
use crate::text::{Pattern, WordList, words};

/// How many bytes of the line after a path are read.
const CONTEXT_BYTES: usize = 120;

/// An item with this many bytes before its path speaks for itself, whatever introduces its list.
const SELF_CONTAINED_ITEM: usize = 80;

static IMAGINING_WORDS: WordList = WordList::whole(words!("rules/imagining-words"));

/// Whether the text says that the file is an example, is yet to be made, or may be absent.
pub fn is_imagined(mention: &PathMention) -> bool {
    let sentence = mention.sentence_so_far();
    is_imagined_by_itself(mention)
        || (!sends_reader_there(sentence) && is_in_imagined_list(mention, sentence))
}

/// The same, but whatever introduces its list has no say.
pub fn is_imagined_by_itself(mention: &PathMention) -> bool {
    if has_stock_name(&mention.path) || is_said_to_be_optional(mention) {
        return true;
    }
    let sentence = mention.sentence_so_far();
    if sends_reader_there(sentence) {
        return false;
    }
    IMAGINING_WORDS.is_match(sentence)
        || is_labelled_as_example(sentence)
        || is_quoted(mention, sentence)
}

/// Whether nothing says that the path at `range`, which starts from a known folder, is imagined.
pub fn is_meant_in_earnest(document: &Document, range: &Range<usize>) -> bool {
    let before_path =
        document.text()[..range.start].trim_end_matches(|c: char| c.is_ascii_graphic() && c != '`');
    !is_imagined(&PathMention {
        document,
        range: before_path.len()..range.end,
        path: format!("/{}", &document.text()[range.clone()]),
        is_anchored: true,
    })
}

/// Whether the name is one that writers make up, or is that of a file which is never shipped.
fn has_stock_name(path: &str) -> bool {
    static STOCK_NAME: Pattern = Pattern::new(concat!(
        r"(?i)/(?:foo|bar|baz|x+|y|n|file\d?|filename|name|example|topic)\.\w+$",
        r"|/(?:your|my[_-]|some)[\w-]*\.\w+$",
        r"|/\.env$",
        r"|NNN|YYYY|XXX",
        // Scripts are not named in capitals.
        r"|(?-i:/[A-Z_]+\.(?:py|sh|js)$)",
    ));
    STOCK_NAME.is_match(path) || has_number_blank(path)
}

/// Whether words such as "if it exists" follow the path closely, in the same sentence.
fn is_said_to_be_optional(mention: &PathMention) -> bool {
    static MAY_BE_ABSENT: Pattern = Pattern::new(concat!(
        r"(?i)^[^.]{0,40}\b(?:",
        // It may not be there.
        r"if (?:it |one |this file )?(?:exists|present|available)|optional|does not exist",
        // It is made later.
        r"|to be (?:created|written)|coming soon|planned|generated|is created|gitignored",
        // It is in the user's project.
        r"|in your|in the (?:project|repo\w*|target)",
        r")\b",
    ));
    let source = &mention.document.source;
    let (_, after) = source.context(&mention.range, CONTEXT_BYTES);
    MAY_BE_ABSENT.is_match(after)
}

/// Whether a word such as "see" or "run" comes right before the path, and is meant in earnest.
/// This outweighs whatever else the sentence says.
fn sends_reader_there(sentence: &str) -> bool {
    static SENDS: Pattern = Pattern::new(
        r"(?i)\b(?:see|read|consult|refer to|load|follow|per|run|use|using|from|in|python3?|bash|sh|node)\b[\s:*`(\[]*$",
    );
    SENDS.is_match(sentence) && !sentence.contains("e.g") && !is_in_quotes(sentence)
}

/// Whether "example" comes right before the path, or opens the sentence with a colon.
fn is_labelled_as_example(sentence: &str) -> bool {
    static EXAMPLE_LABEL: Pattern = Pattern::new(r"(?i)\bexamples?\W*$|^\W*examples?\b\W*:");
    EXAMPLE_LABEL.is_match(sentence)
}

/// Whether it is a short item under a line such as "Create these:".
fn is_in_imagined_list(mention: &PathMention, sentence: &str) -> bool {
    let Some(introduction) = mention.introduction() else {
        return false;
    };
    sentence.len() < SELF_CONTAINED_ITEM && IMAGINING_WORDS.is_match(introduction)
}

/// Whether it is part of a quotation. Quotes around an anchored path are only a shell's.
fn is_quoted(mention: &PathMention, sentence: &str) -> bool {
    is_in_quotes(sentence) && !mention.is_anchored
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::rules::links::mentions::scan::find_mentions;

    fn first_path_is_imagined(text: &str) -> bool {
        let document = Document::new("SKILL.md", text.to_owned());
        is_imagined(&find_mentions(&document, &[])[0])
    }

    #[test]
    fn each_sign_is_enough_by_itself() {
        for text in [
            "Read references/foo.md.",
            "Read references/api.md if it exists.",
            "Save it as references/api.md.",
            "Example: references/api.md",
            "Create these:\n\n- references/api.md",
            "**Create these:**\n- references/api.md",
            "They say \"open references/api.md\".",
        ] {
            assert!(first_path_is_imagined(text), "{text}");
        }
    }

    #[test]
    fn sending_the_reader_there_outweighs_a_verb_of_making() {
        assert!(!first_path_is_imagined(
            "To create one, see references/api.md."
        ));
        assert!(first_path_is_imagined(
            "Point on, e.g., see references/api.md."
        ));
    }

    #[test]
    fn another_sentence_has_no_say() {
        assert!(!first_path_is_imagined(
            "Create it. Open references/api.md."
        ));
        assert!(!first_path_is_imagined(
            "Open references/api.md. It is optional."
        ));
    }

    #[test]
    fn the_quotes_of_a_shell_are_no_quotation() {
        assert!(!first_path_is_imagined(
            "bash \"${CLAUDE_SKILL_DIR}/scripts/go.sh\""
        ));
    }
}
