//! When an X11 display refreshes, from its Present extension.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::present::{CompleteKind, ConnectionExt, EventMask};

/// The rate is known, so it only has to be kept from drifting.
const BETWEEN_ASKINGS: Duration = Duration::from_millis(500);

/// Gives the time of a refresh now and then, for as long as each is taken.
pub fn refreshes(window: &Window) -> Receiver<Instant> {
    // On X11, winit's id for a window is the server's.
    let window = u64::from(window.id()) as u32;
    let (sender, receiver) = mpsc::sync_channel(0);
    // Without the extension there is still the display's rate.
    thread::spawn(move || listen(window, &sender).ok());
    receiver
}

fn listen(window: u32, sender: &SyncSender<Instant>) -> anyhow::Result<()> {
    let (server, _) = x11rb::connect(None)?;
    server
        .present_select_input(server.generate_id()?, window, EventMask::COMPLETE_NOTIFY)?
        .check()?;
    loop {
        // At the next refresh whose number divides by 1.
        server.present_notify_msc(window, 0, 0, 1, 0)?.check()?;
        let is_answer = |event| matches!(event, Event::PresentCompleteNotify(it) if it.kind == CompleteKind::NOTIFY_MSC);
        while !is_answer(server.wait_for_event()?) {}
        sender.send(Instant::now())?;
        thread::sleep(BETWEEN_ASKINGS);
        // The driver's own pictures are reported too.
        while server.poll_for_event()?.is_some() {}
    }
}
