//! Whether the window can be seen, and when it needs drawing.
//!
//! Wayland never says that a window is hidden. It only stops answering requests to redraw. So there
//! each picture is followed by a request, which is answered at the refresh that shows it.

/// Frames with no answer, after which the window counts as hidden.
const PATIENCE: u32 = 30;
/// A game whose picture stands still is drawn this often anyway, to have something to ask about.
const HEARTBEAT: u32 = 15;

pub struct Sight {
    pub is_wayland: bool,
    is_covered: bool,
    /// The window does not have the latest picture.
    is_stale: bool,
    /// Frames since the last picture went out.
    age: u32,
    is_awaiting_answer: bool,
}

impl Sight {
    pub fn new(is_wayland: bool) -> Self {
        Self {
            is_wayland,
            is_covered: false,
            is_stale: true,
            age: 0,
            is_awaiting_answer: false,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.is_covered || (self.is_awaiting_answer && self.age >= PATIENCE)
    }

    /// The window has been covered, uncovered or resized. Request a redraw.
    pub fn change(&mut self, is_covered: bool) {
        (self.is_covered, self.is_stale) = (is_covered, true);
    }

    /// A frame is ready. Returns whether to request a redraw.
    pub fn offer(&mut self, is_new: bool, is_playing: bool) -> bool {
        self.age = self.age.saturating_add(1);
        self.is_stale |= is_new || (self.is_wayland && is_playing && self.age >= HEARTBEAT);
        self.is_stale
    }

    /// The system has asked for a redraw. Returns whether that marks a refresh.
    pub fn take_answer(&mut self) -> bool {
        std::mem::take(&mut self.is_awaiting_answer)
    }

    /// Other systems may have lost the window's pixels.
    pub fn needs_drawing(&self) -> bool {
        self.is_stale || !self.is_wayland
    }

    /// A picture that the driver did not take, as macOS does not the first, goes again with the next
    /// frame. Returns whether to request a redraw now.
    pub fn drew(&mut self, was_taken: bool) -> bool {
        (self.is_stale, self.age) = (!was_taken, 0);
        self.is_awaiting_answer = was_taken && self.is_wayland;
        self.is_awaiting_answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames of a game that stands still. Returns how many pictures went out.
    fn idle(sight: &mut Sight, frames: u32, answers: bool) -> usize {
        let drawn = (0..frames).filter(|_| {
            let draws = sight.offer(false, true) && !sight.is_awaiting_answer;
            if draws && sight.drew(true) && answers {
                assert!(sight.take_answer() && !sight.needs_drawing());
            }
            draws
        });
        drawn.count()
    }

    #[test]
    fn a_picture_that_was_not_taken_or_was_covered_is_drawn_again() {
        let mut sight = Sight::new(false);
        assert!(sight.offer(true, false) && !sight.drew(false));
        assert_eq!(idle(&mut sight, 100, true), 1);
        sight.change(true);
        assert!(sight.is_hidden());
        sight.change(false);
        assert_eq!((idle(&mut sight, 100, true), sight.is_hidden()), (1, false));
    }

    #[test]
    fn on_wayland_silence_is_hiding() {
        let mut sight = Sight::new(true);
        assert_eq!((idle(&mut sight, 60, true), sight.is_hidden()), (4, false));
        idle(&mut sight, HEARTBEAT + PATIENCE, false);
        assert!(sight.is_hidden());
        assert!(sight.take_answer() && !sight.is_hidden());
    }

    #[test]
    fn no_answer_is_awaited_for_a_picture_that_was_not_taken() {
        let mut sight = Sight::new(true);
        sight.drew(false);
        assert!((0..100).all(|_| sight.offer(false, true)) && !sight.is_hidden());
    }
}
