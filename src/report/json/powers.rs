//! A power and a need, as `show`, `vet` and `changes` print them.

use std::borrow::Cow;

use serde::Serialize;

use crate::powers::{Breadth, Need, NeedKind, Power, PowerKind, Presence};

/// One thing that a skill or a plugin may do.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Power"))]
pub struct JsonPower<'a> {
    kind: PowerKind,
    /// The tool, command, address, path or name, with secrets masked.
    subject: &'a str,
    remark: Option<String>,
    breadth: Breadth,
    file: Cow<'a, str>,
    /// Null for a fact about a whole file.
    line: Option<usize>,
}

impl<'a> JsonPower<'a> {
    pub fn new(power: &'a Power) -> Self {
        Self {
            kind: power.kind,
            subject: &power.subject,
            remark: power.remark.map(|remark| remark.to_string()),
            breadth: power.breadth,
            file: power.place.file.to_string_lossy(),
            line: power.place.line,
        }
    }
}

/// Something that must be on the machine, and the first place that uses it.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "Need"))]
pub struct JsonNeed<'a> {
    kind: NeedKind,
    name: &'a str,
    /// Null if it was not looked for.
    missing: Option<bool>,
    file: Cow<'a, str>,
    line: Option<usize>,
}

impl<'a> JsonNeed<'a> {
    pub fn new(need: &'a Need) -> Self {
        Self {
            kind: need.kind,
            name: &need.name,
            missing: match need.presence {
                Presence::Present => Some(false),
                Presence::Missing => Some(true),
                Presence::NotChecked => None,
            },
            file: need.place.file.to_string_lossy(),
            line: need.place.line,
        }
    }
}
