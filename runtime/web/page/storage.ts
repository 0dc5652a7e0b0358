// What is kept, in `localStorage`. Where that is forbidden, it lasts only as long as the tab.

export const [NO, FULL, FORBIDDEN] = [-1, -2, -3];
/** Some text, or one of those. */
export type Outcome = string | number;

/** A write that fails is tried again within this many milliseconds, if it still matters. */
const RETRY = 6000;

const browsers = allowed();
const inMemory = new Map<string, string>();
/** Each key that has been asked about: its value then, and how often that has changed. */
const stamps = new Map<string, [value: string, changes: number]>();
/** The keys that would not fit, and when. */
const misfits = new Map<string, number>();
let hasAskedToKeep = false;

function allowed(): Storage | undefined {
  try {
    localStorage.getItem("");
    return localStorage;
  } catch {
    return undefined;
  }
}

const isWork = (key: string) => /^typein\/(carts|recovery)\/.*\.cart$/.test(key);

export const keys = () => (browsers ? Object.keys(browsers) : [...inMemory.keys()]);

export function get(key: string): Outcome {
  if (!key.endsWith("/")) return (browsers ? browsers.getItem(key) : inMemory.get(key)) ?? NO;
  const isInside = (own: string) => own.startsWith(key) && !own.includes("/", key.length);
  return keys().filter(isInside).sort().join("\n") || NO;
}

export function set(key: string, value: string): Outcome {
  try {
    if (browsers) browsers.setItem(key, value);
    else inMemory.set(key, value);
  } catch (error) {
    misfits.set(key, Date.now());
    return error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : FORBIDDEN;
  }
  misfits.delete(key);
  // Firefox puts this to the user, so it waits until they have made something.
  if (isWork(key) && !hasAskedToKeep && "storage" in navigator) {
    hasAskedToKeep = true;
    navigator.storage.persist().catch(() => undefined);
  }
  return "";
}

export function remove(key: string): Outcome {
  browsers?.removeItem(key);
  [inMemory, stamps, misfits].forEach((known) => known.delete(key));
  return "";
}

export function stamp(key: string): Outcome {
  const value = get(key);
  if (typeof value === "number") return value;
  const [before, changes] = stamps.get(key) ?? [undefined, Math.random()];
  const now = before === value ? changes : changes + 1;
  stamps.set(key, [value, now]);
  return String(now);
}

/** Whether carts would go with the tab. */
export const holdsWorkInMemory = () => [...inMemory.keys()].some(isWork);

/** What the user must know for as long as it lasts. */
export function warning(): string | undefined {
  if (holdsWorkInMemory()) return "Storage is switched off: download your work";
  if ([...inMemory.keys()].some((key) => key.startsWith("typein/saves/"))) return "Progress is not being saved";
  const isFull = [...misfits].some(([key, time]) => isWork(key) && Date.now() < time + RETRY);
  return isFull ? "The browser's storage is full: download your work" : undefined;
}
