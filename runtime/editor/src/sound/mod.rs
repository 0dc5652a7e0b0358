//! The piano roll, for effects and for tunes. It reads and writes the cart's MML.

mod drag;
mod draw;
mod keys;
mod mouse;
mod notation;
mod panel;
mod playback;
mod rewrite;
mod score;
mod setting;
mod view;

use std::ops::Range;

use typein_cart::{BlockKind, EFFECTS, Problem, TUNES, blocks, write};
use typein_machine::sound::{MUSIC_CHANNELS, Note, Style};
use typein_machine::{Key, Point, Px};

use crate::action::{Action, Dial, Tab};
use crate::document::Place;
use crate::pane::{Gesture, Pane};
use crate::ui::Ui;
use crate::workspace::Workspace;
use score::{BAR, Part, Score};
use view::View;

/// The steps of the grid, as parts of a bar.
const DIVISIONS: [u64; 7] = [2, 4, 8, 12, 16, 24, 32];

/// What the cart has under one number.
#[derive(Clone, Debug)]
struct Slot {
    name: String,
    /// Counted from 1.
    line: usize,
}

/// A sound that is being played.
#[derive(Clone, Copy, Debug)]
struct Playback {
    playhead: f64,
    /// Where it started, and starts again if it loops.
    from: u64,
    /// Of the text that is being heard.
    revision: u64,
}

pub struct SoundPane {
    tab: Tab,
    slots: Vec<Option<Slot>>,
    number: usize,
    /// The chosen sound's MML.
    text: String,
    /// Why it cannot be shown.
    problem: Option<Problem>,
    /// What `text` plays.
    written: Score,
    /// The working copy.
    score: Score,
    channel: usize,
    view: View,
    /// Whether the view has been fitted to this sound.
    fitted: bool,
    /// An index into [`DIVISIONS`].
    division: usize,
    /// The tick at which the keys enter notes, and the octave of their lower row.
    cursor: u64,
    octave: u8,
    selection: Option<Range<u64>>,
    /// What a new note is like. With no length it is one step long.
    style: Style,
    length: Option<u64>,
    /// Whether a slider has changed the style since it was last heard.
    restyled: bool,
    drag: Option<drag::Drag>,
    looping: bool,
    playback: Option<Playback>,
}

impl SoundPane {
    pub fn new(tab: Tab) -> Self {
        let is_tune = tab == Tab::Tunes;
        let (slots, channels, bar_width, division) = if is_tune {
            (TUNES, MUSIC_CHANNELS, 96, 2)
        } else {
            (EFFECTS, 1, 384, 6)
        };
        Self {
            tab,
            slots: vec![None; slots],
            number: 0,
            text: String::new(),
            problem: None,
            written: Score::empty(channels),
            score: Score::empty(channels),
            channel: 0,
            view: View::new(bar_width),
            fitted: false,
            division,
            cursor: 0,
            octave: 4,
            selection: None,
            style: Style::default(),
            length: None,
            restyled: false,
            drag: None,
            looping: is_tune,
            playback: None,
        }
    }

    fn part(&self) -> &Part {
        &self.score.parts[self.channel]
    }

    fn part_mut(&mut self) -> &mut Part {
        &mut self.score.parts[self.channel]
    }

    /// Ticks in a step of the grid.
    fn step(&self) -> u64 {
        BAR / DIVISIONS[self.division]
    }

    fn snapped(&self, tick: u64) -> u64 {
        tick - tick % self.step()
    }

    fn slot_width(&self) -> Px {
        view::SLOTS.width() / self.slots.len() as Px
    }

    fn new_note(&self, start: u64, key: u8) -> Note {
        let ticks = self.length.unwrap_or(self.step());
        Note {
            start,
            ticks,
            key: Some(key),
            slurred: false,
            tempo: None,
            style: self.style,
        }
    }

    /// The notes that settings apply to: those selected, or else the whole channel.
    fn chosen(&self) -> Range<usize> {
        self.selection
            .as_ref()
            .map_or(0..self.part().notes.len(), |span| self.part().during(span))
    }

    fn restyle(&mut self, change: impl Fn(&mut Style)) {
        change(&mut self.style);
        let chosen = self.chosen();
        self.part_mut().notes[chosen]
            .iter_mut()
            .for_each(|note| change(&mut note.style));
    }

    fn audition_style(&self, workspace: &mut Workspace) {
        let first = self.part().notes[self.chosen()].first().copied();
        self.audition(
            first.unwrap_or(self.new_note(0, 12 * (self.octave + 1))),
            workspace,
        );
    }

    fn choose(&mut self, number: usize, workspace: &mut Workspace) {
        self.stop(workspace);
        self.return_to(Point::new(number as Px, 0));
        self.load(workspace);
    }

