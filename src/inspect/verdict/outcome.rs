//! The answers to whether a host loads an entry.

use serde::Serialize;

use crate::catalog::{Entry, Route};
use crate::hosts::{Plugin, ReadFlaw, Reading, Restriction, Switch};
use crate::skill::Defect;

/// Whether a host loads an entry, and why. It holds no text, so that ten thousand rows can be
/// judged on a keystroke.
#[derive(Clone, Copy)]
pub enum LoadVerdict<'a> {
    Loads(Loading<'a>),
    /// The host loads this other entry in its place.
    Shadowed(&'a Entry),
    SwitchedOff(&'a Switch),
    PluginOff(&'a Plugin),
    /// Its own keys forbid both the user and the model to start it.
    Unstartable,
    /// The host's row says that it refuses this defect.
    Refused(Defect),
    /// The host's parser gives up on it.
    Rejected(&'a ReadFlaw),
    /// There is no readable SKILL.md to load.
    Broken,
    /// The SKILL.md on this route is a link, which the host ignores.
    FileLink(&'a Route),
    /// It is in a root that the host reads, but at a place where the host does not look.
    OutOfReach(&'a Route),
    /// It is in no root that the host reads.
    Absent,
}

/// How a host comes to load an entry.
#[derive(Clone, Copy)]
pub struct Loading<'a> {
    /// The way to a skill. A command has none.
    pub route: Option<&'a Route>,
    /// What the host makes of the file, if the host has a parser.
    pub reading: Option<&'a Reading>,
    /// What in the file keeps it from the listing.
    pub restriction: Option<&'a Restriction>,
    /// Without a parser, the worst defect that the host puts up with.
    pub defect: Option<Defect>,
    /// A switch that narrows its use without disabling it.
    pub switch: Option<&'a Switch>,
}

/// Whether a host loads an entry, in one word. The best outcome sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, schemars(rename = "Status"))]
pub enum LoadStatus {
    Loads,
    Shadowed,
    Disabled,
    Refused,
    Absent,
}

impl<'a> LoadVerdict<'a> {
    /// How the host loads the entry, if it does.
    pub fn loading(self) -> Option<Loading<'a>> {
        match self {
            Self::Loads(loading) => Some(loading),
            _ => None,
        }
    }

    pub fn status(self) -> LoadStatus {
        match self {
            Self::Loads(_) => LoadStatus::Loads,
            Self::Shadowed(_) => LoadStatus::Shadowed,
            Self::SwitchedOff(_) | Self::PluginOff(_) | Self::Unstartable => LoadStatus::Disabled,
            Self::Refused(_) | Self::Rejected(_) | Self::Broken | Self::FileLink(_) => {
                LoadStatus::Refused
            }
            Self::OutOfReach(_) | Self::Absent => LoadStatus::Absent,
        }
    }
}

impl LoadStatus {
    /// The one character that stands for it on a card and in a row.
    pub fn glyph(self) -> &'static str {
        match self {
            Self::Loads => "✓",
            Self::Shadowed => "◐",
            Self::Disabled => "○",
            Self::Refused => "✗",
            Self::Absent => "–",
        }
    }
}
