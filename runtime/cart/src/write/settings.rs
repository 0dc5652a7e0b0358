//! Writes the header, the palette and the flags into their blocks.

use typein_machine::{Color, Palette, Rgb};

use super::patch::Patch;
use crate::block::Block;
use crate::header::{self, KEYS};
use crate::{Header, VERSION, flags, palette};

/// The longest line that is written, where there is a choice.
const COLUMNS: usize = 64;

/// A header as it reads back once written: a new value is one line, with single spaces.
pub(super) fn tidied(new: &Header, old: &Header) -> Header {
    let tidy = |new: &Option<String>, old: &Option<String>| {
        if new == old {
            return old.clone();
        }
        let words: Vec<_> = new
            .as_deref()?
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        (!words.is_empty()).then(|| words.join(" "))
    };
    Header {
        title: tidy(&new.title, &old.title),
        author: tidy(&new.author, &old.author),
        about: tidy(&new.about, &old.about),
        fps: new.fps,
    }
}

pub(super) fn header(patch: &mut Patch, block: Option<Block>, old: &Header, new: &Header) {
    let mut splices = Vec::new();
    let mut added = Vec::new();
    for key in KEYS {
        let lines = header_lines(new, key);
        if lines == header_lines(old, key) {
            continue;
        }
        let mut values = lines.into_iter();
        for row in block.iter().flat_map(|block| block.body.rows()) {
            let word = header::entry(row).0;
            if word.text.eq_ignore_ascii_case(key) {
                splices.push(match values.next() {
                    Some(value) => (row.range(), header_line(word.text, &value)),
                    None => patch.without_row(row),
                });
            }
        }
        added.extend(values.map(|value| header_line(key, &value)));
    }
    match block {
        Some(block) => {
            splices.push(patch.with_rows(&block, &added));
            patch.edit(&block, splices);
        }
        None => patch.prepend(&format!("cart {VERSION}"), &added),
    }
}

/// The values of the lines that a key needs.
fn header_lines(header: &Header, key: &str) -> Vec<String> {
    match key {
        "title" => header.title.iter().cloned().collect(),
        "author" => header.author.iter().cloned().collect(),
        "about" => wrapped(
            header.about.iter().flat_map(|about| about.split(' ')),
            COLUMNS - "about ".len(),
        ),
        _ if header.fps == Header::default().fps => Vec::new(),
        _ => vec![header.fps.to_string()],
    }
}

/// A value that itself starts with a separator needs one in front, or it would lose its own.
fn header_line(key: &str, value: &str) -> String {
    let separator = if value.starts_with([':', '=']) {
        ":"
    } else {
        ""
    };
    format!("{key}{separator} {value}")
}

fn wrapped<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

pub(super) fn palette(patch: &mut Patch, block: Option<Block>, new: &Palette) {
    let spell = |[red, green, blue]: Rgb| format!("{red:02x}{green:02x}{blue:02x}");
    let Some(block) = block else {
        let colors = new.0.map(spell);
        let rows: Vec<_> = colors
            .chunks(Color::COUNT / 2)
            .map(|row| row.join(" "))
            .collect();
        return patch.append("palette", &rows);
    };
    let changed = palette::words(&block)
        .zip(new.0)
        .filter(|&(word, rgb)| palette::rgb(word) != Ok(rgb));
    patch.edit(
        &block,
        changed
            .map(|(word, rgb)| (word.range(), spell(rgb)))
            .collect(),
    );
}

/// Lines that speak of a changed flag go, and what is then missing is added flag by flag.
pub(super) fn flags(patch: &mut Patch, blocks: &[Block], old: &[u8], new: &[u8]) {
    let changed = old
        .iter()
        .zip(new)
        .fold(0, |bits, (old, new)| bits | (old ^ new));
    let mut missing = new.to_vec();
    for (index, block) in blocks.iter().enumerate() {
        let mut splices = Vec::new();
        let mut kept = false;
        for row in block.body.rows() {
            match flags::read_row(row) {
                Ok(grant) if grant.bits & changed == 0 => {
                    grant
                        .sprites
                        .iter()
                        .for_each(|&sprite| missing[usize::from(sprite)] &= !grant.bits);
                    kept = true;
                }
                _ => splices.push(patch.without_row(row)),
            }
        }
        let added = if index + 1 == blocks.len() {
            flag_lines(&missing)
        } else {
            Vec::new()
        };
        if !kept && added.is_empty() && !splices.is_empty() {
            patch.remove(block);
        } else {
            splices.push(patch.with_rows(block, &added));
            patch.edit(block, splices);
        }
    }
    if blocks.is_empty() {
        patch.append("flags", &flag_lines(&missing));
    }
}

fn flag_lines(flags: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    for flag in 0..u8::BITS {
        let sprites: Vec<usize> = (0..flags.len())
            .filter(|&sprite| flags[sprite] >> flag & 1 == 1)
            .collect();
        let ranges: Vec<String> = (sprites.chunk_by(|a, b| a + 1 == *b))
            .map(|run| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            })
            .collect();
        let lists = wrapped(
            ranges.iter().map(String::as_str),
            COLUMNS - "flag 0: ".len(),
        );
        lines.extend(lists.iter().map(|list| format!("flag {flag}: {list}")));
    }
    lines
}
