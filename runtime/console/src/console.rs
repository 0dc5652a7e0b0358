//! One cart, running: a step takes an [`Input`], and leaves a picture and an [`Output`].

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Thread, Value};
use typein_cart::{Cart, Header, Problem};
use typein_luau::{Engine, Stop, Vm};
use typein_machine::{Canvas, HEIGHT, Input, View, WIDTH, Wipe};

use crate::compiler::Program;
use crate::fault::{API_CHUNK, Fault};
use crate::meter::{Cost, Meter};
use crate::snapshot::{Phase, Progress, Snapshot};
use crate::state::{self, State, Wait};
use crate::{Alarm, Changes, Launch, Output, SavedData, api, api_error, inspect, sandbox};

pub struct Console {
    state: Rc<RefCell<State>>,
    vm: Vm,
    source: Rc<str>,
    header: Header,
    alarm: Alarm,
    flow: Thread,
    /// Runs what a transition needs, while `flow` may be suspended.
    aside: Thread,
    /// Gives words for an error that is not a string.
    describe: Function,
    progress: Progress,
    pub(crate) meter: Meter,
}

impl Console {
    /// Reads and compiles a cart. None of it runs before the first step.
    pub fn new(source: &str, launch: &Launch, alarm: &Alarm) -> Result<Self, Fault> {
        Self::with_engine(source, launch, alarm, Engine::default())
    }

    pub fn with_engine(
        source: &str,
        launch: &Launch,
        alarm: &Alarm,
        engine: Engine,
    ) -> Result<Self, Fault> {
        let (cart, program) = (Cart::parse(source)?, Program::new(source));
        let (header, palette) = (cart.header.clone(), cart.palette);
        let mut vm = Vm::new(engine, program.needs_census())?;
        alarm.fit(&vm);
        let describe: Function = vm
            .load(API_CHUNK, include_str!("describe.luau"))?
            .call(())?;
        let new_thread = || vm.lua().create_thread(describe.clone());
        let (flow, aside) = (new_thread()?, new_thread()?);
        let (actions, brake) = (vm.lua().create_table()?, vm.brake().clone());
        let state = State::new(cart, launch.saved.clone(), flow.clone(), actions, brake);
        let state = Rc::new(RefCell::new(state));
        sandbox::furnish(&mut vm, &state, launch)?;
        flow.reset(program.load(&mut vm)?)?;
        vm.seal()?;
        Ok(Self {
            state,
            vm,
            source: source.into(),
            header,
            alarm: alarm.clone(),
            flow,
            aside,
            describe,
            progress: Progress {
                phase: Phase::Text,
                fault: None,
                canvas: Canvas::new(WIDTH, HEIGHT),
                palette,
                veil: None,
            },
            meter: Meter::default(),
        })
    }

    /// Runs one step, with `_draw` only if `draw`. After a fault or `quit()`,
    /// nothing more runs.
    pub fn step(&mut self, input: &Input, draw: bool) -> Result<(), Fault> {
        if self.progress.fault.is_none() && !self.has_quit() {
            self.state.borrow_mut().controls.begin_step(input);
            let (alarm, brake) = (self.alarm.clone(), self.vm.brake().clone());
            self.meter.begin_step();
            let result = alarm.watch(&brake, || self.run(draw));
            self.meter.end_step();
            self.progress.fault = match brake.reason() {
                Some(Stop::Quit) => None,
                Some(Stop::Timeout) => Some(Fault::timeout(brake.callers())),
                Some(Stop::OutOfMemory) => Some(Fault::out_of_memory(brake.callers())),
                None => result.err(),
            };
            let mut state = self.state.borrow_mut();
            state.controls.end_step();
            state.steps += 1;
            self.progress.canvas.load(state.screen.canvas().pixels());
            self.progress.palette = state.palette;
            self.progress.veil = state.change.as_ref().map(|change| change.transition.veil());
        }
        self.progress.fault.clone().map_or(Ok(()), Err)
    }

