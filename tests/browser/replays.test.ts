// The browser plays as the desktop does: the golden replays, and the carts that check themselves.

import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertEnlarged } from "./pictures.ts";
import { exported, GOLDENS, lastFrame, project, scratch, typein } from "./pages.ts";
import { Tab } from "./tab.ts";

const viewport = { width: 200, height: 500 };
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, part]) => part);

/** Plays natively. Returns the log, and the replay with a checksum of the screen each second. */
function natively(cart: string, ...args: string[]) {
  const log = typein("run", cart, "--headless", "--record", "native.replay", "--force", ...args);
  return { log: log.split("\n").slice(0, -1), replay: readFileSync(join(scratch, "native.replay"), "utf8") };
}

/** Plays a replay to its end, holding the canvas to the picture for each of some frames. */
async function follow(tab: Tab, cart: string, replay: string, pictures = new Map<number, string>()) {
  const fps = Number(found(readFileSync(cart, "utf8"), /^fps (\d+)/gm)[0] ?? 60);
  let tick = 0;
  const reach = async (frame: number) => {
    const from = tick;
    tick = Math.ceil((frame * 60) / fps);
    await tab.advance(tick - from);
  };
  await tab.play(replay);
  for (const [frame, picture] of pictures) {
    await reach(frame);
    assertEnlarged(await tab.canvas(), readFileSync(picture), picture);
  }
  await reach(lastFrame(replay));
}

for (const player of ["fresh", "kept"] as const) {
  for (const { name, path, cart } of GOLDENS) {
    test(`the ${player} player follows ${name}`, async () => {
      const { log, replay } = natively(cart, "--input", path);
      assert.match(replay, /check:/);
      const frames = found(readFileSync(path, "utf8"), /^# picture (\d+)/gm).map(Number);
      const pictures = frames.map((at) => [at, path.replace(/\.replay$/, `-${at}.png`)] as const);
      const tab = await Tab.open(cart, { player, stepped: true, viewport });
      await follow(tab, cart, replay, new Map(pictures));
      assert.deepEqual([tab.errors, tab.log], [[], log]);
    });
  }

  test(`the ${player} player passes the carts that check themselves`, async () => {
    for (const cart of globSync(project("tests/carts/*.cart"))) {
      const input = cart.replace(/\.cart$/, ".replay");
      const script = existsSync(input) ? ["--input", input] : [];
      const { replay } = natively(cart, "--frames", "600", ...script);
      const tab = await Tab.open(cart, { player, stepped: true, viewport });
      await follow(tab, cart, replay);
      assert.deepEqual([tab.errors, tab.log], [[], ["ok"]], cart);
      await tab.page.close();
    }
  });

  test(`every bundled cart's page is under 1.5 MB with the ${player} player`, () => {
    for (const cart of globSync(project("carts/*.cart"))) {
      assert.ok(readFileSync(new URL(exported(cart, player))).length < 1_500_000, cart);
    }
  });
}

test("a wrong checksum in the last second is noticed", async () => {
  assert.ok(GOLDENS.length > 0);
  const cart = project("carts/ball.cart");
  const replay = natively(cart, "--frames", "180").replay.replace(/check:\w+\s*$/, "check:00000000");
  const tab = await Tab.open(cart, { stepped: true, viewport });
  await follow(tab, cart, replay);
  assert.match(tab.errors.join(), /drifted: at frame 179/);
});
