//! Expressions: which of their names are variables, and what is called with how many arguments.

use typein_cart::lexer::TokenKind;

use super::found::Access;
use super::recorder::UseId;
use super::types;
use super::walk::Goal::{self, Expression, OneValue, Suffix, Word};
use super::walk::{Operation, Values, Walk};
use crate::operators::binding_of;

pub fn expression(walk: &mut Walk) {
    let (start, values) = (walk.at, None);
    operand(walk, Operation { start, values });
}

fn operand(walk: &mut Walk, mut so_far: Operation) {
    while walk.take("-") || walk.take("not") || walk.take("#") {
        so_far.values.get_or_insert(Values::One);
    }
    while walk.take("@") {
        types::skip_attribute(walk);
    }
    walk.then([Goal::AfterOperand(so_far)]);
    walk.values = Values::One;
    let word = walk.word();
    if walk.is(TokenKind::Number) || walk.is_string() || matches!(word, "nil" | "true" | "false") {
        walk.at += 1;
    } else if walk.is_name(0) {
        chain(walk);
    } else if walk.take("...") {
        walk.values = Values::Several;
    } else if walk.take("{") {
        walk.then([Goal::Field, OneValue]);
    } else if walk.take("function") {
        walk.then([Goal::Function, OneValue]);
    } else if walk.take("if") {
        choice(walk);
    } else if word.starts_with('`') {
        interpolation(walk);
    } else {
        chain(walk);
    }
}

pub fn after_operand(walk: &mut Walk, mut so_far: Operation) {
    if walk.take("::") {
        types::skip_type(walk);
        // It may be a call that is cast, and too few arguments are reported only when it is sure.
        walk.values = Values::Several;
    }
    let (operator, second) = (walk.word(), so_far.start + 1);
    if binding_of(operator) < binding_of("or") || matches!(operator, "not" | "#") {
        walk.values = so_far.values.unwrap_or(walk.values);
        return;
    }
    // The first operand is the whole left side only while no later operator takes over.
    let is_built_on_first = match so_far.values {
        None => walk.at == second && matches!(operator, "+" | "-" | "*" | "/" | ".."),
        Some(Values::BuiltOn(_)) => {
            let first = walk.code.text(second);
            binding_of(operator) > binding_of(first) || (first, operator) == ("..", "..")
        }
        Some(_) => false,
    };
    so_far.values = Some(if is_built_on_first {
        Values::BuiltOn(so_far.start)
    } else {
        Values::One
    });
    walk.at += 1;
    operand(walk, so_far);
}

pub fn after_listed(walk: &mut Walk) {
    if walk.take(",") {
        walk.then([Expression, Goal::AfterListed]);
    }
}

pub fn chain(walk: &mut Walk) {
    walk.values = Values::One;
    if walk.take("(") {
        walk.then([Expression, Word(")"), Suffix(Values::One)]);
    } else if let Some(name) = walk.expect_name() {
        let has_member = walk.word() == "." && walk.is_name(1);
        walk.at += if has_member { 2 } else { 0 };
        let used = walk.names.note(name, has_member, Access::Read);
        if walk.code.starts_arguments(walk.at) {
            arguments(walk, used);
        } else {
            suffix(walk, Values::One);
        }
    }
}

pub fn suffix(walk: &mut Walk, values: Values) {
    if walk.take(".") || walk.take(":") {
        walk.expect_name();
        walk.then([Suffix(Values::One)]);
    } else if walk.take("[") {
        walk.then([Expression, Word("]"), Suffix(Values::One)]);
    } else if walk.code.starts_arguments(walk.at) {
        arguments(walk, None);
    } else if walk.word() == "<" && walk.ahead(1) == "<" {
        types::skip_generics(walk);
        walk.then([Suffix(Values::One)]);
    } else {
        walk.values = values;
    }
}

/// `call` is the global that is called, if it is one.
fn arguments(walk: &mut Walk, call: Option<UseId>) {
    walk.names.note_call();
    walk.then([Suffix(Values::Several)]);
    if walk.take("(") {
        if walk.take(")") {
            note_count(walk, call, Some(0));
        } else {
            walk.then([Expression, Goal::AfterArgument { call, count: 1 }]);
        }
        return;
    }
    // One string or one table needs no parentheses.
    note_count(walk, call, Some(1));
    if walk.word() == "{" {
        walk.then([Goal::Field]);
    }
    walk.at += 1;
}

pub fn after_argument(walk: &mut Walk, call: Option<UseId>, count: usize) {
    if walk.take(",") {
        let count = count + 1;
        walk.then([Expression, Goal::AfterArgument { call, count }]);
    } else {
        note_count(
            walk,
            call,
            (walk.values != Values::Several).then_some(count),
        );
        walk.expect(")");
    }
}

fn note_count(walk: &mut Walk, call: Option<UseId>, count: Option<usize>) {
    if let Some(call) = call {
        walk.names.revise(call).access = Access::Call(count);
    }
}

fn choice(walk: &mut Walk) {
    walk.then([Expression, Word("then"), Expression, Goal::Choices]);
}

pub fn choices(walk: &mut Walk) {
    if walk.take("elseif") {
        choice(walk);
    } else {
        walk.then([Word("else"), Expression, OneValue]);
    }
}

pub fn field(walk: &mut Walk) {
    if walk.take("}") {
        return;
    }
    walk.then([Expression, Goal::AfterField]);
    if walk.take("[") {
        walk.then([Expression, Word("]"), Word("=")]);
    } else if walk.is_name(0) && walk.ahead(1) == "=" {
        // A key is no variable.
        walk.at += 2;
    }
}

pub fn after_field(walk: &mut Walk) {
    if walk.take(",") || walk.take(";") {
        field(walk);
    } else {
        walk.expect("}");
    }
}

pub fn interpolation(walk: &mut Walk) {
    walk.values = Values::One;
    if !walk.is(TokenKind::Interpolation) {
        return walk.note_misfit();
    }
    if walk.word().ends_with('{') {
        walk.then([Expression, Goal::Interpolation]);
    }
    walk.at += 1;
}
