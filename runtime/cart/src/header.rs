//! The `#cart` block: what a cart says about itself.

use typein_machine::MAX_FPS;

use crate::Problem;
use crate::block::{Block, BlockKind};
use crate::piece::Piece;
use crate::problem::{closest, quoted};

/// The version of the format that is read and written.
pub const VERSION: usize = 1;

pub(crate) const KEYS: [&str; 4] = ["title", "author", "about", "fps"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub title: Option<String>,
    pub author: Option<String>,
    /// Several `about` lines are joined with spaces.
    pub about: Option<String>,
    /// From 1 to 60.
    pub fps: u32,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            title: None,
            author: None,
            about: None,
            fps: MAX_FPS,
        }
    }
}

/// The error for a block that belongs to a later format than this one.
pub(crate) fn newer_version(block: &Block) -> Option<Problem> {
    block.kind().filter(|&kind| kind == BlockKind::Cart)?;
    let version = block.numbers().0[0];
    let number = version
        .text
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite())?;
    (number > VERSION as f64).then(|| {
        let found = quoted(version.text);
        version
            .problem(format!(
                "this cart's format is version {found}; this Typein reads version {VERSION}"
            ))
            .with_hint("update Typein to play it")
    })
}

/// A line's key and value. `title: Snake` and `fps = 30` read as `title Snake` and `fps 30`.
pub(crate) fn entry(row: Piece) -> (Piece, Piece) {
    let (key, rest) = row.split_while(|c| !c.is_whitespace() && c != ':' && c != '=');
    let value = rest.trim();
    let attached = value.offset == rest.offset;
    match value.text.strip_prefix([':', '=']) {
        Some(after) if attached || after.starts_with(char::is_whitespace) => {
            (key, value.skip(1).trim())
        }
        _ => (key, value),
    }
}

pub(crate) fn read(block: &Block, problems: &mut Vec<Problem>) -> Header {
    let version = block.numbers().0[0];
    if !version.is_empty() && version.text.parse() != Ok(VERSION) {
        let message = format!(
            "expected the format's version, found {}",
            quoted(version.text)
        );
        problems.push(
            version
                .problem(message)
                .with_hint(format!("start with `#cart {VERSION}`")),
        );
    }
    let mut header = Header::default();
    let mut seen = Vec::new();
    for row in block.body.rows() {
        problems.extend(read_row(row, &mut header, &mut seen).err());
    }
    header
}

fn read_row(row: Piece, header: &mut Header, seen: &mut Vec<&str>) -> Result<(), Problem> {
    let (word, value) = entry(row);
    let Some(key) = KEYS
        .into_iter()
        .find(|key| key.eq_ignore_ascii_case(word.text))
    else {
        let hint = match closest(word.text, KEYS) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "each line starts with one of {}; if this is code, close the block above it with `]]`",
                KEYS.join(", ")
            ),
        };
        return Err(word
            .problem(format!("unknown key {} in `#cart`", quoted(word.text)))
            .with_hint(hint));
    };
    if seen.contains(&key) {
        return Err(word
            .problem(format!("`{key}` is given twice"))
            .with_hint("remove one of the two lines"));
    }
    if key != "about" {
        seen.push(key);
    }
    let field = match key {
        "title" => &mut header.title,
        "author" => &mut header.author,
        "about" => &mut header.about,
        _ => return fps(value).map(|fps| header.fps = fps),
    };
    match field {
        _ if value.is_empty() => {}
        Some(earlier) => earlier.extend([" ", value.text]),
        None => *field = Some(value.text.to_owned()),
    }
    Ok(())
}

fn fps(value: Piece) -> Result<u32, Problem> {
    value
        .text
        .parse()
        .ok()
        .filter(|fps| (1..=MAX_FPS).contains(fps))
        .ok_or_else(|| {
            let found = quoted(value.text);
            value.problem(format!(
                "`fps` takes a whole number from 1 to {MAX_FPS}, found {found}"
            ))
        })
}
