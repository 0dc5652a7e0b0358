//! Syntax errors: finding the token that stopped the compiler.

use typein_cart::{Code, Problem, lexer};
use typein_console::{compile, compile_as_run};

use super::openers;
use super::slips::Stop;

/// Finds the first mistake in a cart's syntax, without running anything.
pub fn check_syntax(source: &str) -> Result<(), Problem> {
    compile_as_run(source).map_err(|problem| explain_syntax(problem, source))
}

/// Rewords the compiler's complaint about `source`, and adds a hint.
fn explain_syntax(mut problem: Problem, source: &str) -> Problem {
    if let Some(opener) = openers::mistyped(source, problem.line) {
        return opener;
    }
    let code = Code::new(source);
    if problem.message.contains("unfinished comment")
        && let Some(comment) = lexer::tokens(source).last()
    {
        return code
            .problem_in(comment.range, "this comment never ends")
            .with_hint("end it with `]]`, with as many `=` between them as at its start");
    }
    let start = locate(&code, &problem);
    if let Some(better) = start.and_then(|start| Stop::new(&code, &problem, start).diagnose()) {
        return better;
    }
    // Luau counts columns in the text that the sandbox gave it, which has a longer first line.
    if let Some((head, rest)) = problem.message.split_once(" at column ") {
        problem.message = head.to_owned() + rest.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    match start {
        Some(start) => code.problem(start.min(code.len().saturating_sub(1)), problem.message),
        None if problem.message.starts_with("Out of local registers") => {
            problem.with_hint("a function may have 200 locals: put some of them in a table")
        }
        None => problem,
    }
}

/// The token that the compiler complained of. It tells only the line, so it is asked again with
/// each token of that line on a line of its own.
fn locate(code: &Code, problem: &Problem) -> Option<usize> {
    if problem.message.contains("got <eof>") {
        return Some(code.len());
    }
    let tokens = code.on_line(problem.line);
    // A `(` at the start of a line would be an error itself, and Luau looks out for `&&` and `||`.
    let stays = |at| {
        matches!(
            (code.before(at), code.text(at)),
            (_, "(") | ("&", "&") | ("|", "|") | ("!=", "=")
        )
    };
    let starts: Vec<_> = tokens
        .clone()
        .filter(|&at| at == tokens.start || !stays(at))
        .collect();
    let (mut spread, mut copied) = (String::new(), 0);
    for &at in starts.iter().skip(1) {
        let start = code.bytes(at..at + 1).start;
        spread.extend([&code.source[copied..start], "\n"]);
        copied = start;
    }
    let again = compile(&(spread + &code.source[copied..])).err()?;
    let same = again
        .message
        .split(' ')
        .take(2)
        .eq(problem.message.split(' ').take(2));
    let at = *starts
        .get(again.line.checked_sub(problem.line)?)
        .filter(|_| same)?;
    let at_parenthesis = problem.message.contains("got '('") && code.text(at) != "(";
    Some(at + usize::from(at_parenthesis))
}
