//! One cart, running: a step takes an [`Input`], and leaves a picture and an [`Output`].

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Thread, Value};
use typein_cart::{Cart, Header, Problem};
use typein_machine::{Canvas, HEIGHT, Input, Palette, Veil, View, WIDTH, Wipe};

use crate::alarm::{Brake, Stop};
use crate::fault::{self, Fault};
use crate::meter::{Cost, Meter};
use crate::state::{self, State, Wait};
use crate::{
    Alarm, Changes, Launch, Output, SavedData, api_error, compiler, inspect, memory, sandbox,
};

/// The part of the cart that the flow thread is in, or is about to run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Text,
    Init,
    Update,
    Draw,
}

pub struct Console {
    state: Rc<RefCell<State>>,
    lua: Lua,
    source: Rc<str>,
    header: Header,
    alarm: Alarm,
    brake: Brake,
    phase: Phase,
    flow: Thread,
    /// Runs what a transition needs, while `flow` may be suspended.
    aside: Thread,
    fault: Option<Fault>,
    pub(crate) meter: Meter,
    /// The picture as the last step left it.
    shown: (Canvas, Palette, Option<Veil>),
}

impl Console {
    /// Reads and compiles a cart. None of it runs before the first step.
    pub fn new(source: &str, launch: &Launch, alarm: &Alarm) -> Result<Self, Fault> {
        let cart = Cart::parse(source)?;
        let (header, palette) = (cart.header.clone(), cart.palette);
        let lua = sandbox::new_lua()?;
        let idle = lua.create_function(|_, ()| Ok(()))?;
        let (flow, aside) = (lua.create_thread(idle.clone())?, lua.create_thread(idle)?);
        let brake = alarm.fit(&lua);
        let state = Rc::new(RefCell::new(State::new(
            cart,
            launch.saved.clone(),
            flow.clone(),
            brake.clone(),
        )));
        sandbox::furnish(&lua, &state, launch)?;
        let text = compiler::load_cart(&lua, source).map_err(|error| {
            let syntax = compiler::compile_as_run(source).err();
            syntax.map_or(error.into(), Fault::from)
        })?;
        flow.reset(text)?;
        Ok(Self {
            state,
            lua,
            source: source.into(),
            header,
            alarm: alarm.clone(),
            brake,
            phase: Phase::Text,
            flow,
            aside,
            fault: None,
            meter: Meter::default(),
            shown: (Canvas::new(WIDTH, HEIGHT), palette, None),
        })
    }

