//! winit's key events as the machine's.

use typein_machine::{Event, Key};
use winit::event::Ime;
use winit::keyboard::{self, KeyCode, ModifiersState, PhysicalKey};

/// The parts of a winit `KeyEvent` that count.
pub struct Press<'a> {
    pub physical: PhysicalKey,
    pub logical: &'a keyboard::Key,
    pub text: Option<&'a str>,
    pub down: bool,
    pub repeat: bool,
}

pub fn events(press: &Press<'_>, modifiers: ModifiersState) -> Vec<Event> {
    let physical = match press.physical {
        PhysicalKey::Code(code) => from_code(code),
        PhysicalKey::Unidentified(_) => None,
    };
    let logical = match press.logical {
        keyboard::Key::Named(named) => Key::from_web_name(&format!("{named:?}")),
        keyboard::Key::Character(character) => Key::from_name(character),
        _ => None,
    };
    let press = typein_machine::Press {
        physical,
        logical,
        text: press.text.unwrap_or_default(),
        down: press.down,
        repeat: press.repeat,
        ctrl: modifiers.control_key() || modifiers.super_key(),
        shift: modifiers.shift_key(),
        alt: modifiers.alt_key(),
        is_mac: cfg!(target_os = "macos"),
    };
    press.events()
}

/// What a dead key or an input method has finished composing. No key press comes with it.
pub fn composed(ime: &Ime) -> Vec<Event> {
    match ime {
        Ime::Commit(text) => text
            .chars()
            .filter(|it| !it.is_control())
            .map(Event::Text)
            .collect(),
        _ => Vec::new(),
    }
}

/// winit's codes are named as the web's are.
fn from_code(code: KeyCode) -> Option<Key> {
    Key::from_web_name(&format!("{code:?}"))
}

#[cfg(test)]
mod tests {
    use typein_machine::Stroke;

    use super::*;

    fn pressed(code: KeyCode, text: &str, modifiers: ModifiersState) -> Vec<Event> {
        let logical = keyboard::Key::Character(text.into());
        events(
            &Press {
                physical: code.into(),
                logical: &logical,
                text: Some(text),
                down: true,
                repeat: false,
            },
            modifiers,
        )
    }

    fn key(name: &str) -> Key {
        Key::from_name(name).unwrap()
    }

    #[test]
    fn codes_have_their_names() {
        use KeyCode::*;
        let codes = [
            KeyQ,
            Digit7,
            ArrowUp,
            NumpadEnter,
            Numpad4,
            ShiftRight,
            ControlLeft,
            BracketLeft,
            PageUp,
            F11,
        ];
        let names = [
            "q",
            "7",
            "up",
            "enter",
            "num4",
            "shift",
            "ctrl",
            "leftbracket",
            "pageup",
            "f11",
        ];
        assert_eq!(codes.map(from_code), names.map(Key::from_name));
        assert_eq!(
            [AltRight, CapsLock].map(from_code),
            [Some(key("alt")), None]
        );
    }

    #[test]
    fn buttons_follow_the_place_of_a_key_and_text_its_letter() {
        let stroke = Stroke {
            key: key("z"),
            ctrl: false,
            shift: false,
            alt: false,
        };
        let on_a_french_keyboard = [
            Event::Key {
                key: key("w"),
                down: true,
            },
            Event::Stroke(stroke),
            Event::Text('z'),
        ];
        assert_eq!(
            pressed(KeyCode::KeyW, "z", ModifiersState::empty()),
            on_a_french_keyboard
        );
    }

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn altgr_types_and_fires_no_shortcut() {
        let events = pressed(
            KeyCode::Digit8,
            "[",
            ModifiersState::CONTROL | ModifiersState::ALT,
        );
        assert_eq!(
            events,
            [
                Event::Key {
                    key: key("8"),
                    down: true
                },
                Event::Text('[')
            ]
        );
    }

    #[test]
    fn a_dead_key_on_a_mac_types_once() {
        let tilde = || "~".to_owned();
        let option_n_and_space = [
            Ime::Enabled,
            Ime::Preedit(tilde(), Some((1, 1))),
            Ime::Preedit(String::new(), None),
            Ime::Commit(tilde()),
        ];
        assert_eq!(
            Vec::from_iter(option_n_and_space.iter().flat_map(composed)),
            [Event::Text('~')]
        );
    }

    #[test]
    fn a_shortcut_types_nothing() {
        let events = pressed(KeyCode::KeyS, "s", ModifiersState::CONTROL);
        assert_eq!(
            events[1..],
            [Event::Stroke(Stroke {
                key: key("s"),
                ctrl: true,
                shift: false,
                alt: false
            })]
        );
    }
}
