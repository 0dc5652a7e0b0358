//! One computer player, at one of three levels.

use std::str::FromStr;

use super::board::{Board, Buttons};
use super::classic::Classic;
use super::easy::Easy;
use super::hard::Hard;
use super::rules::Rules;
use crate::error::FieldError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Classic,
    Hard,
}

impl FromStr for Level {
    type Err = FieldError;

    fn from_str(name: &str) -> Result<Self, FieldError> {
        match name {
            "easy" => Ok(Self::Easy),
            "classic" => Ok(Self::Classic),
            "hard" => Ok(Self::Hard),
            _ => Err(FieldError::new(
                "level",
                r#"must be "easy", "classic" or "hard""#,
            )),
        }
    }
}

#[derive(Clone, Debug)]
enum Mind {
    Easy(Easy),
    Classic(Classic),
    Hard(Hard),
}

/// A player for one round. It is small and owns no other memory.
#[derive(Clone, Debug)]
pub struct Brain {
    rules: Rules,
    mind: Mind,
}

impl Brain {
    /// The same seed and the same boards give the same buttons, on every platform.
    pub fn new(level: Level, seed: u64, rules: Rules) -> Result<Self, FieldError> {
        rules.check()?;
        let mind = match level {
            Level::Easy => Mind::Easy(Easy::new(seed)),
            Level::Classic => Mind::Classic(Classic::default()),
            Level::Hard => Mind::Hard(Hard::new(seed)),
        };
        Ok(Self { rules, mind })
    }

    /// The buttons that `board.players[me]` holds in the next step. Call it once a step.
    pub fn think(&mut self, board: &Board, me: usize) -> Result<Buttons, FieldError> {
        let rules = &self.rules;
        board.check(rules)?;
        let Some(player) = board.players.get(me) else {
            let problem = format!("must be one of the {} players", board.players.len());
            return Err(FieldError::new("me", problem));
        };
        Ok(match &mut self.mind {
            _ if !player.alive => Buttons::default(),
            Mind::Easy(easy) => easy.think(board, me, rules),
            Mind::Classic(classic) => classic.think(board, me, rules),
            Mind::Hard(hard) => hard.think(board, me, rules),
        })
    }
}
