// Packs the module and the page into one compressed page that lacks only its cart:
// node pack.ts MODULE.wasm PLAYER.html.gz

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { encode } from "./page/base85.ts";

const [module, output] = process.argv.slice(2);
if (!module || !output) throw new Error("usage: node pack.ts MODULE.wasm PLAYER.html.gz");

const source = (name: string) => `${import.meta.dirname}/page/${name}`;
const digest = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(name: string, define: Record<string, string> = {}): string {
  const entryPoints = [source(name)];
  const built = buildSync({ entryPoints, define, bundle: true, minify: true, write: false });
  return built.outputFiles.map((file) => file.text).join("");
}

// Gzip, which browsers can undo by themselves, would leave the page over 1 MB.
const XZ = ["--stdout", "--check=crc32", "--lzma2=preset=9e,dict=4MiB,pb=0", module];

const style = bundle("style.css");
const script = bundle("main.ts", { WORKLET: JSON.stringify(bundle("worklet.ts")) });
const parts: Record<string, string> = {
  style,
  script,
  module: encode(execFileSync("xz", XZ)),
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
const template = readFileSync(source("index.html"), "utf8");
const page = template.replace(/\{\{(\w+)\}\}/g, (mark, name: string) => parts[name] ?? mark);
const packed = gzipSync(page, { level: 9 });
writeFileSync(output, packed);
console.log(`${output}: ${packed.length} bytes, and ${page.length} in a page`);
