// What the page and the player say to each other. `src/message.rs` is the other side.

export type Button = "left" | "right" | "up" | "down" | "a" | "b";

export type Message =
  | { start: Start }
  | { frame: { time: number; scale: number; audible: boolean } }
  | { input: Input }
  | "finger"
  | { layout: [code: string, printed: string][] }
  | { button: string }
  | { open: [name: string, length: number][] }
  | { pasted: string }
  | { notify: string }
  | { fullscreen: boolean }
  | "write"
  | "hidden";

export interface Start {
  /** `Contents` in runtime/convert/src/page.rs. */
  contents: unknown;
  address: string;
  fragment: string;
  plays: boolean;
  is_framed: boolean;
  seed: number;
  fullscreen: boolean;
}

/** `files` follow an `open`. There is no reply if the module has failed. */
export type Tell = (message: Message, files?: Uint8Array[]) => Reply | undefined;

export type Input =
  | { key: Keyboard }
  | { text: string }
  | { pointer: [x: number, y: number] }
  | { mouse: [button: number, down: boolean] }
  | { wheel: number }
  | { touch: [Button, down: boolean] }
  | { pad: [id: number, Pad] }
  | "pause"
  | "blur";

export type Keyboard = Record<"code" | "key", string> &
  Record<"down" | "repeat" | "ctrl" | "shift" | "alt" | "mac", boolean>;

export type Pad =
  | "recognised"
  | "unplugged"
  | "start"
  | { button: [Button, down: boolean] }
  | { across: number }
  | { upward: number };

export type Span = [address: number, length: number];

export interface Reply {
  shown: Shown | null;
  asks: Ask[];
  has_taken: boolean;
  has_write: boolean;
  is_at_risk: boolean;
}

export type Ask = { copy: string } | "paste" | "pick";

export type Size = [width: number, height: number];

export interface Shown {
  picture: { pixels: Span; width: number; size: Size } | null;
  surround: Surround | null;
  sounds: Span;
  log: string;
  errors: string[];
  warnings: string[];
  sign: string | null;
  fullscreen: boolean;
}

/** As in runtime/app/src/app/surround.rs. */
export interface Surround {
  title: string;
  author: string;
  about: string;
  hints: [keys: string[], meaning: string][];
  has_game: boolean;
  is_unread: boolean;
  has_editors: boolean;
  is_stray: boolean;
  is_featured: boolean;
  is_all_typing: boolean;
  takes_text: boolean;
  awaits_text: boolean;
}
