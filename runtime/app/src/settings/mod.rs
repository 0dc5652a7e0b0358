//! What the player has chosen, and the file that keeps it.

mod file;
mod json;
mod notation;
mod toml;
mod values;

pub(crate) use file::{SettingsFile, SettingsWrite};
pub use json::JSON;
pub use notation::Notation;
pub use toml::TOML;
pub use values::Settings;
