//! The slips that a reader makes, and how likely each is.
//!
//! A cost is in bits: one more is half as likely.

use std::ops::Range;

/// Characters that are taken for one another on paper.
const LOOKALIKES: [&str; 22] = [
    "0oOQD", "1lI|i!", "2zZ", "5sS$", "6Gb", "8B3&", "9gq", "uvUV", "nmh", "ce", "ao", ".,", ":;",
    "'`\"", "([{", ")]}", "-_~=", "!~", "/\\", "<>", "*x+", "7f",
];

/// Letters that a keyboard may lack, after the one typed in their place.
const ACCENTS: [&str; 7] = ["aàáâäãå", "eèéêë", "iìíîï", "oòóôöõø", "uùúûü", "cç", "nñ"];

/// The rows of a QWERTY keyboard, plain and shifted. Each starts half a key right of the one above.
const KEYBOARD: [[&str; 2]; 4] = [
    ["1234567890-=", "!@#$%^&*()_+"],
    ["qwertyuiop[]\\", "QWERTYUIOP{}|"],
    ["asdfghjkl;'", "ASDFGHJKL:\""],
    ["zxcvbnm,./", "ZXCVBNM<>?"],
];

/// The most spaces that are put back in one place.
const LONGEST_RUN: usize = 8;

const MISSING: f32 = 2.0;
const SWAPPED: f32 = 2.5;
const DOUBLED: f32 = 3.5;
const LOOKALIKE: f32 = 4.0;
const NEIGHBOUR: f32 = 5.5;
const ANY_OTHER: f32 = 9.0;

/// What would undo one slip: `bytes` of the line were typed for `meant`.
#[derive(Clone, Debug)]
pub(super) struct Slip {
    pub bytes: Range<usize>,
    pub meant: [Option<char>; 2],
    pub cost: f32,
}

/// Every single slip that could have given `line`, if only `characters` were meant.
pub(super) fn single(line: &str, characters: &[char]) -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut add = |bytes, meant, cost| slips.push(Slip { bytes, meant, cost });
    let mut before = None;
    for (at, typed) in line.char_indices() {
        let end = at + typed.len_utf8();
        let after = line[end..].chars().next();
        let (alike, near) = (lookalikes(typed), neighbours(typed));
        for &meant in characters {
            add(at..at, [Some(meant), None], MISSING);
            if meant != typed && !alike.contains(&meant) {
                add(
                    at..end,
                    [Some(meant), None],
                    if near.contains(&meant) {
                        NEIGHBOUR
                    } else {
                        ANY_OTHER
                    },
                );
            }
        }
        for &meant in &alike {
            add(at..end, [Some(meant), None], LOOKALIKE);
        }
        let extra = match [before, after] {
            beside if beside.contains(&Some(typed)) || typed == ' ' => DOUBLED,
            beside if beside.iter().flatten().any(|key| near.contains(key)) => NEIGHBOUR,
            _ => ANY_OTHER,
        };
        add(at..end, [None, None], extra);
        if let Some(after) = after {
            add(
                at..end + after.len_utf8(),
                [Some(after), Some(typed)],
                SWAPPED,
            );
        }
        before = Some(typed);
    }
    for &meant in characters {
        add(line.len()..line.len(), [Some(meant), None], MISSING);
    }
    slips
}

/// Lines that undo one mistake made all along `line`: the same misreading each time, or the work of
/// a word processor.
pub(super) fn repeated(line: &str) -> Vec<(String, f32)> {
    let mut lines: Vec<_> = untypeset(line)
        .into_iter()
        .map(|line| (line, LOOKALIKE))
        .collect();
    let mut typed: Vec<char> = line
        .chars()
        .filter(|&c| line.matches(c).count() > 1)
        .collect();
    typed.sort_unstable();
    typed.dedup();
    for typed in typed {
        for meant in lookalikes(typed) {
            lines.push((
                line.replace(typed, meant.encode_utf8(&mut [0; 4])),
                LOOKALIKE + NEIGHBOUR,
            ));
        }
    }
    // Pages and mails squeeze a run of spaces into one.
    for (at, _) in line.match_indices(' ') {
        let widened = |extra| [&line[..at], &" ".repeat(extra), &line[at..]].concat();
        lines.extend((2..=LONGEST_RUN).map(|extra| (widened(extra), ANY_OTHER)));
    }
    for (typed, meant) in [
        ("rn", "m"),
        ("m", "rn"),
        ("cl", "d"),
        ("vv", "w"),
        ("''", "\""),
    ] {
        for (at, _) in line.match_indices(typed) {
            lines.push((
                [&line[..at], meant, &line[at + typed.len()..]].concat(),
                NEIGHBOUR,
            ));
        }
    }
    lines
}

/// What `line` may have been before it was typeset, if that changed anything. A short dash may
/// have been one hyphen or two: the first reading takes it for two only where it starts the line.
pub(super) fn untypeset(line: &str) -> Vec<String> {
    if line.is_ascii() {
        return Vec::new();
    }
    let mut plain = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '‘' | '’' | '‚' | '′' | '´' => plain.push('\''),
            '“' | '”' | '„' | '″' | '«' | '»' => plain.push('"'),
            '‐' | '‑' | '−' => plain.push('-'),
            '–' if plain.trim().is_empty() => plain.push_str("--"),
            '—' => plain.push_str("--"),
            '…' => plain.push_str("..."),
            // The spread's own mark for a space, as it is copied from a PDF.
            '·' => plain.push(' '),
            '×' => plain.push('*'),
            'ﬀ' => plain.push_str("ff"),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            '！'..='～' => plain.extend(char::from_u32(
                u32::from(c) - u32::from('！') + u32::from('!'),
            )),
            _ if c.is_whitespace() && !c.is_ascii() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    let mut readings = vec![plain.replace('–', "-"), plain.replace('–', "--")];
    readings.dedup();
    readings.retain(|reading| reading != line);
    readings
}

fn lookalikes(typed: char) -> Vec<char> {
    let groups = LOOKALIKES
        .iter()
        .chain(&ACCENTS)
        .filter(|group| group.contains(typed));
    groups
        .flat_map(|group| group.chars())
        .filter(|&c| c != typed)
        .collect()
}

/// The keys around that of `typed`, and the same key with Shift missed or held.
fn neighbours(typed: char) -> Vec<char> {
    const AROUND: [(isize, isize); 6] = [(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)];
    let key =
        |row: usize, shift: usize, column: usize| KEYBOARD.get(row)?[shift].chars().nth(column);
    let mut places = (0..KEYBOARD.len()).flat_map(|row| [(row, 0), (row, 1)]);
    let place =
        places.find_map(|(row, shift)| Some((row, shift, KEYBOARD[row][shift].find(typed)?)));
    let Some((row, shift, column)) = place else {
        return Vec::new();
    };
    let around = AROUND.map(|(down, right)| {
        key(
            row.checked_add_signed(down)?,
            shift,
            column.checked_add_signed(right)?,
        )
    });
    around
        .into_iter()
        .chain([key(row, 1 - shift, column)])
        .flatten()
        .collect()
}
