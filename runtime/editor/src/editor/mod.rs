//! The editors as their host sees them, and the frame around them.

mod actions;
mod findings;
mod frame;
mod input;
mod mouse;

use typein_cart::{Problem, write};
use typein_machine::{Canvas, Palette, Stroke, View};

use crate::action::{Action, Tab};
use crate::code::CodePane;
use crate::document::Place;
use crate::map::MapPane;
use crate::overlay::Question;
use crate::pane::Pane;
use crate::request::Request;
use crate::sound::SoundPane;
use crate::sprites::SpritePane;
use crate::ui::Ui;
use crate::workspace::Workspace;
use mouse::Mouse;

/// Ticks from the pointer's coming to rest on a control to its tip.
const TIP_DELAY: u64 = 15;

struct Panes {
    code: CodePane,
    sprites: SpritePane,
    map: MapPane,
    effects: SoundPane,
    tunes: SoundPane,
}

impl Panes {
    fn get(&mut self, tab: Tab) -> &mut dyn Pane {
        match tab {
            Tab::Code => &mut self.code,
            Tab::Sprites => &mut self.sprites,
            Tab::Map => &mut self.map,
            Tab::Effects => &mut self.effects,
            Tab::Tunes => &mut self.tunes,
        }
    }
}

/// The editors, open on one cart.
pub struct Editor {
    name: String,
    /// The text that the file holds.
    saved: String,
    leave_when_saved: bool,
    workspace: Workspace,
    panes: Panes,
    tab: Tab,
    /// The editor and the revision that were last loaded.
    loaded: Option<(Tab, u64)>,
    mouse: Mouse,
    /// The physical key that went down last.
    last_key: Option<typein_machine::Key>,
    ui: Ui,
    dirty: bool,
}

impl Editor {
    /// Opens `text`, which need not parse, as the contents of the file `name`.
    pub fn new(name: &str, text: String) -> Self {
        let mut editor = Self {
            name: name.into(),
            saved: text.clone(),
            leave_when_saved: false,
            workspace: Workspace::new(text),
            panes: Panes {
                code: CodePane::default(),
                sprites: SpritePane::default(),
                map: MapPane::default(),
                effects: SoundPane::new(Tab::Effects),
                tunes: SoundPane::new(Tab::Tunes),
            },
            tab: Tab::Code,
            loaded: None,
            mouse: Mouse::default(),
            last_key: None,
            ui: Ui::new(),
            dirty: true,
        };
        editor.changed();
        editor.redraw();
        editor
    }

    /// Shows keys that a browser passes on, in place of those that it keeps.
    pub fn use_browser_keys(&mut self) {
        self.ui.in_browser = true;
    }

    /// Whether a key is one of its commands.
    pub fn takes(&self, stroke: Stroke) -> bool {
        crate::commands::for_stroke(self.tab, stroke).is_some()
    }

    /// Whether letters are now text, and not tools or notes.
    pub fn takes_text(&self) -> bool {
        self.tab == Tab::Code && self.workspace.overlay.is_none()
    }

    pub fn chosen_sprite(&self) -> u8 {
        self.panes.sprites.number()
    }

    pub fn text(&self) -> &str {
        self.workspace.document.text()
    }

    /// Grows with every change to the text.
    pub fn revision(&self) -> u64 {
        self.workspace.document.revision()
    }

