//! The slips that stop the compiler, each known by the tokens around the place where it stopped.

use std::ops::Range;

use typein_cart::lexer::{KEYWORDS, TokenKind};
use typein_cart::{Code, LONGEST_NAME, Problem, closest};
use typein_console::{api, compile};

use super::spellings::NO_BRACES;
use super::{blocks, characters, spellings};
use crate::names::shown;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

/// Words from other languages, and Lua's for the same.
const FOREIGN_WORDS: &[(&str, &[&str])] = &[
    ("local", &["var", "let", "int", "float", "dim"]),
    ("function", &["def", "fn", "func", "sub", "void"]),
    ("elseif", &["elif"]),
    ("end", &["endif", "fi", "done", "wend", "next"]),
    (",", &["to", "step"]),
    ("%", &["mod"]),
    ("then", &["do", ":"]),
    ("do", &["then", ":"]),
];

/// Where the compiler stopped.
pub struct Stop<'a> {
    code: &'a Code<'a>,
    message: &'a str,
    line: usize,
    /// The start of a statement that turned out to be none; otherwise the same as `at`.
    start: usize,
    /// The token that did not fit.
    at: usize,
}

impl<'a> Stop<'a> {
    pub fn new(code: &'a Code<'a>, problem: &'a Problem, start: usize) -> Self {
        let mut at = start;
        if problem.message.starts_with("Incomplete statement") {
            let first = code.after_suffix(start).unwrap_or(start + 1);
            at = std::iter::successors(Some(first), |&at| code.after_suffix(at))
                .last()
                .unwrap_or(first);
        }
        Self {
            code,
            message: &problem.message,
            line: problem.line,
            start,
            at,
        }
    }

    /// The surest rules come first.
    pub fn diagnose(&self) -> Option<Problem> {
        self.bad_token()
            .or_else(|| self.goto())
            .or_else(|| self.braced_block())
            .or_else(|| spellings::foreign(self.code, self.at, self.message))
            .or_else(|| self.assignment_in_condition())
            .or_else(|| self.misspelt_keyword())
            .or_else(|| self.missing_then_or_do())
            .or_else(|| self.unbalanced_block())
            .or_else(|| self.open_bracket())
            .or_else(|| self.unopened_bracket())
            .or_else(|| self.half_statement())
            .or_else(|| self.reserved_word())
            .or_else(|| self.missing_value())
    }

    fn bad_token(&self) -> Option<Problem> {
        // A lost quote turns the rest of its line inside out, and leaves the last one open.
        let is_open = |&at: &usize| self.code.token(at).is_some_and(|token| !token.closed);
        if self.code.is(self.at, TokenKind::Stray) {
            return Some(characters::stray(self.code, self.at));
        } else if let Some(open) =
            (self.at..self.code.on_line(self.line).end.max(self.at + 1)).find(is_open)
        {
            return Some(characters::open_string(self.code, open));
        } else if !self.message.starts_with("Malformed number") {
            return None;
        }
        let text = self.code.text(self.at);
        let digits = text.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
        let problem = self
            .code
            .problem(self.at, format!("{} is not a number", shown(text)));
        Some(if digits.parse::<f64>().is_ok() {
            problem.with_hint(format!(
                "it has a letter in place of a digit: did you mean {}?",
                shown(&digits)
            ))
        } else if text.contains("..") {
            problem.with_hint("put a space between a number and `..`")
        } else {
            problem
        })
    }

    fn goto(&self) -> Option<Problem> {
        let code = self.code;
        // After an expression, the `::` of a label reads as a cast, and the label as a type.
        let label = (self.at.saturating_sub(3)..=self.at)
            .find(|&at| code.text(at) == "::" && code.text(at + 2) == "::");
        let at = label.or(Some(self.start).filter(|&at| code.text(at) == "goto"))?;
        let hint =
            "use a loop, with `continue` or `break`; `while true do ... flip() end` runs for ever";
        Some(
            code.problem(at, "Luau has no `goto` and no labels")
                .with_hint(hint),
        )
    }

    /// To Lua, `if (a) {` calls `a` with a table, and the trouble comes later.
    fn braced_block(&self) -> Option<Problem> {
        let code = self.code;
        let last = self.at.checked_sub(1)?;
        let brace = [code.parent(self.at), code.partner(last)]
            .into_iter()
            .flatten()
            .find(|&at| code.text(at) == "{")?;
        let condition = code.partner(brace.checked_sub(1)?)?;
        matches!(code.before(condition), "if" | "while").then(|| {
            code.problem(brace, "`{` cannot be used here")
                .with_hint(NO_BRACES)
        })
    }

