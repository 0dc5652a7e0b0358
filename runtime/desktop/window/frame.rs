//! The window itself: its size, its title and its picture.

use std::io::Cursor;
use std::sync::Arc;

use typein_app::settings::Settings;
use typein_convert::{bundle, png};
use typein_machine::{Canvas, HEIGHT, Palette, Rect, Veil, View, WIDTH};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

use super::Options;
use super::layout::Layout;
use super::presenter::{Graphics, Presenter};

pub struct Frame {
    pub window: Arc<Window>,
    /// `None` only while one is being replaced.
    presenter: Option<Presenter>,
    title: String,
    /// The scale and whether to fill the display, as the settings last had them. The command line
    /// wins until the player changes them.
    chosen: (u32, bool),
    takes_text: bool,
    /// The last picture that was offered.
    shown: Option<(Canvas, [Palette; 2], [Option<Veil>; 2])>,
}

impl Frame {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: &Options,
        settings: &Settings,
        title: String,
    ) -> anyhow::Result<Self> {
        let density = event_loop
            .primary_monitor()
            .map_or(1.0, |monitor| monitor.scale_factor());
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(size_at(options.scale.unwrap_or(settings.scale), density))
            .with_min_inner_size(size_at(1, 1.0))
            .with_window_icon(icon())
            .with_fullscreen(filling(options.fullscreen || settings.fullscreen));
        // By this name a desktop finds the launcher's entry and its icon. It serves X11 too.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "typein", "typein",
        );
        #[cfg(windows)]
        let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(
            attributes,
            icon(),
        );
        let window = Arc::new(event_loop.create_window(attributes)?);
        let presenter = Some(Presenter::new(&window, options.graphics)?);
        Ok(Self {
            window,
            presenter,
            title,
            chosen: (settings.scale, settings.fullscreen),
            takes_text: false,
            shown: None,
        })
    }

    pub fn follow(&mut self, settings: &Settings, title: String) {
        let (scale, fullscreen) = (settings.scale, settings.fullscreen);
        let (old_scale, was_fullscreen) = std::mem::replace(&mut self.chosen, (scale, fullscreen));
        if fullscreen != was_fullscreen {
            self.window.set_fullscreen(filling(fullscreen));
        }
        if scale != old_scale {
            self.window.set_maximized(false);
            let _ = self
                .window
                .request_inner_size(size_at(scale, self.window.scale_factor()));
        }
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// On macOS a dead key types nothing except through the input method, which would take a game's keys.
    pub fn allow_text(&mut self, takes_text: bool) {
        if std::mem::replace(&mut self.takes_text, takes_text) != takes_text
            && cfg!(target_os = "macos")
        {
            self.window.set_ime_allowed(takes_text);
        }
    }

    pub fn millihertz(&self) -> Option<u32> {
        self.window.current_monitor()?.refresh_rate_millihertz()
    }

    /// For a question that must be seen, even if the window was closed while minimised.
    pub fn come_forward(&self) {
        self.window.set_minimized(false);
        self.window.focus_window();
    }

    pub fn layout(&self) -> Layout {
        let screen = Rect::new(0, 0, WIDTH as i64, HEIGHT as i64);
        Layout::new(
            self.window.inner_size().into(),
            self.shown
                .as_ref()
                .map_or(screen, |(canvas, ..)| canvas.bounds()),
        )
    }

    /// Returns whether `view` differs from the last.
    pub fn offer(&mut self, view: &View<'_>) -> bool {
        let shown = self
            .shown
            .as_ref()
            .map(|(canvas, palette, veils)| (canvas, *palette, *veils));
        let palettes = [view.palette, view.second_palette];
        let is_new = shown != Some((view.canvas, palettes, view.veils));
        if is_new {
            if view.canvas.width() > shown.map_or(WIDTH, |(canvas, ..)| canvas.width()) {
                self.make_room(view.canvas);
            }
            self.shown = Some((view.canvas.clone(), palettes, view.veils));
        }
        is_new
    }

    /// Grows to show the editors at twice their size, or as large as the display allows.
    fn make_room(&self, canvas: &Canvas) {
        let (width, height) = (canvas.width() as u32, canvas.height() as u32);
        let times = |size: PhysicalSize<u32>| (size.width / width).min(size.height / height);
        let display = self.window.current_monitor().map(|monitor| monitor.size());
        let wanted = (2.0 * self.window.scale_factor()).round() as u32;
        let scale = display.map_or(wanted, times).min(wanted).max(1);
        let is_filling = self.window.is_maximized() || self.window.fullscreen().is_some();
        if times(self.window.inner_size()) < scale && !is_filling {
            let size = PhysicalSize::new(width * scale, height * scale);
            let _ = self.window.request_inner_size(size);
        }
    }

    /// Returns whether the system took the picture.
    pub fn draw(&mut self, view: &View<'_>) -> anyhow::Result<bool> {
        let Some(presenter) = &mut self.presenter else {
            return Ok(false);
        };
        match presenter.present(&self.window, view) {
            Err(error) if matches!(presenter, Presenter::Gpu { .. }) => {
                crate::report::notice(&format!("{error:#}; drawing without the GPU from here on"));
                // Dropped first: a window takes one surface at a time.
                self.presenter = None;
                self.presenter = Some(Presenter::new(&self.window, Graphics::Software)?);
                self.draw(view)
            }
            result => result,
        }
    }
}

/// A whole number of physical pixels for each of the screen's, even on a display at 150%.
fn size_at(scale: u32, density: f64) -> PhysicalSize<u32> {
    let scale = (f64::from(scale) * density).round().max(1.0) as u32;
    PhysicalSize::new(WIDTH as u32 * scale, HEIGHT as u32 * scale)
}

fn filling(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}

fn icon() -> Option<Icon> {
    const STEP: usize = 4;
    let whole = png::read(Cursor::new(bundle::ICON)).ok()?;
    let rows = whole.pixels.chunks(whole.width).step_by(STEP);
    let pixels = rows.flat_map(|row| row.iter().step_by(STEP).flatten().copied());
    let side = (whole.width / STEP) as u32;
    Icon::from_rgba(pixels.collect(), side, side).ok()
}
