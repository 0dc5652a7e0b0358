//! The `#palette` block: sixteen colours as `rrggbb`.

use typein_machine::{Color, Palette, Rgb};

use crate::Problem;
use crate::block::Block;
use crate::piece::{Piece, digit_lookalike};
use crate::problem::quoted;

/// The colours as they are written. Paint programs put `#` before each, or commas between them.
pub(crate) fn words<'a>(block: &Block<'a>) -> impl Iterator<Item = Piece<'a>> + use<'a> {
    words_in(block.body)
}

pub(crate) fn words_in(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    text.split(|c| c.is_whitespace() || c == ',' || c == '#')
}

pub(crate) fn read(block: &Block, problems: &mut Vec<Problem>) -> Palette {
    let mut palette = Palette::default();
    for (color, word) in Color::all().zip(words(block)) {
        match rgb(word) {
            Ok(rgb) => palette.set(color, rgb),
            Err(problem) => problems.push(problem),
        }
    }
    let count = words(block).count();
    if count != Color::COUNT {
        let message = format!(
            "a palette has {} colours, and this one has {count}",
            Color::COUNT
        );
        problems.push(
            block
                .head
                .problem(message)
                .with_hint("write each as six hex digits, such as `ff8800`"),
        );
    }
    palette
}

pub(crate) fn rgb(word: Piece) -> Result<Rgb, Problem> {
    let parse = |text: &str| {
        let well_formed = text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let [_, red, green, blue] = u32::from_str_radix(text, 16).ok()?.to_be_bytes();
        well_formed.then_some([red, green, blue])
    };
    parse(word.text).ok_or_else(|| {
        let meant: String = word
            .text
            .chars()
            .map(|c| digit_lookalike(c).unwrap_or(c))
            .collect();
        let hint = match parse(&meant) {
            Some(_) => format!("did you mean `{meant}`?"),
            None => "write six hex digits, such as `ff8800`".into(),
        };
        word.problem(format!("{} is not a colour", quoted(word.text)))
            .with_hint(hint)
    })
}
