//! Writes the sheet, the map and the label into their blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use typein_machine::{Canvas, HEIGHT, Map, WIDTH};

use super::patch::{Patch, Splice};
use crate::grid::{Area, Grid, Layout, Surface, TILE};
use crate::notation::Notation;

/// The most tiles across or down in a new sprite block, so that its rows fit a listing.
const BLOCK_TILES: usize = 4;
/// Signs for the tiles that a map's key lacks. None is easily taken for another on paper.
const SPARE_SIGNS: &str = "abcdefghjkmnpqrstuvwxyz23456789@%&*+?~^<>/ACDEFHJKLMNPQRTUVWXY";
/// Entries on one `key` line.
const KEY_LINE: usize = 10;

/// The values that a surface should have, row after row.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    values: &'a [u8],
    width: usize,
}

impl<'a> Wanted<'a> {
    pub fn picture(canvas: &'a Canvas) -> Self {
        Self {
            values: canvas.pixels(),
            width: canvas.width(),
        }
    }

    pub fn map(map: &'a Map) -> Self {
        Self {
            values: map.cells(),
            width: Map::SIZE as usize,
        }
    }

    fn get(self, (x, y): (usize, usize)) -> u8 {
        self.values[y * self.width + x]
    }

    fn row(self, notation: &Notation, columns: Range<usize>, y: usize) -> String {
        columns
            .filter_map(|x| notation.spell(self.get((x, y))))
            .collect()
    }

    pub fn rows(self, notation: &Notation, area: &Area) -> Vec<String> {
        area.rows
            .clone()
            .map(|y| self.row(notation, area.columns.clone(), y))
            .collect()
    }
}

/// The places of a surface that some block, old or new, already gives.
struct Taken {
    places: Vec<bool>,
    surface: Surface,
}

impl Taken {
    fn new(surface: Surface) -> Self {
        Self {
            places: vec![false; surface.width * surface.height],
            surface,
        }
    }

    fn take(&mut self, area: &Area) {
        area.places()
            .for_each(|(x, y)| self.places[y * self.surface.width + x] = true);
    }

    /// False outside the surface.
    fn is_free(&self, (x, y): (usize, usize)) -> bool {
        x < self.surface.width
            && y < self.surface.height
            && !self.places[y * self.surface.width + x]
    }
}

pub(super) fn sheet(patch: &mut Patch, layout: &Layout, wanted: Wanted) {
    // Blocks start at a tile's corner, so no two share a tile, and each may grow to fill its own.
    let mut taken = Taken::new(layout.surface);
    for grid in &layout.grids {
        let to_tile = |span: &Range<usize>| span.start..span.end.next_multiple_of(TILE);
        let tiles = Area {
            columns: to_tile(&grid.area.columns),
            rows: to_tile(&grid.area.rows),
        };
        let spills = tiles
            .places()
            .any(|place| wanted.get(place) != 0 && !grid.area.contains(place));
        let mut splices = changed_cells(grid, &grid.notation, wanted);
        if spills {
            splices.extend(growth(patch, grid, &tiles, wanted));
        }
        patch.edit(&grid.block, splices);
        taken.take(&tiles);
    }
    let across = layout.surface.width / TILE;
    for sprite in 0..across * (layout.surface.height / TILE) {
        let (left, top) = (sprite % across, sprite / across);
        let tiles = |columns: Range<usize>, rows: Range<usize>| Area {
            columns: columns.start * TILE..columns.end * TILE,
            rows: rows.start * TILE..rows.end * TILE,
        };
        let needed = |x: usize, y: usize| {
            taken.is_free((x * TILE, y * TILE))
                && tiles(x..x + 1, y..y + 1)
                    .places()
                    .any(|place| wanted.get(place) != 0)
        };
        let columns = left..left
            + (left..left + BLOCK_TILES)
                .take_while(|&x| needed(x, top))
                .count();
        if !columns.is_empty() {
            let down = (top..top + BLOCK_TILES)
                .take_while(|&y| columns.clone().all(|x| needed(x, y)))
                .count();
            let area = tiles(columns, top..top + down);
            patch.append(
                &format!("sprite {sprite}"),
                &wanted.rows(&Notation::Pixels, &area),
            );
            taken.take(&area);
        }
    }
}