    /// Takes up a channel: its first note's style, and the keys that it uses.
    fn enter_channel(&mut self, channel: usize) {
        (self.channel, self.selection, self.length) = (channel, None, None);
        let part = &self.score.parts[channel];
        self.style = part
            .notes
            .first()
            .map_or(Style::default(), |note| note.style);
        self.view.show_keys(&part.notes);
    }

    /// Writes the working copy into the text, if it has changed.
    fn commit(&mut self, workspace: &mut Workspace) {
        if self.score == self.written {
            return;
        }
        if let Some(problem) = self.problem.clone() {
            return workspace.refuse(problem);
        }
        let Some(text) = rewrite::rewrite(&self.text, &self.score) else {
            let line = self.slots[self.number].as_ref().map_or(0, |slot| slot.line);
            let problem = Problem::new(line, "the roll found no MML that plays exactly this");
            return workspace.refuse(
                problem.with_hint("an odd length or a very long channel must be changed as text"),
            );
        };
        if rewrite::has_repeats(&self.text, self.channel)
            && !rewrite::has_repeats(&text, self.channel)
        {
            workspace.say("This channel's repeats are now written out. Ctrl+Z brings them back.");
        }
        self.write(&text, workspace);
    }

    fn write(&self, mml: &str, workspace: &mut Workspace) {
        let write = if self.tab == Tab::Tunes {
            write::tune
        } else {
            write::effect
        };
        let place = Place {
            tab: self.tab,
            spot: Point::new(self.number as Px, self.channel as Px),
        };
        workspace.commit(place, write(workspace.document.text(), self.number, mml));
    }
}

impl Pane for SoundPane {
    fn load(&mut self, workspace: &mut Workspace) {
        let kind = if self.tab == Tab::Tunes {
            BlockKind::Music
        } else {
            BlockKind::Sfx
        };
        self.slots.fill(None);
        self.text.clear();
        for block in blocks(workspace.document.text()).filter(|block| block.kind() == Some(kind)) {
            if let Some(slot @ None) = block.number().and_then(|number| self.slots.get_mut(number))
            {
                *slot = Some(Slot {
                    name: block.name().into(),
                    line: *block.lines().start(),
                });
                if block.number() == Some(self.number) {
                    self.text = block.text();
                }
            }
        }
        let (channels, tempo) = (self.score.parts.len(), self.score.tempo);
        (self.score, self.problem) = match Score::read(&self.text, channels) {
            Ok(score) => (score, None),
            Err(error) => {
                let line = self.slots[self.number].as_ref().map_or(0, |slot| slot.line);
                workspace.read();
                let placed = workspace
                    .problems
                    .iter()
                    .find(|problem| problem.line >= line)
                    .cloned();
                (
                    Score::empty(channels),
                    placed.or(Some(Problem::new(line, error.message))),
                )
            }
        };
        // With no notes there is no MML to hold a tempo.
        if self.fitted && self.score.end() == 0 {
            self.score.tempo = tempo;
        }
        (self.written, self.drag) = (self.score.clone(), None);
        if !std::mem::replace(&mut self.fitted, true) {
            self.enter_channel(self.channel);
        }
    }

    fn draw(&mut self, ui: &mut Ui, _workspace: &Workspace) {
        self.draw_all(ui);
    }

    fn act(&mut self, action: Action, workspace: &mut Workspace) {
        self.command(action, workspace);
        self.commit(workspace);
    }

    fn gesture(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        self.follow_mouse(gesture, workspace);
    }

    fn paste(&mut self, text: &str, workspace: &mut Workspace) {
        self.paste_notes(text, workspace);
        self.commit(workspace);
    }

    fn back(&mut self, workspace: &mut Workspace) -> bool {
        let playing = self.playback.is_some();
        self.stop(workspace);
        playing || self.selection.take().is_some()
    }

    fn return_to(&mut self, spot: Point) {
        if spot.x as usize != self.number {
            (self.number, self.fitted, self.cursor, self.view.left) =
                (spot.x as usize, false, 0, 0);
        }
        (self.channel, self.selection) = (spot.y as usize, None);
    }

    fn key(&mut self, key: Key, workspace: &mut Workspace) {
        self.piano_key(key, workspace);
        self.commit(workspace);
    }

    fn turn(&mut self, dial: Dial, stop: i32) {
        if let Dial::Sound(setting) = dial
            && let Some(&value) = setting.stops().get(stop as usize)
        {
            self.restyle(|style| setting.set(style, value));
            self.restyled = true;
        }
    }

    fn tick(&mut self, workspace: &mut Workspace) -> bool {
        self.advance(workspace)
    }

    fn hide(&mut self, workspace: &mut Workspace) {
        self.stop(workspace);
    }
}
