//! Bytes in, bytes out: carts as pictures, pages, links, programs and magazines, art for their
//! sheets and palettes, and runs as PNG, GIF and WAV.
//!
//! It imports `typein-machine`, `typein-cart`, `typein-console` and `typein-advice`, and touches no
//! file, clock or thread.

pub mod archive;
pub mod art;
pub mod bundle;
mod error;
mod export;
mod film;
mod format;
pub mod link;
pub mod magazine;
mod names;
pub mod page;
pub mod png;
pub mod program;
pub mod screenshot;
mod system;
mod wav;
mod wrapping;

pub use error::Error;
pub use export::{Export, Materials};
pub use film::{Film, MAX_GIF_RATE};
pub use format::Format;
pub use names::{file_stem, slug, stem};
pub use system::System;
pub use wav::Recording;
pub use wrapping::{Unwrapped, is_wrapped, unwrap_cart};
