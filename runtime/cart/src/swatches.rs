//! The palette files that paint programs and palette sites give out: `.hex` and `.gpl`.

use typein_machine::{Color, Rgb};

use crate::piece::Piece;
use crate::{Problem, palette};

/// The colours in a palette file: at least one, and no more than a cart has.
pub fn swatches(text: &str) -> Result<Vec<Rgb>, Problem> {
    let mut rows = Piece::whole(text).rows().peekable();
    let is_gimp = rows.next_if(|row| row.text.eq_ignore_ascii_case("GIMP Palette"));
    let colors: Vec<_> = if is_gimp.is_some() {
        gimp(rows)?
    } else {
        let words = rows.flat_map(palette::words_in);
        words.map(palette::rgb).collect::<Result<_, _>>()?
    };
    match colors.len() {
        0 => Err(Problem::new(0, "there are no colours in this file")),
        1..=Color::COUNT => Ok(colors),
        count => {
            let message = format!(
                "this palette has {count} colours, and a cart has room for {}",
                Color::COUNT
            );
            Err(Problem::new(0, message)
                .with_hint("delete the lines of those that you can do without"))
        }
    }
}

/// Each colour is a line of three numbers and perhaps a name.
fn gimp<'a>(rows: impl Iterator<Item = Piece<'a>>) -> Result<Vec<Rgb>, Problem> {
    // `Name: ...`, `Columns: ...` and the like.
    let is_setting = |row: &Piece| row.split_while(char::is_alphabetic).1.text.starts_with(':');
    let color = |mut rest: Piece| {
        let mut level = || {
            let word;
            (word, rest) = rest.trim().split_while(|c| !c.is_whitespace());
            word.number("a level of red, green or blue", 256)
                .map(|level| level as u8)
        };
        Ok([level()?, level()?, level()?])
    };
    rows.filter(|row| !row.text.starts_with('#') && !is_setting(row))
        .map(color)
        .collect()
}