    fn assignment_in_condition(&self) -> Option<Problem> {
        let code = self.code;
        let opens = |&at: &usize| {
            code.is(at, TokenKind::Keyword)
                && !matches!(
                    code.text(at),
                    "and" | "or" | "not" | "true" | "false" | "nil"
                )
        };
        let keyword = (0..self.at)
            .rfind(opens)
            .filter(|_| code.text(self.at) == "=")?;
        let in_condition = match code.text(keyword) {
            "if" | "elseif" | "while" => true,
            "until" => code.line(keyword) == self.line,
            _ => false,
        };
        (in_condition && code.line(keyword) + 3 > self.line && !code.starts_line(self.at - 1)).then(
            || {
                code.problem(
                    self.at,
                    "`=` sets a value, and cannot be used in a condition",
                )
                .with_hint("write `==` to compare")
            },
        )
    }

    fn misspelt_keyword(&self) -> Option<Problem> {
        let code = self.code;
        let mut suspects = vec![self.start, self.at, self.at.wrapping_sub(1)];
        suspects.dedup();
        let guesses = suspects.into_iter().flat_map(|at| {
            let typed = code.text(at);
            let foreign = FOREIGN_WORDS
                .iter()
                .filter(move |(_, words)| words.contains(&typed))
                .map(|(word, _)| *word);
            let is_name = code.is(at, TokenKind::Name) && typed.len() < LONGEST_NAME;
            let near = KEYWORDS
                .into_iter()
                .filter(move |&word| is_name && closest(typed, [word]).is_some());
            foreign.chain(near).map(move |word| (at, word))
        });
        let (at, word) = self.best(guesses, |&(at, word)| (code.bytes(at..at + 1), word))?;
        let problem = code.problem(at, format!("{} cannot be used here", shown(code.text(at))));
        Some(problem.with_hint(format!("did you mean `{word}`?")))
    }

    fn missing_then_or_do(&self) -> Option<Problem> {
        let code = self.code;
        let word = ["then", "do"]
            .into_iter()
            .find(|word| self.message.starts_with(&format!("Expected '{word}'")))?;
        let last = self.at.checked_sub(1)?;
        // With the word further on, the fault is in the condition.
        if !code.starts_line(self.at)
            && (self.at..code.on_line(self.line).end).any(|at| code.text(at) == word)
        {
            return None;
        }
        let problem = code.problem(last, format!("`{word}` is missing after this"));
        let keyword = code.partner(last).map_or("", |open| code.before(open));
        Some(
            if matches!(keyword, "if" | "while") && !code.starts_line(self.at) {
                problem.with_hint(format!(
                    "there is no short `{keyword} (a) b`: write `{keyword} a {word} b end`"
                ))
            } else if word == "then" {
                problem.with_hint("write `if a then ... end`")
            } else {
                problem.with_hint("write `for i = 1, 10 do ... end` or `while a do ... end`")
            },
        )
    }

    fn unbalanced_block(&self) -> Option<Problem> {
        // A function that is an argument, or in a table, may be cut short by the closing bracket.
        let start = self.code.bytes(self.at..self.at + 1).start;
        let cut_short = || {
            matches!(self.code.text(self.at), ")" | "}")
                && self.best(["end"], |&end| (start..start, end)).is_some()
        };
        if self.message.starts_with("Expected <eof>") {
            blocks::unopened(self.code, self.at)
        } else if self.message.starts_with("Expected 'end'")
            || self.message.starts_with("Expected 'until'")
            || cut_short()
        {
            blocks::unended(self.code, self.at)
        } else {
            None
        }
    }

    fn open_bracket(&self) -> Option<Problem> {
        let code = self.code;
        let open = code.parent(self.at)?;
        let (opener, closer) = BRACKETS
            .into_iter()
            .find(|pair| pair.0 == code.text(open))?;
        let last = self.at.checked_sub(1)?;
        let end = code.bytes(last..self.at).end;
        let added = self.best([closer, ","], |&added| (end..end, added));
        let is_left_open = code.partner(open).is_none() && code.line(open) < code.line(self.at);
        Some(if added.or(is_left_open.then_some(closer))? == closer {
            let hint = format!(
                "a `{closer}` is missing, on line {} at the latest",
                code.line(last)
            );
            code.problem(open, format!("this `{opener}` is never closed"))
                .with_hint(hint)
        } else {
            let is_text = opener == "("
                && [last, self.at]
                    .iter()
                    .any(|&at| code.is(at, TokenKind::String));
            let hint = if is_text {
                "put `,` between two values, or `..` to join them as text"
            } else if opener == "{"
                && code.is(last, TokenKind::Name)
                && matches!(code.before(last), "{" | ",")
            {
                "put `=` after a key, or `,` between two values"
            } else {
                "put `,` between two values"
            };
            code.problem(last, "something is missing after this")
                .with_hint(hint)
        })
    }

