//! Where home is, and the user's and the project's settings.

mod environment;
mod error;
mod file;
mod settings;
mod store;

pub use environment::{Environment, normalize, real_path};
pub use error::ConfigError;
pub use settings::{Backend, Config, Level, ReviewSettings, ThemeName, WatchMode};
pub use store::write_private;
