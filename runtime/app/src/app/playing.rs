//! Putting a cart in, running it with its saved data, and taking it out.

use typein_cart::Problem;
use typein_console::{Fault, Output, Replay};
use typein_machine::sound::SoundCommand;
use typein_machine::{Transition, Wipe};
use typein_shell::Toast;

use super::App;
use crate::game::{Game, Plan, Saving};
use crate::mistake::Mistake;
use crate::mode::Mode;
use crate::new_file::{NewFile, Place};
use crate::origin::Origin;
use crate::platform::Platform;
use crate::saves::Identity;
use crate::storage::IfExists;

const TRANSITION_TICKS: u32 = 36;
/// How long a player may go on firing before they see that the game has failed.
const STARTLED_TICKS: u32 = 60;
/// Time for the presses that have queued up to arrive, and too little to read an error in.
const DEAF_TICKS: u32 = 3;

/// What happens when the circle has closed.
pub enum Journey {
    Cart(Origin),
    /// To a cart that the player has brought in, and may want to keep.
    Visit(Origin),
    Restart,
    Menu,
}

impl<P: Platform> App<P> {
    /// Plays a cart at once, in place of any other.
    pub fn play(&mut self, origin: Origin, plan: Plan) {
        self.insert(origin, plan);
        self.restart();
        self.serve();
    }

    /// Lists the cart that a page was opened for first in the menu, and plays it if `plays`.
    pub fn feature(&mut self, origin: Origin, plays: bool) {
        self.shelf.guest = Some(origin.clone());
        if !plays {
            return self.show_menu();
        }
        let plan = Plan {
            is_last: true,
            is_visit: matches!(origin, Origin::Given(..)),
            ..Plan::default()
        };
        self.play(origin, plan);
    }

    /// Starts the cart again, following the text of a replay this once.
    pub(super) fn play_replay(&mut self, text: &str) {
        match (Replay::parse(text), self.source()) {
            (Err(Problem { line, message, .. }), _) => {
                self.tell(&format!(
                    "That replay cannot be played. Line {line}: {message}"
                ));
            }
            (Ok(script), Some(source)) => self.start(source, script),
            (Ok(_), None) => self.tell("Start the cart that the replay is of, and then drop it."),
        }
        self.serve();
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.game.as_ref()?.fault.as_ref()
    }

    /// Does one step of a rerun, if one is going on. A host calls it as often as it can.
    pub fn fast_forward(&mut self) -> bool {
        let is_playing = self.mode() == Mode::Playing && self.closing.is_none();
        let Some(game) =
            (self.game.as_mut()).filter(|game| is_playing && game.is_fast_forwarding())
        else {
            return false;
        };
        let output = game.fast_forward();
        let has_caught_up = game.is_running() && !game.is_fast_forwarding();
        self.has_stalled = true;
        self.devices.settle(&self.settings.keys);
        self.pass_on(output);
        if has_caught_up {
            self.resume_saving();
        }
        self.serve();
        true
    }

    pub(super) fn tick_playing(&mut self, behind: u32) {
        let is_playing = self.mode() == Mode::Playing;
        let steps = is_playing && !self.is_leaving();
        if let Some(game) = (self.game.as_mut()).filter(|game| steps && !game.is_fast_forwarding())
        {
            let save = self.saves.current().filter(|_| game.saving == Saving::On);
            let output = game.tick(behind, |is_shared| {
                let saved = save.map(|save| save.take_incoming()).unwrap_or_default();
                (self.devices.sample(&self.settings.keys, is_shared), saved)
            });
            if let Some(output) = output {
                if game.saving == Saving::OffForReplay && game.steps_after_replay() == Some(1) {
                    self.tell("The replay is over. Play on if you like, but saving is off.");
                } else if std::mem::take(&mut game.plan.is_visit) && game.is_running() {
                    self.toasts
                        .push_back(Toast::new("Like it? Pause to keep it or edit it."));
                }
                self.pass_on(output);
            }
        }
        if let Some(readout) = &mut self.readout {
            let run = self.game.as_mut().and_then(|game| game.run.as_mut());
            readout.tick(run.filter(|_| is_playing), self.clock);
        }
        let run = self.game.as_ref().and_then(|game| game.run.as_ref());
        self.recent.follow(run.map(|run| run.console()));
        self.step_transition();
        // The editors watch their own file.
        if self.workbench.is_none()
            && (self.game.as_mut()).is_some_and(|game| game.has_changed(&self.home))
        {
            self.reload();
        }
    }

    pub(super) fn insert(&mut self, origin: Origin, plan: Plan) {
        self.write_recording();
        self.game = Some(Game::new(origin, plan, &self.home));
    }

    pub(super) fn restart(&mut self) {
        if let Some((source, script)) = self.source().zip(self.script()) {
            (self.game.iter_mut()).for_each(Game::forget_play);
            self.start(source, script);
        }
    }

    /// Plays a changed cart at once, and offers to bring it to the same moment of play.
    pub(super) fn reload(&mut self) {
        let Some((source, mut script)) = self.source().zip(self.script()) else {
            return;
        };
        script.forget_checks();
        (self.game.iter_mut()).for_each(Game::remember_play);
        self.toasts.clear();
        self.start(source, script);
        // Brief, since it covers a part of the picture that has just been changed.
        let game = self.game.as_ref().filter(|game| game.is_running());
        self.toasts
            .extend(game.map(|game| match game.has_earlier_play() {
                true => Toast::lasting("Reloaded. F7 replays your moves.", 75),
                false => Toast::lasting("Reloaded.", 30),
            }));
    }

