// What a page keeps, with several tabs open and a storage that fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cart } from "./pages.ts";
import { Tab } from "./tab.ts";

const titled = (title: string, code: string) => `--[[#cart 1\ntitle ${title}\n]]\n${code}`;
const COUNTER = titled("Counter", 'n = (dget("n") or 0) + 1 dset("n", n) log("run " .. n)');
const QUIETER = "Escape ArrowDown ArrowDown ArrowDown ArrowLeft";

const saves = async (tab: Tab) => Object.entries(await tab.kept()).filter(([name]) => /saves\/.*json/.test(name));
const sign = (tab: Tab, text: string) =>
  tab.until(`the sign "${text}"`, async () => (await tab.page.textContent("#sign")) === text);

test("saved data and settings outlive the page", async () => {
  const tab = await Tab.open(cart(COUNTER));
  await tab.logs("run 1");
  await tab.press(QUIETER);
  await tab.keeps('"volume":7');
  assert.match((await saves(tab)).map(([name]) => name).join(), /^typein\/saves\/counter-[0-9a-f]{8}\.json$/);

  await tab.page.reload();
  await tab.logs("run 2");
  await tab.press(QUIETER);
  await tab.keeps('"volume":6');
});

test("what a page of version 0.1.0 stored is kept", async () => {
  const tab = await Tab.open(cart(titled("Keeper\nauthor Anonymous", 'log(dget("visits")) dset("x", dget("visits"))')));
  await tab.page.evaluate(() => {
    localStorage.setItem("typein/saves/keeper-fc79ebfa.json", '{"version":1,"data":[["visits",4.0]]}');
    const keys = { player1: { a: ["q"], left: ["left"] } };
    localStorage.setItem("typein/settings.json", JSON.stringify({ version: 1, volume: 3, place: "", keys }));
  });
  await tab.page.reload();
  await tab.logs("4");
  await tab.press(QUIETER);
  await tab.keeps('"volume":2');
  await tab.keeps('"a":["q"]');
  await tab.keeps('["visits",4.0],["x",4.0]');
});

test("what is saved in the page's last moment is kept", async () => {
  const tab = await Tab.open(cart('log(dget("n")) n = 0 function _update() n += 1 dset("n", n) end'), { stepped: true });
  await tab.page.evaluate(() => {
    advance(1);
    advance(4);
    dispatchEvent(new PageTransitionEvent("pagehide"));
    Storage.prototype.setItem = () => undefined;
  });
  await tab.keeps('["n",5.0]');
});

test("two tabs that save at every step lose none of each other's keys", async () => {
  const code = `function _update()
    own = own or typed() ~= "" and typed()
    n = own and (n or 0) + 1
    if n and n <= 240 then dset(own .. n, 1) elseif n == 241 then log("done") end
  end`;
  const one = await Tab.open(cart(code));
  const two = await Tab.open(cart(code), { beside: one });
  await Promise.all([one.press("a"), two.press("b")]);
  await Promise.all([one.logs("done"), two.logs("done")]);
  await one.until("every key", async () => (await saves(one)).join().match(/"[ab]\d+"/g)?.length === 480);
});

test("a lower best score is kept only if the player says so", async () => {
  const code = `best = dget("best", 0) log("up") function _update()
    if tonumber(typed()) then dset("best", tonumber(typed())) end
    if btnp(A) then log("best " .. dget("best")) end
  end`;
  const one = await Tab.open(cart(code));
  const two = await Tab.open(cart(code), { beside: one });
  await two.logs("up");
  await one.press("9");
  await two.keeps('["best",9.0]');
  await two.press("3");
  await two.until("the other tab's score", async () => {
    // The question takes no answer from a player who is still pressing keys.
    await two.page.waitForTimeout(1200);
    await two.press("Enter");
    return two.log.includes("best 9");
  });
  await one.keeps('["best",9.0]');
});

test("two games' tabs keep each other's settings, and not each other's saves", async () => {
  const one = await Tab.open(cart(COUNTER));
  await one.logs("run 1");
  const two = await Tab.open(cart(titled("Counter", 'log(dget("n")) dset("n", 50)'), "other.cart"), { beside: one });
  await two.logs("nil");
  await one.press("Escape ArrowDown ArrowDown Enter Enter q");
  await two.press(QUIETER);
  await one.keeps('"volume":7');
  await one.keeps('"left":["q"]');
  await one.page.reload();
  await one.logs("run 2");
});

test("a new export finds the last one's save, at any address", async () => {
  const one = await Tab.open(cart(COUNTER));
  await one.keeps('["n",1.0]');
  const two = await Tab.open(cart(titled("Counter", 'log("now", dget("n"))')), { beside: one });
  await two.logs("now\t1");
});

test("saved data that cannot be read is left as it is", async () => {
  const tab = await Tab.open(cart(COUNTER));
  await tab.keeps('["n",1.0]');
  const [name, newer] = [(await saves(tab))[0]?.[0] ?? "", '{"version":99}'];
  await tab.page.evaluate(([name, text]) => localStorage.setItem(name, text), [name, newer] as const);
  tab.log.length = 0;
  await tab.page.reload();
  await tab.logs("run 1");
  await sign(tab, "Progress is not being saved");
  assert.deepEqual(await saves(tab), [[name, newer]]);
});

test("a full storage is said to be so, and is tried again", async () => {
  const prepare = () => {
    for (let size = 1 << 23, count = 0; size > 0; ) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  const tab = await Tab.open(cart(COUNTER), { prepare });
  await sign(tab, "Progress is not being saved");
  assert.ok(await tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  await tab.page.evaluate(() => localStorage.clear());
  await tab.keeps('["n",1.0]');
  await sign(tab, "");
});

test("a game plays where storage is switched off", async () => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(globalThis, name, { get });
  };
  const tab = await Tab.open(cart(`${COUNTER} flip() flip() log("on")`), { prepare });
  await tab.logs("on");
  await sign(tab, "Progress is not being saved");
});

test("a replay is signed as one until the game starts again", async () => {
  const tab = await Tab.open(cart(COUNTER));
  await tab.keeps('["n",1.0]');
  await tab.play("120");
  await sign(tab, "Playing a replay; saving is off");
  await sign(tab, "Replay over; saving is off until you restart");
  await tab.press("Escape ArrowDown Enter");
  await tab.logs("run 2");
  await sign(tab, "");
});
