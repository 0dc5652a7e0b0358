//! The system's clipboard, for text.

use anyhow::Context;

/// Connects when it is first used. Keep it: on Linux, what was copied lasts only as long as it does.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.connected()
            .and_then(|clipboard| clipboard.set_text(text))
            .context("Cannot copy")
    }

    /// Empty if the clipboard holds no text.
    pub fn paste(&mut self) -> anyhow::Result<String> {
        match self.connected().and_then(arboard::Clipboard::get_text) {
            Err(arboard::Error::ContentNotAvailable) => Ok(String::new()),
            text => text.context("Cannot paste"),
        }
    }

    fn connected(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}
