// The short form of the console's journey, in a browser that is not Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { consolePage } from "./pages.ts";
import { BROWSER, KEYS, Session } from "./webdriver.ts";

/** Fills the screen with the colour of sprite 1's first pixel, which starts black. */
const CODE = "function _draw() cls(sget(8, 0)) end";

const showsWhite = (session: Session) =>
  session.until("a white screen", () =>
    session.run(() => (document.querySelector("canvas")?.getContext("2d")?.getImageData(9, 9, 1, 1).data[2] ?? 0) > 200),
  );

test(`in ${BROWSER}, a cart is made, painted, found after a reload, and opened by its link`, async (context) => {
  const maker = await Session.start();
  context.after(() => maker.end());
  const started = () => maker.until("the console", () => maker.run(() => document.querySelector("canvas")?.hidden === false));
  const editing = () => maker.until("the editors", () => maker.run(() => document.body.classList.contains("editing")));
  await maker.send("/url", { url: consolePage() });
  await started();
  await maker.type(KEYS.escape + KEYS.down.repeat(4) + KEYS.enter);
  await editing();
  await maker.type("a", KEYS.control);
  await maker.type(CODE);
  await maker.type("2", KEYS.control);
  await maker.click(
    await maker.run(() => {
      const { x = 0, y = 0, width = 0 } = document.querySelector("canvas")?.getBoundingClientRect() ?? {};
      return [x + (width * 20) / 480, y + (width * 55) / 480];
    }),
  );
  await maker.send("/refresh");
  await editing();
  await maker.type(KEYS.enter + KEYS.f5);
  await showsWhite(maker);

  await maker.run(() => addEventListener("paste", (event) => (document.body.dataset.pasted = event.clipboardData?.getData("text/plain"))));
  await maker.type(KEYS.f4 + KEYS.down.repeat(3) + KEYS.enter);
  await maker.type("v", KEYS.control);
  const url = await maker.run(() => document.body.dataset.pasted);
  assert.match(url ?? "", /typein\.html#typein\.1\./);

  const friend = await Session.start();
  context.after(() => friend.end());
  await friend.send("/url", { url });
  await showsWhite(friend);
});
