//! What a history is kept of.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::text;

/// One skill or plugin. Its paths are text, since JSON holds nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// Names it from one version to the next, though its real folder may change.
    pub key: String,
    pub kind: SubjectKind,
    /// With its plugin's prefix.
    pub name: String,
    /// The key of the plugin that it is, or that it belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// The host's cache that holds that plugin. A user can have one for each of several accounts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cache: Option<String>,
    /// The project for which alone it is installed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SubjectKind {
    Skill,
    /// A plugin's hooks, servers, commands, agents and scripts.
    Plugin,
}

impl Subject {
    /// What the files of its versions are named after.
    pub(super) fn id(&self) -> String {
        text::fingerprint([self.key.as_str()])
    }

    /// Whether the user may mean it by `name`, with or without a plugin's prefix.
    pub(super) fn answers_to(&self, name: &str) -> bool {
        let bare = self.name.rsplit(':').next().unwrap_or_default();
        self.name.eq_ignore_ascii_case(name) || bare.eq_ignore_ascii_case(name)
    }

    /// Whether it would be loaded by a host that is started in `folder`.
    pub(super) fn applies_in(&self, folder: &Path) -> bool {
        self.project
            .as_ref()
            .is_none_or(|project| folder.starts_with(project))
    }
}
