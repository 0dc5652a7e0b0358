//! What a player sees, and the checks that it makes sense.

use std::fmt;

use super::geometry::{Cell, Direction, MAX_SIDE, Position};
use super::mask::Mask;
use super::rules::Rules;
use crate::error::{FieldError, in_range};

/// The most players on a board.
pub const MAX_PLAYERS: usize = 4;

/// More than anyone can collect: there are fewer cells.
const MAX_POWER: i32 = 9999;

/// What a player holds down during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    pub direction: Option<Direction>,
    pub lay: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub at: Position,
    pub power: i32,
    pub alive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bomb {
    pub cell: Cell,
    pub power: i32,
    /// It bursts in this many steps: 1 is the next.
    pub fuse: i32,
}

/// A flame or a melting wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fading {
    pub cell: Cell,
    /// It is there for this many more steps.
    pub left: i32,
}

/// The walls and floor of a board. Everything beyond its edge is hard wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) floor: Mask,
    pub(crate) soft: Mask,
}

impl Terrain {
    /// Reads rows of `#` (hard wall), `+` (soft wall) and `.` (floor).
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, FieldError> {
        let sides = 1..=MAX_SIDE as i32;
        let height = rows.len().try_into().unwrap_or(i32::MAX);
        let first = rows.first().map_or(0, |row| row.as_ref().len());
        let width = first.try_into().unwrap_or(i32::MAX);
        in_range(
            format_args!("the number of rows in board.cells"),
            height,
            sides.clone(),
        )?;
        in_range(format_args!("the length of board.cells[1]"), width, sides)?;
        let (mut floor, mut soft) = (Mask::EMPTY, Mask::EMPTY);
        for (y, row) in (0..).zip(rows) {
            let fault = |problem| FieldError::new(format!("board.cells[{}]", y + 1), problem);
            for (x, sign) in (0..width).zip(row.as_ref()) {
                match sign {
                    b'.' => floor.insert(Cell::wrapping(x, y)),
                    b'+' => soft.insert(Cell::wrapping(x, y)),
                    b'#' => {}
                    _ => {
                        let sign = sign.escape_ascii();
                        return Err(fault(format!("has '{sign}', but a cell is # or + or .")));
                    }
                }
            }
            let length = row.as_ref().len();
            if length != first {
                return Err(fault(format!(
                    "has {length} cells, but the first row has {width}"
                )));
            }
        }
        Ok(Self {
            width,
            height,
            floor,
            soft,
        })
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.has(cell)
    }

    /// A wall is soft until it has melted away.
    pub fn is_soft(&self, cell: Cell) -> bool {
        self.soft.has(cell)
    }
}

/// The rows that `from_rows` reads, a line each.
impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for y in 0..self.height {
            let sign = |x| match Cell::wrapping(x, y) {
                cell if self.is_floor(cell) => '.',
                cell if self.is_soft(cell) => '+',
                _ => '#',
            };
            writeln!(f, "{}", (0..self.width).map(sign).collect::<String>())?;
        }
        Ok(())
    }
}

/// The state of a round between two steps. It holds nothing that is not on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub terrain: Terrain,
    pub players: Vec<Player>,
    pub bombs: Vec<Bomb>,
    /// A cell may be listed more than once.
    pub flames: Vec<Fading>,
    pub melting: Vec<Fading>,
    pub items: Vec<Cell>,
}

impl Board {
    /// Refuses a board that no game under `rules` could lead to.
    pub fn check(&self, rules: &Rules) -> Result<(), FieldError> {
        self.check_players(rules)?;
        for (n, bomb) in (1..).zip(&self.bombs) {
            in_range(
                format_args!("board.bombs[{n}].power"),
                bomb.power,
                1..=MAX_POWER,
            )?;
            in_range(
                format_args!("board.bombs[{n}].fuse"),
                bomb.fuse,
                1..=rules.fuse,
            )?;
        }
        let mut taken = Mask::EMPTY;
        for (n, &Bomb { cell, .. }) in (1..).zip(&self.bombs) {
            if taken.has(cell) {
                let problem = format!("is at {cell:?}, which has a bomb already");
                return Err(FieldError::new(format!("board.bombs[{n}]"), problem));
            }
            taken.insert(cell);
        }
        let Terrain { floor, soft, .. } = self.terrain;
        for (list, entries, lasts) in [
            ("flames", &self.flames, rules.flame),
            ("melting", &self.melting, rules.melt),
        ] {
            for (n, entry) in (1..).zip(entries) {
                in_range(
                    format_args!("board.{list}[{n}].left"),
                    entry.left,
                    1..=lasts,
                )?;
            }
        }
        let bombs = self.bombs.iter().map(|bomb| bomb.cell);
        let flames = self.flames.iter().map(|flame| flame.cell);
        let melting = self.melting.iter().map(|wall| wall.cell);
        check_cells("bombs", bombs, &floor, "floor")?;
        check_cells("flames", flames, &floor, "floor")?;
        check_cells("melting", melting, &soft, "a soft wall")?;
        check_cells("items", self.items.iter().copied(), &floor, "floor")
    }

    fn check_players(&self, rules: &Rules) -> Result<(), FieldError> {
        let count = self.players.len().try_into().unwrap_or(i32::MAX);
        in_range(
            format_args!("the length of board.players"),
            count,
            2..=MAX_PLAYERS as i32,
        )?;
        for (n, player) in (1..).zip(&self.players).filter(|(_, player)| player.alive) {
            in_range(
                format_args!("board.players[{n}].power"),
                player.power,
                1..=MAX_POWER,
            )?;
            for (axis, units, cells) in [
                ('x', player.at.x, self.terrain.width),
                ('y', player.at.y, self.terrain.height),
            ] {
                let field = format_args!("board.players[{n}].{axis}");
                in_range(field, units, 0..=(cells - 1) * rules.cell)?;
                if units % rules.speed != 0 {
                    let problem = format!("must be a multiple of rules.speed, not {units}");
                    return Err(FieldError::new(field, problem));
                }
            }
            let cell = rules.cell_under(player.at);
            if !self.terrain.is_floor(cell) {
                let problem = format!("is in the wall at {cell:?} (x and y are units, not cells)");
                return Err(FieldError::new(format!("board.players[{n}]"), problem));
            }
        }
        Ok(())
    }

    pub fn has_bomb(&self, cell: Cell) -> bool {
        self.bombs.iter().any(|bomb| bomb.cell == cell)
    }

    /// The living players other than `me`.
    pub fn rivals(&self, me: usize) -> impl Iterator<Item = &Player> {
        let players = self.players.iter().enumerate();
        players.filter_map(move |(index, player)| (index != me && player.alive).then_some(player))
    }

    /// The cell under the centre of each of them.
    pub fn rival_cells(&self, me: usize, rules: &Rules) -> impl Iterator<Item = Cell> {
        self.rivals(me).map(|rival| rules.cell_under(rival.at))
    }

    /// The cells that can be walked into: floor with no bomb on it.
    pub(crate) fn free(&self) -> Mask {
        self.terrain.floor - self.bombs.iter().map(|bomb| bomb.cell).collect()
    }
}

fn check_cells(
    list: &str,
    cells: impl Iterator<Item = Cell>,
    allowed: &Mask,
    ground: &str,
) -> Result<(), FieldError> {
    for (n, cell) in (1..).zip(cells) {
        if !allowed.has(cell) {
            let problem = format!("is at {cell:?}, which is not {ground}");
            return Err(FieldError::new(format!("board.{list}[{n}]"), problem));
        }
    }
    Ok(())
}
