//! An `end` too few or too many.
//!
//! Lua gives each `end` to the nearest open block, so it notices far from the slip. Indentation
//! shows which block each `end` was meant for.

use std::collections::HashMap;

use typein_cart::{Code, Problem};

/// The problem, given that a block was still open at `stop`, where the compiler wanted its end.
pub fn unended(code: &Code, stop: usize) -> Option<Problem> {
    let open = code.parent(stop).filter(|&open| is_block(code, open))?;
    let is_end = matches!(code.text(stop), "end" | "else" | "elseif" | "until");
    let is_statement = !is_end && !matches!(code.text(stop), "" | ")" | "]" | "}");
    if is_statement && (code.line(stop) == code.line(open) || code.indent(stop) > code.indent(open))
    {
        // Otherwise only a block's last statement makes the compiler want its end.
        return code.starts_line(stop).then(|| {
            code.problem(
                stop,
                "nothing may follow `return`, `break` or `continue` in its block",
            )
            .with_hint("move this line up, or put `end` before it")
        });
    }
    let opener = robber(code, open, stop).unwrap_or(open);
    if is_end && opener == open && code.indent(stop) >= code.indent(open) {
        return wrong_end(code, open, stop);
    }
    let (word, end) = (code.text(opener), end_of(code, opener));
    let last = last_of_body(code, opener);
    let split = (opener..=last.unwrap_or(stop)).find(|&at| {
        code.text(at) == "if"
            && code.before(at) == "else"
            && !code.starts_line(at)
            && code.parent(at) == Some(opener)
    });
    if let Some(at) = split {
        let problem = code.problem_in(
            code.bytes(at - 1..at + 1),
            "`else if` starts a new `if`, which needs an `end` of its own",
        );
        return Some(problem.with_hint("write `elseif`, as one word"));
    }
    let hint = match last {
        Some(last) if code.line(last) == code.line(opener) => {
            format!("put `{end}` at the end of this line")
        }
        Some(last) => format!(
            "by the indentation, `{end}` belongs after line {}",
            code.line(last)
        ),
        None => {
            format!("add `{end}` to it, or to a block inside it; indenting each block shows which")
        }
    };
    Some(
        code.problem(opener, format!("this `{word}` has no `{end}`"))
            .with_hint(hint),
    )
}

/// The problem, given that nothing was open for the `end`, `else` or `until` at `stop`.
pub fn unopened(code: &Code, stop: usize) -> Option<Problem> {
    if !matches!(code.text(stop), "end" | "else" | "elseif" | "until") {
        return None;
    }
    // The first `end` that is indented too far, in the last outermost block.
    let outermost = (0..stop).rfind(|&at| {
        code.partner(at).is_some_and(|end| end > at)
            && code.parent(at).is_none()
            && is_block(code, at)
    });
    let too_deep = |at: usize| {
        code.text(at) == "end"
            && code.partner(at).is_some_and(|opener| {
                code.line(opener) < code.line(at) && code.indent(at) > code.indent(opener)
            })
    };
    let early = outermost
        .and_then(|opener| Some(opener..=code.partner(opener)?))
        .filter(|block| too_deep(*block.end()))
        .and_then(|mut block| block.find(|&at| too_deep(at)));
    let at = early.unwrap_or(stop);
    let (message, hint) = match code.text(at) {
        "end" => (
            "this `end` has no block to end".into(),
            "remove it, or look above it for a missing `if`, `for` or `function`",
        ),
        "until" => (
            "this `until` has no `repeat`".into(),
            "look above it for an `end` too many",
        ),
        word => (
            format!("this `{word}` has no `if`"),
            "an `if` has one `end`, after its last branch: look above for one too many",
        ),
    };
    Some(code.problem(at, message).with_hint(hint))
}

/// The block inside `open` that started a run of blocks each taking the end of the one around it.
fn robber(code: &Code, open: usize, stop: usize) -> Option<usize> {
    // For each block, the first such block found inside it.
    let mut found = HashMap::new();
    for end in open..stop {
        let Some(opener) = code.partner(end).filter(|&opener| opener < end) else {
            continue;
        };
        let (inner, Some(parent)) = (found.remove(&opener), code.parent(opener)) else {
            continue;
        };
        let is_block = is_block(code, opener);
        let blamed = if is_block && code.indent(end) < code.indent(opener) {
            inner.or(Some(opener))
        } else {
            // Where openers or ends share a line, indentation cannot tell them apart.
            inner.filter(|_| {
                !is_block || !code.starts_line(end) || code.line(parent) == code.line(opener)
            })
        };
        if let Some(blamed) = blamed {
            found.entry(parent).or_insert(blamed);
        }
    }
    found.remove(&open)
}

/// The last token that the indentation puts in a block, if it puts any there.
fn last_of_body(code: &Code, opener: usize) -> Option<usize> {
    let is_outside = |at: usize| match code.text(at) {
        "then" | "do" | "else" | "elseif" if code.parent(at) == Some(opener) => {
            code.indent(at) < code.indent(opener)
        }
        // The end of a block that opens on the same line.
        _ if code
            .partner(at)
            .is_some_and(|inner| (opener + 1..at).contains(&inner)) =>
        {
            code.indent(at) < code.indent(opener)
        }
        _ => code.indent(at) <= code.indent(opener),
    };
    let outside = (opener + 1..code.len()).find(|&at| code.starts_line(at) && is_outside(at));
    let last = outside.unwrap_or(code.len()) - 1;
    let is_header = match code.text(last) {
        "then" | "do" | "else" | "repeat" => true,
        ")" => {
            code.text(opener) == "function"
                && (opener..last).find(|&at| code.text(at) == "(") == code.partner(last)
        }
        _ => false,
    };
    (!is_header).then_some(last)
}

/// An ending word that lines up with a block that it cannot end.
fn wrong_end(code: &Code, open: usize, stop: usize) -> Option<Problem> {
    let (word, opener, line) = (code.text(stop), code.text(open), code.line(open));
    let hint = match (opener, word) {
        ("if", "else" | "elseif") => {
            format!("the `if` on line {line} has had its `else`, which comes last")
        }
        (_, "else" | "elseif") if code.indent(stop) > code.indent(open) => {
            return unopened(code, stop);
        }
        _ => format!(
            "the `{opener}` on line {line} is still open, and ends with `{}`",
            end_of(code, open)
        ),
    };
    Some(
        code.problem(stop, format!("`{word}` cannot come here"))
            .with_hint(hint),
    )
}

pub fn is_block(code: &Code, opener: usize) -> bool {
    let is_expression = code
        .partner(opener)
        .is_some_and(|end| code.text(end) == "else");
    !is_expression && !matches!(code.text(opener), "(" | "[" | "{")
}

fn end_of(code: &Code, opener: usize) -> &'static str {
    if code.text(opener) == "repeat" {
        "until"
    } else {
        "end"
    }
}
