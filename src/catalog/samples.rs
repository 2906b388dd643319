//! The sample library that is built into the program, for `--demo` and for tests.

use std::io;

use tempfile::TempDir;

use crate::config::{ConfigError, Environment, real_path};
use crate::text::write_file_tree;

const SAMPLE_FILES: &str = include_str!("../../assets/samples.txt");
/// The folder of the samples' project, below their home.
const SAMPLE_PROJECT: &str = "code/bakery";

/// The samples, unpacked as a home of their own, so that everything works on them as on real
/// skills. The folder is deleted when this is dropped.
pub struct Samples {
    pub environment: Environment,
    _folder: TempDir,
}

/// Why the samples cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SamplesError {
    #[error("cannot unpack the sample library: {0}")]
    Unpack(io::Error),
    #[error(transparent)]
    Environment(#[from] ConfigError),
}

impl Samples {
    /// Writes the samples into a new temporary folder.
    pub fn unpack() -> Result<Self, SamplesError> {
        let folder = write_samples().map_err(SamplesError::Unpack)?;
        let home = real_path(folder.path()).map_err(SamplesError::Unpack)?;
        let environment = Environment::new(Some(&home), Some(&home.join(SAMPLE_PROJECT)))?;
        Ok(Self {
            environment,
            _folder: folder,
        })
    }
}

fn write_samples() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new()
        .prefix("skilltop-samples-")
        .tempdir()?;
    // Git may have checked the asset out with Windows line endings.
    let files = SAMPLE_FILES.replace("\r\n", "\n");
    write_file_tree(&real_path(folder.path())?, &files)?;
    Ok(folder)
}
