// The cart in the page: joins the player to the screen, the sound and the browser's storage.

import { Core } from "./core.ts";
import { part } from "./dom.ts";
import type { Cart, Message, Reply } from "./messages.ts";
import type { Screen } from "./screen.ts";
import type { Sound } from "./sound.ts";
import { Lock, storageCalls } from "./storage.ts";

export class Game {
  /** Told what the pause panel says about the full screen, when that changes. */
  onFullscreen?: (wanted: boolean) => void;
  #fullscreen = false;
  #latest?: Reply;
  #lock = new Lock();
  #isWaitingForLock = false;
  #core: Core;
  #module: WebAssembly.Module;
  #cart: Cart;
  #screen: Screen;
  #sound: Sound;

  constructor(module: WebAssembly.Module, cart: Cart, screen: Screen, sound: Sound) {
    [this.#module, this.#cart, this.#screen, this.#sound] = [module, cart, screen, sound];
    this.#core = new Core(module, storageCalls);
    this.#start();
  }

  /** Whether leaving the page would lose something that the cart has saved. */
  get isAtRisk(): boolean {
    return this.#latest?.is_at_risk ?? false;
  }

  tell(message: Message): Reply | undefined {
    const { exports } = this.#core;
    try {
      this.#core.post(new TextEncoder().encode(JSON.stringify(message)));
      const length = exports.typein_ask();
      const reply = new TextDecoder().decode(this.#core.bytes([exports.typein_outbox(), length]));
      this.#latest = JSON.parse(reply) as Reply;
    } catch (error) {
      if (typeof message === "object" && "start" in message && message.start.crash) throw error;
      // The browser's own stack or memory ran out. The module's state is lost, so take a new one.
      this.#core = new Core(this.#module, storageCalls);
      this.#start(error instanceof Error ? error.message : "it failed");
      return undefined;
    }
    if (this.#latest.has_write) void this.#write();
    return this.#latest;
  }

  frame(time: number): void {
    const frame = { time, scale: this.#screen.fit(), audible: this.#sound.isAudible() };
    const shown = this.tell({ frame })?.shown;
    if (!shown) return;
    this.#screen.show(new ImageData(this.#core.bytes(shown.picture), shown.width));
    const sounds = this.#core.bytes(shown.sounds);
    if (sounds.length > 0) this.#sound.send(sounds);
    if (shown.log) console.log(shown.log.slice(0, -1));
    shown.errors.forEach((error) => console.error(error));
    shown.warnings.forEach((warning) => console.warn(warning));
    const sign = part("sign");
    if (sign.textContent !== (shown.sign ?? "")) sign.textContent = shown.sign;
    if (shown.fullscreen !== this.#fullscreen) this.onFullscreen?.(shown.fullscreen);
    this.#fullscreen = shown.fullscreen;
  }

  /** The page is going, and cannot wait for the lock. Its changes still go in key by key. */
  leave(): void {
    this.tell("hidden");
    while (this.#latest?.has_write) this.tell("write");
  }

  #start(crash?: string): void {
    const { name, text, mark, bundled } = this.#cart;
    const seed = Math.floor(Math.random() * 2 ** 32);
    const address = `${location.protocol}//${location.host}${location.pathname}`;
    this.tell({ start: { name, text, mark, bundled, address, seed, fullscreen: this.#fullscreen, crash } });
  }

  async #write(): Promise<void> {
    if (this.#isWaitingForLock) return;
    this.#isWaitingForLock = true;
    while (this.#latest?.has_write) await this.#lock.hold(() => this.tell("write"));
    this.#isWaitingForLock = false;
  }
}
