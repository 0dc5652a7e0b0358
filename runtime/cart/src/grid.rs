//! The blocks that are rectangles of cells: `#sprite`, `#map` and `#label`.

use std::collections::BTreeMap;
use std::ops::Range;

use typein_machine::{HEIGHT, Map, Sheet, WIDTH};

use crate::Problem;
use crate::block::{Block, BlockKind};
use crate::flags::SPRITES;
use crate::notation::{self, Notation};
use crate::piece::Piece;

/// The side of a sprite, in pixels.
pub(crate) const TILE: usize = Sheet::SPRITE as usize;

/// What a kind of block is placed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    pub kind: BlockKind,
    name: &'static str,
    pub width: usize,
    pub height: usize,
}

impl Surface {
    pub const SHEET: Self = Self {
        kind: BlockKind::Sprite,
        name: "sprite sheet",
        width: Sheet::SIZE as usize,
        height: Sheet::SIZE as usize,
    };
    pub const MAP: Self = Self {
        kind: BlockKind::Map,
        name: "map",
        width: Map::SIZE as usize,
        height: Map::SIZE as usize,
    };
    pub const LABEL: Self = Self {
        kind: BlockKind::Label,
        name: "screen",
        width: WIDTH,
        height: HEIGHT,
    };

    fn corner(self, block: &Block) -> Result<(usize, usize), Problem> {
        let [first, second] = block.numbers().0;
        Ok(match self.kind {
            BlockKind::Sprite => {
                let (number, across) =
                    (first.number("a sprite number", SPRITES)?, self.width / TILE);
                (number % across * TILE, number / across * TILE)
            }
            BlockKind::Map => (
                first.number("the map's X", self.width)?,
                second.number("the map's Y", self.height)?,
            ),
            _ => (0, 0),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn contains(&self, (x, y): (usize, usize)) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    /// Every (x, y), row by row.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns.clone();
        self.rows
            .clone()
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}

/// A block read as a rectangle.
#[derive(Clone, Debug)]
pub(crate) struct Grid<'a> {
    pub block: Block<'a>,
    pub area: Area,
    pub notation: Notation,
    pub key_lines: Vec<Piece<'a>>,
    pub rows: Vec<Piece<'a>>,
    /// Each row's cells. A row with a mistake may have too few or too many.
    values: Vec<Vec<u8>>,
}

impl<'a> Grid<'a> {
    /// Reads what it can: `None` if the block cannot be placed.
    pub fn read(block: &Block<'a>, surface: Surface, problems: &mut Vec<Problem>) -> Option<Self> {
        Self::try_read(block, surface, problems)
            .map_err(|problem| problems.push(problem))
            .ok()
    }

    fn try_read(
        block: &Block<'a>,
        surface: Surface,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let (x, y) = surface.corner(block)?;
        let is_map = surface == Surface::MAP;
        let (key_lines, rows): (Vec<_>, Vec<_>) = block
            .body
            .rows()
            .partition(|row| is_map && notation::is_key_line(row.text));
        let mut key = BTreeMap::new();
        key_lines
            .iter()
            .try_for_each(|&line| notation::read_key_line(line, &mut key))?;
        let notation = match (is_map, key.is_empty()) {
            (false, _) => Notation::Pixels,
            (true, true) => Notation::Pairs,
            (true, false) => Notation::Keyed(key),
        };
        let too_big = |at: Piece, edge: &str, room: usize, unit: &str| {
            at.problem(format!(
                "this block runs off the {edge} of the {}",
                surface.name
            ))
            .with_hint(format!(
                "there is room for {room} {unit} from where it starts"
            ))
        };
        let room = surface.height - y;
        let mut values = Vec::new();
        for &row in rows.iter().take(room) {
            let cells = notation
                .read_row(row)
                .map_err(|problem| problems.push(problem));
            values.push(
                cells
                    .unwrap_or_default()
                    .iter()
                    .map(|cell| cell.value)
                    .collect::<Vec<_>>(),
            );
        }
        if let Some(&row) = rows.get(room) {
            return Err(too_big(row, "bottom", room, "rows"));
        }
        let width = usual_width(&values);
        if x + width > surface.width {
            return Err(too_big(
                block.head,
                "right",
                surface.width - x,
                notation.unit(),
            ));
        }
        for (&row, cells) in rows.iter().zip(&values) {
            if !cells.is_empty() && cells.len() != width {
                problems.push(uneven(row, cells.len(), width, notation.unit()));
            }
        }
        let area = Area {
            columns: x..x + width,
            rows: y..y + rows.len(),
        };
        Ok(Self {
            block: *block,
            area,
            notation,
            key_lines,
            rows,
            values,
        })
    }

    /// Each cell as (x, y, value), on the surface.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.area
            .rows
            .clone()
            .zip(&self.values)
            .flat_map(|(y, row)| {
                self.area
                    .columns
                    .clone()
                    .zip(row)
                    .map(move |(x, &value)| (x, y, value))
            })
    }
}

/// The width of most rows, so that a slip in the first row is blamed on that row. Of two widths
/// that are equally common, the shorter is the slip.
fn usual_width(rows: &[Vec<u8>]) -> usize {
    let mut counts = BTreeMap::new();
    for row in rows.iter().filter(|row| !row.is_empty()) {
        *counts.entry(row.len()).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .max_by_key(|&(width, count)| (count, width))
        .map_or(0, |(width, _)| width)
}

fn uneven(row: Piece, found: usize, width: usize, unit: &str) -> Problem {
    let (how, fix) = if found < width {
        ("short", "longer")
    } else {
        ("long", "shorter")
    };
    row.problem(format!(
        "this row is too {how}: the block is {width} {unit} wide, and it has {found}"
    ))
    .with_hint(format!("make it {fix} by {}", found.abs_diff(width)))
}

/// The grids on one surface, no two of which overlap.
#[derive(Clone, Debug)]
pub(crate) struct Layout<'a> {
    pub surface: Surface,
    pub grids: Vec<Grid<'a>>,
    /// For each place, the index of the grid that covers it.
    owners: Vec<Option<u32>>,
}

impl<'a> Layout<'a> {
    pub fn read(blocks: &[Block<'a>], surface: Surface, problems: &mut Vec<Problem>) -> Self {
        let owners = vec![None; surface.width * surface.height];
        let mut layout = Self {
            surface,
            grids: Vec::new(),
            owners,
        };
        for block in blocks
            .iter()
            .filter(|block| block.kind() == Some(surface.kind))
        {
            let before = problems.len();
            if let Some(grid) = Grid::read(block, surface, problems) {
                let whole = problems.len() == before;
                problems.extend(layout.place(grid, whole).err());
            }
        }
        layout
    }

    fn owner(&self, x: usize, y: usize) -> Option<&Grid<'a>> {
        self.grids
            .get(self.owners[y * self.surface.width + x]? as usize)
    }

    /// Only a `whole` grid is known to be the size that it seems, and so can be blamed.
    fn place(&mut self, grid: Grid<'a>, whole: bool) -> Result<(), Problem> {
        if let Some(earlier) = grid.cells().find_map(|(x, y, _)| self.owner(x, y)) {
            let Area { columns, rows } = &earlier.area;
            let (width, height, unit) = (columns.len(), rows.len(), earlier.notation.unit());
            let hint = format!("that one is {width}x{height} {unit}: move one of the two");
            return if whole {
                Err(grid.block.overlaps(&earlier.block).with_hint(hint))
            } else {
                Ok(())
            };
        }
        for (x, y, _) in grid.cells() {
            self.owners[y * self.surface.width + x] = Some(self.grids.len() as u32);
        }
        self.grids.push(grid);
        Ok(())
    }

    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.grids.iter().flat_map(Grid::cells)
    }
}
