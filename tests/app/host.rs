//! One window of the application, with made-up keys and time.

use std::path::{Path, PathBuf};

use typein_app::memory::{MemoryPlatform, MemoryStorage};
use typein_app::{App, Bundled, Origin, Plan, Setup, Storage};
use typein_machine::{Button, Event, Key, MouseButton, Press};
use typein_shell::MenuEntry;

use crate::support;

/// Where [`Host::playing`] puts its cart.
pub const CART: &str = "/games/my.cart";
/// Long enough for a write, a look at a file, or the circle.
pub const A_WHILE: u32 = 50;

pub struct Host {
    pub app: App<MemoryPlatform>,
    pub storage: MemoryStorage,
}

impl Host {
    pub fn new(storage: &MemoryStorage, adjust: impl FnOnce(&mut Setup)) -> Self {
        let mut setup = MemoryPlatform::setup(storage);
        adjust(&mut setup);
        Self {
            app: App::new(MemoryPlatform::default(), setup),
            storage: storage.clone(),
        }
    }

    /// As `typein` starts.
    pub fn at_menu(storage: &MemoryStorage) -> Self {
        let mut host = Self::new(storage, |_| {});
        host.app.show_menu();
        host
    }

    /// With these as the bundled carts, each named for its number.
    pub fn with_menu(carts: &[String]) -> Self {
        let bundled = carts.iter().enumerate().map(|(number, text)| Bundled {
            name: number.to_string().leak(),
            text: text.clone().leak(),
        });
        let bundled = Vec::from_iter(bundled).leak();
        let mut host = Self::new(&MemoryStorage::default(), |setup| setup.bundled = bundled);
        host.app.show_menu();
        host.wait(10);
        host
    }

    /// As `typein PATH` starts.
    pub fn running(storage: &MemoryStorage, path: &str) -> Self {
        let plan = Plan {
            is_last: true,
            ..Plan::default()
        };
        Self::following(storage, path, plan)
    }

    pub fn following(storage: &MemoryStorage, path: &str, plan: Plan) -> Self {
        let mut host = Self::new(storage, |_| {});
        host.app.play(Origin::File(path.into()), plan);
        host
    }

    pub fn playing(source: &str) -> Self {
        Self::running(&storage_with(CART, source), CART)
    }

    /// As `typein edit PATH` starts.
    pub fn editing(storage: &MemoryStorage, path: &str) -> Self {
        let mut host = Self::new(storage, |_| {});
        host.app.edit(&Origin::File(path.into())).unwrap();
        host
    }

    /// Runs jobs until there are none, with no time passing.
    pub fn settle(&mut self) {
        while self.app.platform.work() {
            self.app.serve();
        }
    }

    /// Gives what was logged meanwhile.
    pub fn wait(&mut self, ticks: u32) -> String {
        for _ in 0..ticks {
            while self.app.fast_forward() {}
            self.app.tick(0);
            self.settle();
        }
        std::mem::take(&mut self.app.platform.log).replace('\t', " ")
    }

    /// Closes the window, which must then end with no question and nothing amiss.
    #[track_caller]
    pub fn close(mut self) {
        self.app.close();
        self.settle();
        assert!(self.app.has_quit(), "{}", self.reports());
        self.app.finish().unwrap();
    }

    /// A key such as `z`, `escape` or `ctrl+s`.
    pub fn key(&mut self, keys: &str, down: bool) {
        let name = keys.rsplit('+').next().unwrap();
        let key = Some(Key::from_name(name).unwrap());
        let press = Press {
            physical: key,
            logical: key,
            text: if name.len() == 1 { name } else { "" },
            down,
            repeat: false,
            ctrl: keys.contains("ctrl+"),
            shift: false,
            alt: keys.contains("alt+"),
            is_mac: false,
        };
        press
            .events()
            .into_iter()
            .for_each(|event| self.app.event(event));
    }

    /// Taps each of these keys, with no time in between.
    pub fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.key(name, true);
            self.key(name, false);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars()
            .for_each(|character| self.app.event(Event::Text(character)));
    }

    pub fn pad(&mut self, buttons: &[Button]) {
        for &button in buttons {
            for down in [true, false] {
                let player = 0;
                self.app.event(Event::Pad {
                    player,
                    button,
                    down,
                });
            }
        }
    }

    pub fn click(&mut self, x: i64, y: i64) {
        self.app.event(Event::Pointer((x, y).into()));
        for down in [true, false] {
            let button = MouseButton::Left;
            self.app.event(Event::Mouse { button, down });
        }
    }

    pub fn selected(&self) -> Option<&str> {
        self.app.selected().map(MenuEntry::title)
    }

    pub fn reports(&self) -> &str {
        &self.app.platform.reports
    }

    pub fn file(&self, path: impl AsRef<Path>) -> String {
        text_of(&self.storage, path)
    }

    #[track_caller]
    pub fn looks_like(&mut self, name: &str) {
        let golden = support::project(&format!("tests/goldens/app/{name}.png"));
        support::assert_golden(&support::picture(&self.app.view(), 1), &golden);
    }
}

pub fn storage_with(path: &str, contents: impl AsRef<[u8]>) -> MemoryStorage {
    let storage = MemoryStorage::default();
    storage.put(path, contents);
    storage
}

/// Empty if the file is not there.
pub fn text_of(storage: &MemoryStorage, path: impl AsRef<Path>) -> String {
    String::from_utf8(storage.get(path).unwrap_or_default()).unwrap()
}

pub fn files_in(storage: &MemoryStorage, folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut files = storage.list(Path::new(folder));
    files.retain(|file| file.extension().unwrap() == extension);
    files
}

pub fn texts_in(storage: &MemoryStorage, folder: &str, extension: &str) -> Vec<String> {
    let files = files_in(storage, folder, extension);
    files.iter().map(|file| text_of(storage, file)).collect()
}

/// Plays a cart for a moment in a window of its own, and gives what it logged.
#[track_caller]
pub fn visit(storage: &MemoryStorage, path: &str) -> String {
    let mut host = Host::running(storage, path);
    let log = host.wait(2);
    host.close();
    log
}
