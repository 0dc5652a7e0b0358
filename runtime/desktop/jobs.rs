//! Work on other threads, so that a slow disk or a long export never holds up a frame.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use typein_app::Answer;

/// As much as the main thread has, since a job may compile or run a cart.
const STACK_BYTES: usize = 8 << 20;

pub struct Jobs {
    sender: Sender<Answer>,
    answers: Receiver<Answer>,
}

impl Default for Jobs {
    fn default() -> Self {
        let (sender, answers) = mpsc::channel();
        Self { sender, answers }
    }
}

impl Jobs {
    /// Every job is answered, by `if_cut_short` if not by itself, since closing waits for that.
    pub fn start(
        &self,
        job: impl FnOnce() -> Answer + Send + 'static,
        if_cut_short: fn() -> Answer,
    ) {
        let sender = self.sender.clone();
        let started = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let answer = panic::catch_unwind(AssertUnwindSafe(job));
                let _ = sender.send(answer.unwrap_or_else(|_| if_cut_short()));
            });
        if started.is_err() {
            self.answer_now(if_cut_short());
        }
    }

    pub fn answer_now(&self, answer: Answer) {
        let _ = self.sender.send(answer);
    }

    pub fn next_answer(&self) -> Option<Answer> {
        self.answers.try_recv().ok()
    }
}
