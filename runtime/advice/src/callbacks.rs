//! A mis-spelt callback raises no error: the game only stands still.

use std::collections::HashMap;

use typein_cart::lexer::{self, TokenKind};
use typein_cart::{Code, Problem, near_name};
use typein_console::api;

/// Which names count as slips for a callback's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// Only those with its `_`, such as `_udpate`: sure enough to stop a cart for.
    Sure,
    /// Also those without, such as `update`.
    Likely,
}

/// The first function that nothing uses, named nearly as a callback that the cart lacks.
pub fn misspelt_callback(source: &str, strictness: Strictness) -> Option<Problem> {
    let mut mentions: HashMap<&str, usize> = HashMap::new();
    let mut defined = Vec::new();
    let mut last = ["", ""];
    for token in lexer::tokens(source).filter(|token| !token.is_comment()) {
        let text = token.text(source);
        if matches!(token.kind, TokenKind::Name | TokenKind::String) {
            // A string may be a key of `_G`.
            *mentions.entry(text.trim_matches(['"', '\''])).or_default() += 1;
        }
        if last[0] == "function" && text == "(" {
            defined.push(last[1]);
        }
        last = [last[1], text];
    }
    let callbacks =
        api::entries().filter(|entry| entry.is_callback() && !mentions.contains_key(entry.name));
    let lacking: Vec<_> = callbacks.map(|entry| entry.name).collect();
    let (name, callback) = defined
        .into_iter()
        .filter(|name| mentions.get(name) == Some(&1))
        .find_map(|name| {
            let bare = |callback: &&str| {
                strictness == Strictness::Likely && callback[1..].eq_ignore_ascii_case(name)
            };
            let callback = if name.starts_with('_') {
                near_name(name, lacking.iter().copied())
            } else {
                lacking.iter().copied().find(bare)
            };
            Some((name, callback?))
        })?;
    let code = Code::new(source);
    let at = (0..code.len()).find(|&at| code.text(at) == name)?;
    Some(
        code.problem(at, format!("nothing calls `{name}`"))
            .with_hint(format!("did you mean `{callback}`?")),
    )
}
