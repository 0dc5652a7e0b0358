//! A real window on an X server of its own, with real key presses and screenshots.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage, imageops};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::support::{self, Scratch};

/// Only so that a broken test ends; nothing is timed.
const GIVE_UP: Duration = Duration::from_secs(90);

/// A process that ends with the test.
pub struct Running(pub Child);

impl Running {
    /// Asks it to end, so that it can tidy up.
    fn terminate(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            Command::new("kill")
                .arg(self.0.id().to_string())
                .status()
                .unwrap();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.terminate();
        for _ in 0..100 {
            if self.0.try_wait().unwrap().is_some() {
                return;
            }
            sleep(Duration::from_millis(20));
        }
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub struct Stage {
    // Dropped in this order: the clients before their server.
    pub typein: Option<Running>,
    manager: Option<Running>,
    connection: RustConnection,
    _server: Running,
    pub scratch: Scratch,
    display: String,
    window: u32,
}

impl Stage {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "1280x900x24",
        ]);
        let mut server = Running(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("tests/run installs Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let display = format!(":{number}");
        let connection = RustConnection::connect(Some(&display)).unwrap().0;
        let scratch = Scratch::new();
        scratch.write("no-sound.conf", "");
        Self {
            typein: None,
            manager: None,
            connection,
            _server: server,
            scratch,
            display,
            window: 0,
        }
    }

    /// For full screen and minimising, which are a window manager's work.
    pub fn start_manager(&mut self) {
        self.manager = Some(Running(
            self.client("openbox")
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        ));
        self.until("the window manager starts", |stage| {
            stage
                .client("xdotool")
                .arg("get_desktop")
                .output()
                .unwrap()
                .status
                .success()
        });
    }

    /// Starts `typein` with no sound device, and no GPU driver unless `--gpu` is among the arguments.
    pub fn launch(&mut self, arguments: &str) {
        self.launch_program(self.scratch.command(), arguments);
    }

    /// Waits for no window. Its user's home is `user` in the scratch folder.
    pub fn start_program(&mut self, mut command: Command, arguments: &str) {
        command.env("HOME", self.scratch.path("user"));
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
            .env("ALSA_CONFIG_PATH", self.scratch.path("no-sound.conf"))
            .env("XDG_RUNTIME_DIR", self.scratch.path(""));
        if !arguments.contains("--gpu") {
            command.env("VK_ICD_FILENAMES", self.scratch.path("no-driver.json"));
        }
        let [out, err] = ["out", "err"].map(|name| File::create(self.scratch.path(name)).unwrap());
        self.typein = Some(Running(command.stdout(out).stderr(err).spawn().unwrap()));
    }

    pub fn launch_program(&mut self, command: Command, arguments: &str) {
        self.start_program(command, arguments);
        let find = |stage: &Self| {
            stage
                .client("xdotool")
                .args(["search", "--onlyvisible", "--name", "Typein"])
                .output()
                .unwrap()
        };
        self.until("the window opens", |stage| find(stage).status.success());
        self.window = String::from_utf8(find(self).stdout)
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        self.xdotool("windowfocus --sync WINDOW");
    }

    /// Ends `typein` as Ctrl+C would, and gives its exit status.
    pub fn close(&mut self) -> i32 {
        self.typein.as_mut().unwrap().terminate();
        self.status()
    }

    /// Waits for `typein` to end.
    pub fn status(&mut self) -> i32 {
        let mut typein = self.typein.take().unwrap();
        self.until("typein ends", |_| typein.0.try_wait().unwrap().is_some());
        typein.0.wait().unwrap().code().unwrap()
    }

    pub fn client(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.scratch.path(""))
            .env("LC_ALL", "C.UTF-8");
        command
    }

    /// Runs xdotool with these words, with the window's id in place of `WINDOW`.
    pub fn xdotool(&self, words: &str) {
        let words = words.replace("WINDOW", &self.window.to_string());
        assert!(
            self.client("xdotool")
                .args(words.split(' '))
                .status()
                .unwrap()
                .success(),
            "xdotool {words}"
        );
    }

    /// Taps keys, named as X names them: `Down Return ctrl+s`.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn type_text(&self, text: &str) {
        assert!(
            self.client("xdotool")
                .args(["type", "--", text])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Clicks a place in the window.
    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    }

    pub fn screenshot(&self) -> RgbImage {
        let size = self
            .connection
            .get_geometry(self.window)
            .unwrap()
            .reply()
            .unwrap();
        let request = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.window,
            0,
            0,
            size.width,
            size.height,
            !0,
        );
        // The window may have changed size in between.
        let Ok(reply) = request.unwrap().reply() else {
            return RgbImage::new(1, 1);
        };
        let rgb = reply
            .data
            .chunks_exact(4)
            .flat_map(|pixel| [pixel[2], pixel[1], pixel[0]])
            .collect();
        RgbImage::from_raw(size.width.into(), size.height.into(), rgb).unwrap()
    }

    #[track_caller]
    pub fn until(&self, what: &str, mut is_so: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            if start.elapsed() > GIVE_UP {
                let kept =
                    std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}.png"));
                if self.window != 0 && self.typein.is_some() {
                    self.screenshot().save(&kept).unwrap();
                }
                panic!(
                    "gave up waiting until {what}; see {}\n{}{}",
                    kept.display(),
                    self.file("out"),
                    self.file("err")
                );
            }
            sleep(Duration::from_millis(10));
        }
    }

    /// Waits until the window shows `picture`, enlarged by `scale` in the middle of a black border.
    #[track_caller]
    pub fn until_showing(&self, what: &str, picture: &RgbImage, scale: u32) {
        let large = RgbImage::from_fn(picture.width() * scale, picture.height() * scale, |x, y| {
            *picture.get_pixel(x / scale, y / scale)
        });
        self.until(what, |stage| {
            let shown = stage.screenshot();
            let mut expected = RgbImage::from_pixel(shown.width(), shown.height(), Rgb([0; 3]));
            let margin = |outer: u32, inner: u32| (i64::from(outer) - i64::from(inner)) / 2;
            let (x, y) = (
                margin(shown.width(), large.width()),
                margin(shown.height(), large.height()),
            );
            imageops::replace(&mut expected, &large, x, y);
            x >= 0 && y >= 0 && shown == expected
        });
    }

    /// Waits until the cart has logged this line.
    #[track_caller]
    pub fn until_logged(&self, line: &str) {
        self.until(&format!("it logs {line}"), |stage| {
            stage.file("out").lines().any(|logged| logged == line)
        });
    }

    /// A file in the scratch folder; empty if it is not there. `out` and `err` are `typein`'s output.
    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.scratch.path(name)).unwrap_or_default()
    }
}

/// A cart's picture after so many steps with no input.
pub fn picture_of(source: &str, replay: &str, steps: u64) -> RgbImage {
    support::picture(
        &support::play(source, replay, steps)
            .unwrap()
            .run
            .console()
            .view(),
        1,
    )
}
