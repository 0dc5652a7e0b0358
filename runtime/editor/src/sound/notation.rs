//! Writes one channel as MML, much as a person would: settings only where they change, and bars.

use std::collections::BTreeMap;

use typein_machine::sound::{DEFAULT_OCTAVE, Envelope, MAX_VOLUME, Style, Vibrato};

use super::score::{BAR, Part};

const NAMES: [&str; 12] = [
    "c", "c+", "d", "d+", "e", "f", "f+", "g", "g+", "a", "a+", "b",
];
/// With a label, a line fits a listing's 64 columns.
const COLUMNS: usize = 60;

/// How each length that has a spelling is spelt.
struct Lengths(BTreeMap<u64, String>);

impl Lengths {
    fn new() -> Self {
        let mut all = BTreeMap::new();
        // The usual divisions claim a length first, so that 3/8 of a bar is `4.`.
        let divisions = (0..8).map(|power| 1 << power).chain(1..=128);
        for (division, dots) in
            divisions.flat_map(|division| (0..=4).map(move |dots| (division, dots)))
        {
            let plain = BAR / division;
            all.entry(2 * plain - (plain >> dots))
                .or_insert_with(|| format!("{division}{}", ".".repeat(dots)));
        }
        Self(all)
    }

    /// Lengths that add up to `ticks`, as nearly as any can.
    fn split(&self, mut ticks: u64) -> Vec<u64> {
        let mut pieces = Vec::new();
        while ticks > 0 {
            let plain = (0..8)
                .map(|power| BAR >> power)
                .find(|&plain| plain <= ticks);
            let leaves_one = |&first: &u64| self.0.contains_key(&(ticks - first));
            let piece = match () {
                () if self.0.contains_key(&ticks) => Some(ticks),
                () if ticks >= 2 * BAR => plain,
                () => plain.filter(leaves_one).or_else(|| {
                    self.0
                        .range(..ticks)
                        .rev()
                        .map(|(&first, _)| first)
                        .find(leaves_one)
                }),
            };
            let Some(piece) = piece.or(plain) else {
                break;
            };
            pieces.push(piece);
            ticks -= piece;
        }
        pieces
    }
}

struct Writer<'a> {
    lengths: Lengths,
    /// The length that `l` has set.
    usual: u64,
    tempos: &'a [(u64, u16)],
    tick: u64,
    /// The words of each bar.
    bars: Vec<Vec<String>>,
}

impl Writer<'_> {
    fn word(&mut self, word: String) {
        if let Some(bar) = self.bars.last_mut() {
            bar.push(word);
        }
    }

    /// Writes what comes before anything else at this tick.
    fn arrive(&mut self) {
        if self.tick > 0 && self.tick.is_multiple_of(BAR) {
            self.bars.push(Vec::new());
        }
        if let Some(&(_, tempo)) = self.tempos.first().filter(|change| change.0 <= self.tick) {
            self.word(format!("t{tempo}"));
            self.tempos = &self.tempos[1..];
        }
    }

    /// What follows a note's name.
    fn length(&mut self, ticks: u64) -> String {
        self.tick += ticks;
        if ticks == self.usual {
            return String::new();
        }
        let pieces = self
            .lengths
            .split(ticks)
            .into_iter()
            .map(|piece| self.lengths.0[&piece].as_str());
        pieces.collect::<Vec<_>>().join("&")
    }

    fn rest_until(&mut self, end: u64) {
        while self.tick < end {
            self.arrive();
            let mut stop = self.tempos.first().map_or(end, |change| change.0.min(end));
            // Broken at the bar line, unless that leaves a piece too odd to spell.
            let bar_line = (self.tick + 1).next_multiple_of(BAR);
            if [self.tick, stop]
                .iter()
                .all(|tick| tick.is_multiple_of(BAR / 96))
            {
                stop = stop.min(bar_line);
            }
            let length = self.length(stop - self.tick);
            self.word(format!("r{length}"));
        }
    }
}

