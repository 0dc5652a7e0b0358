// The whole console in a page, with real keys and a real mouse.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { cart, consolePage, scratch, typein } from "./pages.ts";
import { type Options, Tab } from "./tab.ts";

const CLIPBOARD: Options = { permissions: ["clipboard-read", "clipboard-write"] };
const GAME = '--[[#cart 1\ntitle Rain\n]]\nlog("rain")\nfunction _draw() cls(rnd(16)) end\n';

const copied = (tab: Tab) => tab.page.evaluate(() => navigator.clipboard.readText());
const row = (number: number) => `${"ArrowDown ".repeat(number)}Enter`;

async function newCart(tab: Tab, code: string): Promise<void> {
  await tab.page.click("#new");
  await tab.shows("editors");
  await tab.press("Control+a");
  await tab.page.keyboard.type(code);
}

for (const player of ["fresh", "kept"] as const) {
  test(`a cart is made, painted, run, found after a reload, and opened by its link (${player})`, async () => {
    const tab = await Tab.at(consolePage(player), CLIPBOARD);
    await newCart(tab, 'function _draw()\ncls(1) spr(1, 0, 0) log("pixel", pget(0, 0))\nend');
    await tab.press("F5");
    await tab.logs("pixel\t1");

    await tab.press("Escape Control+2");
    await tab.shows("editors");
    const { x, y, width } = (await tab.page.locator("canvas").boundingBox()) ?? assert.fail();
    await tab.page.mouse.click(x + (width * 20) / 480, y + (width * 55) / 480);
    await tab.press("Control+s Control+r");
    await tab.logs("pixel\t7");

    await tab.press("Escape");
    await tab.keeps("untitled-1", "settings");
    await tab.reload();
    await tab.shows("menu");
    tab.log.length = 0;
    await tab.page.keyboard.type("unti\n");
    await tab.logs("pixel\t7");
    await tab.press(`F4 ${row(3)}`);

    const friend = await Tab.at(await copied(tab));
    await friend.logs("pixel\t7");
    assert.deepEqual(await friend.kept(), {});
    await friend.page.click("#keep");
    await friend.keeps((await tab.kept())["typein/carts/untitled-1.cart"] ?? assert.fail(), "carts");
  });
}

test("a reload or a closed tab costs no work, even from the last key", async () => {
  const tab = await Tab.at(consolePage());
  await newCart(tab, 'log("one")');
  await tab.reload();
  await tab.shows("editors");
  await tab.press("Enter Control+End");
  await tab.page.keyboard.type(' log("two")');
  const other = await Tab.at(consolePage(), { beside: tab });
  await other.shows("menu");
  await tab.page.close({ runBeforeUnload: true });
  await other.until("the tab's end", () => tab.page.isClosed());
  await other.reload();
  await other.shows("editors");
  await other.press("Enter F5");
  await other.logs("one");
  await other.logs("two");
});

test("the work of a tab that was killed is offered", async () => {
  const tab = await Tab.at(consolePage());
  await newCart(tab, 'log("mine")');
  await tab.keeps('log("mine")', "recovery");
  await tab.page.evaluate(() => (Storage.prototype.removeItem = () => undefined));
  const other = await Tab.at(consolePage(), { beside: tab });
  await tab.page.close();
  await other.until("the work", async () => {
    await other.reload();
    return other.page.evaluate(() => document.body.classList.contains("editing"));
  });
  await other.press("Enter F5");
  await other.logs("mine");
});

test("two tabs on one cart keep a copy each, and the second to save is asked", async () => {
  const one = await Tab.at(consolePage());
  const two = await Tab.at(consolePage(), { beside: one });
  await newCart(one, 'log("one")');
  await newCart(two, 'log("two")');
  await one.keeps('"one"', "recovery");
  await one.keeps('"two"', "recovery");
  await one.press("Control+s");
  await two.keeps('"one"', "carts");
  await two.press("Control+s Enter");
  await one.keeps('"two"', "carts/untitled-1-2");
  await one.keeps('"one"', "carts/untitled-1.cart");
});

test("the browser keeps only the shortcuts that the console has no use for", async () => {
  const tab = await Tab.at(consolePage());
  const taken = (...keys: { key: string; ctrlKey?: boolean }[]) =>
    tab.page.evaluate((keys) => keys.map((key) => !dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true }))), keys);
  const [reload, find] = [{ key: "F5" }, { key: "f", ctrlKey: true }];
  assert.deepEqual(await taken(reload, find), [false, false]);
  await newCart(tab, "x = 1");
  assert.deepEqual(await taken(find, reload, reload, { key: "r", ctrlKey: true }), [true, true, true, true]);
  await tab.press("Escape Control+s F10");
  await tab.shows("menu");
});

