//! The cart in the console, from its start to its end or its error, through any reloads.

use std::cell::OnceCell;

use typein_cart::Problem;
use typein_cart::lexer::tokens;
use typein_console::{Alarm, Changes, Fault, Output, Replay, Run};
use typein_machine::sound::SoundCommand;
use typein_machine::{Input, MAX_FPS};

use crate::home::Home;
use crate::new_file::Place;
use crate::origin::Origin;
use crate::watch::Watch;

/// How a cart is to be played; the command line can say.
#[derive(Default)]
pub struct Plan {
    /// A replay to follow, or just the arguments.
    pub script: Replay,
    /// Whether the script's seed counts. If not, each start has a new one.
    pub is_seeded: bool,
    /// Where the replay of its last run goes.
    pub record: Option<Place>,
    /// The host was started for this cart. A program ends when it does, and a page stays on it.
    pub is_last: bool,
    /// The player has yet to be told that the cart can be kept.
    pub is_visit: bool,
    /// What a stand-alone game says of whose saved data it has.
    pub mark: Option<String>,
}

/// Whether what the cart saves is kept, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    On,
    /// A replay brings its own saved data, which must not replace the player's.
    OffForReplay,
    /// A rerun starts from older data and may go astray, so its data counts only if it is the
    /// same as the player's once it has caught up.
    OffForRerun,
}

/// The kinds of input that a cart's code asks for.
#[derive(Clone, Copy, Default)]
pub struct Reads {
    pub buttons: bool,
    pub mouse: bool,
    pub text: bool,
    /// Whole lines of text.
    pub answers: bool,
}

pub struct Game {
    pub origin: Origin,
    pub plan: Plan,
    watch: Option<Watch>,
    pub source: String,
    /// Its file or its link gave no text.
    pub is_unread: bool,
    /// A copy has gone to the user's carts.
    pub is_kept: bool,
    reads: OnceCell<Reads>,
    /// `None` if the cart did not compile.
    pub run: Option<Run>,
    pub fault: Option<Fault>,
    pub saving: Saving,
    /// The play before the last reload.
    earlier: Option<Replay>,
    /// While `earlier` is being played again: the last change of music so far.
    fast_forward: Option<Option<SoundCommand>>,
    /// How many of its steps come from a replay.
    scripted: u64,
    /// Sixtieths of a step that are due.
    due: u32,
}

impl Game {
    /// Nothing runs until [`Self::start`].
    pub fn new(origin: Origin, plan: Plan, home: &Home) -> Self {
        Self {
            watch: origin.path().map(|path| Watch::new(path.into(), home)),
            origin,
            plan,
            source: String::new(),
            is_unread: false,
            is_kept: false,
            reads: OnceCell::new(),
            run: None,
            fault: None,
            saving: Saving::On,
            earlier: None,
            fast_forward: None,
            scripted: 0,
            due: 0,
        }
    }

    /// Whether the cart's file has been saved. Ask at each tick.
    pub fn has_changed(&mut self, home: &Home) -> bool {
        (self.watch.as_mut()).is_some_and(|watch| watch.has_changed(home))
    }

