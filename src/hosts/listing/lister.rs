//! The interface to the code that knows one host's listing.

use std::borrow::Cow;
use std::path::PathBuf;

use super::cuts::{Cut, Snippet};
use super::item::{BundledSkill, FittedListing, ListingItem};
use super::settings::ListingSettings;
use crate::config::Environment;
use crate::hosts::parsing::Reading;
use crate::hosts::reader::ConfigReader;
use crate::hosts::switch::Switch;

/// Lays out a listing as one host was seen to.
#[expect(unused_variables, reason = "the defaults ignore their arguments")]
pub trait Lister: Sync {
    fn read_settings(&self, reader: &mut ConfigReader) -> ListingSettings {
        ListingSettings::default()
    }

    /// The skills that the host lists in an empty home.
    fn bundled(&self) -> &'static [BundledSkill];

    /// The root to which the host writes those skills, if it does.
    fn bundled_root(&self, environment: &Environment) -> Option<PathBuf> {
        None
    }

    /// The description as the model gets it while there is room.
    fn describe<'a>(&self, reading: &'a Reading, settings: &ListingSettings) -> Cow<'a, str> {
        Cow::Borrowed(&reading.description)
    }

    fn fit(&self, items: &[ListingItem], settings: &ListingSettings) -> FittedListing;

    /// Whether one skill of a plugin can be cut without the rest.
    fn can_split_plugins(&self) -> bool {
        true
    }

    /// The settings that make the `cuts`. `switches` are those that the host has already.
    fn write_cuts(
        &self,
        cuts: &[Cut],
        switches: &[Switch],
        environment: &Environment,
    ) -> Vec<Snippet>;

    /// How to give the listing more room, as a clause in the imperative.
    fn advice(&self) -> Option<&'static str> {
        None
    }
}
