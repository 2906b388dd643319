//! Claude Code's listing. Every name stays in it. When the room runs out, the descriptions go to
//! the skills that were used most and most lately, and then to the rest in order, as each fits.

use std::borrow::Cow;

use jiff::Timestamp;

use super::settings::ClaudeSettings;
use super::{cuts, model};
use crate::config::Environment;
use crate::hosts::listing::{
    BundledKind, BundledSkill, Cut, Fate, FittedListing, ListedLine, Lister, ListingItem,
    ListingRoom, ListingSettings, Snippet,
};
use crate::hosts::parsing::Reading;
use crate::hosts::reader::ConfigReader;
use crate::hosts::root_origin::RootOrigin;
use crate::hosts::switch::Switch;
use crate::hosts::usage::UseCount;
use crate::text::{self, Pattern};

/// Sets the room in characters, in the environment or under `env` in a settings file.
const BUDGET_VARIABLE: &str = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const DEFAULT_SHARE: f64 = 0.01;
const DEFAULT_DESCRIPTION_CHARS: usize = 1536;
/// A use counts half after this many days, and never less than [`LEAST_WEIGHT`].
const HALF_LIFE_DAYS: f64 = 7.0;
const LEAST_WEIGHT: f64 = 0.1;

const BUNDLED: &[BundledSkill] = &[
    BundledSkill::new("dataviz", 1436),
    BundledSkill::new("update-config", 690),
    BundledSkill::new("keybindings-help", 228),
    BundledSkill::new("code-review", 1060),
    BundledSkill::new("simplify", 176),
    BundledSkill::new("fewer-permission-prompts", 163),
    BundledSkill::new("loop", 336),
    BundledSkill::new("claude-api", 1172),
    BundledSkill::new("workflow-authoring", 230),
    BundledSkill::new("run", 361),
    BundledSkill::new("plugin-authoring", 255).of_kind(BundledKind::PluginSkill),
    BundledSkill::new("init", 59).of_kind(BundledKind::Command),
    BundledSkill::new("security-review", 71).of_kind(BundledKind::Command),
];

static COLOUR_CODE: Pattern = Pattern::new(r"\x1b\[[0-9;]*[A-Za-z]");

pub struct ClaudeLister;

impl Lister for ClaudeLister {
    fn read_settings(&self, reader: &mut ConfigReader) -> ListingSettings {
        let environment = reader.environment;
        let settings = ClaudeSettings::read(reader);
        let fixed = settings.variable(BUDGET_VARIABLE, environment);
        let share = settings.get("skillListingBudgetFraction").as_f64();
        let room = match fixed.and_then(|chars| chars.trim().parse().ok()) {
            Some(chars) if chars > 0 => ListingRoom::Fixed {
                chars,
                set_by: Some(BUDGET_VARIABLE.to_owned()),
            },
            _ => model::share_of_window(share.unwrap_or(DEFAULT_SHARE), &settings, environment),
        };
        let description = settings.get("skillListingMaxDescChars").as_u64();
        ListingSettings {
            room,
            max_description_chars: description.map(|chars| chars as usize),
            extra_frame_chars: 0,
        }
    }

    fn bundled(&self) -> &'static [BundledSkill] {
        BUNDLED
    }

    fn describe<'a>(&self, reading: &'a Reading, settings: &ListingSettings) -> Cow<'a, str> {
        let mut description = Cow::Borrowed(&*reading.description);
        if let Some(addition) = &reading.addition {
            description = Cow::Owned(format!("{description} - {addition}"));
        }
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && byte != b'<' && byte != b'>';
        if !description.bytes().all(is_plain) {
            description = Cow::Owned(made_safe(&description));
        }
        let limit = settings.max_description_chars;
        let limit = limit.unwrap_or(DEFAULT_DESCRIPTION_CHARS);
        if description.len() <= limit || description.chars().count() <= limit {
            return description;
        }
        let kept = text::first_chars(&description, limit.saturating_sub(1));
        Cow::Owned(format!("{kept}…"))
    }

    fn fit(&self, items: &[ListingItem], settings: &ListingSettings) -> FittedListing {
        let mut lines: Vec<ListedLine> = items.iter().map(whole_line).collect();
        // The last line has no break after it.
        let room = settings
            .room
            .chars()
            .unwrap_or(usize::MAX)
            .saturating_add(1);
        if lines.iter().map(|line| line.wanted).sum::<usize>() > room {
            drop_descriptions(items, &mut lines, room);
        }
        FittedListing {
            lines,
            frame_chars: 0,
        }
    }

    fn can_split_plugins(&self) -> bool {
        false
    }

    fn write_cuts(&self, cuts: &[Cut], _: &[Switch], environment: &Environment) -> Vec<Snippet> {
        cuts::write(cuts, environment)
    }

    fn advice(&self) -> Option<&'static str> {
        Some("raise skillListingBudgetFraction in settings.json")
    }
}

