//! Passing over types and attributes. Nothing in them runs, so only their length matters.

use typein_cart::lexer::TokenKind;

use super::walk::Walk;

/// Passes `: type`, if that is next.
pub fn skip_annotation(walk: &mut Walk) {
    if walk.take(":") {
        skip_type(walk);
    }
}

/// Passes `<...>`, if that is next.
pub fn skip_generics(walk: &mut Walk) {
    if walk.word() == "<" {
        skip_brackets(walk);
    }
}

/// Passes what follows an `@`.
pub fn skip_attribute(walk: &mut Walk) {
    if walk.word() == "[" {
        skip_brackets(walk);
    } else {
        walk.expect_name();
    }
}

pub fn skip_type(walk: &mut Walk) {
    loop {
        while walk.take("|") || walk.take("&") || walk.take("...") {}
        skip_generics(walk);
        skip_simple_type(walk);
        while walk.take("?") || walk.take("...") {}
        if !(walk.take("->") || matches!(walk.word(), "|" | "&")) {
            return;
        }
    }
}

fn skip_simple_type(walk: &mut Walk) {
    match walk.word() {
        "(" | "{" => skip_brackets(walk),
        "typeof" if walk.ahead(1) == "(" => {
            walk.at += 1;
            skip_expression(walk);
        }
        "nil" | "true" | "false" => walk.at += 1,
        _ if walk.is_string() => walk.at += 1,
        _ => {
            walk.expect_name();
            if walk.take(".") {
                walk.expect_name();
            }
            skip_generics(walk);
        }
    }
}

/// Passes a bracket of any kind, and all up to the one that closes it.
fn skip_brackets(walk: &mut Walk) {
    let mut depth = 0;
    loop {
        match walk.word() {
            "(" if walk.code.before(walk.at) == "typeof" => {
                skip_expression(walk);
                if depth == 0 {
                    return;
                }
                continue;
            }
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth -= 1,
            "nil" | "true" | "false" | "continue" => {}
            // A bracket that was left open must not swallow the statements after it.
            word if word.is_empty() || walk.is(TokenKind::Keyword) => return walk.note_misfit(),
            _ => {}
        }
        walk.at += 1;
        if depth == 0 {
            return;
        }
    }
}

/// Passes the parentheses of `typeof`. Inside them `<` is no bracket, and any keyword may stand.
fn skip_expression(walk: &mut Walk) {
    let mut depth = 0;
    loop {
        match walk.word() {
            "(" => depth += 1,
            ")" => depth -= 1,
            "" => return walk.note_misfit(),
            _ => {}
        }
        walk.at += 1;
        if depth == 0 {
            return;
        }
    }
}
