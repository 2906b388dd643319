//! Recognises the files that a skill may bundle without naming them.

use crate::text::Pattern;

/// Whether the file at `path` is there for people or tools, and not for the agent.
pub fn is_conventional(path: &str) -> bool {
    static CONVENTIONAL: Pattern = Pattern::new(concat!(
        // At any depth, a name that begins in one of these ways.
        r"(?i)(?:^|/)(?:",
        // Hidden files, and tests with their data.
        r"\.|(?:evals?|tests?|__tests__|fixtures|__pycache__|expected[_-]outputs?)/",
        r"|expected[_-]output|test[_-][^/]*$",
        // Legal notices.
        r"|licen[sc]e|notice|copying|third[_-]party",
        // Documents for people.
        r"|readme|changelog|contributing|how[_-]to[_-]use|install(?:ation)?\.md$",
        r"|_[a-z]+\.md$|spec\.md$",
        // Files that a host looks for by itself.
        r"|skill[.-]|(?:agents|claude|gemini)\.md$",
        // Manifests and build files.
        r"|__init__\.py$|requirements[^/]*\.txt$|makefile$|dockerfile$|version$",
        r"|(?:package|package-lock|tsconfig[\w.]*|deno|bun)\.json$",
        r"|(?:plugin|manifest|metadata|_meta|marketplace|tile)\.json$",
        r"|(?:pyproject|cargo)\.toml$|go\.(?:mod|sum)$",
        // Dated notes, such as `2026-01-02-plan.md`.
        r"|20\d\d-\d\d-\d\d-[^/]*\.md$",
        r")",
        // At the top only: notes on where the skill came from, and pictures for a listing.
        r"|^(?:about|authors|credits|attributions?|maintain\w*|provenance|upstream|origin)\.md$",
        r"|^(?:generation|sync|history|changes|roadmap|todo)\.md$",
        r"|^(?:screenshot|preview|demo|banner|cover|logo|icon)[\w-]*\.(?:png|jpe?g|gif|webp|svg)$",
        // Codex's metadata.
        r"|^agents/openai\.ya?ml$",
        // By their ending: lock files, build inputs and outputs, tests and font licences.
        r"|\.(?:lock|lockb|pyc|tmpl)$|-lock\.yaml$|[._](?:test|spec)\.\w+$|-ofl\.txt$",
    ));
    CONVENTIONAL.is_match(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn some_names_are_conventional_only_at_the_top() {
        assert!(is_conventional("HISTORY.md"));
        assert!(!is_conventional("references/history.md"));
        assert!(is_conventional("references/LICENSE.txt"));
    }
}
