//! What the machine draws and plays, with no Lua in between.
#![allow(clippy::unwrap_used)]

mod raster;
mod sound;
