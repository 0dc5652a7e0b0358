//! Saves changed data into a cart's text.
//!
//! Each function takes the text and one part of the cart, and gives the new text. Only what differs
//! is rewritten; every other byte stays, and the code need not parse. An error leaves nothing half
//! done: it means that the blocks to be rewritten have a mistake in them, or that the result would
//! not read back as asked.

mod patch;
mod pictures;
mod settings;

use typein_machine::{Canvas, Map, Palette, Sheet};

use self::patch::Patch;
use self::pictures::Wanted;
use crate::block::BlockKind;
use crate::grid::{Area, Grid, Surface};
use crate::notation::Notation;
use crate::reader::Reader;
use crate::{EFFECTS, Header, Problem, TUNES};

/// A title, author or about text is written as one line of words.
pub fn header(text: &str, header: &Header) -> Result<String, Problem> {
    let new = settings::tidied(header, &Reader::new(text).header());
    rewrite(
        text,
        BlockKind::Cart,
        &new,
        |reader| reader.header(),
        |patch, reader, old| {
            settings::header(patch, reader.only(BlockKind::Cart), old, &new);
        },
    )
}

pub fn palette(text: &str, palette: &Palette) -> Result<String, Problem> {
    rewrite(
        text,
        BlockKind::Palette,
        palette,
        |reader| reader.palette(),
        |patch, reader, _| {
            settings::palette(patch, reader.only(BlockKind::Palette), palette);
        },
    )
}

/// The sheet's pixels and its flags.
pub fn sheet(text: &str, sheet: &Sheet) -> Result<String, Problem> {
    let text = rewrite(
        text,
        BlockKind::Sprite,
        sheet.canvas(),
        |reader| reader.pixels(),
        |patch, reader, _| {
            pictures::sheet(
                patch,
                &reader.layout(Surface::SHEET),
                Wanted::picture(sheet.canvas()),
            );
        },
    )?;
    let flags = std::array::from_fn(|sprite| sheet.flags(sprite as u8));
    rewrite(
        &text,
        BlockKind::Flags,
        &flags,
        |reader| reader.flags(),
        |patch, reader, old| {
            settings::flags(patch, &reader.all(BlockKind::Flags), old, &flags);
        },
    )
}

pub fn map(text: &str, map: &Map) -> Result<String, Problem> {
    rewrite(
        text,
        BlockKind::Map,
        map,
        |reader| reader.map(),
        |patch, reader, _| {
            pictures::map(patch, &reader.layout(Surface::MAP), Wanted::map(map));
        },
    )
}

/// `None` removes the label.
pub fn label(text: &str, label: Option<&Canvas>) -> Result<String, Problem> {
    let label = label.filter(|label| !label.pixels().is_empty());
    rewrite(
        text,
        BlockKind::Label,
        &label.cloned(),
        |reader| reader.label(),
        |patch, reader, _| {
            let block = reader.only(BlockKind::Label);
            let Some(label) = label else {
                return block.iter().for_each(|block| patch.remove(block));
            };
            let wanted = Wanted::picture(label);
            let area = Area {
                columns: 0..label.width(),
                rows: 0..label.height(),
            };
            match block.and_then(|block| Grid::read(&block, Surface::LABEL, &mut reader.problems)) {
                Some(old) if old.area == area => patch.edit(
                    &old.block,
                    pictures::changed_cells(&old, &old.notation, wanted),
                ),
                Some(old) => patch.set_rows(&old.block, &wanted.rows(&Notation::Pixels, &area)),
                None => patch.append("label", &wanted.rows(&Notation::Pixels, &area)),
            }
        },
    )
}

/// Sets an effect's MML, which is not checked, so that unfinished work can be saved. Blank text
/// removes the effect.
pub fn effect(text: &str, number: usize, mml: &str) -> Result<String, Problem> {
    sound(text, BlockKind::Sfx, number, EFFECTS, mml)
}

/// As [`effect`], for a tune.
pub fn tune(text: &str, number: usize, mml: &str) -> Result<String, Problem> {
    sound(text, BlockKind::Music, number, TUNES, mml)
}

fn sound(
    text: &str,
    kind: BlockKind,
    number: usize,
    count: usize,
    mml: &str,
) -> Result<String, Problem> {
    if number >= count {
        return Err(Problem::new(
            0,
            format!(
                "`#{}` blocks are numbered from 0 to {}",
                kind.word(),
                count - 1
            ),
        ));
    }
    let rows: Vec<String> = mml
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|row| !row.is_empty())
        .map(String::from)
        .collect();
    let read = |reader: &mut Reader| {
        reader.slots(kind)[number]
            .map(|block| block.text())
            .unwrap_or_default()
    };
    rewrite(
        text,
        kind,
        &rows.join("\n"),
        read,
        |patch, reader, _| match reader.slots(kind)[number] {
            Some(block) if rows.is_empty() => patch.remove(&block),
            Some(block) => patch.set_rows(&block, &rows),
            None => patch.append(&format!("{} {number}", kind.word()), &rows),
        },
    )
}

/// Runs `edit` unless `read` already finds what is `wanted`, and then reads the result back.
fn rewrite<T: PartialEq>(
    text: &str,
    kind: BlockKind,
    wanted: &T,
    read: impl Fn(&mut Reader) -> T,
    edit: impl FnOnce(&mut Patch, &mut Reader, &T),
) -> Result<String, Problem> {
    let mut reader = Reader::of_kind(text, kind);
    let old = read(&mut reader);
    if old == *wanted {
        return Ok(text.to_owned());
    }
    reader.verdict()?;
    let mut patch = Patch::new(text);
    edit(&mut patch, &mut reader, &old);
    let text = patch.finish();
    let mut reader = Reader::of_kind(&text, kind);
    let new = read(&mut reader);
    reader.verdict()?;
    if new != *wanted {
        let message = format!(
            "a new `#{}` block would be read as part of the text above it",
            kind.word()
        );
        return Err(Problem::new(0, message)
            .with_hint("close the string or comment that runs to the end of the cart"));
    }
    Ok(text)
}
