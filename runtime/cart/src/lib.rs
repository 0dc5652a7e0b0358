//! Typein's .cart text: reading and writing its data blocks, the sound notation, listings with
//! their check codes, and carts as pictures.
//!
//! It imports only `typein-machine`, and touches no file: hosts pass bytes in and take text out.

mod block;
mod cart;
mod code;
mod flags;
mod grid;
mod header;
pub mod lexer;
pub mod listing;
pub mod mml;
mod notation;
mod palette;
pub mod picture;
mod piece;
mod printable;
mod problem;
mod reader;
mod starter;
mod swatches;
mod text;
pub mod write;

pub use block::{Block, BlockKind, blocks, find_block};
pub use cart::{Cart, Cover};
pub use code::Code;
pub use header::{Header, VERSION};
pub use printable::{html_text, printable};
pub use problem::{LONGEST_NAME, Problem, closest, near_name};
pub use reader::{EFFECTS, TUNES};
pub use starter::starter;
pub use swatches::swatches;
pub use text::{MAX_BYTES, decode, encode, unicode};
