//! What chosen keys put on the screen.

use std::sync::Arc;

use ratatui::layout::Size;
use strum::VariantArray;

use super::driver::{AppDriver, typed};
use crate::tui::context::ScanResults;
use crate::tui::effect::SideEffect;
use crate::tui::jobs::BackgroundJob;
use crate::tui::message::Message;
use crate::tui::tabs::Tab;
use crate::watch::ScanUpdate;

const STANDARD: Size = Size::new(80, 24);

/// The name of each screen, and the keys that lead to it.
const SCREENS: [(&str, &str); 12] = [
    ("overview", ""),
    ("audit", "2l"),
    ("source", "3"),
    ("files", "4lj"),
    ("editor", "e"),
    ("fixes", "f"),
    ("doctor", "d"),
    ("help", "?"),
    ("reader", "v"),
    ("outline", "vo"),
    ("actions", ":"),
    ("sort", "s"),
];

#[test]
fn every_screen_is_whole_at_80_by_24() {
    for (name, keys) in SCREENS {
        let screen = AppDriver::new("pdf", STANDARD).type_keys(keys).screen();
        insta::assert_snapshot!(name, screen);
    }
}

#[test]
fn sorting_by_source_groups_the_rows() {
    let screen = AppDriver::new("", Size::new(160, 22))
        .type_keys("sjj\rk")
        .screen();
    insta::assert_snapshot!("grouped", screen);
}

#[test]
fn over_the_samples_the_doctor_keeps_to_the_users_own_catalog() {
    let mut driver = AppDriver::new("", STANDARD);
    let own = ScanResults::empty(&driver.app.context.environment).catalog;
    driver.app.context.replaced_catalog = Some(own.clone());
    driver.type_keys("d");

    driver
        .app
        .update(Message::Scan(ScanUpdate::Changed(Vec::new())));

    let mut diagnosed = Vec::new();
    for effect in driver.app.take_effects() {
        if let SideEffect::StartJob(job) = effect
            && let BackgroundJob::Diagnose { catalog, .. } = *job
        {
            diagnosed.push(catalog);
        }
    }
    assert_eq!(diagnosed.len(), 1);
    assert!(Arc::ptr_eq(&diagnosed[0], &own));
}

/// Drawing must not panic at any size, and must draw what there is room for.
#[test]
fn no_size_is_too_small() {
    for (name, keys) in SCREENS {
        let mut driver = AppDriver::new("pdf", STANDARD);
        driver.type_keys(keys);
        for width in (1..14).chain([20, 40, 79, 100]) {
            for height in 1..8 {
                driver.size = Size::new(width, height);
                assert_shows_what_fits(name, &driver.screen(), driver.size);
            }
        }
    }
}

fn assert_shows_what_fits(name: &str, screen: &str, size: Size) {
    let rows: Vec<&str> = screen.lines().map(|row| row.trim_matches('"')).collect();
    let failure = format!("{name} at {size}:\n{screen}");
    // A box needs two columns, and two rows between the header and the footer.
    if size.width >= 2 && size.height >= 4 {
        let (top, bottom) = (rows[1], rows[rows.len() - 2]);
        assert!(top.starts_with('╭') && top.ends_with('╮'), "{failure}");
        assert!(bottom.contains('╯') || name == "editor", "{failure}");
    }
    if size.width >= 20 && size.height >= 2 {
        assert!(rows[0].contains("Skills"), "{failure}");
        // The hint that says how to get out is the last to be dropped.
        let footer = rows[rows.len() - 1];
        assert!(
            footer.contains("Esc ") || footer.contains("q quit"),
            "{failure}"
        );
    }
}

#[test]
fn each_tab_is_shown_by_its_own_action() {
    let mut driver = AppDriver::new("pdf", STANDARD);
    for &tab in Tab::VARIANTS.iter().rev() {
        driver.app.perform(tab.action());
        assert_eq!(driver.app.detail_pane.current_tab, tab);
    }
}

#[test]
fn keys_that_outrun_the_detail_act_as_if_typed_slowly() {
    let size = Size::new(120, 30);
    for keys in [
        "/pdf-forms\r2lje",
        "/pdf-forms\r4lje",
        "/pdf-forms\r2ljjx",
        "jjc",
        "/pdf-forms\rv/field\rne",
        "...",
    ] {
        let slow = AppDriver::new("", size).type_keys(keys).screen();
        let mut fast = AppDriver::new("", size);
        for character in keys.chars() {
            fast.app.update(Message::Input(typed(character)));
        }
        assert_eq!(fast.screen(), slow, "{keys:?}");
    }
}

#[test]
fn no_wrapped_row_of_the_editor_starts_with_a_blank() {
    let mut driver = AppDriver::new("pdf-forms", STANDARD);
    driver.type_keys("e");
    for width in 40..80 {
        driver.size = Size::new(width, 60);
        let screen = driver.screen();
        // A row without a number has the border and five blanks before its text.
        let is_indented = |row: &str| {
            let text = row.strip_prefix("\"│      ");
            text.is_some_and(|text| text.starts_with(char::is_alphabetic))
        };
        assert!(screen.contains("\"│     "), "{screen}");
        assert!(!screen.lines().any(is_indented), "{screen}");
    }
}

#[test]
fn the_preview_scrolls_from_the_list_and_a_pane_can_be_zoomed() {
    let mut driver = AppDriver::new("pdf-forms", STANDARD);
    assert!(driver.type_keys("4").screen().contains("2 name:"));
    assert!(!driver.type_keys("J").screen().contains("2 name:"));
    assert!(driver.type_keys("K").screen().contains("2 name:"));
    assert!(!driver.type_keys("z").screen().contains("Overview"));
    assert!(!driver.type_keys("l").screen().contains("NAME"));
    assert!(driver.type_keys("z").screen().contains("NAME"));
}

#[test]
fn an_answer_does_not_hide_the_keys_of_the_next_screen() {
    let mut driver = AppDriver::new("pdf-forms", STANDARD);
    assert!(driver.type_keys("bny").screen().contains("First tick"));
    assert!(!driver.type_keys("q").screen().contains("First tick"));
    assert!(
        driver
            .type_keys("r")
            .screen()
            .contains("Reading everything")
    );
    assert!(
        !driver
            .type_keys("n")
            .screen()
            .contains("Reading everything")
    );
}
