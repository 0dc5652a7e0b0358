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

/// The problem with a token that is one character with no meaning in code.
pub fn stray(code: &Code, at: usize) -> Problem {
    let character = code.text(at).chars().next().unwrap_or_default();
    let number = format!("U+{:04X}", u32::from(character));
    let unseen = |name| format!("{name} ({number}) cannot be used in code");
    let seen = |name| format!("`{character}` is {name} ({number}), which cannot be used in code");
    let space = || "type an ordinary space in its place".to_owned();
    let (message, hint) = match character {
        '\u{a0}' | '\u{202f}' => (unseen("a no-break space"), space()),
        '\u{3000}' => (unseen("a full-width space"), space()),
        _ if character.is_whitespace() => (unseen("a typographic space"), space()),
        _ if is_invisible(character) => (
            unseen("an invisible character"),
            "delete it, or type the line again".into(),
        ),
        '！'..='～' => {
            let plain = char::from((u32::from(character) - FULL_WIDTH) as u8);
            (
                seen("a full-width character"),
                format!("type `{plain}` in its place"),
            )
        }
        // Word processors make a dash of `--`.
        '–' | '—' if code.starts_line(at) => (
            seen("a long dash"),
            "type `--` to start a comment, or `-` for minus".into(),
        ),
        _ => match LOOK_ALIKES.iter().find(|(set, ..)| set.contains(character)) {
            Some((_, name, plain)) => (seen(name), format!("type `{plain}` in its place")),
            None => (
                format!("`{character}` ({number}) cannot be used in code"),
                "a name is made of A to Z, a to z, digits and `_`; other text goes in quotes"
                    .into(),
            ),
        },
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