/// The lines of `part`, with a `t` at the start if `tempo` is given. Reading them back is the only
/// proof that they are right: a few odd lengths have no spelling.
pub fn lines(part: &Part, tempo: Option<u16>) -> Vec<String> {
    if part.end() == 0 {
        return Vec::new();
    }
    let lengths = Lengths::new();
    let mut counts = BTreeMap::<u64, usize>::new();
    for note in part
        .notes
        .iter()
        .filter(|note| lengths.0.contains_key(&note.ticks))
    {
        *counts.entry(note.ticks).or_default() += 1;
    }
    let usual = counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(BAR / 4, |(ticks, _)| ticks);
    let opening = tempo
        .map(|tempo| format!("t{tempo}"))
        .into_iter()
        .chain([format!("l{}", lengths.0[&usual])]);
    let mut writer = Writer {
        bars: vec![opening.collect()],
        lengths,
        usual,
        tempos: &part.tempos,
        tick: 0,
    };
    let (mut style, mut octave, mut slurred_from) = (Style::default(), DEFAULT_OCTAVE, None);
    for (index, note) in part.notes.iter().enumerate() {
        writer.rest_until(note.start);
        writer.arrive();
        changes(&style, &note.style).for_each(|word| writer.word(word));
        let key = note.key.unwrap_or_default();
        let own = (key / 12).saturating_sub(1);
        // Without a command between them, a slur to the same key would be a tie.
        let restated = index == 0 || slurred_from == note.key;
        let shift = match i16::from(own) - i16::from(octave) {
            0 if !restated => String::new(),
            1 if !restated => ">".into(),
            -1 if !restated => "<".into(),
            _ => format!("o{own} "),
        };
        let (length, slur) = (
            writer.length(note.ticks),
            if note.slurred { "&" } else { "" },
        );
        writer.word(format!(
            "{shift}{}{length}{slur}",
            NAMES[usize::from(key % 12)]
        ));
        (style, octave, slurred_from) = (note.style, own, note.key.filter(|_| note.slurred));
    }
    writer.rest_until(part.end());
    wrapped(&writer.bars)
}

/// Whole bars to a line, where they fit.
fn wrapped(bars: &[Vec<String>]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for bar in bars {
        let whole = bar.join(" ");
        match lines
            .last_mut()
            .filter(|line| line.len() + whole.len() + 3 <= COLUMNS)
        {
            Some(line) => line.extend([" | ", &whole]),
            None => {
                let first = lines.len();
                for word in bar {
                    match lines[first..]
                        .last_mut()
                        .filter(|line| line.len() + word.len() < COLUMNS)
                    {
                        Some(line) => line.extend([" ", word]),
                        None => lines.push(word.clone()),
                    }
                }
            }
        }
    }
    lines
}

/// The commands that make one style another.
fn changes(from: &Style, to: &Style) -> impl Iterator<Item = String> {
    [
        (from.wave != to.wave).then(|| format!("@{}", to.wave as u8)),
        (from.volume != to.volume).then(|| format!("v{}", to.volume)),
        (from.gate != to.gate).then(|| format!("q{}", to.gate)),
        (from.envelope != to.envelope).then(|| envelope(to.envelope)),
        (from.vibrato != to.vibrato).then(|| vibrato(to.vibrato)),
        (from.slide != to.slide).then(|| format!("@s{}", to.slide)),
    ]
    .into_iter()
    .flatten()
}

fn envelope(
    Envelope {
        attack_ms,
        decay_ms,
        sustain,
        release_ms,
    }: Envelope,
) -> String {
    match (decay_ms, sustain, release_ms) {
        (0, MAX_VOLUME, 0) => format!("@e{attack_ms}"),
        (1.., 0, 0) => format!("@e{attack_ms},{decay_ms}"),
        (.., 0) => format!("@e{attack_ms},{decay_ms},{sustain}"),
        _ => format!("@e{attack_ms},{decay_ms},{sustain},{release_ms}"),
    }
}

fn vibrato(
    Vibrato {
        cents,
        hertz,
        delay_ms,
    }: Vibrato,
) -> String {
    match (cents, delay_ms) {
        (0, _) => "@v0".into(),
        (_, 0) => format!("@v{cents},{hertz}"),
        _ => format!("@v{cents},{hertz},{delay_ms}"),
    }
}
