//! Codex's listing. When the room runs out, all descriptions are shortened evenly. If even the
//! names do not fit, the last skills are left out.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folders::{BUNDLED_ROOT, user_config, user_folder};
use crate::config::Environment;
use crate::hosts::listing::{
    BundledSkill, ContextWindow, Cut, CutTarget, Fate, FittedListing, ListedLine, Lister,
    ListingItem, ListingRoom, ListingSettings, Snippet,
};
use crate::hosts::parsing::Reading;
use crate::hosts::reader::ConfigReader;
use crate::hosts::root_origin::RootOrigin;
use crate::hosts::switch::Switch;
use crate::text;

const SHARE_OF_WINDOW: f64 = 0.02;
/// Codex takes this many bytes for a token, and rounds each line up to whole tokens.
const BYTES_PER_TOKEN: usize = 4;
const MAX_CONFIGURED_TOKENS: u64 = 10_000;
const MAX_DESCRIPTION_CHARS: usize = 1024;
/// The tags, headings and opening sentences.
const FRAME_CHARS: usize = 339;
/// The table of roots takes from the room, but for this much.
const FREE_ROOT_TABLE_BYTES: usize = 140;
/// The one model for which it adds instructions on using skills, and their length.
const INSTRUCTED_MODEL: (&str, usize) = ("gpt-5.5", 2533);

const DEFAULT_WINDOW: usize = 272_000;
/// The models whose window is not the default one.
const WINDOWS: [(&str, usize); 3] = [
    ("gpt-6.2-sol", 500_000),
    ("gpt-6.1-sol", 500_000),
    ("gpt-6.1-terra", 500_000),
];

const BUNDLED: &[BundledSkill] = &[
    BundledSkill::new("imagegen", 570),
    BundledSkill::new("openai-docs", 624),
    BundledSkill::new("skill-creator", 106),
    BundledSkill::new("skill-installer", 225),
];

pub struct CodexLister;

impl Lister for CodexLister {
    fn read_settings(&self, reader: &mut ConfigReader) -> ListingSettings {
        let config = reader.toml(&user_config(reader.environment));
        let room = match config["skills"]["max_context_tokens"].as_u64() {
            Some(tokens) => ListingRoom::Fixed {
                chars: tokens.min(MAX_CONFIGURED_TOKENS) as usize * BYTES_PER_TOKEN,
                set_by: Some("skills.max_context_tokens".to_owned()),
            },
            None => ListingRoom::ShareOfWindow {
                share: SHARE_OF_WINDOW,
                chars_per_token: BYTES_PER_TOKEN,
                window: window_in(&config),
            },
        };
        let (model, instruction_chars) = INSTRUCTED_MODEL;
        ListingSettings {
            room,
            max_description_chars: None,
            extra_frame_chars: if config["model"] == model {
                instruction_chars
            } else {
                0
            },
        }
    }

    fn bundled(&self) -> &'static [BundledSkill] {
        BUNDLED
    }

    fn bundled_root(&self, environment: &Environment) -> Option<PathBuf> {
        Some(user_folder(environment).join(BUNDLED_ROOT))
    }

    fn describe<'a>(&self, reading: &'a Reading, _: &ListingSettings) -> Cow<'a, str> {
        let description = &reading.description;
        if description.chars().count() <= MAX_DESCRIPTION_CHARS {
            return Cow::Borrowed(description);
        }
        let kept = text::first_chars(description, MAX_DESCRIPTION_CHARS - "...".len());
        Cow::Owned(format!("{kept}..."))
    }

    fn fit(&self, items: &[ListingItem], settings: &ListingSettings) -> FittedListing {
        if items.is_empty() {
            return FittedListing::default();
        }
        let roots = RootTable::of(items);
        let mut lines: Vec<Line> = items.iter().map(|item| Line::new(item, &roots)).collect();
        let mut in_order: Vec<&mut Line> = lines.iter_mut().collect();
        in_order.sort_by_key(|line| (group_of(line.item), &line.item.name));

        let tokens = settings.room.chars().unwrap_or(usize::MAX) / BYTES_PER_TOKEN;
        let table_tokens = roots.chars.saturating_sub(FREE_ROOT_TABLE_BYTES) / BYTES_PER_TOKEN;
        share_out(&mut in_order, tokens.saturating_sub(table_tokens));
        FittedListing {
            lines: lines.iter().map(Line::to_listed).collect(),
            frame_chars: FRAME_CHARS + roots.chars + settings.extra_frame_chars,
        }
    }

    fn write_cuts(&self, cuts: &[Cut], _: &[Switch], environment: &Environment) -> Vec<Snippet> {
        let mut tables = Vec::new();
        for cut in cuts {
            if let CutTarget::Skill { name, file } = &cut.target {
                // The path of a plugin's skill changes with each version, and its name does not.
                let (key, value) = if name.contains(':') {
                    ("name", name.clone())
                } else {
                    ("path", file.display().to_string())
                };
                let value = toml::Value::String(value);
                tables.push(format!(
                    "[[skills.config]]\n{key} = {value}\nenabled = false\n"
                ));
            }
        }
        vec![Snippet {
            file: user_config(environment),
            text: tables.join("\n"),
            instruction: "Add this at its end. It switches these skills off.",
        }]
    }

    fn advice(&self) -> Option<&'static str> {
        Some("raise skills.max_context_tokens in config.toml, up to 10000")
    }
}

