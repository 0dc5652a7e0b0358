//! Gets a picture onto the window: through the GPU with `pixels`, or without with `softbuffer`.

use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::anyhow;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use typein_machine::{Rgb, View};
use winit::window::Window;

use super::layout::Layout;

/// Which way to draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    /// The GPU if it is a real one, since an emulated one is slower than none.
    Best,
    Software,
    AnyGpu,
}

pub enum Presenter {
    Gpu {
        pixels: Box<Pixels<'static>>,
        surface_size: (u32, u32),
    },
    Software(softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Presenter {
    pub fn new(window: &Arc<Window>, graphics: Graphics) -> anyhow::Result<Self> {
        let is_wanted = |pixels: &Pixels<'_>| {
            graphics == Graphics::AnyGpu
                || pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu
        };
        match (graphics != Graphics::Software).then(|| open_gpu(window)) {
            Some(Ok(pixels)) if is_wanted(&pixels) => {
                return Ok(Self::Gpu {
                    pixels: Box::new(pixels),
                    surface_size: (0, 0),
                });
            }
            Some(Err(error)) if graphics == Graphics::AnyGpu => {
                return Err(error.context("cannot draw through a GPU"));
            }
            _ => {}
        }
        let context = softbuffer::Context::new(Arc::clone(window)).map_err(cannot_draw)?;
        Ok(Self::Software(
            softbuffer::Surface::new(&context, Arc::clone(window)).map_err(cannot_draw)?,
        ))
    }

    /// Returns whether the system took the picture.
    pub fn present(&mut self, window: &Window, view: &View<'_>) -> anyhow::Result<bool> {
        let size: (u32, u32) = window.inner_size().into();
        // Both libraries refuse a size of zero, which a minimised window may have.
        let (Some(width), Some(height)) = (NonZeroU32::new(size.0), NonZeroU32::new(size.1)) else {
            return Ok(false);
        };
        let layout = Layout::new(size, view.canvas.bounds());
        match self {
            Self::Gpu {
                pixels,
                surface_size,
            } => {
                fill_texture(pixels, view, layout, size)?;
                if std::mem::replace(surface_size, size) != size {
                    pixels.resize_surface(size.0, size.1)?;
                }
                guarded(|| render_once(pixels, window))
            }
            Self::Software(surface) => {
                surface.resize(width, height).map_err(cannot_draw)?;
                let mut buffer = surface.buffer_mut().map_err(cannot_draw)?;
                let pack = |[red, green, blue]: Rgb| u32::from_be_bytes([0, red, green, blue]);
                compose_framed(view, layout, &mut buffer, size.0 as usize, pack);
                window.pre_present_notify();
                buffer.present().map(|()| true).map_err(cannot_draw)
            }
        }
    }
}

fn fill_texture(
    pixels: &mut Pixels<'_>,
    view: &View<'_>,
    layout: Layout,
    window: (u32, u32),
) -> anyhow::Result<()> {
    let canvas = (view.canvas.width() as u32, view.canvas.height() as u32);
    // The GPU can enlarge whole pixels itself. But a circle needs the window's own resolution, and
    // `pixels` clips a column off the picture in a window of odd width.
    let is_enlarged = !view.has_fine_detail()
        && window.0.is_multiple_of(2)
        && canvas.0 <= window.0
        && canvas.1 <= window.1;
    let size = if is_enlarged { canvas } else { window };
    if (pixels.texture().width(), pixels.texture().height()) != size {
        pixels.resize_buffer(size.0, size.1)?;
    }
    let layout = if is_enlarged {
        Layout::new(canvas, view.canvas.bounds())
    } else {
        layout
    };
    let out = pixels.frame_mut().as_chunks_mut().0;
    compose_framed(view, layout, out, size.0 as usize, |[red, green, blue]| {
        [red, green, blue, 255]
    });
    Ok(())
}

/// Returns whether the picture was shown.
///
/// If the window's size changes during `render`, `pixels` sets the surface up again at the old size
/// for ever. Setting it up makes wgpu call back about finished work, so a callback that comes
/// before there is a texture to draw on is the way out of that loop.
fn render_once(pixels: &Pixels<'_>, window: &Window) -> anyhow::Result<bool> {
    struct StaleSurface;
    let is_waiting = Arc::new(AtomicBool::new(true));
    let still_waiting = Arc::clone(&is_waiting);
    pixels.queue().on_submitted_work_done(move || {
        if still_waiting.load(Ordering::Relaxed) {
            panic::resume_unwind(Box::new(StaleSurface));
        }
    });
    let rendered = panic::catch_unwind(AssertUnwindSafe(|| {
        pixels.render_with(|encoder, target, context| {
            is_waiting.store(false, Ordering::Relaxed);
            // No sooner: Wayland would wait for ever for a picture that was announced and never came.
            window.pre_present_notify();
            context.scaling_renderer.render(encoder, target);
            Ok(())
        })
    }));
    // For a window that is covered, `pixels` draws nothing and reports success.
    let has_drawn = !is_waiting.swap(false, Ordering::Relaxed);
    match rendered {
        Ok(result) => Ok(result.map(|()| has_drawn)?),
        Err(cause) if cause.is::<StaleSurface>() => Ok(false),
        Err(cause) => panic::resume_unwind(cause),
    }
}

/// Fills a whole window: the picture, and black around it.
fn compose_framed<P: Copy>(
    view: &View<'_>,
    layout: Layout,
    out: &mut [P],
    stride: usize,
    pack: impl Fn(Rgb) -> P,
) {
    let black = pack([0; 3]);
    let picture = layout.picture;
    let [left, top, right, bottom] =
        [picture.left, picture.top, picture.right, picture.bottom].map(|edge| edge as usize);
    if right > stride || bottom * stride > out.len() {
        out.fill(black);
        for (row, pixels) in out
            .chunks_exact_mut(stride)
            .skip(top)
            .zip(view.to_rgb(1).chunks_exact(right - left))
        {
            row[left..]
                .iter_mut()
                .zip(pixels)
                .for_each(|(target, rgb)| *target = pack(*rgb));
        }
        return;
    }
    for (y, row) in out.chunks_exact_mut(stride).enumerate() {
        let inside = if (top..bottom).contains(&y) {
            left..right
        } else {
            0..0
        };
        row[..inside.start].fill(black);
        row[inside.end..].fill(black);
    }
    view.compose(layout.scale, &mut out[top * stride + left..], stride, pack);
}

fn open_gpu(window: &Arc<Window>) -> anyhow::Result<Pixels<'static>> {
    let size = window.inner_size();
    let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), Arc::clone(window));
    guarded(|| {
        Ok(PixelsBuilder::new(1, 1, surface)
            .wgpu_backend(wgpu::Backends::PRIMARY)
            // A new picture replaces one that is waiting, where the driver allows, so none queue up.
            .present_mode(wgpu::PresentMode::Mailbox)
            .build()?)
    })
}

/// wgpu panics on some old drivers, and when a device is lost.
fn guarded<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("the GPU's driver failed")))
}

fn cannot_draw(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
