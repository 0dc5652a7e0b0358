//! Commands on their way to the audio thread.
//!
//! The queue stays short because a command pushes out those that it makes pointless. Only effects
//! are ever dropped for want of room.

use std::time::{Duration, Instant};
use typein_machine::sound::SoundCommand::{
    self, Effect, Music, Pause, StopAll, StopEffect, StopMusic, Volume,
};

/// How many effects that name no channel may wait; as many again may loop.
const MAX_EFFECTS: usize = 16;
/// An effect later than this would belong to nothing on the screen.
const STALE_EFFECT: Duration = Duration::from_millis(250);
/// A tune that plays once may be later, so that a slow device does not lose an opening jingle.
const STALE_TUNE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Mailbox {
    waiting: Vec<(SoundCommand, Instant)>,
    /// The collected commands that are still in force.
    lasting: Vec<SoundCommand>,
    visited: bool,
}

impl Mailbox {
    pub(super) fn post(&mut self, command: SoundCommand, now: Instant) {
        self.waiting.retain(|(old, _)| !replaces(&command, old));
        let mut rivals = (0..self.waiting.len()).filter(|&i| compete(&self.waiting[i].0, &command));
        if let Some(oldest) = rivals.next()
            && rivals.count() + 1 >= MAX_EFFECTS
        {
            self.waiting.remove(oldest);
        }
        self.waiting.push((command, now));
    }

    /// Hands over what is waiting, in order.
    pub(super) fn collect(&mut self, now: Instant, mut obey: impl FnMut(SoundCommand)) {
        self.visited = true;
        for (command, posted) in self.waiting.drain(..) {
            if let Some(command) = timely(command, now.duration_since(posted)) {
                remember(&mut self.lasting, &command);
                obey(command);
            }
        }
    }

    /// Hands a new device what the last one was doing: the volume, the pause and the loops.
    pub(super) fn restore(&self, mut obey: impl FnMut(SoundCommand)) {
        self.lasting.iter().cloned().for_each(&mut obey);
    }

    /// Whether a device has collected since this was last asked.
    pub(super) fn was_visited(&mut self) -> bool {
        std::mem::take(&mut self.visited)
    }
}

/// Whether `old` makes no difference once `new` has followed it.
fn replaces(new: &SoundCommand, old: &SoundCommand) -> bool {
    match (new, old) {
        (Volume(_), Volume(_)) | (Pause(_), Pause(_)) => true,
        (_, Volume(_)) => false,
        (StopAll, _) => true,
        (Music { .. }, Music { .. } | StopMusic { .. }) => true,
        (StopMusic { .. }, Music { .. } | StopMusic { .. }) => true,
        (StopEffect(None), Effect { .. } | StopEffect(_)) => true,
        (
            Effect { channel, .. } | StopEffect(channel),
            Effect { channel: old, .. } | StopEffect(old),
        ) if channel.is_some() => channel == old,
        _ => new == old,
    }
}

/// Whether both are effects of one kind in search of a channel.
fn compete(a: &SoundCommand, b: &SoundCommand) -> bool {
    let kind = |command: &SoundCommand| match command {
        Effect {
            channel: None,
            looping,
            ..
        } => Some(*looping),
        _ => None,
    };
    kind(a).is_some() && kind(a) == kind(b)
}

/// What is left of a command after a wait. A stale sound still stops the one it was to replace.
fn timely(command: SoundCommand, wait: Duration) -> Option<SoundCommand> {
    match command {
        Effect {
            looping: false,
            channel,
            ..
        } if wait > STALE_EFFECT => channel.is_some().then_some(StopEffect(channel)),
        Music { looping: false, .. } if wait > STALE_TUNE => Some(StopMusic { fade: 0.0 }),
        command => Some(command),
    }
}

fn remember(lasting: &mut Vec<SoundCommand>, command: &SoundCommand) {
    // During a pause an effect is a blip, which neither lasts nor replaces anything.
    if matches!(command, Effect { .. }) && lasting.contains(&Pause(true)) {
        return;
    }
    // Which channel a loop was given is not known here. Better to forget one than to bring back
    // one that was stopped.
    let may_stop = |old: &SoundCommand| {
        matches!(
            (command, old),
            (StopEffect(_), Effect { channel: None, .. })
        )
    };
    lasting.retain(|old| !replaces(command, old) && !may_stop(old));
    let lasts = match command {
        Effect { looping, .. } | Music { looping, .. } => *looping,
        other => matches!(other, Volume(_) | Pause(true)),
    };
    if lasts && lasting.iter().filter(|old| compete(old, command)).count() < MAX_EFFECTS {
        lasting.push(command.clone());
    }
}
