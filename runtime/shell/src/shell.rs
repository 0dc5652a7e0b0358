//! Which screen is showing, and what the player's input does there.

mod choices;
mod picture;

use typein_console::{Alarm, Fault, Output, Run, SavedData};
use typein_machine::sound::SoundCommand;
use typein_machine::{Event, HEIGHT, Screen, Stroke, Transition, WIDTH, Wipe};

use crate::devices::Devices;
use crate::game::{Cartridge, Game};
use crate::menu::{Listing, Menu};
use crate::nav::{Nav, Navigator};
use crate::options::{Item, Options};
use crate::rebinding::Rebinding;
use crate::{Bindings, Settings};

const TRANSITION_TICKS: u32 = 36;
/// How long a player may go on firing before they see that the game has failed.
const STARTLED_TICKS: u32 = 60;

/// What the shell needs its host to do.
#[derive(Debug)]
pub enum Request {
    /// Call [`Shell::start`] with the cart that has this id.
    Open(String),
    /// Call [`Shell::start`] with the same cart again.
    Restart,
    /// The cart called `quit()`.
    Ended,
    /// The cart has been taken out, and the menu is showing. Here is how its last run went.
    Left(Option<Box<typein_console::Replay>>),
    Failed(Fault),
    Save(SavedData),
    Log(String),
    Sound(SoundCommand),
    /// The player has changed the [`Settings`].
    Settings,
    /// One of the host's own items was chosen, by its label.
    Chosen(&'static str),
    /// A key that the host handles was clicked in a footer.
    Stroke(Stroke),
    Quit,
}

/// The parts of the shell that differ from host to host.
#[derive(Clone, Debug, Default)]
pub struct Features {
    /// Without a menu, the shell plays one cart, and has no editor.
    pub menu: bool,
    /// Scale and Quit are offered.
    pub window: bool,
    /// More items for the panel over the menu, and for the one over a game.
    pub menu_items: Vec<&'static str>,
    pub pause_items: Vec<&'static str>,
}

/// What happens when the circle has closed.
enum Destination {
    Cart(String),
    Restart,
    Menu,
}

pub struct Shell {
    pub settings: Settings,
    features: Features,
    alarm: Alarm,
    devices: Devices,
    navigator: Navigator,
    menu: Menu,
    /// The menu shows when there is none.
    game: Option<Game>,
    options: Option<Options>,
    rebinding: Option<Rebinding>,
    transition: Option<(Transition, Option<Destination>)>,
    /// Ticks for which the game's buttons do not yet leave the error screen.
    startled: u32,
    /// A message, and the ticks that it has left.
    toast: Option<(String, u32)>,
    /// Lines in the top left corner of a game.
    pub readout: Option<String>,
    requests: Vec<Request>,
    screen: Screen,
}

impl Shell {
    pub fn new(settings: Settings, features: Features, alarm: Alarm) -> Self {
        Self {
            requests: vec![Request::Sound(SoundCommand::Volume(settings.gain()))],
            settings,
            features,
            alarm,
            devices: Devices::default(),
            navigator: Navigator::default(),
            menu: Menu::default(),
            game: None,
            options: None,
            rebinding: None,
            transition: None,
            startled: 0,
            toast: None,
            readout: None,
            screen: Screen::new(WIDTH, HEIGHT),
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Replaces the menu's carts. It goes to `settings.place`.
    pub fn stock(&mut self, listings: Vec<Listing>) {
        self.menu.stock(listings, &self.settings.place);
    }

    /// The cart that the menu is on, if the menu is showing.
    pub fn selected(&self) -> Option<&Listing> {
        self.menu.selected().filter(|_| self.game.is_none())
    }

    /// A cart in view whose health, and cover picture, the host should fill in.
    pub fn unexamined(&mut self) -> Option<&mut Listing> {
        self.menu.unexamined().filter(|_| self.game.is_none())
    }

    /// The cart's run, even if it is paused or has failed.
    pub fn run(&self) -> Option<&Run> {
        self.game.as_ref()?.run.as_ref()
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        self.game.as_mut()?.run.as_mut()
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.game.as_ref()?.fault.as_ref()
    }

    /// Closes the circle, and then asks for the cart with this id.
    pub fn open(&mut self, id: String) {
        self.travel(Destination::Cart(id));
    }

    /// Closes the circle, and opens it on the menu.
    pub fn leave(&mut self) {
        self.travel(Destination::Menu);
    }

    /// Plays a cart at once.
    pub fn start(&mut self, cartridge: Cartridge) {
        // Dropped first, so that two carts' memory is never held together.
        self.game = None;
        self.game = Some(Game::start(cartridge, &self.alarm));
        self.begin_play();
    }

    /// Plays a changed cart at once, and offers to bring it to the same moment of play.
    pub fn reload(&mut self, cartridge: Cartridge) {
        let Some(game) = self.game.take() else {
            return self.start(cartridge);
        };
        let game = self.game.insert(game.reload(cartridge, &self.alarm));
        // Brief, since it covers a part of the picture that has just been changed.
        self.toast = game.is_running().then(|| match game.has_earlier_play() {
            true => ("Reloaded. F7 replays your moves.".into(), 75),
            false => ("Reloaded.".into(), 30),
        });
        self.begin_play();
    }

    /// Takes the cart out at once.
    pub fn eject(&mut self) {
        let record = self
            .game
            .take()
            .and_then(|game| Some(Box::new(game.run?.record().clone())));
        (self.options, self.rebinding) = (None, None);
        self.requests
            .extend([Request::Sound(SoundCommand::StopAll), Request::Left(record)]);
    }

    /// Opens the pause screen, if a game is running.
    pub fn pause(&mut self) {
        if self.is_playing() {
            let Features {
                menu,
                window,
                pause_items,
                ..
            } = &self.features;
            let last = if *menu {
                Some(Item::Menu)
            } else {
                window.then_some(Item::Quit)
            };
            let items = self.items(&[Item::Resume, Item::Restart], pause_items, last);
            self.open_panel("Paused", items);
            self.requests
                .push(Request::Sound(SoundCommand::Pause(true)));
        }
    }

    /// Opens a panel of the host's own items, over the menu or a game, which it pauses.
    pub fn offer(&mut self, title: &'static str, labels: &[&'static str]) {
        self.pause();
        self.open_panel(title, labels.iter().copied().map(Item::Host).collect());
    }

    /// Shows a message for about as long as it takes to read.
    pub fn notify(&mut self, message: impl Into<String>) {
        let message = message.into();
        let ticks = 120 + 3 * message.len().min(120) as u32;
        self.toast = Some((message, ticks));
    }

    /// Whether a cart has the player's input.
    pub fn is_playing(&self) -> bool {
        self.options.is_none() && self.game.as_ref().is_some_and(Game::is_running)
    }

    pub fn event(&mut self, event: Event) {
        self.devices.event(event);
        let before = self.settings.clone();
        let is_typing = self.game.is_none() && self.options.is_none();
        let nav = self.navigator.event(
            event,
            self.devices.pointer(),
            (!is_typing).then_some(&before.keys),
        );
        let (is_leaving, is_playing) = (self.is_leaving(), self.is_playing());
        let is_startled = self.startled > 0 && self.fault().is_some();
        match (event, &mut self.rebinding) {
            (Event::Stroke(Stroke { key, alt, .. }), _)
                if key.name() == "f11" || (alt && key.name() == "enter") =>
            {
                self.settings.fullscreen ^= true;
                // That Enter was not meant for the cart.
                self.devices.settle(&self.settings.keys);
            }
            (Event::Key { key, down }, Some(rebinding))
                if rebinding.is_listening() && !Bindings::is_reserved(key) =>
            {
                rebinding.hear(key, down, &mut self.settings.keys);
            }
            _ if is_leaving => {}
            (Event::Key { .. } | Event::Pad { .. }, _) if is_startled => {}
            (Event::Stroke(stroke), _) if stroke.key.name() == "f7" => self.rerun(),
            (Event::Start | Event::Stroke(_), _) if nav == Some(Nav::Back) && is_playing => {
                self.pause()
            }
            _ => nav.into_iter().for_each(|nav| self.navigate(nav)),
        }
        self.note_settings(&before);
    }

    /// A sixtieth of a second, with `behind` more to follow before anything is shown.
    pub fn tick(&mut self, behind: u32) {
        if let Some(nav) = self.navigator.tick().filter(|_| !self.is_leaving()) {
            let before = self.settings.clone();
            self.navigate(nav);
            self.note_settings(&before);
        }
        if self.is_playing() && !self.is_leaving() && !self.is_hurrying() {
            let (devices, keys) = (&mut self.devices, &self.settings.keys);
            let output = self
                .game
                .as_mut()
                .map(|game| game.tick(behind, |shared| devices.sample(keys, shared)));
            self.pass_on(output.unwrap_or_default());
        }
        self.step_transition();
        self.startled = self.startled.saturating_sub(1);
        self.toast = self
            .toast
            .take()
            .and_then(|(message, ticks)| Some((message, ticks.checked_sub(1)?)));
    }

    /// Whether the host should call [`Self::hurry`] as often as it can.
    pub fn is_hurrying(&self) -> bool {
        self.options.is_none() && self.game.as_ref().is_some_and(Game::is_hurrying)
    }

    /// One step of playing earlier inputs against a reloaded cart.
    pub fn hurry(&mut self) {
        let Some(game) = &mut self.game else { return };
        let output = game.hurry();
        if game.is_running() && !game.is_hurrying() && !game.saves() {
            self.notify("Your saved data is kept as it was: this run will not save.");
        }
        self.devices.settle(&self.settings.keys);
        self.pass_on(output);
    }

    fn open_panel(&mut self, title: &'static str, items: Vec<Item>) {
        self.options = Some(Options::new(title, items));
        // An old message would hide its last rows.
        (self.rebinding, self.toast) = (None, None);
    }

    fn rerun(&mut self) {
        if let Some(game) = self.game.as_mut().filter(|game| game.can_rerun()) {
            game.rerun(&self.alarm);
            self.toast = None;
            self.begin_play();
        }
    }

    fn begin_play(&mut self) {
        (self.options, self.rebinding) = (None, None);
        self.devices.settle(&self.settings.keys);
        self.requests.push(Request::Sound(SoundCommand::StopAll));
        self.requests
            .extend(self.fault().cloned().map(Request::Failed));
    }

    fn pass_on(&mut self, output: Output) {
        self.requests
            .extend(output.sounds.into_iter().map(Request::Sound));
        self.requests
            .extend((!output.log.is_empty()).then_some(Request::Log(output.log)));
        let Some(console) = self
            .game
            .as_ref()
            .and_then(|game| game.run.as_ref())
            .map(Run::console)
        else {
            return;
        };
        self.requests
            .extend(output.saved_changed.then(|| Request::Save(console.saved())));
        self.requests
            .extend(console.has_quit().then_some(Request::Ended));
        if let Some(fault) = self.fault().cloned() {
            self.startled = STARTLED_TICKS;
            self.requests.extend([
                Request::Sound(SoundCommand::StopAll),
                Request::Failed(fault),
            ]);
        }
    }

    fn travel(&mut self, destination: Destination) {
        self.transition = Some((
            Transition::new(Wipe::CENTERED, TRANSITION_TICKS),
            Some(destination),
        ));
    }

    fn is_leaving(&self) -> bool {
        matches!(self.transition, Some((_, Some(_))))
    }

    fn step_transition(&mut self) {
        let Some((transition, destination)) = &mut self.transition else {
            return;
        };
        transition.step();
        let arrived = destination.take_if(|_| transition.is_shut());
        self.transition
            .take_if(|(transition, _)| transition.is_over());
        match arrived {
            Some(Destination::Cart(id)) => self.requests.push(Request::Open(id)),
            Some(Destination::Restart) => self.requests.push(Request::Restart),
            Some(Destination::Menu) => self.eject(),
            None => {}
        }
    }
}
