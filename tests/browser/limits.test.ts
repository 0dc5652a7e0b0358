// A runaway cart ends on the error screen, and the page lives on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cart } from "./pages.ts";
import { Tab } from "./tab.ts";

const TOO_LONG = /test.cart:2: this step took too long/;
const RUNAWAYS: [name: string, code: string, error: RegExp][] = [
  ["an endless loop", "while true do end", TOO_LONG],
  ["a loop that catches errors", "while true do pcall(function() while true do end end) end", TOO_LONG],
  ["a pattern that backtracks", 'string.find(("a"):rep(300), ("a*"):rep(30) .. "b")', TOO_LONG],
  ["a loop of slow calls", 'local s = ("a"):rep(8e6) while true do n = #s:upper() end', TOO_LONG],
  ["code with no call or loop", `s = ("0"):rep(8e6) t = s .. 1 ${"x = s < t ".repeat(1e5)}`, TOO_LONG],
  ["a growing table", "t = {} while true do add(t, buffer.create(1e5)) end", /out of memory/],
  ["a doubling string", 's = "a" while true do s ..= s end', /out of memory/],
  ["deep recursion", "function f() return 1 + f() end f()", /stack overflow/],
  ["recursion through gsub", 'function f() string.gsub("a", "a", f) end f()', /stack overflow/],
  ["recursion through the API", "t = setmetatable({}, {__tostring = function() print(t) end}) print(t)", /stack overflow/],
  ["recursion through coroutines", "function f() coroutine.wrap(f)() end f()", /stack overflow/],
];

for (const [name, code, error] of RUNAWAYS) {
  test(`${name} is stopped, and Enter starts the cart again`, async () => {
    const text = `if dget("ran") then log("again") quit() end dset("ran", true) flip()\n${code}`;
    const tab = await Tab.open(cart(text));
    await tab.until("an error", () => tab.errors.length > 0);
    assert.match(tab.errors.join(), error);
    await tab.until("a new start", () => tab.press("Enter").then(() => tab.log.includes("again")));
  });
}

test("Enter during an endless loop's two seconds leaves the error up", async () => {
  const tab = await Tab.open(cart('log("start") function _update() while btn(B) do end end'));
  await tab.logs("start");
  await tab.page.keyboard.down("x");
  await new Promise((done) => setTimeout(done, 500));
  await tab.press("Enter");
  await tab.page.waitForTimeout(1500);
  assert.deepEqual([tab.errors.length, tab.log], [1, []]);
});

test("the deepest code fits the browser's stack, and deeper is refused", async () => {
  // A constant or a type needs no registers.
  const deep = (count: number) => `${"(".repeat(count)}1${`${"+1".repeat(498)})`.repeat(count)}`;
  const tab = await Tab.open(cart(`type T = typeof${deep(200)} log${deep(4)}`));
  await tab.logs("1993");
  await tab.drop("deep.cart", `log${deep(200)}`);
  await tab.until("an error", () => tab.errors.length > 0);
  assert.match(tab.errors.join(), /deep.cart:1: this expression is more than 2000 operators deep/);
});

test("if the browser stops the module, the editors come back with the work", async () => {
  const tab = await Tab.open(cart('log("as it was")'));
  await tab.press("F2");
  await tab.page.keyboard.type('log("typed") ');
  await tab.keeps('"typed") ', "recovery");
  await tab.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => {
      performance.now = now;
      throw new RangeError("out of stack");
    };
  });
  await tab.until("the failure", () => tab.errors.length > 0);
  await tab.press("Enter F5");
  await tab.logs("typed");
});
