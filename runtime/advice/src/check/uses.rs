//! Which of a cart's names are locals, and what it does with the others.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use full_moon::ast::{
    self, Ast, BinOp, Call, Expression, FunctionArgs, Index, Prefix, Suffix, Var, luau,
};
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

#[derive(Default)]
pub struct Uses<'a> {
    /// Each place where a global is read.
    pub globals: Vec<Use<'a>>,
    /// The globals that are given a value somewhere.
    pub set: BTreeSet<&'a str>,
    pub locals: Vec<Local<'a>>,
    /// Where a function is named again before its first definition can have been used: the first
    /// name's byte, and the second name.
    pub redefined: Vec<(usize, Range<usize>)>,
    /// Whether `_G` is used in a way that could set any global.
    pub reaches_globals: bool,
}

/// `name` or `name.member`.
pub struct Use<'a> {
    pub name: &'a str,
    pub member: Option<&'a str>,
    pub bytes: Range<usize>,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Of the member.
    Write,
    /// With this many arguments, unless the last may stand for several.
    Call(Option<usize>),
}

pub struct Local<'a> {
    pub name: &'a str,
    /// The byte at which it is declared.
    pub declared: usize,
    /// A byte past the last name that can see it.
    pub end: usize,
}

impl<'a> Uses<'a> {
    pub fn of(source: &'a str, tree: &Ast) -> Self {
        let mut walk = Walk {
            source,
            ..Walk::default()
        };
        walk.visit_ast(tree);
        walk.uses
    }
}

#[derive(Default)]
struct Walk<'a> {
    source: &'a str,
    uses: Uses<'a>,
    /// For each open block, the indexes of its locals.
    scopes: Vec<Vec<usize>>,
    /// How many open blocks have a local of each name.
    visible: HashMap<&'a str, usize>,
    /// Parameters and loop variables, for the block that they belong to.
    awaiting: HashMap<*const ast::Block, Vec<(&'a str, usize)>>,
    /// The blocks of `repeat` loops, whose locals last through the condition.
    repeats: HashSet<*const ast::Block>,
    /// The variables on the left of an `=`.
    targets: HashSet<*const Var>,
    /// How many type annotations and type functions the walk is inside. They never run.
    in_types: usize,
    /// How many function bodies the walk is inside.
    in_functions: usize,
    /// The top level's global functions, each with its byte, until the top level could use them.
    unused: HashMap<&'a str, usize>,
    /// The end of the last name that was met.
    reached: usize,
}

fn bytes(token: &TokenReference) -> Range<usize> {
    token.token().start_position().bytes()..token.token().end_position().bytes()
}

impl<'a> Walk<'a> {
    fn text(&self, token: &TokenReference) -> &'a str {
        self.source.get(bytes(token)).unwrap_or_default()
    }

    fn place(&self, token: &TokenReference) -> (&'a str, usize) {
        (self.text(token), bytes(token).start)
    }

    fn declare(&mut self, (name, declared): (&'a str, usize)) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.push(self.uses.locals.len());
            self.uses.locals.push(Local {
                name,
                declared,
                end: declared,
            });
            *self.visible.entry(name).or_default() += 1;
        }
    }

    fn declare_all<'t>(&mut self, names: impl IntoIterator<Item = &'t TokenReference>) {
        for name in names {
            self.declare(self.place(name));
        }
    }

    fn declare_inside<'t>(
        &mut self,
        block: &ast::Block,
        names: impl IntoIterator<Item = &'t TokenReference>,
    ) {
        let places: Vec<_> = names.into_iter().map(|name| self.place(name)).collect();
        self.awaiting.entry(block).or_default().extend(places);
    }

    fn close_scope(&mut self) {
        for index in self.scopes.pop().unwrap_or_default() {
            let local = &mut self.uses.locals[index];
            local.end = self.reached;
            self.visible
                .entry(local.name)
                .and_modify(|count| *count -= 1);
        }
    }

    /// The token's name, if it is a global's.
    fn global(&mut self, token: &TokenReference) -> Option<&'a str> {
        self.reached = bytes(token).end;
        let name = self.text(token);
        (self.in_types == 0 && self.visible.get(name).is_none_or(|&count| count == 0))
            .then_some(name)
    }

    fn set(&mut self, token: &TokenReference) {
        let name = self.global(token);
        self.uses.set.extend(name);
    }

    fn define(&mut self, token: &TokenReference) {
        self.set(token);
        if let Some(name) = self.global(token).filter(|_| self.scopes.len() == 1)
            && let Some(first) = self.unused.insert(name, bytes(token).start)
        {
            self.uses.redefined.push((first, bytes(token)));
        }
    }

    fn note(&mut self, token: &TokenReference, member: Option<&TokenReference>, access: Access) {
        let Some(name) = self.global(token) else {
            return;
        };
        if self.in_functions == 0 {
            self.unused.remove(name);
        }
        let bytes = bytes(token).start..bytes(member.unwrap_or(token)).end;
        match (name, member.map(|member| self.text(member))) {
            ("_G", None) => self.uses.reaches_globals = true,
            ("_G", Some(member)) if access == Access::Write => _ = self.uses.set.insert(member),
            (_, member) => self.uses.globals.push(Use {
                name,
                member,
                bytes,
                access,
            }),
        }
    }

    /// Notes the start of such as `a.b[c](d)`.
    fn note_chain<'t>(
        &mut self,
        prefix: &Prefix,
        suffixes: impl Iterator<Item = &'t Suffix>,
        is_target: bool,
    ) {
        let Prefix::Name(token) = prefix else {
            return;
        };
        let mut suffixes = suffixes.peekable();
        let member = match suffixes.peek() {
            Some(Suffix::Index(Index::Dot { name, .. })) => suffixes.next().and(Some(name)),
            _ => None,
        };
        let access = match suffixes.next() {
            Some(Suffix::Call(Call::AnonymousCall(arguments))) => {
                Access::Call(self.count(arguments))
            }
            None if is_target => Access::Write,
            _ => Access::Read,
        };
        self.note(token, member, access);
    }

    fn count(&self, arguments: &FunctionArgs) -> Option<usize> {
        let FunctionArgs::Parentheses { arguments, .. } = arguments else {
            return Some(1);
        };
        match arguments.iter().last() {
            Some(Expression::FunctionCall(_) | Expression::TypeAssertion { .. }) => None,
            Some(Expression::Symbol(symbol)) if self.text(symbol) == "..." => None,
            _ => Some(arguments.len()),
        }
    }

    /// Whether this is such as `x = x + 1`, which cannot give `x` its first value.
    fn builds_on_itself(&self, target: &Var, value: &Expression) -> bool {
        let (Var::Name(target), Expression::BinaryOperator { lhs, binop, .. }) = (target, value)
        else {
            return false;
        };
        matches!(
            binop,
            BinOp::Plus(_) | BinOp::Minus(_) | BinOp::Star(_) | BinOp::Slash(_) | BinOp::TwoDots(_)
        ) && matches!(&**lhs, Expression::Var(Var::Name(read)) if self.text(read) == self.text(target))
    }
}

