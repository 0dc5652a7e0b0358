//! What covers the editors and takes all input: a question, or a page to read.

mod page;
mod question;

use crate::action::{Action, Navigation};
pub use page::Page;
pub use question::Question;

#[derive(Debug)]
pub enum Overlay {
    Question(Question),
    Page(Page),
}

impl Overlay {
    /// Moves about in it, or gives the action that closes it.
    pub fn navigate(&mut self, navigation: Navigation) -> Option<Action> {
        use Navigation::{Accept, Close, ClosePage, Step};
        match (self, navigation) {
            (_, Close) | (Self::Page(_), Accept | ClosePage) => return Some(Action::Back),
            (Self::Page(page), Step(by)) => page.scroll(by.into()),
            (Self::Page(page), Navigation::Page(by)) => {
                page.scroll(isize::from(by) * Page::ROWS as isize)
            }
            (Self::Question(question), Accept) => {
                return Some(question.answer().unwrap_or(Action::Back));
            }
            (Self::Question(question), Step(by) | Navigation::Page(by)) => question.step(by.into()),
            (Self::Question(_), ClosePage) => {}
        }
        None
    }
}
