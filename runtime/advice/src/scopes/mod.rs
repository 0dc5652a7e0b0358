//! The one scope analysis: which of a cart's names are locals, and what it does with the others.
//!
//! It is one pass over the tokens, which follows Luau's grammar but builds no tree. What is still
//! to be read waits on a list of goals, so no depth of nesting can overflow the stack. A token that
//! does not fit is passed over, so the cart need not compile.

mod expressions;
mod found;
mod recorder;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod walk;

use typein_cart::Code;

pub use found::{Access, Scopes, Use};
use walk::{Goal, Values, Walk};

pub fn analyse<'a>(code: &'a Code<'a>) -> Scopes<'a> {
    let mut walk = Walk::new(code);
    walk.then([Goal::Open, Goal::Cart, Goal::Close]);
    while let Some(goal) = walk.next_goal() {
        pursue(&mut walk, goal);
    }
    walk.finish()
}

fn pursue(walk: &mut Walk, goal: Goal) {
    match goal {
        Goal::Word(word) => walk.expect(word),
        Goal::Open => walk.names.open_scope(),
        Goal::Declare(names) => walk.names.declare_all(&names),
        Goal::Close => walk.names.close_scope(walk.at),
        Goal::LeaveFunction => walk.names.in_functions -= 1,
        Goal::LeaveTypeFunction => walk.names.in_type_functions -= 1,
        Goal::OneValue => walk.values = Values::One,

        Goal::Cart => statements::cart(walk),
        Goal::Block => statements::block(walk),
        Goal::Branches => statements::branches(walk),
        Goal::Function => statements::function(walk, None),
        Goal::AfterTarget(targets) => statements::after_target(walk, targets),
        Goal::AfterAssigned(targets) => statements::after_assigned(walk, targets),

        Goal::Expression => expressions::expression(walk),
        Goal::AfterOperand(so_far) => expressions::after_operand(walk, so_far),
        Goal::AfterListed => expressions::after_listed(walk),
        Goal::Chain => expressions::chain(walk),
        Goal::Suffix(values) => expressions::suffix(walk, values),
        Goal::AfterArgument { call, count } => expressions::after_argument(walk, call, count),
        Goal::Choices => expressions::choices(walk),
        Goal::Field => expressions::field(walk),
        Goal::AfterField => expressions::after_field(walk),
        Goal::Interpolation => expressions::interpolation(walk),
    }
}