    /// Whether the text differs from what was opened or last saved.
    pub fn is_modified(&self) -> bool {
        self.saved != self.text()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.workspace.requests)
    }

    /// Lets one [tick](crate::TICKS_A_SECOND) pass.
    pub fn tick(&mut self) {
        self.workspace.ticks += 1;
        let now = self.workspace.ticks;
        self.dirty |= self
            .workspace
            .message
            .take_if(|message| message.until <= now)
            .is_some();
        self.dirty |= self
            .mouse
            .resting_since
            .is_some_and(|since| now == since + TIP_DELAY);
        self.dirty |= self.panes.get(self.tab).tick(&mut self.workspace);
    }

    /// Brings the picture up to date, and tells whether it had to.
    pub fn redraw(&mut self) -> bool {
        let dirty = std::mem::take(&mut self.dirty);
        if dirty {
            self.draw();
        }
        dirty
    }

    /// The picture as of the last [`Self::redraw`].
    pub fn view(&self) -> View<'_> {
        View {
            second_palette: self.ui.palette,
            ..View::new(self.ui.screen.canvas(), Palette::default())
        }
    }

    /// The answer to [`Request::Paste`].
    pub fn paste(&mut self, text: &str) {
        self.panes.get(self.tab).paste(text, &mut self.workspace);
        self.changed();
    }

    /// Shows a few words in the status line.
    pub fn notify(&mut self, text: &str) {
        self.workspace.say(text);
        self.changed();
    }

    /// Goes to the line of a mistake that a run met, and shows its message and hint.
    pub fn show_problem(&mut self, problem: Problem) {
        self.workspace.problem = Some(problem);
        self.act(Action::ShowProblem);
    }

    /// Makes a game's frame the cover picture, as an edit that can be undone.
    pub fn set_cover(&mut self, picture: &Canvas) -> bool {
        let written = write::label(self.text(), Some(picture));
        let taken = self.workspace.commit(Place::default(), written);
        self.changed();
        taken
    }

    /// Takes the cart with new sprites or colours in it, as an edit that can be undone.
    pub fn take_art(&mut self, text: String, summary: &str) {
        self.act(Action::Show(Tab::Sprites));
        let place = Place {
            tab: Tab::Sprites,
            spot: self.panes.sprites.corner,
        };
        if self.workspace.commit(place, Ok(text)) {
            self.workspace.say(summary);
        }
        self.changed();
    }

    /// The text is now in the file `name`.
    pub fn saved(&mut self, name: &str) {
        self.name = name.into();
        self.saved = self.text().into();
        self.notify(&format!("Saved {name}"));
        if std::mem::take(&mut self.leave_when_saved) {
            self.act(Action::Leave);
        }
    }

    /// Saving did not work, for this reason.
    pub fn save_failed(&mut self, reason: &str) {
        let question = Question::new(
            "The cart was not saved",
            format!("{reason}\n\nYour work is still here."),
        );
        let question = match self.ui.in_browser {
            true => question.choice("Download it", Action::SaveElsewhere),
            false => question
                .choice("Save a copy in my carts folder", Action::SaveCopy)
                .choice("Save it somewhere else", Action::SaveElsewhere),
        };
        self.ask(
            question
                .choice("Try again", Action::Save)
                .choice("Go on editing", Action::Back),
        );
    }

    /// Saving stopped, because another program has written the file.
    pub fn save_conflicts(&mut self) {
        let about = format!(
            "Another program or tab has changed {} since these edits began.",
            self.name
        );
        self.ask(
            Question::new("The file has changed", about)
                .choice("Save mine as a copy in my carts folder", Action::SaveCopy)
                .choice("Overwrite the file with mine", Action::Overwrite)
                .choice("Load the file (Undo brings mine back)", Action::Reload)
                .choice("Go on editing", Action::Back),
        );
    }

    /// The file now holds `text`. Takes it, as an edit that can be undone.
    pub fn reload(&mut self, text: String) {
        self.workspace.commit(Place::default(), Ok(text.clone()));
        self.saved = text;
        self.notify("Loaded the changes made to the file");
    }

    /// Brings back work that was never saved, as an edit that can be undone, and asks whether to
    /// keep it.
    pub fn offer_recovery(&mut self, text: String, file_is_newer: bool) {
        let mut about = format!("These changes to {} were never saved.", self.name);
        if file_is_newer {
            about += " The file has been changed since they were made.";
        }
        self.workspace.commit(Place::default(), Ok(text));
        self.ask(
            Question::new("Unsaved work was found", about)
                .choice("Go on with them", Action::Back)
                .choice("Use the saved file (Redo brings them back)", Action::Undo),
        );
    }

    fn ask(&mut self, question: Question) {
        self.workspace.ask(question);
        self.changed();
    }

    /// Keeps the editor that is showing in step with the text.
    fn changed(&mut self) {
        self.dirty = true;
        let wanted = Some((self.tab, self.revision()));
        if std::mem::take(&mut self.workspace.refused) || self.loaded != wanted {
            self.loaded = wanted;
            self.panes.get(self.tab).load(&mut self.workspace);
        }
    }
}
