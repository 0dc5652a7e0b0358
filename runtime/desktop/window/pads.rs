//! gilrs's pad events as the machine's.

use std::thread;

use gilrs::{Axis, EventType, Gamepad, Gilrs, MappingSource};
use typein_machine::{Button, Event};
use typein_shell::{PadChange, Seats};

/// Watches for pads on a thread of its own, since finding them would hold up the first frame.
pub fn start(report: impl Fn(Event) + Send + 'static) {
    thread::spawn(move || {
        // Without pads there is still the keyboard.
        let Ok(mut gilrs) = Gilrs::new() else { return };
        let mut seats = Seats::default();
        let is_known = |pad: Gamepad<'_>| pad.mapping_source() == MappingSource::SdlMappings;
        for (id, _) in gilrs.gamepads().filter(|&(_, pad)| is_known(pad)) {
            seats.change(id.into(), PadChange::Recognised);
        }
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else {
                continue;
            };
            let change = match event.event {
                EventType::Connected if is_known(gilrs.gamepad(event.id)) => PadChange::Recognised,
                EventType::Disconnected => PadChange::Unplugged,
                EventType::ButtonPressed(gilrs::Button::Start | gilrs::Button::Select, _) => {
                    PadChange::Start
                }
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    let Some(button) = meaning(button) else {
                        continue;
                    };
                    PadChange::Button(button, matches!(event.event, EventType::ButtonPressed(..)))
                }
                EventType::AxisChanged(Axis::LeftStickX, value, _) => PadChange::Across(value),
                EventType::AxisChanged(Axis::LeftStickY, value, _) => PadChange::Upward(value),
                _ => continue,
            };
            seats
                .change(event.id.into(), change)
                .into_iter()
                .for_each(&report);
        }
    });
}

fn meaning(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::South | gilrs::Button::North => Button::A,
        gilrs::Button::East | gilrs::Button::West => Button::B,
        _ => return None,
    })
}
