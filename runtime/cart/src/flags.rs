//! The `#flags` block: `sprite 1-4 9: 0 2`, or the other way round, `flag 0: 1-4 9`.

use crate::Problem;
use crate::piece::Piece;

pub(crate) const SPRITES: usize = 256;
const FLAGS: usize = 8;
const EXAMPLE: &str = "write `flag 0: 1-4 9` to give flag 0 to those sprites, or `sprite 5: 0 2`";

/// One line: each of these sprites carries each of these flags.
#[derive(Clone, Debug)]
pub(crate) struct Grant {
    pub sprites: Vec<u8>,
    pub bits: u8,
}

pub(crate) fn read_row(row: Piece) -> Result<Grant, Problem> {
    let (word, rest) = row.split_while(char::is_alphabetic);
    let flags_first = match word.text.to_ascii_lowercase().as_str() {
        "flag" | "flags" => true,
        "sprite" | "sprites" | "" => false,
        _ => {
            return Err(word
                .problem("expected `flag`, `sprite` or a sprite number")
                .with_hint(EXAMPLE));
        }
    };
    let rest = rest.trim();
    let (first, second) = match rest.text.find([':', '=']) {
        Some(at) => (rest.split_at(at).0, rest.skip(at + 1)),
        None => rest.split_while(|c| !c.is_whitespace()),
    };
    let (flags, sprites) = if flags_first {
        (first, second)
    } else {
        (second, first)
    };
    let explain = |problem: Problem| match problem.hint {
        Some(_) => problem,
        None => problem.with_hint(EXAMPLE),
    };
    let sprites = numbers(sprites, "a sprite number", SPRITES).map_err(explain)?;
    let flags = numbers(flags, "a flag", FLAGS).map_err(explain)?;
    let bits = flags.iter().fold(0, |bits, flag| bits | 1 << flag);
    Ok(Grant { sprites, bits })
}

/// Which numbers a list such as `1, 4-6 9` names.
fn numbers(list: Piece, what: &str, limit: usize) -> Result<Vec<u8>, Problem> {
    let gap = |c: char| c.is_whitespace() || c == ',';
    let dash = |c: char| c == '-' || c == '.';
    let mut named = vec![false; limit];
    let mut rest = list.split_while(gap).1;
    loop {
        let first;
        (first, rest) = rest.split_while(|c| !gap(c) && !dash(c));
        let mut last = first;
        rest = rest.split_while(gap).1;
        if rest.text.starts_with('-') || rest.text.starts_with("..") {
            (last, rest) = rest.split_while(dash).1.trim().split_while(|c| !gap(c));
            rest = rest.split_while(gap).1;
        }
        let (from, to) = (first.number(what, limit)?, last.number(what, limit)?);
        named[from.min(to)..=from.max(to)].fill(true);
        if rest.is_empty() {
            return Ok((0..=u8::MAX)
                .zip(named)
                .filter_map(|(number, named)| named.then_some(number))
                .collect());
        }
    }
}
