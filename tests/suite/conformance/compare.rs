//! Compares what skilltop says about a planted layout with what one host said.

use std::collections::BTreeMap;

use serde_json::Value;

use super::fixture::{Answer, Fixture, LoadedSkill, Planted};

/// `conformance/fixture.py` shortens a longer description in the same way.
const LONGEST_WHOLE_DESCRIPTION: usize = 70;
const SIZE_TOLERANCE: f64 = 0.02;

/// The things that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Loads,
    Offered,
    ListedAs,
    Size,
}

/// One comparison.
pub struct Outcome {
    pub aspect: Aspect,
    /// The skill's file, or `listing`.
    pub subject: String,
    /// What each side says, if they disagree.
    pub difference: Option<String>,
}

/// What skilltop says about each file in one host, by the file's path from the root.
pub type Verdicts<'a> = BTreeMap<String, &'a Value>;

impl Outcome {
    fn new(aspect: Aspect, subject: &str, ours: &str, theirs: &str) -> Self {
        Self {
            aspect,
            subject: subject.to_owned(),
            difference: (ours != theirs).then(|| format!("skilltop {ours:?}, host {theirs:?}")),
        }
    }
}

/// A skill in a root that the host does not read is left out, unless the host loads it after all.
pub fn compare_skills(fixture: &Fixture, host: &str, verdicts: &Verdicts) -> Vec<Outcome> {
    let answer = &fixture.answers[host];
    let loads = |verdict: &Value| {
        // A host says nothing of a conditional skill until its condition is met.
        verdict["status"] == "loads" && (verdict["offered"] != "conditional" || fixture.has_reads)
    };
    let mut outcomes = Vec::new();
    for skill in &answer.loaded {
        let known = skill
            .files
            .iter()
            .filter_map(|file| Some((file, *verdicts.get(file)?)));
        // OpenCode names the skills that its permissions keep from the model too.
        let is_forbidden = |verdict: &Value| {
            host == "opencode"
                && verdict["status"] == "disabled"
                && skill.offered.as_deref() == Some("user-only")
        };
        match known.max_by_key(|(_, verdict)| {
            (
                loads(verdict),
                verdict["offered"].as_str() == skill.offered.as_deref(),
            )
        }) {
            Some((file, verdict)) if loads(verdict) => {
                outcomes.extend(compare_offer(file, verdict, skill))
            }
            Some((file, verdict)) if is_forbidden(verdict) => {
                outcomes.push(Outcome::new(Aspect::Loads, file, "", ""))
            }
            Some((file, verdict)) => outcomes.push(Outcome::new(
                Aspect::Loads,
                file,
                text(&verdict["reason"]),
                "loads",
            )),
            None => outcomes.push(Outcome::new(
                Aspect::Loads,
                &skill.files[0],
                "no entry",
                "loads",
            )),
        }
    }
    for (file, verdict) in verdicts {
        let is_loaded = answer.loaded.iter().any(|skill| skill.files.contains(file));
        if !is_loaded && !text(&verdict["reason"]).starts_with("does not read") {
            let ours = if loads(verdict) {
                "loads"
            } else {
                "does not load"
            };
            outcomes.push(Outcome::new(Aspect::Loads, file, ours, "does not load"));
        }
    }
    outcomes
}

fn compare_offer(file: &str, verdict: &Value, skill: &LoadedSkill) -> Vec<Outcome> {
    let status = |is_denied| {
        if is_denied {
            "loads, and is denied"
        } else {
            "loads"
        }
    };
    let is_denied = text(&verdict["reason"]).contains("denied");
    let mut outcomes = vec![Outcome::new(
        Aspect::Loads,
        file,
        status(is_denied),
        // The host says so only of a skill that it was asked to start.
        status(skill.denied.unwrap_or(is_denied)),
    )];
    if let Some(offered) = &skill.offered {
        outcomes.push(Outcome::new(
            Aspect::Offered,
            file,
            text(&verdict["offered"]),
            offered,
        ));
    }
    if let (Some(ours), Some(theirs)) = (verdict["listed_as"].as_str(), &skill.listed_as) {
        outcomes.push(Outcome::new(
            Aspect::ListedAs,
            file,
            &abbreviated(ours),
            theirs,
        ));
    }
    outcomes
}

pub fn compare_size(planted: &Planted, host: &str, answer: &Answer) -> Option<Outcome> {
    let theirs = answer.listing_chars? + answer.root_mentions * planted.root.as_os_str().len();
    let budget = planted.json(&["budget", "--host", host]);
    let ours = budget["hosts"][0]["listing_chars"].as_u64().unwrap() as usize;
    let is_close = ours.abs_diff(theirs) as f64 <= SIZE_TOLERANCE * theirs as f64;
    let ours = if is_close { theirs } else { ours };
    Some(Outcome::new(
        Aspect::Size,
        "listing",
        &ours.to_string(),
        &theirs.to_string(),
    ))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn abbreviated(description: &str) -> String {
    let characters: Vec<char> = description.trim().chars().collect();
    let count = characters.len();
    if count <= LONGEST_WHOLE_DESCRIPTION {
        return String::from_iter(characters);
    }
    let (start, end) = (&characters[..20], &characters[count - 20..]);
    format!(
        "{} [{count}] {}",
        String::from_iter(start),
        String::from_iter(end)
    )
}
