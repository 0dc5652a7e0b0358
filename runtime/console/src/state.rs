//! The machine as API calls see it.

use std::sync::Arc;

use mlua::{Function, Table, Thread, Value};
use typein_cart::Cart;
use typein_machine::sound::{Track, Tune};
use typein_machine::{Color, HEIGHT, Map, Palette, Px, Screen, Transition, WIDTH, Wipe};

use crate::api_error::ApiError;
use crate::controls::Controls;
use crate::saved_access::SavedAccess;
use crate::terminal::Terminal;
use crate::{Output, SavedData};
use typein_luau::{Brake, Call, Stop};

/// What a suspended cart is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Frame,
    Line,
}

/// A transition that the cart asked for.
#[derive(Clone)]
pub struct SceneChange {
    pub transition: Transition,
    /// Its action's place in [`State::actions`]: 1 or 2.
    pub place: u8,
}

#[derive(Clone)]
pub struct State {
    pub screen: Screen,
    pub map: Map,
    pub palette: Palette,
    pub cart_palette: Palette,
    pub pen: Color,
    pub terminal: Terminal,
    pub controls: Controls,
    pub effects: Vec<Option<Arc<Track>>>,
    pub tunes: Vec<Option<Arc<Tune>>>,
    pub saved: SavedAccess,
    pub output: Output,
    pub fps: u32,
    /// How many steps are over.
    pub steps: u64,
    pub change: Option<SceneChange>,
    /// One asked for while the last was still opening.
    pub next_change: Option<SceneChange>,
    /// Those of the two transitions that have yet to run. They are in Lua's heap, as all that changes
    /// must be: a snapshot can be restored only while Rust holds the same Lua values.
    pub actions: Table,
    pub wait: Wait,
    /// The thread of the cart's text and its callbacks: the one that may wait.
    pub flow: Thread,
    pub brake: Brake,
}

impl State {
    pub fn new(cart: Cart, saved: SavedData, flow: Thread, actions: Table, brake: Brake) -> Self {
        let mut screen = Screen::new(WIDTH, HEIGHT);
        *screen.sheet_mut() = cart.sheet;
        Self {
            screen,
            map: cart.map,
            palette: cart.palette,
            cart_palette: cart.palette,
            pen: Color::WHITE,
            terminal: Terminal::default(),
            controls: Controls::default(),
            effects: cart.effects,
            tunes: cart.tunes,
            saved: SavedAccess::new(saved),
            output: Output::default(),
            fps: cart.header.fps,
            steps: 0,
            change: None,
            next_change: None,
            actions,
            wait: Wait::Frame,
            flow,
            brake,
        }
    }

    /// The colour for a call: the one that it gives, or else the last one given.
    #[inline(always)]
    pub fn pen(&mut self, given: Option<Color>) -> Color {
        self.pen = given.unwrap_or(self.pen);
        self.pen
    }

    pub fn begin_transition(
        &mut self,
        wipe: Wipe,
        action: Option<Function>,
        steps: Option<Px>,
    ) -> mlua::Result<()> {
        let steps = steps.map_or(self.fps * 2 / 3, |steps| {
            steps.clamp(0, u32::MAX.into()) as u32
        });
        let (change, place) = match &self.change {
            None => (&mut self.change, 1),
            Some(now) if now.transition.is_closing() || self.next_change.is_some() => return Ok(()),
            Some(now) => (&mut self.next_change, 3 - now.place),
        };
        let transition = Transition::new(wipe, steps);
        *change = Some(SceneChange { transition, place });
        self.actions.raw_set(place, action)
    }

    /// Moves the transition on, and gives its action if this is the step for it.
    pub fn step_transition(&mut self) -> mlua::Result<Option<Function>> {
        let mut action = None;
        if let Some(SceneChange { transition, place }) = &mut self.change {
            transition.step();
            if transition.is_shut() {
                action = self.actions.raw_get(*place)?;
                self.actions.raw_set(*place, Value::Nil)?;
            }
            if transition.is_over() {
                self.change = self.next_change.take();
            }
        }
        Ok(action)
    }

    /// Notes what the cart will wait for, if it may wait just here.
    pub fn suspend(&mut self, call: Call<'_>, wait: Wait) -> Result<(), ApiError> {
        if !call.can_suspend(&self.flow) {
            return Err(
                "cannot wait inside a coroutine, a transition, a metamethod or a sort".into(),
            );
        }
        self.wait = wait;
        Ok(())
    }

    /// Unwinds the cart with an error that no `pcall` can hold for long.
    pub fn quit(&mut self) -> Result<(), ApiError> {
        self.brake.pull(Stop::Quit);
        Err("the cart has ended".into())
    }
}

/// An iris on the nearest place on the screen; on its middle, for NaN.
pub fn iris_at(x: f64, y: f64) -> Wipe {
    if x.is_nan() || y.is_nan() {
        return Wipe::CENTERED;
    }
    Wipe::Iris {
        x: x.clamp(0.0, WIDTH as f64),
        y: y.clamp(0.0, HEIGHT as f64),
    }
}
