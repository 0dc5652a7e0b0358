//! The state of the pass: where it is in the tokens, and what it has still to read.

use std::vec;

use typein_cart::Code;
use typein_cart::lexer::TokenKind;

use super::found::Scopes;
use super::recorder::{Recorder, UseId};

/// Something to read or to do, once the goals before it are met.
pub enum Goal {
    /// This very token.
    Word(&'static str),
    /// The start of a scope.
    Open,
    /// The names at these tokens become locals.
    Declare(Vec<usize>),
    /// The end of a scope.
    Close,
    LeaveFunction,
    LeaveTypeFunction,
    /// What was just read is one value, whatever was inside it.
    OneValue,

    /// Statements, to the end of the text.
    Cart,
    /// Statements, up to a word that ends a block.
    Block,
    /// What follows a block of an `if` statement.
    Branches,
    /// Parameters and a body.
    Function,
    /// With the targets so far; `Some` for one that is just a global's name.
    AfterTarget(Vec<Option<UseId>>),
    /// With the target of the value that was just read, and those after it.
    AfterAssigned(vec::IntoIter<Option<UseId>>),

    Expression,
    AfterOperand(Operation),
    /// More expressions, if there is a comma.
    AfterListed,
    /// Such as `a.b[c](d)`.
    Chain,
    /// The rest of a chain, with what it gives if it ends here.
    Suffix(Values),
    AfterArgument {
        call: Option<UseId>,
        count: usize,
    },
    /// What follows a value of an `if` expression.
    Choices,
    Field,
    AfterField,
    /// A literal part of a backtick string.
    Interpolation,
}

/// What an expression gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    One,
    /// Any number, as a call or `...` does.
    Several,
    /// One that is made from the single token here, as `x + 1` is from `x`.
    BuiltOn(usize),
}

/// An expression, as far as it has been read.
#[derive(Clone, Copy)]
pub struct Operation {
    pub start: usize,
    /// `None` until there is an operator: a lone operand gives what it gives.
    pub values: Option<Values>,
}

pub struct Walk<'a> {
    pub code: &'a Code<'a>,
    /// The next token.
    pub at: usize,
    pub names: Recorder<'a>,
    /// What the expression or operand that was read last gives.
    pub values: Values,
    /// The next is last.
    goals: Vec<Goal>,
    has_misfit: bool,
}

impl<'a> Walk<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        Self {
            code,
            at: 0,
            names: Recorder::new(code),
            values: Values::One,
            goals: Vec::new(),
            has_misfit: false,
        }
    }

    /// Puts goals, in this order, before all those that are waiting.
    pub fn then<const N: usize>(&mut self, goals: [Goal; N]) {
        self.goals.extend(goals.into_iter().rev());
    }

    pub fn next_goal(&mut self) -> Option<Goal> {
        self.goals.pop()
    }

    /// The next token's text, which is empty at the end.
    pub fn word(&self) -> &'a str {
        self.ahead(0)
    }

    pub fn ahead(&self, tokens: usize) -> &'a str {
        self.code.text(self.at + tokens)
    }

    pub fn is(&self, kind: TokenKind) -> bool {
        self.code.is(self.at, kind)
    }

    /// Whether the token this far ahead can be a name. Luau does not reserve `continue`.
    pub fn is_name(&self, ahead: usize) -> bool {
        self.code.is(self.at + ahead, TokenKind::Name) || self.ahead(ahead) == "continue"
    }

    pub fn is_string(&self) -> bool {
        self.is(TokenKind::String) || self.is(TokenKind::LongString)
    }

    /// Passes the next token if it is `word`.
    pub fn take(&mut self, word: &str) -> bool {
        let is_next = self.word() == word;
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes `word`, or else goes on as if it had been there.
    pub fn expect(&mut self, word: &str) {
        self.has_misfit |= !self.take(word);
    }

    /// Passes a name, and gives its token.
    pub fn expect_name(&mut self) -> Option<usize> {
        let name = self.is_name(0).then_some(self.at);
        self.at += usize::from(name.is_some());
        self.has_misfit |= name.is_none();
        name
    }

    pub fn note_misfit(&mut self) {
        self.has_misfit = true;
    }

    pub fn finish(self) -> Scopes<'a> {
        Scopes {
            has_misfit: self.has_misfit,
            ..self.names.finish()
        }
    }
}
