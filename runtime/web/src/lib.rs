//! The Rust half of the browser host. The other half is the TypeScript in `page/`.
//!
//! It sits on `typein-shell`. The page runs two copies of one WebAssembly module: a [`Player`] on
//! its main thread, and a [`Speaker`] on its audio thread.

mod message;
mod player;
mod speaker;

pub use player::Player;
pub use speaker::Speaker;
