//! The strongest player. It moves a cell at a time: `guard` prices the danger of each
//! first move, and `search` finds the plan that does most for `dig` or for `hunt`.

mod dig;
mod guard;
mod hunt;
mod route;
mod scene;
mod search;
mod timeline;

use fastrand::Rng;

use super::board::{Board, Bomb, Buttons, Player};
use super::geometry::{Cell, Position};
use super::rules::Rules;
use dig::Dig;
use guard::{EXPOSED, Guard};
use hunt::Hunt;
use route::Route;
use scene::{Future, Move, Scene};
use search::best_move;

/// The steps for which it pushes against a rival before it tries another way.
const PATIENCE: i32 = 3;
/// Equally good moves are chosen between at random, so that it cannot be led in circles.
const WHIM: i32 = 3;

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
        let prey = board.rivals(me).min_by_key(|rival| rival.at.distance(at));
        self.watch(prey);
        self.feel_the_way(at, rules);
        let barred = self.barred.map(|(cell, _)| cell);
        let scene = || Scene::new(board, me, rules, barred);
        let step = match self.course {
            Some(course) if course.expected != at => {
                let steps = rules.steps_to(at, course.goal).clamp(1, 2 * rules.pace());
                reconsider(&scene(), Move::to(course.goal, steps))
            }
            Some(course) if course.steps_left > 0 => {
                let step = Move::to(course.goal, course.steps_left);
                let here = rules.cell_under(at);
                let is_news = |bomb: &Bomb| bomb.fuse == rules.fuse - 1 && bomb.cell != here;
                if step.steps == rules.pace() / 2 || board.bombs.iter().any(is_news) {
                    reconsider(&scene(), step)
                } else {
                    step
                }
            }
            _ => self.decide(&scene(), prey),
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

    fn watch(&mut self, prey: Option<&Player>) {
        match (prey, &mut self.watched) {
            (Some(prey), (at, idle)) if prey.at == *at => *idle = idle.saturating_add(1),
            (Some(prey), watched) => *watched = (prey.at, 0),
            (None, _) => {}
        }
    }

    /// Gives up a course on which it has been held up for too long.
    fn feel_the_way(&mut self, at: Position, rules: &Rules) {
        let barred = self.barred.filter(|&(_, left)| left > 0);
        self.barred = barred.map(|(cell, left)| (cell, left - 1));
        match self.course.filter(|course| course.expected != at) {
            None => self.pushed = 0,
            Some(_) if self.pushed < PATIENCE => self.pushed += 1,
            Some(course) => {
                self.barred = Some((course.goal, rules.pace() * 3 / 2));
                self.pushed = 0;
                self.course = None;
            }
        }
    }

    fn decide(&mut self, scene: &Scene, prey: Option<&Player>) -> Move {
        let mut guard = Guard::new(scene);
        let mut openings = price(scene, &mut guard);
        for (_, cost) in &mut openings {
            *cost += self.rng.i32(0..WHIM);
        }
        let (safest, least) = cheapest(&openings, scene);
        if least >= EXPOSED || scene.me.at != scene.rules.position(scene.here) {
            return safest;
        }
        openings.retain(|&(_, cost)| cost < EXPOSED);
        let mut unchanged = Future::new(scene);
        unchanged.suppose(scene, &[], scene.rules.pace());
        let route = &Route::new(scene, &unchanged.forecast.doomed());
        let idle = self.watched.1;
        // Fencing in a rival who never moves would only bar the way to it.
        let rooted = prey.filter(|_| idle > 2 * scene.rules.fuse);
        let best = match prey {
            Some(prey) if rooted.is_none() && route.ticks[scene.here] <= Route::NEAR => {
                let hunt = Hunt::new(scene, route, prey, idle, &unchanged);
                best_move(scene, &hunt, &openings)
            }
            _ => {
                let rooted = rooted.map(|prey| scene.rules.cell_under(prey.at));
                best_move(
                    scene,
                    &Dig {
                        scene,
                        route,
                        rooted,
                    },
                    &openings,
                )
            }
        };
        best.unwrap_or(safest)
    }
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
    let best = moves.iter().copied().min_by_key(|&(_, cost)| cost);
    best.unwrap_or((Move::to(scene.here, 1), 0))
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
    let onward = here
        .neighbours()
        .into_iter()
        .filter(|&cell| scene.free.has(cell) && !scene.occupied.has(cell));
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
    if moves.iter().all(|&(_, danger)| danger >= EXPOSED) {
        let waits = (1..8).map(|eighths| (rules.pace() * eighths / 8).max(1));
        moves.extend(waits.map(|steps| priced(false, here, steps)));
    }
    moves
}
