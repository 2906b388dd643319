//! Chooses the Markdown files whose paths the agent is meant to follow.

use crate::audit::rules::checker::Checker;
use crate::audit::rules::reach::Reach;
use crate::markdown::Document;
use crate::text::Pattern;

/// SKILL.md, and then each bundled Markdown file that instructs the agent.
pub fn followed_files<'a>(checker: &Checker<'a>) -> Vec<&'a Document> {
    let mut documents = vec![&*checker.skill.main];
    for (file, reach) in checker.bundled_files() {
        if let Some(document) = file.document()
            && document.is_markdown()
            && reach != Reach::Convention
            && !is_sample(&file.name)
        {
            documents.push(document);
        }
    }
    documents
}

/// Whether the file is a template, an example or a copy. Its paths belong to some other place.
fn is_sample(path: &str) -> bool {
    static SAMPLE: Pattern = Pattern::new(concat!(
        // By its folder.
        r"(?i)(?:^|/)(?:assets|examples?|samples?|fixtures?|tests?|evals?)/",
        r"|(?:^|/)(?:expected[_-]outputs?|vendor|dist)/",
        // By its name, as in `example-post.md`, `post-example.md` or `short-example-post.md`.
        r"|(?:^|/)(?:example|sample)[^/]*$|[_-](?:example|sample)(?:s?\.md$|[_-][^/]*$)",
        r"|template|(?:^|/)changelog",
    ));
    SAMPLE.is_match(path)
}
