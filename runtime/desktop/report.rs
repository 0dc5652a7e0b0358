//! All that is written to the terminal. Text from a cart or a file name stays text.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use typein_cart::printable;
use typein_console::Fault;

/// Writes to standard output.
pub fn output(text: &str) -> anyhow::Result<()> {
    if !text.is_empty() {
        io::stdout().lock().write_all(printable(text).as_bytes())?;
    }
    Ok(())
}

/// Writes a line to standard error.
pub fn notice(text: &str) {
    // If that is closed too, there is nobody to tell.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Says why a command failed, and gives its exit status.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    // The reader has seen all that it wants, as `head` does.
    if error.chain().count() == 1
        && error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    notice(&format!("{error:#}"));
    ExitCode::FAILURE
}

/// A [`Fault`] or a `Problem` as an error that shows its place in the file `name`.
pub fn in_file(name: &str, text: &str, fault: impl Into<Fault>) -> anyhow::Error {
    let fault = fault.into();
    let line = fault
        .problem
        .line
        .checked_sub(1)
        .and_then(|index| text.lines().nth(index));
    anyhow::Error::msg(describe(name, line, &fault))
}

/// `file:line: message`, then `line` itself, the hint and the calls that led there.
pub fn describe(name: &str, line: Option<&str>, fault: &Fault) -> String {
    let problem = &fault.problem;
    let mut text = match problem.line {
        0 => format!("{name}: {}", problem.message),
        number => format!("{name}:{number}: {}", problem.message),
    };
    if let Some(line) = line.filter(|line| !line.trim().is_empty()) {
        let whole = line.len() - line.trim_start().len()..line.trim_end().len();
        let columns = problem
            .columns
            .clone()
            .filter(|columns| line.get(columns.clone()).is_some());
        let snippet = Snippet::source(line).line_start(problem.line);
        let snippet = snippet.annotation(AnnotationKind::Primary.span(columns.unwrap_or(whole)));
        text += "\n";
        text += &Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
    }
    if let Some(hint) = &problem.hint {
        text += &format!("\nhint: {hint}");
    }
    for caller in fault.trail() {
        let function = caller
            .name
            .as_ref()
            .map_or(String::new(), |function| format!(" in {function}"));
        text += &format!("\n  at {name}:{}{function}", caller.line);
    }
    text
}
