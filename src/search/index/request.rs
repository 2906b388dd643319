//! The terms of what a person asked for, and the other terms that each may stand for.

use super::initials::Initials;
use super::segment::pair_hash;
use super::words::{folded, is_paired, term_of, word_ranges};

/// The terms after so many different ones are left out, so that any request is answered at once.
const MAX_TERMS: usize = 48;

/// A shorter beginning of a word would match too much.
const MIN_PREFIX_BYTES: usize = 3;

/// The words of a request that say something, each once.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub words: Vec<RequestWord>,
    /// The hashes of its neighbouring terms.
    pub(super) pairs: Vec<u16>,
    /// Whether a word that no document has is taken for a slip of the fingers.
    pub(super) mends_typos: bool,
}

#[derive(Clone, Debug)]
pub struct RequestWord {
    /// As it was written.
    pub written: String,
    pub term: String,
    /// It is set for a word that may still be being typed.
    pub(super) prefix: Option<String>,
}

impl Request {
    pub(super) fn initials(&self) -> Initials {
        Initials::of(self.words.iter().map(|word| word.term.as_str()))
    }

    /// A request as a model would get it.
    pub fn complete(text: &str) -> Self {
        let mut request = Self::default();
        let mut previous: Option<String> = None;
        for range in word_ranges(text) {
            let written = &text[range];
            let Some(term) = term_of(written) else {
                continue;
            };
            if request.words.len() == MAX_TERMS {
                break;
            }
            if let Some(previous) = previous.replace(term.clone()) {
                let pair = pair_hash(&previous, &term);
                if !request.pairs.contains(&pair) {
                    request.pairs.push(pair);
                }
            }
            if request.words.iter().all(|known| known.term != term) {
                // One Chinese character is a word, but is indexed only with the one after it.
                let is_lone = written.chars().count() == 1 && written.starts_with(is_paired);
                request.words.push(RequestWord {
                    written: written.to_owned(),
                    prefix: is_lone.then(|| term.clone()),
                    term,
                });
            }
        }
        request
    }

    /// A request as it stands in a search box, with typos and with its last word unfinished.
    pub fn typed(text: &str) -> Self {
        let mut request = Self::complete(text);
        request.mends_typos = true;
        if let Some(last) = request.words.last_mut()
            && text.ends_with(&last.written)
            && last.written.len() >= MIN_PREFIX_BYTES
        {
            last.prefix = Some(folded(&last.written));
        }
        request
    }
}

/// The terms that one word of a request was taken to mean.
#[derive(Clone, Debug, Default)]
pub struct TermForms {
    /// Its own term, and any that it was mended to.
    pub(super) terms: Vec<String>,
    pub(super) prefix: Option<String>,
    /// How much it tells documents apart.
    pub rarity: f32,
    /// Whether some name or description has it as it was typed.
    pub is_known: bool,
}

impl TermForms {
    pub fn matches(&self, term: &str) -> bool {
        self.terms.iter().any(|own| own == term)
            || self
                .prefix
                .as_ref()
                .is_some_and(|prefix| term.starts_with(prefix))
    }
}
