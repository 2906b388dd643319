//! What is wrong with a manifest, and what comes of it.

use std::ops::Range;

use jsonc_parser::common::Ranged;

/// How many faults of one manifest are kept.
const MAX_FAULTS: usize = 500;

/// What a fault leads to. It is displayed as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum ManifestEffect {
    #[strum(to_string = "so Claude Code refuses it")]
    Refused,
    #[strum(to_string = "so Claude Code passes over it")]
    PassedOver,
    #[strum(to_string = "so `claude plugin validate` fails, although it loads")]
    FailsValidation,
}

/// One fault, at a range of the manifest's text.
pub struct ManifestFault {
    pub effect: ManifestEffect,
    pub range: Range<usize>,
    /// A clause that says what is wrong.
    pub cause: String,
    /// Faults of one kind have the same repair.
    pub repair: String,
}

/// Collects the faults of one manifest, up to the limit.
#[derive(Default)]
pub struct Faults(Vec<ManifestFault>);

impl Faults {
    pub fn add(
        &mut self,
        effect: ManifestEffect,
        range: Range<usize>,
        cause: String,
        repair: &str,
    ) {
        if self.0.len() < MAX_FAULTS {
            self.0.push(ManifestFault {
                effect,
                range,
                cause,
                repair: repair.to_owned(),
            });
        }
    }

    pub fn add_at(
        &mut self,
        effect: ManifestEffect,
        node: &impl Ranged,
        cause: String,
        repair: &str,
    ) {
        self.add(effect, node.start()..node.end(), cause, repair);
    }

    pub fn into_list(self) -> Vec<ManifestFault> {
        self.0
    }
}
