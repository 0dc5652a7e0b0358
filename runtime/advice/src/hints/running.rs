//! The hint for a run-time error: the value at fault, what to do about it, and a signature.

use typein_cart::Code;
use typein_console::api::{self, Entry};
use typein_console::{Console, Fault, Run};

use super::misuse::{Action, COMPARISONS, JOINS, Misuse};
use super::scene::Scene;

/// Adds a hint to a fault that a step of `run` returned. One that has a hint already, as a timeout
/// and a drift do, stays as it is.
pub fn explain(mut fault: Fault, run: &Run) -> Fault {
    add_hint(&mut fault, run.console());
    fault
}

fn add_hint(fault: &mut Fault, console: &Console) {
    let problem = &mut fault.problem;
    if problem.hint.is_some() {
        return;
    }
    let message = problem.message.clone();
    if matches!(&*message, "stack overflow" | "C stack overflow") {
        problem.hint =
            Some("look for a function that calls itself, or is called back, without end".into());
        return;
    }
    let (mut entry, misuse) = match fault.api_call.as_deref().copied() {
        Some(call) => (api::find(call.function), Misuse::of_call(call)),
        None => (None, Misuse::read(&message)),
    };
    let mut parts = Vec::new();
    if let Some(misuse) = misuse {
        let code = Code::new(console.source());
        if let Some(scene) = Scene::new(&code, problem.line, &console.globals()) {
            if let Some((alias, reworded)) = scene.in_alias_terms(&misuse) {
                (entry, problem.message) = (Some(alias), reworded);
            }
            if let Some((tokens, finding)) = scene.finding(&misuse) {
                let place = tokens.map(|tokens| code.problem_in(code.bytes(tokens), ""));
                problem.columns = place
                    .filter(|place| place.line == problem.line)
                    .and_then(|place| place.columns);
                parts.push(finding);
            }
        }
        parts.extend(remedy(&misuse).map(String::from));
    }
    parts.extend(entry.map(Entry::signature));
    problem.hint = parts.into_iter().reduce(|hint, part| {
        let joint = if hint.ends_with('?') { " " } else { "; " };
        hint + joint + &part
    });
}

/// What to do about a value that is there, but of the wrong type.
fn remedy(misuse: &Misuse) -> Option<&'static str> {
    match (misuse.action, misuse.found) {
        (Action::Operate(["+", ..]), "string") => Some("`..` joins text, and `+` adds numbers"),
        (Action::Operate(COMPARISONS), "string") => {
            Some("`tonumber` makes a number of text, such as what `input` gives")
        }
        (Action::Operate(COMPARISONS), "boolean") => {
            Some("comparisons do not chain: write `a < b and b < c`, and `not (a < b)`")
        }
        (Action::Operate(JOINS), "boolean") => Some("`tostring` makes text of it"),
        (
            Action::Pass {
                function: "print", ..
            },
            "string",
        ) => Some("`print` takes one value, so join several with `..`"),
        (Action::Operate(_), "function") => Some("to call a function, put `()` after it"),
        _ => None,
    }
}
