//! How long a key takes to reach the picture, in a short cart and in one of 10,000 lines.
//!
//! `cargo run --release -p typein-editor --example keypress`

use std::time::{Duration, Instant};

use typein_editor::Editor;
use typein_machine::{Event, Key, Stroke};

const ROUNDS: usize = 200;

fn cart(lines: usize) -> String {
    let function = |n: usize| {
        format!(
            "function move_{n}(e) -- one of many\n  e.x = mid(0, e.x + speeds[e.kind], 152)\n  \
             if btn(LEFT) then print(\"left\", e.x, e.y, 7) end\n  spr({}, e.x, e.y)\nend\n",
            n % 256
        )
    };
    typein_cart::starter("Long") + &(0..lines / 5).map(function).collect::<String>()
}

fn stroke(name: &str, ctrl: bool) -> Vec<Event> {
    let stroke = |key| {
        Event::Stroke(Stroke {
            key,
            ctrl,
            shift: false,
            alt: false,
        })
    };
    Key::from_name(name).map(stroke).into_iter().collect()
}

/// The best time and the median for each of `keys`, pressed in turn in the cart's middle.
fn measure(lines: usize, keys: &[(&str, Vec<Event>)]) -> Vec<[Duration; 2]> {
    let mut editor = Editor::new("long.cart", cart(lines));
    editor.show_problem(typein_cart::Problem::new(lines / 2, ""));
    stroke("escape", false)
        .into_iter()
        .for_each(|event| editor.handle(event));
    let mut times = vec![Vec::new(); keys.len()];
    for _ in 0..ROUNDS {
        for ((_, events), times) in keys.iter().zip(&mut times) {
            let start = Instant::now();
            events.iter().for_each(|&event| editor.handle(event));
            editor.redraw();
            times.push(start.elapsed());
        }
    }
    let summary = |mut times: Vec<Duration>| {
        times.sort();
        [times[0], times[ROUNDS / 2]]
    };
    times.into_iter().map(summary).collect()
}

fn main() {
    let keys = [
        ("end", stroke("end", false)),
        ("enter", stroke("enter", false)),
        ("a letter", vec![Event::Text('s')]),
        ("a letter, with completions", vec![Event::Text('p')]),
        ("[", vec![Event::Text('[')]),
        ("[ again, opening a string", vec![Event::Text('[')]),
        ("backspace, closing it", stroke("backspace", false)),
        ("undo the backspace", stroke("z", true)),
        ("undo the line", stroke("z", true)),
        ("page down", stroke("pagedown", false)),
        ("page up", stroke("pageup", false)),
    ];
    let [short, long] = [100, 10_000].map(|lines| measure(lines, &keys));
    println!(
        "{:28} {:>12} {:>14} {:>8} {:>6}",
        "microseconds, at best", "100 lines", "10,000 lines", "median", "ratio"
    );
    for (((name, _), [short, _]), [long, median]) in keys.iter().zip(short).zip(long) {
        let [ratio, short, long, median] = [
            long.div_duration_f64(short),
            micros(short),
            micros(long),
            micros(median),
        ];
        println!("{name:28} {short:12.0} {long:14.0} {median:8.0} {ratio:6.1}");
    }
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}
