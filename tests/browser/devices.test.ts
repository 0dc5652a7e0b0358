// Keyboard, mouse, pads, touch and sound.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cart, project } from "./pages.ts";
import { type Options, Tab } from "./tab.ts";

declare global {
  var pads: unknown[];
  var tap: AnalyserNode;
}

const PHONE: Options = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
/** Logs what players 0 and 1 hold whenever it changes, as `0:1 1:4`. */
const BUTTONS = `
function _update()
  local held = {}
  for player = 0, 1 do
    for b = 0, 5 do
      if btn(b, player) then add(held, player .. ":" .. b) end
    end
  end
  held = #held > 0 and table.concat(held, " ") or "none"
  if held ~= last then log(held) end
  last = held
end`;
const ECHO = 'while true do log("got " .. input()) end';

async function box(tab: Tab, selector: string) {
  return (await tab.page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is hidden`);
}

async function middle(tab: Tab, selector: string) {
  const { x, y, width, height } = await box(tab, selector);
  return { x: x + width / 2, y: y + height / 2 };
}

test("keys drive both players, and are let go with the focus", async () => {
  const tab = await Tab.open(cart(BUTTONS));
  await tab.logs("none");
  for (const key of ["ArrowRight", "KeyZ", "KeyW"]) await tab.page.keyboard.down(key);
  await tab.logs("0:1 0:4 1:2");
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tab.logs("none");
});

test("input() reads what the layout types", async () => {
  const tab = await Tab.open(cart(ECHO));
  await tab.page.keyboard.type("Hi 7x");
  await tab.page.keyboard.press("Backspace");
  const altGr = { code: "Digit8", key: "[", ctrlKey: true, altKey: true };
  await tab.page.dispatchEvent("body", "keydown", altGr);
  await tab.page.keyboard.press("Enter");
  await tab.logs("got Hi 7[");
});

test("the mouse points at the screen's pixels", async () => {
  const tab = await Tab.open(cart("function _update() log(mouse()) end"));
  const { x, y, width } = await box(tab, "canvas");
  await tab.page.mouse.move(x + (width * 30.5) / 160, y + (width * 103.5) / 160);
  await tab.page.mouse.down({ button: "right" });
  await tab.logs("30\t103\tfalse\ttrue\t0");
  await tab.page.mouse.down();
  await tab.page.mouse.wheel(0, -100);
  await tab.logs("30\t103\ttrue\ttrue\t1");
  await tab.page.mouse.move(x - width / 320, y + 1);
  await tab.page.mouse.up();
  await tab.logs("-1\t0\tfalse\ttrue\t0");
});

test("each pad has a player, and unplugging lets go", async () => {
  const prepare = () => {
    globalThis.pads = [];
    navigator.getGamepads = () => pads as Gamepad[];
  };
  const tab = await Tab.open(cart(BUTTONS), { prepare });
  await tab.page.evaluate(() => {
    pads.push(null, { index: 1, buttons: [{ pressed: true }], axes: [0, 0] });
    pads.push({ index: 2, buttons: [], axes: [-1, 1] });
  });
  await tab.logs("0:4 1:0 1:3");
  await tab.page.evaluate(() => (pads[1] = null));
  await tab.logs("1:0 1:3");
});

test("on a phone, one thumb slides on the cross while another presses A", async () => {
  const tab = await Tab.open(cart(BUTTONS), PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  const [left, up, a] = [await middle(tab, "#left"), await middle(tab, "#up"), await middle(tab, "#a")];
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...at: (typeof a)[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: at.map((point, id) => ({ ...point, id })) });
  await touch("touchStart", left, a);
  await tab.logs("0:0 0:4");
  await touch("touchMove", { x: left.x, y: up.y }, a);
  await tab.logs("0:0 0:2 0:4");
  await touch("touchEnd");
  await tab.logs("none");
});

test("on a phone, Type answers input(), corrections and all", async () => {
  const tab = await Tab.open(cart(ECHO), PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  await tab.page.tap("#type");
  await session.send("Input.imeSetComposition", { text: "cafw", selectionStart: 4, selectionEnd: 4 });
  await tab.page.keyboard.insertText("café");
  await tab.page.keyboard.type("s!");
  await tab.page.keyboard.press("Backspace");
  await tab.page.keyboard.press("Enter");
  await tab.logs("got cafés");
});

test("on a phone, an arm's corner is one way, a miss is nothing, and Pause takes a second finger", async () => {
  const tab = await Tab.open(cart(BUTTONS), PHONE);
  await tab.logs("none");
  const session = await tab.page.context().newCDPSession(tab.page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...at: { x: number; y: number }[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: at.map((point, id) => ({ ...point, id })) });
  const [up, cross] = [await box(tab, "#up"), await box(tab, "#cross")];
  const miss = { x: up.x, y: cross.y + cross.height + 4 };
  await touch("touchStart", miss);
  for (let rise = 20; rise < 200; rise += 20) await touch("touchMove", { ...miss, y: miss.y - rise });
  await touch("touchEnd");
  assert.deepEqual(await box(tab, "#cross"), cross);

  const corner = { x: up.x + 2, y: up.y + up.height - 2 };
  await touch("touchStart", corner);
  await tab.until("a press", () => tab.log.length > 0);
  await touch("touchStart", corner, await middle(tab, "#pause"));
  await touch("touchEnd");
  await tab.page.waitForTimeout(200);
  assert.deepEqual(tab.log, ["0:2"], "a paused cart does not see the thumb lift");
  await tab.page.tap("#b");
  await tab.logs("none");
});

test("what an input method composes arrives once, on a phone and on a desktop", async () => {
  for (const device of [PHONE, {}]) {
    const tab = await Tab.open(cart(ECHO), device);
    const session = await tab.page.context().newCDPSession(tab.page);
    await (device === PHONE ? tab.page.tap("canvas") : tab.page.click("canvas"));
    await tab.page.waitForSelector("#typing:focus");
    for (const [drafts, text] of [[["5"], "5"], [[], "0"], [["n", "ね", "ねk", "ねこ"], "ねこ"]] as const) {
      for (const draft of drafts) {
        await session.send("Input.imeSetComposition", { text: draft, selectionStart: draft.length, selectionEnd: draft.length });
      }
      await tab.page.keyboard.insertText(text);
    }
    await tab.press("Enter");
    await tab.logs("got 50ねこ");
  }
});

test("Tab stays the game's, and the keys come back from the page's buttons", async () => {
  const tab = await Tab.open(cart(ECHO));
  await tab.press("a Tab Enter");
  await tab.logs("got a");
  await tab.page.focus("#share");
  await tab.press("b Enter");
  await tab.logs("got b");
});

test("the page names the keys that work", async () => {
  const prepare = () => {
    const getLayoutMap = () => Promise.resolve(new Map([["KeyZ", "y"], ["KeyY", "z"]]));
    Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap } });
  };
  const says = (tab: Tab, words: string) => tab.page.locator("#keys", { hasText: words }).waitFor();
  const tab = await Tab.open(cart(BUTTONS), { prepare });
  await says(tab, "Y button A");
  await tab.press("Escape ArrowDown ArrowDown Enter ArrowDown ArrowDown ArrowDown ArrowDown Enter q");
  await says(tab, "Q button A");
  await says(await Tab.open(project("carts/guess.cart")), "Enter after you type an answerEsc pause");
});

test("an iPhone is asked to sound while its switch is on silent", async () => {
  const prepare = () => Object.assign(navigator, { audioSession: { type: "auto" } });
  const tab = await Tab.open(cart(""), { prepare });
  assert.deepEqual(await tab.page.evaluate(() => Reflect.get(navigator, "audioSession") as unknown), { type: "playback" });
});

/** Keeps the last 0.7 seconds of whatever goes to the speakers. */
function listen(): void {
  const connect = Reflect.get(AudioNode.prototype, "connect") as (to: AudioNode) => void;
  Reflect.set(AudioNode.prototype, "connect", function (this: AudioNode, to: AudioNode) {
    globalThis.tap = new AnalyserNode(this.context, { fftSize: 32768 });
    for (const node of [tap, to]) connect.call(this, node);
  });
}

/** Holds the page up for `stall` milliseconds, and measures the sound up to then. */
function measure(stall: number) {
  for (const start = performance.now(); performance.now() < start + stall; );
  const samples = new Float32Array(tap.fftSize);
  tap.getFloatTimeDomainData(samples);
  const pairs = [...samples.slice(1)].map((now, at) => [samples[at] ?? 0, now] as const);
  const rises = pairs.filter(([before, now]) => before < 0 && now >= 0).length;
  return {
    hertz: (rises * tap.context.sampleRate) / samples.length,
    peak: Math.max(...samples),
    steepest: Math.max(...pairs.map(([before, now]) => Math.abs(now - before))),
  };
}

async function hearsItsNote(tab: Tab): Promise<void> {
  await tab.page.keyboard.press("KeyZ");
  await tab.until("440 Hz", async () => Math.abs((await tab.page.evaluate(measure, 0)).hertz - 440) < 2);
}

const NOTE = 'function _update() if btnp(A) then play("t32 @5 o4 a1&a1&a1&a1") end end';

test("sound goes on without a pop while the page is held up, and stops for a pause", async () => {
  const tab = await Tab.open(cart(NOTE), { prepare: listen });
  await hearsItsNote(tab);
  const { hertz, peak, steepest } = await tab.page.evaluate(measure, 600);
  assert.ok(Math.abs(hertz - 440) < 2, `${hertz} Hz`);
  // A sine of this pitch moves by at most 0.063 of its peak from one sample to the next.
  assert.ok(peak > 0.05 && steepest < 0.07 * peak, `a step of ${steepest} in ${peak}`);
  await tab.page.keyboard.press("Escape");
  await tab.until("silence", async () => (await tab.page.evaluate(measure, 0)).peak < 0.001);
});

test("a page that is given no audio thread still has sound", async () => {
  const tab = await Tab.open(cart(NOTE), { prepare: listen });
  await tab.page.addInitScript(() => Object.defineProperty(globalThis, "isSecureContext", { value: false }));
  await tab.page.reload();
  await box(tab, "canvas:not([hidden])");
  await hearsItsNote(tab);
});
