// Asks the player for each frame, and passes it on to the screen, the sound and the page.

import { part } from "./dom.ts";
import { TextField } from "./keyboard.ts";
import type { Surround } from "./messages.ts";
import type { Player } from "./player.ts";
import { Screen } from "./screen.ts";
import type { Sound } from "./sound.ts";
import { warning } from "./storage.ts";
import { showSurround } from "./surround.ts";

export class Output {
  /** The tab's state once it has left the game that it opened on. A reload then finds the editors' work. */
  static readonly AWAY = "away";

  /** Told what the pause panel says about the full screen, when that changes. */
  onFullscreen?: (wanted: boolean) => void;
  readonly screen = new Screen();
  #field: TextField;
  #fullscreen = false;
  #surround?: Surround;
  #player: Player;
  #sound: Sound;

  constructor(player: Player, sound: Sound) {
    [this.#player, this.#sound] = [player, sound];
    this.#field = new TextField((message) => player.tell(message));
  }

  frame(time: number): void {
    const player = this.#player;
    const shown = player.tell({ frame: { time, scale: this.screen.scale, audible: this.#sound.isAudible() } })?.shown;
    if (!shown) return;
    const { picture, surround } = shown;
    if (picture) this.screen.take(new ImageData(player.bytes(picture.pixels), picture.width), picture.size);
    const sounds = player.bytes(shown.sounds);
    if (sounds.length > 0) this.#sound.send(sounds);
    if (surround) this.#follow(surround);
    this.screen.show(Boolean(picture));
    if (this.#surround) this.#field.follow(this.#surround);

    if (shown.log) console.log(shown.log.slice(0, -1));
    shown.errors.forEach((error) => console.error(error));
    shown.warnings.forEach((warning) => console.warn(warning));
    const [sign, words] = [part("sign"), warning() ?? shown.sign ?? ""];
    if (sign.textContent !== words) sign.textContent = words;
    if (shown.fullscreen !== this.#fullscreen) this.onFullscreen?.(shown.fullscreen);
    this.#fullscreen = shown.fullscreen;
  }

  #follow(surround: Surround): void {
    // The address must not go on naming a link's cart. Back still leads to that.
    if (this.#surround?.is_featured && !surround.is_featured) {
      if (location.hash) history.pushState(Output.AWAY, "", location.href.split("#")[0]);
      else history.replaceState(Output.AWAY, "");
    }
    this.#surround = surround;
    showSurround(surround);
  }
}
