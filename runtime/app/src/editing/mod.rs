//! What the editors need around them: the cart's file, a copy of unsaved work, and a guard against
//! keys that were meant for a game.

mod recovery;
mod stray_keys;
mod workbench;

pub use recovery::{RecoveryWrite, abandoned, unsaved};
pub use stray_keys::StrayKeyFilter;
pub use workbench::Workbench;