    /// Runs one step, with `_draw` only if `draw`. After a fault or `quit()`,
    /// nothing more runs.
    pub fn step(&mut self, input: &Input, draw: bool) -> Result<(), Fault> {
        if self.fault.is_none() && !self.has_quit() {
            self.state.borrow_mut().controls.begin_step(input);
            let (alarm, brake) = (self.alarm.clone(), self.brake.clone());
            self.meter.begin_step();
            let result = alarm.watch(&brake, || self.run(draw));
            self.meter.end_step();
            self.fault = match brake.reason() {
                Some(Stop::Quit) => None,
                Some(Stop::Timeout) => {
                    let callers = brake
                        .callers()
                        .filter(|callers| !callers.is_empty())
                        .map(<[_]>::to_vec);
                    Some(Fault::timeout(
                        callers.unwrap_or_else(|| fault::callers(&self.flow)),
                    ))
                }
                None => result.err(),
            };
            let mut state = self.state.borrow_mut();
            state.controls.end_step();
            state.steps += 1;
            self.shown.0.load(state.screen.canvas().pixels());
            self.shown.1 = state.palette;
            self.shown.2 = state.change.as_ref().map(|change| change.transition.veil());
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub fn view(&self) -> View<'_> {
        View {
            veils: [self.shown.2, None],
            ..View::new(&self.shown.0, self.shown.1)
        }
    }

    pub fn take_output(&mut self) -> Output {
        std::mem::take(&mut self.state.borrow_mut().output)
    }

    pub fn saved(&self) -> SavedData {
        self.state.borrow().saved.data.clone()
    }

    /// Takes what another window has saved. It is input, so only a [`Run`](crate::Run) gives it.
    pub(crate) fn receive(&mut self, changes: &Changes) {
        self.state.borrow_mut().saved.receive(changes);
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The cart's text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The cart's globals, as the last step left them.
    pub fn globals(&self) -> inspect::Table<'_> {
        inspect::Table::globals(&self.lua)
    }

    /// How many steps are over.
    pub fn steps(&self) -> u64 {
        self.state.borrow().steps
    }

    pub fn has_quit(&self) -> bool {
        self.brake.reason() == Some(Stop::Quit)
    }

    /// Whether the cart is reading more than one player, so that the keyboard should be split.
    pub fn has_several_players(&self) -> bool {
        self.state.borrow().controls.is_shared()
    }

    /// Bytes of Lua memory in use.
    pub fn memory(&self) -> usize {
        self.lua.used_memory()
    }

    /// What the last step cost, if the host has lent a clock.
    pub fn cost(&self) -> Cost {
        self.meter.cost
    }

    fn run(&mut self, draw: bool) -> Result<(), Fault> {
        if self.step_transition()? {
            // A cart that is waiting in `flip` has not asked to be drawn.
            if draw
                && !self.flow.is_resumable()
                && let Some(callback) = self.callback("_draw")?
            {
                self.meter.begin_draw();
                self.call_aside(callback)?;
            }
            return Ok(());
        }
        if self.flow.is_resumable() && (!self.go_on()? || !self.next_phase()) {
            return Ok(());
        }
        loop {
            let name = match self.phase {
                Phase::Text | Phase::Init => "_init",
                Phase::Update => "_update",
                Phase::Draw => "_draw",
            };
            if (draw || self.phase != Phase::Draw)
                && let Some(callback) = self.callback(name)?
            {
                if self.phase == Phase::Draw {
                    self.meter.begin_draw();
                }
                self.flow.reset(callback)?;
                if !self.resume_flow(())? {
                    return Ok(());
                }
            }
            if !self.next_phase() {
                return Ok(());
            }
        }
    }

    /// Returns whether the new phase belongs to the same step.
    fn next_phase(&mut self) -> bool {
        let last = self.phase;
        self.phase = match last {
            Phase::Text => Phase::Init,
            Phase::Init | Phase::Draw => Phase::Update,
            Phase::Update => Phase::Draw,
        };
        last != Phase::Draw && self.brake.reason().is_none()
    }

    /// Resumes the flow if what it waits for has come. Returns whether it ran to its end.
    fn go_on(&mut self) -> Result<bool, Fault> {
        if self.state.borrow().wait == Wait::Frame {
            return self.resume_flow(());
        }
        let typed = self.state.borrow().controls.now.text.clone();
        self.listen(&typed)
            .map_or(Ok(false), |answer| self.resume_flow(answer))
    }

    /// Returns whether the flow ran to its end.
    fn resume_flow(&mut self, values: impl IntoLuaMulti) -> Result<bool, Fault> {
        memory::pace_collector(&self.lua);
        let mut values = values.into_lua_multi(&self.lua)?;
        loop {
            self.state.borrow_mut().wait = Wait::Frame;
            self.resume(&self.flow, values)?;
            // A new prompt shows at once, and may have been answered ahead.
            let asking = self.state.borrow().wait == Wait::Line;
            match asking.then(|| self.listen("")).flatten() {
                Some(answer) => values = answer.into_lua_multi(&self.lua)?,
                None => return Ok(!self.flow.is_resumable()),
            }
        }
    }

    fn listen(&self, typed: &str) -> Option<String> {
        let state = &mut *self.state.borrow_mut();
        let caret = (state.steps * 2 / u64::from(state.fps)).is_multiple_of(2);
        state
            .terminal
            .listen(&mut state.screen, typed, state.pen, caret)
    }

    /// Returns whether a transition has this step.
    fn step_transition(&mut self) -> Result<bool, Fault> {
        let mut state = self.state.borrow_mut();
        let Some(change) = &mut state.change else {
            return Ok(false);
        };
        change.transition.step();
        let action = change.action.take_if(|_| change.transition.is_shut());
        if change.transition.is_over() {
            state.change = state.next_change.take();
        }
        drop(state);
        if let Some(action) = action {
            let results = self.call_aside(action)?;
            let number = |index| {
                results.get(index).and_then(|value: &Value| {
                    value
                        .as_number()
                        .or(value.as_integer().map(|whole| whole as f64))
                })
            };
            if let (Some(x), Some(y), Some(change)) =
                (number(0), number(1), &mut self.state.borrow_mut().change)
                && change.transition.wipe != Wipe::Fade
            {
                change.transition.wipe = state::iris_at(x, y);
            }
        }
        Ok(true)
    }

    fn call_aside(&self, function: Function) -> Result<MultiValue, Fault> {
        memory::pace_collector(&self.lua);
        self.aside.reset(function)?;
        self.resume(&self.aside, MultiValue::new())
    }

    fn resume(&self, thread: &Thread, values: MultiValue) -> Result<MultiValue, Fault> {
        thread.resume(values).map_err(|error| {
            let mut fault = Fault::raised(&error, fault::callers(thread));
            fault.api_call = api_error::behind(&self.lua, &fault.problem.message).map(Box::new);
            fault
        })
    }

    fn callback(&self, name: &str) -> Result<Option<Function>, Fault> {
        match self.lua.globals().raw_get(name)? {
            Value::Nil => Ok(None),
            Value::Function(function) => Ok(Some(function)),
            _ => {
                let line = self
                    .source
                    .lines()
                    .position(|line| line.contains(name))
                    .map_or(0, |index| index + 1);
                let problem = Problem::new(line, format!("`{name}` must be a function"));
                Err(problem
                    .with_hint(format!("write `function {name}() ... end`"))
                    .into())
            }
        }
    }
}
