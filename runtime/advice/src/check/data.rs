//! Mistakes in data that the cart's reader never sees, because it is not in a block.

use typein_cart::lexer::{self, TokenKind};
use typein_cart::{Cart, Code, Problem, blocks, mml};

/// Comments that would be faultless blocks if they had a `#`, among the first `most` that look it.
pub fn unmarked_blocks<'a>(code: &'a Code, most: usize) -> impl Iterator<Item = Problem> + 'a {
    let comments = lexer::tokens(code.source).filter(|token| token.kind == TokenKind::LongComment);
    let marked = comments.filter_map(|token| {
        let text = format!("--[[#{}", token.text(code.source).strip_prefix("--[[")?);
        let block = blocks(&text).next()?;
        let kind = block.kind().filter(|_| !block.text().is_empty())?;
        Some((token, kind, text))
    });
    marked
        .take(most)
        .filter(|(_, _, text)| Cart::parse(text).is_ok())
        .map(|(token, kind, _)| {
            code.problem_in(token.range, "without a `#`, this data is only a comment")
                .with_hint(format!("write `--[[#{}`", kind.word()))
        })
}

/// The mistake in the MML that the token `at`, a call of `play`, is given as a plain string.
pub fn played(code: &Code, at: usize) -> Option<Problem> {
    let string = at + 2;
    let is_plain = code.text(at + 1) == "("
        && code.is(string, TokenKind::String)
        && !code.text(string).contains('\\')
        && matches!(code.text(string + 1), ")" | ",");
    let quoted = Some(code.bytes(string..string + 1)).filter(|_| is_plain)?;
    let inside = quoted.start + 1..quoted.end - 1;
    let error = mml::parse_effect(code.source.get(inside.clone())?).err()?;
    Some(Problem {
        hint: error.hint,
        ..code.problem_in(inside.start + error.offset..inside.end, error.message)
    })
}
