//! Syntax colours, as a tone for each byte. Markdown and YAML come from the audit's own parse; syntect does code.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use syntect::parsing::{ParseState, ScopeStack, SyntaxSet};

use crate::markdown::{Document, LineKind};
use crate::report::{Line, Tone};
use crate::text::{self, Pattern};

/// Quick enough for every keystroke.
pub fn markdown(document: &Document) -> Vec<Tone> {
    static KEY: Pattern = Pattern::new(r"^\s*(?:- )?([\w-]+):(?:\s|$)");
    static BULLET: Pattern = Pattern::new(r"^\s*([-*+>]|\d+\.) ");
    static BOLD: Pattern = Pattern::new(r"\*\*[^*\n]+\*\*");
    let (source, outline) = (&document.source, &document.outline);
    let mut tones = vec![Tone::Plain; source.text.len()];
    let mut paint = |range: Range<usize>, tone: Tone| tones[range].fill(tone);
    for index in (0..source.line_count()).filter(|_| document.is_markdown()) {
        let (line, text) = (source.line_range(index), source.line(index));
        let within = |found: Range<usize>| line.start + found.start..line.start + found.end;
        match outline.kind(index) {
            LineKind::Frontmatter if text.trim() == "---" || text.starts_with('#') => {
                paint(line, Tone::Dim)
            }
            LineKind::Frontmatter => KEY
                .groups(text)
                .for_each(|key| paint(within(key), Tone::Accent)),
            LineKind::Fence if outline.fence_at(index).is_some() => paint(line, Tone::Good),
            LineKind::Fence | LineKind::Comment => paint(line, Tone::Dim),
            LineKind::Prose | LineKind::Example => BULLET
                .groups(text)
                .for_each(|bullet| paint(within(bullet), Tone::Accent)),
        }
    }
    BOLD.find_all(&outline.bare)
        .for_each(|bold| paint(bold, Tone::Strong));
    outline
        .headings
        .iter()
        .for_each(|heading| paint(source.line_range(heading.line), Tone::Heading));
    outline
        .links
        .iter()
        .for_each(|link| paint(link.target_range.clone(), Tone::Accent));
    outline
        .code
        .iter()
        .for_each(|code| paint(code.clone(), Tone::Code));
    tones
}

/// Every line of a file, coloured and with secrets masked. This is for a worker: the first call loads the syntaxes.
pub fn highlight(document: &Document) -> Vec<Line> {
    const PATIENCE: Duration = Duration::from_millis(150);
    const LONGEST_SHOWN: usize = 4000;
    let source = &document.source;
    let mut tones = markdown(document);
    let deadline = Instant::now() + PATIENCE;
    let whole_file = (!document.is_markdown()).then(|| {
        (
            document
                .name()
                .rsplit(['.', '/'])
                .next()
                .unwrap_or_default(),
            0..source.line_count(),
        )
    });
    let fences = document
        .outline
        .fences
        .iter()
        .map(|fence| (fence.info.as_str(), fence.lines.clone()));
    for (language, lines) in fences
        .chain(whole_file)
        .filter(|(language, _)| !["", "text", "markdown", "md"].contains(language))
    {
        code(document, language, lines, &mut tones, deadline);
    }
    let masked = text::mask(&source.text);
    let line = |index: usize| {
        let range = source.line_range(index);
        let shown = text::first_chars(&masked[range.clone()], LONGEST_SHOWN);
        let mut start = 0;
        let runs = tones[range.start..range.start + shown.len()].chunk_by(|a, b| a == b);
        let line = runs.fold(Line::default(), |line, run| {
            start += run.len();
            line.then(
                shown.get(start - run.len()..start).unwrap_or_default(),
                run[0],
            )
        });
        if shown.len() < range.len() {
            line.then("…", Tone::Dim)
        } else {
            line
        }
    };
    (0..source.line_count()).map(line).collect()
}

fn code(
    document: &Document,
    language: &str,
    lines: Range<usize>,
    tones: &mut [Tone],
    deadline: Instant,
) {
    /// A long hostile line can keep the regular expressions busy for half a second.
    const LONGEST_PARSED: usize = 500;
    static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_no_newlines);
    let Some(syntax) =
        SYNTAXES.find_syntax_by_token(if language == "shell" { "sh" } else { language })
    else {
        return;
    };
    let (mut state, mut scopes) = (ParseState::new(syntax), ScopeStack::new());
    for line in lines
        .map(|line| document.source.line_range(line))
        .filter(|line| line.len() <= LONGEST_PARSED)
        .take_while(|_| Instant::now() < deadline)
    {
        let Ok(changes) = state.parse_line(&document.text()[line.clone()], &SYNTAXES) else {
            return;
        };
        tones[line.clone()].fill(tone_of(&scopes));
        for (at, change) in changes {
            if scopes.apply(&change).is_ok() {
                tones[(line.start + at).min(line.end)..line.end].fill(tone_of(&scopes));
            }
        }
    }
}

fn tone_of(scopes: &ScopeStack) -> Tone {
    const TONES: [(&str, Tone); 9] = [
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
    let named = |name: String| {
        TONES
            .iter()
            .find(|(prefix, _)| name.starts_with(prefix))
            .map(|(_, tone)| *tone)
    };
    scopes
        .as_slice()
        .iter()
        .rev()
        .find_map(|scope| named(scope.build_string()))
        .unwrap_or_default()
}