/// Each run of hidden characters becomes a blank, and tags are escaped.
fn made_safe(description: &str) -> String {
    let mut uncoloured = description.to_owned();
    let codes: Vec<_> = COLOUR_CODE.find_all(description).collect();
    for code in codes.into_iter().rev() {
        uncoloured.replace_range(code, "");
    }
    let mut safe = String::new();
    let mut follows_hidden = false;
    for c in uncoloured.chars() {
        let is_hidden = text::is_hidden(c) || matches!(c, '\u{ad}' | '\u{200d}' | '\u{fe0f}');
        match c {
            _ if is_hidden && follows_hidden => {}
            _ if is_hidden => safe.push(' '),
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            _ => safe.push(c),
        }
        follows_hidden = is_hidden;
    }
    safe
}

/// `- name: description` and a line break. Claude Code measures it in a terminal's cells.
fn whole_line(item: &ListingItem) -> ListedLine {
    let name_chars = name_line_chars(item);
    if item.description.is_empty() {
        return ListedLine::whole(name_chars);
    }
    let description = item.description.as_ref();
    let mut line = ListedLine::whole(name_chars + ": ".len() + description.len());
    if !description.is_ascii() {
        let around = line.chars - description.len();
        line.chars = around + description.chars().count();
        line.wanted = around + text::width(description);
    }
    line
}

fn name_line_chars(item: &ListingItem) -> usize {
    let prefix_chars = item
        .plugin
        .map_or(0, |name| name.chars().count() + ":".len());
    let alias_chars = alias_of(item).map_or(0, |alias| {
        " ()".len() + prefix_chars + alias.chars().count()
    });
    "- \n".len() + item.name.chars().count() + alias_chars
}

/// The frontmatter's name follows the folder's in brackets, if it differs and can be typed.
fn alias_of<'a>(item: &ListingItem<'a>) -> Option<&'a str> {
    let alias = item.declared_name?;
    let is_typeable = |c: char| c.is_alphanumeric() || "-_.:".contains(c);
    let folder = match item.plugin {
        Some(_) => item.name.split_once(':')?.1,
        None => &item.name,
    };
    let is_shown = alias != folder && !item.is_command;
    (is_shown && !alias.is_empty() && alias.chars().all(is_typeable)).then_some(alias)
}

fn drop_descriptions(items: &[ListingItem], lines: &mut [ListedLine], room: usize) {
    let mut rivals = Vec::new();
    let mut used = 0;
    for (index, item) in items.iter().enumerate() {
        let is_protected = item.origin == RootOrigin::Bundled && !item.is_command;
        if is_protected || item.description.is_empty() {
            used += lines[index].wanted;
        } else {
            used += name_line_chars(item);
            rivals.push(index);
        }
    }
    // With no room to give out, their order does not matter.
    if used < room {
        let now = Timestamp::now();
        rivals.sort_by_cached_key(|index| place_in_listing(&items[*index]));
        rivals.sort_by(|a, b| weight(items[*b].uses, now).total_cmp(&weight(items[*a].uses, now)));
    }
    for index in rivals {
        let name_chars = name_line_chars(&items[index]);
        let extra = lines[index].wanted - name_chars;
        if used + extra <= room {
            used += extra;
        } else {
            lines[index].fate = Fate::DescriptionDropped;
            lines[index].chars = name_chars;
        }
    }
}

fn place_in_listing(item: &ListingItem) -> (u8, usize, String) {
    let group = match item.origin {
        RootOrigin::Bundled => 7,
        RootOrigin::Synced => 6,
        RootOrigin::Plugin if item.is_command => 4,
        RootOrigin::Plugin => 5,
        _ if item.is_command => 3,
        RootOrigin::Managed => 0,
        RootOrigin::User => 1,
        RootOrigin::Project
        | RootOrigin::ParentProject
        | RootOrigin::Subfolder
        | RootOrigin::Added => 2,
    };
    // It sorts as a dictionary does, where `_` comes before `-`.
    let name = item.name.to_lowercase().replace('_', " ");
    (group, item.root_place, name)
}

fn weight(uses: UseCount, now: Timestamp) -> f64 {
    const SECONDS_IN_DAY: f64 = 86_400.0;
    if uses.count == 0 {
        return 0.0;
    }
    let seconds = now.as_second() - uses.last.unwrap_or_default().as_second();
    let half_lives = seconds as f64 / SECONDS_IN_DAY / HALF_LIFE_DAYS;
    uses.count as f64 * 0.5_f64.powf(half_lives).max(LEAST_WEIGHT)
}
