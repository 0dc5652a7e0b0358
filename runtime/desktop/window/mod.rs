//! The event loop: devices in, ticks by the clock, pictures out.

mod frame;
mod keyboard;
mod layout;
mod pads;
mod presenter;
mod rhythm;
mod sight;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use typein_app::{App, Mode, Origin};
use typein_machine::{Event, MouseButton};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use crate::platform::Desktop;
use frame::Frame;
use layout::Layout;
pub use presenter::Graphics;
use rhythm::Rhythm;
use sight::Sight;

/// How long to work flat out before showing a frame and looking at the keys.
const FAST_FORWARD_SLICE: Duration = Duration::from_millis(30);
/// How often a hidden window looks for the end of a write.
const WHILE_WRITING: Duration = Duration::from_millis(10);
/// How often it looks whether the display, or its rate, is another.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// A touchpad's travel for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;

/// What the command line says about the window.
pub struct Options {
    pub scale: Option<u32>,
    pub fullscreen: bool,
    pub graphics: Graphics,
}

/// From other threads.
enum Message {
    Pad(Event),
    Interrupt,
}

/// Shows `app` until it quits, or the window is gone.
pub fn run(app: &mut App<Desktop>, options: Options) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        anyhow!("there is no display to open a window on; `typein run CART --headless` needs none")
    })?;
    let proxy = event_loop.create_proxy();
    let mut was_asked = false;
    // Ctrl+C ends the application in its own way, so that all is saved. A second one insists.
    ctrlc::set_handler(move || {
        if std::mem::replace(&mut was_asked, true) || proxy.send_event(Message::Interrupt).is_err()
        {
            std::process::exit(130);
        }
    })?;
    #[cfg(windows)]
    {
        let proxy = event_loop.create_proxy();
        crate::windows::on_ending(move || drop(proxy.send_event(Message::Interrupt)));
    }
    let proxy = event_loop.create_proxy();
    pads::start(move |event| drop(proxy.send_event(Message::Pad(event))));
    if options.fullscreen {
        app.assume_fullscreen(true);
    }
    let mut handler = Handler {
        app,
        options,
        frame: None,
        modifiers: ModifiersState::empty(),
        pointer: None,
        wheel: 0.0,
        zero: Instant::now(),
        rhythm: Rhythm::default(),
        next_look: Duration::ZERO,
        refreshes: None,
        sight: Sight::new(is_wayland(&event_loop)),
        is_hidden: false,
        is_closing: false,
        result: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.result
}

/// Stores what is not yet stored, unasked, for a window that has gone without being closed.
pub fn wind_up(app: &mut App<Desktop>) {
    if !app.has_quit() {
        app.interrupt();
    }
    while app.is_busy() {
        thread::sleep(Duration::from_millis(2));
        app.serve();
    }
}

#[cfg(target_os = "linux")]
fn is_wayland(event_loop: &EventLoop<Message>) -> bool {
    winit::platform::wayland::EventLoopExtWayland::is_wayland(event_loop)
}

#[cfg(not(target_os = "linux"))]
fn is_wayland(_: &EventLoop<Message>) -> bool {
    false
}

struct Handler<'a> {
    app: &'a mut App<Desktop>,
    options: Options,
    frame: Option<Frame>,
    modifiers: ModifiersState,
    /// Where the pointer is in the window, and the layout by which the application was told of it.
    pointer: Option<(PhysicalPosition<f64>, Layout)>,
    /// Travel that has not yet made a whole notch.
    wheel: f64,
    zero: Instant,
    rhythm: Rhythm,
    next_look: Duration,
    /// From X11.
    refreshes: Option<Receiver<Instant>>,
    sight: Sight,
    /// As the application was last told.
    is_hidden: bool,
    /// It has been asked to close, and has not yet asked anything in return.
    is_closing: bool,
    result: anyhow::Result<()>,
}

