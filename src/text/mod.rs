//! Turns untrusted bytes into text, finds things in it, and makes it safe to show.

mod characters;
mod decode;
mod diff;
mod display;
mod excerpt;
mod file_tree;
mod fingerprint;
mod form;
mod keys;
mod mask;
mod numbers;
mod pattern;
mod phrases;
mod read;
mod source;
mod word_list;
mod wrap;

pub use characters::{
    composed, count_words, estimate_tokens, first_chars, is_unspaced_letter, non_ascii_chars,
    one_line,
};
pub use decode::{
    Decoded, Encoding, decode, decode_as_utf8, has_cr_endings, is_binary, line_endings,
};
pub use diff::LineDiff;
pub use display::{control_picture, is_hidden, pad, shell_quote, truncate, visible, width};
pub use excerpt::Excerpt;
pub use file_tree::write_file_tree;
pub use fingerprint::fingerprint;
pub use form::{TextForm, commonest_ending, encode};
pub use keys::find_keys;
pub use mask::{mask, masked_start};
pub use numbers::{abridged_list, count, format_size, short_count, with_commas};
pub use pattern::Pattern;
pub use phrases::PhraseFinder;
pub use read::{MIB, ReadError, open_file, read_file, read_start};
pub use source::{Position, Source, Span};
pub use word_list::WordList;
pub(crate) use word_list::words;
pub use wrap::wrap;
