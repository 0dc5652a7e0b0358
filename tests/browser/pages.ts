// Makes pages with the real binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

export type Player = "fresh" | "kept";

export const project = (path: string) => join(import.meta.dirname, "../..", path);
export const scratch = mkdtempSync(join(tmpdir(), "typein é 遊 "));

/** Each golden replay, and the bundled cart that it is for. */
export const GOLDENS = globSync(project("tests/goldens/*/*.replay"))
  .sort()
  .map((path) => {
    const folder = basename(dirname(path));
    return { name: `${folder}/${basename(path)}`, path, cart: project(`carts/${folder}.cart`) };
  });

/** The number of a replay's last frame. */
export const lastFrame = (replay: string) => Number(replay.match(/^\d+/gm)?.at(-1));

export function setting(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set: use tests/browser/run`);
}

after(() => rmSync(scratch, { recursive: true }));

/** Runs the binary, and returns what it printed. */
export function typein(...args: string[]): string {
  const env = { ...process.env, TYPEIN_HOME: scratch };
  return execFileSync(setting("TYPEIN"), args, { cwd: scratch, env, encoding: "utf8" });
}

/** Writes a cart, and returns its path. */
export function cart(text: string, name = "test.cart"): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Returns the page's address. */
export function exported(cart: string, player: Player, name = "page.html"): string {
  typein("export", cart, "-o", name, "--force");
  return withPlayer(name, player);
}

/** Returns the address of the whole console. */
export function consolePage(player: Player = "fresh"): string {
  typein("web", "-o", "typein.html", "--force");
  return withPlayer("typein.html", player);
}

/** The binary has the kept player in it. A fresh one is given the same contents. */
export function withPlayer(name: string, player: Player): string {
  const [path, contents] = [join(scratch, name), /<!--contents-->.*?<!--\/contents-->/s];
  if (player === "fresh") {
    const own = contents.exec(readFileSync(path, "utf8"))?.[0] ?? "";
    writeFileSync(path, readFileSync(setting("FRESH_PLAYER"), "utf8").replace(contents, () => own));
  }
  return pathToFileURL(path).href;
}
