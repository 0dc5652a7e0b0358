//! The rules of a step, as the bomber cart has them, for matches without Lua.

use fastrand::Rng;

use super::board::{Board, Bomb, Buttons, Fading, Player, Terrain};
use super::geometry::{Cell, Direction, Position};
use super::mask::Mask;
use super::rules::Rules;
use crate::error::FieldError;

const WIDTH: i32 = 25;
const HEIGHT: i32 = 15;
const STARTS: [(i32, i32); 4] = [
    (1, 1),
    (WIDTH - 2, HEIGHT - 2),
    (WIDTH - 2, 1),
    (1, HEIGHT - 2),
];
const TIME_LIMIT: u32 = 3 * 60 * 60;
const ITEM_PERCENT: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The index of the last player alive.
    Winner(usize),
    Draw,
}

/// One round in play.
#[derive(Clone, Debug)]
pub struct Referee {
    board: Board,
    rules: Rules,
    rng: Rng,
    item_percent: u32,
    steps: u32,
}

impl Referee {
    /// A round on the cart's arena, with walls and items drawn from `seed`.
    pub fn arena(players: usize, rules: Rules, seed: u64) -> Result<Self, FieldError> {
        let mut rng = Rng::with_seed(seed);
        let mut sign = |x: i32, y: i32| {
            let (inset_x, inset_y) = (x.min(WIDTH - 1 - x), y.min(HEIGHT - 1 - y));
            match (inset_x, inset_y) {
                (0, _) | (_, 0) => b'#',
                _ if x % 2 == 0 && y % 2 == 0 => b'#',
                (1..=2, 1..=2) => b'.',
                _ if rng.bool() => b'+',
                _ => b'.',
            }
        };
        let rows: Vec<Vec<u8>> = (0..HEIGHT)
            .map(|y| (0..WIDTH).map(|x| sign(x, y)).collect())
            .collect();
        rules.check()?;
        let player = |&(x, y)| Player {
            at: rules.position(Cell::wrapping(x, y)),
            power: 1,
            alive: true,
        };
        let board = Board {
            terrain: Terrain::from_rows(&rows)?,
            players: STARTS.iter().take(players).map(player).collect(),
            bombs: Vec::new(),
            flames: Vec::new(),
            melting: Vec::new(),
            items: Vec::new(),
        };
        Self::new(board, rules, rng.u64(..))
    }

    /// A round that goes on from `board`. The seed decides which walls leave items.
    pub fn new(board: Board, rules: Rules, seed: u64) -> Result<Self, FieldError> {
        rules.check()?;
        board.check(&rules)?;
        let rng = Rng::with_seed(seed);
        Ok(Self {
            board,
            rules,
            rng,
            item_percent: ITEM_PERCENT,
            steps: 0,
        })
    }

