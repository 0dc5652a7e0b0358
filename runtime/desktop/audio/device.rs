//! The default output device, through rodio.

use super::{Event, Link};
use rodio::cpal::{self, BufferSize, ErrorKind, traits::DeviceTrait, traits::HostTrait};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};
use std::sync::Once;
use std::time::{Duration, Instant};
use typein_machine::sound::Synth;

/// A device holds two periods, so this makes a buffer of 20 ms.
const PERIODS_PER_SECOND: u32 = 100;
/// Samples made between two looks in the mailbox.
const CHUNK: usize = 128;

/// Starts the synth on the default device, if there is one.
pub(super) fn open(link: &Link) -> Option<MixerDeviceSink> {
    hush_alsa();
    let device = cpal::default_host().default_output_device()?;
    let rate = device.default_output_config().ok()?.sample_rate();
    let builder = || {
        let link = link.clone();
        let on_error = move |error: cpal::Error| {
            use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
                link.report(Event::DeviceLost);
            }
        };
        DeviceSinkBuilder::from_device(device.clone())
            .map(|builder| builder.with_error_callback(on_error))
    };
    let period = BufferSize::Fixed((rate / PERIODS_PER_SECOND).max(1));
    let mut sink = builder()
        .and_then(|builder| builder.with_buffer_size(period).open_stream())
        // Late sound is better than none, on a device that refuses so short a buffer.
        .or_else(|_| builder()?.open_sink_or_fallback())
        .ok()?;
    sink.log_on_drop(false);
    sink.mixer()
        .add(Feed::new(link, sink.config().sample_rate()));
    Some(sink)
}

/// Keeps ALSA from printing, on this thread, several lines at every failed attempt or write.
/// They go to a buffer instead, which the next call throws away.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// Endless mono samples at the device's rate; rodio copies them to its channels.
pub(super) struct Feed {
    link: Link,
    synth: Synth,
    rate: SampleRate,
    hushed: Once,
    chunk: std::array::IntoIter<f32, CHUNK>,
}

impl Feed {
    pub(super) fn new(link: &Link, rate: SampleRate) -> Self {
        let mut synth = Synth::new(rate.get());
        link.mailbox().restore(|command| synth.command(command));
        Self {
            link: link.clone(),
            synth,
            rate,
            hushed: Once::new(),
            chunk: [0.0; CHUNK].into_iter(),
        }
    }
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.chunk.next().or_else(|| {
            self.hushed.call_once(hush_alsa);
            // The audio thread must not wait for the game: what is being posted can go next time.
            if let Ok(mut mailbox) = self.link.mailbox.try_lock() {
                mailbox.collect(Instant::now(), |command| self.synth.command(command));
            }
            let mut samples = [0.0; CHUNK];
            self.synth.render(&mut samples);
            self.chunk = samples.into_iter();
            self.chunk.next()
        })
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
