// Game pads. The browser has no events for their buttons, so each frame is compared with the last.

import type { Button, Pad, Tell } from "./messages.ts";

/** By their numbers in the standard mapping. */
const BUTTONS: [Button, number[]][] = [
  ["a", [0, 3]],
  ["b", [1, 2]],
  ["up", [12]],
  ["down", [13]],
  ["left", [14]],
  ["right", [15]],
];
const START = [8, 9];

export class Pads {
  #last = new Map<number, string[]>();

  poll(tell: Tell): void {
    const pads = plugged();
    for (const id of this.#last.keys()) {
      if (pads.some((pad) => pad.index === id)) continue;
      this.#last.delete(id);
      tell({ input: { pad: [id, "unplugged"] } });
    }
    for (const pad of pads) {
      const [before, now] = [this.#last.get(pad.index), state(pad)];
      const spelled = now.map((change) => JSON.stringify(change));
      now.forEach((change, at) => {
        if (!before?.includes(spelled[at] ?? "")) tell({ input: { pad: [pad.index, change] } });
      });
      this.#last.set(pad.index, spelled);
    }
  }
}

/** All that would bring a new pad to where this one is. */
function state({ mapping, buttons, axes: [across = 0, downward = 0] }: Gamepad): Pad[] {
  const held = (numbers: number[]) => numbers.some((number) => buttons[number]?.pressed);
  const changes = BUTTONS.map(([name, numbers]): Pad => ({ button: [name, held(numbers)] }));
  if (mapping !== "") changes.unshift("recognised");
  return [...changes, { across }, { upward: -downward }, ...(held(START) ? ["start" as const] : [])];
}

function plugged(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame in another site's page may be denied them.
    return [];
  }
}
