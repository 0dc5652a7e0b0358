//! `typein run --headless`, `new` and `api`, their files and their exit statuses.

use crate::support::Scratch;

fn with_cart(text: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("my.cart", text);
    scratch
}

#[test]
fn a_run_lasts_as_long_as_it_is_told() {
    let scratch =
        with_cart("function _update() log(btn(A)) if args.stop == 'a=b' then quit() end end");
    scratch.write("moves", "3 a\n9 a");
    let steps = |flags: &str| {
        scratch
            .typein(&format!("run my.cart --headless {flags}"))
            .out
    };
    assert_eq!(steps("").lines().count(), 600);
    assert_eq!(steps("--set stop=a=b"), "false\n");
    assert_eq!(
        steps("--input moves"),
        "false\n".repeat(3) + &"true\n".repeat(7)
    );
    assert_eq!(
        steps("--input moves --frames 12").matches("true").count(),
        9
    );
}

#[test]
fn a_headless_run_is_seeded_and_keeps_nothing() {
    let scratch = with_cart("log(rnd(), math.random(1e6), dget('runs')) dset('runs', 1) quit()");
    let run = |flags: &str| scratch.typein(&format!("my.cart --headless {flags}")).out;
    assert!(
        run("").ends_with("\tnil\n") && run("") == run("--seed 0") && run("") != run("--seed 1")
    );
    assert!(!scratch.path("home").exists());
}

#[test]
fn the_screenshot_and_the_sound_are_written() {
    let scratch = with_cart(
        "--[[#cart 1\nfps 30\n]] play('t120 o4 a1') function _draw() cls(7) pset(159, 103, 0) end",
    );
    assert_eq!(
        scratch
            .typein("run my.cart --headless --frames 30 --scale 3 --screenshot é.png --wav é.wav")
            .status,
        0
    );
    let picture = image::open(scratch.path("é.png")).unwrap().to_rgb8();
    assert_eq!(
        (
            picture.dimensions(),
            picture.get_pixel(476, 311).0,
            picture.get_pixel(477, 309).0
        ),
        ((480, 312), [255; 3], [0; 3])
    );
    let samples: Vec<i16> = hound::WavReader::open(scratch.path("é.wav"))
        .unwrap()
        .samples()
        .map(Result::unwrap)
        .collect();
    let cycles = samples
        .windows(2)
        .filter(|pair| pair[0] < 1000 && pair[1] >= 1000)
        .count();
    assert!(
        samples.len() == 44_100 && (439..=441).contains(&cycles),
        "{} {cycles}",
        samples.len()
    );
}

#[test]
fn an_error_names_the_file_and_shows_the_line() {
    let ended = with_cart("log('first')\nerror('\\27[31m') -- \u{1b}[2J\n")
        .typein("run my.cart --headless");
    assert_eq!((ended.status, ended.out.as_str()), (1, "first\n"));
    assert!(
        ended.err.starts_with("my.cart:2: ")
            && ended.err.contains("2 | error(")
            && !ended.err.contains('\u{1b}'),
        "{}",
        ended.err
    );
}

#[test]
fn bad_files_exit_with_1_and_bad_usage_with_2() {
    let scratch = with_cart(b"x = 1\ny = 'caf\xe9'");
    scratch.write("huge.cart", vec![b' '; 3 << 20]);
    scratch.write("moves", "1 a\n2 jump");
    for (arguments, status, cause) in [
        (
            "run my.cart --headless",
            1,
            "my.cart:2: this line is not UTF-8",
        ),
        (
            "run huge.cart --headless",
            1,
            "huge.cart: this is larger than 2 MiB",
        ),
        (
            "run bal --headless",
            1,
            "did you mean the bundled cart `ball`",
        ),
        ("run . --headless", 1, "cannot read it"),
        (
            "run ball --headless --input moves",
            1,
            "moves:2: `jump` is not a button",
        ),
        (
            "run ball --headless --wav no/folder.wav",
            1,
            "folder does not exist",
        ),
        ("api rectfil", 1, "did you mean `rectfill`"),
        ("run --headless", 2, "CART"),
        ("run ball --frames 3", 2, "--headless"),
        ("run ball --headless --set level", 2, "key=value"),
        ("run ball --headless --scale 0", 2, "--scale"),
    ] {
        let ended = scratch.typein(arguments);
        assert!(
            ended.status == status && ended.err.contains(cause) && ended.out.is_empty(),
            "{arguments}: {ended:?}"
        );
    }
}

#[test]
fn nothing_is_replaced_without_consent() {
    let scratch = with_cart("-- precious");
    for arguments in [
        "new my.cart",
        "run ball --headless --screenshot my.cart",
        "run my.cart --headless --force --record ./my.cart",
    ] {
        assert_eq!(
            (
                scratch.typein(arguments).status,
                scratch.read("my.cart").as_str()
            ),
            (1, "-- precious"),
            "{arguments}"
        );
    }
    assert_eq!(scratch.typein("new my.cart --force").status, 0);
    assert!(scratch.read("my.cart").contains("title my\n"));
    assert_eq!(scratch.typein("run my.cart --headless").status, 0);
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link() {
    let scratch = with_cart("-- old");
    std::os::unix::fs::symlink("my.cart", scratch.path("link.cart")).unwrap();
    scratch.typein("new link.cart --force");
    assert!(scratch.path("link.cart").is_symlink() && scratch.read("my.cart").contains("_update"));
}

#[test]
fn stats_tell_update_from_draw() {
    let scratch = with_cart("kept = buffer.create(5 * 2^20) function _update() cls() end");
    let table = scratch.typein("run my.cart --headless --stats").out;
    let mean = |name: &str| -> f64 {
        let row = table
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap();
        row.split_whitespace().next().unwrap().parse().unwrap()
    };
    assert!(
        mean("update") > 0.0 && mean("frame") == mean("update") && mean("draw") == 0.0,
        "{table}"
    );
    assert!((5120.0..6144.0).contains(&mean("memory")), "{table}");
}

#[test]
fn the_reference_is_printed() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .typein("api")
            .out
            .contains("\ncircfill(x, y, [r=4], [c])\n")
    );
    assert!(
        scratch
            .typein("api pget")
            .out
            .starts_with("pget(x, y) -> number\n")
    );
}
