//! The settings that every property test runs with.

use proptest::test_runner::{Config, RngSeed, contextualize_config};

/// Runs the same `cases` every time. The variables `PROPTEST_CASES` and `PROPTEST_RNG_SEED`
/// override that, which turns a property test into a fuzzer.
pub fn seeded(cases: u32) -> Config {
    contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}
