//! Gets a picture onto the window: through the GPU with `pixels`, or without with `softbuffer`.

use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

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

    pub fn present(&mut self, window: &Window, view: &View<'_>) -> anyhow::Result<()> {
        let size: (u32, u32) = window.inner_size().into();
        // Both libraries refuse a size of zero, which a minimised window may have.
        let (Some(width), Some(height)) = (NonZeroU32::new(size.0), NonZeroU32::new(size.1)) else {
            return Ok(());
        };
        let layout = Layout::new(size, view.canvas.bounds());
        match self {
            Self::Gpu {
                pixels,
                surface_size,
            } => {
                // The GPU enlarges whole pixels itself; only a circle needs the full resolution.
                let scale = if view.has_fine_detail() {
                    layout.scale
                } else {
                    1
                };
                let [across, down] = [view.canvas.width(), view.canvas.height()]
                    .map(|length| (length * scale) as u32);
                if (pixels.texture().width(), pixels.texture().height()) != (across, down) {
                    pixels.resize_buffer(across, down)?;
                }
                view.compose(
                    scale,
                    pixels.frame_mut().as_chunks_mut().0,
                    across as usize,
                    |[r, g, b]| [r, g, b, 255],
                );
                // `render` retries for ever on a surface that is not the window's size.
                if std::mem::replace(surface_size, size) != size {
                    pixels.resize_surface(size.0, size.1)?;
                }
                window.pre_present_notify();
                guarded(|| Ok(pixels.render()?))
            }
            Self::Software(surface) => {
                surface.resize(width, height).map_err(cannot_draw)?;
                let mut buffer = surface.buffer_mut().map_err(cannot_draw)?;
                compose_framed(view, layout, &mut buffer, size.0 as usize);
                window.pre_present_notify();
                buffer.present().map_err(cannot_draw)
            }
        }
    }
}

/// Fills a whole window: the picture, and black around it.
fn compose_framed(view: &View<'_>, layout: Layout, out: &mut [u32], stride: usize) {
    let pack = |[red, green, blue]: Rgb| u32::from_be_bytes([0, red, green, blue]);
    let picture = layout.picture;
    let [left, top, right, bottom] =
        [picture.left, picture.top, picture.right, picture.bottom].map(|edge| edge as usize);
    if right > stride || bottom * stride > out.len() {
        out.fill(0);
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
        row[..inside.start].fill(0);
        row[inside.end..].fill(0);
    }
    view.compose(layout.scale, &mut out[top * stride + left..], stride, pack);
}

fn open_gpu(window: &Arc<Window>) -> anyhow::Result<Pixels<'static>> {
    let size = window.inner_size();
    let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), Arc::clone(window));
    guarded(|| {
        Ok(PixelsBuilder::new(1, 1, surface)
            .wgpu_backend(wgpu::Backends::PRIMARY)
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
