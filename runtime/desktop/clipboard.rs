//! The system's clipboard, for text.

use anyhow::Context;

/// Connects when it is first used. Keep it: on Linux, what was copied lasts only as long as it does.
#[derive(Default)]
pub struct Clipboard {
    system: Option<arboard::Clipboard>,
    /// What the system would not take, as Wayland without XWayland will not. It may have been cut.
    refused: Option<String>,
}

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        let copied = self.connected().and_then(|system| system.set_text(text));
        self.refused = copied.is_err().then(|| text.into());
        copied.context("Copied for this window only")
    }

    /// Empty if the clipboard holds no text.
    pub fn paste(&mut self) -> anyhow::Result<String> {
        match (
            self.connected().and_then(arboard::Clipboard::get_text),
            &self.refused,
        ) {
            (Err(_), Some(text)) => Ok(text.clone()),
            (Err(arboard::Error::ContentNotAvailable), _) => Ok(String::new()),
            (text, _) => text.context("Cannot paste"),
        }
    }

    fn connected(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let system = self
            .system
            .take()
            .map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.system.insert(system))
    }
}
