//! The real binary in a window of a headless sway.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use image::imageops;
use tempfile::TempDir;

use crate::stage::{Running, picture_of};
use crate::support::Scratch;

const CART: &str = "function _update() n = (n or 0) + 1 if n % 10 == 0 then log('tick') end
  if typed():find('q') then colour = 8 end end
function _draw() cls(colour or 3) circfill(80, 52, 30, 10) end";
const CONFIG: &str = "xwayland disable\noutput * resolution 640x416\ndefault_border none\n";

struct Sway {
    // Dropped in this order: the client before its server.
    _typein: Option<Running>,
    _server: Running,
    scratch: Scratch,
    /// Its name is short, since a socket's must be.
    sockets: TempDir,
}

impl Sway {
    fn showing(arguments: &str) -> Self {
        let (scratch, sockets) = (Scratch::new(), tempfile::tempdir().unwrap());
        fs::set_permissions(&sockets, Permissions::from_mode(0o777)).unwrap();
        fs::write(sockets.path().join("config"), CONFIG).unwrap();
        // It will not run as root.
        let is_root = sockets.path().metadata().unwrap().uid() == 0;
        let mut server = Command::new(if is_root { "setpriv" } else { "env" });
        server.args(
            ["--reuid=65534", "--regid=65534", "--clear-groups"]
                .iter()
                .filter(|_| is_root),
        );
        server
            .args(["sway", "--config", "config"])
            .current_dir(&sockets);
        server.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        server
            .env("XDG_RUNTIME_DIR", sockets.path())
            .env("SWAYSOCK", sockets.path().join("control"));
        let server = server
            .stderr(Stdio::null())
            .spawn()
            .expect("tests/run installs sway");
        let mut sway = Self {
            _typein: None,
            _server: Running(server),
            scratch,
            sockets,
        };
        sway.until("sway starts", |sway| {
            !sway.ask("swaymsg -t get_outputs").is_empty()
        });

        sway.scratch.write("my.cart", CART);
        sway.scratch.write("no-sound.conf", "");
        let mut typein = sway.scratch.command();
        sway.connect(&mut typein)
            .args(arguments.split(' '))
            .stderr(Stdio::null());
        typein.env("ALSA_CONFIG_PATH", sway.scratch.path("no-sound.conf"));
        typein.stdout(File::create(sway.scratch.path("out")).unwrap());
        sway._typein = Some(Running(typein.spawn().unwrap()));
        sway
    }

    fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("XDG_RUNTIME_DIR", self.sockets.path())
            .env("WAYLAND_DISPLAY", "wayland-1");
        command.env("SWAYSOCK", self.sockets.path().join("control"))
    }

    fn ask(&self, words: &str) -> Vec<u8> {
        let mut words = words.split(' ');
        let mut command = Command::new(words.next().unwrap());
        self.connect(&mut command)
            .args(words)
            .output()
            .unwrap()
            .stdout
    }

    #[track_caller]
    fn until(&self, what: &str, mut is_so: impl FnMut(&Self) -> bool) {
        let came = (0..1800).any(|_| {
            is_so(self) || {
                sleep(Duration::from_millis(50));
                false
            }
        });
        assert!(came, "gave up waiting until {what}");
    }

    /// Whether the display is the cart's picture after this replay, at some whole scale.
    fn shows(&self, replay: &str) -> bool {
        let shot = image::load_from_memory(&self.ask("grim -t png -l 0 -"))
            .unwrap()
            .to_rgb8();
        imageops::resize(&shot, 160, 104, imageops::Nearest) == picture_of(CART, replay, 1)
    }

    /// Whether the cart takes no step for half a second.
    fn is_still(&self) -> bool {
        let before = self.scratch.read("out");
        sleep(Duration::from_millis(500));
        before == self.scratch.read("out")
    }
}

#[test]
fn it_draws_takes_keys_and_pauses_out_of_sight() {
    for flag in ["--software", "--gpu"] {
        let sway = Sway::showing(&format!("my.cart {flag}"));
        sway.until("the game shows", |sway| sway.shows(""));
        assert!(
            String::from_utf8(sway.ask("swaymsg -t get_tree"))
                .unwrap()
                .contains(r#""app_id": "typein""#)
        );

        sway.ask("swaymsg fullscreen enable");
        sway.ask("swaymsg output HEADLESS-1 resolution 800x520");
        sway.until("a key changes the picture", |sway| {
            sway.ask("wtype -s 100 q");
            sway.shows("0 text:\"q\"")
        });
        assert!(
            (0..3).all(|_| !sway.is_still()),
            "a picture that stands still is not hidden"
        );

        sway.ask("swaymsg workspace 2");
        sway.until("the game stops", Sway::is_still);
        sway.ask("swaymsg workspace 1");
        assert!(
            sway.is_still() && !sway.shows("0 text:\"q\""),
            "it is paused"
        );
        sway.until("Esc resumes it", |sway| {
            sway.ask("wtype -s 100 -k Escape");
            !sway.is_still()
        });
    }
}

#[test]
fn with_no_clipboard_what_is_cut_can_still_be_pasted() {
    let sway = Sway::showing("edit my.cart --software");
    sway.until("it opens", |sway| {
        String::from_utf8_lossy(&sway.ask("swaymsg -t get_tree")).contains("my.cart")
    });
    sway.ask("wtype -s 500 -M ctrl axvvs -m ctrl");
    sway.until("it is saved", |sway| {
        sway.scratch.read("my.cart") == CART.repeat(2)
    });
}
