//! Replays: a run's launch and input, which are all that it takes to run it again.

mod read;
mod write;

use typein_machine::Input;

use crate::{Changes, Launch};

const VERSION: u32 = 2;
/// The largest replay file.
pub const MAX_REPLAY_BYTES: usize = 64 * 1024 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub launch: Launch,
    /// In the order of their frames, no two at the same one.
    moments: Vec<Moment>,
}

/// One frame of a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub frame: u64,
    pub input: Input,
    /// What another window saved just before it.
    pub saved: Changes,
    /// `_draw` did not run.
    pub skipped: bool,
    /// The checksum of the screen after the step.
    pub check: Option<u32>,
}

impl Moment {
    /// A later frame, if nothing has changed by then.
    fn sustained(&self, frame: u64) -> Self {
        Self {
            frame,
            input: self.input.sustained(),
            saved: Changes::new(),
            skipped: self.skipped,
            check: None,
        }
    }
}

impl Replay {
    pub fn new(launch: Launch) -> Self {
        Self {
            launch,
            moments: Vec::new(),
        }
    }

    /// How many frames it covers: up to its last line's, and that one too.
    pub fn frames(&self) -> u64 {
        self.moments
            .last()
            .map_or(0, |last| last.frame.saturating_add(1))
    }

    pub fn at(&self, frame: u64) -> Moment {
        let reached = self.moments.partition_point(|moment| moment.frame <= frame);
        match self.moments[..reached].last() {
            Some(moment) if moment.frame == frame => moment.clone(),
            Some(moment) => moment.sustained(frame),
            None => Moment {
                frame,
                ..Moment::default()
            },
        }
    }

    /// Adds a frame after the last.
    pub fn push(&mut self, moment: Moment) {
        // The last line says where the replay ends; if it says no more, it can go.
        if let [.., before, last] = &self.moments[..]
            && before.sustained(last.frame) == *last
        {
            self.moments.pop();
        }
        self.moments.push(moment);
    }

    /// Whether anyone pressed a button, clicked or typed.
    pub fn has_play(&self) -> bool {
        self.moments.iter().any(|Moment { input, .. }| {
            input.pads.iter().any(|pad| pad.0 != 0) || input.mouse.left || !input.text.is_empty()
        })
    }

    /// For playing against changed code, which is bound to draw something else.
    pub fn forget_checks(&mut self) {
        self.moments
            .iter_mut()
            .for_each(|moment| moment.check = None);
    }
}
