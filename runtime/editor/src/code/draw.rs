//! Draws the code editor.

use std::ops::Range;

use typein_cart::Problem;
use typein_cart::listing::Code;
use typein_console::api;
use typein_machine::{Color, Point, Px, Rect};

use super::colors::{Run, STRAY};
use super::layout::{self, CODES, MARKS, NUMBERS, TEXT};
use super::{CodePane, folds, help};
use crate::action::Action;
use crate::document::Document;
use crate::ui::{BODY, Control, Icon, LETTER, ROW, Toolbar, Ui};

const TOOLS: [(Icon, Action); 7] = [
    (Icon::FIND, Action::Find),
    (Icon::REPLACE, Action::Replace),
    (Icon::GO_TO, Action::GoToLine),
    (Icon::CHECK, Action::Proof),
    (Icon::COMMENT, Action::Comment),
    (Icon::FOLD, Action::FoldAll),
    (Icon::BOOK, Action::Help),
];

/// The characters of one line that show, and where on the screen each starts and ends.
struct Row {
    cells: Vec<(usize, char, Px, Px)>,
    top: Px,
}

impl Row {
    fn within(&self, bytes: &Range<usize>) -> &[(usize, char, Px, Px)] {
        let index = |byte: usize| self.cells.partition_point(|&(at, ..)| at < byte);
        &self.cells[index(bytes.start)..index(bytes.end)]
    }

    fn area(&self, bytes: &Range<usize>) -> Rect {
        let cells = self.within(bytes);
        let ends = cells.first().zip(cells.last());
        ends.map_or(Rect::default(), |(first, last)| {
            Rect::new(first.2, self.top, last.3 - first.2, ROW)
        })
    }
}

