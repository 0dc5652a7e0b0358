//! Three windows on one storage, with writes failing and windows dying at random points. Whatever a
//! window has reported as saved must stay, until someone who has seen it replaces it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use typein_app::memory::MemoryStorage;
use typein_app::{Command, Mode, Storage};
use typein_console::{Datum, SavedData};

use crate::host::{Host, text_of, texts_in};

/// `TYPEIN_SEEDS` asks for more.
const SEEDS: u64 = 12;
const MOVES: u32 = 1500;
const KEYS: u32 = 3;
const GAME: &str = "/game.cart";
const SETTINGS: &str = "/home/settings.toml";
/// `2;` reads key 2, and `2=7;` writes it. Each value is written once in all.
const CART: &str = "for key = 0, 2 do log('read', key, dget(key, 0)) end
    function _update()
      for key, value in typed():gmatch('(%d)=?(%d*);') do
        key, value = tonumber(key), tonumber(value)
        if value then dset(key, value) log('wrote', key, value) else log('read', key, dget(key, 0)) end
      end
    end";

/// When writes fail.
#[derive(Default)]
struct Disk {
    in_a_hundred: u32,
    /// The window dies after so many more.
    lives: Option<u32>,
}

struct Window {
    host: Host,
    /// The values that its cart has read or written, or that its player has overruled.
    seen: BTreeSet<u32>,
    /// By key, what its cart last wrote, unless its player gave that up.
    written: BTreeMap<u32, u32>,
    /// Words typed in its editors, and the scale that it set, not yet reported as saved.
    typed: Vec<String>,
    scale: Option<u32>,
}

