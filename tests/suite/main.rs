//! The real binary, run with a cleared environment on made-up homes. Links, signals and terminals make it Unix only.
#![cfg(unix)]
#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a failed step is a failed test"
)]

mod audit;
mod browser;
mod catalog;
mod editor;
mod home;
mod hosts;
mod limits;
mod lsp;
mod review;
mod rules;
mod security;
mod terminal;

#[test]
fn modules_import_only_from_those_above_them() {
    let order = "text markdown finding config skill catalog inspect audit search edit review report watch lsp tui cli";
    let order: Vec<_> = order.split(' ').collect();
    for (rank, module) in order.iter().enumerate() {
        let files = walkdir::WalkDir::new(format!("{}/src/{module}", env!("CARGO_MANIFEST_DIR")))
            .into_iter()
            .map(Result::unwrap);
        for file in files.filter(|file| {
            file.file_type().is_file() && file.path().extension().is_some_and(|it| it == "rs")
        }) {
            let source = std::fs::read_to_string(file.path()).unwrap();
            let lower = order[rank + 1..]
                .iter()
                .find(|lower| source.contains(&format!("crate::{lower}")));
            assert_eq!(lower, None, "{}", file.path().display());
        }
    }
}