fn window_in(config: &Value) -> ContextWindow {
    if let Some(tokens) = config["model_context_window"].as_u64() {
        return ContextWindow {
            tokens: tokens as usize,
            source: "from model_context_window".to_owned(),
        };
    }
    let model = config["model"].as_str();
    let known = WINDOWS.iter().find(|(name, _)| Some(*name) == model);
    ContextWindow::assumed(known.map_or(DEFAULT_WINDOW, |(_, tokens)| *tokens), model)
}

fn group_of(item: &ListingItem) -> u8 {
    match item.origin {
        RootOrigin::Bundled => 0,
        RootOrigin::Managed => 1,
        RootOrigin::Project | RootOrigin::ParentProject | RootOrigin::Subfolder => 2,
        RootOrigin::User | RootOrigin::Plugin | RootOrigin::Added | RootOrigin::Synced => 3,
    }
}

/// The table that gives each root a short name, such as `r0`, with which the paths begin.
struct RootTable<'a> {
    /// For each root, the length of the folder that is named in its place.
    named_chars: BTreeMap<&'a Path, usize>,
    chars: usize,
}

impl<'a> RootTable<'a> {
    fn of(items: &'a [ListingItem]) -> Self {
        /// From `MARKETPLACE/PLUGIN/VERSION/skills` up to the marketplace.
        const LEVELS_TO_MARKETPLACE: usize = 3;
        let mut counts: BTreeMap<&Path, (usize, bool)> = BTreeMap::new();
        for item in items {
            counts
                .entry(&item.root)
                .or_insert((0, item.plugin.is_some()))
                .0 += 1;
        }
        let mut named = Vec::new();
        let mut named_chars = BTreeMap::new();
        for (root, (count, is_plugin)) in counts {
            // The plugins that have one skill each share a row.
            let levels = if is_plugin && count == 1 {
                LEVELS_TO_MARKETPLACE
            } else {
                0
            };
            let folder = root.ancestors().nth(levels).unwrap_or(root);
            named_chars.insert(root, folder.as_os_str().len());
            named.push(folder);
        }
        named.dedup();
        let row_chars = |folder: &&Path| "- `r0` = ``\n".len() + folder.as_os_str().len();
        Self {
            named_chars,
            chars: named.iter().map(row_chars).sum(),
        }
    }

    fn short_path_bytes(&self, item: &ListingItem) -> usize {
        let named = self
            .named_chars
            .get(item.root.as_ref())
            .copied()
            .unwrap_or(0);
        "r0".len() + item.file.as_os_str().len().saturating_sub(named)
    }
}

/// `- name: description (file: path)`, while its description is being cut.
struct Line<'a> {
    item: &'a ListingItem<'a>,
    bare_bytes: usize,
    /// How many bytes of the description are kept. `None` if the line is left out.
    kept: Option<usize>,
}

impl<'a> Line<'a> {
    fn new(item: &'a ListingItem<'a>, roots: &RootTable) -> Self {
        Self {
            item,
            bare_bytes: "- : (file: )\n".len() + item.name.len() + roots.short_path_bytes(item),
            kept: Some(item.description.len()),
        }
    }

    fn tokens_with(&self, kept: usize) -> usize {
        (self.bare_bytes + kept + usize::from(kept > 0)).div_ceil(BYTES_PER_TOKEN)
    }

    /// Keeps one more character, if there is one and `spare` has the tokens for it.
    fn grow(&mut self, spare: &mut usize) -> bool {
        let kept = self.kept.unwrap_or(0);
        let Some(next) = self.item.description[kept..].chars().next() else {
            return false;
        };
        let longer = kept + next.len_utf8();
        let Some(left) = spare.checked_sub(self.tokens_with(longer) - self.tokens_with(kept))
        else {
            return false;
        };
        *spare = left;
        self.kept = Some(longer);
        true
    }

    fn to_listed(&self) -> ListedLine {
        let description = &self.item.description;
        let kept_chars = description[..self.kept.unwrap_or(0)].chars().count();
        let fate = match self.kept {
            None => Fate::LeftOut,
            Some(kept) if kept == description.len() => Fate::Whole,
            Some(0) => Fate::DescriptionDropped,
            Some(_) => Fate::Shortened(kept_chars),
        };
        let chars = self.bare_bytes + kept_chars + usize::from(kept_chars > 0);
        ListedLine {
            fate,
            chars: if self.kept.is_some() { chars } else { 0 },
            wanted: self.tokens_with(description.len()) * BYTES_PER_TOKEN,
        }
    }
}

fn share_out(lines: &mut [&mut Line], tokens: usize) {
    let whole = lines
        .iter()
        .map(|line| line.tokens_with(line.item.description.len()));
    if whole.sum::<usize>() <= tokens {
        return;
    }
    let mut spare = tokens;
    for line in lines.iter_mut() {
        let left = spare.checked_sub(line.tokens_with(0));
        line.kept = left.map(|_| 0);
        spare = left.unwrap_or(spare);
    }
    let mut has_grown = lines.iter().all(|line| line.kept.is_some());
    while has_grown {
        has_grown = false;
        for line in lines.iter_mut() {
            has_grown |= line.grow(&mut spare);
        }
    }
}