struct Model {
    random: Rng,
    storage: MemoryStorage,
    disk: Arc<Mutex<Disk>>,
    windows: Vec<Window>,
    next: u32,
    stored: BTreeMap<u32, u32>,
    ever_stored: BTreeSet<u32>,
    safe_words: Vec<String>,
    safe_scale: Option<u32>,
    /// How often each thing of interest has happened.
    counts: BTreeMap<&'static str, u32>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let (storage, disk) = (
            MemoryStorage::default(),
            Arc::new(Mutex::new(Disk::default())),
        );
        storage.put(GAME, CART);
        storage.put(SETTINGS, "# Mine\n");
        storage.put("/work.cart", "");
        let (own, state, mut luck) = (storage.clone(), Arc::clone(&disk), Rng::with_seed(!seed));
        storage.fail(move |path| {
            if path.starts_with("/home/saves") || path == Path::new(SETTINGS) {
                assert!(
                    own.try_lock(Path::new("/home/.lock")).unwrap().is_none(),
                    "no lock"
                );
            }
            let mut disk = state.lock().unwrap();
            let is_dead = disk.lives == Some(0);
            disk.lives = disk.lives.map(|lives| lives.saturating_sub(1));
            is_dead || luck.u32(..100) < disk.in_a_hundred
        });
        Self {
            random: Rng::with_seed(seed),
            windows: (0..3).map(|index| Self::open(&storage, index)).collect(),
            storage,
            disk,
            next: 0,
            stored: BTreeMap::new(),
            ever_stored: BTreeSet::new(),
            safe_words: Vec::new(),
            safe_scale: None,
            counts: BTreeMap::new(),
        }
    }

    /// Windows 0 and 1 play one cart, and each changes a setting. Window 2 edits another.
    fn open(storage: &MemoryStorage, index: usize) -> Window {
        let mut host = match index {
            2 => Host::editing(storage, "/work.cart"),
            _ => Host::running(storage, GAME),
        };
        if index == 2 {
            // It goes on with whatever work was recovered.
            host.tap("enter");
        }
        Window {
            host,
            seen: BTreeSet::new(),
            written: BTreeMap::new(),
            typed: Vec::new(),
            scale: None,
        }
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn make_a_move(&mut self) {
        let index = self.random.usize(..self.windows.len());
        match self.random.u32(..100) {
            0..30 => self.pass_time(index),
            30..55 => self.work(index),
            55..94 => self.act(index),
            94..97 => {
                self.disk.lock().unwrap().in_a_hundred = [0, 0, 30, 100][self.random.usize(..4)]
            }
            97..99 => self.kill(index),
            _ => self.close(index),
        }
        self.hear(index);
        self.check_files();
    }

    fn pass_time(&mut self, index: usize) {
        for _ in 0..self.random.u32(1..30) {
            self.windows[index].host.app.tick(0);
        }
    }

    /// Runs a window's job, whose answer it hears only at its next tick or key.
    fn work(&mut self, index: usize) {
        self.hear(index);
        self.windows[index].host.app.platform.work();
        let files = texts_in(&self.storage, "/home/saves", "json");
        assert!(files.len() <= 1, "one cart has two saves");
        let data = files
            .first()
            .map(|text| SavedData::from_json(text).unwrap())
            .unwrap_or_default();
        for key in 0..KEYS {
            let value = data.get(&Datum::Number(f64::from(key).to_bits()));
            let value = value.map_or(0, |value| value.to_string().parse().unwrap());
            let old = self.stored.insert(key, value).unwrap_or(0);
            if value != old {
                let seen = &self.windows[index].seen;
                assert!(
                    value > 0 && seen.contains(&old),
                    "{value} replaced {old} unseen"
                );
                assert!(self.ever_stored.insert(value), "{value} came back");
                self.count("values stored");
            }
        }
    }

    fn act(&mut self, index: usize) {
        self.next += 1;
        let (key, choice) = (self.random.u32(..KEYS), self.random.u32(..10));
        let window = &mut self.windows[index];
        match (window.host.app.mode(), choice) {
            (Mode::Question, _) => self.answer(index, choice < 5),
            (Mode::Editing, 0..2) => {
                window.host.tap("ctrl+s");
                if window.host.app.title().contains('*') {
                    window.host.tap("escape");
                } else {
                    self.safe_words.append(&mut window.typed);
                }
            }
            (Mode::Editing, _) => {
                window.typed.push(format!("({}) ", self.next));
                window.host.type_text(window.typed.last().unwrap());
            }
            (Mode::Playing, 0) if index == 0 => {
                window
                    .host
                    .app
                    .perform(Command::Scale([1, -1][key as usize % 2]));
                window.scale = Some(window.host.app.settings().scale);
                self.safe_scale = None;
            }
            (Mode::Playing, 0) => window
                .host
                .app
                .perform(Command::Volume([1, -1][key as usize % 2])),
            (Mode::Playing, 1) => window.host.app.perform(Command::RunAgain),
            (Mode::Playing, 2..6) => window.host.type_text(&format!("{key};")),
            (Mode::Playing, _) => window.host.type_text(&format!("{key}={};", self.next)),
            _ => {}
        }
        self.windows[index].host.app.tick(0);
    }

    /// The player has the stored values in front of them only once the window has caught up.
    fn answer(&mut self, index: usize, keeps_mine: bool) {
        for _ in 0..60 {
            self.windows[index].host.app.tick(0);
            self.work(index);
        }
        let window = &mut self.windows[index];
        if window.host.app.mode() != Mode::Question {
            return;
        }
        if keeps_mine {
            window.seen.extend(self.stored.values());
        } else {
            window.written.clear();
        }
        window.host.app.perform(Command::Keep {
            mine: keeps_mine,
            for_all: true,
        });
        self.count("disputes");
    }

    /// Before its job, in the middle of it, or before it has heard the answer.
    fn kill(&mut self, index: usize) {
        self.disk.lock().unwrap().lives = Some(self.random.u32(..3));
        self.work(index);
        self.disk.lock().unwrap().lives = None;
        self.reopen(index);
        self.count("deaths");
    }

    fn close(&mut self, index: usize) {
        self.windows[index].host.app.close();
        while self.windows[index].host.app.is_busy() {
            self.work(index);
            self.windows[index].host.app.serve();
        }
        if self.windows[index].host.app.has_quit() {
            self.hold_to_report(index);
            self.reopen(index);
            self.count("closings");
        } else {
            self.windows[index].host.app.perform(Command::GoBack);
            self.count("questions at closing");
        }
    }

    fn reopen(&mut self, index: usize) {
        drop(self.windows.remove(index));
        self.windows.insert(index, Self::open(&self.storage, index));
    }

    /// Notes what a window's cart has logged, and whether the window says that all is saved.
    fn hear(&mut self, index: usize) {
        let window = &mut self.windows[index];
        window.host.app.platform.reports.clear();
        for line in window.host.wait(0).lines() {
            let words: Vec<_> = line.split(' ').collect();
            let [key, value] = [words[1], words[2]].map(|word| word.parse().unwrap());
            window.seen.insert(value);
            if words[0] == "wrote" {
                window.written.insert(key, value);
            }
        }
        if window.host.app.is_settled() {
            self.safe_scale = window.scale.take().or(self.safe_scale);
            self.hold_to_report(index);
        }
    }

    fn hold_to_report(&mut self, index: usize) {
        let window = &mut self.windows[index];
        for value in std::mem::take(&mut window.written).values() {
            assert!(self.ever_stored.contains(value), "{value} was never stored");
        }
        self.safe_words.append(&mut window.typed);
    }

    fn check_files(&self) {
        let settings = text_of(&self.storage, SETTINGS);
        assert!(settings.contains("# Mine\n"));
        let is_kept = |scale| settings.contains(&format!("scale = {scale}\n")) || scale == 4;
        assert!(
            self.safe_scale.is_none_or(is_kept),
            "{:?} in {settings}",
            self.safe_scale
        );
        let copies = texts_in(&self.storage, "/home/recovery", "cart").concat();
        let work = copies + &text_of(&self.storage, "/work.cart");
        let kept: BTreeSet<_> = work.split(['(', ')']).collect();
        for word in &self.safe_words {
            assert!(
                kept.contains(word.trim_matches(['(', ')', ' '])),
                "{word} is lost"
            );
        }
    }
}

#[test]
fn nothing_that_was_reported_saved_is_lost() {
    let seeds = std::env::var("TYPEIN_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    let mut counts = BTreeMap::<_, u32>::new();
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut model = Model::new(seed);
        (0..MOVES).for_each(|_| model.make_a_move());
        model
            .counts
            .insert("words kept", model.safe_words.len() as u32);
        model
            .counts
            .iter()
            .for_each(|(what, count)| *counts.entry(*what).or_default() += count);
    }
    println!("{counts:?}");
    assert!(
        counts.len() == 6 && counts.values().all(|&count| count >= 50),
        "{counts:?}"
    );
}
