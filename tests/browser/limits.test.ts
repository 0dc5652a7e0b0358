// A runaway cart ends on the error screen, and the page lives on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cart, Tab } from "./tab.ts";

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
    await tab.page.keyboard.press("Enter");
    await tab.logs("again");
  });
}

test("code too deep for the browser's stack ends on the error screen", async () => {
  // Within Luau's limits, and yet 100,000 deep. As a constant it needs no registers.
  const chain = `${"+1".repeat(500)})`;
  const tab = await Tab.open(cart(`log(${"(".repeat(200)}1${chain.repeat(200)})`));
  await tab.until("an error", () => tab.errors.length > 0);
  assert.match(tab.errors.join(), /the browser stopped this cart/);
  await tab.page.keyboard.press("Enter");
  await tab.until("a second try", () => tab.errors.length > 1);
});
