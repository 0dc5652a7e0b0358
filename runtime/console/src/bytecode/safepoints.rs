//! Finds where one function needs safepoints, and moves its code apart for them.

use super::chunk::Edit;
use super::instruction::{Instruction, instructions};

/// A word becomes at most four, so a shorter jump than this still fits in 16 bits afterwards.
const FAR: usize = i16::MAX as usize / 4 - 1;

/// `None` if no path through `code` has more than `stride` slow instructions in a row.
pub fn add(code: &[u32], stride: usize) -> Option<Edit> {
    let needs = needs(code, stride);
    needs.contains(&true).then(|| insert(code, &needs))
}

/// For each word, whether a safepoint must come before it. Every way back is a safepoint already,
/// so one pass forward sees every path.
fn needs(code: &[u32], stride: usize) -> Vec<bool> {
    let mut needs = vec![false; code.len()];
    // The longest stretch of slow instructions that can lead to each word.
    let mut longest = vec![0; code.len() + 1];
    // Nothing may come between a fast call and its plain call, or a list and what takes it.
    let mut sealed_until = 0;
    for (word, instruction) in instructions(code) {
        let mut stretch = longest[word];
        let is_fallback = word < sealed_until && instruction.fallback_words().is_none();
        if instruction.may_be_slow() && !is_fallback {
            needs[word] = stretch >= stride && word >= sealed_until;
            stretch = if needs[word] { 1 } else { stretch + 1 };
        }
        let mut leads_to = |next: usize| longest[next] = stretch.max(longest[next]);
        let next = word + instruction.words();
        if let Some(fallback) = instruction.fallback_words() {
            sealed_until = word + fallback + 2;
            leads_to(sealed_until);
        } else if !instruction.ends_stretch() {
            leads_to(next);
        }
        if let Some(offset @ 0..) = instruction.offset() {
            leads_to(word + 1 + offset as usize);
        }
        if instruction.leaves_list() {
            sealed_until = next + 1;
        }
    }
    needs
}

fn insert(code: &[u32], needs: &[bool]) -> Edit {
    let mut edit = Edit::default();
    // Where a jump to each old word now lands.
    let mut landings = vec![0; code.len()];
    // Each jump's new place, and the old word that it goes to.
    let mut jumps = Vec::new();
    for (word, mut instruction) in instructions(code) {
        let before = edit.code.len();
        if needs[word] {
            edit.code.push(Instruction::SAFEPOINT.0);
        }
        if let Some(offset) = instruction.offset() {
            let target = (word + 1).saturating_add_signed(offset);
            // As Luau does it: a short jump goes to a long one, which others hop over.
            if offset.unsigned_abs() >= FAR && !instruction.is_long_jump() {
                edit.code.push(Instruction::HOP.0);
                jumps.push((edit.code.len(), target));
                edit.code.push(Instruction::SAFEPOINT.0);
                instruction = instruction.with_offset(-2);
            } else {
                jumps.push((edit.code.len(), target));
            }
        }
        landings[word] = if needs[word] { before } else { edit.code.len() };
        for (index, &part) in code[word..][..instruction.words()].iter().enumerate() {
            edit.places.push(edit.code.len());
            edit.code
                .push(if index == 0 { instruction.0 } else { part });
        }
    }
    for (place, target) in jumps {
        let offset = landings[target] as isize - (place + 1) as isize;
        edit.code[place] = Instruction(edit.code[place]).with_offset(offset).0;
    }
    edit
}
