// The functions that `src/calls.rs` calls.

import type { Core } from "./core.ts";
import { element, part } from "./dom.ts";
import { claim, release } from "./claims.ts";
import { fill } from "./outline.ts";
import * as storage from "./storage.ts";

/** Keeps a byte-order mark, which a cart's file may have. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** In the order of `Call`. */
const CALLS: ((key: string, bytes: Uint8ClampedArray<ArrayBuffer>) => storage.Outcome)[] = [
  storage.get,
  (key, bytes) => storage.set(key, decoder.decode(bytes)),
  (key) => (release(key), storage.remove(key)),
  storage.stamp,
  claim,
  download,
  ownFile,
];

export function pageCalls(core: Core) {
  let answer = new Uint8Array();
  return {
    page_call(call: number, key: number, keyLength: number, bytes: number, length: number) {
      const outcome = CALLS[call]?.(decoder.decode(core.bytes([key, keyLength])), core.bytes([bytes, length]));
      if (typeof outcome === "number") return outcome;
      answer = new TextEncoder().encode(outcome);
      return answer.length;
    },
    page_answer(to: number, length: number) {
      core.bytes([to, length]).set(answer);
      return 0;
    },
  };
}

function download(name: string, bytes: Uint8ClampedArray<ArrayBuffer>): string {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { download: name, href }).click();
  // Nothing says when the browser has finished with it, and it may ask the user first.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
  return "";
}

/** From the parts, since the document may have been changed, by a host or an extension too. */
function ownFile(): string {
  const text = (id: string) => part(id).textContent;
  return fill({
    outline: text("outline"),
    contents: "",
    policy: element("policy", HTMLMetaElement).content,
    style: text("style"),
    module: text("module"),
    script: text("script"),
  });
}
