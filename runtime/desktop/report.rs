//! All that is written to the terminal. Text from a cart or a file name stays text.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use typein_app::Mistake;
use typein_cart::printable;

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
    notice(&describe(error));
    #[cfg(windows)]
    crate::windows::show_if_unheard(&printable(&format!("{error:#}")));
    ExitCode::FAILURE
}

/// An error's words, with the details of the mistake that it is about.
pub fn describe(error: &anyhow::Error) -> String {
    with_details(&format!("{error:#}"), error.downcast_ref())
}

/// `message`, then the line at fault, the hint and the calls that led there.
pub fn with_details(message: &str, mistake: Option<&Mistake>) -> String {
    let mut text = String::from(message);
    let Some(Mistake { file, line, fault }) = mistake else {
        return text;
    };
    let problem = &fault.problem;
    if let Some(line) = line.as_deref().filter(|line| !line.trim().is_empty()) {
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
        text += &format!("\n  at {file}:{}{function}", caller.line);
    }
    text
}
