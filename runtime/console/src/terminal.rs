//! The screen as a scrolling terminal, for `print` without a position and for `input`.

use std::collections::VecDeque;

use typein_machine::{Color, Font, HEIGHT, Input, Point, Px, Screen, WIDTH};

/// The longest answer to `input`, in characters.
const LONGEST_ANSWER: usize = 255;
/// More lines than this scroll the earlier ones out of sight.
const MOST_LINES: usize = HEIGHT / 6 + 1;

#[derive(Clone, Default)]
pub struct Terminal {
    cursor: Point,
    paper: Color,
    question: Option<Question>,
    /// Typed after the Enter that ended the last answer, in the same step.
    ahead: VecDeque<char>,
}

#[derive(Clone)]
struct Question {
    prompt: String,
    answer: String,
    /// The screen and the cursor before the prompt; it is drawn afresh over them each step.
    backdrop: Vec<u8>,
    cursor: Point,
}

impl Terminal {
    #[inline]
    pub fn reset(&mut self, paper: Color) {
        (self.cursor, self.paper) = (Point::default(), paper);
    }

    pub fn move_to(&mut self, screen: &Screen, x: Px, y: Px) {
        let bounds = screen.canvas().bounds();
        self.cursor = Point::new(x.clamp(0, bounds.right - 8), y.clamp(0, bounds.bottom));
    }

    pub fn print(&mut self, screen: &mut Screen, text: &str, color: Color) {
        let font = Font::small();
        let mut last = VecDeque::new();
        for line in text
            .split('\n')
            .flat_map(|line| font.wrap(line, WIDTH as Px - self.cursor.x))
        {
            if last.len() > MOST_LINES {
                last.pop_front();
            }
            last.push_back(line);
        }
        let camera = screen.camera();
        screen.set_camera((0, 0));
        for line in last {
            let height = font.measure(line).1;
            // By a whole line, so that no sliver of one is left at the top.
            if self.cursor.y + height > HEIGHT as Px {
                screen.scroll_up(height as usize, self.paper);
                self.cursor.y -= height;
            }
            screen.text(font, line, self.cursor, color);
            self.cursor.y += height;
        }
        screen.set_camera(camera);
    }

    pub fn ask(&mut self, screen: &Screen, prompt: &str) {
        // No more than this can be on the screen at once.
        let shown = prompt
            .char_indices()
            .nth_back(WIDTH * MOST_LINES)
            .map_or(0, |(at, _)| at);
        self.question = Some(Question {
            prompt: prompt[shown..].into(),
            answer: String::new(),
            backdrop: screen.canvas().pixels().into(),
            cursor: self.cursor,
        });
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Takes in what was typed and shows it. Gives the answer once Enter has been pressed.
    pub fn listen(
        &mut self,
        screen: &mut Screen,
        typed: &str,
        color: Color,
        caret: bool,
    ) -> Option<String> {
        self.ahead.extend(typed.chars());
        let mut question = self.question.take()?;
        let mut entered = false;
        while !entered && let Some(character) = self.ahead.pop_front() {
            match character {
                '\n' => entered = true,
                Input::BACKSPACE => _ = question.answer.pop(),
                _ if question.answer.chars().count() < LONGEST_ANSWER => {
                    question.answer.push(character)
                }
                _ => {}
            }
        }
        screen.load(&question.backdrop);
        self.cursor = question.cursor;
        // A no-break space in the caret's place, so that blinking never changes the wrapping.
        let caret = if entered {
            ""
        } else if caret {
            "_"
        } else {
            "\u{a0}"
        };
        self.print(
            screen,
            &[&question.prompt, &question.answer, caret].concat(),
            color,
        );
        if entered {
            return Some(question.answer);
        }
        self.question = Some(question);
        None
    }
}
