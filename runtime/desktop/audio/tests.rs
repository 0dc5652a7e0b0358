use super::device::Feed;
use super::*;
use SoundCommand::{Pause, StopAll, StopEffect, StopMusic, Volume};
use rodio::SampleRate;
use typein_cart::mml::{parse_effect, parse_tune};

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const QUICK_PATROL: Duration = Duration::from_millis(20);

fn effect(mml: &str, channel: Option<u8>, looping: bool) -> SoundCommand {
    SoundCommand::Effect {
        track: parse_effect(mml).unwrap().into(),
        channel,
        looping,
    }
}

/// An endless 440 Hz sine of amplitude 0.25, when it loops.
fn tune(looping: bool) -> SoundCommand {
    SoundCommand::Music {
        tune: parse_tune("@5 v15 a1&").unwrap().into(),
        fade: 0.0,
        looping,
    }
}

/// Checks that `second` holds a second of that tune at half volume.
fn assert_quiet_tune(second: &[f32]) {
    let rises = second.windows(2).filter(|w| w[0] < 0.0 && w[1] >= 0.0);
    assert!((438..=441).contains(&rises.count()));
    let peak = second.iter().copied().fold(0.0, f32::max);
    assert!((peak - 0.125).abs() < 0.002, "peak {peak}");
}

/// Posts the commands, and collects them after `wait`.
fn deliver(
    mailbox: &mut Mailbox,
    commands: impl IntoIterator<Item = SoundCommand>,
    wait: Duration,
) -> Vec<SoundCommand> {
    let now = Instant::now();
    for command in commands {
        mailbox.post(command, now);
    }
    let mut got = Vec::new();
    mailbox.collect(now + wait, |command| got.push(command));
    got
}

#[test]
fn a_flood_of_effects_loses_nothing_else() {
    let kept = [
        StopAll,
        Volume(0.5),
        tune(true),
        StopEffect(Some(2)),
        effect("c", None, true),
        Pause(true),
    ];
    let flood = (10..900).map(|tempo| effect(&format!("t{tempo} c"), None, false));
    let all = kept.iter().cloned().chain(flood);
    let got = deliver(&mut Mailbox::default(), all, Duration::ZERO);
    assert_eq!(got[..kept.len()], kept);
    assert_eq!(got.len(), kept.len() + 16);
    assert_eq!(got.last(), Some(&effect("t899 c", None, false)));
}

#[test]
fn a_flood_of_anything_leaves_a_short_queue() {
    let flood = (10..900).flat_map(|n| {
        let mml = format!("t{n} c");
        [
            Volume(n as f32 / 900.0),
            Pause(n % 2 == 0),
            tune(true),
            StopMusic { fade: n as f32 },
            effect(&mml, None, true),
            effect(&mml, Some(n as u8 % 4), true),
            StopEffect(Some(n as u8 % 3)),
        ]
    });
    assert!(deliver(&mut Mailbox::default(), flood, Duration::ZERO).len() <= 24);
}

#[test]
fn after_a_sleep_only_what_lasts_is_played() {
    let engine = effect("e", None, true);
    let sent = [
        effect("c", None, false),
        effect("d", Some(1), false),
        engine.clone(),
        tune(false),
    ];
    let got = deliver(&mut Mailbox::default(), sent, Duration::from_secs(10));
    assert_eq!(got, [StopEffect(Some(1)), engine, StopMusic { fade: 0.0 }]);
}

#[test]
fn a_new_device_gets_the_loops_that_were_not_stopped() {
    let mut mailbox = Mailbox::default();
    let mut restored_after = |commands: &[SoundCommand]| {
        for command in commands {
            deliver(&mut mailbox, [command.clone()], Duration::ZERO);
        }
        let mut got = Vec::new();
        mailbox.restore(|command| got.push(command));
        got
    };
    let state = [Volume(0.5), effect("c", Some(0), true), tune(true)];
    assert_eq!(restored_after(&state), state);
    let passing = [
        effect("d", None, false),
        effect("e", None, true),
        StopEffect(Some(1)),
        Pause(true),
        effect("f", Some(0), true),
        Pause(false),
    ];
    assert_eq!(restored_after(&passing), state);
    assert_eq!(restored_after(&[StopMusic { fade: 1.0 }]), state[..2]);
    assert_eq!(restored_after(&[Pause(true), StopAll]), state[..1]);
}

