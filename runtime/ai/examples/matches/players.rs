//! The contestants: the three levels, and sparring partners with habits of their own.

use fastrand::Rng;
use typein_ai::FieldError;
use typein_ai::bomber::{Board, Brain, Buttons, Cell, Forecast, Level, Referee, Rules};

/// How near a rival must be for a sparring partner to stop digging and show its habit.
const NEAR: i32 = 7;
const RULES: Rules = Rules::STANDARD;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Still,
    /// Walks at random and lays nothing.
    Wanderer,
    /// Closes in, and lays a bomb wherever it can outlive it.
    Spammer,
    /// Stays as close as it can, gets in the way, and lays only next to its rival.
    Chaser,
    /// Lays nothing, and goes wherever it has the most room.
    Dodger,
}

pub enum Contestant {
    Level(Brain),
    Sparring(Sparring),
}

impl Contestant {
    pub fn new(name: &str, seed: u64) -> Result<Self, FieldError> {
        let habit = match name {
            "still" => Habit::Still,
            "wanderer" => Habit::Wanderer,
            "spammer" => Habit::Spammer,
            "chaser" => Habit::Chaser,
            "dodger" => Habit::Dodger,
            level => return Brain::new(level.parse()?, seed, RULES).map(Self::Level),
        };
        Ok(Self::Sparring(Sparring {
            habit,
            rng: Rng::with_seed(seed),
            digger: None,
            goal: None,
        }))
    }

    pub fn think(&mut self, board: &Board, me: usize) -> Result<Buttons, FieldError> {
        match self {
            Self::Level(brain) => brain.think(board, me),
            Self::Sparring(sparring) => sparring.think(board, me),
        }
    }
}

pub struct Sparring {
    habit: Habit,
    rng: Rng,
    /// Far from any rival, all but the wanderer dig as well as `hard` does.
    digger: Option<Brain>,
    /// The cell that it is walking to, and the steps left before it chooses again.
    goal: Option<(Cell, i32)>,
}

impl Sparring {
    fn think(&mut self, board: &Board, me: usize) -> Result<Buttons, FieldError> {
        let at = board.players[me].at;
        let here = RULES.cell_under(at);
        if self.habit == Habit::Still || !board.players[me].alive {
            return Ok(Buttons::default());
        }
        if self.habit != Habit::Wanderer && !is_near(board, me, here) {
            let fresh = Brain::new(Level::Hard, self.rng.u64(..), RULES)?;
            self.goal = None;
            return self.digger.get_or_insert(fresh).think(board, me);
        }
        self.digger = None;
        let (goal, steps, lay) = match self.goal {
            Some((goal, steps @ 1..)) => (goal, steps, false),
            _ if at != RULES.position(here) => (here, 1, false),
            _ => {
                let (goal, lay) = self.choose(board, me, here)?;
                (goal, RULES.pace(), lay)
            }
        };
        self.goal = Some((goal, steps - 1));
        Ok(Buttons {
            direction: at.heading(RULES.position(goal)),
            lay,
        })
    }

    fn choose(&mut self, board: &Board, me: usize, here: Cell) -> Result<(Cell, bool), FieldError> {
        let mut goals: Vec<Cell> = here
            .neighbours()
            .into_iter()
            .filter(|&cell| is_free(board, cell))
            .collect();
        if self.habit == Habit::Wanderer {
            return Ok((self.rng.choice(goals).unwrap_or(here), false));
        }
        goals.push(here);
        self.rng.shuffle(&mut goals);
        let gap = |cell: Cell| {
            board
                .rival_cells(me, &RULES)
                .map(|rival| rival.distance(cell))
                .min()
                .unwrap_or(0)
        };
        goals.retain(|&cell| cell == here || gap(cell) > 0);
        goals.sort_by_cached_key(|&cell| match self.habit {
            Habit::Dodger => -territory(board, me, cell),
            _ => gap(cell),
        });
        let wants_bomb =
            self.habit == Habit::Spammer || self.habit == Habit::Chaser && gap(here) <= 2;
        for lay in [wants_bomb, false] {
            let mut buttons = vec![Buttons::default(); board.players.len()];
            buttons[me].lay = lay;
            let mut next = Referee::new(board.clone(), RULES, 0)?;
            next.step(&buttons);
            if let Some(&goal) = goals
                .iter()
                .find(|&&goal| survives(next.board(), me, here, goal))
            {
                return Ok((goal, lay));
            }
        }
        Ok((here, false))
    }
}

fn is_free(board: &Board, cell: Cell) -> bool {
    board.terrain.is_floor(cell) && !board.has_bomb(cell)
}

/// `cells`, and the neighbours of theirs that are `open`.
fn spread(cells: &[Cell], open: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let onward = cells.iter().flat_map(|&cell| cell.neighbours());
    let mut wider: Vec<Cell> = onward
        .filter(|&cell| open(cell))
        .chain(cells.iter().copied())
        .collect();
    wider.sort();
    wider.dedup();
    wider
}

/// How many of the cells round `start` a player there would reach before any rival.
fn territory(board: &Board, me: usize, start: Cell) -> i32 {
    let (mut mine, mut theirs) = (
        vec![start],
        board.rival_cells(me, &RULES).collect::<Vec<_>>(),
    );
    for _ in 0..NEAR {
        theirs = spread(&theirs, |cell| {
            is_free(board, cell) && !mine.contains(&cell)
        });
        mine = spread(&mine, |cell| {
            is_free(board, cell) && !theirs.contains(&cell)
        });
    }
    mine.len() as i32
}

fn is_near(board: &Board, me: usize, here: Cell) -> bool {
    let around = || {
        (0..NEAR).fold(vec![here], |cells, _| {
            spread(&cells, |cell| board.terrain.is_floor(cell))
        })
    };
    board
        .rival_cells(me, &RULES)
        .any(|rival| rival.distance(here) <= NEAR && around().contains(&rival))
}

/// Whether, after walking from `here` to `goal`, some way leads past every flame to come.
fn survives(board: &Board, me: usize, here: Cell, goal: Cell) -> bool {
    let forecast = Forecast::new(board, &RULES);
    let burns = |cell: Cell, from: i32, to: i32| {
        forecast
            .burns()
            .iter()
            .any(|burn| burn.cell == cell && burn.first <= to && burn.last >= from)
    };
    let open =
        |cell| is_free(board, cell) && board.rival_cells(me, &RULES).all(|rival| rival != cell);
    let mut cells = vec![goal];
    for from in (0..RULES.fuse + RULES.flame).step_by(RULES.pace() as usize) {
        cells.retain(|&cell| !burns(cell, from + 1, from + 2 * RULES.pace() - 3));
        if cells.iter().any(|&cell| !burns(cell, from, i32::MAX)) {
            return !burns(here, 1, RULES.pace() - 3);
        }
        cells = spread(&cells, open);
    }
    false
}
