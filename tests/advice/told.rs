//! Holding an error to what it should say, and to what it should point at.

use typein_cart::Problem;

use crate::support::play;

fn problem(source: &str) -> Problem {
    play(source, "", 2)
        .err()
        .unwrap_or_else(|| panic!("no error in {source}"))
        .problem
}

/// Each case is a cart with `«` and `»` around what the error should point at, and words that the
/// message or the hint should have.
#[track_caller]
pub fn assert_told(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(marked, words)| {
        let source = marked.replace(['«', '»'], "");
        let problem = problem(&source);
        let mut lines: Vec<_> = source.split('\n').map(String::from).collect();
        if let Some(columns) = &problem.columns {
            lines[problem.line - 1].insert(columns.end, '»');
            lines[problem.line - 1].insert(columns.start, '«');
        }
        let (shown, told) = (
            lines.join("\n"),
            format!(
                "{problem} / {}",
                problem.hint.as_deref().unwrap_or("no hint")
            ),
        );
        (shown != marked || !told.contains(words))
            .then(|| format!("{shown}\n=> {told}\nwanted: {words}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