impl CodePane {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, document: &Document) {
        ui.screen.fill_rect(
            Rect {
                left: MARKS,
                ..BODY
            },
            Color::BLACK,
        );
        let (caret_line, caret_x) = layout::caret(document);
        let mut caret = None;
        let mut run = Run::from(document, self.top, self.rows());
        let mut bottom = self.top;
        for (row, line) in (0..).zip(self.seen(document)) {
            if !run.lines.contains(&line) {
                run = Run::from(document, line, self.rows());
            }
            let top = TEXT.top + row * ROW;
            if line == caret_line {
                caret = Some(Point::new(TEXT.left + caret_x - self.left, top));
            }
            self.draw_gutter(ui, document, line, run.code(line), top);
            ui.within(TEXT, |ui| self.draw_line(ui, document, &run, line, top));
            bottom = line;
        }
        ui.scroll_bar(
            Rect {
                left: TEXT.right,
                ..BODY
            },
            self.top..bottom + 1,
            document.lines.last() + 1,
        );
        if let Some(caret) = caret.filter(|&caret| TEXT.contains(caret) && self.bar.is_none()) {
            if self.caret_is_lit() {
                ui.screen
                    .fill_rect(Rect::new(caret.x - 1, caret.y, 2, ROW), Color::YELLOW);
            }
            if let Some(completion) = &mut self.completion {
                completion.draw(ui, caret);
            }
        }
        self.draw_banner(ui);
        self.draw_status(ui, document);
        let mut tools = Toolbar::new(ui, 4);
        for (icon, action) in TOOLS {
            tools.icon(
                icon,
                action,
                self.bar.as_ref().is_some_and(|bar| bar.purpose == action),
            );
        }
        self.draw_bar(&mut tools, document);
    }

    /// The mistake that is marked on `line`.
    fn mistake_on(&self, line: usize) -> Option<&Problem> {
        let banner = self.banner.as_ref().map(|(problem, _)| problem);
        banner
            .into_iter()
            .chain(&self.mistake)
            .find(|problem| problem.line == line + 1)
    }

    fn draw_gutter(&self, ui: &mut Ui, document: &Document, line: usize, code: Code, top: Px) {
        let current = line == document.caret_line();
        let mut ink = if current {
            Color::WHITE
        } else {
            Color::LAVENDER
        };
        if self.mistake_on(line).is_some() {
            ui.screen
                .fill_rect(Rect::new(0, top, CODES - 2, ROW), Color::RED);
            ink = Color::WHITE;
        }
        let number = (line + 1).to_string();
        match number.len() as Px {
            digits @ ..=4 => drop(ui.text(&number, (NUMBERS - digits * LETTER, top + 1), ink)),
            digits => ui.small_text(&number, (NUMBERS - digits * 4, top + 3), ink),
        }
        let ink = match code {
            _ if current => Color::YELLOW,
            Code::NOTHING => Color::SLATE,
            _ => Color::SILVER,
        };
        ui.text(&code.to_string(), (CODES + 1, top + 1), ink);
        let tip = "Check code: click to compare with the listing's";
        ui.hotspot(
            Rect::new(CODES, top, MARKS - CODES, ROW),
            Control::Note,
            Some(tip.into()),
        );
        if let Some(fold) = folds::starting_at(document, line) {
            ui.text(
                if fold.folded { "▶" } else { "▼" },
                (MARKS + 2, top + 1),
                Color::LAVENDER,
            );
        }
    }

    fn draw_line(&self, ui: &mut Ui, document: &Document, run: &Run, line: usize, top: Px) {
        let (span, origin) = (document.span(line), TEXT.left - self.left);
        let cells = layout::cells(document.line(line))
            .map(|(at, c, start, end)| (span.start + at, c, origin + start, origin + end));
        let cells = cells
            .skip_while(|&(.., end)| end <= TEXT.left)
            .take_while(|&(_, _, start, _)| start < TEXT.right);
        let row = Row {
            cells: cells.collect(),
            top,
        };
        let end = row.cells.last().map_or(origin, |&(.., end)| end);
        let shown = row
            .cells
            .first()
            .zip(row.cells.last())
            .map(|(first, last)| first.0..last.0 + last.1.len_utf8());
        let shown = shown.unwrap_or(span.start..span.start);

        let selection = document.selection.range();
        if selection.is_empty() && line == document.caret_line() {
            ui.screen.fill_rect(
                Rect {
                    top,
                    bottom: top + ROW,
                    ..TEXT
                },
                Color::NAVY,
            );
        }
        if self.bar.as_ref().is_some_and(|bar| bar.searches()) {
            for at in self.search.matches(&document.text()[shown.clone()]) {
                let at = shown.start + at;
                ui.screen
                    .fill_rect(row.area(&(at..at + self.search.needle.len())), Color::SLATE);
            }
        }
        ui.screen.fill_rect(row.area(&selection), Color::PLUM);
        if selection.contains(&span.end) {
            ui.screen
                .fill_rect(Rect::new(end, top, LETTER / 2, ROW), Color::PLUM);
        }
        for (bytes, mut color) in run.colors(shown) {
            if color == STRAY {
                ui.screen.fill_rect(row.area(&bytes), STRAY);
                color = Color::WHITE;
            }
            for piece in row.within(&bytes).split(|cell| cell.1 == '\t') {
                if let Some((first, last)) = piece.first().zip(piece.last()) {
                    ui.text(
                        &document.text()[first.0..last.0 + last.1.len_utf8()],
                        (first.2, top + 1),
                        color,
                    );
                }
            }
        }
        if let Some(columns) = self
            .mistake_on(line)
            .and_then(|problem| problem.columns.clone())
            .filter(|columns| !columns.is_empty())
        {
            let area = row.area(&(span.start + columns.start..span.start + columns.end));
            ui.screen.fill_rect(
                Rect {
                    top: top + ROW - 1,
                    ..area
                },
                Color::RED,
            );
        }
        if let Some(fold) = folds::starting_at(document, line).filter(|fold| fold.folded) {
            let hidden = fold.lines.end() - line;
            let label = format!("{hidden} more line{}", if hidden == 1 { "" } else { "s" });
            let area = Rect::new(end + LETTER, top + 1, label.len() as Px * 4 + 5, 9);
            ui.screen.fill_rect(area, Color::SLATE);
            ui.small_text(&label, (area.left + 3, area.top + 2), Color::WHITE);
        }
    }

    fn draw_banner(&self, ui: &mut Ui) {
        let Some((problem, _)) = &self.banner else {
            return;
        };
        let area = Rect {
            top: TEXT.top + self.rows() as Px * ROW + 2,
            ..BODY
        };
        ui.panel(area, Color::PLUM, Color::RED);
        ui.icon_button(
            Rect::new(area.right - 17, area.top + 2, 15, 15),
            Icon::CLOSE,
            Action::Back,
            false,
        );
        for (row, (line, color)) in (0..).zip(layout::banner_lines(problem)) {
            ui.text(&line, (area.left + 8, area.top + 6 + row * ROW), color);
        }
    }

    fn draw_status(&self, ui: &mut Ui, document: &Document) {
        let line = document.caret_line();
        let column = document.text()[document.lines.start(line)..document.selection.caret]
            .chars()
            .count();
        ui.position = format!("{}:{}", line + 1, column + 1);
        let listed = self
            .completion
            .as_ref()
            .map(|list| match api::find(list.name()) {
                Some(entry) => help::summary(entry, None),
                None => vec![("Tab completes the name".into(), Color::SILVER)],
            });
        let mistake = self.mistake.as_ref().filter(|_| self.banner.is_none());
        let mistake =
            mistake.map(|problem| vec![(format!("Line {}: {problem}", problem.line), Color::PINK)]);
        match listed
            .or_else(|| help::summary_at_caret(document))
            .or(mistake)
        {
            Some(status) => ui.status = status,
            None => ui.hint("F5 runs, Ctrl+S saves, F1 lists the keys"),
        }
    }
}
