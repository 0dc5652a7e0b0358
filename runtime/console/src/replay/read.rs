//! A replay from text, recorded or written by hand.

use serde::de::DeserializeOwned;
use typein_cart::{Problem, closest};
use typein_machine::{Button, Key, Labels, Point};

use super::{Moment, Replay, VERSION};
use crate::SavedData;

const WORDS: [&str; 9] = [
    "left",
    "right",
    "up",
    "down",
    "a",
    "b",
    "click",
    "rightclick",
    "skip",
];

impl Replay {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (mut replay, mut version) = (Self::default(), 1);
        for (index, line) in text.lines().enumerate() {
            replay
                .read_line(line.trim(), &mut version)
                .map_err(|problem| Problem {
                    line: index + 1,
                    ..problem
                })?;
        }
        // Its screens came of the recording machine's own maths, which nothing can match.
        if version < 2 {
            replay.forget_checks();
        }
        Ok(replay)
    }

    fn read_line(&mut self, line: &str, version: &mut u32) -> Result<(), Problem> {
        if is_over(line) {
            return Ok(());
        }
        let (first, rest) = split_word(line);
        match first.to_ascii_lowercase().as_str() {
            "replay" => match number(split_word(rest).0, "a version")? {
                known @ ..=VERSION => *version = known,
                newer => {
                    return Err(wrong(format!(
                        "this replay is version {newer}, from a newer Typein"
                    )));
                }
            },
            "seed" => self.launch.seed = number(split_word(rest).0, "a seed")?,
            "set" => {
                let setting = if rest.starts_with('"') {
                    quoted(rest)?.0
                } else {
                    rest.into()
                };
                let (key, value) = setting
                    .split_once('=')
                    .ok_or_else(|| wrong("`set` needs key=value".into()))?;
                self.launch.args.insert(key.into(), value.into());
            }
            "saved" => {
                self.launch.saved =
                    SavedData::from_json(rest).map_err(|error| wrong(error.to_string()))?
            }
            _ => {
                let hint = "a line is a frame number and all that is held from then on, such as `30 right a`";
                let frame =
                    number(first, "a frame number").map_err(|problem| problem.with_hint(hint))?;
                self.read_moment(frame, rest)?;
            }
        }
        Ok(())
    }

    fn read_moment(&mut self, frame: u64, mut rest: &str) -> Result<(), Problem> {
        let mut moment = Moment {
            frame,
            ..Moment::default()
        };
        if let Some(last) = self.moments.last() {
            if frame <= last.frame {
                return Err(
                    wrong(format!("frame {frame} comes after frame {}", last.frame))
                        .with_hint("frames must go up, with one line for each"),
                );
            }
            moment.input.mouse.at = last.input.mouse.at;
            moment.input.labels = last.input.labels.clone();
        }
        while !is_over(rest) {
            if let Some(value) = after_label(rest, "text:") {
                let (text, after) = quoted(value)?;
                moment.input.text += &text;
                rest = after.trim_start();
            } else if let Some(value) = after_label(rest, "saved:") {
                let (pairs, after) = json::<Vec<_>>(value).ok_or_else(|| {
                    wrong("`saved:` needs a list of keys and values, in JSON".into())
                        .with_hint(r#"as in saved:[["best",10]]"#)
                })?;
                moment.saved.extend(pairs);
                rest = after.trim_start();
            } else if let Some(value) = after_label(rest, "names:") {
                let (rows, after) = json(value).ok_or_else(|| {
                    wrong("`names:` needs two lists of six names, in JSON".into())
                })?;
                moment.input.labels = Labels::new(rows);
                rest = after.trim_start();
            } else {
                let word;
                (word, rest) = split_word(rest);
                read_word(&mut moment, &word.to_ascii_lowercase())?;
            }
        }
        self.moments.push(moment);
        Ok(())
    }
}

fn read_word(moment: &mut Moment, word: &str) -> Result<(), Problem> {
    let input = &mut moment.input;
    match word.split_once(':').unwrap_or(("0", word)) {
        ("0", "click") => input.mouse.left = true,
        ("0", "rightclick") => input.mouse.right = true,
        ("0", "skip") => moment.skipped = true,
        ("key", name) => {
            let key = Key::from_name(name)
                .ok_or_else(|| unknown(name, "a key", Key::all().map(Key::name)))?;
            input.keys.set(key, true);
        }
        ("mouse", place) => {
            let (x, y) = place
                .split_once(',')
                .ok_or_else(|| wrong("the mouse needs a place, such as `mouse:80,52`".into()))?;
            let coordinate = |text| number::<i32>(text, "a coordinate").map(i64::from);
            input.mouse.at = Point::new(coordinate(x)?, coordinate(y)?);
        }
        ("wheel", notches) => input.mouse.wheel = number(notches, "a number of notches")?,
        ("check", sum) => {
            moment.check = Some(u32::from_str_radix(sum, 16).map_err(|_| not(sum, "a checksum"))?)
        }
        (player, name) => {
            let pad = player
                .parse()
                .ok()
                .and_then(|player: usize| input.pads.get_mut(player));
            let pad = pad.ok_or_else(|| {
                unknown(
                    player,
                    "a player, 0 to 3",
                    ["key", "mouse", "wheel", "text", "saved", "names", "check"],
                )
            })?;
            pad.set(
                Button::from_name(name).ok_or_else(|| {
                    unknown(name, "a button (left, right, up, down, a, b)", WORDS)
                })?,
                true,
            );
        }
    }
    Ok(())
}

/// Whether nothing but a comment is left.
fn is_over(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with('#') || rest.starts_with("--")
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(label.len())?;
    start.eq_ignore_ascii_case(label).then_some(rest)
}

/// The JSON value at the start of `text`, and what follows it.
fn json<T: DeserializeOwned>(text: &str) -> Option<(T, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((value, &text[values.byte_offset()..]))
}

fn quoted(text: &str) -> Result<(String, &str), Problem> {
    json(text).ok_or_else(|| {
        wrong("this text needs straight double quotes around it".into())
            .with_hint(r#"as in text:"Ann\n""#)
    })
}

fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, Problem> {
    text.parse().map_err(|_| not(text, what))
}

fn unknown<'a>(word: &str, what: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    Problem {
        hint: closest(word, known).map(|near| format!("did you mean `{near}`?")),
        ..not(word, what)
    }
}

fn not(word: &str, what: &str) -> Problem {
    wrong(format!(
        "`{}` is not {what}",
        word.chars().take(24).collect::<String>()
    ))
}

fn wrong(message: String) -> Problem {
    Problem::new(0, message)
}
