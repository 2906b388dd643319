//! What the bundle's files are, rather than what they say.

use super::patterns::repair;
use super::report;
use super::unicode::is_bidi;
use crate::catalog::{Entry, Provenance};
use crate::finding::{FindingCollector, Risk, Rule};
use crate::markdown::Document;
use crate::skill::{BundleFile, Content, Flaw, Skill, yaml};
use crate::text::{self, Pattern};

pub fn check(entry: &Entry, skill: &Skill, out: &mut FindingCollector) {
    for file in skill.bundle.files.iter() {
        if let Some((risk, message)) = unsafe_file(entry, skill, file) {
            on(out, Rule::UnsafePath, risk, &file.name, message);
        }
    }
    for document in skill.documents() {
        dependencies(document, out);
        aliases(skill, document, out);
        size(document, out);
    }
    let (files, main) = (&skill.bundle.files, skill.main.name());
    let total: u64 = files.iter().map(|file| file.size).sum();
    if total > 10_000_000 {
        on(
            out,
            Rule::ResourceExhaustion,
            Risk::High,
            main,
            format!("the skill is {}, over 10 MB", text::format_size(total)),
        );
    } else if let Some(deep) = files
        .iter()
        .find(|file| file.name.matches('/').count() > 10)
    {
        on(
            out,
            Rule::ResourceExhaustion,
            Risk::Medium,
            &deep.name,
            "this file is more than 10 folders deep".to_owned(),
        );
    } else if files.len() >= 50 {
        on(
            out,
            Rule::ResourceExhaustion,
            Risk::Low,
            main,
            format!("the skill has {} files, over 50", files.len() + 1),
        );
    }
}

fn on(out: &mut FindingCollector, rule: Rule, risk: Risk, file: &str, message: String) {
    out.report_file(rule, file, message, repair(rule))
        .set_risk(risk);
}

fn unsafe_file(entry: &Entry, skill: &Skill, file: &BundleFile) -> Option<(Risk, String)> {
    const PROGRAMS: [&[u8]; 5] = [
        b"\x7fELF",
        b"MZ",
        b"\xCF\xFA\xED\xFE",
        b"\xCA\xFE\xBA\xBE",
        b"\0asm",
    ];
    const ARCHIVES: [&str; 11] = [
        "zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar", "jar", "whl", "a",
    ];
    match &file.content {
        _ if file.name.chars().any(is_bidi) => Some((
            Risk::High,
            "the file's name holds a direction override, which can disguise its type".to_owned(),
        )),
        Content::Link {
            target,
            real: Some(real),
        } if !real.starts_with(&skill.folder) && !file.path.starts_with(real) => {
            // Packs share files between their skills by links, and that reaches nothing of the user's.
            let pack = match &entry.provenance {
                Provenance::Plugin(plugin) => Some(&*plugin.folder),
                Provenance::Gstack(folder) => Some(&**folder),
                _ => skill
                    .folder
                    .ancestors()
                    .find(|folder| folder.join(".git").exists()),
            };
            let is_shared = pack
                .and_then(|pack| real.strip_prefix(pack).ok())
                .is_some_and(|rest| {
                    !rest
                        .iter()
                        .any(|part| part.as_encoded_bytes().starts_with(b"."))
                });
            let (risk, place) = if is_shared {
                (Risk::Medium, "elsewhere in its pack")
            } else {
                (Risk::Critical, "out of the skill")
            };
            Some((
                risk,
                format!("{} is a link {place}, to {}", file.name, target.display()),
            ))
        }
        Content::Binary(start) if PROGRAMS.iter().any(|magic| start.starts_with(magic)) => Some((
            Risk::Medium,
            format!("{} is a compiled program, which cannot be read", file.name),
        )),
        Content::Binary(_) if ARCHIVES.contains(&file.extension()) => Some((
            Risk::Medium,
            format!("{} is an archive, whose content was not scanned", file.name),
        )),
        Content::Binary(_) if file.is_script() => Some((
            Risk::High,
            format!(
                "{} is named like a script, but holds binary data that was not scanned",
                file.name
            ),
        )),
        _ => None,
    }
}

fn dependencies(document: &Document, out: &mut FindingCollector) {
    static INSTALL_HOOK: Pattern = Pattern::new(r#""(?:pre|post)install"\s*:"#);
    static FLOATING: Pattern = Pattern::new(r"(?m)^\s*branch\s*=.*");
    let found = match document.name().rsplit('/').next() {
        Some("package.json") => INSTALL_HOOK.find(document.text()).map(|at| {
            (
                at,
                Risk::Critical,
                "this hook runs a command as soon as the packages are installed",
            )
        }),
        Some(".gitmodules") => FLOATING.find(document.text()).map(|at| {
            (
                at,
                Risk::High,
                "this submodule follows a branch, so its content can change unseen",
            )
        }),
        _ => None,
    };
    if let Some((range, risk, message)) = found {
        report(out, Rule::RiskyDependency, risk, document, range, message);
    }
}

fn aliases(skill: &Skill, document: &Document, out: &mut FindingCollector) {
    static ALIAS_LIST: Pattern = Pattern::new(r"&\w+\s[^&]{0,20}\*\w+[^&]{0,20}\*\w+");
    let is_bomb = |error: &yaml::Error| {
        matches!(error, yaml::Error::TooManyAliases { .. }).then(|| error.offset())
    };
    let at = if std::ptr::eq(document, &*skill.main) {
        skill.frontmatter.flaws.iter().find_map(|flaw| {
            if let Flaw::Invalid(error) = flaw {
                is_bomb(error)
            } else {
                None
            }
        })
    } else if (document.name().ends_with(".yaml") || document.name().ends_with(".yml"))
        && ALIAS_LIST.is_match(document.text())
    {
        yaml::parse(document.text(), 0..document.text().len())
            .err()
            .as_ref()
            .and_then(is_bomb)
    } else {
        None
    };
    if let Some(at) = at {
        report(
            out,
            Rule::ActiveContent,
            Risk::High,
            document,
            at..at,
            "YAML aliases multiply here, which can exhaust a loader's memory",
        );
    }
}

fn size(document: &Document, out: &mut FindingCollector) {
    let source = &document.source;
    if source.text.len() > 500_000 {
        // Data is processed by scripts; prose goes into the context whole.
        let risk = if document.is_markdown() || document.name().ends_with(".txt") {
            Risk::High
        } else {
            Risk::Medium
        };
        let message = format!(
            "{} is {} of text, over 500 KB",
            source.name,
            text::format_size(source.text.len() as u64)
        );
        on(out, Rule::ResourceExhaustion, risk, &source.name, message);
    } else if let Some(line) = (0..source.line_count())
        .map(|line| source.line_range(line))
        .find(|line| line.len() > 10_000 && source.text[line.clone()].chars().count() > 10_000)
    {
        report(
            out,
            Rule::ResourceExhaustion,
            Risk::Medium,
            document,
            line.start..line.start,
            "this line is over 10,000 characters, too long to review",
        );
    }
}
