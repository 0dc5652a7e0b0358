//! Makes every cart stoppable, by adding safepoints to what Luau compiled from it.
//!
//! Luau looks for an interrupt only at calls and loops. One comparison of two huge strings takes
//! milliseconds, so a cart that is a long row of them would run for many minutes past the limit.
//! The formats here are those of the pinned Luau's `Bytecode.h` and `BytecodeBuilder.cpp`.

mod chunk;
mod instruction;
mod safepoints;

use std::io;

/// The most instructions that may be slow to run between two safepoints. The slowest takes some
/// 40 ms, and a safepoint in a loop costs as much as twenty sums.
const STRIDE: usize = 64;

/// The same program, in which no path goes far without a safepoint.
pub fn stoppable(compiled: &[u8]) -> io::Result<Vec<u8>> {
    chunk::edit(compiled, |code| safepoints::add(code, STRIDE))
}

#[cfg(test)]
mod tests;
