//! The state and the views together, with every job done on the spot.

use std::sync::Arc;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use crate::audit::{Auditor, Policy};
use crate::catalog::{Catalog, Kind, Samples, Sources};
use crate::search::SearchIndex;
use crate::seeded;
use crate::tui::jobs::Worker;
use crate::tui::message::{Effect, Message};
use crate::tui::state::App;
use crate::tui::{Options, view};
use crate::watch::{Snapshot, Update, WatchState};

struct Rig {
    app: App,
    worker: Worker,
    size: (u16, u16),
    _samples: Samples,
}

impl Rig {
    fn new(query: &str, size: (u16, u16)) -> Self {
        let samples = Samples::unpack().unwrap();
        let environment = samples.environment.clone();
        let catalog = Arc::new(Catalog::scan(&environment, &Sources::Installed(Vec::new())));
        let auditor = Auditor::new(&catalog, None, Policy::default());
        let tallies = catalog
            .of_kind(Kind::Skill)
            .iter()
            .map(|entry| (entry.path.clone(), auditor.audit(entry).tally()))
            .collect();
        let app = App::new(
            environment.clone(),
            Policy::default(),
            Options {
                query: query.into(),
                ..Options::default()
            },
        );
        let mut rig = Self {
            app,
            worker: Worker {
                environment,
                review: Default::default(),
                send: Arc::new(drop),
            },
            size,
            _samples: samples,
        };
        let snapshot = Snapshot {
            haystack: Arc::new(SearchIndex::of(&catalog)),
            catalog,
            is_complete: true,
        };
        for update in [
            Update::Catalog(snapshot),
            Update::Auditor(auditor, None),
            Update::Audited(tallies),
            Update::Watch(WatchState::Watching),
        ] {
            rig.app.update(Message::Live(update));
        }
        rig.draw();
        rig
    }

    fn draw(&mut self) -> String {
        for _ in 0..4 {
            self.app.settle();
            for effect in self.app.take_effects() {
                if let Effect::Job(job) = effect {
                    self.worker
                        .answer(*job)
                        .unwrap_or_else(|why| Some(Message::Failed(why)))
                        .into_iter()
                        .for_each(|it| self.app.update(it));
                }
            }
        }
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let mut layout = None;
        terminal
            .draw(|frame| layout = Some(view::draw(frame, &self.app)))
            .unwrap();
        self.app.keep_layout(layout.unwrap());
        terminal.backend().to_string()
    }

    fn send(&mut self, event: Event) -> String {
        self.app.update(Message::Input(event));
        self.draw()
    }

    fn type_in(&mut self, keys: &str) -> String {
        keys.chars()
            .map(|c| self.send(key(KeyCode::Char(c), KeyModifiers::NONE)))
            .last()
            .unwrap_or_else(|| self.draw())
    }
}

fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

fn control(letter: char) -> Event {
    key(KeyCode::Char(letter), KeyModifiers::CONTROL)
}

const SCREENS: [(&str, &str); 8] = [
    ("overview", ""),
    ("audit", "2l"),
    ("source", "3"),
    ("files", "4lj"),
    ("editor", "e"),
    ("fixes", "f"),
    ("doctor", "d"),
    ("help", "?"),
];

#[test]
fn every_screen_is_whole_at_80_by_24() {
    for (name, keys) in SCREENS {
        insta::assert_snapshot!(name, Rig::new("pdf", (80, 24)).type_in(keys));
    }
    insta::assert_snapshot!("grouped", Rig::new("", (160, 22)).type_in("ssk"));
}

#[test]
fn no_size_is_too_small() {
    for (_, keys) in SCREENS {
        let mut rig = Rig::new("pdf", (80, 24));
        rig.type_in(keys);
        for size in (1..14)
            .chain([20, 40, 79, 100])
            .flat_map(|width| (1..8).map(move |height| (width, height)))
        {
            rig.size = size;
            assert_eq!(rig.draw().lines().count(), usize::from(size.1));
        }
    }
}

