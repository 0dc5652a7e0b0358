//! Keys and a mouse on an editor, with a clipboard behind it.

use typein_cart::Cart;
use typein_editor::{Editor, Request};
use typein_machine::{Event, Key, MouseButton, Px, Stroke};

pub type At = (Px, Px);

/// A pixel of an 8x8 sprite in the sprite editor.
pub fn pixel(x: Px, y: Px) -> At {
    (20 + 24 * x, 50 + 24 * y)
}

pub fn swatch(color: Px) -> At {
    (14 + color % 8 * 12, 242 + color / 8 * 12)
}

/// A sprite on the sprite editor's sheet.
pub fn sprite(number: Px) -> At {
    (224 + number % 16 * 16, 46 + number / 16 * 16)
}

/// A sprite on the map editor's sheet.
pub fn tile(number: Px) -> At {
    (351 + number % 16 * 8, 41 + number / 16 * 8)
}

/// A cell of the map's first screen.
pub fn cell(x: Px, y: Px) -> At {
    (20 + 16 * x, 53 + 16 * y)
}

/// A step of the roll, and a MIDI key, before it is scrolled or zoomed.
pub fn note(step: Px, key: Px) -> At {
    (32 + 12 * step, 59 + 5 * (84 - key))
}

pub struct Hands {
    pub editor: Editor,
    pub clipboard: String,
    /// All but those for the clipboard.
    pub requests: Vec<Request>,
}

impl Hands {
    pub fn on(text: &str) -> Self {
        Self {
            editor: Editor::new("test.cart", text.into()),
            clipboard: String::new(),
            requests: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.editor.text()
    }

    pub fn cart(&self) -> Cart {
        Cart::parse(self.text()).unwrap()
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.editor.handle(event);
        for request in self.editor.take_requests() {
            match request {
                Request::Copy(text) => self.clipboard = text,
                Request::Paste => self.editor.paste(&self.clipboard),
                other => self.requests.push(other),
            }
        }
        self
    }

    pub fn hold(&mut self, name: &str, down: bool) -> &mut Self {
        self.send(Event::Key {
            key: Key::from_name(name).unwrap(),
            down,
        })
    }

    /// Taps keys such as `ctrl+shift+z down enter`. They type nothing.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for keys in keys.split(' ') {
            let name = keys.rsplit('+').next().unwrap();
            let [ctrl, shift, alt] = ["ctrl+", "shift+", "alt+"].map(|held| keys.contains(held));
            let stroke = Stroke {
                key: Key::from_name(name).unwrap(),
                ctrl,
                shift,
                alt,
            };
            self.hold(name, true)
                .send(Event::Stroke(stroke))
                .hold(name, false);
        }
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            match character {
                '\n' => self.keys("enter"),
                _ => self.send(Event::Text(character)),
            };
        }
        self
    }

    pub fn point(&mut self, at: At) -> &mut Self {
        self.send(Event::Pointer(at.into()))
    }

    pub fn drag_with(&mut self, button: MouseButton, from: At, to: At) -> &mut Self {
        self.point(from).send(Event::Mouse { button, down: true });
        self.point(to).send(Event::Mouse {
            button,
            down: false,
        })
    }

    pub fn drag(&mut self, from: At, to: At) -> &mut Self {
        self.drag_with(MouseButton::Left, from, to)
    }

    pub fn click(&mut self, at: At) -> &mut Self {
        self.drag(at, at)
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.editor.tick());
        self.requests.extend(self.editor.take_requests());
        self
    }
}
