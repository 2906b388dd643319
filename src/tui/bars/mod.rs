//! The rows above and below the panes.

mod banner;
mod footer;
mod header;

pub use banner::samples_banner;
pub use footer::draw_footer;
pub use header::draw_header;