/// Keys that only move and change text.
fn editing_event() -> impl Strategy<Value = Event> {
    use KeyCode::{
        Backspace, Delete, Down, End, Enter, Home, Left, PageDown, PageUp, Right, Tab, Up,
    };
    let modifiers = prop::sample::select(vec![
        KeyModifiers::NONE,
        KeyModifiers::NONE,
        KeyModifiers::SHIFT,
        KeyModifiers::CONTROL,
    ]);
    let codes = prop::sample::select(vec![
        Backspace, Delete, Down, End, Enter, Home, Left, PageDown, PageUp, Right, Tab, Up,
    ]);
    prop_oneof![
        4 => (codes, modifiers).prop_map(|(code, modifiers)| key(code, modifiers)),
        4 => prop::sample::select("ab :é日🫖\u{301}\u{202e}".chars().collect::<Vec<_>>()).prop_map(|c| key(KeyCode::Char(c), KeyModifiers::NONE)),
        2 => prop::sample::select("axvzykwunp".chars().collect::<Vec<_>>()).prop_map(control),
        1 => "[a\r\n\t\x1b日]{0,6}".prop_map(Event::Paste),
    ]
}

fn any_event() -> impl Strategy<Value = Event> {
    let kinds = vec![
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Drag(MouseButton::Left),
        MouseEventKind::ScrollDown,
        MouseEventKind::ScrollUp,
    ];
    prop_oneof![
        3 => editing_event(),
        6 => prop::sample::select("/jkgGhl1234[]sefxamdcyYr?o ".chars().collect::<Vec<_>>()).prop_map(|c| key(KeyCode::Char(c), KeyModifiers::NONE)),
        2 => prop::sample::select(vec![key(KeyCode::Esc, KeyModifiers::NONE), control('s'), control('r'), control('f')]),
        1 => (prop::sample::select(kinds), 0..130u16, 0..40u16).prop_map(|(kind, column, row)| Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_keys_lead_outside_the_rows_or_the_text(events in prop::collection::vec(any_event(), 80), size in (1..130u16, 1..40u16)) {
        let mut rig = Rig::new("", size);
        for event in events {
            rig.send(event);
            prop_assert!(rig.app.list.selected < rig.app.list.rows.len().max(1));
            if let Some(editor) = &rig.app.editor {
                let (row, column) = editor.cursor();
                prop_assert!(editor.buffer.text.split('\n').nth(row).is_some_and(|line| column <= line.chars().count()));
            }
        }
    }

    #[test]
    fn open_edit_undo_and_save_give_the_same_bytes(
        text in "\u{feff}?([a \té日\x1b\r\u{202e}]{0,8}\r?\n){0,6}[a ]{0,3}",
        is_utf16: bool,
        events in prop::collection::vec(editing_event(), 30),
    ) {
        let wide = || format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let bytes: Vec<u8> = if is_utf16 { wide() } else { text.clone().into() };
        let mut rig = Rig::new("meeting", (100, 30));
        let path = rig.app.selected().unwrap().path.clone();
        std::fs::write(&path, &bytes).unwrap();
        rig.type_in("ex");
        prop_assert!(rig.app.editor.as_ref().unwrap().is_dirty());
        for event in events.into_iter().chain(std::iter::repeat_n(control('z'), 32)).chain([control('s')]) {
            rig.send(event);
        }
        let editor = rig.app.editor.as_ref().unwrap();
        prop_assert_eq!(editor.area.lines().len(), editor.buffer.text.split('\n').count());
        prop_assert_eq!(&editor.file.encode(&editor.buffer), &bytes);
        prop_assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn keys_that_outrun_the_detail_act_as_if_typed_slowly() {
    for keys in [
        "/pdf-forms\r2lje",
        "/pdf-forms\r4lje",
        "/pdf-forms\r2ljjx",
        "jjc",
    ] {
        let event = |c: char| {
            key(
                if c == '\r' {
                    KeyCode::Enter
                } else {
                    KeyCode::Char(c)
                },
                KeyModifiers::NONE,
            )
        };
        let [mut slow, mut fast] = [(); 2].map(|()| Rig::new("", (120, 30)));
        keys.chars().for_each(|c| drop(slow.send(event(c))));
        keys.chars()
            .for_each(|c| fast.app.update(Message::Input(event(c))));
        assert_eq!(fast.draw(), slow.draw(), "{keys:?}");
    }
}