    /// Changes how many walls in a hundred leave an item.
    pub fn with_item_percent(self, item_percent: u32) -> Self {
        Self {
            item_percent,
            ..self
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Runs one step with each player's buttons, and says if it ended the round.
    pub fn step(&mut self, buttons: &[Buttons]) -> Option<Outcome> {
        self.walk(buttons);
        self.pick_up_and_lay(buttons);
        for player in self.board.players.iter_mut().filter(|player| player.alive) {
            let mut flames = self.board.flames.iter();
            player.alive = !flames.any(|flame| self.rules.burns(flame.cell, player.at));
        }
        self.fade();
        self.burst();
        self.steps += 1;
        let players = &self.board.players;
        let mut alive = (0..players.len()).filter(|&index| players[index].alive);
        match (alive.next(), alive.next()) {
            (Some(winner), None) => Some(Outcome::Winner(winner)),
            (None, _) => Some(Outcome::Draw),
            _ => (self.steps >= TIME_LIMIT).then_some(Outcome::Draw),
        }
    }

    fn walk(&mut self, buttons: &[Buttons]) {
        let mut moved = self.board.players.clone();
        for (player, held) in moved.iter_mut().zip(buttons) {
            if let (true, Some(direction)) = (player.alive, held.direction) {
                player.at = self.stride(player.at, direction);
            }
        }
        for (player, &Player { at: to, .. }) in self.board.players.iter_mut().zip(&moved) {
            let from = player.at;
            let bumps = |other: &Player| {
                other.alive
                    && is_ahead(to, other.at, (to.x - from.x, to.y - from.y))
                    && to.within(other.at, self.rules.cell - 1)
            };
            if player.alive && !moved.iter().any(bumps) {
                player.at = to;
            }
        }
    }

    /// Where a step ends, other players aside: ahead, sideways round a corner, or nowhere.
    fn stride(&self, from: Position, direction: Direction) -> Position {
        let mut blockers = self.blockers(from, direction);
        let way = match (blockers.next(), blockers.next()) {
            (None, _) => Some(direction),
            (Some(corner), None) => {
                let corner = self.rules.position(corner);
                let abreast = match direction {
                    Direction::Left | Direction::Right => Position {
                        x: from.x,
                        ..corner
                    },
                    Direction::Up | Direction::Down => Position {
                        y: from.y,
                        ..corner
                    },
                };
                let slide = abreast.heading(from);
                slide.filter(|&slide| self.blockers(from, slide).next().is_none())
            }
            _ => None,
        };
        way.map_or(from, |way| from.moved(way, self.rules.speed))
    }

    fn blockers(&self, from: Position, direction: Direction) -> impl Iterator<Item = Cell> {
        let Self { board, rules, .. } = self;
        let cells = rules.cells_touched(from.moved(direction, rules.speed));
        cells.filter(move |&cell| {
            !board.terrain.is_floor(cell)
                || cell != rules.cell_under(from)
                    && is_ahead(from, rules.position(cell), direction.delta())
                    && board.has_bomb(cell)
        })
    }

    fn pick_up_and_lay(&mut self, buttons: &[Buttons]) {
        let Self { board, rules, .. } = self;
        for player in board.players.iter_mut().filter(|player| player.alive) {
            let at = player.at;
            let touched = |item: &mut Cell| at.within(rules.position(*item), rules.cell - 1);
            player.power += board.items.extract_if(.., touched).count() as i32;
        }
        for (player, held) in board.players.iter().zip(buttons) {
            if player.alive && held.lay {
                let cell = rules.cell_under(player.at);
                if board.bombs.iter().all(|bomb| bomb.cell != cell) {
                    let (power, fuse) = (player.power, rules.fuse);
                    board.bombs.push(Bomb { cell, power, fuse });
                }
            }
        }
    }

    fn fade(&mut self) {
        let board = &mut self.board;
        let expires = |fading: &mut Fading| {
            fading.left -= 1;
            fading.left == 0
        };
        for wall in board.melting.extract_if(.., expires) {
            board.terrain.soft.remove(wall.cell);
            board.terrain.floor.insert(wall.cell);
            if self.rng.u32(..100) < self.item_percent {
                board.items.push(wall.cell);
            }
        }
        board.flames.retain_mut(|flame| !expires(flame));
    }

    fn burst(&mut self) {
        let Self { board, rules, .. } = self;
        board.bombs.iter_mut().for_each(|bomb| bomb.fuse -= 1);
        let due: Vec<Bomb> = board
            .bombs
            .iter()
            .filter(|bomb| bomb.fuse == 0)
            .copied()
            .collect();
        let mut struck = Mask::EMPTY;
        for bomb in due {
            let flame = |cell| Fading {
                cell,
                left: rules.flame,
            };
            board.flames.push(flame(bomb.cell));
            for direction in Direction::ALL {
                let mut cell = bomb.cell;
                for _ in 0..bomb.power {
                    cell = cell.toward(direction);
                    if !board.terrain.is_floor(cell)
                        || board.has_bomb(cell)
                        || board.items.contains(&cell)
                    {
                        struck.insert(cell);
                        break;
                    }
                    board.flames.push(flame(cell));
                }
            }
        }
        board.bombs.retain(|bomb| bomb.fuse > 0);
        for bomb in board.bombs.iter_mut().filter(|bomb| struck.has(bomb.cell)) {
            bomb.fuse = 1;
        }
        board.items.retain(|&item| !struck.has(item));
        board
            .melting
            .iter()
            .for_each(|wall| struck.remove(wall.cell));
        let walls = (struck & board.terrain.soft).cells();
        board.melting.extend(walls.map(|cell| Fading {
            cell,
            left: rules.melt,
        }));
    }
}

fn is_ahead(from: Position, other: Position, (dx, dy): (i32, i32)) -> bool {
    (other.x - from.x) * dx + (other.y - from.y) * dy > 0
}
