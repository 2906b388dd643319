//! Rules about the encoding of SKILL.md, which has to be plain UTF-8.

use super::messages::with_host_reactions;
use crate::audit::rules::checker::Checker;
use crate::finding::{Change, Fix, Rule};
use crate::skill::Defect;
use crate::text::Encoding;

/// Reports the one cause that best explains what is wrong with the encoding.
pub fn check(checker: &mut Checker) {
    let skill = checker.skill;
    if skill.storage.is_unmarked_utf16 {
        unmarked_utf16(checker);
    } else if let Some(offset) = skill.storage.invalid_at {
        invalid_utf8(checker, offset);
    } else if skill.storage.encoding != Encoding::Utf8 {
        marked_utf16(checker);
    } else if skill.storage.has_bom {
        byte_order_mark(checker);
    } else if let Some(offset) = skill.main.text().find('\0') {
        nul_byte(checker, offset);
    }
}

/// `encoding-invalid`, for UTF-16 that does not say so.
fn unmarked_utf16(checker: &mut Checker) {
    let source = checker.main_source();
    checker.findings.report_at(
        Rule::EncodingInvalid,
        source,
        source.line_range(0),
        "every other byte is NUL, so the file is UTF-16 without a byte-order mark, not UTF-8",
        "Save it as UTF-8. Until then its text cannot be checked.",
    );
}

/// `encoding-invalid`, for a byte that could not be decoded.
fn invalid_utf8(checker: &mut Checker, offset: usize) {
    let message = "the file is not valid UTF-8; this is its first bad byte";
    checker.findings.report_at(
        Rule::EncodingInvalid,
        checker.main_source(),
        offset..offset + char::REPLACEMENT_CHARACTER.len_utf8(),
        with_host_reactions(message, Defect::NotUtf8),
        "Save it as UTF-8. It may be in Latin-1 or Windows-1252 now.",
    );
}

/// `encoding-invalid`, for UTF-16 with a byte-order mark.
fn marked_utf16(checker: &mut Checker) {
    let source = checker.main_source();
    let reported = checker.findings.report_at(
        Rule::EncodingInvalid,
        source,
        source.line_range(0),
        with_host_reactions("the file is saved as UTF-16, not UTF-8", Defect::NotUtf8),
        "Save it as UTF-8.",
    );
    reported.with_fix(Some(save_as_plain_utf8("Convert to UTF-8")));
}

/// `byte-order-mark`: the file is UTF-8, but a mark comes before its `---`.
fn byte_order_mark(checker: &mut Checker) {
    let source = checker.main_source();
    let message = "the file starts with a byte-order mark";
    let reported = checker.findings.report_at(
        Rule::ByteOrderMark,
        source,
        source.line_range(0),
        with_host_reactions(message, Defect::ByteOrderMark),
        "Save it as UTF-8 without the mark.",
    );
    reported.with_fix(Some(save_as_plain_utf8("Drop the byte-order mark")));
}

/// `encoding-invalid`, for a NUL in a file that is otherwise UTF-8.
fn nul_byte(checker: &mut Checker, offset: usize) {
    checker.findings.report_at(
        Rule::EncodingInvalid,
        checker.main_source(),
        offset..offset + 1,
        "the file holds NUL bytes, so it is binary or UTF-16 without a mark",
        "Save it as UTF-8 text.",
    );
}

fn save_as_plain_utf8(title: &str) -> Fix {
    Fix {
        title: title.to_owned(),
        change: Change::PlainUtf8,
    }
}
