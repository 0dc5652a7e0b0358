// The canvas: centred, at a whole number of physical pixels unless room is short.

import { element, part } from "./dom.ts";
import type { Size } from "./messages.ts";

export const WIDTH = 160;
export const HEIGHT = 104;
/** If a whole scale would fill less of the room than this, the picture may be blended to fit. */
const ENOUGH = 0.92;

export class Screen {
  canvas = element("screen", HTMLCanvasElement);
  #stage = part("stage");
  /** The last picture, as it came. */
  #source = document.createElement("canvas");
  /** The editors have more pixels than a game. */
  #size: Size = [WIDTH, HEIGHT];
  #layout = "";
  #scale = 1;

  /** How many of the canvas's pixels each of the picture's takes. */
  get scale(): number {
    return this.#scale;
  }

  /** `picture` is at the canvas's scale while a circle is cut from it, and else at scale 1. */
  take(picture: ImageData, size: Size): void {
    const { width, height } = picture;
    if (this.#source.width !== width || this.#source.height !== height) Object.assign(this.#source, { width, height });
    this.#source.getContext("2d")?.putImageData(picture, 0, 0);
    this.#size = size;
  }

  /** Call it at each frame: a move to another display gives no event. */
  show(isNew: boolean): void {
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!(this.#fit() || isNew) || !context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, 0, 0, this.canvas.width, this.canvas.height);
  }

  /** The picture's pixel under the pointer, which may be beyond its edge. */
  pixelAt({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): [number, number] {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const along = (distance: number) => Math.floor((distance * this.#size[0]) / Math.max(width, 1));
    return [along(clientX - left), along(clientY - top)];
  }

  /** Returns whether the canvas has changed. */
  #fit(): boolean {
    const [box, [across, down]] = [this.#stage.getBoundingClientRect(), this.#size];
    const [width, height] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
    // The browser's sums can fall a hair short of a size that fits exactly.
    const most = Math.min(width / across, height / down) + 0.001;
    const isBlended = Math.floor(most) < ENOUGH * most && (most < 2 || !document.body.classList.contains("large"));
    const shown = isBlended ? most - 0.001 : Math.floor(most);
    this.#scale = Math.max(1, Math.ceil(shown));
    const css = (physical: number) => `${physical / devicePixelRatio}px`;
    const centred = (start: number, spare: number) => {
      const from = start * devicePixelRatio;
      return css(Math.round(from + spare / 2) - from);
    };
    const style = {
      left: centred(box.left, width - across * shown),
      top: centred(box.top, height - down * shown),
      width: css(across * shown),
      height: css(down * shown),
      imageRendering: isBlended ? "auto" : "pixelated",
    };
    const pixels = { width: across * this.#scale, height: down * this.#scale };
    const layout = JSON.stringify([style, pixels]);
    if (layout === this.#layout) return false;
    this.#layout = layout;
    Object.assign(this.canvas, pixels, { hidden: false });
    Object.assign(this.canvas.style, style);
    return true;
  }
}