    pub fn start(&mut self, source: Result<String, Problem>, script: Replay, alarm: &Alarm) {
        // Dropped first, so that two carts' memory is never held together.
        (self.run, self.fault, self.fast_forward) = (None, None, None);
        (self.scripted, self.is_unread) = (script.frames(), source.is_err());
        let started = match &source {
            Ok(source) => typein_advice::start(source, script, alarm),
            Err(problem) => Err(problem.clone().into()),
        };
        (self.source, self.reads) = (source.unwrap_or_default(), OnceCell::new());
        match started {
            Ok(run) => {
                // The first tick brings the first step.
                self.due = MAX_FPS - run.console().header().fps;
                self.run = Some(run);
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    pub fn reads(&self) -> Reads {
        *self.reads.get_or_init(|| {
            let (mut reads, mut before) = (Reads::default(), ["", ""]);
            for word in tokens(&self.source).map(|token| token.text(&self.source)) {
                // A cart may have a variable or a function of its own called `input`.
                let is_call = word.starts_with(['(', '"', '\''])
                    && !matches!(before[0], "function" | "." | ":");
                match before[1] {
                    "btn" | "btnp" => reads.buttons = true,
                    "mouse" | "mousep" if is_call => reads.mouse = true,
                    "typed" if is_call => reads.text = true,
                    "input" if is_call => (reads.text, reads.answers) = (true, true),
                    _ => {}
                }
                before = [before[1], word];
            }
            reads
        })
    }

    /// Before a reload: keeps the play so far for [`Self::rerun`].
    pub fn remember_play(&mut self) {
        // Saving twice, or a rerun that failed halfway, must not cost the play that was kept.
        let latest = self.run.as_ref().filter(|_| self.fast_forward.is_none());
        if let Some(record) = latest.map(Run::record)
            && (record.has_play() || self.earlier.is_none())
        {
            self.earlier = Some(record.clone());
        }
    }

    /// Gives up the play so far, for the cart's next run to [take over](Self::inherit_play).
    pub fn bequeath_play(&mut self) -> Option<Replay> {
        self.remember_play();
        self.earlier.take()
    }

    pub fn inherit_play(&mut self, play: Option<Replay>) {
        self.earlier = play;
    }

    pub fn forget_play(&mut self) {
        self.earlier = None;
    }

    /// Whether anything was pressed before the reload.
    pub fn has_earlier_play(&self) -> bool {
        self.earlier.as_ref().is_some_and(Replay::has_play)
    }

    /// Starts again with the inputs from before the reload, to be run by [`Self::fast_forward`].
    /// Returns whether there are any.
    pub fn rerun(&mut self, alarm: &Alarm) -> bool {
        let Some(mut script) = self.earlier.clone().filter(|_| self.run.is_some()) else {
            return false;
        };
        script.forget_checks();
        self.start(Ok(self.source.clone()), script, alarm);
        self.fast_forward = Some(None);
        if self.saving == Saving::On {
            self.saving = Saving::OffForRerun;
        }
        true
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.fast_forward.is_some() && self.is_running()
    }

    pub fn is_running(&self) -> bool {
        let is_going = |run: &Run| !run.console().has_quit();
        self.fault.is_none() && self.run.as_ref().is_some_and(is_going)
    }

    /// How many steps the player has had since a replay ended. `None` until it has.
    pub fn steps_after_replay(&self) -> Option<u64> {
        (self.run.as_ref()?.console().steps()).checked_sub(self.scripted)
    }

    /// One step of a rerun, in silence. The last one starts the music that should be playing.
    pub fn fast_forward(&mut self) -> Output {
        let (Some(run), Some(music)) = (&mut self.run, &mut self.fast_forward) else {
            return Output::default();
        };
        let result = run.step_scripted();
        self.fault = result.err().map(|fault| typein_advice::explain(fault, run));
        let mut output = run.take_output();
        let is_music = |sound: &_| {
            matches!(
                sound,
                SoundCommand::Music { .. } | SoundCommand::StopMusic { .. }
            )
        };
        *music = output.sounds.drain(..).rfind(is_music).or(music.take());
        if !run.is_scripted() {
            output.sounds.extend(self.fast_forward.take().flatten());
        }
        output
    }

    /// A sixtieth of a second, with `behind` more to follow at once. Gives nothing unless a step is
    /// due. Only then is `input` asked, and told whether the cart has several players.
    pub fn tick(
        &mut self,
        behind: u32,
        input: impl FnOnce(bool) -> (Input, Changes),
    ) -> Option<Output> {
        let run = self.run.as_mut()?;
        let fps = run.console().header().fps;
        self.due += fps;
        self.due = self.due.checked_sub(MAX_FPS)?;
        // Taken even during a script, so that presses do not pile up for its end.
        let (input, saved) = input(run.console().has_several_players());
        let is_last = self.due + behind * fps < MAX_FPS;
        let result = if run.is_scripted() {
            run.step_scripted()
        } else {
            run.step_live(input, saved, is_last)
        };
        self.fault = result.err().map(|fault| typein_advice::explain(fault, run));
        Some(run.take_output())
    }
}
