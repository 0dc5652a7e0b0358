//! Draws the roll: keys, grid, notes and volumes.

use typein_machine::sound::Note;
use typein_machine::{Color, Px, Rect};

use super::SoundPane;
use super::score::BAR;
use super::view::{CHANNEL_COLORS, KEY_HEIGHT, PIANO, ROLL, RULER, VOLUMES, key_name};
use crate::ui::{Control, ROW, Ui, wrapped};

/// All that moves with time.
const TIMELINE: Rect = Rect {
    top: RULER.top,
    bottom: VOLUMES.bottom,
    ..ROLL
};

fn is_sharp(key: u8) -> bool {
    matches!(key % 12, 1 | 3 | 6 | 8 | 10)
}

fn upright(x: Px, area: Rect) -> Rect {
    Rect {
        left: x,
        right: x + 1,
        ..area
    }
}

impl SoundPane {
    pub(super) fn draw_all(&self, ui: &mut Ui) {
        ui.hint(format!(
            "Click to add, right click to erase. Z to M play octave {}.",
            self.octave
        ));
        self.draw_piano(ui);
        ui.screen.outline_rect(
            Rect {
                left: PIANO.left,
                ..ROLL
            }
            .inset(-1),
            Color::LAVENDER,
        );
        ui.panel(VOLUMES.inset(-1), Color::BLACK, Color::LAVENDER);
        ui.small_text("vol", (PIANO.left + 6, VOLUMES.top + 6), Color::SILVER);
        ui.hotspot(
            VOLUMES,
            Control::Note,
            Some("Each note's volume: drag across".into()),
        );
        ui.hotspot(
            RULER,
            Control::Note,
            Some("Click for the cursor, drag to select".into()),
        );
        ui.within(TIMELINE, |ui| {
            self.draw_grid(ui);
            self.draw_notes(ui);
            self.draw_marks(ui);
        });
        if ROLL.contains(ui.pointer) {
            let tick = self.view.tick_at(ui.pointer.x);
            let key = key_name(self.view.key_at(ui.pointer.y));
            ui.position = format!("{key} at {}.{}", tick / BAR + 1, tick % BAR / (BAR / 4) + 1);
        }
        if let Some(problem) = &self.problem {
            let area = Rect::new(ROLL.left + 20, ROLL.top + 50, ROLL.width() - 40, 80);
            ui.panel(area, Color::PLUM, Color::RED);
            let text = format!("Line {}: {problem}\n\nCtrl+E goes there.", problem.line);
            for (row, line) in (0..6).zip(wrapped(&text, area.width() - 16)) {
                ui.text(
                    line,
                    (area.left + 8, area.top + 8 + row * ROW),
                    Color::WHITE,
                );
            }
        }
        self.draw_panels(ui);
    }

    fn draw_piano(&self, ui: &mut Ui) {
        ui.screen.fill_rect(PIANO, Color::WHITE);
        let pointed = (ROLL.contains(ui.pointer) || PIANO.contains(ui.pointer))
            .then(|| self.view.key_at(ui.pointer.y));
        let sounding = self
            .playback
            .and_then(|playback| self.part().at(playback.playhead as u64)?.key);
        ui.within(PIANO, |ui| {
            for key in self.view.keys() {
                let row = Rect::new(PIANO.left, self.view.y_of(key), PIANO.width(), KEY_HEIGHT);
                let lit = sounding.or(pointed) == Some(key);
                if is_sharp(key) {
                    ui.screen.fill_rect(
                        Rect::new(row.left, row.top + 2, row.width(), 1),
                        Color::SILVER,
                    );
                    ui.screen.fill_rect(
                        Rect {
                            right: row.left + 12,
                            ..row
                        },
                        if lit { Color::ORANGE } else { Color::BLACK },
                    );
                } else if lit {
                    ui.screen.fill_rect(row, Color::ORANGE);
                }
                if matches!(key % 12, 4 | 11) {
                    ui.screen.fill_rect(
                        Rect {
                            bottom: row.top + 1,
                            ..row
                        },
                        Color::SILVER,
                    );
                }
            }
            for key in self.view.keys().filter(|key| key % 12 == 0) {
                ui.small_text(
                    &key_name(key),
                    (PIANO.right - 9, self.view.y_of(key)),
                    Color::NAVY,
                );
            }
        });
    }

