//! The trigger test: which skills compete for a request, or how one fares with its own examples.

use crossterm::event::KeyCode;

use super::answer::{DialogAnswer, DialogResponse};
use super::dialog::{Dialog, DialogInput, DialogKeys, DialogWidth, write_prompt};
use crate::catalog::Entry;
use crate::hosts::Host;
use crate::report::{Line, Tone, triggers};
use crate::search::triggers::Contender;
use crate::text;
use crate::tui::context::AppContext;
use crate::tui::draw::ItemPage;
use crate::tui::jobs::{BackgroundJob, TriggerAnswer, TriggerQuestion};
use crate::tui::keys::{KeyHint, Keymap, TextField};

pub struct TriggersDialog {
    entry: Option<Entry>,
    request: TextField,
    /// It is `None` until the user picks another than the usual one.
    host: Option<&'static Host>,
    /// The request that was last sent off, or `None` if it must be sent again.
    asked: Option<String>,
    pub answer: Option<TriggerAnswer>,
}

impl TriggersDialog {
    pub fn new(entry: Option<Entry>) -> Self {
        Self {
            entry,
            request: TextField::default(),
            host: None,
            asked: None,
            answer: None,
        }
    }

    fn use_next_host(&mut self, context: &AppContext) {
        let listings = &context.scan.listings;
        let installation = &listings.catalog.installation;
        let hosts: Vec<_> = listings
            .hosts()
            .filter(|host| installation.is_of_paths() || installation.is_installed(host))
            .collect();
        let current = self.host.or(self.answer.as_ref().map(|answer| answer.host));
        let position = hosts
            .iter()
            .position(|host| Some(host.id) == current.map(|current| current.id));
        self.host = position
            .and_then(|position| hosts.get(position + 1))
            .or(hosts.first())
            .copied();
        self.asked = None;
    }

    fn contenders(&self) -> &[Contender] {
        let contest = self
            .answer
            .as_ref()
            .and_then(|answer| answer.contest.as_ref());
        contest.map_or(&[], |contest| &contest.contenders)
    }

    fn contender_at(&self, cursor: usize, context: &AppContext) -> Option<Entry> {
        let contender = self.contenders().get(cursor)?;
        context.scan.catalog.skill_at(&contender.path).cloned()
    }
}

impl Dialog for TriggersDialog {
    fn title(&self) -> &'static str {
        "Trigger test"
    }

    fn width(&self) -> DialogWidth {
        DialogWidth::Medium
    }

    fn write(&self, content: &mut ItemPage, _context: &AppContext) {
        write_prompt(
            &mut content.header,
            &self.request,
            "Type a request, as you would to the agent",
        );
        let Some(answer) = &self.answer else {
            return;
        };
        let basis = format!(
            "An estimate from shared words, among the {} that {} lists.",
            text::count(answer.listed, "skill"),
            answer.host.name
        );
        content.header.wrapped(Line::new(basis, Tone::Dim));
        content.header.gap();
        if let Some(contest) = &answer.contest {
            content.page.wrapped(triggers::verdict(contest));
            for line in triggers::contender_lines(contest) {
                content.add_item(|page| page.push(line.fit(page.width)));
            }
        }
        if let Some(bystander) = &answer.bystander {
            triggers::write_bystander(&mut content.page, bystander);
        }
        if let Some(trial) = &answer.trial {
            content.page.wrapped(
                Line::new(format!("{}  ", trial.name), Tone::Strong).join(triggers::tally(trial)),
            );
            triggers::write_trial(&mut content.page, trial, |_| true);
        }
    }

    fn item_count(&self) -> usize {
        self.contenders().len()
    }

    fn keys(&self, _keymap: &Keymap) -> DialogKeys {
        let mut hints = vec![
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Tab", "host"),
            KeyHint::new("Esc", "close"),
        ];
        if self.item_count() > 0 {
            hints.insert(1, KeyHint::new("Enter", "go to the skill"));
        }
        DialogKeys::Custom(hints)
    }

    fn text_field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.request)
    }

    fn wanted_job(&mut self, context: &AppContext) -> Option<BackgroundJob> {
        let request = self.request.text();
        if self.asked.as_deref() == Some(request) {
            return None;
        }
        self.asked = Some(request.to_owned());
        Some(BackgroundJob::TestTriggers(TriggerQuestion {
            listings: context.scan.listings.clone(),
            host: self.host,
            request: request.to_owned(),
            entry: self.entry.clone(),
        }))
    }

    fn on_key(&mut self, input: DialogInput, context: &AppContext) -> DialogResponse {
        match input.key.code {
            KeyCode::Tab => {
                self.use_next_host(context);
                DialogResponse::StartOver
            }
            KeyCode::Enter => match self.contender_at(input.cursor, context) {
                Some(entry) => DialogResponse::close_with(DialogAnswer::Reveal(Box::new(entry))),
                None => DialogResponse::Stay(None),
            },
            _ => DialogResponse::Ignored,
        }
    }
}
