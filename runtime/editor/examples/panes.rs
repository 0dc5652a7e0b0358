//! What each editor takes to answer in a cart with a full map and sheet, at a tenth of the largest
//! size and near the largest.
//!
//! `cargo run --release -p typein-editor --example panes`

use std::time::Duration;

use cpu_time::ThreadTime;
use typein_cart::MAX_BYTES;
use typein_editor::Editor;
use typein_machine::{Event, Key, MouseButton, Stroke};

const ROUNDS: usize = 3;

fn cart(size: usize) -> String {
    let rows = |row: &str, count| (row.repeat(count / 2) + "\n").repeat(count);
    let (map, sheet) = (rows("0102", 256), rows("12", 128));
    let notes = "l16 cdefgab ".repeat(50);
    let data = format!(
        "--[[#map 0 0\n{map}]]\n--[[#sprite 0\n{sheet}]]\n\
         --[[#sfx 0\n{notes}\n]]\n--[[#music 0\n{notes}\n]]\n"
    );
    let function = "function move(e)\n  e.x = mid(0, e.x + e.speed, 152)\nend\n";
    function.repeat((size - data.len()) / function.len()) + &data
}

fn control(editor: &mut Editor, name: &str) {
    if let Some(key) = Key::from_name(name) {
        editor.handle(Event::Stroke(Stroke {
            key,
            ctrl: true,
            shift: false,
            alt: false,
        }));
    }
}

/// A short drag across the middle of the editor, which every one of them takes as an edit.
fn drag(editor: &mut Editor) {
    for (x, down) in [(160, true), (190, false)] {
        let button = MouseButton::Left;
        editor.handle(Event::Pointer((x, 120).into()));
        editor.handle(Event::Mouse { button, down });
    }
}

/// Each step's name and its time, up to the finished picture.
fn measure(size: usize) -> Vec<(String, Duration)> {
    let (text, start) = (cart(size), ThreadTime::now());
    let mut editor = Editor::new("large.cart", text);
    editor.redraw();
    let mut times = vec![("open".into(), start.elapsed())];
    let mut time = |name: String, step: &dyn Fn(&mut Editor)| {
        let start = ThreadTime::now();
        step(&mut editor);
        editor.redraw();
        times.push((name, start.elapsed()));
    };
    time("code: a letter".into(), &|editor| {
        editor.handle(Event::Text(' '));
    });
    for (key, pane) in ["2", "3", "4", "5"]
        .into_iter()
        .zip(["sprites", "map", "effects", "tunes"])
    {
        time(format!("{pane}: show"), &|editor| control(editor, key));
        time(format!("{pane}: an edit"), &|editor| {
            let before = editor.revision();
            drag(editor);
            assert_ne!(editor.revision(), before, "{pane}: nothing was edited");
        });
        time(format!("{pane}: undo"), &|editor| control(editor, "z"));
    }
    times
}

fn best(size: usize) -> Vec<(String, Duration)> {
    let quicker = |a: Vec<_>, b| a.into_iter().zip(b).map(|(a, b)| Ord::min(a, b)).collect();
    let rounds = (0..ROUNDS).map(|_| measure(size));
    rounds.reduce(quicker).unwrap_or_default()
}

fn main() {
    println!("milliseconds                tenth     full  growth");
    let full = MAX_BYTES - 4096;
    for ((name, tenth), (_, full)) in best(full / 10).into_iter().zip(best(full)) {
        let growth = full.div_duration_f64(tenth);
        let [tenth, full] = [tenth, full].map(|time| time.as_secs_f64() * 1e3);
        println!("{name:24} {tenth:8.1} {full:8.1} {growth:7.1}");
    }
}
