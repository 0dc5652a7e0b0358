//! The cart in the console, from its start to its end or its error, through any reloads.

use typein_cart::Problem;
use typein_console::{Alarm, Fault, Output, Replay, Run, SavedData};
use typein_machine::sound::SoundCommand;
use typein_machine::{Input, MAX_FPS};

/// What a host gives the shell to play.
pub struct Cartridge {
    /// What errors call it.
    pub name: String,
    /// Its text, or why it could not be read.
    pub source: Result<String, Problem>,
    /// With no frames, for live play.
    pub script: Replay,
}

pub struct Game {
    pub name: String,
    pub source: String,
    /// `None` if the cart did not compile.
    pub run: Option<Run>,
    pub fault: Option<Fault>,
    /// The play before the last reload.
    earlier: Option<Replay>,
    /// While `earlier` is being played again: the last change of music so far.
    hurry: Option<Option<SoundCommand>>,
    /// The player's saved data, while a rerun has other data that must not replace it.
    stored: Option<SavedData>,
    /// Sixtieths of a step that are due.
    due: u32,
}

impl Game {
    pub fn start(cartridge: Cartridge, alarm: &Alarm) -> Self {
        let source = cartridge
            .source
            .as_deref()
            .map_err(|problem| Fault::from(problem.clone()));
        let (run, fault) =
            match source.and_then(|source| typein_advice::start(source, cartridge.script, alarm)) {
                Ok(run) => (Some(run), None),
                Err(fault) => (None, Some(fault)),
            };
        // The first tick brings the first step.
        let due = MAX_FPS
            - run
                .as_ref()
                .map_or(MAX_FPS, |run| run.console().header().fps);
        let source = cartridge.source.unwrap_or_default();
        Self {
            name: cartridge.name,
            source,
            run,
            fault,
            earlier: None,
            hurry: None,
            stored: None,
            due,
        }
    }

    /// Starts the changed cart, and keeps the play so far for [`Self::rerun`].
    pub fn reload(self, mut cartridge: Cartridge, alarm: &Alarm) -> Self {
        cartridge.script.forget_checks();
        // Saving twice, or a rerun that failed halfway, must not cost the play that was kept.
        let latest = self
            .run
            .as_ref()
            .filter(|_| self.hurry.is_none())
            .map(Run::record);
        let earlier = match latest {
            Some(record) if record.has_play() || self.earlier.is_none() => Some(record.clone()),
            _ => self.earlier,
        };
        drop(self.run);
        Self {
            earlier,
            ..Self::start(cartridge, alarm)
        }
    }

    pub fn can_rerun(&self) -> bool {
        self.earlier.is_some() && self.run.is_some()
    }

    /// Whether anything was pressed before the reload.
    pub fn has_earlier_play(&self) -> bool {
        self.earlier.as_ref().is_some_and(Replay::has_play)
    }

    /// Starts again with the inputs from before the reload, to be run by [`Self::hurry`].
    pub fn rerun(&mut self, alarm: &Alarm) {
        if let Some(mut script) = self.earlier.clone() {
            script.forget_checks();
            let current = || Some(self.run.as_ref()?.console().saved());
            let stored = self.stored.take().or_else(current);
            let (name, source) = (self.name.clone(), Ok(self.source.clone()));
            let fresh = Self::start(
                Cartridge {
                    name,
                    source,
                    script,
                },
                alarm,
            );
            *self = Self {
                earlier: self.earlier.take(),
                hurry: Some(None),
                stored,
                ..fresh
            };
        }
    }

    /// Whether the cart's saved data is the player's. A rerun starts from older data and may go
    /// astray, so its data counts only if it is the same as the player's once it has caught up.
    pub fn saves(&self) -> bool {
        self.stored.is_none()
    }

    pub fn is_hurrying(&self) -> bool {
        self.hurry.is_some() && self.is_running()
    }

    pub fn is_running(&self) -> bool {
        self.fault.is_none()
            && self
                .run
                .as_ref()
                .is_some_and(|run| !run.console().has_quit())
    }

    /// One step of a rerun, in silence. The last one starts the music that should be playing.
    pub fn hurry(&mut self) -> Output {
        let (Some(run), Some(music)) = (&mut self.run, &mut self.hurry) else {
            return Output::default();
        };
        self.fault = run
            .step_scripted()
            .err()
            .map(|fault| typein_advice::explain(fault, run));
        let mut output = run.take_output();
        let is_music = |sound: &_| {
            matches!(
                sound,
                SoundCommand::Music { .. } | SoundCommand::StopMusic { .. }
            )
        };
        *music = output.sounds.drain(..).rfind(is_music).or(music.take());
        output.saved_changed = false;
        if !run.is_scripted() {
            output.sounds.extend(self.hurry.take().flatten());
            self.stored
                .take_if(|stored| *stored == run.console().saved());
        }
        output
    }

    /// A sixtieth of a second, with `behind` more to follow at once. `input` is asked only if a
    /// live step is due, and is told whether the cart has several players.
    pub fn tick(&mut self, behind: u32, input: impl FnOnce(bool) -> Input) -> Output {
        let Some(run) = &mut self.run else {
            return Output::default();
        };
        let fps = run.console().header().fps;
        self.due += fps;
        if self.due >= MAX_FPS {
            self.due -= MAX_FPS;
            // Taken even during a script, so that presses do not pile up for its end.
            let input = input(run.console().has_several_players());
            let is_last = self.due + behind * fps < MAX_FPS;
            self.fault = if run.is_scripted() {
                run.step_scripted()
            } else {
                run.step_live(input, Default::default(), is_last)
            }
            .err()
            .map(|fault| typein_advice::explain(fault, run));
        }
        let mut output = run.take_output();
        output.saved_changed &= self.saves();
        output
    }
}
