//! The card that says what an entry is, where it came from and which hosts load it.
//!
//! `layout` arranges the card for `show` and for the browser, from the parts in `fields` and
//! `availability`.

mod availability;
mod fields;
mod layout;
mod view;

pub use availability::status_tone;
pub use layout::{render_for_browser, render_for_show};
pub use view::CardView;
