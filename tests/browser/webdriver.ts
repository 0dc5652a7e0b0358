// Firefox or WebKit, through the standard WebDriver protocol. Playwright drives only its own builds of them.

import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const BROWSER = process.env.TYPEIN_BROWSER === "webkit" ? "WebKit" : "Firefox";
export const KEYS = { enter: "\ue007", control: "\ue009", escape: "\ue00c", down: "\ue015", f4: "\ue034", f5: "\ue035" };

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** One browser, in a clean profile. */
export class Session {
  #driver: ChildProcess;
  #address: string;

  private constructor(driver: ChildProcess, port: number) {
    [this.#driver, this.#address] = [driver, `http://127.0.0.1:${port}`];
  }

  static async start(): Promise<Session> {
    const port = await freePort();
    const [program, ...words] = BROWSER === "WebKit" ? ["xvfb-run", "-a", "WebKitWebDriver"] : ["geckodriver", "--websocket-port=0"];
    const session = new Session(spawn(program, [...words, `--port=${port}`], { stdio: "ignore", detached: true }), port);
    await session.until("the driver", () => fetch(`${session.#address}/status`).then(({ ok }) => ok, () => false));
    const alwaysMatch = BROWSER === "WebKit" ? {} : { "moz:firefoxOptions": { args: ["-headless"] } };
    const made = await session.send("/session", { capabilities: { alwaysMatch } }).catch((error: unknown) => {
      session.#kill();
      throw error;
    });
    session.#address += `/session/${(made as { sessionId: string }).sessionId}`;
    return session;
  }

  async end(): Promise<void> {
    await fetch(this.#address, { method: "DELETE" }).finally(() => this.#kill());
  }

  async send(path: string, body: object = {}): Promise<unknown> {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.#address + path, { method: "POST", headers, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: unknown };
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  }

  /** Runs a function in the page. */
  async run<Result>(work: () => Result): Promise<Result> {
    return (await this.send("/execute/sync", { script: `return (${String(work)})()`, args: [] })) as Result;
  }

  /** Types each character, with another key `held` if one is given. */
  async type(text: string, held = ""): Promise<void> {
    const key = (type: string) => (value: string) => ({ type, value });
    const taps = Array.from(text).flatMap((value) => [key("keyDown")(value), key("keyUp")(value)]);
    const actions = [...Array.from(held, key("keyDown")), ...taps, ...Array.from(held, key("keyUp"))];
    await this.send("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  async click([x = 0, y = 0]: number[]): Promise<void> {
    const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
    const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async until(what: string, isSo: () => Promise<boolean>): Promise<void> {
    for (let tries = 0; !(await isSo()); tries++) {
      assert.ok(tries < 400, `no sign of ${what}`);
      await sleep(50);
    }
  }

  /** The driver, and all that it has started. */
  #kill(): void {
    if (this.#driver.pid) process.kill(-this.#driver.pid);
  }
}
