//! Computer players for bomber games, and a referee to match them against each other.

mod board;
mod brain;
mod classic;
mod easy;
mod forecast;
mod geometry;
mod hard;
mod mask;
mod referee;
mod risk;
mod rules;

pub use board::{Board, Bomb, Buttons, Fading, MAX_PLAYERS, Player, Terrain};
pub use brain::{Brain, Level};
pub use forecast::{Burn, Forecast};
pub use geometry::{Cell, Direction, MAX_SIDE, Position};
pub use referee::{Outcome, Referee};
pub use rules::Rules;
