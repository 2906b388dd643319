//! Reads one skill: its frontmatter, its instructions and the files bundled with them.
//!
//! There are two depths. A [`Summary`] is the little that the catalog keeps of every skill, and is
//! cheap to make. A [`Skill`] is the whole parse, which an audit makes once and every rule reads.

mod body_format;
mod bundle;
mod bundle_listing;
mod bundle_reader;
mod conventions;
mod defect;
mod evals;
mod finder;
mod frontmatter;
mod head;
mod ignored_path;
mod keys;
mod loaded;
mod paths;
mod signature;
pub mod spec;
mod stand_in;
mod storage;
mod summary;
pub mod yaml;

pub use body_format::BodyFormat;
pub use bundle::{Bundle, BundleFile, FileContent, MAX_BUNDLE_FILES};
pub use bundle_listing::BundleListing;
pub use bundle_reader::{is_binary_file, is_executable};
pub use conventions::ConventionSigns;
pub use defect::Defect;
pub use evals::{EvalFault, EvalFaultCause, Evals};
pub use finder::is_finder_file;
pub use frontmatter::{Frontmatter, FrontmatterFlaw};
pub use head::FileHead;
pub use ignored_path::IgnoredPath;
pub use keys::{KeyOrigin, KnownKey, known_key, known_keys};
pub use loaded::Skill;
pub use paths::{
    SKILL_FILE, file_name, file_stem, folder_holding, is_hidden_name, is_script_extension,
    is_skill_file, is_skipped_folder,
};
pub use signature::Signature;
pub use stand_in::{is_lfs_pointer, link_written_as_text};
pub use storage::{LineEnding, TEXT_LIMIT};
pub use summary::{Summary, read_opening};
