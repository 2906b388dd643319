//! Where home is, the user's and the projects' settings, and the writing of skilltop's own files.

mod checkout;
mod environment;
mod error;
mod load;
mod paths;
mod reader;
mod replace;
mod settings;
mod store;
mod value;

pub use checkout::{git_folder, main_checkout, origin_of, own_git_folder};
pub use environment::Environment;
pub use error::ConfigError;
pub use paths::{find_program, normalize, real_path};
pub use replace::{WriteError, replace_file};
pub use settings::{Backend, Config, Level, ReviewSettings, ThemeName, WatchMode};
pub use store::{write_private, write_shared};
