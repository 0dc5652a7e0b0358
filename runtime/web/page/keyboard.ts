// A real keyboard, and the one that a phone shows.

import { element, part } from "./dom.ts";
import type { Keyboard, Report } from "./messages.ts";

/** Stands in the text field, so that Backspace always has something to delete. */
const PADDING = " ".repeat(8);
const PLAIN = { repeat: false, ctrl: false, shift: false, alt: false, mac: false };

export function watchKeyboard(report: Report): void {
  const field = element("typing", HTMLInputElement);
  const onKey = (event: KeyboardEvent) => {
    const { code, key, repeat, shiftKey: shift, altKey: alt, target } = event;
    const [down, ctrl] = [event.type === "keydown", event.ctrlKey || event.metaKey];
    const isControl = target instanceof HTMLAnchorElement || target instanceof HTMLButtonElement;
    const isForBrowser = /^F\d/.test(key) || (isControl && (key === "Enter" || key === " "));
    // What is typed in the field comes from its text, since a phone's keys are not to be trusted.
    if (down && (isForBrowser || (target === field && key !== "Enter"))) return;
    const mac = navigator.userAgent.includes("Mac");
    report({ key: { code, key, down, repeat, ctrl, shift, alt, mac } });
    if (!ctrl && !alt && key !== "Tab" && !isForBrowser) event.preventDefault();
    // A Mac reports no releases while Command is held.
    if (key === "Meta" && !down) report("blur");
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => report("blur"));
  // Enter and Space go back to the game once a link has been clicked.
  addEventListener("click", (event) => {
    const focused = document.activeElement;
    if (event.detail > 0 && focused !== field && focused instanceof HTMLElement) focused.blur();
  });
  watchField(field, report);
}

function watchField(field: HTMLInputElement, report: Report): void {
  const backspace: Keyboard = { ...PLAIN, code: "", key: "Backspace", down: true };
  let before: string[] = [];
  const reset = () => {
    field.value = PADDING;
    before = Array.from(PADDING);
  };
  // A keyboard that corrects a word replaces it, so type the difference.
  field.addEventListener("input", () => {
    const now = Array.from(field.value);
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    before.slice(same).forEach(() => report({ key: backspace }));
    report({ text: now.slice(same).join("") });
    before = now;
    if (now.length < PADDING.length) reset();
  });
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") reset();
  });
  const button = part("type");
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    reset();
    if (document.activeElement === field) field.blur();
    else field.focus();
  });
}