    fn draw_grid(&self, ui: &mut Ui) {
        let (view, step) = (&self.view, self.step());
        ui.screen.fill_rect(ROLL, Color::BLACK);
        for key in view.keys().filter(|&key| !is_sharp(key)) {
            let row = Rect::new(ROLL.left, view.y_of(key), ROLL.width(), KEY_HEIGHT);
            ui.screen.fill_rect(row, Color::NAVY);
            if matches!(key % 12, 4 | 11) {
                let color = if key % 12 == 11 {
                    Color::SLATE
                } else {
                    Color::BLACK
                };
                ui.screen.fill_rect(
                    Rect {
                        bottom: row.top + 1,
                        ..row
                    },
                    color,
                );
            }
        }
        let ticks = |every: u64| {
            let apart = every * view.bar_width / BAR >= 4;
            (view.left.next_multiple_of(every)..view.span().end)
                .step_by(every as usize)
                .filter(move |_| apart)
        };
        for tick in ticks(step) {
            ui.screen
                .fill_rect(upright(view.x_of(tick), ROLL), Color::BLACK);
        }
        for tick in ticks(BAR / 4) {
            ui.screen.fill_rect(
                upright(
                    view.x_of(tick),
                    Rect {
                        top: ROLL.top - 3,
                        ..ROLL
                    },
                ),
                Color::SLATE,
            );
        }
        for tick in ticks(BAR) {
            ui.screen.fill_rect(
                upright(
                    view.x_of(tick),
                    Rect {
                        top: RULER.top,
                        ..ROLL
                    },
                ),
                Color::LAVENDER,
            );
            ui.small_text(
                &(tick / BAR + 1).to_string(),
                (view.x_of(tick) + 3, RULER.top + 1),
                Color::SILVER,
            );
        }
        // What lies past the end is shaded.
        if self.score.end() > 0 {
            let end = view.x_of(self.score.end());
            ui.dotted(|ui| {
                ui.screen
                    .fill_rect(Rect { left: end, ..ROLL }, Color::BLACK)
            });
            ui.screen.fill_rect(upright(end, ROLL), Color::SILVER);
        }
    }

    fn draw_notes(&self, ui: &mut Ui) {
        let seen = |channel: usize| {
            let part = &self.score.parts[channel];
            part.notes[part.during(&self.view.span())].iter()
        };
        ui.within(ROLL, |ui| {
            for channel in (0..self.score.parts.len()).filter(|&channel| channel != self.channel) {
                for area in seen(channel).map(|note| self.view.area(note)) {
                    ui.screen.fill_rect(
                        Rect {
                            left: area.left + 1,
                            top: area.top + 1,
                            bottom: area.bottom - 1,
                            ..area
                        },
                        CHANNEL_COLORS[channel].1,
                    );
                }
            }
        });
        let is_lit = |note: &Note| {
            let selected = self
                .selection
                .as_ref()
                .is_some_and(|span| note.start < span.end && span.start < note.end());
            selected
                || self.playback.is_some_and(|playback| {
                    (note.start..note.end()).contains(&(playback.playhead as u64))
                })
        };
        for note in seen(self.channel) {
            let color = if is_lit(note) {
                Color::WHITE
            } else {
                CHANNEL_COLORS[self.channel].0
            };
            let area = self.view.area(note);
            let body = Rect {
                left: area.left + 1,
                right: area.right + Px::from(note.slurred),
                ..area
            };
            ui.within(ROLL, |ui| {
                // A note out of sight leaves a sliver at the edge that it is beyond.
                let top = body.top.clamp(ROLL.top + 1 - KEY_HEIGHT, ROLL.bottom - 1);
                ui.screen.fill_rect(body.shifted(0, top - body.top), color);
                if note.style.slide != 0 {
                    let (y, fall) = (body.top + 2, -Px::from(note.style.slide) * KEY_HEIGHT);
                    ui.screen
                        .line((body.left, y), (body.right - 1, y + fall), color);
                }
            });
            let top = VOLUMES.bottom - 1 - Px::from(note.style.volume);
            ui.screen.fill_rect(
                Rect {
                    top,
                    bottom: VOLUMES.bottom,
                    left: body.left,
                    right: area.right,
                },
                color,
            );
        }
    }

    fn draw_marks(&self, ui: &mut Ui) {
        let view = &self.view;
        if let Some(span) = &self.selection {
            let area = Rect {
                left: view.x_of(span.start),
                right: view.x_of(span.end) + 1,
                ..RULER
            };
            ui.screen.fill_rect(
                Rect {
                    top: area.bottom - 3,
                    ..area
                },
                Color::WHITE,
            );
            ui.hint("Up and Down transpose. The sliders change only these notes.");
        }
        for &(tick, tempo) in self
            .score
            .parts
            .iter()
            .flat_map(|part| &part.tempos)
            .filter(|change| view.span().contains(&change.0))
        {
            let label = format!("t{tempo}");
            ui.screen.fill_rect(
                Rect::new(view.x_of(tick), RULER.top, 4 * label.len() as Px + 1, 7),
                Color::PLUM,
            );
            ui.small_text(&label, (view.x_of(tick) + 1, RULER.top + 1), Color::WHITE);
        }
        let x = view.x_of(self.cursor);
        ui.screen.fill_rect(upright(x, ROLL), Color::YELLOW);
        ui.text("▼", (x - 2, RULER.top + 2), Color::YELLOW);
        if let Some(playback) = self.playback {
            ui.screen.fill_rect(
                upright(view.x_of(playback.playhead as u64), TIMELINE),
                Color::WHITE,
            );
        } else if ROLL.contains(ui.pointer) && self.drag.is_none() {
            let new = || {
                self.new_note(
                    self.snapped(view.tick_at(ui.pointer.x)),
                    view.key_at(ui.pointer.y),
                )
            };
            let area = view.area(&self.note_under(ui.pointer).unwrap_or_else(new));
            ui.screen.outline_rect(
                Rect {
                    right: area.right + 1,
                    ..area
                },
                Color::SILVER,
            );
        }
    }
}
