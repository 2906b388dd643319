//! Writes each pass's prompt, with only its own material. Links are never followed, and secrets are masked.

use std::fmt::Write;

use serde_json::json;

use super::Probe;
use crate::audit::{Audit, Basis};
use crate::catalog::Entry;
use crate::finding::Finding;
use crate::markdown::Document;
use crate::skill::Skill;
use crate::text::{self, Pattern};

const MOST_SIBLINGS: usize = 40;
const MOST_ISSUES: usize = 60;
/// With more references than this, the prose probe skims all but the two largest.
const FEW_REFERENCES: usize = 3;
const SKIMMED_LINES: usize = 60;

/// The prompts, and what was left out of them.
pub fn write_all(
    skill: &Skill,
    audit: &Audit,
    siblings: &[&Entry],
    max_tokens: usize,
) -> (Vec<(Probe, String)>, Vec<String>) {
    // The skill cannot hold its own hash, so it cannot close its own delimiter.
    let mark = format!("DATA-{}", &super::fingerprint(skill)[..12]);
    let mut left_out = Vec::new();
    let mut write = |probe: Probe| {
        let template = if probe == Probe::Judge {
            include_str!("../../assets/prompts/judge.md")
        } else {
            include_str!("../../assets/prompts/probe.md")
        };
        let (before, after) = template.split_once("{material}").unwrap_or((template, ""));
        let fill = |part: &str| {
            let part = part
                .replace("{probe}", probe.title())
                .replace("{rules}", probe.rubric().trim())
                .replace("{mark}", &mark);
            part.replace("{ids}", &probe.codes().collect::<Vec<_>>().join(", "))
                .replace("{path}", &json!(skill.folder.to_string_lossy()).to_string())
        };
        let (before, after) = (fill(before), fill(after));
        let room = (max_tokens * 4).saturating_sub(before.len() + after.len());
        let mut material = Material {
            probe,
            mark: &mark,
            text: String::new(),
            room,
            left_out: &mut left_out,
        };
        material.gather(skill, audit, siblings);
        (
            probe,
            format!("{before}{}{after}", material.text.trim_end()),
        )
    };
    let prompts = Probe::ALL.map(&mut write).into();
    (prompts, left_out)
}

struct Material<'a> {
    probe: Probe,
    mark: &'a str,
    text: String,
    /// In bytes.
    room: usize,
    left_out: &'a mut Vec<String>,
}

