//! Copies a compiled chunk, with other code in some of its functions.

use std::io::{self, Error};
use std::mem;

/// Of the bytecode, and of its type information.
const VERSIONS: [u8; 2] = [14, 3];
/// As far as the longest jump reaches.
const MOST_WORDS: usize = (1 << 23) - 1;

/// A function's code with words added.
#[derive(Default)]
pub struct Edit {
    pub code: Vec<u32>,
    /// Where each old word now is. An added word belongs to the old one after it.
    pub places: Vec<usize>,
}

impl Edit {
    fn place(&self, word: usize) -> usize {
        self.places.get(word).copied().unwrap_or(self.code.len())
    }
}

/// `change` is given each function's code.
pub fn edit(chunk: &[u8], change: impl Fn(&[u32]) -> Option<Edit>) -> io::Result<Vec<u8>> {
    let mut chunk = Copier::new(chunk);
    if chunk.copy(2)? != VERSIONS {
        return Err(unknown());
    }
    for _string in 0..chunk.copy_number()? {
        let length = chunk.copy_number()?;
        chunk.copy(length)?;
    }
    while chunk.copy(1)? != [0] {
        let _userdata_name = chunk.copy_number()?;
    }
    for _ in 0..chunk.copy_number()? {
        let function = chunk.read_part()?;
        let edited = edit_function(function, &change)?;
        chunk.write_part(edited.as_deref().unwrap_or(function))?;
    }
    Ok(chunk.finish())
}

fn edit_function(
    function: &[u8],
    change: impl Fn(&[u32]) -> Option<Edit>,
) -> io::Result<Option<Vec<u8>>> {
    let mut function = Copier::new(function);
    let _registers_and_flags = function.copy(5)?;
    let types = function.read_part()?;
    let words = function.read_number()?;
    let Some(edit) = change(&function.read_words(words)?) else {
        return Ok(None);
    };
    function.write_part(&move_types(types, &edit)?)?;
    function.write_number(edit.code.len())?;
    function.write_words(edit.code.iter().copied());
    copy_constants(&mut function)?;
    for _child in 0..function.copy_number()? {
        function.copy_number()?;
    }
    let (line, _name) = (function.copy_number()?, function.copy_number()?);
    if edit.code.len() > MOST_WORDS {
        return Err(Error::other(format!(
            "the function at line {line} is too long to compile"
        )));
    }
    if function.copy(1)? != [0] {
        move_lines(&mut function, &edit)?;
    }
    if function.copy(1)? != [0] {
        // The names of locals, which Typein does not ask for.
        return Err(unknown());
    }
    for _counted_call in 0..function.copy_number()? {
        let _kind = function.copy(1)?;
        let word = function.read_number()?;
        function.write_number(edit.place(word))?;
    }
    Ok(Some(function.finish()))
}

/// A local's type holds over a range of words.
fn move_types(types: &[u8], edit: &Edit) -> io::Result<Vec<u8>> {
    let mut types = Copier::new(types);
    if !types.from.is_empty() {
        let signature_and_upvalues = types.copy_number()? + types.copy_number()?;
        let locals = types.copy_number()?;
        types.copy(signature_and_upvalues)?;
        for _ in 0..locals {
            let _type_and_register = types.copy(2)?;
            let (start, length) = (types.read_number()?, types.read_number()?);
            types.write_number(edit.place(start))?;
            types.write_number(edit.place(start + length) - edit.place(start))?;
        }
    }
    Ok(types.finish())
}

fn copy_constants(function: &mut Copier) -> io::Result<()> {
    for _ in 0..function.copy_number()? {
        // So many times a number and then so many bytes.
        let (numbers, bytes) = match function.copy(1)? {
            [3 | 6] => (1, 0),                   // a string or a function
            [5] => (function.copy_number()?, 0), // a table's keys
            [8] => (function.copy_number()?, 4), // a table's keys and values
            kind => {
                // Nil, a boolean, a number, a global's path, and two sorts of vector.
                let sizes = [(0, 0), (1, 1), (2, 8), (4, 4), (7, 16), (11, 32)];
                let size = sizes.iter().find(|size| kind == [size.0]);
                function.copy(size.ok_or_else(unknown)?.1)?;
                continue;
            }
        };
        for _ in 0..numbers {
            function.copy_number()?;
            function.copy(bytes)?;
        }
    }
    Ok(())
}

