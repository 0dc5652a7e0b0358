//! The cart's text, which is the one document of all the editors, and its one history.

mod lines;

use std::ops::Range;

use typein_cart::{MAX_BYTES, Problem};
use typein_machine::Point;

use crate::action::Tab;
pub use lines::Lines;

/// Where an edit was made, so that undoing it can show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub tab: Tab,
    /// Which sprite, cell or sound.
    pub spot: Point,
}

/// Bytes of the text. The caret is the end that moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(caret: usize) -> Self {
        Self {
            anchor: caret,
            caret,
        }
    }

    pub fn of(range: Range<usize>) -> Self {
        Self {
            anchor: range.start,
            caret: range.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn is_empty(self) -> bool {
        self.anchor == self.caret
    }
}

#[derive(Debug)]
struct Edit {
    at: usize,
    removed: String,
    inserted: String,
    before: Selection,
    place: Place,
    /// Whether it is undone together with the one before it.
    joined: bool,
}

#[derive(Debug)]
pub struct Document {
    text: String,
    pub lines: Lines,
    pub selection: Selection,
    past: Vec<Edit>,
    future: Vec<Edit>,
    revision: u64,
    /// The ending that new lines get: that of the first, when last there was one.
    newline: &'static str,
}

impl Document {
    pub fn new(text: String) -> Self {
        Self {
            lines: Lines::new(&text),
            newline: first_ending(&text).unwrap_or("\n"),
            text,
            selection: Selection::default(),
            past: Vec::new(),
            future: Vec::new(),
            revision: 0,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn newline(&self) -> &'static str {
        self.newline
    }

    /// The bytes of a line, counted from 0, without its ending.
    pub fn span(&self, line: usize) -> Range<usize> {
        let start = self.lines.start(line);
        let whole = &self.text[start..self.lines.start(line + 1)];
        let own = whole.strip_suffix("\r\n").or(whole.strip_suffix('\n'));
        start..start + own.unwrap_or(whole).len()
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.span(line)]
    }

    pub fn caret_line(&self) -> usize {
        self.lines.at(self.selection.caret)
    }

    pub fn selected(&self) -> &str {
        &self.text[self.selection.range()]
    }

    pub fn has_past(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn has_future(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether so many bytes can take the place of so many others.
    pub fn has_room(&self, removed: usize, inserted: usize) -> Result<(), Problem> {
        if self.text.len() - removed + inserted > MAX_BYTES {
            return Err(Problem::new(
                0,
                "the cart would be larger than 2 MiB, its limit",
            ));
        }
        Ok(())
    }

    /// Replaces `range`, as a step of the history or `joined` to the last one.
    pub fn splice(
        &mut self,
        range: Range<usize>,
        with: &str,
        place: Place,
        joined: bool,
    ) -> Result<(), Problem> {
        self.has_room(range.len(), with.len())?;
        if self.text[range.clone()] != *with {
            self.future.clear();
            self.past.push(Edit {
                at: range.start,
                removed: self.text[range.clone()].into(),
                inserted: with.into(),
                before: self.selection,
                place,
                joined,
            });
            self.apply(range, with);
        }
        Ok(())
    }

    /// Makes the text `new`, touching only the stretch that differs.
    pub fn rewrite(&mut self, new: &str, place: Place) -> Result<(), Problem> {
        let pairs = self.text.bytes().zip(new.bytes());
        let start = new.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count());
        let pairs = self.text[start..]
            .bytes()
            .rev()
            .zip(new[start..].bytes().rev());
        let end = new.ceil_char_boundary(new.len() - pairs.take_while(|(a, b)| a == b).count());
        let old_end = self.text.len() - (new.len() - end);
        self.splice(start..old_end, &new[start..end], place, false)
    }

    pub fn undo(&mut self) -> Option<Place> {
        loop {
            let edit = self.past.pop()?;
            self.apply(edit.at..edit.at + edit.inserted.len(), &edit.removed);
            let (place, joined) = (edit.place, edit.joined);
            if place.tab == Tab::Code {
                self.selection = edit.before;
            }
            self.future.push(edit);
            if !joined || self.past.is_empty() {
                return Some(place);
            }
        }
    }

    pub fn redo(&mut self) -> Option<Place> {
        loop {
            let edit = self.future.pop()?;
            self.apply(edit.at..edit.at + edit.removed.len(), &edit.inserted);
            let place = edit.place;
            if place.tab == Tab::Code {
                self.selection = Selection::at(self.settled(edit.at + edit.inserted.len()));
            }
            self.past.push(edit);
            if !self.future.last().is_some_and(|next| next.joined) {
                return Some(place);
            }
        }
    }

    fn apply(&mut self, range: Range<usize>, with: &str) {
        self.text.replace_range(range.clone(), with);
        self.lines.update(&self.text, range.clone(), with.len());
        self.revision += 1;
        self.newline = first_ending(&self.text).unwrap_or(self.newline);
        let moved = |at: usize| match at {
            _ if at <= range.start => at,
            _ if at >= range.end => at - range.len() + with.len(),
            _ => at.min(range.start + with.len()),
        };
        let Selection { anchor, caret } = self.selection;
        let [anchor, caret] = [anchor, caret].map(|at| self.settled(moved(at)));
        self.selection = Selection { anchor, caret };
    }

    /// The nearest place at or before `at` that is neither inside a character nor a line ending.
    pub fn settled(&self, at: usize) -> usize {
        let at = self.text.floor_char_boundary(at);
        at.min(self.span(self.lines.at(at)).end)
    }
}

fn first_ending(text: &str) -> Option<&'static str> {
    let (line, _) = text.split_once('\n')?;
    Some(if line.ends_with('\r') { "\r\n" } else { "\n" })
}
