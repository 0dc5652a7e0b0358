//! A slip in a data block's `--[[#` leaves its rows to be read as code.

use typein_cart::{BlockKind, Problem, blocks};

/// The mistyped start of a block that made the compiler stop on `line`: that line, or the last one
/// above it that is not blank.
pub fn mistyped(source: &str, line: usize) -> Option<Problem> {
    let lines: Vec<_> = source.lines().take(line).collect();
    let filled = lines.iter().enumerate().rev();
    let filled = filled.filter(|(_, text)| !text.trim().is_empty());
    filled.take(2).find_map(|(index, text)| {
        let (signs, rest) = text.trim_start().split_once('#')?;
        let word = rest.split_whitespace().next()?;
        let kind = BlockKind::ALL
            .into_iter()
            .find(|kind| kind.word().eq_ignore_ascii_case(word))?;
        let is_slip = signs.contains('[')
            && !signs.contains(char::is_alphanumeric)
            && blocks(text).next().is_none();
        let start = text.len() - text.trim_start().len();
        is_slip.then(|| {
            Problem::new(index + 1, "this does not start a block")
                .with_columns(start..start + signs.len() + 1)
                .with_hint(format!("write `--[[#{}`, with no spaces", kind.word()))
        })
    })
}