/// A word's line is a base for its span of words, plus a byte of its own. Each is kept as the
/// change from the one before.
fn move_lines(function: &mut Copier, edit: &Edit) -> io::Result<()> {
    let span = 1 << function.read(1)?[0];
    let own_changes = function.read(edit.places.len())?;
    let base_changes = function.read_words(own_changes.len().div_ceil(span))?;
    let (mut lines, mut own, mut base) = (Vec::new(), 0u8, 0u32);
    for (word, (&change, &place)) in own_changes.iter().zip(&edit.places).enumerate() {
        own = own.wrapping_add(change);
        if word % span == 0 {
            base = base.wrapping_add(base_changes[word / span]);
        }
        lines.resize(place + 1, base + u32::from(own));
    }
    write_lines(function, &lines);
    Ok(())
}

fn write_lines(function: &mut Copier, lines: &[u32]) {
    let lowest = |span: &[u32]| span.iter().copied().min().unwrap_or(0);
    let fits = |span: &[u32]| {
        span.iter()
            .max()
            .is_none_or(|last| last - lowest(span) < 256)
    };
    let powers = (1..24u8).take_while(|power| lines.chunks(1 << power).all(fits));
    let power = powers.last().unwrap_or(0);
    function.to.push(power);
    let (mut base_changes, mut last_own, mut last_base) = (Vec::new(), 0, 0);
    for span in lines.chunks(1 << power) {
        let base = lowest(span);
        base_changes.push(base.wrapping_sub(mem::replace(&mut last_base, base)));
        for own in span.iter().map(|line| (line - base) as u8) {
            function
                .to
                .push(own.wrapping_sub(mem::replace(&mut last_own, own)));
        }
    }
    function.write_words(base_changes);
}

fn unknown() -> Error {
    Error::other("Typein was built with a Luau that it does not know")
}

/// Reads one run of bytes while it writes another.
struct Copier<'a> {
    from: &'a [u8],
    to: Vec<u8>,
}

impl<'a> Copier<'a> {
    fn new(from: &'a [u8]) -> Self {
        Self {
            from,
            to: Vec::new(),
        }
    }

    fn read(&mut self, length: usize) -> io::Result<&'a [u8]> {
        self.from.split_off(..length).ok_or_else(unknown)
    }

    fn read_number(&mut self) -> io::Result<usize> {
        let number = leb128::read::unsigned(&mut self.from).map_err(|_| unknown())?;
        Ok(number as usize)
    }

    fn read_words(&mut self, count: usize) -> io::Result<Vec<u32>> {
        let words = self.read(4 * count)?.as_chunks().0;
        Ok(words.iter().copied().map(u32::from_le_bytes).collect())
    }

    /// Bytes that follow their length.
    fn read_part(&mut self) -> io::Result<&'a [u8]> {
        let length = self.read_number()?;
        self.read(length)
    }

    fn write_number(&mut self, number: usize) -> io::Result<()> {
        leb128::write::unsigned(&mut self.to, number as u64).map(drop)
    }

    fn write_words(&mut self, words: impl IntoIterator<Item = u32>) {
        self.to.extend(words.into_iter().flat_map(u32::to_le_bytes));
    }

    fn write_part(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_number(bytes.len())?;
        self.to.extend(bytes);
        Ok(())
    }

    fn copy(&mut self, length: usize) -> io::Result<&'a [u8]> {
        self.read(length).inspect(|bytes| self.to.extend(*bytes))
    }

    fn copy_number(&mut self) -> io::Result<usize> {
        let number = self.read_number()?;
        self.write_number(number).map(|()| number)
    }

    /// Copies the rest.
    fn finish(mut self) -> Vec<u8> {
        self.to.extend(self.from);
        self.to
    }
}