/// A console whose every attempt to open a device waits for the test to give a rate, or `None`.
fn with_made_up_devices() -> (Audio, impl Fn(Option<u32>) -> Option<Feed>) {
    let (plug, socket) = mpsc::channel::<Option<u32>>();
    let (opened, feeds) = mpsc::channel();
    let open = move |link: &Link| {
        let rate = socket.recv().ok()?.and_then(SampleRate::new);
        opened.send(rate.map(|rate| Feed::new(link, rate))).ok()?;
        rate
    };
    let attempt = move |rate| {
        plug.send(rate).unwrap();
        feeds.recv_timeout(PATIENCE).unwrap()
    };
    (Audio::with_device(open, QUICK_PATROL), attempt)
}

#[test]
fn the_tune_and_volume_follow_the_player_from_device_to_device() {
    let (audio, attempt) = with_made_up_devices();
    audio.send(Volume(0.5));
    audio.send(tune(true));
    assert!(attempt(None).is_none() && attempt(None).is_none());
    assert!(audio.notice().is_some());

    // The first reports its loss; the second just stops taking samples.
    for (rate, reports) in [(48_000, true), (22_050, false), (96_000, true)] {
        let feed = attempt(Some(rate)).unwrap();
        let second = feed.skip_while(|&x| x == 0.0).take(rate as usize);
        assert_quiet_tune(&second.collect::<Vec<_>>());
        if reports {
            audio.link.report(Event::DeviceLost);
        }
    }
    assert!(attempt(None).is_none() && attempt(None).is_none());
    assert_eq!(audio.notice(), None);
}

/// ALSA reads its configuration from the environment, so the test runs again as a child.
#[cfg(target_os = "linux")]
#[test]
fn rodio_plays_on_an_alsa_device_that_appears_late_and_is_replaced() {
    use std::io::Read;
    use std::process::Command;
    use std::{env, fs, path::PathBuf, thread};

    let Some(folder) = env::var_os("TYPEIN_TEST_ALSA").map(PathBuf::from) else {
        let folder = tempfile::tempdir().unwrap();
        let config = folder.path().join("alsa.conf");
        fs::write(&config, "").unwrap();
        let child = Command::new(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap()])
            .env("TYPEIN_TEST_ALSA", folder.path())
            .env("ALSA_CONFIG_PATH", config)
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&child.stdout);
        assert!(report.contains(" 1 passed"), "{report}");
        assert_eq!(String::from_utf8_lossy(&child.stderr), "");
        return;
    };

    let audio = Audio::open();
    audio.send(Volume(0.5));
    audio.send(tune(true));
    audio.notices.recv_timeout(PATIENCE).unwrap();

    let mut last_pipe = None;
    for name in ["speakers", "headphones"] {
        // The null device takes samples as fast as they come; a pipe holds it back.
        let path = folder.join(name);
        let made = Command::new("mkfifo").arg(&path).status();
        assert!(made.unwrap().success());
        // Open for writing too, so that the pipe does not end when ALSA only probes it.
        let pipe = fs::File::options().read(true).write(true).open(&path);
        let config = format!("pcm.default {{ type file file {path:?} slave.pcm {{ type null }} }}");
        fs::write(folder.join("next.conf"), config).unwrap();
        fs::rename(folder.join("next.conf"), folder.join("alsa.conf")).unwrap();
        // Closing the pipe of the device before makes its next write fail.
        let mut pipe = last_pipe.insert(pipe.unwrap()).try_clone().unwrap();

        let (heard, hearing) = mpsc::channel();
        thread::spawn(move || {
            let mut sample = || {
                let mut bytes = [0; 4];
                pipe.read_exact(&mut bytes).unwrap();
                f32::from_ne_bytes(bytes)
            };
            // A device that takes anything is given 48 kHz stereo floats.
            let frames = std::iter::repeat_with(|| (sample(), sample()));
            let second = frames.skip_while(|frame| frame.0 == 0.0).take(48_000);
            heard.send(second.unzip()).unwrap();
        });
        let (left, right): (Vec<f32>, Vec<f32>) = hearing.recv_timeout(PATIENCE).unwrap();
        assert_quiet_tune(&left);
        assert!(left == right);
    }
}
