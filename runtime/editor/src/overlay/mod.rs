//! What covers the editors and takes all input: a question, or a page to read.

mod page;
mod question;

pub use page::Page;
pub use question::Question;

#[derive(Debug)]
pub enum Overlay {
    Question(Question),
    Page(Page),
}
