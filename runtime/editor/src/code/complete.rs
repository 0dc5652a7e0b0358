//! Names that the one being typed may become: the API's, Lua's, and those nearby in the cart.

use std::collections::BTreeSet;

use typein_cart::lexer::{self, KEYWORDS, TokenKind};
use typein_console::api;
use typein_machine::{Color, Point, Px, Rect};

use super::help;
use crate::action::Direction;
use crate::document::Document;
use crate::ui::{BODY, ROW, Ui, shortened, width};

/// Bytes on each side of the caret that are searched for the cart's own names.
const NEARBY: usize = 8 * 1024;
const ROWS: usize = 7;
const WIDEST: Px = 200;

#[derive(Debug)]
pub struct Completion {
    /// How many bytes before the caret are replaced.
    typed: usize,
    names: Vec<String>,
    chosen: usize,
    /// Enter takes a name only once the list was asked for or moved in; until then it ends the line.
    pub wanted: bool,
    /// Where it was last drawn.
    area: Rect,
}

impl Completion {
    /// For the name before the caret, if that has `least` characters.
    pub fn at(document: &Document, least: usize) -> Option<Self> {
        let (line, caret, text) = (
            document.caret_line(),
            document.selection.caret,
            document.text(),
        );
        let before = &text[document.lines.start(line)..caret];
        let typed = help::name_ending(before);
        let in_code = lexer::tokens(before).last().is_none_or(|token| {
            matches!(
                token.kind,
                TokenKind::Name | TokenKind::Keyword | TokenKind::Symbol
            )
        });
        let finished =
            least > 0 && (KEYWORDS.contains(&typed) || text[caret..].starts_with(help::is_name));
        if typed.len() < least || finished || !in_code || document.lines.is_continued(line) {
            return None;
        }
        let first = *document
            .lines
            .run(document.lines.at(caret.saturating_sub(NEARBY)))
            .start();
        let from = document.lines.start(first);
        let nearby = &text[from..text.floor_char_boundary(caret + NEARBY)];
        let own = lexer::tokens(nearby).filter(|token| token.kind == TokenKind::Name);
        // Each with the names of the tables that it is in, as in `math.floor`.
        let own = own
            .filter(|token| token.range.end != caret - from)
            .map(|token| help::name_ending(&nearby[..token.range.end]));
        let known = api::entries()
            .map(|entry| entry.name)
            .chain(api::STANDARD_NAMES.iter().copied())
            .chain(KEYWORDS);
        let names: BTreeSet<&str> = own
            .chain(known.map(|name| name as &str))
            .filter(|name| name.starts_with(typed))
            .collect();
        names.iter().any(|name| *name != typed).then(|| Self {
            typed: typed.len(),
            names: names.into_iter().map(String::from).collect(),
            chosen: 0,
            wanted: least == 0,
            area: Rect::default(),
        })
    }

    pub fn name(&self) -> &str {
        &self.names[self.chosen]
    }

    /// What the chosen name adds to what has been typed.
    pub fn rest(&self) -> &str {
        &self.name()[self.typed..]
    }

    pub fn step(&mut self, way: Direction) {
        let count = self.names.len() as isize;
        self.chosen = (self.chosen as isize + way.sign()).rem_euclid(count) as usize;
        self.wanted = true;
    }

    fn first_shown(&self) -> usize {
        (self.chosen + 1).saturating_sub(ROWS)
    }

    /// The list with the name under `pointer` chosen.
    pub fn clicked(mut self, pointer: Point) -> Option<Self> {
        let rows = self.area.inset(1);
        self.chosen = self.first_shown()
            + (rows.contains(pointer).then_some(pointer.y - rows.top)? / ROW) as usize;
        Some(self)
    }

    /// `caret` is the top of the caret.
    pub fn draw(&mut self, ui: &mut Ui, caret: Point) {
        let first = self.first_shown();
        let shown = &self.names[first..self.names.len().min(first + ROWS)];
        let wide = shown
            .iter()
            .map(|name| width(name))
            .max()
            .unwrap_or(0)
            .min(WIDEST)
            + 8;
        let tall = shown.len() as Px * ROW + 2;
        let top = if caret.y + ROW + tall > BODY.bottom {
            caret.y - tall
        } else {
            caret.y + ROW
        };
        let left = (caret.x - width(&self.name()[..self.typed]) - 4).clamp(0, BODY.right - wide);
        self.area = Rect::new(left, top, wide, tall);
        ui.panel(self.area, Color::NAVY, Color::LAVENDER);
        for (index, name) in (first..).zip(shown) {
            let row = Rect::new(
                left + 1,
                top + 1 + (index - first) as Px * ROW,
                wide - 2,
                ROW,
            );
            let mut ink = super::colors::of_name(name);
            if index == self.chosen {
                ui.screen.fill_rect(row, Color::YELLOW);
                ink = Color::NAVY;
            }
            ui.text(&shortened(name, WIDEST), (row.left + 3, row.top + 1), ink);
        }
    }
}
