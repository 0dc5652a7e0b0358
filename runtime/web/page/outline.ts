// The page's file, from its parts. pack.ts makes the first, and a page makes others from its own.

export type Parts = Record<"outline" | "contents" | "policy" | "style" | "module" | "script", string>;

/** The outline is index.html, spelt so that it can stand inside itself. */
export function fill(parts: Parts): string {
  return decodeURIComponent(parts.outline).replace(/\{\{(\w+)\}\}/g, (_, name: keyof Parts) => parts[name]);
}
