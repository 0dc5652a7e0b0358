//! A mistake at a place in a file.

use std::fmt::{self, Display, Formatter};

use typein_console::Fault;

/// It displays as `file:line: message`. A terminal shows the rest beneath that.
#[derive(Debug, thiserror::Error)]
pub struct Mistake {
    pub file: String,
    /// The text of the line at fault.
    pub line: Option<String>,
    pub fault: Fault,
}

impl Mistake {
    /// A [`Fault`] or a `Problem` in `text`, which is what the file called `file` holds.
    pub fn new(file: impl Display, text: &str, fault: impl Into<Fault>) -> Self {
        let fault = fault.into();
        let index = fault.problem.line.checked_sub(1);
        Self {
            file: file.to_string(),
            line: index.and_then(|index| text.lines().nth(index).map(String::from)),
            fault,
        }
    }
}

impl Display for Mistake {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.fault.problem.line {
            0 => write!(out, "{}: {}", self.file, self.fault),
            line => write!(out, "{}:{line}: {}", self.file, self.fault),
        }
    }
}
