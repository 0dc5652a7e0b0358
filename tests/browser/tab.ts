// Exports carts with the real binary, and opens the pages from files in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

declare global {
  /** Shows the frame that comes so many ticks after the last. */
  var advance: (ticks: number) => void;
}

export type Player = "fresh" | "kept";

export interface Options extends BrowserContextOptions {
  browser?: Browser;
  player?: Player;
  /** A tab to share storage with. The page is then a file of its own. */
  beside?: Tab;
  /** Whether time stands still but for `Tab.advance`. */
  stepped?: boolean;
  /** Runs before the page's own script. */
  prepare?: () => void;
}

export const project = (path: string) => join(import.meta.dirname, "../..", path);
export const scratch = mkdtempSync(join(tmpdir(), "typein é 遊 "));

/** Each golden replay, and the bundled cart that it is for. */
export const GOLDENS = globSync(project("tests/goldens/*/*.replay"))
  .sort()
  .map((path) => {
    const folder = basename(dirname(path));
    return { name: `${folder}/${basename(path)}`, path, cart: project(`carts/${folder}.cart`) };
  });

/** The number of a replay's last frame. */
export const lastFrame = (replay: string) => Number(replay.match(/^\d+/gm)?.at(-1));

function setting(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set: use tests/browser/run`);
}

export function launch(...args: string[]): Promise<Browser> {
  return chromium.launch({
    executablePath: setting("CHROMIUM"),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      ...args,
    ],
  });
}

const usual = await launch();

/** What no page may do: ask a server for anything, break its policy, or throw. */
const offences: string[] = [];

afterEach(async () => {
  for (const context of usual.contexts()) await context.close();
  assert.deepEqual(offences.splice(0), []);
});

after(async () => {
  await usual.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the binary, and returns what it printed. */
export function typein(...args: string[]): string {
  const env = { ...process.env, TYPEIN_HOME: scratch };
  return execFileSync(setting("TYPEIN"), args, { cwd: scratch, env, encoding: "utf8" });
}

/** Writes a cart, and returns its path. */
export function cart(text: string, name = "test.cart"): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Returns the page's path. */
export function exported(cart: string, player: Player, name = "page.html"): string {
  const path = join(scratch, name);
  typein("export", cart, "-o", path, "--force");
  if (player === "fresh") {
    const own = /<title>.*?<\/script>/s.exec(readFileSync(path, "utf8"))?.[0];
    const fresh = gunzipSync(readFileSync(setting("FRESH_PLAYER"))).toString();
    writeFileSync(path, fresh.split("<!--cart-->").join(own));
  }
  return path;
}

function stopTime(): void {
  let [time, next]: [number, FrameRequestCallback?] = [0];
  performance.now = () => time;
  globalThis.requestAnimationFrame = (callback) => {
    next = callback;
    globalThis.advance = (ticks) => next?.((time += (ticks * 1000) / 60));
    return 0;
  };
}

export class Tab {
  readonly page: Page;
  /** The lines that the cart has logged. */
  readonly log: string[] = [];
  readonly errors: string[] = [];

  private constructor(page: Page) {
    this.page = page;
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) offences.push(message.text());
      if (message.type() === "log") this.log.push(...message.text().split("\n"));
      if (message.type() === "error") this.errors.push(message.text());
    });
    page.on("pageerror", (error) => offences.push(String(error)));
  }

  static async open(cart: string, options: Options = {}): Promise<Tab> {
    const { browser = usual, player = "fresh", stepped = false, prepare, beside, ...device } = options;
    const address = pathToFileURL(exported(cart, player, beside && "beside.html")).href;
    const context = beside?.page.context() ?? (await browser.newContext({ offline: true, ...device }));
    if (stepped) await context.addInitScript(stopTime);
    if (prepare) await context.addInitScript(prepare);
    const tab = new Tab(await context.newPage());
    tab.page.on("request", (request) => {
      const url = request.url();
      if (url !== address && !/^(data|blob):/.test(url)) offences.push(`a request for ${url}`);
    });
    await tab.page.goto(address);
    const hasStarted = () => "advance" in globalThis || !document.querySelector("canvas")?.hidden;
    await tab.page.waitForFunction(hasStarted, null, { polling: 20 });
    return tab;
  }

  /** Runs so many ticks of a `stepped` tab, in frames as long as the player will catch up on. */
  async advance(ticks: number): Promise<void> {
    await this.page.evaluate((left) => {
      for (; left > 0; left -= 30) advance(Math.min(left, 30));
    }, ticks);
  }

  /** Drops a replay on the page. A `stepped` tab runs its first tick. */
  async play(replay: string): Promise<void> {
    await this.page.evaluate(async (text) => {
      const [dataTransfer, file] = [new DataTransfer(), new File([], "run.replay")];
      file.text = () => Promise.resolve(text);
      dataTransfer.items.add(file);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      await file.text();
      if ("advance" in globalThis) advance(1);
    }, replay);
  }

  /** The canvas's own pixels, as a PNG file. */
  async canvas(): Promise<Buffer> {
    const address = await this.page.evaluate(() => document.querySelector("canvas")?.toDataURL());
    return Buffer.from(address?.split(",")[1] ?? "", "base64");
  }

  async until(what: string, isSo: () => boolean | Promise<boolean>): Promise<void> {
    for (let tries = 0; !(await isSo()); tries++) {
      assert.ok(tries < 1000, `no sign of ${what} in: ${[...this.log, ...this.errors].join("\n")}`);
      await this.page.waitForTimeout(20);
    }
  }

  /** Waits for a line, and forgets the log up to it. */
  async logs(line: string): Promise<void> {
    await this.until(JSON.stringify(line), () => this.log.includes(line));
    this.log.splice(0, this.log.indexOf(line) + 1);
  }
}
