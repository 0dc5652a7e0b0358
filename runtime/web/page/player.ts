// The module on the main thread: sends it messages, and starts it again if the browser stops it.

import { pageCalls } from "./calls.ts";
import { releaseAll } from "./claims.ts";
import { Core } from "./core.ts";
import type { Ask, Message, Reply, Span } from "./messages.ts";
import { Lock } from "./turns.ts";

export class Player {
  onAsk?: (ask: Ask) => void;
  #latest?: Reply;
  #lock = new Lock();
  #isWaitingForLock = false;
  #isStarting = false;
  #core: Core;
  #module: WebAssembly.Module;
  #contents: unknown;

  /** `plays` is whether to go straight into the page's game, or its link's. */
  constructor(module: WebAssembly.Module, contents: unknown, plays: boolean) {
    [this.#module, this.#contents] = [module, contents];
    this.#core = new Core(module, pageCalls);
    this.#start(plays);
  }

  /** Whether leaving the page would lose something that could not be stored. */
  get isAtRisk(): boolean {
    return this.#latest?.is_at_risk ?? false;
  }

  tell(message: Message, files: Uint8Array[] = []): Reply | undefined {
    const { exports } = this.#core;
    let reply: Reply;
    try {
      // Half of a surrogate pair, as a clipboard may hold, is no text to Rust.
      const whole = (_: string, value: unknown) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);
      this.#core.post(new TextEncoder().encode(`${JSON.stringify(message, whole)}\n`), ...files);
      const length = exports.typein_ask();
      reply = JSON.parse(new TextDecoder().decode(this.bytes([exports.typein_outbox(), length]))) as Reply;
    } catch (error) {
      if (this.#isStarting) throw error;
      this.#recover(error);
      return undefined;
    }
    this.#latest = reply;
    reply.asks.forEach((ask) => this.onAsk?.(ask));
    if (reply.has_write) void this.#write();
    return reply;
  }

  /** A view that lasts until the next message. */
  bytes(span: Span): Uint8ClampedArray<ArrayBuffer> {
    return this.#core.bytes(span);
  }

  /** The page is going, and cannot wait for the lock. Its changes still go in key by key. */
  leave(): void {
    this.tell("hidden");
    while (this.#latest?.has_write) this.tell("write");
  }

  /** The browser's own stack or memory ran out. Unsaved work comes back from its recovery copy. */
  #recover(error: unknown): void {
    console.error(error);
    releaseAll();
    this.#core = new Core(this.#module, pageCalls);
    this.#start(false);
    this.tell({ notify: `The browser stopped Typein, and it has started again. (${String(error)})` });
  }

  #start(plays: boolean): void {
    const [address = ""] = location.href.split(/[?#]/);
    const [seed, fullscreen] = [Math.floor(Math.random() * 2 ** 32), Boolean(document.fullscreenElement)];
    this.#isStarting = true;
    const place = { address, fragment: location.hash, is_framed: self !== top };
    this.tell({ start: { ...place, contents: this.#contents, plays, seed, fullscreen } });
    this.#isStarting = false;
  }

  async #write(): Promise<void> {
    if (this.#isWaitingForLock) return;
    this.#isWaitingForLock = true;
    while (this.#latest?.has_write) await this.#lock.hold(() => this.tell("write"));
    this.#isWaitingForLock = false;
  }
}
