//! The strongest player. It moves a cell at a time: `guard` prices the danger of each
//! first move, and `search` finds the plan that does most for `dig` or for `hunt`.

mod dig;
mod guard;
mod hunt;
mod route;
mod scene;
mod search;
mod timeline;
mod tune;

use fastrand::Rng;

use super::board::{Board, Buttons, Player};
use super::geometry::{Cell, Position};
use super::rules::Rules;
use dig::Dig;
use guard::{EXPOSED, Guard};
use hunt::Hunt;
use route::Route;
use scene::{Future, Move, Scene};
use tune::t;

#[derive(Clone, Debug)]
pub(super) struct Hard {
    rng: Rng,
    course: Option<Course>,
    /// The steps spent pushing against a rival, lately.
    pushed: i32,
    /// The cell that it gave up pushing into, and the steps until it may try again.
    barred: Option<(Cell, i32)>,
    /// Where the nearest rival is, and for how many steps it has been there.
    watched: (Position, i32),
}

/// The move under way.
#[derive(Clone, Copy, Debug)]
struct Course {
    goal: Cell,
    steps_left: i32,
    /// Where the last step should have led.
    expected: Position,
}

impl Hard {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            course: None,
            pushed: 0,
            barred: None,
            watched: Default::default(),
        }
    }

    pub fn think(&mut self, board: &Board, me: usize, rules: &Rules) -> Buttons {
        let at = board.players[me].at;
        if let Some(prey) = nearest_rival(board, me) {
            let (seen_at, idle) = self.watched;
            self.watched = (
                prey.at,
                if prey.at == seen_at {
                    idle.saturating_add(1)
                } else {
                    0
                },
            );
        }
        let held_up = self.course.filter(|course| course.expected != at);
        self.pushed = if held_up.is_some() {
            self.pushed + 1
        } else {
            0
        };
        self.barred = self
            .barred
            .filter(|&(_, left)| left > 0)
            .map(|(cell, left)| (cell, left - 1));
        if let Some(course) = held_up
            && self.pushed > t(24, 3)
        {
            self.barred = Some((course.goal, t(27, 24)));
            self.pushed = 0;
            self.course = None;
        }
        let barred = self.barred.map(|(cell, _)| cell);
        let scene = || Scene::new(board, me, rules, barred);
        let step = match self.course {
            Some(Course { goal, .. }) if held_up.is_some() => {
                let steps = rules.steps_to(at, goal).clamp(1, 2 * rules.pace());
                reconsider(
                    &scene(),
                    Move {
                        lay: false,
                        goal,
                        steps,
                    },
                )
            }
            Some(Course {
                goal,
                steps_left: steps @ 1..,
                ..
            }) => {
                let step = Move {
                    lay: false,
                    goal,
                    steps,
                };
                let here = rules.cell_under(at);
                let news = board
                    .bombs
                    .iter()
                    .any(|bomb| bomb.fuse == rules.fuse - 1 && bomb.cell != here);
                if news || steps == t(25, 8) {
                    reconsider(&scene(), step)
                } else {
                    step
                }
            }
            _ => self.decide(&scene(), nearest_rival(board, me)),
        };
        let direction = at.heading(rules.position(step.goal));
        self.course = Some(Course {
            goal: step.goal,
            steps_left: step.steps - 1,
            expected: direction.map_or(at, |direction| at.moved(direction, rules.speed)),
        });
        Buttons {
            direction,
            lay: step.lay,
        }
    }

    fn decide(&mut self, scene: &Scene, prey: Option<&Player>) -> Move {
        let mut guard = Guard::new(scene);
        let mut openings = price(scene, &mut guard);
        for (_, cost) in &mut openings {
            *cost += self.rng.i32(0..t(26, 3));
        }
        let (safest, least) = cheapest(&openings, scene);
        if least >= EXPOSED || scene.me.at != scene.rules.position(scene.here) {
            return safest;
        }
        openings.retain(|&(_, cost)| cost < EXPOSED);
        let mut unchanged = Future::new(scene);
        unchanged.suppose(scene, &[], scene.rules.pace());
        let route = Route::new(scene, &unchanged.forecast.doomed());
        let best = match prey {
            Some(prey) if route.ticks[scene.here] <= t(28, 9) => search::best_move(
                scene,
                &Hunt::new(scene, &route, prey, self.watched.1, &unchanged),
                &openings,
            ),
            _ => search::best_move(scene, &Dig::new(scene, &route), &openings),
        };
        best.unwrap_or(safest)
    }
}

fn nearest_rival(board: &Board, me: usize) -> Option<&Player> {
    let rivals = board.rivals(me).map(|(_, rival)| rival);
    rivals.min_by_key(|rival| rival.at.distance(board.players[me].at))
}

/// Keeps to `step` unless it has become dangerous and another move is less so.
fn reconsider(scene: &Scene, step: Move) -> Move {
    let mut guard = Guard::new(scene);
    let possible = step.goal == scene.here || scene.free.has(step.goal);
    let danger = if possible {
        guard.danger(step)
    } else {
        i32::MAX
    };
    if danger < EXPOSED {
        return step;
    }
    let (safest, least) = cheapest(&price(scene, &mut guard), scene);
    if least < danger { safest } else { step }
}

fn cheapest(moves: &[(Move, i32)], scene: &Scene) -> (Move, i32) {
    let wait = Move {
        lay: false,
        goal: scene.here,
        steps: 1,
    };
    moves
        .iter()
        .copied()
        .min_by_key(|&(_, cost)| cost)
        .unwrap_or((wait, 0))
}

/// The moves that can be begun now, each with its danger.
fn price(scene: &Scene, guard: &mut Guard) -> Vec<(Move, i32)> {
    let Scene {
        rules, me, here, ..
    } = *scene;
    let mut priced = |lay, goal, steps| {
        let step = Move { lay, goal, steps };
        (step, guard.danger(step))
    };
    if me.at != rules.position(here) {
        let footholds = scene.footholds(&me);
        return footholds
            .map(|goal| priced(false, goal, rules.steps_to(me.at, goal)))
            .collect();
    }
    let occupied = |cell| {
        scene
            .rivals
            .iter()
            .any(|rival| rules.cell_under(rival.at) == cell)
    };
    let onward = here
        .neighbours()
        .into_iter()
        .filter(|&cell| scene.free.has(cell) && !occupied(cell));
    let mut moves = Vec::new();
    for lay in [false, true]
        .into_iter()
        .filter(|&lay| !lay || scene.free.has(here))
    {
        moves.extend(
            onward
                .clone()
                .chain([here])
                .map(|goal| priced(lay, goal, rules.pace())),
        );
    }
    // Whole ticks can miss a gap between two flames that a shorter wait would catch.
    if moves.iter().all(|&(_, danger)| danger > EXPOSED) {
        let waits = (1..8).map(|eighths| (rules.pace() * eighths / 8).max(1));
        moves.extend(waits.map(|steps| priced(false, here, steps)));
    }
    moves
}
