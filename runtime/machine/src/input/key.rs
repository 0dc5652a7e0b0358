//! Physical keys, named for what a US keyboard has in their place.

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s",
    "t", "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "left",
    "right", "up", "down", "space", "enter", "tab", "backspace", "delete", "insert", "home", "end",
    "pageup", "pagedown", "shift", "ctrl", "alt", "minus", "equal", "leftbracket", "rightbracket",
    "backslash", "semicolon", "quote", "backquote", "comma", "period", "slash", "num0", "num1",
    "num2", "num3", "num4", "num5", "num6", "num7", "num8", "num9", "escape", "f1", "f2", "f3",
    "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u8);

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len() as u8).map(Self)
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// In any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// From a name in the web's keyboard events, such as `KeyA`, `ArrowUp` or `ShiftLeft`.
    pub fn from_web_name(name: &str) -> Option<Self> {
        Self::from_name(match name {
            "ShiftLeft" | "ShiftRight" => "shift",
            "Control" | "ControlLeft" | "ControlRight" => "ctrl",
            "AltLeft" | "AltRight" => "alt",
            "BracketLeft" => "leftbracket",
            "BracketRight" => "rightbracket",
            "NumpadEnter" => "enter",
            _ if name.starts_with("Numpad") => {
                return Self::from_name(&name.replace("Numpad", "num"));
            }
            _ => ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|kind| name.strip_prefix(kind))
                .unwrap_or(name),
        })
    }
}

impl std::fmt::Debug for Key {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u128);

impl Keys {
    pub fn has(self, key: Key) -> bool {
        self.0 >> key.0 & 1 != 0
    }

    pub fn set(&mut self, key: Key, held: bool) {
        self.0 = self.0 & !(1 << key.0) | u128::from(held) << key.0;
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::all().filter(move |key| self.has(*key))
    }
}
