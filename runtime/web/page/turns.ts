// Tabs take turns at writing what they share.

import { get, set } from "./storage.ts";

/** How many times the lock has been held, as far as this tab's `localStorage` has heard. */
const TURN = "typein/turn";
/** How long to wait for it to hear, in milliseconds. It never will if it has been cleared. */
const PATIENCE = 500;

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
      const [taken, heard] = [Number(request.result ?? 0), Math.max(0, Number(get(TURN)) || 0)];
      const isDue = heard >= taken || insists;
      if (isDue) {
        work();
        const turn = Math.max(taken, heard) + 1;
        if (set(TURN, String(turn)) === "") store.put(turn, TURN);
      }
      resolve(isDue);
    };
  });
}
