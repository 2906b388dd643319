//! The rule about a JavaScript or TypeScript file that imports a neighbour which is not there.

use super::namesake::only_namesake;
use crate::audit::paths::relative::{first_part, folder_of, join};
use crate::audit::paths::resolver::PathResolution;
use crate::audit::purpose::FilePurpose;
use crate::audit::rules::checker::Checker;
use crate::finding::Rule;
use crate::markdown::Document;
use crate::skill::BundleFile;
use crate::text::Pattern;

/// How many imports of one file are checked.
const MAX_IMPORTS: usize = 100;

const EXTENSIONS: [&str; 7] = ["js", "ts", "mjs", "cjs", "tsx", "jsx", "mts"];

/// `missing-file`, for imports.
pub fn check(checker: &mut Checker) {
    for (file, purpose) in checker.purposes.files() {
        let is_run = purpose == FilePurpose::Script && first_part(&file.name) == "scripts";
        if let Some(code) = file.document()
            && EXTENSIONS.contains(&file.extension())
            && (is_run || checker.skill.main.text().contains(&file.name))
        {
            check_file(checker, file, code, is_run);
        }
    }
}

fn check_file(checker: &mut Checker, file: &BundleFile, code: &Document, is_run: bool) {
    // A statement at the margin, which ends in `from './a'`, `import './a'` or `require('./a')`.
    static IMPORT: Pattern = Pattern::new(
        r#"(?m)^(?:(?:import|export|\})[^'"\n]*|(?:const|let|var)[^'"\n]*require\()['"](\.\.?/[\w./-]+)['"]"#,
    );
    let text = code.text();
    let (mut counted_to, mut backticks) = (0, 0);
    for range in IMPORT.groups(text).take(MAX_IMPORTS) {
        // Between backticks, it is the text of some other file that this one writes.
        backticks += text[counted_to..range.start].matches('`').count();
        counted_to = range.start;
        let written = &text[range.clone()];
        let path = join(folder_of(&file.name), written);
        let is_statement = !code
            .source
            .line(code.source.line_at(range.start))
            .starts_with("export const");
        if backticks % 2 == 1 || !is_statement || is_built_later(&path) || resolves(checker, &path)
        {
            continue;
        }
        let meant =
            candidates(&path).find_map(|candidate| only_namesake(checker.skill, &candidate));
        // A file that is copied may import its new neighbours, unless the skill copies the one meant too.
        let skill_text = checker.skill.main.text();
        let is_copied_along = meant.is_some_and(|meant| skill_text.contains(meant))
            && !skill_text.contains(written.trim_start_matches(['.', '/']));
        if !is_run && !is_copied_along {
            continue;
        }
        let repair = match meant {
            Some(meant) => format!("Import {meant}, by its path from this file."),
            None => "Add the file, or remove the import.".to_owned(),
        };
        let message = format!("{} imports {written}, and {path} does not exist", file.name);
        checker
            .findings
            .report_at(Rule::MissingFile, &code.source, range, message, repair);
    }
}

fn is_built_later(path: &str) -> bool {
    path.split('/')
        .any(|part| matches!(part, "dist" | "build" | "generated" | "node_modules"))
}

fn resolves(checker: &mut Checker, path: &str) -> bool {
    candidates(path).any(|candidate| {
        let resolution = checker.resolver.resolve(&candidate);
        matches!(
            resolution,
            PathResolution::Found | PathResolution::WrongCase(_)
        )
    })
}

/// The path as it is, and with each extension that a loader tries.
fn candidates(path: &str) -> impl Iterator<Item = String> {
    // TypeScript imports `a.ts` as `a.js`.
    let stem = path.trim_end_matches(".js").trim_end_matches(".mjs");
    let extensions = EXTENSIONS.into_iter().chain(["json", "d.ts"]);
    let completed = extensions.map(move |extension| format!("{stem}.{extension}"));
    std::iter::once(path.to_owned()).chain(completed)
}
