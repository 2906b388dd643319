//! What a live catalog is asked to keep current.

use crate::audit::Policy;
use crate::catalog::Sources;
use crate::config::Environment;

/// What to scan, and how to audit it.
pub struct ScanRequest {
    pub environment: Environment,
    pub sources: Sources,
    pub policy: Policy,
    pub coverage: AuditCoverage,
}

/// The parts of a request that a rescan can change.
pub struct ScanSettings {
    pub sources: Sources,
    pub policy: Policy,
}

/// Which skills the worker audits without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuditCoverage {
    /// Every skill, in the background.
    AllSkills,
    /// Only the skills whose files change.
    ChangedSkills,
}
