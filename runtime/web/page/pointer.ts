// The mouse, a finger on the screen, and the touch buttons.

import { part } from "./dom.ts";
import type { Button, Tell } from "./messages.ts";
import type { Screen } from "./screen.ts";

/** How far a wheel or a trackpad scrolls for one notch, in CSS pixels. */
const NOTCH = 100;
/** The middle of the cross that presses nothing, as a part of its width. */
const DEAD_ZONE = 0.1;
/** An arm's edge is a sixth from the middle. A thumb presses two ways only well past that. */
const CORNER = 0.22;
const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

export function watchMouse(screen: Screen, tell: Tell): void {
  const { canvas } = screen;
  let held = 0;
  // Pointer events tell of a second button only through `buttons`.
  const onPointer = (event: PointerEvent) => {
    if (event.type === "pointerdown" && event.pointerType === "touch") tell("finger");
    if (event.target !== canvas && event.pointerType !== "mouse") return;
    tell({ input: { pointer: screen.pixelAt(event) } });
    const now = event.target === canvas ? event.buttons : 0;
    [1, 4, 2].forEach((bit, button) => {
      if ((held ^ now) & bit) tell({ input: { mouse: [button, (now & bit) !== 0] } });
    });
    held = now;
  };
  for (const type of POINTER_EVENTS) addEventListener(type, onPointer);
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button pans the map, and would paste on Linux.
  for (const type of ["mousedown", "mouseup"] as const) {
    canvas.addEventListener(type, (event) => event.button === 1 && event.preventDefault());
  }

  let turned = 0;
  const onWheel = (event: WheelEvent) => {
    // A frame that has not been clicked scrolls with its host.
    if (!document.hasFocus() && self !== top) return;
    if (event.ctrlKey && !document.body.classList.contains("editing")) return;
    event.preventDefault();
    // With Shift, some systems turn the wheel sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    turned -= event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? delta / NOTCH : Math.sign(delta);
    const notches = Math.trunc(turned);
    turned -= notches;
    tell({ input: { pointer: screen.pixelAt(event) } });
    if (notches) tell({ input: { wheel: notches } });
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

export function watchTouch(tell: Tell): void {
  watchArea(part("cross"), tell, (x, y) => {
    const most = Math.max(Math.abs(x), Math.abs(y));
    const ways = [[x < 0 ? "left" : "right", Math.abs(x)], [y < 0 ? "up" : "down", Math.abs(y)]] as const;
    const slants = ways.every(([, lean]) => lean > Math.max(CORNER, most / 2));
    const pressed = slants ? ways : ways.filter(([, lean]) => lean === most && lean > DEAD_ZONE).slice(0, 1);
    return pressed.map(([button]) => button);
  });
  watchArea(part("buttons"), tell, (x, y) => [x > y ? "a" : "b"]);
  // A second finger makes no click.
  part("pause").addEventListener("pointerdown", () => tell({ input: "pause" }));
  part("pause").addEventListener("mousedown", (event) => event.preventDefault());
  part("pause").addEventListener("click", (event) => event.detail === 0 && tell({ input: "pause" }));
}

/** A thumb that lands in an area may slide about. `meaning` is given its place, from -0.5 to 0.5. */
function watchArea(area: HTMLElement, tell: Tell, meaning: (x: number, y: number) => Button[]) {
  const thumbs = new Map<number, Button[]>();
  const pressed = () => [...thumbs.values()].flat();
  const onPointer = (event: PointerEvent) => {
    const before = pressed();
    const { left, top, width, height } = area.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width - 0.5, (event.clientY - top) / height - 0.5];
    thumbs.set(event.pointerId, meaning(x, y));
    if (!event.buttons || event.type === "pointercancel") thumbs.delete(event.pointerId);
    const now = pressed();
    for (const button of new Set([...before, ...now])) {
      const down = now.includes(button);
      if (down === before.includes(button)) continue;
      part(button).classList.toggle("held", down);
      tell({ input: { touch: [button, down] } });
    }
  };
  for (const type of POINTER_EVENTS) area.addEventListener(type, onPointer);
  area.addEventListener("pointerdown", (event) => area.setPointerCapture(event.pointerId));
  area.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** Gives a function that does some work now, or when a finger lifts: only that counts as a tap. */
export function afterTap(): (work: () => void) => void {
  let waiting: (() => void)[] | undefined;
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && (waiting ??= []), { capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      const due = waiting;
      waiting = undefined;
      due?.forEach((work) => work());
    });
  }
  return (work) => (waiting ? void waiting.push(work) : work());
}