    /// A copy of all that later steps depend on.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot {
            vm: self.vm.snapshot(),
            state: self.state.borrow().clone(),
            progress: self.progress.clone(),
        }
    }

    /// Goes back, or forward, to a snapshot, even from a fault. Output that the host has yet to take
    /// stays. Returns `false`, and changes nothing, if the snapshot is another console's.
    #[must_use]
    pub fn restore(&mut self, snapshot: &Snapshot) -> bool {
        if !self.vm.restore(&snapshot.vm) {
            return false;
        }
        let left = self.state.replace(snapshot.state.clone());
        let mut state = self.state.borrow_mut();
        state.output = left.output;
        state.output.saved_changed |= state.saved.data != left.saved.data;
        self.progress.clone_from(&snapshot.progress);
        true
    }

    pub fn view(&self) -> View<'_> {
        View {
            veils: [self.progress.veil, None],
            ..View::new(&self.progress.canvas, self.progress.palette)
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
        inspect::Table::globals(self.vm.lua())
    }

    /// How many steps are over.
    pub fn steps(&self) -> u64 {
        self.state.borrow().steps
    }

    pub fn has_quit(&self) -> bool {
        self.vm.brake().reason() == Some(Stop::Quit)
    }

    /// Whether the cart is reading more than one player, so that the keyboard should be split.
    pub fn has_several_players(&self) -> bool {
        self.state.borrow().controls.is_shared()
    }

    /// Whether the cart is waiting in `input`.
    pub fn is_asking(&self) -> bool {
        self.state.borrow().terminal.is_asking()
    }

    /// Bytes of Lua memory in use, garbage included.
    pub fn memory(&self) -> usize {
        self.vm.memory()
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
            let name = match self.progress.phase {
                Phase::Text | Phase::Init => "_init",
                Phase::Update => "_update",
                Phase::Draw => "_draw",
            };
            if (draw || self.progress.phase != Phase::Draw)
                && let Some(callback) = self.callback(name)?
            {
                if self.progress.phase == Phase::Draw {
                    self.meter.begin_draw();
                }
                self.flow.reset(callback)?;
                if !self.resume_flow(None)? {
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
        let last = self.progress.phase;
        self.progress.phase = match last {
            Phase::Text => Phase::Init,
            Phase::Init | Phase::Draw => Phase::Update,
            Phase::Update => Phase::Draw,
        };
        last != Phase::Draw && self.vm.brake().reason().is_none()
    }

    /// Resumes the flow if what it waits for has come. Returns whether it ran to its end.
    fn go_on(&mut self) -> Result<bool, Fault> {
        if self.state.borrow().wait == Wait::Frame {
            return self.resume_flow(None);
        }
        let typed = self.state.borrow().controls.now.text.clone();
        self.listen(&typed)
            .map_or(Ok(false), |answer| self.resume_flow(Some(answer)))
    }

    /// Returns whether the flow ran to its end.
    fn resume_flow(&mut self, mut answer: Option<String>) -> Result<bool, Fault> {
        loop {
            self.state.borrow_mut().wait = Wait::Frame;
            let line = answer.map(|line| self.vm.lua().create_string(line));
            self.resume(&self.flow, line.transpose()?.map(Value::String))?;
            // A new prompt shows at once, and may have been answered ahead.
            let asking = self.state.borrow().wait == Wait::Line;
            answer = asking.then(|| self.listen("")).flatten();
            if answer.is_none() {
                return Ok(!self.flow.is_resumable());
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
        if self.state.borrow().change.is_none() {
            return Ok(false);
        }
        let action = self.state.borrow_mut().step_transition()?;
        if let Some(action) = action {
            let [x, y] = self.call_aside(action)?.map(|value| api::number(&value));
            if let (Some(x), Some(y), Some(change)) = (x, y, &mut self.state.borrow_mut().change)
                && change.transition.wipe != Wipe::Fade
            {
                change.transition.wipe = state::iris_at(x, y);
            }
        }
        Ok(true)
    }

    fn call_aside(&self, function: Function) -> Result<[Value; 2], Fault> {
        self.aside.reset(function)?;
        self.resume(&self.aside, None)
    }

    fn resume(&self, thread: &Thread, argument: Option<Value>) -> Result<[Value; 2], Fault> {
        self.vm.resume(thread, argument.as_ref()).map_err(|error| {
            let callers = typein_luau::callers(thread);
            let mut fault = Fault::raised(&self.words_for(error), callers);
            fault.api_call = api_error::behind(self.vm.lua(), &fault.problem.message).map(Box::new);
            fault
        })
    }

    fn words_for(&self, mut error: Value) -> String {
        if !error.is_string() && self.aside.reset(self.describe.clone()).is_ok() {
            let described = self.vm.resume(&self.aside, Some(&error));
            error = described.map_or_else(|failure| failure, |[words, _]| words);
        }
        let otherwise = || format!("an error that is a {}", error.type_name());
        error
            .as_string()
            .map_or_else(otherwise, |words| words.to_string_lossy())
    }

    fn callback(&self, name: &str) -> Result<Option<Function>, Fault> {
        match self.vm.lua().globals().raw_get(name)? {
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
