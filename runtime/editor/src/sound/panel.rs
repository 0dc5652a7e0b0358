//! Draws what stands around the roll: the tools, the slots, the style and the MML.

use typein_machine::{Color, Px, Rect};

use super::view::{CHANNEL_COLORS, SLOTS, SOURCE, STYLE};
use super::{DIVISIONS, SoundPane};
use crate::action::{Action, Dial, Setting, Tab};
use crate::ui::{Control, Icon, Toolbar, Ui, shortened, width};

const VOICES: [&str; 7] = [
    "Square",
    "Pulse",
    "Thin pulse",
    "Triangle",
    "Saw",
    "Sine",
    "Noise",
];
const SETTING_HEIGHT: Px = 21;

impl SoundPane {
    pub(super) fn draw_panels(&self, ui: &mut Ui) {
        self.draw_tools(ui);
        self.draw_slots(ui);
        self.draw_style(ui);
        ui.panel(SOURCE.inset(-1), Color::BLACK, Color::LAVENDER);
        ui.hotspot(SOURCE, Control::Button(Action::EditAsText), None);
        // From this channel's first line, if it has a label.
        let label = format!("{}:", self.channel + 1);
        let first = self
            .text
            .lines()
            .position(|line| line.starts_with(&label))
            .unwrap_or(0);
        let call = format!(
            "{}({})",
            if self.tab == Tab::Tunes {
                "music"
            } else {
                "sfx"
            },
            self.number
        );
        let empty = self
            .text
            .is_empty()
            .then(|| format!("No notes yet. {call} will play them."));
        for (row, line) in (0..3).zip(self.text.lines().skip(first).chain(empty.as_deref())) {
            ui.text(
                &shortened(line, SOURCE.width() - 6),
                (SOURCE.left + 3, SOURCE.top + 2 + 10 * row),
                Color::SILVER,
            );
        }
    }

    fn draw_tools(&self, ui: &mut Ui) {
        let mut tools = Toolbar::new(ui, 3);
        tools.stepper(&format!("#{}", self.number), 3, Action::Page);
        let name = self.slots[self.number]
            .as_ref()
            .map_or("", |slot| &slot.name);
        let area = tools.take(62);
        tools.ui.text(
            &shortened(name, area.width() - 2),
            (area.left + 2, area.top + 3),
            Color::YELLOW,
        );
        tools.divider();
        tools.icon(
            if self.playback.is_some() {
                Icon::STOP
            } else {
                Icon::PLAY
            },
            Action::Play,
            self.playback.is_some(),
        );
        tools.icon(Icon::LOOP, Action::Loop, self.looping);
        tools.icon(Icon::END, Action::EndHere, false);
        tools.divider();
        tools.stepper(&format!("{} bpm", self.score.tempo), 7, Action::Tempo);
        tools.divider();
        tools.stepper(
            &format!("1/{}", DIVISIONS[self.division]),
            4,
            Action::Division,
        );
        tools.divider();
        tools.icon(Icon::ZOOM_OUT, Action::Zoom(-1), false);
        tools.icon(Icon::ZOOM_IN, Action::Zoom(1), false);
        if self.tab == Tab::Tunes {
            tools.x = STYLE.left;
            tools.label("Channel", Color::SILVER);
            tools.x += 3;
            for (channel, (color, _)) in (0..).zip(CHANNEL_COLORS) {
                let (area, number) = (tools.take(15), (channel + 1).to_string());
                tools.ui.button(
                    area,
                    Action::Channel(channel),
                    false,
                    Some(format!("Channel {number}; Tab goes to the next")),
                );
                let chosen = usize::from(channel) == self.channel;
                if chosen {
                    tools.ui.screen.fill_rect(area.inset(1), color);
                }
                tools
                    .ui
                    .centered(&number, area, if chosen { Color::BLACK } else { color });
            }
        }
    }

    fn draw_slots(&self, ui: &mut Ui) {
        let (word, wide) = (
            if self.tab == Tab::Tunes {
                "music"
            } else {
                "sfx"
            },
            self.slot_width(),
        );
        ui.small_text(word, (4, SLOTS.top + 2), Color::SILVER);
        for (number, slot) in self.slots.iter().enumerate() {
            let area = Rect::new(
                SLOTS.left + number as Px * wide,
                SLOTS.top,
                wide - 1,
                SLOTS.height(),
            );
            let (ground, ink) = match slot {
                _ if number == self.number => (Color::YELLOW, Color::NAVY),
                Some(_) => (Color::LAVENDER, Color::WHITE),
                None => (Color::BLACK, Color::SLATE),
            };
            ui.screen.fill_rect(area, ground);
            let digits = if wide > 10 { number } else { number % 10 }.to_string();
            ui.small_text(
                &digits,
                (
                    area.left + (wide + 1) / 2 - 2 * digits.len() as Px,
                    area.top + 2,
                ),
                ink,
            );
            let name = shortened(slot.as_ref().map_or("(empty)", |slot| &slot.name), 200);
            ui.hotspot(
                area,
                Control::Note,
                Some(format!("{word}({number}) {name}").trim_end().into()),
            );
        }
    }

    fn draw_style(&self, ui: &mut Ui) {
        let chosen = &self.part().notes[self.chosen()];
        let style = chosen
            .first()
            .filter(|_| self.selection.is_some())
            .map_or(self.style, |note| note.style);
        let title = match (&self.selection, chosen.len()) {
            (None, _) => "All notes".into(),
            (_, 1) => "This note".into(),
            (_, count) => format!("{count} notes"),
        };
        ui.text(&title, (STYLE.left + 1, STYLE.top + 1), Color::YELLOW);
        let mut voices = Toolbar::at(ui, STYLE.left, STYLE.top + 13);
        for (voice, (icon, name)) in (0..).zip(Icon::VOICES.into_iter().zip(VOICES)) {
            let area = voices.take(15);
            let ink = voices.ui.button(
                area,
                Action::Voice(voice),
                style.wave as u8 == voice,
                Some(format!("{name}: @{voice}")),
            );
            voices.ui.icon(icon, area, ink);
        }
        for (row, (setting, name, unit, tip)) in (0..).zip(Setting::ALL) {
            let (top, value, stops) = (
                STYLE.top + 34 + row * SETTING_HEIGHT,
                setting.get(&style),
                setting.stops(),
            );
            let shown = format!("{value}{unit}");
            ui.text(name, (STYLE.left + 1, top), Color::SILVER);
            ui.text(&shown, (STYLE.right - width(&shown), top), Color::WHITE);
            let stop = stops.partition_point(|&stop| stop < value) as i32;
            let area = Rect::new(STYLE.left + 2, top + 9, STYLE.width() - 4, 10);
            ui.slider(
                area,
                Dial::Sound(setting),
                0..=stops.len() as i32 - 1,
                stop,
                CHANNEL_COLORS[self.channel].0,
                tip,
            );
        }
    }
}
