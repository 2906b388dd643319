//! Which part of the two panes takes the keys.

/// The part that takes the keys while no dialog or editor is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    List,
    Search,
    Detail,
}
