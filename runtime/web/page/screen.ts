// The canvas: centred, at the largest whole number of physical pixels that fits.

import { element, part } from "./dom.ts";

const WIDTH = 160;
const HEIGHT = 104;

export class Screen {
  canvas = element("screen", HTMLCanvasElement);
  #stage = part("stage");
  #unscaled = document.createElement("canvas");
  #layout = "";

  constructor() {
    Object.assign(this.#unscaled, { width: WIDTH, height: HEIGHT });
  }

  /** Returns the scale. Ask at each frame: a move to another display gives no event. */
  fit(): number {
    const box = this.#stage.getBoundingClientRect();
    const [width, height] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
    // The browser's sums can fall a hair short of a size that fits exactly.
    const scale = Math.max(1, Math.floor(Math.min(width / WIDTH, height / HEIGHT) + 0.001));
    const css = (physical: number) => `${physical / devicePixelRatio}px`;
    const centred = (start: number, spare: number) => {
      const from = start * devicePixelRatio;
      return css(Math.round(from + spare / 2) - from);
    };
    const style = {
      left: centred(box.left + scrollX, width - WIDTH * scale),
      top: centred(box.top + scrollY, height - HEIGHT * scale),
      width: css(WIDTH * scale),
      height: css(HEIGHT * scale),
    };
    const layout = JSON.stringify([style, scale]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      Object.assign(this.canvas, { width: WIDTH * scale, height: HEIGHT * scale, hidden: false });
      Object.assign(this.canvas.style, style);
    }
    return scale;
  }

  /** The picture is at the canvas's scale while a circle is cut from it, and else at scale 1. */
  show(picture: ImageData): void {
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!context) return;
    if (picture.width === this.canvas.width) {
      context.putImageData(picture, 0, 0);
    } else {
      this.#unscaled.getContext("2d")?.putImageData(picture, 0, 0);
      context.imageSmoothingEnabled = false;
      context.drawImage(this.#unscaled, 0, 0, this.canvas.width, this.canvas.height);
    }
  }

  /** The screen's pixel under the pointer, which may be beyond its edge. */
  pixelAt({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const along = (distance: number) => Math.floor((distance * WIDTH) / Math.max(width, 1));
    return [along(clientX - left), along(clientY - top)];
  }
}
