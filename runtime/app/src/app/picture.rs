//! What the host shows: the picture, the window's title, and a sign beside the picture.

use typein_machine::{Color, Palette, View};
use typein_shell::{error_screen, footer, overlays};

use super::App;
use super::steering::MENU_HINTS;
use crate::game::Saving;
use crate::mode::Mode;
use crate::platform::Platform;
use crate::writes::Subject;

impl<P: Platform> App<P> {
    pub fn view(&mut self) -> View<'_> {
        if self.editor().is_none() {
            return self.console_view();
        }
        let editor = self.workbench.as_mut().map(|bench| &mut bench.editor);
        editor.map_or(
            View::new(self.screen.canvas(), Palette::default()),
            |editor| {
                editor.redraw();
                editor.view()
            },
        )
    }

    pub fn title(&self) -> String {
        let title = match (&self.game, self.workbench.as_ref()) {
            (None, Some(bench)) => {
                let mark = if bench.editor.is_modified() { " *" } else { "" };
                Some(format!("{}{mark}", bench.origin().file_name()))
            }
            _ => (self.run()).and_then(|run| run.console().header().title.clone()),
        };
        let title = title.map(|title| typein_cart::printable(&title));
        let parts = [title.as_deref(), self.sign(), Some("Typein")];
        Vec::from_iter(parts.into_iter().flatten()).join(" - ")
    }

    /// What the player must keep in mind for as long as it lasts. It is not in the picture, where
    /// it would cover a part of the game.
    pub fn sign(&self) -> Option<&'static str> {
        let is_failing = |id| self.writes.failures.contains_key(&Subject::Save(id));
        if (self.saves.all.keys().copied()).any(is_failing) {
            return Some("Progress is not being saved");
        }
        let game = self.game.as_ref()?;
        match game.saving {
            Saving::On => None,
            Saving::OffForReplay if game.steps_after_replay().is_none() => {
                Some("Playing a replay; saving is off")
            }
            Saving::OffForReplay => Some("Replay over; saving is off until you restart"),
            Saving::OffForRerun if game.is_fast_forwarding() => None,
            Saving::OffForRerun => Some("Saving is off until you restart"),
        }
    }

    fn console_view(&mut self) -> View<'_> {
        // The cart's colours are the second palette, so that it cannot hide the console's words.
        let (mut colors, mut veil) = (Palette::default(), None);
        match self
            .game
            .as_ref()
            .map(|game| (game, &game.fault, &game.run))
        {
            Some((game, Some(fault), _)) => {
                error_screen::draw(&mut self.screen, &game.origin.name(), &game.source, fault);
            }
            Some((_, None, Some(run))) => {
                let view = run.console().view();
                self.screen.load(view.canvas.pixels());
                self.screen.use_second_palette(view.canvas.bounds());
                (colors, veil) = (view.palette, view.veils[0]);
            }
            None if self.shows_menu() => {
                self.menu.draw(&mut self.screen);
                footer::draw(&mut self.screen, MENU_HINTS, self.devices.in_hand);
                colors = self.selected().map_or(colors, |cart| cart.cover.palette);
            }
            _ => self.screen.clear(Color::BLACK),
        }
        if matches!(self.mode(), Mode::Panel | Mode::Controls | Mode::Question) {
            overlays::dim(&mut self.screen, colors);
            veil = None;
        }
        self.draw_overlays();
        let circle = self.transition.as_ref().filter(|_| self.question.is_none());
        View {
            second_palette: colors,
            veils: [veil, circle.map(|(circle, _)| circle.veil())],
            ..View::new(self.screen.canvas(), Palette::default())
        }
    }

    fn draw_overlays(&mut self) {
        let (mode, device) = (self.mode(), self.devices.in_hand);
        match (&self.question, &self.controls, &self.panel) {
            (Some(open), ..) => {
                let panel = self.question_panel(&open.kind);
                return (panel.iter())
                    .for_each(|panel| panel.draw(&mut self.screen, open.selected, device));
            }
            (_, Some(controls), _) => {
                controls.draw(&mut self.screen, &self.settings.keys, &self.devices)
            }
            (.., Some(open)) => {
                self.sheet(&open.kind)
                    .draw(&mut self.screen, open.selected, device)
            }
            _ if mode == Mode::Stopped && !self.is_leaving() && self.closing.is_none() => {
                let hints = self.stopped_hints();
                footer::draw(&mut self.screen, hints, device);
            }
            _ => {}
        }
        if let Some(game) = self.game.as_ref().filter(|_| mode == Mode::Playing) {
            if let Some(text) = self
                .readout
                .as_ref()
                .and_then(|readout| readout.text.as_ref())
            {
                overlays::readout(&mut self.screen, text);
            }
            if let Some(run) = game.run.as_ref().filter(|_| game.is_fast_forwarding()) {
                overlays::progress(&mut self.screen, "Replaying your moves", run.progress());
            }
        }
        if let Some(toast) = self.toasts.front() {
            toast.draw(&mut self.screen, mode != Mode::Playing);
        }
    }
}
