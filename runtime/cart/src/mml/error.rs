//! What is wrong with some MML, and where.

/// A mistake in MML.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct MmlError {
    /// Where it is, in bytes from the start of the text.
    pub offset: usize,
    pub message: String,
    /// The likely fix.
    pub hint: Option<String>,
}

impl MmlError {
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
            hint: None,
        }
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }
}
