// The cart in the page: joins the player to the screen, the sound and the browser's storage.

import { Core } from "./core.ts";
import type { Cart, Message, Reply, Start } from "./messages.ts";
import type { Screen } from "./screen.ts";
import type { Sound } from "./sound.ts";

const SETTINGS = "settings.json";

export class Game {
  /** Told what the pause panel says about the full screen, when that changes. */
  onFullscreen?: (wanted: boolean) => void;
  #fullscreen = false;
  #hasComplained = false;
  #core: Core;
  #module: WebAssembly.Module;
  #cart: Cart;
  #screen: Screen;
  #sound: Sound;

  constructor(module: WebAssembly.Module, cart: Cart, screen: Screen, sound: Sound) {
    [this.#module, this.#cart, this.#screen, this.#sound] = [module, cart, screen, sound];
    this.#core = new Core(module);
    this.#begin();
  }

  start(how: Pick<Start, "replay" | "crash"> = {}): void {
    const { name, text, save } = this.#cart;
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.tell({ start: { name, text, seed, saved: read(save), ...how } });
  }

  tell(message: Message): Reply | undefined {
    const { exports } = this.#core;
    try {
      this.#core.post(new TextEncoder().encode(JSON.stringify(message)));
      const length = exports.typein_ask();
      const reply = new TextDecoder().decode(this.#core.bytes([exports.typein_outbox(), length]));
      return reply ? (JSON.parse(reply) as Reply) : undefined;
    } catch (error) {
      if (typeof message === "object" && "start" in message && message.start.crash) throw error;
      // The browser's own stack or memory ran out. The module's state is lost, so take a new one.
      this.#core = new Core(this.#module);
      this.#begin({ crash: error instanceof Error ? error.message : "it failed" });
      return undefined;
    }
  }

  frame(time: number): void {
    const frame = { time, scale: this.#screen.fit(), audible: this.#sound.isAudible() };
    const reply = this.tell({ frame });
    if (!reply) return;
    this.#screen.show(new ImageData(this.#core.bytes(reply.picture), reply.width));
    const sounds = this.#core.bytes(reply.sounds);
    if (sounds.length > 0) this.#sound.send(sounds);
    if (reply.log) console.log(reply.log.slice(0, -1));
    if (reply.fault) console.error(reply.fault);
    if (reply.saved) this.#write(this.#cart.save, reply.saved);
    if (reply.settings) this.#write(SETTINGS, reply.settings);
    if (reply.fullscreen !== this.#fullscreen) this.onFullscreen?.(reply.fullscreen);
    this.#fullscreen = reply.fullscreen;
    if (reply.restart) this.start();
  }

  #begin(how?: Pick<Start, "crash">): void {
    this.tell({ settings: read(SETTINGS) ?? "{}" });
    this.tell({ fullscreen: this.#fullscreen });
    this.start(how);
  }

  #write(name: string, text: string): void {
    try {
      localStorage.setItem(`typein/${name}`, text);
    } catch {
      if (!this.#hasComplained) this.tell({ notify: "This browser will not keep saved data." });
      this.#hasComplained = true;
    }
  }
}

/** Storage that is switched off reads as empty, and is reported when there is something to keep. */
function read(name: string): string | null {
  try {
    return localStorage.getItem(`typein/${name}`);
  } catch {
    return null;
  }
}
