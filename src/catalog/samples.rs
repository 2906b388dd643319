//! The embedded sample library.

use tempfile::TempDir;

use crate::config::Environment;
use crate::text;

/// The samples, unpacked as a home of their own that is deleted on drop. Everything works on them as on real skills.
pub struct Samples {
    pub environment: Environment,
    _folder: TempDir,
}

impl Samples {
    pub fn unpack() -> Result<Self, String> {
        let failed = |error: std::io::Error| format!("cannot unpack the sample library: {error}");
        let folder = tempfile::Builder::new()
            .prefix("skilltop-samples-")
            .tempdir()
            .map_err(failed)?;
        let home = crate::config::real_path(folder.path()).map_err(failed)?;
        text::write_file_tree(
            &home,
            &include_str!("../../assets/samples.txt").replace("\r\n", "\n"),
        )
        .map_err(failed)?;
        let environment = Environment::new(Some(&home), Some(&home.join("code/bakery")))
            .map_err(|error| error.to_string())?;
        Ok(Self {
            environment,
            _folder: folder,
        })
    }
}
