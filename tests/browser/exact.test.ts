// The browser's module gives the same log as the desktop, for each program of tests/console/exact/.
// It runs here without a page, which would take a second for each.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { test } from "node:test";
import { decode } from "../../runtime/web/page/base85.ts";
import { Core } from "../../runtime/web/page/core.ts";
import type { Message, Reply } from "../../runtime/web/page/messages.ts";

const { FRESH_PLAYER, TYPEIN_RESULTS } = process.env;
assert(FRESH_PLAYER && TYPEIN_RESULTS, "use tests/browser/run");

function load(player: string): Core {
  const page = readFileSync(player, "utf8");
  const input = Buffer.from(decode(/id="module"[^>]*>(.*?)<\/script>/s.exec(page)?.[1] ?? ""));
  const bytes = execFileSync("xz", ["--decompress"], { input, maxBuffer: 1e8 });
  return new Core(new WebAssembly.Module(bytes), () => ({ page_call: () => -1 }));
}

function ask(core: Core, message: Message): Reply {
  core.post(new TextEncoder().encode(JSON.stringify(message)));
  const length = core.exports.typein_ask();
  return JSON.parse(new TextDecoder().decode(core.bytes([core.exports.typein_outbox(), length]))) as Reply;
}

function logOf(core: Core, text: string): string {
  const contents = { game: { name: "test.cart", text, is_bundled: false }, carts: [] };
  ask(core, { start: { contents, address: "test", fragment: "", is_framed: false, plays: true, seed: 0, fullscreen: false } });
  let log = "";
  for (let frame = 0; !log.endsWith("end\n") && frame < 200; frame++) {
    const { shown } = ask(core, { frame: { time: frame * 100, scale: 1, audible: false } });
    assert.deepEqual(shown?.errors, []);
    log += shown.log;
  }
  return log;
}

test("generated programs give the desktop's result", async (context) => {
  const core = load(FRESH_PLAYER);
  let count = 0;
  for await (const line of (await open(TYPEIN_RESULTS)).readLines()) {
    const { source, log } = JSON.parse(line) as { source: string; log: string };
    const own = logOf(core, source);
    if (own !== log) assert.deepEqual([source, ...own.split("\n")], [source, ...log.split("\n")]);
    count++;
  }
  assert(count > 0);
  context.diagnostic(`${count} programs`);
});
