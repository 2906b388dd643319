//! Where home is, and the user's and the project's settings.

mod environment;
mod file;
mod settings;
mod store;

pub use environment::{Environment, normalize, real_path};
pub use settings::{Backend, Config, Convention, Level, ReviewSettings, ThemeName, WatchMode};
pub use store::write_private;
