//! The rules of Tunnel, written apart from the cart so that each checks the other.

pub const COLUMNS: usize = 20;
pub const ROWS: usize = 13;
pub const CELLS: usize = COLUMNS * ROWS;

/// The letters of the four moves.
pub const MOVES: [u8; 4] = *b"LRUD";

/// A place in the stage, counted row after row.
pub type Cell = usize;

/// The next cell that way, unless it is off the screen.
pub fn neighbour(cell: Cell, letter: u8) -> Option<Cell> {
    match letter {
        b'L' if !cell.is_multiple_of(COLUMNS) => Some(cell - 1),
        b'R' if cell % COLUMNS < COLUMNS - 1 => Some(cell + 1),
        b'U' if cell >= COLUMNS => Some(cell - COLUMNS),
        b'D' if cell + COLUMNS < CELLS => Some(cell + COLUMNS),
        _ => None,
    }
}

pub fn climbable(sign: u8) -> bool {
    sign == b'|' || sign == b'G'
}

/// A stage at rest between two moves.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub signs: [u8; CELLS],
    pub player: Cell,
}

impl Position {
    /// Reads rows with `/` between them, and lets whatever hangs in the air fall.
    pub fn new(level: &str) -> Self {
        let mut signs: [u8; CELLS] = level.replace('/', "").as_bytes().try_into().unwrap();
        let player = signs.iter().position(|&sign| sign == b'P').unwrap();
        signs[player] = b'_';
        let mut position = Self { signs, player };
        (0..COLUMNS).for_each(|column| position.settle(column));
        position
    }

    /// The position after a move, if the move can be made.
    pub fn after(&self, letter: u8) -> Option<Self> {
        let target = neighbour(self.player, letter)?;
        let sign = self.signs[target];
        if sign == b'#' || sign == b'O' || letter == b'U' && !climbable(self.signs[self.player]) {
            return None;
        }
        let mut next = self.clone();
        next.player = target;
        if !climbable(sign) {
            next.signs[target] = b'_';
        }
        next.settle(target % COLUMNS);
        next.settle(self.player % COLUMNS);
        Some(next)
    }

    pub fn gold(&self) -> Vec<Cell> {
        self.cells_with(b'$')
    }

    pub fn cells_with(&self, sign: u8) -> Vec<Cell> {
        (0..CELLS)
            .filter(|&cell| self.signs[cell] == sign)
            .collect()
    }

    pub fn cleared(&self) -> bool {
        self.signs[self.player] == b'G' && !self.signs.contains(&b'$')
    }

    /// Goes up a column, keeping the lowest cell that a falling thing could reach.
    fn settle(&mut self, column: usize) {
        // Rows are counted from 1 here, so that the room above the top row is 0.
        let (mut row, mut room) = (ROWS, ROWS);
        while row > 0 {
            let cell = (row - 1) * COLUMNS + column;
            let rest = (room - 1) * COLUMNS + column;
            match self.signs[cell] {
                b'_' if cell != self.player => {}
                b'_' => (self.player, room) = (rest, room - 1),
                b'O' => {
                    self.signs[cell] = b'_';
                    self.signs[rest] = b'O';
                    room -= 1;
                }
                _ => room = row - 1,
            }
            row -= 1;
        }
    }
}
