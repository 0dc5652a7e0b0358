//! The bar of keys along the bottom of a screen.

use typein_machine::{Color, Point, Px, Rect, Screen};

use crate::paint::{FOOTER, text, width};

/// A key and its meaning, and the command that a click on them gives.
pub struct Hint<Command> {
    words: (&'static str, &'static str),
    command: Command,
}

impl<Command> Hint<Command> {
    pub const fn new(key: &'static str, meaning: &'static str, command: Command) -> Self {
        let words = (key, meaning);
        Self { words, command }
    }
}

pub fn draw<Command>(screen: &mut Screen, hints: &[Hint<Command>]) {
    draw_words(screen, &words_of(hints));
}

pub fn command_at<Command: Copy>(hints: &[Hint<Command>], at: Point) -> Option<Command> {
    let place = areas(&words_of(hints)).position(|area| area.contains(at))?;
    Some(hints[place].command)
}

pub(crate) fn draw_words(screen: &mut Screen, hints: &[(&str, &str)]) {
    screen.fill_rect(FOOTER, Color::BLACK);
    for ((key, meaning), area) in hints.iter().zip(areas(hints)) {
        let y = area.top + 2;
        text(screen, key, area.left, y, Color::YELLOW);
        text(
            screen,
            meaning,
            area.left + width(key) + 2,
            y,
            Color::SILVER,
        );
    }
}

fn words_of<Command>(hints: &[Hint<Command>]) -> Vec<(&'static str, &'static str)> {
    hints.iter().map(|hint| hint.words).collect()
}

/// Where each key and its meaning go.
fn areas<'a>(hints: &'a [(&str, &str)]) -> impl Iterator<Item = Rect> + 'a {
    let size = |(key, meaning): &(&str, &str)| width(key) + 2 + width(meaning);
    let gap = (FOOTER.width() - hints.iter().map(size).sum::<Px>()) / (hints.len() as Px + 1);
    hints.iter().scan(gap + 1, move |x, hint| {
        let area = Rect::new(*x, FOOTER.top, size(hint), FOOTER.height());
        *x = area.right + gap;
        Some(area)
    })
}
