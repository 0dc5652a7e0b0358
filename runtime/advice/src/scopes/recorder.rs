//! Keeps track of the locals that can be seen, and notes each name as the walk meets it.

use std::collections::HashMap;

use typein_cart::Code;

use super::found::{Access, Local, Scopes, Use};

/// An index into [`Scopes::globals`].
#[derive(Clone, Copy)]
pub struct UseId(usize);

pub struct Recorder<'a> {
    code: &'a Code<'a>,
    found: Scopes<'a>,
    /// The local that each name stands for just now, as an index into [`Scopes::locals`].
    visible: HashMap<&'a str, usize>,
    /// The locals of the open scopes, each with the one that it hides.
    live: Vec<(usize, Option<usize>)>,
    /// For each open scope, how many locals were live when it opened.
    scopes: Vec<usize>,
    /// The top level's global functions, each with its name's token, until it could use them.
    unused: HashMap<&'a str, usize>,
    /// How many function bodies the walk is inside.
    pub in_functions: usize,
    /// How many of those are type functions, which never run.
    pub in_type_functions: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        Self {
            code,
            found: Scopes::default(),
            visible: HashMap::new(),
            live: Vec::new(),
            scopes: Vec::new(),
            unused: HashMap::new(),
            in_functions: 0,
            in_type_functions: 0,
        }
    }

    pub fn open_scope(&mut self) {
        self.scopes.push(self.live.len());
    }

    pub fn close_scope(&mut self, end: usize) {
        let outer = self.scopes.pop().unwrap_or_default();
        for (index, hidden) in self.live.drain(outer..).rev() {
            let local = &mut self.found.locals[index];
            local.reach.end = end;
            match hidden {
                Some(hidden) => self.visible.insert(local.name, hidden),
                None => self.visible.remove(local.name),
            };
        }
    }

    pub fn declare(&mut self, name: &'a str, at: usize) {
        let index = self.found.locals.len();
        self.live.push((index, self.visible.insert(name, index)));
        self.found.locals.push(Local {
            name,
            reach: at..at,
            set: None,
        });
    }

    pub fn declare_all(&mut self, names: &[usize]) {
        for &at in names {
            self.declare(self.code.text(at), at);
        }
    }

    /// Notes the name at a token, and the member two tokens on if it `has_member`. Gives `None`
    /// unless the name is a global's.
    pub fn note(&mut self, at: usize, has_member: bool, access: Access) -> Option<UseId> {
        let name = self.code.text(at);
        let sets_name = access == Access::Write && !has_member;
        if let Some(&index) = self.visible.get(name) {
            let local = &mut self.found.locals[index];
            local.set = local.set.or(sets_name.then_some(at));
            return None;
        } else if self.in_type_functions > 0 {
            return None;
        }
        if self.in_functions == 0 && !sets_name {
            self.unused.remove(name);
        }
        self.found.globals.push(Use {
            name,
            member: has_member.then(|| self.code.text(at + 2)),
            at,
            access,
        });
        Some(UseId(self.found.globals.len() - 1))
    }

    /// Notes the name in `function name()`.
    pub fn define(&mut self, at: usize) {
        if self.note(at, false, Access::Write).is_some()
            && self.scopes.len() == 1
            && let Some(first) = self.unused.insert(self.code.text(at), at)
        {
            self.found.redefined.push((first, at));
        }
    }

    /// A call at the top level may reach any function that is defined so far.
    pub fn note_call(&mut self) {
        if self.in_functions == 0 && !self.unused.is_empty() {
            // `clear` would take time for the map's whole capacity at each call.
            self.unused = HashMap::new();
        }
    }

    /// For what shows only once the tokens after a name have been read.
    pub fn revise(&mut self, used: UseId) -> &mut Use<'a> {
        &mut self.found.globals[used.0]
    }

    pub fn finish(self) -> Scopes<'a> {
        let mut found = self.found;
        for used in &found.globals {
            match (used.name, used.member, used.access) {
                (name, None, Access::Write) | ("_G", Some(name), Access::Write) => {
                    found.set.entry(name).or_insert(used.at);
                }
                ("_G", None, _) => found.reaches_globals = true,
                _ => {}
            }
        }
        found
    }
}
