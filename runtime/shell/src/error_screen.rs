//! The error screen.

use typein_console::Fault;
use typein_machine::{Color, Px, Rect, Screen};

use crate::paint::{self, FOOTER, SCREEN};

const BODY: Rect = Rect {
    left: 3,
    top: 12,
    right: SCREEN.right - 2,
    bottom: FOOTER.top - 1,
};
/// Characters in a row of the source, and rows of it.
const COLUMNS: usize = 38;
const ROWS: usize = 2;

pub fn draw(screen: &mut Screen, name: &str, source: &str, fault: &Fault) {
    let problem = &fault.problem;
    screen.clear(Color::NAVY);
    screen.fill_rect(
        Rect {
            bottom: 9,
            ..SCREEN
        },
        Color::RED,
    );
    let line = if problem.line > 0 {
        format!(":{}", problem.line)
    } else {
        String::new()
    };
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let place = paint::fitted(file, BODY.width() - paint::width(&line)).into_owned() + &line;
    paint::text(screen, &place, BODY.left, 2, Color::WHITE);

    let mut y = paint::paragraph(
        screen,
        &problem.message,
        Rect {
            bottom: BODY.top + 24,
            ..BODY
        },
        Color::WHITE,
    ) + 2;
    if let Some(line) = problem
        .line
        .checked_sub(1)
        .and_then(|index| source.lines().nth(index))
    {
        y = draw_source(screen, line, problem.columns.clone().unwrap_or_default(), y) + 3;
    }
    if let Some(hint) = &problem.hint {
        y = paint::paragraph(screen, hint, Rect { top: y, ..BODY }, Color::YELLOW) + 2;
    }
    let calls = fault.trail().iter().map(|caller| match &caller.name {
        Some(function) => format!("line {} in {function}\n", caller.line),
        None => format!("line {}\n", caller.line),
    });
    paint::paragraph(
        screen,
        &calls.collect::<String>(),
        Rect { top: y, ..BODY },
        Color::LAVENDER,
    );
}

/// Shows the part of `line` around the bytes `at_fault`. Returns the bottom of the box.
fn draw_source(screen: &mut Screen, line: &str, at_fault: std::ops::Range<usize>, top: Px) -> Px {
    let indent = line.len() - line.trim_start().len();
    let lead_in = line
        .get(..at_fault.start)
        .and_then(|before| before.char_indices().nth_back(COLUMNS * 3 / 2));
    let start = lead_in.map_or(indent, |(at, _)| at.max(indent));
    let shown: Vec<_> = line[start..]
        .trim_end()
        .char_indices()
        .take(COLUMNS * ROWS)
        .collect();
    let area = Rect {
        top,
        bottom: top + 3 + 7 * shown.len().div_ceil(COLUMNS).max(1) as Px,
        ..SCREEN
    };
    screen.fill_rect(area, Color::BLACK);
    for (row, y) in shown.chunks(COLUMNS).zip((top + 2..).step_by(7)) {
        let mut x = BODY.left;
        for (at, character) in row {
            let character = character.to_string();
            let width = paint::width(&character);
            let is_at_fault = at_fault.contains(&(start + at));
            if is_at_fault {
                screen.fill_rect(Rect::new(x, y - 1, width, 7), Color::PLUM);
            }
            paint::text(
                screen,
                &character,
                x,
                y,
                if is_at_fault {
                    Color::WHITE
                } else {
                    Color::SILVER
                },
            );
            x += width;
        }
    }
    area.bottom
}
