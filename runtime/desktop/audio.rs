//! Sound for the window. The game posts commands to a mailbox; the device's own thread collects
//! them and synthesises; a third thread opens the device, and opens it again when it is lost.

mod device;
mod mailbox;
#[cfg(test)]
mod tests;

use mailbox::Mailbox;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use typein_machine::sound::SoundCommand;

/// How often to look for a missing device, and to check that an open one still takes samples.
const PATROL: Duration = Duration::from_secs(2);
/// The part of that for which a lost device is left to settle.
const SETTLING: f32 = 0.1;

/// The console's loudspeaker, whether or not the machine has one.
pub struct Audio {
    link: Link,
    notices: Receiver<String>,
}

impl Audio {
    /// Returns at once; the device is opened in the background.
    pub fn open() -> Self {
        Self::with_device(device::open, PATROL)
    }

    /// `open` gives a device that plays for as long as it is kept.
    fn with_device<D>(
        open: impl FnMut(&Link) -> Option<D> + Send + 'static,
        patrol: Duration,
    ) -> Self {
        let (events, inbox) = mpsc::channel();
        let (notify, notices) = mpsc::channel();
        let link = Link {
            mailbox: Arc::default(),
            events,
        };
        let keeper = Keeper {
            link: link.clone(),
            inbox,
            notify: Some(notify),
            patrol,
        };
        // Without a thread the console is merely silent.
        let _ = std::thread::Builder::new()
            .name("audio device".into())
            .spawn(move || keeper.run(open));
        Self { link, notices }
    }

    /// Never waits for the device.
    pub fn send(&self, command: SoundCommand) {
        self.link.mailbox().post(command, Instant::now());
    }

    /// Something to tell the player: given once, the first time that there is no device.
    pub fn notice(&self) -> Option<String> {
        self.notices.try_recv().ok()
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        self.link.report(Event::Closing);
    }
}

enum Event {
    DeviceLost,
    Closing,
}

/// What the three threads share.
#[derive(Clone)]
struct Link {
    mailbox: Arc<Mutex<Mailbox>>,
    events: Sender<Event>,
}

impl Link {
    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, event: Event) {
        // If the keeper has gone, nobody needs to know.
        let _ = self.events.send(event);
    }
}

/// Keeps a device open until the console closes.
struct Keeper {
    link: Link,
    inbox: Receiver<Event>,
    /// Taken when the one notice is given.
    notify: Option<Sender<String>>,
    patrol: Duration,
}

impl Keeper {
    fn run<D>(mut self, mut open: impl FnMut(&Link) -> Option<D>) {
        loop {
            let delay = if let Some(_device) = open(&self.link) {
                match self.watch() {
                    Event::DeviceLost => self.patrol.mul_f32(SETTLING),
                    Event::Closing => return,
                }
            } else {
                if let Some(notify) = self.notify.take() {
                    let _ = notify.send("No sound device found".into());
                }
                self.patrol
            };
            // A dying device may report many times; none of that is about the next one.
            loop {
                match self.inbox.recv_timeout(delay) {
                    Ok(Event::DeviceLost) => {}
                    Err(RecvTimeoutError::Timeout) => break,
                    _ => return,
                }
            }
        }
    }

    /// Waits while the device plays. Some stop without a word, as after sleep.
    fn watch(&self) -> Event {
        loop {
            if let Ok(event) = self.inbox.recv_timeout(self.patrol) {
                return event;
            }
            if !self.link.mailbox().was_visited() {
                return Event::DeviceLost;
            }
        }
    }
}
