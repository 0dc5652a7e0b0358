//! Characters and numbers, with their places.

use super::error::MmlError;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    rest: &'a str,
    size: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            size: text.len(),
        }
    }

    pub(super) fn offset(&self) -> usize {
        self.size - self.rest.len()
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Takes the next character, in lower case.
    pub(super) fn take(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next()?;
        self.rest = chars.as_str();
        Some(next.to_ascii_lowercase())
    }

    /// Takes the next character if it is `wanted`, in either case.
    pub(super) fn eat(&mut self, wanted: char) -> bool {
        let mut ahead = self.clone();
        let found = ahead.take() == Some(wanted);
        if found {
            *self = ahead;
        }
        found
    }

    pub(super) fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
    }

    /// Skips what may stand between commands: space, bar lines, BASIC's `;`, and comments.
    pub(super) fn skip_filler(&mut self) {
        loop {
            let filler = |c: char| c.is_whitespace() || c == '|' || c == ';';
            self.rest = self.rest.trim_start_matches(filler);
            if !self.at_comment() {
                return;
            }
            self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r');
        }
    }

    /// `--` is a comment even straight after a note, as it is to a line's check code.
    pub(super) fn at_comment(&self) -> bool {
        self.rest.starts_with("--")
    }

    fn digits(&mut self) -> &'a str {
        let count = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let digits;
        (digits, self.rest) = self.rest.split_at(count);
        digits
    }

    /// Whether a channel label such as `2:` comes next.
    pub(super) fn at_label(&self) -> bool {
        let mut ahead = self.clone();
        let has_digits = !ahead.digits().is_empty();
        ahead.skip_space();
        has_digits && ahead.eat(':')
    }

    /// Takes the label that [`Self::at_label`] saw.
    pub(super) fn label(&mut self, range: RangeInclusive<i32>) -> Result<usize, MmlError> {
        let number = self.value("the channel", range)?;
        self.skip_space();
        self.eat(':');
        Ok(number)
    }

    pub(super) fn at_number(&mut self) -> bool {
        self.skip_space();
        self.rest.starts_with(|c: char| c.is_ascii_digit()) && !self.at_label()
    }

    /// Takes a number if one comes next. `what` names it in errors.
    pub(super) fn optional<T: TryFrom<i32>>(
        &mut self,
        what: &str,
        range: RangeInclusive<i32>,
    ) -> Result<Option<T>, MmlError> {
        let present = self.at_number();
        present.then(|| self.value(what, range)).transpose()
    }

    /// Takes a number that must come next, and may have a sign.
    pub(super) fn required<T: TryFrom<i32>>(
        &mut self,
        what: &str,
        range: RangeInclusive<i32>,
    ) -> Result<T, MmlError> {
        let offset = self.offset();
        self.skip_space();
        let mut ahead = self.clone();
        ahead.sign();
        if ahead.at_number() {
            return self.value(what, range);
        }
        let (low, high) = range.into_inner();
        // The place is that of the command's last letter, as the number may be missed at the end.
        Err(MmlError::new(
            offset.saturating_sub(1),
            format!("{what} needs a number from {low} to {high}"),
        ))
    }

    fn sign(&mut self) -> i32 {
        if self.eat('-') {
            return -1;
        }
        self.eat('+');
        1
    }

    fn value<T: TryFrom<i32>>(
        &mut self,
        what: &str,
        range: RangeInclusive<i32>,
    ) -> Result<T, MmlError> {
        let offset = self.offset();
        let sign = self.sign();
        self.skip_space();
        let value = self.digits().parse().ok().map(|size: i32| sign * size);
        value
            .filter(|value| range.contains(value))
            .and_then(|value| T::try_from(value).ok())
            .ok_or_else(|| {
                let (low, high) = range.into_inner();
                let given = value.map_or_else(String::new, |value| format!(", not {value}"));
                MmlError::new(
                    offset,
                    format!("{what} must be from {low} to {high}{given}"),
                )
            })
    }
}
