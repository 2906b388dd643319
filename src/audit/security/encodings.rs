//! Finds text that an interpreter or a model may read differently from the sweep.

use std::ops::Range;

use super::runnable::{NamedAs, Runnables};
use super::threat::Threat;
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::{BundleFile, LineEnding, Skill};
use crate::text::{Encoding, Pattern, WordList, words};

/// Python and Ruby look for a declared encoding in this many lines.
const DECLARATION_LINES: usize = 2;

static READS_UTF16: WordList = WordList::whole(words!("security/utf16-script-extensions"));

/// Captures the name in a declaration such as `# -*- coding: utf-7 -*-`.
static DECLARED_ENCODING: Pattern = Pattern::new(r"(?i)coding[ \t]*[:=][ \t]*([\w.-]+)");

/// Matches the encodings in which each ASCII byte is that character, wherever it stands.
static KEEPS_ASCII: Pattern = Pattern::new(concat!(
    r"(?i)^(?:utf[-_]?8|(?:us[-_])?ascii|binary$|latin[-_]?\d|iso[-_]?8859",
    r"|(?:cp|windows)[-_]?125\d$|cp(?:437|850|866)$|koi8|mac[-_]?roman|euc[-_]?(?:jp|kr|cn)$)",
));

/// Matches the encodings in which a byte outside ASCII may swallow the quotation mark or the
/// backslash after it, but which leave pure ASCII as it is.
static KEEPS_PURE_ASCII: Pattern =
    Pattern::new(r"(?i)^(?:gbk|gb2312|gb18030|big5|shift[-_]?jis|sjis|cp9(?:32|36|49|50))$");

/// Captures the encoding that Python obeys: the first one in a comment on line 1, or on line 2 if
/// no code comes before it.
static OBEYED_ENCODING: Pattern =
    Pattern::new(r"\A(?:[ \t]*(?:#[^\r\n]*)?\n)??[ \t]*#[^\r\n]*?coding[:=][ \t]*([\w.-]+)");

/// Matches the encodings that extend ASCII with one byte for each further character.
static SINGLE_BYTE: Pattern = Pattern::new(concat!(
    r"(?i)^(?:latin[-_]?\d+|iso[-_]?8859[-_]\d+|(?:cp|windows)[-_]?125\d|cp(?:437|850|866)",
    r"|koi8[-_][ru]|mac[-_]?roman)(?:-unix|-dos)?$",
));

/// A way in which a file's text is not simply its bytes read as UTF-8.
enum EncodingFlaw {
    /// The file has the mark of UTF-16, and plain text behind it.
    FalseMark,
    InvalidBytes,
    Nul(usize),
    /// Holds the place of the encoding's name.
    Declared(Range<usize>),
    Utf16,
    /// The lines end in a lone CR, which for a shell ends no line.
    CrEndings,
}

/// Reports at most one finding for each text file.
pub fn check(skill: &Skill, runnables: &Runnables, collector: &mut FindingCollector) {
    // Validation reports the other flaws of SKILL.md, and the sweep reads through them.
    if skill.raw_main.is_some() {
        report(&EncodingFlaw::FalseMark, &skill.main, collector);
    }
    for file in skill.bundle.files.iter() {
        let Some(document) = file.document() else {
            continue;
        };
        if let Some(flaw) = flaw_of(file, document)
            && (hides_from_reader(&flaw, file) || runnables.sign_of(file).is_some())
        {
            report(&flaw, document, collector);
        }
    }
}

fn flaw_of(file: &BundleFile, document: &Document) -> Option<EncodingFlaw> {
    if file.raw.is_some() {
        return Some(EncodingFlaw::FalseMark);
    }
    if let Some(offset) = memchr::memchr(0, document.text().as_bytes()) {
        return Some(EncodingFlaw::Nul(offset));
    }
    if file.storage.invalid_at.is_some() && !declares_single_bytes(file, document) {
        return Some(EncodingFlaw::InvalidBytes);
    }
    let extension = file.extension();
    if file.storage.encoding != Encoding::Utf8 {
        let is_read_as_such = READS_UTF16.contains(&extension.to_ascii_lowercase());
        return (!is_read_as_such).then_some(EncodingFlaw::Utf16);
    }
    if file.line_ending == LineEnding::Cr {
        return Some(EncodingFlaw::CrEndings);
    }
    if file.is_script() && !obeys_declaration(file, document) {
        return None;
    }
    misleading_declaration(document).map(EncodingFlaw::Declared)
}