impl Visitor for Walk<'_> {
    fn visit_block(&mut self, block: &ast::Block) {
        self.scopes.push(Vec::new());
        for place in self
            .awaiting
            .remove(&std::ptr::from_ref(block))
            .unwrap_or_default()
        {
            self.declare(place);
        }
    }

    fn visit_block_end(&mut self, block: &ast::Block) {
        if !self.repeats.remove(&std::ptr::from_ref(block)) {
            self.close_scope();
        }
    }

    fn visit_repeat(&mut self, node: &ast::Repeat) {
        self.repeats.insert(node.block());
    }

    fn visit_repeat_end(&mut self, _: &ast::Repeat) {
        self.close_scope();
    }

    fn visit_local_assignment_end(&mut self, node: &ast::LocalAssignment) {
        self.declare_all(node.names());
    }

    fn visit_const_assignment_end(&mut self, node: &luau::ConstAssignment) {
        self.declare_all(node.names());
    }

    fn visit_local_function(&mut self, node: &ast::LocalFunction) {
        self.declare_all([node.name()]);
    }

    fn visit_const_function(&mut self, node: &luau::ConstFunction) {
        self.declare_all([node.name()]);
    }

    fn visit_numeric_for(&mut self, node: &ast::NumericFor) {
        self.declare_inside(node.block(), [node.index_variable()]);
    }

    fn visit_generic_for(&mut self, node: &ast::GenericFor) {
        self.declare_inside(node.block(), node.names());
    }

    fn visit_function_body(&mut self, node: &ast::FunctionBody) {
        let names = node
            .parameters()
            .iter()
            .filter_map(|parameter| match parameter {
                ast::Parameter::Name(name) => Some(name),
                _ => None,
            });
        self.declare_inside(node.block(), names);
        self.in_functions += 1;
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.in_functions -= 1;
    }

    fn visit_call(&mut self, _: &Call) {
        if self.in_functions == 0 {
            self.unused = HashMap::new();
        }
    }

    fn visit_function_declaration(&mut self, node: &ast::FunctionDeclaration) {
        let method = node.name().method_name();
        match node.name().names().iter().chain(method).collect::<Vec<_>>()[..] {
            [name] => self.define(name),
            [table, member] => self.note(table, Some(member), Access::Write),
            [table, member, ..] => self.note(table, Some(member), Access::Read),
            [] => {}
        }
        if let Some(method) = method {
            self.awaiting
                .insert(node.body().block(), vec![("self", bytes(method).start)]);
        }
    }

    fn visit_assignment(&mut self, node: &ast::Assignment) {
        let mut values = node.expressions().iter();
        for target in node.variables() {
            if !values
                .next()
                .is_some_and(|value| self.builds_on_itself(target, value))
            {
                self.targets.insert(target);
            }
        }
    }

    fn visit_var(&mut self, var: &Var) {
        let is_target = self.targets.remove(&std::ptr::from_ref(var));
        match var {
            Var::Name(name) if is_target => self.set(name),
            Var::Name(name) => self.note(name, None, Access::Read),
            Var::Expression(chain) => self.note_chain(chain.prefix(), chain.suffixes(), is_target),
            _ => {}
        }
    }

    fn visit_function_call(&mut self, call: &ast::FunctionCall) {
        self.note_chain(call.prefix(), call.suffixes(), false);
    }

    fn visit_type_info(&mut self, _: &luau::TypeInfo) {
        self.in_types += 1;
    }

    fn visit_type_info_end(&mut self, _: &luau::TypeInfo) {
        self.in_types -= 1;
    }

    fn visit_type_function(&mut self, _: &luau::TypeFunction) {
        self.in_types += 1;
    }

    fn visit_type_function_end(&mut self, _: &luau::TypeFunction) {
        self.in_types -= 1;
    }
}
