//! What all the editors share: the document, what has been read from it, and the ways out to the
//! user and the host.

use typein_cart::{Cart, Problem};
use typein_machine::{Color, Keys, Point};

use crate::TICKS_A_SECOND;
use crate::action::Action;
use crate::commands::Modifier;
use crate::document::{Document, Place};
use crate::overlay::{Overlay, Question};
use crate::request::Request;

/// A few words in the status line.
#[derive(Debug)]
pub struct Message {
    pub text: String,
    pub color: Color,
    /// The tick at which it goes.
    pub until: u64,
}

pub struct Workspace {
    pub document: Document,
    /// As of the last [`Self::read`].
    pub cart: Cart,
    pub problems: Vec<Problem>,
    read_at: u64,
    /// Set when an editor's working copy was not taken, and must be loaded again.
    pub refused: bool,
    /// What [`Action::ShowProblem`] goes to.
    pub problem: Option<Problem>,
    /// An action that one editor hands to the frame.
    pub next: Option<Action>,
    pub requests: Vec<Request>,
    pub message: Option<Message>,
    pub overlay: Option<Overlay>,
    pub pointer: Point,
    pub held: Keys,
    pub shift: bool,
    pub ticks: u64,
}

impl Workspace {
    pub fn new(text: String) -> Self {
        let (cart, problems) = Cart::parse_lenient(&text);
        let document = Document::new(text);
        Self {
            read_at: document.revision(),
            document,
            cart,
            problems,
            refused: false,
            problem: None,
            next: None,
            requests: Vec::new(),
            message: None,
            overlay: None,
            pointer: Point::new(-1, -1),
            held: Keys::default(),
            shift: false,
            ticks: 0,
        }
    }

    /// Brings `cart` and `problems` up to date. Typing never waits for this.
    pub fn read(&mut self) {
        if self.read_at != self.document.revision() {
            (self.cart, self.problems) = Cart::parse_lenient(self.document.text());
            self.read_at = self.document.revision();
        }
    }

    /// Takes what one of `typein_cart::write`'s functions made of the text as one step of the
    /// history, or explains why there is none.
    pub fn commit(&mut self, place: Place, written: Result<String, Problem>) -> bool {
        let result = written.and_then(|text| self.document.rewrite(&text, place));
        result.map_err(|problem| self.refuse(problem)).is_ok()
    }

    pub fn refuse(&mut self, problem: Problem) {
        let hint = problem
            .hint
            .as_ref()
            .map_or(String::new(), |hint| format!("\n\nHint: {hint}"));
        let title = "That change cannot be made";
        let question = match problem.line {
            0 => Question::new(title, format!("{}{hint}", problem.message)),
            line => Question::new(title, format!("Line {line}: {}{hint}", problem.message))
                .choice("Go to the line", Action::ShowProblem),
        };
        self.ask(question.choice("Close", Action::Back));
        self.problem = Some(problem);
        self.refused = true;
    }

    pub fn ask(&mut self, question: Question) {
        self.overlay = Some(Overlay::Question(question));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.show(text.into(), Color::YELLOW);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.show(text.into(), Color::PINK);
    }

    fn show(&mut self, text: String, color: Color) {
        let until = self.ticks + 4 * u64::from(TICKS_A_SECOND);
        self.message = Some(Message { text, color, until });
    }

    pub fn holds(&self, modifier: Modifier) -> bool {
        self.held.iter().any(|key| modifier.is(key))
    }
}
