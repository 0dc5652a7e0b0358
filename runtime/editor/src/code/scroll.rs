//! Which lines show, and keeping the caret among them.

use typein_machine::{Point, Px};

use super::layout::{TEXT, banner_lines, caret};
use super::{CodePane, folds};
use crate::document::Document;
use crate::ui::{LETTER, ROW};

impl CodePane {
    /// How many rows of text show above the banner.
    pub(super) fn rows(&self) -> usize {
        let banner = self
            .banner
            .as_ref()
            .map_or(0, |(problem, _)| banner_lines(problem).len() + 1);
        (TEXT.height() / ROW) as usize - banner
    }

    /// The lines that show, from the top.
    pub(super) fn seen<'a>(&self, document: &'a Document) -> impl Iterator<Item = usize> + use<'a> {
        std::iter::successors(Some(self.top), |&line| folds::below(document, line))
            .take(self.rows())
    }

    /// The line at a point, which may be above or below those that show.
    pub(super) fn line_at(&self, document: &Document, point: Point) -> usize {
        let row = (point.y - TEXT.top)
            .div_euclid(ROW)
            .clamp(-1, self.rows() as Px);
        folds::rows_from(document, self.top, row as isize)
    }

    pub(super) fn scroll(&mut self, document: &Document, rows: isize) {
        self.top = folds::rows_from(document, self.top, rows);
    }

    /// Unfolds and scrolls until the caret shows.
    pub(super) fn reveal(&mut self, document: &mut Document) {
        let (line, x) = caret(document);
        folds::expose(document, line);
        // With a row to spare on each side.
        self.top = folds::shown_as(document, self.top.min(folds::rows_from(document, line, -1)));
        if !self
            .seen(document)
            .take(self.rows() - 1)
            .any(|seen| seen == line)
        {
            self.top = folds::rows_from(document, line, 2 - self.rows() as isize);
        }
        const MARGIN: Px = 2 * LETTER;
        let least = x + MARGIN - TEXT.width();
        self.left = if least <= 0 {
            0
        } else {
            self.left.clamp(least, x - MARGIN)
        };
    }

    /// As [`Self::reveal`], but a line from far off lands in the middle.
    pub(super) fn center(&mut self, document: &mut Document) {
        let top = self.top;
        self.reveal(document);
        if self.top != top {
            self.top =
                folds::rows_from(document, document.caret_line(), -(self.rows() as isize) / 2);
        }
    }
}
