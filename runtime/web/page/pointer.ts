// The mouse, a finger on the screen, and the touch buttons.

import { part } from "./dom.ts";
import type { Button, Report } from "./messages.ts";
import type { Screen } from "./screen.ts";

/** How far a wheel or a trackpad scrolls for one notch, in CSS pixels. */
const NOTCH = 100;
/** The middle of the cross that presses nothing, as a part of its width. */
const DEAD_ZONE = 0.1;
/** Under 1, so that a slanting thumb presses two ways. Straight ways get the wider sectors. */
const SLANT = 0.55;

export function watchMouse(screen: Screen, report: Report): void {
  const { canvas } = screen;
  let held = 0;
  // Pointer events tell of a second button only through `buttons`.
  const onPointer = (event: PointerEvent) => {
    if (event.target !== canvas && event.pointerType !== "mouse") return;
    report({ pointer: screen.pixelAt(event) });
    const now = event.target === canvas ? event.buttons : 0;
    [1, 4, 2].forEach((bit, button) => {
      if ((held ^ now) & bit) report({ mouse: [button, (now & bit) !== 0] });
    });
    held = now;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, onPointer);
  }
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  let turned = 0;
  const onWheel = (event: WheelEvent) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    turned -= inPixels ? event.deltaY / NOTCH : Math.sign(event.deltaY);
    const notches = Math.trunc(turned);
    turned -= notches;
    if (notches) report({ wheel: notches });
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

export function watchTouch(report: Report): void {
  watchArea(part("cross"), report, (x, y) => {
    const least = Math.max(DEAD_ZONE, SLANT * Math.max(Math.abs(x), Math.abs(y)));
    const leans = [["left", -x], ["right", x], ["up", -y], ["down", y]] as const;
    return leans.filter(([, lean]) => lean > least).map(([button]) => button);
  });
  watchArea(part("buttons"), report, (x) => [x > 0 ? "a" : "b"]);
  part("pause").addEventListener("click", () => report("pause"));
}

/** A thumb may slide about in an area. `meaning` is given its place, from -0.5 to 0.5. */
function watchArea(area: HTMLElement, report: Report, meaning: (x: number, y: number) => Button[]) {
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
      report({ touch: [button, down] });
    }
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    area.addEventListener(type, onPointer);
  }
  area.addEventListener("pointerdown", (event) => area.setPointerCapture(event.pointerId));
  area.addEventListener("contextmenu", (event) => event.preventDefault());
}
