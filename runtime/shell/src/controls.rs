//! The controls screen: shows the two players' keys, and changes them.

use typein_machine::{Button, Color, Key, Px, Rect, Screen};

use crate::bindings::Bindings;
use crate::devices::{Device, Devices};
use crate::footer::Hint;
use crate::nav::{Nav, moved};
use crate::{footer, paint};

const PANEL: Rect = Rect::new(6, 3, 148, 88);
/// The row below the buttons.
const RESET: usize = Button::ALL.len();
const HINTS: &[Hint<Nav>] = &[
    Hint::new("Enter", "change", Nav::Accept).on_pad("A"),
    Hint::new("Esc", "back", Nav::Back).on_pad("B"),
];
const WHILE_LISTENING: &[Hint<Nav>] = &[Hint::new("Esc", "cancel", Nav::Back).on_pad("B")];

#[derive(Default)]
pub struct Controls {
    player: usize,
    row: usize,
    /// The next key pressed becomes the chosen button's.
    listening: bool,
    pressed: Option<Key>,
}

impl Controls {
    pub fn is_listening(&self) -> bool {
        self.listening
    }

    /// A key is taken as it comes up, so that it does not go on to move about this screen.
    pub fn hear(&mut self, key: Key, down: bool, bindings: &mut Bindings) {
        if down {
            self.pressed = Some(key);
        } else if self.pressed.take_if(|pressed| *pressed == key).is_some() {
            bindings.bind(self.player, Button::ALL[self.row], key);
            self.listening = false;
        }
    }

    /// Returns whether the screen stays open.
    pub fn navigate(&mut self, nav: Nav, bindings: &mut Bindings, device: Device) -> bool {
        if self.listening {
            self.listening = !matches!(nav, Nav::Back | Nav::Click(_));
            return true;
        }
        let nav = nav.or_hint(HINTS, device);
        if let Nav::Hover(at) | Nav::Click(at) = nav {
            let mut cells =
                (0..Bindings::PLAYERS).flat_map(|player| (0..=RESET).map(move |row| (player, row)));
            let Some(found) = cells.find(|&(player, row)| cell(player, row).contains(at)) else {
                return matches!(nav, Nav::Hover(_)) || PANEL.contains(at);
            };
            (self.player, self.row) = found;
        }
        match nav {
            Nav::Rows(by) => self.row = moved(self.row, by, RESET + 1),
            Nav::Side(by) => self.player = moved(self.player, by, Bindings::PLAYERS),
            Nav::Accept | Nav::Click(_) if self.row == RESET => *bindings = Bindings::default(),
            Nav::Accept | Nav::Click(_) => self.listening = true,
            _ => {}
        }
        nav != Nav::Back
    }

    pub fn draw(&self, screen: &mut Screen, bindings: &Bindings, devices: &Devices) {
        paint::panel(screen, PANEL);
        screen.fill_rect(cell(self.player, self.row), Color::PLUM);
        for player in 0..Bindings::PLAYERS {
            let heading = format!("Player {}", player + 1);
            paint::centered(
                screen,
                &heading,
                cell(player, 0),
                PANEL.top + 4,
                Color::YELLOW,
            );
        }
        for (row, button) in Button::ALL.into_iter().enumerate() {
            let y = cell(0, row).top + 1;
            paint::text(
                screen,
                &capitalised(button.name()),
                PANEL.left + 5,
                y,
                Color::YELLOW,
            );
            for player in 0..Bindings::PLAYERS {
                let (area, chosen) = (cell(player, row), (player, row) == (self.player, self.row));
                let keys: Vec<_> = bindings
                    .keys(player, button)
                    .iter()
                    .map(|&key| devices.layout.label(key))
                    .collect();
                let words = if chosen && self.listening {
                    "press a key".into()
                } else {
                    keys.join(" ")
                };
                let color = if chosen { Color::WHITE } else { Color::SILVER };
                paint::centered(screen, &paint::fitted(&words, area.width()), area, y, color);
            }
        }
        let reset = cell(0, RESET);
        let color = if self.row == RESET {
            Color::WHITE
        } else {
            Color::SILVER
        };
        paint::centered(screen, "Reset all keys", reset, reset.top + 1, color);
        paint::centered(
            screen,
            "Playing alone, either set works.",
            PANEL,
            PANEL.bottom - 16,
            Color::LAVENDER,
        );
        paint::centered(
            screen,
            "A pad joins at its first press.",
            PANEL,
            PANEL.bottom - 9,
            Color::LAVENDER,
        );
        let hints = if self.listening {
            WHILE_LISTENING
        } else {
            HINTS
        };
        footer::draw(screen, hints, devices.in_hand);
    }
}

fn cell(player: usize, row: usize) -> Rect {
    let (left, top) = (PANEL.left + 30, PANEL.top + 12 + 8 * row as Px);
    if row == RESET {
        Rect::new(left, top + 1, 114, 8)
    } else {
        Rect::new(left + 57 * player as Px, top, 57, 8)
    }
}

fn capitalised(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    first.to_uppercase() + rest
}
