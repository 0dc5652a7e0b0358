//! Stand-alone games.

use std::process::Command;

use typein_convert::{System, bundle};

use super::HELLO;
use crate::support::Scratch;

#[test]
fn a_program_plays_its_cart_takes_run_flags_and_gives_the_cart_back() {
    let scratch = Scratch::new();
    scratch.write("a.cart", HELLO);
    let name = format!("game{}", System::OWN.ending());
    scratch.does("export a.cart --exe -o game");
    let program = match System::OWN {
        System::MacOs => format!("{name}/{}", bundle::PROGRAM),
        _ => name.clone(),
    };
    scratch.does("run a.cart --headless --frames 2 --screenshot expected.png");
    std::fs::remove_file(scratch.path("a.cart")).unwrap();
    let play = |arguments: &str| {
        let mut game = Command::new(scratch.path(&program));
        game.args(arguments.split(' '))
            .current_dir(scratch.path(""))
            .output()
            .unwrap()
    };
    let played = play("--headless --frames 2 --set to=you --screenshot seen.png");
    assert_eq!(
        (played.status.code(), &played.stdout[..]),
        (Some(0), &b"hello\tyou\n"[..])
    );
    assert_eq!(scratch.bytes("seen.png"), scratch.bytes("expected.png"));
    assert_eq!(play("ball --headless").status.code(), Some(2));

    scratch.does(&format!("import {name} -o back.cart"));
    assert_eq!(scratch.read("back.cart"), HELLO);
    if System::OWN == System::MacOs {
        return;
    }
    let mut program = scratch.bytes(&name);
    let in_the_cart = program.len() - 30;
    program[in_the_cart] ^= 1;
    scratch.write("damaged", program);
    scratch.refuses(
        "run damaged --headless",
        "the cart in this program is damaged",
    );
}

#[test]
fn a_cart_that_cannot_run_is_not_made_into_a_game() {
    let scratch = Scratch::new();
    scratch.write("a.cart", "\nif then");
    scratch.refuses("export a.cart --exe -o game", "a.cart:2:");
    assert!(!scratch.path("game").exists());
}

/// It starts as a program for that system does, and says that it is Typein.
#[cfg(target_os = "linux")]
fn made_up(start: &[u8]) -> Vec<u8> {
    [
        start,
        &[0; 200],
        b"A fantasy console for Lua games that you type in",
    ]
    .concat()
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_for_another_system_needs_its_program() {
    let scratch = Scratch::new();
    scratch.refuses("export snake --exe -o game.EXE", "--with typein.exe");
    scratch.refuses("export snake --exe -o game.app/", "--with Typein.app");
    scratch.refuses(
        "export snake --exe -o game --with /bin/sh",
        "/bin/sh: this is not Typein's program",
    );
    scratch.write("typein.exe", made_up(b"MZ"));
    scratch.refuses(
        "export snake --exe -o typein --with typein.exe --force",
        "also being read",
    );
    assert_eq!(
        scratch.does("export snake --exe -o v1.2 --with typein.exe"),
        "Wrote v1.2.exe.\n"
    );
    scratch.does("export snake --exe -o packed.zip --with .");
    scratch.tool("unzip packed.zip");
    assert_eq!(scratch.bytes("packed.exe"), scratch.bytes("v1.2.exe"));
    assert_eq!(scratch.does("list v1.2.exe"), scratch.does("list snake"));
}

#[test]
#[cfg(target_os = "linux")]
fn for_macos_the_program_is_unchanged_and_plays_the_cart_beside_it() {
    let (scratch, program) = (Scratch::new(), made_up(b"\xcf\xfa\xed\xfe"));
    scratch.write("a.cart", HELLO.replace("Hello", "</string> & Co"));
    scratch.write("Typein.app/Contents/MacOS/typein", &program);
    scratch.does("export a.cart --exe --with Typein.app -o Game");
    scratch.refuses(
        "export a.cart --exe --with Typein.app -o Game.app",
        "--force",
    );
    assert_eq!(scratch.bytes("Game.app/Contents/MacOS/typein"), program);
    assert!(
        scratch
            .read("Game.app/Contents/Info.plist")
            .contains(">&lt;/string&gt; &amp; Co<")
    );
    assert_eq!(scratch.does("list Game.app"), scratch.does("list a.cart"));

    // This system's program stands in, to find the cart as that one would.
    scratch.tool(&format!(
        "cp {} Game.app/Contents/MacOS/typein",
        env!("CARGO_BIN_EXE_typein")
    ));
    let mut game = Command::new(scratch.path("Game.app/Contents/MacOS/typein"));
    assert_eq!(
        game.arg("--headless").output().unwrap().stdout,
        b"hello\tnil\n"
    );

    scratch.does("export a.cart --exe --with Typein.app -o game.zip");
    scratch.tool("unzip game.zip");
    scratch.tool("test -x string-co.app/Contents/MacOS/typein");
}
