//! The application in a page: the page's messages in, and frames out.

use std::mem::take;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use typein_app::{Answer, App, Bundled, Home, Origin, Setup, Surround, settings};
use typein_console::Alarm;
use typein_convert::{Materials, link};
use typein_machine::Key;
use typein_shell::{Device, Pacer, Seats};

use crate::calls::{Call, call};
use crate::message::{Frame, Message, Reply, Shown, Span, Start};
use crate::picture::Pixels;
use crate::platform::Page;
use crate::storage::{HOME, PageStorage};

/// How long to work flat out before showing a frame and looking at the keys.
const FAST_FORWARD_SLICE: Duration = Duration::from_millis(30);

pub struct Player {
    app: App<Page>,
    /// The texts of the bundled carts that this page has.
    bundled: Vec<&'static str>,
    seats: Seats,
    /// The page's time at the pacer's zero, in seconds. `None` after time that was not play.
    pace: Option<(f64, Pacer)>,
    pixels: Pixels,
    sounds: Vec<u8>,
    /// As the page was last told.
    surround: Option<Surround>,
    /// The last input was of use.
    has_taken: bool,
}

fn clock() -> Duration {
    static ZERO: LazyLock<Instant> = LazyLock::new(Instant::now);
    ZERO.elapsed()
}

/// Acts on a message from the page, of which `Start` is the first. Files may follow its one line.
pub fn answer(player: &mut Option<Player>, inbox: &[u8]) -> Vec<u8> {
    let mut parts = inbox.splitn(2, |&byte| byte == b'\n');
    let (message, files) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    );
    let shown = match (serde_json::from_slice(message), &mut *player) {
        (Ok(Message::Start(start)), _) => {
            *player = Some(Player::start(*start));
            None
        }
        (Ok(message), Some(player)) => player.act(message, files),
        (Err(error), Some(player)) => {
            player.app.tell(&format!("A message was lost: {error}"));
            None
        }
        (_, None) => None,
    };
    let reply = player.as_mut().map(|player| Reply {
        shown,
        asks: take(&mut player.app.platform.asks),
        has_taken: take(&mut player.has_taken),
        has_write: player.app.platform.write.is_some(),
        is_at_risk: player.app.is_at_risk(),
    });
    serde_json::to_vec(&reply).unwrap_or_default()
}

impl Player {
    fn start(start: Start) -> Self {
        let carts = start
            .contents
            .carts
            .into_iter()
            .map(|(name, text)| Bundled {
                name: name.leak(),
                text: text.leak(),
            });
        let carts: &[Bundled] = carts.collect::<Vec<_>>().leak();
        let mut bundled: Vec<_> = carts.iter().map(|cart| cart.text).collect();
        let own = start.contents.game.iter().filter(|game| game.is_bundled);
        bundled.extend(own.map(|game| &*game.text.clone().leak()));
        let setup = Setup {
            home: Home {
                storage: Arc::new(PageStorage {
                    is_framed: start.is_framed,
                }),
                folder: HOME.into(),
            },
            notation: &settings::JSON,
            bundled: carts,
            spare_folders: Vec::new(),
            address: Some(start.address.clone()),
            alarm: Alarm::polling(clock),
            clock,
            seed: start.seed.into(),
        };
        let mut app = App::new(Page::default(), setup);
        app.assume_fullscreen(start.fullscreen);
        let game = (start.contents.game).map(|game| Origin::Page(game.into(), start.address));
        match link::find(&start.fragment)
            .map(|link| Origin::link(&link))
            .or(game)
        {
            Some(origin) => app.feature(origin, start.plays),
            None => app.show_menu(),
        }
        Self {
            app,
            bundled,
            seats: Seats::default(),
            pace: None,
            pixels: Pixels::default(),
            sounds: Vec::new(),
            surround: None,
            has_taken: false,
        }
    }

    fn act(&mut self, message: Message, mut files: &[u8]) -> Option<Shown> {
        match message {
            Message::Frame(frame) => return Some(self.frame(&frame)),
            Message::Input(input) => {
                for event in input.events(&mut self.seats) {
                    self.has_taken |= self.app.takes(event);
                    self.app.event(event);
                }
            }
            Message::Finger => self.app.devices().in_hand = Device::Pad,
            Message::Layout(keys) => {
                for (code, printed) in keys {
                    let known = Key::from_web_name(&code).zip(printed.parse().ok());
                    (known.into_iter())
                        .for_each(|(key, printed)| self.app.devices().layout.learn(key, printed));
                }
            }
            Message::Button(button) => self.app.obey(button.command()),
            Message::Open(names) => {
                let given = names.into_iter().filter_map(|(name, length)| {
                    Some(Origin::Given(name, files.split_off(..length)?.into()))
                });
                self.app.open(given.collect());
            }
            Message::Pasted(text) => self.hear(Some(Answer::Pasted(Ok(text)))),
            Message::Write => {
                let written = self.app.platform.write.take().map(|job| job());
                self.hear(written);
            }
            Message::Notify(message) => self.app.tell(&message),
            Message::Fullscreen(fills) => {
                // The browser has kept the Esc that ended it.
                if self.app.settings().fullscreen && !fills {
                    self.app.pause();
                }
                self.app.assume_fullscreen(fills);
            }
            Message::Hidden => {
                self.app.hide();
                self.pace = None;
            }
            Message::Start(_) => {}
        }
        None
    }

    fn hear(&mut self, answer: Option<Answer>) {
        self.app.platform.answers.extend(answer);
        self.app.serve();
    }

    /// A page has one thread, so the game waits for an export, and does not make up that time.
    fn export(&mut self) {
        let materials = Materials {
            alarm: &Alarm::polling(clock),
            page: &|| {
                String::from_utf8_lossy(&call(Call::Page, "", &[]).unwrap_or_default()).into()
            },
            program: &|| Err(std::io::ErrorKind::Unsupported.into()),
            is_bundled: &|text| self.bundled.contains(&text),
        };
        for job in take(&mut self.app.platform.exports) {
            self.app.platform.answers.push_back(job(&materials));
            self.pace = None;
        }
    }

    fn frame(&mut self, frame: &Frame) -> Shown {
        self.app.platform.is_audible = frame.audible;
        // Not until a frame has said that it is being made.
        if take(&mut self.app.platform.has_shown_exports) {
            self.export();
        } else {
            self.play_until(frame.time / 1000.0);
        }
        let surround = Some(self.app.surround());
        let has_changed = surround != self.surround;
        self.surround = surround;
        let page = &mut self.app.platform;
        page.has_shown_exports = !page.exports.is_empty();
        self.sounds = take(&mut page.sounds);
        Shown {
            sounds: Span::of(&self.sounds),
            log: take(&mut page.log),
            errors: take(&mut page.errors),
            warnings: take(&mut page.warnings),
            picture: self.pixels.follow(&self.app.view(), frame.scale),
            surround: self.surround.clone().filter(|_| has_changed),
            sign: self.app.sign(),
            fullscreen: self.app.settings().fullscreen,
        }
    }

    fn play_until(&mut self, time: f64) {
        let start = clock();
        while self.app.fast_forward() && clock() - start < FAST_FORWARD_SLICE {}
        if self.app.take_stall() {
            self.pace = None;
        }
        let (zero, pacer) = self.pace.get_or_insert((time, Pacer::default()));
        let time = Duration::try_from_secs_f64(time - *zero).unwrap_or_default();
        pacer.run(time, clock, |behind| self.app.tick(behind));
    }
}
