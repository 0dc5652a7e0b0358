// Opens pages in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { exported, type Player, setting } from "./pages.ts";

declare global {
  /** Shows the frame that comes so many ticks after the last. */
  var advance: (ticks: number) => void;
}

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

after(() => usual.close());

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

  /** Exports a cart, and opens its page. */
  static open(cart: string, { player = "fresh", ...options }: Options = {}): Promise<Tab> {
    return Tab.at(exported(cart, player, options.beside && "beside.html"), options);
  }

  /** It is in a clean profile, unless it is `beside` another. */
  static async at(address: string, options: Options = {}): Promise<Tab> {
    const { browser = usual, stepped = false, prepare, beside, ...device } = options;
    const context = beside?.page.context() ?? (await browser.newContext({ offline: true, ...device }));
    if (stepped) await context.addInitScript(stopTime);
    if (prepare) await context.addInitScript(prepare);
    const tab = new Tab(await context.newPage());
    tab.page.on("request", (request) => {
      const url = request.url();
      if (url !== address.split("#")[0] && !/^(data|blob):/.test(url)) offences.push(`a request for ${url}`);
    });
    await tab.page.goto(address);
    await tab.started();
    return tab;
  }

  async started(): Promise<void> {
    const hasStarted = () => "advance" in globalThis || document.querySelector("canvas")?.hidden === false;
    await this.page.waitForFunction(hasStarted, null, { polling: 20 });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  /** Presses each of some keys, parted by spaces. */
  async press(keys: string): Promise<void> {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Waits for the page to be on one of the console's screens. */
  async shows(screen: "menu" | "editors" | "game"): Promise<void> {
    const only = { menu: "#new:not([hidden])", editors: "body.editing", game: "#edit:not([hidden])" };
    await this.page.waitForSelector(only[screen], { state: "attached" });
  }

  /** All that the browser keeps for the page. */
  kept(): Promise<Record<string, string>> {
    return this.page.evaluate(() => Object.fromEntries(Object.entries<string>(localStorage)));
  }

  /** Waits for some text to be kept under a key that starts with `typein/` and then `folder`. */
  async keeps(text: string, folder = ""): Promise<void> {
    const has = ([key, value]: [string, string]) => key.startsWith(`typein/${folder}`) && value.includes(text);
    await this.until(text, async () => Object.entries(await this.kept()).some(has));
  }

  /** The file that `action` downloads. */
  async download(action: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Runs so many ticks of a `stepped` tab, in frames as long as the player will catch up on. */
  async advance(ticks: number): Promise<void> {
    await this.page.evaluate((left) => {
      for (; left > 0; left -= 30) advance(Math.min(left, 30));
    }, ticks);
  }

  /** Drops a replay on the page. A `stepped` tab runs its first tick. */
  async play(replay: string): Promise<void> {
    await this.drop("run.replay", replay);
    await this.page.evaluate(() => "advance" in globalThis && advance(1));
  }

  async drop(name: string, contents: string | Buffer): Promise<void> {
    await this.page.evaluate(async ([name, packed]) => {
      const [dataTransfer, file] = [new DataTransfer(), new File([], name)];
      // Read at once, so that no frame comes before it.
      file.arrayBuffer = () => Promise.resolve(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)).buffer);
      dataTransfer.items.add(file);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      await new Promise((done) => setTimeout(done));
    }, [name, Buffer.from(contents).toString("base64")] as const);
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
