//! A host with its carts in memory.

use typein_cart::Cover;
use typein_console::{Alarm, Replay};
use typein_machine::{Button, Event, Key, MouseButton, Stroke};
use typein_shell::{Cartridge, Features, Health, Listing, Request, Settings, Shell};

use crate::support;

pub struct Host {
    pub shell: Shell,
    carts: Vec<String>,
    playing: usize,
    pub log: String,
    /// Those that it does not carry out.
    pub requests: Vec<Request>,
}

pub fn cartridge(source: &str) -> Cartridge {
    Cartridge {
        name: "games/my.cart".into(),
        source: Ok(source.into()),
        script: Replay::default(),
    }
}

impl Host {
    pub fn with_menu(carts: &[String]) -> Self {
        let features = Features {
            menu: true,
            window: true,
            ..Features::default()
        };
        let mut shell = Shell::new(Settings::default(), features, Alarm::default());
        let listing = |(index, text): (usize, &String)| Listing {
            id: index.to_string(),
            file: format!("{index}.cart"),
            cover: Cover::parse_lenient(text).0,
            health: typein_advice::check_syntax(text)
                .map_or_else(Health::Broken, |()| Health::Fine),
        };
        shell.stock(carts.iter().enumerate().map(listing).collect());
        Self {
            shell,
            carts: carts.into(),
            playing: 0,
            log: String::new(),
            requests: Vec::new(),
        }
    }

    pub fn playing(source: &str) -> Self {
        let mut host = Self::with_menu(&[source.into()]);
        host.shell.start(cartridge(source));
        host
    }

    pub fn tick(&mut self, behind: u32) {
        self.shell.tick(behind);
        for request in self.shell.take_requests() {
            match request {
                Request::Open(id) => {
                    self.playing = id.parse().unwrap();
                    self.shell.start(cartridge(&self.carts[self.playing]));
                }
                Request::Restart => self.shell.start(cartridge(&self.carts[self.playing])),
                Request::Log(lines) => self.log += &lines,
                other => self.requests.push(other),
            }
        }
    }

    /// Gives what was logged meanwhile.
    pub fn wait(&mut self, ticks: u32) -> String {
        (0..ticks).for_each(|_| self.tick(0));
        std::mem::take(&mut self.log).replace('\t', " ")
    }

    pub fn key(&mut self, name: &str, down: bool) {
        let key = Key::from_name(name).unwrap();
        self.shell.event(Event::Key { key, down });
        if down {
            self.shell.event(Event::Stroke(Stroke {
                key,
                ctrl: false,
                shift: false,
                alt: false,
            }));
            name.chars()
                .filter(|_| name.len() == 1)
                .for_each(|letter| self.shell.event(Event::Text(letter)));
        }
    }

    /// Taps each of these keys, with no time in between.
    pub fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.key(name, true);
            self.key(name, false);
        }
    }

    pub fn pad(&mut self, buttons: &[Button]) {
        for (&button, down) in buttons
            .iter()
            .flat_map(|button| [(button, true), (button, false)])
        {
            self.shell.event(Event::Pad {
                player: 0,
                button,
                down,
            });
        }
    }

    pub fn click(&mut self, x: i64, y: i64) {
        self.shell.event(Event::Pointer((x, y).into()));
        [true, false].into_iter().for_each(|down| {
            self.shell.event(Event::Mouse {
                button: MouseButton::Left,
                down,
            })
        });
    }

    pub fn selected(&self) -> Option<&str> {
        self.shell.selected().map(Listing::title)
    }

    #[track_caller]
    pub fn looks_like(&mut self, name: &str) {
        let golden = support::project(&format!("tests/goldens/shell/{name}.png"));
        support::assert_golden(&support::picture(&self.shell.view(), 1), &golden);
    }
}
