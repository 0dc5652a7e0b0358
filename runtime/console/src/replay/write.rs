//! A replay as text.

use std::fmt::{self, Display, Formatter};

use typein_machine::{Button, Labels, Point};

use super::{Replay, VERSION};

impl Display for Replay {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| serde_json::Value::from(text);
        writeln!(out, "replay {VERSION}\nseed {}", self.launch.seed)?;
        for (key, value) in &self.launch.args {
            writeln!(out, "set {}", quoted(&format!("{key}={value}")))?;
        }
        if !self.launch.saved.is_empty() {
            writeln!(out, "saved {}", self.launch.saved.to_json())?;
        }
        let (mut pointer, mut labels) = (Point::default(), &Labels::default());
        for moment in &self.moments {
            let (input, mouse) = (&moment.input, moment.input.mouse);
            write!(out, "{}", moment.frame)?;
            for (player, pad) in input.pads.iter().enumerate() {
                for button in Button::ALL.into_iter().filter(|button| pad.has(*button)) {
                    match player {
                        0 => write!(out, " {}", button.name())?,
                        _ => write!(out, " {player}:{}", button.name())?,
                    }
                }
            }
            for key in input.keys.iter() {
                write!(out, " key:{}", key.name())?;
            }
            if std::mem::replace(&mut pointer, mouse.at) != mouse.at {
                write!(out, " mouse:{},{}", mouse.at.x, mouse.at.y)?;
            }
            for (holds, word) in [
                (mouse.left, "click"),
                (mouse.right, "rightclick"),
                (moment.skipped, "skip"),
            ] {
                if holds {
                    write!(out, " {word}")?;
                }
            }
            if mouse.wheel != 0 {
                write!(out, " wheel:{}", mouse.wheel)?;
            }
            if !input.text.is_empty() {
                write!(out, " text:{}", quoted(&input.text))?;
            }
            if *std::mem::replace(&mut labels, &input.labels) != input.labels {
                let rows = serde_json::to_string(&labels.rows());
                write!(out, " names:{}", rows.map_err(|_| fmt::Error)?)?;
            }
            if !moment.saved.is_empty() {
                let pairs = serde_json::to_string(&Vec::from_iter(&moment.saved));
                write!(out, " saved:{}", pairs.map_err(|_| fmt::Error)?)?;
            }
            if let Some(check) = moment.check {
                write!(out, " check:{check:08x}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