impl Handler<'_> {
    /// Runs the ticks that are due, and offers the picture that they leave.
    fn play(&mut self) {
        let Some(frame) = &mut self.frame else { return };
        let start = Instant::now();
        while self.app.fast_forward() && start.elapsed() < FAST_FORWARD_SLICE {}
        if self.zero.elapsed() >= self.next_look {
            self.next_look = self.zero.elapsed() + BETWEEN_LOOKS;
            self.rhythm.set_rate(frame.millihertz().unwrap_or_default());
        }
        if let Some(time) = self
            .refreshes
            .as_ref()
            .and_then(|times| times.try_recv().ok())
        {
            self.rhythm
                .hear(time.duration_since(self.zero).as_secs_f64());
        }
        #[cfg(windows)]
        if let Some((ago, period)) = crate::windows::refresh() {
            self.rhythm
                .hear_exactly(self.zero.elapsed().as_secs_f64() - ago, period);
        }
        let mut has_ticked = false;
        self.rhythm.run(
            || self.zero.elapsed(),
            |behind| {
                self.app.tick(behind);
                has_ticked = true;
            },
        );
        if self.app.take_stall() {
            self.rhythm.skip(self.zero.elapsed());
        }
        if has_ticked {
            frame.follow(self.app.settings(), self.app.title());
            frame.allow_text(self.app.takes_text());
            let is_new = frame.offer(&self.app.view());
            if self.sight.offer(is_new, self.app.mode() == Mode::Playing) {
                frame.window.request_redraw();
            }
        }
    }

    fn redraw(&mut self) -> anyhow::Result<()> {
        let Some(frame) = &mut self.frame else {
            return Ok(());
        };
        if self.sight.take_answer() {
            self.rhythm.hear(self.zero.elapsed().as_secs_f64());
        }
        if self.sight.needs_drawing() {
            if self.sight.drew(frame.draw(&self.app.view())?) {
                frame.window.request_redraw();
            }
            self.rhythm.work_until(self.zero.elapsed());
        }
        Ok(())
    }

    fn point(&mut self, place: PhysicalPosition<f64>, layout: Layout) {
        self.pointer = Some((place, layout));
        self.app
            .event(Event::Pointer(layout.pixel_at(place.x, place.y)));
    }

    /// The picture can change under a pointer that stays still, as from a game to the editors.
    fn point_again(&mut self) {
        if let (Some((place, old)), Some(layout)) =
            (self.pointer, self.frame.as_ref().map(Frame::layout))
            && layout != old
        {
            self.point(place, layout);
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        self.point_again();
        self.wheel += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(travel) => travel.y / PIXELS_PER_NOTCH,
        };
        let notches = self.wheel as i32;
        self.wheel -= f64::from(notches);
        if notches != 0 {
            self.app.event(Event::Wheel(notches));
        }
    }
}

impl ApplicationHandler<Message> for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.frame.is_none() {
            let frame = Frame::open(
                event_loop,
                &self.options,
                self.app.settings(),
                self.app.title(),
            );
            self.result = frame.map(|frame| self.frame = Some(frame));
            self.zero = Instant::now();
            #[cfg(target_os = "linux")]
            if let Some(frame) = self.frame.as_ref().filter(|_| !self.sight.is_wayland) {
                self.refreshes = Some(x11::refreshes(&frame.window));
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Pad(event) if !self.is_hidden => self.app.event(event),
            // A release must not be missed, but a game that nobody can see is not to be steered.
            Message::Pad(event @ Event::Pad { down: false, .. }) => self.app.event(event),
            Message::Pad(_) => {}
            Message::Interrupt => {
                self.is_closing = true;
                self.app.interrupt();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(frame) = &mut self.frame else { return };
        match event {
            WindowEvent::CloseRequested => {
                self.is_closing = true;
                self.app.close();
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if self.result.is_ok() => self.result = self.redraw(),
            WindowEvent::Resized(size) => {
                self.sight.change(size.width == 0 || size.height == 0);
                frame.window.request_redraw();
            }
            WindowEvent::Occluded(is_covered) => {
                self.sight.change(is_covered);
                frame.window.request_redraw();
            }
            WindowEvent::Ime(ime) => keyboard::composed(&ime)
                .into_iter()
                .for_each(|event| self.app.event(event)),
            WindowEvent::Focused(false) => self.app.event(Event::FocusLost),
            WindowEvent::DroppedFile(path) => self.app.open(vec![Origin::File(path)]),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // Synthetic presses are keys that were held for another window.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                let press = keyboard::Press {
                    physical: event.physical_key,
                    logical: &event.logical_key,
                    text: event.text.as_deref(),
                    down: event.state.is_pressed(),
                    repeat: event.repeat,
                };
                keyboard::events(&press, self.modifiers)
                    .into_iter()
                    .for_each(|event| self.app.event(event));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let layout = frame.layout();
                self.point(position, layout);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    winit::event::MouseButton::Left => MouseButton::Left,
                    winit::event::MouseButton::Right => MouseButton::Right,
                    winit::event::MouseButton::Middle => MouseButton::Middle,
                    _ => return,
                };
                self.point_again();
                self.app.event(Event::Mouse {
                    button,
                    down: state.is_pressed(),
                });
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match (self.is_hidden, self.sight.is_hidden()) {
            (false, true) => self.app.hide(),
            (true, false) => self.rhythm.skip(self.zero.elapsed()),
            _ => {}
        }
        self.is_hidden = self.sight.is_hidden();
        let wait = if self.is_hidden {
            self.app.serve();
            (self.app.is_busy()).then(|| Instant::now() + WHILE_WRITING)
        } else {
            self.play();
            Some(self.zero + Duration::from_secs_f64(self.rhythm.next().max(0.0)))
        };
        if self.is_closing && self.app.mode() == Mode::Question {
            self.is_closing = false;
            self.frame.iter().for_each(Frame::come_forward);
        }
        if self.app.has_quit() || self.result.is_err() {
            event_loop.exit();
        }
        event_loop.set_control_flow(wait.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the connection to the display is still there.
        self.frame = None;
        // After Cmd+Q on macOS, the program ends as this returns.
        wind_up(self.app);
    }
}
