//! Keeps what each host makes of one file, so that it is worked out once and only if it is needed.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::id::HostId;
use super::parsing::{ReadFlaw, Reading, SkillFiles};
use super::registry::{ADAPTER_COUNT, adapters};
use crate::skill::FileHead;
use crate::text;

/// A host's second file holds a few settings. A larger one is taken to be absent.
const MAX_SIDE_FILE_BYTES: u64 = 256 * 1024;

type ReadOutcome = Result<Reading, ReadFlaw>;

/// The readings of one skill or command.
#[derive(Debug, Default)]
pub struct HostReadings {
    /// Otherwise it is a command or an agent.
    is_of_skill: bool,
    side_files: Vec<(HostId, String)>,
    /// In the order of the adapters.
    outcomes: [OnceLock<Arc<ReadOutcome>>; ADAPTER_COUNT],
}

impl HostReadings {
    /// Reads the side files of the skill in `folder`. `holds` says whether a name is in it.
    pub fn of_skill(folder: &Path, holds: impl Fn(&str) -> bool) -> Self {
        let mut readings = Self {
            is_of_skill: true,
            ..Self::default()
        };
        for (host, adapter) in adapters() {
            if let Some(path) = adapter.skill_parser().and_then(|parser| parser.side_file())
                && path.split('/').next().is_some_and(&holds)
                && let Ok(bytes) = text::read_file(&folder.join(path), MAX_SIDE_FILE_BYTES)
            {
                readings.side_files.push((host, text::decode(&bytes).text));
            }
        }
        readings
    }

    pub fn has_same_side_files(&self, other: &Self) -> bool {
        self.side_files == other.side_files
    }

    /// What `host` makes of the file with this `head`. It is `None` for a host that was never run.
    /// If the host reads the `known_description`, that one copy serves both.
    pub fn get(
        &self,
        host: HostId,
        head: &FileHead,
        known_description: Option<&Arc<str>>,
    ) -> Option<&ReadOutcome> {
        let (position, (_, adapter)) = adapters().enumerate().find(|(_, (id, _))| *id == host)?;
        let parser = adapter.skill_parser()?;
        Some(self.outcomes[position].get_or_init(|| {
            let own = self.side_files.iter().find(|(id, _)| *id == host);
            let side_file = own.map(|(_, text)| text.as_str());
            let mut outcome = parser.read(SkillFiles {
                head,
                is_command: !self.is_of_skill,
                side_file,
            });
            if let Ok(reading) = &mut outcome
                && let Some(known) = known_description
                && reading.description == *known
            {
                reading.description = Arc::clone(known);
            }
            self.shared(outcome)
        }))
    }

    /// Hosts mostly agree, and so can share one copy.
    fn shared(&self, outcome: ReadOutcome) -> Arc<ReadOutcome> {
        let mut earlier = self.outcomes.iter().filter_map(OnceLock::get);
        match earlier.find(|other| ***other == outcome) {
            Some(same) => Arc::clone(same),
            None => Arc::new(outcome),
        }
    }
}