    pub(super) fn rerun(&mut self) {
        if (self.game.as_mut()).is_some_and(|game| game.rerun(&self.alarm)) {
            self.toasts.clear();
            self.begin_play();
        } else if self.mode() == Mode::Playing {
            self.tell("After you change a cart, F7 replays your moves.");
        }
    }

    /// Takes the cart out at once.
    pub(super) fn eject(&mut self) {
        self.write_recording();
        (self.game, self.panel, self.controls) = (None, None, None);
        self.saves.close();
        self.platform.sound(SoundCommand::StopAll);
        if self.shows_menu() {
            self.restock();
        }
    }

    pub(super) fn write_recording(&mut self) {
        if let Some(game) = &mut self.game
            && let Some((place, run)) = game.plan.record.as_mut().zip(game.run.as_ref())
        {
            (self.writes).add_file(NewFile::new(place.clone(), run.record().to_string().into()));
            // If the player goes back to the game, the longer recording replaces this one.
            if let Place::Exact(_, if_exists) = place {
                *if_exists = IfExists::Replace;
            }
        }
    }

    /// Closes the circle, and then goes there.
    pub(super) fn travel(&mut self, journey: Journey) {
        let circle = Transition::new(Wipe::CENTERED, TRANSITION_TICKS);
        self.transition = Some((circle, Some(journey)));
    }

    pub(super) fn is_leaving(&self) -> bool {
        matches!(self.transition, Some((_, Some(_))))
    }

    fn step_transition(&mut self) {
        let Some((circle, journey)) = &mut self.transition else {
            return;
        };
        circle.step();
        let arrived = journey.take_if(|_| circle.is_shut());
        self.transition.take_if(|(circle, _)| circle.is_over());
        match arrived {
            Some(Journey::Cart(origin)) => {
                self.insert(origin, Plan::default());
                self.restart();
            }
            Some(Journey::Visit(origin)) => {
                self.insert(
                    origin,
                    Plan {
                        is_visit: true,
                        ..Plan::default()
                    },
                );
                self.restart();
            }
            Some(Journey::Restart) => self.restart(),
            Some(Journey::Menu) => {
                self.eject();
                if self.shows_menu() {
                    self.offer_recovery();
                }
            }
            None => {}
        }
    }

    /// The cart's text as it is now: the editors', or else its file's.
    fn source(&self) -> Option<Result<String, Problem>> {
        let origin = &self.game.as_ref()?.origin;
        let edited = self
            .workbench
            .as_ref()
            .map(|bench| Ok(bench.editor.text().into()));
        Some(edited.unwrap_or_else(|| origin.read(&*self.home.storage)))
    }

    fn script(&mut self) -> Option<Replay> {
        let plan = &self.game.as_ref()?.plan;
        let mut script = plan.script.clone();
        if !plan.is_seeded {
            script.launch.seed = self.seeds.u32(..).into();
        }
        Some(script)
    }

    fn start(&mut self, source: Result<String, Problem>, mut script: Replay) {
        let Some(game) = &mut self.game else { return };
        self.saves.close();
        let mut trouble = None;
        game.saving = Saving::On;
        if script.frames() > 0 {
            game.saving = Saving::OffForReplay;
        } else if let Ok(text) = &source {
            let cart = Identity::of(
                &game.origin,
                text,
                game.plan.mark.clone(),
                &*self.home.storage,
            );
            (script.launch.saved, trouble) = self.saves.open(cart, &self.home);
        }
        game.start(source, script, &self.alarm);
        self.has_stalled = true;
        if self.saves.may_want_a_copy(&self.home) {
            let notice = "Another cart with this title has saved data. The Esc panel can copy it.";
            self.report(notice, notice, None);
        }
        self.warn(
            trouble
                .map(|error| error.context("Nothing is saved until this file is mended or moved")),
        );
        self.begin_play();
    }

    fn begin_play(&mut self) {
        self.resume();
        self.platform.sound(SoundCommand::StopAll);
        self.report_fault();
    }

    fn resume_saving(&mut self) {
        let Some((game, save)) = self.game.as_mut().zip(self.saves.current()) else {
            return;
        };
        if game
            .run
            .as_ref()
            .is_some_and(|run| run.console().saved() == *save.data())
        {
            save.take_incoming();
            game.saving = Saving::On;
        } else {
            self.tell("Your saved data is kept as it was: this run will not save.");
        }
    }

    /// Carries out what a step has asked for.
    fn pass_on(&mut self, output: Output) {
        (output.sounds.into_iter()).for_each(|command| self.platform.sound(command));
        if !output.log.is_empty() {
            self.platform.log(&output.log);
        }
        let Some(game) = &self.game else { return };
        let Some(run) = &game.run else { return };
        let is_saved = output.saved_changed && game.saving == Saving::On;
        if let Some(save) = self.saves.current().filter(|_| is_saved) {
            save.change(run.console().saved(), output.overwritten);
        }
        let has = self.platform.features();
        if let Some(fault) = &game.fault {
            if fault.is_timeout {
                (self.deaf, self.has_stalled) = (DEAF_TICKS, true);
            }
            self.startled = STARTLED_TICKS;
            self.platform.sound(SoundCommand::StopAll);
            self.report_fault();
        } else if !run.console().has_quit() {
        } else if self.workbench.is_some() {
            self.fall_back(None);
        } else if game.plan.is_last && has.window {
            self.begin_closing(true);
        } else if has.menu && !game.plan.is_last {
            self.travel(Journey::Menu);
        }
    }

    fn report_fault(&mut self) {
        let Some(game) = &self.game else { return };
        let Some(fault) = game.fault.clone() else {
            return;
        };
        let mistake = Mistake::new(game.origin.name(), &game.source, fault);
        self.platform.report(&mistake.to_string(), Some(&mistake));
        self.fall_back(Some(mistake.fault.problem));
    }
}
