//! The spelling of each command, and the range of its numbers.

use super::channel::{Channel, OCTAVES};
use super::error::MmlError;
use super::scanner::Scanner;
use std::ops::RangeInclusive;
use typein_machine::sound::{Envelope, Length, MAX_VOLUME, Op, Vibrato, Wave};

const LEVELS: RangeInclusive<i32> = 0..=MAX_VOLUME as i32;
const MILLISECONDS: RangeInclusive<i32> = 0..=10_000;
const DIVISIONS: RangeInclusive<i32> = 1..=128;
const MAX_DOTS: u8 = 4;
/// The MIDI key just below BASIC's `n1`.
const N_ZERO: u8 = 23;

/// Reads one command into `channel`.
pub(super) fn read(scanner: &mut Scanner, channel: &mut Channel) -> Result<(), MmlError> {
    let offset = scanner.offset();
    let Some(letter) = scanner.take() else {
        return Ok(());
    };
    let op = match letter {
        'c' => note(scanner, 0)?,
        'd' => note(scanner, 2)?,
        'e' => note(scanner, 4)?,
        'f' => note(scanner, 5)?,
        'g' => note(scanner, 7)?,
        'a' => note(scanner, 9)?,
        'b' => note(scanner, 11)?,
        'r' | 'p' => Op::Rest(length(scanner)?),
        'n' => {
            let number: u8 = scanner.required("the note `n`", 0..=96)?;
            let length = dotted(scanner, 0)?;
            match number {
                0 => Op::Rest(length),
                _ => Op::Key(N_ZERO + number, length),
            }
        }
        '&' | '^' => {
            scanner.skip_filler();
            let extra = scanner.at_number().then(|| length(scanner)).transpose()?;
            return channel.tie(extra, offset);
        }
        'o' => Op::Octave(scanner.required("the octave `o`", OCTAVES)?),
        '<' => Op::ShiftOctave(-1),
        '>' => Op::ShiftOctave(1),
        'l' => {
            let division = scanner.required("the length `l`", DIVISIONS)?;
            Op::Length(dotted(scanner, division)?)
        }
        't' => Op::Tempo(scanner.required("the tempo `t`", 10..=999)?),
        'v' => Op::Volume(scanner.required("the volume `v`", LEVELS)?),
        'q' => Op::Gate(scanner.required("the gate `q`", 1..=8)?),
        'm' => match scanner.take() {
            Some('l') => Op::Gate(8),
            Some('n') => Op::Gate(7),
            Some('s') => Op::Gate(6),
            // BASIC's foreground and background: here sound never makes a program wait.
            Some('f' | 'b') => return Ok(()),
            _ => {
                return Err(MmlError::new(offset, "`m` must be `ml`, `mn` or `ms`")
                    .hint("they play notes legato, normal and staccato"));
            }
        },
        '@' => voice_setting(scanner)?,
        '[' => Op::RepeatStart,
        ']' => Op::RepeatEnd(scanner.optional("a repeat's count", 1..=255)?.unwrap_or(2)),
        other => return Err(unexpected(other, offset)),
    };
    channel.push(op, offset)
}

fn note(scanner: &mut Scanner, mut semitone: i8) -> Result<Op, MmlError> {
    for _ in 0..2 {
        if scanner.eat('+') || scanner.eat('#') || scanner.eat('♯') {
            semitone += 1;
        } else if (!scanner.at_comment() && scanner.eat('-')) || scanner.eat('♭') {
            semitone -= 1;
        }
    }
    Ok(Op::Note(semitone, length(scanner)?))
}

fn length(scanner: &mut Scanner) -> Result<Length, MmlError> {
    let division = scanner.optional("a length", DIVISIONS)?;
    dotted(scanner, division.unwrap_or(0))
}

fn dotted(scanner: &mut Scanner, division: u8) -> Result<Length, MmlError> {
    scanner.skip_space();
    let offset = scanner.offset();
    let mut dots = 0;
    while scanner.eat('.') {
        dots += 1;
        if dots > MAX_DOTS {
            let message = format!("a length takes at most {MAX_DOTS} dots");
            return Err(MmlError::new(offset, message));
        }
    }
    Ok(Length { division, dots })
}

/// What follows `@`.
fn voice_setting(scanner: &mut Scanner) -> Result<Op, MmlError> {
    if scanner.eat('e') {
        let attack_ms = scanner.required("the attack of `@e`", MILLISECONDS)?;
        let decay_ms = further(scanner, "the decay of `@e`", MILLISECONDS)?.unwrap_or(0);
        let sustain = further(scanner, "the sustain of `@e`", LEVELS)?;
        Ok(Op::Envelope(Envelope {
            attack_ms,
            decay_ms,
            sustain: sustain.unwrap_or(if decay_ms == 0 { MAX_VOLUME } else { 0 }),
            release_ms: further(scanner, "the release of `@e`", MILLISECONDS)?.unwrap_or(0),
        }))
    } else if scanner.eat('v') {
        Ok(Op::Vibrato(Vibrato {
            cents: scanner.required("the depth of `@v`", 0..=2400)?,
            hertz: further(scanner, "the rate of `@v`", 1..=100)?.unwrap_or(6),
            delay_ms: further(scanner, "the delay of `@v`", MILLISECONDS)?.unwrap_or(0),
        }))
    } else if scanner.eat('s') {
        Ok(Op::Slide(scanner.required("the slide `@s`", -96..=96)?))
    } else {
        let number: usize = scanner
            .required("the voice `@`", 0..=Wave::ALL.len() as i32 - 1)
            .map_err(|error| {
                error.hint(
                    "@0 square, @1 pulse, @2 thin pulse, @3 triangle, @4 saw, @5 sine, @6 noise; \
                     @e is an envelope, @v vibrato, @s a slide",
                )
            })?;
        Ok(Op::Wave(Wave::ALL[number]))
    }
}

/// The next number of a list, if a comma promises one.
fn further<T: TryFrom<i32>>(
    scanner: &mut Scanner,
    what: &str,
    range: RangeInclusive<i32>,
) -> Result<Option<T>, MmlError> {
    scanner.skip_space();
    let promised = scanner.eat(',');
    promised.then(|| scanner.required(what, range)).transpose()
}

fn unexpected(found: char, offset: usize) -> MmlError {
    let hint = match found {
        '0'..='9' | '.' => "a length goes straight after its note, as in `c8` or `c+4.`",
        '+' | '#' | '-' => "a sharp or flat goes straight after its note's letter, as in `c+8`",
        ',' | ':' => "notes need nothing between them; a tune's channels start with `1:` to `4:`",
        '"' | '\'' | '“' | '”' | '‘' | '’' => "leave the quotes out",
        '(' | ')' | '{' | '}' => "a repeat is written `[cde]2`",
        'h' => "the note above `a` is `b`, and B flat is `b-`",
        '‐'..='―' | '−' => "type a plain `-`",
        '！'..='～' => "this is a full-width character: type the plain one",
        _ => "notes are `cdefgab`, a rest is `r`, and settings are `o l t v q @`",
    };
    let name = match found {
        '!'..='~' => format!("`{found}`"),
        _ if found.is_control() => format!("U+{:04X}", u32::from(found)),
        _ => format!("`{}` (U+{:04X})", found.escape_debug(), u32::from(found)),
    };
    MmlError::new(offset, format!("{name} is not a sound command")).hint(hint)
}
