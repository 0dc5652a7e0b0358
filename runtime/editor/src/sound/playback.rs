//! Plays what is in the roll, and keeps a playhead in step with it by counting ticks.

use std::sync::Arc;

use typein_cart::mml;
use typein_machine::sound::{Note, SoundCommand};

use super::score::{BAR, Part};
use super::{Playback, SoundPane, notation, rewrite};
use crate::TICKS_A_SECOND;
use crate::request::Request;
use crate::workspace::Workspace;

impl SoundPane {
    pub(super) fn play(&mut self, from: u64, workspace: &mut Workspace) {
        let text = if from == 0 {
            Some(self.text.clone())
        } else {
            rewrite::rewrite("", &self.score.from(from))
        };
        // An effect is a tune of one channel.
        let Some(tune) = text
            .and_then(|text| mml::parse_tune(&text).ok())
            .filter(|_| from < self.score.end())
        else {
            self.stop(workspace);
            return workspace.say("There is nothing to play from here");
        };
        workspace.requests.push(Request::Sound(SoundCommand::Music {
            tune: Arc::new(tune),
            fade: 0.0,
            looping: self.looping,
        }));
        self.playback = Some(Playback {
            playhead: from as f64,
            from,
            revision: workspace.document.revision(),
        });
    }

    pub(super) fn stop(&mut self, workspace: &mut Workspace) {
        if self.playback.take().is_some() {
            workspace
                .requests
                .push(Request::Sound(SoundCommand::StopMusic { fade: 0.0 }));
        }
    }

    /// Sounds one note, unless the whole is playing.
    pub(super) fn audition(&self, note: Note, workspace: &mut Workspace) {
        let mut part = Part::default();
        part.place(Note {
            start: 0,
            ticks: note.ticks.min(BAR / 2),
            slurred: false,
            ..note
        });
        let text = notation::lines(&part, Some(self.score.tempo_at(note.start))).join(" ");
        if let (Ok(track), None) = (mml::parse_effect(&text), self.playback) {
            workspace
                .requests
                .push(Request::Sound(SoundCommand::Effect {
                    track: Arc::new(track),
                    channel: Some(0),
                    looping: false,
                }));
        }
    }

    /// Moves the playhead, and tells whether there was one.
    pub(super) fn advance(&mut self, workspace: &mut Workspace) -> bool {
        let Some(mut playback) = self.playback.take() else {
            return false;
        };
        let beats_a_tick = f64::from(self.score.tempo_at(playback.playhead as u64))
            / 60.0
            / f64::from(TICKS_A_SECOND);
        playback.playhead += beats_a_tick * (BAR / 4) as f64;
        let over = playback.playhead - self.score.end() as f64;
        if over >= 0.0 && !self.looping {
            return true;
        }
        if over >= 0.0 {
            playback.playhead = playback.from as f64 + over;
        }
        self.playback = Some(playback);
        // Edits are heard from the next time round.
        if over >= 0.0 && playback.revision != workspace.document.revision() {
            self.play(playback.from, workspace);
        }
        if self.drag.is_none() && !self.view.span().contains(&(playback.playhead as u64)) {
            self.view.left = playback.playhead as u64 / self.step() * self.step();
        }
        true
    }
}
