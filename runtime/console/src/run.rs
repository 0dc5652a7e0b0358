//! A console with a replay to follow, and a record of all that it was given.

use typein_cart::Problem;
use typein_machine::Input;

use crate::replay::Moment;
use crate::{Alarm, Changes, Console, Fault, Output, Replay};

pub struct Run {
    console: Console,
    script: Replay,
    record: Replay,
}

impl Run {
    /// Starts a cart as `script` was launched. A script with no frames is live play.
    pub fn new(source: &str, script: Replay, alarm: &Alarm) -> Result<Self, Fault> {
        let console = Console::new(source, &script.launch, alarm)?;
        Ok(Self {
            console,
            record: Replay::new(script.launch.clone()),
            script,
        })
    }

    /// Whether the next step comes from the script.
    pub fn is_scripted(&self) -> bool {
        self.console.steps() < self.script.frames()
    }

    /// How much of the script is over, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.console.steps() as f64 / self.script.frames().max(1) as f64
    }

    /// A step from the script. Past its end, whatever it last held stays held.
    pub fn step_scripted(&mut self) -> Result<(), Fault> {
        let mut moment = self.script.at(self.console.steps());
        moment.skipped &= self.is_scripted();
        self.play(moment)
    }

    /// A step with the player's input, and with what other windows have `saved` since the last.
    pub fn step_live(&mut self, input: Input, saved: Changes, draw: bool) -> Result<(), Fault> {
        self.play(Moment {
            frame: self.console.steps(),
            input,
            saved,
            skipped: !draw,
            check: None,
        })
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// From now on, [`Console::cost`] is measured by this clock.
    pub fn lend_clock(&mut self, clock: crate::Clock) {
        self.console.meter.clock = Some(clock);
    }

    pub fn take_output(&mut self) -> Output {
        self.console.take_output()
    }

    /// The run so far, a step that failed included.
    pub fn record(&self) -> &Replay {
        &self.record
    }

    fn play(&mut self, mut moment: Moment) -> Result<(), Fault> {
        if self.console.has_quit() {
            return Ok(());
        }
        self.console.receive(&moment.saved);
        let result = self.console.step(&moment.input, !moment.skipped);
        let (frame, expected) = (moment.frame, moment.check);
        let second_is_over = (frame + 1).is_multiple_of(self.console.header().fps.into());
        let check = (second_is_over || expected.is_some())
            .then(|| crc32fast::hash(self.console.view().canvas.pixels()));
        moment.check = check.filter(|_| result.is_ok());
        self.record.push(moment);
        result?;
        if expected.is_some() && expected != check {
            let hint = "the cart, its seed or its saved data has changed since";
            let message = format!(
                "the replay has drifted: at frame {frame} the screen is not as it was recorded"
            );
            return Err(Problem::new(0, message).with_hint(hint).into());
        }
        Ok(())
    }
}
