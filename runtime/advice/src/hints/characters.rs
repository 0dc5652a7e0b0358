//! Characters that web pages, word processors and input methods put in place of Lua's own.

use typein_cart::{Code, Problem};

/// Each set of characters, its name, and what to type for it.
const LOOK_ALIKES: &[(&str, &str, &str)] = &[
    ("“”„‟", "a curly quote", "\""),
    ("‘’‚‛", "a curly quote", "'"),
    ("«»″「」", "a typographic quote", "\""),
    ("´′", "an accent", "'"),
    ("–—―ー", "a long dash", "-"),
    ("‐‑‒−", "a typographic minus", "-"),
    ("…", "an ellipsis", "..."),
    ("×∗·", "a multiplication sign", "*"),
    ("÷", "a division sign", "/"),
    ("≠", "a mathematical sign", "~="),
    ("≤", "a mathematical sign", "<="),
    ("≥", "a mathematical sign", ">="),
    ("˜∼〜", "a typographic tilde", "~"),
    ("、", "an ideographic comma", ","),
    ("。", "an ideographic full stop", "."),
    ("ﬁ", "a ligature", "fi"),
    ("ﬂ", "a ligature", "fl"),
    ("π", "a Greek letter", "math.pi"),
    ("⬅←", "an arrow", "LEFT"),
    ("➡→", "an arrow", "RIGHT"),
    ("⬆↑", "an arrow", "UP"),
    ("⬇↓", "an arrow", "DOWN"),
    ("🅾", "a button sign", "A"),
    ("❎", "a button sign", "B"),
];

/// How far the full-width forms are from their ASCII twins.
const FULL_WIDTH: u32 = 0xfee0;

/// What a character that has no place in code is called, such as "a no-break space".
pub fn character_name(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{3000}' => "a full-width space",
        _ if character.is_whitespace() => "a typographic space",
        _ if is_invisible(character) => "an invisible character",
        '！'..='～' => "a full-width character",
        _ => look_alike(character)?.1,
    })
}

fn look_alike(character: char) -> Option<&'static (&'static str, &'static str, &'static str)> {
    LOOK_ALIKES.iter().find(|(set, ..)| set.contains(character))
}

/// The problem with a token that is one character with no meaning in code.
pub fn stray(code: &Code, at: usize) -> Problem {
    let character = code.text(at).chars().next().unwrap_or_default();
    let number = format!("U+{:04X}", u32::from(character));
    let is_unseen = character.is_whitespace() || is_invisible(character);
    let message = match character_name(character) {
        Some(name) if is_unseen => format!("{name} ({number}) cannot be used in code"),
        Some(name) => format!("`{character}` is {name} ({number}), which cannot be used in code"),
        None => format!("`{character}` ({number}) cannot be used in code"),
    };
    let hint = match (character, look_alike(character)) {
        _ if character.is_whitespace() => "type an ordinary space in its place".into(),
        _ if is_unseen => "delete it, or type the line again".into(),
        ('！'..='～', _) => {
            let plain = char::from((u32::from(character) - FULL_WIDTH) as u8);
            format!("type `{plain}` in its place")
        }
        // Word processors make a dash of `--`.
        ('–' | '—', _) if code.starts_line(at) => {
            "type `--` to start a comment, or `-` for minus".into()
        }
        (_, Some((.., plain))) => format!("type `{plain}` in its place"),
        _ => "a name is made of A to Z, a to z, digits and `_`; other text goes in quotes".into(),
    };
    code.problem(at, message).with_hint(hint)
}

/// The problem with a string that does not end.
pub fn open_string(code: &Code, at: usize) -> Problem {
    let text = code.text(at);
    let quote = match text.chars().next() {
        Some('[') => {
            let level = text[1..]
                .bytes()
                .take_while(|&byte| byte == b'=')
                .count()
                .min(8);
            format!("]{}]", "=".repeat(level))
        }
        Some(quote @ ('"' | '\'')) => quote.into(),
        _ => "`".into(),
    };
    let twin = LOOK_ALIKES
        .iter()
        .filter(|(.., plain)| *plain == quote)
        .find_map(|(set, name, _)| {
            Some((
                text.chars().rfind(|&character| set.contains(character))?,
                name,
            ))
        });
    let hint = match twin {
        Some((character, name)) => {
            format!("`{character}` is {name}, which does not end it: type `{quote}`")
        }
        None => format!("end it with `{quote}`, or look before it for a missing one"),
    };
    code.problem(at, "this string never ends").with_hint(hint)
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}
