//! What is wrong with a cart, and where.

use std::ops::Range;

/// One mistake in a cart, worded for its author. The host adds the file name and prints it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// Counted from 1; 0 stands for the whole file.
    pub line: usize,
    /// The bytes at fault, within the line.
    pub columns: Option<Range<usize>>,
    pub message: String,
    /// The likely fix.
    pub hint: Option<String>,
}

impl Problem {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self {
            line,
            columns: None,
            message: message.into(),
            hint: None,
        }
    }

    #[must_use]
    pub fn with_columns(mut self, columns: Range<usize>) -> Self {
        self.columns = Some(columns);
        self
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

/// The known word that `typed` is most likely a slip for, if any is near enough.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|word| word.len().abs_diff(typed.len()) <= 4 * allowed)
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// In bytes. Comparing names takes time in the square of their length.
pub const LONGEST_NAME: usize = 40;

/// Another name that this one, from a cart's code, is likely to be a slip for.
pub fn near_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Every short name is one letter away from many others.
    let is_fair =
        |known: &&str| *known != name && (name.len() > 2 || known.eq_ignore_ascii_case(name));
    (name.len() <= LONGEST_NAME).then(|| closest(name, known.into_iter().filter(is_fair)))?
}

/// A cart's own text in backticks, fit for a message: short, and with nothing invisible in it.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let mut shown = String::from("`");
    for c in text.chars().take(LONGEST) {
        match c {
            '\'' | '"' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown + "`"
}
