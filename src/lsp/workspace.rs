//! The open documents, and a live catalog around each skill that has one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::Uri;

use super::convert::path_of;
use crate::audit::{Audit, Auditor, Policy};
use crate::catalog::{Catalog, Installation, Sources};
use crate::config::{Environment, real_path};
use crate::skill::{self, Skill, Storage, TEXT_LIMIT};
use crate::text::{self, Decoded};
use crate::watch::{Coverage, Live, Update};

pub struct Open {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// The real folder of its skill.
    pub folder: PathBuf,
    /// The path from there.
    pub name: String,
    library: usize,
}

struct Library {
    catalog: Arc<Catalog>,
    auditor: Auditor,
    _live: Live,
}

pub struct Workspace {
    environment: Environment,
    policy: Policy,
    publish: Arc<dyn Fn(usize, Update) + Send + Sync>,
    pub documents: BTreeMap<String, Open>,
    libraries: BTreeMap<usize, Library>,
    libraries_started: usize,
}

impl Workspace {
    pub fn new(
        environment: Environment,
        policy: Policy,
        publish: Arc<dyn Fn(usize, Update) + Send + Sync>,
    ) -> Self {
        Self {
            environment,
            policy,
            publish,
            documents: BTreeMap::new(),
            libraries: BTreeMap::new(),
            libraries_started: 0,
        }
    }

    /// A file that is not part of a skill is not kept, so nothing is ever said about it.
    pub fn open(&mut self, uri: Uri, version: i32, text: String) -> Option<&Open> {
        let written = path_of(&uri)?;
        let path = real_path(&written).ok().or_else(|| {
            Some(
                real_path(written.parent()?)
                    .ok()?
                    .join(written.file_name()?),
            )
        })?;
        // A new SKILL.md may not be on the disk yet.
        let folder = if path.file_name().is_some_and(skill::is_skill_file) {
            path.parent()
        } else {
            skill::folder_holding(&path)
        }?;
        let relative = path
            .strip_prefix(folder)
            .ok()
            .filter(|relative| !relative.iter().any(skill::skipped_folder))?;
        let name =
            text::composed(&relative.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/");
        let library = self.library_for(folder);
        let open = Open {
            uri: uri.clone(),
            version,
            text,
            folder: folder.to_owned(),
            name,
            library,
        };
        Some(
            self.documents
                .entry(uri.to_string())
                .and_modify(|known| known.text.clone_from(&open.text))
                .or_insert(open),
        )
    }

    fn library_for(&mut self, folder: &Path) -> usize {
        let installed = Sources::Installed(self.policy.config.roots.clone());
        let sources = if Installation::load(&self.environment, &installed).covers(folder) {
            installed
        } else {
            Sources::Paths(vec![folder.to_owned()])
        };
        if let Some((number, _)) = self
            .libraries
            .iter()
            .find(|(_, library)| library.catalog.installation.sources == sources)
        {
            return *number;
        }
        Arc::make_mut(&mut self.policy.config).add_project(&self.environment, folder);
        let catalog = Arc::new(Catalog::scan(&self.environment, &sources));
        let auditor = Auditor::new(&catalog, catalog.neighbours().as_ref(), self.policy.clone());
        self.libraries_started += 1;
        let (number, publish) = (self.libraries_started, self.publish.clone());
        let live = Live::start(
            self.environment.clone(),
            sources,
            self.policy.clone(),
            Coverage::Changes,
            move |update| publish(number, update),
        );
        self.libraries.insert(
            number,
            Library {
                catalog,
                auditor,
                _live: live,
            },
        );
        number
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Open> {
        let closed = self.documents.remove(uri.as_str());
        self.libraries
            .retain(|number, _| self.documents.values().any(|open| open.library == *number));
        closed
    }

    /// Returns the folders whose diagnostics may have changed.
    pub fn follow(&mut self, number: usize, update: Update) -> Vec<PathBuf> {
        match (self.libraries.get_mut(&number), update) {
            (Some(library), Update::Catalog(snapshot)) if snapshot.is_complete => {
                library.catalog = snapshot.catalog
            }
            (Some(library), Update::Auditor(auditor, _)) => library.auditor = auditor,
            (Some(_), Update::Settled) => {
                return self
                    .documents
                    .values()
                    .filter(|open| open.library == number)
                    .map(|open| open.folder.clone())
                    .collect();
            }
            _ => {}
        }
        Vec::new()
    }

    /// The skill in `folder` with the editor's text in place of each open file, and its audit.
    pub fn audit(&self, folder: &Path) -> Option<(Skill, Audit)> {
        let opens: Vec<_> = self
            .documents
            .values()
            .filter(|open| open.folder == folder)
            .collect();
        let library = self.libraries.get(&opens.first()?.library)?;
        let known = library
            .catalog
            .entries
            .iter()
            .find(|entry| entry.is_skill() && entry.folder() == folder)
            .cloned();
        let main = opens
            .iter()
            .find(|open| skill::is_skill_file(open.name.as_ref()));
        let entry =
            known.or_else(|| Some(crate::catalog::Entry::unsaved(&folder.join(&main?.name))))?;
        let mut skill = Skill::load(&entry.path)
            .unwrap_or_else(|_| Skill::with_text(&entry.path, Decoded::default()));
        // An editor hands over decoded text; how the file is stored shows only on the disk.
        let Storage {
            encoding, has_bom, ..
        } = skill.storage;
        for open in opens
            .iter()
            .filter(|open| open.text.len() as u64 <= TEXT_LIMIT)
        {
            let decoded = text::decode(&open.text.clone().into_bytes());
            skill = skill.edited(
                &open.name,
                Decoded {
                    encoding,
                    has_bom: has_bom || decoded.has_bom,
                    ..decoded
                },
            );
        }
        let audit = library.auditor.audit_loaded(&entry, &skill);
        Some((skill, audit))
    }
}
