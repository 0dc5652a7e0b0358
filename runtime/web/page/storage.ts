// The browser's storage: `localStorage` for what is kept, and a lock that all tabs share.

import type { Core } from "./core.ts";

const [STORED, FULL, REFUSED] = [0, 1, 2];
/** How many times the lock has been held, as far as this tab's `localStorage` has heard. */
const TURN = "typein/turn";
/** How long to wait for it to hear, in milliseconds. It never will if it has been cleared. */
const PATIENCE = 500;

/** `undefined` where storage is switched off. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export const hasStorage = () => Boolean(storage());

function get(key: string): string | null {
  if (!key.endsWith("/")) return storage()?.getItem(key) ?? null;
  const isInside = (own: string) => own.startsWith(key) && !own.includes("/", key.length);
  return Object.keys(storage() ?? {}).filter(isInside).sort().join("\n");
}

function set(key: string, value: string): number {
  try {
    localStorage.setItem(key, value);
    return STORED;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : REFUSED;
  }
}

/** The functions that `src/storage.rs` calls. */
export function storageCalls(core: Core) {
  const text = (address: number, length: number) => new TextDecoder().decode(core.bytes([address, length]));
  return {
    storage_get(key: number, keyLength: number, value: number, room: number) {
      const found = get(text(key, keyLength));
      if (found === null) return -1;
      const bytes = new TextEncoder().encode(found);
      core.bytes([value, room]).set(bytes.subarray(0, room));
      return bytes.length;
    },
    storage_set: (key: number, keyLength: number, value: number, length: number) =>
      set(text(key, keyLength), text(value, length)),
  };
}

/**
 * A transaction of IndexedDB, which pages served by plain HTTP have too. A tab may hear of another's
 * write to `localStorage` after it is given the lock, so both count the turns, and it waits until
 * they agree.
 */
export class Lock {
  #database = open();

  /** Runs `work` under the lock, or without it where the browser has none to give. */
  async hold(work: () => void): Promise<void> {
    const deadline = Date.now() + PATIENCE;
    try {
      const database = await this.#database;
      while (!(await attempt(database, work, Date.now() > deadline)));
    } catch {
      work();
    }
  }
}

function open(): Promise<IDBDatabase> {
  const opened = new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("typein-lock");
    request.onupgradeneeded = () => request.result.createObjectStore("lock");
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  // `hold` deals with a failure, if there is ever anything to write.
  opened.catch(() => undefined);
  return opened;
}

/** Gives whether `work` has run. */
function attempt(database: IDBDatabase, work: () => void, insists: boolean): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("lock", "readwrite", { durability: "relaxed" });
    const store = transaction.objectStore("lock");
    const request = store.get(TURN);
    transaction.onabort = reject;
    request.onsuccess = () => {
      const [taken, heard] = [Number(request.result ?? 0), Number(get(TURN))];
      const isDue = heard >= taken || insists;
      if (isDue) {
        work();
        const turn = Math.max(taken, heard || 0) + 1;
        if (set(TURN, String(turn)) === STORED) store.put(turn, TURN);
      }
      resolve(isDue);
    };
  });
}
