//! Fills in the template of a pass.

use serde_json::json;

use super::material::Material;
use super::selection::add_material;
use super::subject::ReviewSubject;
use crate::review::pass::ReviewPass;
use crate::review::rubric::{RubricItem, rubric_items, rubric_text};
use crate::text;

const PROBE_TEMPLATE: &str = include_str!("../../../assets/prompts/probe.md");
const JUDGE_TEMPLATE: &str = include_str!("../../../assets/prompts/judge.md");

const BYTES_PER_TOKEN: usize = 4;
/// How many digits of the skill's hash go into the delimiter.
const DELIMITER_DIGITS: usize = 12;

/// What is sent to the model for one pass.
#[derive(Debug)]
pub struct ReviewPrompt {
    pub pass: ReviewPass,
    pub text: String,
    /// The parts of the pass's material that are not in the text, in words.
    pub left_out: Vec<String>,
}

/// Writes the prompt of `pass`, and cuts its material to fit about `max_tokens` in all.
pub fn write_prompt(pass: ReviewPass, subject: &ReviewSubject, max_tokens: usize) -> ReviewPrompt {
    let template = match pass {
        ReviewPass::Judge => JUDGE_TEMPLATE,
        _ => PROBE_TEMPLATE,
    };
    // A skill cannot hold its own hash, so it cannot close the block that it is quoted in.
    let delimiter = format!("DATA-{}", &subject.fingerprint[..DELIMITER_DIGITS]);

    // The two halves are filled without the material, in which a `{path}` must stay as it is.
    let (opening, closing) = template.split_once("{material}").unwrap_or((template, ""));
    let opening = fill_placeholders(opening, pass, subject, &delimiter);
    let closing = fill_placeholders(closing, pass, subject, &delimiter);

    let room = (max_tokens * BYTES_PER_TOKEN).saturating_sub(opening.len() + closing.len());
    let mut material = Material::new(pass, delimiter, room);
    add_material(pass, subject, &mut material);
    ReviewPrompt {
        pass,
        text: format!("{opening}{}{closing}", material.text.trim_end()),
        left_out: material.left_out,
    }
}

fn fill_placeholders(
    template: &str,
    pass: ReviewPass,
    subject: &ReviewSubject,
    delimiter: &str,
) -> String {
    let codes: Vec<_> = rubric_items(pass).map(RubricItem::code).collect();
    let quoted_path = json!(text::mask(&subject.skill.folder.to_string_lossy())).to_string();
    template
        .replace("{probe}", pass.title())
        .replace("{rules}", rubric_text(pass).trim())
        .replace("{mark}", delimiter)
        .replace("{ids}", &codes.join(", "))
        .replace("{path}", &quoted_path)
}
