import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** Holds a PNG file to another, enlarged by a whole number. Returns that number. */
export function assertEnlarged(actualFile: Buffer, expectedFile: Buffer, what: string): number {
  const [actual, expected] = [PNG.sync.read(actualFile), PNG.sync.read(expectedFile)];
  const scale = actual.width / expected.width;
  assert.ok(Number.isInteger(scale) && actual.height === expected.height * scale, `${what}: size`);
  const pixel = (png: PNG, x: number, y: number) => png.data.readUInt32BE(4 * (y * png.width + x));
  for (let y = 0; y < actual.height; y++) {
    for (let x = 0; x < actual.width; x++) {
      if (pixel(actual, x, y) !== pixel(expected, Math.floor(x / scale), Math.floor(y / scale))) {
        assert.fail(`${what} differs at ${x}, ${y}`);
      }
    }
  }
  return scale;
}

/** The part of a screenshot that lies between its first and last pixels of one colour. */
export function cropTo(file: Buffer, rgba: number): Buffer {
  const whole = PNG.sync.read(file);
  const pixels = Array.from({ length: whole.width * whole.height }, (_, at) => whole.data.readUInt32BE(4 * at));
  const [first, last] = [pixels.indexOf(rgba), pixels.lastIndexOf(rgba)];
  const [left, top] = [first % whole.width, Math.floor(first / whole.width)];
  const [width, height] = [(last % whole.width) - left + 1, Math.floor(last / whole.width) - top + 1];
  const part = new PNG({ width, height });
  PNG.bitblt(whole, part, left, top, width, height);
  return PNG.sync.write(part);
}