test("carts come by a dialog, a drop and a paste, and leave one at a time or together", async () => {
  const prepare = () => (navigator.storage.persist = () => Promise.resolve((console.log("asked to keep"), true)));
  const tab = await Tab.at(consolePage(), { ...CLIPBOARD, prepare });
  typein("export", cart(GAME), "-o", "rain.cart.png", "--force");
  const chooser = tab.page.waitForEvent("filechooser");
  // Playwright starts to catch dialogs only some time after it is asked to.
  await tab.page.waitForTimeout(500);
  await tab.press("Control+o");
  await (await chooser).setFiles([join(scratch, "rain.cart.png"), cart("\ufefflog('é遊')", "二.cart")]);
  await tab.logs("asked to keep");
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), typein("list", cart('log("listed")')));
  await tab.press("Control+v");
  await tab.logs("listed");
  await tab.page.waitForTimeout(400);
  await tab.drop("dropped.cart", 'log("dropped")');
  await tab.logs("dropped");
  assert.equal((await tab.download(() => tab.page.click("#source"))).bytes.toString(), 'log("dropped")');

  await tab.reload();
  writeFileSync(join(scratch, "all.zip"), (await tab.download(() => tab.page.click("#all"))).bytes);
  execFileSync("python3", ["-m", "zipfile", "-e", "all.zip", "all"], { cwd: scratch });
  const unpacked = ["rain", "二", "pasted"].map((name) => readFileSync(join(scratch, `all/${name}.cart`), "utf8"));
  assert.deepEqual(unpacked, [GAME, "log('é遊')", 'log("listed")\n']);
});

test("its exports are the desktop's, and its page makes pages", async () => {
  const tab = await Tab.open(cart(GAME, "rain.cart"));
  await tab.logs("rain");
  const share = (keys: string) => tab.download(() => tab.press(keys));
  const more = `F4 ${row(7)}`;
  writeFileSync(join(scratch, "made.cart.png"), (await share(`F4 ${row(1)}`)).bytes);
  assert.equal(typein("list", "made.cart.png"), typein("list", "rain.cart"));
  assert.equal((await share(`${more} ${row(0)}`)).bytes.toString(), typein("list", "rain.cart", "--html"));
  assert.equal(PNG.sync.read((await share(`${more} ${row(2)}`)).bytes).width, 128);
  assert.equal(PNG.sync.read((await share("F8")).bytes).width, 640);
  assert.equal((await share("F9")).bytes.toString("latin1", 0, 6), "GIF89a");

  await tab.page.evaluate(() => document.body.append("added by a host"));
  const page = await share(`F4 ${row(2)}`);
  assert.ok(page.bytes.equals(readFileSync(join(scratch, "page.html"))));
  writeFileSync(join(scratch, page.name), page.bytes);
  await (await Tab.at(pathToFileURL(join(scratch, "rain.html")).href)).logs("rain");
});

test("an exported game is edited, and a reload finds the edits", async () => {
  const tab = await Tab.open(cart(GAME));
  await tab.page.click("text=Edit this game");
  await tab.shows("editors");
  await tab.press("Control+End");
  await tab.page.keyboard.type('log("edited")');
  await tab.reload();
  await tab.shows("editors");
  await tab.press("Enter F5");
  await tab.logs("edited");
});

test("F7 replays the moves after another tab saves the cart", async () => {
  const player = await Tab.at(consolePage());
  await newCart(player, 'n = 0 function _update() if btnp(A) then n += 1 log(word, n) end end word = "old"');
  await player.press("Control+s F5 z");
  await player.logs("old\t1");
  const editor = await Tab.at(consolePage(), { beside: player });
  await editor.page.keyboard.type("unti");
  await editor.press("F2 Control+End");
  await editor.page.keyboard.type(' word = "new" log("reloaded")');
  await editor.press("Control+s");
  await player.logs("reloaded");
  await player.press("F7");
  await player.logs("new\t1");
});

test("a link takes a game's page over as a stranger, and a cut one says so", async () => {
  const saver = (word: string) => `--[[#cart 1\ntitle Best\n]]\nlog("${word}", dget("n")) dset("n", 1)`;
  const tab = await Tab.open(cart(saver("own")));
  await tab.keeps('["n",1.0]');
  const link = typein("export", cart(saver("other"), "other.cart"), "--link", tab.page.url()).trim();
  await tab.page.goto(link);
  await tab.logs("other\tnil");
  await tab.press("Escape ArrowUp Enter");
  await tab.shows("menu");
  assert.ok(!tab.page.url().includes("#"));
  await tab.page.goBack();
  await tab.logs("other\t1");
  const cut = await Tab.at(link.slice(0, -9));
  await cut.until("the refusal", () => cut.errors.join().includes("this link has been cut short"));
});

const asksBeforeLeaving = (tab: Tab) => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("with the storage full, it says so, and the work can be downloaded", async () => {
  const tab = await Tab.at(consolePage());
  await newCart(tab, "x");
  await tab.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.page.keyboard.type(" = 1");
  await tab.page.locator("#sign", { hasText: "storage is full" }).waitFor();
  assert.ok(await asksBeforeLeaving(tab));
  await tab.press("Control+s");
  assert.equal((await tab.download(() => tab.press("Enter"))).bytes.toString(), "x = 1");
});

test("with the storage forbidden, it says so, and still edits", async () => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(globalThis, name, { get });
  };
  const tab = await Tab.at(consolePage(), { prepare });
  assert.ok(!(await asksBeforeLeaving(tab)));
  await newCart(tab, 'log("runs")');
  await tab.press("Control+s F5");
  await tab.logs("runs");
  await tab.page.locator("#sign", { hasText: "switched off" }).waitFor();
  assert.ok(await asksBeforeLeaving(tab));
});
