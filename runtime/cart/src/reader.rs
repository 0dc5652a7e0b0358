//! Reads each part of a cart from its blocks, noting the mistakes and going on.

use std::sync::Arc;

use typein_machine::{Canvas, Color, Map, Palette, Px, Sheet};

use crate::block::{Block, BlockKind, blocks};
use crate::grid::{Grid, Layout, Surface};
use crate::mml::MmlError;
use crate::{Header, Problem, flags, header, palette, text};

/// How many effects a cart may have.
pub const EFFECTS: usize = 64;
/// How many tunes a cart may have.
pub const TUNES: usize = 16;

/// The readable blocks of a text, and the mistakes found in them so far.
pub(crate) struct Reader<'a> {
    pub blocks: Vec<Block<'a>>,
    pub problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::choosing(text, |_| true)
    }

    /// Blind to the other kinds of block, and to their mistakes.
    pub fn of_kind(text: &'a str, kind: BlockKind) -> Self {
        Self::choosing(text, |block| block.kind() == Some(kind))
    }

    fn choosing(text: &'a str, chosen: impl Fn(&Block) -> bool) -> Self {
        let refuse = |problem| Self {
            blocks: Vec::new(),
            problems: vec![problem],
        };
        if let Err(problem) = text::within_limit(text.len()) {
            return refuse(problem);
        }
        let mut reader = Self {
            blocks: Vec::new(),
            problems: Vec::new(),
        };
        for block in blocks(text) {
            // Nothing else that we might say of a later format would be true.
            if let Some(problem) = header::newer_version(&block) {
                return refuse(problem);
            }
            match block.readable() {
                _ if !chosen(&block) => {}
                Ok(()) => reader.blocks.push(block),
                Err(problem) => reader.problems.push(problem),
            }
        }
        reader
    }

    pub fn verdict(&self) -> Result<(), Problem> {
        self.problems.first().cloned().map_or(Ok(()), Err)
    }

    pub fn into_problems(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| problem.line);
        self.problems
    }

    pub fn all(&self, kind: BlockKind) -> Vec<Block<'a>> {
        self.blocks
            .iter()
            .copied()
            .filter(|block| block.kind() == Some(kind))
            .collect()
    }

    /// The block of a kind that a cart has at most one of.
    pub fn only(&mut self, kind: BlockKind) -> Option<Block<'a>> {
        let all = self.all(kind);
        let (first, others) = all.split_first()?;
        let hint = format!("a cart has one `#{}` block: remove the other", kind.word());
        self.problems.extend(
            others
                .iter()
                .map(|other| other.overlaps(first).with_hint(&hint)),
        );
        Some(*first)
    }

    pub fn layout(&mut self, surface: Surface) -> Layout<'a> {
        Layout::read(&self.blocks, surface, &mut self.problems)
    }

    pub fn header(&mut self) -> Header {
        let block = self.only(BlockKind::Cart);
        block
            .map(|block| header::read(&block, &mut self.problems))
            .unwrap_or_default()
    }

    pub fn palette(&mut self) -> Palette {
        let block = self.only(BlockKind::Palette);
        block
            .map(|block| palette::read(&block, &mut self.problems))
            .unwrap_or_default()
    }

    pub fn label(&mut self) -> Option<Canvas> {
        let block = self.only(BlockKind::Label)?;
        let grid = Grid::read(&block, Surface::LABEL, &mut self.problems)?;
        let label = picture(grid.area.columns.len(), grid.area.rows.len(), grid.cells());
        (!label.pixels().is_empty()).then_some(label)
    }

    pub fn pixels(&mut self) -> Canvas {
        picture(
            Surface::SHEET.width,
            Surface::SHEET.height,
            self.layout(Surface::SHEET).cells(),
        )
    }

    pub fn flags(&mut self) -> [u8; flags::SPRITES] {
        let mut bits = [0; flags::SPRITES];
        for row in self
            .all(BlockKind::Flags)
            .iter()
            .flat_map(|block| block.body.rows())
        {
            match flags::read_row(row) {
                Ok(grant) => grant
                    .sprites
                    .iter()
                    .for_each(|&sprite| bits[usize::from(sprite)] |= grant.bits),
                Err(problem) => self.problems.push(problem),
            }
        }
        bits
    }

    pub fn sheet(&mut self) -> Sheet {
        let mut sheet = Sheet::default();
        sheet.load(self.pixels().pixels());
        (0..=u8::MAX)
            .zip(self.flags())
            .for_each(|(sprite, bits)| sheet.set_flags(sprite, bits));
        sheet
    }

    pub fn map(&mut self) -> Map {
        let mut map = Map::default();
        for (x, y, sprite) in self.layout(Surface::MAP).cells() {
            map.set(x as Px, y as Px, sprite);
        }
        map
    }

    /// The `#sfx` or the `#music` blocks, by number.
    pub fn slots(&mut self, kind: BlockKind) -> Vec<Option<Block<'a>>> {
        let (what, count) = match kind {
            BlockKind::Sfx => ("an effect number", EFFECTS),
            _ => ("a tune number", TUNES),
        };
        let mut slots: Vec<Option<Block>> = vec![None; count];
        for block in self.all(kind) {
            match block.numbers().0[0]
                .number(what, count)
                .map(|number| &mut slots[number])
            {
                Ok(Some(earlier)) => {
                    self.problems.push(
                        block
                            .overlaps(earlier)
                            .with_hint("give one of them another number"),
                    );
                }
                Ok(free) => *free = Some(block),
                Err(problem) => self.problems.push(problem),
            }
        }
        slots
    }

    pub fn sounds<T>(
        &mut self,
        kind: BlockKind,
        parse: fn(&str) -> Result<T, MmlError>,
    ) -> Vec<Option<Arc<T>>> {
        let slots = self.slots(kind);
        let mut read = |block: Block| {
            let sound =
                parse(block.body.text).map_err(|error| self.problems.push(locate(error, &block)));
            sound.ok().map(Arc::new)
        };
        slots
            .into_iter()
            .map(|slot| slot.and_then(&mut read))
            .collect()
    }
}

fn picture(
    width: usize,
    height: usize,
    pixels: impl Iterator<Item = (usize, usize, u8)>,
) -> Canvas {
    let mut canvas = Canvas::new(width, height);
    pixels.for_each(|(x, y, color)| canvas.set(x as Px, y as Px, Color::new(color)));
    canvas
}

fn locate(error: MmlError, block: &Block) -> Problem {
    let body = block.body.text;
    let problem = block.body.char_at(error.offset).problem(error.message);
    // In `[c[de]]`, the end of the repeats is the end of the comment too.
    let cut_short = block.opener.level == 0
        && !body.trim_end_matches([' ', '\t']).ends_with('\n')
        && body.matches('[').count() > body.matches(']').count();
    if cut_short {
        return problem
            .with_hint("`]]` ends the block: give the inner repeat a count, as in `[c[de]2]2`");
    }
    Problem {
        hint: error.hint,
        ..problem
    }
}
