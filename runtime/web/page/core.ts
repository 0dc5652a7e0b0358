// One copy of the WebAssembly module, and the little that it needs from the world.

import type { Span } from "./messages.ts";

/** The functions of `src/main.rs`. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  typein_inbox(length: number): number;
  typein_ask(): number;
  typein_outbox(): number;
  typein_hear(sampleRate: number): void;
  typein_render(samples: number): number;
}

type Calls = Record<string, (...values: never[]) => number>;

const NOT_IMPLEMENTED = 52;

/** The system calls that Rust and Luau need. The module has no files, so the rest fail. */
function imports(module: WebAssembly.Module, core: Core, own: Calls): WebAssembly.Imports {
  const memory = () => new DataView(core.exports.memory.buffer);
  const calls: Calls = {
    ...own,
    clock_time_get(_clock: number, _precision: bigint, result: number) {
      memory().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count: number, size: number) {
      memory().setUint32(count, 0, true);
      memory().setUint32(size, 0, true);
      return 0;
    },
    environ_get: () => 0,
    // It seeds hash tables, and the audio thread has no `crypto`.
    random_get(...span: Span) {
      const bytes = core.bytes(span);
      bytes.set(bytes.map(() => Math.random() * 256));
      return 0;
    },
  };
  const all: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (all[group] ??= {})[name] = calls[name] ?? (() => NOT_IMPLEMENTED);
  }
  return all;
}

export class Core {
  readonly exports: Exports;

  /** `own` gives the calls that only this copy makes. */
  constructor(module: WebAssembly.Module, own: (core: Core) => Calls = () => ({})) {
    const instance = new WebAssembly.Instance(module, imports(module, this, own(this)));
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
  }

  /** A view that lasts until the next call into the module. */
  bytes([address, length]: Span): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.exports.memory.buffer, address, length);
  }

  post(...parts: ArrayLike<number>[]): void {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    const inbox = this.bytes([this.exports.typein_inbox(length), length]);
    let at = 0;
    for (const part of parts) {
      inbox.set(part, at);
      at += part.length;
    }
  }
}
