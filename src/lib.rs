//! The inside of the `skilltop` program. This crate offers no Rust API: every item here may change in any release.

// A module imports only from those above it.
mod text;

mod markdown;

mod finding;

mod config;

mod skill;

mod hosts;

mod catalog;

mod inspect;

mod audit;

mod search;

mod edit;

mod review;

mod report;

mod watch;

mod lsp;
mod tui;

mod cli;

#[doc(hidden)]
pub use cli::run;

/// For this crate's own tests and benchmarks. It is not an API.
#[doc(hidden)]
pub mod internal {
    use std::path::Path;

    pub use crate::text::write_file_tree;
    use crate::{audit, catalog, config, skill, text};

    /// What the editor does on a keystroke, for the skill at `file` among those installed in `home`.
    /// The result audits a text in place of that file, and gives the number of findings.
    pub fn buffer_auditor(
        home: &Path,
        project: &Path,
        file: &Path,
    ) -> Option<impl Fn(&str) -> usize + use<>> {
        let environment = config::Environment::new(Some(home), Some(project)).ok()?;
        let catalog =
            catalog::Catalog::scan(&environment, &catalog::Sources::Installed(Vec::new()));
        let auditor = audit::Auditor::new(&catalog, None, audit::Policy::default());
        let entry = (*catalog.below(&[file.to_owned()]).first()?).clone();
        let on_disk = skill::Skill::load(&entry.path).ok()?;
        Some(move |text: &str| {
            auditor
                .audit_loaded(
                    &entry,
                    &on_disk.edited(on_disk.main.name(), text::decode(text.as_bytes())),
                )
                .findings
                .len()
        })
    }
}

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn a property test into a fuzzer.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed, contextualize_config};
    contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}
