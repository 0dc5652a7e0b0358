//! What a Luau instruction is, as far as moving it and bounding its time require.

const CALL: u8 = 21;
const RETURN: u8 = 22;
const JUMP: u8 = 23;
const JUMP_BACK: u8 = 24;
const GENERIC_LOOP: u8 = 58;
const GET_VARARGS: u8 = 63;
const LONG_JUMP: u8 = 67;
const COUNTED_CALL: u8 = 87;

/// The first word of an instruction: an opcode in the lowest byte, then operands.
#[derive(Clone, Copy)]
pub struct Instruction(pub u32);

impl Instruction {
    /// Skips one word.
    pub const HOP: Self = Self(JUMP as u32 | 1 << 16);
    /// A long jump looks for an interrupt, and this one goes nowhere.
    pub const SAFEPOINT: Self = Self(LONG_JUMP as u32);

    fn opcode(self) -> u8 {
        self.0 as u8
    }

    pub fn words(self) -> usize {
        match self.opcode() {
            // Names and fields, comparisons, tables, and a few more have a second word.
            7 | 8 | 12 | 15 | 16 | 20 | 27..=32 | 77..=80 | 53 | 55 => 2,
            GENERIC_LOOP | COUNTED_CALL | 60 | 66 | 74 | 75 => 2,
            _ => 1,
        }
    }

    /// Whether it may reach a metamethod, or work through a whole string or list.
    pub fn may_be_slow(self) -> bool {
        match self.opcode() {
            // Globals, indexing, comparisons and arithmetic.
            7 | 8 | 12..=18 | 27..=44 | 71 | 72 | 81 | 82 => true,
            // `..`, `-x`, `#x`, the start of a numeric `for`, and `...`.
            49 | 51 | 52 | 56 | GET_VARARGS => true,
            _ => self.fallback_words().is_some(),
        }
    }

    /// Whether the next instruction is reached, if at all, only after a look for an interrupt.
    pub fn ends_stretch(self) -> bool {
        matches!(
            self.opcode(),
            CALL | COUNTED_CALL | RETURN | JUMP | JUMP_BACK | LONG_JUMP | GENERIC_LOOP
        )
    }

    /// Whether it leaves any number of values, which the next instruction must take.
    pub fn leaves_list(self) -> bool {
        let [opcode, _, b, c] = self.0.to_le_bytes();
        matches!((opcode, b, c), (CALL, _, 0) | (GET_VARARGS, 0, _))
    }

    /// For a fast call: how many words after this one come before the plain call that it skips.
    pub fn fallback_words(self) -> Option<usize> {
        matches!(self.opcode(), 60 | 68 | 73..=75 | 89).then_some((self.0 >> 24) as usize)
    }

    /// For a jump: how many words it goes, counted from the word after this one.
    pub fn offset(self) -> Option<isize> {
        match self.opcode() {
            LONG_JUMP => Some((self.0 as i32 >> 8) as isize),
            JUMP..=32 | 56..=59 | 61 | 76..=80 => Some((self.0 as i32 >> 16) as isize),
            _ => None,
        }
    }

    pub fn is_long_jump(self) -> bool {
        self.opcode() == LONG_JUMP
    }

    /// The same jump with another offset, which must fit in its 16 or 24 bits.
    pub fn with_offset(self, offset: isize) -> Self {
        let shift = if self.is_long_jump() { 8 } else { 16 };
        Self(self.0 & ((1 << shift) - 1) | (offset as u32) << shift)
    }
}

/// Each instruction of `code`, with the number of its first word.
pub fn instructions(code: &[u32]) -> impl Iterator<Item = (usize, Instruction)> {
    let at = |word: usize| code.get(word).map(|&first| (word, Instruction(first)));
    std::iter::successors(at(0), move |&(word, last)| at(word + last.words()))
}
