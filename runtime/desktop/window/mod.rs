//! The event loop: devices in, ticks by the clock, pictures out.

mod frame;
mod keyboard;
mod layout;
mod pads;
mod presenter;

use std::time::{Duration, Instant};

use anyhow::anyhow;
use typein_machine::{Event, MouseButton};
use typein_shell::Pacer;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use crate::desktop::Desktop;
use frame::Frame;
use layout::Layout;
pub use presenter::Graphics;

/// How long to work flat out before showing a frame and looking at the keys.
const HURRY_SLICE: Duration = Duration::from_millis(30);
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

/// Shows `desktop` until it quits or the window is closed.
pub fn run(desktop: &mut Desktop, options: Options) -> anyhow::Result<()> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        anyhow!("there is no display to open a window on; `typein run CART --headless` needs none")
    })?;
    let proxy = event_loop.create_proxy();
    let mut was_asked = false;
    // Ctrl+C ends the loop as closing the window does, so that all is saved. A second one insists.
    ctrlc::set_handler(move || {
        if std::mem::replace(&mut was_asked, true) || proxy.send_event(Message::Interrupt).is_err()
        {
            std::process::exit(130);
        }
    })?;
    let proxy = event_loop.create_proxy();
    pads::start(move |event| drop(proxy.send_event(Message::Pad(event))));
    if options.fullscreen {
        desktop.fill_display();
    }
    let mut app = App {
        desktop,
        options,
        frame: None,
        modifiers: ModifiersState::empty(),
        pointer: None,
        wheel: 0.0,
        zero: Instant::now(),
        pacer: Pacer::default(),
        is_hidden: false,
        result: Ok(()),
    };
    event_loop.run_app(&mut app)?;
    app.result
}

struct App<'a> {
    desktop: &'a mut Desktop,
    options: Options,
    frame: Option<Frame>,
    modifiers: ModifiersState,
    /// Where the pointer is in the window, and the layout by which the desktop was told of it.
    pointer: Option<(PhysicalPosition<f64>, Layout)>,
    /// Travel that has not yet made a whole notch.
    wheel: f64,
    zero: Instant,
    pacer: Pacer,
    is_hidden: bool,
    result: anyhow::Result<()>,
}

impl App<'_> {
    fn set_hidden(&mut self, is_hidden: bool) {
        match (std::mem::replace(&mut self.is_hidden, is_hidden), is_hidden) {
            (false, true) => self.desktop.hide(),
            (true, false) => self.pacer.skip(self.zero.elapsed()),
            _ => {}
        }
    }

    fn point(&mut self, place: PhysicalPosition<f64>, layout: Layout) {
        self.pointer = Some((place, layout));
        self.desktop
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
            self.desktop.event(Event::Wheel(notches));
        }
    }
}

impl ApplicationHandler<Message> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.frame.is_none() {
            let frame = Frame::open(
                event_loop,
                &self.options,
                self.desktop.settings(),
                self.desktop.title(),
            );
            self.result = frame.map(|frame| self.frame = Some(frame));
            self.zero = Instant::now();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Pad(event) if !self.is_hidden => self.desktop.event(event),
            // A release must not be missed, but a game that nobody can see is not to be steered.
            Message::Pad(event @ Event::Pad { down: false, .. }) => self.desktop.event(event),
            Message::Pad(_) => {}
            Message::Interrupt => self.desktop.close(),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(frame) = &mut self.frame else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.desktop.close(),
            WindowEvent::RedrawRequested if self.result.is_ok() => {
                self.result = frame.draw(&self.desktop.view())
            }
            WindowEvent::Resized(size) => {
                frame.window.request_redraw();
                self.set_hidden(size.width == 0 || size.height == 0);
            }
            WindowEvent::Occluded(is_hidden) => self.set_hidden(is_hidden),
            WindowEvent::Focused(false) => self.desktop.event(Event::FocusLost),
            WindowEvent::DroppedFile(path) => self.desktop.drop_file(path),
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
                    .for_each(|event| self.desktop.event(event));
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
                self.desktop.event(Event::Mouse {
                    button,
                    down: state.is_pressed(),
                });
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(frame) = self
            .frame
            .as_mut()
            .filter(|_| !self.is_hidden && !self.desktop.has_quit())
        else {
            return if self.desktop.has_quit() || self.result.is_err() {
                event_loop.exit();
            } else {
                event_loop.set_control_flow(ControlFlow::Wait);
            };
        };
        let start = Instant::now();
        while self.desktop.hurry() && start.elapsed() < HURRY_SLICE {}
        let mut has_ticked = false;
        self.pacer.run(
            || self.zero.elapsed(),
            |behind| {
                self.desktop.tick(behind);
                has_ticked = true;
            },
        );
        if self.desktop.take_stall() {
            self.pacer.skip(self.zero.elapsed());
        }
        if has_ticked {
            frame.follow(self.desktop.settings(), self.desktop.title());
            frame.offer(&self.desktop.view());
        }
        if self.desktop.has_quit() || self.result.is_err() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.zero + self.pacer.next()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the connection to the display is still there.
        self.frame = None;
    }
}
