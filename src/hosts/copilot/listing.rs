//! Copilot CLI's listing. Skills are described in order until one does not fit. The rest get only
//! their names, as far as a second limit allows.

use serde_json::json;

use super::folders::user_settings;
use crate::config::Environment;
use crate::hosts::listing::{
    BundledSkill, Cut, Fate, FittedListing, ListedLine, Lister, ListingItem, ListingRoom,
    ListingSettings, Snippet, name_list_snippets,
};
use crate::hosts::reader::ConfigReader;
use crate::hosts::root_origin::RootOrigin;
use crate::hosts::switch::Switch;

const BUDGET_VARIABLE: &str = "SKILL_CHAR_BUDGET";
const DEFAULT_CHARS: usize = 15_000;
const ROOM_FOR_NAMES: usize = 4950;
/// The length of the words before the names.
const BEFORE_NAMES_CHARS: usize = 45;

const FRAME: &str = "<available_skills>\n</available_skills>";
const EMPTY_ENTRY: &str = "<skill>
  <name></name>
  <description></description>
  <location></location>
</skill>
";

const BUNDLED: &[BundledSkill] = &[
    BundledSkill::new("customize-cloud-agent", 329),
    BundledSkill::new("github-pr-media", 216),
];

pub struct CopilotLister;

impl Lister for CopilotLister {
    fn read_settings(&self, reader: &mut ConfigReader) -> ListingSettings {
        let given = reader.environment.variable(BUDGET_VARIABLE);
        let given = given.and_then(|chars| chars.to_str()?.trim().parse().ok());
        ListingSettings {
            room: ListingRoom::Fixed {
                chars: given.unwrap_or(DEFAULT_CHARS),
                set_by: given.map(|_| BUDGET_VARIABLE.to_owned()),
            },
            ..ListingSettings::default()
        }
    }

    fn bundled(&self) -> &'static [BundledSkill] {
        BUNDLED
    }

    fn fit(&self, items: &[ListingItem], settings: &ListingSettings) -> FittedListing {
        let mut listing = FittedListing {
            lines: items.iter().map(whole_line).collect(),
            frame_chars: FRAME.len(),
        };
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_key(|index| (group_of(&items[*index]), &items[*index].name));

        let room = settings.room.chars().unwrap_or(usize::MAX);
        let (mut described_chars, mut name_chars) = (0, 0);
        for index in order {
            let line = &mut listing.lines[index];
            described_chars += line.wanted;
            if described_chars <= room {
                continue;
            }
            line.chars = items[index].name.len() + ", ".len();
            name_chars += line.chars;
            line.fate = Fate::DescriptionDropped;
            if name_chars > ROOM_FOR_NAMES {
                line.fate = Fate::LeftOut;
                line.chars = 0;
            }
            listing.frame_chars = FRAME.len() + BEFORE_NAMES_CHARS;
        }
        listing
    }

    fn write_cuts(
        &self,
        cuts: &[Cut],
        switches: &[Switch],
        environment: &Environment,
    ) -> Vec<Snippet> {
        name_list_snippets(
            cuts,
            switches,
            |_| user_settings(environment),
            |names| json!({ "disabledSkills": names }),
        )
    }

    fn advice(&self) -> Option<&'static str> {
        Some("raise the variable SKILL_CHAR_BUDGET")
    }
}

fn whole_line(item: &ListingItem) -> ListedLine {
    let escaped_chars = |c: char| match c {
        '<' | '>' => "&lt;".len(),
        '&' => "&amp;".len(),
        '"' | '\'' => "&quot;".len(),
        _ => 1,
    };
    let location = match item.origin {
        RootOrigin::User => "user",
        RootOrigin::Plugin | RootOrigin::Added => "custom",
        _ => "project",
    };
    let description: usize = item.description.chars().map(escaped_chars).sum();
    ListedLine::whole(EMPTY_ENTRY.len() + item.name.len() + description + location.len())
}

/// Within each group, the skills are sorted by name. Each of the user's roots is a group.
fn group_of(item: &ListingItem) -> (u8, usize) {
    match item.origin {
        _ if item.is_command => (6, 0),
        RootOrigin::Project | RootOrigin::Subfolder => (0, 0),
        RootOrigin::ParentProject => (1, 0),
        RootOrigin::User | RootOrigin::Managed | RootOrigin::Synced => (2, item.root_place),
        RootOrigin::Plugin => (3, 0),
        RootOrigin::Added => (4, 0),
        RootOrigin::Bundled => (5, 0),
    }
}
