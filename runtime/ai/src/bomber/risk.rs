//! How the `classic` and `easy` players see danger: one number for each cell.

use super::board::{Board, Bomb};
use super::geometry::{Cell, Direction, PerCell};
use super::mask::Mask;
use super::rules::Rules;

const FRESH_BOMB: i32 = 100;
/// What a bomb's risk grows by as its fuse burns down: 3 a step for a fuse of 300.
const WHOLE_FUSE: i32 = 900;
const FLAME: u16 = 2000;
/// No cell with more risk than this is entered, except from a worse one.
const ALARMING: u16 = 900;
const MAX_SUMMED_RISK: u32 = 10_000;

/// The cells that one bomb's blast would cover, and the soft walls that it would reach.
pub(super) struct Blast {
    pub cells: Mask,
    pub new_walls: i32,
}

pub(super) struct Risks {
    pub risk: PerCell<u16>,
    /// The cells with any risk.
    pub risky: Mask,
    pub free: Mask,
    pub items: Mask,
    /// Soft walls that are neither melting nor in a bomb's way.
    standing: Mask,
    clear: Mask,
}

impl Risks {
    /// The risks from flames, and from those bombs that the player `notices`.
    pub fn new(board: &Board, rules: &Rules, notices: impl Fn(&Bomb) -> bool) -> Self {
        let (free, items) = (board.free(), board.items.iter().copied().collect());
        let mut risks = Self {
            risk: PerCell::filled(0),
            risky: Mask::EMPTY,
            free,
            items,
            standing: board.terrain.soft - board.melting.iter().map(|wall| wall.cell).collect(),
            clear: free - items,
        };
        let clear = risks.clear;
        for bomb in board.bombs.iter().filter(|bomb| notices(bomb)) {
            let risk = FRESH_BOMB + WHOLE_FUSE * (rules.fuse - bomb.fuse) / rules.fuse;
            let stops = trace(bomb.cell, bomb.power, &clear, |cell| {
                risks.raise(cell, risk as u16)
            });
            stops
                .into_iter()
                .flatten()
                .for_each(|stop| risks.standing.remove(stop));
        }
        for flame in &board.flames {
            risks.raise(flame.cell, FLAME);
        }
        risks
    }

    fn raise(&mut self, cell: Cell, risk: u16) {
        self.risk[cell] = self.risk[cell].max(risk);
        self.risky.insert(cell);
    }

    pub fn blast(&self, cell: Cell, power: i32) -> Blast {
        let mut cells = Mask::EMPTY;
        let stops = trace(cell, power, &self.clear, |lit| cells.insert(lit));
        let walls = stops
            .into_iter()
            .flatten()
            .filter(|&stop| self.standing.has(stop));
        let new_walls = walls.count() as i32;
        Blast { cells, new_walls }
    }

    /// The cells from which a bomb might reach a standing wall or one of `targets`.
    pub fn in_line_with(&self, targets: Mask, power: i32) -> Mask {
        (self.standing | targets).rays(power, &self.free)
    }

    /// The least risky ways from `start` over the cells of `open`.
    pub fn reach(&self, start: Cell, open: &Mask) -> Reach {
        Reach::flood(start, open, |cell| self.risk[cell], |_| false)
    }

    /// Whether a bomb laid on `start` would leave a way over `open` to a cell with no risk.
    pub fn can_escape(&self, start: Cell, blast: &Blast, open: &Mask) -> bool {
        let added = |cell| {
            if blast.cells.has(cell) {
                FRESH_BOMB as u16
            } else {
                0
            }
        };
        let risk = |cell| self.risk[cell].max(added(cell));
        let reach = Reach::flood(start, open, risk, |cell| risk(cell) == 0);
        reach.cells.last().is_some_and(|&cell| risk(cell) == 0)
    }
}

/// Visits the cells of a blast, and returns what stopped each ray.
fn trace(origin: Cell, power: i32, clear: &Mask, mut visit: impl FnMut(Cell)) -> [Option<Cell>; 4] {
    visit(origin);
    Direction::ALL.map(|direction| {
        let mut cell = origin;
        for _ in 0..power {
            cell = cell.toward(direction);
            if !clear.has(cell) {
                return Some(cell);
            }
            visit(cell);
        }
        None
    })
}

/// A way's summed risk above its length, so that the smaller is the less risky, then the shorter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(u32);

impl Way {
    const LENGTH_BITS: u32 = 10;
    const TOO_RISKY: Self = Self(MAX_SUMMED_RISK << Self::LENGTH_BITS);

    fn onward(self, risk: u16) -> Self {
        Self(self.0 + (u32::from(risk) << Self::LENGTH_BITS) + 1)
    }
}

pub(super) struct Reach {
    /// The start first. A cell to which a better way turned up is listed again.
    pub cells: Vec<Cell>,
    ways: PerCell<Way>,
    came_from: PerCell<Cell>,
}

impl Reach {
    fn flood(
        start: Cell,
        open: &Mask,
        risk: impl Fn(Cell) -> u16,
        done: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut reach = Self {
            cells: Vec::with_capacity(256),
            ways: PerCell::filled(Way::TOO_RISKY),
            came_from: PerCell::filled(Cell::default()),
        };
        reach.cells.push(start);
        reach.ways[start] = Way(0);
        let mut next = 0;
        while let Some(&from) = reach.cells.get(next) {
            next += 1;
            let bearable = risk(from).max(ALARMING);
            for to in from.neighbours().into_iter().filter(|&to| open.has(to)) {
                let way = reach.ways[from].onward(risk(to));
                if way < reach.ways[to] && risk(to) <= bearable {
                    reach.ways[to] = way;
                    reach.came_from[to] = from;
                    reach.cells.push(to);
                    if done(to) {
                        return reach;
                    }
                }
            }
        }
        reach
    }

    pub fn distance(&self, cell: Cell) -> i32 {
        (self.ways[cell].0 % (1 << Way::LENGTH_BITS)) as i32
    }

    /// The first cell to walk to on the way to `goal`, which is one of `cells`.
    pub fn first_move(&self, mut goal: Cell) -> Cell {
        while self.distance(goal) > 1 {
            goal = self.came_from[goal];
        }
        goal
    }
}
