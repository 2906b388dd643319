//! What a card is written from.

use crate::audit::Audit;
use crate::catalog::{Catalog, Entry};
use crate::history::ChangeNote;
use crate::hosts::UseCount;
use crate::inspect::Card;
use crate::powers::Powers;

/// An entry, and all that is known about it.
pub struct CardView<'a> {
    pub catalog: &'a Catalog,
    pub entry: &'a Entry,
    pub card: &'a Card,
    pub powers: &'a Powers,
    /// The change that the user has yet to accept.
    pub change: Option<ChangeNote>,
    /// `None` if no use is recorded.
    pub used: Option<UseCount>,
    /// The browser passes the audit once it has one. `show` does not audit.
    pub audit: Option<&'a Audit>,
    /// The skills that compete for its requests. It is `None` if they have not been worked out.
    pub rivals: Option<&'a [String]>,
}
