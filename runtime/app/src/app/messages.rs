//! Telling the player things, in the window and on the terminal.

use std::path::MAIN_SEPARATOR;

use typein_shell::Toast;

use super::App;
use crate::mistake::Mistake;
use crate::platform::Platform;

/// More would keep the picture covered for too long. The terminal has them all.
const MOST_WAITING: usize = 3;

impl<P: Platform> App<P> {
    /// Shows a message at once, on whichever screen is up.
    pub fn tell(&mut self, message: &str) {
        match self.editor() {
            Some(editor) => editor.notify(message),
            None => {
                self.toasts.pop_front();
                self.toasts.push_front(Toast::new(message));
            }
        }
    }

    /// On the terminal, and in the window at once.
    pub(super) fn announce(&mut self, message: &str) {
        self.platform.report(message, None);
        self.tell(message);
    }

    pub(super) fn warn(&mut self, troubles: impl IntoIterator<Item = anyhow::Error>) {
        // The window has little room, and the user's folder goes without saying.
        let home = format!("{}{MAIN_SEPARATOR}", self.home.folder.display());
        for error in troubles {
            let whole = format!("{error:#}");
            let brief = whole.lines().next().unwrap_or_default().replace(&home, "");
            self.report(&whole, &brief, error.downcast_ref());
        }
    }

    /// `whole` goes to the terminal, and `brief` to the window, once what is there has been read.
    pub(super) fn report(&mut self, whole: &str, brief: &str, mistake: Option<&Mistake>) {
        self.platform.report(whole, mistake);
        if let Some(editor) = self.editor() {
            editor.notify(brief);
        } else if self.toasts.len() < MOST_WAITING {
            self.toasts.push_back(Toast::new(brief));
        }
    }
}

/// Why something failed, without the number that a system gives its errors.
pub fn cause(error: &anyhow::Error) -> String {
    let words = error.root_cause().to_string();
    words
        .split(" (os error")
        .next()
        .unwrap_or_default()
        .trim_end_matches('.')
        .into()
}
