// Keys that a tab holds for as long as it lives, to tell work in progress from work left behind.
//
// The key names a database that its tab keeps open. A browser will not delete one that is open, even
// in a frozen tab, and closes it when the tab dies. Pages served by plain HTTP have no Web Locks.

import { get, keys, NO, type Outcome, remove, set } from "./storage.ts";

/** How long a start waits to learn that a tab has gone, in milliseconds. */
const PATIENCE = 250;

const held = new Map<string, { name: string; opening: IDBOpenDBRequest | undefined }>();
/** Each database that another tab has, and its deletion, which ends when that tab does. */
const awaited = new Map<string, Promise<void>>();

/** A browser that forbids databases throws. */
function attempt<Result>(work: (factory: IDBFactory) => Result): Result | undefined {
  try {
    return work(indexedDB);
  } catch {
    return undefined;
  }
}

export function claim(key: string): Outcome {
  if (get(key) !== NO) return NO;
  const name = `typein-tab-${Math.random().toString(36).slice(2)}`;
  const outcome = set(key, name);
  if (outcome === "") held.set(key, { name, opening: attempt((factory) => factory.open(name)) });
  return outcome;
}

export function release(key: string): void {
  const { name, opening } = held.get(key) ?? {};
  if (!name) return;
  held.delete(key);
  remove(key);
  const close = () => opening?.result.close();
  if (opening?.readyState === "done") attempt(close);
  else opening?.addEventListener("success", close);
  attempt((factory) => factory.deleteDatabase(name));
}

export const releaseAll = () => [...held.keys()].forEach(release);

/** Frees the keys of tabs that have died, now or as soon as they do. */
export async function sweep(): Promise<void> {
  const others = keys().filter((key) => /^typein\/.*\.lock$/.test(key) && !held.has(key));
  const deaths = others.map(async (key) => {
    const name = String(get(key));
    awaited.set(name, awaited.get(name) ?? deleted(name));
    await awaited.get(name);
    if (get(key) === name) remove(key);
  });
  await Promise.race([Promise.all(deaths), new Promise((done) => setTimeout(done, PATIENCE))]);
}

function deleted(name: string): Promise<void> {
  return new Promise((done) => {
    const request = name.startsWith("typein-tab-") && attempt((factory) => factory.deleteDatabase(name));
    if (request) request.onsuccess = request.onerror = () => done();
    else done();
  });
}