impl Material<'_> {
    fn gather(&mut self, skill: &Skill, audit: &Audit, siblings: &[&Entry]) {
        static ARGUMENTS_OR_TOOLS: Pattern = Pattern::new(
            r"\$\{?ARGUMENTS|\$[0-9]|(?i:\barguments\b)|mcp__|\b(?:Bash|Read|Write|Edit|Grep|Glob|WebFetch|WebSearch|Agent|Task|AskUserQuestion)\b|\b(?:[Rr]un|git|npm|npx|python3?|curl|gh) ",
        );
        static LEADS_OUT: Pattern = Pattern::new(
            r"(?i)^#+ |prereq|requires|install|mcp|\b(?:references|scripts|assets|templates)/|\b(?:pip|npm|npx|brew|apt|uv) |\b(?-i:[A-Z]+_[A-Z_]+)\b",
        );
        let main = &*skill.main;
        let (body, all) = (skill.body_lines(), 0..main.source.line_count());
        let line = |index: &usize| main.source.line(*index);
        let bundled = || {
            let mut documents: Vec<_> = skill
                .documents()
                .skip(1)
                .filter(|it| !it.name().rsplit('/').next().is_some_and(is_private))
                .collect();
            documents.sort_by_key(|document| document.text().len());
            documents
        };
        if self.probe == Probe::Judge {
            self.block("estimates", &estimates(audit));
        } else {
            self.block("sweep", &sweep(skill, audit));
        }
        match self.probe {
            Probe::P1 => {
                let opening_end = main
                    .outline
                    .headings
                    .iter()
                    .find(|heading| heading.level == 2)
                    .map_or(all.end, |it| it.line)
                    .min(body.start + 30);
                self.file(
                    main,
                    all.filter(|index| {
                        *index < opening_end || ARGUMENTS_OR_TOOLS.is_match(line(index))
                    }),
                );
                self.siblings(audit, siblings);
            }
            Probe::P2 => self.file(main, body),
            Probe::P3 => {
                self.file(main, body);
                let references: Vec<_> = bundled()
                    .into_iter()
                    .rev()
                    .filter(|it| it.is_markdown() && it.name().starts_with("reference"))
                    .collect();
                for (rank, document) in references.iter().enumerate() {
                    let lines = document.source.line_count();
                    let shown = if rank < 2 || references.len() <= FEW_REFERENCES {
                        lines
                    } else {
                        lines.min(SKIMMED_LINES)
                    };
                    self.left_out.extend((shown < lines).then(|| {
                        format!(
                            "{}: {} after line {shown} (skimmed)",
                            self.probe,
                            document.name()
                        )
                    }));
                    self.file(document, 0..shown);
                }
            }
            Probe::P4 => {
                let names_a_file = |text: &str| {
                    skill
                        .bundle
                        .files
                        .iter()
                        .take(200)
                        .any(|file| text.contains(file.base_name()))
                };
                self.file(
                    main,
                    body.filter(|index| {
                        LEADS_OUT.is_match(line(index)) || names_a_file(line(index))
                    }),
                );
                bundled()
                    .into_iter()
                    .for_each(|document| self.file(document, 0..document.source.line_count()));
            }
            Probe::Judge => {
                self.file(main, all);
                self.siblings(audit, siblings);
                // Examples are often in the references, and what a skill really does is in its scripts.
                let is_telling = |it: &&Document| {
                    it.is_markdown()
                        || skill
                            .bundle
                            .get(it.name())
                            .is_some_and(|file| file.is_script())
                };
                bundled()
                    .into_iter()
                    .filter(is_telling)
                    .for_each(|document| self.file(document, 0..document.source.line_count()));
            }
        }
    }

    fn block(&mut self, label: &str, content: &str) {
        self.room = self
            .room
            .saturating_sub(content.len() + label.len() + 2 * self.mark.len());
        writeln!(
            self.text,
            "<<<{0} {label}\n{1}\n{0}>>>\n",
            self.mark,
            content.trim_end()
        )
        .ok();
    }

    /// Whole lines from the top, for as long as there is room.
    fn file(&mut self, document: &Document, lines: impl Iterator<Item = usize>) {
        let masked = text::mask(document.text());
        let mut content = String::new();
        for line in lines {
            let text = &masked[document.source.line_range(line)];
            if content.len() + text.len() > self.room {
                let part = if content.is_empty() {
                    "all of it".to_owned()
                } else {
                    format!("from line {}", line + 1)
                };
                self.left_out.push(format!(
                    "{}: {}, {part} (over the budget)",
                    self.probe,
                    document.name()
                ));
                content += if content.is_empty() {
                    ""
                } else {
                    "(the rest was cut to fit)\n"
                };
                break;
            }
            writeln!(
                content,
                "{}| {}",
                line + 1,
                text::visible(&text.replace('\t', " "))
            )
            .ok();
        }
        if !content.is_empty() {
            self.block(
                &format!("file {}", text::visible(document.name())),
                &content,
            );
        }
    }

    fn siblings(&mut self, audit: &Audit, siblings: &[&Entry]) {
        let (rivals, others): (Vec<&&Entry>, Vec<_>) = siblings
            .iter()
            .partition(|it| audit.rivals.iter().any(|(name, _)| *name == it.name));
        let describe = |entry: &&Entry| {
            json!({ "name": entry.name, "description": text::truncate(&entry.summary.description, 600) })
                .to_string()
                + "\n"
        };
        for (label, entries) in [("rivals", rivals), ("siblings", others)] {
            let mut used = 0;
            let fits = |line: &String| {
                used += line.len();
                used <= self.room
            };
            let shown: Vec<_> = entries
                .iter()
                .copied()
                .map(describe)
                .take(MOST_SIBLINGS)
                .take_while(fits)
                .collect();
            self.left_out.extend((shown.len() < entries.len()).then(|| {
                format!(
                    "{}: {} of {} {label}",
                    self.probe,
                    entries.len() - shown.len(),
                    entries.len()
                )
            }));
            if !shown.is_empty() {
                self.block(label, &shown.concat());
            }
        }
    }
}

/// Dot-files such as `.env` are settings rather than instructions, and a licence has no bearing.
fn is_private(base_name: &str) -> bool {
    base_name.starts_with('.') || base_name.to_uppercase().starts_with("LICEN")
}

fn sweep(skill: &Skill, audit: &Audit) -> String {
    let issue = |it: &Finding| json!({ "id": it.rule.id(), "severity": it.severity, "file": it.file, "line": it.line(), "message": it.message });
    let files: Vec<_> = audit
        .inventory
        .files
        .iter()
        .take(200)
        .map(|file| &file.name)
        .collect();
    let issues: Vec<_> = audit.findings.iter().take(MOST_ISSUES).map(issue).collect();
    text::mask(&json!({ "name": skill.frontmatter.text("name"), "files": files, "metrics": audit.inventory.metrics, "issues": issues }).to_string()).into_owned()
}

fn estimates(audit: &Audit) -> String {
    let estimated = audit
        .scores
        .template
        .iter()
        .take(12)
        .chain(&audit.scores.library)
        .filter(|criterion| criterion.basis == Basis::Estimate);
    estimated
        .map(|it| {
            json!({ "id": it.question.id, "estimate": it.mark, "because": it.evidence }).to_string()
                + "\n"
        })
        .collect()
}
