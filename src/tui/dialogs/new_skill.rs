//! Asks for the name and the place of a new skill.

use std::path::PathBuf;

use crossterm::event::KeyCode;
use rustc_hash::FxHashSet;

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth, write_prompt};
use crate::catalog::{Catalog, Kind};
use crate::hosts::hosts;
use crate::report::{Line, Tone};
use crate::skill::spec::check_name;
use crate::text;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::FileToEdit;
use crate::tui::keys::{KeyHint, Keymap, TextField};

/// A folder that a new skill can go into.
struct SkillPlace {
    root: PathBuf,
    /// Who would load it there.
    remark: String,
}

pub struct NewSkillDialog {
    name: TextField,
    places: Vec<SkillPlace>,
}

impl NewSkillDialog {
    pub fn new(catalog: &Catalog) -> Self {
        let mut places = if catalog.installation.is_of_paths() {
            places_below_paths(catalog)
        } else {
            places_of_hosts(catalog)
        };
        let mut seen = FxHashSet::default();
        places.retain(|place| seen.insert(place.root.clone()));
        Self {
            name: TextField::default(),
            places,
        }
    }

    fn name(&self) -> String {
        text::composed(self.name.text()).into_owned()
    }

    /// Why the name cannot be used, if it cannot.
    fn fault(&self) -> Option<String> {
        check_name(&self.name())
            .err()
            .map(|fault| format!("The name {fault}."))
    }
}

fn places_of_hosts(catalog: &Catalog) -> Vec<SkillPlace> {
    let environment = catalog.environment();
    let project = environment.project_root();
    let mut wanted: Vec<_> = catalog.installation.installed_hosts.clone();
    if wanted.is_empty() {
        wanted.extend(hosts().iter().filter(|host| host.featured));
    }
    let mut places = Vec::new();
    for host in wanted {
        let in_project = if project == environment.home {
            None
        } else {
            host.project_root(project)
        };
        for (root, reach) in [
            (host.user_root(environment), "in every project"),
            (in_project, "in this project"),
        ] {
            if let Some(root) = root {
                let remark = format!("{}, {reach}", host.name);
                places.push(SkillPlace { root, remark });
            }
        }
    }
    places
}

/// The folders that hold skills already, and then the paths themselves.
fn places_below_paths(catalog: &Catalog) -> Vec<SkillPlace> {
    let parents = catalog
        .of_kind(Kind::Skill)
        .iter()
        .filter_map(|entry| entry.folder().parent());
    let paths = catalog
        .installation
        .roots
        .iter()
        .map(|root| root.path.as_path());
    let roots = parents.chain(paths);
    roots
        .map(|root| SkillPlace {
            root: root.to_owned(),
            remark: String::new(),
        })
        .collect()
}

impl Dialog for NewSkillDialog {
    fn title(&self) -> &'static str {
        "New skill"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, context: &AppContext) {
        write_prompt(
            &mut content.header,
            &self.name,
            "Its name, such as brew-tea",
        );
        let name = self.name();
        let verdict = if let Some(fault) = self.fault() {
            Line::new(fault, Tone::Error)
        } else if let Some(other) = context.scan.catalog.named(&name).next() {
            let place = match other.kind() {
                Kind::Builtin => "a built-in".to_owned(),
                _ => context.environment.shorten(&other.path),
            };
            let warning = format!("The name is also that of {place}, and one may hide the other.");
            Line::new(warning, Tone::Warning)
        } else {
            Line::new("Nothing is written until you save.", Tone::Dim)
        };
        content.header.wrapped(verdict);
        content.header.gap();
        for place in &self.places {
            let folder = Line::plain(context.environment.shorten(&place.root.join(&name)));
            content.add_item(|page| {
                page.wrapped(folder.then(format!("  {}", place.remark), Tone::Dim))
            });
        }
    }

    fn item_count(&self) -> usize {
        self.places.len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        DialogKeys::Custom(vec![
            KeyHint::new("↑↓", "place"),
            KeyHint::new("Enter", "start writing"),
            KeyHint::new("Esc", "cancel"),
        ])
    }

    fn text_field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.name)
    }

    fn on_key(&mut self, input: DialogInput, _context: &AppContext) -> DialogResponse {
        if input.key.code != KeyCode::Enter {
            return DialogResponse::Ignored;
        }
        let name = self.name();
        match self.places.get(input.cursor) {
            Some(place) if !name.is_empty() && self.fault().is_none() => {
                let request = FileToEdit::of_new_skill(&place.root.join(name));
                DialogResponse::close_with(DialogAnswer::Edit(Box::new(request)))
            }
            _ => DialogResponse::Stay(None),
        }
    }
}
