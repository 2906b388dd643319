//! The document of `vet`.

use std::borrow::Cow;

use serde::Serialize;

use super::finding::JsonCatalogFinding;
use super::powers::{JsonNeed, JsonPower};
use crate::audit::SecurityVerdict;
use crate::report::vetting::{Overlap, TargetKind, Vetting};

/// One summary for each target.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct VetDocument<'a> {
    targets: Vec<JsonVetting<'a>>,
}

impl<'a> VetDocument<'a> {
    pub fn new(vettings: &'a [Vetting]) -> Self {
        Self {
            targets: vettings.iter().map(JsonVetting::new).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Target"))]
struct JsonVetting<'a> {
    path: Cow<'a, str>,
    kind: TargetKind,
    plugins: usize,
    skills: usize,
    commands: usize,
    agents: usize,
    /// As in `audit`. `safe` means only that no pattern matched.
    verdict: SecurityVerdict,
    /// The security findings, mentions included, with the riskiest first.
    findings: Vec<JsonCatalogFinding<'a>>,
    /// Each power with its place, the broadest first.
    may: Vec<JsonPower<'a>>,
    needs: Vec<JsonNeed<'a>>,
    /// An estimate of what the names and descriptions cost in every conversation.
    tokens_always: usize,
    overlaps: Vec<JsonOverlap<'a>>,
}

impl<'a> JsonVetting<'a> {
    fn new(vetting: &'a Vetting) -> Self {
        Self {
            path: vetting.folder.to_string_lossy(),
            kind: vetting.kind,
            plugins: vetting.contents.plugins,
            skills: vetting.contents.skills,
            commands: vetting.contents.commands,
            agents: vetting.contents.agents,
            verdict: vetting.verdict(),
            findings: vetting
                .findings
                .iter()
                .map(JsonCatalogFinding::new)
                .collect(),
            may: vetting.powers.powers.iter().map(JsonPower::new).collect(),
            needs: vetting.powers.needs.iter().map(JsonNeed::new).collect(),
            tokens_always: vetting.tokens_always,
            overlaps: vetting.overlaps.iter().map(JsonOverlap::new).collect(),
        }
    }
}

/// How one of the target's skills or commands meets what is installed.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Overlap"))]
struct JsonOverlap<'a> {
    name: &'a str,
    namesakes: Vec<JsonNamesake<'a>>,
    /// The installed skills that would compete for its requests.
    rivals: &'a [String],
}

/// An installed entry of the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Namesake"))]
struct JsonNamesake<'a> {
    /// Empty for a built-in.
    path: Cow<'a, str>,
    identical: bool,
    /// Whether a host would call both by one name. A plugin's prefix keeps two apart.
    clashes: bool,
}

impl<'a> JsonOverlap<'a> {
    fn new(overlap: &'a Overlap) -> Self {
        let namesakes = overlap.namesakes.iter().map(|namesake| JsonNamesake {
            path: namesake.entry.path.to_string_lossy(),
            identical: namesake.is_identical,
            clashes: namesake.clashes,
        });
        Self {
            name: &overlap.name,
            namesakes: namesakes.collect(),
            rivals: &overlap.rivals,
        }
    }
}
