// A real keyboard, and text from an input method or a phone's keyboard.

import { element, isTouch, part } from "./dom.ts";
import type { Surround, Tell } from "./messages.ts";

/** The `keyCode` of a key that an input method has taken. Safari gives no other sign. */
const COMPOSING = 229;

export function watchKeyboard(tell: Tell, isEditing: () => boolean): void {
  const onKey = (event: KeyboardEvent) => {
    const { code, key, repeat, shiftKey: shift, altKey: alt, target } = event;
    const [down, ctrl] = [event.type === "keydown", event.ctrlKey || event.metaKey];
    const onButton = target instanceof HTMLButtonElement;
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    const isComposed = event.isComposing || event.keyCode === COMPOSING || key === "Dead";
    // The browser then sends the clipboard unasked.
    const isPaste = ctrl ? !alt && (/^[a-z]$/i.test(key) ? /v/i.test(key) : code === "KeyV") : shift && key === "Insert";
    // Shift+Tab is the way to the page's buttons, and out of a frame.
    const isForPage = onButton ? /^(Enter| |Tab|Shift)$/.test(key) : key === "Tab" && shift && !isEditing();
    if (down && (isComposed || isPaste || isForPage)) return;
    if (down && onButton) target.blur();
    const mac = navigator.userAgent.includes("Mac");
    const reply = tell({ input: { key: { code, key, down, repeat, ctrl, shift, alt, mac } } });
    // A hotkey that does not repeat is still not the browser's while it is held.
    if (reply?.has_taken || (repeat && /^F\d/.test(key))) event.preventDefault();
    // A Mac reports no releases while Command is held.
    if (key === "Meta" && !down) tell({ input: "blur" });
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => tell({ input: "blur" }));
  void tellLayout(tell);
}

/** Only Chromium says. Elsewhere the console learns it from what is typed. */
async function tellLayout(tell: Tell): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  if (layout) tell({ layout: [...layout] });
}

/** The field that an input method types into. It shows what is being composed, and is else empty. */
export class TextField {
  #field = element("typing", HTMLInputElement);
  #surround?: Surround;

  constructor(tell: Tell) {
    const field = this.#field;
    const commit = () => {
      const text = field.value;
      field.value = "";
      if (text) tell({ input: { text } });
    };
    field.addEventListener("compositionend", commit);
    field.addEventListener("input", (event) => (event as Partial<InputEvent>).isComposing || commit());

    // A phone shows its keyboard only for a tap.
    for (const id of ["type", "screen"]) part(id).addEventListener("mousedown", (event) => this.#keepFocus(event));
    part("type").addEventListener("click", () => (this.#isFocused ? field.blur() : field.focus()));
    part("screen").addEventListener("click", () => this.#surround?.awaits_text && field.focus());
  }

  /** Call it at each frame. Out of focus, an input method leaves a game's keys alone. */
  follow(surround: Surround): void {
    this.#surround = surround;
    if (isTouch()) return;
    if (!surround.takes_text) this.#field.blur();
    else if (document.activeElement === document.body && document.hasFocus()) this.#field.focus({ preventScroll: true });
  }

  get #isFocused(): boolean {
    return document.activeElement === this.#field;
  }

  #keepFocus(event: MouseEvent): void {
    if (this.#isFocused && document.hasFocus()) event.preventDefault();
  }
}
