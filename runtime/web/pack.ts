// Packs the module, the page and the bundled carts into one file: node pack.ts MODULE.wasm PAGE.html

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { deflateSync } from "node:zlib";
import { buildSync } from "esbuild";
import { encode } from "./page/base85.ts";
import { fill } from "./page/outline.ts";

const [module, output] = process.argv.slice(2);
if (!module || !output) throw new Error("usage: node pack.ts MODULE.wasm PAGE.html");

const source = (name: string) => `${import.meta.dirname}/page/${name}`;
const digest = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(name: string, define: Record<string, string> = {}): string {
  const entryPoints = [source(name)];
  const built = buildSync({ entryPoints, define, bundle: true, minify: true, write: false });
  return built.outputFiles.map((file) => file.text).join("");
}

// Gzip, which browsers can undo by themselves, would leave the page over 1.5 MB.
const XZ = ["--stdout", "--check=crc32", "--lzma2=preset=9e,dict=4MiB,pb=0", module];

const style = bundle("style.css");
const script = bundle("main.ts", { WORKLET: JSON.stringify(bundle("worklet.ts")) });
const carts = globSync(`${import.meta.dirname}/../../carts/*.cart`)
  .sort()
  .map((path) => [basename(path, ".cart"), readFileSync(path, "utf8")]);
const parts = {
  outline: encodeURIComponent(readFileSync(source("index.html"), "utf8")),
  contents: deflateSync(JSON.stringify({ game: null, carts }), { level: 9 }).toString("base64"),
  style,
  script,
  module: encode(execFileSync("xz", XZ, { maxBuffer: Infinity })),
  // Nothing may be fetched. `data:` is for the audio thread's script, which cannot be inline.
  policy: [
    "default-src 'none'",
    `script-src ${digest(script)} 'wasm-unsafe-eval' data:`,
    `style-src ${digest(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
};
const page = fill(parts);
writeFileSync(output, page);
console.log(`${output}: ${Buffer.byteLength(page)} bytes`);
