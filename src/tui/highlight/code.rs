//! Colours scripts, and the code in Markdown fences, with syntect.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use syntect::parsing::{ParseState, ScopeStack, SyntaxReference, SyntaxSet};

use crate::markdown::Document;
use crate::report::Tone;

/// How long one file may take. The lines after that stay as they are.
const TIME_LIMIT: Duration = Duration::from_millis(150);

/// One long hostile line can keep syntect's regular expressions busy for half a second.
const MAX_PARSED_LINE_LENGTH: usize = 500;

/// Each prefix of a scope's name, and its tone. The first that fits is used.
const SCOPE_TONES: [(&str, Tone); 9] = [
    ("comment", Tone::Dim),
    ("string", Tone::Good),
    ("keyword.operator", Tone::Plain),
    ("keyword", Tone::Code),
    ("storage", Tone::Code),
    ("constant", Tone::Warning),
    ("entity", Tone::Accent),
    ("support", Tone::Accent),
    ("variable.function", Tone::Accent),
];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_no_newlines);

/// Paints the code of `document` over `tones`. The first call that finds code loads the syntaxes.
pub fn paint_code(tones: &mut [Tone], document: &Document) {
    let mut painter = CodePainter {
        tones,
        document,
        deadline: Instant::now() + TIME_LIMIT,
    };
    if document.is_markdown() {
        for fence in &document.outline().fences {
            painter.paint(&fence.info, fence.lines.clone());
        }
    } else {
        // A file without an extension, such as a Makefile, is known by its name.
        let extension = document
            .name()
            .rsplit(['.', '/'])
            .next()
            .unwrap_or_default();
        painter.paint(extension, 0..document.source.line_count());
    }
}

struct CodePainter<'a> {
    tones: &'a mut [Tone],
    document: &'a Document,
    deadline: Instant,
}

impl CodePainter<'_> {
    fn paint(&mut self, language: &str, lines: Range<usize>) {
        let Some(syntax) = syntax_of(language) else {
            return;
        };
        let mut parser = ParseState::new(syntax);
        let mut scopes = ScopeStack::new();
        for line in lines {
            let text = self.document.source.line(line);
            if text.len() > MAX_PARSED_LINE_LENGTH {
                continue;
            }
            if Instant::now() >= self.deadline {
                return;
            }
            let Ok(changes) = parser.parse_line(text, &SYNTAXES) else {
                return;
            };
            let tones = &mut self.tones[self.document.source.line_range(line)];
            tones.fill(tone_of(&scopes));
            for (offset, change) in changes {
                let applied = scopes.apply(&change);
                if applied.is_ok() {
                    tones[offset.min(text.len())..].fill(tone_of(&scopes));
                }
            }
        }
    }
}

fn syntax_of(language: &str) -> Option<&'static SyntaxReference> {
    match language {
        "" | "text" | "markdown" | "md" => None,
        "shell" => SYNTAXES.find_syntax_by_token("sh"),
        other => SYNTAXES.find_syntax_by_token(other),
    }
}

/// The tone of the innermost scope that has one.
fn tone_of(scopes: &ScopeStack) -> Tone {
    for scope in scopes.as_slice().iter().rev() {
        let name = scope.build_string();
        for (prefix, tone) in SCOPE_TONES {
            if name.starts_with(prefix) {
                return tone;
            }
        }
    }
    Tone::Plain
}
