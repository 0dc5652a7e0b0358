// The audio thread: a second copy of the module, in which only the synth runs.

import { Speaker } from "./speaker.ts";

declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

registerProcessor(
  "speaker",
  class extends AudioWorkletProcessor {
    speaker: Speaker;

    constructor(options: { processorOptions: { module: WebAssembly.Module } }) {
      super();
      this.speaker = new Speaker(options.processorOptions.module, sampleRate);
      this.port.onmessage = (event: MessageEvent<Uint8ClampedArray>) => this.speaker.hear(event.data);
    }

    process(_inputs: unknown, [[output]]: [[Float32Array]]): boolean {
      this.speaker.render(output);
      return true;
    }
  },
);
