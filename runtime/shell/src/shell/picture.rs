//! Puts the shell's picture together: the menu or the game, and whatever lies over it.

use typein_machine::{Color, Font, Palette, Px, Rect, View};

use super::Shell;
use crate::failure;
use crate::paint::{self, FOOTER, SCREEN};

impl Shell {
    pub fn view(&mut self) -> View<'_> {
        // The cart's colours are the second palette, so that it cannot hide the console's words.
        let (mut colors, mut veil) = (Palette::default(), None);
        match &self.game {
            None => {
                self.menu.draw(&mut self.screen);
                colors = self.selected().map_or(colors, |cart| cart.cover.palette);
            }
            Some(game) => match (&game.fault, &game.run) {
                (Some(fault), _) => {
                    failure::draw(&mut self.screen, &game.name, &game.source, fault)
                }
                (None, Some(run)) => {
                    let view = run.console().view();
                    self.screen.load(view.canvas.pixels());
                    self.screen.use_second_palette(SCREEN);
                    (colors, veil) = (view.palette, view.veils[0]);
                }
                (None, None) => {}
            },
        }
        if let Some(options) = &self.options {
            let ramps = [Palette::default(), colors].map(|palette| palette.0.map(dimmed));
            let pixels: Vec<_> = self
                .screen
                .canvas()
                .pixels()
                .iter()
                .map(|&color| ramps.as_flattened()[usize::from(color)])
                .collect();
            self.screen.load(&pixels);
            veil = None;
            match &self.rebinding {
                Some(rebinding) => rebinding.draw(&mut self.screen, &self.settings.keys),
                None => options.draw(&mut self.screen, &self.settings),
            }
        }
        self.draw_overlays();
        let own = self
            .transition
            .as_ref()
            .map(|(transition, _)| transition.veil());
        View {
            second_palette: colors,
            veils: [veil, own],
            ..View::new(self.screen.canvas(), Palette::default())
        }
    }

    fn draw_overlays(&mut self) {
        let stopped = self.game.as_ref().is_some_and(|game| !game.is_running())
            && !self.is_leaving()
            && self.options.is_none();
        let progress = self
            .run()
            .filter(|_| self.is_hurrying())
            .map(|run| run.progress());
        let readout = self.readout.as_deref().filter(|_| self.is_playing());
        let (hints, bottom) = (
            self.stopped_hints(),
            if self.is_playing() {
                SCREEN.bottom
            } else {
                FOOTER.top
            },
        );
        let screen = &mut self.screen;
        if stopped {
            paint::footer(screen, hints);
        }
        if let Some(readout) = readout {
            let (width, height) = Font::small().measure(readout);
            screen.fill_rect(Rect::new(0, 0, width + 1, height + 1), Color::BLACK);
            paint::text(screen, readout, 1, 1, Color::WHITE);
        }
        if let Some(progress) = progress {
            screen.fill_rect(FOOTER, Color::BLACK);
            screen.fill_rect(
                Rect {
                    right: (progress * SCREEN.width() as f64) as Px,
                    ..FOOTER
                },
                Color::PLUM,
            );
            paint::centered(
                screen,
                "Replaying your moves",
                FOOTER,
                FOOTER.top + 2,
                Color::WHITE,
            );
        }
        if let Some((message, _)) = &self.toast {
            let room = SCREEN.width() - 5;
            let lines = message
                .lines()
                .flat_map(|line| Font::small().wrap(line, room));
            let height: Px = lines
                .take(6)
                .map(|line| Font::small().measure(line).1)
                .sum();
            let area = Rect {
                top: bottom - height - 4,
                bottom,
                ..SCREEN
            };
            screen.fill_rect(area, Color::BLACK);
            screen.fill_rect(
                Rect {
                    bottom: area.top + 1,
                    ..area
                },
                Color::LAVENDER,
            );
            paint::paragraph(
                screen,
                message,
                Rect::new(3, area.top + 3, room, height),
                Color::WHITE,
            );
        }
    }
}

/// A dark colour of the default palette, to stand for `rgb` behind a panel.
fn dimmed([red, green, blue]: [u8; 3]) -> u8 {
    let color = match (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10 {
        ..60 => Color::BLACK,
        60..170 => Color::NAVY,
        _ => Color::SLATE,
    };
    color.index()
}
