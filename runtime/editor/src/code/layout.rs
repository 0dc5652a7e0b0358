//! Where the text is on the screen. Characters are measured, since tabs and kana are wide.

use typein_cart::Problem;
use typein_machine::{Color, Font, Px, Rect};

use crate::document::Document;
use crate::ui::{BODY, LETTER, wrapped};

/// The gutter's columns: where line numbers end, and where codes and fold marks start.
pub const NUMBERS: Px = 25;
pub const CODES: Px = 28;
pub const MARKS: Px = 48;
pub const TEXT: Rect = Rect {
    left: 57,
    right: BODY.right - 6,
    ..BODY
};
const TAB: Px = 2 * LETTER;
/// The most lines of a banner's message, and of its hint.
const BANNER_LINES: usize = 3;

/// Each character's byte, itself, and the pixels where it starts and ends.
pub fn cells(line: &str) -> impl Iterator<Item = (usize, char, Px, Px)> {
    let font = Font::code();
    line.char_indices().scan(0, |x, (at, character)| {
        let start = *x;
        *x += match character {
            '\t' => TAB - start % TAB,
            _ => Px::from(font.glyph(character).width),
        };
        Some((at, character, start, *x))
    })
}

pub fn x_of(line: &str, byte: usize) -> Px {
    cells(line)
        .take_while(|&(at, ..)| at < byte)
        .last()
        .map_or(0, |(.., end)| end)
}

/// The byte of the text that is nearest to `x` on `line`.
pub fn byte_at(document: &Document, line: usize, x: Px) -> usize {
    let span = document.span(line);
    let cell = cells(document.line(line)).find(|&(_, _, start, end)| 2 * x < start + end);
    cell.map_or(span.end, |(at, ..)| span.start + at)
}

/// The caret's line, and how far along it is in pixels.
pub fn caret(document: &Document) -> (usize, Px) {
    let line = document.caret_line();
    (
        line,
        x_of(
            document.line(line),
            document.selection.caret - document.lines.start(line),
        ),
    )
}

pub fn banner_lines(problem: &Problem) -> Vec<(String, Color)> {
    let message = match problem.line {
        0 => problem.message.clone(),
        line => format!("Line {line}: {}", problem.message),
    };
    let hint = problem
        .hint
        .as_ref()
        .map_or(String::new(), |hint| format!("Hint: {hint}"));
    let lines = |text: &str, color| -> Vec<_> {
        wrapped(text, BODY.width() - 30)
            .take(BANNER_LINES)
            .map(|line| (line.into(), color))
            .collect()
    };
    [lines(&message, Color::WHITE), lines(&hint, Color::YELLOW)].concat()
}
