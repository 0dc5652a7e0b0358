//! What is drawn over a game's picture.

use typein_machine::{Color, Font, Palette, Px, Rect, Screen};

use crate::paint::{self, FOOTER, SCREEN};

/// Darkens the picture for a panel to stand on. `second` is its second palette.
pub fn dim(screen: &mut Screen, second: Palette) {
    let ramps = [Palette::default(), second].map(|palette| palette.0.map(dimmed));
    let pixels = screen.canvas().pixels().iter();
    let pixels: Vec<_> = pixels
        .map(|&color| ramps.as_flattened()[usize::from(color)])
        .collect();
    screen.load(&pixels);
}

/// Lines in the top left corner.
pub fn readout(screen: &mut Screen, text: &str) {
    let (width, height) = Font::small().measure(text);
    screen.fill_rect(Rect::new(0, 0, width + 1, height + 1), Color::BLACK);
    paint::text(screen, text, 1, 1, Color::WHITE);
}

/// A bar along the bottom. `done` is from 0 to 1.
pub fn progress(screen: &mut Screen, words: &str, done: f64) {
    let right = (done * SCREEN.width() as f64) as Px;
    screen.fill_rect(FOOTER, Color::BLACK);
    screen.fill_rect(Rect { right, ..FOOTER }, Color::PLUM);
    paint::centered(screen, words, FOOTER, FOOTER.top + 2, Color::WHITE);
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
