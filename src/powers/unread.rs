//! What could not be read, and so may do anything.

use std::collections::BTreeSet;
use std::path::Path;

use super::collector::{CodeOrigin, PowerCollector};
use super::package_parts::is_named_like_test;
use super::power::{Breadth, PowerKind};
use super::scripts::is_script;
use crate::config::normalize;
use crate::hosts::Package;
use crate::skill::{Bundle, BundleFile, FileContent, Signature};
use crate::text::{self, Pattern, WordList, words};

/// Adds each part of `bundle`, which lies in `folder`, that may hold code and was not read.
pub fn read(collector: &mut PowerCollector, folder: &Path, bundle: &Bundle) {
    for file in bundle.files.iter() {
        if let Some(reason) = why_unread(folder, file) {
            add(collector, &file.name, &reason);
        }
    }
    for omission in &bundle.omissions {
        collector.start_file(&omission.name, CodeOrigin::Executed);
        let subject = format!("{omission}, since {}", omission.limit);
        collector.add(PowerKind::Unread, &subject, Breadth::Usual, None);
    }
    for foreign in &bundle.foreign_folders {
        if let Ok(name) = foreign.strip_prefix(folder)
            && name.ends_with("node_modules")
        {
            add(collector, &name.to_string_lossy(), "holds packages");
        }
    }
}

/// Adds one fact for all the code of `package` that is not among its `parts`. A hook can still
/// reach such code, in a way that reading does not follow.
pub fn add_code_apart(collector: &mut PowerCollector, package: &Package, parts: &Bundle) {
    const MAX_PLACES: usize = 4;
    static FOR_DEVELOPERS: Pattern = Pattern::new(r"^\.|\.config\.\w+$");
    let mut count = 0;
    let mut places = BTreeSet::new();
    let listing = package.list_code();
    for file in &listing.files {
        let name = listing.name_of(file);
        if parts.get(&name).is_none()
            && !is_named_like_test(&name)
            && !FOR_DEVELOPERS.is_match(&name)
        {
            count += 1;
            places.extend(name.split_inclusive('/').next().map(str::to_owned));
        }
    }
    if count > 0 {
        let subject = format!(
            "{} of code to which no path was seen to lead: {}",
            text::count(count, "file"),
            text::abridged_list(&Vec::from_iter(places), MAX_PLACES)
        );
        collector.start_file("", CodeOrigin::Executed);
        collector.add(PowerKind::Unread, &subject, Breadth::Narrow, None);
    }
}

/// `reason` follows the file's name in a sentence.
pub fn add(collector: &mut PowerCollector, name: &str, reason: &str) {
    collector.start_file(name, CodeOrigin::Executed);
    collector.add(
        PowerKind::Unread,
        &format!("{name} {reason}"),
        Breadth::Usual,
        None,
    );
}

fn why_unread(folder: &Path, file: &BundleFile) -> Option<String> {
    static ARCHIVES: WordList = WordList::whole(words!("security/archive-extensions"));
    match &file.content {
        FileContent::Binary(Signature::Program) => Some("is a compiled program".to_owned()),
        FileContent::Binary(_) if ARCHIVES.contains(file.extension()) => {
            Some("is an archive".to_owned())
        }
        FileContent::Binary(_) if is_script(file) => {
            Some("is a script with binary data".to_owned())
        }
        FileContent::Unread(error) => Some(error.to_string()),
        FileContent::Link { target, .. } => {
            let destination = normalize(&file.path.parent()?.join(target));
            let is_outside = !destination.starts_with(folder);
            is_outside.then(|| format!("is a link to {}", target.display()))
        }
        FileContent::Binary(_) | FileContent::Text(_) | FileContent::Skipped => None,
    }
}
