//! How far a line should be indented, from the line above it.

use typein_cart::lexer;

use crate::document::Document;

const STEP: &str = "  ";
/// The words that stand one step out from the lines above them.
const CLOSERS: [&str; 5] = ["end", "else", "elseif", "until", "}"];

pub fn of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One step, in the manner of an indentation that is there already.
pub fn step(indent: &str) -> &'static str {
    if indent.contains('\t') { "\t" } else { STEP }
}

/// `indent`, one step less.
pub fn outdented(indent: &str) -> &str {
    &indent[..indent.len().saturating_sub(step(indent).len())]
}

/// The indentation of the line that follows `line`.
pub fn after(line: &str) -> String {
    let indent = of(line);
    match depth(line) {
        0 => indent.into(),
        1.. => format!("{indent}{}", step(indent)),
        _ => outdented(indent).into(),
    }
}

/// The indentation that a line needs, if the word just typed on it has become a closer or has
/// grown out of being one, as `ending` does.
pub fn corrected(document: &Document, line: usize) -> Option<String> {
    let word = document.line(line).trim_start();
    let closes = CLOSERS.contains(&word);
    let closed = word
        .strip_suffix(super::words::is_word)
        .is_some_and(|shorter| CLOSERS.contains(&shorter));
    if !(closes || closed) || document.lines.is_continued(line) {
        return None;
    }
    let above = (0..line)
        .rev()
        .map(|line| document.line(line))
        .find(|line| !line.trim().is_empty())?;
    let inner = after(above);
    Some(if closes {
        outdented(&inner).into()
    } else {
        inner
    })
}

/// How many more blocks `line` opens than it closes. A closer at its start has been stepped out
/// for already.
fn depth(line: &str) -> i32 {
    let (mut depth, mut previous) = (0, "");
    for word in lexer::tokens(line).map(|token| token.text(line)) {
        depth += match word {
            // An `if` that gives a value has no `end`.
            "if" if ["=", "(", ",", "return"].contains(&previous) => 0,
            "else" | "elseif" if previous.is_empty() => 1,
            "function" | "if" | "do" | "repeat" | "{" | "(" => 1,
            "end" | "until" | "}" | ")" if previous.is_empty() => 0,
            ")" if depth == 0 && CLOSERS.contains(&previous) => 0,
            "end" | "until" | "}" | ")" => -1,
            _ => 0,
        };
        previous = word;
    }
    depth
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_line_follows_the_blocks_left_open() {
        for (line, indent) in [
            ("function f()", "  "),
            ("  if a then b() end", "  "),
            ("  elseif a then", "    "),
            ("\tfor i = 1, 2 do", "\t\t"),
            ("  x = if a then b else c", "  "),
            ("iris(function()", "  "),
            ("  end)", "  "),
            ("    3, 4)", "  "),
            ("  print('do') -- function", "  "),
        ] {
            assert_eq!(after(line), indent, "{line}");
        }
    }
}
