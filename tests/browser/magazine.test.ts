// A magazine, as `typein serve` serves it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cart, scratch, setting, typein } from "./pages.ts";
import { launch } from "./tab.ts";

const WORDS = `遊 "'></title><script>alert(1)</script><img src=x>&amp;`;

mkdirSync(join(scratch, "site"));
const server = spawn(setting("TYPEIN"), ["serve", "site", "--port", "0"], { cwd: scratch, stdio: ["ignore", "pipe", "ignore"] });
const site = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? assert.fail("no address");
const odd = cart(`--[[#cart 1\ntitle ${WORDS}\nauthor ${WORDS}\nabout ${WORDS}\n]]\nlog([[${WORDS}]])`);
typein("magazine", odd, "snake", "tunnel", "-o", "site", "--title", WORDS, "--address", site);
const browser = await launch();
after(() => (server.kill(), browser.close()));

test("every link leads somewhere, words stay text, and a phone need not scroll sideways", async () => {
  const page = await browser.newPage({ viewport: { width: 320, height: 600 }, hasTouch: true, isMobile: true });
  const found = new Set([`${site}index.html`]);
  for (const address of found) {
    assert.ok(address.startsWith(site) && (await fetch(address, { method: "HEAD" })).ok, address);
    if (!/(index|listing)\.html$/.test(address)) continue;
    await page.goto(address);
    assert.equal(await page.locator("script, img[src=x]").count(), 0, address);
    assert.equal(await page.locator("h1, nav a").first().textContent(), WORDS);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 320), address);
    const linked = await page.locator("[href], [src]").evaluateAll((parts) =>
      parts.map((part) => new URL(part.getAttribute("href") ?? part.getAttribute("src") ?? "", location.href).href),
    );
    for (const link of linked) if (!link.startsWith("data:")) found.add(link.replace(/#.*/, ""));
  }
  assert.equal(found.size, 3 + 3 * 7);
});

test("an article's game starts at a click, in its frame", async () => {
  const page = await browser.newPage();
  await page.goto(site);
  await page.click(".lead");
  const poster = page.frameLocator("iframe").getByText("Play");
  await poster.waitFor();
  await Promise.all([page.waitForEvent("console", (line) => line.text() === WORDS), poster.click()]);
  assert.match(page.url(), /index.html$/);
});

test("the QR code on a printed listing opens its game", async () => {
  const page = await browser.newPage();
  await page.goto(site);
  await page.click(".contents >> text=Listing");
  await page.pdf({ path: join(scratch, "listing.pdf"), format: "A4" });
  execFileSync("pdftoppm", ["-r", "150", "-singlefile", "-png", "listing.pdf", "paper"], { cwd: scratch });
  const address = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "paper.png"], { cwd: scratch, encoding: "utf8" });
  await Promise.all([page.waitForEvent("console", (line) => line.text() === WORDS), page.goto(address.trim())]);
});
