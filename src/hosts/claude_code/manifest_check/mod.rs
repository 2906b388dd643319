//! Finds what Claude Code refuses or misreads in the manifest of a plugin or a marketplace.
//!
//! `conformance/manifests.py` records what the real host and its validator do with each case.

mod faults;
mod marketplace;
mod plugin;
mod shapes;

use std::path::Path;

use jsonc_parser::ast::Value;

use self::faults::Faults;
pub use self::faults::{ManifestEffect, ManifestFault};
use super::folders::PLUGIN_MANIFEST;
use crate::hosts::manifest::MARKETPLACE_LIST;

/// The two manifests that a folder may have.
#[derive(Clone, Copy)]
pub enum ManifestKind {
    Plugin,
    Marketplace,
}

impl ManifestKind {
    pub const ALL: [Self; 2] = [Self::Plugin, Self::Marketplace];

    /// Its path from the top of the plugin or the marketplace.
    pub fn path(self) -> &'static str {
        match self {
            Self::Plugin => PLUGIN_MANIFEST,
            Self::Marketplace => MARKETPLACE_LIST,
        }
    }

    /// The faults of `text`, which is the manifest of `folder`.
    pub fn check(self, text: &str, folder: &Path) -> Vec<ManifestFault> {
        let mut faults = Faults::default();
        // This parser is as strict as the host's. The other is lenient, but knows where values are.
        if let Err(error) = serde_json::from_str::<serde_json::Value>(text) {
            let line_start: usize = text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum();
            let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            faults.add(
                ManifestEffect::Refused,
                offset..offset,
                format!("it is not valid JSON: {error}"),
                "Correct it. Comments and a comma after the last item are not allowed.",
            );
            return faults.into_list();
        }
        let parsed = jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default());
        match (parsed.ok().and_then(|parsed| parsed.value), self) {
            (Some(Value::Object(manifest)), Self::Plugin) => {
                plugin::check(&manifest, folder, &mut faults)
            }
            (Some(Value::Object(manifest)), Self::Marketplace) => {
                marketplace::check(&manifest, folder, &mut faults)
            }
            _ => faults.add(
                ManifestEffect::Refused,
                0..0,
                "it is not a JSON object".to_owned(),
                "Write `{\"name\": …}`.",
            ),
        }
        faults.into_list()
    }
}
