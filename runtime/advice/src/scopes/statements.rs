//! Statements: the blocks that they open, and the names that they declare and set.

use std::vec;

use super::found::Access;
use super::recorder::UseId;
use super::types;
use super::walk::Goal::{self, AfterListed, Block, Close, Declare, Expression, Open, Word};
use super::walk::{Values, Walk};

pub fn cart(walk: &mut Walk) {
    if walk.at < walk.code.len() {
        walk.then([Goal::Cart]);
        statement(walk);
    }
}

pub fn block(walk: &mut Walk) {
    if !ends_block(walk.word()) {
        walk.then([Block]);
        statement(walk);
    }
}

fn ends_block(word: &str) -> bool {
    matches!(word, "" | "end" | "else" | "elseif" | "until")
}

/// It always passes a token, which is why the walk ends, and takes time in step with the text.
fn statement(walk: &mut Walk) {
    let word = walk.word();
    if word == "(" || walk.is_name(0) && !is_keyword_here(walk) {
        return target(walk, Vec::new());
    }
    walk.at += 1;
    match word {
        ";" | "break" | "continue" | "export" => {}
        "@" => types::skip_attribute(walk),
        "if" => branch(walk),
        "do" => walk.then([Open, Block, Close, Word("end")]),
        "while" => walk.then([Expression, Word("do"), Open, Block, Close, Word("end")]),
        // The condition can see the block's locals.
        "repeat" => walk.then([Open, Block, Word("until"), Expression, Close]),
        "for" => for_loop(walk),
        "function" => named_function(walk),
        "local" | "const" => local(walk),
        "type" => type_declaration(walk),
        "return" if ends_block(walk.word()) || walk.word() == ";" => {}
        "return" => walk.then([Expression, AfterListed]),
        _ => walk.note_misfit(),
    }
}

/// Luau's newer keywords are names wherever a name would make a statement, as in `type = 1`.
fn is_keyword_here(walk: &Walk) -> bool {
    let next = walk.ahead(1);
    match walk.word() {
        "const" | "type" | "export" => walk.is_name(1) || next == "function",
        "continue" => ends_block(next) || next == ";" || walk.is_name(1),
        _ => false,
    }
}

fn branch(walk: &mut Walk) {
    walk.then([Expression, Word("then"), Open, Block, Close, Goal::Branches]);
}

pub fn branches(walk: &mut Walk) {
    if walk.take("elseif") {
        branch(walk);
    } else if walk.take("else") {
        walk.then([Open, Block, Close, Word("end")]);
    } else {
        walk.expect("end");
    }
}

fn for_loop(walk: &mut Walk) {
    let names = bindings(walk);
    if !walk.take("=") {
        walk.expect("in");
    }
    // Its variables cannot be seen until the block starts.
    walk.then([Open, Declare(names), Block, Close, Word("end")]);
    walk.then([Expression, AfterListed, Word("do")]);
}

fn local(walk: &mut Walk) {
    if walk.take("function") {
        let name = walk.expect_name();
        walk.names.declare_all(name.as_slice());
        return function(walk, None);
    }
    let names = bindings(walk);
    if walk.take("=") {
        walk.then([Expression, AfterListed, Declare(names)]);
    } else {
        walk.names.declare_all(&names);
    }
}

/// The names in such as `a, b: number, ...`.
fn bindings(walk: &mut Walk) -> Vec<usize> {
    let mut names = Vec::new();
    loop {
        if !walk.take("...") {
            names.extend(walk.expect_name());
        }
        types::skip_annotation(walk);
        if !walk.take(",") {
            return names;
        }
    }
}

/// What follows `function` in such as `function a.b:c() end`.
fn named_function(walk: &mut Walk) {
    let Some(first) = walk.expect_name() else {
        return function(walk, None);
    };
    let (mut members, mut method) = (0, None);
    while walk.take(".") {
        members += usize::from(walk.expect_name().is_some());
    }
    if walk.take(":") {
        method = walk.expect_name();
    }
    match members + usize::from(method.is_some()) {
        0 => walk.names.define(first),
        1 => _ = walk.names.note(first, true, Access::Write),
        _ => _ = walk.names.note(first, true, Access::Read),
    }
    function(walk, method);
}

/// Parameters and a body. `method` is the token of a method's name, which declares `self`.
pub fn function(walk: &mut Walk, method: Option<usize>) {
    types::skip_generics(walk);
    walk.names.open_scope();
    walk.names.in_functions += 1;
    if let Some(method) = method {
        walk.names.declare("self", method);
    }
    walk.expect("(");
    if !walk.take(")") {
        let names = bindings(walk);
        walk.names.declare_all(&names);
        walk.expect(")");
    }
    types::skip_annotation(walk);
    walk.then([Block, Close, Goal::LeaveFunction, Word("end")]);
}

fn type_declaration(walk: &mut Walk) {
    let is_function = walk.take("function");
    walk.expect_name();
    if is_function {
        walk.names.in_type_functions += 1;
        walk.then([Goal::Function, Goal::LeaveTypeFunction]);
    } else {
        types::skip_generics(walk);
        walk.expect("=");
        types::skip_type(walk);
    }
}

/// A call, or something on the left of an `=`. Only the token after it tells which.
fn target(walk: &mut Walk, mut targets: Vec<Option<UseId>>) {
    let has_member = walk.ahead(1) == "." && walk.is_name(2);
    let length = if has_member { 3 } else { 1 };
    if walk.is_name(0) && matches!(walk.ahead(length), "," | "=") {
        let used = walk.names.note(walk.at, has_member, Access::Write);
        walk.at += length;
        targets.push(used.filter(|_| !has_member));
        walk.then([Goal::AfterTarget(targets)]);
    } else {
        targets.push(None);
        walk.then([Goal::Chain, Goal::AfterTarget(targets)]);
    }
}

pub fn after_target(walk: &mut Walk, targets: Vec<Option<UseId>>) {
    let word = walk.word();
    if walk.take(",") {
        target(walk, targets);
    } else if walk.take("=") {
        walk.then([Expression, Goal::AfterAssigned(targets.into_iter())]);
    } else if ["+=", "-=", "*=", "/=", "//=", "%=", "^=", "..="].contains(&word) {
        walk.at += 1;
        walk.then([Expression]);
    } else if targets.len() > 1 || walk.values != Values::Several {
        // Only a call is a statement by itself.
        walk.note_misfit();
    }
}

pub fn after_assigned(walk: &mut Walk, mut targets: vec::IntoIter<Option<UseId>>) {
    if let (Some(Some(target)), Values::BuiltOn(first)) = (targets.next(), walk.values) {
        let target = walk.names.revise(target);
        if target.name == walk.code.text(first) {
            target.access = Access::Read;
        }
    }
    if walk.take(",") {
        walk.then([Expression, Goal::AfterAssigned(targets)]);
    }
}