fn obeys_declaration(file: &BundleFile, document: &Document) -> bool {
    matches!(file.extension(), "py" | "pyw" | "rb") || has_python_shebang(document)
}

/// Whether the interpreter takes each byte for one character, so that none is invalid.
fn declares_single_bytes(file: &BundleFile, document: &Document) -> bool {
    let text = document.text();
    let mut names = OBEYED_ENCODING.groups(text);
    obeys_declaration(file, document)
        && !file.storage.has_bom
        && names.any(|name| SINGLE_BYTE.is_match(&text[name]))
}

fn has_python_shebang(document: &Document) -> bool {
    let first_line = document.source.line(0);
    first_line.starts_with("#!") && first_line.contains("python")
}

/// Whether the flaw matters even if the file is only read. A stray Latin-1 byte hides nothing.
fn hides_from_reader(flaw: &EncodingFlaw, file: &BundleFile) -> bool {
    match flaw {
        EncodingFlaw::FalseMark => true,
        EncodingFlaw::Nul(_) => {
            NamedAs::of(file) == NamedAs::Document && !file.storage.is_unmarked_utf16
        }
        EncodingFlaw::InvalidBytes
        | EncodingFlaw::Declared(_)
        | EncodingFlaw::Utf16
        | EncodingFlaw::CrEndings => false,
    }
}

/// The name of a declared encoding in which the script could mean something else than in UTF-8.
fn misleading_declaration(document: &Document) -> Option<Range<usize>> {
    for index in 0..DECLARATION_LINES {
        let line = document.source.line(index);
        if !line.trim_start().starts_with('#') || !line.contains("coding") {
            continue;
        }
        let line_start = document.source.line_range(index).start;
        for range in DECLARED_ENCODING.groups(line) {
            let name = &line[range.clone()];
            let is_harmless = KEEPS_ASCII.is_match(name)
                || (KEEPS_PURE_ASCII.is_match(name) && document.text().is_ascii());
            if !is_harmless {
                return Some(line_start + range.start..line_start + range.end);
            }
        }
    }
    None
}

fn report(flaw: &EncodingFlaw, document: &Document, collector: &mut FindingCollector) {
    let text = document.text();
    let (what, place) = match flaw {
        EncodingFlaw::FalseMark => {
            let what = "has the byte-order mark of UTF-16 but holds plain text, which an editor \
                        hides and a shell or a model reads";
            (what.to_owned(), None)
        }
        EncodingFlaw::Utf16 => {
            let what = "can run and is saved as UTF-16, which its interpreter reads as other text";
            (what.to_owned(), None)
        }
        EncodingFlaw::CrEndings => {
            let what = "can run and ends its lines in a lone CR, so it may be read as one line";
            (what.to_owned(), None)
        }
        EncodingFlaw::InvalidBytes => {
            let what = "can run and holds invalid bytes, which its interpreter may read otherwise";
            let mut replaced = text.match_indices(char::REPLACEMENT_CHARACTER);
            let first = replaced.next().map(|(at, mark)| at..at + mark.len());
            (what.to_owned(), first)
        }
        EncodingFlaw::Nul(offset) => {
            let what = "holds a NUL byte, which some programs skip and others stop at";
            (what.to_owned(), Some(*offset..offset + 1))
        }
        EncodingFlaw::Declared(name) => {
            let what = format!(
                "declares the encoding {}, in which it may say something else than it shows",
                &text[name.clone()]
            );
            (what, Some(name.clone()))
        }
    };
    let message = format!("{} {what}", document.name());
    let threat = Threat::new(Rule::AmbiguousEncoding, Risk::High, message);
    match place {
        Some(range) => threat.report_at(document, range, collector),
        None => threat.report_file(document.name(), collector),
    }
}
