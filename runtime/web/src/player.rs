//! The console in a page: joins the shell to the page's messages.

use std::cell::Cell;
use std::time::{Duration, Instant};

use typein_cart::Problem;
use typein_console::{Alarm, Replay, SavedData};
use typein_machine::MAX_FPS;
use typein_machine::sound::SoundCommand;
use typein_shell::{Cartridge, Features, Pacer, Request, Seats, Settings, Shell};

use crate::message::{Frame, Message, Reply, Span, Start};

pub struct Player {
    shell: Shell,
    seats: Seats,
    /// What errors call the cart.
    name: String,
    /// The page's time at the pacer's zero, in seconds. `None` after time that was not play.
    pace: Option<(f64, Pacer)>,
    /// Not if what the page has kept could not be read: it may be a newer player's.
    keeps_settings: bool,
    keeps_saved: bool,
    pixels: Vec<[u8; 4]>,
    sounds: Vec<u8>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            shell: Shell::new(Settings::default(), Features::default(), alarm()),
            seats: Seats::default(),
            name: String::new(),
            pace: None,
            keeps_settings: true,
            keeps_saved: true,
            pixels: Vec::new(),
            sounds: Vec::new(),
        }
    }
}

impl Player {
    /// Acts on a message from the page. Only a frame has a reply.
    pub fn answer(&mut self, message: &[u8]) -> Vec<u8> {
        match serde_json::from_slice(message) {
            Ok(Message::Frame(frame)) => {
                return serde_json::to_vec(&self.frame(&frame)).unwrap_or_default();
            }
            Ok(Message::Settings(text)) => self.restore(&text),
            Ok(Message::Start(start)) => self.start(start),
            Ok(Message::Input(input)) => {
                for event in input.events(&mut self.seats) {
                    self.shell.event(event);
                }
            }
            Ok(Message::Notify(message)) => self.shell.notify(message),
            Ok(Message::Fullscreen(fills)) => self.shell.settings.fullscreen = fills,
            Ok(Message::Hidden) => {
                self.shell.pause();
                self.pace = None;
            }
            Err(error) => self.shell.notify(format!("A message was lost: {error}")),
        }
        Vec::new()
    }

    /// Comes before any other message, since it makes the shell anew.
    fn restore(&mut self, settings: &str) {
        match serde_json::from_str(settings) {
            Ok(settings) => {
                self.shell = Shell::new(settings, Features::default(), alarm());
                // A page may not fill the screen until the player asks.
                self.shell.settings.fullscreen = false;
            }
            Err(error) => {
                self.keeps_settings = false;
                self.shell.notify(format!("Settings are ignored: {error}"));
            }
        }
    }

    fn start(&mut self, start: Start) {
        let script = match start.replay.as_deref().map(Replay::parse) {
            Some(Err(Problem { line, message, .. })) => {
                return self.shell.notify(format!(
                    "That replay cannot be played. Line {line}: {message}"
                ));
            }
            // A replay brings its own saved data, and must not replace the player's.
            Some(Ok(script)) => {
                self.keeps_saved = false;
                script
            }
            None => self.live(&start),
        };
        let source = match start.crash {
            Some(cause) => Err(Problem::new(
                0,
                format!("the browser stopped this cart: {cause}"),
            )),
            None => Ok(start.text),
        };
        self.name.clone_from(&start.name);
        self.pace = None;
        self.shell.start(Cartridge {
            name: start.name,
            source,
            script,
        });
    }

    fn live(&mut self, start: &Start) -> Replay {
        let mut script = Replay::default();
        script.launch.seed = start.seed.into();
        let saved = start.saved.as_deref().map(SavedData::from_json).transpose();
        self.keeps_saved = saved.is_ok();
        match saved {
            Ok(saved) => script.launch.saved = saved.unwrap_or_default(),
            Err(error) => self
                .shell
                .notify(format!("Progress will not be saved: {error}")),
        }
        script
    }

    fn frame(&mut self, frame: &Frame) -> Reply {
        let (time, began) = (frame.time / 1000.0, Instant::now());
        // Ticks fall half-way between frames, where a little jitter cannot move one to the next.
        let half_a_tick = 0.5 / f64::from(MAX_FPS);
        let (zero, pacer) = self
            .pace
            .get_or_insert((time - half_a_tick, Pacer::default()));
        let shown = Duration::try_from_secs_f64(time - *zero).unwrap_or_default();
        let due = Cell::new(Some(shown));
        // The first reading says which ticks are due; the rest, how long they are taking.
        let clock = || due.take().unwrap_or_else(|| shown + began.elapsed());
        pacer.run(clock, |behind| self.shell.tick(behind));

        let mut reply = self.serve(frame.audible);
        let view = self.shell.view();
        // Plain pixels are cheaper for the browser to enlarge.
        let scale = if view.has_fine_detail() {
            frame.scale.max(1)
        } else {
            1
        };
        reply.width = view.canvas.width() * scale;
        self.pixels
            .resize(reply.width * view.canvas.height() * scale, [0; 4]);
        view.compose(
            scale,
            &mut self.pixels,
            reply.width,
            |[red, green, blue]| [red, green, blue, u8::MAX],
        );
        reply.picture = Span::of(self.pixels.as_flattened());
        reply
    }

    /// Turns what the shell has asked for into work for the page.
    fn serve(&mut self, audible: bool) -> Reply {
        let mut reply = Reply::default();
        self.sounds.clear();
        for request in self.shell.take_requests() {
            match request {
                // It would be out of date by the time that it could be heard.
                Request::Sound(SoundCommand::Effect { looping: false, .. }) if !audible => {}
                Request::Sound(command) => {
                    self.sounds
                        .extend(postcard::to_allocvec(&command).unwrap_or_default());
                }
                Request::Log(lines) => reply.log += &lines,
                Request::Failed(fault) => {
                    reply.fault = Some(format!("{}:{}: {fault}", self.name, fault.problem.line));
                }
                Request::Save(saved) if self.keeps_saved => reply.saved = Some(saved.to_json()),
                Request::Settings if self.keeps_settings => {
                    reply.settings = serde_json::to_string(&self.shell.settings).ok();
                }
                Request::Restart => reply.restart = true,
                // The rest are for hosts with a menu.
                _ => {}
            }
        }
        reply.sounds = Span::of(&self.sounds);
        reply.fullscreen = self.shell.settings.fullscreen;
        reply
    }
}

fn alarm() -> Alarm {
    let zero = Instant::now();
    Alarm::polling(move || zero.elapsed())
}
