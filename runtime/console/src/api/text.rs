//! Text.

use typein_machine::{Color, Font, Px};

use super::types::Shown;

declare! {
    /// Letters are 4 pixels wide and 6 tall, with Latin accents, Greek and Cyrillic. Kana are 8 by
    /// 8, and the signs `← → ↑ ↓ ◀ ▶ ▲ ▼ ♥ ★ ● ○ ■ ♪ ✓ …` are 6 wide. Any other character is
    /// drawn as a box.
    group "Text";

    /// Writes any value with its top left corner at `x`, `y`; `"\n"` starts a new line. Without a
    /// position, as `print(value)` or `print(value, c)`, it writes below the last such line, and
    /// wraps and scrolls as a terminal does.
    #[example = "print(\"Hello!\", 68, 49, 10)\nprint(6 * 7)"]
    fn print(value: Shown<'_>, x: Option<Px>, y: Option<Px>, c: Option<Color>) { |m, call|
        if let (Some(x), Some(y)) = (x, y) {
            let c = m.pen(c);
            m.screen.text(Font::small(), &value.0, (x, y), c);
        } else if call.count() > 3 && x.is_some() != y.is_some() {
            return Err(ApiError::Missing(if x.is_none() { 1 } else { 2 }));
        } else {
            let c = m.pen(c.or(x.map(|c| Color::new(c as u8))));
            m.terminal.print(&mut m.screen, if call.count() == 0 { "" } else { &value.0 }, c);
        }
    }

    /// The width in pixels of what `print` would write, and then its height.
    #[example = "text = \"Game over\"\nprint(text, 80 - textwidth(text) / 2, 49, 8)"]
    fn textwidth(value: Shown<'_>) -> (Px, Px) { |_| Font::small().measure(&value.0) }

    /// Sets where `print` without a position writes next.
    #[example = "cursor(8, 40)\nprint(\"one\")\nprint(\"two\")"]
    fn cursor(x: Px = 0, y: Px = 0) { |m| m.terminal.move_to(&m.screen, x, y) }
}
