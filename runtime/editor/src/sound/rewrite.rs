//! Puts an edited score back into its MML. Channels that did not change keep their text, comments
//! all stay, and the result is read back, so nothing is lost unseen.

use typein_machine::sound::DEFAULT_TEMPO;

use super::notation;
use super::score::{self, Score};

/// A stretch of one line that belongs to one channel, from its label if it has one.
struct Section<'a> {
    channel: usize,
    label: &'a str,
    notes: &'a str,
}

/// Each line's sections, and its comment.
fn sections(text: &str) -> Vec<(Vec<Section<'_>>, &str)> {
    let mut channel = 0;
    let lines = text.lines().map(|line| {
        let (mut rest, comment) = line.split_at(line.find("--").unwrap_or(line.len()));
        let (mut sections, mut label) = (Vec::new(), "");
        while let Some(colon) = rest.find(':') {
            let start = rest[..colon]
                .trim_end()
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .len();
            sections.push(Section {
                channel,
                label,
                notes: &rest[..start],
            });
            channel = rest[start..colon]
                .trim()
                .parse::<usize>()
                .map_or(channel, |number| number.saturating_sub(1));
            (label, rest) = (&rest[start..=colon], &rest[colon + 1..]);
        }
        sections.push(Section {
            channel,
            label,
            notes: rest,
        });
        sections.retain(|section| !section.label.is_empty() || !section.notes.trim().is_empty());
        (sections, comment)
    });
    lines.collect()
}

/// Whether a channel of `text` has a repeat, which an edit writes out.
pub fn has_repeats(text: &str, channel: usize) -> bool {
    let lines = sections(text);
    lines
        .iter()
        .flat_map(|line| &line.0)
        .any(|section| section.channel == channel && section.notes.contains('['))
}

/// `text`, changed to play as `new`. `None` if no MML was found that does.
pub fn rewrite(text: &str, new: &Score) -> Option<String> {
    let channels = new.parts.len();
    let old = Score::read(text, channels).ok()?;
    let changed: Vec<bool> = old
        .parts
        .iter()
        .zip(&new.parts)
        .map(|(old, new)| old != new)
        .collect();
    let timed: Vec<bool> = score::tracks(text, channels)
        .ok()?
        .iter()
        .map(|track| score::opening_tempo(track).is_some())
        .collect();
    // One channel that sounds must set the tempo, unless one that stays does so already.
    let needed = (new.tempo != DEFAULT_TEMPO || timed.contains(&true))
        && !(0..channels).any(|own| timed[own] && !changed[own]);
    let sounding = (0..channels).filter(|&own| needed && new.parts[own].end() > 0);
    let carrier = sounding.min_by_key(|&own| !changed[own]);

    let fresh = |own: usize| {
        let mut lines =
            notation::lines(&new.parts[own], (carrier == Some(own)).then_some(new.tempo));
        if channels > 1 {
            lines
                .iter_mut()
                .for_each(|line| line.insert_str(0, &format!("{}: ", own + 1)));
        }
        lines
    };
    let mut met = vec![false; channels];
    let mut retimed = vec![new.tempo == old.tempo; channels];
    let mut lines = Vec::new();
    for (sections, comment) in sections(text) {
        let (mut line, first) = (String::new(), lines.len());
        for Section {
            channel,
            label,
            notes,
        } in sections
        {
            let is_first = !std::mem::replace(met.get_mut(channel)?, true);
            if changed[channel] {
                lines.push(std::mem::take(&mut line));
                lines.extend(is_first.then(|| fresh(channel)).into_iter().flatten());
                continue;
            }
            line += label;
            match notes
                .split_once(['t', 'T'])
                .filter(|_| timed[channel] && !retimed[channel])
            {
                Some((before, after)) => {
                    retimed[channel] = true;
                    line += &format!(
                        "{before}t{}{}",
                        new.tempo,
                        after
                            .trim_start()
                            .trim_start_matches(|c: char| c.is_ascii_digit())
                    );
                }
                None if is_first && carrier == Some(channel) => {
                    line += &format!(" t{} {}", new.tempo, notes.trim_start())
                }
                None => line += notes,
            }
        }
        // A comment that has lost its line goes above what replaces it.
        let at = if line.is_empty() { first } else { lines.len() };
        lines.insert(at, line + comment);
    }
    lines.extend((0..channels).filter(|&own| !met[own]).flat_map(fresh));
    lines.retain(|line| !line.trim().is_empty());
    let written = lines
        .iter()
        .map(|line| line.trim())
        .collect::<Vec<_>>()
        .join("\n");
    let read = Score::read(&written, channels).ok()?;
    (read.parts == new.parts && (read.tempo == new.tempo || new.end() == 0)).then_some(written)
}

#[cfg(test)]
mod tests {
    use super::super::score::BAR;
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use typein_machine::sound::Note;

    fn edited(text: &str, edit: impl FnOnce(&mut Score)) -> String {
        let mut score = Score::read(text, 4).unwrap();
        edit(&mut score);
        rewrite(text, &score).unwrap()
    }

    #[test]
    fn other_channels_and_all_comments_stay() {
        let text = "t100\n1: [c  e]2 -- lead\n2: @3 o3 c2 -- bass\n1: g\n2: d2";
        let written = edited(text, |score| score.parts[1].notes[0].key = Some(50));
        assert_eq!(
            written,
            "t100\n1: [c  e]2 -- lead\n-- bass\n2: l2 @3 o3 d d\n1: g"
        );
    }

    #[test]
    fn a_new_tempo_changes_only_the_tempo() {
        assert_eq!(
            edited("t100\n1: [c  e]2\n2: T100 g", |score| score.tempo = 90),
            "t90\n1: [c  e]2\n2: t90 g"
        );
        assert_eq!(
            edited("2: [c  e]2", |score| score.tempo = 90),
            "2: t90 [c  e]2"
        );
    }

    #[test]
    fn the_tempo_outlives_the_channel_that_set_it() {
        assert_eq!(
            edited("t100 c 2: e", |score| score.parts[0].erase(&(0..BAR))),
            "2: t100 e"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn all_that_mml_can_say_survives_an_edit(
            words in prop::collection::vec(prop::sample::select(vec![
                "c", "e-8.", "g12", "a2&8", "b&", "r", "r16", "r3", "o2", "o6", "l8", "l24", "t90", "t200", "v3", "q4", "@6",
                "@e5,200,8,100", "@e0,50", "@v30,6,150", "@v0", "@s-12", "[d16 f]3", "n40", "|", "\n", "2:", "1:", "-- t9\n",
            ]), 0..30),
            (step, key) in (0..64u64, 12..120u8),
        ) {
            let text = words.join(" ");
            let Ok(mut score) = Score::read(&text, 4) else { return Ok(()) };
            let note = Note { start: step * BAR / 16, ticks: BAR / 8, key: Some(key), slurred: false, tempo: None, style: Default::default() };
            score.parts[0].place(note);
            let written = rewrite(&text, &score);
            prop_assert!(written.is_some(), "{text:?} {:?}", notation::lines(&score.parts[0], None));
            prop_assert_eq!(Score::read(&written.unwrap(), 4).unwrap(), score);
        }
    }
}
