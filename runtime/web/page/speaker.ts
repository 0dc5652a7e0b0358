// The synth: packed sound commands in, samples out.

import { Core } from "./core.ts";

export class Speaker {
  #core: Core;
  #sampleRate: number;

  constructor(module: WebAssembly.Module, sampleRate: number) {
    this.#core = new Core(module);
    this.#sampleRate = sampleRate;
  }

  hear(commands: Uint8ClampedArray): void {
    this.#core.post(commands);
    this.#core.exports.typein_hear(this.#sampleRate);
  }

  render(output: Float32Array): void {
    const { exports } = this.#core;
    const address = exports.typein_render(output.length);
    output.set(new Float32Array(exports.memory.buffer, address, output.length));
  }
}
