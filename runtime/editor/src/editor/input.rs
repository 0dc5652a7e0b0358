//! Sends each event where it belongs: to an overlay, a control, a command or the editor that shows.

use typein_machine::{Button, Event, Keys, MouseButton, Point, Stroke};

use super::Editor;
use crate::action::{Action, Navigation, Tab};
use crate::commands::{self, Modifier};
use crate::overlay::Overlay;
use crate::pane::Gesture;
use crate::ui::{Control, Hotspot};

impl Editor {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key { key, down } => {
                self.workspace.held.set(key, down);
                self.workspace.shift = self.workspace.holds(Modifier::Shift);
                self.last_key = if down { Some(key) } else { self.last_key };
            }
            Event::Stroke(stroke) => self.stroke(stroke),
            Event::Text(character)
                if self.workspace.overlay.is_none() && !character.is_control() =>
            {
                self.panes
                    .get(self.tab)
                    .text(character, &mut self.workspace);
                self.changed();
            }
            Event::Pointer(point) if point != self.workspace.pointer => self.point(point),
            Event::Mouse { button, down: true } if self.mouse.hold.is_none() => self.press(button),
            Event::Mouse {
                button,
                down: false,
            } if self
                .mouse
                .hold
                .as_ref()
                .is_some_and(|hold| hold.0 == button) =>
            {
                self.release();
            }
            Event::Wheel(notches) if self.mouse.hold.is_none() => {
                self.wheel(notches.clamp(-100, 100))
            }
            Event::FocusLost => self.let_go(),
            // Enough for a player with only a pad to find the way out.
            Event::Start => {
                self.release();
                self.act(Action::Back);
            }
            Event::Pad {
                button, down: true, ..
            } => self.navigate(match button {
                Button::Left | Button::Up => Navigation::Step(-1),
                Button::Right | Button::Down => Navigation::Step(1),
                Button::A => Navigation::Accept,
                Button::B => Navigation::Close,
            }),
            _ => {}
        }
    }

    /// Treats every key and button as released.
    pub(super) fn let_go(&mut self) {
        self.release();
        (self.workspace.held, self.workspace.shift) = (Keys::default(), false);
    }

    fn stroke(&mut self, stroke: Stroke) {
        self.workspace.shift = stroke.shift || Modifier::Shift.is(stroke.key);
        self.mouse.resting_since = None;
        if self.workspace.overlay.is_some() {
            // Any key takes a tip away.
            self.dirty = true;
            if let Some(navigation) = commands::for_overlay(stroke.key) {
                self.navigate(navigation);
            }
        } else if let Some(command) = commands::for_stroke(self.tab, stroke) {
            self.release();
            if self.workspace.overlay.is_none() {
                self.act(command.action);
            }
        } else if let Some(key) = self
            .last_key
            .filter(|_| !stroke.ctrl && !stroke.alt && self.mouse.hold.is_none())
        {
            self.panes.get(self.tab).key(key, &mut self.workspace);
            self.changed();
        }
    }

    fn navigate(&mut self, navigation: Navigation) {
        let Some(overlay) = &mut self.workspace.overlay else {
            return;
        };
        self.dirty = true;
        if let Some(action) = overlay.navigate(navigation) {
            self.act(action);
        }
    }

    fn point(&mut self, point: Point) {
        let from = std::mem::replace(&mut self.workspace.pointer, point);
        match self.mouse.hold.clone() {
            Some((_, Some(slider))) => self.slide(&slider),
            Some((_, None)) => self.gesture(Gesture::Drag),
            None => {
                if self.ui.hotspot_at(from) != self.ui.hotspot_at(point) {
                    self.mouse.resting_since = Some(self.workspace.ticks);
                    self.dirty = true;
                }
                // The other editors show what is under the pointer.
                self.dirty |= self.tab != Tab::Code && self.workspace.overlay.is_none();
            }
        }
    }

    /// What is under the pointer in the picture as it should be now, drawn or not.
    fn hotspot(&mut self) -> Option<Hotspot> {
        if self.dirty {
            self.draw();
        }
        self.ui.hotspot_at(self.workspace.pointer).cloned()
    }

    fn press(&mut self, button: MouseButton) {
        let clicks = self
            .mouse
            .count_press(self.workspace.pointer, self.workspace.ticks);
        self.mouse.resting_since = None;
        match self
            .hotspot()
            .filter(|hotspot| hotspot.control != Control::Note)
        {
            Some(_) if button != MouseButton::Left => {}
            Some(Hotspot {
                control: Control::Button(action),
                ..
            }) => self.act(action),
            Some(slider) => {
                self.slide(&slider);
                self.mouse.hold = Some((button, Some(slider)));
            }
            None if self.workspace.overlay.is_some() => {}
            None => {
                self.mouse.hold = Some((button, None));
                self.gesture(Gesture::Press { button, clicks });
            }
        }
    }

    fn release(&mut self) {
        if self.mouse.hold.take().is_some() {
            self.gesture(Gesture::Release);
        }
    }

    fn slide(&mut self, slider: &Hotspot) {
        if let Control::Slider { dial, range, .. } = &slider.control {
            self.panes
                .get(self.tab)
                .turn(*dial, slider.value_at(range, self.workspace.pointer.x));
            self.dirty = true;
        }
    }

    fn wheel(&mut self, notches: i32) {
        let control = self.hotspot().map(|hotspot| hotspot.control);
        self.dirty = true;
        match (&mut self.workspace.overlay, control) {
            (Some(Overlay::Page(page)), _) => page.scroll(-3 * notches as isize),
            (Some(Overlay::Question(_)), _) => {}
            (None, Some(Control::Slider { dial, range, value })) => {
                self.panes
                    .get(self.tab)
                    .turn(dial, (value + notches).clamp(*range.start(), *range.end()));
                self.gesture(Gesture::Release);
            }
            (None, _) => self.gesture(Gesture::Wheel(notches.into())),
        }
    }

    fn gesture(&mut self, gesture: Gesture) {
        self.panes
            .get(self.tab)
            .gesture(gesture, &mut self.workspace);
        self.changed();
    }
}
