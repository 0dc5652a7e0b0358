//! What the mouse has hold of in the roll.

use typein_machine::sound::Note;

use super::score::Part;

#[derive(Clone, Debug)]
pub enum Drag {
    /// Holds a note, over the part as it is without it.
    Note {
        note: Note,
        rest: Part,
        hold: Hold,
    },
    /// From this tick.
    Select(u64),
    /// These two go from where the pointer last was, so that a quick sweep misses nothing.
    Erase(u64),
    Volume(u64),
}

#[derive(Clone, Copy, Debug)]
pub enum Hold {
    /// A note that was just made: its end and its key follow.
    New,
    End,
    /// Taken at this tick.
    Body(u64),
}
