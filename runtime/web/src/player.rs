//! The application in a page: the page's messages in, and frames out.

use std::cell::Cell;
use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use typein_app::{App, Home, Origin, Plan, Setup, settings};
use typein_cart::Problem;
use typein_console::Alarm;
use typein_machine::MAX_FPS;
use typein_shell::{Pacer, Seats};

use crate::message::{Frame, Message, Reply, Shown, Span, Start};
use crate::platform::Page;
use crate::storage::PageStorage;

pub struct Player {
    app: App<Page>,
    seats: Seats,
    /// The page's time at the pacer's zero, in seconds. `None` after time that was not play.
    pace: Option<(f64, Pacer)>,
    pixels: Vec<[u8; 4]>,
    sounds: Vec<u8>,
}

/// Acts on a message from the page, of which `Start` is the first.
pub fn answer(player: &mut Option<Player>, message: &[u8]) -> Vec<u8> {
    let shown = match (serde_json::from_slice(message), &mut *player) {
        (Ok(Message::Start(start)), _) => {
            *player = Some(Player::start(start));
            None
        }
        (Ok(message), Some(player)) => player.act(message),
        (Err(error), Some(player)) => {
            player.app.tell(&format!("A message was lost: {error}"));
            None
        }
        (_, None) => None,
    };
    let reply = player.as_ref().map(|player| Reply {
        shown,
        has_write: player.app.platform.write.is_some(),
        is_at_risk: player.app.is_at_risk(),
    });
    serde_json::to_vec(&reply).unwrap_or_default()
}

impl Player {
    fn start(start: Start) -> Self {
        let zero = Instant::now();
        let setup = Setup {
            home: Home {
                storage: Arc::new(PageStorage),
                folder: "typein".into(),
            },
            notation: &settings::JSON,
            bundled: &[],
            spare_folders: Vec::new(),
            alarm: Alarm::polling(move || zero.elapsed()),
            // The key that shows what a step costs is the browser's.
            clock: Duration::default,
            seed: start.seed.into(),
        };
        let mut app = App::new(Page::default(), setup);
        app.assume_fullscreen(start.fullscreen);
        let origin = Origin::Page {
            name: start.name,
            text: start.text,
            address: start.address,
            is_bundled: start.bundled,
        };
        let plan = Plan {
            mark: start.mark,
            ..Plan::default()
        };
        match start.crash {
            Some(cause) => {
                let problem = Problem::new(0, format!("the browser stopped this cart: {cause}"));
                app.show_failed(origin, plan, problem);
            }
            None => app.play(origin, plan),
        }
        Self {
            app,
            seats: Seats::default(),
            pace: None,
            pixels: Vec::new(),
            sounds: Vec::new(),
        }
    }

    fn act(&mut self, message: Message) -> Option<Shown> {
        match message {
            Message::Frame(frame) => return Some(self.frame(&frame)),
            Message::Input(input) => {
                let events = input.events(&mut self.seats);
                events.into_iter().for_each(|event| self.app.event(event));
            }
            Message::Write => {
                let page = &mut self.app.platform;
                page.answers.extend(page.write.take().map(|job| job()));
                self.app.serve();
            }
            Message::Replay(text) => self.app.play_replay(&text),
            Message::Notify(message) => self.app.tell(&message),
            Message::Fullscreen(fills) => self.app.assume_fullscreen(fills),
            Message::Hidden => {
                self.app.hide();
                self.pace = None;
            }
            Message::Start(_) => {}
        }
        None
    }

    fn frame(&mut self, frame: &Frame) -> Shown {
        self.app.platform.is_audible = frame.audible;
        self.play_until(frame.time / 1000.0);
        let view = self.app.view();
        // Plain pixels are cheaper for the browser to enlarge.
        let scale = if view.has_fine_detail() {
            frame.scale.max(1)
        } else {
            1
        };
        let width = view.canvas.width() * scale;
        (self.pixels).resize(width * view.canvas.height() * scale, [0; 4]);
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        view.compose(scale, &mut self.pixels, width, opaque);

        self.sounds = take(&mut self.app.platform.sounds);
        Shown {
            picture: Span::of(self.pixels.as_flattened()),
            width,
            sounds: Span::of(&self.sounds),
            log: take(&mut self.app.platform.log),
            errors: take(&mut self.app.platform.errors),
            warnings: take(&mut self.app.platform.warnings),
            sign: self.app.sign(),
            fullscreen: self.app.settings().fullscreen,
        }
    }

    fn play_until(&mut self, time: f64) {
        let began = Instant::now();
        if self.app.take_stall() {
            self.pace = None;
        }
        // Ticks fall half-way between frames, where a little jitter cannot move one to the next.
        let half_a_tick = 0.5 / f64::from(MAX_FPS);
        let (zero, pacer) = (self.pace).get_or_insert((time - half_a_tick, Pacer::default()));
        let shown = Duration::try_from_secs_f64(time - *zero).unwrap_or_default();
        let due = Cell::new(Some(shown));
        // The first reading says which ticks are due; the rest, how long they are taking.
        let clock = || due.take().unwrap_or_else(|| shown + began.elapsed());
        pacer.run(clock, |behind| self.app.tick(behind));
    }
}