/// Extends a sprite block to the right and downwards, to fill `area`.
fn growth(patch: &Patch, grid: &Grid, area: &Area, wanted: Wanted) -> Vec<Splice> {
    let mut splices = Vec::new();
    for (row, y) in grid.rows.iter().zip(grid.area.rows.clone()) {
        let end = row.range().end;
        splices.push((
            end..end,
            wanted.row(&grid.notation, grid.area.columns.end..area.columns.end, y),
        ));
    }
    let below = Area {
        columns: area.columns.clone(),
        rows: grid.area.rows.end..area.rows.end,
    };
    splices.push(patch.with_rows(&grid.block, &wanted.rows(&grid.notation, &below)));
    splices
}

pub(super) fn map(patch: &mut Patch, layout: &Layout, wanted: Wanted) {
    let mut taken = Taken::new(layout.surface);
    for grid in &layout.grids {
        map_block(patch, grid, wanted);
        taken.take(&grid.area);
    }
    for y in 0..layout.surface.height {
        for x in 0..layout.surface.width {
            if wanted.get((x, y)) != 0 && taken.is_free((x, y)) {
                let area = room_around(x, y, &taken);
                let head = format!("map {} {}", area.columns.start, area.rows.start);
                patch.append(&head, &wanted.rows(&Notation::Pairs, &area));
                taken.take(&area);
            }
        }
    }
}

/// All the free room around a cell within its screen of the map, so that what is drawn next to it
/// later needs no block of its own.
fn room_around(x: usize, y: usize, taken: &Taken) -> Area {
    let stretch = |at: usize, screen: usize, free: &dyn Fn(usize) -> bool| {
        let start = at - at % screen;
        let before = (start..at).rev().take_while(|&next| free(next)).count();
        at - before..at + (at..start + screen).take_while(|&next| free(next)).count()
    };
    let columns = stretch(x, WIDTH / TILE, &|x| taken.is_free((x, y)));
    let rows = stretch(y, HEIGHT / TILE, &|y| {
        columns.clone().all(|x| taken.is_free((x, y)))
    });
    Area { columns, rows }
}

fn map_block(patch: &mut Patch, grid: &Grid, wanted: Wanted) {
    let (Notation::Keyed(key), Some(&key_line)) = (&grid.notation, grid.key_lines.last()) else {
        return patch.edit(&grid.block, changed_cells(grid, &grid.notation, wanted));
    };
    let mut lacking: BTreeSet<u8> = grid.area.places().map(|place| wanted.get(place)).collect();
    for sprite in key.values() {
        lacking.remove(sprite);
    }
    let mut spare = SPARE_SIGNS.chars().filter(|sign| !key.contains_key(sign));
    let sign_for = |sprite| match sprite {
        0 if !key.contains_key(&'.') => Some(('.', sprite)),
        _ => Some((spare.next()?, sprite)),
    };
    let Some(added) = lacking
        .into_iter()
        .map(sign_for)
        .collect::<Option<Vec<_>>>()
    else {
        return patch.set_rows(&grid.block, &wanted.rows(&Notation::Pairs, &grid.area));
    };
    let entries = |line: &[(char, u8)]| {
        line.iter()
            .map(|(sign, sprite)| format!(" {sign}={sprite}"))
            .collect::<String>()
    };
    let new_entries = if key_line.text.split_whitespace().count() + added.len() <= KEY_LINE + 1 {
        (key_line.range().end..key_line.range().end, entries(&added))
    } else {
        let lines: Vec<_> = added
            .chunks(KEY_LINE)
            .map(|line| format!("key{}", entries(line)))
            .collect();
        patch.rows_after(key_line, &lines)
    };
    let key: BTreeMap<_, _> = key.clone().into_iter().chain(added).collect();
    let mut splices = changed_cells(grid, &Notation::Keyed(key), wanted);
    splices.push(new_entries);
    patch.edit(&grid.block, splices);
}

/// Respells, in `notation`, the cells whose value is not the wanted one.
pub(super) fn changed_cells(grid: &Grid, notation: &Notation, wanted: Wanted) -> Vec<Splice> {
    let shouts = grid
        .rows
        .iter()
        .any(|row| row.text.contains(|c: char| c.is_ascii_uppercase()));
    let shouts = shouts && grid.key_lines.is_empty();
    let mut splices = Vec::new();
    for (&row, y) in grid.rows.iter().zip(grid.area.rows.clone()) {
        let cells = grid.notation.read_row(row).unwrap_or_default();
        for (cell, x) in cells.into_iter().zip(grid.area.columns.clone()) {
            let value = wanted.get((x, y));
            if value != cell.value {
                let spelt = notation.spell(value).unwrap_or_default();
                splices.push((
                    cell.bytes,
                    if shouts { spelt.to_uppercase() } else { spelt },
                ));
            }
        }
    }
    splices
}