    fn unopened_bracket(&self) -> Option<Problem> {
        let code = self.code;
        let mut rest = self.at..code.on_line(self.line).end;
        let at = rest.find(|&at| {
            matches!(code.text(at), ")" | "]" | "}")
                && code
                    .parent(at)
                    .is_none_or(|open| blocks::is_block(code, open))
        })?;
        let (opener, closer) = BRACKETS.into_iter().find(|pair| pair.1 == code.text(at))?;
        let hint = format!("look before it for a missing `{opener}`, or a `{closer}` too many");
        Some(
            code.problem(at, format!("this `{closer}` has no `{opener}`"))
                .with_hint(hint),
        )
    }

    fn half_statement(&self) -> Option<Problem> {
        let code = self.code;
        let bytes = Some(code.bytes(self.start..self.at)).filter(|_| self.start < self.at)?;
        let (text, rest) = (&code.source[bytes.clone()], &code.source[bytes.end..]);
        let problem = code.problem_in(bytes, format!("{} alone is not a statement", shown(text)));
        let hint = match code.text(self.at) {
            _ if rest.starts_with("--") => {
                "`--` starts a comment; to take one away, write `x -= 1`".into()
            }
            "==" => "`==` compares; to set a value, write `=`".into(),
            sign @ ("+" | "-" | "*" | "/" | "..") => {
                format!("an `=` is missing: write `x = ...` or `x {sign}= ...`")
            }
            _ => match api::find(text).filter(|entry| entry.is_function()) {
                Some(entry) => format!("a call needs parentheses: {}", entry.signature()),
                None => {
                    "a statement sets something, as `x = 1` does, or calls something, as `f()` does"
                        .into()
                }
            },
        };
        Some(problem.with_hint(hint))
    }

    fn reserved_word(&self) -> Option<Problem> {
        let code = self.code;
        let next = code.text(self.at + 1);
        let as_name =
            next == "=" || self.message.contains(" name, got") && matches!(next, "," | "(" | ")");
        (as_name && code.is(self.at, TokenKind::Keyword)).then(|| {
            code.problem(
                self.at,
                format!("`{}` is one of Lua's own words", code.text(self.at)),
            )
            .with_hint("choose another name")
        })
    }

    fn missing_value(&self) -> Option<Problem> {
        let (code, last) = (self.code, self.at.checked_sub(1)?);
        let wants_value = self.message.contains("when parsing expression")
            || self.message.starts_with("Expected expression");
        let is_operator = matches!(
            code.text(last),
            "," | "="
                | "+"
                | "-"
                | "*"
                | "/"
                | ".."
                | "=="
                | "~="
                | "<"
                | ">"
                | "<="
                | ">="
                | "+="
                | "-="
                | "and"
                | "or"
                | "not"
        );
        (wants_value && is_operator).then(|| {
            code.problem(
                last,
                format!("a value is missing after this `{}`", code.text(last)),
            )
        })
    }

    /// Tries each guess on the compiler, and gives the one that gets it furthest past this line.
    fn best<T>(
        &self,
        guesses: impl IntoIterator<Item = T>,
        edit: impl Fn(&T) -> (Range<usize>, &'static str),
    ) -> Option<T> {
        let source = self.code.source;
        let mut best = (self.line, None);
        for guess in guesses {
            let (bytes, text) = edit(&guess);
            let reach =
                match compile(&[&source[..bytes.start], text, &source[bytes.end..]].join(" ")) {
                    Ok(()) => return Some(guess),
                    // A wrong guess can unbalance the cart, which shows only much later.
                    Err(next)
                        if next.message.contains("<eof>") || next.message.contains("to close") =>
                    {
                        0
                    }
                    Err(next) => next.line,
                };
            if reach > best.0 + 1 {
                best = (reach, Some(guess));
            }
        }
        best.1
    }
}
