//! What could not be read, and so may do anything.

use std::path::Path;

use super::collector::{CodeOrigin, PowerCollector};
use super::power::{Breadth, PowerKind};
use super::scripts::is_script;
use crate::config::normalize;
use crate::skill::{Bundle, BundleFile, FileContent, Signature};
use crate::text::{WordList, words};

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
