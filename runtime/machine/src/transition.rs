//! Transitions: a veil closes over the picture, and opens again.

use crate::{HEIGHT, WIDTH};

/// What hides part of a picture. Places and sizes are fractions of the picture's
/// width, so a veil suits a canvas of any size at any scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Veil {
    /// Black outside a circle.
    Iris { x: f64, y: f64, radius: f64 },
    /// From 0, all black, to 1, unchanged.
    Fade { brightness: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wipe {
    /// A circle around a place, in pixels of the 160x104 screen.
    Iris {
        x: f64,
        y: f64,
    },
    Fade,
}

impl Wipe {
    pub const CENTERED: Self = Self::Iris {
        x: WIDTH as f64 / 2.0,
        y: HEIGHT as f64 / 2.0,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    /// It may be changed at the turn, to open somewhere else.
    pub wipe: Wipe,
    steps: u32,
    age: u32,
}

impl Transition {
    /// One that takes `steps` in all, and at least two.
    pub fn new(wipe: Wipe, steps: u32) -> Self {
        Self {
            wipe,
            steps: steps.max(2),
            age: 0,
        }
    }

    pub fn step(&mut self) {
        self.age = self.steps.min(self.age + 1);
    }

    /// Whether this is the step at which nothing shows: the time to change the scene.
    pub fn is_shut(&self) -> bool {
        self.age == self.steps / 2
    }

    pub fn is_closing(&self) -> bool {
        self.age < self.steps / 2
    }

    pub fn is_over(&self) -> bool {
        self.age == self.steps
    }

    pub fn veil(&self) -> Veil {
        let turn = self.steps / 2;
        let half = if self.is_closing() {
            turn
        } else {
            self.steps - turn
        };
        let open = f64::from(self.age.abs_diff(turn)) / f64::from(half);
        match self.wipe {
            Wipe::Fade => Veil::Fade { brightness: open },
            Wipe::Iris { x, y } => {
                let (width, height) = (WIDTH as f64, HEIGHT as f64);
                let (across, down) = (x.max(width - x), y.max(height - y));
                let farthest = (across * across + down * down).sqrt();
                // Slower when small, where the eye follows it.
                let radius = farthest * open * (0.5 + 0.5 * open);
                Veil::Iris {
                    x: x / width,
                    y: y / width,
                    radius: radius / width,
                }
            }
        }
    }
}
