// The page around the game: its pixels, its words and its downloads.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { assertEnlarged, cropTo } from "./pictures.ts";
import { cart, project, scratch, typein } from "./pages.ts";
import { launch, Tab } from "./tab.ts";

function nativeScreenshot(cart: string, frames: number, scale = 1): Buffer {
  const options = `--headless --frames ${frames} --scale ${scale} --screenshot native.png --force`;
  typein("run", cart, ...options.split(" "));
  return readFileSync(join(scratch, "native.png"));
}

for (const density of [1, 1.1, 1.5, 2.625]) {
  test(`pixels are even on a display of density ${density}`, async (context) => {
    // A density that is only emulated is laid out otherwise.
    const browser = await launch(`--force-device-scale-factor=${density}`, "--window-size=777,801");
    context.after(() => browser.close());
    const checks = cart("fillp(0x5a5a) rectfill(0, 0, 159, 103, 7) fillp() rect(0, 0, 159, 103, 11)");
    const tab = await Tab.open(checks, { browser, viewport: null });
    const session = await tab.page.context().newCDPSession(tab.page);
    const { data } = await session.send("Page.captureScreenshot");
    const shown = cropTo(Buffer.from(data, "base64"), 0x4fd35aff);
    const scale = assertEnlarged(shown, nativeScreenshot(checks, 1), "the display");
    assert.ok(scale >= Math.floor(4 * density), `a scale of ${scale}`);
  });
}

test("the circle is cut at the display's resolution", async () => {
  const closing = cart("function _init() iris(nil, 50, 40, 60) end function _draw() cls(12) end");
  const tab = await Tab.open(closing, { stepped: true, viewport: { width: 800, height: 800 } });
  await tab.play("30");
  await tab.advance(19);
  assert.equal(assertEnlarged(await tab.canvas(), nativeScreenshot(closing, 20, 5), "the circle"), 1);
});

test("markup in a cart stays text, and the cart and its listing can be downloaded", async () => {
  const words = "../</title></script><!--<script>alert(1)</script><img src=x>&amp;{{script}}$&<!--/contents-->";
  const text = `--[[#cart 1\r\ntitle ${words}\r\nauthor ${words}\r\nabout ${words}\r\n]]\r\nlog("${words} é遊")`;
  const path = cart(text);
  const tab = await Tab.open(path);
  await tab.logs(`${words} é遊`);
  assert.equal(await tab.page.title(), words);
  assert.deepEqual(await tab.page.locator("header > *").allTextContents(), [words, `by ${words}`, words]);
  assert.equal(await tab.page.locator("script, img").count(), 4);
  const contents = inflateSync(Buffer.from((await tab.page.textContent("#contents")) ?? "", "base64"));
  assert.ok(!contents.includes(scratch), "the page names the cart's folder");
  for (const [link, name, expected] of [
    ["#source", /^[\w-]+\.cart$/, text],
    ["#listing", /^[\w-]+\.txt$/, typein("list", path)],
  ] as const) {
    const download = await tab.download(() => tab.page.click(link));
    assert.match(download.name, name);
    assert.equal(download.bytes.toString(), expected);
  }
});

test("the page's policy lets no other script run", async () => {
  const tab = await Tab.open(cart(""));
  tab.page.removeAllListeners("console");
  const ran = await tab.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "ran = true" }));
    return "ran" in globalThis;
  });
  assert.equal(ran, false);
});

test("a cart takes 60 steps a second on any display, and none while hidden", async () => {
  const tab = await Tab.open(cart("function _update() log() end"), { stepped: true });
  await tab.advance(1);
  for (const hertz of [30, 60, 144]) {
    tab.log.length = 0;
    await tab.page.evaluate((hertz) => {
      for (let frame = 0; frame < hertz; frame++) advance(60 / hertz);
    }, hertz);
    assert.equal(tab.log.length, 60, `at ${hertz} Hz`);
  }
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.advance(60);
  assert.equal(tab.log.length, 60);
});

test("the button fills the screen, and leaving that pauses the game", async () => {
  const tab = await Tab.open(cart("function _update() log(btn(A)) end"));
  const fills = () => tab.page.evaluate(() => document.fullscreenElement !== null);
  await tab.page.click("#fullscreen");
  await tab.until("the full screen", fills);
  // As the browser does at Esc, which it does not pass on.
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.page.waitForTimeout(300);
  tab.log.length = 0;
  await tab.press("ArrowDown ArrowDown ArrowDown ArrowDown Enter");
  await tab.until("the full screen again", fills);
  await tab.page.waitForTimeout(300);
  await tab.press("Enter");
  await tab.until("the window", async () => !(await fills()));
  assert.deepEqual(tab.log, []);
});

test("in a frame the game fills the room", async () => {
  const tab = await Tab.open(project("carts/tunnel.cart"));
  writeFileSync(join(scratch, "host.html"), '<iframe src="page.html" style="border: 0"></iframe>');
  const host = await tab.page.context().newPage();
  await host.goto(tab.page.url().replace("page.html", "host.html"));
  for (const [width, height] of [[640, 416], [960, 624], [600, 390]] as const) {
    await host.evaluate((size) => void Object.assign(document.querySelector("iframe") ?? {}, size), { width, height });
    const box = () => host.frameLocator("iframe").locator("canvas").boundingBox();
    await tab.until(`a width of ${width}`, async () => Math.abs(((await box())?.width ?? 0) - width) < 1);
  }
});

for (const [width, height, least] of [[375, 553, 375], [320, 454, 320], [500, 220, 320]] as const) {
  test(`in ${width}x${height} the picture has first call on the room, and nothing overlaps`, async () => {
    for (const hasTouch of [false, true]) {
      const tab = await Tab.open(project("carts/tunnel.cart"), { viewport: { width, height }, hasTouch, isMobile: hasTouch });
      const boxes = await tab.page.locator("canvas:visible, .touch:visible, header:visible, footer:visible").evaluateAll((parts) =>
        parts.map((part) => {
          const { left, top, right, bottom, width } = part.getBoundingClientRect();
          return { left, top, right, bottom, width, id: part.id };
        }),
      );
      assert.ok(boxes.some((box) => box.id === "screen" && box.width > least - 1));
      assert.equal(boxes.some((box) => box.id === "cross"), hasTouch);
      for (const one of boxes) {
        assert.ok(one.left >= 0 && one.top >= 0 && one.right <= width + 1 && one.bottom <= height + 1, one.id);
        const meets = (two: typeof one) =>
          Math.min(one.right - two.left, two.right - one.left, one.bottom - two.top, two.bottom - one.top) > 1;
        assert.deepEqual(boxes.filter(meets), [one]);
      }
    }
  });
}
